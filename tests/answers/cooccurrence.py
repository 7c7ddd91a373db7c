# Model-written answers, from the stub's docstring alone.

# %% right | a clipped range around each position
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts


# %% right | forward pairs plus the transpose, float64
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    forward = torch.zeros(len(stoi), len(stoi), dtype=torch.float64)
    for sentence in sentences:
        for distance in range(1, window + 1):
            for a, b in zip(sentence, sentence[distance:]):
                if a in stoi and b in stoi:
                    forward[stoi[a], stoi[b]] += 1 / distance if harmonic else 1
    return forward + forward.T


# %% right | NumPy add.at on a distance matrix
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = np.zeros((len(stoi), len(stoi)))
    for sentence in sentences:
        ids = np.array([stoi.get(w, -1) for w in sentence], dtype=int)
        at = np.flatnonzero(ids >= 0)
        distance = np.abs(at[:, None] - at)
        i, j = np.nonzero((distance > 0) & (distance <= window))
        np.add.at(counts, (ids[at[i]], ids[at[j]]), 1 / distance[i, j] if harmonic else 1)
    return torch.from_numpy(counts)


# %% right | exact fractions in a Counter, with a print
import itertools
from collections import Counter
from fractions import Fraction

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = Counter()
    for sentence in sentences:
        for (i, a), (j, b) in itertools.permutations(enumerate(sentence), 2):
            if abs(i - j) <= window:
                tally[a, b] += Fraction(1, abs(i - j)) if harmonic else 1
    words = sorted(stoi, key=stoi.get)
    print(len(tally), "entries")
    return torch.tensor([[float(tally[a, b]) for b in words] for a in words])


# %% right | one-hot rows around a band matrix
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    size = len(stoi)
    counts = torch.zeros(size, size)
    for sentence in filter(None, sentences):
        hot = torch.eye(size + 1)[[stoi.get(w, size) for w in sentence], :size]
        at = torch.arange(len(sentence))
        distance = (at[:, None] - at).abs()
        band = ((distance >= 1) & (distance <= window)).float()
        counts += hot.T @ (band / distance.clamp(min=1) if harmonic else band) @ hot
    return counts


# %% right | sparse triples made dense, with an assert
import itertools

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    assert window >= 1
    rows, columns, values = [], [], []
    for sentence in sentences:
        known = [(i, stoi[w]) for i, w in enumerate(sentence) if w in stoi]
        for (i, a), (j, b) in itertools.combinations(known, 2):
            if j - i <= window:
                rows += [a, b]
                columns += [b, a]
                values += [(j - i) ** -float(harmonic)] * 2
    index = torch.tensor([rows, columns], dtype=torch.long)
    return torch.sparse_coo_tensor(index, torch.tensor(values), (len(stoi),) * 2).to_dense()


# %% wrong one-triangle | forward pairs only
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
    return torch.tensor(X)


# %% wrong one-triangle | looks left only
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), i):
                if word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts


# %% wrong one-triangle | keyed by the sorted pair
import itertools
from collections import defaultdict

import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    tally = defaultdict(float)
    for tokens in sentences:
        known = [(i, stoi[t]) for i, t in enumerate(tokens) if t in stoi]
        for (i, a), (j, b) in itertools.combinations(known, 2):
            if 0 < abs(i - j) <= window:
                tally[min(a, b), max(a, b)] += 1 / abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong double-counted | both sides, then the transpose as well
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts + counts.T


# %% wrong double-counted | mirrors every ordered pair
import itertools
from collections import defaultdict

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = defaultdict(float)
    for tokens in sentences:
        known = [(i, stoi[t]) for i, t in enumerate(tokens) if t in stoi]
        for (i, a), (j, b) in itertools.product(known, known):
            if 0 < abs(i - j) <= window:
                for key in ((a, b), (b, a)):
                    tally[key] += 1 / abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong presence-only | = for +=
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] = 1 / abs(i - j) if harmonic else 1
    return counts


# %% wrong presence-only | pairs go in a set
import itertools

import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    seen = set()
    for tokens in sentences:
        for (i, a), (j, b) in itertools.permutations(enumerate(tokens), 2):
            if abs(i - j) <= window and a in stoi and b in stoi:
                seen.add((stoi[a], stoi[b], abs(i - j)))
    X = torch.zeros(len(stoi), len(stoi))
    for a, b, distance in seen:
        X[a, b] = max(X[a, b].item(), 1 / distance if harmonic else 1)
    return X


# %% wrong same-word-skipped | compares words, not positions
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if sentence[j] != word and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts


# %% wrong same-word-skipped | clears the diagonal
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    X[b, a] += weight
    return torch.tensor(X).fill_diagonal_(0)


