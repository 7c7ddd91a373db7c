"""An exercise as a Jupyter notebook: each function follows its part of the lesson."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from embedgrade.core.course import Exercise

IMPORT_SELF_CHECK = "from embedgrade.learner.notebook import next_hint, self_check"
_HOW_TO = (
    "Replace each `raise NotImplementedError` with your code, run that cell, and then run the "
    'self-check below it. `next_hint("{function}")` reveals one hint at a time.'
)
_FENCE_OR_HEADING = re.compile(r"^```.*?^```|^(## )", re.M | re.S)


@dataclass
class Cell:
    """`lesson` is Markdown. `given` is the file's code outside the graded functions."""

    kind: Literal["lesson", "setup", "given", "answer", "check"]
    id: str  # unique in its notebook, and the same for the stub and the solution
    source: str
    function: str = ""  # of an answer, or of a check on one function
    metadata: dict[str, Any] = field(default_factory=dict)


def exercise_cells(exercise: Exercise, source: str, setup: str = IMPORT_SELF_CHECK) -> list[Cell]:
    """`source` is the exercise's stub or its solution; `setup` must import the self-check."""
    opening, *sections = _sections(exercise.lesson)
    how_to = _HOW_TO.format(function=exercise.functions[0])
    cells = [
        Cell("lesson", "lesson-0", opening),
        Cell("lesson", "how-to", "\n\n".join(["## Before you start", how_to, *_terms(source)])),
        Cell("setup", "setup", setup),
    ]
    lesson = [Cell("lesson", f"lesson-{n}", text) for n, text in enumerate(sections, start=1)]
    for number, (function, code) in enumerate(_pieces(source, exercise.functions)):
        if not function:
            cells.append(Cell("given", f"given-{number}", code))
            continue
        headings = [cell.source.partition("\n")[0] for cell in lesson]
        read = max((n + 1 for n, text in enumerate(headings) if f"`{function}`" in text), default=0)
        cells += lesson[:read]
        del lesson[:read]
        cells.append(Cell("answer", f"answer-{function}", code, function))
        cells.append(Cell("check", f"check-{function}", f'self_check("{function}")', function))
    everything = ", ".join(f'"{function}"' for function in exercise.functions)
    last = [Cell("check", "all-checks", f"self_check({everything})")]
    return cells + lesson + (last if len(exercise.functions) > 1 else [])


def notebook_text(cells: Iterable[Cell]) -> str:
    """The contents of an .ipynb file."""
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": list(map(_as_json, cells)),
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _as_json(cell: Cell) -> dict[str, Any]:
    lines = cell.source.splitlines(keepends=True)
    common = {"id": cell.id[:64], "metadata": cell.metadata, "source": lines}
    if cell.kind == "lesson":
        return {"cell_type": "markdown", **common}
    return {"cell_type": "code", "execution_count": None, "outputs": [], **common}


def _sections(lesson: str) -> list[str]:
    starts = [0, *(found.start() for found in _FENCE_OR_HEADING.finditer(lesson) if found[1])]
    return [lesson[a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True)]


def _terms(source: str) -> list[str]:
    """The file's docstring, without its title and its directions for the terminal."""
    paragraphs = (ast.get_docstring(ast.parse(source)) or "").split("\n\n")[1:]
    return [text for text in paragraphs if not re.search(r"`[\w-]+\s+check\b", text)]


def _pieces(source: str, functions: list[str]) -> Iterator[tuple[str, str]]:
    """Each graded function with its code, and what stands between them with an empty name."""
    module, lines = ast.parse(source), source.split("\n")
    done = (module.body[0].end_lineno or 0) if ast.get_docstring(module) else 0
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and node.name in functions:
            start = min([node.lineno, *(part.lineno for part in node.decorator_list)]) - 1
            end = node.end_lineno or 0
            while end < len(lines) and lines[end].startswith((" ", "\t")):
                end += 1  # closing comments, such as END SOLUTION, are no part of the node
            if between := "\n".join(lines[done:start]).strip():
                yield "", between
            yield node.name, "\n".join(lines[start:end]).rstrip()
            done = end
    if rest := "\n".join(lines[done:]).strip():
        yield "", rest
