"""Lets one exercise's notebook import from another's, as in `from glove import glove_weight`."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from embedgrade.loader.answers import find_answers
from embedgrade.loader.program import Program
from embedgrade.loader.statements import Definition, Import


class _Notebooks(MetaPathFinder, Loader):
    def __init__(self, folder: Path, homes: Mapping[str, str]) -> None:
        self._folder, self._homes = folder, homes

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        found = path is None and (self._folder / f"{name}.ipynb").is_file()
        return ModuleSpec(name, self) if found else None

    def exec_module(self, module: ModuleType) -> None:
        """Run the saved imports and definitions, and what the graded functions need besides."""
        path = f"{module.__name__}.ipynb"
        work = find_answers({path: (self._folder / path).read_bytes()}, self._homes)
        needed = set(Program(work, work.answers).statements)
        for statement in work.statements.get(path, []):
            node = statement.node
            if node and (statement in needed or isinstance(node, Definition | Import)):
                with suppress(Exception):  # as in grading, one bad line does not cost the rest
                    exec(statement.compile_code(), vars(module))


class _NotebooksBeforeStubs(_Notebooks):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._homes.values():
            return None
        script = self._folder / f"{name}.py"
        files = {script.name: script.read_bytes()} if script.is_file() else {}
        work = find_answers(files, self._homes)
        return None if any(map(work.is_started, work.answers)) else super().find_spec(name, path)


def prefer_notebooks_to_stubs(folder: Path, homes: Mapping[str, str]) -> None:
    """For a handout, which has each exercise in both forms."""
    sys.meta_path.insert(0, _NotebooksBeforeStubs(folder, homes))


def import_from_notebooks(folder: Path, homes: Mapping[str, str]) -> None:
    """Libraries and Python files of the same name still come first."""
    sys.meta_path.append(_Notebooks(folder, homes))
