"""The `demo` command."""

from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console

lazy from embedgrade.classroom.batch import CLASS_PAGE, GRADES
lazy from embedgrade.demo.run import grade_sample_class
lazy from embedgrade.demo.sample_class import SHOWCASE
lazy from embedgrade.learner.screen import failure_screen


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")] = Path(
        "embedgrade-demo"
    ),
) -> None:
    """Grade a built-in sample class, and say what to open."""
    print("Grading a sample class on exercises 1 to 7...", flush=True)
    students = grade_sample_class(out).students
    first = students[0]
    print(f"Graded {len(students)} learners. One of the things that {first.id} is told:\n")
    Console().print(failure_screen(SHOWCASE, first.functions[SHOWCASE]))
    print("\nOpen in a browser:")
    print(f"  the class page    {(out / CLASS_PAGE).resolve().as_uri()}")
    print(f"  a feedback page   {(out / first.feedback).resolve().as_uri()}")
    print(f"The scores are in {out / GRADES}.")
    print("\nTo do the exercises:  embedgrade start DIR")
    print("To grade your class:  embedgrade grade SUBMISSIONS --out DIR")
