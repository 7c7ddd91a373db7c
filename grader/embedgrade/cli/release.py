"""The instructor's `release`."""

from pathlib import Path
from typing import Annotated

import typer

from embedgrade.core.settings import read_settings
lazy from embedgrade.integrations.handout.release import release as release_handout
lazy from embedgrade.reports.rendering import counted

CourseFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Default: course.toml, if there is one.")
]


def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the handout goes.")],
    course: CourseFile = None,
    name: Annotated[
        str | None,
        typer.Option(help="Of the learners' package and command. Default: from the title."),
    ] = None,
) -> None:
    """Make what a class receives: stubs, lessons, notebooks and the public checks."""
    made = release_handout(folder, read_settings(course), name)
    unchecked = sum(result.unchecked for result in made.solved.functions.values())
    total = counted(made.solved.max_score + unchecked, "point")
    print(f"Wrote the handout for {counted(made.exercises, 'exercise')} to {folder}.")
    print("Verified: the solutions pass, the stubs earn nothing, and nothing hidden was found.")
    if made.unsearched:
        print(f"These could not be searched, so check them yourself: {', '.join(made.unsearched)}")
    print(f"Its self-check covers {made.solved.max_score:g} of {total}.")
    if made.questions_elsewhere:
        missing = ", ".join(made.questions_elsewhere)
        print(
            f"No text was found for these written questions, so hand them out yourself: {missing}"
        )
    print(f"Hand out the whole folder. In it, learners run:\n\n  pip install {made.wheel}")
    print(f"  {made.name.command} check")
