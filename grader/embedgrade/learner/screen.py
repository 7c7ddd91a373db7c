"""A verdict on a terminal: progress through the course, then one failure."""

import io
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from embedgrade.core.course import Course
from embedgrade.core.verdict import Example, FunctionResult, Verdict

_STYLES = {"passed": "green", "missing": "dim"}
_WORDS = {"missing": "not started", "timeout": "timed out"}


def prose(text: str, style: str = "") -> Text:
    """Plain text in which backticks mark code. Nothing in it is read as markup."""
    parts = text.split("`")
    return Text.assemble(*((p, "cyan" if i % 2 else "") for i, p in enumerate(parts)), style=style)


def as_text(screen: RenderableType) -> str:
    """What a terminal without colours would show."""
    text = io.StringIO()
    Console(file=text, width=100, force_jupyter=False, color_system=None).print(screen)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def verdict_screen(verdict: Verdict, course: Course) -> RenderableType:
    return Group(*_screen(verdict, course))


def _screen(verdict: Verdict, course: Course) -> Iterator[RenderableType]:
    results = verdict.functions
    yield _progress(results, course)
    total = f"\n{verdict.score:g} of {verdict.max_score:g} points."
    if unchecked := round(sum(result.unchecked for result in results.values()), 2):
        total += f" {unchecked:g} more belong to hidden checks, which were not run."
    yield Text(total, "bold")
    yield from (prose(note, "yellow") for note in verdict.notes + verdict.flags)
    failing = [f for f, result in results.items() if result.status not in ("passed", "missing")]
    waiting = [f for f, result in results.items() if result.status == "missing"]
    if failing:
        first = next((f for f in failing if not results[f].fix_first), failing[0])
        yield Text()
        yield failure_screen(first, results[first])
        if len(failing) > 1:
            yield prose(
                f"Also failing: {', '.join(f'`{f}`' for f in failing if f != first)}.", "dim"
            )
    elif waiting:
        home = results[waiting[0]].exercise
        yield prose(f"Next: read {home}.md, and write `{waiting[0]}` in {home}.py.")
    else:
        yield Text("Every check passes.", "green")


def _progress(results: dict[str, FunctionResult], course: Course) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    for exercise in course.exercises:
        own = {f: results[f] for f in exercise.functions if f in results}
        if own:
            score = sum(result.score for result in own.values())
            points = f"{round(score, 2):g}/{round(sum(r.max_score for r in own.values()), 2):g}"
            table.add_row(str(exercise.number), exercise.name, points, _statuses(own))
    return table


def _statuses(results: dict[str, FunctionResult]) -> Text:
    by_status: dict[str, list[str]] = {}
    for function, result in results.items():
        by_status.setdefault(result.status, []).append(function)
    return Text("\n").join(
        Text(
            _WORDS.get(status, status)
            + ("" if len(by_status) == 1 and status in _STYLES else f": {', '.join(functions)}"),
            _STYLES.get(status, "red"),
        )
        for status, functions in by_status.items()
    )


def failure_screen(function: str, result: FunctionResult) -> RenderableType:
    return Group(*_failure(function, result))


def _failure(function: str, result: FunctionResult) -> Iterator[RenderableType]:
    title = Text(f"{function} ({result.place}): {result.score:g} of {result.max_score:g}", "bold")
    yield Rule(title, align="left", style="dim")
    if result.message:
        yield prose(result.message, "bold red")
    for diagnosis in result.diagnoses:
        yield prose(diagnosis.summary, "bold red")
        if diagnosis.example:
            yield _example(diagnosis.example)
        yield Padding(prose(diagnosis.why), (0, 0, 1, 0), expand=False)
    if result.example:
        yield prose(result.example.problem, "bold red")
        yield _example(result.example)
    if result.fix_first:
        yield prose(f"Next: `embedgrade check {result.fix_first[0]}`")
        return
    failed = [check for check in result.checks if not check.passed]
    if result.status == "failed":
        count = f"{len(failed)} of {len(result.checks)} checks"
        yield Text(f'It fails {count}{", among them" * (len(failed) > 1)}: "{failed[0].title}".')
    yield prose(f"Next: read {result.lesson}, or ask for `embedgrade hint {function}`.")


def _example(example: Example) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    rows = [
        ("with", example.note, ""),
        ("called", example.call, ""),
        ("expected", example.expected, "green"),
        ("got", example.got, "red"),
        ("at", example.place and f"{example.place}: {example.line}", ""),
        ("", example.relation, ""),
        ("printed", example.printed.rstrip(), "dim"),
    ]
    for label, text, style in rows:
        if text:
            table.add_row(label, Text(text, style))
    return Padding(table, (1, 2), expand=False)
