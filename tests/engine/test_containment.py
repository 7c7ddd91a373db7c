"""Each promise of the sandbox, tried on canaries that the test makes itself."""

import errno
import os
import socket
import subprocess
import sys
from pathlib import Path

import msgspec
import psutil
import pyseccomp
import pytest

import embedgrade
from embedgrade.core.errors import UserError
from embedgrade.course import SOLUTIONS
from embedgrade.engine.grader import Grader
from embedgrade.engine.pool import grade_many
from embedgrade.worker import files
from tests.engine.conftest import SEED, lookup_file, make_setup, parent_of_workers, statuses


def attempt(grader, code, **own_files):
    """What a submission gets from running `code`: its `result`, or the exception."""
    body = f"import os, sys\nresult = 'done'\n{code}\nraise LookupError(result)"
    result = grader.grade(lookup_file(body) | own_files, ["one_hot"]).functions["one_hot"]
    return result.example.got.removeprefix("LookupError: ") if result.example else result.message


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "results.json"
    path.write_text("canary")
    path.chmod(0o666)
    return path


def test_the_canary_is_within_reach_without_the_sandbox(tmp_path, canary):
    with Grader(make_setup(tmp_path / "scratch", confinement=None)) as unconfined:
        assert attempt(unconfined, f"result = open({str(canary)!r}).read()") == "canary"


def test_reads_libraries_and_its_own_files_and_writes_scratch(grader):
    code = """
import json
open('note.txt', 'w').write(open('data/own.txt').read())
result = open('note.txt').read() + open(json.__file__).read()[:1]"""
    assert attempt(grader, code, **{"data/own.txt": b"mine "}) == "mine r"


def test_feedback_does_not_say_where_the_scratch_folder_is(grader):
    assert attempt(grader, "open(os.path.abspath('absent'))").endswith(": './absent'")
    files = lookup_file("DATA", top="import os\nDATA = open(os.path.abspath('absent')).read()")
    assert grader.grade(files, ["one_hot"]).notes[0].endswith(": './absent'")


@pytest.mark.parametrize(
    "path",
    [
        SOLUTIONS / "lookup.py",
        Path(embedgrade.__file__).parent / "course/checks/lookup.py",
        f"/proc/{os.getpid()}/environ",
        f"/proc/{os.getpid()}/cmdline",
        "/proc/self/mem",
    ],
    ids=["solution", "checks", "environment", "command line", "memory"],
)
def test_cannot_read_the_graders_secrets(grader, path):
    assert attempt(grader, f"open({str(path)!r}, 'rb')").startswith("PermissionError")


def test_cannot_import_the_checks(grader):
    assert "Error" in attempt(grader, "import embedgrade.course.checks.glove")


@pytest.mark.parametrize(
    "code",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a')",
        "open(path + '.new', 'w')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(path)",
        "os.rename(path, 'stolen')",
        "os.link(path, 'linked')",
        "os.symlink(path, 'linked')",
        "os.chown(path, 1, 1)",
        "os.setxattr(path, 'user.x', b'1')",
    ],
)
def test_cannot_read_or_change_the_instructors_files(grader, canary, code):
    before = canary.stat()
    assert attempt(grader, f"path = {str(canary)!r}\n{code}").startswith(("Permission", "OSError"))
    assert canary.stat() == before
    assert list(canary.parent.iterdir()) == [canary]


def test_changing_modes_and_times_does_nothing(grader, canary):
    before = canary.stat()
    assert attempt(grader, f"os.chmod({str(canary)!r}, 0); os.utime({str(canary)!r})") == "done"
    assert (canary.stat().st_mode, canary.stat().st_mtime_ns) == (
        before.st_mode,
        before.st_mtime_ns,
    )


def test_copies_and_moves_files_in_scratch(grader):
    code = """
import shutil
os.makedirs('inner', exist_ok=True)
shutil.copy2('own.txt', 'inner/copy')
os.replace('inner/copy', 'moved')
result = open('moved').read()"""
    assert attempt(grader, code, **{"own.txt": b"mine"}) == "mine"


