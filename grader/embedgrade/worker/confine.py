"""Limit a freshly forked worker, and lock it in if it will run someone else's code. Linux only."""

import ctypes
import os
import pwd
import resource
import signal
import traceback
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote_to_bytes

from embedgrade.core.protocol import WorkerConfig

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4
_MAX_FILE_BYTES = 8 << 20
_MAX_OPEN_FILES = 64


class Confiner:
    """Does the slow preparation once, in the parent."""

    def __init__(self, config: WorkerConfig, scratch: Path) -> None:
        self._config, self._parent = config, os.getpid()
        self._prctl = ctypes.CDLL(None).prctl
        if sandbox := config.sandbox:
            from embedgrade.worker import files, syscalls  # only a sandbox needs libseccomp

            self._user = pwd.getpwnam(sandbox.user) if sandbox.user else None
            if self._user:
                os.chown(scratch, self._user.pw_uid, self._user.pw_gid)
            unneeded = self._user and not files.available()
            private = [os.fsdecode(unquote_to_bytes(path)) for path in sandbox.private]
            self._files = None if unneeded else files.ruleset(str(scratch), private)
            self._syscalls = syscalls.Filter()

    def confine(self, keep: list[int]) -> None:
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        _lower(resource.RLIMIT_AS, mapped + (self._config.memory_mb << 20))
        _lower(resource.RLIMIT_CORE, 0)
        if self._config.sandbox:
            if self._files:
                self._files.apply()
            if self._user:
                os.setgroups([])
                os.setgid(self._user.pw_gid)
                os.setuid(self._user.pw_uid)
        self._prctl(_PR_SET_DUMPABLE, 0)
        self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # after setuid, which clears it
        if os.getppid() != self._parent:
            os._exit(1)
        for low, high in pairwise([2, *sorted(keep), os.sysconf("SC_OPEN_MAX")]):
            os.closerange(low + 1, high)
        if self._config.sandbox:
            _lower(resource.RLIMIT_FSIZE, _MAX_FILE_BYTES)
            _lower(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
            self._syscalls.apply()
            # Formatting a ModuleNotFoundError calls this to list all of sys.path, which the sandbox
            # may refuse. That would also fail a learner's own traceback.print_exc().
            vars(traceback)["_find_incompatible_extension_module"] = lambda name: None


def _lower(limit: int, value: int) -> None:
    hard = resource.getrlimit(limit)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(limit, (value, value))
