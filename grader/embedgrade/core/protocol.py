"""What the judge asks of a worker and what comes back, each in a length-prefixed frame."""

from functools import cached_property
from hashlib import sha256
from typing import IO, Any

import msgspec
from msgspec import Struct

from embedgrade.core.plain import encode, unpack_object

MAX_REPLY = 1 << 20
DONE = b"done"  # ends a function's replies, so that stray ones cannot pass for the next one's
OUT_OF_MEMORY = 77  # a worker's exit status


class Call(Struct, frozen=True, omit_defaults=True):
    arguments: dict[str, Any]  # by parameter name, passed by position
    differentiate: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()  # arguments whose final state is part of the result
    earlier: dict[str, Any] = {}  # call with these first, then overwrite the same objects
    repeats: int = 0  # for a sampler: call this often, and list the results
    tolerate: str = ""  # an exception that is listed, by name, as one of those results
    measure: bool = False  # count the tensor elements that the call builds
    by_hand: bool = False  # notice whether it uses autograd


class Failure(Struct, frozen=True):
    kinds: list[str]  # the exception's class, then its bases
    message: str
    file: str = ""
    line: int = 0


class Observation(Struct, omit_defaults=True, dict=True):
    value: Any = None
    is_tuple: bool = False  # for display alone: a tuple arrives as a list
    gradients: dict[str, Any] = {}  # without the arguments that the value does not depend on
    final: dict[str, Any] = {}
    failure: Failure | None = None
    backward_failure: Failure | None = None
    printed: str = ""
    # A worker could lie about conduct, so the judge only ever deducts for it.
    changed: list[str] = []
    autograd: bool = False
    built: int = 0
    replay_differs: bool = False
    generator_idle: bool = False

    @cached_property
    def digest(self) -> bytes:
        """Equal only for equal observations, which are common in a class and judged once."""
        return sha256(encode(self)).digest()


class Module(Struct, frozen=True):
    """The part of one file that the graded functions need."""

    statements: dict[int, bytes]  # marshalled code, by a number unique in the program
    links: dict[str, str]  # the learner's own files, by the name under which it imports them
    package_depth: int  # the highest level of its lazy relative imports


class Load(Struct, frozen=True, tag=True):
    modules: dict[str, Module]  # by path
    graded: list[str]
    sources: dict[str, str]  # by the file name that tracebacks give
    files: dict[str, bytes]  # for the working folder


class Run(Struct, frozen=True, tag=True):
    path: str
    function: str
    calls: list[msgspec.Raw]


class Progress(Struct, frozen=True):
    """While loading: a statement starts or has failed. None ends the load."""

    statement: int | None
    failure: Failure | None = None


class Sandbox(Struct, frozen=True):
    private: list[str]
    user: str | None


class WorkerConfig(Struct, frozen=True):
    memory_mb: int
    sandbox: Sandbox | None
    control: int | None  # the descriptor on which to take fork requests; None to work directly
    many: bool  # whether a class is to be graded
    prefix: str  # starts the name of each scratch folder that belongs to this origin


decode_call = msgspec.msgpack.Decoder(Call, ext_hook=unpack_object).decode
_decode_observation = msgspec.msgpack.Decoder(Observation, ext_hook=unpack_object).decode
decode_progress = msgspec.msgpack.Decoder(Progress).decode


def decode_observation(reply: bytes | msgspec.Raw) -> Observation:
    seen = _decode_observation(reply)
    seen.digest = sha256(reply).digest()
    return seen


def write_frame(stream: IO[bytes], payload: bytes, flush: bool = True) -> None:
    stream.write(len(payload).to_bytes(4) + payload)
    if flush:
        stream.flush()


def read_frame(stream: IO[bytes], limit: int = MAX_REPLY) -> bytes:
    header = stream.read(4)
    size = int.from_bytes(header)
    if size > limit:
        raise ValueError("the frame is too large")
    payload = stream.read(size)
    if len(header) < 4 or len(payload) < size:
        raise EOFError
    return payload
