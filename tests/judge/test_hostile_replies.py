"""Whatever a worker sends, the judge gives a verdict, and no points."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from embedgrade.core.plain import Token, encode
from embedgrade.core.protocol import Failure, Observation, decode_observation
from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.judge.score import Attempt, judge

COURSE = load_course(Settings())
DTYPES = st.sampled_from([bool, np.uint8, np.int64, np.uint64, np.float16, np.float64])
SHAPES = arrays.array_shapes(min_dims=0, min_side=0, max_side=4)
ATOMS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=3),
    st.binary(max_size=3),
    arrays.arrays(DTYPES, SHAPES),
)
PLAIN = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.text(max_size=2), inner, max_size=2)
        | st.builds(Token, st.sampled_from(["tuple", "x"]), inner)
    ),
    max_leaves=8,
)
FAILURES = st.none() | st.builds(
    Failure,
    st.lists(st.text(max_size=3), max_size=2),
    st.text(),
    st.just("a.py"),
    st.integers(-9, 9),
)


@pytest.mark.parametrize("function", COURSE.functions)
@settings(max_examples=12, derandomize=True, deadline=None)
@given(value=PLAIN, extra=PLAIN, failure=FAILURES, right_value=st.booleans())
def test_any_plain_data_is_judged(function, value, extra, failure, right_value):
    suite = COURSE.suite(function)
    replies = [
        Observation(
            case.expected.value if right_value else [value] * case.call.repeats or value,
            gradients=dict.fromkeys(case.expected.gradients, extra),
            final=dict.fromkeys(case.call.changes, extra),
            backward_failure=failure,
            printed="\x1b[2J",
        )
        for case in suite.examples
    ]
    seen = [decode_observation(encode(reply)) for reply in replies]
    result = judge(Attempt(suite, []).record(seen), 10, "", {"a.py": "line"})
    assert right_value or result.score <= 2
    assert "\x1b" not in repr(result).encode().decode("unicode_escape", "ignore")


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_reply_is_refused_or_judged(data):
    suite = COURSE.suite("lookup")
    reply = bytearray(encode(suite.examples[0].expected))
    for _ in range(data.draw(st.integers(1, 3))):
        reply[data.draw(st.integers(0, len(reply) - 1))] = data.draw(st.integers(0, 255))
    try:
        seen = decode_observation(reply)
    except Exception:  # which the session turns into a crash of that function
        return
    result = judge(Attempt(suite, []).record([seen] * len(suite.examples)), 10, "", {})
    assert result.score <= 2
