"""Arguments for a training loop: tensors to train, a loss, and an optimizer."""

import inspect
from functools import cache
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor


def with_gradient(tensor: Tensor, gradient: Tensor) -> Tensor:
    tensor.grad = gradient
    return tensor


def squared_error(
    first: Tensor,
    second: Tensor,
    rows: Tensor,
    columns: Tensor | None = None,
    targets: Tensor | float = 1.0,
    *,
    sparse: bool,
) -> Tensor:
    """The mean of (first[row]·second[column] - target)². It is no exercise's solution."""
    left = F.embedding(rows, first, sparse=sparse)
    right = F.embedding(rows if columns is None else columns, second, sparse=sparse)
    return ((left * right).sum(dim=-1) - targets).square().mean()


@cache
def optimizer_class(name: str) -> Any:
    """torch.optim's class of this name, without the wrappers that serve torch.compile.

    Their first call imports the compiler, which would cost every worker a second.
    """
    base = getattr(torch.optim, name)
    wrapped = ("add_param_group", "zero_grad", "state_dict", "load_state_dict")
    methods = {method: inspect.unwrap(getattr(base, method)) for method in wrapped}
    return type(name, (base,), methods | {"step": torch.no_grad()(inspect.unwrap(base.step))})
