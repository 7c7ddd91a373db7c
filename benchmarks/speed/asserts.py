"""The tests that an instructor would write for nbgrader or pytest: plain asserts on literals.

They are much lighter than our checks: no hidden inputs, gradients, statistics or named mistakes.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from embedgrade.core.plain import Token
from embedgrade.core.suite import Case, Suite

# Not torch.testing.assert_close, whose first call takes half a second.
PRELUDE = """\
import random
import torch


def close(got, want):
    if isinstance(want, (list, tuple)):
        return len(got) == len(want) and all(map(close, got, want))
    if isinstance(want, torch.Tensor):
        got = got.to_dense().double()
        return got.shape == want.shape and torch.allclose(got, want.double(), 1e-3, 1e-3)
    return got == want
"""
_MAX_LENGTH = 1000  # nobody would type more


def asserts_for(suite: Suite) -> list[str]:
    return [line for line in dict.fromkeys(_asserts(suite)) if len(line) <= _MAX_LENGTH]


def _asserts(suite: Suite) -> Iterator[str]:
    for case in suite.examples:
        if not (suite.checks[case.check].hidden or _may_raise(case)):
            arguments = ", ".join(map(_literal, case.call.arguments.values()))
            yield f"assert {_condition(case, f'{suite.function}({arguments})')}"


def _may_raise(case: Case) -> bool:
    draws = case.expected.value if case.call.tolerate else []
    return bool(case.expected.failure) or any(isinstance(draw, str) for draw in draws)


def _condition(case: Case, call: str) -> str:
    value = case.expected.value
    if case.comparison == "ranking" and len(set(case.data.values())) < len(case.data):
        return f"len({call}) == {len(value)}"  # words that tie may come in any order
    if case.comparison != "draws":
        return f"close({call}, {_literal(value)})"
    if isinstance(value[0], np.ndarray):
        return f"{call}.shape == {value[0].shape}"
    return f"{{len(pair) for pair in {call}}} == {{2}}"


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if value.size == 0:
            return f"torch.zeros({value.shape}, dtype=torch.{value.dtype})"
        return f"torch.tensor({_literal(value.tolist())})"
    if isinstance(value, Token):
        maker = "torch.Generator().manual_seed" if value.kind == "torch.Generator" else value.kind
        return f"{maker}({_literal(value.content)})"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key!r}: {_literal(item)}' for key, item in value.items())}}}"
    return repr(float(f"{value:.7g}") if isinstance(value, float) else value)
