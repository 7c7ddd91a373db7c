"""The learner's own functions, loaded into this process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import numpy as np
import torch

from embedgrade.core.errors import UserError
from embedgrade.core.protocol import Load
from embedgrade.loader.answers import Work
from embedgrade.loader.program import Program
from embedgrade.worker.failures import describe_failure
from embedgrade.worker.modules import Modules
from embedgrade.worker.serve import reset_state

_PRINTS_SHOWN = 10


class Own:
    """`own.sgns_loss(...)` calls the learner's function of that name."""

    def __init__(self, work: Work, functions: list[str]) -> None:
        self._work, self._prints = work, count()
        load = Load(Program(work, functions).modules, list(work.homes), work.sources, {})
        modules = Modules(load, lambda _: None, self._print)
        self._modules = {name: modules.get(work.answers[name].path) for name in functions}
        reset_state()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(self._modules[name], name)
        return lambda *arguments: _as_promised(function(*arguments))

    @contextmanager
    def explaining_errors(self, failing: list[str]) -> Iterator[None]:
        """Point at the learner's line, or else at the functions that fail their self-check."""
        try:
            yield
        except UserError:
            raise
        except (Exception, SystemExit) as error:
            if explained := self._explain(error, failing):
                raise explained from None
            raise

    def _explain(self, error: BaseException, failing: list[str]) -> UserError | None:
        sources = self._work.sources
        try:
            failure = describe_failure(error, sources)
        except MemoryError:
            return UserError("The lab ran out of memory. Does a function build a huge tensor?")
        what = f"{failure.kinds[0]}: {failure.message}".removesuffix(": ")
        if failure.file:
            line = sources[failure.file].split("\n")[failure.line - 1].strip()
            return UserError(
                f"Your code stopped at {failure.file}, line {failure.line}:\n    {line}\n{what}"
            )
        if failing:
            return UserError(
                f"The lab could not use what your functions returned ({what}). "
                f"Fix {', '.join(failing)} first: embedgrade check {failing[0]}"
            )
        return None

    def _print(self, *values: object, **how: Any) -> None:
        """A print left in a loss would otherwise come thousands of times."""
        number = next(self._prints)
        if number < _PRINTS_SHOWN or how.get("file"):
            print(*values, **how)
        elif number == _PRINTS_SHOWN:
            print("(Your code prints more, which is not shown.)")


def _as_promised(value: object) -> object:
    """A right answer may come in any float dtype or layout, and the labs pass it on to others."""
    if isinstance(value, np.ndarray):
        value = torch.from_numpy(value.copy())
    if isinstance(value, torch.Tensor):
        tensor = value.float() if value.is_floating_point() else value
        return tensor.contiguous() if tensor.layout == torch.strided else tensor
    return tuple(map(_as_promised, value)) if isinstance(value, tuple) else value
