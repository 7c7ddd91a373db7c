"""Grade many submissions on many cores."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from embedgrade.core.errors import GraderFault
from embedgrade.core.files import Files
from embedgrade.core.verdict import Verdict
from embedgrade.engine.setup import CAN_FORK, Setup, require_sandbox
lazy from embedgrade.engine.interpreter import receive_message, send_message, start_interpreter
lazy from embedgrade.engine.scheduler import schedule_submissions, serve_submissions


def grade_many(
    work: Iterable[tuple[str, Files]], setup: Setup, jobs: int
) -> Iterator[tuple[str, Verdict | GraderFault]]:
    """Yield verdicts as they come. `work` is read lazily, and lanes start only when needed."""
    if setup.confinement:
        require_sandbox(setup.confinement)
    return _grade_many(iter(work), setup, jobs)


def _grade_many(
    work: Iterator[tuple[str, Files]], setup: Setup, jobs: int
) -> Iterator[tuple[str, Verdict | GraderFault]]:
    if first := list(islice(work, jobs)):
        schedule = _schedule_in_new_interpreter if CAN_FORK else schedule_submissions
        yield from schedule(chain(first, work), setup, len(first))


def _schedule_in_new_interpreter(
    work: Iterator[tuple[str, Files]], setup: Setup, lane_count: int
) -> Iterator[tuple[str, Verdict | GraderFault]]:
    with start_interpreter(serve_submissions, setup, lane_count) as channel:
        pending_count = 0
        for submission in work:
            send_message(channel, submission)
            pending_count += 1
            # One is queued, so that a lane that finishes does not wait for this process.
            if pending_count > lane_count:
                yield receive_message(channel)
                pending_count -= 1
        send_message(channel, None)
        for _ in range(pending_count):
            yield receive_message(channel)
