"""One run of `grade`, as a plain function."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from embedgrade.classroom import overrides
from embedgrade.classroom.deadline import Deadline
from embedgrade.classroom.marking import Mark, Marks, Progress, mark_all
from embedgrade.classroom.output import Output, page_names
from embedgrade.classroom.pages import add_pages
from embedgrade.classroom.scoring import Scheme
from embedgrade.classroom.store import DATABASE, PRIVATE, Store, open_store
from embedgrade.classroom.tables import Move, grades_table, moves_table, write_results
from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.results import Results
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.engine.setup import Confinement, Setup, require_sandbox
from embedgrade.lms.download import Download, open_download
from embedgrade.lms.model import Submission, Wanted
from embedgrade.lms.roster import Roster, read_roster
from embedgrade.lms.uploads import Upload, Uploads, write_feedback_zip

CLASS_PAGE, GRADES, RESULTS, MOVED = "index.html", "grades.csv", "results.json", "moved.csv"
MOST_MOVES_TOLD = 20  # any more go into a file


def get_core_count() -> int:
    return os.process_cpu_count() or 1


@dataclass(frozen=True)
class Options:
    submissions: Path
    out: Path
    settings: Settings = field(default_factory=Settings)
    course_file: Path | None = None  # where `settings` came from, to keep it from learners' code
    gradebook: Path | None = None
    assignment: str = ""
    jobs: int = field(default_factory=get_core_count)
    seed: int | None = None
    sandbox: bool = True
    private: tuple[Path, ...] = ()  # more folders to keep from learners' code


@dataclass(frozen=True)
class Outcome:
    results: Results
    course: Course
    format: str  # the download's
    assignment: str  # if the download names it
    graded: int  # in this run
    failed: int  # through a fault of the grader; the next run tries them again
    is_regrade: bool  # if so, the next three compare with the last run into the same folder
    moved: list[Move]
    new: list[str]
    gone: list[str]
    unmatched: list[str]  # learners without a row of their own in the gradebook
    unscored: list[str]  # learners whose written answers have no score yet
    uploads: list[Upload]


def grade_class(options: Options, progress: Progress = lambda done, total: None) -> Outcome:
    """Grade what has changed since the last run into `options.out`, and write every report."""
    settings = options.settings
    course = load_course(settings)
    deadline = Deadline(settings.late) if settings.late else None
    own_files = [path for path in (options.out, options.gradebook, options.course_file) if path]
    confinement = None
    if options.sandbox:
        private = (options.submissions, *own_files, *options.private)
        confinement = Confinement([path.resolve() for path in private])
        require_sandbox(confinement)
    if options.out.resolve() == options.submissions.resolve():
        raise UserError("--out is the submissions folder itself. Name another, or one inside it.")
    wanted = Wanted(options.assignment, (settings.title,))
    # Results that were put among the submissions under another name are not a learner either.
    found = options.submissions.glob(f"*/{PRIVATE}/{DATABASE}")
    other_outs = [
        out for path in found if (out := path.parents[1]).resolve() != options.out.resolve()
    ]
    with open_download(options.submissions, wanted, own_files + other_outs) as download:
        download.unclaimed.extend(f"{out.name}/" for out in other_outs)
        _require_a_class(options.submissions, download, course)
        roster = None
        if options.gradebook:
            wanted = wanted._replace(guesses=(download.assignment, settings.title))
            roster = read_roster(options.gradebook, download, wanted)
        with open_store(options.out) as store:
            setup = Setup(course, settings, store.seed(options.seed), store.scratch, confinement)
            return _Run(options, setup, store, download, roster).run(deadline, progress)


def _require_a_class(path: Path, download: Download, course: Course) -> None:
    exercises = set(course.homes.values())
    named_so = [submission.id in exercises for submission in download.submissions]
    if 2 * sum(named_so) > len(named_so):
        raise UserError(f"{path} holds one learner's work. Give the folder that it lies in.")


class _Run:
    def __init__(
        self,
        options: Options,
        setup: Setup,
        store: Store,
        download: Download,
        roster: Roster | None,
    ) -> None:
        self.options, self.setup, self.store = options, setup, store
        self.download, self.roster = download, roster
        self.submissions = sorted(
            roster.submissions if roster else download.submissions, key=_order
        )
        self.absent = roster.absent if roster else []
        self.uploads = Uploads(download, roster, setup.settings.title)
        self.output = Output(options.out, store)

    def run(self, deadline: Deadline | None, progress: Progress) -> Outcome:
        course, settings = self.setup.course, self.setup.settings
        adjustments = self._read_overrides(deadline)
        # Work that came by email, say, has scores and no submission.
        by_hand = {key for key, own in adjustments.items() if own.scores_by_hand}
        absent = [s for s in self.absent if s.id not in by_hand]
        learners = self.submissions + [s for s in self.absent if s.id in by_hand]
        pages = page_names(learner.id for learner in learners)
        self.output.require_free(
            [CLASS_PAGE, GRADES, RESULTS, *self.uploads.names, *pages.values()]
        )

        marks = mark_all(self.submissions, self.setup, self.store, self.options.jobs, progress)
        scheme = Scheme(self._points(marks), settings.questions, deadline)
        students = [
            scheme.student(
                learner,
                marks.by_id.get(learner.id, Mark()),
                adjustments.get(learner.id, overrides.Adjustments()),
                pages[learner.id],
            )
            for learner in learners
        ]
        results = Results(
            title=settings.title,
            students=students,
            absent=[f"{s.name} ({s.id})" if s.name not in ("", s.id) else s.id for s in absent],
            unclaimed=self.download.unclaimed,
        )
        self._write_reports(results, absent, scheme)
        uploads = self._write_uploads(results, scheme.maximum)
        before, after = self.store.scores(), {s.id: s.score for s in students}
        moved = [
            Move(s.id, s.name, before[s.id], s.score)
            for s in students
            if before.get(s.id, s.score) != s.score
        ]
        if len(moved) > MOST_MOVES_TOLD:
            self.output.add(MOVED, moves_table(moved))
        self.output.commit(after)
        return Outcome(
            results,
            course,
            self.download.format.name,
            self.download.assignment,
            marks.graded,
            marks.failed,
            is_regrade=bool(before),
            moved=moved,
            new=[learner for learner in after if before and learner not in before],
            gone=[learner for learner in before if learner not in after],
            unmatched=self.roster.unmatched if self.roster else [],
            unscored=[s.id for s in students if scheme.unscored(s)],
            uploads=uploads,
        )

    def _read_overrides(self, deadline: Deadline | None) -> dict[str, overrides.Adjustments]:
        path, settings = self.options.out / overrides.NAME, self.setup.settings
        blank = overrides.template(self.submissions, settings)
        self.output.start_for_user(overrides.NAME, blank)
        if path.stat().st_size == len(blank) and path.read_bytes() == blank:
            return {}
        learners = self.submissions + self.absent
        return overrides.read_overrides(path, learners, self.setup.course, settings, deadline)

    def _points(self, marks: Marks) -> dict[str, float]:
        for mark in marks.by_id.values():
            if mark.verdict:  # which spares the import of torch
                return {name: result.max_score for name, result in mark.verdict.functions.items()}
        course, points = self.setup.course, self.setup.settings.points
        return {name: points.get(name, course.suite(name).points) for name in course.functions}

    def _write_reports(self, results: Results, absent: list[Submission], scheme: Scheme) -> None:
        output, course = self.output, self.setup.course
        output.add(GRADES, grades_table(results.students, absent, scheme))
        with output.stream(RESULTS) as stream:
            write_results(stream, results)
        add_pages(output, CLASS_PAGE, results, output.digest(RESULTS), course)

    def _write_uploads(self, results: Results, maximum: float) -> list[Upload]:
        scores = {s.id: s.score for s in results.students if s.score is not None}
        written = []
        if grades := self.uploads.grades(scores, maximum):
            upload, content = grades
            self.output.add(upload.name, content)
            written.append(upload)
        if upload_of_pages := self.uploads.feedback:
            pages = {s.id: self.output.path(s.feedback) for s in results.students}
            with self.output.stream(upload_of_pages.name) as stream:
                write_feedback_zip(stream, self.submissions, pages)
            written.append(upload_of_pages)
        return written


def _order(submission: Submission) -> tuple[list[str], str]:
    """By name, with "Learner 9" ahead of "Learner 10", however the download was packed."""
    parts = re.split(r"(\d+)", (submission.name or submission.id).casefold())
    return [part.zfill(20) if part.isdigit() else part for part in parts], submission.id
