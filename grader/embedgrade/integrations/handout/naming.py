"""A handout's own name, which keeps it apart from embedgrade and from other handouts."""

import keyword
import re
import sys
import unicodedata
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec
from typing import Self

import msgspec

from embedgrade.core.course import Course, Exercise
from embedgrade.core.errors import UserError
from embedgrade.learner.workspace import TESTS

SUMMARY = "Public self-check made by embedgrade"
_AS_PACKAGE = re.compile(r"(?<![\w.-])embedgrade(?=\.[a-z_]| import\b)")
_AS_COMMAND = re.compile(
    r"(?<![\w.-])embedgrade(?=\s+(?:check|hint|lab|start|submit)\b|\[\w+\])"
    r'|(?<=prog_name=")embedgrade|(?<=")embedgrade(?=", "lab")'
)


@dataclass(frozen=True)
class Name:
    command: str  # also the name that pip knows

    @property
    def package(self) -> str:
        return self.command.replace("-", "_")

    @classmethod
    def choose(cls, given: str | None, title: str, course: Course) -> Self:
        name = cls((_from_title(title) if given is None else given).lower().replace("_", "-"))
        if len(name.command) > 60 or not re.fullmatch(r"[a-z][a-z\d]*(-[a-z\d]+)*", name.command):
            raise UserError(
                f"{given!r} cannot be a package's name. Start with a letter, and use up to 60 "
                "letters, digits and single hyphens, as in nlp-hw2."
            )
        taken = {*sys.stdlib_module_names, *keyword.kwlist, *course.homes.values(), "python"}
        taken.add(TESTS.removesuffix(".py"))
        if name.package in taken or _is_a_library(name):
            raise UserError(f"The name {name.command} is taken by other code. Give another --name.")
        return name

    def apply(self, text: str) -> str:
        """Make imports and commands mean the handout's package."""
        return _AS_PACKAGE.sub(self.package, _AS_COMMAND.sub(self.command, text))

    def apply_to(self, exercise: Exercise) -> Exercise:
        hints = {name: list(map(self.apply, texts)) for name, texts in exercise.hints.items()}
        stub, lesson = self.apply(exercise.stub), self.apply(exercise.lesson)
        return msgspec.structs.replace(exercise, stub=stub, lesson=lesson, hints=hints)


def _from_title(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z\d]+", plain.lower()[:40]))
    return f"{words if words[:1].isalpha() else f'course-{words}'.rstrip('-')}-handout"


def _is_a_library(name: Name) -> bool:
    """Whether it is installed here, other than as a handout that the instructor is trying."""
    if installed := list(metadata.distributions(name=name.command)):
        return any(found.metadata["Summary"] != SUMMARY for found in installed)
    spec = find_spec(name.package)  # pip may know it by another name, as it does dateutil
    return bool(spec and spec.origin)
