"""Add the course to an nbgrader course directory as source notebooks."""

import hashlib
import re
from pathlib import Path
from typing import Any, NamedTuple

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.files import write_atomically
from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course, sources
from embedgrade.integrations.handout.naming import Name
from embedgrade.integrations.handout.texts import QUESTIONS, written_questions
from embedgrade.integrations.nbgrader.cells import ANSWER, CHECK, QUESTION
from embedgrade.integrations.nbgrader.directory import Directory
from embedgrade.integrations.nbgrader.record import read_record, write_record
from embedgrade.integrations.notebooks import Cell, exercise_cells, notebook_text

_SETUP = """\
from importlib.util import find_spec

if find_spec("{package}") or not find_spec("embedgrade"):
    # If this fails, install the wheel from your instructor: pip install {package}-*.whl
    from {package}.learner.notebook import next_hint
    from {package}.learner.validation import allow_imports, run_checks
else:  # the instructor's machine has the whole grader instead
    from embedgrade.learner.notebook import next_hint
    from embedgrade.learner.validation import allow_imports, run_checks

allow_imports()  # from the other notebooks in this folder, as they were last saved"""
# nbgrader prints hidden tests in its feedback, so they hold nothing but this import.
_TEST = """\
### BEGIN HIDDEN TESTS
from embedgrade.integrations.nbgrader.kernel import run_checks
### END HIDDEN TESTS
run_checks("{function}")"""
_NAME = re.compile(r"\w([\w .-]{0,98}\w)?")


class Added(NamedTuple):
    assignment: str
    folder: Path
    written: list[str]
    unchanged: list[str]
    edited: list[str]  # by the instructor, and so left as they are
    dropped: list[str]  # generated earlier, for exercises that are no longer chosen


def add_assignment(root: Path, name: str, settings: Settings, handout: str | None = None) -> Added:
    name = name or re.sub(r"\W+", "-", settings.title.lower())[:100].strip("-")
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name!r} cannot name an assignment. Give --assignment a name of letters, digits, "
            "spaces, dots and hyphens."
        )
    if not root.is_dir():
        raise UserError(f"There is no folder at {root}. Make one, or use `nbgrader quickstart`.")
    directory = Directory(root)
    course = load_course(settings)
    notebooks = source_notebooks(course, settings, Name.choose(handout, settings.title, course))
    kept = read_record(directory.root, name)
    added = Added(name, directory.source / name, [], [], [], [])
    added.folder.mkdir(parents=True, exist_ok=True)
    for file, text in notebooks.items():
        path, new = added.folder / file, _digest(text.encode())
        found = _digest(path.read_bytes()) if path.exists() else None
        if found not in (None, new, kept.written.get(file)):
            added.edited.append(file)
            continue
        if found != new:
            write_atomically(path, text.encode())
        (added.unchanged if found == new else added.written).append(file)
        kept.written[file] = new
    added.dropped.extend(
        file for file in kept.written if file not in notebooks and (added.folder / file).exists()
    )
    kept.settings, kept.submitted = settings, directory.options.submitted_directory
    write_record(directory.root, name, kept)
    return added


def source_notebooks(course: Course, settings: Settings, handout: Name) -> dict[str, str]:
    solutions = {source.solution.stem: source.solution for source in sources(settings)}
    setup = _SETUP.format(package=handout.package)
    notebooks = {}
    for exercise in course.exercises:
        solution = solutions[exercise.name].read_text("utf-8-sig")
        points = {f: settings.points.get(f, course.suite(f).points) for f in exercise.functions}
        cells = _with_roles(exercise_cells(handout.apply_to(exercise), solution, setup), points)
        notebooks[f"{exercise.name}.ipynb"] = notebook_text(cells)
    if settings.questions:
        notebooks["questions.ipynb"] = notebook_text(_question_cells(settings))
    return notebooks


def _with_roles(cells: list[Cell], points: dict[str, float]) -> list[Cell]:
    cells = [cell for cell in cells if cell.kind != "check" or cell.function]
    for cell in cells:
        function = cell.function
        if cell.kind == "setup":
            cell.metadata = role("setup", locked=True)
        elif cell.kind == "answer":
            cell.metadata = role(ANSWER + function, solution=True)
        elif cell.kind == "check":
            cell.source = _TEST.format(function=function)
            cell.metadata = role(CHECK + function, grade=True, locked=True, points=points[function])
    return cells


def _question_cells(settings: Settings) -> list[Cell]:
    """nbgrader replaces a written answer, here the marking guide, before it releases it."""
    asked = _by_heading(written_questions(settings)[0])
    guides = _by_heading((SOLUTIONS / QUESTIONS).read_text("utf-8"))
    cells = [Cell("lesson", "title", "# Written questions\n\nShow your reasoning.")]
    for number, (name, points) in enumerate(settings.questions.items()):
        key = re.sub(r"[^\w-]", "-", name, flags=re.ASCII)  # all that nbgrader allows in an ID
        key = key if name.isascii() else f"{key}-{number + 1}".lstrip("-")
        written = role(QUESTION + key, grade=True)
        written["nbgrader"] |= {"solution": True, "points": points}
        cells.append(Cell("lesson", f"question-{number}", f"## {name}\n\n{asked.get(name, '')}"))
        cells.append(Cell("lesson", f"answer-{number}", guides.get(name, ""), metadata=written))
    return cells


def _by_heading(markdown: str) -> dict[str, str]:
    parts = re.split(r"(?m)^## (.+)$", markdown)
    return {name: text.strip() for name, text in zip(parts[1::2], parts[2::2], strict=True)}


def role(grade_id: str, **flags: float) -> dict[str, Any]:
    usual = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    return {"nbgrader": {"schema_version": 3, "grade_id": grade_id, **usual, **flags}}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
