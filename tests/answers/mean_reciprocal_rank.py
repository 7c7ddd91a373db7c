# Model-written answers, from the stub's docstring alone.
# %% right | a loop that stops at the first hit
def mean_reciprocal_rank(rankings, relevant):
    total = 0
    for ranking, docs in zip(rankings, relevant, strict=True):
        for rank, doc in enumerate(ranking, start=1):
            if doc in docs:
                total += 1 / rank
                break
    return total / len(rankings)


# %% right | next with a default
import statistics


def reciprocal_rank(ranking, docs):
    return next((1 / (i + 1) for i, doc in enumerate(ranking) if doc in docs), 0)


def mean_reciprocal_rank(rankings, relevant):
    return statistics.mean(map(reciprocal_rank, rankings, relevant))


# %% right | an infinite rank for a missing document
import math


def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        rank_of = {doc: i + 1 for i, doc in enumerate(ranking)}
        scores.append(1 / min(rank_of.get(doc, math.inf) for doc in docs))
    return math.fsum(scores) / len(scores)


# %% right | NumPy
import numpy as np


def mean_reciprocal_rank(rankings, relevant):
    scores = np.zeros(len(rankings))
    for i, ranking in enumerate(rankings):
        hits = np.flatnonzero([doc in relevant[i] for doc in ranking])
        if hits.size:
            scores[i] = 1 / (hits[0] + 1)
    return float(scores.mean())


# %% right | a padded float32 matrix of hits
import torch


def mean_reciprocal_rank(rankings, relevant):
    width = max(map(len, rankings)) + 1
    hits = torch.zeros(len(rankings), width)
    for i, ranking in enumerate(rankings):
        for j, doc in enumerate(ranking):
            hits[i, j] = doc in relevant[i]
    return (hits / torch.arange(1, width + 1)).amax(1).mean().item()


# %% wrong rank-off-by-one | adds 1 twice
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking, start=1) if doc in docs]
        scores.append(1 / ranks[0] if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong rank-off-by-one | ranks from 0, so a hit at the top divides by zero
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / ranks[0] if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong all-hits-counted | no break
def mean_reciprocal_rank(rankings, relevant):
    total = 0.0
    for ranking, docs in zip(rankings, relevant, strict=True):
        for rank, doc in enumerate(ranking, start=1):
            if doc in docs:
                total += 1 / rank
    return total / len(rankings)


# %% wrong all-hits-counted | the mean over the hits
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(sum(1 / rank for rank in ranks) / len(ranks) if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong wrong-hit | the last hit
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / ranks[-1] if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong wrong-hit | goes through the relevant documents
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [ranking.index(doc) + 1 for doc in docs if doc in ranking]
        scores.append(1 / ranks[0] if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong misses-dropped | appends only at a hit
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        if ranks:
            scores.append(1 / ranks[0])
    return sum(scores) / len(scores) if scores else 0.0


# %% wrong miss-scored | a miss ranks just past the end
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / ranks[0] if ranks else 1 / (len(ranking) + 1))
    return sum(scores) / len(scores)


# %% wrong miss-raises | min of an empty list
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / min(ranks))
    return sum(scores) / len(scores)


# %% wrong reciprocal-of-mean | averages the ranks of the hits first
def mean_reciprocal_rank(rankings, relevant):
    best = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        if ranks:
            best.append(ranks[0])
    return 1 / (sum(best) / len(best)) if best else 0.0


# %% wrong queries-summed | no division at the end
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / ranks[0] if ranks else 0.0)
    return sum(scores)


# %% wrong wrong-hit, queries-summed | the last hit and no mean
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        scores.append(1 / ranks[-1] if ranks else 0.0)
    return sum(scores)


# %% wrong | looks at the top ten only
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking[:10]) if doc in docs]
        scores.append(1 / ranks[0] if ranks else 0.0)
    return sum(scores) / len(scores)


# %% wrong | a miss keeps the score of the query before
def mean_reciprocal_rank(rankings, relevant):
    scores, score = [], 0.0
    for ranking, docs in zip(rankings, relevant, strict=True):
        ranks = [i + 1 for i, doc in enumerate(ranking) if doc in docs]
        if ranks:
            score = 1 / ranks[0]
        scores.append(score)
    return sum(scores) / len(scores)


# %% wrong | a constant
def mean_reciprocal_rank(rankings, relevant):
    return 0.25


# %% right | a miss has an infinite rank
import math
import statistics


def mean_reciprocal_rank(rankings, relevant):
    return statistics.fmean(
        1 / min(r.index(d) + 1 if d in r else math.inf for d in g)
        for r, g in zip(rankings, relevant)
    )


