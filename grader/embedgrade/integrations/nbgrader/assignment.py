"""Which assignment is to be graded, and what it asks for, as its released notebooks say."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from embedgrade.core.course import unknown
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.integrations.nbgrader.cells import (
    CHECK,
    QUESTION,
    Notebook,
    points_in,
    read_notebooks,
)
from embedgrade.integrations.nbgrader.directory import Directory, course_root


@dataclass(frozen=True)
class Assignment:
    directory: Directory
    name: str
    # Never the source notebooks, or a deleted cell would come back with its solution.
    notebooks: dict[str, Notebook]

    def settings(self, chosen: Settings) -> Settings:
        """`chosen`, with the exercises and points that the class was given."""
        points = points_in(self.notebooks, CHECK)
        homes = load_course(msgspec.structs.replace(chosen, exercises=[], points={})).homes
        if strange := sorted(points.keys() - homes.keys()):
            raise unknown("function", strange[0], homes)
        exercises = list(dict.fromkeys(homes[function] for function in points))
        uncounted = {function: 0.0 for function, home in homes.items() if home in exercises}
        questions = points_in(self.notebooks, QUESTION)
        return msgspec.structs.replace(
            chosen, exercises=exercises, points=uncounted | points, questions=questions
        )

    def not_generated(self) -> UserError:
        return UserError(
            f"The assignment {self.name} is not yet in nbgrader's release folder and gradebook as "
            f"it stands. In {self.directory.root}, run: "
            f'nbgrader generate_assignment "{self.name}" --force'
        )


def find_assignment(submissions: Path, name: str) -> Assignment | None:
    """None outside an nbgrader course, or if the assignment has none of our test cells."""
    if not (root := course_root(submissions)):
        return None
    directory = Directory(root)
    folders = [*_folders(directory.source), *_folders(directory.release)]
    ours = sorted({folder.name for folder in folders if _has_checks(folder)})
    if not ours:
        return None
    if not name:
        handed_in = {folder.name for folder in directory.submitted.glob("*/*/")}
        candidates = [each for each in ours if each in handed_in] or ours
        if len(candidates) > 1:
            raise UserError(f"Say with --assignment which one to grade: {', '.join(candidates)}.")
        name = candidates[0]
    elif name not in ours:
        if name in {folder.name for folder in folders}:
            return None
        raise unknown("assignment", name, ours)
    assignment = Assignment(directory, name, read_notebooks(directory.release / name))
    if not points_in(assignment.notebooks, CHECK):
        raise assignment.not_generated()
    if not any(directory.submitted.glob(f"*/{name}/")):
        raise UserError(
            f'{directory.submitted} holds no work for {name}. Run: nbgrader collect "{name}"'
        )
    return assignment


def _folders(parent: Path) -> list[Path]:
    return list(parent.glob("[!.]*/"))


def _has_checks(folder: Path) -> bool:
    return any(f'"grade_id": "{CHECK}'.encode() in p.read_bytes() for p in folder.glob("*.ipynb"))
