"""Notice how a function works where its result cannot tell."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import torch
from torch.autograd import Variable, forward_ad
from torch.overrides import TorchFunctionMode


@contextmanager
def watch_autograd() -> Iterator[list[bool]]:
    """Yield a list that gains an entry whenever a backward or forward-mode pass starts."""
    passes: list[bool] = []

    def noting(function: Callable[..., Any]) -> Callable[..., Any]:
        def noted(*args: Any, **kwargs: Any) -> Any:
            passes.append(True)
            return function(*args, **kwargs)

        return noted

    # Every public route, from Tensor.backward to torch.func.jacfwd, goes through one of these.
    engine, enter = Variable._execution_engine, forward_ad.enter_dual_level
    Variable._execution_engine = SimpleNamespace(run_backward=noting(engine.run_backward))  # type: ignore[assignment]
    forward_ad.enter_dual_level = noting(enter)
    try:
        yield passes
    finally:
        Variable._execution_engine, forward_ad.enter_dual_level = engine, enter


class BuiltTensors(TorchFunctionMode):
    """Count the elements of the tensors that a call makes, views and copies of arguments aside."""

    def __init__(self, arguments: Iterable[object]) -> None:
        self._given = {a.numel() for a in arguments if isinstance(a, torch.Tensor)}
        self._seen: dict[int, torch.Tensor] = {}

    @property
    def elements(self) -> int:
        return sum(tensor.numel() for tensor in self._seen.values())

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        result = func(*args, **(kwargs or {}))
        for tensor in (result, *args):
            fresh = isinstance(tensor, torch.Tensor) and tensor._base is None
            if fresh and tensor.numel() not in self._given:
                self._seen[id(tensor)] = tensor
        return result
