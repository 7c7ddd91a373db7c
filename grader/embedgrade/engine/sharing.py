"""Let the lanes of one run share what the known mistakes return, so that each is run once."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from embedgrade.core.course import Course
from embedgrade.core.plain import encode
from embedgrade.core.protocol import Observation, decode_observation
from embedgrade.core.suite import Slips, Suite


def sharing_outcomes(course: Course, folder: Path) -> Course:
    return replace(course, suite=cache(lambda name: _sharing(course.suite(name), folder)))


def _sharing(suite: Suite, folder: Path) -> Suite:
    @cache
    def outcome(slips: Slips, index: int) -> Observation:
        if not slips:
            return suite.outcome(slips, index)
        path = folder / hashlib.sha256(encode((suite.function, slips, index))).hexdigest()
        with suppress(OSError, msgspec.DecodeError):  # not there, or only half of it so far
            return decode_observation(path.read_bytes())
        seen = suite.outcome(slips, index)
        with suppress(OSError), path.open("xb") as file:
            file.write(encode(seen))
        return seen

    return replace(suite, outcome=outcome)
