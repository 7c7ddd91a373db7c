"""results.json, grades.csv, and the table of scores that moved."""

from typing import IO, NamedTuple

import msgspec

from embedgrade.classroom.scoring import Scheme
from embedgrade.core.results import Results, Student
from embedgrade.lms.model import Submission
from embedgrade.lms.sheet import write_sheet
from embedgrade.lms.values import show_number

_HEADER = [
    *("id", "name", "group", "status", "score", "max_score"),
    *("raw_score", "adjustment", "late_penalty", "submitted_at", "late", "flags"),
]


class Move(NamedTuple):
    id: str
    name: str
    before: float | None
    after: float | None


def moves_table(moves: list[Move]) -> bytes:
    rows = [[m.id, m.name, show_number(m.before), show_number(m.after)] for m in moves]
    return write_sheet([Move._fields, *rows], encoding=None)


def write_results(stream: IO[bytes], results: Results) -> None:
    """One learner to a line, so that a large class is never in memory twice."""
    rest = msgspec.structs.asdict(results)
    del rest["students"]
    stream.write(msgspec.json.encode(rest).removesuffix(b"}") + b',"students":[')
    for number, student in enumerate(results.students):
        stream.write((b",\n" if number else b"\n") + msgspec.json.encode(student))
    stream.write(b"\n]}\n")


def grades_table(students: list[Student], absent: list[Submission], scheme: Scheme) -> bytes:
    header = [*_HEADER, *scheme.functions, *scheme.questions]
    rows = [_row(student, scheme) for student in students]
    rows += [[s.id, s.name, s.group, "absent", *[""] * (len(header) - 4)] for s in absent]
    return write_sheet([header, *rows], encoding=None)


def _row(student: Student, scheme: Scheme) -> list[str]:
    adjustment = None
    if student.score is not None:
        adjustment = round(student.score + student.late_penalty - (student.raw_score or 0), 2)
    scores = student.score, student.max_score, student.raw_score, adjustment, student.late_penalty
    return [
        *(student.id, student.name, student.group),
        "not graded" if student.score is None else "graded",
        *map(show_number, scores),
        student.submitted_at.isoformat(" ", "seconds") if student.submitted_at else "",
        "yes" if student.late else "no",
        # On one line: a spreadsheet set to another separator would start a row inside the cell.
        " ".join(" ".join([student.fault, *student.flags]).split()),
        *map(show_number, scheme.item_scores(student).values()),
    ]
