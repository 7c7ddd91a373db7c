"""The little that we need to know of a notebook's cells, read without nbformat for speed."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from embedgrade.core.errors import UserError

# A cell's grade_id is one of these and then a function's or a question's name.
CHECK, ANSWER, QUESTION = "embedgrade-", "answer-", "question-"


class Cell(Struct):
    """Its saved outputs are never read."""

    cell_type: str = ""
    source: str | list[str] = ""
    metadata: Any = None
    attachments: Any = None

    @property
    def text(self) -> str:
        return "".join(self.source)

    @property
    def role(self) -> dict[str, Any]:
        """nbgrader's metadata."""
        role = self.metadata.get("nbgrader") if isinstance(self.metadata, dict) else None
        return role if isinstance(role, dict) else {}

    @property
    def id(self) -> str:
        return str(self.role.get("grade_id", ""))

    def name(self, prefix: str) -> str:
        return self.id.removeprefix(prefix) if self.id.startswith(prefix) else ""


class Notebook(Struct):
    cells: list[Cell]
    metadata: Any = None

    def points(self, prefix: str) -> dict[str, float]:
        graded = [cell for cell in self.cells if cell.name(prefix) and cell.role.get("grade")]
        return {cell.name(prefix): float(cell.role["points"]) for cell in graded}


NOT_A_NOTEBOOK = (msgspec.DecodeError, UnicodeError, RecursionError)


def parse_notebook(content: bytes) -> Notebook:
    return msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=Notebook)


def read_notebooks(folder: Path) -> dict[str, Notebook]:
    """By name, as nbgrader's database has them."""
    notebooks = {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            notebooks[path.stem] = parse_notebook(path.read_bytes())
        except NOT_A_NOTEBOOK as error:
            raise UserError(f"{path} is not a notebook: {error}") from error
    return notebooks


def points_in(notebooks: dict[str, Notebook], prefix: str) -> dict[str, float]:
    return {name: p for each in notebooks.values() for name, p in each.points(prefix).items()}
