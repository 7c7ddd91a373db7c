# Model-written answers, from the stub's docstring alone.
# %% right | one matrix product
def pca_decode(codes, components, mean):
    return codes @ components + mean


# %% right | addmm
import torch


def pca_decode(codes, components, mean):
    return torch.addmm(mean, codes, components)


# %% right | adds one outer product per component
import torch


def pca_decode(codes, components, mean):
    rows = mean.repeat(len(codes), 1)
    for j, component in enumerate(components):
        rows += torch.outer(codes[:, j], component)
    return rows


# %% right | NumPy einsum, returns float64
import numpy as np
import torch


def pca_decode(codes, components, mean):
    offsets = np.einsum("nk,kc->nc", codes.double().numpy(), components.double().numpy())
    return torch.tensor(offsets + mean.numpy())


# %% right | broadcasting
def pca_decode(codes, components, mean):
    return mean + (codes.unsqueeze(2) * components.unsqueeze(0)).sum(1)


# %% wrong mean-ignored | the product alone
def pca_decode(codes, components, mean):
    return codes @ components


# %% wrong mean-sign | subtracts, as in encoding
def pca_decode(codes, components, mean):
    return codes @ components - mean


# %% wrong squeeze | squeezes the rows
def pca_decode(codes, components, mean):
    return (codes @ components + mean).squeeze()


# %% wrong input-mutated | scales the codes' columns in place and never restores them
def pca_decode(codes, components, mean):
    lengths = components.abs().amax(dim=1)
    codes *= lengths
    return codes @ (components / lengths[:, None]) + mean


# %% wrong mean-ignored, squeeze | no mean, and squeezed
def pca_decode(codes, components, mean):
    return (codes @ components).squeeze()


# %% wrong | adds the mean once per component
def pca_decode(codes, components, mean):
    return (codes[:, :, None] * components + mean).sum(dim=1)


# %% wrong | a factor of 1.001
def pca_decode(codes, components, mean):
    return 1.001 * codes @ components + mean


# %% wrong | a constant
import torch


def pca_decode(codes, components, mean):
    return torch.zeros(len(codes), len(mean))


# %% right | addmm
import torch


def pca_decode(codes, components, mean):
    return torch.addmm(mean, codes, components)


# %% right | a sum of outer products
import torch


def pca_decode(codes, components, mean):
    return sum((torch.outer(z, c) for z, c in zip(codes.T, components)), start=mean)


# %% right | homogeneous coordinates
import torch
import torch.nn.functional as F


def pca_decode(codes, components, mean):
    return F.pad(codes, (0, 1), value=1.0) @ torch.vstack([components, mean])


# %% right | NumPy tensordot in float64
import numpy as np
import torch


def pca_decode(codes, components, mean):
    z, w, m = (t.detach().double().numpy() for t in (codes, components, mean))
    return torch.as_tensor(np.tensordot(z, w, 1) + m).to(codes.dtype)


# %% right | accumulates into a tiled mean
import torch


@torch.inference_mode()
def pca_decode(codes, components, mean):
    rows = mean.repeat(len(codes), 1)
    for j in range(len(components)):
        rows += codes[:, j, None] * components[j]
    return rows


# %% wrong mean-ignored | no way back to the mean
import torch


def pca_decode(codes, components, mean):
    return torch.einsum("nk,kc->nc", codes, components)


# %% wrong mean-sign | copied from the encoder
import torch.nn.functional as F


def pca_decode(codes, components, mean):
    return F.linear(codes, components.T, -mean)


# %% wrong squeeze | a bare squeeze
def pca_decode(codes, components, mean):
    return (codes[:, None, :] @ components).squeeze() + mean


# %% wrong input-mutated | scales the codes' own buffer for a shifted product
def pca_decode(codes, components, mean):
    shift = components @ mean
    codes += shift
    return codes @ components + (mean - shift @ components)


# %% wrong stale-cache | keeps the mean by shape
_MEANS = {}


def pca_decode(codes, components, mean):
    offset = _MEANS.setdefault((components.shape, mean.dtype), mean.clone())
    return codes @ components + offset


# %% wrong mean-sign squeeze | subtracts and squeezes
import torch


def pca_decode(codes, components, mean):
    return torch.squeeze(codes @ components - mean)


# %% wrong | adds only the part of the mean that the components span
def pca_decode(codes, components, mean):
    return (codes + components @ mean) @ components


# %% wrong | clamps at zero, as if the rows were counts
def pca_decode(codes, components, mean):
    return (codes @ components + mean).clamp_min(0)


# %% right | sum of outer products
import torch


def pca_decode(codes, components, mean):
    return sum((torch.outer(z, c) for z, c in zip(codes.T, components)), mean)


# %% right | numpy float64 round trip
import numpy as np
import torch


def pca_decode(codes, components, mean):
    z, c, m = (v.detach().double().numpy() for v in (codes, components, mean))
    return torch.from_numpy(np.einsum("nk,kc->nc", z, c) + m).to(codes.dtype)
