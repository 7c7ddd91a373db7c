"""Writing the output folder: whole files only, and never over one that `grade` did not write."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from embedgrade.classroom.store import Store, Written
from embedgrade.core.errors import UserError

_UNSAFE = re.compile(r"[^\w .,@+()-]")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def page_names(ids: Iterable[str]) -> dict[str, str]:
    """feedback/<id>.html where every system allows that name, and else a name with a hash."""
    folded = {key: unicodedata.normalize("NFKC", key).upper().casefold() for key in ids}
    counts = Counter(folded.values())
    names = {}
    for key, fold in folded.items():
        stem = _UNSAFE.sub("_", key).lstrip(" .-")[:50]
        if _DEVICE.match(stem):
            stem = "_" + stem
        if not key or stem != key or counts[fold] > 1:
            stem += "~" + hashlib.sha256(key.encode()).hexdigest()[:12]
        names[key] = f"feedback/{stem}.html"
    return names


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Output:
    """Files are drafted in scratch and moved into place together, once all of them are whole."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store
        earlier = store.written()
        self._earlier = {(file.name, file.recipe): file for file in earlier}
        self._our_digests = {file.digest for file in earlier}
        self._files: dict[str, Written] = {}
        self._drafts: dict[str, Path] = {}

    def require_free(self, names: Iterable[str]) -> None:
        """Stop if any of these files is someone else's, or has been edited since it was written."""
        paths = [self._folder / name for name in names]
        folders = {path.parent for path in paths} - {self._folder}
        blocked = [f for f in folders if f.is_symlink() or (f.exists() and not f.is_dir())]
        blocked = blocked or [p for p in paths if _is_there(p) and not self._is_ours(p)]
        if blocked:
            more = f" (and {len(blocked) - 1} more)" if len(blocked) > 1 else ""
            raise UserError(
                f"{blocked[0]}{more} is in the way: grade did not write it, or it has been edited "
                "since. Move it away or choose another --out. Your own scores and comments belong "
                "in overrides.csv."
            )

    def start_for_user(self, name: str, content: bytes) -> None:
        """Put a file in place if there is none. From then on it is the user's."""
        if not _is_there(self._folder / name):
            draft = self._store.scratch / name
            draft.write_bytes(content)
            draft.replace(self._folder / name)

    def add(self, name: str, content: bytes, recipe: str = "") -> None:
        self._new_draft(name).write_bytes(content)
        self._files[name] = Written(name, hashlib.sha256(content).hexdigest(), recipe)

    def add_unless_current(self, name: str, inputs: bytes, make: Callable[[], bytes]) -> None:
        """Spare the making of a file that is in place and was made from the same inputs."""
        recipe, path = hashlib.sha256(inputs).hexdigest(), self._folder / name
        earlier = self._earlier.get((name, recipe))
        if earlier and path.is_file() and _digest(path) == earlier.digest:
            self._files[name] = earlier
        else:
            self.add(name, make(), recipe)

    @contextmanager
    def stream(self, name: str) -> Iterator[IO[bytes]]:
        """Add a file that is too large to hold in memory."""
        draft = self._new_draft(name)
        with draft.open("wb") as stream:
            yield stream
        self._files[name] = Written(name, _digest(draft))

    def digest(self, name: str) -> bytes:
        return self._files[name].digest.encode()

    def path(self, name: str) -> Path:
        """Where the content of an added file can be read for now."""
        return self._drafts.get(name, self._folder / name)

    def commit(self, scores: dict[str, float | None]) -> None:
        self.require_free(self._drafts)
        # Recorded first, so that the next run knows both versions whenever this one dies.
        self._store.will_write(self._files.values())
        for name in {name for name, _ in self._earlier} - self._files.keys():
            if self._is_ours(self._folder / name):
                (self._folder / name).unlink()
        for name, draft in self._drafts.items():
            (self._folder / name).parent.mkdir(exist_ok=True)
            draft.replace(self._folder / name)
        self._store.finish(self._files.values(), scores)

    def _new_draft(self, name: str) -> Path:
        self._drafts[name] = self._store.scratch / f"draft-{len(self._drafts)}"
        return self._drafts[name]

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and not path.is_symlink() and _digest(path) in self._our_digests


def _is_there(path: Path) -> bool:
    return path.is_symlink() or path.exists()
