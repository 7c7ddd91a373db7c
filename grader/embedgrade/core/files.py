"""Which files make up a learner's work, and how the product writes its own."""

import os
from pathlib import Path

Files = dict[str, bytes]
"""A learner's work: contents by relative POSIX path."""

CODE_SUFFIXES = (".py", ".ipynb")
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages"}


def is_code(path: str) -> bool:
    return path.lower().endswith(CODE_SUFFIXES)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name was left by a tool, such as .ipynb_checkpoints."""
    return name.startswith(".") or name.lower() in _CLUTTER


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
