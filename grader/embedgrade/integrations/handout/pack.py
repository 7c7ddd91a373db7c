"""Turn a course's public checks into files, on all cores."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import msgspec

from embedgrade.core.course import Course, Exercise
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings
from embedgrade.core.suite import Suite
from embedgrade.course import load_course
from embedgrade.engine.interpreter import (
    Channel,
    exit_with_parent,
    receive_message,
    start_interpreter,
)
from embedgrade.engine.setup import CAN_FORK
from embedgrade.integrations.handout.memo import remembered
from embedgrade.integrations.handout.packed import Index, packed_files
from embedgrade.integrations.handout.packed_suite import PackedSuite
from embedgrade.integrations.handout.public import public_checks, with_mistakes
from embedgrade.learner.selfcheck import PRACTICE_SEED

_MAX_JOBS = 4  # more would only wait for the slowest function


@dataclass(frozen=True)
class Hidden:
    """What was left out, so that the output can be searched for it."""

    titles: set[str]
    requests: dict[str, set[bytes]]  # by function


@dataclass(frozen=True)
class Pack:
    index: Index
    suites: dict[str, bytes]
    hidden: Hidden
    points: float  # of the functions that count, hidden checks included

    def files(self) -> dict[str, bytes]:
        return packed_files(self.index, self.suites)


class _Part(NamedTuple):
    data: bytes
    points: float
    hidden_titles: set[str]
    hidden_requests: set[bytes]


def pack_course(course: Course, settings: Settings) -> Pack:
    """Exercises that do not count keep their public checks only, since an answer may call them."""
    others = list(_callable_others(course, settings))
    functions = course.functions + [function for other in others for function in other.functions]
    if CAN_FORK:
        with start_interpreter(_pack_in_parallel, course, settings, functions) as channel:
            packed = receive_message(channel)
    else:
        packed = map(_Packer(course, settings).pack, functions)
    parts = dict(zip(functions, packed, strict=True))
    kept = Settings(title=settings.title, limits=settings.limits)
    return Pack(
        Index(kept, course.exercises, others, course.version),
        {function: part.data for function, part in parts.items()},
        Hidden(
            {title for part in parts.values() for title in part.hidden_titles},
            {function: part.hidden_requests for function, part in parts.items()},
        ),
        round(sum(parts[function].points for function in course.functions), 2),
    )


def _callable_others(course: Course, settings: Settings) -> Iterator[Exercise]:
    """Names only. An instructor's own later exercise may be an exam, so it stays out entirely."""
    own = {Path(folder).name for folder in settings.exercise_folders}
    for other in course.others:
        if other.name not in own or other.number < course.exercises[-1].number:
            names: dict[str, list[str]] = {function: [] for function in other.functions}
            yield msgspec.structs.replace(other, stub="", lesson="", hints=names)


_packer: _Packer


def _pack_in_parallel(
    channel: Channel, course: Course, settings: Settings, functions: list[str]
) -> None:
    import torch  # noqa: F401  # once, for every process to inherit

    global _packer
    _packer = _Packer(course, settings)
    job_count = min(os.process_cpu_count() or 1, _MAX_JOBS)
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(job_count, context, initializer=exit_with_parent) as pool:
        parts = list(pool.map(_pack, functions))
    channel.send(parts)


def _pack(function: str) -> _Part:
    return _packer.pack(function)


class _Packer:
    def __init__(self, course: Course, settings: Settings) -> None:
        self._course, self._points = course, settings.points
        packing = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
        self._version = f"{course.version} {metadata.version('torch')}".encode() + packing
        # Making this assignment's checks public must not publish those of the next.
        self._uncounted = load_course(msgspec.structs.replace(settings, public="default"))

    def pack(self, function: str) -> _Part:
        counts = function in self._course.functions
        full = (self._course if counts else self._uncounted).suite(function)
        packed = public_checks(full)
        if counts:
            _require_examples(packed)
            packed = self._with_mistakes(packed, full)
        packed.points = self._points.get(function, full.points)
        by_secrecy: dict[bool, set[bytes]] = {False: set(), True: set()}
        for case in full.examples + full.secret_cases(PRACTICE_SEED):
            by_secrecy[full.checks[case.check].hidden].add(bytes(case.request))
        titles = {check.title for check in full.checks if check.hidden}
        return _Part(packed.encode(), packed.points, titles, by_secrecy[True] - by_secrecy[False])

    def _with_mistakes(self, packed: PackedSuite, full: Suite) -> PackedSuite:
        """Running every pair of mistakes is nearly all of a release's time."""
        key = self._version + packed.encode()
        data = remembered(full.function, key, lambda: with_mistakes(packed, full).encode())
        return PackedSuite.decode(data)


def _require_examples(packed: PackedSuite) -> None:
    if not packed.examples:
        raise UserError(
            f"{packed.function} has no public check with inputs of its own, so learners could not "
            'check it. Take hidden=True off one, or set public = "all" in course.toml.'
        )