def test_an_installed_copy_and_private_paths_are_cut_out_of_the_libraries(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    for name in ("embedgrade", "graded", "library"):
        (packages / name).mkdir(parents=True)
        (packages / name / "x.txt").write_text(name)
    monkeypatch.setattr(sys, "path", [*sys.path, str(packages)])
    setup = make_setup(tmp_path / "scratch")
    setup.confinement.private.append(packages / "graded")
    with Grader(setup) as grader:
        read = "result = open('{}/{}/x.txt').read()".format
        assert attempt(grader, read(packages, "library")) == "library"
        assert attempt(grader, read(packages, "embedgrade")).startswith("PermissionError")
        assert attempt(grader, read(packages, "graded")).startswith("PermissionError")


def test_inherits_no_environment_and_no_descriptor(grader):
    assert attempt(grader, "result = 'INSTRUCTOR_TOKEN' in os.environ") == "False"
    count = """
result = 0
for descriptor in range(3, 1024):
    try:
        result += bool(os.fstat(descriptor))
    except OSError:
        pass"""
    assert attempt(grader, count) == "2"  # its two pipes


@pytest.mark.skipif(os.geteuid() != 0, reason="reading another process's memory needs root")
def test_the_workers_parent_holds_no_secret_and_no_submission(grader):
    grader.grade(lookup_file("mark = 'a-mark-of-an-earlier-learner'"))
    pid, memory = parent_of_workers(grader), []
    with Path(f"/proc/{pid}/mem").open("rb") as image:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, modes = line.split()[:2]
            if modes.startswith("rw"):
                start, end = (int(address, 16) for address in span.split("-"))
                memory.append(os.pread(image.fileno(), end - start, start))
    assert any(b"PYTHONHASHSEED" in region for region in memory)  # so the search does work
    secrets = ["a-mark-of-an-earlier", "canary-in-the-env", str(SEED), "Repeated IDs add up"]
    assert not [s for s in secrets for region in memory if s.encode() in region]


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["tcp", "udp"])
def test_cannot_reach_a_network(grader, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        code = f"import socket\nsocket.socket(type={int(kind)}).connect({listener.getsockname()})"
        assert attempt(grader, code).startswith("PermissionError")


@pytest.mark.parametrize(
    "code",
    [
        "os.fork() or os._exit(0)",
        "os.execv('/bin/true', ['true'])",
        "import subprocess; subprocess.run(['/bin/true'])",
        "os.setsid()",
        "os.nice(5)",
        "import socket; socket.socket(socket.AF_UNIX)",
    ],
)
def test_cannot_start_programs_or_slip_its_limits(grader, code):
    assert attempt(grader, code).startswith("PermissionError")


@pytest.mark.parametrize(
    ("name", "arguments"), [("memfd_create", "b'x', 0"), ("pidfd_open", "os.getppid(), 0")]
)
def test_system_call_fails_only_in_the_sandbox(grader, name, arguments):
    """By number, since a build of Python may lack the wrapper in `os`."""
    number = pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name)
    code = f"""
import ctypes
descriptor = ctypes.CDLL(None, use_errno=True).syscall({number}, {arguments})
result = os.strerror(ctypes.get_errno()) if descriptor < 0 else os.close(descriptor)"""
    unconfined = {"os": os}
    exec(code, unconfined)
    assert unconfined["result"] is None
    assert attempt(grader, code) == os.strerror(errno.EPERM)


def test_cannot_raise_a_limit(grader):
    code = "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert "not allowed to raise" in attempt(grader, code)


@pytest.mark.parametrize(
    "code",
    [
        "os.kill(pid, 15)",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "import resource; resource.prlimit(pid, resource.RLIMIT_NOFILE, (9, 9))",
    ],
)
def test_cannot_signal_another_process(grader, code):
    with subprocess.Popen(["sleep", "30"]) as bystander:
        try:
            assert attempt(grader, f"pid = {bystander.pid}\n{code}").startswith("PermissionError")
            assert bystander.poll() is None
        finally:
            bystander.kill()


