# Model-written answers, from the stub's docstring alone.

# %% right | index_add_
from torch import Tensor


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    dim = grad_output.shape[-1]
    grad = grad_output.new_zeros(vocab_size, dim)
    return grad.index_add_(0, ids.reshape(-1), grad_output.reshape(-1, dim))


# %% right | a loop over tensor items
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    rows = grad_output.reshape(ids.numel(), -1)
    grad = torch.zeros(vocab_size, rows.shape[1])
    for word, row in zip(ids.flatten(), rows, strict=False):
        grad[word] += row
    return grad


# %% right | one-hot and einsum
import torch
import torch.nn.functional as F


def lookup_gradient(ids, grad_output, vocab_size):
    hot = F.one_hot(ids.flatten(), vocab_size).to(grad_output.dtype)
    return torch.einsum("nv,nd->vd", hot, grad_output.reshape(len(hot), -1))


# %% right | NumPy add.at, float64 result
import numpy as np
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    grad = np.zeros((vocab_size, grad_output.shape[-1]))
    np.add.at(grad, ids.numpy(), grad_output.detach().numpy())
    return torch.from_numpy(grad)


# %% right | a sparse tensor made dense
import torch
from torch import Tensor


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    dim = grad_output.size(-1)
    sparse = torch.sparse_coo_tensor(
        ids.reshape(1, -1), grad_output.reshape(-1, dim), (vocab_size, dim)
    )
    return sparse.to_dense()


# %% right | one masked sum per word, with an assert
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    assert grad_output.shape[:-1] == ids.shape
    return torch.stack([grad_output[ids == v].sum(0) for v in range(vocab_size)])


# %% right | bincount per column, with a print
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    flat = ids.flatten()
    columns = grad_output.reshape(len(flat), -1).T
    print(len(columns), "columns")
    return torch.stack([torch.bincount(flat, column, vocab_size) for column in columns], 1)


# %% wrong repeats-lost | indexed +=
def lookup_gradient(ids, grad_output, vocab_size):
    grad = grad_output.new_zeros(vocab_size, grad_output.shape[-1])
    grad[ids] += grad_output
    return grad


# %% wrong repeats-lost | assignment in a loop
import torch
from torch import Tensor


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    grad = torch.zeros(vocab_size, grad_output.shape[-1])
    for word, row in zip(
        ids.flatten().tolist(), grad_output.reshape(ids.numel(), -1), strict=False
    ):
        grad[word] = row
    return grad


# %% wrong repeats-averaged | divides by the counts
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    flat = ids.flatten()
    rows = grad_output.reshape(len(flat), -1)
    total = rows.new_zeros(vocab_size, rows.shape[1]).index_add(0, flat, rows)
    return total / torch.bincount(flat, minlength=vocab_size).clamp(min=1)[:, None]


# %% wrong repeats-averaged | a masked mean per word
def lookup_gradient(ids, grad_output, vocab_size):
    grad = grad_output.new_zeros(vocab_size, grad_output.shape[-1])
    for word in ids.unique():
        grad[word] = grad_output[ids == word].mean(dim=0)
    return grad


# %% wrong autograd-used | backward on a zero table
def lookup_gradient(ids, grad_output, vocab_size):
    table = grad_output.new_zeros(vocab_size, grad_output.shape[-1]).requires_grad_()
    table[ids].backward(grad_output)
    return table.grad


# %% wrong autograd-used | autograd.grad through nn.Embedding
import torch
from torch import Tensor, nn


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    with torch.enable_grad():
        layer = nn.Embedding(vocab_size, grad_output.shape[-1])
        return torch.autograd.grad((layer(ids) * grad_output).sum(), layer.weight)[0]


# %% wrong input-mutated | accumulates into the first row seen, which is a view
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    sums = {}
    for word, row in zip(
        ids.flatten().tolist(), grad_output.reshape(ids.numel(), -1), strict=False
    ):
        if word in sums:
            sums[word] += row
        else:
            sums[word] = row
    zero = grad_output.new_zeros(grad_output.shape[-1])
    return torch.stack([sums.get(v, zero) for v in range(vocab_size)])


# %% wrong repeats-averaged, autograd-used | scale_grad_by_freq
import torch.nn.functional as F


def lookup_gradient(ids, grad_output, vocab_size):
    table = grad_output.new_zeros(vocab_size, grad_output.shape[-1]).requires_grad_()
    F.embedding(ids, table, scale_grad_by_freq=True).backward(grad_output)
    return table.grad


# %% wrong | near miss of repeats-averaged: divides by the number of IDs
def lookup_gradient(ids, grad_output, vocab_size):
    rows = grad_output.reshape(ids.numel(), -1)
    return rows.new_zeros(vocab_size, rows.shape[1]).index_add(0, ids.flatten(), rows) / ids.numel()


# %% wrong | height taken from the largest ID
import torch.nn.functional as F
from torch import Tensor


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    rows = grad_output.reshape(ids.numel(), -1)
    return F.one_hot(ids.flatten()).to(rows).T @ rows


# %% wrong | handles one-dimensional IDs only
def lookup_gradient(ids, grad_output, vocab_size):
    grad = grad_output.new_zeros(vocab_size, grad_output.shape[1])
    return grad.index_add_(0, ids, grad_output)


# %% right | np.add.at
import numpy as np
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    g = grad_output.detach().numpy()
    out = np.zeros((vocab_size, g.shape[-1]), dtype=g.dtype)
    np.add.at(out, ids.numpy().ravel(), g.reshape(-1, g.shape[-1]))
    return torch.from_numpy(out)


