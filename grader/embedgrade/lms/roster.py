"""The instructor's gradebook export: reading it, and joining its rows to the submissions."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from embedgrade.core.errors import UserError
from embedgrade.lms import folders
from embedgrade.lms.download import Download
from embedgrade.lms.index import Index, loose_name
from embedgrade.lms.model import Format, Gradebook, Person, Submission, Wanted
from embedgrade.lms.registry import FORMATS
from embedgrade.lms.sheet import plain, read_sheet


class Roster(NamedTuple):
    lms: Format | None  # None for a plain list of learners
    gradebook: Gradebook
    submissions: list[Submission]  # one for each member of a team, with the gradebook's names
    absent: list[Submission]  # those who handed in nothing
    rows: dict[str, Person]  # by the ID of each of the above that has one
    unmatched: list[str]  # the IDs with no row, or with several that could be theirs


def read_roster(path: Path, download: Download, wanted: Wanted) -> Roster:
    books = [*((lms, lms.gradebook) for lms in FORMATS if lms.gradebook), (None, folders.ROSTER)]
    sheet = read_sheet(
        path,
        lambda headings: any(book.is_header(headings) for _, book in books),
        "an LMS's English headings, or with a column named id, username or email",
    )
    headings = set(map(plain, sheet.header))
    lms, book = next((lms, book) for lms, book in books if book.is_header(headings))
    if lms and download.format.gradebook and lms is not download.format:
        raise UserError(
            f"{path} is from {lms.name}, but the submissions are from {download.format.name}."
        )
    gradebook = book.read(sheet, wanted)
    by_id_alone = lms is download.format and book.shares_ids
    roster = _join(lms, gradebook, download, by_id_alone)
    if len(roster.absent) == len(gradebook.people):
        example = download.submissions[0]
        raise UserError(
            f"No row of {path} matches a submission, such as {example.id} {example.name}".strip()
            + ". Is it the export of this assignment, with its columns of names and IDs?"
        )
    return roster


def _join(
    lms: Format | None, gradebook: Gradebook, download: Download, by_id_alone: bool
) -> Roster:
    people = gradebook.people
    submissions = _teams_to_members(download.submissions, people)
    index = Index((person.keys[:1] if by_id_alone else person.keys, person) for person in people)
    candidates = {s.id: _by_key(s, index) for s in submissions}
    if by_id_alone:
        for s in submissions:
            if any(_is_other_team(s, person) for person in candidates[s.id]):
                candidates[s.id], s.feedback_name = [], ""  # the LMS would give it to that person
    else:
        if download.format.gradebook:
            for s in submissions:
                candidates[s.id] = [p for p in candidates[s.id] if not _is_a_coincidence(s, p)]
        taken = {found[0] for found in candidates.values() if len(found) == 1}
        named = Index(([loose_name(p.name)], p) for p in people if p not in taken)
        for s in submissions:
            if not candidates[s.id]:
                candidates[s.id] = named.find(loose_name(s.name or s.id))
                if taken and len(candidates[s.id]) == 1:
                    s.flags.append("Unlike others, matched to the gradebook by name alone.")
    claims = Counter(found[0] for found in candidates.values() if len(found) == 1)
    rows, unmatched = {}, []
    for submission in submissions:
        found = candidates[submission.id]
        if len(found) == 1 and claims[found[0]] == 1:
            rows[submission.id] = found[0]
            _complete(submission, found[0], same_lms=by_id_alone)
        else:
            why = "cannot be told from a namesake in" if found else "is not in"
            submission.flags.append(f"This learner {why} the gradebook, so no row was filled in.")
            unmatched.append(submission.id)
    # Namesakes share one list of candidates; walking each list once keeps this linear.
    present = {p for found in {id(f): f for f in candidates.values()}.values() for p in found}
    absent = []
    for person in people:
        if person not in present:
            learner = Submission(person.id, person.name, group=person.group, aliases=person.keys)
            if learner.id in rows or learner.id in candidates:
                learner.id += f" (line {person.row.line})"
            rows[learner.id] = person
            absent.append(learner)
    return Roster(lms, gradebook, submissions, absent, rows, unmatched)


def _by_key(submission: Submission, index: Index[Person]) -> list[Person]:
    """The rows that all the learner's keys agree on, or else every row that one of them names."""
    found = [rows for key in (submission.id, *submission.aliases) if (rows := index.find(key))]
    named = {person for rows in found for person in rows}
    return list(named.intersection(*found) or named)


def _is_a_coincidence(submission: Submission, person: Person) -> bool:
    """An LMS's own number for one learner may well be another's number on a different list."""
    name, words = loose_name(submission.name), loose_name(person.name).split()
    return submission.id.isdigit() and bool(name and words) and not any(w in name for w in words)


def _is_other_team(submission: Submission, person: Person) -> bool:
    """A team that the gradebook does not list may have the number of a person who is listed."""
    return bool(person.group) and plain(person.name) not in plain(submission.name)


def _teams_to_members(submissions: list[Submission], people: list[Person]) -> list[Submission]:
    """Work under a team's name goes to each member. Its number is the team's, and no person's."""
    teams = defaultdict(list)
    for person in people:
        if person.group:
            teams[person.group].append(person)
    # A file name has spaces for underscores, and may have lost other marks.
    named = Index((([name.replace("_", " ")], team) for name, team in teams.items()), plain)
    members = []
    for submission in submissions:
        found = named.find(submission.name)
        team = found[0] if len(found) == 1 else []
        members += [
            replace(submission, id=p.id, name=p.name, flags=[*submission.flags], aliases=[])
            for p in team
        ] or [submission]
    if repeated := [key for key, count in Counter(s.id for s in members).items() if count > 1]:
        raise UserError(
            f"The number {repeated[0]} is both a team member's and another submission's. "
            "Download the submissions and the gradebook again, so that their teams agree."
        )
    return members


def _complete(submission: Submission, person: Person, same_lms: bool) -> None:
    submission.name = person.name or submission.name
    submission.group = person.group or submission.group
    submission.aliases = [*submission.aliases, *filter(None, person.keys)]
    if same_lms:
        submission.submitted_at = submission.submitted_at or person.submitted_at
        submission.late |= person.late
        submission.extended = person.extended
        submission.feedback_name = person.feedback_name or submission.feedback_name
