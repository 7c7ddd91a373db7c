"""nbgrader's submitted/<learner>/<assignment>/, alone or inside its course folder."""

import re
from datetime import UTC

from embedgrade.core.unpack import READ_ERRORS, Entry
from embedgrade.lms.model import Contents, Format, Listing, Submission, claim
from embedgrade.lms.values import read_time

_FOLDER = "submitted"
_FILE = re.compile(r"(?P<learner>[^/]+)/(?P<assignment>[^/]+)/(?P<file>.*)", re.DOTALL)
_TIMESTAMP = "timestamp.txt"
_SECRET = "submission_secret.txt"


def read(listing: Listing) -> Contents | None:
    prefix = _FOLDER + "/"
    inside = [e.at(e.path[len(prefix) :]) for e in listing.entries if e.path.startswith(prefix)]
    matched, rest = claim(_FILE, inside or listing.entries)
    learners = {match["learner"] for match, _ in matched}
    stamped = {match["learner"] for match, _ in matched if match["file"] == _TIMESTAMP}
    # A folder may be named submitted/ and still hold plain folders, with work at any depth.
    named = (inside or listing.folder == _FOLDER) and all(
        entry.is_folder or "/" not in entry.path for entry in rest
    )
    if not matched or not (named or len(stamped) > len(learners) / 2):
        return None
    names = {match["assignment"]: match["assignment"] for match, _ in matched}
    # Without timestamps the learners may have named the folders, and a guess would drop the rest.
    wanted = listing.wanted if stamped else listing.wanted._replace(guesses=())
    assignment = wanted.choose(dict(sorted(names.items())), prefix)
    submissions: dict[str, Submission] = {}
    for match, entry in matched:
        if match["assignment"] == assignment:
            submission = submissions.setdefault(match["learner"], Submission(match["learner"]))
            if match["file"] == _TIMESTAMP:
                _stamp(submission, entry)
            elif match["file"] != _SECRET:
                submission.entries.append(entry.at(match["file"]))
    return Contents(list(submissions.values()), rest, assignment)


def _stamp(submission: Submission, timestamp: Entry) -> None:
    try:
        with timestamp.open() as stream:
            text = stream.read(100).decode().strip()
        if text:
            time = read_time(text)
            submission.submitted_at = time.replace(tzinfo=time.tzinfo or UTC)
    except READ_ERRORS:
        submission.flags.append(f"{_TIMESTAMP} holds no time that can be read.")


FORMAT = Format("nbgrader", read)