# %% right | weighted bincount per column
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    flat = ids.reshape(-1)
    cols = grad_output.detach().reshape(-1, grad_output.size(-1)).T
    return torch.stack([torch.bincount(flat, c, minlength=vocab_size) for c in cols], 1)


# %% right | sparse tensor, densified
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    dim = grad_output.shape[-1]
    values = grad_output.reshape(-1, dim)
    return torch.sparse_coo_tensor(ids.reshape(1, -1), values, (vocab_size, dim)).to_dense()


# %% right | dict of lists
from collections import defaultdict
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    groups = defaultdict(list)
    dim = grad_output.shape[-1]
    for i, g in zip(ids.flatten().tolist(), grad_output.reshape(-1, dim)):
        groups[i].append(g)
    out = grad_output.new_zeros(vocab_size, dim)
    for i, rows in groups.items():
        out[i] = torch.stack(rows).sum(0)
    return out


# %% right | accumulating index_put in float64
def lookup_gradient(ids, grad_output, vocab_size):
    g = grad_output.double().reshape(-1, grad_output.size(-1))
    out = g.new_zeros(vocab_size, g.size(1))
    out.index_put_((ids.flatten(),), g, accumulate=True)
    return out.to(grad_output.dtype)


# %% wrong repeats-lost | accumulate left off
def lookup_gradient(ids, grad_output, vocab_size):
    g = grad_output.double().reshape(-1, grad_output.size(-1))
    out = g.new_zeros(vocab_size, g.size(1))
    out.index_put_((ids.flatten(),), g)
    return out.to(grad_output.dtype)


# %% wrong repeats-lost | NumPy +=
import numpy as np
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    g = grad_output.detach().numpy()
    out = np.zeros((vocab_size, g.shape[-1]), dtype=g.dtype)
    out[ids.numpy().ravel()] += g.reshape(-1, g.shape[-1])
    return torch.from_numpy(out)


# %% wrong repeats-lost | keeps the first
from collections import defaultdict


def lookup_gradient(ids, grad_output, vocab_size):
    groups = defaultdict(list)
    dim = grad_output.shape[-1]
    for i, g in zip(ids.flatten().tolist(), grad_output.reshape(-1, dim)):
        groups[i].append(g)
    out = grad_output.new_zeros(vocab_size, dim)
    for i, rows in groups.items():
        out[i] = rows[0]
    return out


# %% wrong repeats-averaged | mean of the group
from collections import defaultdict
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    groups = defaultdict(list)
    dim = grad_output.shape[-1]
    for i, g in zip(ids.flatten().tolist(), grad_output.reshape(-1, dim)):
        groups[i].append(g)
    out = grad_output.new_zeros(vocab_size, dim)
    for i, rows in groups.items():
        out[i] = torch.stack(rows).mean(0)
    return out


# %% wrong autograd-used | backward on a dummy table
import torch
import torch.nn.functional as F


def lookup_gradient(ids, grad_output, vocab_size):
    with torch.enable_grad():
        table = grad_output.new_zeros(vocab_size, grad_output.size(-1)).requires_grad_()
        F.embedding(ids, table).backward(grad_output)
    return table.grad


# %% wrong autograd-used | torch.func.vjp
import torch
import torch.nn.functional as F


def lookup_gradient(ids, grad_output, vocab_size):
    zero = grad_output.new_zeros(vocab_size, grad_output.size(-1))
    return torch.func.vjp(lambda t: F.embedding(ids, t), zero)[1](grad_output)[0]


# %% wrong autograd-used repeats-averaged | scale_grad_by_freq
import torch
import torch.nn.functional as F


def lookup_gradient(ids, grad_output, vocab_size):
    with torch.enable_grad():
        table = grad_output.new_zeros(vocab_size, grad_output.size(-1)).requires_grad_()
        rows = F.embedding(ids, table, scale_grad_by_freq=True)
        return torch.autograd.grad(rows, table, grad_output)[0]


# %% wrong | too few rows when the last ID is absent
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    flat = ids.reshape(-1)
    cols = grad_output.detach().reshape(-1, grad_output.size(-1)).T
    return torch.stack([torch.bincount(flat, c) for c in cols], 1)


# %% wrong | IDs flattened in column order, wrong from two dimensions
import numpy as np
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    g = grad_output.detach().numpy()
    out = np.zeros((vocab_size, g.shape[-1]), dtype=g.dtype)
    np.add.at(out, ids.numpy().ravel("F"), g.reshape(-1, g.shape[-1]))
    return torch.from_numpy(out)


# %% wrong | adds into uninitialised memory
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    dim = grad_output.shape[-1]
    return torch.empty(vocab_size, dim).index_add_(0, ids.flatten(), grad_output.reshape(-1, dim))


# %% right | np.add.at in float64
import numpy as np
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    d = grad_output.shape[-1]
    out = np.zeros((vocab_size, d))
    np.add.at(out, ids.reshape(-1).numpy(), grad_output.detach().double().reshape(-1, d).numpy())
    return torch.from_numpy(out).to(grad_output.dtype)


# %% right | COO tensor made dense
import torch


def lookup_gradient(ids, grad_output, vocab_size):
    d = grad_output.shape[-1]
    return torch.sparse_coo_tensor(
        ids.reshape(1, -1), grad_output.reshape(-1, d), (vocab_size, d), check_invariants=True
    ).to_dense()
