"""From one function's observations to its result. Every point needs a positive result."""

from collections.abc import Mapping
from itertools import chain
from typing import Self

from embedgrade.core.protocol import Observation
from embedgrade.core.suite import Case, Check, Suite
from embedgrade.core.verdict import CheckResult, Diagnosis, FunctionResult, Status
from embedgrade.judge.compare import examine
from embedgrade.judge.diagnose import diagnose
from embedgrade.judge.explain import PROBLEMS, behaviour, example
from embedgrade.judge.rules import RULES, Breach, Trial


class Attempt:
    """One function's trials: first on the examples, then on secret cases, until an accident."""

    def __init__(self, suite: Suite, secret_cases: list[Case]) -> None:
        self.suite = suite
        self.trials: list[Trial] = []
        self.accident: tuple[Status, str] | None = None
        self.next_cases, self._later = suite.examples, secret_cases

    def record(self, observations: list[Observation], showable: bool = True) -> Self:
        """Take the replies to `next_cases`. A check that has failed needs no more of them."""
        for case, seen in zip(self.next_cases, observations, strict=True):
            self.trials.append(Trial(case, seen, examine(case, seen), showable))
        failed = {trial.case.check for trial in self.trials if trial.symptom}
        self.next_cases, self._later = [c for c in self._later if c.check not in failed], []
        return self

    @property
    def examples(self) -> list[Trial]:
        return self.trials[: len(self.suite.examples)]

    @property
    def unanswered(self) -> set[int]:
        """The checks that still have cases to run."""
        return {case.check for case in self.next_cases + self._later}


def judge(
    attempt: Attempt, points: float, exercise: str, sources: Mapping[str, str]
) -> FunctionResult:
    suite = attempt.suite
    unit = points / (suite.withheld + sum(check.weight for check in suite.checks))
    failures = [_failures(index, check, attempt.trials) for index, check in enumerate(suite.checks)]
    named = diagnose(suite, attempt.examples) if any(failures) and not attempt.accident else {}
    problems = _problems(attempt, failures, _is_a_variant(suite, named))
    verdicts = list(zip(suite.checks, problems, strict=True))
    result = FunctionResult(
        status="failed" if any(problems) else "passed",
        score=round(unit * sum(check.weight for check, problem in verdicts if not problem), 2),
        max_score=round(points - unit * suite.withheld, 2),
        unchecked=round(unit * suite.withheld, 2),
        exercise=exercise,
        checks=[_check_result(check, problem, unit) for check, problem in verdicts],
    )
    if result.status == "failed":
        _explain(result, attempt, named, [*chain(*failures)], sources)
    return result


def _is_a_variant(suite: Suite, named: dict[str, Breach]) -> bool:
    """Whether the answer computes a known wrong version of the function."""
    return any(suite.mistakes[name].ways for name in named)


def _failures(index: int, check: Check, trials: list[Trial]) -> list[Breach]:
    if check.rules:
        return [(t, rule) for t in trials for rule in check.rules if RULES[rule].broken(t)]
    return [(trial, "") for trial in trials if trial.case.check == index and trial.symptom]


def _problems(attempt: Attempt, failures: list[list[Breach]], variant: bool) -> list[str]:
    """Why each check fails, or "" if it passes."""
    unanswered, trials = attempt.unanswered, attempt.trials
    right_on_ordinary = all(trial.case.edge or not trial.finding.value for trial in trials)
    problems = []
    for index, (check, failed) in enumerate(zip(attempt.suite.checks, failures, strict=True)):
        if index in unanswered or (check.rules and unanswered):
            problems.append("Not reached.")
        elif failed:
            trial, rule = failed[0]
            where = "" if trial.showable else "Right on the examples, but not on other inputs. "
            problems.append(where + PROBLEMS[rule or trial.symptom])
        else:  # doing nothing breaks no rule, so a rule's points need real results too
            earned = right_on_ordinary or not check.rules or (variant and "types" in check.rules)
            problems.append("" if earned else "Counts once the results are right.")
    return problems


def _check_result(check: Check, problem: str, unit: float) -> CheckResult:
    worth = round(check.weight * unit, 2)
    return CheckResult(
        check.title, check.hidden, not problem, 0 if problem else worth, worth, problem
    )


def _explain(
    result: FunctionResult,
    attempt: Attempt,
    named: dict[str, Breach],
    failures: list[Breach],
    sources: Mapping[str, str],
) -> None:
    suite, examples = attempt.suite, attempt.examples
    if attempt.accident:
        result.status, result.message = attempt.accident
        return
    if all(trial.finding.value == "raised" for trial in examples if not trial.case.edge):
        result.status = "error"
    for name, (trial, rule) in named.items():
        mistake, shown = suite.mistakes[name], example(suite, trial, rule, sources)
        result.mistakes.append(name)
        result.diagnoses.append(Diagnosis(name, mistake.summary, mistake.why, shown))
    showable = [failure for failure in failures if failure[0].showable]
    unnamed = [failure for failure in showable if not _is_explained(failure, named)]
    if unnamed and not _is_a_variant(suite, named):
        trial, rule = min(unnamed, key=_intricacy)
        result.example = example(suite, trial, rule, sources)
        result.behaviour = "" if named else behaviour(examples)
    if not showable:
        result.message = (
            "It is right on every example that can be shown, but not on other inputs of the same "
            "kinds. Look for a size or a value that you took for granted."
        )


def _intricacy(failure: Breach) -> tuple[bool, bool, int]:
    case = failure[0].case
    return bool(case.call.earlier), case.edge, len(case.request)


def _is_explained(failure: Breach, named: dict[str, Breach]) -> bool:
    trial, rule = failure
    if rule and RULES[rule].mistake:
        return RULES[rule].mistake in named
    if trial.case.edge and any(shown.case.trap == name for name, (shown, _) in named.items()):
        return True  # a mistake at one edge often shows at others
    return bool({"detached", "input-mutated"} & named.keys() and trial.finding.gradient) or (
        "rng-ignored" in named and trial.seen.generator_idle
    )
