"""Exercise 6: Cosine, neighbours and analogies.

Asking a table questions. Read similarity.md, fill in the functions, and run
`embedgrade check similarity`.

V is the vocabulary size and D the dimension. Any size may be 1. A vector is either zero or has a
norm of at least 0.1, so an epsilon of 1e-8 or less in a norm does no harm. Cosines within 1e-5 of
each other tie, and ties may come in any order. Tensors come contiguous, in float32. Leave the
arguments unchanged.
"""

from collections.abc import Collection

import torch
import torch.nn.functional as F
from torch import Tensor


def cosine_similarity(a: Tensor, b: Tensor) -> Tensor:
    """a·b / (‖a‖·‖b‖) over the last dimension, and 0 where either vector is zero.

    a, b: (..., D) whose other dimensions broadcast, such as (N, 1, D) with (M, D)
    Returns a tensor of the broadcast shape without D: (N, M) there, and 0-dim for two vectors.

    >>> cosine_similarity(torch.tensor([3., 4.]), torch.tensor([[4., 3.], [0., 0.]]))
    tensor([0.9600, 0.0000])
    """
    raise NotImplementedError


def nearest(
    table: Tensor,
    stoi: dict[str, int],
    query: Tensor,
    exclude: Collection[str] = (),
    top: int = 5,
) -> list[str]:
    """The `top` words whose rows have the highest cosine with `query`, best first.

    Words in `exclude` never appear, and all others are candidates. When the candidates run
    out, return fewer than `top`. A zero row has cosine 0. Return [] if `top` is 0 or less, or
    if `query` is zero.

    table: (V, D) with rows of any norm
    stoi: word to row, for every row, in any order
    query: (D,)
    exclude: a tuple, list or set of words of `stoi`, maybe with repeats
    Returns a list of words.

    >>> table = torch.tensor([[1., 0.], [9., 9.], [2., 1.], [-1., 0.]])
    >>> stoi = {"west": 3, "east": 0, "far": 1, "near": 2}
    >>> nearest(table, stoi, torch.tensor([1., 0.]), exclude=("east",), top=2)
    ['near', 'far']
    """
    raise NotImplementedError


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    """The words `nearest` to â - b̂ + ĉ, as in king - man + woman, where â is a's unit row.

    The three input words never appear; they need not differ from each other. Return [] if one
    of them is not in `stoi`. `top` works as in `nearest`.

    table: (V, D) with rows of any norm but zero; â - b̂ + ĉ is not zero either
    stoi: word to row, for every row, in any order
    Returns a list of words.

    >>> table = torch.tensor([[3., 4.], [0., 5.], [0., -1.], [3., -4.], [-1., 0.]])
    >>> stoi = {"king": 0, "man": 1, "woman": 2, "queen": 3, "pear": 4}
    >>> analogy(table, stoi, "king", "man", "woman")
    ['queen', 'pear']
    """
    raise NotImplementedError
