"""Whether a result is right. Every function here must cope with any plain data as `got`."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, Protocol

import numpy as np
from cachetools import LRUCache, cached

from embedgrade.core.plain import Array, NumpyArray, Token, leaves
from embedgrade.core.protocol import Observation
from embedgrade.core.suite import Case
from embedgrade.judge import draws, matrices, shuffles, uniform

_TIE = 3e-5  # the docstrings promise 1e-5; the rest is for float32

Symptom = str
"""What is wrong, as a key of `explain.PROBLEMS`; empty if nothing is."""


class Finding(NamedTuple):
    value: Symptom = ""
    gradient: Symptom = ""
    argument: str = ""  # whose gradient

    @property
    def symptom(self) -> Symptom:
        return self.value or self.gradient


@cached(LRUCache(20_000), key=lambda case, seen: (case, seen.digest))
@np.errstate(all="ignore")  # a reply may hold any numbers
def examine(case: Case, seen: Observation) -> Finding:
    """Judge an observation against the reference."""
    if symptom := _raising(case.expected, seen):
        return Finding(symptom)
    if case.expected.failure:
        return Finding()
    value = COMPARISONS[case.comparison](case, seen.value) or final_symptom(case, seen)
    return Finding(value, *gradient_symptom(case, case.expected, seen, case.tolerance))


def final_symptom(case: Case, seen: Observation) -> Symptom:
    """What is wrong with the arguments that the function is meant to change."""
    if not case.call.changes:
        return ""
    if case.comparison == "identical":
        return _identical(case.expected.final, seen.final)
    return close(case.expected.final, seen.final, case.tolerance)


def _raising(expected: Observation, seen: Observation) -> Symptom:
    if seen.failure:
        wanted = expected.failure and expected.failure.kinds[0] in seen.failure.kinds
        return "" if wanted else "raised"
    return "not-raised" if expected.failure else ""


def gradient_symptom(
    case: Case, expected: Observation, seen: Observation, tolerance: float
) -> tuple[Symptom, str]:
    if seen.backward_failure:
        return "gradient-raised", ""
    found = ("", "")
    inputs = (leaves(case.call.arguments[name], name) for name in case.call.differentiate)
    for name, array in chain.from_iterable(inputs):
        zeros = np.zeros_like(array)
        right, got = expected.gradients.get(name, zeros), seen.gradients.get(name, zeros)
        symptom = close(right, got, tolerance)
        if symptom == "nan":
            return "gradient-nan", name
        if symptom == "value" and not np.any(got):
            return "no-gradient", name
        if symptom and not found[0]:
            found = ("gradient", name)
    return found


def close(right: Any, got: Any, tolerance: float) -> Symptom:
    """Equal in structure, with numbers within `tolerance` times max(1, the largest right one).

    A list or a NumPy array may stand for a tensor here; `has_right_types` charges for that.
    """
    if isinstance(right, np.ndarray | int | float):
        return _close_numbers(np.asarray(right), numbers(got), tolerance)
    if isinstance(right, list | dict) and type(got) is not type(right):
        return "type"
    if isinstance(right, dict):
        if right.keys() != got.keys():
            return "value"
        right, got = list(right.values()), [got[key] for key in right]
    if isinstance(right, list):
        if len(right) != len(got):
            return "length"
        return next(filter(None, map(close, right, got, [tolerance] * len(right))), "")
    if isinstance(right, Token):
        same = isinstance(got, Token) and right.kind == got.kind
        return close(right.content, got.content, tolerance) if same else "type"
    return "" if type(got) is type(right) and got == right else "value"


def numbers(value: Any) -> Array | None:
    if isinstance(value, np.ndarray):
        return value
    # Left to choose, NumPy would pad every string of a list to the longest, however long.
    with suppress(ValueError, TypeError):
        return np.asarray(value, float) if isinstance(value, list | int | float) else None
    return None


def _close_numbers(right: Array, got: Array | None, tolerance: float) -> Symptom:
    if got is None:
        return "type"
    if got.shape != right.shape and not (right.ndim == 0 and got.size == 1):
        return "shape"
    if right.size == 0:
        return ""
    if right.ndim == 0:  # most results are, and Python's floats are far quicker than NumPy's
        expected, actual = float(right), float(got.item())
        error, scale = abs(expected - actual), abs(expected)
    else:
        error = abs(np.subtract(right, got, dtype=float)).max()
        scale = abs(right).max() if error > tolerance else 1
    exact = right.dtype.kind != "f"
    if error <= (0 if exact else tolerance * max(1, scale)) and math.isfinite(error):
        return ""
    return "value" if np.isfinite(got).all() else "nan"


def has_right_types(right: Any, got: Any) -> bool:
    """Whether a result whose numbers are right is also the kind of object that was asked for."""
    if isinstance(right, np.ndarray):
        if not isinstance(got, np.ndarray) or isinstance(got, NumpyArray):
            return False
        # Whole numbers may come in any dtype that has room for a real corpus's.
        holds_them = right.dtype.kind == "i" and got.itemsize >= min(4, right.itemsize)
        alike = right.dtype.kind == got.dtype.kind != "i"
        return got.shape == right.shape and (holds_them or alike)
    if isinstance(right, dict) and isinstance(got, dict):
        return all(has_right_types(right[key], got[key]) for key in right.keys() & got.keys())
    if isinstance(right, list):
        return isinstance(got, list) and all(map(has_right_types, right, got))
    return not isinstance(got, np.ndarray)


def _ranking(case: Case, got: Any) -> Symptom:
    """`case.data` scores every candidate, and candidates that tie may swap places."""
    scores, right = case.data, case.expected.value
    if not isinstance(got, list) or not all(isinstance(item, str) for item in got):
        return "type"
    if len(got) != len(right):
        return "length"
    fair = len(set(got)) == len(got) and all(
        word in scores and abs(scores[word] - scores[other]) <= _TIE
        for word, other in zip(got, right, strict=True)
    )
    return "" if fair else "value"


def _identical(right: Any, got: Any) -> Symptom:
    """For data that is only passed on: the very same numbers, in the same dtypes."""
    rights, gots = (
        {path: leaf.dtype for path, leaf in leaves(value) if isinstance(leaf, np.ndarray)}
        for value in (right, got)
    )
    symptom = close(right, got, 0)
    converted = any(gots.get(path) != dtype for path, dtype in rights.items())
    return "dtype" if converted and not close(right, got, 1e-2) else symptom


def _solves(equations: Callable[..., matrices.Equations], case: Case, got: Any) -> Symptom:
    right = case.expected.value
    if symptom := close(right, got, 2.1):  # no two unit vectors differ by more in any entry
        return symptom
    sides = equations(case.data, right, np.asarray(got, float))
    return "value" if any(close(*pair, case.tolerance) for pair in sides) else ""


def outline(case: Case, right: Any, got: Any) -> Any:
    """`got` without the details in which two answers with the same mistake may differ."""
    if case.comparison == "eigenvectors" and (array := numbers(got)) is not None:
        return np.abs(array.astype(float))
    if case.comparison != "identical":
        return got
    if isinstance(got, np.ndarray):
        return [got.dtype.name, got.astype(float)]
    if isinstance(right, Token) and isinstance(got, Token):
        return Token(got.kind, outline(case, right.content, got.content))
    if isinstance(right, dict) and isinstance(got, dict):
        parts = [outline(case, part, got.get(key, part)) for key, part in right.items()]
        return [str(right.keys() == got.keys()), parts]
    if isinstance(right, list) and isinstance(got, list) and len(right) == len(got):
        return [outline(case, *pair) for pair in zip(right, got, strict=True)]
    return got


class Law(Protocol):
    """How the results of a sampler's repeated calls are judged."""

    def inspect(self, case: Case, results: Any) -> draws.Report: ...
    def has_right_types(self, case: Case, results: list[Any]) -> bool: ...
    def alike(self, case: Case, first: Any, second: Any) -> bool: ...


LAWS: dict[str, Law] = {"draws": draws, "uniform": uniform, "shuffles": shuffles}
COMPARISONS: dict[str, Callable[[Case, Any], Symptom]] = {
    "close": lambda case, got: close(case.expected.value, got, case.tolerance),
    "ranking": _ranking,
    "identical": lambda case, got: _identical(case.expected.value, got),
    "eigenvectors": partial(_solves, matrices.eigenvectors),
    "polar-factor": partial(_solves, matrices.polar_factor),
    **dict.fromkeys(LAWS, lambda case, got: LAWS[case.comparison].inspect(case, got).symptom),
}
