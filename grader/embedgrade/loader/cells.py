"""Turn a script, a notebook or a notebook's export into pieces of Python text."""

import io
import json
import re
import tokenize
from collections.abc import Iterator

import msgspec
from msgspec import Struct

MAX_SOURCE = 1 << 20
_MAX_IRREGULAR = 16 << 20  # json builds every output, at up to 25 times its size
_PYTHON_MAGICS = "time|timeit|capture|prun|writefile|file|python3?"
_CELL_MAGIC = re.compile(r"\A\s*%%(\w+)")
# Colab exports a cell that starts with a magic as comments.
_COMMENTED_CELL = re.compile(rf"^# %%(?:{_PYTHON_MAGICS})\b.*\n(?:#.*(?:\n|\Z))+", re.M)
# It also comments out a magic that starts a block, which may leave the block empty.
_COLAB_MARK = "# Commented out IPython magic"
_COMMENTED_BODY = re.compile(r":\n# ([ \t]+)%\w.*")


class Unreadable(Exception):
    """The message says why the file holds no code that can be read."""


class _Cell(Struct):
    cell_type: str = ""
    source: str | list[str] = ""


class _Notebook(Struct):
    cells: list[_Cell]


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def runs_as_python(magic: str) -> bool:
    return re.fullmatch(_PYTHON_MAGICS, magic) is not None


def read_cells(path: str, content: bytes) -> dict[str, str]:
    """The file's code, by the name that a traceback gives each piece."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Unreadable("it is saved as UTF-16, which Python cannot run; save it as UTF-8")
    cells = dict(_notebook(path, content)) if is_notebook(path) else {path: _script(content)}
    if sum(map(len, cells.values())) > MAX_SOURCE:
        raise Unreadable("it holds more than 1 MB of code")
    return {name: text.replace("\0", "\ufffd") for name, text in cells.items()}


def _script(content: bytes) -> str:
    try:
        # Python's own rule: a BOM or a coding line, else UTF-8. A stray byte costs one character.
        # detect_encoding rejects such a byte in the first two lines, so those are masked.
        head = re.sub(rb"[\0\x80-\xff]", b"?", content[:1000])
        encoding, _ = tokenize.detect_encoding(io.BytesIO(head).readline)
        text = io.TextIOWrapper(io.BytesIO(content), encoding, "replace").read().lstrip("\ufeff")
    except (SyntaxError, LookupError, UnicodeError) as error:
        raise Unreadable(str(error)) from error
    if _COLAB_MARK in text:
        text = _COMMENTED_BODY.sub(r":\n\1pass", text)
    return _COMMENTED_CELL.sub(lambda cell: re.sub(r"(?m)^# ?", "", cell[0]), text)


def _decode(content: bytes) -> _Notebook:
    try:
        return msgspec.json.decode(content, type=_Notebook)
    except (msgspec.DecodeError, UnicodeError):
        if len(content) > _MAX_IRREGULAR:
            raise
        # Saved output may hold NaN or half an emoji, which only Python's slower parser accepts.
        return msgspec.convert(json.loads(content.decode(errors="replace")), _Notebook)


def _notebook(path: str, content: bytes) -> Iterator[tuple[str, str]]:
    try:
        notebook = _decode(content.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unreadable(f"it is not a Jupyter notebook ({error})") from error
    for number, cell in enumerate(notebook.cells, start=1):
        text = re.sub(r"\r\n?", "\n", "".join(cell.source)).encode(errors="replace").decode()
        magic = _CELL_MAGIC.match(text)
        if cell.cell_type == "code" and (not magic or runs_as_python(magic[1])):
            # Jupyter accepts a cell that is indented as a whole.
            indent = re.match(r"(?:\s*+#.*)*+(?:[ \t]*+\n)*+([ \t]*)", text)
            if indent and indent[1]:
                text = re.sub(f"(?m)^{indent[1]}", "", text)
            yield f"{path}, cell {number}", text
