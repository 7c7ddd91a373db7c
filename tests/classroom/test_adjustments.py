from datetime import datetime, timedelta

import pytest

from embedgrade.classroom.deadline import Deadline
from embedgrade.core.errors import UserError
from embedgrade.core.results import Override
from embedgrade.core.settings import Late, read_settings
from tests.lms import packing

# The sample downloads were handed in on 3 October at 23:41 in New York.
LATE = Late("2026-10-02 23:00", "America/New_York", percent_per_day=10)


def test_raw_score_overrides_and_penalty_stay_apart(room):
    room.override('48001,One_Hot,"1,5",Nearly there.', "48002,,4,By hand.", "48000,sgns_loss,1")
    before = room.files()["overrides.csv"]
    room.grade(room.download(packing.gradescope(room.works)), late=LATE)
    columns = ("raw_score", "adjustment", "late_penalty", "score", "one_hot")
    assert [tuple(row[column] for column in columns) for row in room.table()] == [
        ("10", "0", "2", "8", "2"),
        ("8", "1.5", "2", "7.5", "1.5"),
        ("0", "4", "0", "4", "0"),
    ]
    assert b"Nearly there." in room.files()["feedback/0048001.html"]
    assert room.files()["overrides.csv"] == before


def test_written_questions_count_and_are_flagged_until_scored(room):
    (room.out / "overrides.csv").unlink()
    assert room.grade(questions={"why": 4.0}).unscored == ["48000", "48001", "48002"]
    assert [row["item"] for row in room.table("overrides.csv")] == ["why"] * 3
    room.override("48000,why,3", "48001,why,,Unclear.", "48002,why,0")
    students = room.students(questions={"why": 4.0}).values()
    assert [(s.score, s.max_score, bool(s.flags)) for s in students] == [
        *((13, 14, False), (8, 14, True), (0, 14, False))
    ]


def test_questions_with_similar_names_stay_apart(room):
    room.override("48000,1.1,1", "48000,11,2", "48000,a,3", "48000,a*,4")
    student = room.students(questions=dict.fromkeys(["1.1", "11", "a", "a*"], 4.0))["48000"]
    assert {o.item: o.score for o in student.overrides} == {"1.1": 1, "11": 2, "a": 3, "a*": 4}
    room.override("48000,A,3")
    with pytest.raises(UserError, match=r"could be a or a\*"):
        room.grade(questions={"a": 4.0, "a*": 4.0})


@pytest.mark.parametrize("name", ["one_hot", "total", "late"])
def test_a_question_needs_a_name_of_its_own(room, name):
    with pytest.raises(UserError, match=f"Rename {name} under"):
        room.grade(questions={name: 4.0})


def test_one_learners_login_is_not_taken_for_anothers_id(room):
    packing.write(room.root, {"r.csv": "id,login\n48000,0048001\n48001,b\n48002,c"})
    room.override("0048001,total,1")
    with pytest.raises(UserError, match="could be 48000 or 48001"):
        room.grade(gradebook=room.root / "r.csv")


def test_a_line_break_in_a_file_name_starts_no_row(room):
    prefix = "1-2 - A - Oct 3, 2026"
    work = {f"{prefix} 105 PM/a\n=1+1;.py": "", f"{prefix} 205 PM/lookup.py": ""}
    room.grade(room.download(work))
    assert "a =1+1" in room.table()[0]["flags"]


def test_extensions_and_waivers(room):
    room.override("s0@example.edu,,,,2026-10-03", "48001,,,,1 day", "48002,late,0,Excused.")
    students = room.students(room.download(packing.gradescope([room.works[0]] * 3)), late=LATE)
    assert [(s.late, s.score) for s in students.values()] == [(False, 10), (True, 9), (True, 10)]


@pytest.mark.parametrize("lms", ["Blackboard", "Brightspace", "Gradescope", "nbgrader"])
def test_times_with_and_without_a_zone_agree(room, lms):
    students = room.students(room.download(packing.PACKERS[lms][0](room.works)), late=LATE)
    assert [(s.late_penalty, s.score) for s in students.values()] == [(2, 8), (2, 6), (0, 0)]


def test_late_without_a_time_is_flagged_until_the_instructor_decides(room):
    download = room.download({"x_LATE_7_9_lookup.py": room.works[0]["lookup.py"]})
    student = room.students(download, late=LATE)["7"]
    assert (student.late, student.score, len(student.flags)) == (True, 10, 1)
    room.override("7,late,2.5")
    student = room.students(download, late=LATE)["7"]
    assert (student.late_penalty, student.score, student.flags) == (2.5, 7.5, [])


def test_an_extension_in_the_lms_is_not_penalised_unseen(room):
    sheet = "Identifier,Status,Grade,Last modified (submission),Last modified (grade)\n"
    sheet += "P 48000,Extension granted,,3 October 2026 9:00,-\nP 48001,,,3 October 2026 9:00,-"
    packing.write(room.root, {"w.csv": sheet})
    download = room.download(packing.moodle(room.works[:2]))
    students = room.students(download, room.root / "w.csv", late=LATE).values()
    assert [(s.late_penalty, len(s.flags)) for s in students] == [(0, 1), (1, 0)]


