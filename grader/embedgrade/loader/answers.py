"""Find each function's answer by its name, wherever the learner put it."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from embedgrade.core.files import Files, is_code
from embedgrade.loader.cells import MAX_SOURCE, Unreadable, is_notebook
from embedgrade.loader.statements import Definition, Import, Statement, read_statements

_MAX_CODE = 4 * MAX_SOURCE
_LIBRARY = re.compile(r"(torch|numpy|scipy|sklearn|gensim)\b")
_WRITES_MODULE = re.compile(r"\s*%%(?:write)?file +(?:-a +)?(?:\S*/)?(\w+)\.py\b")


@dataclass(frozen=True)
class Answer:
    path: str
    statement: Statement


@dataclass
class Work:
    """One learner's files, read but not run."""

    homes: Mapping[str, str]  # each function's exercise
    statements: dict[str, list[Statement]] = field(default_factory=dict)  # by path
    sources: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # each `%%writefile` module's notebook
    answers: dict[str, Answer] = field(default_factory=dict)  # a stub, where there is no other
    notes: list[str] = field(default_factory=list)
    flags: dict[str, str] = field(default_factory=dict)  # by function

    def is_started(self, function: str) -> bool:
        return function in self.answers and not self.answers[function].statement.is_stub

    def may_be_a_helper(self, function: str) -> bool:
        """Whether it stands in another exercise's file, although its own file is there too."""
        home, found_in = self.homes[function], _stem(self.answers[function].path)
        is_elsewhere = found_in != home and found_in in self.homes.values()
        return is_elsewhere and home in map(_stem, self.statements)


def find_answers(files: Files, homes: Mapping[str, str], live: str = "") -> Work:
    """`live` is the file that holds a running notebook's cells, whose definitions always win."""
    work = Work(homes)
    candidates: dict[str, list[Answer]] = defaultdict(list)
    room = _MAX_CODE
    # The exercises' own files first, in case a copied library uses up the room.
    for path in sorted(filter(is_code, files), key=lambda p: (_stem(p) not in homes.values(), p)):
        try:
            if room < 0:
                raise Unreadable("the submission holds more than 4 MB of code")
            statements, sources = read_statements(path, files[path])
        except Unreadable as reason:
            work.notes.append(f"{path} was not read: {reason}.")
            continue
        room -= sum(map(len, sources.values()))
        work.sources |= sources
        work.written |= {m[1]: path for m in map(_WRITES_MODULE.match, sources.values()) if m}
        work.statements[path] = _without_shadows(statements, homes)
        for function, statement in _definitions(path, work.statements[path], homes).items():
            candidates[function].append(Answer(path, statement))
    for function, found in candidates.items():
        work.answers[function], flag = _choose(function, found, homes, live)
        if flag:
            work.flags[function] = flag
    return work


def resemblance(path: str, name: str) -> int:
    """2 if the file has that name in any letter case, 1 if its name contains it, else 0."""
    stem = _stem(path)
    return 2 if stem == name.lower() else int(f"_{name.lower()}_" in _words(stem))


def _words(stem: str) -> str:
    return re.sub(r"[\W\d]+", "_", f"_{stem}_")


def _stem(path: str) -> str:
    return PurePosixPath(path).stem.lower()


def _without_shadows(statements: list[Statement], homes: Mapping[str, str]) -> list[Statement]:
    """Neither a stub nor a library's namesake, imported later to compare, replaces worked code."""
    worked = {name for s in statements if _defines(s) and not s.is_stub for name in s.binds}
    kept = []
    answered: set[str] = set()
    for statement in statements:
        if statement.is_stub and statement.binds & worked:
            continue
        if isinstance(statement.node, ast.FunctionDef) and not statement.is_stub:
            answered |= statement.binds & homes.keys()
        if not (statement.binds & answered and _is_from_library(statement)):
            kept.append(statement)
    return kept


def _is_from_library(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.ImportFrom) and bool(_LIBRARY.match(node.module or ""))


def _defines(statement: Statement) -> bool:
    """Whether it plainly makes a function, as `x = f(...)` may or may not."""
    node = statement.node
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Lambda | ast.Name)
    return isinstance(node, Definition) or "def " in statement.text


def _definitions(
    path: str, statements: list[Statement], homes: Mapping[str, str]
) -> dict[str, Statement]:
    """For each function, the file's last definition that can be parsed, or else the last."""
    binders: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        for function in statement.binds & homes.keys():
            at_home = resemblance(path, homes[function])
            if at_home or _defines(statement) or _is_renaming_import(statement, function):
                binders[function].append(statement)
    return {
        function: max(reversed(found), key=lambda s: (_defines(s), s.node is not None))
        for function, found in binders.items()
    }


def _is_renaming_import(statement: Statement, function: str) -> bool:
    """`from my_helpers import loss as sgns_loss`, but nothing from torch or another library."""
    node = statement.node
    return (
        isinstance(node, ast.ImportFrom)
        and not _is_from_library(statement)
        and any(alias.asname == function != alias.name for alias in node.names)
    )


def _choose(
    function: str, found: list[Answer], homes: Mapping[str, str], live: str
) -> tuple[Answer, str]:
    """The answer to grade, and a flag if another could as well have been meant."""

    def rank(answer: Answer) -> tuple[object, ...]:
        statement, path = answer.statement, answer.path
        passed_on = isinstance(statement.node, Import) and len(found) > 1
        numbered = [(len(part), part) for part in re.findall(r"\d+", path)]
        return (
            path == live and not passed_on,
            not statement.is_stub,
            not passed_on,
            resemblance(path, homes[function]),
            statement.node is not None,
            -path.count("/"),
            numbered,  # `sgns (2)` was saved after `sgns (1)`
            not is_notebook(path),
            path,
        )

    best, *others = sorted(found, key=rank, reverse=True)
    rivals = [
        other.path
        for other in others
        if _defines(other.statement)
        and not other.statement.is_stub
        and _stem(other.path) not in set(homes.values()) - {homes[function]}
        and _code(other.statement) != _code(best.statement)
    ]
    flag = (
        f"`{function}` is defined differently in {', '.join(rivals[:5])}; {best.path} was graded."
    )
    return best, flag if rivals else ""


def _code(statement: Statement) -> list[str]:
    return statement.text.split()
