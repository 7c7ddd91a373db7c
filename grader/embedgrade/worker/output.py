"""Keep the start of what a learner's code prints, and make the rest cost next to nothing."""

import io
import sys
from typing import Any

_KEPT = 1000


class Output(io.RawIOBase):
    def __init__(self) -> None:
        self._kept = b""
        self._stream = io.TextIOWrapper(self, "utf-8", "replace", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._kept += bytes(data[: _KEPT - len(self._kept)])
        return len(data)

    def close(self) -> None:
        """Stay open, so that one function cannot take printing away from the others."""

    def fileno(self) -> int:
        return 1

    def print(self, *args: object, **options: Any) -> None:
        """Stands in for the builtin, so that text which nobody will see is not even formatted."""
        if len(self._kept) < _KEPT or options.get("file") not in (None, self._stream):
            print(*args, **options)

    def take(self) -> str:
        """Return what was printed since the last time, and listen again."""
        kept, self._kept = self._kept, b""
        sys.stdout = sys.stderr = self._stream
        return kept.decode(errors="replace")
