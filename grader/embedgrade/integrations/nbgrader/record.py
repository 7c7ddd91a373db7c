"""What a course directory remembers of an assignment, outside all that nbgrader hands out."""

import secrets
from pathlib import Path

import msgspec
from msgspec import Struct, field

from embedgrade.core.errors import UserError
from embedgrade.core.files import write_atomically
from embedgrade.core.settings import Settings

FOLDER = ".embedgrade-nbgrader"


class Record(Struct):
    seed: int = field(default_factory=lambda: secrets.randbits(128))
    settings: Settings = Settings()
    submitted: str = "submitted"  # the folder's name, for kernels, which may lack nbgrader
    written: dict[str, str] = {}  # the digest of each source notebook as it was generated


def read_record(root: Path, assignment: str) -> Record:
    """An assignment that was renamed or copied in has none yet, and gets a new seed."""
    path = _path(root, assignment)
    if not path.exists():
        write_record(root, assignment, Record())
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record)
    except msgspec.DecodeError as error:
        raise UserError(
            f"{path} is damaged ({error}). Delete it and run `embedgrade nbgrader` again."
        ) from error


def write_record(root: Path, assignment: str, record: Record) -> None:
    if not (root / FOLDER).exists():
        (root / FOLDER).mkdir(exist_ok=True)
        # Readable by those who may change the course, which on a shared one includes the group.
        (root / FOLDER).chmod(0o2770 if root.stat().st_mode & 0o020 else 0o700)
        (root / FOLDER / ".gitignore").write_text("*\n")
    write_atomically(_path(root, assignment), msgspec.json.format(msgspec.json.encode(record)))


def _path(root: Path, assignment: str) -> Path:
    return root / FOLDER / f"{assignment}.json"
