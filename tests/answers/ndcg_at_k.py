# Model-written answers, from the stub's docstring alone.
# %% right | one helper for both sums
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    total = 0.0
    for ranking, graded in zip(rankings, grades, strict=True):
        ideal = dcg(sorted(graded.values(), reverse=True)[:k])
        total += dcg([graded.get(doc, 0) for doc in ranking[:k]]) / ideal
    return total / len(rankings)


# %% right | natural logarithms, whose base cancels
import heapq
import math
import statistics


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        got = sum(g / math.log(ranking.index(d) + 2) for d, g in graded.items() if d in ranking[:k])
        best = sum(g / math.log(i + 2) for i, g in enumerate(heapq.nlargest(k, graded.values())))
        scores.append(got / best)
    return statistics.fmean(scores)


# %% right | NumPy
import numpy as np


def dcg(gains):
    return np.sum(np.asarray(gains) / np.log2(np.arange(len(gains)) + 2))


def ndcg_at_k(rankings, grades, k):
    got = np.array(
        [dcg([g.get(d, 0) for d in r[:k]]) for r, g in zip(rankings, grades, strict=True)]
    )
    best = np.array([dcg(np.sort(list(g.values()))[::-1][:k]) for g in grades])
    return float(np.mean(got / best))


# %% right | padded float32 matrices
import torch


def ndcg_at_k(rankings, grades, k):
    width = min(k, max(len(entry) for entry in [*rankings, *grades]))
    got, best = torch.zeros(2, len(rankings), width)
    for i, graded in enumerate(grades):
        for j, doc in enumerate(rankings[i][:width]):
            got[i, j] = graded.get(doc, 0)
        top = torch.tensor(list(graded.values())).topk(min(width, len(graded))).values
        best[i, : len(top)] = top
    discounts = 1 / torch.log2(torch.arange(width) + 2.0)
    return ((got @ discounts) / (best @ discounts)).mean().item()


# %% right | scores an ideal ranking of names
import collections
import math


def dcg(ranking, graded, k):
    total = 0
    for i in range(min(k, len(ranking))):
        if ranking[i] in graded:
            total += graded[ranking[i]] / math.log(i + 2, 2)
    return total


def ndcg_at_k(rankings, grades, k):
    ratios = []
    for i, graded in enumerate(grades):
        ideal = [doc for doc, _ in collections.Counter(graded).most_common()]
        ratios.append(dcg(rankings[i], graded, k) / dcg(ideal, graded, k))
    return sum(ratios) / len(ratios)


# %% wrong exponential-gain | the other common formula
import math


def dcg(gains):
    return sum((2**gain - 1) / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong binary-gain | relevant or not
import math


def dcg(gains):
    return sum((gain > 0) / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong wrong-discount | adds 1 twice
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 2) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong wrong-discount | divides by the rank
def dcg(gains):
    return sum(gain / rank for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong wrong-discount | log2(rank), with rank 1 undiscounted
import math


def dcg(gains):
    return sum(gain / max(1, math.log2(rank)) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong not-normalised | the mean DCG
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        scores.append(dcg(gains))
    return sum(scores) / len(scores)


# %% wrong ideal-from-ranking | sorts the top k gains
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(gains, reverse=True)
        scores.append(dcg(gains) / dcg(ideal) if any(ideal) else 0.0)
    return sum(scores) / len(scores)


# %% wrong ideal-from-ranking | sorts the whole ranking's gains
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted((graded.get(doc, 0) for doc in ranking), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal) if any(ideal) else 0.0)
    return sum(scores) / len(scores)


# %% wrong ideal-unsorted | dict order
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = list(graded.values())[:k]
        scores.append(dcg(gains) / dcg(ideal) if any(ideal) else 0.0)
    return sum(scores) / len(scores)


# %% wrong ideal-unsorted | no reverse
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values())[:k]
        scores.append(dcg(gains) / dcg(ideal) if any(ideal) else 0.0)
    return sum(scores) / len(scores)


# %% wrong ideal-not-cut | all the grades
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong ideal-cut-short | as many as were returned
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[: len(gains)]
        scores.append(dcg(gains) / dcg(ideal) if ideal else 0.0)
    return sum(scores) / len(scores)


# %% wrong ungraded-closes-gap | filters before counting ranks
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded[doc] for doc in ranking[:k] if doc in graded]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong ungraded-raises | plain indexing
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded[doc] for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong cutoff-ignored | no slices
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking]
        ideal = sorted(graded.values(), reverse=True)
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong cutoff-off-by-one | one too many
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[: k + 1]]
        ideal = sorted(graded.values(), reverse=True)[: k + 1]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong queries-pooled | one ratio of totals
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    got = best = 0.0
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        got += dcg(gains)
        best += dcg(ideal)
    return got / best


