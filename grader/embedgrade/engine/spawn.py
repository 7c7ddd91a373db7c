"""Start and end workers: by forking a warm parent on Linux, and one interpreter each elsewhere."""

import os
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from embedgrade.core.errors import GraderFault
from embedgrade.engine.launch import Origin, launch
from embedgrade.engine.setup import CAN_FORK, Setup
from embedgrade.worker import scratch


class Process(NamedTuple):
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]


class Spawner(Protocol):
    scratch: Path

    def start(self) -> Process: ...

    def finish(self) -> int:
        """Kill the worker, empty its folder, and return its exit status."""

    def close(self) -> None: ...


def make_spawner(setup: Setup, origin: Origin | None) -> Spawner:
    """Torch starts to load at once, while the caller gets on with other things."""
    return _Forks(setup, origin) if CAN_FORK else _Interpreters(setup)


class _Forks:
    def __init__(self, setup: Setup, shared: Origin | None) -> None:
        self._is_shared, self._used = bool(shared), False
        self._origin = shared or Origin(setup)
        self.scratch = self._origin.new_folder()
        self._control = self._origin.new_parent(self.scratch)

    def start(self) -> Process:
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            return Process(self._ask([their_requests, their_replies]), *streams)
        finally:
            self._used = True
            os.close(their_requests)
            os.close(their_replies)

    def finish(self) -> int:
        return self._ask([])

    def _ask(self, descriptors: list[int]) -> int:
        with suppress(OSError):
            socket.send_fds(self._control, [b"."], descriptors)
            if answer := self._control.recv(4, socket.MSG_WAITALL):
                return int.from_bytes(answer, signed=True)
        raise GraderFault("The process that starts workers has ended.")

    def close(self) -> None:
        with self._control, suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)  # on which the parent ends its worker and itself
            while (self._used or self._is_shared) and self._control.recv(4):
                pass
        if not self._is_shared:
            self._origin.close()
        scratch.remove(self.scratch)


class _Interpreters:
    def __init__(self, setup: Setup) -> None:
        setup.scratch.mkdir(parents=True, exist_ok=True)
        self._setup, self.scratch = setup, Path(tempfile.mkdtemp(dir=setup.scratch)).resolve()
        self._next = self._launch()

    def _launch(self) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        return launch(self._setup, self.scratch, None, stdin=pipe, stdout=pipe)

    def start(self) -> Process:
        assert self._next.stdin and self._next.stdout
        return Process(self._next.pid, self._next.stdin, self._next.stdout)

    def finish(self) -> int:
        status = self._end()
        scratch.clear(self.scratch)
        self._next = self._launch()
        return status

    def close(self) -> None:
        self._end()
        scratch.remove(self.scratch)

    def _end(self) -> int:
        with suppress(OSError), self._next:
            self._next.kill()
        return self._next.wait()
