"""course.toml as people write and save it."""

import pytest

from embedgrade.core.errors import UserError
from embedgrade.core.settings import read_settings
from embedgrade.course import load_course


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_bom_crlf_and_numbers_for_exercises(tmp_path):
    (tmp_path / "course.toml").write_bytes('exercises = [1, "sgns"]\r\n'.encode("utf-8-sig"))
    assert [e.name for e in load_course(read_settings()).exercises] == ["lookup", "sgns"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("course.toml", b"excercises = []", "Did you mean exercises"),
        ("course.toml", b"[limits]\nexercises = []", "above the first"),
        ("course.toml", 'title = "Übung"'.encode("cp1252"), "save it as UTF-8"),
        ("course.toml.txt", b"exercises = [1]", "Rename"),
    ],
)
def test_a_slip_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_settings()
