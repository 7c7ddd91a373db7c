"""One submission's conversation with its worker, which is replaced after each accident."""

import signal
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from embedgrade.core import protocol
from embedgrade.core.errors import GraderFault
from embedgrade.core.plain import encode
from embedgrade.core.protocol import Load, Observation, Run, read_frame, write_frame
from embedgrade.core.suite import Case
from embedgrade.core.verdict import Status
from embedgrade.engine.spawn import Process, Spawner
from embedgrade.engine.watchdog import Watchdog
from embedgrade.judge.explain import describe

_TRIES = 3
_CLOCK_RESTARTS = 100
_MAX_FUNCTION_BYTES = 4 * protocol.MAX_REPLY
_MAX_SKIPPED = 10


class Accident(Exception):
    """The worker is gone. `suspicious` if the cause may lie outside the function that ran."""

    def __init__(self, status: Status, message: str, suspicious: bool = False) -> None:
        self.status, self.message, self.suspicious = status, message, suspicious


class Session:
    def __init__(self, spawner: Spawner, watchdog: Watchdog, load: Load) -> None:
        self._spawner, self._watchdog, self._load = spawner, watchdog, load
        self._process: Process | None = None
        self._skipped: set[int] = set()
        self._room = 0
        self.troubles: dict[int, str] = {}
        """What went wrong in top-level statements, by number."""

    def run(self, path: str, function: str, cases: list[Case]) -> list[Observation]:
        """Observe each case, or raise Accident."""
        request = encode(Run(path, function, [case.request for case in cases]))
        return _persist(lambda: self._run(request, len(cases)))

    def _run(self, request: bytes, count: int) -> list[Observation]:
        while not self._process:
            self._start()
        self._send(request)
        observations = [self._receive(protocol.decode_observation) for _ in range(count)]
        self._receive(_expect_done)
        return observations

    def _start(self) -> None:
        """Load the program, or else give up the top-level statement that stands in the way."""
        running: list[int] = []
        try:
            _persist(lambda: self._try_to_load(running))
        except Accident as accident:
            if not running or len(self._skipped) >= _MAX_SKIPPED:
                raise
            self._skipped.add(running[-1])
            self.troubles.setdefault(running[-1], accident.message)

    def _try_to_load(self, running: list[int]) -> None:
        self._process = self._spawner.start()
        try:
            refusal = read_frame(self._process.replies).decode()
        except EOFError:
            refusal = "it ended before it was ready"
        if refusal:
            raise GraderFault(f"A worker could not be started: {refusal}")
        modules = {
            path: replace(
                m, statements={n: c for n, c in m.statements.items() if n not in self._skipped}
            )
            for path, m in self._load.modules.items()
        }
        pending = {number for module in modules.values() for number in module.statements}
        self._send(encode(replace(self._load, modules=modules)))
        running.clear()
        while (step := self._receive(protocol.decode_progress)).statement is not None:
            if step.failure and step.statement in running:
                self.troubles.setdefault(step.statement, describe(step.failure))
            elif step.statement in pending:
                pending.remove(step.statement)
                running.append(step.statement)
                if len(running) < _CLOCK_RESTARTS:
                    self._watchdog.restart_clock(self._process.pid)

    def _send(self, request: bytes) -> None:
        assert self._process
        self._watchdog.restart_clock(self._process.pid)
        self._room = _MAX_FUNCTION_BYTES
        try:
            write_frame(self._process.requests, request)
        except OSError:
            raise self._accident() from None

    def _receive[T](self, decode: Callable[[bytes], T]) -> T:
        assert self._process
        try:
            reply = read_frame(self._process.replies, min(self._room, protocol.MAX_REPLY))
            self._room -= len(reply) + 4
            return decode(reply)
        except EOFError:
            raise self._accident() from None
        except Exception:  # whatever a decoder makes of arbitrary bytes
            self.close()
            raise Accident("crashed", "Its results were too large or not readable.", True) from None

    def _accident(self) -> Accident:
        offence, status = self._watchdog.release(), self.close()
        if offence:
            return Accident(*offence)
        if status == protocol.OUT_OF_MEMORY:
            advice = "Look for something that grows without end, or for a huge tensor."
            return Accident("crashed", f"It ran out of memory. {advice}")
        if status == -signal.SIGSEGV:
            return Accident("crashed", "It crashed Python with a segmentation fault.", True)
        # The status itself is the learner's to choose, so it could carry a secret input out.
        return Accident("crashed", "It ended the Python process, as os._exit does.", True)

    def close(self) -> int:
        self._watchdog.release()
        process, self._process = self._process, None
        if not process:
            return 0
        try:
            return self._spawner.finish()
        finally:
            process.replies.close()
            with suppress(OSError):
                process.requests.close()


def _expect_done(reply: bytes) -> None:
    if reply != protocol.DONE:
        raise ValueError("there are more replies than calls")


def _persist[T](action: Callable[[], T]) -> T:
    """A worker may die of another function's doing, or be killed from outside: try a fresh one."""
    for _ in range(_TRIES - 1):
        try:
            return action()
        except Accident as accident:
            if not accident.suspicious:
                raise
    return action()
