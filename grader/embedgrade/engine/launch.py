"""Start the interpreter from which workers come, with nothing of the instructor's in it."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

import embedgrade.worker
from embedgrade.core.protocol import Sandbox, WorkerConfig
from embedgrade.engine.setup import SINGLE_THREAD_ENVIRONMENT, Setup

_BOOT = (
    "import gc, json, sys; gc.disable(); sys.path[:] = json.loads(sys.argv[1]); "
    f"from {embedgrade.worker.__name__}.main import main; main(sys.argv[2])"
)
_INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


class Origin:
    """A process that imports torch in the background, and forks a worker parent for each grader.

    With `many` submissions ahead, it also imports what only a few of them will need.
    """

    def __init__(self, setup: Setup, many: bool = False) -> None:
        self._setup, self._many = setup, many
        self._prefix = f"{secrets.token_hex(4)}-"
        self._start()

    def _start(self) -> None:
        self._setup.scratch.mkdir(parents=True, exist_ok=True)
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            fd = theirs.fileno()
            streams = {"stdin": subprocess.DEVNULL, "pass_fds": [fd]}
            self._process = launch(
                self._setup, self._setup.scratch, fd, self._many, self._prefix, **streams
            )

    def revive(self) -> None:
        if self._process.poll() is not None:
            self._control.close()
            self._start()

    def new_folder(self) -> Path:
        """A scratch folder, which the origin removes if its caller is killed."""
        return Path(tempfile.mkdtemp(prefix=self._prefix, dir=self._setup.scratch)).resolve()

    def new_parent(self, folder: Path) -> socket.socket:
        """The line to a parent whose workers use `folder`. If none comes, the line is dead."""
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):
            socket.send_fds(self._control, [os.fsencode(folder)], [theirs.fileno()])
        return ours

    def close(self) -> None:
        """Its parents do not need it, and each ends when its own line is closed."""
        self._control.close()
        self._process.kill()
        self._process.wait()


def launch(
    setup: Setup,
    folder: Path,
    control: int | None,
    many: bool = False,
    prefix: str = "",
    **streams: Any,
) -> "subprocess.Popen[bytes]":
    sandbox = None
    if setup.confinement:
        private = [*setup.confinement.private, *map(Path, setup.settings.exercise_folders)]
        quoted = [quote(bytes(path.resolve())) for path in private]  # not every path is UTF-8
        sandbox = Sandbox(quoted, setup.confinement.user)
    config = WorkerConfig(setup.settings.limits.memory_mb, sandbox, control, many, prefix)
    # A learner's random.py or torch.py in the current folder must not shadow a library.
    paths = [str(Path(path).resolve()) for path in sys.path if Path(path).resolve() != Path.cwd()]
    paths.append(str(Path(embedgrade.worker.__file__).parents[2]))
    environment = {
        **({n: os.environ[n] for n in _INHERITED if n in os.environ} if sandbox else os.environ),
        **SINGLE_THREAD_ENVIRONMENT,
        **({"USER": "learner"} if sandbox else {}),
        "CUDA_VISIBLE_DEVICES": "",
        "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
        "MALLOC_PERTURB_": "128",  # so that torch.empty never passes for zeros by luck
        "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",  # blocks from that cache are not filled
        "MPLBACKEND": "agg",
        "PYTHONBREAKPOINT": "0",
        "PYTHONHASHSEED": "0",  # so that an answer which walks a set gets the same score each time
        "PYTHONUTF8": "1",
        "TORCHDYNAMO_DISABLE": "1",  # torch.compile would need to start a compiler
    }
    command = [
        sys.executable,
        "-Pc",
        _BOOT,
        json.dumps(paths),
        msgspec.json.encode(config).decode(),
    ]
    return subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **streams)
