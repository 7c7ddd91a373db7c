import pytest
from playwright.sync_api import expect

from embedgrade.core.results import Results
from embedgrade.reports.overview import write_class_page
from tests.reports.browser import PHONE, overflows
from tests.reports.made_up import (
    AVERAGED,
    COURSE,
    EXAMPLE,
    MARKUP,
    large_class,
    result,
    student,
    student_full_of,
)

UNNAMED = {"lookup": result("lookup", "failed", example=EXAMPLE, behaviour="a")}
NAMED = {"sgns_loss": result("sgns_loss", "failed", AVERAGED)}
CLASS = Results(
    title="Embeddings",
    students=[
        student(10, NAMED | UNNAMED),
        student(2, NAMED, feedback="feedback/a #1%.html"),
        student(3, UNNAMED | {"info_nce": result("info_nce", "timeout")}, group="Team Blue"),
        student(4, name="Sámple Zoë"),
        student(5, score=None, raw_score=None, functions={}, fault="The upload was refused."),
    ],
    absent=["Sample Learner 6"],
    unclaimed=["stray.py"],
)


@pytest.fixture
def class_page(show, page):
    show(write_class_page(CLASS, COURSE))
    return page


def ids(page):
    return page.locator("#rows small").all_inner_texts()


def test_the_summary_names_mistakes_absentees_and_who_needs_a_look(class_page):
    expect(class_page.locator(".figures a")).to_have_text(
        ["4 graded", "23.5 median of 28", "2 to look at", "1 absent", "1 unclaimed"]
    )
    expect(class_page.locator("#mistakes summary")).to_contain_text(["50% of the class"])
    expect(class_page.locator(".case p")).to_contain_text(["was refused", "Timed out: info_nce"])
    expect(class_page.locator("#absent")).to_contain_text("Sample Learner 6")
    expect(class_page.locator("#unclaimed")).to_contain_text("stray.py")
    expect(class_page.locator("#rows .total")).to_have_text(["25", "21", "not graded", "22", "28"])


def test_every_figure_leads_to_its_learners(class_page):
    for section, expected in [("#mistakes", ["s2", "s10"]), ("#alike", ["s3", "s10"])]:
        class_page.click(f"{section} summary")
        expect(class_page.locator(f"{section} .link")).to_have_count(2)
        class_page.click(f"{section} .chip")
        assert ids(class_page) == expected
    for button, expected in [
        (".histogram button >> nth=7", ["s3", "s10"]),
        ("[data-unpassed=info_nce]", ["s3"]),
        ("text=Only those to look at", ["s3", "s5"]),
        ("#filter", ["s2", "s3", "s5", "s10", "s4"]),
    ]:
        class_page.click(button)
        assert ids(class_page) == expected


def test_search_finds_names_ids_groups_and_mistakes(class_page):
    for query, expected in [
        ("zoe sample", ["s4"]),
        ("S10", ["s10"]),
        ("blue", ["s3"]),
        ("averaged", ["s2", "s10"]),
        ("nobody", []),
    ]:
        class_page.fill("#search", query)
        assert ids(class_page) == expected


def test_headings_sort_both_ways(class_page):
    score = class_page.get_by_role("columnheader", name="Score", exact=True)
    score.click()
    assert ids(class_page) == ["s5", "s3", "s10", "s2", "s4"]
    score.click()
    assert ids(class_page) == ["s4", "s2", "s10", "s3", "s5"]
    expect(score).to_have_attribute("aria-sort", "descending")
    class_page.get_by_role("columnheader", name="sgns_loss").click()
    assert ids(class_page) == ["s5", "s2", "s10", "s3", "s4"]


def test_the_keyboard_reaches_a_learners_code_and_comes_back(class_page):
    keyboard = class_page.keyboard
    keyboard.type("/averaged\n")
    for _ in range(5):
        keyboard.press("ArrowRight")
    expect(class_page.locator("#readout")).to_contain_text("sgns_loss: Needs work, 1 of 4. You av")
    keyboard.press("Enter")
    expect(class_page.locator("#learner-name")).to_have_text("Sample Learner 2")
    expect(class_page.locator("#work")).to_be_focused()
    expect(class_page.locator(".answer").first).to_contain_text("def sgns_loss(x):")
    keyboard.press("ArrowRight")
    expect(class_page.locator("#learner-name")).to_have_text("Sample Learner 10")
    expect(class_page.locator(".answer[open] > summary code")).to_have_text(["sgns_loss", "lookup"])
    keyboard.press("Escape")
    expect(class_page.locator("#grid")).to_be_focused()
    expect(class_page.locator("#readout")).to_contain_text("Sample Learner 10")


def test_code_stands_beside_the_verdict_with_a_link_to_the_feedback(class_page, tmp_path):
    class_page.click("#rows .eg-failed >> nth=0")
    expect(class_page.locator("dialog")).to_be_visible()
    verdict, code = class_page.locator(".answer[open] .sides > div").all()
    assert verdict.bounding_box()["y"] == code.bounding_box()["y"]
    link = class_page.evaluate("document.getElementById('feedback').href")
    assert link == (tmp_path / "feedback/a #1%.html").as_uri()


def test_a_learners_text_stays_text(show, page):
    students = [student_full_of(MARKUP), student_full_of(MARKUP)]
    students[0].feedback = "javascript:alert(1)"
    show(write_class_page(Results(title=MARKUP, students=students, absent=[MARKUP]), COURSE))
    for section in ("#mistakes", "#alike"):
        page.click(f"{section} summary")
        page.click(f"{section} .chip")
    page.keyboard.press("Enter")
    expect(page.locator("#learner-name")).to_have_text(MARKUP)
    expect(page.locator(".answer", has_text="sgns_loss").locator("pre").last).to_have_text(MARKUP)
    expect(page.locator("img, u")).to_have_count(0)
    assert page.evaluate("document.getElementById('feedback').protocol") == "file:"


def test_long_text_does_not_widen_a_phone(show, page):
    page.set_viewport_size(PHONE)
    word = "W" * 200
    results = Results(title=word, students=[student_full_of(word)], unclaimed=[word])
    show(write_class_page(results, COURSE))
    page.click("#mistakes summary")
    page.click("#mistakes .chip")
    assert not overflows(page)


@pytest.mark.parametrize("students", [[], CLASS.students[:1], CLASS.students[-1:]])
def test_a_class_with_one_score_or_none(show, page, students):
    show(write_class_page(Results(title="Embeddings", students=students), COURSE))
    expect(page.locator("#shown")).to_have_text(f"{len(students)} of {len(students)}")


def test_a_large_class_builds_only_the_rows_in_sight(show, page):
    show(write_class_page(large_class(2000), COURSE))
    page.locator("#grid").evaluate("grid => grid.scrollTop = grid.scrollHeight / 2")
    expect(page.locator("#rows")).to_contain_text("Sample Learner 1010 ")
    page.locator("#grid").press("Control+End")
    expect(page.locator("#active")).to_be_in_viewport()
    assert page.locator("#rows > div").count() < 60
    page.keyboard.press("Enter")
    expect(page.locator(".answer").first).to_contain_text("return x + 2000")


def test_print_has_rows_beyond_those_in_sight(show, page):
    show(write_class_page(large_class(120), COURSE))
    page.evaluate("addEventListener('beforeprint', () => self.printed = rows.children.length)")
    page.pdf()
    assert page.evaluate("printed") == 120
