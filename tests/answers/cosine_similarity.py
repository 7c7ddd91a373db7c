# Model-written answers, from the stub's docstring alone.

# %% right | normalize both
import torch.nn.functional as F
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    return (F.normalize(a, dim=-1) * F.normalize(b, dim=-1)).sum(dim=-1)


# %% right | the library call
import torch.nn.functional as F


def cosine_similarity(a, b):
    return F.cosine_similarity(a, b, dim=-1)


# %% right | einsum, with a tiny epsilon in each norm
import torch


def cosine_similarity(a, b):
    return torch.einsum("...d,...d->...", a, b) / (
        (a.norm(dim=-1) + 1e-8) * (b.norm(dim=-1) + 1e-8)
    )


# %% right | NumPy, float64 result
import numpy as np
import torch


def cosine_similarity(a, b):
    x, y = a.detach().double().numpy(), b.detach().double().numpy()
    lengths = np.linalg.norm(x, axis=-1) * np.linalg.norm(y, axis=-1)
    return torch.as_tensor(np.nan_to_num((x * y).sum(-1) / lengths))


# %% right | a Python loop over broadcast rows, with a print
import math

import torch
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    a, b = torch.broadcast_tensors(a, b)
    values = []
    for x, y in zip(a.reshape(-1, a.shape[-1]).tolist(), b.reshape(-1, b.shape[-1]).tolist()):
        lengths = math.hypot(*x) * math.hypot(*y)
        values.append(sum(p * q for p, q in zip(x, y)) / lengths if lengths else 0.0)
    print(len(values), "cosines")
    return torch.tensor(values).reshape(a.shape[:-1])


# %% right | matmul and where, with an assert
import torch


def cosine_similarity(a, b):
    assert a.shape[-1] == b.shape[-1]
    dots = (a.unsqueeze(-2) @ b.unsqueeze(-1))[..., 0, 0]
    squares = a.square().sum(-1) * b.square().sum(-1)
    return torch.where(squares > 0, dots * squares.rsqrt(), 0.0).clamp(-1, 1)


# %% wrong dot-product | no norms
def cosine_similarity(a, b):
    return (a * b).sum(-1)


# %% wrong dot-product | the results of normalize are thrown away
import torch
import torch.nn.functional as F


def cosine_similarity(a, b):
    F.normalize(a, dim=-1)
    F.normalize(b, dim=-1)
    return torch.einsum("...d,...d->...", a, b)


# %% wrong one-norm | only a is normalised
import torch.nn.functional as F
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    return (F.normalize(a, dim=-1) * b).sum(-1)


# %% wrong one-norm | only the norm of b is divided out
import torch


def cosine_similarity(a, b):
    return torch.linalg.vecdot(a, b) / b.norm(dim=-1).clamp_min(1e-8)


# %% wrong whole-tensor-norm | norm without dim
def cosine_similarity(a, b):
    return (a * b).sum(-1) / (a.norm() * b.norm()).clamp(min=1e-8)


# %% wrong whole-tensor-norm | a helper that sums everything
import torch


def unit(x):
    return x / (torch.sqrt(torch.sum(x**2)) + 1e-9)


def cosine_similarity(a, b):
    return torch.sum(unit(a) * unit(b), dim=-1)


# %% wrong squared-norms | no square root
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(-1) / ((a * a).sum(-1) * (b * b).sum(-1)).clamp(min=1e-12)


# %% wrong squared-norms | each vector over its squared length
import torch


def unit(x):
    return x / (x.pow(2).sum(-1, keepdim=True) + 1e-12)


def cosine_similarity(a, b):
    return torch.linalg.vecdot(unit(a), unit(b))


# %% wrong zero-vector-nan | the bare formula
def cosine_similarity(a, b):
    return (a * b).sum(-1) / (a.norm(dim=-1) * b.norm(dim=-1))


# %% wrong zero-vector-nan | guards a only
import torch
import torch.nn.functional as F


def cosine_similarity(a, b):
    unit_b = b / torch.linalg.norm(b, dim=-1, keepdim=True)
    return (F.normalize(a, dim=-1) * unit_b).sum(-1)


# %% wrong input-mutated | normalises in place
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    a /= a.norm(dim=-1, keepdim=True).clamp(min=1e-8)
    b /= b.norm(dim=-1, keepdim=True).clamp(min=1e-8)
    return (a * b).sum(-1)


# %% wrong whole-tensor-norm, zero-vector-nan | the formula for two vectors
import torch


def cosine_similarity(a, b):
    return (a * b).sum(-1) / (torch.norm(a) * torch.norm(b))


# %% wrong | an epsilon of 1e-3
def cosine_similarity(a, b):
    return (a * b).sum(-1) / (a.norm(dim=-1) * b.norm(dim=-1) + 1e-3)


# %% wrong squeeze | squeeze drops sizes of 1
def cosine_similarity(a, b):
    dots = (a * b).sum(-1, keepdim=True)
    return (
        dots / (a.norm(dim=-1, keepdim=True) * b.norm(dim=-1, keepdim=True)).clamp(min=1e-8)
    ).squeeze()


