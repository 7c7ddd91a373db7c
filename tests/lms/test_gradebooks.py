import csv
import io
from datetime import datetime

import pytest

from embedgrade.core.errors import UserError
from embedgrade.lms.download import open_download
from embedgrade.lms.model import Wanted
from embedgrade.lms.roster import read_roster
from embedgrade.lms.uploads import Uploads
from tests.lms import packing

WORKS = [{"a.py": ""}] * 2
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 2 (551907),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Learner 0, Sample",48000,48001,s0,A,4.00,{},80
"Learner 1, Sample",48001,007,s1@example.edu,A,N/A,{},0
"Learner 2, Sample",48002,008,s2,A,,,0
"Student, Test",9,,abc,A,,,0
"""
MOODLE = """Identifier;Full name;Status;Grade;Maximum grade;Last modified (submission);\
Last modified (grade)
Participant 48000;Sample Learner 0;Submitted - 2 hours late;{};20,00;\
Saturday, 3 October 2026, 11:41 PM;-
Participant 48001;Sample Learner 1;Submitted;{};20,00;Saturday, 3 October 2026, 9:05 AM;-
Participant 48002;Sample Learner 2;No submission;;20,00;-;-
"""
BLACKBOARD = """"Last Name"\t"Username"\t"Total [Total Pts: up to 25 Score] |1"\t\
"Quiz [Total Pts: 5 Score] |2"\t"Home_work 2 [Total Pts: 20 Score] |409113"
"Learner 0"\t"s_48000"\t"4"\t"4"\t"{}"
"Learner 1"\t"S_48001"\t"0"\t""\t"{}"
"Learner 2"\t"s_48002"\t"0"\t""\t""
"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,\
Homework 2 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#0010,#s0,Learner 0,Sample,{},#
#0011,#s1,Learner 1,Sample,{},#
#0012,#s2,Learner 2,Sample,,#
"""


@pytest.fixture
def fill(tmp_path):
    def fill(files, export, scores, encoding="utf-8", assignment=""):
        with open_download(packing.write(tmp_path / "in.zip", files), Wanted()) as download:
            roster = None
            if export:
                (tmp_path / "book.csv").write_text(export, encoding)
                wanted = Wanted(assignment, (download.assignment, "Homework 2"))
                roster = read_roster(tmp_path / "book.csv", download, wanted)
            _, content = Uploads(download, roster, "Homework 2").grades(scores, 100)
        return roster, content.decode(encoding).replace("\r\n", "\n")

    return fill


@pytest.mark.parametrize(
    ("lms", "export", "encoding", "score"),
    [
        ("Canvas", CANVAS, "utf-8-sig", "17.5"),
        ("Moodle", MOODLE, "utf-8", "17,5"),
        ("Blackboard", BLACKBOARD, "utf-16", "17.5"),
        ("Brightspace", BRIGHTSPACE, "utf-8", "17.5"),
    ],
    ids=["Canvas", "Moodle", "Blackboard", "Brightspace"],
)
def test_one_cell_is_filled_in_and_the_rest_is_kept(fill, lms, export, encoding, score):
    pack, key = packing.PACKERS[lms]
    roster, filled = fill(pack(WORKS), export.format("", "3"), {key(0): 87.5}, encoding)
    assert filled == export.format(score, "3")
    assert ["Learner 2" in learner.name for learner in roster.absent] == [True]
    assert roster.unmatched == []


@pytest.mark.parametrize(
    ("lms", "expected"),
    [
        (
            "Canvas",
            "Student,ID,SIS User ID,SIS Login ID,Section,Homework 2\n"
            "    Points Possible,,,,,100\nlearner0sample,48000,,,,87.5\n",
        ),
        (
            "Moodle",
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
            "Participant 48000,Sample Learner 0,87.5,100,-\n",
        ),
        ("Blackboard", '"Username","Home_work 2"\n"s_48000","87.5"\n'),
        (
            "Brightspace",
            "Username,Name,Homework 2 Points Grade,End-of-Line Indicator\n"
            ",Sample Learner 0,87.5,#\n",
        ),
    ],
)
def test_the_import_without_an_export_leaves_out_the_ungraded(fill, lms, expected):
    pack, key = packing.PACKERS[lms]
    assert fill(pack(WORKS), None, {key(0): 87.5})[1] == expected


def test_brightspace_logins_make_a_whole_import(fill):
    files = {"1-2 - s0 Sample Learner - Oct 3, 2026 105 PM/a.py": ""}
    assert fill(files, None, {"1-2": 5})[1].splitlines()[1] == "s0,5,#"


def test_an_excused_learner_stays_excused(fill):
    export = CANVAS.format("EX", "")
    assert fill(packing.canvas(WORKS), export, {"48000": 0})[1] == export


def test_the_column_is_never_guessed(fill):
    export = CANVAS.format("", "").replace("Homework 2", "Project")
    with pytest.raises(UserError, match=r'--assignment.*"Quiz \(7\)", "Project \(551907\)"'):
        fill(packing.canvas(WORKS), export, {})
    filled = fill(packing.canvas(WORKS), export, {"48000": 100}, assignment="quiz")[1]
    assert filled == export.replace("4.00", "5")


def test_the_only_column_is_not_taken_if_it_holds_another_assignments_scores(fill):
    other = BRIGHTSPACE.replace("Homework 2", "Homework 1")
    files, scores = packing.brightspace(WORKS), {"48000-88213": 50}
    assert fill(files, other.format("", ""), scores)[1] == other.format("10", "")
    with pytest.raises(UserError, match=r"Homework 1.*has scores already"):
        fill(files, other.format("8", "9"), scores)
    assert fill(files, other.format("8", "9"), scores, assignment="homework 1")[1].count(",10,")


def test_namesakes_get_no_guessed_row(fill):
    export = BRIGHTSPACE.format("", "").replace("Learner 2", "Learner 1")
    roster, filled = fill(packing.brightspace(WORKS), export, {"48000-88213": 0, "48001-88213": 50})
    assert (roster.unmatched, roster.absent) == (["48001-88213"], [])
    assert filled == export.replace("Learner 0,Sample,", "Learner 0,Sample,0")


def test_a_gradescope_export_fills_an_lms_gradebook_by_email(fill):
    roster, filled = fill(packing.gradescope(WORKS), CANVAS.format("", ""), {"0048001": 50})
    assert filled == CANVAS.format("", "10")  # though 48001 is also the first learner's SIS ID
    assert roster.rows["0048001"].keys[2] == "s1@example.edu"


def test_moodle_times_come_from_the_worksheet(fill):
    first, second = fill(packing.moodle(WORKS), MOODLE.format("", ""), {})[0].submissions
    assert (first.submitted_at, first.late) == (datetime(2026, 10, 3, 23, 41), True)
    assert (second.submitted_at, second.late) == (datetime(2026, 10, 3, 9, 5), False)


def test_a_moodle_team_goes_to_its_members_and_not_to_whoever_has_its_number(fill):
    export = """Identifier,Full name,Group,Grade,Last modified (grade)
