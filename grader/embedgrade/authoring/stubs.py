"""Read a solution file without running it: its stub, its title and its hints."""

import ast
import re
from pathlib import Path

from embedgrade.core.course import Exercise
from embedgrade.core.errors import UserError

_BLOCK = re.compile(
    r"^( +)### BEGIN SOLUTION\n((?:(?!.*### BEGIN).*\n)*?) +### END SOLUTION$", re.M
)
_MARKER = re.compile(r"#.*(BEGIN|END) +SOLUTION", re.I)
_HINT = re.compile(r"^ *# Hint: (.*)$", re.M)
_TITLE = re.compile(r"Exercise (\d+): (.+?)\.?$", re.M)


def read_exercise(solution: Path, lesson: Path) -> Exercise:
    """The functions that hold a solution block are the ones to be graded."""
    try:
        source = solution.read_text("utf-8-sig")
        module = ast.parse(source, str(solution))
        lesson_text = lesson.read_text("utf-8-sig")
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(f"Cannot read the exercise {solution.stem}: {error}") from error
    stub = _BLOCK.sub(r"\1raise NotImplementedError", source)
    if _MARKER.search(stub):
        raise UserError(
            f"{solution}: each '### BEGIN SOLUTION' needs one '### END SOLUTION', "
            "both inside a function and on lines of their own."
        )
    title = _TITLE.match(ast.get_docstring(module) or "")
    if not title:
        raise UserError(f"{solution}: start its docstring like 'Exercise 13: Subwords.'")
    blocks = {source.count("\n", 0, m.start()) + 1: m[2] for m in _BLOCK.finditer(source)}
    hints = {
        node.name: [hint for block in inside for hint in _HINT.findall(block)]
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        and (inside := [b for at, b in blocks.items() if node.lineno < at < (node.end_lineno or 0)])
    }
    return Exercise(solution.stem, int(title[1]), title[2], stub, lesson_text, hints)
