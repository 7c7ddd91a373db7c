import os
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedgrade.core import unpack
from embedgrade.core.errors import UserError
from embedgrade.core.unpack import MB, read_folder, read_zip
from tests.lms.packing import write, zipped


@pytest.fixture(params=["work", "work.zip"])
def read(request, tmp_path):
    reader = read_zip if request.param.endswith(".zip") else read_folder
    return lambda files: reader(write(tmp_path / request.param, files))


def test_clutter_and_environments_are_left_out(read):
    clutter = [
        ".ipynb_checkpoints/a-checkpoint.ipynb",
        "__MACOSX/._a.py",
        "src/__pycache__/a.py",
        "env/bin/activate_this.py",
        "env/Lib/os.py",
    ]
    files = read(dict.fromkeys([*clutter, "env/pyvenv.cfg", "a.py", "lib/helper.PY"], b"x"))
    assert set(files) == {"a.py", "lib/helper.PY", "env/pyvenv.cfg"}


def test_work_beside_an_environments_own_files_is_kept(read):
    assert "sgns.py" in read({"pyvenv.cfg": "", "bin/tool.py": "", "sgns.py": ""})


def test_large_data_is_skipped_and_a_large_notebook_is_kept(read):
    data = {f"data/{n}.txt": bytes(MB) for n in range(6)}
    files = read({"model.pt": bytes(2 * MB), "a.ipynb": bytes(40 * MB), **data})
    assert set(files) == {"a.ipynb", *list(data)[:4]}
    assert len(files["a.ipynb"]) == 40 * MB


def test_zips_open_as_folders(read):
    inner = zipped({"hw\\b.py": "b", "./deeper.ZIP": zipped({"c.py": "c"})})
    assert read({"a.zip": inner}) == {"a.zip/hw/b.py": b"b", "a.zip/deeper.ZIP/c.py": b"c"}


def test_zips_can_be_left_shut(tmp_path):
    write(tmp_path, {"a.py": "", "old.zip": zipped({"b.py": ""})})
    assert set(read_folder(tmp_path, zips=False)) == {"a.py"}


def nested(depth):
    return {"a.zip": zipped(nested(depth - 1))} if depth else {"a.py": ""}


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: {"../../evil.py": ""}, "leads out"),
        (lambda: {"a/..\\..\\evil.txt": ""}, "leads out"),
        (lambda: {"/etc/evil.py": ""}, "leads out"),
        (lambda: {"C:\\evil.py": ""}, "leads out"),
        (lambda: {f"{n}.py": bytes(MB) for n in range(3)}, "more than 2 MB of code"),
        (lambda: {f"{n}.py": "" for n in range(2001)}, "2,000 code files"),
        (lambda: {f"{n}.zip": zipped({}) for n in range(201)}, "200 zips"),
        (lambda: {f"{n:0200}": "" for n in range(5000)}, "too many files"),
        (lambda: nested(5), "Zips are nested"),
        (lambda: {"d/" * 40 + "a.py": ""}, "Folders are nested"),
        (lambda: {"n" * 300 + ".py": ""}, "too long"),
        (lambda: {"a.py": "", "a.py/b.py": ""}, "both a file and a folder"),
    ],
)
def test_refusals(read, monkeypatch, make, refusal):
    monkeypatch.setattr(unpack, "MAX_CODE_BYTES", 2 * MB)
    monkeypatch.setattr(unpack, "MAX_ZIP_INDEX_BYTES", MB)
    with pytest.raises(UserError, match=refusal):
        read({"upload.zip": zipped(make())})


def test_a_zip_that_understates_a_size_is_not_unpacked_past_it(tmp_path):
    packed = bytearray(zipped({"a.py": bytes(8 * MB)}))
    size = packed.rindex(b"PK\x01\x02") + 24
    packed[size : size + 4] = (10).to_bytes(4, "little")
    work = unpack.unpack(unpack.list_folder(write(tmp_path, {"a.zip": bytes(packed)})))
    assert work.files == {}
    assert "a.zip/a.py was not read" in work.unread[0]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_what_cannot_be_read_safely_is_named_and_left_alone(tmp_path):
    write(tmp_path, {"secret/key.py": "canary", "work/a.py": "", "work/old.rar": ""})
    work = write(tmp_path / "work", {"bad.zip": "no", "bz.zip": zipped({"b.py": ""}, 12)})
    (work / "link.py").symlink_to(tmp_path / "secret/key.py")
    (work / "folder").symlink_to(tmp_path / "secret")
    os.mkfifo(work / "pipe.py")
    with zipfile.ZipFile(work / "links.zip", "w") as archive:
        link = zipfile.ZipInfo("c.py")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, str(tmp_path / "secret/key.py"))
    files, unread = unpack.unpack(unpack.list_folder(work))
    assert files == {"a.py": b""}
    assert {sentence.split()[0] for sentence in unread} == {
        *("bad.zip", "bz.zip/b.py", "folder", "link.py", "links.zip/c.py", "old.rar", "pipe.py")
    }


def test_utf8_names_without_the_zip_flag(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"XXbung.py": ""}).replace(b"XX", "ü".encode()))
    assert set(read_zip(tmp_path / "a.zip")) == {"übung.py"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), max_size=6))
def test_a_damaged_zip_is_read_or_refused(tmp_path_factory, damage):
    packed = bytearray(zipped({"a.py": "x = 1\n" * 20, "b.zip": zipped({"é.py": "y"}, 0)}, 0))
    for place, value in damage:
        packed[place % len(packed)] = value
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(packed)
    try:
        files = read_zip(path)
    except UserError:
        assert damage
    else:
        assert all(len(content) <= len(packed) for content in files.values())
