"""An instructor's own exercise, from the scaffold to a graded class."""

import json

import pytest

from embedgrade.authoring.stubs import read_exercise
from embedgrade.core.errors import UserError
from embedgrade.core.settings import read_settings
from embedgrade.course import load_course
from tests.learner.test_commands import run


@pytest.fixture
def course(tmp_path):
    assert run(tmp_path, "new", "own/pairs").returncode == 0
    (tmp_path / "course.toml").write_text('exercises = ["pairs"]\nexercise_folders = ["own/pairs"]')
    return tmp_path


def test_the_scaffold_is_sound_and_grades_a_class(course):
    assert run(course, "prove").returncode == 0
    solution = (course / "own/pairs/pairs.py").read_text()
    for learner, code in {"a": solution, "b": solution.replace("sum(dim", "mean(dim")}.items():
        (course / "class" / learner).mkdir(parents=True)
        (course / "class" / learner / "hw.py").write_text(code)
    assert run(course, "grade", "class", "--out", "graded").returncode == 0
    a, b = json.loads((course / "graded/results.json").read_text())["students"]
    assert a["score"] == 5
    assert b["functions"]["pairs_distance"]["mistakes"] == ["mean-over-everything"]


def test_start_uses_the_course_file_beside_it(course):
    assert run(course, "start", "study").returncode == 0
    done = run(course / "study", "check")
    assert "write pairs_distance in pairs.py" in done.stdout


def test_prove_finds_a_mistake_that_changes_nothing_and_a_wrong_example(course):
    solution = course / "own/pairs/pairs.py"
    solution.write_text(solution.read_text().replace("tensor(13.)", "tensor(14.)"))
    checks = course / "own/pairs/checks.py"
    checks.write_text(checks.read_text().replace("distances.sqrt()", "distances"))
    done = run(course, "prove")
    assert done.returncode == 1 and "root-taken passes every check" in done.stdout
    assert "says tensor(14.), but the solution gives tensor(13.)" in done.stdout


def test_a_misspelt_parameter_is_named(course):
    checks = course / "own/pairs/checks.py"
    checks.write_text(checks.read_text().replace('("a", "b")', '("a", "bb")'))
    with pytest.raises(UserError, match="no parameter of pairs_distance named 'bb'"):
        load_course(read_settings(course / "course.toml")).suite("pairs_distance")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yield Given(", "yield (", "must yield each input"),
        ("yield Given(", "return Given(", "must yield each input"),
        ("yield Given(", "yield partial(Given, comparison='clsoe')(", "Did you mean close"),
        (".check_conventions()", ".check_conventions(1, 'dens')", "Did you mean dense"),
    ],
)
def test_a_malformed_check_is_explained(course, old, new, message):
    checks = course / "own/pairs/checks.py"
    checks.write_text("from functools import partial\n" + checks.read_text().replace(old, new, 1))
    with pytest.raises(UserError, match=message):
        load_course(read_settings(course / "course.toml")).suite("pairs_distance")


@pytest.mark.parametrize("signalled", [KeyboardInterrupt, SystemExit])
def test_a_signal_within_a_mistake_is_not_taken_for_its_result(course, signalled):
    checks = course / "own/pairs/checks.py"
    stop = f"\n@distance.mistakes()\ndef _(*_):\n    raise {signalled.__name__}\n"
    checks.write_text(checks.read_text() + stop)
    suite = load_course(read_settings(course / "course.toml")).suite("pairs_distance")
    with pytest.raises(signalled):
        suite.outcome(suite.suspects[0], 0)


def test_a_changed_data_file_outdates_the_verdicts(course):
    settings = read_settings(course / "course.toml")
    before = load_course(settings).version
    (course / "own/pairs/words.txt").write_text("fir")
    assert load_course(settings).version != before


def test_an_error_in_the_checks_names_its_line(course):
    checks = course / "own/pairs/checks.py"
    checks.write_text(checks.read_text().replace("draw.sizes(3, 2)", "draw.sises(3, 2)"))
    done = run(course, "prove")
    assert done.returncode == 2 and "checks.py, line 15" in done.stderr and "sises" in done.stderr


def test_unbalanced_markers_are_refused(course):
    solution = course / "own/pairs/pairs.py"
    solution.write_text(solution.read_text().replace("    ### END SOLUTION\n", ""))
    with pytest.raises(UserError, match="END SOLUTION"):
        read_exercise(solution, solution.with_suffix(".md"))