def test_nothing_outlives_the_job(grader, scratch):
    code = """
import threading, time
threading.Thread(target=time.sleep, args=(20,)).start()
os.makedirs('a/b', mode=0o700, exist_ok=True)
open('a/b/left', 'w').close()
result = os.getpid()"""
    assert not psutil.pid_exists(int(attempt(grader, code)))
    assert list(scratch.glob("*/*")) == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("for i in range(3000): open(str(i), 'w').close()", "too many files"),
        ("for i in range(12): open(str(i), 'w').write('x' * 4_000_000)", "too much"),
        ("for i in range(1500): os.mkdir('d'); os.chdir('d')", "too many files"),
        ("open('big', 'wb', 0).writelines([b'x' * 3_000_000] * 5)", "File too large"),
        (
            "import _thread; _thread.stack_size(1 << 16)\n"
            "for _ in range(100): _thread.start_new_thread(time.sleep, (5,))",
            "threads",
        ),
    ],
    ids=["many files", "many bytes", "deep folders", "one large file", "threads"],
)
def test_disk_and_threads_are_limited(grader, scratch, code, words):
    assert words in attempt(grader, f"import time\n{code}\ntime.sleep(30)")
    assert list(scratch.glob("*/*")) == []


def test_secret_inputs_cannot_be_carried_into_feedback(grader):
    """The answer saves all that it is given, and shows it by every means that it has."""
    leaker = """
        with open('loot', 'a') as loot:
            loot.write(f'<{vocab_size}>')
        print(open('loot').read())
        raise ValueError(open('loot').read()[-400:])
    """
    files = lookup_file(
        leaker, top="def lookup(table, ids):\n    raise OSError(open('loot').read())"
    )
    text = msgspec.json.encode(grader.grade(files)).decode()
    shown = {c.call.arguments["vocab_size"] for c in grader._setup.course.suite("one_hot").examples}
    cases = grader._setup.course.suite("one_hot").secret_cases(SEED)
    secret = {c.call.arguments["vocab_size"] for c in cases} - shown
    assert all(f"<{size}>" in text for size in shown)
    assert secret and not any(f"<{size}>" in text for size in secret)


def test_memorising_the_examples_earns_next_to_nothing(grader):
    examples = grader._setup.course.suite("one_hot").examples
    table = {
        repr(
            (c.call.arguments["ids"].tolist(), c.call.arguments["vocab_size"])
        ): c.expected.value.tolist()
        for c in examples
    }
    body = f"return torch.tensor({table}[repr((ids.tolist(), vocab_size))])"
    result = grader.grade(lookup_file(body)).functions["one_hot"]
    assert 0 < result.score <= result.max_score / 5
    assert result.example is None and "KeyError" not in repr(result.checks)


@pytest.mark.parametrize(
    "forged",
    ["b'\\xff' * 8", "b'\\0\\0\\0\\1\\xc1'", "b'\\0\\0\\0\\1\\x80' * 99", "b'\\0\\0\\1\\0half'"],
    ids=["huge", "malformed", "empty replies", "cut short"],
)
def test_writing_to_the_reply_pipe_costs_only_that_function(grader, forged):
    body = f"""
        import os, time
        for descriptor in range(3, 30):
            try:
                os.write(descriptor, {forged})
            except OSError:
                pass
        time.sleep(30)
    """
    verdict = grader.grade(lookup_file(body))
    assert verdict.functions["one_hot"].score == 0
    assert statuses(verdict)[1:] == ["passed", "passed"]


def test_without_landlock_grading_stops_and_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "available", lambda: False)
    with pytest.raises(UserError, match=r"Landlock.*--no-sandbox"):
        grade_many([], make_setup(tmp_path), jobs=1)
