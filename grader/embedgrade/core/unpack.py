"""Reading a learner's work from a folder or a zip, within limits and without writing anything."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from embedgrade.core.errors import UserError
from embedgrade.core.files import Files, is_clutter, is_code

MB = 1 << 20
MAX_CODE_BYTES = 128 * MB  # saved output makes notebooks large
MAX_CODE_FILES = 2_000
MAX_INNER_ZIP_BYTES = 256 * MB  # a zip inside a zip is held in memory
MAX_ZIP_INDEX_BYTES = 16 * MB
MAX_ZIPS = 200
MAX_ZIP_DEPTH = 4
MAX_FOLDER_DEPTH = 32
MAX_ENTRIES = 200_000
# Other files are kept while they are small, in case the code opens them. The rest stay unread.
MAX_DATA_FILE_BYTES = 1 * MB
MAX_DATA_BYTES = 4 * MB
MAX_DATA_FILES = 500

READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ENVIRONMENT_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


class Entry(NamedTuple):
    """A file that has been listed but not read."""

    path: str  # relative, with forward slashes; one at the end marks a folder that may be empty
    size: int
    source: str | tuple[zipfile.ZipFile, zipfile.ZipInfo] | None  # None: see `problem`
    problem: str = ""

    @property
    def is_folder(self) -> bool:
        return not self.path or self.path.endswith("/")

    def at(self, path: str) -> "Entry":
        return self._replace(path=path)

    def open(self) -> IO[bytes]:
        if self.source is None:
            raise OSError(self.problem)
        if isinstance(self.source, str):
            return Path(self.source).open("rb")
        archive, info = self.source
        if info.flag_bits & 1:
            raise OSError("it has a password")
        # Other methods cannot be unpacked a bounded piece at a time.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("it is packed by an unusual method")
        return archive.open(info)

    def read(self) -> bytes:
        """The content, and never more than `size` bytes of it."""
        with self.open() as stream:
            return b"".join(
                stream.read(min(MB, self.size - start)) for start in range(0, self.size, MB)
            )


class Work(NamedTuple):
    files: Files
    unread: list[str]  # sentences about files that may hold answers but could not be opened


def read_folder(path: Path, zips: bool = True) -> Files:
    """The work in a folder. Zips are opened as folders of the same name unless `zips` is false."""
    return unpack(list_folder(path), zips).files


def read_zip(path: Path) -> Files:
    """The work in a zip file."""
    try:
        with path.open("rb") as stream, zipfile.ZipFile(_SmallReads(stream)) as archive:
            return unpack(list_zip(archive)).files
    except READ_ERRORS as error:
        raise UserError(f"Cannot open {path}: {error}") from error


def unpack(entries: Iterable[Entry], zips: bool = True) -> Work:
    """Read listed files, or raise UserError if they are past a limit."""
    unpacker = _Unpacker(zips)
    unpacker.add(entries, depth=0)
    files = unpacker.work.files
    folders = {path[: slash.start()] for path in files for slash in re.finditer("/", path)}
    if clash := min(folders & files.keys(), default=None):
        raise UserError(f"{clash} is both a file and a folder.")
    return unpacker.work


def list_folder(root: Path, skip: frozenset[str] = frozenset()) -> Iterator[Entry]:
    """The files below `root`, without clutter and without the relative paths in `skip`."""
    if not root.is_dir():
        raise UserError(f"{root} is not a folder.")
    pending = [(str(root), "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as listing:
                found = {
                    item.name: item.stat(follow_symlinks=False)
                    for item in listing
                    if not is_clutter(item.name)
                }
        except OSError as error:
            yield Entry(prefix + "*", 0, None, f"{error.strerror}")
            continue
        if prefix and not found:
            yield Entry(prefix, 0, None)
        for name, status in found.items():
            source = f"{folder}/{name}"
            path = prefix + os.fsencode(name).decode(errors="backslashreplace")
            if path in skip or ("pyvenv.cfg" in found and name.lower() in _ENVIRONMENT_PARTS):
                continue
            if stat.S_ISREG(status.st_mode):
                yield Entry(path, status.st_size, source)
            elif not stat.S_ISDIR(status.st_mode):
                yield Entry(path, 0, None, "it is a link or a special file")
            elif path.count("/") < 2 * MAX_FOLDER_DEPTH:
                pending.append((source, path + "/"))
            else:
                yield Entry(path + "/*", 0, None, "it lies too deep")


def list_zip(archive: zipfile.ZipFile) -> list[Entry]:
    """The files in a zip, without clutter. Paths that leave it stay, for `unpack` to refuse."""
    members = [(_member_path(info), info) for info in archive.infolist()]
    environments = {
        path.removesuffix("pyvenv.cfg")
        for path, _ in members
        if path.rpartition("/")[2] == "pyvenv.cfg"
    }
    entries = {}
    for full_path, info in members:
        path = full_path if _leaves(full_path) else _before_clutter(full_path, environments)
        if path.endswith("/"):
            entries[path] = Entry(path, 0, None)
        elif path and stat.S_ISLNK(info.external_attr >> 16):
            entries[path] = Entry(path, 0, None, "it is a link")
        elif path:
            entries[path] = Entry(path, info.file_size, (archive, info))
    return list(entries.values())


def _member_path(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS and some servers write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = re.sub(r"[/\\]+", "/", name)
    return "/".join(part for part in name.split("/") if part != ".")


def _leaves(path: str) -> bool:
    return bool(_ABSOLUTE.match(path)) or ".." in path.split("/")


def _before_clutter(path: str, environments: set[str]) -> str:
    """The path itself, or the folder in which it turns into clutter."""
    # An environment may be made in the work's own folder, so only its usual parts are left out.
    folder = ""
    for part in path.split("/", 2 * MAX_FOLDER_DEPTH):
        if is_clutter(part) or (folder in environments and part.lower() in _ENVIRONMENT_PARTS):
            return folder
        folder += part + "/"
    return path


class _SmallReads(io.BufferedReader):
    """Stops zipfile from loading a huge index, which it reads in one piece."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)  # type: ignore[arg-type]

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_ZIP_INDEX_BYTES:
            raise UserError("A zip lists too many files. Leave out data sets and environments.")
        return super().read(size)


