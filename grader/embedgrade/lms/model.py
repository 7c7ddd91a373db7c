"""What every format has in common. A format's module fills in a `Format`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from embedgrade.core.errors import UserError
from embedgrade.core.files import is_code
from embedgrade.core.unpack import Entry
from embedgrade.lms.index import Index, loose_title
from embedgrade.lms.sheet import Row, Sheet, plain
from embedgrade.lms.values import read_number

# What Canvas, Blackboard and Brightspace put after a column's title: an ID, points or a type.
_AFTER_TITLE = re.compile(r"(\(\d+\)|(\[[^\[]*\]\s*)?\|\s*\d+|<[^<]*>)\s*$")


@dataclass(slots=True)
class Submission:
    id: str
    name: str = ""
    entries: list[Entry] = field(default_factory=list)  # with the paths that the learner gave them
    group: str = ""
    aliases: list[str] = field(default_factory=list)  # an email address, a login
    submitted_at: datetime | None = None  # without a zone if the download gives none
    late: bool = False  # as the LMS says
    extended: bool = False  # the LMS shows an extension
    flags: list[str] = field(default_factory=list)
    feedback_name: str = ""  # the page's path in a zip that the LMS takes back


class Wanted(NamedTuple):
    """Which assignment is meant, where a download or a gradebook holds several."""

    name: str = ""  # given by the instructor: it must be there
    guesses: tuple[str, ...] = ()

    def column(self, options: Mapping[str, int], sheet: Sheet) -> int:
        """A column that holds scores may be last week's, so it is taken only by its name."""
        if len(options) != 1:
            return self.choose(options, sheet.path)
        rows = (row for row in sheet.rows if plain(row.get(0)) != "pointspossible")
        scored = any(read_number(row.get(*options.values())) is not None for row in rows)
        return self.choose(options, sheet.path, by_name=scored)

    def choose[T](self, options: Mapping[str, T], where: object, by_name: bool = False) -> T:
        if not options:
            raise UserError(f"{where} has no assignment to put the scores in.")
        if len(options) == 1 and not self.name and not by_name:
            return next(iter(options.values()))
        index = Index((([o, _AFTER_TITLE.sub("", o).strip()], o) for o in options), loose_title)
        for name in [self.name] if self.name else self.guesses:
            if len(found := index.find(name)) == 1:
                return options[found[0]]
        names = ", ".join(f'"{option}"' for option in options)
        if len(options) == 1 and not self.name:
            raise UserError(
                f"The only assignment in {where} is {names}, which has scores already and is not "
                "named like this one. Export the gradebook again, or confirm with --assignment."
            )
        raise UserError(f"Say with --assignment which one of these in {where} is meant: {names}.")


class Listing(NamedTuple):
    """The files of a download, inside any wrapper folders."""

    entries: list[Entry]
    folder: str  # the name of what holds them
    wanted: Wanted


class Contents(NamedTuple):
    submissions: list[Submission]
    unclaimed: list[Entry]
    assignment: str = ""  # if the download names it


@dataclass(slots=True, eq=False)
class Person:
    """A learner's row in a gradebook."""

    row: Row
    keys: list[str]  # first the one that names the person, which may be empty
    name: str = ""
    group: str = ""
    submitted_at: datetime | None = None
    late: bool = False
    extended: bool = False
    excused: bool = False
    feedback_name: str = ""  # if the row says more about that than the download

    @property
    def id(self) -> str:
        return next((key for key in self.keys if key), self.name)


class Gradebook(NamedTuple):
    sheet: Sheet
    column: int  # where the scores go
    people: list[Person]
    maximum: float | None = None
    decimal_comma: bool = False


Scores = list[tuple[Submission, str]]


@dataclass(frozen=True)
class GradebookFormat:
    is_header: Callable[[set[str]], bool]
    read: Callable[[Sheet, Wanted], Gradebook]
    where: str  # where the filled-in file goes
    # Rows to import when there is no export to fill in, from the scores, a title and the maximum.
    without_export: Callable[[Scores, str, str], list[list[str]]] | None = None
    caveat: str = ""  # what such an import lacks
    shares_ids: bool = True  # whether the download's ID is a person's first key
    quote_all: bool = False


@dataclass(frozen=True)
class Format:
    name: str
    read: Callable[[Listing], Contents | None]  # None if the files are not in this format
    gradebook: GradebookFormat | None = None
    feedback_where: str = ""  # where the zip of feedback pages goes


def claim(
    pattern: re.Pattern[str], entries: list[Entry]
) -> tuple[list[tuple[re.Match[str], Entry]], list[Entry]]:
    """Split entries into those whose path matches and the rest.

    None match unless the format accounts for most of the top-level names that could hold work,
    so that one oddly named file or folder does not decide what a download is.
    """
    matched, rest = [], []
    for entry in entries:
        if match := pattern.fullmatch(entry.path):
            matched.append((match, entry))
        else:
            rest.append(entry)
    ours = {entry.path.partition("/")[0] for _, entry in matched}
    others = {entry.path.partition("/")[0] for entry in rest if may_hold_code(entry)}
    return (matched, rest) if len(ours) >= len(others - ours) else ([], entries)


def may_hold_code(entry: Entry) -> bool:
    return is_code(entry.path) or entry.path.lower().endswith(".zip")


def latest_attempts(attempts: Iterable[Submission]) -> list[Submission]:
    """Each learner's last attempt that holds code, flagged if another may have been meant."""
    by_learner = defaultdict(list)
    for attempt in attempts:
        by_learner[attempt.id].append(attempt)
    return [_latest(own) if len(own) > 1 else own[0] for own in by_learner.values()]


def _latest(attempts: list[Submission]) -> Submission:
    attempts.sort(key=lambda attempt: (attempt.submitted_at is not None, attempt.submitted_at))
    code = [{e.path for e in attempt.entries if may_hold_code(e)} for attempt in attempts]
    last = max((i for i, paths in enumerate(code) if paths), default=len(attempts) - 1)
    chosen = attempts[last]
    if attempts[0].submitted_at is None:
        chosen.flags.append("An attempt has no readable date, so this one may not be the latest.")
    if chosen is not attempts[-1]:
        chosen.flags.append("The last attempt holds no code, so an earlier one was graded.")
    if left_out := sorted(set().union(*code) - code[last]):
        chosen.flags.append(f"Only in earlier attempts, and not graded: {', '.join(left_out)}.")
    return chosen
