"""Learners' Markdown, through the renderer that formgrader uses."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html

from embedgrade.integrations.nbgrader.inert import inert_markdown

PIECES = [
    *"<>[]()!$`\\\n\t #*:&|\"'",
    *("<b x=1>", "<iframe>", "</pre>", "<!--", "```", "~~~", "$$", "\n\n", "# ", "&lt;", "mermaid"),
    *("[a](//x)", "![a](//x)", "[a]: //x", "[a]", "<x:y>", r"\href{//x}{a}", r"\begin{align}"),
    *(r"\end{align}", "![a](attachment:a)", "img src=x"),
]


def shown(text, attachments=None):
    return BeautifulSoup(markdown2html(inert_markdown(text, attachments)), "html.parser")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("See https://example.org/a.")
@example("<![a](attachment:a)iframe>")
@example(r"$\\\href{//x}{a}$")
def test_nothing_becomes_a_tag_a_link_or_a_tex_link(text):
    page = shown(text)
    assert not page.select("b, iframe, img, div, a:not(.anchor-link)")
    for literal in page.select("pre"):  # MathJax skips these
        literal.extract()
    assert "\\href" not in page.get_text()


def test_prose_and_formulas_are_still_rendered():
    page = shown(r"*So* $\frac{\partial \ell}{\partial s} = \sigma(s) - 1<0$")
    assert page.em.text == "So"
    assert not page.pre
    assert r"\sigma(s) - 1< 0$" in page.get_text()


def test_other_text_shows_exactly_as_typed():
    text = "$\\def\\a{b}$\n\n  <script>x</script> _ä_ &amp;"
    assert shown(text).pre.text == text


@pytest.mark.parametrize(
    ("bundle", "pictures"),
    [
        ({"image/png": "AAAA\nBB=="}, 1),
        ({"image/png": 'A" onerror="x'}, 0),
        ({"image/svg+xml": "AAAA"}, 0),
        ("AAAA", 0),
    ],
)
def test_only_plain_pasted_pictures_are_kept(bundle, pictures):
    assert len(shown("![](attachment:a.png)", {"a.png": bundle}).select("img")) == pictures