class _Allowance:
    def __init__(self, limit: int, what: str, unit: int = 1) -> None:
        self.left = limit
        self.refusal = f"The work holds more than {limit // unit:,} {what}."

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise UserError(self.refusal)


class _Unpacker:
    def __init__(self, open_zips: bool) -> None:
        self.open_zips = open_zips
        self.work = Work({}, [])
        self.entries = _Allowance(MAX_ENTRIES, "files")
        self.code_files = _Allowance(MAX_CODE_FILES, "code files")
        self.code_bytes = _Allowance(MAX_CODE_BYTES, "MB of code and notebooks", MB)
        self.zips = _Allowance(MAX_ZIPS, "zips")
        self.inner_zip_bytes = _Allowance(MAX_INNER_ZIP_BYTES, "MB of zips inside zips", MB)
        self.data_files = self.data_bytes = 0

    def add(self, entries: Iterable[Entry], depth: int, folder: str = "") -> None:
        checked = [self._check(entry, folder) for entry in entries if not entry.is_folder]
        # A fixed order, so that the same work keeps the same data files however it was packed.
        for entry in sorted(checked, key=lambda entry: (entry.path.count("/"), entry.path)):
            name = entry.path.lower()
            is_zip = name.endswith(".zip")
            try:
                if is_code(name):
                    self.work.files[entry.path] = entry.read()
                elif is_zip and self.open_zips:
                    self._add_zip(entry, depth + 1)
                elif name.endswith(_OTHER_ARCHIVES):
                    self.work.unread.append(f"{entry.path} was not read: only zips are opened.")
                elif not is_zip:
                    self._add_data(entry)
            except READ_ERRORS as error:
                self.work.unread.append(f"{entry.path} was not read: {error}.")

    def _check(self, entry: Entry, folder: str) -> Entry:
        path = folder + entry.path
        if _leaves(entry.path):
            raise UserError(f"The path {path[:200]} leads out of the work's folder.")
        parts = path.split("/")
        if len(parts) > MAX_FOLDER_DEPTH:
            raise UserError(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep.")
        if len(path.encode()) > 2048 or any(len(part.encode()) > 255 for part in parts):
            raise UserError(f"The name that begins {path[:60]} is too long.")
        self.entries.spend()
        if is_code(path):
            self.code_files.spend()
            self.code_bytes.spend(entry.size)
        return entry.at(path)

    def _add_zip(self, entry: Entry, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise UserError(f"Zips are nested more than {MAX_ZIP_DEPTH} deep.")
        self.zips.spend()
        if isinstance(entry.source, tuple):
            self.inner_zip_bytes.spend(entry.size)
            stream: IO[bytes] = io.BytesIO(entry.read())
        else:
            stream = entry.open()
        with stream, zipfile.ZipFile(_SmallReads(stream)) as archive:
            members = list_zip(archive)
            self.entries.spend(len(archive.infolist()) - sum(not m.is_folder for m in members))
            self.add(members, depth, entry.path + "/")

    def _add_data(self, entry: Entry) -> None:
        room = min(MAX_DATA_FILE_BYTES, MAX_DATA_BYTES - self.data_bytes)
        if entry.size <= room and self.data_files < MAX_DATA_FILES:
            self.data_files += 1
            self.data_bytes += entry.size
            self.work.files[entry.path] = entry.read()
