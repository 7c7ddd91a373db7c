"""A handout, used as a learner would: in a new environment that cannot import embedgrade."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from pathlib import Path

import nbformat
import psutil
import pytest

from embedgrade.integrations.handout.packed_suite import PackedSuite
from tests.colab.environment import create_colab_venv
from tests.engine.conftest import survivors
from tests.integrations.own_course import (
    COURSE,
    HIDDEN_TITLE,
    LOOKUP,
    NEGATIVES_AVERAGED,
    SGNS,
    embedgrade,
    execute_notebook,
    run,
    write_course,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="borrows libraries by symlinks")


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = write_course(tmp_path_factory.mktemp("instructor"))
    done = embedgrade("release", "out", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "out"


def create_venv_without_embedgrade(directory):
    venv.create(directory, symlinks=True)
    site = next(directory.glob("lib/*/site-packages"))
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "embedgrade" not in library.name and library.name != "__pycache__":
            (site / library.name).symlink_to(library)


@pytest.fixture(
    scope="module",
    params=[create_venv_without_embedgrade, create_colab_venv],
    ids=["current", "colab"],
)
def programs(request, handout, tmp_path_factory):
    """The bin/ of an environment in which pip has installed the wheel."""
    home = tmp_path_factory.mktemp("environment")
    request.param(home)
    install = "-m", "pip", "install", "--no-index", "--no-compile", next(handout.glob("*.whl"))
    done = run(home / "bin/python", *install, cwd=home)
    assert done.returncode == 0, done.stderr
    return home / "bin"


@pytest.fixture
def work(handout, tmp_path):
    return Path(shutil.copytree(handout, tmp_path / "work"))


def wheel_files(folder):
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        return {name.partition("/")[2]: wheel.read(name) for name in wheel.namelist()}


def packed(folder, function):
    return PackedSuite.decode(wheel_files(folder)[f"course/data/{function}.suite"])


def test_holds_the_chosen_exercises_and_questions(handout):
    names = {path.name for path in handout.glob("[!.]*") if path.suffix != ".whl"}
    forms = {f"{e}.{form}" for e in ("lookup", "sgns", "gap") for form in ("py", "md", "ipynb")}
    assert names == forms | {"README.md", "questions.md", "test_exercises.py"}
    questions = (handout / "questions.md").read_text("utf-8")
    assert "## averaged-negatives\n\n*4 points*" in questions and questions.count("## ") == 1
    assert [name for name in names if "embedgrade" in (handout / name).read_text("utf-8")] == []
    for notebook in handout.glob("*.ipynb"):
        nbformat.validate(nbformat.read(notebook, 4))


def test_the_wheel_holds_nothing_hidden(handout):
    files, suite = wheel_files(handout), packed(handout, "sgns_loss")
    assert not [path for path in files if path.startswith(("authoring", "course/checks", "lms"))]
    assert HIDDEN_TITLE not in [check.title for check in suite.checks]
    assert all(case.check < len(suite.checks) for case in suite.examples + suite.practice)
    assert "kink-at-zero" not in suite.mistakes and "negatives-averaged" in suite.mistakes
    assert b"Lesson 5" not in files["course/data/index.json"]


def test_the_labs_advice_works_with_the_wheel(handout):
    files = wheel_files(handout)
    about = files["METADATA"].decode()
    assert b"nlp-2-handout[context]" in files["labs/readiness.py"]
    assert re.findall(r"Provides-Extra: (.*)", about) == ["context"]
    assert re.search(r"Requires-Dist: transformers.*extra == .context", about)
    assert b'"embedgrade"' not in files["labs/run.py"]  # in the command that repeats a lab


def test_it_does_not_take_the_name_embedgrade(programs):
    assert not (programs / "embedgrade").exists()
    assert "No module" in run(programs / "python", "-c", "import embedgrade", cwd=programs).stderr


def test_check_names_a_mistake_with_the_instructors_points_and_limits(programs, work):
    (work / "sgns.py").write_text(NEGATIVES_AVERAGED, "utf-8")
    (work / "lookup.py").write_text(LOOKUP, "utf-8")
    (work / "gap.py").write_text("import time\ndef gap_distance(a, b):\n    time.sleep(30)\n")
    (work / "course.toml").write_text("limits = { seconds = 20 }")
    done = run(programs / "nlp-2-handout", "check", "--json", cwd=work)
    results = json.loads(done.stdout)["functions"]
    assert done.returncode == 1
    assert results["sgns_loss"]["mistakes"] == ["negatives-averaged"]
    assert results["lookup"]["status"] == "passed" and results["lookup"]["unchecked"] > 0
    assert (results["gap_distance"]["max_score"], results["gap_distance"]["unchecked"]) == (
        8.1,
        0.9,
    )
    assert "within 2 seconds" in results["gap_distance"]["message"]


def test_annotations_do_not_cost_points(programs, work):
    answer = """from dataclasses import dataclass
