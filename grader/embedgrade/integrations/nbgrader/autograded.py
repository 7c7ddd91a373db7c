"""A learner's notebook as formgrader shows it: their cells made inert, and our results."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from embedgrade.integrations.nbgrader.cells import ANSWER, CHECK, Cell, Notebook
from embedgrade.integrations.nbgrader.inert import as_typed, inert_markdown

Json = dict[str, Any]


class Template:
    """One released notebook. Of a learner's copy, only the cells' text is ever taken over."""

    def __init__(self, released: Notebook) -> None:
        self.released = released
        self._by_id = {cell.id: cell for cell in released.cells if cell.id}
        self._texts = {cell.text for cell in released.cells}
        self._prose = {cell.text: cell for cell in released.cells if cell.cell_type != "code"}

    def changed(self, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell.text.strip() and cell.text not in self._texts]

    def answered(self, cells: list[Cell]) -> set[str]:
        """The IDs of the cells that have an answer, or may have one somewhere else."""
        answered = {cell.id for cell in self.changed(cells)}
        if not cells or answered - self._by_id.keys():
            answered |= {key for key, cell in self._by_id.items() if cell.role.get("grade")}
        return answered

    def is_copy(self, cells: list[Cell]) -> bool:
        return any(cell.id in self._by_id and cell.role.get("grade") for cell in cells)

    def fill(
        self, cells: list[Cell], outputs: Mapping[str, dict[str, str]], sources: Mapping[str, str]
    ) -> bytes:
        """`outputs` and `sources` are by function: its result, and the code that was graded."""
        filled = []
        for official, own in self._paired(cells):
            if official:
                filled.append(self._official(official, own, outputs, sources))
            elif own:
                filled.append(self._own(own))
        metadata = self.released.metadata
        notebook = {"cells": filled, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        return msgspec.json.encode(notebook)

    def _paired(self, cells: list[Cell]) -> Iterator[tuple[Cell | None, Cell | None]]:
        """(official cell, learner's cell) in the learner's order. Either one may be missing."""
        if not cells:
            yield from ((official, None) for official in self.released.cells)
            return
        # Of a cell's copies, the last one that was worked on counts.
        copies = [cell for cell in cells if cell.id in self._by_id]
        copies.sort(key=lambda cell: cell.text != self._by_id[cell.id].text)
        counted = {cell.id: cell for cell in copies}
        missing: dict[str, list[Cell]] = {}  # by the ID of the next cell that is there
        waiting: list[Cell] = []
        for key, official in self._by_id.items():
            if key in counted:
                missing[key], waiting = waiting, []
            else:
                waiting.append(official)
        for cell in cells:
            if counted.get(cell.id) is cell:
                yield from ((official, None) for official in missing[cell.id])
                yield self._by_id[cell.id], cell
            else:
                yield None, cell
        yield from ((official, None) for official in waiting)

    def _official(
        self,
        official: Cell,
        own: Cell | None,
        outputs: Mapping[str, dict[str, str]],
        sources: Mapping[str, str],
    ) -> Json:
        cell = _as_json(official)
        if own and official.role.get("solution") and own.text != official.text:
            is_code = official.cell_type == "code"
            cell["source"] = own.text if is_code else inert_markdown(own.text, own.attachments)
        elif not own and (source := sources.get(official.name(ANSWER))):
            cell["source"] = f"# This cell was not handed in. Found elsewhere:\n{source}"
        if data := outputs.get(official.name(CHECK)):
            result: Json = {
                "output_type": "execute_result",
                "execution_count": None,
                "metadata": {},
            }
            cell["outputs"] = [result | {"data": data}]
        return cell

    def _own(self, cell: Cell) -> Json:
        text = cell.text
        if cell.cell_type == "code":
            return _as_json(Cell("code", text))
        if text in self._prose:  # the instructor's words
            return _as_json(self._prose[text]) | {"metadata": {}}
        is_markdown = cell.cell_type == "markdown"
        shown = inert_markdown(text, cell.attachments) if is_markdown else as_typed(text)
        return _as_json(Cell("markdown", shown))


def _as_json(cell: Cell) -> Json:
    common = {"cell_type": cell.cell_type, "metadata": cell.metadata or {}, "source": cell.text}
    if cell.cell_type == "code":
        return common | {"execution_count": None, "outputs": []}
    return common | ({"attachments": cell.attachments} if cell.attachments else {})
