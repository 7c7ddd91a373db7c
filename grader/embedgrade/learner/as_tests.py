"""The self-check as pytest tests. A workspace's test file imports these."""

import io
from functools import cache
from pathlib import Path

import pytest
from rich.console import Console

from embedgrade.core.verdict import Verdict
from embedgrade.course import load_course
from embedgrade.learner.screen import failure_screen
from embedgrade.learner.selfcheck import self_checker
from embedgrade.learner.workspace import read_work, settings_of


@cache
def _verdict(root: Path) -> Verdict:
    settings = settings_of(root)
    with self_checker(load_course(settings), settings) as grader:
        return grader.grade(read_work(root))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "index" not in metafunc.fixturenames:
        return
    tests = [
        pytest.param(function, index, id=f"{result.exercise}-{function}-{index + 1}")
        for function, result in _verdict(metafunc.definition.path.parent).functions.items()
        for index in range(1 if result.status == "missing" else len(result.checks))
    ]
    metafunc.parametrize(("function", "index"), tests)


def test_check(request: pytest.FixtureRequest, function: str, index: int) -> None:
    result = _verdict(request.path.parent).functions[function]
    check = result.checks[index]
    if result.status == "missing":
        pytest.skip("not started")
    if not check.passed:
        text = io.StringIO()
        if all(earlier.passed for earlier in result.checks[:index]):  # explain only once
            Console(file=text, width=100).print(failure_screen(function, result))
        pytest.fail(f"{check.title}. {check.problem}\n{text.getvalue()}".rstrip(), pytrace=False)


def test_all_started(request: pytest.FixtureRequest) -> None:
    """One failure for all the stubs, so that an unfinished course is not green."""
    results = _verdict(request.path.parent).functions
    if waiting := [function for function, result in results.items() if result.status == "missing"]:
        pytest.fail(f"{len(waiting)} not started; the next is {waiting[0]}.", pytrace=False)
