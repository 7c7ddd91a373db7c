"""A Gradescope export: submission_<number> folders, and a YAML file that says whose they are."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec
import yaml
from msgspec import Struct

from embedgrade.core.errors import UserError
from embedgrade.core.unpack import READ_ERRORS, Entry
from embedgrade.lms.model import Contents, Format, Listing, Submission, latest_attempts
from embedgrade.lms.values import read_time

_METADATA = "submission_metadata.yml"
# The base loader keeps every value as text, so an ID keeps its leading zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Submitter(Struct, rename=":{}".format):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Record(Struct, rename=":{}".format):
    submitters: list[_Submitter] = []
    created_at: str = ""


def read(listing: Listing) -> Contents | None:
    metadata = next((entry for entry in listing.entries if entry.path == _METADATA), None)
    if metadata is None:
        return None
    try:
        records = _records(metadata)
        times = {key: read_time(r.created_at) for key, r in records.items() if r.created_at}
    except (*READ_ERRORS, yaml.YAMLError, msgspec.ValidationError) as error:
        raise UserError(f"Cannot read {_METADATA}: {error}") from error
    work, rest = defaultdict(list), []
    for entry in listing.entries:
        folder, _, path = entry.path.partition("/")
        if path and folder in records and records[folder].submitters:
            work[folder].append(entry.at(path))
        elif entry is not metadata:
            rest.append(entry)
    attempts = (
        Submission(
            who.sid or who.email or f"{folder}-{number}",
            who.name,
            work[folder],
            group=folder if len(record.submitters) > 1 else "",
            aliases=[who.email] if who.email else [],
            submitted_at=times.get(folder),
        )
        for folder, record in records.items()
        for number, who in enumerate(record.submitters, start=1)
    )
    return Contents(latest_attempts(_told_apart(list(attempts))), rest)


def _told_apart(attempts: list[Submission]) -> list[Submission]:
    """Learners can type their own student ID, so two may share one. Emails are unique."""
    emails = defaultdict(set)
    for attempt in attempts:
        emails[attempt.id].update(attempt.aliases)
    for attempt in attempts:
        if len(emails[attempt.id]) > 1 and attempt.aliases:
            attempt.flags.append(f"Another learner has the same student ID, {attempt.id}.")
            attempt.id = attempt.aliases[0]
    return attempts


def _records(metadata: Entry) -> dict[str, _Record]:
    with io.TextIOWrapper(metadata.open(), "utf-8-sig") as lines:
        document = yaml.load("".join(_identity_lines(lines)), _LOADER)
    return msgspec.convert(document or {}, dict[str, _Record])


def _identity_lines(lines: Iterable[str]) -> Iterator[str]:
    """Drop earlier results and history, which are nearly all of the file, and stray "..." lines."""
    keep = False
    for line in lines:
        if line.startswith("submission_"):
            keep = False
            yield line
        elif line.startswith("  :"):
            keep = line.startswith(("  :submitters:", "  :created_at:"))
        if keep and line.startswith(" "):
            yield line


FORMAT = Format("Gradescope", read)