# %% right | a padded tensor of hits
import torch


def mean_reciprocal_rank(rankings, relevant):
    hits = torch.zeros(len(rankings), max(map(len, rankings)) + 1, dtype=torch.float64)
    for q, (ranking, good) in enumerate(zip(rankings, relevant)):
        hits[q, : len(ranking)] = torch.tensor([doc in good for doc in ranking])
    return (hits / torch.arange(1, hits.shape[1] + 1)).amax(1).mean().item()


# %% right | takewhile and fractions
import itertools
from fractions import Fraction


def mean_reciprocal_rank(rankings, relevant):
    total = Fraction()
    for ranking, good in zip(rankings, map(frozenset, relevant)):
        misses = len(list(itertools.takewhile(lambda doc: doc not in good, ranking)))
        if misses < len(ranking):
            total += Fraction(1, misses + 1)
    return float(total / len(rankings))


# %% right | walks backwards and overwrites
import numpy as np


def mean_reciprocal_rank(rankings, relevant):
    scores = np.zeros(len(rankings))
    for q, ranking in enumerate(rankings):
        for rank in range(len(ranking), 0, -1):
            if ranking[rank - 1] in relevant[q]:
                scores[q] = 1 / rank
    return float(scores.mean())


# %% right | a dataclass per query
from dataclasses import dataclass


@dataclass
class Query:
    ranking: list
    good: list

    @property
    def score(self):
        return next((1 / i for i, d in enumerate(self.ranking, 1) if d in self.good), 0.0)


def mean_reciprocal_rank(rankings, relevant):
    return sum(q.score for q in map(Query, rankings, relevant)) / len(rankings)


# %% wrong wrong-hit | goes through the relevant list
import statistics


def mean_reciprocal_rank(rankings, relevant):
    return statistics.fmean(
        next((1 / (r.index(d) + 1) for d in g if d in r), 0) for r, g in zip(rankings, relevant)
    )


# %% wrong all-hits-counted | no break
def mean_reciprocal_rank(rankings, relevant):
    total = 0.0
    for ranking, good in zip(rankings, relevant):
        for i, doc in enumerate(ranking):
            if doc in good:
                total += 1 / (i + 1)
    return total / len(rankings)


# %% wrong misses-dropped | appends only on a hit
def mean_reciprocal_rank(rankings, relevant):
    scores = []
    for ranking, good in zip(rankings, relevant):
        for rank, doc in enumerate(ranking, 1):
            if doc in good:
                scores.append(1 / rank)
                break
    return sum(scores) / max(len(scores), 1)


# %% wrong miss-raises | min of nothing
def mean_reciprocal_rank(rankings, relevant):
    ranks = [min(i for i, d in enumerate(r, 1) if d in g) for r, g in zip(rankings, relevant)]
    return sum(1 / rank for rank in ranks) / len(ranks)


# %% wrong miss-scored | a sentinel after the ranking
import statistics


def mean_reciprocal_rank(rankings, relevant):
    flags = [[d in g for d in r] + [True] for r, g in zip(rankings, relevant)]
    return statistics.fmean(1 / (row.index(True) + 1) for row in flags)


# %% wrong queries-summed rank-off-by-one | adds 1 twice, and never divides
def mean_reciprocal_rank(rankings, relevant):
    return float(
        sum(
            next((1 / (i + 1) for i, d in enumerate(r, 1) if d in g), 0)
            for r, g in zip(rankings, relevant)
        )
    )


# %% wrong | looks at the top 100 only
import statistics


def mean_reciprocal_rank(rankings, relevant):
    return statistics.fmean(
        next((1 / i for i, d in enumerate(r[:100], 1) if d in g), 0)
        for r, g in zip(rankings, relevant)
    )


# %% wrong | queries with the same ranking collapse into one
import statistics


def mean_reciprocal_rank(rankings, relevant):
    queries = dict(zip(map(tuple, rankings), relevant))
    return statistics.fmean(
        next((1 / i for i, d in enumerate(r, 1) if d in g), 0) for r, g in queries.items()
    )


# %% right | max with default; may return the int 0
def mean_reciprocal_rank(rankings, relevant):
    from statistics import mean

    return mean(
        max((1 / (r.index(d) + 1) for d in g if d in r), default=0)
        for r, g in zip(rankings, relevant)
    )


# %% right | reciprocal of infinity in numpy
import numpy as np


def mean_reciprocal_rank(rankings, relevant):
    ranks = [
        next((i for i, d in enumerate(r, 1) if d in g), np.inf) for r, g in zip(rankings, relevant)
    ]
    return (1.0 / np.array(ranks)).mean().item()
