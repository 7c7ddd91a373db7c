"""nbgrader and pytest at their best: plain asserts, one file a learner, one process a core."""

import csv
import shutil
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from benchmarks.speed.asserts import PRELUDE, asserts_for
from benchmarks.speed.bench import Answers, Bench
from benchmarks.speed.measure import duration, in_parallel, module, require, timed
from embedgrade.integrations.nbgrader.source import role
from embedgrade.integrations.notebooks import Cell, notebook_text
from tests import samples
from tests.nbgrader_course import hand_in, new_course

PYTEST = module("pytest", "-q", "--tb=line", "-p", "no:cacheprovider", "--disable-plugin-autoload")


class Pace(NamedTuple):
    """A peer's time on a sample of the class."""

    seconds: float
    learners: int
    start_up: float = 0  # paid once, however large the class

    @property
    def each(self) -> float:
        return (self.seconds - self.start_up) / self.learners

    def scaled(self, learners: int) -> float:
        return self.start_up + self.each * learners

    def __str__(self) -> str:
        return f"{duration(self.each)} a learner, measured on {self.learners}"


def pytest_file(bench: Bench, functions: list[str]) -> str:
    """Tests of the functions in answers.py."""
    tests = [
        f"def test_{function}():\n{indent(_tests(bench, function), '    ')}\n"
        for function in functions
    ]
    return "\n\n".join([f"from answers import {', '.join(functions)}", PRELUDE, *tests])


def pytest_pace(bench: Bench, learners: list[Answers]) -> Pace:
    tests = pytest_file(bench, bench.course.functions)

    def folder_with(code: str) -> Path:
        folder = bench.folder()
        (folder / "answers.py").write_text(code, "utf-8")
        (folder / "test_answers.py").write_text(tests, "utf-8")
        return folder

    solutions = samples.solution_files()
    code = "\n".join(solutions[f"{name}.py"].decode() for name in samples.FIRST_SEVEN)
    timed(folder_with(code), PYTEST)  # the asserts are sound
    folders = [folder_with("\n\n".join(answers.values())) for answers in learners]
    seconds = in_parallel(lambda folder: timed(folder, PYTEST, (0, 1)), folders, bench.cores)
    return Pace(seconds, len(learners))


def nbgrader_pace(bench: Bench, learners: list[Answers], split: bool = False) -> Pace:
    """autograde and generate_feedback, on a copy of the course for each core.

    With `split`, each exercise has a notebook of its own, and so a kernel of its own.
    """
    course = new_course(bench.folder() / "course")
    (course / "source/hw").mkdir(parents=True)
    apart = {exercise.name: exercise.functions for exercise in bench.course.exercises}
    for name, functions in (apart if split else {"hw": bench.course.functions}).items():
        (course / f"source/hw/{name}.ipynb").write_text(_source_notebook(bench, functions), "utf-8")
    timed(course, module("nbgrader", "generate_assignment", "hw"))
    cores = min(bench.cores, len(learners))
    copies = [Path(shutil.copytree(course, bench.folder() / "course")) for _ in range(cores)]
    for number, answers in enumerate(learners):  # in runs, so that every tenth is spread evenly
        hand_in(copies[number * cores // len(learners)], "hw", f"sample-{number}", answers)

    def run(*arguments: str) -> float:
        steps = [module("nbgrader", s, *arguments) for s in ("autograde", "generate_feedback")]
        return in_parallel(lambda copy: [timed(copy, step) for step in steps], copies, cores)

    start_up, seconds = run("--version"), run("hw")
    scores = [score for copy in copies for score in _exported(copy)]
    require(len(scores) == len(learners) and all(scores), f"nbgrader gave the scores {scores}.")
    return Pace(seconds, len(learners), start_up)


def _source_notebook(bench: Bench, functions: list[str]) -> str:
    cells = [Cell("setup", "setup", PRELUDE)]
    for function in functions:
        answer = role(f"answer-{function}", solution=True)
        test = role(f"test-{function}", grade=True, locked=True, points=1)
        cells.append(Cell("answer", f"answer-{function}", "", metadata=answer))
        cells.append(Cell("check", f"test-{function}", _tests(bench, function), metadata=test))
    return notebook_text(cells)


def _tests(bench: Bench, function: str) -> str:
    lines = asserts_for(bench.course.suite(function))
    require(lines, f"No public example of {function} can be written as an assert.")
    return "\n".join(lines)


def _exported(course: Path) -> list[float]:
    timed(course, module("nbgrader", "export"))
    with (course / "grades.csv").open() as table:
        return [float(row["score"]) for row in csv.DictReader(table)]
