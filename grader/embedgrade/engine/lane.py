"""A process that grades one submission at a time, and is replaced when it fails."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import msgspec

from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.files import Files
from embedgrade.core.verdict import Verdict
from embedgrade.engine.grader import Grader
from embedgrade.engine.launch import Origin
from embedgrade.engine.setup import CAN_FORK, Setup

_TRIES = 3
_SECONDS_TO_CLEAN_UP = 3
_decode = msgspec.msgpack.Decoder(Verdict | str).decode


class Lane:
    def __init__(self, setup: Setup, origin: Origin | None) -> None:
        self._setup, self._origin = setup, origin
        self._start()

    def _start(self) -> None:
        context: Any = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
        self.connection, theirs = context.Pipe()
        arguments = self._setup, self._origin, theirs
        self.process = context.Process(target=_serve, args=arguments, daemon=True)
        self.process.start()
        theirs.close()

    def assign(self, key: str, files: Files, tries: int = _TRIES) -> None:
        self.key, self._files, self._tries = key, files, tries
        with suppress(OSError):  # a dead lane shows when its verdict is collected
            self.connection.send(files)

    def collect(self) -> Verdict | GraderFault | None:
        """The outcome, or None if the lane failed and is trying again."""
        try:
            outcome: Verdict | str = _decode(self.connection.recv_bytes())
        except EOFError, OSError:
            outcome = "The grading process was killed."
        if isinstance(outcome, Verdict):
            return outcome
        self.stop()
        self.join()
        if self._origin:
            self._origin.revive()
        self._start()
        if self._tries == 1:
            return GraderFault(outcome)
        self.assign(self.key, self._files, self._tries - 1)
        return None

    def stop(self) -> None:
        self.process.terminate()
        self.connection.close()

    def join(self) -> None:
        self.process.join(_SECONDS_TO_CLEAN_UP)
        self.process.kill()  # inside a long call of torch's, it cannot act on a signal
        self.process.join()


def _serve(setup: Setup, origin: Origin | None, connection: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, _unwind)
    threading.Thread(target=_follow_parent, daemon=True).start()
    os.environ["OMP_NUM_THREADS"] = "1"  # for a lane that was not forked, and has yet to load torch
    gc.set_threshold(50_000)  # replies are many small lists, and hold no cycles
    try:
        with Grader(setup, origin) as grader:
            while True:
                verdict = grader.grade(connection.recv())
                connection.send_bytes(msgspec.msgpack.encode(verdict))
    except Exception as error:
        known = isinstance(error, GraderFault | UserError | OSError)
        with suppress(OSError):
            fault = str(error) if known else traceback.format_exception_only(error)[-1].strip()
            connection.send_bytes(msgspec.msgpack.encode(fault))
    finally:
        os._exit(0)


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)  # the worker parent sees this, and cleans up
