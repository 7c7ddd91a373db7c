"""The learner's commands, as real processes in a path with spaces and accents."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from embedgrade.course import SOLUTIONS

LOOKUP = (SOLUTIONS / "lookup.py").read_text("utf-8")
DETACHED = LOOKUP.replace("return table[ids]", "return table[ids].detach()")


def run(folder, *words, python=(), module="embedgrade", **environment):
    command = [sys.executable, *python, "-m", module, *words]
    return subprocess.run(
        command, cwd=folder, capture_output=True, env=os.environ | environment, errors="replace"
    )


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "mes études"
    folder.mkdir()
    (folder / "course.toml").write_text('exercises = ["lookup", "sgns"]')
    assert run(tmp_path, "start", folder.name).returncode == 0
    return folder


def test_start_never_overwrites_work(workspace):
    (workspace / "lookup.py").write_text("mine")
    (workspace / "sgns.py").unlink()
    assert "Wrote 1 file" in run(workspace, "start", ".").stdout
    assert (workspace / "lookup.py").read_text() == "mine"
    assert "BEGIN SOLUTION" not in (workspace / "sgns.py").read_text("utf-8")


def test_untouched_stubs_are_not_started(workspace):
    done = run(workspace, "check")
    assert done.returncode == 1
    assert done.stdout.count("not started") == 2
    assert "0 of 28 points" in done.stdout and "write one_hot in lookup.py" in done.stdout


def test_check_passes_from_a_subfolder_and_gives_json(workspace):
    (workspace / "lookup.py").write_text(LOOKUP, "utf-8")
    (workspace / "notes").mkdir()
    done = run(workspace / "notes", "check", "lookup.py", "--json")
    assert done.returncode == 0
    assert json.loads(done.stdout)["score"] == 10


def test_check_shows_one_failure_without_fork_in_an_ascii_locale(workspace, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os\ndel os.fork")
    stuck = DETACHED.replace("rows = grad_output", "__import__('os')._exit(0); rows = grad_output")
    (workspace / "lookup.py").write_text(stuck, "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run(workspace, "check", PYTHONPATH=str(tmp_path), **ascii_only)
    assert (done.returncode, done.stderr) == (1, "")
    for words in ("passed: one_hot", "pass its gradient back", "called", "expected", "got"):
        assert words in done.stdout
    assert "Also failing: lookup_gradient" in done.stdout


def test_pytest_runs_the_same_checks(workspace):
    (workspace / "lookup.py").write_text(DETACHED, "utf-8")
    # With CI set, pytest would repeat each message in its summary.
    output = run(workspace, "-q", "-rN", module="pytest").stdout
    assert output.count("does not pass its gradient back") == 1
    assert "2 not started; the next is sgns_loss" in output and "2 skipped" in output
    assert run(workspace, "-k", "one_hot", module="pytest").returncode == 0


def test_watch_gives_a_fresh_verdict_on_each_save(workspace):
    command = [sys.executable, "-m", "embedgrade", "check", "--watch", "--json"]
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE) as watcher:
        try:
            statuses = [json.loads(watcher.stdout.readline())["functions"]["lookup"]["status"]]
            for text in (DETACHED, LOOKUP):
                (workspace / "saving").write_text(text, "utf-8")
                (workspace / "saving").replace(workspace / "lookup.py")
                verdict = json.loads(watcher.stdout.readline())
                statuses.append(verdict["functions"]["lookup"]["status"])
        finally:
            watcher.send_signal(2)
    assert statuses == ["missing", "failed", "passed"]
    assert len(verdict["functions"]) == 5


def test_hints_come_one_at_a_time(workspace):
    shown = [run(workspace, "hint", "sgns_loss").stdout.count("Hint ") for _ in range(4)]
    assert shown == [1, 2, 3, 3]


@pytest.mark.parametrize("words", [["--help"], ["start", "."], ["hint", "lookup"]], ids=str)
def test_light_commands_import_neither_torch_nor_nbgrader(workspace, words):
    imports = run(workspace, *words, python=["-X", "importtime"]).stderr
    assert "typer" in imports
    assert not [
        name
        for name in ("torch", "nbgrader", "numpy")
        if f"| {name}\n" in imports.replace("  ", "")
    ]


def test_submit_says_what_is_unfinished_and_packs_the_work(workspace):
    (workspace / "lookup.py").write_text(DETACHED, "utf-8")
    (workspace / "answers.md").write_text("Because.")
    (workspace / "scan.pdf").write_bytes(bytes(2 << 20))
    output = run(workspace, "submit").stdout
    assert "Left out, as large files or links: scan.pdf." in output
    assert "Not started: sgns_loss, sgns_gradients" in output and "Not passing: lookup\n" in output
    with zipfile.ZipFile(workspace / "submission.zip") as archive:
        assert archive.namelist() == ["answers.md", "lookup.py", "sgns.py"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check", "sgsn"], "Did you mean sgns?"),
        (["hint", "look_up"], "Did you mean lookup?"),
        (["hint", "sgns"], "one of: sgns_loss, sgns_gradients"),
    ],
)
def test_a_wrong_name_gets_a_suggestion(workspace, words, message):
    done = run(workspace, *words)
    assert done.returncode == 2 and message in done.stderr


def test_check_outside_a_workspace_says_so(tmp_path):
    assert "embedgrade start" in run(tmp_path, "check").stderr