Participant 1,Sample Learner 1,Team_Red,{0},-
Participant 2,Sample Learner 2,Team_Red,{0},-
Participant 3,Sample Learner 3,Team Blue,,-
"""
    files = {"Team Red_3_assignsubmission_file/a.py": ""}
    roster, filled = fill(files, export.format(""), {"1": 9, "2": 9})
    assert filled == export.format(9)
    assert [s.feedback_name for s in roster.submissions] == [
        f"Sample Learner {n}_{n}_assignsubmission_file_/feedback.html" for n in (1, 2)
    ]
    assert [s.id for s in roster.absent] == ["3"]


def test_a_team_that_the_worksheet_lacks_fills_no_row(fill):
    export = "Identifier,Full name,Group,Grade,Last modified (grade)\nP 1,A,Red,,-\nP 3,C,Blue,,-\n"
    files = {f"{team}_assignsubmission_file/a.py": "" for team in ("Red_7", "Green_3")}
    roster, filled = fill(files, export, {"3": 9})
    assert (roster.unmatched, filled) == (["3"], export)


def test_keys_that_name_two_rows_fill_neither(fill):
    export = "id,email\n0048000,s1@example.edu\n5,s0@example.edu\n"
    roster, _ = fill(packing.gradescope(WORKS[:1]), export, {})
    assert roster.unmatched == ["0048000"]


def test_a_participant_number_is_not_someone_elses_id_on_a_roster(fill):
    export = "id,name\n48000,Other Person\n7,Sample Learner 0\n8,Sample Learner 1\n"
    roster, _ = fill(packing.moodle(WORKS), export, {"48000": 1, "48001": 2})
    assert [roster.rows[s.id].id for s in roster.submissions] == ["7", "8"]
    assert [s.name for s in roster.absent] == ["Other Person"]


def test_a_plain_roster_gets_a_column_and_its_formulas_become_text(fill):
    export = "Class list\n\nStudent ID;Name\n048000;=1+1\n\n48001.0;B\n48002;C\nTotal;3\n"
    roster, filled = fill(packing.folders(WORKS), export, {"48000": 1, "48001": 2})
    assert list(csv.reader(io.StringIO(filled), delimiter=";"))[:3] == [
        ["Student ID", "Name", "score"],
        ["048000", "'=1+1", "1"],
        ["48001.0", "B", "2"],
    ]
    assert [s.id for s in roster.absent] == ["48002"]


@pytest.mark.parametrize(
    ("export", "message"),
    [
        (MOODLE.format("", ""), "is from Moodle, but the submissions are from Canvas"),
        (CANVAS.format("", "").replace("4800", "5800"), "No row of .* matches"),
        ("a,b\n1,2\n", "no header row"),
    ],
)
def test_the_wrong_export_is_refused(fill, export, message):
    with pytest.raises(UserError, match=message):
        fill(packing.canvas(WORKS), export, {})


@pytest.mark.parametrize("teams", [("Group 1.1", "Group 11"), ("C", "C++"), ("🐍", "🦊")])
def test_teams_with_similar_names_stay_apart(fill, teams):
    export = "Identifier,Full name,Group,Grade,Last modified (grade)\nP 1,A,{},,-\nP 2,B,{},,-\n"
    files = {f"{teams[1]}_7_assignsubmission_file/a.py": ""}
    roster, _ = fill(files, export.format(*teams), {})
    assert ([s.id for s in roster.submissions], [s.id for s in roster.absent]) == (["2"], ["1"])


def test_a_team_is_found_without_the_characters_that_a_file_name_loses(fill):
    export = "Identifier,Full name,Group,Grade,Last modified (grade)\nP 1,A,R&D,,-\n"
    roster, _ = fill({"RD_7_assignsubmission_file/a.py": ""}, export, {})
    assert [s.id for s in roster.submissions] == ["1"]


def test_an_unlisted_teams_page_does_not_go_to_whoever_has_its_number(fill):
    export = "Identifier,Full name,Group,Grade,Last modified (grade)\nP 1,A,Red,,-\nP 3,C,Blue,,-\n"
    files = {f"{team}_assignsubmission_file/a.py": "" for team in ("Red_7", "Green_3")}
    names = [s.feedback_name for s in fill(files, export, {})[0].submissions]
    assert names == ["A_1_assignsubmission_file_/feedback.html", ""]


@pytest.mark.parametrize(
    ("heading", "title"), [("Homework 2 (written)", "Homework 2"), ("Lab 11", "Lab 1.1")]
)
def test_a_column_with_a_similar_title_is_not_taken(heading, title):
    options = {f"{heading} (5)": "similar", "Quiz (7)": "other"}
    with pytest.raises(UserError, match="--assignment"):
        Wanted(guesses=(title,)).choose(options, "book.csv")
    assert Wanted(heading).choose(options, "book.csv") == "similar"


def test_an_assignments_exact_name_settles_the_choice():
    assert Wanted("hw2").choose({"HW2": "upper", "hw2": "lower"}, "submitted/") == "lower"


def test_a_single_score_marks_the_only_column_as_another_assignments(fill):
    export = BRIGHTSPACE.replace("Homework 2", "Homework 1").format("8", "")
    with pytest.raises(UserError, match="has scores already"):
        fill(packing.brightspace(WORKS), export, {})
    export = "Student,ID,Section,Lab (5)\n    Points Possible,,,20\nA,48000,,{}\n"
    assert fill(packing.canvas(WORKS), export.format(""), {"48000": 50})[1] == export.format(10)


@pytest.mark.parametrize(
    ("heading", "score"),
    [
        ("Set up tools [Total Pts: 20 Score] |3", "17.5"),
        ("Lab [Total Pts: 1,000 Score] |3", "875"),
        ("Lab [Total Pts: 12,4 Score] |3", "10,85"),
    ],
)
def test_blackboard_headings(fill, heading, score):
    export = f'"Username","{heading}"\n"s_48000","{{}}"\n'
    filled = fill(packing.blackboard(WORKS), export.format(""), {"s_48000": 87.5})[1]
    assert filled == export.format(score)


def test_a_filled_in_roster_keeps_its_accents_in_excel(tmp_path):
    (tmp_path / "book.csv").write_text("id,name\n48000,Müller\n", "cp1252")
    path = packing.write(tmp_path / "in.zip", packing.folders(WORKS))
    with open_download(path, Wanted()) as download:
        roster = read_roster(tmp_path / "book.csv", download, Wanted())
    _, content = Uploads(download, roster, "").grades({"48000": 1}, 2)
    assert content == "id,name,score\r\n48000,Müller,1\r\n".encode("utf-8-sig")