# %% wrong center-paired | distance 0 counts as 1
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += (
                        1 / max(1, abs(i - j)) if harmonic else 1
                    )
    return counts


# %% wrong center-paired | distances start at 0
import numpy as np
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(window + 1):
            weight = 1 / d if harmonic and d else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    X[b, a] += weight
    return torch.tensor(X)


# %% wrong right-side-short | the range lacks its + 1
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts


# %% wrong right-side-short | a half-open test
import itertools
from collections import defaultdict

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = defaultdict(float)
    for tokens in sentences:
        known = [(i, stoi[t]) for i, t in enumerate(tokens) if t in stoi]
        for (i, a), (j, b) in itertools.product(known, known):
            if i != j and i - window <= j < i + window:
                tally[a, b] += 1 / abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong unknown-closes-gap | filters first
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi[w] for w in words if w in stoi]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                X[a, b] += weight
                X[b, a] += weight
    return torch.tensor(X)


# %% wrong unknown-closes-gap | numbers the known words only
import itertools
from collections import defaultdict

import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    tally = defaultdict(float)
    for tokens in sentences:
        known = list(enumerate(stoi[t] for t in tokens if t in stoi))
        for (i, a), (j, b) in itertools.product(known, known):
            if 0 < abs(i - j) <= window:
                tally[a, b] += 1 / abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong crosses-sentences | one flat list
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    ids = [stoi.get(w) for sentence in sentences for w in sentence]
    X = torch.zeros(len(stoi), len(stoi))
    for d in range(1, window + 1):
        for a, b in zip(ids, ids[d:]):
            if None not in (a, b):
                X[a, b] += 1 / d if harmonic else 1
    return X + X.T


# %% wrong crosses-sentences | the history is never reset
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = torch.zeros(len(stoi), len(stoi))
    history = []
    for sentence in sentences:
        for word in sentence:
            for d, earlier in enumerate(reversed(history[-window:]), start=1):
                if word in stoi and earlier in stoi:
                    X[stoi[word], stoi[earlier]] += 1 / d if harmonic else 1
            history.append(word)
    return X + X.T


# %% wrong harmonic-ignored | always 1
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1
    return counts


# %% wrong harmonic-ignored | always 1/distance
import numpy as np
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            weight = 1 / d
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    X[b, a] += weight
    return torch.tensor(X)


# %% wrong integer-truncation | an integer array, converted at the end
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)), dtype=int)
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    X[b, a] += weight
    return torch.tensor(X).float()


# %% wrong integer-truncation | floor division
import itertools
from collections import defaultdict

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = defaultdict(float)
    for tokens in sentences:
        known = [(i, stoi[t]) for i, t in enumerate(tokens) if t in stoi]
        for (i, a), (j, b) in itertools.product(known, known):
            if 0 < abs(i - j) <= window:
                tally[a, b] += 1 // abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong input-mutated | encodes the sentences in place
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)))
    for ids in sentences:
        ids[:] = [stoi.get(w) for w in ids]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    X[b, a] += weight
    return torch.tensor(X)


# %% wrong one-triangle, harmonic-ignored | plain forward counts
import numpy as np
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += 1
    return torch.tensor(X)


# %% wrong unknown-closes-gap, same-word-skipped | filters first and compares IDs
import itertools
from collections import defaultdict

import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = defaultdict(float)
    for tokens in sentences:
        known = list(enumerate(stoi[t] for t in tokens if t in stoi))
        for (i, a), (j, b) in itertools.product(known, known):
            if a != b and abs(i - j) <= window:
                tally[a, b] += 1 / abs(i - j) if harmonic else 1
    size = len(stoi)
    return torch.tensor([[tally[a, b] for b in range(size)] for a in range(size)])


# %% wrong | the linear weights of word2vec for harmonic ones
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += (
                        (window - abs(i - j) + 1) / window if harmonic else 1
                    )
    return counts


# %% wrong | near miss of same-word-skipped: the diagonal gets half
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    X = np.zeros((len(stoi), len(stoi)))
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for d in range(1, window + 1):
            weight = 1 / d if harmonic else 1
            for a, b in zip(ids, ids[d:]):
                if a is not None and b is not None:
                    X[a, b] += weight
                    if a != b:
                        X[b, a] += weight
    return torch.tensor(X)


