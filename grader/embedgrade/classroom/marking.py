"""A verdict for every submission: the kept one if nothing has changed, and else a new one."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, cast

import msgspec

from embedgrade.classroom.store import Store
from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.files import Files, is_code
from embedgrade.core.unpack import Work, unpack
from embedgrade.core.verdict import Verdict
from embedgrade.engine.pool import grade_many
from embedgrade.engine.setup import Setup
from embedgrade.lms.model import Submission

Progress = Callable[[int, int], None]
"""Told how many submissions are done, and how many there are."""

_MAX_UNREAD_SHOWN = 10
_REFUSED = "The upload was refused. "


@dataclass(slots=True)
class Mark:
    verdict: Verdict | None = None
    fault: str = ""  # why there is no verdict
    flags: list[str] = field(default_factory=list)  # about files that could not be read
    has_code: bool = True


class Marks(NamedTuple):
    by_id: dict[str, Mark]
    graded: int  # in this run; the others' verdicts were kept
    failed: int  # through a fault of the grader


def mark_all(
    submissions: list[Submission], setup: Setup, store: Store, jobs: int, progress: Progress
) -> Marks:
    marks = {submission.id: Mark() for submission in submissions}
    sharing: dict[str, list[Mark]] = defaultdict(list)  # equal work is graded once
    finished = store.keys()
    kept, conditions = finished.copy(), _conditions(setup)
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(done, len(submissions))

    def new_work() -> Iterator[tuple[str, Files]]:
        for submission in submissions:
            mark = marks[submission.id]
            try:
                files, unread = _read(submission)
            except UserError as refusal:
                mark.fault = f"{_REFUSED}{refusal}"
                advance(1)
                continue
            mark.flags = unread[:_MAX_UNREAD_SHOWN]
            mark.has_code = any(map(is_code, files))
            key = _key(conditions, files)
            sharing[key].append(mark)
            if key in finished:
                advance(1)
            elif len(sharing[key]) == 1:
                yield key, files

    faults = {}
    advance(0)
    outcomes = grade_many(new_work(), setup, jobs)
    with closing(cast(Generator[Any], outcomes)):
        for key, outcome in outcomes:
            if isinstance(outcome, GraderFault):
                faults[key] = f"The grader failed, and will try again on its next run. {outcome}"
            else:
                store.keep(key, outcome)
            finished.add(key)
            advance(len(sharing[key]))

    parts: dict[Any, Any] = {}
    for key, alike in sharing.items():
        verdict = None if key in faults else _sharing_parts(store.verdict(key), parts)
        for mark in alike:
            if verdict and mark.flags and not _is_started(verdict):
                mark.fault, mark.flags = _REFUSED + " ".join(mark.flags), []
            else:
                mark.verdict, mark.fault = verdict, faults.get(key, "")
    failed = sum(len(sharing[key]) for key in faults)
    graded = sum(bool(mark.verdict) for key in sharing.keys() - kept for mark in sharing[key])
    return Marks(marks, graded, failed)


def _read(submission: Submission) -> Work:
    work = unpack(submission.entries)
    if work.unread and not any(map(is_code, work.files)):
        raise UserError(" ".join(work.unread[:_MAX_UNREAD_SHOWN]))
    return work


def _is_started(verdict: Verdict) -> bool:
    """If not, the answers are likely to be in a file that could not be read: that is no zero."""
    return any(result.status != "missing" for result in verdict.functions.values())


def _conditions(setup: Setup) -> bytes:
    """All that a verdict depends on besides the files. A new setting counts until left out here."""
    settings = msgspec.structs.replace(
        setup.settings, title="", questions={}, late=None, exercises=[], exercise_folders=[]
    )
    course, confined = setup.course, setup.confinement is not None
    facts = [course.version, course.functions, str(setup.seed), confined, settings, _libraries()]
    return msgspec.json.encode(facts, order="deterministic")


def _libraries() -> list[str]:
    """With their versions. An answer may have failed for want of one that is now installed."""
    folders = {Path(path) for path in sys.path if path.endswith("-packages")}
    names = {found.name for folder in folders for found in folder.glob("*.dist-info")}
    return [sys.version, *sorted(names)]


def _key(conditions: bytes, files: Files) -> str:
    digests = {path: hashlib.sha256(content).digest() for path, content in files.items()}
    return hashlib.sha256(conditions + msgspec.json.encode(digests, order="sorted")).hexdigest()


def _sharing_parts(verdict: Verdict, parts: dict[Any, Any]) -> Verdict:
    """Most of a verdict is the same as in many others. One copy keeps a large class in memory."""
    for result in verdict.functions.values():
        result.checks = parts.setdefault(tuple(result.checks), result.checks)
        result.diagnoses = parts.setdefault(tuple(result.diagnoses), result.diagnoses)
        result.lesson = parts.setdefault(result.lesson, result.lesson)
        result.exercise = parts.setdefault(result.exercise, result.exercise)
    return verdict