def test_a_total_for_a_refused_upload_and_for_an_absentee(room):
    packing.write(room.root, {"r.csv": "id\n48000\nabsent\nrar", "class/rar/work.rar": ""})
    room.override("rar,total,6", "absent,total,7")
    assert room.grade(gradebook=room.root / "r.csv").results.absent == []
    assert [row["score"] for row in room.table("roster-grades.csv")] == ["10", "7", "6"]


def test_an_override_for_a_group_reaches_each_member(room):
    sheet = "Identifier,Group,Grade,Last modified (grade)\nP 1,Red,,-\nP 2,Red,,-"
    packing.write(room.root, {"w.csv": sheet})
    download = room.download({"Red_9_assignsubmission_file/lookup.py": room.works[1]["lookup.py"]})
    room.override("red,one_hot,1")
    students = room.students(download, room.root / "w.csv")
    assert {key: student.score for key, student in students.items()} == {"1": 9, "2": 9}
    room.override("2,one_hot,0.5", "red,one_hot,1")
    students = room.students(download, room.root / "w.csv")
    assert {key: student.score for key, student in students.items()} == {"1": 9, "2": 8.5}


def test_the_guides_rows_fit_the_file_that_grade_makes(room):
    with (room.out / "overrides.csv").open("a") as table:
        table.write("48001,one_hot,1,Nearly.,\n")
    assert room.students()["48001"].overrides == [Override("one_hot", 1, "Nearly.")]


def test_an_upload_without_code_is_flagged(room):
    packing.write(room.submissions, {"scan/work.pdf": "%PDF"})
    student = room.students()["scan"]
    assert student.score == 0 and "no Python file" in student.flags[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["4800,total,5"], "line 2: no learner or group has the id '4800'"),
        ([",total,5"], "the id is empty"),
        (["48000,onehott,1"], "Did you mean one_hot"),
        (["48000,one_hot,15"], "line 2: 15 is more than the 2 points"),
        (["48000,total,nan"], "not a score"),
        (["48000,total,+2"], "not a score"),
        (["48000,total,-2"], "not a score"),
        (["48000,total,5", "48000,,6"], "line 3: 48000 already has another score"),
        (["48000,,,,03/10/2026"], "not a clear date"),
        (["48000,,,,2025-10-05"], "ends before the deadline"),
        (["48000,,,,46298"], "neither a number of days nor a date"),
    ],
)
def test_a_bad_row_stops_the_run_and_changes_nothing(room, rows, message):
    room.override(*rows)
    before = room.files()
    with pytest.raises(UserError, match=message):
        room.grade(late=LATE)
    assert room.files() == before


def test_a_misspelt_heading_is_not_ignored(room):
    (room.out / "overrides.csv").write_text("id,scroe,comment,marker\n48000,5,,me")
    with pytest.raises(UserError, match="'scroe' would be ignored"):
        room.grade()
    (room.out / "overrides.csv").write_text("id,score,remarks\n48000,5,for staff only")
    assert room.students()["48000"].overrides == [Override("total", 5)]


@pytest.mark.parametrize(
    ("submitted", "extension", "days"),
    [
        ("2026-10-31 23:59:59", None, 0),
        ("2026-11-01 04:14:59+00:00", None, 0),
        ("2026-11-01 00:15:00", None, 1),
        ("2026-11-01 23:59:00", None, 1),  # 25 hours on, since the clocks went back
        ("2026-11-02 00:15:00", None, 2),
        ("2026-11-01 23:59:00", timedelta(days=1), 0),
    ],
)
def test_days_late(submitted, extension, days):
    deadline = Deadline(Late(datetime(2026, 10, 31, 23, 59), "America/New_York", grace_minutes=15))
    assert deadline.days_late(datetime.fromisoformat(submitted), extension) == days


@pytest.mark.parametrize(
    "lines",
    [
        "deadline = 2026-10-03T23:59:00+02:00",
        'deadline = 2026-10-03 23:59  # no seconds\ntimezone = "Europe/Berlin"',
        'deadline = 2026-10-03\ntimezone = "Europe/Berlin"',
        'deadline = "3 Oct 2026 23:59"\ntimezone = "Europe/Berlin"',
    ],
)
def test_ways_to_write_a_deadline(tmp_path, lines):
    (tmp_path / "c.toml").write_text(f"[late]\n{lines}\npercent_per_day = 30\nmax_percent = 50")
    deadline = Deadline(read_settings(tmp_path / "c.toml").late)
    times = "2026-10-03 21:59:30Z", "2026-10-03 22:00:00Z"
    assert [deadline.days_late(datetime.fromisoformat(time), None) for time in times] == [0, 1]
    assert [deadline.penalty(days, 20) for days in range(3)] == [0, 6, 10]


@pytest.mark.parametrize(
    ("zone", "message"), [("", "needs a time zone"), ("America/New York", "America/New_York")]
)
def test_a_deadline_needs_a_real_zone(zone, message):
    with pytest.raises(UserError, match=message):
        Deadline(Late("2026-10-03 23:59", zone))
