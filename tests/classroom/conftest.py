"""One small class is graded once. Each test gets a copy of it, with its verdicts already kept."""

import csv
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from embedgrade.classroom.batch import Options, grade_class
from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS
from tests.lms import packing

RIGHT = (SOLUTIONS / "lookup.py").read_text("utf-8")
# Of 10 points, these earn 10, 8 and 0.
WORKS = [
    {"lookup.py": RIGHT},
    {"lookup.py": RIGHT.replace("def one_hot(", "def misnamed(")},
    {"lookup.py": "# to do\n"},
]
POINTS = {"one_hot": 2.0, "lookup": 3.0, "lookup_gradient": 5.0}


@dataclass
class Classroom:
    root: Path

    def __post_init__(self):
        self.submissions, self.out = self.root / "class", self.root / "out"
        self.works = WORKS

    def grade(self, submissions=None, gradebook=None, seed=None, **settings):
        settings = Settings(**{"exercises": ["lookup"], "points": POINTS} | settings)
        source = submissions or self.submissions
        return grade_class(Options(source, self.out, settings, gradebook=gradebook, seed=seed))

    def students(self, *args, **settings):
        return {s.id: s for s in self.grade(*args, **settings).results.students}

    def download(self, files):
        return packing.write(self.root / "download.zip", files)

    def override(self, *rows):
        lines = ["id,item,score,comment,extension", *rows]
        (self.out / "overrides.csv").write_text("\n".join(lines), "utf-8")

    def table(self, name="grades.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    def files(self):
        paths = (path for path in self.out.rglob("*") if ".embedgrade" not in path.parts)
        return {str(p.relative_to(self.out)): p.read_bytes() for p in paths if p.is_file()}

    def command(self, *more, prelude=""):
        """To run in `root`, which holds the same settings as a course.toml."""
        program = f"{prelude}\nfrom embedgrade.cli import main\nmain()"
        return [sys.executable, "-c", program, "grade", "class", "--out", "out", *more]


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"))
    packing.write(room.submissions, packing.folders(WORKS))
    points = "".join(f"{name} = {value}\n" for name, value in POINTS.items())
    (room.root / "course.toml").write_text(f'exercises = ["lookup"]\n[points]\n{points}')
    room.grade()
    return room.root


@pytest.fixture
def room(graded_once, tmp_path):
    return Classroom(shutil.copytree(graded_once, tmp_path / "room"))
