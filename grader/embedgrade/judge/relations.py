"""Plain relations between a wrong result and the right one: a factor, a sign, a transposition."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from embedgrade.core.plain import Array
from embedgrade.core.suite import Case, Suite
from embedgrade.judge.compare import close, numbers


def relate(suite: Suite, case: Case, right: Any, got: Any) -> str:
    """A plain relation between the results. It holds for this call, and claims no more."""
    if isinstance(right, list) and isinstance(got, list) and len(right) > 1:
        if not close(right[::-1], got, 1e-4):
            return "Yours is the right result in reverse order."
        related = {relate(suite, case, *pair) for pair in zip(right, got, strict=False)}
        return related.pop() if len(related) == 1 else ""
    a, b = numbers(right), numbers(got)
    if a is None or b is None or not a.size or not np.isfinite(b).all():
        return ""
    if a.ndim == 2 and not close(a.T, b, 1e-4):
        return "Yours is the right result transposed."
    if a.shape != b.shape:
        same = a.size == b.size and not close(a.ravel(), b.ravel(), 1e-4)
        return "Yours has the right numbers in another shape." if same else ""
    return _arithmetic(a.astype(float), b.astype(float), dict(_sizes(suite, case)))


def _arithmetic(right: Array, got: Array, sizes: dict[float, str]) -> str:
    peak = np.abs(right).argmax()
    factor = float(got.flat[peak] / right.flat[peak]) if right.flat[peak] else 0
    if 1e-9 < abs(factor) < 1e9 and not close(right, got / factor, 1e-5):
        if abs(factor + 1) < 1e-5:
            return "Yours is the right result with the opposite sign."
        sign = "minus " if factor < 0 else ""
        names = {float(n): str(n) for n in range(3, 11)} | sizes | {2.0: "2"}
        for size, name in names.items():
            if abs(abs(factor) / size - 1) < 1e-5:
                return f"Yours is {sign}the right result times {name}."
            if abs(abs(factor) * size - 1) < 1e-5:
                return f"Yours is {sign}the right result divided by {name}."
        if np.count_nonzero(right) > 1:
            return f"Yours is the right result times {factor:.6g}."
        # Any two numbers are in some ratio, so for one number only a ratio near 1 is news.
        if abs(factor - 1) < 0.02:
            return f"Yours is off by {100 * abs(factor - 1):.2g}%."
    offset = float(got.flat[peak] - right.flat[peak])
    if right.size > 1 and offset and not close(right, got - offset, 1e-5):
        return f"Yours is the right result {'plus' if offset > 0 else 'minus'} {abs(offset):.5g}."
    return ""


def _sizes(suite: Suite, case: Case) -> Iterator[tuple[float, str]]:
    names: dict[float, set[str]] = {}
    for argument, value in case.call.arguments.items():
        if isinstance(value, np.ndarray):
            for axis, size in zip(suite.axes.get(argument, []), value.shape, strict=False):
                names.setdefault(size, set()).add(axis)
        elif isinstance(value, int | float):
            names.setdefault(value, set()).add(argument)
    for size, found in names.items():
        if size > 0 and size != 1:
            yield size, f"{' = '.join(sorted(found))} = {size:g}"
