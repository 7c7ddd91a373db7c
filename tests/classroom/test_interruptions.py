"""However a run ends, no file is half-written, and the next run ends where it would have."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from embedgrade.classroom.store import open_store
from tests import samples
from tests.engine.conftest import survivors

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the sandbox and signals")

# Dies without any clean-up when it does something to a file in the output folder for the nth time.
DIE_AT = """
import os, sys
left = {}
def count(event, arguments):
    global left
    if event == "{}" and "out/" in str(arguments[0]):
        left -= 1
        if not left:
            os._exit(9)
sys.addaudithook(count)
"""

# Presses Ctrl-C, once, while a solution runs, where the engine would swallow the exception.
CTRL_C_IN_A_SOLUTION = """
import signal
from embedgrade.cli import main
from embedgrade.worker import observe
signal.signal(signal.SIGINT, signal.default_int_handler)
presses, snapshot = [signal.SIGINT], observe.snapshot
observe.snapshot = lambda value: presses and signal.raise_signal(presses.pop()) or snapshot(value)
main()
"""


def private_files(room):
    return {path.name for path in (room.out / ".embedgrade").iterdir()}


def start(room):
    command = room.command("--jobs", "2")
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return psutil.Popen(command, cwd=room.root, start_new_session=True, **streams)


def wait_for_verdicts(room, run, count):
    """Each verdict that is kept makes the database's log longer."""
    log, sizes = room.out / ".embedgrade/state.sqlite-wal", set()
    while len(sizes) < count + 2:
        assert run.poll() is None, run.stderr.read()
        sizes.add(log.stat().st_size if log.exists() else 0)
        time.sleep(0.005)


def test_kills_while_grading(room):
    samples.write_class(room.submissions, 90, ["lookup"])
    shutil.copytree(room.out, room.root / "at first")
    before, rng = room.files(), random.Random(1)
    for sign in (signal.SIGKILL, signal.SIGINT):
        run = start(room)
        wait_for_verdicts(room, run, rng.randint(2, 5))
        children = run.children(recursive=True)
        os.killpg(run.pid, sign) if sign == signal.SIGINT else run.kill()
        errors = run.communicate()[1]
        assert survivors(children) == []
        assert list(room.out.glob(".embedgrade/scratch/*")) == []
        assert room.files() == before
    assert run.returncode == 130 and b"Traceback" not in errors
    assert private_files(room) == {"seed", "state.sqlite"}

    assert 0 < room.grade().graded < 87
    resumed = room.files()
    room.out = room.root / "at first"
    assert room.grade().graded == 90
    assert room.files() == resumed


@pytest.mark.parametrize("process_count", [1, 2], ids=["scheduler", "origin"])
def test_ctrl_c_while_processes_start(room, process_count):
    samples.write_class(room.submissions, 4, ["lookup"])
    run = start(room)
    while len(children := run.children(recursive=True)) < process_count:
        assert run.poll() is None, run.stderr.read()
    os.killpg(run.pid, signal.SIGINT)
    errors = run.communicate()[1].decode()
    assert run.returncode == 130 and errors.strip().startswith("Stopped.")
    assert "Traceback" not in errors and survivors(children) == []
    assert private_files(room) == {"seed", "state.sqlite"}


def test_ctrl_c_in_a_self_check_is_not_lost(room):
    command = [sys.executable, "-c", CTRL_C_IN_A_SOLUTION, "check", "lookup"]
    done = subprocess.run(command, cwd=room.submissions / "48000", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (130, "")


@pytest.mark.parametrize(
    ("event", "step"),
    [
        ("open", random.Random(1).randint(8, 16)),
        ("os.remove", 1),
        ("os.rename", 2),
        ("os.rename", 5),
    ],
)
def test_kills_while_writing(room, event, step):
    room.override("48000,total,1", "48001,total,2")
    shutil.rmtree(room.submissions / "48002")
    before = room.files()
    died = subprocess.run(room.command(prelude=DIE_AT.format(step, event)), cwd=room.root)
    assert died.returncode == 9
    between = room.files()
    assert len(room.grade().moved) == 2
    after = room.files()
    assert all(content in (before[name], after.get(name)) for name, content in between.items())
    assert [row["score"] for row in room.table()] == ["1", "2"]
    assert private_files(room) == {"seed", "state.sqlite"}


def test_a_full_disk(room):
    """A limit on the size of files fails writes halfway, as a full disk does."""
    room.override("48000,total,1")
    before = room.files()
    size = len(before["index.html"]) // 2
    prelude = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    done = subprocess.run(room.command(prelude=prelude), cwd=room.root, capture_output=True)
    assert done.returncode == 2 and b"Cannot write to out" in done.stderr
    assert room.files() == before
    assert "scratch" not in private_files(room)
    outcome = room.grade()
    assert (outcome.graded, len(outcome.moved)) == (0, 1)


def test_a_linked_scratch_folder_is_not_emptied(room):
    before = sorted(room.submissions.rglob("*"))
    (room.out / ".embedgrade/scratch").symlink_to(room.submissions)
    with open_store(room.out):
        assert sorted(room.submissions.rglob("*")) == before


def test_leftover_scratch_is_cleared(room):
    (room.out / ".embedgrade/scratch/a/b").mkdir(parents=True)
    with open_store(room.out) as store:
        assert list(store.scratch.iterdir()) == []
