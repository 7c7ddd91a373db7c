from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedgrade.core.errors import UserError
from embedgrade.core.unpack import Entry, unpack
from embedgrade.lms import blackboard, brightspace, canvas, folders, moodle
from embedgrade.lms.download import open_download
from embedgrade.lms.model import Listing, Wanted
from embedgrade.lms.registry import FORMATS
from tests.lms.packing import PACKERS, write, zipped

quick = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.fixture
def read(tmp_path):
    """The download, its submissions by ID, and each one's files."""

    def read(files, name="download.zip", assignment=""):
        with open_download(write(tmp_path / name, files), Wanted(assignment)) as download:
            by_id = {s.id: s for s in download.submissions}
            return download, by_id, {key: unpack(s.entries).files for key, s in by_id.items()}

    return read


def listing(*paths):
    return Listing([Entry(path, 0, None) for path in paths], "download", Wanted())


def only(contents):
    (submission,) = contents.submissions
    return submission, [entry.path for entry in submission.entries]


@pytest.mark.parametrize("lms", PACKERS)
@pytest.mark.parametrize("name", ["download", "download.zip"])
@pytest.mark.parametrize("wrapper", ["", "Homework 2/"])
def test_each_format_is_recognised(read, lms, name, wrapper):
    pack, key = PACKERS[lms]
    works = [{"sgns.py": f"# {n}".encode(), "1_2_notes.txt": b"notes"} for n in range(3)]
    packed = {wrapper + path: content for path, content in pack(works).items()}
    download, _, files = read(packed | {"__MACOSX/._x": ""}, name)
    assert download.format.name == lms
    assert files == {key(n): work for n, work in enumerate(works)}
    assert download.unclaimed == []


@pytest.mark.parametrize("lms", ["Canvas", "Moodle", "Blackboard", "Brightspace", "plain folders"])
def test_a_file_that_belongs_to_no_one_is_listed(read, lms):
    download, *_ = read(PACKERS[lms][0]([{"a.py": ""}] * 2) | {"stray.py": "", "../up.py": ""})
    assert download.format.name == lms
    assert download.unclaimed == ["../up.py", "stray.py"]


def test_odd_names_do_not_make_folders_an_lms_download(read):
    download, _, files = read({"a/hw_12_34_x.py": "", "b/x.py": "", "c_12_34_x.zip": zipped({})})
    assert download.format.name == "plain folders"
    assert set(files) == {"a", "b", "c_12_34_x"}


