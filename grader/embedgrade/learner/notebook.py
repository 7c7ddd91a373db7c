"""The self-check in a notebook. It grades the cells that were run, not the file as saved."""

import atexit
import os
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

import msgspec

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.files import Files, is_clutter, is_code
from embedgrade.core.verdict import Verdict
from embedgrade.course import load_course
from embedgrade.engine.grader import Grader
from embedgrade.learner import workspace
from embedgrade.learner.hints import reveal
from embedgrade.learner.selfcheck import self_checker
from embedgrade.learner.siblings import prefer_notebooks_to_stubs
from embedgrade.loader.answers import find_answers
from embedgrade.loader.cells import Unreadable
from embedgrade.loader.program import Program
from embedgrade.loader.statements import Definition, Statement, read_statements

_running = ExitStack()
atexit.register(_running.close)


@dataclass(repr=False)
class Feedback:
    """A verdict that Jupyter shows as HTML, and anything else as text."""

    verdict: Verdict
    course: Course

    def _repr_html_(self) -> str:
        from embedgrade.reports.feedback import verdict_fragment

        return verdict_fragment(self.verdict, self.course)

    def __repr__(self) -> str:
        from embedgrade.learner.screen import as_text, verdict_screen

        return as_text(verdict_screen(self.verdict, self.course))


def self_check(*names: str) -> None:
    """Check functions or exercises by name, or all that this notebook defines, and show how."""
    feedback = Feedback(current_verdict(*names), _course())
    sys.modules["IPython.display"].display(feedback)


def next_hint(function: str) -> None:
    """Reveal one more hint for a function."""
    hints, total = reveal(Path.cwd(), _course(), function)
    for number, text in enumerate(hints, start=1):
        print(f"Hint {number} of {total}: {text}")


def link_notebooks() -> None:
    """Make `from glove import glove_weight` mean glove.ipynb, unless glove.py has work in it."""
    prefer_notebooks_to_stubs(Path.cwd(), _course().homes)


def current_verdict(*names: str) -> Verdict:
    """What `self_check` shows."""
    course = _course()
    # `lookup` is an exercise too, but a cell's check means the function.
    wanted = [f for n in names for f in ([n] if n in course.functions else course.select(n))]
    name = _notebook_name(course.homes[wanted[0]] if wanted else "notebook")
    files = _files_beside() | {name: _cells_run(set(course.homes))}
    work = find_answers(files, course.homes, live=name)
    here = {function for function, answer in work.answers.items() if answer.path == name}
    wanted = wanted or [f for f in course.functions if f in here] or course.functions
    # Slips in files that these functions do not use are not this cell's business.
    used = {name, *Program(work, wanted).modules}
    try:
        verdict = _grader().grade({path: files[path] for path in used}, wanted, live=name)
    except BaseException:  # an interrupt may have cut the talk with a worker short
        _grader.cache_clear()
        _running.close()
        raise
    verdict.flags = [work.flags[function] for function in wanted if function in work.flags]
    return verdict


@cache
def _course() -> Course:
    return load_course(workspace.settings_of(workspace.find_root()))


@cache
def _grader() -> Grader:
    settings = workspace.settings_of(workspace.find_root())
    return _running.enter_context(self_checker(_course(), settings))


def _notebook_name(exercise: str) -> str:
    """The name that Jupyter tells its kernels, so that the cells run replace the saved ones."""
    told = PurePath(os.environ.get("JPY_SESSION_NAME", "")).name
    return told if told.endswith(".ipynb") and Path(told).exists() else f"{exercise}.ipynb"


def _files_beside() -> Files:
    """Not the folders below, one of which may be a whole mounted drive."""
    files = {}
    for path in Path.cwd().iterdir():
        if is_code(path.name) and not is_clutter(path.name) and path.is_file():
            with suppress(OSError):
                files[path.name] = path.read_bytes()
    return files


def _cells_run(functions: set[str]) -> bytes:
    """The kernel's history as a notebook, in which a cell's number is its execution count."""
    ipython = sys.modules.get("IPython")
    if not (shell := ipython and ipython.get_ipython()):
        raise UserError("This check is for notebooks. In a terminal, run `embedgrade check`.")
    cells: list[str] = []
    redefined: set[str] = set()
    for cell in reversed(shell.history_manager.input_hist_raw[1:]):
        statements = _statements(cell)
        lines = cell.split("\n")
        defined = {s: s.binds & functions for s in statements if _is_definition(s)}
        outdated = [s for s, names in defined.items() if names and names <= redefined]
        if any(s.error for s in statements):
            # It never ran. It matters only while it is the latest try at some function.
            outdated = [s for s in statements if s in outdated or not defined.get(s)]
        for statement in outdated:
            count = statement.text.count("\n") + 1
            lines[statement.line - 1 : statement.line - 1 + count] = [""] * count
        redefined.update(*defined.values())
        cells.append("\n".join(lines).rstrip())
    return _notebook(cells[::-1])


def _is_definition(statement: Statement) -> bool:
    return statement.node is None or isinstance(statement.node, Definition)


@cache
def _statements(cell: str) -> list[Statement]:
    try:
        return read_statements("cell.ipynb", _notebook([cell]))[0]
    except Unreadable:
        return []


def _notebook(cells: list[str]) -> bytes:
    return msgspec.json.encode({"cells": [{"cell_type": "code", "source": c} for c in cells]})
