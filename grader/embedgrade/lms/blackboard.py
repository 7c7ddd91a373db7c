"""Blackboard: flat files named <title>_<user>_attempt_<time>_<file>, and a receipt for each try."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from embedgrade.core.unpack import READ_ERRORS, Entry
from embedgrade.lms.model import (
    Contents,
    Format,
    Gradebook,
    GradebookFormat,
    Listing,
    Person,
    Scores,
    Submission,
    Wanted,
    claim,
    latest_attempts,
)
from embedgrade.lms.sheet import Sheet
from embedgrade.lms.values import read_number

_FILE = re.compile(
    r"(?P<head>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>[^/]+))"
)
_OWNER = re.compile(r"[^:：]*[:：]\s*(?P<name>.*?)\s*\((?P<user>[^()]+)\)\s*")
_MAXIMUM = re.compile(r"\[[^\[\]]*?(\d[\d.,]*)[^\[\]]*\]\s*\|")
# The total columns are worked out by Blackboard: "Total [Total Pts: up to 40 Score] |1".
_CALCULATED = re.compile(r"up to[^\[\]]*\]\s*\|", re.IGNORECASE)


def read(listing: Listing) -> Contents | None:
    matched, rest = claim(_FILE, listing.entries)
    if not matched:
        return None
    # Both a title and a user name may hold underscores; a receipt tells where one ends.
    owners = {m["head"]: o for m, e in matched if not m["file"] and (o := _owner(m["head"], e))}
    titles = [head.removesuffix("_" + user) for head, (user, _) in owners.items()]
    title = titles[0] if titles else _find_common_title(m["head"] for m, _ in matched)
    attempts: dict[tuple[str, str], Submission] = {}
    for match, entry in matched:
        head = match["head"]
        user, name = owners.get(head, (head.removeprefix(title + "_"), ""))
        try:
            time = datetime.fromisoformat("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
        except ValueError:
            rest.append(entry)
            continue
        new = Submission(user, name, submitted_at=time)
        attempt = attempts.setdefault((user, match["time"]), new)
        if match["file"]:
            attempt.entries.append(entry.at(match["file"]))
    return Contents(latest_attempts(attempts.values()), rest, title)


def _find_common_title(heads: Iterable[str]) -> str:
    """Return the leading words that all `heads` share. Each head's last word is a user name's."""
    columns = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    return "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def _owner(head: str, receipt: Entry) -> tuple[str, str] | None:
    """The user name and name on a receipt's first line. Later lines hold the learner's text."""
    with suppress(*READ_ERRORS), receipt.open() as stream:
        match = _OWNER.fullmatch(stream.readline(500).decode(errors="replace"))
        if match and head.endswith("_" + match["user"]):
            return match["user"], match["name"]
    return None


def is_header(headings: set[str]) -> bool:
    return "username" in headings and any(re.search(r"total(pts|points)", h) for h in headings)


def read_gradebook(sheet: Sheet, wanted: Wanted) -> Gradebook:
    assignments = {
        heading: i
        for i, heading in enumerate(sheet.header)
        if re.search(r"\|\s*\d+\s*$", heading) and not _CALCULATED.search(heading)
    }
    column = wanted.column(assignments, sheet)
    keys = [sheet.column("Username"), sheet.column("Student ID")]
    names = [sheet.column("First Name"), sheet.column("Last Name")]
    people = [
        Person(row, [row.get(key) for key in keys], " ".join(map(row.get, names)).strip())
        for row in sheet.rows
        if row.get(keys[0])
    ]
    maximum = found[1] if (found := _MAXIMUM.search(sheet.header[column])) else ""
    maximum = re.sub(r",(?=\d{3}\b)", "", maximum)  # such a comma groups thousands
    return Gradebook(sheet, column, people, read_number(maximum), "," in maximum)


def without_export(scores: Scores, title: str, maximum: str) -> list[list[str]]:
    return [["Username", title], *([submission.id, score] for submission, score in scores)]


FORMAT = Format(
    "Blackboard",
    read,
    GradebookFormat(
        is_header,
        read_gradebook,
        "Grade Center > Work Offline > Upload",
        without_export,
        "It makes a new text column, since only an export holds the assignment's column ID.",
        quote_all=True,
    ),
)
