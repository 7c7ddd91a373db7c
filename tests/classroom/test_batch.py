import json
import os
import shutil
import stat
import subprocess
import zipfile

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from embedgrade.classroom import marking
from embedgrade.classroom.batch import Options
from embedgrade.classroom.output import page_names
from embedgrade.classroom.store import open_store
from embedgrade.classroom.summary import summarise
from embedgrade.classroom.tables import Move
from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.results import Results
from embedgrade.core.settings import Late, Limits
from tests.lms import packing


@pytest.fixture
def broken_engine(monkeypatch):
    """Makes every new grading a fault."""

    def grade_many(work, setup, jobs):
        return ((key, GraderFault("Out of processes.")) for key, _ in work)

    monkeypatch.setattr(marking, "grade_many", grade_many)


def test_what_a_run_writes(room):
    pages = {f"feedback/4800{n}.html" for n in range(3)}
    assert (
        set(room.files()) == {"results.json", "grades.csv", "index.html", "overrides.csv"} | pages
    )
    results = msgspec.json.decode(room.files()["results.json"], type=Results)
    assert [(s.id, s.score, s.max_score) for s in results.students] == [
        *(("48000", 10, 10), ("48001", 8, 10), ("48002", 0, 10))
    ]
    assert [(row["score"], row["one_hot"]) for row in room.table()] == [
        *(("10", "2"), ("8", "0"), ("0", "0"))
    ]


def test_the_seed_is_long_private_and_kept(room):
    path = room.out / ".embedgrade/seed"
    seed = int(path.read_text())
    assert 2**90 < seed < 2**128
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    everything = b"".join(room.files().values())
    assert f"{seed}".encode() not in everything and f"{seed:x}".encode() not in everything
    with open_store(room.out) as store:
        assert (store.seed(5), store.seed(None)) == (5, seed)


