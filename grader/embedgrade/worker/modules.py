"""Run the statements that the loader picked from a learner's files."""

import builtins
import linecache
import marshal
import sys
import types
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from embedgrade.core.protocol import Load, Progress
from embedgrade.worker.failures import describe_failure

_LAZY_IMPORT = getattr(types, "LazyImportType", ())  # Colab's Python has none
_PACKAGE = "<package>"


class Modules:
    def __init__(
        self, load: Load, report: Callable[[Progress], None], printer: Callable[..., None] = print
    ) -> None:
        self._load, self._report, self._printer = load, report, printer
        self._loaded: dict[str, ModuleType] = {}
        for name, text in load.sources.items():  # for inspect.getsource
            linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        for path in load.modules:
            self.get(path)

    def get(self, path: str) -> ModuleType:
        if path not in self._loaded:
            module = self._loaded[path] = ModuleType(f"learner_{len(self._loaded)}")
            sys.modules[module.__name__] = module
            module.__file__ = str(Path(path).absolute())
            links, depth = self._load.modules[path].links, self._load.modules[path].package_depth
            # Python makes a lazy relative import absolute, which needs a package this deep.
            module.__package__ = ".".join([_PACKAGE] * depth) or None
            importer = partial(self._import, links, depth)
            own = {"__import__": importer, "print": self._printer}
            vars(module)["__builtins__"] = vars(builtins) | own
            for number, code in self._load.modules[path].statements.items():
                self._run(number, code, vars(module))
        return self._loaded[path]

    def _run(self, number: int, code: bytes, names: dict[str, Any]) -> None:
        answers = {name: names[name] for name in self._load.graded if name in names}
        self._report(Progress(number))
        try:
            exec(marshal.loads(code), names)
        except BaseException as error:
            self._report(Progress(number, describe_failure(error, self._load.sources)))
        # A trial such as `nearest = nearest(...)` must not cost the function.
        names |= {
            name: answer
            for name, answer in answers.items()
            if not _may_be_callable(names.get(name))
        }

    def _import(
        self,
        links: dict[str, str],
        depth: int,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        if name.startswith(_PACKAGE):
            level, name = depth + 1 - name.count(_PACKAGE), name.rpartition(_PACKAGE)[2][1:]
        dotted = "." * level + name
        if not any(dotted in (link, _parent(link)) for link in links):
            # Without the placeholder, which would appear in a relative import's error message.
            return builtins.__import__(name, {"__package__": ""}, locals, fromlist, level)
        return self._package(links, dotted if fromlist else dotted.partition(".")[0])

    def _package(self, links: dict[str, str], dotted: str) -> ModuleType:
        module = self.get(links[dotted]) if links.get(dotted) else ModuleType(dotted)
        for link in links:
            if _parent(link) == dotted:
                setattr(module, link.rpartition(".")[2], self._package(links, link))
        return module


def _may_be_callable(value: object) -> bool:
    return callable(value) or isinstance(value, _LAZY_IMPORT)


def _parent(link: str) -> str:
    """The package of `pkg.utils` is `pkg`, and that of `.utils` is `.`."""
    head = link[: link.rfind(".") + 1]
    return head.rstrip(".") or head if link.strip(".") else ""
