# Model-written answers, from the stub's docstring alone.

# %% right | power, then clamp
from torch import Tensor


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    return ((counts / x_max) ** alpha).clamp(max=1.0)


# %% right | where, float64
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    x = counts.double()
    return torch.where(x < x_max, (x / x_max).pow(alpha), torch.ones_like(x))


# %% right | caps the counts first
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return counts.float().clamp(max=x_max) ** alpha / x_max**alpha


# %% right | a Python loop, with a print
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    values = [min(1.0, (x / x_max) ** alpha) for x in counts.flatten().tolist()]
    print(len(values), "weights")
    return torch.tensor(values).reshape(counts.shape)


# %% right | NumPy logs, which warn at zero
import numpy as np
import torch
from torch import Tensor


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    logs = np.log(counts.numpy().astype(np.float64)) - np.log(x_max)
    return torch.as_tensor(np.exp(alpha * np.minimum(logs, 0)))


# %% right | masked assignment, with asserts
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    assert x_max > 0 and alpha > 0
    weights = torch.ones(counts.shape, dtype=torch.float64)
    rare = counts < x_max
    weights[rare] = (counts[rare].double() / x_max) ** alpha
    return weights


# %% wrong uncapped | the bare power
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts / x_max) ** alpha


# %% wrong uncapped | the result of clamp is thrown away
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    weights = torch.pow(counts.float() / x_max, alpha)
    torch.clamp(weights, max=1.0)
    return weights


# %% wrong parameters-ignored | both defaults written out
from torch import Tensor


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    return ((counts / 100) ** 0.75).clamp(max=1)


# %% wrong parameters-ignored | only alpha is written out
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return torch.where(counts < x_max, (counts / x_max) ** (3 / 4), 1.0)


# %% wrong power-before-ratio | missing brackets
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts**alpha / x_max).clamp(max=1)


# %% wrong power-before-ratio | in a where on the counts
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return torch.where(counts < x_max, counts.float().pow(alpha) / x_max, 1.0)


# %% wrong input-mutated | caps floating-point counts in place
from torch import Tensor


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    x = counts if counts.is_floating_point() else counts.float()
    x[x > x_max] = x_max
    return (x / x_max) ** alpha


# %% wrong input-mutated | float() does not copy float32
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return counts.float().div_(x_max).pow_(alpha).clamp_(max=1)


# %% wrong uncapped, parameters-ignored | the paper's numbers and no cap
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts / 100.0) ** 0.75


# %% wrong uncapped, power-before-ratio | no brackets and no cap
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return counts**alpha / x_max


# %% wrong | clamps from below
from torch import Tensor


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    return ((counts / x_max) ** alpha).clamp(1.0)


# %% wrong | an epsilon gives zero counts a weight
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return ((counts + 1e-2) / x_max).pow(alpha).clamp(max=1)


# %% wrong | the result takes the dtype of the counts
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts / x_max).pow(alpha).clamp(max=1).type_as(counts)


# %% right | clamp first
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts.double().clamp(max=x_max) / x_max) ** alpha


# %% right | log space
import math
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return torch.exp(alpha * (counts.double().log() - math.log(x_max)).clamp(max=0)).float()


# %% right | Python list
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    flat = [1.0 if x >= x_max else (x / x_max) ** alpha for x in counts.flatten().tolist()]
    return torch.tensor(flat).reshape(counts.shape)


# %% right | NumPy where
import numpy as np
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    x = counts.detach().numpy().astype(float)
    return torch.as_tensor(np.where(x < x_max, (x / x_max) ** alpha, 1.0))


# %% right | in place on a copy
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    w = counts.to(torch.float32, copy=True)
    return w.div_(x_max).pow_(alpha).clamp_(max=1)


# %% wrong uncapped | no cap
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts.double() / x_max) ** alpha


# %% wrong uncapped | clamp result dropped
def glove_weight(counts, x_max=100.0, alpha=0.75):
    w = (counts / x_max) ** alpha
    w.clamp(max=1.0)
    return w


# %% wrong parameters-ignored | fixed alpha
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    flat = [1.0 if x >= x_max else (x / x_max) ** 0.75 for x in counts.flatten().tolist()]
    return torch.tensor(flat).reshape(counts.shape)


# %% wrong parameters-ignored | fixed x_max
import math
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return torch.exp(alpha * (counts.double().log() - math.log(100)).clamp(max=0)).float()


# %% wrong power-before-ratio | order
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    w = counts.to(torch.float32, copy=True)
    return w.pow_(alpha).div_(x_max).clamp_(max=1)


# %% wrong input-mutated | no copy
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    w = counts.to(torch.float32)
    return w.div_(x_max).pow_(alpha).clamp_(max=1)


# %% wrong power-before-ratio uncapped | both
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return counts**alpha / x_max


# %% wrong | zero exactly at x_max
def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (counts < x_max) * (counts / x_max) ** alpha + (counts > x_max)


# %% wrong | counts below 1 get weight 0
import numpy as np
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    x = counts.detach().numpy().astype(float)
    x = np.where(x < 1, 0.0, x)
    return torch.as_tensor(np.where(x < x_max, (x / x_max) ** alpha, 1.0))


# %% right | log space, float64
import math
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (alpha * (counts.double().log() - math.log(x_max))).clamp(max=0).exp()


# %% right | Python floats
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return torch.tensor(
        [1.0 if x >= x_max else (x / x_max) ** alpha for x in counts.reshape(-1).tolist()]
    ).reshape(counts.shape)


# %% wrong | x_max truncated to the integer dtype
import torch


def glove_weight(counts, x_max=100.0, alpha=0.75):
    return (torch.minimum(counts, torch.full_like(counts, x_max)) / x_max) ** alpha
