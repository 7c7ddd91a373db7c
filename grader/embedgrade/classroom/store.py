"""The output folder's private part: the lock, the seed, and what earlier runs did."""

import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from embedgrade.core.errors import UserError
from embedgrade.core.verdict import Verdict
from embedgrade.worker.scratch import remove

PRIVATE, DATABASE = ".embedgrade", "state.sqlite"
# Exclusive mode makes the database the lock, which the system frees however the process ends.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS verdicts (key TEXT PRIMARY KEY, verdict BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS written (name TEXT, digest TEXT, recipe TEXT);
CREATE TABLE IF NOT EXISTS scores (id TEXT PRIMARY KEY, score REAL);
COMMIT;
"""
_decode = msgspec.msgpack.Decoder(Verdict).decode


class Written(NamedTuple):
    """A file that a run may have left in the output folder."""

    name: str
    digest: str
    recipe: str = ""  # a digest of all that it was made from


class Store:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self._folder, self._database = folder, database
        self.scratch = folder / "scratch"

    def seed(self, chosen: int | None) -> int:
        """The chosen seed, or else the first run's. A kept seed is never replaced."""
        path = self._folder / "seed"
        if not path.exists():
            draft = self.scratch / "seed"
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "w") as stream:
                print(secrets.randbits(128) if chosen is None else chosen, file=stream, flush=True)
                os.fsync(stream.fileno())
            draft.replace(path)
        try:
            return int(path.read_bytes()) if chosen is None else chosen
        except ValueError as error:
            raise UserError(f"{path} is damaged. Delete it to grade with a new seed.") from error

    def keys(self) -> set[str]:
        return {key for (key,) in self._database.execute("SELECT key FROM verdicts")}

    def verdict(self, key: str) -> Verdict:
        rows = self._database.execute("SELECT verdict FROM verdicts WHERE key = ?", (key,))
        return _decode(zlib.decompress(rows.fetchone()[0]))

    def keep(self, key: str, verdict: Verdict) -> None:
        packed = zlib.compress(msgspec.msgpack.encode(verdict), level=1)
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", (key, packed))

    def written(self) -> list[Written]:
        return [Written(*row) for row in self._database.execute("SELECT * FROM written")]

    def will_write(self, files: Iterable[Written]) -> None:
        with self._database:
            self._database.executemany("INSERT INTO written VALUES (?, ?, ?)", files)

    def scores(self) -> dict[str, float | None]:
        """The scores of the last run that ended."""
        return dict(self._database.execute("SELECT id, score FROM scores"))

    def finish(self, files: Iterable[Written], scores: dict[str, float | None]) -> None:
        with self._database:
            self._database.execute("DELETE FROM written")
            self._database.executemany("INSERT INTO written VALUES (?, ?, ?)", files)
            self._database.execute("DELETE FROM scores")
            self._database.executemany("INSERT INTO scores VALUES (?, ?)", scores.items())


@contextmanager
def open_store(out: Path) -> Iterator[Store]:
    """Hold the output folder for one run, with no scratch left from before or afterwards."""
    folder = out.absolute() / PRIVATE
    path = folder / DATABASE
    try:
        out.mkdir(parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript(_SCHEMA)
            store = Store(folder, database)
            _remove(store.scratch)
            store.scratch.mkdir(exist_ok=True)
            try:
                yield store
            finally:
                _remove(store.scratch)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UserError(f"Another run is grading into {out}. Wait for it to end.") from error
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise UserError(f"{path} is damaged. Delete it to grade everyone again.") from error
        raise _cannot_write(out, error) from error
    except OSError as error:
        raise _cannot_write(out, error) from error


def _cannot_write(out: Path, error: Exception) -> UserError:
    return UserError(
        f"Cannot write to {out}: {error}. "
        "Once that is put right, the same command goes on from what is already graded."
    )


def _remove(scratch: Path) -> None:
    if scratch.is_symlink():  # what it leads to is not ours to empty
        scratch.unlink()
    # The workers of a run that was killed may still be clearing it themselves.
    for _ in range(3):
        with suppress(OSError):
            remove(scratch)
