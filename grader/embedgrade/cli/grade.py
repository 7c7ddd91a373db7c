"""The instructor's `grade`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer
lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from embedgrade.core.course import unknown
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings, read_settings
lazy from embedgrade.classroom.batch import Options, get_core_count, grade_class
lazy from embedgrade.classroom.summary import summarise
lazy from embedgrade.course import load_course
lazy from embedgrade.integrations.nbgrader import advice, autograde
lazy from embedgrade.integrations.nbgrader.assignment import find_assignment


def grade(
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="An LMS download, zipped or not, an nbgrader course directory, or a folder with "
            "one subfolder per learner.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the results go. Use it again to regrade.")
    ],
    only: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these exercises, by name or number.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your gradebook export, or a roster, to fill in."),
    ] = None,
    assignment: Annotated[
        str,
        typer.Option(metavar="NAME", help="Which one, if the gradebook or download has several."),
    ] = "",
    course: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: course.toml, if there is one.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one for each core.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Of hidden inputs. Default: a secret kept in DIR."),
    ] = None,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run learners' code with all your own rights.")
    ] = False,
) -> None:
    """Grade a class. A second run grades only what has changed."""
    settings = read_settings(course)
    options = Options(
        submissions,
        out,
        settings if only is None else _narrowed(settings, only),
        course_file=course or Path("course.toml"),
        gradebook=gradebook,
        assignment=assignment,
        jobs=jobs or get_core_count(),
        seed=seed,
        sandbox=not no_sandbox,
    )
    if in_nbgrader := find_assignment(submissions, assignment):
        if only is not None:
            raise UserError("An nbgrader assignment is graded as a whole. Leave out --only.")
        options = autograde.prepare(in_nbgrader, options, use_recorded=course is None)
    try:
        with _progress_bar() as progress:
            outcome = grade_class(options, progress)
            if in_nbgrader:
                report = autograde.enter_results(in_nbgrader, outcome)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from what is already graded.", file=sys.stderr)
        raise typer.Exit(130) from None
    print(summarise(options, outcome))
    if in_nbgrader:
        print(f"\n{advice.after_grading(in_nbgrader, report)}")
    if outcome.failed and all(student.raw_score is None for student in outcome.results.students):
        raise typer.Exit(1)


def _narrowed(settings: Settings, only: str) -> Settings:
    course = load_course(settings)
    exercises = course.exercises + course.others
    names = {key: e.name for e in exercises for key in (e.name.lower(), str(e.number))}
    wanted = [word.lower().removesuffix(".py") for word in only.replace(",", " ").split()]
    if not wanted:
        raise UserError("--only needs the names of exercises, such as --only lookup,sgns.")
    if strange := [word for word in wanted if word not in names]:
        raise unknown("exercise", strange[0], names.values())
    return msgspec.structs.replace(settings, exercises=[names[word] for word in wanted])


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    with Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task("Reading", total=None)

        def show(done: int, total: int) -> None:
            label = "Writing reports" if done == total else "Grading"
            bar.update(task, description=label, completed=done, total=total)

        yield show