# %% wrong | near miss of one-norm: the norm of a is taken twice
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(-1) / (a.norm(dim=-1) * a.norm(dim=-1)).clamp(min=1e-8)


# %% wrong | the library's default axis
import torch.nn.functional as F


def cosine_similarity(a, b):
    return F.cosine_similarity(a, b)


# %% right | normalise, then einsum
import torch
import torch.nn.functional as F


def cosine_similarity(a, b):
    return torch.einsum("...d,...d->...", F.normalize(a, dim=-1), F.normalize(b, dim=-1))


# %% right | nan_to_num in float64
def cosine_similarity(a, b):
    a, b = a.double(), b.double()
    return ((a * b).sum(-1) / (a.norm(dim=-1) * b.norm(dim=-1))).nan_to_num(0.0)


# %% right | NumPy divide with where
import numpy as np
import torch


def cosine_similarity(a, b):
    x, y = np.broadcast_arrays(a.detach().numpy(), b.detach().numpy())
    dot = np.asarray((x * y).sum(-1))
    den = np.linalg.norm(x, axis=-1) * np.linalg.norm(y, axis=-1)
    return torch.as_tensor(np.divide(dot, den, out=np.zeros_like(dot), where=den > 0))


# %% right | Python loop with hypot
import math
import torch


def cosine_similarity(a, b):
    a, b = torch.broadcast_tensors(a, b)
    dim, out = a.shape[-1], []
    for x, y in zip(a.reshape(-1, dim).tolist(), b.reshape(-1, dim).tolist()):
        den = math.hypot(*x) * math.hypot(*y)
        out.append(sum(p * q for p, q in zip(x, y)) / den if den else 0.0)
    return torch.tensor(out).reshape(a.shape[:-1])


# %% right | vecdot and rsqrt
import torch


def cosine_similarity(a, b):
    inv = lambda t: t.square().sum(-1).clamp_min(1e-20).rsqrt()
    return torch.linalg.vecdot(a, b) * inv(a) * inv(b)


# %% wrong dot-product | no norms
import torch


def cosine_similarity(a, b):
    return torch.einsum("...d,...d->...", a, b)


# %% wrong one-norm | only a
import torch
import torch.nn.functional as F


def cosine_similarity(a, b):
    return torch.einsum("...d,...d->...", F.normalize(a, dim=-1), b)


# %% wrong whole-tensor-norm | no axis
import numpy as np
import torch


def cosine_similarity(a, b):
    x, y = np.broadcast_arrays(a.detach().numpy(), b.detach().numpy())
    dot = np.asarray((x * y).sum(-1))
    den = np.linalg.norm(a.detach().numpy()) * np.linalg.norm(b.detach().numpy())
    return torch.as_tensor(np.divide(dot, den, out=np.zeros_like(dot), where=den > 0))


# %% wrong squared-norms | no root
import torch


def cosine_similarity(a, b):
    inv = lambda t: t.square().sum(-1).clamp_min(1e-20).reciprocal()
    return torch.linalg.vecdot(a, b) * inv(a) * inv(b)


# %% wrong zero-vector-nan | unguarded
def cosine_similarity(a, b):
    a, b = a.double(), b.double()
    return (a * b).sum(-1) / (a.norm(dim=-1) * b.norm(dim=-1))


# %% wrong input-mutated | normalises in place
import torch.nn.functional as F


def cosine_similarity(a, b):
    a /= a.norm(dim=-1, keepdim=True).clamp(min=1e-8)
    return (a * F.normalize(b, dim=-1)).sum(-1)


# %% wrong squared-norms zero-vector-nan | both
def cosine_similarity(a, b):
    return (a * b).sum(-1) / ((a * a).sum(-1) * (b * b).sum(-1))


# %% wrong | epsilon of 1e-4 shows on short vectors
import math
import torch


def cosine_similarity(a, b):
    a, b = torch.broadcast_tensors(a, b)
    dim, out = a.shape[-1], []
    for x, y in zip(a.reshape(-1, dim).tolist(), b.reshape(-1, dim).tolist()):
        den = math.hypot(*x) * math.hypot(*y)
        out.append(sum(p * q for p, q in zip(x, y)) / (den + 1e-4))
    return torch.tensor(out).reshape(a.shape[:-1])


# %% wrong squeeze | squeeze drops sizes of 1
import torch
import torch.nn.functional as F


def cosine_similarity(a, b):
    return torch.einsum("...d,...d->...", F.normalize(a, dim=-1), F.normalize(b, dim=-1)).squeeze()


# %% right | float64 with where
import torch


def cosine_similarity(a, b):
    x, y = a.double(), b.double()
    n = x.norm(dim=-1) * y.norm(dim=-1)
    return ((x * y).sum(-1) / torch.where(n > 0, n, 1.0)).to(a.dtype)


# %% right | nan_to_num and einsum
import torch


def cosine_similarity(a, b):
    unit = lambda x: (x / x.norm(dim=-1, keepdim=True)).nan_to_num(0.0)
    return torch.einsum("...d,...d->...", unit(a), unit(b)).clamp(-1, 1)
