"""Build what forked processes will share."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collections slow an import by a tenth, and in a fork they copy each page that they visit."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
