"""`grade` on an nbgrader course: the work of `nbgrader autograde`, from our own results."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import msgspec
from nbgrader.utils import parse_utc

from embedgrade.classroom.batch import Options, Outcome
from embedgrade.classroom.overrides import TOTAL
from embedgrade.core.course import Course
from embedgrade.core.files import write_atomically
from embedgrade.core.results import Student
from embedgrade.core.unpack import READ_ERRORS, Entry, list_folder
from embedgrade.core.verdict import Verdict
from embedgrade.integrations.nbgrader.assignment import Assignment
from embedgrade.integrations.nbgrader.autograded import Template
from embedgrade.integrations.nbgrader.cells import (
    ANSWER,
    CHECK,
    NOT_A_NOTEBOOK,
    QUESTION,
    Cell,
    parse_notebook,
)
from embedgrade.integrations.nbgrader.credit import cell_output, credit
from embedgrade.integrations.nbgrader.gradebook import Graded, Marked, open_gradebook
from embedgrade.integrations.nbgrader.record import read_record
from embedgrade.loader.cells import is_notebook

_TIMESTAMP, _SECRET = "timestamp.txt", "submission_secret.txt"
_MAX_RECEIPT_BYTES = 1000


@dataclass
class Report:
    entered: int = 0
    rewritten: int = 0  # learners whose files in autograded/ are new
    waiting: int = 0  # learners with a cell for staff to score or look at again
    ungraded: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # by nbgrader's configuration
    totals: list[str] = field(default_factory=list)  # set in overrides.csv
    stale_feedback: bool = False


def prepare(assignment: Assignment, options: Options, use_recorded: bool) -> Options:
    """The options with which to grade. Fails now if the gradebook could not take the scores."""
    directory = assignment.directory
    with open_gradebook(assignment):
        kept = read_record(directory.root, assignment.name)
    return replace(
        options,
        submissions=directory.submitted,
        assignment=assignment.name,
        settings=assignment.settings(kept.settings if use_recorded else options.settings),
        seed=kept.seed if options.seed is None else options.seed,
        private=(directory.root,),
    )


def enter_results(assignment: Assignment, outcome: Outcome) -> Report:
    directory, report = assignment.directory, Report()
    writer = _Writer(assignment, outcome.course)
    excluded = directory.options.student_id_exclude.split(",")
    may_enrol = directory.config.Autograde.get("create_student", True)
    with open_gradebook(assignment) as book:
        graded = []
        for student in outcome.results.students:
            if student.id in excluded or not (may_enrol or student.id in book.students):
                report.left_out.append(student.id)
            elif student.raw_score is None or not (directory.submitted / student.id).is_dir():
                report.ungraded.append(student.id)
            else:
                graded.append(writer.write(student))
            if any(o.item == TOTAL and o.score is not None for o in student.overrides):
                report.totals.append(student.id)
        report.waiting = book.write(graded)
    rewritten = [w.learner for w in graded if any(n.is_new for n in w.notebooks.values())]
    report.entered, report.rewritten = len(graded), len(rewritten)
    report.stale_feedback = any(directory.feedback.glob(f"*/{assignment.name}/"))
    return report


class _Writer:
    """Fills autograded/."""

    def __init__(self, assignment: Assignment, course: Course) -> None:
        self._directory, self._name = assignment.directory, assignment.name
        self._course = course
        self._templates = {name: Template(each) for name, each in assignment.notebooks.items()}
        self._is_shared = assignment.directory.options.groupshared
        self._output = lru_cache(maxsize=2048)(self._render)  # most results recur across a class

    def write(self, student: Student) -> Graded:
        handed_in = self._directory.submitted / student.id / self._name
        entries = {entry.path: entry for entry in list_folder(handed_in)}
        folder = self._directory.autograded / student.id / self._name
        self._make(folder)
        # A learner's other files stay behind, since formgrader would serve them as they are.
        receipts = dict(_receipts(entries))
        timestamp = _time(receipts.get(_TIMESTAMP, b""))
        if not timestamp:
            receipts.pop(_TIMESTAMP, None)
            (folder / _TIMESTAMP).unlink(missing_ok=True)
        for name, content in receipts.items():
            self._put(folder / name, content)
        found = self._find_notebooks(entries)
        notebooks = {name: self._notebook(student, name, found[name], folder) for name in found}
        return Graded(student.id, timestamp, notebooks, student.penalty_due)

    def _find_notebooks(self, entries: dict[str, Entry]) -> dict[str, list[Cell]]:
        """The cells of each notebook, or of its copy under another name if the work is there."""
        templates = self._templates
        found = {name: _cells(entries.pop(f"{name}.ipynb", None)) for name in templates}
        for path in sorted(filter(is_notebook, entries), reverse=True):
            if lacking := [name for name in found if not templates[name].changed(found[name])]:
                cells = _cells(entries[path])
                found |= {name: cells for name in lacking if templates[name].is_copy(cells)}
        return found

    def _notebook(self, student: Student, name: str, cells: list[Cell], folder: Path) -> Marked:
        template = self._templates[name]
        by_hand = {o.item: o.score for o in student.overrides if o.score is not None}
        scores = {QUESTION + item: score for item, score in by_hand.items()}
        answered, outputs, sources = template.answered(cells), {}, {}
        notes = [note for note in student.notes if self._concerns(note, name)]
        for function, points in template.released.points(CHECK).items():
            result = student.functions[function]
            score = scores[CHECK + function] = by_hand.get(function, credit(result, points))
            flags = [flag for flag in student.flags if flag.startswith(f"`{function}`")]
            notes += [o.comment for o in student.overrides if o.item == function and o.comment]
            shown = Verdict({function: msgspec.structs.replace(result, source="")}, notes, flags)
            outputs[function], notes = self._output(msgspec.msgpack.encode(shown), score), []
            if result.status != "missing":  # even if the answer is not in its own cell
                answered.add(ANSWER + function)
                sources[function] = result.source
        is_new = self._put(folder / f"{name}.ipynb", template.fill(cells, outputs, sources))
        comments = {QUESTION + o.item: o.comment for o in student.overrides if o.comment}
        return Marked(scores, comments, answered, is_new)

    def _render(self, verdict: bytes, score: float) -> dict[str, str]:
        return cell_output(msgspec.msgpack.decode(verdict, type=Verdict), self._course, score)

    def _concerns(self, note: str, notebook: str) -> bool:
        named = [name for name in self._templates if f"{name}.ipynb" in note]
        return not named or notebook in named

    def _make(self, folder: Path) -> None:
        for each in (self._directory.autograded, folder.parent, folder):
            if not each.is_dir():
                each.mkdir(parents=True)
                if self._is_shared:
                    each.chmod(0o2775)

    def _put(self, path: Path, content: bytes) -> bool:
        with suppress(FileNotFoundError):
            if path.read_bytes() == content:
                return False
        write_atomically(path, content)
        path.chmod(0o664 if self._is_shared else 0o444)  # as nbgrader leaves them
        return True


def _receipts(entries: dict[str, Entry]) -> Iterator[tuple[str, bytes]]:
    """What the exchange added to a submission, which release_feedback needs again."""
    for name in (_TIMESTAMP, _SECRET):
        if name in entries and 0 < entries[name].size <= _MAX_RECEIPT_BYTES:
            with suppress(*READ_ERRORS):
                yield name, entries[name].read()


def _time(text: bytes) -> datetime | None:
    with suppress(ValueError, OverflowError):
        time: datetime = parse_utc(text.decode().strip())
        return time
    return None


def _cells(entry: Entry | None) -> list[Cell]:
    with suppress(*READ_ERRORS, *NOT_A_NOTEBOOK):  # the verdict's notes say so
        return parse_notebook(entry.read()).cells if entry else []
    return []
