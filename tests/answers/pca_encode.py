# Model-written answers, from the stub's docstring alone.
# %% right | one matrix product
def pca_encode(x, components, mean):
    return (x - mean) @ components.T


# %% right | einsum
import torch


def pca_encode(x, components, mean):
    return torch.einsum("nc,kc->nk", x - mean[None, :], components)


# %% right | two loops
import torch


def pca_encode(x, components, mean):
    codes = torch.zeros(len(x), len(components))
    for i, row in enumerate(x):
        for j, component in enumerate(components):
            codes[i, j] = torch.dot(row - mean, component)
    return codes


# %% right | a linear layer with the mean folded into the bias, returns float64
import torch.nn.functional as F


def pca_encode(x, components, mean):
    weight = components.double()
    return F.linear(x.double(), weight, -weight @ mean.double())


# %% right | NumPy
import numpy as np
import torch


def pca_encode(x, components, mean):
    return torch.from_numpy(np.inner(x.numpy() - mean.numpy(), components.numpy()))


# %% right | least squares, which is the projection for orthonormal rows
import torch


def pca_encode(x, components, mean):
    return torch.linalg.lstsq(components.T, (x - mean).T, driver="gelsd").solution.T


# %% wrong mean-ignored | projects x itself
def pca_encode(x, components, mean):
    codes = x @ components.T
    return codes


# %% wrong mean-recomputed | centers on the new rows
def pca_encode(x, components, mean):
    codes = (x - x.mean(dim=0)) @ components.T
    return codes


# %% wrong mean-sign | adds the mean
def pca_encode(x, components, mean):
    codes = (x + mean) @ components.T
    return codes


# %% wrong codes-rescaled | unit length
import torch.nn.functional as F


def pca_encode(x, components, mean):
    codes = (x - mean) @ components.T
    return F.normalize(codes, dim=1)


# %% wrong codes-rescaled | whitened
def pca_encode(x, components, mean):
    codes = (x - mean) @ components.T
    return codes / (codes.std(dim=0) + 1e-8)


# %% wrong input-mutated | subtracts in place
def pca_encode(x, components, mean):
    x -= mean
    codes = x @ components.T
    return codes


# %% wrong squeeze | squeezes the codes
def pca_encode(x, components, mean):
    codes = (x - mean) @ components.T
    return codes.squeeze()


# %% wrong mean-ignored, codes-rescaled | cosines with the components
import torch.nn.functional as F


def pca_encode(x, components, mean):
    codes = x @ components.T
    return F.normalize(codes, dim=1)


# %% wrong | guesses the layout from the shape, and fails when k equals C
def pca_encode(x, components, mean):
    if components.shape[0] != x.shape[1]:
        components = components.T
    codes = (x - mean) @ components
    return codes


# %% wrong | a constant
import torch


def pca_encode(x, components, mean):
    return torch.zeros(len(x), len(components))


# %% right | einsum
import torch


def pca_encode(x, components, mean):
    return torch.einsum("nc,kc->nk", x - mean, components)


# %% right | a linear layer with the mean in its bias, in float64
import torch.nn.functional as F


def pca_encode(x, components, mean):
    w = components.double()
    return F.linear(x.double(), w, -w @ mean.double()).to(x.dtype)


# %% right | least squares in NumPy
import numpy as np
import torch


def pca_encode(x, components, mean):
    a, b = components.double().numpy().T, (x - mean).double().numpy().T
    return torch.tensor(np.linalg.lstsq(a, b, rcond=None)[0].T, dtype=x.dtype)


# %% right | one dot product per entry
import torch


def pca_encode(x, components, mean):
    out = x.new_empty(len(x), len(components))
    for i, row in enumerate(x):
        for j, direction in enumerate(components):
            out[i, j] = torch.dot(row - mean, direction)
    return out


# %% right | vmap over the rows
import torch


def pca_encode(x, components, mean):
    return torch.vmap(lambda row: (components * (row - mean)).sum(-1))(x)


# %% wrong mean-ignored | plain projection
import torch.nn.functional as F


def pca_encode(x, components, mean):
    return F.linear(x, components)


# %% wrong mean-sign | the bias lacks its minus
import torch.nn.functional as F


def pca_encode(x, components, mean):
    return F.linear(x, components, components @ mean)


# %% wrong mean-recomputed | overwrites the argument's name
import torch


def pca_encode(x, components, mean):
    mean = x.mean(dim=0)
    return torch.stack([(x - mean) @ c for c in components], 1)


# %% wrong codes-rescaled | unit codes
import torch.nn.functional as F


def pca_encode(x, components, mean):
    return F.normalize((x - mean).mm(components.t()), dim=1)


# %% wrong squeeze | a bare squeeze after a batched product
def pca_encode(x, components, mean):
    return (components @ (x - mean).unsqueeze(-1)).squeeze()


# %% wrong codes-rescaled mean-recomputed | whitens the batch
def pca_encode(x, components, mean):
    z = (x - x.mean(0)) @ components.T
    return z / (z.std(0, unbiased=False) + 1e-8)


# %% wrong | guesses the orientation, wrongly when k equals C
def pca_encode(x, components, mean):
    basis = components if components.shape[0] == x.shape[1] else components.T
    return (x - mean) @ basis


# %% wrong | leaves the rows after the last full chunk at zero
def pca_encode(x, components, mean):
    out = x.new_zeros(len(x), len(components))
    for i in range(max(1, len(x) // 64)):
        part = slice(64 * i, 64 * i + 64)
        out[part] = (x[part] - mean) @ components.T
    return out


# %% right | numpy float64, bias form
import torch


def pca_encode(x, components, mean):
    a, c, m = (v.detach().double().numpy() for v in (x, components, mean))
    return torch.from_numpy(a @ c.T - c @ m).to(x.dtype)


# %% right | one column per component
import torch


def pca_encode(x, components, mean):
    return torch.stack([torch.mv(x - mean, c) for c in components], 1)
