"""The template environment, and the few rules of wording that every page shares."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from embedgrade.core.course import Course
from embedgrade.core.verdict import FunctionResult, Status

STATUS_LABELS: dict[Status, str] = {
    "passed": "Passed",
    "failed": "Needs work",
    "missing": "Not started",
    "error": "Error",
    "timeout": "Timed out",
    "crashed": "Crashed",
}
# Colour never carries a status alone.
STATUS_MARKS: dict[Status, str] = {
    "passed": "✓",
    "failed": "×",
    "missing": "–",
    "error": "!",
    "timeout": "T",
    "crashed": "C",
}
_CODE = re.compile(r"`([^`\n]+)`")


@lru_cache(maxsize=4096)
def prose(text: str) -> Markup:
    """Plain text as HTML, with `backticks` as code."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


@lru_cache(maxsize=4096)
def points(value: float) -> Markup:
    return Markup(f"{value:z.2f}".rstrip("0").rstrip("."))


def counted(number: float, noun: str) -> str:
    return f"{round(number, 2):,.12g} {noun}{'' if number == 1 else 's'}"


def went_wrong(result: FunctionResult) -> bool:
    return result.status not in ("passed", "missing")


def explain(result: FunctionResult) -> Markup:
    """Why a function got its points. Most of a class shares these, so each is rendered once."""
    shared = msgspec.structs.replace(result, source="", place="", behaviour="")
    return _explain(msgspec.msgpack.encode(shared))


@lru_cache(maxsize=2048)
def _explain(packed: bytes) -> Markup:
    return Markup(parts().explanation(msgspec.msgpack.decode(packed, type=FunctionResult)))


def parts() -> Any:
    """The macros of parts.html, as functions."""
    return templates.get_template("parts.html").module


def exercise_titles(course: Course) -> dict[str, str]:
    return {e.name: f"{e.number}. {e.title}" for e in course.exercises + course.others}


templates = Environment(
    loader=PackageLoader("embedgrade.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(prose=prose, points=points, counted=counted)
templates.tests.update(wrong=went_wrong)
templates.globals.update(LABELS=STATUS_LABELS, MARKS=STATUS_MARKS, explain=explain)
