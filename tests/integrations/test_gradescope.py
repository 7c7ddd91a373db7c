"""The autograder's own scripts, run as root in a copy of Gradescope's folders."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest

from embedgrade.core.errors import UserError
from embedgrade.core.settings import Limits
from embedgrade.integrations.gradescope.config import Container
from tests.integrations.own_course import (
    HIDDEN_TITLE,
    LOOKUP,
    NEGATIVES_AVERAGED,
    embedgrade,
    run,
    write_course,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
# It reports what it could reach through its exception, which the feedback shows.
PRYING = """
import os, socket

def gap_distance(a, b):
    tries = {{path: lambda path=path: open({root!r} + path).close() for path in {paths!r}}}
    tries["results"] = lambda: open({root!r} + "/results/canary", "w").close()
    tries["network"] = lambda: socket.create_connection(("127.0.0.1", {port}), 1).close()
    tries["canary"] = lambda: open({root!r} + "-canary").close()
    reached = []
    for name, attempt in tries.items():
        try:
            attempt()
            reached.append(name)
        except OSError:
            pass
    import fractions, torch.utils.checkpoint
    raise ValueError(f"root={{os.getuid() == 0}} reached={{reached}}")
"""
PRIVATE = [
    "/submission_metadata.json",
    "/results/results.json",
    "/source/config.json",
    "/source/own/gap/gap.py",
    "/source/embedgrade/course/solutions/sgns.py",
    "/source/embedgrade/course/checks/sgns.py",
]
# Right in every public check, but not for a size of 1.
SQUEEZING = "def gap_distance(a, b):\n    return ((a - b) ** 2).squeeze().sum(dim=1).mean()\n"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = write_course(tmp_path_factory.mktemp("instructor"))
    done = embedgrade("gradescope", "autograder.zip", cwd=folder)
    assert "give the autograder" in done.stdout, done.stderr
    return folder / "autograder.zip"


@pytest.fixture(scope="module")
def root(archive):
    """The built image. Its environment borrows these libraries, so setup.sh installs nothing."""
    if os.getuid() != 0:
        pytest.skip("the autograder runs as root")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        root, libraries = Path(folder, "autograder"), sysconfig.get_path("purelib")
        environment = Path(f"{root}-runtime/venv")
        require_readable_by_nobody(libraries)
        python = copy_python(Path(f"{root}-runtime/python"))
        subprocess.run([python, "-m", "venv", "--without-pip", environment], check=True)
        (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(libraries)
        zipfile.ZipFile(archive).extractall(root / "source")
        Path(shutil.copy(root / "source/run_autograder", root)).chmod(0o755)
        Path(f"{root}-canary").write_text("open to all")
        built = run("bash", "source/setup.sh", cwd=root, AUTOGRADER_ROOT=root)
        assert re.search(r"The solutions earn (\S+) of \1 points", built.stdout), built.stderr
        yield root


def copy_python(prefix):
    """Copy this interpreter, since `nobody` cannot read one in root's home directory."""
    name = f"python{sysconfig.get_python_version()}"
    ignore = shutil.ignore_patterns("site-packages", "test", "config-*", "*.opt-?.pyc")
    shutil.copytree(sysconfig.get_path("stdlib"), prefix / sys.platlibdir / name, ignore=ignore)
    (prefix / "bin").mkdir()
    for library in Path(sys.base_prefix, "lib").glob("*.so*"):  # for a relative run path
        (prefix / "lib" / library.name).symlink_to(library)
    return shutil.copy(Path(sys.base_prefix, "bin", name), prefix / "bin")


def require_readable_by_nobody(path):
    if subprocess.call(["test", "-r", path], user="nobody", group=65534, extra_groups=[]):
        pytest.skip(f"the user nobody cannot read {path}")


