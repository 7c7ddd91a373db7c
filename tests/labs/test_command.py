"""`embedgrade lab`, as a learner runs it."""

import subprocess
import sys

import pytest

from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course
from embedgrade.integrations.bundle import PACKAGE, modules_for
from embedgrade.learner.workspace import add_missing, starter_files


@pytest.fixture
def workspace(tmp_path):
    add_missing(tmp_path, starter_files(load_course(Settings())))
    (tmp_path / "pca.py").write_bytes((SOLUTIONS / "pca.py").read_bytes())
    return tmp_path


def command(folder, *arguments):
    line = [sys.executable, "-m", "embedgrade", "lab", *arguments]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_the_list_and_the_lab_name_what_is_still_needed(workspace):
    assert "Still needs: 9 autoencoder." in command(workspace)[1]
    status, output = command(workspace, "swiss-roll")
    assert status == 2
    assert output.endswith(
        "needs:\n  exercise 9 autoencoder: encode, decode, reconstruction_loss\n"
    )
    assert not (workspace / "labs").exists()


def test_an_exercise_that_the_course_leaves_out(workspace):
    (workspace / "course.toml").write_text('exercises = ["pca"]')
    assert "your course leaves out" in command(workspace, "swiss-roll")[1]


def test_an_option_that_would_be_ignored_is_refused(workspace):
    assert "no use for --corpus" in command(workspace, "swiss-roll", "--corpus", "a.txt")[1]


def test_a_failing_answer_runs_with_a_warning(workspace):
    wrong = (
        (SOLUTIONS / "autoencoder.py").read_text().replace(".square().sum()", ".square().mean()")
    )
    (workspace / "autoencoder.py").write_text(f"{wrong}\nraise SystemExit\n")
    status, output = command(workspace, "swiss-roll", "--seconds", "0.2")
    assert status == 0, output
    assert "reconstruction_loss fails the self-check" in output
    assert "Training the autoencoder ..." in output
    page = (workspace / "labs/swiss-roll.html").read_text("utf-8")
    assert "Do not trust" in page and "Cut short" in page


def test_the_labs_import_nothing_that_learners_must_not_have():
    files = modules_for(f"labs/{path.name}" for path in (PACKAGE / "labs").glob("*.py"))
    assert not [path for path in files if path.startswith(("authoring/", "course/"))]
    assert "labs/page.html" in files
