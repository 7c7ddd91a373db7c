"""Moodle: folders or flat files named <name>_<participant>_assignsubmission_<plugin>."""

import re

from embedgrade.core.errors import UserError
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
)
from embedgrade.lms.sheet import Sheet
from embedgrade.lms.values import read_number, time_or_none

_FILE = re.compile(
    r"(?P<name>[^/]+?)(?:_(?P<number>\d+))?_+assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_?/|_)(?P<file>.*)",
    re.DOTALL,
)


def read(listing: Listing) -> Contents | None:
    matched, rest = claim(_FILE, listing.entries)
    submissions: dict[str, Submission] = {}
    for match, entry in matched:
        name, number = match["name"], match["number"]  # the default team has no number
        new = Submission(number or name, name, feedback_name=feedback_name(name, number))
        folder = "" if match["plugin"] == "file" else match["plugin"] + "/"
        submissions.setdefault(new.id, new).entries.append(entry.at(folder + match["file"]))
    return Contents(list(submissions.values()), rest) if submissions else None


def feedback_name(name: str, number: str | None) -> str:
    # Moodle splits the folder's name at underscores, and skips one that starts with . or ~.
    words = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
    return f"{words}_{number}_assignsubmission_file_/feedback.html" if number else ""


def is_header(headings: set[str]) -> bool:
    return {"identifier", "grade", "lastmodifiedgrade"} <= headings


def read_gradebook(sheet: Sheet, _: Wanted) -> Gradebook:
    column = sheet.column("Grade")
    assert column is not None
    if sheet.column("Scale") is not None:
        raise UserError(f"{sheet.path} is graded on a scale. Set the grade's type to Point.")
    identifier, name, group = map(sheet.column, ("Identifier", "Full name", "Group"))
    keys = [sheet.column(heading) for heading in ("Email address", "ID number", "Username")]
    status, modified = sheet.column("Status"), sheet.column("Last modified (submission)")
    people = [
        Person(
            row,
            [number[0], *map(row.get, keys)],
            row.get(name),
            row.get(group),
            time_or_none(row.get(modified)),
            late=bool(re.search(r"\blate\b", row.get(status), re.IGNORECASE)),
            extended="extension" in row.get(status).lower(),
            feedback_name=feedback_name(row.get(name), number[0]),
        )
        for row in sheet.rows
        if (number := re.search(r"\d+$", row.get(identifier)))
    ]
    maximum = people[0].row.get(sheet.column("Maximum grade")) if people else ""
    return Gradebook(sheet, column, people, read_number(maximum), "," in maximum)


def without_export(scores: Scores, title: str, maximum: str) -> list[list[str]]:
    return [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        *([f"Participant {s.id}", s.name, x, maximum, "-"] for s, x in scores if s.id.isdigit()),
    ]


FORMAT = Format(
    "Moodle",
    read,
    GradebookFormat(
        is_header,
        read_gradebook,
        "the assignment's submissions > Upload grading worksheet",
        without_export,
        "It suits individual work in an English interface, with the same maximum as here.",
    ),
    feedback_where="the assignment's submissions > Upload multiple feedback files in a zip",
)
