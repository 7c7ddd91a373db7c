"""The handout has fewer examples than the grader, and must not name more for that.

With ALL_SAMPLES=1 this covers every exercise, which takes minutes.
"""

import os

import pytest

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.integrations.handout.pack import pack_course
from embedgrade.integrations.handout.packed import read_packed
from embedgrade.learner.selfcheck import self_checker
from tests.proof import graded
from tests.samples import answers


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """Each sample, with the handout's result and the grader's."""
    settings = Settings(exercises=[] if os.environ.get("ALL_SAMPLES") else ["sgns"])
    full, folder = load_course(settings), tmp_path_factory.mktemp("packed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
        for name, content in pack_course(full, settings).files().items():
            (folder / name).write_bytes(content)
    samples = [sample for sample in answers() if sample.function in full.functions]
    with self_checker(*read_packed(folder)) as handout, self_checker(full, settings) as grader:
        both = zip(graded(samples, handout), graded(samples, grader), strict=True)
        return [(sample, public, whole) for (sample, public), (_, whole) in both]


def test_no_name_that_the_grader_would_not_give(compared):
    extra = {
        sample.place: names
        for sample, public, whole in compared
        if (names := set(public.mistakes) - set(whole.mistakes))
    }
    assert extra == {}


def test_most_mistakes_that_show_are_still_named(compared):
    showing = [(p, w) for _, p, w in compared if w.mistakes and p.status != "passed"]
    named = sum(bool(public.mistakes) for public, _ in showing)
    print(f"{len(compared)} samples; named {named} of the {len(showing)} that show")
    assert named >= 0.85 * len(showing) > 0


def test_right_answers_pass_and_points_add_up(compared):
    assert [s.place for s, public, _ in compared if s.right and public.status != "passed"] == []
    for _, public, whole in compared:
        assert public.max_score + public.unchecked == pytest.approx(whole.max_score, abs=0.011)