# %% wrong | takes dict order for ID order
import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    index = {w: i for i, w in enumerate(stoi)}
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[index[word], index[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    return counts


# %% wrong stale-cache | a cache whose key leaves out the window and the weighting
import torch


CACHE = {}


def cooccurrence(sentences, stoi, window, harmonic=False):
    key = repr((sentences, stoi))
    if key in CACHE:
        return CACHE[key].clone()
    counts = torch.zeros(len(stoi), len(stoi))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    counts[stoi[word], stoi[sentence[j]]] += 1 / abs(i - j) if harmonic else 1
    CACHE[key] = counts.clone()
    return counts


# %% right | forward pairs plus transpose, NumPy
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    x = np.zeros((len(stoi), len(stoi)))
    for s in sentences:
        for d in range(1, min(window, len(s)) + 1):
            for a, b in zip(s, s[d:]):
                if a in stoi and b in stoi:
                    x[stoi[a], stoi[b]] += 1 / d if harmonic else 1
    return torch.from_numpy(x + x.T)


# %% right | permutations and exact fractions
import itertools
from collections import Counter
from fractions import Fraction
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = Counter()
    for s in sentences:
        known = [(i, stoi[w]) for i, w in enumerate(s) if w in stoi]
        for (i, a), (j, b) in itertools.permutations(known, 2):
            if abs(i - j) <= window:
                tally[a, b] += Fraction(1, abs(i - j)) if harmonic else 1
    out = torch.zeros(len(stoi), len(stoi))
    for key, n in tally.items():
        out[key] = float(n)
    return out


# %% right | band matrix between one-hots
import torch
import torch.nn.functional as F


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    out = torch.zeros(size, size, dtype=torch.float64)
    for s in filter(None, sentences):
        hot = F.one_hot(torch.tensor([stoi.get(w, size) for w in s]), size + 1)[:, :size].double()
        pos = torch.arange(len(s)).double()
        d = (pos[:, None] - pos).abs()
        band = ((d >= 1) & (d <= window)) / (d.clamp(min=1) if harmonic else torch.ones_like(d))
        out += hot.T @ band @ hot
    return out.float()


# %% right | streaming deque
from collections import deque
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    rows = [[0.0] * len(stoi) for _ in stoi]
    for s in sentences:
        recent = deque(maxlen=window)
        for b in map(stoi.get, s):
            for d, a in enumerate(recent, 1):
                if a is not None and b is not None:
                    step = 1 / d if harmonic else 1
                    rows[a][b] += step
                    rows[b][a] += step
            recent.appendleft(b)
    return torch.tensor(rows)


# %% right | one padded stream with a spare ID
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    stream = []
    for s in sentences:
        stream += [stoi.get(w, size) for w in s] + [size] * window
    ids = torch.tensor(stream, dtype=torch.long)
    x = torch.zeros(size + 1, size + 1, dtype=torch.float64)
    for d in range(1, window + 1):
        step = torch.tensor(1 / d if harmonic else 1, dtype=x.dtype)
        x.index_put_((ids[:-d], ids[d:]), step, accumulate=True)
    return (x + x.T)[:size, :size]


# %% wrong one-triangle | forward only
import itertools
from collections import Counter
from fractions import Fraction
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    tally = Counter()
    for s in sentences:
        known = [(i, stoi[w]) for i, w in enumerate(s) if w in stoi]
        for (i, a), (j, b) in itertools.combinations(known, 2):
            if abs(i - j) <= window:
                tally[a, b] += Fraction(1, abs(i - j)) if harmonic else 1
    out = torch.zeros(len(stoi), len(stoi))
    for key, n in tally.items():
        out[key] = float(n)
    return out


# %% wrong double-counted | symmetrised again
import torch
import torch.nn.functional as F


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    out = torch.zeros(size, size, dtype=torch.float64)
    for s in filter(None, sentences):
        hot = F.one_hot(torch.tensor([stoi.get(w, size) for w in s]), size + 1)[:, :size].double()
        pos = torch.arange(len(s)).double()
        d = (pos[:, None] - pos).abs()
        band = ((d >= 1) & (d <= window)) / (d.clamp(min=1) if harmonic else torch.ones_like(d))
        out += hot.T @ band @ hot
    return (out + out.T).float()


# %% wrong same-word-skipped | a != b
from collections import deque
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    rows = [[0.0] * len(stoi) for _ in stoi]
    for s in sentences:
        recent = deque(maxlen=window)
        for b in map(stoi.get, s):
            for d, a in enumerate(recent, 1):
                if a is not None and b is not None and a != b:
                    step = 1 / d if harmonic else 1
                    rows[a][b] += step
                    rows[b][a] += step
            recent.appendleft(b)
    return torch.tensor(rows)


# %% wrong center-paired | distance 0 let in
import torch
import torch.nn.functional as F


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    out = torch.zeros(size, size, dtype=torch.float64)
    for s in filter(None, sentences):
        hot = F.one_hot(torch.tensor([stoi.get(w, size) for w in s]), size + 1)[:, :size].double()
        pos = torch.arange(len(s)).double()
        d = (pos[:, None] - pos).abs()
        band = (d <= window) / (d.clamp(min=1) if harmonic else torch.ones_like(d))
        out += hot.T @ band @ hot
    return out.float()


# %% wrong unknown-closes-gap | filters first
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    stream = []
    for s in sentences:
        stream += [stoi.get(w, size) for w in s if w in stoi] + [size] * window
    ids = torch.tensor(stream, dtype=torch.long)
    x = torch.zeros(size + 1, size + 1, dtype=torch.float64)
    for d in range(1, window + 1):
        step = torch.tensor(1 / d if harmonic else 1, dtype=x.dtype)
        x.index_put_((ids[:-d], ids[d:]), step, accumulate=True)
    return (x + x.T)[:size, :size]


# %% wrong crosses-sentences | deque never reset
from collections import deque
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    rows = [[0.0] * len(stoi) for _ in stoi]
    recent = deque(maxlen=window)
    for s in sentences:
        for b in map(stoi.get, s):
            for d, a in enumerate(recent, 1):
                if a is not None and b is not None:
                    step = 1 / d if harmonic else 1
                    rows[a][b] += step
                    rows[b][a] += step
            recent.appendleft(b)
    return torch.tensor(rows)


# %% wrong integer-truncation | integer array
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    x = np.zeros((len(stoi), len(stoi)), dtype=int)
    for s in sentences:
        for d in range(1, min(window, len(s)) + 1):
            for a, b in zip(s, s[d:]):
                if a in stoi and b in stoi:
                    x[stoi[a], stoi[b]] += 1 / d if harmonic else 1
    return torch.from_numpy(x + x.T).float()


# %% wrong harmonic-ignored one-triangle | both
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    x = np.zeros((len(stoi), len(stoi)))
    for s in sentences:
        for d in range(1, min(window, len(s)) + 1):
            for a, b in zip(s, s[d:]):
                if a in stoi and b in stoi:
                    x[stoi[a], stoi[b]] += 1
    return torch.from_numpy(x)


# %% wrong | separator of 5, leaks only for wider windows
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    size = len(stoi)
    stream = []
    for s in sentences:
        stream += [stoi.get(w, size) for w in s] + [size] * 5
    ids = torch.tensor(stream, dtype=torch.long)
    x = torch.zeros(size + 1, size + 1, dtype=torch.float64)
    for d in range(1, window + 1):
        step = torch.tensor(1 / d if harmonic else 1, dtype=x.dtype)
        x.index_put_((ids[:-d], ids[d:]), step, accumulate=True)
    return (x + x.T)[:size, :size]


# %% wrong | diagonal counted once
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    x = np.zeros((len(stoi), len(stoi)))
    for s in sentences:
        for d in range(1, min(window, len(s)) + 1):
            for a, b in zip(s, s[d:]):
                if a in stoi and b in stoi:
                    x[stoi[a], stoi[b]] += 1 / d if harmonic else 1
    return torch.from_numpy(x + x.T - np.diag(x.diagonal()))


# %% right | numpy float64, one direction plus transpose
import numpy as np
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    x = np.zeros((len(stoi), len(stoi)))
    for s in sentences:
        for d in range(1, window + 1):
            w = 1 / d if harmonic else 1
            for a, b in zip(s, s[d:]):
                if a not in stoi or b not in stoi:
                    continue
                x[stoi[a], stoi[b]] += w
    return torch.from_numpy(x + x.T)


# %% right | bincount per distance
import torch


def cooccurrence(sentences, stoi, window, harmonic=False):
    v = len(stoi)
    x = torch.zeros(v * v, dtype=torch.float64)
    for s in sentences:
        ids = torch.tensor([stoi.get(w, -1) for w in s], dtype=torch.long)
        for d in range(1, min(window + 1, len(s))):
            a, b = ids[:-d], ids[d:]
            x += torch.bincount((a * v + b)[(a >= 0) & (b >= 0)], minlength=v * v).double() / (
                d if harmonic else 1
            )
    x = x.view(v, v)
    return (x + x.T).float()


# %% wrong | harmonic by default
import torch


def cooccurrence(sentences, stoi, window, harmonic=True):
    x = torch.zeros(len(stoi), len(stoi))
    for s in sentences:
        for d in range(1, window + 1):
            w = 1 / d if harmonic else 1
            for a, b in zip(s, s[d:]):
                if a not in stoi or b not in stoi:
                    continue
                x[stoi[a], stoi[b]] += w
                x[stoi[b], stoi[a]] += w
    return x
