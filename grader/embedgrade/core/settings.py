"""course.toml: the instructor's choices."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from embedgrade.core.errors import UserError

Points = Annotated[float, Meta(ge=0, le=1e6)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """What one function may use."""

    seconds: Annotated[float, Meta(gt=0, le=3600)] = 5
    memory_mb: Annotated[int, Meta(ge=64, le=1 << 20)] = 1024


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    """The deadline, and what it costs to miss it."""

    deadline: Any  # a TOML date or time, or the same in quotes
    timezone: str = ""  # of the deadline, of extensions and of the times in a download
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0  # of the maximum, per day begun
    max_percent: Annotated[float, Meta(ge=0, le=100)] = 100
    grace_minutes: Annotated[int, Meta(ge=0, le=100_000)] = 0


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = "Embeddings"
    exercises: list[str | int] = []  # names or numbers; none means all
    exercise_folders: list[str] = []  # the instructor's own exercises
    public: Literal["default", "all"] = "default"
    points: dict[str, Points] = {}  # by function
    questions: dict[str, Points] = {}  # the written questions that count
    limits: Limits = Limits()
    late: Late | None = None


def read_settings(path: Path | None = None) -> Settings:
    """Read `path`, or else course.toml in the current folder if there is one."""
    if path is None:
        path = Path("course.toml")
        if not path.exists():
            if Path("course.toml.txt").exists():  # as Notepad saves it
                raise UserError("Rename course.toml.txt to course.toml, or it would be ignored.")
            return Settings()
    try:
        settings = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings)
    except UnicodeError as error:
        raise UserError(f"Cannot read {path}: save it as UTF-8.") from error
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UserError(f"Cannot read {path}: {error}.{_advice(str(error))}") from error
    folders = [str((path.parent / folder).resolve()) for folder in settings.exercise_folders]
    return msgspec.structs.replace(settings, exercise_folders=folders)


def _advice(problem: str) -> str:
    if not (key := re.search(r"unknown field `(\w+)`", problem)):
        return ""
    if key[1] in Settings.__struct_fields__:
        return " Move that line above the first [table]."
    keys = [name for table in (Settings, Limits, Late) for name in table.__struct_fields__]
    return "".join(f" Did you mean {name}?" for name in get_close_matches(key[1], keys, n=1))
