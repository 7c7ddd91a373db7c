"""Hints, revealed one at a time."""

from pathlib import Path

from embedgrade.core.course import Course, unknown
from embedgrade.core.errors import UserError


def reveal(root: Path, course: Course, function: str) -> tuple[list[str], int]:
    """The hints seen so far and one more, and how many there are in all."""
    hints = {name: texts for exercise in course.exercises for name, texts in exercise.hints.items()}
    if function not in hints:
        if meant := [f for f in hints if course.homes[f] == function.removesuffix(".py")]:
            raise UserError(f"Hints are by function. Name one of: {', '.join(meant)}.")
        raise unknown("function", function, hints)
    asked = root / ".embedgrade" / "hints-asked.txt"
    asked.parent.mkdir(exist_ok=True)
    with asked.open("a", encoding="utf-8") as log:
        log.write(f"{function}\n")
    return hints[function][: asked.read_text("utf-8").split().count(function)], len(hints[function])
