"""Check one's own work: the same engine as in grading, without the sandbox."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.core.files import is_clutter, is_code
from embedgrade.core.settings import Settings
from embedgrade.core.verdict import FunctionResult, Verdict
from embedgrade.engine.grader import Grader
from embedgrade.engine.setup import Setup
from embedgrade.judge.show import printable
from embedgrade.learner.workspace import read_work
from embedgrade.loader.answers import find_answers
from embedgrade.loader.program import Program

PRACTICE_SEED = 0


@contextmanager
def self_checker(course: Course, settings: Settings) -> Iterator[Grader]:
    with tempfile.TemporaryDirectory(prefix="embedgrade-") as scratch:
        setup = Setup(course, settings, PRACTICE_SEED, Path(scratch), None, show_secrets=True)
        with Grader(setup) as grader:
            yield grader


def on_every_save(
    root: Path, grader: Grader, course: Course, functions: list[str]
) -> Iterator[Verdict]:
    """A verdict now, and one after each change, for which only what it touches is run again."""
    results: dict[str, FunctionResult] = {}
    judged: dict[str, object] = {}
    for _ in _saves(root):
        files = read_work(root)
        work = find_answers(files, course.homes)
        reads = Program(work, functions).reads
        state = {
            f: (f in work.answers, work.flags.get(f), {p: files[p] for p in reads.get(f, [])})
            for f in functions
        }
        if stale := [f for f in functions if judged.get(f) != state[f]]:
            verdict = grader.grade(files, stale)
            results, judged = results | verdict.functions, dict(state)
            flags = [printable(work.flags[f]) for f in functions if f in work.flags]
            yield Verdict(results, verdict.notes, flags)


def _saves(root: Path) -> Iterator[object]:
    from watchfiles import watch

    def is_work(_: object, path: str) -> bool:
        return is_code(path) and not any(map(is_clutter, Path(path).relative_to(root).parts))

    # The first wake-up comes once the watcher is listening, so no save can slip in before it.
    wakeups = watch(root, watch_filter=is_work, step=10, rust_timeout=100, yield_on_timeout=True)
    return (changes for count, changes in enumerate(wakeups) if changes or count == 0)
