"""A course as the rest of the product sees it, whether built from sources or from a handout."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING

from msgspec import Struct

from embedgrade.core.errors import UserError

if TYPE_CHECKING:
    from embedgrade.core.suite import Suite


class Exercise(Struct, frozen=True):
    name: str
    number: int
    title: str
    stub: str
    lesson: str  # Markdown
    hints: dict[str, list[str]]  # by function, in the file's order

    @property
    def functions(self) -> list[str]:
        return list(self.hints)


@dataclass(frozen=True)
class Course:
    exercises: list[Exercise]  # those that count
    others: list[Exercise]  # left out by the instructor, though an answer may call them
    suite: Callable[[str], "Suite"]  # a function's checks; built on first use, may import torch
    version: str  # changes whenever the same answer could get another verdict

    @property
    def functions(self) -> list[str]:
        return [function for exercise in self.exercises for function in exercise.functions]

    @property
    def homes(self) -> dict[str, str]:
        """The exercise of every function, counted or not."""
        return {f: e.name for e in self.exercises + self.others for f in e.functions}

    def select(self, name: str) -> list[str]:
        """The functions meant by an exercise's name, file or number, or by a function's name."""
        wanted = name.lower().removesuffix(".py").removesuffix(".ipynb")
        for exercise in self.exercises:
            if wanted in (exercise.name, str(exercise.number)):
                return exercise.functions
        if wanted in self.functions:
            return [wanted]
        names = [exercise.name for exercise in self.exercises] + self.functions
        raise unknown("exercise or function", name, names)


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    names = list(dict.fromkeys(known))
    close = get_close_matches(name, names, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(names)}."
    return UserError(f"There is no {kind} named {name!r}. {advice}")
