"""The learner's commands. Heavy imports wait until a command needs them."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from embedgrade.core.course import Course
from embedgrade.core.settings import Settings
from embedgrade.core.verdict import Verdict
from embedgrade.course import load_course
from embedgrade.learner import workspace


def start(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the workspace.")],
) -> None:
    """Make a workspace of stubs and lessons. Files that exist are left alone."""
    settings = workspace.settings_of(folder)
    course = load_course(settings)
    files = workspace.starter_files(course)
    written = workspace.add_missing(folder, files)
    kept = f", and kept the {len(files) - len(written)} already there" * (len(written) < len(files))
    first = course.exercises[0].name
    print(f"Wrote {len(written)} files to {folder}{kept}.")
    print(f"Go there, read {first}.md, fill in {first}.py, and run: embedgrade check")


def check(
    name: Annotated[
        str | None, typer.Argument(metavar="[EXERCISE_OR_FUNCTION]", help="Default: all of them.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on every save.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Check your work. Exits with 0 only when everything passes."""
    from embedgrade.learner.selfcheck import on_every_save, self_checker

    root, settings, course = open_workspace()
    functions = course.select(name) if name else course.functions
    with self_checker(course, settings) as grader:
        if watch:
            with suppress(KeyboardInterrupt):
                for verdict in on_every_save(root, grader, course, functions):
                    _show(verdict, course, as_json, watching=True)
            return
        verdict = grader.grade(_work(root, course), functions)
    _show(verdict, course, as_json)
    raise typer.Exit(int(any(result.status != "passed" for result in verdict.functions.values())))


def hint(function: Annotated[str, typer.Argument(help="Such as sgns_loss.")]) -> None:
    """Reveal the next hint for a function."""
    from embedgrade.learner.hints import reveal

    root, _, course = open_workspace()
    hints, total = reveal(root, course, function)
    for number, text in enumerate(hints, start=1):
        print(f"Hint {number} of {total}: {text}")
    lesson = f"That is all. The reasoning is in {course.homes[function]}.md."
    print("Ask again for the next one." if len(hints) < total else lesson)


def submit(
    out: Annotated[
        Path | None, typer.Option(help="Default: submission.zip in the workspace.")
    ] = None,
) -> None:
    """Pack your work into one zip, after saying what is in it and what is unfinished."""
    from embedgrade.learner.selfcheck import self_checker
    from embedgrade.learner.submission import left_out, to_hand_in, write_zip

    root, settings, course = open_workspace()
    with self_checker(course, settings) as grader:
        files = to_hand_in(_work(root, course), course)
        verdict = grader.grade(files)
    print(f"Files: {', '.join(files)}")
    if others := left_out(root, files, course):
        named = ", ".join(others[:10]) + f" and {len(others) - 10} more" * (len(others) > 10)
        print(f"Left out, as large files or links: {named}. If needed, hand them in separately.")
    for label, statuses in (("Not started", ["missing"]), ("Not passing", _FAILING)):
        if names := [f for f, result in verdict.functions.items() if result.status in statuses]:
            print(f"{label}: {', '.join(names)}")
    for note in verdict.notes + verdict.flags:
        print(note)
    print(f"Self-check: {verdict.score:g} of {verdict.max_score:g} points.")
    out = out or root / "submission.zip"
    write_zip(out, files)
    print(f"Hand in {out}")


_FAILING = ["failed", "error", "timeout", "crashed"]


def open_workspace() -> tuple[Path, Settings, Course]:
    root = workspace.find_root()
    settings = workspace.settings_of(root)
    return root, settings, load_course(settings)


def _work(root: Path, course: Course) -> dict[str, bytes]:
    files = workspace.read_work(root)
    names = [function.encode() for function in course.functions]
    if not any(name in content for content in files.values() for name in names):
        raise workspace.no_work_here(root)
    return files


def _show(verdict: Verdict, course: Course, as_json: bool, watching: bool = False) -> None:
    if as_json:
        totals = {"score": verdict.score, "max_score": verdict.max_score}
        sys.stdout.buffer.write(
            msgspec.json.encode(totals | msgspec.structs.asdict(verdict)) + b"\n"
        )
        sys.stdout.flush()
        return
    from rich.console import Console

    from embedgrade.learner.screen import verdict_screen

    console = Console()
    if watching:
        console.clear()
    console.print(verdict_screen(verdict, course))
    if watching:
        console.print("\nWatching for changes. Ctrl-C stops.", style="dim", highlight=False)
