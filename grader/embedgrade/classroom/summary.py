"""What `grade` says at the end: what happened, what needs a look, and what to open and upload."""

from collections.abc import Iterable, Iterator
from statistics import median

from embedgrade.classroom import overrides
from embedgrade.classroom.batch import CLASS_PAGE, GRADES, MOST_MOVES_TOLD, MOVED, Options, Outcome
from embedgrade.classroom.scoring import UNSCORED
from embedgrade.classroom.tables import Move
from embedgrade.lms.values import show_number
from embedgrade.reports.rendering import counted

_MOST_NAMES = 5
_MOST_FLAGS = 3


def summarise(options: Options, outcome: Outcome) -> str:
    parts = (
        _headline(outcome),
        _changes(outcome),
        _attention(options, outcome),
        _files(options, outcome),
    )
    return "\n\n".join(filter(None, ("\n".join(map(printable, part)) for part in parts)))


def printable(line: str) -> str:
    """Learners choose their names and file names, and must not steer the terminal with them."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)


def _headline(outcome: Outcome) -> Iterator[str]:
    students = outcome.results.students
    kept = sum(student.raw_score is not None for student in students) - outcome.graded
    unchanged = f", {kept:,} graded before" if kept else ""
    learners = counted(len(students), "learner")
    yield f"{learners} ({outcome.format}): {outcome.graded:,} graded now{unchanged}."
    if scores := [student.score for student in students if student.score is not None]:
        middle, low, high = map(show_number, (median(scores), min(scores), max(scores)))
        yield f"Median {middle} of {show_number(students[0].max_score)}, from {low} to {high}."


def _changes(outcome: Outcome) -> Iterator[str]:
    if outcome.moved:
        yield f"{counted(len(outcome.moved), 'score')} moved since the last run:"
        yield from map(_move, outcome.moved[:MOST_MOVES_TOLD])
        if len(outcome.moved) > MOST_MOVES_TOLD:
            yield f"  and {len(outcome.moved) - MOST_MOVES_TOLD:,} more, all listed in {MOVED}"
    elif outcome.is_regrade:
        yield "No score moved since the last run."
    yield from listed("New", outcome.new)
    yield from listed("No longer in the submissions", outcome.gone)


def _move(move: Move) -> str:
    who = f"{move.name} ({move.id})" if move.name not in ("", move.id) else move.id
    before, after = (show_number(score) or "no score" for score in (move.before, move.after))
    return f"  {who}: {before} -> {after}"


def _attention(options: Options, outcome: Outcome) -> Iterator[str]:
    results, students = outcome.results, outcome.results.students
    started = {r.exercise for s in students for r in s.functions.values() if r.status != "missing"}
    if untouched := [e.name for e in outcome.course.exercises if e.name not in started]:
        yield from listed("Exercises that count, but that nobody started", untouched)
        yield "  If they were not set, choose the exercises in course.toml or with --only."
    ungraded = [student for student in students if student.score is None]
    yield from listed("Not graded, and not exported as zero", [s.id for s in ungraded])
    if ungraded:
        yield f"  {ungraded[0].id}: {ungraded[0].fault[:300]}"
    yield from listed("No row filled in for them in the gradebook", outcome.unmatched)
    yield from listed("Written answers not yet scored, counted as 0", outcome.unscored)
    flags = [(s.id, flag) for s in students for flag in s.flags if not flag.startswith(UNSCORED)]
    yield from listed("Flagged for a look", list(dict(flags)))
    yield from (f"  {learner}: {flag[:300]}" for learner, flag in flags[:_MOST_FLAGS])
    yield from listed("Late", [s.id for s in students if s.late])
    if options.settings.late:
        undated = [s.id for s in students if s.functions and not s.submitted_at]
        yield from listed("No time of submission, so not held to the deadline", undated)
    yield from listed("Handed in nothing", results.absent)
    yield from listed("Files that belong to no one", results.unclaimed)
    table = options.out / overrides.NAME
    for copy in map(table.with_suffix, (".xlsx", ".xls", ".ods", ".numbers")):
        if copy.exists() and copy.stat().st_mtime > table.stat().st_mtime:
            yield f"{copy} is not read. Save it as {overrides.NAME} and grade again."


def listed(label: str, names: list[str]) -> Iterator[str]:
    if names:
        more = ", ..." if len(names) > _MOST_NAMES else ""
        shown = ", ".join(name[:80] for name in names[:_MOST_NAMES])
        yield f"{label} ({len(names):,}): {shown}{more}"


def _files(options: Options, outcome: Outcome) -> Iterable[str]:
    files = [
        (CLASS_PAGE, "Open this first: the class, for staff only."),
        (GRADES, "Every score."),
        ("feedback", "One page for each learner."),
        (overrides.NAME, "Add your own scores, comments and extensions, then grade again."),
    ]
    width = max(len(str(options.out / name)) for name, _ in files)
    for name, advice in files:
        yield f"{options.out / name!s:{width}}  {advice}"
    for upload in outcome.uploads:
        yield ""
        yield str(options.out / upload.name)
        yield from (f"  {sentence}" for sentence in upload.advice)
