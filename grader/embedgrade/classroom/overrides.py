"""overrides.csv: the instructor's own scores, comments and extensions."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path

from embedgrade.classroom.deadline import Deadline, Extension
from embedgrade.core.course import Course, unknown
from embedgrade.core.errors import UserError
from embedgrade.core.results import Override
from embedgrade.core.settings import Settings
from embedgrade.lms.folders import ID_HEADINGS
from embedgrade.lms.index import Index, loose_title
from embedgrade.lms.model import Submission
from embedgrade.lms.sheet import Row, Sheet, plain, read_sheet, write_sheet
from embedgrade.lms.values import read_number, read_time

NAME = "overrides.csv"
TOTAL = "total"
LATE = "late"  # this item's score is the penalty
_COLUMNS = {
    "item": ("item", "function", "question"),
    "score": ("score", "points", "grade", "mark"),
    "comment": ("comment", "comments", "feedback"),
    "extension": ("extension", "deadline"),
}
_MAX_EXTENSION_DAYS = 366


@dataclass
class Adjustments:
    """All that the file says of one learner."""

    items: dict[str, Override] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)  # where each item's score stands
    extension: Extension | None = None

    def score(self, item: str) -> float | None:
        return self.items[item].score if item in self.items else None

    @property
    def scores_by_hand(self) -> bool:
        return bool(self.places.keys() - {LATE})

    def fall_back_on(self, group: Adjustments) -> None:
        """A learner's own rows come before those of their group."""
        for item, shared in group.items.items():
            own = self.items.get(item, Override(item))
            score = shared.score if own.score is None else own.score
            self.items[item] = Override(item, score, own.comment or shared.comment)
        self.places = group.places | self.places
        self.extension = group.extension if self.extension is None else self.extension

    def check(self, maxima: Mapping[str, float]) -> None:
        """A score above an item's points is more often a slip than a bonus."""
        for item, maximum in maxima.items():
            if (score := self.score(item)) is not None and score > maximum:
                raise UserError(
                    f"{self.places[item]}: {score:g} is more than the {maximum:g} points of "
                    f"{item}. To give a bonus, set the total."
                )


def template(submissions: list[Submission], settings: Settings) -> bytes:
    """A row to fill in for each learner and written question, or else the header alone."""
    rows = [[s.id, q, "", "", "", s.name] for s in submissions for q in settings.questions]
    return write_sheet([["id", *_COLUMNS, "name"], *rows], encoding=None)


def read_overrides(
    path: Path,
    learners: list[Submission],
    course: Course,
    settings: Settings,
    deadline: Deadline | None,
) -> dict[str, Adjustments]:
    reader = _Reader(path, learners, course, settings, deadline)
    for row in reader.sheet.rows:
        try:
            reader.apply(row)
        except (UserError, ValueError) as error:
            raise reader.sheet.error(row, error) from error
    for learner, shared in reader.as_member.items():
        reader.own[learner].fall_back_on(shared)
    return dict(reader.own)


def _is_header(headings: set[str]) -> bool:
    has_id = any(plain(heading) in headings for heading in ID_HEADINGS)
    return has_id and any(headings.intersection(names) for names in _COLUMNS.values())


