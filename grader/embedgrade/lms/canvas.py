"""Canvas: flat files named <name>_[LATE_]<user>_<attachment>_<file>."""

import re
from collections import Counter, defaultdict

from embedgrade.core.unpack import Entry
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
from embedgrade.lms.sheet import Sheet, plain
from embedgrade.lms.values import read_number

_FILE = re.compile(
    r"(?:(?P<late_anonymous>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    # Older servers keep the underscore in a name such as "team_3", ahead of the two long IDs.
    r"|(?P<name>[^/]*?(?:_\d\d?(?=_\d{4,}_\d{4,}_))?)_(?P<late>(?:LATE|late)_)?(?P<user>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?P<typed>(?:text|link)\.html))"
)
_REUSED_NAME = re.compile(r"-\d+(?=\.(?:py|ipynb|zip)$)", re.IGNORECASE)
_ANONYMOUS = "anon_"


def read(listing: Listing) -> Contents | None:
    matched, rest = claim(_FILE, listing.entries)
    # A user has one name. Numbers that most names share are something else, such as a date.
    owners = Counter(user for user, _ in {m.group("user", "name") for m, _ in matched if m["user"]})
    if sum(names for names in owners.values() if names > 1) > owners.total() / 2:
        return None
    submissions: dict[str, Submission] = {}
    uploads: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
    for match, entry in matched:
        user = match["user"] or _ANONYMOUS + match["anonymous"]
        submission = submissions.setdefault(user, Submission(user, match["name"] or ""))
        submission.late |= bool(match["late"] or match["late_anonymous"])
        attachment = int(match["attachment"] or 0)
        uploads[user].append((attachment, entry.at(match["file"] or match["typed"])))
    for user, submission in submissions.items():
        newest_first = sorted(uploads[user], key=lambda upload: -upload[0])
        submission.entries = _with_own_names([entry for _, entry in newest_first])
        if attachment := newest_first[0][0]:
            # Canvas takes the first two numbers for the IDs, so the name must not be one.
            name = plain(submission.name)
            owner = f"{name if name and not name.isdigit() else 'learner'}_{user}"
            owner = user if user.startswith(_ANONYMOUS) else owner
            submission.feedback_name = f"{owner}_{attachment}_feedback.html"
    return Contents(list(submissions.values()), rest) if submissions else None


def _with_own_names(newest_first: list[Entry]) -> list[Entry]:
    """Undo the -1 that Canvas adds to a name used before, which would break imports."""
    namesakes = defaultdict(list)
    for entry in newest_first:
        namesakes[_REUSED_NAME.sub("", entry.path)].append(entry)
    entries = []
    for name, (newest, *older) in namesakes.items():
        paths = {entry.path for entry in (newest, *older)}
        if older and name not in paths and len(paths) > len(older):  # part-1.py and part-2.py
            entries += [newest, *older]
        else:
            entries.append(newest.at(name))
            entries += [e.at(f"earlier-{n}/{e.path}") for n, e in enumerate(older, start=1)]
    return entries


def is_header(headings: set[str]) -> bool:
    return {"id", "section"} <= headings and (
        {"student"} <= headings or {"lastname", "firstname", "sisloginid"} <= headings
    )


def read_gradebook(sheet: Sheet, wanted: Wanted) -> Gradebook:
    assignments = {h: i for i, h in enumerate(sheet.header) if re.search(r"\(\d+\)\s*$", h)}
    column = wanted.column(assignments, sheet)
    keys = [sheet.column(h) for h in ("ID", "SIS User ID", "SIS Login ID", "Integration ID")]
    names = [sheet.column(h) for h in ("Student", "FirstName", "LastName")]
    people, maximum = [], ""
    for row in sheet.rows:
        name = " ".join(filter(None, map(row.get, names)))
        if row.get(keys[0]) and plain(name) not in ("studenttest", "teststudent"):
            excused = row.get(column).upper() == "EX"
            people.append(Person(row, [row.get(key) for key in keys], name, excused=excused))
        elif plain(name) == "pointspossible":
            maximum = row.get(column)
    # The last comma or point is the decimal mark; any other groups thousands.
    number = read_number(re.sub(r"[.,](?=.*[.,])", "", maximum))
    return Gradebook(sheet, column, people, number, bool(re.search(r",\d*$", maximum)))


def without_export(scores: Scores, title: str, maximum: str) -> list[list[str]]:
    rows = [[s.name, s.id, "", "", "", score] for s, score in scores if s.id.isdigit()]
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    return [header, ["    Points Possible", "", "", "", "", maximum], *rows] if rows else []


FORMAT = Format(
    "Canvas",
    read,
    GradebookFormat(
        is_header,
        read_gradebook,
        "Grades > Import",
        without_export,
        "Canvas will ask which assignment the column is, unless the titles are the same.",
    ),
    feedback_where="the assignment > Re-Upload Submissions",
)
