"""A worker's life: load one learner's code, then answer calls until the judge hangs up."""

import os
import random
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn

import msgspec
import numpy as np
import torch
from msgspec.structs import replace

from embedgrade.core import protocol
from embedgrade.core.plain import Token, encode
from embedgrade.core.protocol import (
    Failure,
    Load,
    Observation,
    Progress,
    Run,
    read_frame,
    write_frame,
)
from embedgrade.worker.modules import Modules
from embedgrade.worker.observe import observe
from embedgrade.worker.output import Output

_decode_load = msgspec.msgpack.Decoder(Load).decode
_decode_run = msgspec.msgpack.Decoder(Run).decode
_ANY_SIZE = 1 << 32


def serve(requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    try:
        write_frame(replies, b"")  # ready, and confined if that was asked for
        _answer(requests, replies)
    except MemoryError:
        os._exit(protocol.OUT_OF_MEMORY)
    finally:
        os._exit(1)


def _answer(requests: IO[bytes], replies: IO[bytes]) -> None:
    load = _decode_load(read_frame(requests, _ANY_SIZE))
    _place_files(load.files)
    output, home = Output(), str(Path.cwd())
    output.take()
    reset_state()

    def report(step: Progress) -> None:
        write_frame(replies, encode(replace(step, failure=_without(home, step.failure))))

    modules = Modules(load, report, output.print)
    report(Progress(None))
    while True:
        run = _decode_run(read_frame(requests, _ANY_SIZE))
        function = getattr(modules.get(run.path), run.function, _undefined)
        reset_state()
        output.take()
        for request in run.calls:
            seen = observe(function, protocol.decode_call(request), load.sources)
            seen.printed = output.take().replace(home, ".")
            seen.failure = _without(home, seen.failure)
            seen.backward_failure = _without(home, seen.backward_failure)
            reply = encode(seen)
            if len(reply) > protocol.MAX_REPLY:
                reply = encode(Observation(Token("result of more than a megabyte")))
            write_frame(replies, reply, flush=False)
        write_frame(replies, protocol.DONE)


def _without(home: str, failure: Failure | None) -> Failure | None:
    """Feedback must not show the working folder, which lies among the instructor's files."""
    return failure and replace(failure, message=failure.message.replace(home, "."))


def _undefined(*_: object) -> None:
    raise NameError("the statement that defines this function did not finish")


def _place_files(files: dict[str, bytes]) -> None:
    for name, content in files.items():
        with suppress(OSError, ValueError):  # a name that this file system refuses
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
    sys.path.append(str(Path.cwd()))


def reset_state() -> None:
    """Undo what earlier code may have set, and make global randomness repeat on a regrade."""
    torch.set_default_dtype(torch.float32)
    torch.set_grad_enabled(True)
    torch.set_anomaly_enabled(False)
    torch.default_generator.manual_seed(0)
    np.random.seed(0)
    random.seed(0)
    warnings.simplefilter("ignore")
