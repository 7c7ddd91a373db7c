"""Remember slow results between runs, in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from embedgrade.core.files import write_atomically


def remembered(name: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` returned for this key. Only the latest result is kept for each name."""
    path = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "embedgrade", name)
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:32] == _seal(key, stored[32:]):
            return stored[32:]
    content = make()
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(path, _seal(key, content) + content)
    return content


def _seal(key: bytes, content: bytes) -> bytes:
    return hashlib.sha256(key + content).digest()
