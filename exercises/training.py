"""Exercise 12: Training and saving.

From a loss to a file that you can use next year. Read training.md, fill in the functions, and
run `embedgrade check training`.

V is the vocabulary size, D the dimension and N the number of examples. Any size may be 1. Tensors
come contiguous. A table to save is in float16, float32 or float64. Leave the arguments unchanged,
except that drawing from a generator advances it and that `train_epoch` updates its tables and its
optimizer. Equal generator states must give equal results.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def init_tables(vocab_size: int, dim: int, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    """The tables that word2vec starts from, with randomness from `generator` alone.

    Each entry of the center table is drawn independently and uniformly from -0.5/D to 0.5/D.
    The context table is all zeros. Neither needs requires_grad: the caller turns that on.

    Returns (center_table, context_table), two floating-point tensors of shape (V, D), where
    V = vocab_size and D = dim.

    >>> center_table, context_table = init_tables(1, 5, torch.Generator())
    >>> center_table.abs().max() <= 0.1, context_table
    (tensor(True), tensor([[0., 0., 0., 0., 0.]]))
    """
    raise NotImplementedError


def minibatches(
    data: tuple[Tensor, ...], batch_size: int, generator: torch.Generator
) -> list[tuple[Tensor, ...]]:
    """Shuffle the N examples, with randomness from `generator` alone, and cut them into batches.

    Example i is row i of every tensor of `data`, and its rows stay together. Every order of the
    examples is equally likely, and each example comes exactly once. All batches have `batch_size`
    examples but the last, which may be short and still counts, also when it is the only one.
    No batch is empty. The labs pass millions of examples, so avoid a Python loop over single ones.

    data: one or more tensors of shape (N, ...), such as (centers, contexts, negatives)
    batch_size: at least 1, and maybe more than N
    Returns a list of batches. A batch is a tuple (or list) with one tensor for each of `data`,
    in the same order, with the same dtype and the same shape after the first axis.

    >>> batches = minibatches((torch.arange(5), torch.arange(5) + 10), 2, torch.Generator())
    >>> [(contexts - centers).tolist() for centers, contexts in batches]
    [[10, 10], [10, 10], [10]]
    """
    raise NotImplementedError


def train_epoch(
    center_table: Tensor,
    context_table: Tensor,
    batches: list[tuple[Tensor, ...]],
    loss_fn: Callable[..., Tensor],
    optimizer: torch.optim.Optimizer,
) -> float:
    """Take one step of `optimizer` per batch, in the given order, and return the epoch's loss.

    A batch's loss is loss_fn(center_table, context_table, *batch), a mean over its examples.
    Each step uses the gradient of that loss alone, unscaled: nothing may be left over from an
    earlier batch, or from the old gradients that the tables may arrive with. The epoch's loss is
    the mean of the batches' losses, each taken before its step and weighted by its number of
    examples.

    center_table, context_table: (V, D) with requires_grad; the steps change them in place
    batches: at least one, as from `minibatches`; their sizes may differ
    loss_fn: such as `sgns_loss`; its gradients may be sparse
    optimizer: any optimizer that holds both tables and whose step needs no closure
    Returns a Python float.

    >>> v, u = torch.ones(1, 1, requires_grad=True), torch.full((1, 1), 4., requires_grad=True)
    >>> def gap(v, u, ids):
    ...     return (u[ids] - v[ids]).mean()  # 3 at first, and each step takes off 1
    >>> batches = [(torch.tensor([0, 0, 0]),), (torch.tensor([0]),)]
    >>> train_epoch(v, u, batches, gap, torch.optim.SGD([v, u], lr=0.5))  # (3·3 + 1·2) / 4
    2.75
    >>> v.item(), u.item()
    (2.0, 3.0)
    """
    raise NotImplementedError


def save_embedding(
    path: str, table: Tensor, stoi: dict[str, int], objective: str, normalised: bool, version: str
) -> None:
    """Write a table and all that it takes to use it to the file `path`, replacing any old one.

    Use torch.save on one plain dict with exactly the keys "table", "stoi", "objective",
    "normalised" and "version", each with the argument of that name. The saved table has the
    same values and dtype, and does not require a gradient. The file must open with
    torch.load(path, weights_only=True).

    path: the whole file name, in a folder that exists
    table: (V, D), maybe with requires_grad
    stoi: word to row, for every row, in any order
    objective, version: how the table was trained and which run it is, such as "sgns" and "v2"
    normalised: the caller's note that the rows have length 1; neither check it nor act on it

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_embedding(f"{folder}/a.pt", torch.ones(1, 1), {"a": 0}, "sgns", True, "v2")
    ...     saved = torch.load(f"{folder}/a.pt", weights_only=True)
    >>> saved["table"], saved["stoi"], saved["objective"], saved["normalised"], saved["version"]
    (tensor([[1.]]), {'a': 0}, 'sgns', True, 'v2')
    """
    raise NotImplementedError


def load_embedding(path: str) -> tuple[Tensor, dict[str, int], dict[str, Any]]:
    """Read a file in the layout of `save_embedding`, and make sure that its parts fit together.

    Load with weights_only=True. The file holds a dict; ignore any extra keys.

    Returns (table, stoi, about): the first two exactly as saved, dtype included, and a dict with
    exactly the keys "objective", "normalised" and "version".
    Raises ValueError if one of the five keys is missing, or if the IDs of `stoi` are not
    0..V-1, each once, for a table of V rows.
    Raises UnpicklingError, by letting that of torch.load through, if the file holds other objects
    than tensors and plain data.

    >>> import tempfile
    >>> about = {"objective": "sgns", "normalised": True, "version": "v2"}
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     torch.save({"table": torch.ones(1, 1), "stoi": {"a": 0}, **about}, f"{folder}/a.pt")
    ...     load_embedding(f"{folder}/a.pt") == (torch.ones(1, 1), {"a": 0}, about)
    True
    """
    raise NotImplementedError
