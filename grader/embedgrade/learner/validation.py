"""What the notebooks of an nbgrader assignment import. It is part of the learners' wheel."""

import os
import sys
from functools import cache
from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.course import load_course
from embedgrade.learner import workspace
from embedgrade.learner.notebook import Feedback, current_verdict
from embedgrade.learner.siblings import import_from_notebooks


class NotPassing(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through this package."""
        return list(self.args)


def run_checks(function: str) -> None:
    """The self-check, which here must raise for `nbgrader validate` to see a failure."""
    if is_autograde():  # a learner's own call would put hidden checks' inputs in the feedback
        return
    verdict = current_verdict(function)
    sys.modules["IPython.display"].display(Feedback(verdict, _course()))
    result = verdict.functions[function]
    if result.status != "passed":
        problem = result.example.problem if result.example else ""
        reasons = [result.message, *(named.summary for named in result.diagnoses), problem]
        raise NotPassing(f"{function} does not pass yet.", *filter(None, reasons))


def allow_imports() -> None:
    import_from_notebooks(work_folder(Path.cwd()), _course().homes)


def is_autograde() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def work_folder(here: Path, submitted: str = "submitted") -> Path:
    """autograde runs in autograded/LEARNER/ASSIGNMENT/, which gets its notebooks one by one."""
    return here.parents[2] / submitted / here.parent.name / here.name if is_autograde() else here


@cache
def _course() -> Course:
    return load_course(workspace.settings_of(workspace.find_root()))
