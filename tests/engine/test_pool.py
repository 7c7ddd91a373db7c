import random
from collections import defaultdict
from contextlib import suppress

import psutil
import pytest
import torch

from embedgrade.authoring.scaffold import scaffold
from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.engine.pool import grade_many
from embedgrade.engine.setup import Confinement
from tests.engine.conftest import make_setup, survivors
from tests.samples import as_files, submission

CLASS = [(str(n), as_files(submission(n, ["lookup"], wrong_share=0.5), n)) for n in range(40)]
# By the number of verdicts so far. The last lane's successor needs a new origin too.
KILLS = {6: "parent", 12: "lane", 16: "worker", 18: "worker", 24: "origin", 28: "lane"}


@pytest.fixture(scope="module")
def undisturbed(grader):
    return {key: grader.grade(files) for key, files in CLASS}


def test_killing_any_process_changes_no_verdict_and_leaves_nothing(tmp_path, undisturbed):
    me, rng, verdicts = psutil.Process(), random.Random(0), {}
    others = set(me.children(recursive=True))
    seen, killed = set(), set()
    for key, verdict in grade_many(CLASS, make_setup(tmp_path), jobs=2):
        verdicts[key] = verdict
        ours = [p for p in me.children(recursive=True) if p not in others]
        seen.update(ours)
        role = KILLS.get(len(verdicts))
        if victims := [p for p in ours if role and get_role(p, me) == role]:
            killed.add(role)
            with suppress(psutil.NoSuchProcess):  # a worker lives for milliseconds
                rng.choice(victims).kill()
    assert verdicts == undisturbed
    assert killed >= {"origin", "lane", "parent"}
    assert survivors(seen) == []
    assert list(tmp_path.iterdir()) == []


def get_role(process, root):
    """The scheduler is the child of `root`. The lanes are its forks, and have its command line."""
    try:
        ancestors = [process, *process.parents()]
        depth = ancestors.index(root) - 1
        is_fork = process.cmdline() == ancestors[depth].cmdline()
    except psutil.NoSuchProcess, ValueError:
        return None
    if depth == 0:
        return "scheduler"
    return "lane" if is_fork else ["origin", "parent", "worker"][depth - 1]


def find_processes(others):
    """Return this process's descendants that are not in `others`, by role."""
    me, found = psutil.Process(), defaultdict(list)
    for process in set(me.children(recursive=True)) - others:
        found[get_role(process, me)].append(process)
    return found


@pytest.mark.timeout(60)
def test_no_process_forks_with_threads_although_the_caller_has_them(tmp_path):
    threads, others = torch.get_num_threads(), set(psutil.Process().children(recursive=True))
    torch.set_num_threads(2)
    try:
        torch.ones(1000, 1000).log_softmax(1)
        assert psutil.Process().num_threads() > 1
        setup = make_setup(tmp_path, exercise="softmax")
        work = [("sample", as_files(submission(0, ["softmax"], wrong_share=0), 0))] * 9
        for number, (_, verdict) in enumerate(grade_many(work, setup, jobs=2)):
            assert {result.status for result in verdict.functions.values()} == {"passed"}
            if number == 0:
                found = find_processes(others)
                forking = found["scheduler"] + found["origin"] + found["parent"]
                assert len(forking) >= 3 and {p.num_threads() for p in forking} == {1}
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(threads)


@pytest.mark.timeout(60)
def test_a_lane_that_cannot_answer_a_signal_is_still_stopped(tmp_path):
    others = set(psutil.Process().children(recursive=True))
    outcomes = grade_many(CLASS, make_setup(tmp_path), jobs=1)
    next(outcomes)
    [lane] = find_processes(others)["lane"]
    lane.suspend()
    outcomes.close()
    assert survivors([lane]) == []


@pytest.mark.timeout(60)
def test_a_killed_scheduler_is_a_fault_and_leaves_no_process(tmp_path):
    others = set(psutil.Process().children(recursive=True))
    outcomes = grade_many(CLASS, make_setup(tmp_path), jobs=2)
    next(outcomes)
    found = find_processes(others)
    found["scheduler"][0].kill()
    with pytest.raises(GraderFault, match="Run the command again"):
        list(outcomes)
    assert survivors([process for group in found.values() for process in group]) == []


@pytest.mark.timeout(60)
def test_submissions_larger_than_the_channels_buffer_do_not_deadlock(tmp_path, undisturbed):
    padding = {"data.bin": bytes(1 << 20)}
    work = [(key, files | padding) for key, files in CLASS[:6]]
    verdicts = dict(grade_many(work, make_setup(tmp_path), jobs=2))
    assert verdicts == {key: undisturbed[key] for key, _ in work}


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    ("code", "exception", "message"),
    [
        ("\n1 / 0", UserError, r"checks\.py, line 2: ZeroDivisionError"),
        ("raise SystemExit('no data file')", SystemExit, "no data file"),
    ],
)
def test_an_error_in_an_exercises_checks_reaches_the_caller(tmp_path, code, exception, message):
    scaffold(tmp_path / "gap", load_course(Settings()))
    (tmp_path / "gap/checks.py").write_text(code)
    settings = Settings(exercises=["gap"], exercise_folders=[str(tmp_path / "gap")])
    setup = make_setup(tmp_path / "scratch", course=load_course(settings))
    with pytest.raises(exception, match=message):
        list(grade_many([("sample", {"data.bin": bytes(1 << 20)})], setup, jobs=1))


def test_a_sandbox_that_fails_is_a_fault_and_never_a_score(tmp_path):
    setup = make_setup(tmp_path, confinement=Confinement(user="no-such-user"))
    [(_, outcome)] = grade_many(CLASS[:1], setup, jobs=1)
    assert isinstance(outcome, GraderFault)
