"""A learner's folder of stubs and lessons."""

from contextlib import suppress
from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.files import Files
from embedgrade.core.settings import Settings, read_settings
from embedgrade.core.unpack import read_folder
from embedgrade.course import FIXED_SETTINGS

TESTS = "test_exercises.py"
_TESTS_TEXT = f'''"""Lets `pytest` run the same checks as `embedgrade check`."""

from {__package__}.as_tests import pytest_generate_tests, test_all_started, test_check  # noqa: F401
'''
_README = """# Exercises on embeddings

Read a lesson, then replace each `raise NotImplementedError` in its Python file with your code.

| command | does |
|---|---|
| `embedgrade check` | shows your progress, and the next thing to fix |
| `embedgrade check {first} --watch` | checks one exercise or function whenever you save |
| `embedgrade hint FUNCTION` | reveals one more hint |
| `embedgrade lab NAME` | runs your functions on real data, and draws the results |
| `embedgrade submit` | packs your work into one zip |

{contents}
"""


def starter_files(course: Course) -> dict[str, str]:
    contents = "\n".join(f"{e.number}. [{e.title}]({e.name}.md)" for e in course.exercises)
    readme = _README.format(first=course.exercises[0].name, contents=contents)
    files = {"README.md": readme, TESTS: _TESTS_TEXT}
    for exercise in course.exercises:
        files |= {f"{exercise.name}.py": exercise.stub, f"{exercise.name}.md": exercise.lesson}
    return files


def add_missing(folder: Path, files: dict[str, str]) -> list[str]:
    """Write the files that are not there yet, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, text in files.items():
        with suppress(FileExistsError), (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
            written.append(name)
    return written


def find_root() -> Path:
    """The workspace that the current folder is in, or else that folder."""
    here = Path.cwd()
    return next((folder for folder in [here, *here.parents] if (folder / TESTS).is_file()), here)


def settings_of(root: Path) -> Settings:
    """From the course.toml in the workspace, or else from one beside it."""
    paths = [folder / "course.toml" for folder in (root, root.resolve().parent)]
    return FIXED_SETTINGS or next((read_settings(p) for p in paths if p.exists()), Settings())


def read_work(root: Path) -> Files:
    files = read_folder(root, zips=False)
    files.pop(TESTS, None)
    return files


def no_work_here(root: Path) -> UserError:
    return UserError(
        f"{root} holds none of the course's functions. Go to your workspace, or make one with "
        "`embedgrade start DIR`."
    )
