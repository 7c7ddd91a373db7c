"""Texts, questions and judged queries, as people bring them."""

import gzip
import json
import sys

import pytest

from embedgrade.core.errors import UserError
from embedgrade.labs.analogies import read_questions
from embedgrade.labs.corpus import Text, make_corpus, read_corpus, words_of
from embedgrade.labs.queries import Query, Task, hold_out, read_task
from embedgrade.labs.ranking import bm25


def test_words():
    assert words_of("Don’t re-use Cafe\u0301_2, हिन्दी!") == ["don't", "re", "use", "café", "हिन्दी"]


def test_a_text_reads_the_same_however_it_was_saved(topics, tmp_path):
    windows = b"\xef\xbb\xbf" + topics.read_bytes().replace(b"\n", b"\r\n")
    (tmp_path / "text.gz").write_bytes(gzip.compress(windows))
    assert read_corpus(tmp_path / "text.gz").passages == read_corpus(topics).passages


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "café".encode("latin-1"), "not UTF-8"),
        ("a.gz", b"plain", "Cannot read"),
        ("a.txt", b"Too short. " * 5000, "only 100 words"),
    ],
)
def test_a_bad_text_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_corpus(tmp_path / name)


def test_the_default_text_is_read_without_importing():
    before = set(sys.modules)
    corpus = read_corpus(None)
    assert corpus.size > 200_000
    assert any("turtle" in words for words in corpus.word_lists)
    assert not {"turtle", "antigravity", "this"} & (set(sys.modules) - before)


@pytest.mark.parametrize("full_stop", [".", ""])
def test_held_out_queries_are_in_no_passage_and_no_training_text(topics, full_stop):
    text = topics.read_text().replace(".", full_stop)
    task, training = hold_out(make_corpus("twice", [text, text]), 50)
    seen = [*training, *(passage.words for passage in task.passages.values())]
    everything = "|".join(map(" ".join, seen))
    assert len(task.queries) == 50
    assert not any(" ".join(query.text.words) in everything for query in task.queries)


def test_bm25_prefers_rare_words_and_short_passages():
    texts = {"common": "the the the", "long": "owl the a b c d", "short": "owl the", "none": "x"}
    task = Task("", {name: Text.of(text) for name, text in texts.items()}, [])
    assert bm25(task)(Query(Text.of("The owl?"), {})) == ["short", "long", "common"]


@pytest.fixture
def judged(tmp_path, topics):
    folder = tmp_path / "judged"
    folder.mkdir()
    lines = topics.read_text().splitlines()
    passages = [{"id": i, "text": f"<script> {line}"} for i, line in enumerate(lines)]
    queries = [
        {"id": "q", "split": "dev", "text": lines[3]},
        {"id": "empty", "split": "dev", "text": "?"},
        {"id": "later", "split": "test", "text": lines[5]},
    ]
    for name, entries in (("passages", passages), ("queries", queries)):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, entries)))
    (folder / "qrels-dev.tsv").write_text("query\tpassage\tgrade\nq\t3\t2\nq\t4\t0\nempty\t1\t1\n")
    (folder / "qrels-test.tsv").write_text("later\t5\t1\n")
    return folder


def test_judged_queries_keep_to_their_split(judged):
    assert [q.grades for q in read_task(judged, "").queries] == [{"3": 2, "4": 0}, {"1": 1}]
    assert [q.relevant for q in read_task(judged, "test").queries] == [["5"]]


def test_search_takes_judged_queries(lab, judged):
    page = lab("search", queries=judged, corpus=None, epochs=1)
    assert [cell.text for cell in page.tbody.tr("td")] == ["0.50"] * 4  # BM25 finds one of two
    assert not page("script")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("qrels-dev.tsv", "q\t3\t1\nq\t999\t1", "line 2: 999 is not in split dev"),
        ("qrels-dev.tsv", "q 3 1", "line 1: expected"),
        ("qrels-dev.tsv", "q\t3\t0", "no passage as relevant"),
        ("queries.jsonl", '{"id": "q"}', "line 1: .*`text`"),
    ],
)
def test_bad_judgments_are_named(judged, name, content, message):
    (judged / name).write_text(content)
    with pytest.raises(UserError, match=message):
        read_task(judged, "")


def test_an_analogys_words_are_spelled_as_the_texts_are(tmp_path):
    line = "Cafe\u0301 don’t ﬁle x"
    (tmp_path / "q.txt").write_text(line, "utf-8")
    assert read_questions(tmp_path / "q.txt")[0].words == words_of(line)


@pytest.mark.parametrize("line", ["man woman king", "man man man man"])
def test_a_bad_analogy_is_named(tmp_path, line):
    (tmp_path / "q.txt").write_text(f": family\n\n{line}\n")
    with pytest.raises(UserError, match="line 3: expected four words"):
        read_questions(tmp_path / "q.txt")
