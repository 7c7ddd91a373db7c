"""Write scores through nbgrader's own models, touching only what differs.

Gradebook's methods commit after every row, which costs more than the grading. So this reads the
assignment's rows at once, and writes what has changed in one transaction.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from embedgrade.core.errors import UserError
from embedgrade.integrations.nbgrader.assignment import Assignment

Row = dict[str, Any]
_NO_RESPONSE = "No response."


class Marked(NamedTuple):
    """One learner's notebook."""

    scores: dict[str, float]  # by cell
    comments: dict[str, str]  # the instructor's, by cell
    answered: set[str]  # the cells that may have an answer
    is_new: bool  # whether it looks different from when staff last saw it


class Graded(NamedTuple):
    learner: str
    timestamp: datetime | None
    notebooks: dict[str, Marked]
    late_penalty: float | None  # None leaves it to nbgrader's due date and plugin


class _Table:
    """Some columns of one model's rows, and what is to be written back."""

    def __init__(self, model: Any, key: list[str], columns: list[str]) -> None:
        self._model, self._key, self._columns = model, key, ["id", *key, *columns]
        self._rows: dict[tuple[str, ...], Row] = {}
        self._new: dict[str, Row] = {}
        self._changed: dict[str, Row] = defaultdict(dict)

    def read(self, session: Any, condition: Any) -> None:
        query = select(*(getattr(self._model, name) for name in self._columns)).where(condition)
        for found in session.execute(query):
            row = dict(zip(self._columns, found, strict=True))
            self._rows[tuple(row[name] for name in self._key)] = row

    def row(self, *key: str) -> Row:
        """The row with this key, made if there is none."""
        if key not in self._rows:
            row: Row = dict.fromkeys(self._columns) | dict(zip(self._key, key, strict=True))
            row["id"] = api.new_uuid()
            self._rows[key] = self._new[row["id"]] = row
        return self._rows[key]

    def set(self, row: Row, **values: object) -> None:
        for name, value in values.items():
            if row[name] != value and row["id"] not in self._new:
                self._changed[row["id"]] |= {"id": row["id"], name: value}
            row[name] = value

    def write(self, session: Any) -> None:
        if self._new:
            session.execute(insert(self._model.__table__), list(self._new.values()))
        if self._changed:
            session.execute(update(self._model), list(self._changed.values()))


