"""The instructor's `gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from embedgrade.cli.release import CourseFile
from embedgrade.core.settings import read_settings
from embedgrade.integrations.gradescope.config import Container, Visibility
lazy from embedgrade.integrations.gradescope.build import write_autograder

_DEFAULT = Container()


def gradescope(
    path: Annotated[Path, typer.Argument(metavar="ZIP", help="Such as autograder.zip.")],
    course: CourseFile = None,
    hidden: Annotated[
        Visibility, typer.Option(help="When learners see hidden checks and their score.")
    ] = "after_published",
    memory: Annotated[
        int, typer.Option(min=1, metavar="MB", help="As set for the assignment.")
    ] = _DEFAULT.memory_mb,
    cpus: Annotated[
        float, typer.Option(min=0.1, max=64, help="As set for the assignment.")
    ] = _DEFAULT.cpus,
    minutes: Annotated[
        int, typer.Option(min=1, max=600, help="The timeout set for the assignment.")
    ] = _DEFAULT.minutes,
    name: Annotated[str | None, typer.Option(help="As given to `release`, if it was.")] = None,
) -> None:
    """Write the zip for a Gradescope autograder."""
    settings = read_settings(course)
    container = Container(memory, cpus, minutes)
    config, points = write_autograder(path, settings, container, hidden, name)
    limits = config.settings.limits
    print(f"Wrote {path}. It holds the solutions and the hidden checks: keep it from learners.")
    print(f"Upload it under Configure Autograder, and give the autograder {points:g} points.")
    print(
        f"To fit {memory} MB, {cpus:g} CPUs and {minutes} minutes, a function may use "
        f"{limits.seconds:g} seconds and {limits.memory_mb} MB."
    )
    if settings.questions:
        print("It does not score written questions: add them on Gradescope for manual grading.")
    if settings.late:
        print("It takes no late penalty: for that, run `embedgrade grade` on Gradescope's export.")
