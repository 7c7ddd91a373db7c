"""MESSY_CLASS_SIZE=200 makes this the full-sized trial."""

import os

import pytest

from embedgrade.classroom.batch import Options, grade_class
from embedgrade.core.settings import Settings
from tests import samples
from tests.classroom.messy import mess_up
from tests.lms import packing

SIZE = int(os.environ.get("MESSY_CLASS_SIZE", 16))
EXERCISES = ["lookup", "sgns"]
CLEAN = [samples.as_files(samples.submission(n, EXERCISES), n) for n in range(SIZE)]
MESSY = [mess_up(files, n) for n, files in enumerate(CLEAN)]


def grade(folder, files):
    """Into one output folder, so files that come out of two formats the same are graded once."""
    download = packing.write(folder / "download.zip", files)
    return grade_class(Options(download, folder / "out", Settings(exercises=EXERCISES), seed=1))


def scores(student):
    return student.score, {name: (r.score, r.mistakes) for name, r in student.functions.items()}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("messy")
    students = grade(folder, packing.folders(CLEAN)).results.students
    assert len({student.score for student in students}) > 4
    return folder, list(map(scores, students))


@pytest.mark.parametrize("lms", packing.PACKERS)
def test_a_messy_class_gets_the_scores_of_its_clean_copy(clean, lms):
    folder, expected = clean
    pack, key = packing.PACKERS[lms]
    outcome = grade(folder, pack(MESSY))
    assert outcome.format == lms
    assert {s.id: scores(s) for s in outcome.results.students} == {
        key(n): own for n, own in enumerate(expected)
    }
    assert [s.flags for s in outcome.results.students if s.flags] == []
