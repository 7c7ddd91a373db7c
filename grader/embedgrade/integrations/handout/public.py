"""Cut one function's suite down to what learners may see."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec
from msgspec import Raw

from embedgrade.core.plain import encode
from embedgrade.core.protocol import Failure, Observation
from embedgrade.core.suite import Case, Check, Mistake, Slips, Suite
from embedgrade.integrations.handout.packed_suite import PackedSuite
from embedgrade.judge.compare import examine
from embedgrade.judge.diagnose import diagnose
from embedgrade.judge.rules import RULES, Trial
from embedgrade.learner.selfcheck import PRACTICE_SEED

_NEED_NO_TRAP = {"detached", "rng-ignored"}


def public_checks(full: Suite) -> PackedSuite:
    """The public checks and their cases, with no mistakes."""
    shown = [case for case in full.examples if not full.checks[case.check].hidden]
    kept = [
        index
        for index, check in enumerate(full.checks)
        if not check.hidden and (len(shown) == len(full.examples) or _can_judge(check, shown))
    ]

    def public(cases: list[Case]) -> list[Case]:
        return [
            msgspec.structs.replace(
                case, check=kept.index(case.check), expected=_results_only(case.expected)
            )
            for case in cases
            if case.check in kept
        ]

    return PackedSuite(
        function=full.function,
        points=full.points,
        withheld=sum(check.weight for i, check in enumerate(full.checks) if i not in kept),
        checks=[full.checks[index] for index in kept],
        examples=public(full.examples),
        practice=public(full.secret_cases(PRACTICE_SEED)),
        mistakes={},
        axes=full.axes,
    )


def _can_judge(check: Check, cases: list[Case]) -> bool:
    """A rule that none of these cases puts to the test would pass anything, so it is withheld."""
    if not check.rules:
        return True
    measured = "frugal" not in check.rules or any(case.call.measure for case in cases)
    return measured and any(not case.edge for case in cases)


def with_mistakes(packed: PackedSuite, full: Suite) -> PackedSuite:
    """Add the mistakes that show in the public checks, and their results on those alone."""
    shown = [i for i, case in enumerate(full.examples) if not full.checks[case.check].hidden]

    def outcome(slips: Slips, index: int) -> Observation:
        return full.outcome(slips, shown[index])

    public = replace(packed.suite(), mistakes=full.mistakes, outcome=outcome)
    public = replace(public, mistakes=_visible_mistakes(public))
    stored = {slips: slips for slips in public.suspects}
    lookalikes: dict[str, list[Slips]] = {}
    for number, (slips, names) in enumerate(_misnamed(public, full), start=1):
        alias = (("", number),)  # its real IDs could give a hidden check away
        stored[alias] = slips
        for name in sorted(names):
            lookalikes.setdefault(name, []).append(alias)

    numbers: dict[bytes, int] = {}

    def store(seen: Observation) -> int:
        return numbers.setdefault(encode(_results_only(seen)), len(numbers))

    outcomes = {
        key: [store(outcome(slips, index)) for index in range(len(shown))]
        for key, slips in stored.items()
    }
    return msgspec.structs.replace(
        packed,
        mistakes=public.mistakes,
        lookalikes=lookalikes,
        observations=list(map(Raw, numbers)),
        outcomes=outcomes,
    )


def _visible_mistakes(public: Suite) -> dict[str, Mistake]:
    """The text of any other would only tell what the hidden checks look for."""
    names = _NEED_NO_TRAP | {case.trap for case in public.examples}
    names |= {RULES[rule].mistake for check in public.checks for rule in check.rules}
    for slips in public.suspects:
        if len(slips) == 1 and any(trial.finding.symptom for trial in _trials(public, slips)):
            names.add(slips[0][0])
    return {name: mistake for name, mistake in public.mistakes.items() if name in names}


def _misnamed(public: Suite, full: Suite) -> Iterator[tuple[Slips, set[str]]]:
    """Each wrong implementation that the public examples give a name which the whole would not."""
    if len(public.examples) == len(full.examples):
        return
    for slips in full.suspects:
        names = set(diagnose(public, _trials(public, slips))) - {name for name, _ in slips}
        if names and (false := names - set(diagnose(full, _trials(full, slips)))):
            yield slips, false


def _trials(suite: Suite, slips: Slips) -> list[Trial]:
    seen = [suite.outcome(slips, index) for index in range(len(suite.examples))]
    return [
        Trial(case, each, examine(case, each), True)
        for case, each in zip(suite.examples, seen, strict=True)
    ]


def _results_only(seen: Observation) -> Observation:
    """An exception's message may quote the code or a temporary path, and no judge reads it."""

    def bare(failure: Failure | None) -> Failure | None:
        return failure and Failure(failure.kinds, "")

    return msgspec.structs.replace(
        seen, failure=bare(seen.failure), backward_failure=bare(seen.backward_failure), printed=""
    )
