"""Exercise 1: Lookup.

An embedding is a row of a table. Read lookup.md, fill in the functions, and run
`embedgrade check lookup`.

V is the vocabulary size and D the dimension. IDs are int64 tensors of any shape, a single 0-dim
ID included, with values in 0..V-1. Any size may be 1. Tensors come contiguous, in float32 or
int64. Leave the arguments unchanged.
"""

import torch
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    """Turn each ID into a vector of V zeros with a one at that ID.

    ids: any shape
    vocab_size: V, whether or not the largest ID occurs
    Returns a floating-point tensor of shape (*ids.shape, V).

    >>> one_hot(torch.tensor([2, 0]), 4)
    tensor([[0., 0., 1., 0.],
            [1., 0., 0., 0.]])
    """
    raise NotImplementedError


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    """Fetch the table's row for each ID.

    The result equals one_hot(ids, V) @ table, but V may be large: do not build one-hot vectors.
    Autograd must be able to differentiate it with respect to `table` (sparsely, if you like).

    table: (V, D)
    ids: any shape
    Returns a tensor of shape (*ids.shape, D).

    >>> lookup(torch.tensor([[1., 2.], [3., 4.], [5., 6.]]), torch.tensor([2, 0, 2]))
    tensor([[5., 6.],
            [1., 2.],
            [5., 6.]])
    """
    raise NotImplementedError


def lookup_gradient(ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    """The gradient of a loss with respect to the table, given that with respect to the lookup.

    Row v is the sum of the vectors of `grad_output` at every position where the ID is v, so
    repeated IDs add up and rows that were not looked up are zero. Work by hand: no autograd.

    ids: any shape
    grad_output: (*ids.shape, D)
    vocab_size: V
    Returns a tensor of shape (V, D).

    >>> lookup_gradient(torch.tensor([2, 0, 2]), torch.tensor([[1., 2.], [3., 4.], [5., 6.]]), 4)
    tensor([[3., 4.],
            [0., 0.],
            [6., 8.],
            [0., 0.]])
    """
    raise NotImplementedError
