"""Parse as much as can be parsed: a syntax error costs only the top-level block that holds it."""

import ast
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice

_MAX_REPAIRS = 200
_MAX_STEPS_BACK = 20
_BLOCK_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_TIMED = re.compile(r"^(\s*)%time +")
_RUN = re.compile(r"""%run +(?:-i +)?["']?(?:\S*/)?([A-Za-z_]\w*)(?:\.py|\.ipynb)?["']? *$""", re.A)
_MAGIC = re.compile(r"^(\s*+)(?:(?:[\w, ]+= *)?[!%]+ ?[\w./]|\?|[\w.]+\?+$|(?:pip|conda|cd) \S)")


@dataclass(frozen=True)
class Broken:
    """A block that is not Python."""

    first_line: int
    text: str
    error_line: int
    message: str


def parse_blocks(text: str) -> Iterator[ast.stmt | Broken]:
    lines = text.split("\n")
    start = 0
    for _ in range(_MAX_REPAIRS):
        parsed = _parse(lines, start, len(lines))
        if isinstance(parsed, list):
            yield from parsed
            return
        at = min(max((parsed.lineno or 0) - 1, start), len(lines) - 1)
        # Only a line that Python rejects is taken for a magic: `% 2` may continue an expression.
        if _TIMED.match(lines[at]):
            lines[at] = _TIMED.sub(r"\1", lines[at])
        elif run := _RUN.match(lines[at]):
            lines[at] = f"from {run[1]} import *"
        elif magic := _MAGIC.match(lines[at]):
            lines[at] = f"{magic[1]}pass"
        else:
            start = yield from _cut_out(lines, start, at)
    yield Broken(start + 1, "\n".join(lines[start:]), start + 1, "too many errors to read on")


def _cut_out(lines: list[str], start: int, at: int) -> Generator[ast.stmt | Broken, None, int]:
    """Yield what precedes the error at line `at`, then one more block. Return where to go on."""
    # An open quote or bracket is reported late, so step back until what precedes it parses.
    starts = (i for i in range(at, start, -1) if _BLOCK_START.match(lines[i]))
    for candidate in islice(starts, _MAX_STEPS_BACK):
        if isinstance(before := _parse(lines, start, candidate), list):
            yield from before
            start = candidate
            break
    later = range(start + 1, len(lines))
    ends = (i for i in later if _BLOCK_START.match(lines[i]) and not lines[i - 1].startswith("@"))
    end = next(ends, len(lines))
    block = _parse(lines, start, end)
    if isinstance(block, list):
        yield from block
    else:
        yield Broken(start + 1, "\n".join(lines[start:end]), block.lineno or start + 1, block.msg)
    return end


def _parse(lines: list[str], start: int, end: int) -> list[ast.stmt] | SyntaxError:
    try:
        return ast.parse("\n" * start + "\n".join(lines[start:end])).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("it is nested too deeply", ("", start + 1, 0, ""))