class Gradebook:
    def __init__(self, book: Any, assignment: Assignment) -> None:
        self._session, self._config = book.db, assignment.directory.config
        try:
            self._assignment = book.find_assignment(assignment.name)
        except api.MissingEntry:
            raise assignment.not_generated() from None
        self._notebooks = {notebook.name: notebook for notebook in self._assignment.notebooks}
        stored = {
            name: {cell.name: cell.max_score for cell in notebook.grade_cells}
            for name, notebook in self._notebooks.items()
        }
        released = {
            name: {c.id: c.role["points"] for c in notebook.cells if c.role.get("grade")}
            for name, notebook in assignment.notebooks.items()
        }
        if stored != released:
            raise assignment.not_generated()
        self.students: set[str] = set(self._session.scalars(select(api.Student.id)))
        self._submissions = _Table(
            api.SubmittedAssignment, ["assignment_id", "student_id"], ["timestamp", "extension"]
        )
        self._submitted = _Table(
            api.SubmittedNotebook, ["assignment_id", "notebook_id"], ["late_submission_penalty"]
        )
        scores = ["auto_score", "manual_score", "extra_credit", "needs_manual_grade"]
        self._grades = _Table(api.Grade, ["notebook_id", "cell_id"], scores)
        self._comments = _Table(api.Comment, ["notebook_id", "cell_id"], ["auto_comment"])

    def write(self, graded: list[Graded]) -> int:
        """Return how many learners have a cell that waits for staff."""
        session, notebooks = self._session, self._notebooks.values()
        cells = [cell.id for notebook in notebooks for cell in notebook._base_cells]
        ours = api.SubmittedAssignment.assignment_id == self._assignment.id
        self._submissions.read(session, ours)
        self._submitted.read(
            session, api.SubmittedNotebook.notebook_id.in_(n.id for n in notebooks)
        )
        self._grades.read(session, api.Grade.cell_id.in_(cells))
        self._comments.read(session, api.Comment.cell_id.in_(cells))
        late = AssignLatePenalties(config=self._config)
        late.init_plugin()
        waiting = sum([self._enter(work, late.plugin_inst) for work in graded])
        session.add_all(api.Student(id=w.learner) for w in graded if w.learner not in self.students)
        session.flush()
        for table in (self._submissions, self._submitted, self._grades, self._comments):
            table.write(session)
        session.commit()
        return waiting

    def _enter(self, work: Graded, plugin: Any) -> bool:
        submission = self._submissions.row(self._assignment.id, work.learner)
        resubmitted = submission["timestamp"] != work.timestamp
        self._submissions.set(submission, timestamp=work.timestamp)
        seconds_late = self._seconds_late(submission)
        owed, waiting = work.late_penalty, False
        for name, notebook in self._notebooks.items():
            submitted = self._submitted.row(submission["id"], notebook.id)
            marked = work.notebooks[name]
            grades = self._enter_cells(submitted["id"], notebook, marked, resubmitted)
            waiting |= any(grade["needs_manual_grade"] for grade in grades)
            score, penalty = sum(map(_score, grades)), owed
            if owed is None and seconds_late > 0:
                penalty = plugin.late_submission_penalty(work.learner, score, seconds_late)
            penalty = max(0, min(penalty or 0, score))
            owed = owed and owed - penalty  # what one notebook cannot pay, the next one does
            self._submitted.set(submitted, late_submission_penalty=penalty or None)
        return waiting

    def _seconds_late(self, submission: Row) -> float:
        due, timestamp = self._assignment.duedate, submission["timestamp"]
        extension = submission["extension"] or timedelta()
        return (timestamp - due - extension).total_seconds() if due and timestamp else 0

    def _enter_cells(
        self, submitted: str, notebook: Any, marked: Marked, resubmitted: bool
    ) -> list[Row]:
        written = {cell.name for cell in notebook.solution_cells}
        for cell in notebook.solution_cells + notebook.task_cells:
            is_blank = cell.name in written and cell.name not in marked.answered
            comment = marked.comments.get(cell.name, _NO_RESPONSE if is_blank else None)
            self._comments.set(self._comments.row(submitted, cell.id), auto_comment=comment)
        grades = []
        for cell in notebook.grade_cells + notebook.task_cells:
            grade = self._grades.row(submitted, cell.id)
            # A test of the instructor's own keeps its score until there is new work.
            score = None if resubmitted or cell.name in written else grade["auto_score"]
            if cell.name in written and cell.name not in marked.answered:
                score = 0.0
            score = marked.scores.get(cell.name, score)
            is_first = grade["needs_manual_grade"] is None
            if is_first or resubmitted or marked.is_new or score != grade["auto_score"]:
                # As in nbgrader, a manual score stays, and is flagged for a second look.
                unsure = score is None or grade["manual_score"] is not None
                self._grades.set(grade, auto_score=score, needs_manual_grade=unsure)
            grades.append(grade)
        return grades


def _score(grade: Row) -> float:
    score = grade["auto_score"] if grade["manual_score"] is None else grade["manual_score"]
    return 0 if score is None else float(score + (grade["extra_credit"] or 0))


@contextmanager
def open_gradebook(assignment: Assignment) -> Iterator[Gradebook]:
    options = assignment.directory.options
    try:
        with (
            assignment.directory.as_current(),
            api.Gradebook(options.db_url, options.course_id) as book,
        ):
            yield Gradebook(book, assignment)
    except (SQLAlchemyError, api.InvalidEntry) as error:
        raise UserError(
            f"Cannot use nbgrader's gradebook: {str(error).partition(chr(10))[0]}. Once that is "
            "put right, the same command goes on from what is already graded."
        ) from error
