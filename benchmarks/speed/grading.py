"""The parts that grade a class."""

import shutil
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.asserts import asserts_for
from benchmarks.speed.bench import Bench, answers_of
from benchmarks.speed.measure import Row, duration
from benchmarks.speed.peers import Pace, nbgrader_pace, pytest_pace
from embedgrade.core.settings import Limits

_ENDLESS = "\n\ndef noise_distribution(*args, **kwargs):\n    while True:\n        pass\n"
_ONE_IN = 10


def whole_class(bench: Bench) -> Iterator[Row]:
    *_, seconds = bench.graded_class
    sample = [answers_of(number) for number in range(bench.peer_learners)]
    suites = list(map(bench.course.suite, bench.course.functions))
    asserts = sum(len(asserts_for(suite)) for suite in suites)
    cases = sum(len(suite.examples) + len(suite.secret_cases(0)) for suite in suites)
    what = f"{bench.learners:,} learners, {cases} cases each (peers: {asserts} asserts)"
    yield _beside(bench, what, seconds, "nbgrader, one notebook", nbgrader_pace(bench, sample))
    few = sample[: 2 * bench.cores]
    split = nbgrader_pace(bench, few, split=True)
    yield _beside(bench, "the same", seconds, "nbgrader, a notebook for each exercise", split)
    yield _beside(bench, "the same", seconds, "pytest", pytest_pace(bench, sample))


def regrade(bench: Bench) -> Iterator[Row]:
    original, out, _ = bench.graded_class
    work = shutil.copytree(original, bench.folder() / "class")
    other = bench.new_class(bench.repeats + 1)  # the new upload has other answers to one exercise
    changed, unchanged = [], []
    for upload in sorted(other.glob("*/sgns.py"))[1:]:
        shutil.copy(upload, min(work.iterdir()))
        changed.append(bench.grade(work, 1, out).seconds)
        unchanged.append(bench.grade(work, 0, out).seconds)
    for what, times in (("one", changed), ("nothing", unchanged)):
        yield Row(
            f"regrade of {bench.learners:,} with {what} changed",
            duration(median(times)),
            f"`import torch`: {duration(bench.torch_import)}",
            f"{median(times) / bench.torch_import:.2f}× its time",
        )


def large_class(bench: Bench) -> Iterator[Row]:
    usual = bench.graded_class[2] / bench.learners
    run = bench.grade(bench.new_class(bench.large), bench.large, memory=True)
    yield Row(
        f"{bench.large:,} learners",
        f"{_with_each(run.seconds, bench.large)}; peak PSS {run.peak_mib:,.0f} MiB",
        f"{duration(usual)} a learner at {bench.learners:,}",
        f"{run.seconds / bench.large / usual:.2f}× its time",
    )


def endless_loops(bench: Bench) -> Iterator[Row]:
    usual = bench.graded_class[2]
    work = bench.new_class(bench.learners)
    stuck = sorted(work.iterdir())[::_ONE_IN]
    for folder in stuck:
        with (folder / "windows.py").open("a") as file:
            file.write(_ENDLESS)
    seconds = bench.grade(work, bench.learners).seconds
    # Whole tens, so that the peer's sample has the same share of loops.
    size = bench.peer_learners // _ONE_IN * _ONE_IN or bench.peer_learners
    sample = [answers_of(number) for number in range(size)]
    for answers in sample[::_ONE_IN]:
        answers["noise_distribution"] += _ENDLESS
    what = f"{bench.learners:,} learners, {len(stuck)} with an endless loop"
    yield _beside(bench, what, seconds, "nbgrader, 30 s limit", nbgrader_pace(bench, sample))
    limit = Limits().seconds
    least = usual + len(stuck) * limit / bench.cores
    beside = f"without loops, plus one {limit:g} s limit each on one core: {duration(least)}"
    yield Row("the same", duration(seconds), beside, f"{seconds / least:.2f}× its time")


def _beside(bench: Bench, what: str, seconds: float, peer: str, pace: Pace) -> Row:
    ratio = f"{pace.scaled(bench.learners) / seconds:.1f}× its rate"
    return Row(what, _with_each(seconds, bench.learners), f"{peer}: {pace}", ratio)


def _with_each(seconds: float, learners: int) -> str:
    return f"{duration(seconds)}, {duration(seconds / learners)} a learner"
