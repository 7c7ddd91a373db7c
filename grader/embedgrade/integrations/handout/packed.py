"""A course stored as data: one index, and one file for each function's public checks."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from embedgrade.core.course import Course, Exercise
from embedgrade.core.settings import Settings

if TYPE_CHECKING:
    from embedgrade.core.suite import Suite

INDEX = "index.json"
SUFFIX = ".suite"


class Index(Struct, frozen=True):
    settings: Settings
    exercises: list[Exercise]
    others: list[Exercise]
    version: str


def packed_files(index: Index, suites: Mapping[str, bytes]) -> dict[str, bytes]:
    return {INDEX: msgspec.json.encode(index)} | {f + SUFFIX: data for f, data in suites.items()}


def read_packed(folder: Path) -> tuple[Course, Settings]:
    @cache
    def suite(function: str) -> "Suite":
        from embedgrade.integrations.handout.packed_suite import PackedSuite  # needs NumPy

        return PackedSuite.decode((folder / (function + SUFFIX)).read_bytes()).suite()

    index = msgspec.json.decode((folder / INDEX).read_bytes(), type=Index)
    return Course(index.exercises, index.others, suite, index.version), index.settings
