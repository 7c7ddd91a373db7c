"""Brightspace: folders or flat files named <number>-<number> - <name> - <date> <time>."""

import re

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
from embedgrade.lms.sheet import Sheet, plain
from embedgrade.lms.values import read_number, time_or_none

_FILE = re.compile(
    r"(?P<id>\d+-\d+) - (?P<who>[^/]+?) - "
    r"(?P<date>\w{3,9}\.? \d\d?, \d{4}|\d\d? \w{3,9}\.?,? \d{4}) "
    # There is no colon and no leading zero, so the minutes are the last two digits.
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?:\s(?P<half>[AP]M))?(?:/| - )(?P<file>.*)",
    re.DOTALL,
)
_LOGIN = re.compile(r"([a-z0-9][a-z0-9._@-]*) (\S+ .+)")
_POINTS = re.compile(r"\s*Points Grade", re.IGNORECASE)


def read(listing: Listing) -> Contents | None:
    matched, rest = claim(_FILE, listing.entries)
    if not matched:
        return None
    # Some sites put the login before the name. "de la Cruz" alone must not look like that.
    logins = {match["who"]: _LOGIN.fullmatch(match["who"]) for match, _ in matched}
    with_logins = sum(map(bool, logins.values())) > len(logins) / 2
    attempts: dict[str, Submission] = {}
    for match, entry in matched:
        prefix = entry.path[: match.start("file")]
        if prefix not in attempts:
            attempts[prefix] = attempt = Submission(match["id"], match["who"])
            if with_logins:
                login, _, attempt.name = match["who"].partition(" ")
                attempt.aliases.append(login)
            clock = f"{match['hour']}:{match['minute']} {match['half'] or ''}"
            attempt.submitted_at = time_or_none(f"{match['date']} {clock}")
            if attempt.submitted_at is None:
                attempt.flags.append(f"The date {match['date']!r} could not be read.")
        attempts[prefix].entries.append(entry.at(match["file"]))
    rest = [entry for entry in rest if entry.path != "index.html"]
    return Contents(latest_attempts(attempts.values()), rest)


def is_header(headings: set[str]) -> bool:
    return plain("End-of-Line Indicator") in headings


def read_gradebook(sheet: Sheet, wanted: Wanted) -> Gradebook:
    items = {_POINTS.sub("", h): i for i, h in enumerate(sheet.header) if _POINTS.search(h)}
    column = wanted.column(items, sheet)
    columns = [sheet.column(heading) for heading in ("Username", "OrgDefinedId", "Email")]
    names = [sheet.column("First Name"), sheet.column("Last Name")]
    people = [
        Person(row, keys, " ".join(map(row.get, names)).strip())
        for row in sheet.rows
        if any(keys := [row.get(key).removeprefix("#") for key in columns])
    ]
    maximum = re.search(r"MaxPoints:\s*([\d.,]+)", sheet.header[column], re.IGNORECASE)
    return Gradebook(sheet, column, people, read_number(maximum[1]) if maximum else None)


def without_export(scores: Scores, title: str, maximum: str) -> list[list[str]]:
    end = "End-of-Line Indicator"
    if all(submission.aliases for submission, _ in scores):
        rows = [[submission.aliases[0], score, "#"] for submission, score in scores]
        return [["Username", f"{title} Points Grade", end], *rows]
    rows = [["", submission.name, score, "#"] for submission, score in scores]
    return [["Username", "Name", f"{title} Points Grade", end], *rows]


FORMAT = Format(
    "Brightspace",
    read,
    GradebookFormat(
        is_header,
        read_gradebook,
        "Grades > Enter Grades > Import",
        without_export,
        "If it has a Name column, fill in each Username and delete that column first.",
        shares_ids=False,
    ),
)
