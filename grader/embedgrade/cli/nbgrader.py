"""The instructor's `nbgrader`."""

from pathlib import Path
from typing import Annotated

import typer

from embedgrade.core.settings import read_settings
lazy from embedgrade.integrations.nbgrader.advice import after_adding
lazy from embedgrade.integrations.nbgrader.source import add_assignment


def nbgrader(
    course_dir: Annotated[
        Path, typer.Argument(metavar="COURSE_DIR", help="Where nbgrader_config.py is.")
    ],
    assignment: Annotated[
        str, typer.Option(metavar="NAME", help="Default: the course's title, such as embeddings.")
    ] = "",
    course: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: course.toml, if there is one.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="Of the learners' package, if you give `release` one.")
    ] = None,
) -> None:
    """Add the exercises to an nbgrader course as source notebooks. Your edits are kept."""
    added = add_assignment(course_dir, assignment, read_settings(course), name)
    print(after_adding(added, course, name))
