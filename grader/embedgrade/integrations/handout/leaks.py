"""Search a handout, as it will be written, for anything that learners must not get."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

from embedgrade.core.course import Course
from embedgrade.core.files import Files
from embedgrade.integrations.handout.pack import Hidden, Pack
from embedgrade.integrations.handout.packed import SUFFIX
from embedgrade.integrations.handout.packed_suite import PackedSuite
from embedgrade.loader.cells import Unreadable, is_notebook, read_cells

_FORBIDDEN = re.compile(r"/(authoring|classroom|demo|course/(checks|solutions|exercises))/")
_BLOCK = re.compile(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.S)
_TELLING = 60  # a shorter solution, such as `return table[ids]`, turns up in any code by chance
_DISTINCTIVE = 15  # and so does a shorter title


def find_leaks(files: Files, solutions: Files, pack: Pack, course: Course) -> Iterator[str]:
    """`files` has the wheel unpacked. `solutions` are all of the course's, chosen or not."""
    hidden = pack.hidden
    suites = {function + SUFFIX: PackedSuite.decode(data) for function, data in pack.suites.items()}
    for path, suite in suites.items():
        yield from (f"{path} holds {what}" for what in _hidden_parts(suite, hidden))
    blocks = {
        code: name
        for name, source in solutions.items()
        for block in _BLOCK.findall(source.decode().replace("\r\n", "\n"))
        if len(code := _squeeze(block)) >= _TELLING
    }
    # A hidden check may share its words with a public one, or with a lesson that warns of it.
    published = [check.title for suite in suites.values() for check in suite.checks]
    published += [m.summary + m.why for suite in suites.values() for m in suite.mistakes.values()]
    published += [f"{e.lesson}{e.stub}{e.hints}" for e in course.exercises]
    open_text = "\n".join(published)
    titles = [t for t in sorted(hidden.titles) if len(t) >= _DISTINCTIVE and t not in open_text]
    for path, content in files.items():
        text = _text(path, content)
        code = _squeeze(text)
        if _FORBIDDEN.search(path):
            yield f"{path} is for instructors only"
        yield from (f"{path} holds a solution from {blocks[b]}" for b in blocks if b in code)
        yield from (f"{path} names the hidden check {t!r}" for t in titles if t in text)


def _hidden_parts(suite: PackedSuite, hidden: Hidden) -> Iterator[str]:
    if any(check.hidden for check in suite.checks):
        yield "a hidden check"
    if hidden.requests[suite.function] & {
        bytes(c.request) for c in suite.examples + suite.practice
    }:
        yield "an input of a hidden check"
    if any(len(results) != len(suite.examples) for results in suite.outcomes.values()):
        yield "results on inputs that are not public"


def _text(path: str, content: bytes) -> str:
    if path.endswith(SUFFIX):
        with suppress(zlib.error):  # an instructor's own file may end in the same way
            content = zlib.decompress(content)
    text = content.decode(errors="replace")
    if is_notebook(path):
        with suppress(Unreadable):
            return "\n".join([*read_cells(path, content).values(), text])
    return text


def _squeeze(code: str) -> str:
    return "".join(re.sub(r"(?m)^\s*#.*", "", code).split())
