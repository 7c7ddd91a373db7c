# Model-written answers, from the stub's docstring alone.

# %% right | sqrt and clamp
import torch
from torch import Tensor


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    frequency = counts / counts.sum()
    return torch.sqrt(threshold / frequency).clamp(max=1.0)


# %% right | a Python loop
import math

import torch


def keep_probability(counts, threshold):
    total = sum(counts.tolist())
    return torch.tensor([min(1.0, math.sqrt(threshold * total / c.item())) for c in counts])


# %% right | NumPy, float64 result
import numpy as np
import torch


def keep_probability(counts, threshold):
    values = counts.numpy().astype(np.float64)
    return torch.from_numpy(np.minimum(1, np.sqrt(threshold * values.sum() / values)))


# %% right | where, with an assert
import torch


def keep_probability(counts, threshold):
    assert threshold > 0
    f = counts.double() / counts.sum()
    return torch.where(f > threshold, (f / threshold).rsqrt(), 1.0)


# %% right | in log space
import math

from torch import Tensor


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    logs = counts.double().log()
    return (0.5 * (math.log(threshold) - logs + logs.logsumexp(0))).clamp_max(0).exp()


# %% right | one minus the discard probability, with a tiny epsilon and a print
import torch


def keep_probability(counts, threshold):
    f = counts.double() / counts.sum()
    discard = torch.relu(1 - (threshold / (f + 1e-18)) ** 0.5)
    print("dropping", (discard * f).sum().item())
    return 1 - discard


# %% wrong discard-probability | the paper's formula, clamped
import torch


def keep_probability(counts, threshold):
    return (1 - torch.sqrt(threshold / (counts / counts.sum()))).clamp(min=0)


# %% wrong discard-probability | one minus the minimum
import math

import torch


def keep_probability(counts, threshold):
    total = counts.sum().item()
    return torch.tensor([1.0 - min(1, math.sqrt(threshold * total / c)) for c in counts.tolist()])


# %% wrong not-clamped | the bare root
from torch import Tensor


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    return (threshold * counts.sum() / counts).sqrt()


# %% wrong not-clamped | the result of clamp is thrown away
def keep_probability(counts, threshold):
    keep = (threshold / (counts / counts.sum())) ** 0.5
    keep.clamp(max=1)
    return keep


# %% wrong raw-counts | counts for frequencies
import torch


def keep_probability(counts, threshold):
    return torch.sqrt(threshold / counts).clamp(max=1)


# %% wrong raw-counts | in a list
import torch


def keep_probability(counts, threshold):
    return torch.tensor([min(1.0, (threshold / f) ** 0.5) for f in counts.tolist()])


# %% wrong word2vec-c-formula | as in the C code
from torch import Tensor


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    f = counts / counts.sum()
    return (((f / threshold).sqrt() + 1) * threshold / f).clamp(max=1)


# %% wrong word2vec-c-formula | the root plus the ratio
import numpy as np
import torch


def keep_probability(counts, threshold):
    ratio = threshold * counts.sum().item() / counts.double().numpy()
    return torch.tensor(np.minimum(np.sqrt(ratio) + ratio, 1.0))


# %% wrong input-mutated | normalises floating-point counts in place
def keep_probability(counts, threshold):
    f = counts if counts.is_floating_point() else counts.float()
    f /= f.sum()
    return (threshold / f).sqrt().clamp(max=1)


# %% wrong discard-probability, not-clamped | the paper's formula as printed
import torch


def keep_probability(counts, threshold):
    return 1 - torch.sqrt(threshold / (counts / counts.sum()))


# %% wrong raw-counts, not-clamped | just a root
import torch
from torch import Tensor


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    return torch.sqrt(threshold / counts)


# %% wrong | no square root
def keep_probability(counts, threshold):
    return (threshold * counts.sum() / counts).clamp(max=1)


# %% wrong | near miss of raw-counts: divides by the largest count
def keep_probability(counts, threshold):
    return (threshold / (counts / counts.max())).sqrt().clamp(max=1)


