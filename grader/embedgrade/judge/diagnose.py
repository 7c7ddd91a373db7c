"""Name mistakes by behaviour, from showable calls only. A false name is worse than none."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

import numpy as np
from cachetools import LRUCache, cached

from embedgrade.core.protocol import Observation
from embedgrade.core.suite import Case, Slips, Suite
from embedgrade.judge.compare import LAWS, close, examine, gradient_symptom, numbers, outline
from embedgrade.judge.rules import RULES, Breach, Trial

# Looser than for points: a wrong answer may also carry an epsilon, or lose more to rounding.
_RESEMBLANCE = 1e-3
_GROSS = 3e-2


@np.errstate(all="ignore")
def diagnose(suite: Suite, trials: list[Trial]) -> dict[str, Breach]:
    """Each mistake found, with the trial that shows it and the rule that it breaks, if any.

    `trials` are those of all of `suite.examples`, in order.
    """
    found: dict[str, Breach] = {}
    suspicion = _Suspicion(suite, trials)
    slips = suspicion.explanation()
    if slips is not None:
        for slip in slips:
            found[slip[0]] = suspicion.showing(slip, slips), ""
        patterns = list(suspicion.patterns(slips))
        is_stale = any(name == "stale-cache" for name, _ in patterns)
        for name, trial in patterns:
            # What is kept from one call can spoil the value of any other.
            if not is_stale or name == "stale-cache" or trial.finding.value != "value":
                found.setdefault(name, (trial, ""))
    for rule in (rule for check in suite.checks for rule in check.rules):
        if name := RULES[rule].mistake:
            for trial in filter(RULES[rule].broken, trials):
                # Uninitialised memory does not replay either, and is no fault of the generator's.
                garbage = trial.finding.value in ("nan", "impossible")
                if rule != "replays" or trial.seen.generator_idle or not garbage:
                    found.setdefault(name, (trial, rule))
    never_draws = all(trial.seen.generator_idle or trial.seen.failure for trial in trials)
    for trial in trials:  # last, since any sampler that has no randomness leaves it idle
        if not found and never_draws and trial.finding.value == "distribution":
            found["rng-ignored"] = trial, ""
    return {
        name: shown
        for name, shown in found.items()
        if name in suite.mistakes and not suspicion.has_lookalike(name, shown[0])
    }


class _Suspicion:
    def __init__(self, suite: Suite, trials: list[Trial]) -> None:
        self._suite, self._trials = suite, trials
        self._ordinary = [i for i, trial in enumerate(trials) if not trial.case.edge]
        # A call that the answer gets wrong rules out most suspects, so ask those first.
        self._ordinary.sort(key=lambda i: not trials[i].finding.value)
        self._edges = [i for i, trial in enumerate(trials) if trial.case.edge]
        self._is_quiet = cache(self._shows_only_at_edges)

    def explanation(self) -> Slips | None:
        """The fewest slips that give the answer's results. None if no suspect does."""
        if not any(trial.finding.value for trial in self._trials):
            return ()
        if any(trial.seen.changed and trial.case.call.repeats for trial in self._trials):
            return None  # later draws were made from other arguments
        if all(self._trials[i].seen.failure for i in self._ordinary):
            return None
        suspects = self._suite.suspects
        for _, equally_simple in groupby([(), *suspects], key=len):
            if fitting := [s for s in equally_simple if self._fits(s, self._ordinary)]:
                break
        else:
            return None
        base = max(fitting, key=lambda s: sum(self._fits(s, [i]) for i in self._edges))
        # Ordinary input is explained. A further slip, or two, may show only at the edges.
        wrong = [i for i in self._edges if self._trials[i].finding.value]
        while unexplained := [i for i in wrong if not self._fits(base, [i])]:
            wider = (s for s in suspects if set(base) < set(s) and self._adds(s, base, unexplained))
            if not (further := next(wider, None)):
                break
            base = further
        return base

    def has_lookalike(self, name: str, shown: Trial) -> bool:
        """Whether the answer could as well be one that the whole suite would not call so."""
        telling = [i for i, trial in enumerate(self._trials) if trial is shown] + self._ordinary
        return any(self._fits(other, telling) for other in self._suite.lookalikes.get(name, []))

    def _adds(self, wider: Slips, base: Slips, unexplained: list[int]) -> bool:
        extra = [slip for slip in wider if slip not in base]
        # Pairs are many and a sampler's are slow, so drop slips that show on ordinary input.
        costly = len(extra) > 1 or (base and self._trials[unexplained[0]].case.call.repeats)
        if costly and not all(map(self._is_quiet, extra)):
            return False
        if not any(self._fits(wider, [i]) for i in unexplained):
            return False
        telling = [i for i in self._edges if self._differ(wider, base, i)]
        return bool(telling) and self._fits(wider, telling + self._ordinary)

    def _shows_only_at_edges(self, slip: tuple[str, int]) -> bool:
        return not any(self._differ((slip,), (), i) for i in self._ordinary)

    def patterns(self, slips: Slips) -> Iterator[tuple[str, Trial]]:
        """What is still wrong where the slips alone would not be, if that has a name."""
        # An answer that is already a little off on ordinary input is as much off at the edges.
        off = any(self._trials[i].finding.value for i in self._ordinary) or bool(slips)
        left = {
            i: self._beyond(slips, i) if off else trial.finding.symptom
            for i, trial in enumerate(self._trials)
            if trial.finding.symptom
        }
        ordinary = {left.get(i, "") for i in self._ordinary}
        if "no-gradient" in ordinary:
            yield "detached", self._trials[min(i for i in left if left[i] == "no-gradient")]
        untrapped = {left[i] for i in left if not self._trials[i].case.trap}
        for i in (i for i in self._edges if left.get(i)):
            mistake, symptom = self._suite.mistakes.get(self._trials[i].case.trap), left[i]
            if not mistake or symptom not in (mistake.symptoms or [symptom]):
                continue
            failure = self._trials[i].seen.failure
            if failure and not set(failure.kinds) & set(mistake.exceptions):
                continue
            if "gradient" in symptom and any("gradient" in other for other in ordinary):
                continue  # gradients that are wrong anyway say nothing about an edge
            if not (mistake.alone and symptom == "value" and symptom in untrapped):
                yield mistake.id, self._trials[i]

    def _beyond(self, slips: Slips, i: int) -> str:
        """The symptom of a gross difference from the wrong implementation."""
        case, seen, _, _ = self._trials[i]
        model = self._suite.outcome(slips, i)
        if model.failure and case.expected.failure:
            return self._trials[i].finding.value
        if model.failure or examine(case, model).symptom in ("nan", "gradient-nan"):
            return ""
        if not _same(case, model, seen, _GROSS):
            # Two versions of one mistake may well return different things at an edge.
            finding = self._trials[i].finding.value
            return finding if case.comparison == "close" or "raised" in finding else ""
        return gradient_symptom(case, model, seen, _GROSS)[0]

    def showing(self, slip: tuple[str, int], slips: Slips) -> Trial:
        """The first wrong result to which this slip makes a difference."""
        others = tuple(other for other in slips if other != slip)
        wrong = [i for i, trial in enumerate(self._trials) if trial.finding.value]
        shown = (i for i in wrong if self._fits(slips, [i]) and self._differ(slips, others, i))
        return self._trials[next(shown, wrong[0])]

    def _fits(self, slips: Slips, indices: list[int]) -> bool:
        for i in indices:
            case, seen, finding, _ = self._trials[i]
            if not slips and not finding.value:
                continue
            if not slips and case.call.repeats:
                return False  # the test for points is sharper than that for likeness
            if not _same(case, self._suite.outcome(slips, i), seen, _RESEMBLANCE):
                return False
        return True

    def _differ(self, first: Slips, second: Slips, i: int) -> bool:
        outcomes = self._suite.outcome(first, i), self._suite.outcome(second, i)
        return not _same(self._trials[i].case, *outcomes, _RESEMBLANCE)


@cached(LRUCache(50_000), key=lambda case, a, b, tolerance: (case, a.digest, b.digest, tolerance))
def _same(case: Case, model: Observation, seen: Observation, tolerance: float) -> bool:
    if model.failure or seen.failure:
        return bool(model.failure and seen.failure)
    if case.call.repeats:
        return LAWS[case.comparison].alike(case, model.value, seen.value)
    if case.comparison != "close" and not examine(case, model).value:
        return not examine(case, seen).value  # there may be several right results
    tolerance = max(tolerance, case.tolerance)
    right = case.expected
    first, second = (
        [outline(case, right.value, o.value), outline(case, right.final, o.final)]
        for o in (model, seen)
    )
    symptom = close(first, second, tolerance)
    if symptom == "nan":
        modelled = numbers(model.value)
        return modelled is not None and not np.isfinite(modelled).all()
    return not symptom
