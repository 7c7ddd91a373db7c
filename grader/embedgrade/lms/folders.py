"""No LMS: a folder or a zip for each learner, and a roster with a column of IDs."""

from collections import Counter
from dataclasses import replace

from embedgrade.core.files import is_code
from embedgrade.core.unpack import Entry
from embedgrade.lms.model import (
    Contents,
    Format,
    Gradebook,
    GradebookFormat,
    Listing,
    Person,
    Submission,
    Wanted,
    may_hold_code,
)
from embedgrade.lms.sheet import Row, Sheet, plain

ID_HEADINGS = ("id", "student id", "learner id", "user id", "student number", "sid", "username")
_KEY_HEADINGS = (*ID_HEADINGS, "login", "email", "email address")


def read(listing: Listing) -> Contents:
    entries = listing.entries
    # Lone notebooks and scripts are learners' work only where nothing else is.
    lone_files = not any("/" in e.path or e.path.lower().endswith(".zip") for e in entries)
    submissions: dict[str, Submission] = {}
    rest = []
    for entry in entries:
        learner, slash, path = entry.path.partition("/")
        if not slash and may_hold_code(entry) and (lone_files or not is_code(entry.path)):
            learner, path = entry.path.rpartition(".")[0], entry.path
        elif not slash or learner in ("", "..") or learner.endswith(":"):
            rest.append(entry)
            continue
        submissions.setdefault(learner, Submission(learner)).entries.append(entry.at(path))
    return Contents(list(submissions.values()), rest)


def is_wrapper(inside: list[Entry], tops_a_zip: bool) -> bool:
    """Whether a download's only folder, with these files in it, is a class and not one learner."""
    work = [entry.path for entry in inside if may_hold_code(entry)]
    in_folders = {(path.partition("/")[0], path.rpartition("/")[2]) for path in work if "/" in path}
    copies = max(Counter(name for _, name in in_folders).values(), default=0)
    zips = sum("/" not in path and not is_code(path) for path in work)
    own_code = sum("/" not in path and is_code(path) for path in work)
    is_a_class = not own_code or own_code == len(work) >= 3  # of folders, or of lone files
    return max(copies, zips) >= own_code + 3 or (tops_a_zip and bool(work) and is_a_class)


def is_header(headings: set[str]) -> bool:
    return any(plain(heading) in headings for heading in _KEY_HEADINGS)


def read_roster(sheet: Sheet, _: Wanted) -> Gradebook:
    column = sheet.column("score")
    if column is None:
        column = len(sheet.header)
        rows = [Row(row.line, [*row.cells, ""]) for row in sheet.rows]
        sheet = replace(sheet, header=[*sheet.header, "score"], rows=rows)
    keys = [found for heading in _KEY_HEADINGS if (found := sheet.column(heading)) is not None]
    full_name = sheet.column("name", "full name", "student name", "student")
    parts = [sheet.column("first name", "given name"), sheet.column("last name", "surname")]
    people = [
        Person(
            row,
            [row.get(key) for key in keys],
            row.get(full_name) or " ".join(map(row.get, parts)).strip(),
        )
        for row in sheet.rows
    ]
    people = [person for person in people if person.id and plain(person.id) != "total"]
    return Gradebook(sheet, column, people)


ROSTER = GradebookFormat(is_header, read_roster, where="", shares_ids=False)
FORMAT = Format("plain folders", read)
