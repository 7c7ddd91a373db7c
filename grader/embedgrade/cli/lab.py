"""`embedgrade lab`. Heavy imports wait until a lab runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from embedgrade.cli.learner import open_workspace
from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.labs import catalogue
from embedgrade.labs.catalogue import LABS, Lab, Options, find_lab
from embedgrade.learner import workspace

if TYPE_CHECKING:
    from embedgrade.loader.answers import Work


def _option(text: str, name: str, **more: Any) -> Any:
    users = ", ".join(lab.name for lab in LABS if name in lab.options.split())
    return typer.Option(help=f"{text} ({users})", **more)


def _path(text: str, name: str, metavar: str = "FILE") -> Any:
    return _option(text, name, metavar=metavar, resolve_path=True)


def lab(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Leave it out to list the labs.")
    ] = None,
    corpus: Annotated[
        Path | None, _path("UTF-8 text, maybe gzipped, in place of Python's docstrings.", "corpus")
    ] = None,
    seconds: Annotated[
        float, typer.Option(min=0, max=1e6, help="Cut the work short after about this long.")
    ] = catalogue.SECONDS,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="For another random run.")] = 0,
    words: Annotated[str, _option("Words to show neighbours of, with commas.", "words")] = "",
    analogies: Annotated[Path | None, _path("Questions, four words a line.", "analogies")] = None,
    dim: Annotated[int, _option("Numbers per word.", "dim", min=2, max=1000)] = catalogue.DIM,
    epochs: Annotated[int, _option("Of SGNS.", "epochs", min=1, max=1000)] = catalogue.EPOCHS,
    queries: Annotated[
        Path | None, _path("passages.jsonl, queries.jsonl and qrels-SPLIT.tsv.", "queries", "DIR")
    ] = None,
    split: Annotated[str, _option("Which judgments of --queries to use.", "split")] = "",
    plain_model: Annotated[
        str, _option("A masked-language model's name or folder.", "plain_model")
    ] = catalogue.PLAIN_MODEL,
    tuned_model: Annotated[
        str, _option("A sentence encoder's name or folder.", "tuned_model")
    ] = catalogue.TUNED_MODEL,
) -> None:
    """Run your own functions on real data, and write a page of pictures to labs/."""
    from embedgrade.labs import readiness
    from embedgrade.loader.answers import find_answers

    root, settings, course = open_workspace()
    files = workspace.read_work(root)
    work = find_answers(files, course.homes)
    if name is None:
        _list_labs(work, course)
        return
    chosen = find_lab(name)
    models = (str(Path(m).resolve()) if Path(m).is_dir() else m for m in (plain_model, tuned_model))
    options = Options(
        corpus,
        analogies,
        words,
        dim,
        epochs,
        queries,
        split,
        next(models),
        next(models),
        seconds,
        seed,
    )
    _refuse_unused(chosen, options)
    if not work.answers:
        raise workspace.no_work_here(root)
    readiness.require_started(chosen, readiness.not_started(chosen, work), course)
    readiness.require_extra(chosen)

    from embedgrade.learner.selfcheck import self_checker

    with _progress() as show:
        show("Checking your functions", 0)
        with self_checker(course, settings) as grader:
            verdict = grader.grade(files, [f for f in chosen.needs if f in course.functions])
        failing = readiness.failing_functions(chosen, verdict, course)
        show("Checking your functions", 1)
        warning = failing and (
            f"Warning: {', '.join(failing)} {'fails' if len(failing) == 1 else 'fail'} the "
            f"self-check, so do not trust this lab's results. See: embedgrade check {failing[0]}"
        )
        if warning:
            print(warning)

        from embedgrade.labs.run import run_lab

        page, cuts = run_lab(chosen, options, root, work, failing, show)
    if cuts:
        print("Cut short to end in time; a larger --seconds does more.", *cuts, sep="\n  ")
    print(f"Open {page}")


def _refuse_unused(chosen: Lab, options: Options) -> None:
    for name in options.changed.keys() - {"seconds", "seed", *chosen.options.split()}:
        raise UserError(f"The lab {chosen.name} has no use for --{name.replace('_', '-')}.")
    if options.split and not options.queries:
        raise UserError("--split chooses among the judgments of --queries, which is missing.")
    if chosen.name == "context" and options.queries and options.corpus:
        raise UserError("The lab context trains nothing, so give it --queries or --corpus.")


def _list_labs(work: "Work", course: Course) -> None:
    from embedgrade.labs.readiness import by_exercise, left_out, not_started

    for each in LABS:
        missing = not_started(each, work)
        state = "Ready to run."
        if left_out(missing, course):
            state = "Needs exercises that your course leaves out."
        elif missing:
            state = f"Still needs: {', '.join(by_exercise(missing, course))}."
        print(f"{each.name:<14}{each.summary}\n{'':<14}{state}")
    print("\nRun one with: embedgrade lab NAME")


@contextmanager
def _progress() -> Iterator[Callable[[str, float], None]]:
    """A bar for each stage on a terminal, and a line for each anywhere else."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TimeElapsedColumn

    console = Console()
    stages: dict[str, TaskID] = {}
    columns = "{task.description}", BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, disable=not console.is_terminal) as bars:

        def show(title: str, done: float) -> None:
            if title not in stages:
                stages[title] = bars.add_task(title, total=1)
                if bars.disable:
                    print(f"{title} ...", flush=True)
            bars.update(stages[title], completed=done)

        yield show
