"""Judge a function that returns a list of matrices with independent, uniform entries.

`case.data` has the bounds (low, high) of each matrix, which are equal for a constant one. The tests
are those of `draws`, and so is the bound: with under 100 to a case, a right answer fails one with a
probability under 2e-13.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from embedgrade.core.plain import Array
from embedgrade.core.suite import Case
from embedgrade.judge.draws import Count, Report, least_likely

_LEVELS = (0.01, 0.03, 0.06, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.94, 0.97, 0.99)
_ROUNDING = 1e-5
_COINCIDENCE = 0.1  # of 6000 draws from as few as 2**16 values, each repeats one with less chance
_ENOUGH = 100  # entries to a call, to tell one law from another
_TAIL = 2.55  # standard deviations, which a uniform or triangular law never reaches


def inspect(case: Case, results: Any) -> Report:
    samples = _samples(case, results)
    if isinstance(samples, Report):
        return samples
    for index, (sample, (low, high)) in enumerate(zip(samples, case.data, strict=True)):
        name, slack = f"result[{index}]", _ROUNDING * (high - low)
        if not low - slack <= sample.min() <= sample.max() <= high + slack:
            found = _entries(sample.min(), sample.max())
            return Report("impossible", f"{name}: {_entries(low, high)}", f"{name}: {found}")
        if low < high and (report := least_likely([*_counts(name, sample, low, high)])).symptom:
            return report
    return Report()


def _entries(low: float, high: float) -> str:
    return f"every entry {low:.4g}" if low == high else f"entries from {low:.4g} to {high:.4g}"


def _samples(case: Case, results: Any) -> list[Array] | Report:
    """For each matrix, an array of (calls, rows, columns)."""
    if not isinstance(results, list) or len(results) != case.call.repeats:
        return Report("type")
    if not all(isinstance(result, list) and len(result) == len(case.data) for result in results):
        return Report("type")
    try:
        samples = [np.array(matrices, float) for matrices in zip(*results, strict=True)]
    except (ValueError, TypeError, OverflowError):
        return Report("type")
    if [sample.shape[1:] for sample in samples] != [m.shape for m in case.expected.value[0]]:
        return Report("shape")
    return samples if all(np.isfinite(sample).all() for sample in samples) else Report("nan")


def _counts(name: str, sample: Array, low: float, high: float) -> Iterator[Count]:
    shares = (sample - low) / (high - low)
    for level in _LEVELS:
        event = f"an entry of {name} is below {low + level * (high - low):.4g}"
        yield Count(event, (shares < level).sum(), shares.size, level)
    for axis, along in enumerate(("successive calls", "neighbouring rows", "neighbouring columns")):
        lined_up = shares.swapaxes(0, axis)
        first, second = lined_up[:-1:2], lined_up[1::2]
        events = {
            "lie in the same half of the range": ((first < 0.5) == (second < 0.5), 0.5),
            "lie within a tenth of the range": (abs(first - second) < 0.1, 0.19),
            "rise": (first < second, 0.5),
        }
        for event, (happens, chance) in events.items():
            yield Count(f"entries in {along} {event}", happens.sum(), happens.size, chance)
    # Whether one slice stays empty only makes that less likely for others, so the bound holds.
    size = sample[0].size
    slices = (shares.reshape(len(sample), size) * size).astype(int).clip(0, size - 1)
    empty = sample.size - sum(len(np.unique(call)) for call in slices)
    event = f"one of {size} equal slices of the range holds no entry of {name}"
    yield Count(event, empty, sample.size, (1 - 1 / size) ** size)
    if (again := sample.size - np.unique(sample).size) > _COINCIDENCE * sample.size:
        yield Count(f"an entry of {name} repeats another", again, sample.size, _COINCIDENCE, True)


def has_right_types(case: Case, results: list[Any]) -> bool:
    return all(type(matrix) is np.ndarray and matrix.dtype.kind == "f" for matrix in results[0])


def alike(case: Case, first: Any, second: Any) -> bool:
    """Whether two samples are right or wrong in the same way. Used for names, not points."""
    return _traits(case, first) == _traits(case, second)


def _traits(case: Case, results: Any) -> object:
    samples = _samples(case, results)
    if isinstance(samples, Report):
        return samples.symptom
    return [_kind(sample, *bounds) for sample, bounds in zip(samples, case.data, strict=True)]


def _kind(sample: Array, low: float, high: float) -> object:
    if sample[0].size < _ENOUGH:
        return None
    if not sample.any():
        return "zero"
    if (sample == sample.flat[0]).all():
        return "constant"
    if low == high:
        return "random"
    if (sample == sample[:, :1]).all() or (sample == sample[:, :, :1]).all():
        return "shared"
    reach = abs(sample - sample.mean()).max() / sample.std()
    offsets = (2 * sample - low - high) / (high - low)
    if reach > 2:  # a uniform law ends at 1.73
        law = "normal" if reach > _TAIL else "peaked"
    elif abs(offsets.mean()) > offsets.std() / 2:
        law = "off center"
    else:
        law = "right" if 0.92 < abs(offsets).max() <= 1 + 2 * _ROUNDING else "scaled"
    return law, bool((sample == sample[0]).all())
