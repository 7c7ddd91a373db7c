"""Write a handout's folder, replacing only what an earlier release wrote and nobody has edited."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from embedgrade.core.errors import UserError
from embedgrade.core.files import Files, write_atomically

_RECORD = ".released"


class Folder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file. Name a folder for the handout.")
        self.path, record = path, path / _RECORD
        lines = set(record.read_text("utf-8", "replace").splitlines() if record.exists() else [])
        names = {line.partition("  ")[2] for line in lines}
        present = {
            file.name: _line(file.name, file.read_bytes())
            for file in (path.iterdir() if lines else ())
            if file.name in names and file.is_file() and not file.is_symlink()
        }
        self.ours = {name: line for name, line in present.items() if line in lines}

    def require_room(self, names: Iterable[str]) -> None:
        taken = [n for n in names if n not in self.ours and os.path.lexists(self.path / n)]
        if taken:
            raise UserError(
                f"{self.path} holds {', '.join(sorted(taken))}, which `release` did not write or "
                "which changed since. Move that away, or name another folder. Nothing was written."
            )

    def write(self, files: Files) -> None:
        self.require_room(files)
        self.path.mkdir(parents=True, exist_ok=True)
        lines = [_line(name, content) for name, content in files.items()]
        self._record([*self.ours.values(), *lines])  # so that a release cut short can be run again
        for name, content in files.items():
            write_atomically(self.path / name, content)
        for name in self.ours.keys() - files.keys():
            (self.path / name).unlink()
        self._record(lines)

    def _record(self, lines: list[str]) -> None:
        write_atomically(self.path / _RECORD, "".join(f"{line}\n" for line in lines).encode())


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"
