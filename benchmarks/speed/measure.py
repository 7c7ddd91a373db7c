"""Time real commands, each in a new process."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

from tests.nbgrader_course import ENVIRONMENT

_SECONDS_BETWEEN_SAMPLES = 0.5
# Every tool runs one process on each core, where more threads would only get in the way.
ONE_THREAD = ENVIRONMENT | {"OMP_NUM_THREADS": "1"}


class Row(NamedTuple):
    what: str
    ours: str
    beside: str = ""
    ratio: str = ""


class Run(NamedTuple):
    seconds: float
    output: str
    peak_mib: float  # 0 unless asked for


def module(*arguments: object) -> list[str]:
    return [sys.executable, "-m", *map(str, arguments)]


def timed(
    folder: Path, command: list[str], statuses: tuple[int, ...] = (0,), memory: bool = False
) -> Run:
    """A command that ends with another status stops the benchmark: its time would mean nothing."""
    with tempfile.TemporaryFile("w+") as log:
        start, peak = perf_counter(), 0
        process = subprocess.Popen(command, cwd=folder, env=ONE_THREAD, stdout=log, stderr=log)
        while process.returncode is None:
            try:
                process.wait(_SECONDS_BETWEEN_SAMPLES if memory else None)
            except subprocess.TimeoutExpired:
                peak = max(peak, _shared_size(process.pid))
        seconds = perf_counter() - start
        log.seek(0)
        output = log.read()
    require(process.returncode in statuses, f"{' '.join(command)} failed:\n{output[-3000:]}")
    return Run(seconds, output, peak / 2**20)


def in_parallel[T](action: Callable[[T], object], items: Iterable[T], cores: int) -> float:
    start = perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(action, items))
    return perf_counter() - start


def require(condition: object, problem: str) -> None:
    if not condition:
        raise SystemExit(problem)


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:,.{2 if seconds < 10 else 1}f} s"
    )


def _shared_size(pid: int) -> int:
    """The PSS of a process tree, in which a page that forks share counts once."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total
