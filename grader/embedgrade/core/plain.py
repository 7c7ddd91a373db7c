"""Plain data: all that passes between the judge and a worker, and all that a handout stores."""

import math
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext
from numpy.typing import NDArray

Array = NDArray[Any]
"""How a dense torch tensor looks on the judge's side."""


class SparseTensor(np.ndarray[Any, Any]):
    """The values of a sparse torch tensor."""


class NumpyArray(np.ndarray[Any, Any]):
    """An array that was NumPy's and not torch's."""


class Token:
    """An object that plain data can only describe: a seeded generator, a set, a strange result."""

    def __init__(self, kind: str, content: Any = None) -> None:
        self.kind, self.content = kind, content


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """All that is no container within `value`, each with a path such as `layers[0][1]`."""
    if isinstance(value, Token):
        yield from leaves(value.content, path)
    elif isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}[{key!r}]")
    else:
        yield path, value


_ARRAYS: list[type[Array]] = [np.ndarray, SparseTensor, NumpyArray]
_TOKEN = len(_ARRAYS)
_MAX_EMPTY_ROWS = 256
_DTYPES = {np.dtype(code).str: np.dtype(code) for code in "?bBhHiIlLqQefd"}
_array_fields = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], bytes])


def pack_object(value: object) -> Ext:
    """msgspec's hook for arrays and tokens."""
    if isinstance(value, Token):
        return Ext(_TOKEN, encode((value.kind, value.content)))
    if isinstance(value, np.ndarray):
        fields = value.dtype.str, value.shape, value.tobytes()
        return Ext(_ARRAYS.index(type(value)), msgspec.msgpack.encode(fields))
    raise TypeError(f"{type(value).__name__} is not plain data")


def unpack_object(code: int, data: memoryview) -> object:
    """The inverse of `pack_object`. It builds numbers and containers, and nothing that runs."""
    if code == _TOKEN:
        return Token(*_token_fields.decode(data))
    dtype, shape, content = _array_fields.decode(data)
    if not content and math.prod(filter(None, shape)) > _MAX_EMPTY_ROWS:
        return Token("empty tensor")  # it takes no bytes, but could take ages to walk
    array = np.frombuffer(content, _DTYPES[dtype]).reshape(shape)
    return array.view(_ARRAYS[code]) if code else array


_token_fields = msgspec.msgpack.Decoder(tuple[str, Any], ext_hook=unpack_object)
encode = msgspec.msgpack.Encoder(enc_hook=pack_object).encode
