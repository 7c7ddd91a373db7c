# Model-written answers, from the stub's docstring alone.
# %% right | thin SVD
import torch


def principal_components(x, k):
    _, _, vh = torch.linalg.svd(x - x.mean(dim=0), full_matrices=False)
    return vh[:k]


# %% right | eigh of the covariance in float64, returns float64
import torch


def principal_components(x, k):
    centered = x.double() - x.double().mean(0)
    _, vectors = torch.linalg.eigh(centered.T @ centered / len(x))
    return vectors.flip(1)[:, :k].T


# %% right | NumPy full SVD, largest entry of each direction made positive
import numpy as np
import torch


def principal_components(x, k):
    data = x.numpy().astype(np.float64)
    directions = np.linalg.svd(data - data.mean(axis=0))[2][:k]
    for row in directions:
        if row[np.abs(row).argmax()] < 0:
            row *= -1
    return torch.tensor(directions, dtype=x.dtype)


# %% right | the old torch.svd, signs flipped
import torch


def principal_components(x, k):
    _, _, v = torch.svd(x - x.mean(0, keepdim=True))
    return -v[:, :k].t()


# %% right | left singular vectors of the transpose, every other sign flipped
import torch


def principal_components(x, k):
    columns = x.T - x.T.mean(dim=1, keepdim=True)
    u = torch.linalg.svd(columns).U
    return torch.stack([(-1) ** j * u[:, j] for j in range(k)])


# %% right | eigh of the scatter matrix in the input's dtype, picked with topk
import torch


def principal_components(x, k):
    centered = x - x.mean(0)
    values, vectors = torch.linalg.eigh(torch.einsum("ni,nj->ij", centered, centered))
    return vectors.T[values.topk(k).indices]


# %% right | QR first, then the SVD of the triangle
import torch


def principal_components(x, k):
    triangle = torch.linalg.qr(x - x.mean(0)).R
    return torch.linalg.svd(triangle).Vh[:k].contiguous()


# %% wrong not-centered | SVD of x itself
import torch


def principal_components(x, k):
    _, _, vh = torch.linalg.svd(x, full_matrices=False)
    return vh[:k]


# %% wrong wrong-mean | each row's mean
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=1, keepdim=True)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k]


# %% wrong wrong-mean | the mean of the whole table
import torch


def principal_components(x, k):
    centered = x - x.mean()
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k]


# %% wrong standardised | z-scores first
import torch


def principal_components(x, k):
    centered = (x - x.mean(dim=0)) / (x.std(dim=0, correction=0) + 1e-8)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k]


# %% wrong left-vectors | columns of U
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    u, _, _ = torch.linalg.svd(centered, full_matrices=False)
    return u[:, :k].T


# %% wrong transposed | takes Vh for V
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:, :k].T


# %% wrong transposed | one direction per column
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k].T


# %% wrong smallest-first | expects eigh to sort downward
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, vectors = torch.linalg.eigh(centered.T @ centered)
    return vectors[:, :k].T


# %% wrong smallest-first | the last k eigenvectors, not flipped
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, vectors = torch.linalg.eigh(centered.T @ centered)
    return vectors[:, -k:].T


# %% wrong not-unit-length | times the singular values
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, s, vh = torch.linalg.svd(centered, full_matrices=False)
    return s[:k, None] * vh[:k]


# %% wrong input-mutated | centers in place
import torch


def principal_components(x, k):
    x -= x.mean(dim=0)
    _, _, vh = torch.linalg.svd(x, full_matrices=False)
    return vh[:k]


# %% wrong squeeze | one component comes back as a vector
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k].squeeze()


# %% wrong not-centered, not-unit-length | raw x and scaled directions
import torch


def principal_components(x, k):
    _, s, vh = torch.linalg.svd(x, full_matrices=False)
    return torch.diag(s[:k]) @ vh[:k]


# %% wrong | centers on the median
import torch


def principal_components(x, k):
    centered = x - x.median(dim=0).values
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k]


# %% wrong | zeroes the directions without variance
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, s, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k] * (s[:k, None] > 1e-5 * s[0])


# %% wrong | copies the example's abs
import torch


def principal_components(x, k):
    centered = x - x.mean(dim=0)
    _, _, vh = torch.linalg.svd(centered, full_matrices=False)
    return vh[:k].abs()


