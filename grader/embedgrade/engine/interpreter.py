"""Run a function in a new, single-threaded interpreter, from which it is safe to fork. Linux only.

The caller may have threads (torch's, Jupyter's, a server's), whose locks a fork would inherit.
multiprocessing's own start methods would import the caller's main module again.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

import psutil

from embedgrade.core.errors import GraderFault, UserError
from embedgrade.engine.setup import SINGLE_THREAD_ENVIRONMENT

type Channel = Connection[Any, Any]

_PR_SET_PDEATHSIG = 1
_BOOTSTRAP_CODE = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    f"from {__name__} import main; main(int(sys.argv[2]))"
)
_TERMINATED_MESSAGE = (
    "A process of the grader was killed or ran out of memory. Run the command again."
)


@contextmanager
def start_interpreter(target: Callable[..., None], *arguments: object) -> Iterator[Channel]:
    """Call `target(channel, *arguments)` there, and yield this end of the channel.

    Leaving the block closes the channel and waits for the interpreter. An exception kills the
    interpreter and its descendants first.
    """
    parent_channel, child_channel = Pipe()
    search_path = json.dumps(sys.path, default=str)
    with child_channel:
        process = psutil.Popen(
            [sys.executable, "-Pc", _BOOTSTRAP_CODE, search_path, str(child_channel.fileno())],
            env=os.environ | SINGLE_THREAD_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            pass_fds=[child_channel.fileno()],
            start_new_session=True,  # Ctrl-C is the caller's to handle
        )
    try:
        send_message(parent_channel, (target, arguments))
        yield parent_channel
    except BaseException:
        _kill_process_tree(process)
        raise
    finally:
        parent_channel.close()
        process.wait()


def send_message(channel: Channel, message: object) -> None:
    with suppress(ConnectionError):  # the next `receive_message` reports the cause
        channel.send(message)


def receive_message(channel: Channel) -> Any:
    """Return the interpreter's next message, or raise the exception that ended it."""
    try:
        message = channel.recv()
    except EOFError, OSError:
        raise GraderFault(_TERMINATED_MESSAGE) from None
    if isinstance(message, BaseException):
        raise message
    return message


def _kill_process_tree(root: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        root.suspend()  # or it could start a process that the list lacks
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def exit_with_parent() -> None:
    """Have the kernel kill this process when its parent exits."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def main(descriptor: int) -> NoReturn:
    exit_with_parent()
    channel: Channel = Connection(descriptor)
    os.set_inheritable(descriptor, False)
    try:
        target, arguments = channel.recv()
        target(channel, *arguments)
    except EOFError, ConnectionError:  # the caller has exited
        pass
    except (UserError, GraderFault, OSError, SystemExit) as error:
        send_message(channel, error)
    except Exception:
        send_message(channel, GraderFault(traceback.format_exc()))
    sys.stdout.flush()
    os._exit(0)  # torch is slow to unload
