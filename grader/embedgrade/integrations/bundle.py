"""Copy the part of this package that some modules need, and say which libraries that part needs."""

import ast
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

from embedgrade.core.files import Files, is_clutter

PACKAGE = Path(__file__).parents[1]
_STAFF_ONLY = ("reports/templates/overview/",)
_IMPORTED_AS = {"beautifulsoup4": "bs4", "python-dateutil": "dateutil", "pyyaml": "yaml"}


def modules_for(roots: Iterable[str], replaced: Mapping[str, bytes] = {}) -> Files:
    """The files at `roots` and all that they import, by path in the package, with their data."""
    files: Files = {}
    pending = ["__init__.py", "worker/main.py", *roots]  # a worker is started, not imported
    for path in pending:
        if path not in files:
            files[path] = replaced[path] if path in replaced else (PACKAGE / path).read_bytes()
            pending += [(folder / "__init__.py").as_posix() for folder in Path(path).parents]
            pending += filter(None, map(_own_file, _imports(files[path])))
    for layer in {path.partition("/")[0] for path in files} & {"labs", "reports"}:
        for path, content in files_below(PACKAGE / layer, f"{layer}/").items():
            if not path.endswith(".py") and not path.startswith(_STAFF_ONLY):
                files[path] = content
    return files


def files_below(folder: Path, prefix: str) -> Files:
    paths = {path: path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    return {
        prefix + inner.as_posix(): path.read_bytes()
        for path, inner in paths.items()
        if not any(map(is_clutter, inner.parts))
    }


def list_imported_requirements(files: Files) -> list[str]:
    """Return the names of this package's required libraries that `files` import."""
    sources = (content for path, content in files.items() if path.endswith(".py"))
    imported = {module.partition(".")[0] for source in sources for module in _imports(source)}
    required = (line for line in metadata.requires("embedgrade") or [] if "extra ==" not in line)
    names = (re.split(r"[^\w.-]", line)[0].lower() for line in required)
    return [name for name in names if _IMPORTED_AS.get(name, name) in imported]


def zipped(files: Files, executable: Iterable[str] = (), comment: bytes = b"") -> bytes:
    """The same files always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = comment
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3  # Unix, or the modes would be ignored
            entry.external_attr = (0o100755 if path in executable else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _imports(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _own_file(module: str) -> str | None:
    top, *parts = module.split(".")
    candidates = ("/".join(parts) + ".py", "/".join([*parts, "__init__.py"]))
    # By listing, since on macOS and Windows the class Grader would be found as grader.py.
    return next((c for c in candidates if top == "embedgrade" and c in _sources()), None)


@cache
def _sources() -> set[str]:
    return {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")}