def test_with_nothing_changed_nothing_is_graded_and_torch_stays_out(room):
    before = room.files()
    prelude = "import sys; sys.modules['torch'] = None"
    done = subprocess.run(room.command(prelude=prelude), cwd=room.root, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"0 graded now, 3 graded before" in done.stdout and b"No score moved" in done.stdout
    assert room.files() == before


def test_a_regrade_grades_what_changed_and_says_what_moved(room):
    packing.write(room.submissions, {"48002/lookup.py": room.works[0]["lookup.py"] + "# done\n"})
    (room.submissions / "48001").rename(room.submissions / "renamed")
    outcome = room.grade()
    assert (outcome.graded, outcome.moved) == (1, [Move("48002", "", 0, 10)])
    assert (outcome.new, outcome.gone) == (["renamed"], ["48001"])
    assert "48002: 0 -> 10" in summarise(Options(room.submissions, room.out), outcome)
    assert "feedback/48001.html" not in room.files()


@pytest.mark.parametrize(
    ("change", "regraded"),
    [
        ({"seed": 5}, 3),
        ({"limits": Limits(seconds=9)}, 3),
        ({"points": {"lookup": 1.0}}, 3),
        ({"title": "Week 2", "questions": {"why": 1.0}, "late": Late("2026-10-03 10:00Z")}, 0),
    ],
)
def test_which_settings_make_a_regrade(room, broken_engine, change, regraded):
    packing.write(room.submissions, {"48000/.DS_Store": "clutter is no change"})
    assert room.grade(**change).failed == regraded


def test_a_new_library_makes_a_regrade(room, broken_engine, monkeypatch):
    packages = room.root / "site-packages"
    packages.mkdir()
    monkeypatch.syspath_prepend(packages)
    assert room.grade().failed == 0
    (packages / "einops-0.8.0.dist-info").mkdir()
    assert room.grade().failed == 3


def test_the_output_folder_may_have_any_name(room):
    room.out = room.root / os.fsdecode(b"caf\xe9 %41 [*]?")
    assert [student.score for student in room.students().values()] == [10, 8, 0]


def test_a_page_is_made_again_only_if_it_would_differ_or_is_gone(room):
    pages = [room.out / f"feedback/4800{n}.html" for n in range(3)]
    untouched = pages[0].stat().st_ino
    pages[1].unlink()
    room.override("48002,,,See me.")
    room.grade()
    assert pages[0].stat().st_ino == untouched and pages[1].exists()
    assert "See me." in pages[2].read_text("utf-8")
    room.grade(title="Week 9")
    assert "Week 9" in pages[0].read_text("utf-8")


def test_many_moves_go_into_a_file(room):
    download = room.download(packing.folders(room.works[:1] * 25))
    room.grade(download)
    room.override(*(f"{48000 + n},total,1" for n in range(25)))
    room.grade(download)
    assert [(row["before"], row["after"]) for row in room.table("moved.csv")] == [("10", "1")] * 25


def test_a_fault_is_neither_a_zero_nor_kept(room, broken_engine):
    download = room.download(packing.canvas([room.works[0], {"lookup.py": "# new"}]))
    faulty = room.students(download)["48001"]
    assert (faulty.score, faulty.raw_score, faulty.max_score) == (None, None, 10)
    assert "Out of processes" in faulty.fault
    assert (room.table()[1]["status"], room.table()[1]["score"]) == ("not graded", "")
    assert [row["ID"] for row in room.table("canvas-grades.csv")] == ["", "48000"]
    assert room.grade(download).failed == 1


@pytest.mark.parametrize(
    ("upload", "why"),
    [
        ({"a.zip": packing.zipped({"../../evil.py": ""})}, "leads out"),
        ({"a.zip": "cut short"}, "a.zip was not read"),
        ({"a.rar": ""}, "only zips are opened"),
        ({"a.rar": "", "lookup.py": "# to do\n"}, "only zips are opened"),
    ],
)
def test_a_refusal_is_for_that_learner_alone(room, upload, why):
    students = room.students(room.download(packing.moodle([upload, room.works[0]])))
    assert students["48000"].score is None and why in students["48000"].fault
    assert students["48001"].score == 10
    assert [row["Identifier"] for row in room.table("moodle-grades.csv")] == ["Participant 48001"]


@pytest.mark.parametrize(
    ("lms", "name"),
    [
        ("Canvas", "learner1sample_48001_9000100_feedback.html"),
        ("Moodle", "Sample Learner 1_48001_assignsubmission_file_/feedback.html"),
    ],
)
def test_the_feedback_zip_gives_each_learner_their_own_page(room, lms, name):
    room.grade(room.download(packing.PACKERS[lms][0](room.works)))
    with zipfile.ZipFile(room.out / f"{lms.lower()}-feedback.zip") as archive:
        assert len(archive.namelist()) == 3
        assert archive.read(name) == room.files()["feedback/48001.html"]


def test_absentees_are_listed_without_a_score(room):
    roster = packing.write(room.root, {"r.csv": "id,name\n48000,A\n48001,B\n9,C"}) / "r.csv"
    outcome = room.grade(gradebook=roster)
    assert (outcome.results.absent, outcome.unmatched) == (["C (9)"], ["48002"])
    assert [(row["status"], row["score"]) for row in room.table()][-1] == ("absent", "")
    assert [row["score"] for row in room.table("roster-grades.csv")] == ["10", "8", ""]


def test_names_stay_text(room):
    names = ["=1+1", "<img src=x onerror=alert(1)>", "\x1b[2Jwipe", os.fsdecode(b"caf\xe9")]
    for name in names:
        shutil.copytree(room.submissions / "48000", room.submissions / name)
    outcome = room.grade()
    assert "'=1+1" in [row["id"] for row in room.table()]
    assert "\x1b" not in summarise(Options(room.submissions, room.out), outcome)
    files = room.files()
    assert not any(b"<img src=x" in files[name] for name in files if name.endswith(".html"))
    assert len(json.loads(files["results.json"])["students"]) == 7


@settings(derandomize=True, deadline=None)
@given(st.sets(st.text(max_size=3) | st.text("aA./\\ ~é", max_size=300), max_size=8))
@example({"a", "A", "con", "../x", "é", "e\u0301", "李" * 200, "a/b", "a_b", ""})
def test_any_ids_get_safe_and_distinct_pages(ids):
    names = [name.removeprefix("feedback/") for name in page_names(ids).values()]
    assert len({name.casefold() for name in names}) == len(ids)
    for name in names:
        assert not set(name) & set('/\\:*?"<>|#%\0') and name[0] not in ". -"
        assert len(name.encode()) < 255 and name != "con.html"


@pytest.mark.parametrize("name", ["grades.csv", "index.html", "feedback/48001.html"])
def test_an_edited_file_is_never_overwritten(room, name):
    (room.out / name).write_text("my own notes")
    before = room.files()
    with pytest.raises(UserError, match=f"{name} is in the way"):
        room.grade(title="Changed")
    assert room.files() == before


def test_other_files_are_left_alone(room):
    own = {"notes.txt": b"mine", "feedback/extra.html": b"mine", "feedback/48002.html": b"edited"}
    packing.write(room.out, own)
    shutil.rmtree(room.submissions / "48002")
    room.grade()
    assert own.items() <= room.files().items()


def test_a_linked_folder_is_not_written_through(room):
    (room.out / "feedback").rename(room.root / "elsewhere")
    (room.out / "feedback").symlink_to(room.root / "elsewhere")
    with pytest.raises(UserError, match="feedback is in the way"):
        room.grade()


def test_results_among_the_submissions_are_no_learner(room):
    shutil.copytree(room.out, room.submissions / "first try")
    (room.submissions / "results").mkdir()
    room.out = room.out.rename(room.submissions / "results/second")
    results = room.grade().results
    assert [student.id for student in results.students] == ["48000", "48001", "48002"]
    assert results.unclaimed == ["first try/"]


def test_one_run_at_a_time(room):
    with open_store(room.out) as store:
        (store.scratch / "in use").touch()
        done = subprocess.run(room.command(), cwd=room.root, capture_output=True, text=True)
        assert (store.scratch / "in use").exists()
    assert done.returncode == 2 and "Another run" in done.stderr


def test_the_wrong_folder(room):
    with pytest.raises(UserError, match="one learner's work"):
        room.grade(room.submissions / "48000")
    with pytest.raises(UserError, match="the submissions folder itself"):
        room.grade(room.out)


def test_only_names_a_near_miss(room):
    command = room.command("--only", "1,sgn")
    done = subprocess.run(command, cwd=room.root, capture_output=True, text=True)
    assert done.returncode == 2 and "Did you mean sgns?" in done.stderr