def submit(root, files, number=1, landlock=True):
    """Return results.json, and the log that staff see."""
    for folder in (root / "submission", root / "results"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for name, text in files.items():
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_text(text, "utf-8")
    about = {"id": number, "created_at": "2026-10-03T23:41:07-07:00", "users": []}
    (root / "submission_metadata.json").write_text(json.dumps(about))
    root.chmod(0o755)  # as each new container may have it
    wrapper = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
    done = run(*wrapper, root / "run_autograder", cwd=root, AUTOGRADER_ROOT=root)
    assert done.returncode == 0
    return json.loads((root / "results/results.json").read_bytes()), done.stdout + done.stderr


def shown(results, visibility):
    tests = (test for test in results["tests"] if test["visibility"] == visibility)
    return {test["name"].partition(":")[0]: test for test in tests}


@pytest.fixture(scope="module")
def ordinary(root):
    files = {"sgns.py": NEGATIVES_AVERAGED, "hw/lookup.py": LOOKUP, "gap.py": SQUEEZING}
    return submit(root, files, number=2, landlock=False)


@pytest.fixture(scope="module")
def prying(root):
    """By whether there is Landlock: the same submission, run twice."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = PRYING.format(root=str(root), paths=PRIVATE, port=server.getsockname()[1])
        return {has: submit(root, {"gap.py": code}, landlock=has) for has in (False, True)}


def test_the_zip_is_laid_out_for_gradescope(archive):
    with zipfile.ZipFile(archive) as opened:
        for script in ("setup.sh", "run_autograder"):
            assert opened.getinfo(script).external_attr >> 16 & 0o111
            assert opened.read(script).startswith(b"#!") and b"@" not in opened.read(script)
        assert b"--python '3.15'" in opened.read("setup.sh")
        for library in (b"torch", b"msgspec"):
            assert re.search(rb"^%b==[\d.]+$" % library, opened.read("requirements.txt"), re.M)


def test_points_come_from_all_checks_and_count_once(ordinary):
    results, _ = ordinary
    hidden = shown(results, "after_published")
    assert results["score"] == pytest.approx(sum(t.get("score", 0) for t in results["tests"]))
    assert hidden["lookup"]["score"] == hidden["lookup"]["max_score"]
    assert (hidden["gap_distance"]["score"], hidden["gap_distance"]["max_score"]) == (8.1, 9)
    assert "It breaks when one of the sizes is 1." in hidden["gap_distance"]["output"]
    assert HIDDEN_TITLE in hidden["sgns_loss"]["output"]


def test_visible_text_tells_nothing_of_hidden_checks(ordinary):
    results, _ = ordinary
    visible = shown(results, "visible")
    assert "You averaged the K negative terms." in visible["sgns_loss"]["output"]
    assert "nlp-2-handout hint" in visible["sgns_loss"]["output"]
    assert visible["gap_distance"]["status"] == "passed"
    text = json.dumps([visible, results["output"]])
    hidden = (HIDDEN_TITLE, "all scores zero", "size is 1", "sizes from 1")
    assert not [word for word in hidden if word in text]
    assert (results["stdout_visibility"], results["output_format"]) == ("hidden", "text")


def test_modes_and_seccomp_confine_without_landlock(prying):
    output = shown(prying[False][0], "visible")["gap_distance"]["output"]
    assert "root=False reached=['canary']" in output  # the canary shows that Landlock was off


def test_landlock_is_added_where_there_is_one(prying):
    from embedgrade.worker.files import available

    if not available():
        pytest.skip("this kernel has no Landlock")
    assert "root=False reached=[]" in shown(prying[True][0], "visible")["gap_distance"]["output"]


def test_each_submission_has_its_own_seed_which_a_rerun_repeats(ordinary, prying):
    runs = [ordinary, prying[False], prying[True]]
    other, first, again = (re.search(r"inputs: (\d+)", log)[1] for _, log in runs)
    assert other != first == again
    assert other not in json.dumps(ordinary[0])


def assert_not_graded(results):
    assert results["output"].startswith("NOT GRADED")
    assert "score" not in results and all("score" not in test for test in results["tests"])


def test_a_fault_of_the_grader_is_no_zero(root):
    scratch = Path(f"{root}-runtime")
    scratch.chmod(0o700)  # right answers would fail on their first import
    try:
        results, log = submit(root, {"lookup.py": LOOKUP})
    finally:
        scratch.chmod(0o755)
    assert_not_graded(results)
    assert "nobody cannot read" in log


def test_a_refused_upload_says_why(root):
    results, _ = submit(root, {"a/" * 40 + "lookup.py": LOOKUP})
    assert_not_graded(results)
    assert "nested more than" in results["output"]


def test_another_file_is_not_overwritten(tmp_path):
    (tmp_path / "work.zip").write_text("mine")
    assert "not an earlier autograder" in embedgrade("gradescope", "work.zip", cwd=tmp_path).stderr
    assert (tmp_path / "work.zip").read_text() == "mine"


def test_limits_shrink_to_the_container():
    assert Container().fit(Limits(), functions=45) == Limits(seconds=2.3, memory_mb=256)
    assert Container(6144, 4, 40).fit(Limits(), functions=45) == Limits()
    with pytest.raises(UserError, match="too little"):
        Container(memory_mb=384).fit(Limits(), functions=45)
