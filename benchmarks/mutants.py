"""Grade cosmic-ray's mutants of the solutions: python -m benchmarks.mutants [EXERCISE...]

A mutant may keep full marks only if equivalent_mutants.toml says why its behaviour is unchanged.
"""

import ast
import itertools
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.plugins import get_operator, operator_names

from embedgrade.core.settings import Limits, Settings
from embedgrade.course import SOLUTIONS, load_course
from embedgrade.learner.selfcheck import self_checker

EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent_mutants.toml").read_text("utf-8"))


def mutants(source: str) -> Iterator[tuple[str, str, str]]:
    """Yield the function, the changed line and the whole changed file."""
    lines = source.splitlines(keepends=True)
    kinds = map(get_operator, operator_names())
    operators = [kind() for kind in kinds if not kind.arguments()]
    for function in (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)):
        first, last = function.lineno - 1, function.end_lineno
        text = "".join(lines[first:last])
        for operator, (place, node) in itertools.product(operators, enumerate(_nodes(text))):
            for index, _ in enumerate(operator.mutation_positions(node)):
                changed = _mutate(text, place, operator, index)
                fresh = [line for line in changed.splitlines() if line not in text.splitlines()]
                whole = "".join([*lines[:first], changed, *lines[last:]])
                yield function.name, " ".join(" ".join(fresh).split()), whole


def _nodes(text: str) -> list[Any]:
    return list(ast_nodes(get_ast(text)))


def _mutate(text: str, place: int, operator: Any, index: int) -> str:
    nodes = _nodes(text)
    siblings = nodes[place].parent.children
    position = next(i for i, sibling in enumerate(siblings) if sibling is nodes[place])
    siblings[position : position + 1] = filter(None, [operator.mutate(nodes[place], index)])
    return str(nodes[0].get_code())


def main(names: list[str]) -> int:
    settings = Settings(exercises=[*names], limits=Limits(seconds=1))
    course = load_course(settings)
    total = excused = escaped = 0
    with self_checker(course, settings) as grader:
        for exercise in course.exercises:
            name = f"{exercise.name}.py"
            for function, line, source in mutants((SOLUTIONS / name).read_text("utf-8")):
                total += 1
                verdict = grader.grade({name: source.encode()}, [function])
                if verdict.score < verdict.max_score:
                    continue
                if any(part in line for part in EQUIVALENT.get(function, {})):
                    excused += 1
                else:
                    escaped += 1
                    print(f"full marks: {function}: {line}", flush=True)
    caught = total - excused - escaped
    print(f"{total} mutants: {caught} lose points, {excused} are equivalent, {escaped} escape")
    return escaped


if __name__ == "__main__":
    sys.exit(bool(main(sys.argv[1:])))
