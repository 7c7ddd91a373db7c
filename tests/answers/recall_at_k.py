# Model-written answers, from the stub's docstring alone.
# %% right | set intersection
def recall_at_k(rankings, relevant, k):
    shares = [
        len(set(r[:k]) & set(docs)) / len(docs) for r, docs in zip(rankings, relevant, strict=True)
    ]
    return sum(shares) / len(shares)


# %% right | counting loops
def recall_at_k(rankings, relevant, k):
    total = 0.0
    for i in range(len(rankings)):
        hits = 0
        for rank, doc in enumerate(rankings[i], start=1):
            if rank > k:
                break
            if doc in relevant[i]:
                hits += 1
        total += hits / len(relevant[i])
    return total / len(rankings)


# %% right | NumPy, returns a float64 scalar, which is a Python float too
import numpy as np


def recall_at_k(rankings, relevant, k):
    return np.mean(
        [
            np.mean([doc in r[:k] for doc in docs])
            for r, docs in zip(rankings, relevant, strict=True)
        ]
    )


# %% right | exact fractions of what is missed
import fractions


def recall_at_k(rankings, relevant, k):
    missed = sum(
        fractions.Fraction(len(set(docs).difference(r[:k])), len(docs))
        for r, docs in zip(rankings, relevant, strict=True)
    )
    return float(1 - missed / len(relevant))


# %% right | float32 tensors and item
import torch


def recall_at_k(rankings, relevant, k):
    hits = torch.tensor(
        [sum(doc in docs for doc in r[:k]) for r, docs in zip(rankings, relevant, strict=True)]
    )
    sizes = torch.tensor([len(docs) for docs in relevant])
    return (hits / sizes).mean().item()


# %% right | a helper and statistics.mean, which gives an int for 0
import statistics


def recall(ranking, docs, k):
    hits = [doc for doc in docs if doc in ranking and ranking.index(doc) < k]
    return len(hits) / len(docs) if hits else 0


def recall_at_k(rankings, relevant, k):
    return statistics.mean(recall(r, docs, k) for r, docs in zip(rankings, relevant, strict=True))


# %% wrong precision | divides by k
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits / k)
    return sum(scores) / len(scores)


# %% wrong precision | divides by the number returned
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits / max(1, len(ranking[:k])))
    return sum(scores) / len(scores)


# %% wrong hit-rate | any hit scores 1
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(1.0 if hits else 0.0)
    return sum(scores) / len(scores)


# %% wrong capped-recall | at most k in the divisor
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits / min(k, len(docs)))
    return sum(scores) / len(scores)


# %% wrong unreturned-ignored | counts the relevant documents in the ranking
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        found = sum(doc in docs for doc in ranking)
        scores.append(hits / found if found else 0.0)
    return sum(scores) / len(scores)


# %% wrong queries-pooled | one ratio of totals
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits)
    return sum(scores) / sum(map(len, relevant))


# %% wrong cutoff-ignored | no slice
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores) / len(scores)


# %% wrong cutoff-off-by-one | one too many
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[: k + 1]) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores) / len(scores)


# %% wrong cutoff-off-by-one | one too few
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[: k - 1]) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores) / len(scores)


# %% wrong queries-summed | no division at the end
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores)


# %% wrong input-mutated | cuts the rankings in place
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        del ranking[k:]
        hits = len(set(ranking) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores) / len(scores)


# %% wrong cutoff-ignored, queries-summed | no slice and no mean
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores)


# %% wrong | leaves empty rankings out of the mean
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        if not ranking:
            continue
        hits = len(set(ranking[:k]) & set(docs))
        scores.append(hits / len(docs))
    return sum(scores) / max(1, len(scores))


# %% wrong | cuts the relevant documents at k too
def recall_at_k(rankings, relevant, k):
    scores = []
    for ranking, docs in zip(rankings, relevant, strict=True):
        hits = len(set(ranking[:k]) & set(docs[:k]))
        scores.append(hits / len(docs))
    return sum(scores) / len(scores)


# %% wrong | a constant
def recall_at_k(rankings, relevant, k):
    return 0.75


# %% right | exact fractions
from fractions import Fraction


