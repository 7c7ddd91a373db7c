"""Start the lanes of a batch, and assign each submission to the next idle one.

The lazy imports load NumPy, which the caller does not need and the origin must not wait for.
"""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from multiprocessing.connection import wait
from typing import Any

from embedgrade.core.errors import GraderFault
from embedgrade.core.files import Files
from embedgrade.core.memory import collector_paused
from embedgrade.core.verdict import Verdict
from embedgrade.engine.interpreter import Channel
from embedgrade.engine.launch import Origin
from embedgrade.engine.setup import CAN_FORK, Setup
from embedgrade.worker import scratch
lazy from embedgrade.engine.lane import Lane
lazy from embedgrade.engine.sharing import sharing_outcomes


def serve_submissions(channel: Channel, setup: Setup, lane_count: int) -> None:
    """Send a verdict for each submission that `channel` delivers, until it delivers None."""
    with closing(schedule_submissions(iter(channel.recv, None), setup, lane_count)) as verdicts:
        for verdict in verdicts:
            channel.send(verdict)


def schedule_submissions(
    work: Iterator[tuple[str, Files]], setup: Setup, lane_count: int
) -> Generator[tuple[str, Verdict | GraderFault]]:
    """`work` must have at least `lane_count` items. On Linux this process must have one thread."""
    with _start_lanes(setup, lane_count) as lanes:
        for lane in lanes:
            lane.assign(*next(work))
        busy: dict[Any, Lane] = {lane.connection: lane for lane in lanes}
        while busy:
            lane = busy.pop(wait(list(busy))[0])
            key, outcome = lane.key, lane.collect()
            if outcome is None:
                busy[lane.connection] = lane
                continue
            if item := next(work, None):  # before the caller spends time on this verdict
                lane.assign(*item)
                busy[lane.connection] = lane
            yield key, outcome


@contextmanager
def _start_lanes(setup: Setup, count: int) -> Iterator[list[Lane]]:
    lanes: list[Lane] = []
    with ExitStack() as stack:
        origin = None
        if CAN_FORK:
            origin = stack.enter_context(closing(Origin(setup, many=count > 1)))
            _preload_suites(setup)
            shared = origin.new_folder()
            stack.callback(scratch.remove, shared)
            setup = replace(setup, course=sharing_outcomes(setup.course, shared))
        try:
            for _ in range(count):
                lanes.append(Lane(setup, origin))
            yield lanes
        finally:
            for lane in lanes:
                lane.stop()
            for lane in lanes:
                lane.join()


def _preload_suites(setup: Setup) -> None:
    """Load torch and the suites once, for every lane to inherit."""
    with collector_paused():
        for function in setup.course.functions:
            setup.course.suite(function).secret_cases(setup.seed)