from typing import ClassVar

@dataclass
class Options:
    default: ClassVar[int] = 0
    axis: int

def gap_distance(a: Undefined, b):
    return ((a - b) ** 2).sum(Options(1).axis).mean()
"""
    (work / "gap.py").write_text(answer)
    done = run(programs / "nlp-2-handout", "check", "gap", cwd=work)
    assert done.returncode == 0, done.stdout


def test_pytest_and_hints_speak_of_the_handouts_command(programs, work):
    (work / "sgns.py").write_text(NEGATIVES_AVERAGED, "utf-8")
    tested = run(programs / "python", "-m", "pytest", "-q", cwd=work).stdout
    assert "You averaged the K negative terms." in tested and "nlp-2-handout hint" in tested
    assert "Hint 1 of 2" in run(programs / "nlp-2-handout", "hint", "gap_distance", cwd=work).stdout


def test_a_notebook_checks_what_was_last_run(programs, work):
    other = nbformat.read(work / "lookup.ipynb", 4)
    other.cells.append(nbformat.v4.new_code_cell(LOOKUP))
    nbformat.write(other, work / "lookup.ipynb")
    (work / "sgns.py").write_text(SGNS, "utf-8")  # the kernel's definitions win over this
    borrowing = SGNS.replace("center_table[centers]", "lookup(center_table, centers)")
    steps = {
        "wrong": NEGATIVES_AVERAGED,
        "broken": "def sgns_loss(:\n    pass",
        "typo": "import torch as\n",
        "right": f"from lookup import lookup\n{borrowing}",
    }
    notebook = nbformat.read(work / "sgns.ipynb", 4)
    for step, code in steps.items():
        check = nbformat.v4.new_code_cell('self_check("sgns_loss")', id=step)
        notebook.cells += [nbformat.v4.new_code_cell(code), check]
    call = "lookup(torch.eye(2), torch.tensor(1))"
    notebook.cells.append(nbformat.v4.new_code_cell(call, id="call"))
    shown = execute_notebook(notebook, programs / "python", work)
    assert "setup" not in shown
    assert "Not started" in shown["check-sgns_loss"]["text/html"]
    for form in ("text/html", "text/plain"):
        assert "You averaged the K negative terms." in shown["wrong"][form]
        assert "hidden checks" in shown["wrong"][form]
        assert "Python cannot read it" in shown["broken"][form]
    assert (
        "passes" in shown["right"]["text/plain"] and "skipped" not in shown["right"]["text/plain"]
    )
    assert "defined differently in sgns.py" in shown["right"]["text/plain"]
    assert shown["call"]["text/plain"] == "tensor([0., 1.])"


def test_releasing_again_replaces_only_its_own_files(handout, tmp_path_factory):
    toml = COURSE.replace('"lookup", "sgns", ', "") + 'public = "all"\n'
    folder = write_course(tmp_path_factory.mktemp("again"), toml)
    out = Path(shutil.copytree(handout, folder / "out"))
    (out / "syllabus.md").write_text("Mine")
    (out / "sgns.md").write_text("Edited")
    (out / "notes.suite").write_text("Mine")
    (out / "linked").symlink_to(folder / "gap")
    shutil.make_archive(out / "answers", "gztar", folder / "gap")
    with zipfile.ZipFile(out / "reading.zip", "w") as reading:
        reading.writestr("week/1.md", "Mine")
    said = embedgrade("release", "out", cwd=folder).stdout
    assert "covers 9 of 9 points" in said
    assert "check them yourself: answers.tar.gz, linked\n" in said
    assert len(list(out.glob("*.whl"))) == 1 and not (out / "sgns.py").exists()
    assert [(out / name).read_text() for name in ("syllabus.md", "sgns.md")] == ["Mine", "Edited"]
    assert packed(out, "gap_distance").withheld == 0
    assert packed(out, "sgns_loss").withheld > 0  # it belongs to another assignment

    (out / "gap.py").write_text("# my notes")
    refused = embedgrade("release", "out", cwd=folder)
    assert refused.returncode == 2 and "gap.py" in refused.stderr
    assert (out / "gap.py").read_text() == "# my notes"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere one process does the packing")
@pytest.mark.parametrize("killed_process", ["command", "interpreter"])
def test_a_kill_while_packing_ends_every_process(tmp_path, killed_process):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "embedgrade", "release", "out"]
    process = psutil.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE)
    while not any(child.children() for child in process.children()):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    time.sleep(0.5)  # for the pool's initializers
    descendants = process.children(recursive=True)
    (process if killed_process == "command" else process.children()[0]).kill()
    errors = process.communicate(timeout=30)[1]
    assert (b"Run the command again" in errors) == (killed_process == "interpreter")
    assert survivors(descendants) == [] and not (tmp_path / "out").exists()


def test_a_solution_or_a_hidden_title_in_the_folder_stops_the_release(tmp_path):
    write_course(tmp_path, 'exercises = ["lookup"]')
    (tmp_path / "out").mkdir()
    (tmp_path / "out/try.py").write_text(SGNS.replace("    ### BEGIN SOLUTION\n", ""), "utf-8")
    (tmp_path / "out/results.json").write_text(json.dumps([HIDDEN_TITLE]))
    (tmp_path / "out/.ipynb_checkpoints").mkdir()
    tried = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SGNS)])
    nbformat.write(tried, tmp_path / "out/.ipynb_checkpoints/sgns-checkpoint.ipynb")
    refused = embedgrade("release", "out", cwd=tmp_path).stderr
    assert ".ipynb_checkpoints/sgns-checkpoint.ipynb holds a solution" in refused
    assert "try.py holds a solution from sgns.py" in refused
    assert "results.json names the hidden check" in refused
    assert len(list((tmp_path / "out").iterdir())) == 3


def test_a_stub_that_holds_the_answer_stops_the_release(tmp_path):
    solution = write_course(tmp_path, COURSE.replace('"lookup", "sgns", ', "")) / "gap/gap.py"
    early = "    return ((a - b) ** 2).sum(dim=1).mean()\n    ### BEGIN"
    solution.write_text(solution.read_text().replace("    ### BEGIN", early))
    assert "stub of gap_distance earns" in embedgrade("release", "out", cwd=tmp_path).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("toml", "name", "message"),
    [
        ("", "embedgrade", "taken"),
        ("", "sgns", "taken"),
        ("", "random", "taken"),
        ("", "dateutil", "taken"),
        ("", "test-exercises", "taken"),
        ("", "hw 2", "cannot be a package's name"),
        ("questions = { averaged-negative = 1 }", "hw2", "Did you mean averaged-negatives?"),
    ],
)
def test_bad_input_is_refused(tmp_path, toml, name, message):
    (tmp_path / "course.toml").write_text(toml)
    assert message in embedgrade("release", "out", "--name", name, cwd=tmp_path).stderr
    assert not (tmp_path / "out").exists()