@pytest.mark.parametrize(
    ("files", "name", "ids"),
    [
        (["one/hw/a.py"], "class", {"one"}),
        (["one/draft/a.py", "one/final/a.py"], "class", {"one"}),
        (["one/a.py", "one/lib/b.py"], "class.zip", {"one"}),
        (["all/one/a.py", "all/two/b.py"], "class.zip", {"one", "two"}),
        (["all/one.ipynb", "all/two.py", "all/three.py"], "class.zip", {"one", "two", "three"}),
        (["one.ipynb", "two.py"], "class", {"one", "two"}),
        (["one/.DS_Store", "two/a.py"], "class", {"one", "two"}),
        (["one/.DS_Store", "two/a.py"], "class.zip", {"one", "two"}),
        (["one/a.py", "two/hw/a.py"], "submitted", {"one", "two"}),
    ],
)
def test_whose_folder_is_whose(read, files, name, ids):
    assert set(read(dict.fromkeys(files, ""), name)[1]) == ids


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no folder or zip"), (b"PK", "Cannot open"), (zipped({}), "no sub")],
)
def test_a_bad_download(tmp_path, content, message):
    if content:
        (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(UserError, match=message), open_download(tmp_path / "a.zip", Wanted()):
        pass


@pytest.mark.parametrize(
    ("path", "key", "late", "file"),
    [
        ("learnersample_LATE_48213_9920533_helpers-1.py", "48213", True, "helpers.py"),
        ("learner_sample_late_48213_9920533_01_lookup.py", "48213", True, "01_lookup.py"),
        ("team_3_48213_9920533_a.py", "48213", False, "a.py"),
        ("x_48213_9920533_2026_10_a.py", "48213", False, "2026_10_a.py"),
        ("00123_48213_9920533_a.py", "48213", False, "a.py"),
        ("LATE_anon_k3Zp9_9920417_a.py", "anon_k3Zp9", True, "a.py"),
        ("anon_48213_9920417_a.py", "anon_48213", False, "a.py"),
        ("learnersample_48213_link.html", "48213", False, "link.html"),
    ],
)
def test_canvas_names(path, key, late, file):
    submission, paths = only(canvas.read(listing(path)))
    assert (submission.id, submission.late, paths) == (key, late, [file])


def test_canvas_gives_a_reused_name_to_the_newest_file(read):
    uploads = {"1_a.py": "old", "2_a-1.py": "new", "3_part-1.py": "1", "4_part-2.py": "2"}
    _, by_id, files = read({f"x_48213_990{path}": text for path, text in uploads.items()})
    assert files["48213"] == {
        **{"a.py": b"new", "earlier-1/a.py": b"old", "part-1.py": b"1", "part-2.py": b"2"}
    }
    assert by_id["48213"].feedback_name == "x_48213_9904_feedback.html"


def test_namesakes_stay_apart(read):
    assert set(read({"same_101_9001_a.py": "", "same_102_9002_a.py": ""})[1]) == {"101", "102"}


def test_dates_in_file_names_are_not_canvas_ids(read):
    stems = {"one_2026_10_03", "two_2026_10_04"}
    download, by_id, _ = read({f"{stem}.py": "" for stem in stems})
    assert (download.format.name, set(by_id)) == ("plain folders", stems)


def test_attempts_that_cannot_be_put_in_order_are_flagged(read):
    _, by_id, _ = read({f"1-2 - A - {day} 2026 1305/a.py": "" for day in ("30 Sep", "1 Okt")})
    assert "may not be the latest" in by_id["1-2"].flags[0]


def test_the_latest_attempt_counts(read):
    prefix = "1-2 - Sample Learner - Oct 3, 2026"
    uploads = {"105 PM/a.py": "latest", "1141 AM/a.py": "", "1259 PM - b.py": "", "120 AM/a.py": ""}
    _, by_id, files = read({f"{prefix} {path}": text for path, text in uploads.items()})
    assert files == {"1-2": {"a.py": b"latest"}}
    assert by_id["1-2"].flags == ["Only in earlier attempts, and not graded: b.py."]


def test_a_last_attempt_without_code_does_not_cost_the_work(read):
    first, second = (f"HW_s_1_attempt_2026-10-0{day}-10-00-00" for day in (1, 2))
    receipt = "Name: Sample (Sam) Learner (s_1)\n\nComments:\nName: Other (1)\n"
    _, by_id, files = read({f"{first}.txt": receipt, f"{first}_a.py": "", f"{second}.txt": receipt})
    assert files == {"s_1": {"a.py": b""}}
    assert by_id["s_1"].name == "Sample (Sam) Learner"
    assert "earlier one was graded" in by_id["s_1"].flags[0]


def test_gradescope_groups_history_and_shared_ids(read):
    metadata = """---
submission_1:
  :submitters:
  - :name: Sample Learner 1
    :sid: 0017
    :email: one@example.edu
  - :name: 'No'
    :sid:
    :email: two@example.edu
  :created_at: 2026-10-04 03:41:07.512340000 Z
  :history:
  - :created_at: 2026-11-01 00:00:00.000000000 Z
    :submitters: []
...
submission_2:
  :submitters:
  - {":name": Sample Learner 3, ":sid": '5', ":email": three@example.edu}
submission_3:
  :submitters:
  - {":name": Sample Learner 4, ":sid": '5', ":email": four@example.edu}
"""
    work = {f"submission_{n}/a.py": str(n) for n in range(1, 5)}
    download, by_id, files = read({"submission_metadata.yml": metadata, **work})
    assert {key: own["a.py"] for key, own in files.items()} == {
        "0017": b"1",
        "two@example.edu": b"1",
        "three@example.edu": b"2",
        "four@example.edu": b"3",
    }
    assert by_id["0017"].group == by_id["two@example.edu"].group == "submission_1"
    assert by_id["0017"].submitted_at == datetime(2026, 10, 4, 3, 41, 7, 512340, UTC)
    assert download.unclaimed == ["submission_4/a.py"]


def test_an_nbgrader_course_with_two_assignments(read):
    course = {
        "source/hw2/a.ipynb": "",
        "submitted/one/hw1/a.ipynb": "1",
        "submitted/one/hw2/a.ipynb": "2",
        "submitted/one/hw2/timestamp.txt": "2026-10-04 03:41:07",
        "submitted/two/hw2/timestamp.txt": "yesterday",
    }
    with pytest.raises(UserError, match=r'--assignment .*"hw1", "hw2"'):
        read(course, "course")
    download, by_id, files = read(course, "course", assignment="HW2")
    assert (download.assignment, files) == ("hw2", {"one": {"a.ipynb": b"2"}, "two": {}})
    assert by_id["one"].submitted_at == datetime(2026, 10, 4, 3, 41, 7, tzinfo=UTC)
    assert "no time" in by_id["two"].flags[0]


def test_a_title_does_not_choose_among_folders_that_learners_named(tmp_path):
    path = write(tmp_path / "submitted", {"one/embeddings/a.py": "", "two/work/a.py": ""})
    wanted = Wanted(guesses=("Embeddings",))
    with pytest.raises(UserError, match="--assignment"), open_download(path, wanted):
        pass


words = st.text("abßéЖ李'.", min_size=1, max_size=8)
names = st.lists(words, min_size=1, max_size=3).map(" - ".join).map("N{}".format)
numbers = st.integers(100, 10**9).map(str)
pieces = ["_", "12", "_34_", " - ", "LATE_", "é", "x", "_attempt_", "_assignsubmission_file_", "("]
file_names = st.lists(st.sampled_from(pieces), max_size=6).map("".join).map("{}.py".format)
times = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1))


