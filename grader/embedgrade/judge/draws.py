"""Judge a sampler by the law of its results, never by one random stream.

A result is a set of slots, each of which must take one of its options, independently of the rest.
In a tensor of IDs every entry is a slot. In a list of pairs every first element is a slot, and
an option is the bag of second elements that go with it. `case.data` holds:

    options   (slots, options, values)  how often each value occurs in each option
    probs     (slots, options)
    shape     that of a tensor of IDs, which may hold many trials; None for pairs
    slot, choices                       optional words for a slot, and for taking each option

Every test counts an event of known probability p in n independent trials, and fails when
n·KL(count/n ‖ p) > EVIDENCE. By Chernoff's bound a right answer does so with probability at most
2·exp(-EVIDENCE). A case has at most MAX_EVENTS tests, so its risk is under 3e-11.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from embedgrade.core.plain import Array
from embedgrade.core.suite import Case

EVIDENCE = 35.5
MAX_EVENTS = 30_000
_NEVER = 14  # what one sample shows more often than this, a like sample shows at least once
_MAX_JOINT = 60  # beyond this many options in all, pairs of them are too rare to test


class Report(NamedTuple):
    symptom: str = ""
    expected: str = ""
    got: str = ""


class Count(NamedTuple):
    """How often one event happened in independent trials."""

    event: str
    hits: int | np.integer
    trials: int
    chance: float
    at_most: bool = False  # the chance is only a bound


class _Events(NamedTuple):
    counts: Array
    trials: int
    probs: Array
    template: str  # takes {0} and {1}, a slot and its option, and {2} and {3}, those of another


def inspect(case: Case, results: Any) -> Report:
    tallies = _tally(case, results)
    if isinstance(tallies, Report):
        return tallies
    options, probs = case.data["options"], case.data["probs"]
    taken = (_digest(tallies)[:, :, None] == _digest(options)) & (probs > 0)
    if not (legal := taken.any(axis=2)).all():
        trial, slot = np.argwhere(~legal)[0]
        allowed = _option(case, *options[slot][probs[slot] > 0][:8])
        got = _option(case, tallies[trial, slot])
        return Report("impossible", f"{_slot(case, slot)} {allowed}", f"{_slot(case, slot)} {got}")
    if len(taken) * len(probs) * -np.log(probs[probs > 0].min()) <= EVIDENCE:
        return Report()  # too few choices for any of the tests to fail
    worst = max((_strongest(events) for events in _events(taken, probs)), key=lambda w: w[0])
    if worst[0] > EVIDENCE:
        return _describe(case, *worst[1:])
    if _repeats_itself(taken.argmax(axis=2), float(probs.max())):
        return Report("distribution", "fresh draws throughout", "a long run of draws that recurs")
    return Report()


def _tally(case: Case, results: Any) -> Array | Report:
    """(trials, slots, values): how often each value went with each slot."""
    slots, _, values = case.data["options"].shape
    shape = case.data["shape"]
    if not isinstance(results, list) or len(results) != case.call.repeats:
        return Report("type")
    try:
        if shape is not None:
            ids = np.array(results, float)
            if ids.shape[1:] != tuple(shape):
                return Report("shape" if ids.ndim > 1 else "type")
            seconds = ids.reshape(-1)
            cells = np.arange(seconds.size)
            trials = seconds.size // slots
        else:
            if case.call.tolerate and not all(map(len, results)):
                return Report("not-raised")
            raised = case.call.tolerate
            bags = [() if isinstance(bag, str) and bag == raised else bag for bag in results]
            pairs = list(chain.from_iterable(bags))
            if not set(map(len, pairs)) <= {2}:
                return Report("type")
            flat = np.fromiter(chain.from_iterable(pairs), float, 2 * len(pairs))
            firsts, seconds = flat.reshape(len(pairs), 2).T
            if not _are_ids(firsts, slots):
                return Report("impossible", f"IDs from 0 to {slots - 1}", "another ID")
            trials = len(bags)
            cells = np.repeat(np.arange(trials) * slots, list(map(len, bags))) + firsts
        if not _are_ids(seconds, values):
            return Report("impossible", f"IDs from 0 to {values - 1}", "another ID")
        counts = np.bincount((cells * values + seconds).astype(int), None, trials * slots * values)
    except (ValueError, TypeError, OverflowError):
        return Report("type")
    return counts.reshape(trials, slots, values)


def _are_ids(numbers: Array, below: int) -> bool:
    return bool(((numbers >= 0) & (numbers < below) & (np.trunc(numbers) == numbers)).all())


def has_right_types(case: Case, results: list[Any]) -> bool:
    if case.data["shape"] is not None:
        return all(type(ids) is np.ndarray and ids.dtype == np.int64 for ids in results)
    first = [pair for bag in results[:8] if isinstance(bag, list) for pair in bag]
    return set(map(type, first)) <= {list} and set(map(type, chain.from_iterable(first))) <= {int}


def _digest(tallies: Array) -> Array:
    """One integer per bag, so that bags compare quickly."""
    digests: Array = tallies @ _weights(tallies.shape[-1])
    return digests


@cache
def _weights(size: int) -> Array:
    return np.array([pow(48271, 7 * i + 5, 2**40 - 87) for i in range(size)])


def _events(taken: Array, probs: Array) -> Iterator[_Events]:
    """Events indexed by (slot, option, slot, option), with axes of size 1 where one is unused."""
    trials, slots, options = taken.shape
    counts, half = taken.sum(axis=0), trials // 2
    yield _Events(counts[..., None, None], trials, probs[..., None, None], "{0} {1}")
    again = (taken[0 : 2 * half : 2] & taken[1 : 2 * half : 2]).sum(axis=(0, 2))
    by_slot = (-1, 1, 1, 1)
    same = (probs**2).sum(axis=1).reshape(by_slot)
    yield _Events(again.reshape(by_slot), half, same, "{0} makes the same choice twice in a row")
    if slots * options <= _MAX_JOINT:
        flat = taken.reshape(trials, -1).astype(float)
        joint = (flat.T @ flat).reshape(slots, options, slots, options)
        both = np.multiply.outer(probs, probs)
        diagonal = np.arange(slots)
        joint[diagonal, :, diagonal] = both[diagonal, :, diagonal] = 0
        agree = [table.trace(axis1=1, axis2=3)[:, None, :, None] for table in (joint, both)]
        yield _Events(agree[0], trials, agree[1], "{0} and {2} make the same choice")
        yield _Events(joint, trials, both, "{0} {1} while {2} {3}")
    if slots > 1 and (probs == probs[0]).all():  # then pooling the slots finds smaller biases
        pooled = (1, -1, 1, 1)
        template = "a {slot} {choice}"
        yield _Events(
            counts.sum(0).reshape(pooled), trials * slots, probs[0].reshape(pooled), template
        )
        exactly = taken.sum(axis=1)[:, :, None] == np.arange(slots + 1)
        chances = _binomial(slots, probs[0][:, None])
        template = f"each of exactly {{hits}} of the {slots} {{slot}}s {{choice}}"
        by_hits = (1, options, 1, slots + 1)
        yield _Events(exactly.sum(0).reshape(by_hits), trials, chances.reshape(by_hits), template)
        alike = (taken[:, 0 : slots - 1 : 2] & taken[:, 1::2]).sum().reshape(by_slot)
        yield _Events(
            alike, trials * (slots // 2), same[:1], "two {slot}s side by side make the same choice"
        )


def _binomial(trials: int, p: Array) -> Array:
    hits = np.arange(trials + 1)
    ways = np.array([float(math.comb(trials, count)) for count in range(trials + 1)])
    chances: Array = ways * p**hits * (1 - p) ** (trials - hits)
    return chances


def _strongest(events: _Events) -> tuple[float, _Events, int]:
    assert events.counts.size <= MAX_EVENTS // 8
    evidence = _evidence(events.counts, events.trials, events.probs)
    return float(evidence.max()), events, int(evidence.argmax())


def _evidence(counts: Array, trials: Array | int, probs: Array) -> Array:
    tiny = 1e-12
    p, q = probs.clip(tiny, 1 - tiny), (counts / np.maximum(trials, 1)).clip(tiny, 1 - tiny)
    evidence: Array = trials * (q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p)))
    return evidence


def least_likely(counts: list[Count]) -> Report:
    """The count that is furthest from its chance, if a right answer could not have given it."""
    evidence = _evidence(*np.array([count[1:4] for count in counts]).T)
    if evidence.max() <= EVIDENCE:
        return Report()
    event, hits, trials, chance, at_most = counts[evidence.argmax()]
    expected = f"{event}: {_how_often(chance, at_most)}"
    return Report("distribution", expected, f"{hits / trials:.0%} of {trials} times")


def _repeats_itself(choices: Array, likeliest: float) -> bool:
    """Whether the opening run recurs. It is so long that chance does that under exp(-EVIDENCE)."""
    if likeliest > 0.99:
        return False
    length = int((EVIDENCE + np.log(choices.size)) / -np.log(likeliest)) + 1
    text = "".join(map(chr, choices.ravel().tolist()))
    return text.find(text[:length], 1) > 0


def _describe(case: Case, events: _Events, index: int) -> Report:
    slot, option, other, its = map(int, np.unravel_index(index, events.counts.shape))
    options = case.data["options"]
    event = events.template.format(
        _slot(case, slot),
        _option(case, options[slot, option]),
        _slot(case, other),
        _option(case, options[other, its % options.shape[1]]),
        hits=its,
        slot=case.data.get("slot", "draw"),
        choice=case.data["choices"][option] if "choices" in case.data else f"is {option}",
    )
    share = events.counts.flat[index] / events.trials
    expected = f"{event}: {_how_often(events.probs.flat[index])}"
    return Report("distribution", expected, f"{share:.0%} of {events.trials} times")


def _how_often(chance: float, at_most: bool = False) -> str:
    return f"{'under' if at_most or chance < 0.01 else 'about'} {max(chance, 0.01):.0%} of the time"


def _slot(case: Case, slot: int | np.integer) -> str:
    if case.data["shape"] is None:
        return f"ID {slot}"
    shape = case.data["shape"]
    if np.prod(shape) > len(case.data["probs"]):
        return f"column {slot}"
    return f"entry {list(map(int, np.unravel_index(slot, shape)))}"


def _option(case: Case, *tallies: Array) -> str:
    """Words for a slot that takes any one of these."""
    bags = [np.repeat(np.arange(len(tally)), tally.clip(max=20)).tolist() for tally in tallies]
    if case.data["shape"] is None:
        return f"is paired with {' or '.join(map(str, bags))}"
    return f"is {' or '.join(str(bag[0]) for bag in bags)}"


def alike(case: Case, first: Any, second: Any) -> bool:
    """Whether two samples, right or wrong, could come from one law. Used for names, not points."""
    tallies = _tally(case, first), _tally(case, second)
    if isinstance(tallies[0], Report) or isinstance(tallies[1], Report):
        return all(isinstance(t, Report) for t in tallies) and tallies[0][0] == tallies[1][0]
    trials, slots, _ = tallies[0].shape
    outcomes = np.concatenate([_digest(tallies[0]), _digest(tallies[1])]) * slots + np.arange(slots)
    kinds, indices = np.unique(outcomes, return_inverse=True)
    taken = np.zeros((2 * trials, len(kinds)), np.float32)
    np.put_along_axis(taken, indices.reshape(outcomes.shape), 1, axis=1)
    joint = [half.T @ half / trials for half in (taken[:trials], taken[trials:])]
    if (np.maximum(*joint)[np.minimum(*joint) == 0] * trials > _NEVER).any():
        return False
    mean = (joint[0] + joint[1]) / 2
    variance = 2 * mean * (1 - mean) / trials
    varies = variance > 1e-9
    squares = np.divide((joint[0] - joint[1]) ** 2, variance, np.zeros_like(mean), where=varies)
    # Under one law these squared z-scores average 1.
    singly = squares.trace() / max(varies.trace(), 1)
    return bool(singly < 5 and squares.sum() / max(varies.sum(), 1) < 4 and squares.max() < 30)
