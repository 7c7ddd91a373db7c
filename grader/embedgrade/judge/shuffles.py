"""Judge a function that shuffles rows and deals them out in batches.

`case.data` lists tensors of N distinct rows each. A result is a list of batches of the reference's
sizes, and a batch has the same rows of every tensor. Read from end to end, the batches must give
each of the N! orders equally often. The tests are those of `draws`, and so is the bound: with under
1000 to a case, a right answer fails one with a probability under 2e-12.
"""

import math
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from embedgrade.core.plain import Array
from embedgrade.core.suite import Case
from embedgrade.judge.draws import Count, Report, least_likely

_FEW = 5  # examples, up to which each pair of them is tested
_MAX_ROWS = 5000


class _Deal(NamedTuple):
    sizes: list[int]
    orders: Array  # (tensors, places): which of the tensor's rows stands at each place


def inspect(case: Case, results: Any) -> Report:
    deals = _deals(case, results)
    if isinstance(deals, Report):
        return deals
    sizes, count = [len(batch[0]) for batch in case.expected.value[0]], len(case.data[0])
    for deal in deals:
        order = deal.orders[0].tolist()
        if deal.sizes != sizes:
            return Report("sizes", f"batches of sizes {sizes}", f"batches of sizes {deal.sizes}")
        if (deal.orders != deal.orders[0]).any():
            got = f"the rows {' beside '.join(map(str, deal.orders.tolist()))}"
            return Report("impossible", "the same rows of every tensor", got)
        if sorted(order) != list(range(count)):
            return Report("impossible", f"each of the {count} rows once", f"the rows {order}")
    return least_likely([*_counts(np.array([deal.orders[0] for deal in deals]))])


def _deals(case: Case, results: Any) -> list[_Deal] | Report:
    if not isinstance(results, list) or len(results) != case.call.repeats:
        return Report("type")
    deals = [_deal(case.data, batches) for batches in results]
    faults = [deal for deal in deals if isinstance(deal, Report)]
    return faults[0] if faults else [deal for deal in deals if isinstance(deal, _Deal)]


def _deal(tensors: list[Array], batches: Any) -> _Deal | Report:
    if not isinstance(batches, list):
        return Report("type")
    if not all(isinstance(batch, list) and len(batch) == len(tensors) for batch in batches):
        return Report("type")
    sizes, orders = [], []
    for index, tensor in enumerate(tensors):
        try:
            parts = [np.asarray(batch[index], float) for batch in batches]
        except (ValueError, TypeError, OverflowError):
            return Report("type")
        if any(part.ndim != tensor.ndim or part.shape[1:] != tensor.shape[1:] for part in parts):
            return Report("shape")
        sizes.append([len(part) for part in parts])
        if sizes[-1] != sizes[0] or sum(sizes[-1]) > _MAX_ROWS:
            return Report("shape")
        numbers = {row: number for number, row in enumerate(_rows(tensor))}
        orders.append([numbers.get(row) for row in _rows(np.concatenate([tensor[:0], *parts]))])
        if None in orders[-1]:
            return Report("impossible", "rows of the given tensors", "a row that none of them has")
    return _Deal(sizes[0], np.array(orders, int))


def _rows(tensor: Array) -> Iterator[tuple[float, ...]]:
    flat = tensor.reshape(len(tensor), math.prod(tensor.shape[1:]))
    return map(tuple, flat.astype(np.float32).tolist())


def _counts(orders: Array) -> Iterator[Count]:
    calls, count = orders.shape
    again = (orders[:-1:2] == orders[1::2]).all(axis=1)
    chance = 1 / math.factorial(count)
    yield Count("two successive calls give the same order", again.sum(), again.size, chance)
    rising = orders[:, :-1:2] < orders[:, 1::2]
    yield Count("two neighbours keep their given order", rising.sum(), rising.size, 0.5)
    if count > _FEW:
        return
    places = orders.argsort(axis=1)
    for row, place in product(range(count), repeat=2):
        hits = (places[:, row] == place).sum()
        yield Count(f"row {row} comes at place {place}", hits, calls, 1 / count)
    for row, other in permutations(range(count), 2):
        gaps = places[:, other] - places[:, row]
        yield Count(f"row {row} comes before row {other}", (gaps > 0).sum(), calls, 0.5)
        yield Count(f"row {other} follows row {row}", (gaps == 1).sum(), calls, 1 / count)
        yield Count(f"rows {row} and {other} are neighbours", sum(abs(gaps) == 1), calls, 2 / count)


def has_right_types(case: Case, results: list[Any]) -> bool:
    return all(
        type(part) is np.ndarray and part.dtype == tensor.dtype
        for batch in results[0]
        for part, tensor in zip(batch, case.data, strict=True)
    )


def alike(case: Case, first: Any, second: Any) -> bool:
    """Whether two samples are right or wrong in the same way. Used for names, not points."""
    return _traits(case, first) == _traits(case, second)


def _traits(case: Case, results: Any) -> object:
    deals = _deals(case, results)
    if isinstance(deals, Report):
        return deals.symptom
    orders = [deal.orders[0].tolist() for deal in deals]
    batches = (rows for d in deals for rows in np.split(d.orders[0], np.cumsum(d.sizes)))
    return {
        "sizes": {tuple(sorted(deal.sizes)) for deal in deals},
        "apart": any((deal.orders != deal.orders[0]).any() for deal in deals),
        "repeats": any(len(set(order)) < len(order) for order in orders),
        "in order": all(order == sorted(order) for order in orders),
        "always the same": all(order == orders[0] for order in orders),
        "in runs": all(np.ptp(rows) == len(rows) - 1 for rows in batches if len(rows)),
    }
