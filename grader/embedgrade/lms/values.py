"""Numbers and times as people and LMSs write them."""

import re
import unicodedata
from datetime import datetime, time

from dateutil import parser

_END_OF_DAY = time(23, 59, 59)
_BEFORE_OFFSET = re.compile(r"(UTC|GMT)\s*(?=[+-]\d)")  # dateutil takes UTC+2 for -02:00


def read_number(text: str) -> float | None:
    """A number with a decimal point or comma, or None if the text is anything else."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace(",", ".")
    is_number = re.fullmatch(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)([eE][+-]?\d\d?)?", text)
    return float(text) if is_number else None


def show_number(number: float | None) -> str:
    return "" if number is None else f"{number + 0.0:.2f}".rstrip("0").rstrip(".")


def read_time(text: str) -> datetime:
    """A time, with a zone only if the text gives one. A date alone means the end of that day."""
    year_first, dotted = (bool(re.match(p, text)) for p in (r"\s*\d{4}", r"\s*\d\d?\.\d\d?\.\d{4}"))
    try:
        # What the text leaves out or leaves open differs between the two readings.
        first, second = (
            parser.parse(
                _BEFORE_OFFSET.sub("", text),
                default=default,
                dayfirst=dotted or (day_first and not year_first),
                tzinfos=_offset,
            )
            for default, day_first in (
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 3, 1), True),
            )
        )
        if first.date() == second.date() and 1970 < first.year < 3000:
            timed = first == second
            return first if timed else datetime.combine(first, _END_OF_DAY, first.tzinfo)
    except ValueError, ArithmeticError:
        pass
    raise ValueError(f"{text[:60]!r} is not a clear date. Write it like 2026-10-03 23:59.")


def time_or_none(text: str) -> datetime | None:
    try:
        return read_time(text)
    except ValueError:
        return None


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise ValueError("abbreviations such as CST name several zones")
    if seconds and abs(seconds) >= 24 * 3600:
        raise ValueError("no zone is that far from UTC")
    return seconds
