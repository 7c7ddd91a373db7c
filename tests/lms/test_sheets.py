import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedgrade.core.errors import UserError
from embedgrade.lms.index import Index
from embedgrade.lms.sheet import read_sheet, write_sheet
from embedgrade.lms.values import read_number, read_time


def read(path, content):
    path.write_bytes(content)
    sheet = read_sheet(path, lambda headings: "id" in headings, "an id")
    return [[row.get(sheet.column("id")), row.get(sheet.column("name"))] for row in sheet.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'id,name\n007,"Müller, J"',
        "sep=;\r\nID;NAME\r\n;\r\n007;Müller, J;\r\n\r\n",
        "Class list, autumn\r\r Name \tId\rMüller, J\t007\r",
        'id, name, more\n007, "Müller, J"\n',
    ],
)
def test_sheets_as_they_are_saved(tmp_path, text, encoding):
    assert read(tmp_path / "a.csv", text.encode(encoding)) == [["007", "Müller, J"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'id,name\n1,"open\n2,b\n', "line 2: a quotation mark is never closed"),
        (b'id,name\n1,"open\n2,"b"\n', "line 2: a quotation mark is never closed"),
        (b"id,name\n\n1,Learner, Sample\n", "line 3 has more cells"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b"", "no header row"),
    ],
)
def test_unclear_sheets_are_refused(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path / "a.csv", content)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.binary(max_size=40) | st.text('id,;"\n\r\t\0 é', max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path_factory, content):
    try:
        rows = read(tmp_path_factory.getbasetemp() / "any.csv", b"id,name\n" + content)
    except UserError as error:
        assert "any.csv" in str(error)
    else:
        assert len(rows) <= len(content)


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "a;=1+1"])
def test_no_cell_is_a_formula(cell):
    text = write_sheet([[cell, "-2.5", "-"]]).decode()
    (row,) = csv.reader(io.StringIO(text))
    assert row[1:] == ["-2.5", "-"]
    assert row[0].replace("'", "") == cell
    assert not any(part.lstrip().startswith(tuple("=+-@")) for part in row[0].split(";"))


def test_numbers():
    texts = ["7,5", " 7.50 ", "７.５", "7.5e0", "nan", "inf", "7/10", "1,000.5", ""]
    assert list(map(read_number, texts)) == [7.5] * 4 + [None] * 5


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2026-10-03", datetime(2026, 10, 3, 23, 59, 59)),
        ("2026/10/03 9:30", datetime(2026, 10, 3, 9, 30)),
        ("2026-10-03T00:00:00", datetime(2026, 10, 3)),
        ("3 Oct 2026 5pm", datetime(2026, 10, 3, 17)),
        ("03.10.2026 17:00", datetime(2026, 10, 3, 17)),
        ("10/13/2026 17:00", datetime(2026, 10, 13, 17)),
        ("2026-10-03 17:00+02:00", datetime(2026, 10, 3, 15, tzinfo=UTC)),
        ("2026-10-03 17:00 UTC+2", datetime(2026, 10, 3, 15, tzinfo=UTC)),
        ("2026-10-03 23:59 GMT-12", datetime(2026, 10, 4, 11, 59, tzinfo=UTC)),
        ("2026-10-03 1700", datetime(2026, 10, 3, 17)),
        ("3 Oct 2026 12 am", datetime(2026, 10, 3)),
    ],
)
def test_times(text, time):
    assert read_time(text) == time


@pytest.mark.parametrize(
    "text", ["03/10/2026", "Oct 3", "17:00", "2026-10-03 9:00 CST", "2026-10-03 9:00+53:00", "soon"]
)
def test_unclear_times_are_refused(text):
    with pytest.raises(ValueError, match="not a clear date"):
        read_time(text)


def test_an_exact_id_wins_over_a_loose_one():
    index = Index([(["007"], "long"), (["7"], "short"), (["Ab"], "login")])
    assert [index.find(key) for key in ("007", "7", "07", "#aB", "")] == [
        *(["long"], ["short"], ["long", "short"], ["login"], [])
    ]


@pytest.mark.parametrize("text", ["id;;\n007;;\n", "\tid\n\t007\n"])
def test_empty_columns_do_not_hide_the_separator(tmp_path, text):
    assert read(tmp_path / "a.csv", text.encode()) == [["007", ""]]


def test_quotation_marks_and_long_cells(tmp_path):
    content = b'id,name\n1,"two\n""lines"""\n2,"Sam" Learner\n3,' + b"x" * 200_000
    names = [name for _, name in read(tmp_path / "a.csv", content)]
    assert names == ['two\n"lines"', "Sam Learner", "x" * 200_000]