def recall_at_k(rankings, relevant, k):
    shares = [Fraction(len(set(r[:k]) & set(g)), len(g)) for r, g in zip(rankings, relevant)]
    return float(sum(shares) / len(shares))


# %% right | one minus the missed share
import itertools
import statistics


def recall_at_k(rankings, relevant, k):
    return statistics.fmean(
        1 - len(set(good).difference(itertools.islice(ranking, k))) / len(good)
        for ranking, good in zip(rankings, relevant, strict=True)
    )


# %% right | NumPy isin
import numpy as np


def recall_at_k(rankings, relevant, k):
    shares = [np.isin(g, np.array(r[:k], dtype=str)).mean() for r, g in zip(rankings, relevant)]
    return np.mean(shares).item()


# %% right | looks up each relevant document's rank
import math


def recall_at_k(rankings, relevant, k):
    total = 0.0
    for q in range(len(relevant)):
        rank = {doc: i for i, doc in enumerate(rankings[q], 1)}
        for doc in relevant[q]:
            total += (rank.get(doc, math.inf) <= k) / len(relevant[q])
    return total / len(relevant)


# %% right | a decorator that averages over queries
import math


def per_query(score):
    def averaged(rankings, relevant, k):
        return math.fsum(score(r, g, k) for r, g in zip(rankings, relevant)) / len(rankings)

    return averaged


@per_query
def recall_at_k(rankings, relevant, k):
    return sum(doc in relevant for doc in rankings[:k]) / len(relevant)


# %% wrong capped-recall | min with k
import statistics


def recall_at_k(rankings, relevant, k):
    return statistics.fmean(
        len(set(r[:k]) & set(g)) / min(k, len(g)) for r, g in zip(rankings, relevant)
    )


# %% wrong precision | the share of the top
import statistics


def recall_at_k(rankings, relevant, k):
    tops = [r[:k] for r in rankings]
    return statistics.fmean(
        sum(d in g for d in top) / len(top) if top else 0 for top, g in zip(tops, relevant)
    )


# %% wrong queries-pooled | micro average
def recall_at_k(rankings, relevant, k):
    found = sum(d in g for r, g in zip(rankings, relevant) for d in r[:k])
    return found / sum(map(len, relevant))


# %% wrong cutoff-off-by-one | index <= k
import statistics


def recall_at_k(rankings, relevant, k):
    return statistics.fmean(
        sum(d in r and r.index(d) <= k for d in g) / len(g) for r, g in zip(rankings, relevant)
    )


# %% wrong unreturned-ignored | works from hit flags
def recall_at_k(rankings, relevant, k):
    total = 0.0
    for ranking, good in zip(rankings, relevant):
        hits = [doc in good for doc in ranking]
        total += sum(hits[:k]) / max(1, sum(hits))
    return total / len(rankings)


# %% wrong cutoff-ignored hit-rate | any overlap anywhere
def recall_at_k(rankings, relevant, k):
    return sum(not set(r).isdisjoint(g) for r, g in zip(rankings, relevant)) / len(rankings)


# %% wrong | a short ranking shrinks k for the later queries
def recall_at_k(rankings, relevant, k):
    total = 0.0
    for ranking, good in zip(rankings, relevant):
        k = min(k, len(ranking))
        total += sum(ranking[i] in good for i in range(k)) / len(good)
    return total / len(rankings)


# %% wrong | leaves empty rankings out of the mean
def recall_at_k(rankings, relevant, k):
    shares = [len(set(r[:k]) & set(g)) / len(g) for r, g in zip(rankings, relevant) if r]
    return sum(shares) / len(shares) if shares else 0.0


# %% right | exact fractions
def recall_at_k(rankings, relevant, k):
    from fractions import Fraction

    return float(
        sum(Fraction(len(set(r[:k]) & set(g)), len(g)) for r, g in zip(rankings, relevant))
        / len(rankings)
    )


# %% right | float32 tensor mean
import torch


def recall_at_k(rankings, relevant, k):
    return (
        torch.tensor([sum(d in r[:k] for d in g) / len(g) for r, g in zip(rankings, relevant)])
        .mean()
        .item()
    )
