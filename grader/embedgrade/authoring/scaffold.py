"""A new exercise that already works, for an instructor to change."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from embedgrade.authoring.sources import folder_source
from embedgrade.core.course import Course
from embedgrade.core.errors import UserError

_TEMPLATES = Path(__file__).with_name("template")


def scaffold(folder: Path, course: Course) -> list[Path]:
    name, exercises = folder.name, course.exercises + course.others
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise UserError(
            f"{name!r} will name a Python module: use lower-case letters, digits and _."
        )
    if name in {"checks", "torch", "numpy", *sys.stdlib_module_names, *course.homes.values()}:
        raise UserError(f"The name {name} is taken by an exercise or a module. Choose another.")
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty.")
    words = {
        "name": name,
        "number": max(exercise.number for exercise in exercises) + 1,
        "title": name.replace("_", " ").capitalize(),
        "function": f"{name}_distance",
    }
    folder.mkdir(parents=True, exist_ok=True)
    paths: dict[str, Path] = vars(folder_source(folder))
    for part, path in paths.items():
        template = Template((_TEMPLATES / f"{part}.txt").read_text("utf-8"))
        path.write_text(template.substitute(words), "utf-8")
    return list(paths.values())
