"""Kill a worker that passes its limits on time, threads or disk.

Time is the CPU that the worker has used plus the time that it was seen asleep. Waiting for a core
is neither, so a busy machine never makes a right answer time out.
"""

import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from embedgrade.core.verdict import Status
from embedgrade.worker import scratch

_TICK = 0.05
_MAX_THREADS = 64
_BACKSTOP = 100  # times the limit, for a worker that neither runs nor sleeps


@dataclass
class _Turn:
    pid: int
    cpu_at_start: float | None = None
    asleep: float = 0
    ticks: int = 0


class Watchdog(threading.Thread):
    def __init__(self, seconds: float, folder: Path) -> None:
        super().__init__(daemon=True)
        self._seconds, self._folder = seconds, folder
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._turn: _Turn | None = None
        self._verdict: tuple[Status, str] | None = None
        self.start()

    def restart_clock(self, pid: int) -> None:
        self._turn = _Turn(pid)

    def release(self) -> tuple[Status, str] | None:
        """Stop watching, and return why the worker was killed, if it was."""
        with self._lock:
            verdict, self._verdict, self._turn = self._verdict, None, None
        return verdict

    def close(self) -> None:
        self._closed.set()

    def run(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock, suppress(psutil.Error):
                if (turn := self._turn) and not self._verdict:
                    process = psutil.Process(turn.pid)
                    self._verdict = self._offence(turn, process)
                    if self._verdict:
                        _kill_with_children(process)

    def _offence(self, turn: _Turn, process: psutil.Process) -> tuple[Status, str] | None:
        with process.oneshot():
            cpu, status, threads = (
                sum(process.cpu_times()[:2]),
                process.status(),
                process.num_threads(),
            )
        if turn.cpu_at_start is None:
            turn.cpu_at_start = cpu
        turn.ticks += 1
        if status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            turn.asleep += _TICK
        used = max(cpu - turn.cpu_at_start + turn.asleep, turn.ticks * _TICK / _BACKSTOP)
        if used > self._seconds:
            advice = "Look for a loop that never ends, or for a wait."
            return "timeout", f"It did not finish within {self._seconds:g} seconds. {advice}"
        if threads > _MAX_THREADS:
            return "crashed", f"It started more than {_MAX_THREADS} threads."
        if scratch.overfull(self._folder):
            return "crashed", "It wrote too many files, or too much to them."
        return None


def _kill_with_children(worker: psutil.Process) -> None:
    """Without a sandbox it can fork, and a child would hold the reply pipe open."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
    worker.kill()
