"""A path as an argument, for a function that reads or writes a file of torch.save's."""

import io
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Self

import torch

from embedgrade.core.plain import Token

_ZIP_SIGNATURE = b"PK\x03\x04"


class Checkpoint(str):
    """The path of a file in a folder of its own, which lasts as long as this object."""

    given: bytes | None

    def __new__(cls, name: str, holding: object = None) -> Self:
        folder = tempfile.mkdtemp()
        path = super().__new__(cls, Path(folder, name))
        weakref.finalize(path, shutil.rmtree, folder, ignore_errors=True)
        if holding is not None:
            torch.save(holding, path)
        path.given = path._read()
        return path

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)  # a copy, or a path saved in the file, is a plain string

    def _read(self) -> bytes | None:
        return Path(self).read_bytes() if Path(self).is_file() else None

    def take_over(self, other: "Checkpoint") -> Self:
        """Hold what `other` holds, under the same path as before."""
        self.given = other.given
        if self.given is None:
            Path(self).unlink(missing_ok=True)
        else:
            Path(self).write_bytes(self.given)
        return self

    def describe(self) -> Token:
        """What the file holds now. Only the process that ran the function ever opens it."""
        content = self._read()
        if content == self.given:
            beside = any(path != Path(self) for path in Path(self).parent.iterdir())
            return Token("nothing written" + " here, but a file of another name" * beside)
        try:
            return Token("file", _marked(_load_weights(content or b"")))
        except Exception:
            return Token("a file that torch.load refuses with weights_only=True")


def _load_weights(content: bytes) -> object:
    """Accept both of torch.save's formats, as `weights_only=True` does in Colab's torch."""
    if not content.startswith(_ZIP_SIGNATURE):
        # In torch 2.16, weights_only=True refuses the legacy format, so convert it. Unpickling adds
        # no risk, since this process has already run the code that wrote the file.
        converted = io.BytesIO()
        torch.save(torch.load(io.BytesIO(content), weights_only=False), converted)
        content = converted.getvalue()
    return torch.load(io.BytesIO(content), weights_only=True)


def _marked(saved: object) -> object:
    if isinstance(saved, dict):
        return {key: _marked(item) for key, item in saved.items()}
    if isinstance(saved, torch.Tensor) and saved.requires_grad:
        return Token("requires_grad", saved)
    return saved
