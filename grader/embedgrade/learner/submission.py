"""The zip that a learner hands in."""

import io
import zipfile
from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.files import Files, is_code, write_atomically
from embedgrade.core.unpack import list_folder
from embedgrade.learner.workspace import TESTS

_MARK = b"embedgrade submission"


def to_hand_in(files: Files, course: Course) -> Files:
    return {path: files[path] for path in sorted(files) if _is_own(path, course)}


def left_out(root: Path, files: Files, course: Course) -> list[str]:
    """The learner's own files that were too large or too many to read, or are links."""
    paths = (entry.path for entry in list_folder(root) if not entry.is_folder)
    return sorted(path for path in paths if path not in files and _is_own(path, course))


def _is_own(path: str, course: Course) -> bool:
    """Code, writing or data; not what the workspace came with, or a lab's output."""
    given = {"README.md", "course.toml", TESTS, *(f"{e.name}.md" for e in course.exercises)}
    is_output = path.startswith("labs/") or path.endswith((".zip", ".whl"))
    return path not in given and (is_code(path) or not is_output)


def write_zip(path: Path, files: Files) -> None:
    if path.exists() and not path.read_bytes().endswith(_MARK):
        raise UserError(f"{path} exists and is not an earlier submission. Choose another --out.")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _MARK
        for name, data in files.items():
            archive.writestr(name, data)
    write_atomically(path, content.getvalue())
