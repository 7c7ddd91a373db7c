"""The files that go back to the LMS: the grades, and a zip of feedback pages."""

import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, NamedTuple

from embedgrade.lms.download import Download
from embedgrade.lms.model import Submission
from embedgrade.lms.roster import Roster
from embedgrade.lms.sheet import write_sheet
from embedgrade.lms.values import show_number

_TAB_SUFFIXES = (".xls", ".tsv", ".txt")


class Upload(NamedTuple):
    """A file for the instructor to take somewhere."""

    name: str
    advice: list[str]  # sentences


class Uploads:
    """What can go back, given a download and perhaps the instructor's gradebook export."""

    def __init__(self, download: Download, roster: Roster | None, title: str) -> None:
        self._download, self._title = download, download.assignment or title
        own = download.format
        # A plain roster cannot be imported, so it is filled in only if nothing else can.
        self._export = roster if roster and (roster.lms or not own.gradebook) else None
        self._lms = self._export.lms if self._export else own
        self._grades_name = ""
        if self._export or own.gradebook:
            suffix = self._export.gradebook.sheet.path.suffix.lower() if self._export else ""
            stem = self._lms.name.lower() if self._lms else "roster"
            self._grades_name = f"{stem}-grades{suffix if suffix in _TAB_SUFFIXES else '.csv'}"
        self.feedback = None
        if own.feedback_where:
            advice = f"Upload in {own.name} under {own.feedback_where}."
            self.feedback = Upload(f"{own.name.lower()}-feedback.zip", [advice])

    @property
    def names(self) -> list[str]:
        return list(filter(None, [self._grades_name, self.feedback and self.feedback.name]))

    def grades(self, scores: Mapping[str, float], maximum: float) -> tuple[Upload, bytes] | None:
        """The export with one column filled in, or else the best import that the download allows.

        Whoever is not in `scores` keeps what the gradebook holds.
        """
        form = self._lms.gradebook if self._lms else None
        advice = [f"Upload in {self._lms.name} under {form.where}."] if self._lms and form else []
        if self._export:
            book = self._export.gradebook
            advice.append(f'The column "{book.sheet.header[book.column]}" is filled in.')
            if book.maximum and book.maximum != maximum:
                advice.append(f"Scores are scaled from {maximum:g} to {book.maximum:g} points.")
            elif form and not book.maximum:
                advice.append(f"The export names no maximum, so scores are out of {maximum:g}.")
            content = _filled(self._export, scores, maximum, bool(form and form.quote_all))
        elif form and form.without_export:
            submissions = self._download.submissions
            known = [(s, show_number(scores[s.id])) for s in submissions if s.id in scores]
            rows = form.without_export(known, self._title, show_number(maximum))
            advice += [form.caveat, "With --gradebook, your own export is filled in instead."]
            content = write_sheet(rows, quote_all=form.quote_all)
        else:
            return None
        return (Upload(self._grades_name, advice), content) if content else None


def _filled(roster: Roster, scores: Mapping[str, float], maximum: float, quote_all: bool) -> bytes:
    book, sheet = roster.gradebook, roster.gradebook.sheet
    scale = book.maximum / maximum if book.maximum and maximum else 1
    rows = {row.line: [*row.cells] for row in sheet.rows}
    for learner, person in roster.rows.items():
        if learner in scores and not person.excused:
            score = show_number(scores[learner] * scale)
            rows[person.row.line][book.column] = (
                score.replace(".", ",") if book.decimal_comma else score
            )
    # A plain roster is opened by a person, not imported.
    encoding = None if not roster.lms and sheet.encoding == "utf-8" else sheet.encoding
    return write_sheet([sheet.header, *rows.values()], sheet.delimiter, encoding, quote_all)


def write_feedback_zip(
    stream: IO[bytes], submissions: Iterable[Submission], pages: Mapping[str, Path]
) -> None:
    """Pack each learner's page under the name that the LMS expects."""
    with zipfile.ZipFile(stream, "w") as archive:
        for submission in submissions:
            if submission.feedback_name:
                member = zipfile.ZipInfo(submission.feedback_name)  # undated: same pages, same zip
                member.external_attr = 0o644 << 16
                page = pages[submission.id].read_bytes()
                archive.writestr(member, page, zipfile.ZIP_DEFLATED, compresslevel=1)
