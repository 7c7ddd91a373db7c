"""What the two commands say."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from embedgrade.classroom.summary import listed, printable
from embedgrade.integrations.nbgrader.assignment import Assignment
from embedgrade.integrations.nbgrader.cells import CHECK
from embedgrade.integrations.nbgrader.source import Added
from embedgrade.reports.rendering import counted
lazy from embedgrade.integrations.nbgrader.autograde import Report


def after_adding(added: Added, course_file: Path | None, handout: str | None) -> str:
    name, results = shlex.quote(added.assignment), shlex.quote(f"results/{added.assignment}")
    given = {"--course": course_file, "--name": handout}
    chosen = "".join(f" {key} {shlex.quote(str(value))}" for key, value in given.items() if value)
    lines = [
        f"Wrote {counted(len(added.written), 'notebook')} to {added.folder}.",
        *listed("Already up to date", added.unchanged),
        *listed("Kept with your edits; delete one to get it afresh", added.edited),
        *listed("No longer chosen, but in the assignment until you delete them", added.dropped),
        "",
        f"Give learners the wheel that `embedgrade release handout{chosen}` builds.",
        "Then, in the course directory:",
        "",
        f"  nbgrader generate_assignment {name}",
        f"  nbgrader release_assignment {name}",
        f"  nbgrader collect {name}",
        f"  embedgrade grade . --assignment {name} --out {results}",
        f"  nbgrader generate_feedback {name}",
        "  nbgrader export",
        "",
        "`embedgrade grade` does the work of `nbgrader autograde`, in a sandbox and much faster.",
        "`nbgrader autograde` works too, but it runs learners' code with all your rights, where",
        "that code can read the solutions and forge its score.",
    ]
    return "\n".join(lines)


def after_grading(assignment: Assignment, report: Report) -> str:
    return "\n".join(map(printable, _after_grading(assignment, report)))


def _after_grading(assignment: Assignment, report: Report) -> Iterator[str]:
    name = shlex.quote(assignment.name)
    yield (
        f"nbgrader's gradebook has {counted(report.entered, 'learner')} for {assignment.name}, "
        f"with new notebooks in {assignment.directory.autograded.name}/ for {report.rewritten:,}."
    )
    yield from listed("Not entered, so `nbgrader export` has no true score", report.ungraded)
    yield from listed("Left out by nbgrader's configuration", report.left_out)
    yield from listed("Totals in overrides.csv, which nbgrader has no place for", report.totals)
    own_tests = [
        cell.id
        for notebook in assignment.notebooks.values()
        for cell in notebook.cells
        if cell.role.get("grade") and not cell.role.get("solution") and not cell.name(CHECK)
    ]
    yield from listed("Your own test cells were not run, and wait in formgrader", own_tests)
    if report.waiting:
        yield f"To score or look at again in formgrader: {counted(report.waiting, 'learner')}."
    force = " --force" * report.stale_feedback
    yield f"Next, in the course directory: nbgrader generate_feedback {name}{force}"
    yield "Scores given in formgrader count in `nbgrader export`, and not in the files above."
