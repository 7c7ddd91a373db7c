"""The feedback pages and the class page, each made only when it would differ."""

import hashlib
from functools import partial
from pathlib import Path

import msgspec

from embedgrade import reports
from embedgrade.classroom.output import Output
from embedgrade.core.course import Course
from embedgrade.core.results import Results, Student
from embedgrade.reports.feedback import feedback_page
from embedgrade.reports.overview import write_class_page


def add_pages(
    output: Output, index: str, results: Results, results_digest: bytes, course: Course
) -> None:
    def page(student: Student) -> bytes:
        return feedback_page(student, results.title, course).encode()

    look = _look(course, results.title)
    for student in results.students:
        inputs = look + msgspec.json.encode(student)
        output.add_unless_current(student.feedback, inputs, partial(page, student))
    class_page = partial(write_class_page, results, course)
    output.add_unless_current(index, look + results_digest, class_page)


def _look(course: Course, title: str) -> bytes:
    """A digest of what a page is made from besides the results."""
    paths = sorted(Path(reports.__file__).parent.rglob("*"))
    sources = [p.read_bytes() for p in paths if p.is_file() and "__pycache__" not in p.parts]
    facts = [sources, title, course.version, course.exercises, course.others]
    return hashlib.sha256(msgspec.msgpack.encode(facts)).digest()
