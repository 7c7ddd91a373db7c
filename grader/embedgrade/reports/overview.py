"""The class page: one offline file for staff.

What the page shows at once is plain JSON, in which equal grid cells stand once. Verdicts and code,
which are most of the bytes, come in compressed shards that the browser opens on demand.
"""

import zlib
from base64 import b64encode
from collections.abc import Hashable, Iterator
from hashlib import sha256

import msgspec
from markupsafe import Markup

from embedgrade.core.course import Course
from embedgrade.core.results import Results, Student
from embedgrade.core.verdict import FunctionResult
from embedgrade.reports.rendering import (
    STATUS_LABELS,
    STATUS_MARKS,
    exercise_titles,
    explain,
    parts,
    templates,
)
from embedgrade.reports.survey import survey_class

SHARD_SIZE = 100


class _Numbering[T: Hashable](dict[T, int]):
    """Gives each distinct value the next number, so that its list of keys decodes them."""

    def __missing__(self, value: T) -> int:
        self[value] = number = len(self)
        return number


def write_class_page(results: Results, course: Course) -> bytes:
    students = results.students
    survey = survey_class(students, course.homes)
    functions = [tally.function for tally in survey.tallies]
    outcomes: _Numbering[Hashable] = _Numbering()
    learners = [
        {
            "id": student.id,
            "name": student.name or student.id,
            "group": student.group,
            "score": student.score,
            "late": student.late,
            "adjusted": any(override.score is not None for override in student.overrides),
            "feedback": student.feedback,
            "cells": [outcomes[_outcome(student.functions.get(name))] for name in functions],
        }
        for student in students
    ]
    data = {
        "learners": learners,
        "functions": functions,
        "outcomes": list(outcomes),
        "labels": STATUS_LABELS,
        "marks": STATUS_MARKS,
        "shardSize": SHARD_SIZE,
        "sets": {
            "mistakes": [cohort.learners for cohort in survey.mistakes],
            "alike": [cohort.learners for cohort in survey.alike],
            "bands": survey.bands,
            "attention": [list(survey.attention)],
        },
    }
    script = templates.get_template("overview/script.js").render()
    page = templates.get_template("overview/index.html").render(
        results=results,
        survey=survey,
        titles=exercise_titles(course),
        # With no "<" in it, the data cannot end its script element.
        data=Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c")),
        shards=_shards(students, functions),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def _outcome(result: FunctionResult | None) -> Hashable:
    """All that a grid cell shows."""
    if result is None:
        return None
    mistakes = tuple([(diagnosis.id, diagnosis.summary) for diagnosis in result.diagnoses])
    return result.status, result.score, result.max_score, mistakes


def _shards(students: list[Student], functions: list[str]) -> Iterator[Markup]:
    head_macros = parts().identity, parts().score, parts().account
    for start in range(0, len(students), SHARD_SIZE):
        shard = students[start : start + SHARD_SIZE]
        texts: _Numbering[str] = _Numbering()
        # Function by function, which puts similar code side by side for the compressor.
        answers = [
            [
                [texts[explain(result)], texts[result.place], texts[result.source]]
                if (result := student.functions.get(name))
                else None
                for student in shard
            ]
            for name in functions
        ]
        heads = [[texts[macro(student)] for macro in head_macros] for student in shard]
        plain = [str(text) for text in texts]
        content = msgspec.json.encode({"texts": plain, "answers": answers, "heads": heads})
        yield Markup(b64encode(zlib.compress(content, level=3)).decode())
