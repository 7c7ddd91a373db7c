"""Opening a download, zipped or unpacked, and recognising its format."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from embedgrade.core.errors import UserError
from embedgrade.core.unpack import READ_ERRORS, Entry, list_folder, list_zip
from embedgrade.lms import folders
from embedgrade.lms.model import Contents, Format, Listing, Submission, Wanted, may_hold_code
from embedgrade.lms.registry import FORMATS

_MAX_WRAPPERS = 4


class Download(NamedTuple):
    format: Format
    submissions: list[Submission]  # listed, not yet read
    unclaimed: list[str]
    assignment: str


@contextmanager
def open_download(path: Path, wanted: Wanted, skip: Iterable[Path] = ()) -> Iterator[Download]:
    """List who handed in what. The files can be read until the context ends."""
    root = path.resolve()
    if root.is_dir():
        others = (other.resolve() for other in skip)
        inside = frozenset(p.relative_to(root).as_posix() for p in others if root in p.parents)
        yield _recognise(path, Listing(list(list_folder(root, inside)), root.name, wanted))
        return
    if not root.is_file():
        raise UserError(f"There is no folder or zip at {path}.")
    try:
        archive = zipfile.ZipFile(root)
    except READ_ERRORS as error:
        raise UserError(f"Cannot open {path} as a zip. Was it fully downloaded? {error}") from error
    with archive:
        yield _recognise(path, Listing(list_zip(archive), root.stem, wanted))


def _recognise(path: Path, listing: Listing) -> Download:
    plain, plain_strays = listing, list[Entry]()
    strays: list[Entry] = []
    for depth in range(_MAX_WRAPPERS):
        for lms in FORMATS:
            if contents := lms.read(listing):
                return _download(path, lms, contents, strays)
        if not (unwrapped := _unwrap(listing)):
            break
        listing, beside = unwrapped
        strays = strays + beside
        if folders.is_wrapper(listing.entries, tops_a_zip=depth == 0 and path.is_file()):
            plain, plain_strays = listing, strays
    return _download(path, folders.FORMAT, folders.read(plain), plain_strays)


def _unwrap(listing: Listing) -> tuple[Listing, list[Entry]] | None:
    """What is in the only folder, and the files beside it, unless one of those may be work."""
    beside = [entry for entry in listing.entries if "/" not in entry.path]
    inside = [entry for entry in listing.entries if "/" in entry.path]
    names = {entry.path.partition("/")[0] for entry in inside}
    if len(names) != 1 or any(map(may_hold_code, beside)):
        return None
    entries = [entry.at(path) for entry in inside if (path := entry.path.partition("/")[2])]
    return Listing(entries, names.pop(), listing.wanted), beside


def _download(path: Path, lms: Format, contents: Contents, strays: list[Entry]) -> Download:
    if not contents.submissions:
        raise UserError(
            f"{path} holds no submissions. Give an LMS download, "
            "or a folder with one subfolder or zip for each learner."
        )
    unclaimed = sorted(e.path for e in contents.unclaimed + strays if not e.is_folder)
    return Download(lms, contents.submissions, unclaimed, contents.assignment)
