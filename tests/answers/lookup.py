# Model-written answers, from the stub's docstring alone.

# %% right | indexing
from torch import Tensor


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    return table[ids]


# %% right | F.embedding with a sparse gradient
import torch.nn.functional as F


def lookup(table, ids):
    return F.embedding(ids, table, sparse=True)


# %% right | index_select and reshape
import torch


def lookup(table, ids):
    rows = torch.index_select(table, 0, ids.reshape(-1))
    return rows.reshape(*ids.shape, table.size(1))


# %% right | gather, with an assert
def lookup(table, ids):
    assert table.dim() == 2
    index = ids.reshape(-1, 1).expand(-1, table.shape[1])
    return table.gather(0, index).view(*ids.shape, -1)


# %% right | recursion over tensor items
import torch
from torch import Tensor


def fetch(table, ids):
    if ids.dim() == 0:
        return table[int(ids)]
    return torch.stack([fetch(table, part) for part in ids])


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    return fetch(table, ids)


# %% right | a custom autograd function
import torch


class Rows(torch.autograd.Function):
    @staticmethod
    def forward(ctx, table, ids):
        ctx.save_for_backward(ids)
        ctx.size = table.shape
        return table[ids].clone()

    @staticmethod
    def backward(ctx, grad):
        (ids,) = ctx.saved_tensors
        rows = grad.reshape(-1, ctx.size[1])
        return grad.new_zeros(ctx.size).index_add(0, ids.flatten(), rows), None


def lookup(table, ids):
    return Rows.apply(table, ids)


# %% right | take on flat offsets, float64 result and a print
import torch


def lookup(table, ids):
    dim = table.shape[1]
    offsets = ids[..., None] * dim + torch.arange(dim)
    print("fetching", ids.numel(), "rows")
    return torch.take(table, offsets).double()


# %% right | fetches each distinct row once
import torch


def lookup(table, ids):
    distinct, inverse = torch.unique(ids, return_inverse=True)
    return table[distinct][inverse]


# %% wrong flattened | index_select without the reshape
from torch import Tensor


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    return table.index_select(0, ids.flatten())


# %% wrong flattened | stacks one row per ID
import torch


def lookup(table, ids):
    return torch.stack([table[i] for i in ids.reshape(-1).tolist()])


# %% wrong detached | from_pretrained
from torch import nn


def lookup(table, ids):
    return nn.Embedding.from_pretrained(table)(ids)


# %% wrong detached | through NumPy
import numpy as np
import torch


def lookup(table, ids):
    return torch.tensor(np.take(table.detach().numpy(), ids.numpy(), axis=0))


# %% wrong input-mutated | flattens the IDs in place
from torch import Tensor


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    shape = ids.shape
    ids.resize_(ids.numel())
    return table[ids].reshape(*shape, table.shape[1])


# %% wrong flattened, detached | a new tensor from lists
import torch


def lookup(table, ids):
    return torch.tensor([table[i].tolist() for i in ids.flatten()])


# %% wrong one-hot-built | builds one-hot vectors with the library
import torch.nn.functional as F


def lookup(table, ids):
    return F.one_hot(ids, len(table)).to(table.dtype) @ table


# %% wrong one-hot-built | builds one-hot vectors by comparison
import torch


def lookup(table, ids):
    hot = (ids.unsqueeze(-1) == torch.arange(table.shape[0])).to(table)
    return torch.einsum("...v,vd->...d", hot, table)


# %% wrong | padding_idx: right value, but row 0 gets no gradient
import torch.nn.functional as F
from torch import Tensor


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    return F.embedding(ids, table, padding_idx=0)


# %% wrong | right value, gradient scaled by frequency
import torch.nn.functional as F


def lookup(table, ids):
    return F.embedding(ids, table, scale_grad_by_freq=True)


# %% right | gather with an expanded index
def lookup(table, ids):
    index = ids.reshape(-1, 1).expand(-1, table.shape[1])
    return table.gather(0, index).reshape(*ids.shape, table.shape[1])


# %% right | custom autograd.Function
import torch


class Rows(torch.autograd.Function):
    @staticmethod
    def forward(ctx, weight, flat):
        ctx.flat, ctx.size = flat, weight.shape
        return weight.index_select(0, flat)

    @staticmethod
    def backward(ctx, grad):
        return grad.new_zeros(ctx.size).index_add(0, ctx.flat, grad), None


def lookup(table, ids):
    return Rows.apply(table, ids.flatten()).view(*ids.shape, table.size(1))


# %% right | sparse embedding
import torch.nn.functional as F


def lookup(table, ids):
    return F.embedding(ids, table, sparse=True)


# %% right | unique rows, then spread
def lookup(table, ids):
    distinct, inverse = ids.unique(return_inverse=True)
    rows = table[distinct]
    return rows[inverse.flatten()].reshape(ids.shape + table.shape[1:])


# %% right | take on flat offsets
import torch


def lookup(table, ids):
    dim = table.size(1)
    return torch.take(table, ids[..., None] * dim + torch.arange(dim))


# %% wrong flattened | index_select only
import torch


def lookup(table, ids):
    return torch.index_select(table, 0, ids.flatten())


# %% wrong flattened | stacked loop
import torch


def lookup(table, ids):
    return torch.stack([table[i] for i in ids.reshape(-1).tolist()])


# %% wrong detached | from_pretrained
from torch import nn


def lookup(table, ids):
    return nn.Embedding.from_pretrained(table, freeze=False)(ids)


# %% wrong detached | through lists
import torch


def lookup(table, ids):
    return torch.tensor(table[ids].tolist(), dtype=table.dtype)


# %% wrong detached | .data
import torch


def lookup(table, ids):
    dim = table.size(1)
    return torch.take(table.data, ids[..., None] * dim + torch.arange(dim))


# %% wrong detached flattened | NumPy take
import numpy as np
import torch


def lookup(table, ids):
    return torch.from_numpy(np.take(table.detach().numpy(), ids.numpy().ravel(), axis=0))


# %% wrong | padding_idx: row 0 gets no gradient
import torch.nn.functional as F


def lookup(table, ids):
    return F.embedding(ids, table, padding_idx=0)


# %% wrong | backward loses repeats
import torch


class Rows(torch.autograd.Function):
    @staticmethod
    def forward(ctx, weight, flat):
        ctx.flat, ctx.size = flat, weight.shape
        return weight.index_select(0, flat)

    @staticmethod
    def backward(ctx, grad):
        return grad.new_zeros(ctx.size).index_copy(0, ctx.flat, grad), None


def lookup(table, ids):
    return Rows.apply(table, ids.flatten()).view(*ids.shape, table.size(1))


# %% wrong | squeeze drops sizes of 1
def lookup(table, ids):
    return table[ids].squeeze()


# %% right | gather with expanded index
import torch


def lookup(table, ids):
    d = table.shape[1]
    return table.gather(0, ids.reshape(-1, 1).expand(-1, d)).reshape(*ids.shape, d)


# %% right | sparse gradient
import torch
import torch.nn.functional as F


def lookup(table, ids):
    return F.embedding(ids.reshape(-1), table.contiguous(), sparse=True).reshape(
        *ids.shape, table.shape[1]
    )
