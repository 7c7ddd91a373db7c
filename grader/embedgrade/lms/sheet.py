"""Spreadsheets as people save them, and as they can be opened safely."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

lazy from bs4.dammit import UnicodeDammit  # slow to import, and most runs read no sheet

from embedgrade.core.errors import UserError

MAX_SHEET_BYTES = 50 << 20
_ROWS_ABOVE_HEADER = 30
_DELIMITERS = ",;\t"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
_HARMLESS = re.compile(r"[+-]?[\d.,]*%?")


def plain(text: str) -> str:
    """Text without what does not matter in a heading: case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class Row(NamedTuple):
    line: int
    cells: list[str]

    def get(self, column: int | None) -> str:
        return "" if column is None else self.cells[column].strip()


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    rows: list[Row]  # none blank, each as long as the header
    delimiter: str
    encoding: str

    def column(self, *headings: str) -> int | None:
        """The column under the first of these headings that the sheet has."""
        known = [plain(cell) for cell in self.header]
        return next((known.index(h) for h in map(plain, headings) if h in known), None)

    def error(self, row: Row, problem: object) -> UserError:
        return UserError(f"{self.path}, line {row.line}: {problem}")


def read_sheet(path: Path, is_header: Callable[[set[str]], bool], wanted: str) -> Sheet:
    """Read the table under the first row whose `plain` cells satisfy `is_header`."""
    text, encoding = _read_text(path)
    csv.field_size_limit(MAX_SHEET_BYTES)  # a Moodle worksheet holds what learners pasted
    try:
        for delimiter in _DELIMITERS:
            top = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
            for number, cells in enumerate(islice(top, _ROWS_ABOVE_HEADER)):
                unsplit = len(cells) == 1 and any(other in cells[0] for other in _DELIMITERS)
                if not unsplit and is_header({plain(cell) for cell in cells}):
                    padded = any(cell.startswith(" ") for cell in cells[1:])
                    header, *rows = _rows(path, text, delimiter, padded, skip=number)
                    return Sheet(path, header.cells, rows, delimiter, encoding)
    except csv.Error as error:
        raise UserError(f"Cannot read {path} as a table: {error}") from error
    raise UserError(f"{path} has no header row with {wanted}.")


def _read_text(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_SHEET_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_SHEET_BYTES:
        raise UserError(f"{path} is larger than {MAX_SHEET_BYTES >> 20} MB.")
    if data.startswith(_WORKBOOKS):
        raise UserError(f"{path} is a workbook or a zip. Save the sheet as CSV.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    # What is written back is always Unicode, marked as the original was.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    return decoded.unicode_markup or "", encoding


def _rows(path: Path, text: str, delimiter: str, padded: bool, skip: int) -> list[Row]:
    lines = [*io.StringIO(text, newline=""), "\n"]  # so that a mark left open spans two lines
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded)
    rows: list[Row] = []
    line = 1
    for number, cells in enumerate(reader):
        own = lines[line - 1 : reader.line_num]
        if len(own) > 1 and not _is_well_quoted(own, delimiter, padded):
            raise UserError(f"{path}, line {line}: a quotation mark is never closed.")
        if number >= skip and any(cell.strip() for cell in cells):
            width = len(rows[0].cells) if rows else len(cells)
            if any(cell.strip() for cell in cells[width:]):
                raise UserError(
                    f"{path}, line {line} has more cells than the header. "
                    f"Put quotation marks around a cell that holds {delimiter!r}."
                )
            rows.append(Row(line, cells[:width] + [""] * (width - len(cells))))
        line = reader.line_num + 1
    return rows


def _is_well_quoted(lines: list[str], delimiter: str, padded: bool) -> bool:
    """A cell that is left open swallows the rows below it, up to the next quotation mark."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True))
    except csv.Error:
        return False
    return True


def write_sheet(
    rows: Iterable[Sequence[str]],
    delimiter: str = ",",
    encoding: str | None = "utf-8",
    quote_all: bool = False,
) -> bytes:
    """CSV in which no cell is taken for a formula.

    With no encoding the file is for a person: it gets the mark without which Excel garbles accents.
    """
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    content = text.getvalue()
    return content.encode(encoding or ("utf-8" if content.isascii() else "utf-8-sig"))


def _as_text(cell: str) -> str:
    # A spreadsheet set to another separator starts a new cell inside ours.
    cell = re.sub(r"([;\t])(?=[=+@-])", r"\1'", cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell
