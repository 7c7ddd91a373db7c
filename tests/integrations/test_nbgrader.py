"""Both routes, with nbgrader's own commands."""

import csv
import json
import re
import shutil
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from embedgrade.cli import app
from embedgrade.core.errors import UserError
from embedgrade.course import SOLUTIONS
from tests.nbgrader_course import grade_id, hand_in, new_course, run

COURSE = 'exercises = ["lookup", "glove"]\n[questions]\nhigh-cosine-pair = 2\n'
ANSWERS = {
    "one_hot": """
import sys, warnings
def one_hot(ids, vocab_size):
    warnings.warn("careful")
    print("debugging", file=sys.stderr)
    return torch.nn.functional.one_hot(ids, vocab_size).float()
run_checks("one_hot")""",
    "lookup": "def lookup(table, ids):\n    return table[ids]",
    "lookup_gradient": """
def lookup_gradient(ids, grad_output, vocab_size):
    gradient = torch.zeros(vocab_size, grad_output.shape[-1])
    gradient[ids] += grad_output
    return gradient""",
    # nbgrader runs glove.ipynb before it has copied lookup.ipynb.
    "glove_weight": """
from lookup import lookup
def glove_weight(counts, x_max=100.0, alpha=0.75):
    weights = (counts / x_max).clamp(max=1) ** alpha
    return lookup(weights.reshape(-1, 1), torch.arange(counts.numel())).reshape(counts.shape)""",
    "high-cosine-pair": r"*Hot* and cold: $\cos \theta<1$.",
}
MARKUP = "<img src=x onerror=alert(1) class=live><script class=live>alert(1)</script>"
GRADE = ["grade", ".", "--assignment", "hw1", "--out", "results"]


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook, indent=1))


def find(cells, wanted):
    return next(cell for cell in cells if grade_id(cell) == wanted)


def as_the_instructor(cells):
    find(cells, "embedgrade-lookup")["metadata"]["nbgrader"]["points"] = 1.125
    own = json.loads(json.dumps(find(cells, "embedgrade-lookup")))
    own["metadata"]["nbgrader"] |= {"grade_id": "own-test", "points": 1}
    cells.append(own | {"id": "own", "source": "assert one_hot"})


def make_a_mess(cells):
    cells.append(find(cells, "embedgrade-one_hot"))
    cells.append(find(cells, "answer-one_hot"))
    cells.remove(find(cells, "embedgrade-lookup_gradient"))
    find(cells, "answer-lookup")["metadata"] = {}
    find(cells, "embedgrade-lookup")["metadata"]["nbgrader"]["points"] = 1000
    find(cells, "answer-lookup_gradient")["source"] = (
        f"def lookup_gradient(*_):\n    raise ValueError({MARKUP!r})"
    )
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": MARKUP}}
    cells.append({"cell_type": "code", "source": f"# {MARKUP}", "outputs": [output]})
    cells.extend({"cell_type": kind, "source": MARKUP} for kind in ("markdown", "raw"))
    cells[0]["source"] = MARKUP


def sql(root, statement):
    with closing(sqlite3.connect(root / "gradebook.db")) as database, database:
        return database.execute(statement).fetchall()


def grades(root, learner, column="auto_score"):
    return dict(
        sql(
            root,
            f"""SELECT c.name, g.{column} FROM grade g JOIN base_cell c ON c.id = g.cell_id
            JOIN submitted_notebook n ON n.id = g.notebook_id
            JOIN submitted_assignment s ON s.id = n.assignment_id
            WHERE s.student_id = '{learner}'""",
        )
    )


def exported(root):
    with (root / "grades.csv").open() as table:
        return {r["student_id"]: r for r in csv.DictReader(table) if r["assignment"] == "hw1"}


def feedback(root, learner, notebook):
    return (root / "feedback" / learner / "hw1" / f"{notebook}.html").read_text()


def embedgrade(*arguments):
    app([*map(str, arguments)], standalone_mode=False)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = new_course(tmp_path_factory.mktemp("nbgrader") / "course")
    (root / "course.toml").write_text(COURSE)
    said = run(root, "embedgrade", "nbgrader", ".", "--assignment", "hw1")
    assert said.index("embedgrade grade") < said.index("nbgrader autograde")
    edit(root / "source/hw1/lookup.ipynb", as_the_instructor)
    (root / "source/hw2").mkdir()
    shutil.copy(root / "source/hw1/glove.ipynb", root / "source/hw2")
    run(root, "nbgrader", "generate_assignment", "hw*")
    hand_in(root, "hw1", "ordinary", ANSWERS)
    return root


def by_grade(root):
    messy = hand_in(root, "hw1", "messy", ANSWERS | {"high-cosine-pair": MARKUP})
    edit(messy / "lookup.ipynb", make_a_mess)
    (messy / "questions.ipynb").rename(messy / "questions (1).ipynb")
    (messy / "glove.ipynb").write_text("{")
    (messy / "page.html").write_text(MARKUP)
    refused = root / "submitted/refused/hw1"
    refused.mkdir(parents=True)
    (refused / "lookup.ipynb").symlink_to(root / "source/hw1/lookup.ipynb")
    hand_in(root, "hw2", "other", {})
    (root / "said.txt").write_text(run(root, "embedgrade", *GRADE))
    run(root, "nbgrader", "generate_feedback", "hw1")
    run(root, "nbgrader", "release_feedback", "hw1")
    run(root, "nbgrader", "export")


def by_autograde(root):
    run(root, "nbgrader", "autograde", "hw1", "--Execute.timeout=300")
    run(root, "nbgrader", "generate_feedback", "hw1")
    run(root, "nbgrader", "export")


def by_validate(root):
    """As a learner who has the wheel and cannot import embedgrade."""
    run(root, "embedgrade", "release", "handout")
    site = root / "site"
    with zipfile.ZipFile(next(root.glob("handout/*.whl"))) as wheel:
        wheel.extractall(site)
    (site / "sitecustomize.py").write_text("import sys; sys.modules['embedgrade'] = None")
    command = ["nbgrader", "validate", "glove.ipynb", "--Execute.timeout=300"]
    command.append("--Validator.validate_all=True")
    said = run(root / "submitted/ordinary/hw1", *command, PYTHONPATH=str(site))
    (root / "said.txt").write_text(said)


@pytest.fixture(scope="module")
def routes(released):
    steps = {"grade": by_grade, "autograde": by_autograde, "validate": by_validate}
    roots = {name: shutil.copytree(released, released.with_name(name)) for name in steps}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: steps[name](roots[name]), steps))
    return roots


@pytest.fixture
def again(routes, tmp_path, monkeypatch):
    """A copy of the graded course, as the current folder."""
    root = shutil.copytree(routes["grade"], tmp_path / "course", symlinks=True)
    monkeypatch.chdir(root)
    return root


def test_released_notebooks_hold_no_solution_hint_or_marking_guide(released):
    text = "".join(path.read_text() for path in released.glob("release/hw1/*"))
    assert text.count("YOUR CODE HERE") == 6
    assert "Give two words or sentences" in text
    for secret in ("Hint:", "SOLUTION", "HIDDEN", "new_zeros", "Gives a plausible pair"):
        assert secret not in text
    assert "new_zeros" in (SOLUTIONS / "lookup.py").read_text()


def test_validate_works_with_the_wheel_alone(routes):
    said = (routes["validate"] / "said.txt").read_text()
    assert "VALIDATION FAILED ON 2 CELL(S)" in said
    assert re.findall(r"(\w+) does not pass yet", said) == ["cooccurrence", "glove_loss"]


def test_both_routes_give_the_scores_of_grade(routes):
    results = json.loads((routes["grade"] / "results/results.json").read_bytes())
    functions = next(s for s in results["students"] if s["id"] == "ordinary")["functions"]
    assert [functions[f]["status"] for f in ("one_hot", "glove_weight")] == ["passed", "passed"]
    assert 0 < functions["lookup_gradient"]["score"] < functions["lookup_gradient"]["max_score"]
    scores = {f"embedgrade-{function}": result["score"] for function, result in functions.items()}
    scores |= {"embedgrade-lookup": 1.125, "question-high-cosine-pair": None}
    assert grades(routes["grade"], "ordinary") == scores | {"own-test": None}
    assert grades(routes["autograde"], "ordinary") == scores | {"own-test": 1}
    total = sum(filter(None, scores.values()))
    for route, own_test in (("grade", 0), ("autograde", 1)):
        row = exported(routes[route])["ordinary"]
        assert float(row["score"]) == pytest.approx(total + own_test)
        assert row["timestamp"] == "2026-10-04 03:41:07.512340"


@pytest.mark.parametrize("route", ["grade", "autograde"])
def test_feedback_names_the_mistake_and_leaks_nothing(routes, route):
    results = json.loads((routes["grade"] / "results/results.json").read_bytes())
    student = next(s for s in results["students"] if s["id"] == "ordinary")
    (named,) = student["functions"]["lookup_gradient"]["diagnoses"]
    page = feedback(routes[route], "ordinary", "lookup")
    text = BeautifulSoup(page, "html.parser").get_text()
    assert named["id"] == "repeats-lost"
    assert named["summary"].replace("`", "") in text
    seed = json.loads((routes[route] / ".embedgrade-nbgrader/hw1.json").read_bytes())["seed"]
    assert str(seed) not in page
    assert "new_zeros" not in text
    assert text.count("Passed") == 2  # the learner's own run_checks showed nothing
    assert "ModuleNotFoundError: No" not in feedback(routes[route], "ordinary", "glove")


def test_feedback_is_released(released, routes):
    assert len(list(released.parent.glob("course-exchange/sample/feedback/*.html"))) == 6


def test_a_messy_notebook_is_graded_and_shows_no_live_markup(routes):
    root = routes["grade"]
    ordinary, messy = grades(root, "ordinary"), grades(root, "messy")
    for cell in ("embedgrade-one_hot", "embedgrade-lookup", "question-high-cosine-pair"):
        assert messy[cell] == ordinary[cell]
    assert messy["embedgrade-lookup_gradient"] == messy["embedgrade-glove_weight"] == 0
    for notebook, times in (("lookup", 5), ("questions", 1)):
        page = BeautifulSoup(feedback(root, "messy", notebook), "html.parser")
        assert not page.select(".live, [onerror]")
        assert page.get_text().count(MARKUP) >= times
    assert "glove.ipynb was not read" in feedback(root, "messy", "glove")
    assert not list(root.glob("autograded/*/*/page.html"))
    cells = json.loads((root / "autograded/messy/hw1/lookup.ipynb").read_bytes())["cells"]
    official = json.loads((root / "release/hw1/lookup.ipynb").read_bytes())["cells"]
    assert sorted(filter(None, map(grade_id, cells))) == sorted(
        filter(None, map(grade_id, official))
    )


def test_what_was_not_graded_is_not_written_as_zero(routes):
    assert exported(routes["grade"]).keys() == {"messy", "ordinary"}
    said = (routes["grade"] / "said.txt").read_text()
    assert "has no true score (1): refused" in said
    assert "were not run, and wait in formgrader (1): own-test" in said


def test_a_regrade_writes_nothing_and_keeps_manual_work(again):
    sql(again, "UPDATE grade SET manual_score = 0.5, extra_credit = 1, needs_manual_grade = 0")
    sql(again, "UPDATE comment SET manual_comment = 'Good.'")
    files = [again / "gradebook.db", *again.glob("autograded/*/*/*")]
    before = [path.stat().st_mtime_ns for path in files]
    embedgrade(*GRADE)
    assert [path.stat().st_mtime_ns for path in files] == before

    (again / "results/overrides.csv").write_text("id,item,score\nordinary,glove_loss,1\n")
    embedgrade(*GRADE)
    changed = [p for p, time in zip(files, before, strict=True) if p.stat().st_mtime_ns != time]
    assert changed == [again / "gradebook.db", again / "autograded/ordinary/hw1/glove.ipynb"]
    assert grades(again, "ordinary")["embedgrade-glove_loss"] == 1
    flagged = grades(again, "ordinary", "needs_manual_grade")
    assert flagged["embedgrade-glove_loss"]
    assert not flagged["embedgrade-lookup"]
    assert sql(again, "SELECT DISTINCT manual_score, extra_credit FROM grade") == [(0.5, 1)]
    assert sql(again, "SELECT DISTINCT manual_comment FROM comment") == [("Good.",)]


def test_a_written_answer_in_a_copy_or_an_unreadable_notebook_waits_for_staff(again):
    copied = hand_in(again, "hw1", "copied", {"high-cosine-pair": "In the copy."})
    (copied / "questions.ipynb").rename(copied / "questions-Copy1.ipynb")
    hand_in(again, "hw1", "copied", {})
    (hand_in(again, "hw1", "damaged", {}) / "questions.ipynb").write_text('{"cells": [')
    hand_in(again, "hw1", "blank", {})
    embedgrade(*GRADE)
    cell = "question-high-cosine-pair"
    found = {
        learner: [grades(again, learner, c)[cell] for c in ("auto_score", "needs_manual_grade")]
        for learner in ("copied", "damaged", "blank")
    }
    assert found == {"copied": [None, True], "damaged": [None, True], "blank": [0, False]}
    assert "In the copy." in (again / "autograded/copied/hw1/questions.ipynb").read_text()


def test_a_comment_on_a_written_answer_reaches_the_gradebook(again):
    rows = "id,item,score,comment\nordinary,high-cosine-pair,1,Say why.\n"
    (again / "results/overrides.csv").write_text(rows)
    embedgrade(*GRADE)
    assert sql(again, "SELECT count(*) FROM comment WHERE auto_comment = 'Say why.'") == [(1,)]


def test_questions_with_names_in_any_script_get_cells_of_their_own(tmp_path):
    (tmp_path / "c.toml").write_text(f'{COURSE}"问题一" = 1\n"问题二" = 3\n', "utf-8")
    embedgrade("nbgrader", tmp_path, "--assignment", "hw1", "--course", tmp_path / "c.toml")
    cells = json.loads((tmp_path / "source/hw1/questions.ipynb").read_bytes())["cells"]
    ids = list(filter(None, map(grade_id, cells)))
    assert ids == ["question-high-cosine-pair", "question-2", "question-3"]


def test_late_work_follows_nbgraders_plugin_or_else_the_course_file(again):
    def penalty():
        return sql(again, "SELECT total(late_submission_penalty) FROM submitted_notebook")[0][0]

    sql(again, "UPDATE assignment SET duedate = '2026-10-03 12:00:00.000000'")
    with (again / "nbgrader_config.py").open("a") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    embedgrade(*GRADE)
    assert penalty() == pytest.approx(sql(again, "SELECT total(auto_score) FROM grade")[0][0])

    overrides = again / "results/overrides.csv"
    overrides.write_text("id,item,score\nordinary,late,0\nmessy,late,0\n")
    embedgrade(*GRADE)
    assert penalty() == 0
    overrides.unlink()

    sql(again, "UPDATE submitted_assignment SET extension = '1970-01-02 00:00:00.000000'")
    embedgrade(*GRADE)
    assert penalty() == 0

    late = "[late]\ndeadline = 2026-10-03T12:00:00Z\npercent_per_day = 10\n"
    (again / "late.toml").write_text(late)
    embedgrade(*GRADE, "--course", "late.toml")
    students = json.loads((again / "results/results.json").read_bytes())["students"]
    assert penalty() == pytest.approx(sum(student["late_penalty"] for student in students))
    assert penalty() > 0

    sql(again, "UPDATE grade SET extra_credit = 100")
    (again / "late.toml").write_text(late.replace("= 10", "= 100"))
    embedgrade(*GRADE, "--course", "late.toml")
    assert penalty() == pytest.approx(2 * students[0]["max_score"])  # one was refused


def test_each_assignment_is_graded_by_itself(again):
    with pytest.raises(UserError, match="which one to grade: hw1, hw2"):
        embedgrade("grade", ".", "--out", "other")
    before = grades(again, "ordinary")
    run(again, "embedgrade", "grade", "submitted", "--assignment", "hw2", "--out", "other")
    names = ("cooccurrence", "glove_weight", "glove_loss")
    assert grades(again, "other") == {f"embedgrade-{name}": 0 for name in names}
    assert grades(again, "ordinary") == before


def test_an_assignment_that_was_not_generated_is_refused_before_grading(again):
    sql(again, "UPDATE grade_cells SET max_score = 99")
    with pytest.raises(UserError, match="generate_assignment"):
        embedgrade(*GRADE[:-1], "fresh")
    assert not (again / "fresh").exists()


def test_adding_again_updates_only_notebooks_that_were_not_edited(again, capsys):
    edited = (again / "source/hw1/lookup.ipynb").read_bytes()
    points = "".join(f"{name} = 7\n" for name in ("one_hot", "glove_loss"))
    (again / "course.toml").write_text(f"{COURSE}[points]\n{points}")
    embedgrade("nbgrader", ".", "--assignment", "hw1")
    assert (again / "source/hw1/lookup.ipynb").read_bytes() == edited
    assert '"points": 7.0' in (again / "source/hw1/glove.ipynb").read_text()
    assert re.search("Kept with your edits.*lookup.ipynb", capsys.readouterr().out)


@pytest.mark.parametrize("name", ["../up", "a+b", "hw*"])
def test_bad_assignment_names_are_refused(tmp_path, name):
    with pytest.raises(UserError, match="cannot name an assignment"):
        embedgrade("nbgrader", tmp_path, "--assignment", name)


def test_a_missing_nbgrader_is_named(again, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    for command in (["nbgrader", "."], GRADE):
        with pytest.raises(UserError, match="needs nbgrader"):
            embedgrade(*command)
