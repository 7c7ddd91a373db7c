"""Import torch once, then fork a parent for each grader, and from it a worker for each request.

This process is started afresh with an empty environment. Neither it nor a parent is ever sent a
submission, an input or an answer, so a worker finds none of them in the memory that it inherits.
"""

import gc
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import msgspec

from embedgrade.core.protocol import WorkerConfig, write_frame
from embedgrade.worker import scratch
from embedgrade.worker.serve import serve
from embedgrade.worker.warm import use_huge_pages, warm_up, warm_up_further

if TYPE_CHECKING:
    from embedgrade.worker.confine import Confiner

_LONGEST_PATH = 4096
_HEAVY_IMPORT = 10_000  # page faults; an ordinary submission causes under half as many


def main(settings: str) -> NoReturn:
    config = msgspec.json.decode(settings, type=WorkerConfig)
    gc.freeze()  # a collection in a forked worker would copy every page of objects
    gc.set_threshold(20_000)
    gc.enable()  # it was off for the imports, which it slows by a tenth
    _move_to(Path.cwd(), config)
    if config.control is None:
        requests, replies = os.dup(0), os.dup(1)
        _silence()
        serve(os.fdopen(requests, "rb"), os.fdopen(replies, "wb"))
    control, folder = _become_a_parent(socket.socket(fileno=config.control), config)
    with suppress(ConnectionError, FileNotFoundError):  # the grader has gone
        _move_to(folder, config)
        _fork_on_request(control, folder, config)
    scratch.remove(folder)
    os._exit(0)


def _move_to(folder: Path, config: WorkerConfig) -> None:
    os.chdir(folder)
    names = ["TMPDIR", "TORCHINDUCTOR_CACHE_DIR", *(["HOME"] if config.sandbox else [])]
    os.environ.update(dict.fromkeys(names, str(folder)))
    tempfile.tempdir = None


def _become_a_parent(graders: socket.socket, config: WorkerConfig) -> tuple[socket.socket, Path]:
    """Returns only in the children: one for each grader, with its line and its folder."""
    warm_up()
    if config.many:
        warm_up_further()
        use_huge_pages()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that none of them stays as a zombie
    with graders:
        while True:
            folder, descriptors, *_ = socket.recv_fds(graders, _LONGEST_PATH, 1)
            if not descriptors:
                _clean_up(config.prefix)
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return socket.socket(fileno=descriptors[0]), Path(os.fsdecode(folder))
            os.close(descriptors[0])


def _clean_up(prefix: str) -> NoReturn:
    """Every grader has gone, perhaps killed, and so each parent is about to end."""
    with suppress(ChildProcessError):
        os.wait()  # for all of them, since SIGCHLD is ignored
    with suppress(OSError):
        for folder in list(Path().glob(f"{prefix}*")):
            scratch.remove(folder)
    os._exit(0)


def _fork_on_request(control: socket.socket, folder: Path, config: WorkerConfig) -> None:
    from embedgrade.worker.confine import Confiner  # Linux only

    confiner = Confiner(config, folder)
    gc.freeze()
    while descriptors := socket.recv_fds(control, 1, 2)[1]:
        pid = os.fork()
        if pid == 0:
            _work(confiner, *descriptors)
        try:
            os.setpgid(pid, pid)  # so that whatever an unconfined worker starts ends with it
            for descriptor in descriptors:
                os.close(descriptor)
            control.sendall(pid.to_bytes(4))
            control.recv(1)  # the judge is done with this worker, or has died
        finally:
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            os.kill(pid, signal.SIGKILL)
            _, status, usage = os.wait4(pid, 0)
            scratch.clear(folder)
        control.sendall(os.waitstatus_to_exitcode(status).to_bytes(4, signed=True))
        if usage.ru_minflt > _HEAVY_IMPORT and status == signal.SIGKILL:  # and it did not crash
            warm_up_further()


def _work(confiner: "Confiner", requests: int, replies: int) -> NoReturn:
    try:
        reply_stream = os.fdopen(replies, "wb")
        try:
            _silence()
            confiner.confine(keep=[requests, replies])
        except Exception as error:
            write_frame(reply_stream, repr(error).encode())
        else:
            serve(os.fdopen(requests, "rb"), reply_stream)
    finally:
        os._exit(1)


def _silence() -> None:
    """Point the standard streams at nothing: input() ends at once, and raw writes vanish."""
    sys.stderr.flush()
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    os.close(nothing)
