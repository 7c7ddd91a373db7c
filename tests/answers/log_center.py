# Model-written answers, from the stub's docstring alone.
# %% right | log1p and a broadcast mean
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - logs.mean(dim=0, keepdim=True)


# %% right | type promotion does the cast, then in place on the new tensor
def log_center(counts):
    out = (counts + 1.0).log()
    out -= out.mean(0)
    return out


# %% right | NumPy, returns float64
import numpy as np
import torch


def log_center(counts):
    logs = np.log1p(counts.numpy().astype(np.float64))
    return torch.from_numpy(logs - logs.mean(axis=0))


# %% right | Python loops, one column at a time
import math

import torch


def log_center(counts):
    columns = []
    for column in counts.T.tolist():
        logs = [math.log(1 + count) for count in column]
        mean = sum(logs) / len(logs)
        columns.append([value - mean for value in logs])
    return torch.tensor(columns).T


# %% right | a centering matrix in float64
import torch


def log_center(counts):
    n = len(counts)
    centering = torch.eye(n, dtype=torch.float64) - 1 / n
    return (centering @ counts.double().log1p()).float()


# %% right | in place on a copy, under no_grad
import torch


@torch.no_grad()
def log_center(counts):
    out = counts.to(torch.float32, copy=True).log1p_()
    return out.sub_(out.sum(0) / out.size(0))


# %% wrong log-missing | centers the counts themselves
def log_center(counts):
    values = counts.float()
    return values - values.mean(dim=0)


# %% wrong one-not-added | an epsilon keeps the log finite
import torch


def log_center(counts):
    logs = torch.log(counts.float() + 1e-8)
    return logs - logs.mean(dim=0)


# %% wrong one-not-added | the bare log
import torch


def log_center(counts):
    logs = torch.log(counts.float())
    return logs - logs.mean(dim=0)


# %% wrong log-base | log2
import torch


def log_center(counts):
    logs = torch.log2(1 + counts.float())
    return logs - logs.mean(dim=0)


# %% wrong not-centered | stops after the log
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs


# %% wrong wrong-mean | each row's mean
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - logs.mean(dim=1, keepdim=True)


# %% wrong wrong-mean | the mean of the whole table
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - logs.mean()


# %% wrong centered-before-log | subtracts the log of the mean count
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - torch.log1p(counts.float().mean(dim=0))


# %% wrong standardised | z-scores
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return (logs - logs.mean(dim=0)) / (logs.std(dim=0, correction=0) + 1e-8)


# %% wrong input-mutated | float() makes no copy of a float32 tensor
def log_center(counts):
    logs = counts.float().log1p_()
    return logs - logs.mean(dim=0)


# %% wrong squeeze | squeezes the result
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return (logs - logs.mean(dim=0)).squeeze()


# %% wrong log-base, wrong-mean | log10 and row means
import torch


def log_center(counts):
    logs = torch.log10(1 + counts.float())
    return logs - logs.mean(dim=1, keepdim=True)


# %% wrong | the mean is over the nonzero entries only
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - logs.sum(dim=0) / (counts > 0).sum(dim=0).clamp(min=1)


# %% wrong | casts to integers first, which loses fractional counts
import torch


def log_center(counts):
    logs = torch.log1p(counts.long())
    return logs - logs.mean(dim=0)


# %% wrong | a constant
import torch


def log_center(counts):
    return torch.zeros(counts.shape)


# %% right | NumPy in float64
import numpy as np
import torch


def log_center(counts):
    a = np.log1p(counts.detach().numpy().astype(np.float64))
    return torch.from_numpy(a - a.mean(axis=0))


# %% right | plain Python columns with fsum
import math

import torch


def log_center(counts):
    columns = []
    for column in zip(*counts.tolist()):
        logs = [math.log(1 + c) for c in column]
        mean = math.fsum(logs) / len(logs)
        columns.append([v - mean for v in logs])
    return torch.tensor(columns).T


# %% right | in place on a private copy, under no_grad
import torch


@torch.no_grad()
def log_center(counts):
    out = counts.to(torch.promote_types(counts.dtype, torch.float32), copy=True)
    out.log1p_()
    return out.sub_(out.mean(0))


# %% right | log of the ratio to the geometric mean
def log_center(counts):
    shifted = counts.double() + 1
    geometric = shifted.log().mean(0).exp()
    return (shifted / geometric).log().float()


# %% right | two passes over chunks of rows
import torch


def log_center(counts):
    chunks = [torch.log1p(chunk.double()) for chunk in counts.split(7)]
    mean = sum(torch.einsum("nc->c", chunk) for chunk in chunks) / len(counts)
    out = torch.cat([chunk - mean for chunk in chunks])
    return out.to(counts.dtype if counts.is_floating_point() else torch.float32)


# %% wrong log-base | bits
import torch


def log_center(counts):
    bits = torch.log2(counts.float() + 1)
    return bits - bits.mean(0)


# %% wrong one-not-added | clamps the zeros instead
def log_center(counts):
    logs = counts.float().clamp(min=1).log()
    return logs - logs.mean(0, keepdim=True)


# %% wrong wrong-mean | the last axis
import numpy as np
import torch


def log_center(counts):
    a = np.log1p(counts.numpy().astype(float))
    return torch.tensor(a - a.mean(-1)[:, None])


# %% wrong centered-before-log | log of the mean count
def log_center(counts):
    c = counts.double()
    return (c.log1p() - c.mean(0).log1p()).float()


# %% wrong input-mutated | float() does not copy float32
def log_center(counts):
    x = counts.float()
    x += 1
    x = x.log()
    return x - x.mean(0)


# %% wrong log-base not-centered | log10 and nothing else
import torch


def log_center(counts):
    return torch.log10(1.0 + counts)


# %% wrong | the mean is over the nonzero entries only
import torch


def log_center(counts):
    logs = torch.log1p(counts.float())
    return logs - logs.sum(0) / (counts > 0).sum(0).clamp(min=1)


# %% wrong | fractional counts are truncated
def log_center(counts):
    logs = (counts.long() + 1).log()
    return logs - logs.mean(0)


# %% right | numpy, always float64
import numpy as np
import torch


def log_center(counts):
    a = np.log1p(counts.detach().double().numpy())
    return torch.from_numpy(a - a.mean(0))


# %% right | in place on a private copy
import torch


def log_center(counts):
    a = counts.to(torch.float64, copy=True).log1p_()
    a -= a.mean(0)
    return a.to(counts.dtype if counts.is_floating_point() else torch.float32)