@quick
@given(st.text("bzé李09", max_size=9), st.booleans(), numbers, numbers, file_names)
def test_any_canvas_name(name, late, user, attachment, file):
    path = f"{name}_{'LATE_' * late}{user}_{attachment}_{file}"
    submission, paths = only(canvas.read(listing(path)))
    assert (submission.id, submission.late, paths) == (user, late, [file])
    ids = [part for part in submission.feedback_name.split("_") if part.isdigit()]
    assert ids == [user, attachment]


@quick
@given(names, numbers, st.sampled_from(["/", "_/", "_"]), file_names)
def test_any_moodle_name(name, number, joint, file):
    path = f"{name}_{number}_assignsubmission_file{joint}{file}"
    submission, paths = only(moodle.read(listing(path)))
    assert (submission.id, submission.name, paths) == (number, name, [file])
    assert submission.feedback_name.split("_")[1:4] == [number, "assignsubmission", "file"]


@quick
@given(names, st.text("a1_.", max_size=8).map("s{}".format), times, file_names)
def test_any_blackboard_name_without_receipts(title, user, time, file):
    tail = f"_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}"
    contents = blackboard.read(listing(f"{title}_2_{user}{tail}", f"{title}_2_0ther{tail}"))
    submission = contents.submissions[0]
    assert (submission.id, submission.entries[0].path) == (user, file)
    assert submission.submitted_at == time.replace(microsecond=0)


@quick
@given(names, numbers, times, st.sampled_from(["/", " - "]), file_names)
def test_any_brightspace_name(name, number, time, joint, file):
    when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    submission, paths = only(
        brightspace.read(listing(f"{number}-7 - {name} - {when}{joint}{file}"))
    )
    assert (submission.id, submission.name, paths) == (f"{number}-7", name, [file])
    assert submission.submitted_at == time.replace(second=0, microsecond=0)


fragments = [*pieces, "/", "1-2", "Oct 33, 2026 9999 PM", "2026-13-01-00-00-00", ".txt", "٣", "\n"]


@quick
@given(st.lists(st.lists(st.sampled_from(fragments), min_size=1).map("".join), max_size=4))
def test_no_name_breaks_a_reader_or_loses_a_file(paths):
    for lms in [*FORMATS, folders.FORMAT]:
        if contents := lms.read(listing(*paths)):
            claimed = sum(len(submission.entries) for submission in contents.submissions)
            assert claimed + len(contents.unclaimed) == len(paths)