class _Reader:
    def __init__(
        self,
        path: Path,
        learners: list[Submission],
        course: Course,
        settings: Settings,
        deadline: Deadline | None,
    ) -> None:
        self.sheet = read_sheet(path, _is_header, "the columns id, item, score and comment")
        self._id = self.sheet.column(*ID_HEADINGS)
        self._columns = [self.sheet.column(*names) for names in _COLUMNS.values()]
        _require_known_columns(self.sheet, {self._id, self.sheet.column("name"), *self._columns})
        self._ids = {s.id for s in learners}
        self._by_id = Index(([s.id], s.id) for s in learners)
        self._by_alias = Index((s.aliases, s.id) for s in learners)
        self._by_group = Index(([s.group], s.id) for s in learners)
        self._items = dict.fromkeys([TOTAL, LATE, *course.homes, *settings.questions])
        self._by_title = Index((([item], item) for item in self._items), loose_title)
        self._left_out = course.homes.keys() - set(course.functions)
        self._deadline = deadline
        self.own: dict[str, Adjustments] = defaultdict(Adjustments)
        self.as_member: dict[str, Adjustments] = defaultdict(Adjustments)

    def apply(self, row: Row) -> None:
        item_text, score_text, comment, extension_text = map(row.get, self._columns)
        if not (score_text or comment or extension_text):
            return
        learners, adjustments = self._learners(row.get(self._id))
        item = self._item(item_text) if plain(item_text) else TOTAL
        score = _score(score_text) if score_text else None
        extension = self._extension(extension_text) if extension_text else None
        for learner in learners:
            own = adjustments[learner]
            if extension is not None:
                if own.extension not in (None, extension):
                    raise UserError(f"{learner} already has another extension.")
                own.extension = extension
            if item in self._left_out or (score is None and not comment):
                continue
            earlier = own.items.get(item, Override(item))
            if score is not None:
                if earlier.score not in (None, score):
                    raise UserError(f"{learner} already has another score for {item}.")
                own.places[item] = f"{self.sheet.path}, line {row.line}"
            comments = "\n".join(dict.fromkeys(filter(None, [earlier.comment, comment])))
            own.items[item] = Override(item, earlier.score if score is None else score, comments)

    def _item(self, text: str) -> str:
        found = self._by_title.find(text)
        if len(found) > 1:
            raise UserError(f"{text} could be {' or '.join(found)}. Write the exact name.")
        if not found:
            counted = (item for item in self._items if item not in self._left_out)
            raise unknown("function or written question", text, counted)
        return found[0]

    def _learners(self, key: str) -> tuple[list[str], dict[str, Adjustments]]:
        """Whom a row is about, and where it belongs."""
        if not key:
            raise UserError("the id is empty.")
        if key in self._ids:
            return [key], self.own
        found = sorted({*self._by_id.find(key), *self._by_alias.find(key)})
        if len(found) > 1:
            raise UserError(f"{key} could be {' or '.join(found[:5])}. Write the exact id.")
        if found:
            return found, self.own
        if members := self._by_group.find(key):
            return members, self.as_member
        raise UserError(
            f"no learner or group has the id {key[:80]!r}. The ids are in grades.csv; "
            "someone who handed in nothing is known only through --gradebook."
        )

    def _extension(self, text: str) -> Extension:
        if not self._deadline:
            raise UserError("an extension needs a deadline, under [late] in course.toml.")
        days = read_number(re.sub(r"\s*d(ays?)?$", "", text, flags=re.IGNORECASE))
        if days is None:
            try:
                time = read_time(text)
            except ValueError as error:
                raise UserError(f"{error} A number of days will do too.") from error
            if self._deadline.local(time) < self._deadline.due:
                raise UserError(f"the extension to {text} ends before the deadline.")
            return time
        if not 0 <= days <= _MAX_EXTENSION_DAYS:
            raise UserError(f"{text} is neither a number of days nor a date like 2026-10-03 23:59.")
        return timedelta(days=days)


def _require_known_columns(sheet: Sheet, known: set[int | None]) -> None:
    """A misspelt heading must not drop what stands under it. Other columns are the user's own."""
    for column, heading in enumerate(sheet.header):
        if column in known or not any(row.get(column) for row in sheet.rows):
            continue
        if close := get_close_matches(plain(heading), _COLUMNS, n=1, cutoff=0.7):
            raise UserError(
                f"{sheet.path}: the column {heading!r} would be ignored. "
                f"Keep one column named {close[0]}, or give this one a clearly different name."
            )


def _score(text: str) -> float:
    score = read_number(text)
    # "+2" may be meant as two more points, and would set the score to 2.
    if score is None or text.startswith("+") or not 0 <= score <= 1e6:
        raise UserError(f"{text[:60]!r} is not a score. Write the new points, such as 7.5.")
    return score
