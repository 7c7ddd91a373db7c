"""Commands for writing an exercise of one's own."""

import json
from pathlib import Path
from typing import Annotated

import typer

from embedgrade.core.course import unknown
from embedgrade.core.settings import read_settings
from embedgrade.course import load_course, sources
lazy from embedgrade.authoring.prove import faults
lazy from embedgrade.authoring.scaffold import scaffold
lazy from embedgrade.learner.selfcheck import self_checker

CourseFile = Annotated[Path | None, typer.Option("--course", help="Default: ./course.toml.")]


def new(
    folder: Annotated[Path, typer.Argument(help="Its last part names the exercise.")],
    course_file: CourseFile = None,
) -> None:
    """Start an exercise of your own from a working example."""
    written = scaffold(folder, load_course(read_settings(course_file)))
    print(f"Wrote {', '.join(map(str, written))}.")
    print(f"Add it to course.toml:  exercise_folders = [{json.dumps(folder.as_posix())}]")
    print(f"Then run:  embedgrade prove {folder.name}")


def prove(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[EXERCISE]...", help="Default: all that count.")
    ] = None,
    course_file: CourseFile = None,
) -> None:
    """Show that solutions pass, stubs fail, and mistakes can be told apart."""
    settings = read_settings(course_file)
    course = load_course(settings)
    known = {exercise.name: exercise for exercise in course.exercises + course.others}
    if strange := [name for name in names or [] if name not in known]:
        raise unknown("exercise", strange[0], known)
    solutions = {source.solution.stem: source.solution for source in sources(settings)}
    sound = True
    with self_checker(course, settings) as grader:
        for exercise in [known[name] for name in names] if names else course.exercises:
            found = list(faults(exercise, course, solutions, grader))
            sound &= not found
            good = "the solution passes, the stub fails, and each mistake is told apart"
            print(f"{exercise.name}:" + ("".join(f"\n  {fault}" for fault in found) or f" {good}"))
    raise typer.Exit(0 if sound else 1)
