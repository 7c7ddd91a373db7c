"""Build a course from exercises' source files. Torch is imported only when a suite is needed."""

import hashlib
import runpy
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from embedgrade.authoring.stubs import read_exercise
from embedgrade.core.course import Course, unknown
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings
lazy from embedgrade.core.suite import Suite

_PACKAGE = Path(__file__).parents[1]
_SCORING = ("authoring", "core", "engine", "judge", "loader", "worker")

type _Compiler = Callable[[], Suite]  # in a dataclass, `Suite` itself would be imported at once


@dataclass(frozen=True)
class Source:
    solution: Path
    lesson: Path
    checks: Path


def folder_source(folder: Path) -> Source:
    """An instructor's own exercise: NAME/NAME.py, NAME/NAME.md and NAME/checks.py."""
    name = folder.name
    return Source(folder / f"{name}.py", folder / f"{name}.md", folder / "checks.py")


def build_course(sources: list[Source], settings: Settings) -> Course:
    by_exercise = [(read_exercise(s.solution, s.lesson), s) for s in sources]
    by_exercise.sort(key=lambda pair: pair[0].number)
    exercises = [exercise for exercise, _ in by_exercise]
    names = [exercise.name for exercise in exercises]
    functions = [function for exercise in exercises for function in exercise.functions]
    by_number = {str(exercise.number): exercise.name for exercise in exercises}
    chosen = [by_number.get(str(key), str(key)) for key in settings.exercises] or names
    for kind, known, used in (
        ("exercise", names, chosen),
        ("function", functions, settings.points),
    ):
        if twice := {name for name in known if known.count(name) > 1}:
            raise UserError(f"More than one {kind} is named {', '.join(sorted(twice))}.")
        if strange := [name for name in used if name not in known]:
            raise unknown(kind, strange[0], known)
    homes = {f: source for exercise, source in by_exercise for f in exercise.functions}
    return Course(
        exercises=[exercise for exercise in exercises if exercise.name in chosen],
        others=[exercise for exercise in exercises if exercise.name not in chosen],
        suite=_Suites(homes, settings.public == "all"),
        version=_version(sources),
    )


@dataclass
class _Suites:
    homes: dict[str, Source]
    all_public: bool
    compilers: dict[str, _Compiler] = field(default_factory=dict)

    def __call__(self, function: str) -> Suite:
        source = self.homes[function]
        with _blaming(source):
            if function not in self.compilers:
                self._read(source)
            if function not in self.compilers:
                raise UserError(f"{source.checks} has no Function({function!r}).")
            return self.compilers[function]()

    def _read(self, source: Source) -> None:
        # Not `lazy`: torch, which these import, warns if its first import is inside `run_path`.
        from embedgrade.authoring.compile import compile_suite
        from embedgrade.authoring.spec import Function

        solution = runpy.run_path(str(source.solution))
        for spec in runpy.run_path(str(source.checks)).values():
            if isinstance(spec, Function):
                if spec.name not in solution:
                    raise UserError(f"{source.solution} has no function {spec.name}.")
                compiler = partial(compile_suite, spec, solution[spec.name], self.all_public)
                self.compilers[spec.name] = cache(compiler)

    def __reduce__(self) -> tuple[object, ...]:
        return _Suites, (self.homes, self.all_public)


@contextmanager
def _blaming(source: Source) -> Iterator[None]:
    """Turn an exception in an author's files into a message that names the line."""
    try:
        yield
    except (OSError, SyntaxError) as error:
        raise UserError(f"Cannot read the exercise {source.solution.stem}: {error}") from error
    except Exception as error:
        own = (str(source.checks), str(source.solution))
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in own]
        if not frames:
            raise
        raise UserError(f"{frames[-1].filename}, line {frames[-1].lineno}: {error!r}") from error


def _version(sources: list[Source]) -> str:
    paths = [path for layer in _SCORING for path in sorted((_PACKAGE / layer).glob("*.py"))]
    beside = {path for source in sources for path in source.checks.parent.glob("[!.]*")}
    paths += sorted(path for path in beside if path.is_file() and path.suffix != ".md")
    paths += [source.solution for source in sources]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
