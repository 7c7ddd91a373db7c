"""The lab `search`: averaged word vectors against a lexical baseline, and two spaces aligned."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from embedgrade.labs.bench import Bench
from embedgrade.labs.corpus import make_corpus
from embedgrade.labs.counting import project
from embedgrade.labs.page import Page, Picture, Section, Table
from embedgrade.labs.pictures import BLUE, GREY, ORANGE, label_points, picture
from embedgrade.labs.queries import Task, hold_out, read_task
from embedgrade.labs.ranking import BM25, Ranker, Rankings, bm25, by_cosine, rank_all

QUERIES = 500
AVERAGED, CENTERED, RANDOM = "averaged vectors", "the same, centered", "random vectors"
MIXED, ALIGNED = "queries from B", "queries from B, aligned"
_ANCHORS = 1000
_TESTED_WORDS = 200


@dataclass(frozen=True)
class Spaces:
    """Two runs, and the second turned onto the first. Only words with even IDs chose the turn."""

    stoi: dict[str, int]
    a: Tensor
    b: Tensor
    turned: Tensor
    anchors: int


def run(bench: Bench) -> Page:
    task, texts = _task(bench)
    spaces = train_spaces(bench, texts)
    rankings = search(bench, task, spaces)
    return Page(
        f"{len(rankings.queries):,} queries search {len(task.passages):,} passages. {task.origin} "
        f"The word vectors were trained with SGNS on {sum(map(len, texts)):,} words"
        + ("." if bench.options.queries and bench.options.corpus else ", without the queries."),
        [_baseline(rankings), _alignment(bench, spaces, rankings)],
    )


def _task(bench: Bench) -> tuple[Task, list[list[str]]]:
    options = bench.options
    if not options.queries:
        return hold_out(bench.corpus(), QUERIES)
    task = read_task(options.queries, options.split)
    if options.corpus:
        return task, bench.corpus().word_lists
    return task, make_corpus("passages", (text.shown for text in task.passages.values())).word_lists


def train_spaces(bench: Bench, texts: list[list[str]]) -> Spaces:
    own, skipgram = bench.own, bench.skipgram(texts)
    a, b = (
        skipgram.train(f"Training space {name}", 0.36, 2 * bench.options.seed + n, own.sgns_loss)[0]
        for n, name in enumerate("AB")
    )
    source, target = (run.center_table[: 2 * _ANCHORS : 2].contiguous() for run in (b, a))
    turned = b.center_table @ own.align(source, target)
    return Spaces(skipgram.vocabulary.stoi, a.center_table, b.center_table, turned, len(source))


def search(bench: Bench, task: Task, spaces: Spaces) -> Rankings:
    own, stoi, a = bench.own, spaces.stoi, spaces.a
    passages = [text.words for text in task.passages.values()]

    def averaging(table: Tensor, index: Tensor | None = None) -> Ranker:
        index = own.average_vectors(table, stoi, passages) if index is None else index
        return by_cosine(
            own, task, index, lambda q: own.average_vectors(table, stoi, [q.text.words])[0]
        )

    index = own.average_vectors(a, stoi, passages)
    rankers = {
        BM25: bm25(task),
        AVERAGED: averaging(a, index),
        CENTERED: averaging(a - index.mean(dim=0)),
        RANDOM: averaging(torch.randn(a.shape, generator=torch.Generator().manual_seed(0))),
        MIXED: averaging(spaces.b, index),
        ALIGNED: averaging(spaces.turned, index),
    }
    return rank_all(bench, 0.15, task, rankers)


def _baseline(rankings: Rankings) -> Section:
    methods = [BM25, AVERAGED, CENTERED, RANDOM]
    lexical, averaged, centered, untrained = map(rankings.mrr, methods)
    verdict = (
        "The baseline wins. It needs no training, and it gives a rare word the weight that an "
        "average takes away."
        if lexical > max(averaged, centered)
        else "The vectors hold their own here. They can match words that the query does not use."
    )
    return Section(
        "Vectors against shared words",
        [
            f"BM25 has an MRR of {lexical:.2f}, and your averaged vectors {averaged:.2f}. "
            + verdict,
            rankings.table(methods),
            "All passages share their frequent words, so their averages share a direction. "
            f"Subtracting the mean passage from every vector takes the MRR to {centered:.2f}. "
            f"Random vectors, which can match only identical words, reach {untrained:.2f}: "
            + (
                "what lies above that is what training bought."
                if averaged > untrained
                else "training bought the plain average nothing."
            ),
            [rankings.recall_curves(methods)],
            *rankings.disagreements(BM25, AVERAGED),
        ],
    )


def _alignment(bench: Bench, spaces: Spaces, rankings: Rankings) -> Section:
    stoi, held_out = spaces.stoi, list(spaces.stoi)[1 : 2 * _ANCHORS : 2]
    words = held_out[:: max(1, len(held_out) // _TESTED_WORDS)]
    tables = spaces.a, spaces.b, spaces.turned
    found = [
        [list(bench.own.nearest(spaces.a, stoi, t[stoi[word]], (), 1)) == [word] for t in tables]
        for word in bench.pace.steps("Matching words", 0.07, words)
    ]
    shares = torch.tensor(found).float().mean(dim=0).tolist()
    mrrs = [rankings.mrr(method) for method in (AVERAGED, MIXED, ALIGNED)]
    shown = words[len(words) // 20 :: max(1, len(words) // 20)][:7]
    a, b, turned = (table[[stoi[word] for word in shown]] for table in tables)
    return Section(
        "Two spaces, before and after alignment",
        [
            "Space B was trained like space A, on the same text, with another seed. Your `align` "
            f"found a rotation from {spaces.anchors:,} frequent words, and {len(found)} others "
            f"test it. Before, {shares[1]:.0%} of them land next to themselves in A, and after, "
            f"{shares[2]:.0%}.",
            [_pairs(bench, "Before", shown, a, b), _pairs(bench, "After", shown, a, turned)],
            Table(
                ["looked up in A", "a word finds itself", "MRR of the queries"],
                [
                    [name, f"{share:.0%}", f"{mrr:.2f}"]
                    for name, share, mrr in zip(
                        ["vectors from A", "from B", "from B, aligned"], shares, mrrs, strict=True
                    )
                ],
            ),
            "The shapes fit in all three rows, so nothing raises an error when a new model meets "
            "an old index. That is why a saved table carries its version.",
        ],
    )


def _pairs(bench: Bench, title: str, words: list[str], a: Tensor, b: Tensor) -> Picture:
    in_a, in_b = torch.split(project(bench.own, torch.cat([a, b]), 2), len(words))

    def draw(panel: Any) -> None:
        panel.plot(*torch.stack([in_a, in_b]).permute(2, 0, 1), color=GREY, linewidth=0.8)
        panel.scatter(*in_a.T, s=16, color=BLUE, label="in A")
        panel.scatter(*in_b.T, s=16, color=ORANGE, marker="s", label="in B")
        label_points(panel, words, in_a, BLUE)

    return picture(f"{title}: a PCA view of {len(words)} test words", draw, xticks=[], yticks=[])
