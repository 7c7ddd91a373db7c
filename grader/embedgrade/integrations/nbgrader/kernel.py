"""What a test cell runs under nbgrader's own autograde, and in the source notebooks.

It grades the files that were handed in, as `grade` does, and takes nothing from the kernel.
"""

import atexit
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

import msgspec

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.unpack import read_folder
from embedgrade.course import load_course
from embedgrade.engine.grader import Grader
from embedgrade.engine.setup import Setup
from embedgrade.integrations.nbgrader import record
from embedgrade.integrations.nbgrader.cells import CHECK, points_in, read_notebooks
from embedgrade.integrations.nbgrader.credit import cell_output, credit
from embedgrade.learner.validation import is_autograde, work_folder

_running = ExitStack()
atexit.register(_running.close)


@dataclass
class Output:
    data: dict[str, str]

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self.data


class _Job(NamedTuple):
    work: Path
    points: dict[str, float]
    course: Course
    grader: Grader


def run_checks(function: str) -> Output:
    try:
        output = _grade(function)
    except BaseException as error:  # nbgrader's own time limit arrives as KeyboardInterrupt
        _job.cache_clear()
        _running.close()
        if not is_autograde():
            raise
        # An exception would be a zero. On a score above the maximum, nbgrader reports the
        # submission as failed and leaves it ungraded.
        output = {"text/html": f"The grader failed: {escape(repr(error))}", "text/plain": "inf"}
    # nbgrader gives nothing for a cell with anything on stderr, such as a warning.
    sys.modules["IPython.display"].clear_output()
    return Output(output)


def _grade(function: str) -> dict[str, str]:
    job = _job()
    verdict = job.grader.grade(read_folder(job.work), [function])
    verdict.notes = []  # they are about whole files, and the cells' own outputs tell the same
    score = credit(verdict.functions[function], job.points[function])
    return cell_output(verdict, job.course, score)


@cache
def _job() -> _Job:
    here = Path(sys.modules["IPython"].get_ipython().starting_dir)  # whatever `%cd` has done
    root = next((folder for folder in here.parents if (folder / record.FOLDER).is_dir()), None)
    if root is None:
        raise UserError(f"Run `embedgrade nbgrader` on the course directory that holds {here}.")
    kept = record.read_record(root, here.name)
    points = points_in(read_notebooks(here), CHECK)  # which the instructor may have changed
    settings = msgspec.structs.replace(kept.settings, exercises=[], points=points)
    course = load_course(settings)
    scratch = Path(_running.enter_context(tempfile.TemporaryDirectory(prefix="embedgrade-")))
    grader = _running.enter_context(Grader(Setup(course, settings, kept.seed, scratch, None)))
    return _Job(work_folder(here, kept.submitted), points, course, grader)
