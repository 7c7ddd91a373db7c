"""What the parts share: the sizes, the sample class, and the runs that others are compared with."""

import json
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from benchmarks.speed.measure import Run, module, require, timed
from embedgrade.core.course import Course
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from tests import samples

Answers = dict[str, str]
"""One learner's code, by function."""


def answers_of(number: int) -> Answers:
    """The same code that `samples.write_class` writes for this learner."""
    chosen = [answer for picked in samples.submission(number).values() for answer in picked]
    return {a.function: samples.as_files({"a": [a]}, number)["a.py"].decode() for a in chosen}


@dataclass
class Bench:
    root: Path
    learners: int
    large: int
    peer_learners: int
    repeats: int
    cores: int

    def __post_init__(self) -> None:
        self.course_file.write_text(f"exercises = {json.dumps(samples.FIRST_SEVEN)}\n")

    @property
    def course_file(self) -> Path:
        return self.root / "course.toml"

    @cached_property
    def course(self) -> Course:
        return load_course(Settings(exercises=[*samples.FIRST_SEVEN]))

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root))

    def new_class(self, size: int) -> Path:
        samples.write_class(folder := self.folder(), size)
        return folder

    def grade(self, work: Path, graded: int, out: Path | None = None, memory: bool = False) -> Run:
        """Sandboxed and with all reports. Without `out`, nothing is kept from an earlier run."""
        options = ["--out", out or self.folder(), "--jobs", self.cores]
        run = timed(self.root, module("embedgrade", "grade", work, *options), memory=memory)
        complete = f" {graded:,} graded now" in run.output and "Not graded" not in run.output
        require(complete, f"Expected {graded:,} to be graded:\n{run.output}")
        return run

    @cached_property
    def graded_class(self) -> tuple[Path, Path, float]:
        """The submissions, their results and the time that those took."""
        work, out = self.new_class(self.learners), self.folder()
        return work, out, self.grade(work, self.learners, out).seconds

    def typical(self, folder: Path, command: list[str], statuses: tuple[int, ...] = (0,)) -> float:
        return median(timed(folder, command, statuses).seconds for _ in range(self.repeats))

    @cached_property
    def torch_import(self) -> float:
        return self.typical(self.root, [sys.executable, "-c", "import torch"])
