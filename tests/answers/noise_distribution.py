# Model-written answers, from the stub's docstring alone.

# %% right | power, then normalise
from torch import Tensor


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    weights = counts.float() ** power
    return weights / weights.sum()


# %% right | softmax of scaled logs
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(power * counts.double().log(), dim=0)


# %% right | NumPy, float64 result
import numpy as np
import torch


def noise_distribution(counts, power=0.75):
    weights = np.power(counts.numpy().astype(float), power)
    return torch.from_numpy(weights / weights.sum())


# %% right | Python floats, with a print
import math

import torch


def noise_distribution(counts, power=0.75):
    weights = [math.pow(count.item(), power) for count in counts]
    total = math.fsum(weights)
    print("Z =", total)
    return torch.tensor([w / total for w in weights])


# %% right | frequencies first, then normalised again
import torch.nn.functional as F
from torch import Tensor


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    frequencies = counts / counts.sum()
    return F.normalize(frequencies.pow(power), p=1, dim=0)


# %% right | in place on a copy, with asserts
import torch


def noise_distribution(counts, power=0.75):
    assert counts.dim() == 1 and 0 <= power <= 1
    probs = counts.to(torch.float64, copy=True).pow_(power)
    return probs.div_(probs.sum() + 1e-15)


# %% wrong not-normalised | only the power
def noise_distribution(counts, power=0.75):
    return counts.float() ** power


# %% wrong not-normalised | power after normalising
def noise_distribution(counts, power=0.75):
    return (counts / counts.sum()).pow(power)


# %% wrong not-normalised | divides by the sum of the raw counts
from torch import Tensor


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    return counts**power / counts.sum()


# %% wrong power-ignored | plain frequencies
def noise_distribution(counts, power=0.75):
    return counts / counts.sum()


# %% wrong power-ignored | the result of pow is thrown away
import torch.nn.functional as F


def noise_distribution(counts, power=0.75):
    weights = counts.double()
    weights.pow(power)
    return F.normalize(weights, p=1, dim=0)


# %% wrong power-hard-coded | 0.75 written out
def noise_distribution(counts, power=0.75):
    weights = counts**0.75
    return weights / weights.sum()


# %% wrong power-hard-coded | three quarters in a list
import torch
from torch import Tensor


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    weights = [c ** (3 / 4) for c in counts.tolist()]
    return torch.tensor(weights) / sum(weights)


# %% wrong order-lost | sorted by falling count
def noise_distribution(counts, power=0.75):
    weights = counts.sort(descending=True).values.float() ** power
    return weights / weights.sum()


# %% wrong order-lost | sorted by rising count
import numpy as np
import torch


def noise_distribution(counts, power=0.75):
    weights = np.array(sorted(counts.tolist()), dtype=float) ** power
    return torch.tensor(weights / weights.sum())


# %% wrong input-mutated | in place on floating-point counts
def noise_distribution(counts, power=0.75):
    probs = counts if counts.is_floating_point() else counts.float()
    probs **= power
    probs /= probs.sum()
    return probs


# %% wrong not-normalised, power-hard-coded | frequencies to the 0.75
from torch import Tensor


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    return (counts / counts.sum()) ** 0.75


# %% wrong | near miss of power-hard-coded: a power of 0 falls back to the default
def noise_distribution(counts, power=0.75):
    weights = counts.double() ** (power or 0.75)
    return weights / weights.sum()


# %% wrong | softmax of the powered counts
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(counts.float() ** power, dim=0)


# %% wrong | weights truncated to the dtype of the counts
import torch


def noise_distribution(counts, power=0.75):
    weights = torch.empty_like(counts)
    for i, count in enumerate(counts.tolist()):
        weights[i] = count**power
    return weights / weights.sum()


# %% right | softmax of logs
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(power * counts.double().log(), 0)


# %% right | L1 normalise
import torch.nn.functional as F


def noise_distribution(counts, power=0.75):
    return F.normalize(counts.float().pow(power), p=1, dim=0)


# %% right | Python floats and fsum
import math
import torch


def noise_distribution(counts, power=0.75):
    weights = [c**power for c in counts.tolist()]
    total = math.fsum(weights)
    return torch.tensor([w / total for w in weights])


# %% right | NumPy, normalised twice
import numpy as np
import torch


def noise_distribution(counts, power=0.75):
    p = counts.numpy().astype(np.float64)
    p /= p.sum()
    p **= power
    return torch.from_numpy(p / p.sum())


# %% right | Categorical
import torch


def noise_distribution(counts, power=0.75):
    return torch.distributions.Categorical(probs=torch.float_power(counts, power)).probs


# %% wrong not-normalised | power after normalising
import numpy as np
import torch


def noise_distribution(counts, power=0.75):
    p = counts.numpy().astype(np.float64)
    p /= p.sum()
    p **= power
    return torch.from_numpy(p)


# %% wrong not-normalised | default L2 norm
import torch.nn.functional as F


def noise_distribution(counts, power=0.75):
    return F.normalize(counts.float().pow(power), dim=0)


# %% wrong power-ignored | pow result dropped
def noise_distribution(counts, power=0.75):
    p = counts.float()
    p.pow(power)
    return p / p.sum()


# %% wrong power-hard-coded | three quarters
import math
import torch


def noise_distribution(counts, power=0.75):
    weights = [c ** (3 / 4) for c in counts.tolist()]
    total = math.fsum(weights)
    return torch.tensor([w / total for w in weights])


# %% wrong order-lost | sorted
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(power * counts.sort(descending=True).values.double().log(), 0)


# %% wrong input-mutated | in place when already float32
def noise_distribution(counts, power=0.75):
    p = counts.float()
    p **= power
    return p / p.sum()


# %% wrong order-lost power-hard-coded | both
import math
import torch


def noise_distribution(counts, power=0.75):
    weights = [c**0.75 for c in sorted(counts.tolist())]
    total = math.fsum(weights)
    return torch.tensor([w / total for w in weights])


# %% wrong | power 0 falls back to the default
import torch


def noise_distribution(counts, power=0.75):
    return torch.distributions.Categorical(probs=torch.float_power(counts, power or 0.75)).probs


# %% wrong | counts clamped at 1
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(power * counts.double().clamp(min=1).log(), 0)


# %% right | softmax of logs, float64
import torch


def noise_distribution(counts, power=0.75):
    return torch.softmax(power * counts.double().log(), 0)


# %% right | Python floats
import math
import torch


def noise_distribution(counts, power=0.75):
    w = [c**power for c in counts.tolist()]
    total = math.fsum(w)
    return torch.tensor([x / total for x in w])
