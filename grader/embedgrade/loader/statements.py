"""A file as a list of top-level statements, each with the names that it binds, changes and uses."""

import __future__

import ast
import copy
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import cast

from embedgrade.loader.cells import is_notebook, read_cells, runs_as_python
from embedgrade.loader.parse import Broken, parse_blocks

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom
LAZY_MODULES = "__lazy_modules__"  # every import depends on it
# Python 3.13 cannot defer annotations. As strings, they are closest to what they are in grading.
_DEFAULT_FLAGS = 0 if sys.version_info >= (3, 14) else __future__.annotations.compiler_flag
_DEFINES = re.compile(r"^[ \t]*def +(\w+)|\A(\w+) *=", re.M)


@dataclass(eq=False)
class Statement:
    file: str  # as a traceback names it
    line: int
    text: str
    node: ast.stmt | None  # None if it cannot be parsed
    error: str = ""
    binds: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    assigns_globals: set[str] = field(default_factory=set)  # when what it defines is called
    compiler_flags: int = 0  # from the file's earlier `__future__` imports

    def compile_code(self) -> CodeType:
        assert self.node
        module, flags = ast.Module([self.node], []), self.compiler_flags
        with warnings.catch_warnings(action="ignore"):
            return cast(CodeType, compile(module, self.file, "exec", flags, dont_inherit=True))

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    @property
    def is_stub(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) and all(map(_is_filler, self.node.body))

    @cached_property
    def imports(self) -> list[Import]:
        if isinstance(self.node, Import):
            return [self.node]
        if self.node is None or "import" not in self.text:
            return []
        return [node for node in ast.walk(self.node) if isinstance(node, Import)]

    @cached_property
    def touches(self) -> tuple[set[str], set[str]]:
        """The names whose contents it stores into, and those that it calls on for effect."""
        stored: set[str] = set()
        called: set[str] = set()
        for node in ast.walk(self.node) if self.node else ():
            if isinstance(node, ast.Attribute | ast.Subscript) and type(node.ctx) is not ast.Load:
                stored.add(_root(node))
            elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                names = {_root(call), *(a.id for a in call.args if isinstance(a, ast.Name))}
                called |= set() if _root(call) in ("print", "display") else names
        return stored & self.uses, called & self.uses


def read_statements(path: str, content: bytes) -> tuple[list[Statement], dict[str, str]]:
    """The statements, and the text of each piece of the file. May raise Unreadable."""
    sources = read_cells(path, content)
    with warnings.catch_warnings(action="ignore"):
        statements = [
            statement
            for name, text in list(sources.items())
            for statement in _statements(name, text, sources, is_notebook(path))
        ]
    flags = _DEFAULT_FLAGS
    for statement in statements:
        statement.compiler_flags = flags
        match statement.node:
            case ast.ImportFrom("__future__", [ast.alias("annotations")]):
                flags = __future__.annotations.compiler_flag
    return statements, sources


def _statements(
    name: str, text: str, sources: dict[str, str], notebook: bool
) -> Iterator[Statement]:
    lines = text.split("\n")
    for block in parse_blocks(text):
        if isinstance(block, Broken):
            line = "".join(lines[block.error_line - 1 : block.error_line]).strip()[:200]
            error = f"{block.message} ({name}, line {block.error_line}: `{line}`)"
            defined = {"".join(names) for names in _DEFINES.findall(block.text)}
            yield Statement(name, block.first_line, block.text.rstrip(), None, error, defined)
        elif (body := _exported_cell(block)) is not None:
            inner = f"{name}, the cell at line {block.lineno}"
            sources[inner] = body
            yield from _statements(inner, body, sources, notebook)
        elif not isinstance(block, ast.Expr) or not isinstance(block.value, ast.Constant):
            # In a notebook, __name__ is "__main__".
            guarded = isinstance(block, ast.If) and "__name__ ==" in lines[block.lineno - 1]
            nodes = block.body if isinstance(block, ast.If) and guarded and notebook else [block]
            yield from (_analyse(name, part, lines) for node in nodes for part in _parts(node))


def _parts(node: ast.stmt) -> Iterator[ast.stmt]:
    """`import seaborn, torch` as two statements, so that a missing package costs only itself."""
    if not isinstance(node, Import) or len(node.names) == 1:
        yield node
        return
    for alias in node.names:
        part = copy.copy(node)
        part.names = [alias]
        yield part


def _analyse(name: str, node: ast.stmt, lines: list[str]) -> Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    text = "\n".join(lines[first - 1 : node.end_lineno])
    statement = Statement(name, first, text, node)
    if isinstance(node, Import):
        statement.binds = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        statement.uses = {LAZY_MODULES}
        return statement
    try:
        whole = isinstance(node, Definition) and node.col_offset == 0 and "%" not in text
        alone = text if whole and "!" not in text else ast.unparse(node)
        table = symtable.symtable(alone, name, "exec")
    except (SyntaxError, RecursionError, ValueError) as error:
        message = f"{getattr(error, 'msg', 'it is nested too deeply')} ({statement.place})"
        return Statement(name, first, text, None, message, {getattr(node, "name", "")})
    for symbol in table.get_symbols():
        if symbol.is_assigned() or symbol.is_imported():
            statement.binds.add(symbol.get_name())
        if symbol.is_referenced() or isinstance(node, ast.AugAssign):
            statement.uses.add(symbol.get_name())
    if isinstance(node, ast.Expr) and "set_lazy_imports" in text:
        statement.binds.add(LAZY_MODULES)
    scopes = table.get_children()
    for scope in scopes:
        scopes += scope.get_children()
        if isinstance(scope, symtable.Function) and "global" not in alone:  # as most are
            statement.uses.update(scope.get_globals())
            continue
        in_class = isinstance(scope, symtable.Class)  # where `x = x` reads the global
        for symbol in scope.get_symbols():
            if symbol.is_declared_global() and (symbol.is_assigned() or symbol.is_imported()):
                statement.assigns_globals.add(symbol.get_name())
            if symbol.is_global() or (in_class and symbol.is_referenced()):
                statement.uses.add(symbol.get_name())
    return statement


def _exported_cell(node: ast.stmt) -> str | None:
    """The code in Jupyter's export of a cell: get_ipython().run_cell_magic('time', '', code)."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(str(magic)), _, ast.Constant(str(body))],
            )
        ) if runs_as_python(magic):
            return body.encode(errors="replace").decode()
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_line_magic"),
                [ast.Constant("time" | "run" as magic), ast.Constant(str(body))],
            )
        ):
            return f"%{magic} {body}".encode(errors="replace").decode()
    return None


def _is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.expr() as exception):
            return _root(exception) == "NotImplementedError"
    return False


def _root(node: ast.expr) -> str:
    """The name at the start of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