# %% wrong | a constant
import torch


def principal_components(x, k):
    return torch.eye(k, x.shape[1])


# %% right | eigh of the scatter matrix in float64
import torch


def principal_components(x, k):
    z = x.double() - x.double().mean(0)
    _, vectors = torch.linalg.eigh(z.T @ z)
    return vectors.flip(1)[:, :k].T.to(x.dtype)


# %% right | NumPy SVD with a sign convention
import numpy as np
import torch


def principal_components(x, k):
    a = x.detach().double().numpy()
    rows = np.linalg.svd(a - a.mean(0), full_matrices=False)[2][:k]
    signs = np.sign(rows[np.arange(k), np.abs(rows).argmax(1)])
    return torch.tensor(rows * signs[:, None], dtype=x.dtype)


# %% right | left vectors of the transpose
import torch


def principal_components(x, k):
    columns = x.T.double()
    u = torch.linalg.svd(columns - columns.mean(1, keepdim=True), full_matrices=False).U
    return torch.stack([-u[:, j] for j in range(k)]).to(x.dtype)


# %% right | QR first, then the SVD of the triangle
import torch


def principal_components(x, k):
    wide = x.double()
    triangle = torch.linalg.qr(wide - wide.mean(0), mode="r").R
    return torch.linalg.svd(triangle).Vh.narrow(0, 0, k).to(x.dtype)


# %% right | a dataclass around the old torch.svd
from dataclasses import dataclass

import torch


@dataclass
class Fit:
    spread: torch.Tensor
    axes: torch.Tensor

    @classmethod
    def of(cls, rows):
        _, s, v = torch.svd(rows - rows.mean(0))
        return cls(s, v.t())


def principal_components(x, k):
    return Fit.of(x).axes[:k].contiguous()


# %% wrong not-centered | second moments
import torch


def principal_components(x, k):
    _, v = torch.linalg.eigh(x.double().T @ x.double())
    return v.T.flip(0)[:k].to(x.dtype)


# %% wrong smallest-first | eigh sorts upwards
import numpy as np
import torch


def principal_components(x, k):
    z = (x - x.mean(0)).double().numpy()
    return torch.tensor(np.linalg.eigh(z.T @ z)[1].T[:k], dtype=x.dtype)


# %% wrong transposed | takes the V of torch.svd for Vh
import torch


def principal_components(x, k):
    _, _, v = torch.svd(x - x.mean(0), some=False)
    return v[:k]


# %% wrong standardised | z-scores first
import torch


def principal_components(x, k):
    z = (x - x.mean(0)) / x.std(0, unbiased=False).clamp(min=1e-8)
    return torch.linalg.svd(z, full_matrices=False)[2][:k]


# %% wrong input-mutated | centers in place
import torch


def principal_components(x, k):
    x -= x.mean(0)
    return torch.linalg.svd(x, full_matrices=False).Vh[:k]


# %% wrong not-unit-length wrong-mean | grand mean, and loadings
import torch


def principal_components(x, k):
    _, s, vh = torch.linalg.svd(x - x.mean(), full_matrices=False)
    return (torch.diag(s) @ vh)[:k]


# %% wrong | zero rows where no variance is left
import torch


def principal_components(x, k):
    _, s, vh = torch.linalg.svd(x - x.mean(0), full_matrices=False)
    return (vh * (s > 1e-5 * s[0])[:, None])[:k]


# %% wrong | fits the first 256 rows only
import torch


def principal_components(x, k):
    sample = x[: max(256, k)]
    return torch.linalg.svd(sample - sample.mean(0), full_matrices=False).Vh[:k]


# %% right | numpy SVD with flipped signs
import numpy as np
import torch


def principal_components(x, k):
    a = x.detach().double().numpy()
    v = np.linalg.svd(a - a.mean(0), full_matrices=False)[2]
    return torch.from_numpy(-v[:k]).to(x.dtype)


# %% right | float64 eigh of the scatter matrix
import torch


def principal_components(x, k):
    a = x.detach().double()
    a = a - a.mean(0)
    return torch.linalg.eigh(a.T @ a)[1].flip(1).T[:k].to(x.dtype)


# %% wrong | randomised pca_lowrank is approximate
import torch


def principal_components(x, k):
    return torch.pca_lowrank(x, q=min(k + 10, *x.shape), niter=4)[2][:, :k].T
