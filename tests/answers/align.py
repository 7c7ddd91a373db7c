# Model-written answers, from the stub's docstring alone.
# %% right | SVD of the cross product
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    return u @ vh


# %% right | the transposed problem, returns float64
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(target.double().T @ source.double())
    return vh.T @ u.T


# %% right | NumPy
import numpy as np
import torch


def align(source, target):
    u, _, vt = np.linalg.svd(np.dot(source.numpy().T, target.numpy()))
    return torch.from_numpy(u.dot(vt))


# %% right | the old torch.svd on a mean of outer products
import torch


def align(source, target):
    cross = sum(torch.outer(s, t) for s, t in zip(source, target, strict=True)) / len(source)
    u, _, v = torch.svd(cross)
    return u.mm(v.t())


# %% right | reflects the directions that the data leaves free
import torch


def align(source, target):
    u, values, vh = torch.linalg.svd(torch.einsum("ni,nj->ij", source.double(), target.double()))
    signs = torch.where(values > 1e-12 * values[0], 1.0, -1.0)
    return ((u * signs) @ vh).to(source.dtype)


# %% right | QR of the source first
import torch


def align(source, target):
    q, triangle = torch.linalg.qr(source)
    parts = torch.linalg.svd(triangle.mT @ (q.mT @ target))
    return parts.U @ parts.Vh


# %% wrong direction-reversed | the cross product the other way round
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(target.T @ source)
    return u @ vh


# %% wrong vh-transposed | transposes Vh again
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    return u @ vh.T


# %% wrong vh-transposed | the factors swapped
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    return vh @ u


# %% wrong least-squares | the pseudoinverse
import torch


def align(source, target):
    return torch.linalg.pinv(source) @ target


# %% wrong stretch-kept | multiplies all three factors
import torch


def align(source, target):
    u, s, vh = torch.linalg.svd(source.T @ target)
    return u @ torch.diag(s) @ vh


# %% wrong centered | subtracts the means
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd((source - source.mean(0)).T @ (target - target.mean(0)))
    return u @ vh


# %% wrong rows-normalised | unit rows
import torch
import torch.nn.functional as F


def align(source, target):
    u, _, vh = torch.linalg.svd(F.normalize(source, dim=1).T @ F.normalize(target, dim=1))
    return u @ vh


# %% wrong reflection-forbidden | Kabsch
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    if torch.det(u @ vh) < 0:
        u[:, -1] *= -1
    return u @ vh


# %% wrong input-mutated | scales the source in place, which leaves R as it is
import torch


def align(source, target):
    source /= source.norm() + 1e-12
    u, _, vh = torch.linalg.svd(source.T @ target)
    return u @ vh


# %% wrong squeeze | squeezes the matrix
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    return (u @ vh).squeeze()


# %% wrong centered, direction-reversed | centered, from target to source
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd((target - target.mean(0)).T @ (source - source.mean(0)))
    return u @ vh


# %% wrong | the orthogonal matrix nearest to the least-squares map
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(torch.linalg.pinv(source) @ target)
    return u @ vh


# %% wrong | drops the free directions, so R is not orthogonal at low rank
import torch


def align(source, target):
    u, s, vh = torch.linalg.svd(source.T @ target)
    keep = s > 1e-5 * s[0]
    return u[:, keep] @ vh[keep]


# %% wrong | a constant
import torch


def align(source, target):
    return torch.eye(source.shape[1])


# %% right | NumPy in float64
import numpy as np
import torch


def align(source, target):
    u, _, vt = np.linalg.svd(source.detach().double().numpy().T @ target.detach().double().numpy())
    return torch.from_numpy(u @ vt).to(source.dtype)


# %% right | the old torch.svd on the transposed problem
import torch


def align(source, target):
    u, _, v = torch.svd(target.t().mm(source))
    return v.mm(u.t())


# %% right | a sum of outer products, twice
import torch


def align(source, target):
    cross = sum(torch.outer(s, t) for s, t in zip(source.double(), target.double()))
    u, _, vh = torch.linalg.svd(cross)
    return sum(torch.outer(a, b) for a, b in zip(u.T, vh)).to(source.dtype)


# %% right | QR of the cross product, then the triangle's polar factor
import torch


def align(source, target):
    q, r = torch.linalg.qr(torch.einsum("ni,nj->ij", source.double(), target.double()))
    parts = torch.linalg.svd(r)
    return torch.linalg.multi_dot([q, parts.U, parts.Vh]).to(source.dtype)


# %% right | chunks and a mean, under no_grad
import torch


@torch.no_grad()
def align(source, target):
    cross = source.new_zeros(source.shape[1], source.shape[1])
    for s, t in zip(source.split(8), target.split(8)):
        cross.addmm_(s.T, t, alpha=1 / len(source))
    u, _, vh = torch.linalg.svd(cross)
    return torch.einsum("ik,kj->ij", u, vh)


# %% wrong direction-reversed | the formula for column vectors
import numpy as np
import torch


def align(source, target):
    u, _, vt = np.linalg.svd((target.T @ source).numpy())
    return torch.tensor(u @ vt)


# %% wrong vh-transposed | takes Vh for V
import torch


def align(source, target):
    u, _, v = torch.linalg.svd(source.T @ target)
    return u @ v.T


# %% wrong reflection-forbidden | the rotation-only algorithm
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target)
    if torch.det(u @ vh) < 0:
        u[:, -1] *= -1
    return u @ vh


# %% wrong least-squares | the pseudo-inverse
def align(source, target):
    return source.pinverse() @ target


# %% wrong centered | centers just the source, which is enough
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd((source - source.mean(0)).T @ target)
    return u @ vh


# %% wrong direction-reversed rows-normalised | unit rows, transposed result
import torch
import torch.nn.functional as F


def align(source, target):
    u, _, vh = torch.linalg.svd(F.normalize(source).T @ F.normalize(target))
    return vh.T @ u.T


# %% wrong | drops null directions, so it is not orthogonal when the rank is low
import torch


def align(source, target):
    u, s, vh = torch.linalg.svd(source.T @ target)
    keep = s > 1e-6 * s[0]
    return u[:, keep] @ vh[keep]


# %% wrong | a ridge that takes over for small vectors
import torch


def align(source, target):
    cross = source.T @ target + 1e-5 * torch.eye(source.shape[1], dtype=source.dtype)
    u, _, vh = torch.linalg.svd(cross)
    return u @ vh


# %% right | numpy SVD of the transposed product
import numpy as np
import torch


def align(source, target):
    s, t = source.detach().double().numpy(), target.detach().double().numpy()
    u, _, vh = np.linalg.svd(t.T @ s)
    return torch.from_numpy((u @ vh).T).to(
        source.dtype if source.is_floating_point() else torch.float32
    )


# %% right | old torch.svd on reversed axes, float64 result
import torch


def align(source, target):
    m = (source.double().T @ target.double()).flip(0)
    u, _, v = torch.svd(m)
    return (u @ v.T).flip(0)


# %% wrong | ridge added to the product
import torch


def align(source, target):
    u, _, vh = torch.linalg.svd(source.T @ target + 1e-6 * torch.eye(source.shape[1]))
    return u @ vh


# %% wrong | identity shortcut with allclose
import torch


def align(source, target):
    if torch.allclose(source, target, atol=1e-3):
        return torch.eye(source.shape[1], dtype=source.dtype)
    u, _, vh = torch.linalg.svd(source.T @ target)
    return u @ vh
