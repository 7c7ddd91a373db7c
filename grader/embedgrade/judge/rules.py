"""Promises that hold for every call of a function, beyond the values that it returns."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from embedgrade.core.plain import SparseTensor
from embedgrade.core.protocol import Observation
from embedgrade.core.suite import Case
from embedgrade.judge.compare import LAWS, Finding, has_right_types


class Trial(NamedTuple):
    case: Case
    seen: Observation
    finding: Finding
    showable: bool

    @property
    def symptom(self) -> str:
        """What fails the case's own check. On ordinary input, gradients have a check apart."""
        return self.finding.symptom if self.case.edge else self.finding.value


Breach = tuple[Trial, str]
"""A failing trial, and the rule that it breaks, or "" if its result is what is wrong."""


class Rule(NamedTuple):
    broken: Callable[[Trial], object]
    mistake: str = ""


def _wrong_type(trial: Trial) -> bool:
    if trial.finding.value or trial.seen.failure:
        return False
    if trial.case.call.repeats:
        return not LAWS[trial.case.comparison].has_right_types(trial.case, trial.seen.value)
    return not has_right_types(trial.case.expected.value, trial.seen.value)


def _built_too_much(trial: Trial) -> bool:
    sizes = [a.size for a in trial.case.call.arguments.values() if isinstance(a, np.ndarray)]
    return trial.seen.built > 8 * sum(sizes) and trial.case.call.measure


RULES = {
    "gradient": Rule(lambda trial: not trial.case.edge and trial.finding.gradient),
    "unchanged": Rule(lambda trial: trial.seen.changed, "input-mutated"),
    "types": Rule(_wrong_type),
    "dense": Rule(lambda trial: isinstance(trial.seen.value, SparseTensor)),
    "by-hand": Rule(lambda trial: trial.seen.autograd, "autograd-used"),
    "frugal": Rule(_built_too_much, "one-hot-built"),
    "replays": Rule(lambda trial: trial.seen.replay_differs, "rng-ignored"),
}
