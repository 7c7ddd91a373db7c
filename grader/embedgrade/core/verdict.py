"""What the judge says of one learner's work. Terminal, pages and exports all render this."""

from typing import Literal

from msgspec import Struct

Status = Literal["passed", "failed", "missing", "error", "timeout", "crashed"]


class Example(Struct, frozen=True, omit_defaults=True):
    """One failing call on a showable input, as plain text."""

    call: str
    expected: str
    got: str
    problem: str
    note: str = ""  # what is special about the input: "all scores zero and K = 4"
    relation: str = ""  # "Your result is the right one times B = 3."
    place: str = ""  # where an exception came from: "sgns.py, line 12"
    line: str = ""  # the learner's code at that place
    printed: str = ""


class Diagnosis(Struct, frozen=True):
    """A mistake recognised by its behaviour."""

    id: str
    summary: str
    why: str
    example: Example | None


class CheckResult(Struct, frozen=True):
    title: str
    hidden: bool
    passed: bool
    score: float
    max_score: float
    problem: str = ""  # the judge's own words, never text from the learner's code


class FunctionResult(Struct, kw_only=True):
    status: Status
    score: float
    max_score: float
    exercise: str
    mistakes: list[str] = []  # the IDs of `diagnoses`
    diagnoses: list[Diagnosis] = []
    checks: list[CheckResult] = []
    message: str = ""  # why there is no ordinary result: a timeout, a syntax error, `fix_first`
    example: Example | None = None  # the smallest failing call, when no mistake is named
    fix_first: list[str] = []  # failing functions that this one calls
    lesson: str = ""  # where to read up
    unchecked: float = 0  # points of hidden checks that a handout leaves out
    place: str = ""  # where the graded definition stands
    source: str = ""  # that definition
    behaviour: str = ""  # equal for unnamed wrong answers that give the same results


class Verdict(Struct):
    functions: dict[str, FunctionResult]
    notes: list[str] = []  # for the learner: a line that could not be read or run
    flags: list[str] = []  # for the learner and staff: a choice that a human should look at

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.functions.values()), 2)

    @property
    def max_score(self) -> float:
        return round(sum(result.max_score for result in self.functions.values()), 2)
