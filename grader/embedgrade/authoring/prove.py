"""Show that an exercise is sound: its solution passes, its stub fails, its mistakes differ."""

import doctest
import runpy
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from embedgrade.core.course import Course, Exercise
from embedgrade.core.suite import Suite
from embedgrade.engine.grader import Grader
from embedgrade.judge.score import Attempt, judge


def faults(
    exercise: Exercise, course: Course, solutions: Mapping[str, Path], grader: Grader
) -> Iterator[str]:
    """Yield what is wrong with the exercise. `solutions` has every exercise's file."""
    if not exercise.functions:
        yield "no function holds a solution block"
    files = {f"{name}.py": path.read_bytes() for name, path in solutions.items()}
    solved = grader.grade(files, exercise.functions).functions
    files[f"{exercise.name}.py"] = exercise.stub.encode()
    blank = grader.grade(files, exercise.functions).functions
    names = runpy.run_path(str(solutions[exercise.name]))
    for function in exercise.functions:
        yield from (f"{function}: {fault}" for fault in _docstring_faults(function, names))
        for check in solved[function].checks:
            if not check.passed:
                yield f"{function}: the solution fails {check.title!r}. {check.problem}"
        if blank[function].score:
            yield f"{function}: the stub earns points"
        if not any(f"`{function}`" in line for line in _headings(exercise.lesson)):
            yield f"{function}: no heading of the lesson names it in backticks"
        yield from (f"{function}: {fault}" for fault in _mistake_faults(course.suite(function)))


def _docstring_faults(function: str, names: dict[str, Any]) -> Iterator[str]:
    text = names[function].__doc__ or ""
    test = doctest.DocTestParser().get_doctest(text, names.copy(), function, None, None)
    try:
        doctest.DebugRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    except doctest.DocTestFailure as failure:
        said, got = failure.example.want.strip(), failure.got.strip()
        yield f"the docstring's example says {said}, but the solution gives {got}"
    except doctest.UnexpectedException as failure:
        yield f"the docstring's example raises {failure.exc_info[1]!r}"


def _headings(lesson: str) -> list[str]:
    return [line for line in lesson.splitlines() if line.startswith("#")]


def _mistake_faults(suite: Suite) -> Iterator[str]:
    if all(case.edge for case in suite.examples):
        yield "it needs a check on ordinary input, one that is no edge and no trap"
        return
    for trap in {case.trap for case in suite.examples} - {"", *suite.mistakes}:
        yield f"the trap {trap} is not among its mistakes"
    for slips in (slips for slips in suite.suspects if len(slips) == 1):
        (name, way), seen = slips[0], [suite.outcome(slips, i) for i in range(len(suite.examples))]
        result = judge(Attempt(suite, []).record(seen), suite.points, "", {})
        mistake = f"the mistake {name}" + f" (way {way})" * (suite.mistakes[name].ways > 1)
        if result.status == "passed":
            yield f"{mistake} passes every check"
        elif result.example and result.status == "error":
            yield f"{mistake} always raises {result.example.got}"
        elif result.mistakes != [name]:
            yield f"{mistake} is taken for {' and '.join(result.mistakes) or 'no known mistake'}"
