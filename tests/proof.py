"""Grade the sample answers, and compare the verdicts with their labels."""

import tempfile
import warnings
from contextlib import contextmanager
from pathlib import Path

from embedgrade.core.plain import encode
from embedgrade.core.protocol import decode_observation
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.engine.grader import Grader
from embedgrade.engine.setup import Confinement, Setup
from embedgrade.judge.score import Attempt, judge
from embedgrade.worker.observe import observe

HOMES = load_course(Settings()).homes


def graded(samples, grader):
    """Each sample with its result. A submission holds one file for each of many functions."""
    pending = list(samples)
    while pending:
        together = {}
        for sample in pending:
            together.setdefault(sample.function, sample)
        # Named after the exercise, so that another answer's helper cannot pass for this one.
        files = {f"{HOMES[name]}_{name}.py": s.code.encode() for name, s in together.items()}
        results = grader.grade(files, list(together)).functions
        yield from ((sample, results[name]) for name, sample in together.items())
        pending = [sample for sample in pending if together[sample.function] is not sample]


@contextmanager
def sandboxed_grader(course):
    """As in `grade`, since the sandbox could be unfair too."""
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(course, Settings(), 0, Path(scratch), Confinement())
        with Grader(setup) as grader:
            yield grader


def grade_samples(samples):
    with sandboxed_grader(load_course(Settings())) as grader:
        return list(graded(samples, grader))


def misses(pairs):
    """The samples that break each of the grader's promises."""
    wrong = [(sample, result) for sample, result in pairs if not sample.right]
    return {
        "right, but lost points": [(s, r) for s, r in pairs if s.right and r.score < r.max_score],
        "wrong, but got full marks": [(s, r) for s, r in wrong if r.score == r.max_score],
        "mistake not named": [(s, r) for s, r in wrong if s.mistakes - set(r.mistakes)],
        "false name": [(s, r) for s, r in wrong if set(r.mistakes) - s.mistakes],
        "constant above a fifth": [
            (s, r) for s, r in wrong if "constant" in s.note and r.score > r.max_score / 5
        ],
    }


def judge_here(suite, source, secret_cases):
    """Judge trusted source without a worker, which is much quicker over many seeds."""
    names = {"print": lambda *args, **options: None, "__name__": "builtins"}
    with warnings.catch_warnings(action="ignore"):
        exec(source, names)
        attempt, function = Attempt(suite, secret_cases), names[suite.function]
        while cases := attempt.next_cases:
            attempt.record([decode_observation(encode(observe(function, c.call))) for c in cases])
    return judge(attempt, suite.points, "", {})
