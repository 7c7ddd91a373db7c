import subprocess
import sys

import pytest
from playwright.sync_api import expect

from embedgrade.core.results import Override
from embedgrade.core.verdict import Example, Verdict
from embedgrade.reports.feedback import feedback_page, verdict_fragment
from embedgrade.reports.rendering import counted, points, prose
from tests.reports.browser import PHONE, overflows, watched_page
from tests.reports.made_up import (
    AVERAGED,
    COURSE,
    MARKUP,
    SUMMED,
    result,
    student,
    student_full_of,
)

MIXED = {
    "sgns_loss": result("sgns_loss", "failed", AVERAGED, lesson="sgns.md, on `sgns_loss`"),
    "info_nce": result("info_nce", "missing", message="No function named `info_nce` was found."),
}


@pytest.fixture
def read(show, page):
    def text_of(learner):
        show(feedback_page(learner, "Embeddings", COURSE))
        return " ".join(page.inner_text("body").split())

    return text_of


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Use `a < b`.", "Use <code>a &lt; b</code>."),
        ("one ` alone & <b>", "one ` alone &amp; &lt;b&gt;"),
        ("`a`, `b`", "<code>a</code>, <code>b</code>"),
    ],
)
def test_backticks_mark_code_and_nothing_else_is_markup(text, html):
    assert prose(text) == html


def test_numbers_carry_no_needless_digits():
    values = [100, 0, 0.1 + 0.2, 61.5, -0.001, 1e6]
    assert [points(value) for value in values] == ["100", "0", "0.3", "61.5", "0", "1000000"]
    assert [counted(n, "point") for n in (1, 0.25, 10)] == ["1 point", "0.25 points", "10 points"]


def test_a_named_mistake_leads_with_its_reason_example_and_lesson(read, page):
    text = read(student(1, MIXED))
    in_order = [
        "21 / 28",
        "5 of 7 functions passed, 1 needs work, 1 not started.",
        "You averaged the K negatives. Each counts in full.",
        "Call (all scores zero and K = 4)",
        "Expected tensor(3.4657) Got tensor(1.3863)",
        "sgns.md, on sgns_loss",
        "Not started info_nce",
        "one_hot",
    ]
    places = [text.index(part) for part in in_order]
    assert places == sorted(places)
    expect(page.locator(".eg-card")).to_have_count(1)
    expected, got = (side.bounding_box() for side in page.locator(".eg-pair pre").all())
    assert expected["y"] == got["y"]


def test_checks_open_without_javascript(browser):
    with watched_page(browser, java_script_enabled=False) as page:
        page.set_content(feedback_page(student(1, MIXED), "Embeddings", COURSE))
        for opener, title in [("1 of 2 checks", "3 of sgns_loss"), ("one_hot", "3 of one_hot")]:
            check = page.locator("li", has_text=title)
            expect(check).to_be_hidden()
            page.locator("summary", has_text=opener).click()
            expect(check).to_be_visible()


def test_print_shows_the_checks_of_a_wrong_answer(read, page):
    page.emulate_media(media="print")
    assert "Promise 3 of sgns_loss hidden 0 / 3" in read(student(1, MIXED))


def test_two_mistakes_with_one_example_show_it_once(read):
    text = read(student(1, {"sgns_loss": result("sgns_loss", "failed", AVERAGED, SUMMED)}))
    assert text.count("tensor(3.4657)") == 1
    assert "You averaged" in text
    assert "You summed" in text


def test_an_unnamed_failure_shows_its_relation_or_the_learners_line(read):
    halved = Example("lookup(t)", "2", "1", "It is wrong.", relation="Yours is half.")
    raised = Example("one_hot(i)", "2", "KeyError", "It raised.", place="a.py, line 3", line="d[k]")
    answers = {
        "lookup": result("lookup", "failed", example=halved),
        "one_hot": result("one_hot", "error", example=raised),
        "info_nce": result("info_nce", "timeout", message="It ran for 5 s."),
    }
    text = read(student(1, answers))
    assert "It is wrong. Yours is half." in text
    assert "Got KeyError a.py, line 3 d[k]" in text
    assert "Timed out 0 / 4 It ran for 5 s." in text


def test_raw_score_overrides_and_penalty_stand_apart(read):
    overrides = [Override("sgns_loss", 3, "Nearly."), Override("why-negatives", 2.5)]
    text = read(student(1, MIXED, score=24, overrides=overrides, late=True, late_penalty=1.5))
    assert (
        "Automatic checks 21 sgns_loss, changed by the instructor from 1 to 3 +2 "
        "why-negatives, marked by the instructor +2.5 Late penalty −1.5 Score 24"
    ) in text
    assert "comment on sgns_loss Nearly." in text
    assert "Your instructor changed this score to 3." in text


def test_a_fault_is_not_a_zero(read, page):
    fault = {"raw_score": None, "functions": {}, "fault": "The upload was refused."}
    assert "The upload was refused. This is not a zero." in read(student(1, score=None, **fault))
    expect(page.locator(".eg-score")).to_have_text("Not graded")
    text = read(student(1, score=20, overrides=[Override("total", 20)], **fault))
    assert "20 / 28" in text
    assert "not a zero" not in text


def test_a_learners_text_stays_text(show, page):
    learner = student_full_of(MARKUP)
    verdict = Verdict(learner.functions, learner.notes, learner.flags)
    for html in (feedback_page(learner, MARKUP, COURSE), verdict_fragment(verdict, COURSE)):
        show(html)
        expect(page.locator("img, u, script")).to_have_count(0)
        assert page.locator("pre").first.text_content() == MARKUP


def test_long_text_does_not_widen_a_phone(read, page):
    page.set_viewport_size(PHONE)
    read(student_full_of("W" * 300))
    assert not overflows(page)


def test_the_fragment_says_what_is_unchecked_and_why_a_function_is_missing(show, page):
    verdict = Verdict({"one_hot": result("one_hot", unchecked=2.5)})
    assert "2.5 more points" in verdict_fragment(verdict, COURSE)
    show(verdict_fragment(Verdict({"info_nce": MIXED["info_nce"]}), COURSE))
    assert "No function named info_nce was found." in page.inner_text("body")
    assert "Not checked here" not in page.inner_text("body")


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white")])
def test_the_fragment_follows_the_theme_and_styles_nothing_else(show, page, paper, ink):
    host = f"<body style='background:{paper};color:{ink}'><p>a<pre>b</pre><code>c</code><b>d</b>"
    looks = "[...document.querySelectorAll('body, body > p, body > pre, body > code, body > b')]"
    looks += ".map(getComputedStyle).map((s) => [s.font, s.color, s.margin, s.background])"
    show(host)
    before = page.evaluate(looks)
    show(host + verdict_fragment(Verdict(MIXED), COURSE))
    assert page.evaluate(looks) == before
    expect(page.locator(".eg-lead").first).to_have_css("color", before[0][1])


def test_feedback_needs_neither_the_class_page_nor_torch():
    code = "import sys, embedgrade.reports.feedback; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "embedgrade.reports.overview", "embedgrade.reports.survey"} & set(modules)