# %% wrong | a hard-coded threshold
def keep_probability(counts, threshold):
    return (1e-5 * counts.sum() / counts).sqrt().clamp(max=1)


# %% right | log space
import math


def keep_probability(counts, threshold):
    c = counts.double()
    return (0.5 * (math.log(threshold) + c.sum().log() - c.log())).clamp(max=0).exp()


# %% right | Python list
import math
import torch


def keep_probability(counts, threshold):
    values = counts.tolist()
    total = sum(values)
    return torch.tensor([min(1.0, math.sqrt(threshold * total / c)) for c in values])


# %% right | clamp below, then rsqrt
def keep_probability(counts, threshold):
    f = counts / counts.sum()
    return (f / threshold).clamp_min(1).rsqrt()


# %% right | NumPy
import numpy as np
import torch


def keep_probability(counts, threshold):
    f = counts.numpy() / counts.numpy().sum()
    return torch.from_numpy(np.minimum(1, np.sqrt(threshold / f)))


# %% right | fills only the frequent words
import torch


def keep_probability(counts, threshold):
    f = counts.double() / counts.sum()
    keep = torch.ones_like(f)
    common = f > threshold
    keep[common] = (threshold / f[common]) ** 0.5
    return keep


# %% wrong discard-probability | one minus
import torch


def keep_probability(counts, threshold):
    f = counts.double() / counts.sum()
    keep = torch.ones_like(f)
    common = f > threshold
    keep[common] = (threshold / f[common]) ** 0.5
    return 1 - keep


# %% wrong not-clamped | no cap
def keep_probability(counts, threshold):
    f = counts / counts.sum()
    return (f / threshold).rsqrt()


# %% wrong not-clamped | clamps the wrong end
import torch


def keep_probability(counts, threshold):
    return torch.sqrt(threshold * counts.sum() / counts).clamp(min=0)


# %% wrong raw-counts | no total
import math
import torch


def keep_probability(counts, threshold):
    values = counts.tolist()
    return torch.tensor([min(1.0, math.sqrt(threshold / c)) for c in values])


# %% wrong word2vec-c-formula | adds t/f
import numpy as np
import torch


def keep_probability(counts, threshold):
    f = counts.numpy() / counts.numpy().sum()
    return torch.from_numpy(np.minimum(1, np.sqrt(threshold / f) + threshold / f))


# %% wrong input-mutated | divides in place
def keep_probability(counts, threshold):
    f = counts.float()
    f /= f.sum()
    return (f / threshold).clamp_min(1).rsqrt()


# %% wrong not-clamped word2vec-c-formula | both
def keep_probability(counts, threshold):
    z = counts / counts.sum()
    return ((z / threshold).sqrt() + 1) * threshold / z


# %% wrong | epsilon hurts rare words at tiny thresholds
import numpy as np
import torch


def keep_probability(counts, threshold):
    f = counts.numpy() / counts.numpy().sum()
    return torch.from_numpy(np.minimum(1, np.sqrt(threshold / (f + 1e-6))))


# %% wrong | total truncated to an integer
import math
import torch


def keep_probability(counts, threshold):
    values = counts.tolist()
    total = int(sum(values))
    return torch.tensor([min(1.0, math.sqrt(threshold * total / c)) for c in values])


# %% wrong | an epsilon beside the frequency
import torch


def keep_probability(counts, threshold):
    f = counts / counts.sum()
    return torch.sqrt(threshold / (f + 1e-8)).clamp(max=1.0)


# %% right | log space, float64
import math
import torch


def keep_probability(counts, threshold):
    c = counts.double()
    return (0.5 * (math.log(threshold) + c.sum().log() - c.log())).clamp(max=0).exp()


# %% right | Python floats
import math
import torch


def keep_probability(counts, threshold):
    c = counts.tolist()
    n = sum(c)
    return torch.tensor([min(1.0, math.sqrt(threshold * n / x)) for x in c])
