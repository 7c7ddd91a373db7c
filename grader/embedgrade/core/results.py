"""The contents of results.json."""

from datetime import datetime

from msgspec import Struct

from embedgrade.core.verdict import FunctionResult


class Override(Struct, frozen=True):
    """A score or comment from the instructor."""

    item: str  # a function, a written question, or "total"
    score: float | None = None
    comment: str = ""


class Student(Struct, kw_only=True):
    id: str
    name: str = ""
    group: str = ""
    score: float | None  # after overrides and penalty; None when `fault` says why there is none
    max_score: float
    raw_score: float | None  # the sum over `functions`
    overrides: list[Override] = []
    late_penalty: float = 0
    penalty_due: float | None = None  # before the cap at what was earned; None if nothing sets one
    submitted_at: datetime | None = None
    late: bool = False
    fault: str = ""  # the grader failed or refused the upload; never exported as a zero
    feedback: str = ""  # the page's path below the output folder
    functions: dict[str, FunctionResult] = {}
    notes: list[str] = []
    flags: list[str] = []


class Results(Struct, kw_only=True):
    format: int = 1
    title: str
    students: list[Student]
    absent: list[str] = []  # on the roster, but handed in nothing
    unclaimed: list[str] = []  # files in the download that belong to no one
