"""Put a failing call into words."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from embedgrade.core.plain import Token, leaves
from embedgrade.core.protocol import Failure, Observation
from embedgrade.core.suite import Suite
from embedgrade.core.verdict import Example
from embedgrade.judge.compare import LAWS, final_symptom
from embedgrade.judge.relations import relate
from embedgrade.judge.rules import Trial
from embedgrade.judge.show import printable, show, show_call, show_result

PROBLEMS = {
    "raised": "It raised an exception.",
    "not-raised": "It should have raised an exception.",
    "type": "It returned the wrong kind of object.",
    "shape": "The result has the wrong shape.",
    "length": "The result has the wrong length.",
    "sizes": "The batches have the wrong sizes.",
    "dtype": "A tensor was converted: its numbers no longer have the dtype that they came in.",
    "nan": "The result is not finite.",
    "value": "The result is wrong.",
    "impossible": "It drew a result that cannot occur.",
    "distribution": "Its results are possible, but do not come as often as they should.",
    "gradient-raised": "The value came back, but its backward pass raised an exception.",
    "no-gradient": "No gradient reaches one of the arguments.",
    "gradient-nan": "The gradient is not finite.",
    "gradient": "The gradient is wrong.",
    "unchanged": "It changed an argument.",
    "types": "The numbers are right, but not the type, dtype or shape that the docstring gives.",
    "dense": "It returned a sparse tensor.",
    "by-hand": "It used autograd.",
    "frugal": "It built tensors far larger than its arguments.",
    "replays": "Generators in the same state gave different results.",
}
_CONDUCT = {
    "by-hand": ("no backward pass", "autograd ran"),
    "dense": ("a dense tensor", "a sparse tensor"),
    "replays": ("the same draws from the same seed", "different draws"),
}
_ACCIDENTS = {
    "EOFError": "It asked for input, and nobody is there to type: remove the call of input().",
    "RecursionError": "It called itself without end.",
    "SystemExit": "It tried to end the program.",
}


@np.errstate(all="ignore")
def example(suite: Suite, trial: Trial, rule: str, sources: Mapping[str, str]) -> Example:
    """`rule` is the one that the trial breaks, or empty if its result is what is wrong."""
    case, seen, finding, showable = trial
    assert showable, "text from a secret call must never reach a learner"
    symptom = finding.gradient if rule == "gradient" else rule or finding.symptom
    problem, relation = PROBLEMS[symptom], ""
    expected, got = _outcomes(trial)
    failure = {"raised": seen.failure, "gradient-raised": seen.backward_failure}.get(symptom)
    if failure:
        got = describe(failure)
        problem = _ACCIDENTS.get("".join(failure.kinds[:1]), problem)
    elif symptom == "type" and got == "None":
        problem = "It returned None. Is a `return` missing?"
    elif symptom == "unchanged":
        names = [name for name in case.call.arguments if name in seen.changed]
        expected, got = "the arguments as they were", f"{', '.join(names)} changed in place"
    elif symptom == "frugal":
        expected, got = "no tensor with V entries per ID", f"{seen.built} elements built"
    elif symptom in _CONDUCT:
        expected, got = _CONDUCT[symptom]
    elif not rule and final_symptom(case, seen) and symptom != "dtype":
        problem = f"What it leaves in {' and '.join(case.call.changes)} is wrong."
    elif symptom == "dtype":
        expected, got = _dtypes(case.expected), _dtypes(seen)
    elif symptom in ("types", "shape") and not case.call.repeats:
        expected, got = _with_shapes(case.expected.value), _with_shapes(seen.value)
        relation = relate(suite, case, case.expected.value, seen.value) if not rule else ""
    elif symptom == "value":
        relation = relate(suite, case, case.expected.value, seen.value)
    elif "gradient" in symptom:
        name = finding.argument
        right, given = case.expected.gradients.get(name, 0), seen.gradients.get(name)
        expected = f"gradient of {name}: {show(right)}"
        got = "no gradient" if given is None else f"gradient of {name}: {show(given)}"
        problem = problem if finding.value else f"The value is right. {problem}"
        relation = relate(suite, case, right, given)
    place, line = locate(failure, sources)
    call = show_call(suite.function, case)
    printed = printable(seen.printed[:1000])
    return Example(call, expected, got, problem, case.note, relation, place, line, printed)


def _outcomes(trial: Trial) -> tuple[str, str]:
    case, seen, _, _ = trial
    right, got = case.expected.value, seen.value
    if case.expected.failure:
        return f"raises {case.expected.failure.kinds[0]}", show(_as_returned(seen))
    if case.call.repeats:
        report = LAWS[case.comparison].inspect(case, got)
        if report.got:
            return report.expected, report.got
        if report.symptom == "not-raised" or (seen.failure and isinstance(right[0], str)):
            return f"raises {case.call.tolerate}", "[]"
        first = got[0] if isinstance(got, list) and got else got
        return f"such as {_with_shapes(right[0])}", _with_shapes(first)
    if final_symptom(case, seen):
        return f"afterwards {show(case.expected.final)}", f"afterwards {show(seen.final)}"
    return show_result(_as_returned(case.expected), case), show_result(_as_returned(seen), case)


def _as_returned(seen: Observation) -> Any:
    return Token("tuple", seen.value) if seen.is_tuple else seen.value


def _dtypes(seen: Observation) -> str:
    arrays = (a for _, a in leaves([seen.value, seen.final]) if isinstance(a, np.ndarray))
    return ", ".join(sorted({array.dtype.name for array in arrays})) or "no tensor"


def _with_shapes(value: Any) -> str:
    if isinstance(value, np.ndarray):
        kind = {"f": "float", "b": "bool"}.get(value.dtype.kind, value.dtype.name)
        return f"{show(value)}, {kind}, shape {value.shape}"
    return show(value)


def describe(failure: Failure) -> str:
    kind = "".join(failure.kinds[:1])[:80]
    return printable(f"{kind}: {failure.message[:500]}" if failure.message else kind)


def locate(failure: Failure | None, sources: Mapping[str, str]) -> tuple[str, str]:
    """The place of an exception, and the learner's line there."""
    lines = sources[failure.file].split("\n") if failure and failure.file in sources else []
    if not failure or not 0 < failure.line <= len(lines):
        return "", ""
    place = f"{failure.file}, line {failure.line}"
    return printable(place), printable(lines[failure.line - 1].strip()[:300])


def behaviour(trials: list[Trial]) -> str:
    """A fingerprint that is equal for answers which are wrong in the same way."""
    parts = []
    for case, seen, finding, _ in trials:
        steady = finding.value and not case.edge and not case.call.repeats
        kind = seen.failure and seen.failure.kinds[:1]
        parts.append((finding.symptom, kind, show(seen.value, 3) if steady else ""))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]
