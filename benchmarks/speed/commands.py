"""The parts that time the instructor's other ways in and out."""

import base64
import json
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.bench import Bench, answers_of
from benchmarks.speed.measure import Row, duration, module, require, timed
from tests.nbgrader_course import hand_in, new_course

_FILE_NAMES = {
    "Canvas": "samplelearner_{id}_9{id}_{file}",
    "Moodle": "Sample Learner {id}_{id}_assignsubmission_file/{file}",
    "Blackboard": "Homework_s{id}_attempt_2026-10-04-03-41-07_{file}",
    "Brightspace": "{id}-77 - Sample Learner - Oct 4, 2026 341 AM/{file}",
    "Gradescope": "export/submission_{id}/{file}",
}
_GRADESCOPE_RECORD = (
    "submission_{id}:\n  :submitters:\n  - :name: Sample Learner\n    :sid: '{id}'\n"
)
_OUTPUT_MB = 8
_SHARE_WITH_OUTPUT = 5  # one in five, to spare the disk


def lms_formats(bench: Bench) -> Iterator[Row]:
    learners = dict(enumerate(sorted(bench.graded_class[0].iterdir()), start=10_000))
    for lms, name in _FILE_NAMES.items():
        path = bench.folder() / "download.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for key, folder in learners.items():
                for file in folder.iterdir():
                    archive.write(file, name.format(id=key, file=file.name))
            if lms == "Gradescope":
                records = "".join(_GRADESCOPE_RECORD.format(id=key) for key in learners)
                archive.writestr("export/submission_metadata.yml", records)
        yield _twice(bench, f"a {lms} zip of {bench.learners:,}", path, lms)


def saved_output(bench: Bench) -> Iterator[Row]:
    size = max(1, bench.learners // _SHARE_WITH_OUTPUT)
    picture = base64.b64encode(random.Random(0).randbytes(_OUTPUT_MB * 750_000)).decode()
    plot = {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture}}
    times = []
    for outputs in ([plot], []):
        work = bench.folder()
        for number in range(size):
            cells = [{"cell_type": "code", "source": c} for c in answers_of(number).values()]
            last = {"cell_type": "code", "source": "plot()", "outputs": outputs}
            (folder := work / f"sample-{number}").mkdir()
            (folder / "homework.ipynb").write_text(json.dumps({"cells": [*cells, last]}))
        times.append(bench.grade(work, size).seconds)
    yield Row(
        f"{size:,} notebooks with {_OUTPUT_MB} MB of output each",
        duration(times[0]),
        f"without output: {duration(times[1])}",
        f"{times[0] / times[1]:.2f}× its time",
    )


def nbgrader_route(bench: Bench) -> Iterator[Row]:
    root = new_course(bench.folder() / "course")
    added = timed(bench.root, module("embedgrade", "nbgrader", root, "--assignment", "hw"))
    yield Row("`embedgrade nbgrader`", duration(added.seconds))
    timed(root, module("nbgrader", "generate_assignment", "hw"))
    for number in range(bench.learners):
        hand_in(root, "hw", f"sample-{number}", answers_of(number))
    what = f"an nbgrader course of {bench.learners:,}, with gradebook.db and autograded/"
    yield _twice(bench, what, root, "nbgrader's gradebook has")


def release(bench: Bench) -> Iterator[Row]:
    run = timed(bench.root, module("embedgrade", "release", bench.folder()))
    yield Row("`release`", duration(run.seconds))


def _twice(bench: Bench, what: str, work: Path, recognised: str) -> Row:
    out, usual = bench.folder(), bench.graded_class[2]
    first, second = bench.grade(work, bench.learners, out), bench.grade(work, 0, out)
    require(recognised in first.output, f"Expected {recognised!r} in:\n{first.output}")
    return Row(
        what,
        f"{duration(first.seconds)}; again, unchanged: {duration(second.seconds)}",
        f"plain folders: {duration(usual)}",
        f"{first.seconds / usual:.2f}× its time",
    )
