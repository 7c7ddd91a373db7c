"""Which of a file's imports mean another file of the same learner."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from importlib.machinery import PathFinder
from pathlib import PurePosixPath

from embedgrade.loader.answers import Work, resemblance
from embedgrade.loader.cells import is_notebook
from embedgrade.loader.statements import Import

_NEVER_OWN = sys.stdlib_module_names | {"torch", "numpy"}
# An LMS or a browser renames a second upload to `utils-1.py` or `utils (1).py`.
_COPY_NUMBER = re.compile(r"(?:[- ]\d+| ?\(\d+\))+$")


def own_imports(node: Import, path: str, work: Work) -> Iterator[tuple[str, str, str]]:
    """Yield (module as written, its file or "" for a bare folder, name taken or "" for all)."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            if target := _find(alias.name, path, work):
                yield alias.name, target, ""
                parts = alias.name.split(".")
                yield from ((".".join(parts[:end]), "", "") for end in range(1, len(parts)))
        return
    module = "." * node.level + (node.module or "")
    target = _find(module, path, work)
    for alias in node.names:
        submodule = f"{module}.{alias.name}" if node.module else module + alias.name
        if _may_be_a_submodule(alias.name, target, work) and (
            inner := _find(submodule, path, work)
        ):
            yield submodule, inner, ""
        elif target:
            yield module, target, alias.name


def _may_be_a_submodule(name: str, package: str | None, work: Work) -> bool:
    """Not if the package hides it, as `from .loss import loss` in __init__.py does."""
    if not package:
        return True
    return package.endswith("__init__.py") and not any(
        name in s.binds and isinstance(s.node, ast.ImportFrom) and s.node.module == name
        for s in work.statements[package]
    )


def _find(module: str, importer: str, work: Work) -> str | None:
    name = module.rpartition(".")[2]
    if not name or _is_library(module):
        return None

    def fit(path: str) -> int:
        file = PurePosixPath(path)
        if file.name == "__init__.py":
            return 2 * (file.parent.name.lower() == name.lower())
        renamed = _COPY_NUMBER.sub("", file.stem.lower()) == name.lower()
        return 2 if resemblance(path, name) == 2 else int(renamed)

    # An exercise's name means the file that holds its answers, whatever that is now called.
    holders = [a.path for f, a in work.answers.items() if work.homes[f] == name.lower()]
    if holders and not any(fit(path) and _has_work(path, work) for path in work.statements):
        return max(holders, key=lambda path: (_has_work(path, work), holders.count(path)))
    paths = [path for path in work.statements if fit(path)]
    tail = module.strip(".").replace(".", "/").lower()
    return max(
        paths,
        key=lambda path: (
            path in holders and _has_work(path, work),
            tail in path.lower(),
            len(set(PurePosixPath(path).parents) & set(PurePosixPath(importer).parents)),
            -path.count("/"),
            fit(path),
            not is_notebook(path),
        ),
        default=work.written.get(name),
    )


def _is_library(module: str) -> bool:
    """`scipy.special.softmax` is not softmax.py, but `exercises.softmax` is."""
    package, dot, _ = module.partition(".")
    return package in _NEVER_OWN or bool(package and dot and _is_installed(package))


@lru_cache
def _is_installed(package: str) -> bool:
    spec = PathFinder.find_spec(package, [path for path in sys.path if path.endswith("-packages")])
    return bool(spec and spec.origin)


def _has_work(path: str, work: Work) -> bool:
    return any(a.path == path and not a.statement.is_stub for a in work.answers.values())