# %% wrong queries-summed | no division at the end
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores)


# %% wrong input-mutated | setdefault adds grades
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.setdefault(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong exponential-gain, ideal-not-cut | the other gain, over all the grades
import math


def dcg(gains):
    return sum((2**gain - 1) / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(graded.values(), reverse=True)
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong | equal grades count once in the ideal
import math


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades, strict=True):
        gains = [graded.get(doc, 0) for doc in ranking[:k]]
        ideal = sorted(set(graded.values()), reverse=True)[:k]
        scores.append(dcg(gains) / dcg(ideal))
    return sum(scores) / len(scores)


# %% wrong | a constant
def ndcg_at_k(rankings, grades, k):
    return 0.5


# %% right | natural logarithms, as the base cancels; a heap
import heapq
import math
import statistics


def _gain(values):
    return math.fsum(v / math.log(i) for i, v in enumerate(values, 2))


def ndcg_at_k(rankings, grades, k):
    return statistics.fmean(
        _gain(g.get(d, 0) for d in r[:k]) / _gain(heapq.nlargest(k, g.values()))
        for r, g in zip(rankings, grades)
    )


# %% right | NumPy
import numpy as np


def ndcg_at_k(rankings, grades, k):
    scores = []
    for ranking, graded in zip(rankings, grades):
        got = np.array([graded.get(d, 0) for d in ranking[:k]], dtype=float)
        best = np.sort(list(graded.values()))[::-1][:k]
        dcg, ideal = (v @ (1 / np.log2(np.arange(len(v)) + 2)) for v in (got, best))
        scores.append(dcg / ideal)
    return float(np.mean(scores))


# %% right | one padded tensor
import torch


def ndcg_at_k(rankings, grades, k):
    width = min(k, max(map(len, [*rankings, *grades])))
    gains = torch.zeros(2, len(grades), width, dtype=torch.float64)
    for q, (r, g) in enumerate(zip(rankings, grades)):
        for side, row in enumerate(([g.get(d, 0) for d in r], sorted(g.values())[::-1])):
            gains[side, q, : len(row[:width])] = torch.tensor(row[:width])
    dcg, ideal = gains @ torch.arange(2, width + 2).double().log2().reciprocal()
    return (dcg / ideal).mean().item()


# %% right | Counter.most_common
import collections
import math


def ndcg_at_k(rankings, grades, k):
    total = 0.0
    for ranking, graded in zip(rankings, map(collections.Counter, grades)):
        dcg = sum(graded[d] / math.log2(i + 1) for i, d in zip(range(1, k + 1), ranking))
        ideal = sum(v / math.log2(i + 2) for i, (_, v) in enumerate(graded.most_common(k)))
        total += dcg / ideal
    return total / len(grades)


# %% right | sums over the graded documents, with a cached discount
import functools
import math
import statistics


@functools.cache
def _discount(rank):
    return 1 / math.log2(rank + 1)


def _score(order, graded, k):
    top = order[:k]
    return sum(v * _discount(top.index(d) + 1) for d, v in graded.items() if d in top)


def ndcg_at_k(rankings, grades, k):
    return statistics.mean(
        _score(r, g, k) / _score(sorted(g, key=g.get, reverse=True), g, k)
        for r, g in zip(rankings, grades)
    )


# %% wrong ideal-from-ranking | sorts the returned gains
import math


def _dcg(gains):
    return sum(v / math.log2(i + 2) for i, v in enumerate(gains))


def ndcg_at_k(rankings, grades, k):
    total = 0.0
    for r, g in zip(rankings, grades):
        gains = [g.get(d, 0) for d in r]
        if any(gains):
            total += _dcg(gains[:k]) / _dcg(sorted(gains, reverse=True)[:k])
    return total / len(grades)


# %% wrong ideal-cut-short | one zip for both sums
import math


def ndcg_at_k(rankings, grades, k):
    total = 0.0
    for r, g in zip(rankings, grades):
        dcg = ideal = 0.0
        falling = sorted(g.values(), reverse=True) + [0] * len(r)
        for i, (doc, best) in enumerate(zip(r[:k], falling)):
            dcg += g.get(doc, 0) / math.log2(i + 2)
            ideal += best / math.log2(i + 2)
        total += dcg / ideal if ideal else 0.0
    return total / len(grades)


# %% wrong ungraded-closes-gap | filters before enumerate
import math
import statistics


def _dcg(gains):
    return sum(v / math.log2(i + 2) for i, v in enumerate(gains))


def ndcg_at_k(rankings, grades, k):
    return statistics.fmean(
        _dcg([g[d] for d in r[:k] if d in g]) / _dcg(sorted(g.values())[::-1][:k])
        for r, g in zip(rankings, grades)
    )


# %% wrong wrong-discount | the older formula, with no discount at rank 2
import heapq
import math
import statistics


def _old(gains):
    return sum(v / max(1.0, math.log2(rank)) for rank, v in enumerate(gains, 1))


def ndcg_at_k(rankings, grades, k):
    return statistics.fmean(
        _old([g.get(d, 0) for d in r[:k]]) / _old(heapq.nlargest(k, g.values()))
        for r, g in zip(rankings, grades)
    )


# %% wrong | sorts by name
import math


def _dcg(gains):
    return sum(v / math.log2(i + 2) for i, v in enumerate(gains))


def ndcg_at_k(rankings, grades, k):
    scores = []
    for r, g in zip(rankings, grades):
        ideal = _dcg([v for _, v in sorted(g.items(), reverse=True)][:k])
        scores.append(_dcg([g.get(d, 0) for d in r[:k]]) / ideal if ideal else 0.0)
    return sum(scores) / len(scores)


# %% wrong exponential-gain ideal-not-cut | another convention, and the whole ideal
import math
import statistics


def _dcg(gains):
    return sum(v / math.log2(i + 2) for i, v in enumerate(gains))


def ndcg_at_k(rankings, grades, k):
    return statistics.fmean(
        _dcg([2 ** g.get(d, 0) - 1 for d in r[:k]])
        / _dcg(sorted((2**v - 1 for v in g.values()), reverse=True))
        for r, g in zip(rankings, grades)
    )


# %% wrong | tied grades count once in the ideal
import math
import statistics


def _dcg(gains):
    return sum(v / math.log2(i + 2) for i, v in enumerate(gains))


def ndcg_at_k(rankings, grades, k):
    return statistics.fmean(
        _dcg([g.get(d, 0) for d in r[:k]]) / _dcg(sorted(set(g.values()), reverse=True)[:k])
        for r, g in zip(rankings, grades)
    )


# %% wrong | a table of discounts for 20 ranks only
import heapq
import math


DISCOUNTS = [1 / math.log2(rank + 1) for rank in range(1, 21)]


def ndcg_at_k(rankings, grades, k):
    total = 0.0
    for r, g in zip(rankings, grades):
        dcg = sum(g.get(d, 0) * w for d, w in zip(r[:k], DISCOUNTS))
        total += dcg / sum(v * w for v, w in zip(heapq.nlargest(k, g.values()), DISCOUNTS))
    return total / len(grades)


# %% right | natural logs, whose base cancels
import math


def ndcg_at_k(rankings, grades, k):
    import heapq

    def dcg(v):
        return math.fsum(x / math.log(i) for i, x in enumerate(v, 2))

    return math.fsum(
        dcg(g.get(d, 0) for d in r[:k]) / dcg(heapq.nlargest(k, g.values()))
        for r, g in zip(rankings, grades)
    ) / len(grades)


# %% right | float32 tensors
import torch


def ndcg_at_k(rankings, grades, k):
    def dcg(v):
        v = torch.tensor(v[:k], dtype=torch.float32)
        return (v / torch.log2(torch.arange(len(v)) + 2.0)).sum()

    return (
        torch.stack(
            [
                dcg([g.get(d, 0) for d in r]) / dcg(sorted(g.values())[::-1])
                for r, g in zip(rankings, grades)
            ]
        )
        .mean()
        .item()
    )
