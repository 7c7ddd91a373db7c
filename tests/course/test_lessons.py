"""The lessons are right, have the sections that feedback points to, and give nothing away."""

import doctest
import re
import runpy
from functools import cache
from pathlib import Path

import pytest
import torch
from markdown_it import MarkdownIt

from embedgrade.authoring.stubs import read_exercise

ROOT = Path(__file__).parents[2]
SOLUTIONS, LESSONS = ROOT / "solutions", ROOT / "exercises"
EXERCISES = sorted(
    (read_exercise(path, LESSONS / f"{path.stem}.md") for path in SOLUTIONS.glob("*.py")),
    key=lambda exercise: exercise.number,
)
QUESTIONS = [LESSONS / "questions.md", SOLUTIONS / "questions.md"]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
MATH = re.compile(r"\$\$.+?\$\$|\$.+?\$")
DECIMAL = re.compile(r"\d+\.\d+")

each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)


@cache
def solution(name):
    return runpy.run_path(str(SOLUTIONS / f"{name}.py"))


def prose(markdown):
    return FENCE.sub("", markdown)


def examples(markdown):
    return "\n".join(body for kind, body in FENCE.findall(markdown) if kind == "pycon")


def run_examples(text, names, title):
    test = doctest.DocTestParser().get_doctest(text, names, title, title, 0)
    report = []
    with torch.random.fork_rng():
        result = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    assert result.attempted, f"{title} has no example"
    assert not result.failed, "".join(report)


def test_the_course_has_twelve_lessons():
    assert [exercise.number for exercise in EXERCISES] == list(range(1, 13))
    for exercise in EXERCISES:
        assert exercise.lesson.startswith(f"# Lesson {exercise.number}: {exercise.title}\n")


@each_exercise
def test_a_lessons_examples_hold_with_the_functions_written_so_far(exercise):
    so_far = EXERCISES[: exercise.number]
    names = {f: solution(e.name)[f] for e in so_far for f in e.functions}
    run_examples(examples(exercise.lesson), names, f"{exercise.name}.md")
    assert ">>>" not in prose(exercise.lesson)


@each_exercise
def test_the_docstrings_examples_hold(exercise):
    names = solution(exercise.name)
    for function in exercise.functions:
        run_examples(names[function].__doc__, names, function)


@each_exercise
def test_decimals_in_the_prose_come_from_the_examples(exercise):
    shown = [float(number) for number in DECIMAL.findall(examples(exercise.lesson))]
    for number in DECIMAL.findall(prose(exercise.lesson)):
        places = len(number.partition(".")[2])
        assert float(number) in {round(value, places) for value in shown}


@each_exercise
def test_each_function_has_one_section_with_an_example(exercise):
    sections = re.split(r"^## ", exercise.lesson, flags=re.M)
    headings = re.findall(r"^#+ .*", prose(exercise.lesson), re.M)
    for function in exercise.functions:
        assert sum(f"`{function}`" in heading for heading in headings) == 1, function
        (section,) = (text for text in sections if f"`{function}`" in text.partition("\n")[0])
        assert f"{function}(" in examples(section)


@each_exercise
def test_a_lesson_ends_with_answers_that_fold_out(exercise):
    _, ending = exercise.lesson.split("\n## Check yourself\n")
    # Without the blank lines, GitHub would not read the answer as Markdown.
    fold = re.compile(r"<details><summary>[^\n`$]+</summary>\n\n[^<$]+\n\n</details>")
    assert len(fold.findall(ending)) >= 3
    assert not fold.sub("", ending).strip()


@each_exercise
def test_a_lesson_quotes_no_line_of_a_solution(exercise):
    for other in EXERCISES:
        source = (SOLUTIONS / f"{other.name}.py").read_text("utf-8")
        for line in set(source.splitlines()) - set(other.stub.splitlines()):
            code = line.strip().removeprefix("return ")
            assert len(code) < 25 or code not in exercise.lesson
    assert not re.search(r"\b(from|import) solutions", exercise.lesson)


@pytest.mark.parametrize(
    "path",
    [*(LESSONS / f"{exercise.name}.md" for exercise in EXERCISES), *QUESTIONS],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_formulas_survive_markdown(path):
    """GitHub reads Markdown first, so escapes and emphasis inside a formula would break it."""
    text = prose(path.read_text("utf-8"))
    html = MarkdownIt().render(text)
    assert "$" not in MATH.sub("", text), "a formula is unclosed or runs over two lines"
    assert MATH.findall(html) == MATH.findall(text)
    for formula in MATH.finditer(text):
        before, after = text[: formula.start()], text[formula.end() :]
        if formula[0].startswith("$$"):
            assert before.endswith("\n\n") and after.startswith("\n\n"), formula[0]
        else:
            assert before[-1] in " \n(" and not after[0].isalnum(), formula[0]
    assert "<img" not in html


def test_each_written_question_has_a_marking_guide():
    asked, guided = (re.findall(r"^## (.*)", path.read_text("utf-8"), re.M) for path in QUESTIONS)
    assert asked == guided
    assert len(set(asked)) == len(asked) >= 6
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)+", name) for name in asked)
