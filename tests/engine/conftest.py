import textwrap
import time
from contextlib import closing, suppress
from dataclasses import replace

import psutil
import pytest

from embedgrade.core.settings import Limits, Settings
from embedgrade.course import SOLUTIONS, load_course
from embedgrade.engine.grader import Grader
from embedgrade.engine.launch import Origin
from embedgrade.engine.setup import Confinement, Setup

SEED = 0x5EC2E7_0123456789ABCDEF_5EC2E7


def make_setup(scratch, seconds=1, exercise="lookup", **changes):
    settings = Settings(exercises=[exercise], limits=Limits(seconds=seconds, memory_mb=256))
    return replace(Setup(load_course(settings), settings, SEED, scratch, Confinement()), **changes)


def lookup_file(body="pass", top=""):
    """The solution of exercise 1, with `body` run first in `one_hot` and `top` after it all."""
    source = (SOLUTIONS / "lookup.py").read_text()
    inside = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    source = source.replace("    ### BEGIN SOLUTION", inside, 1)
    return {"lookup.py": f"{source}\n{textwrap.dedent(top)}\n".encode()}


def parent_of_workers(grader):
    [parent] = psutil.Process(grader._spawner._origin._process.pid).children()
    return parent.pid


def survivors(processes, seconds=30):
    """Those that do not end in time. An orphan stays a zombie where nothing collects it."""

    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + seconds
    while (processes := list(filter(runs, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return processes


def statuses(verdict):
    return [result.status for result in verdict.functions.values()]


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(scope="session")
def grader(scratch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_TOKEN", "canary-in-the-environment")
        setup = make_setup(scratch)
        with closing(Origin(setup, many=True)) as origin, Grader(setup, origin) as grader:
            yield grader
