"""Keep only the statements that the graded functions reach.

Top-level code that trains, plots or exits is never run, unless it binds or changes a name that
a graded function needs.
"""

import ast
import marshal
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from embedgrade.core.protocol import Module
from embedgrade.loader.answers import Work
from embedgrade.loader.imports import own_imports
from embedgrade.loader.statements import LAZY_MODULES, Definition, Import, Statement

Name = tuple[str, str]  # a file, and a top-level name in it


class Program:
    def __init__(self, work: Work, functions: Iterable[str]) -> None:
        self._work = work
        self._providers: dict[str, dict[str, list[Statement]]] = {}
        self._links: dict[str, dict[str, str]] = defaultdict(dict)
        self._needs: dict[Name, list[Name]] = {}
        self._kept: dict[str, set[Statement]] = defaultdict(set)
        self.calls: dict[str, list[str]] = {}
        """For each started function, the other answers that it reaches. Those are in here too."""
        self.reads: dict[str, set[str]] = {}
        """For each of those, the files that it draws on."""
        pending = [function for function in functions if work.is_started(function)]
        for function in pending:
            reached = self._reach((work.answers[function].path, function))
            self.reads[function] = {path for path, _ in reached}
            self.calls[function] = [
                other
                for other in work.homes
                if other != function
                and other in work.answers
                and (work.answers[other].path, other) in reached
            ]
            pending += [f for f in self.calls[function] if f not in pending and work.is_started(f)]
        self.statements: list[Statement] = []
        """Those that will run; a statement's number is its index."""
        self.modules = {path: self._compile(path) for path in self._kept}

    def _reach(self, start: Name) -> set[Name]:
        reached, pending = {start}, [start]
        for name in pending:
            if name not in self._needs:
                self._needs[name] = list(self._keep(*name))
            fresh = [need for need in dict.fromkeys(self._needs[name]) if need not in reached]
            reached.update(fresh)
            pending += fresh
        return reached

    def _keep(self, path: str, name: str) -> Iterator[Name]:
        """Keep what provides a name, and yield the names which that needs in turn."""
        if path not in self._providers:
            self._providers[path] = _providers(self._work.statements[path], set(self._work.homes))
        providers, kept = self._providers[path], self._kept[path]
        for statement in providers.get(name, []) + providers.get("*", []):
            kept.add(statement)
            yield from ((path, used) for used in statement.uses)
            for node in statement.imports:
                for module, target, taken in own_imports(node, path, self._work):
                    self._links[path][module] = target or self._links[path].get(module, "")
                    if target:
                        self._kept.setdefault(target, set())
                        wanted = self._wanted(path, name, node, taken)
                        yield from ((target, each) for each in wanted)

    def _wanted(self, path: str, name: str, node: Import, taken: str) -> Iterable[str]:
        """What an import of the learner's own module needs from it, to provide `name`."""
        if taken == "*":
            # A later `%run sgns.py` must not put that file's stub in place of the answer here.
            answer = self._work.answers.get(name)
            here = answer and answer.path == path and isinstance(answer.statement.node, Definition)
            return [] if here else [name]
        if taken:
            # Of `from glove import a, b`, a function that uses only `a` does not reach `b`.
            aliases = {alias.asname or alias.name: alias.name for alias in node.names}
            return [taken] if aliases.get(name, taken) == taken else []
        holders = "|".join(re.escape(alias.asname or alias.name) for alias in node.names)
        text = "\n".join(s.text for s in self._work.statements[path])
        return re.findall(rf"\b(?:{holders})\.(\w+)", text)

    def _compile(self, path: str) -> Module:
        codes = {}
        for statement in self._work.statements[path]:
            if statement.node and statement in self._kept[path]:
                try:
                    code = statement.compile_code()
                except (SyntaxError, RecursionError) as error:  # such as `break` outside a loop
                    reason = getattr(error, "msg", "it is nested too deeply")
                    line = getattr(error, "lineno", statement.line)
                    statement.error = f"{reason} ({statement.file}, line {line})"
                    continue
                codes[len(self.statements)] = marshal.dumps(code)
                self.statements.append(statement)
        return Module(codes, self._links[path], _find_package_depth(self._kept[path]))


def _find_package_depth(statements: set[Statement]) -> int:
    is_implicitly_lazy = any(LAZY_MODULES in statement.binds for statement in statements)
    levels = (
        node.level
        for statement in statements
        for node in statement.imports
        if isinstance(node, ast.ImportFrom)
        and (is_implicitly_lazy or getattr(node, "is_lazy", False))
    )
    return max(levels, default=0)


def _providers(statements: list[Statement], graded: set[str]) -> dict[str, list[Statement]]:
    """For each name, the statements that bind it or may change what it holds."""
    providers: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        for name in statement.binds:
            providers[name].append(statement)
    # Calling `torch.save(...)` or `train(EPS)` changes neither `torch` nor `EPS`.
    mutable = {name for name, found in providers.items() if any(map(_binds_data, found))}
    # A graded function that fills its own cache does not need the trials that call it.
    helpers = {n: s for s in statements if isinstance(s.node, Definition) for n in s.binds - graded}
    changeable = mutable | helpers.keys() | graded
    for statement in statements:
        if isinstance(statement.node, Import):
            continue
        if isinstance(statement.node, Definition):
            decorators = [n for d in statement.node.decorator_list for n in ast.walk(d)]
            used = {n.id for n in decorators if isinstance(n, ast.Name)}
            # `@dispatch.register` changes `dispatch`.
            owners = (n.value for n in decorators if isinstance(n, ast.Attribute))
            changed = {n.id for n in owners if isinstance(n, ast.Name)} & changeable
        else:
            stored, called = statement.touches
            changed, used = stored | (called & mutable), statement.uses
        run = list(used & helpers.keys())
        for helper in (helpers[name] for name in run):
            changed |= helper.assigns_globals | (set().union(*helper.touches) & mutable)
            run += (helper.uses & helpers.keys()) - set(run)
        for name in changed - statement.binds:
            providers[name].append(statement)
    return providers


def _binds_data(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return not _is_immutable(node.value)
    if isinstance(node, ast.If):  # such as the choice of a device
        branches = node.body + node.orelse
        if all(isinstance(part, ast.Assign) and _is_immutable(part.value) for part in branches):
            return False
    return not isinstance(node, Definition) and not statement.imports


def _is_immutable(value: ast.expr | None) -> bool:
    """Whether it is plainly a constant, which `model.to(device)` and the like cannot change."""
    pending = [value]
    for part in pending:
        match part:
            case ast.IfExp(_, first, second) | ast.BinOp(first, _, second):
                pending += [first, second]
            case ast.Tuple(items):
                pending += items
            case ast.Call(ast.Attribute(ast.Name("torch"), "device" | "finfo")):
                pass
            case ast.Constant() | ast.UnaryOp() | ast.Lambda() | ast.Attribute(ast.Name("torch")):
                pass
            case _:
                return False
    return True
