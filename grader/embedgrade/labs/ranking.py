"""Rank a task's passages in several ways, and judge the rankings by the learner's metrics."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from torch import Tensor

from embedgrade.labs.bench import Bench
from embedgrade.labs.own import Own
from embedgrade.labs.page import Block, Cell, Picture, Table, marked
from embedgrade.labs.pictures import picture
from embedgrade.labs.queries import Query, Task

BM25 = "BM25"
DEPTH = 1000
_K1, _B = 1.5, 0.75
_CUTOFFS = (1, 2, 3, 5, 10, 20, 50, 100)

Ranker = Callable[[Query], list[str]]


def bm25(task: Task) -> Ranker:
    """The lexical baseline: shared words count, and rare ones count most."""
    mean_length = sum(len(text.words) for text in task.passages.values()) / len(task.passages)
    postings: dict[str, dict[str, float]] = defaultdict(dict)
    for name, text in task.passages.items():
        for word, count in Counter(text.words).items():
            damping = _K1 * (1 - _B + _B * len(text.words) / mean_length)
            postings[word][name] = count * (_K1 + 1) / (count + damping)

    def rank(query: Query) -> list[str]:
        scores: dict[str, float] = defaultdict(float)
        for found in (postings[word] for word in query.text.words):
            rarity = math.log(1 + (len(task.passages) - len(found) + 0.5) / (len(found) + 0.5))
            for name, weight in found.items():
                scores[name] += rarity * weight
        return sorted(scores, key=scores.__getitem__, reverse=True)[:DEPTH]

    return rank


def by_cosine(own: Own, task: Task, index: Tensor, embed: Callable[[Query], Tensor]) -> Ranker:
    """`nearest` needs no change to search passages: their names stand in for the words."""
    rows = {name: row for row, name in enumerate(task.passages)}
    return lambda query: list(own.nearest(index, rows, embed(query), (), DEPTH))


@dataclass(frozen=True)
class Rankings:
    own: Own
    task: Task
    queries: list[Query]  # those that there was time for
    by_method: dict[str, list[list[str]]]

    def mrr(self, method: str) -> float:
        return float(self.own.mean_reciprocal_rank(self.by_method[method], self._relevant))

    def recall(self, method: str, k: int) -> float:
        return float(self.own.recall_at_k(self.by_method[method], self._relevant, k))

    def ndcg(self, method: str, k: int) -> float:
        return float(
            self.own.ndcg_at_k(self.by_method[method], [q.grades for q in self.queries], k)
        )

    def table(self, methods: list[str]) -> Table:
        columns = {
            "recall@1": [self.recall(method, 1) for method in methods],
            "recall@10": [self.recall(method, 10) for method in methods],
            "MRR": [self.mrr(method) for method in methods],
            "nDCG@10": [self.ndcg(method, 10) for method in methods],
        }
        cells = zip(methods, *(marked(scores, ".2f") for scores in columns.values()), strict=True)
        return Table(["", *columns], [list(row) for row in cells])

    def recall_curves(self, methods: list[str]) -> Picture:
        def draw(panel: Any) -> None:
            for method in methods:
                recalls = [self.recall(method, k) for k in _CUTOFFS]
                panel.semilogx(_CUTOFFS, recalls, "o-", markersize=3, label=method)
            panel.set_xticks(_CUTOFFS, map(str, _CUTOFFS))
            panel.minorticks_off()

        return picture("Recall at k", draw, xlabel="k", ylim=(0, 1.02))

    def disagreements(self, one: str, other: str) -> list[Block]:
        """How often each ranks the answer higher, and for each a query that only it gets right."""
        ranks = list(zip(self._ranks(one), self._ranks(other), strict=True))
        rows: list[list[str | Cell]] = []
        for side in (0, 1):
            won = [i for i, pair in enumerate(ranks) if pair[side] == 1 < pair[1 - side]]
            for i in won[:1]:
                query = self.queries[i]
                answer = self.task.passages[self.by_method[(one, other)[side]][i][0]]
                places = [str(rank) if rank < math.inf else "not found" for rank in ranks[i]]
                rows.append([_brief(query.text.shown), _brief(answer.shown), *places])
        wins, losses = sum(a < b for a, b in ranks), sum(a > b for a, b in ranks)
        count = (
            f"Query by query, “{one}” ranks the answer higher {wins:,} times, “{other}” does so "
            f"{losses:,} times, and {len(ranks) - wins - losses:,} are ties."
        )
        header = ["query", "its answer", f"rank: {one}", f"rank: {other}"]
        return [count, Table(header, rows)] if rows else [count]

    @property
    def _relevant(self) -> list[list[str]]:
        return [query.relevant for query in self.queries]

    def _ranks(self, method: str) -> list[float]:
        alone = zip(self.by_method[method], self._relevant, strict=True)
        inverses = (self.own.mean_reciprocal_rank([r], [wanted]) for r, wanted in alone)
        return [round(1 / float(inverse)) if inverse else math.inf for inverse in inverses]


def rank_all(bench: Bench, share: float, task: Task, rankers: dict[str, Ranker]) -> Rankings:
    shuffled = random.Random(0).sample(task.queries, len(task.queries))
    by_method: dict[str, list[list[str]]] = {name: [] for name in rankers}
    asked = []
    for query in bench.pace.steps("Searching", share, shuffled):
        asked.append(query)
        for name, rank in rankers.items():
            by_method[name].append(rank(query))
    return Rankings(bench.own, task, asked, by_method)


def _brief(text: str) -> str:
    return shorten(text, 220, placeholder=" …")
