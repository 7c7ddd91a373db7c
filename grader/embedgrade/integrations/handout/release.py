"""Build a handout, verify it, and only then write it."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from embedgrade.core.errors import UserError
from embedgrade.core.files import Files
from embedgrade.core.settings import Settings
from embedgrade.core.unpack import list_folder, unpack
from embedgrade.core.verdict import Verdict
from embedgrade.course import load_course, sources
from embedgrade.integrations.bundle import zipped
from embedgrade.integrations.handout.folder import Folder
from embedgrade.integrations.handout.naming import Name
from embedgrade.integrations.handout.texts import workspace_files, written_questions
from embedgrade.integrations.handout.trial import try_handout
from embedgrade.integrations.handout.wheel import wheel_contents
lazy from embedgrade.integrations.handout.leaks import find_leaks
lazy from embedgrade.integrations.handout.pack import pack_course

_CHECKPOINTS = ".ipynb_checkpoints"  # where Jupyter keeps a notebook that the instructor tried


@dataclass(frozen=True)
class Release:
    name: Name
    wheel: str
    exercises: int
    solved: Verdict  # of the solutions, by the handout's own self-check
    questions_elsewhere: list[str]
    unsearched: list[str]  # the instructor's own files in the folder that are not text


def release(path: Path, settings: Settings, given_name: str | None = None) -> Release:
    course, folder = load_course(settings), Folder(path)
    name = Name.choose(given_name, settings.title, course)
    questions, elsewhere = written_questions(settings)
    folder.require_room(workspace_files(course, "", questions, name, ""))

    pack = pack_course(course, settings)
    index = msgspec.structs.replace(pack.index, exercises=[*map(name.apply_to, course.exercises)])
    wheel, contents = wheel_contents(name, replace(pack, index=index).files())
    texts = workspace_files(course, settings.title, questions, name, wheel)
    workspace = {file: text.encode() for file, text in texts.items()}
    solutions = {source.solution.name: source.solution.read_bytes() for source in sources(settings)}

    strangers, unsearched = _strangers(folder)
    if leaks := list(find_leaks(strangers | workspace | contents, solutions, pack, course)):
        listed = "".join(f"\n  {leak}" for leak in leaks[:10])
        raise UserError(f"Nothing was written, since {path} would give something away:{listed}")
    archive = zipped(contents)
    solved = try_handout(name, archive, workspace, solutions)
    folder.write(workspace | {wheel: archive})
    return Release(name, wheel, len(course.exercises), solved, elsewhere, unsearched)


def _strangers(folder: Folder) -> tuple[Files, list[str]]:
    """What else would be handed out with the folder, and which of that cannot be searched."""
    if not folder.path.exists():
        return {}, []
    entries = list(list_folder(folder.path, skip=frozenset(folder.ours)))
    if (copies := folder.path / _CHECKPOINTS).is_dir():
        entries += [entry.at(f"{_CHECKPOINTS}/{entry.path}") for entry in list_folder(copies)]
    files = unpack(entries).files
    opened_zips = {parent.as_posix() for path in files for parent in Path(path).parents}
    unread = {entry.path for entry in entries if not entry.is_folder} - files.keys() - opened_zips
    return files, sorted(unread | {path for path, content in files.items() if b"\0" in content})
