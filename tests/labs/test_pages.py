"""Each lab shows what it sets out to show, on a text whose structure is known."""

import math
import re

import pytest
import torch

from embedgrade.core.errors import UserError
from embedgrade.labs import context, contrastive


def rows(page, heading):
    """The first table under a heading, by the first cell of each row."""
    table = page.find("h2", string=re.compile(heading)).find_next("tbody")
    return {row.th.text: [cell.text for cell in row("td")] for row in table("tr")}


def number(page, pattern):
    return float(re.search(pattern.replace("#", r"([+-]?\d+(?:\.\d+)?)"), page.text)[1])


def test_word_vectors(lab, tmp_path):
    questions = tmp_path / "questions.txt"
    questions.write_text(": <i>kind</i>\nAA AB BA BB\naa ac ca cc\naa ac ca cc\naa ab ba unknown\n")
    page = lab("word-vectors", analogies=questions, words="Aa, ck")

    assert number(page, "it goes from #") == pytest.approx(6 * math.log(2), abs=1e-3)
    assert number(page, "Its loss starts at #") == pytest.approx(2 * math.log(2), abs=1e-3)
    assert number(page, "real pairs by #") > 0.3
    neighbours = rows(page, "Neighbours")
    assert list(neighbours) == ["aa", "ck"]
    for word, methods in neighbours.items():
        assert {other[0] for found in methods for other in found.split(", ")} == {word[0]}
    assert "<i>kind</i> (2)" in rows(page, "Analogies")
    assert "--words 'Aa, ck'" in page.footer.text
    assert "Cut short" not in page.text and "Do not trust" not in page.text


def test_gensim_reads_the_saved_vectors(call_gensim, lab, tmp_path):
    neighbours = rows(lab("word-vectors", words="aa"), "Neighbours")["aa"]
    for name, listed in zip(["sgns", "glove", "pca"], neighbours, strict=True):
        words, table = call_gensim("read_vectors", str(tmp_path / f"labs/{name}.vec"))
        assert call_gensim("find_similar", words, table, ["aa"], [], 1) == listed.split(", ")[:1]
        if name == "sgns":
            saved = torch.load(tmp_path / "labs/sgns.pt", weights_only=True)
            assert {word: index for index, word in enumerate(words)} == saved["stoi"]
            assert torch.allclose(torch.tensor(table), saved["table"], atol=1e-5)


def test_a_word_without_a_vector_is_refused(lab):
    with pytest.raises(UserError, match=r"Too rare .*: zebra"):
        lab("word-vectors", words="aa,zebra")


def test_a_narrower_pca_table_is_named(lab):
    page = lab("word-vectors", dim=20, seconds=0)
    assert "get 20 numbers each (16 from PCA)," in page.text


def test_swiss_roll_is_one_file_and_the_autoencoder_wins(lab):
    page = lab("swiss-roll")
    assert number(page, "Autoencoder: error #") < number(page, "PCA: error #") / 2
    links = [v for tag in page(True) for k, v in tag.attrs.items() if k.endswith(("href", "src"))]
    assert links and all(link.startswith(("#", "data:")) for link in links)


def test_contrastive(lab):
    page = lab("contrastive", corpus=None)  # topics without a word in common would stay apart
    assert number(page, "looking on, ends at #") == pytest.approx(math.log(64), abs=0.1)
    pushes = [float(row[-1].rstrip("%")) for row in rows(page, "Temperature").values()]
    assert pushes[0] > 3 * pushes[-1]
    for floor, loss, _ in rows(page, "False negatives").values():
        assert float(loss) > float(floor)


def test_no_collapse_is_promised_that_the_run_did_not_show():
    apart = contrastive.Run([1.0], torch.eye(contrastive.BATCH)[None])
    assert "have not all come to point" in contrastive._collapse(apart, apart).blocks[0]


@pytest.mark.parametrize(
    ("lexical", "words"), [(0.95, "beats both"), (0.8, "beats one of them"), (0.1, "beats neither")]
)
def test_the_place_of_bm25_is_told_as_it_is(lexical, words):
    assert context._standing(lexical, 0.4, 0.9) == words


def test_search(lab):
    page = lab("search")
    itself, mixed, aligned = (float(r[0].rstrip("%")) for r in rows(page, "Two spaces").values())
    assert itself == 100 and aligned > mixed
    assert float(rows(page, "Vectors against")["averaged vectors"][1]) > 0.9  # 10 hold the topic


def test_context(lab, monkeypatch):
    pytest.importorskip("transformers")
    monkeypatch.setattr(context, "QUERIES", 10)
    try:
        page = lab("context")
    except UserError as error:
        if "Cannot load the model" in str(error):
            pytest.skip("the models cannot be downloaded")
        raise
    assert number(page, "same sense have a cosine of #") > number(page, "different senses #") + 0.1
    assert list(rows(page, "Search")) == ["BM25", "plain model", "tuned model"]
