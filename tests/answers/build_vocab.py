# Model-written answers, from the stub's docstring alone.

# %% right | Counter and a sort key
from collections import Counter

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    tally = Counter(word for sentence in sentences for word in sentence)
    words = sorted((w for w in tally if tally[w] >= min_count), key=lambda w: (-tally[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% right | a plain dict, two stable sorts and float counts
import torch


def build_vocab(sentences, min_count=1):
    tally = {}
    for sentence in sentences:
        for word in sentence:
            tally[word] = tally.get(word, 0) + 1
    stoi, counts = {}, []
    for word in sorted(sorted(tally), key=tally.get, reverse=True):
        if tally[word] < min_count:
            break
        stoi[word] = len(stoi)
        counts.append(tally[word])
    return stoi, torch.tensor(counts, dtype=torch.float32)


# %% right | NumPy unique, with NumPy strings and ints in the dict
import numpy as np
import torch


def build_vocab(sentences, min_count=1):
    words, counts = np.unique([w for s in sentences for w in s], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    order = order[counts[order] >= min_count]
    return dict(zip(words[order], np.arange(len(order)), strict=False)), torch.from_numpy(
        counts[order]
    )


# %% right | most_common over sorted tokens, int32 counts
import itertools
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(sorted(itertools.chain.from_iterable(sentences)))
    kept = [(word, n) for word, n in tally.most_common() if n >= min_count]
    words, counts = zip(*kept, strict=False)
    return dict(zip(words, itertools.count())), torch.tensor(counts, dtype=torch.int32)


# %% right | a heap, with a print
import heapq
import itertools

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    tokens = sorted(w for s in sentences for w in s)
    heap = [(-len(list(group)), word) for word, group in itertools.groupby(tokens)]
    heapq.heapify(heap)
    stoi, counts = {}, []
    while heap and -heap[0][0] >= min_count:
        negated, word = heapq.heappop(heap)
        stoi[word] = len(counts)
        counts.append(-negated)
    print("vocabulary:", len(stoi))
    return stoi, torch.tensor(counts).double()


# %% right | ranks by counting; the dict is in alphabetical order
import torch


def build_vocab(sentences, min_count=1):
    tokens = sum(sentences, [])
    tally = {w: tokens.count(w) for w in sorted(set(tokens)) if tokens.count(w) >= min_count}
    assert tally, "no word reaches min_count"
    stoi = {w: sum((-m, x) < (-n, w) for x, m in tally.items()) for w, n in tally.items()}
    counts = torch.zeros(len(stoi), dtype=torch.long)
    for word, i in stoi.items():
        counts[i] = tally[word]
    return stoi, counts


# %% wrong min-count-strict | > for >=
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(w for s in sentences for w in s)
    words = sorted((w for w in tally if tally[w] > min_count), key=lambda w: (-tally[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% wrong min-count-strict | stops at <=
import itertools
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    stoi, counts = {}, []
    for word, n in Counter(sorted(itertools.chain(*sentences))).most_common():
        if n <= min_count:
            break
        stoi[word] = len(stoi)
        counts.append(n)
    return stoi, torch.tensor(counts)


# %% wrong ties-unsorted | most_common keeps first-seen order
from collections import Counter

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    kept = [p for p in Counter(w for s in sentences for w in s).most_common() if p[1] >= min_count]
    return {w: i for i, (w, _) in enumerate(kept)}, torch.tensor([n for _, n in kept])


# %% wrong ties-unsorted | reverse=True reverses the ties too
import itertools
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(itertools.chain(*sentences))
    kept = sorted(((n, w) for w, n in tally.items() if n >= min_count), reverse=True)
    return {w: i for i, (_, w) in enumerate(kept)}, torch.tensor([n for n, _ in kept])


# %% wrong not-by-count | alphabetical IDs
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(w for s in sentences for w in s)
    words = sorted(w for w, n in tally.items() if n >= min_count)
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% wrong not-by-count | rising counts
import itertools
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(itertools.chain(*sentences))
    kept = sorted((n, w) for w, n in tally.items() if n >= min_count)
    return {w: i for i, (_, w) in enumerate(kept)}, torch.tensor([n for n, _ in kept])


# %% wrong counted-per-sentence | a set per sentence
from collections import Counter

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    tally = Counter()
    for sentence in sentences:
        tally.update(set(sentence))
    words = sorted((w for w in tally if tally[w] >= min_count), key=lambda w: (-tally[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% wrong counted-per-sentence | counts the sentences that hold the word
import torch


def build_vocab(sentences, min_count=1):
    seen = {w for s in sentences for w in s}
    ranked = sorted((-sum(w in s for s in sentences), w) for w in seen)
    ranked = [(w, -n) for n, w in ranked if -n >= min_count]
    return {w: i for i, (w, _) in enumerate(ranked)}, torch.tensor([n for _, n in ranked])


# %% wrong input-mutated | extends the first sentence
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tokens = sentences[0]
    for sentence in sentences[1:]:
        tokens += sentence
    kept = [p for p in Counter(sorted(tokens)).most_common() if p[1] >= min_count]
    return {w: i for i, (w, _) in enumerate(kept)}, torch.tensor([n for _, n in kept])


# %% wrong min-count-strict, ties-unsorted | most_common and >
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(w for s in sentences for w in s)
    words = [w for w, n in tally.most_common() if n > min_count]
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% wrong | lower-cases the words
from collections import Counter

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    tally = Counter(w.lower() for s in sentences for w in s)
    words = sorted((w for w in tally if tally[w] >= min_count), key=lambda w: (-tally[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([tally[w] for w in words])


# %% wrong | the tally lives on between calls
from collections import Counter

import torch

TALLY = Counter()


def build_vocab(sentences, min_count=1):
    for sentence in sentences:
        TALLY.update(sentence)
    words = sorted((w for w in TALLY if TALLY[w] >= min_count), key=lambda w: (-TALLY[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([TALLY[w] for w in words])


# %% wrong | right IDs, but counts in first-seen order
import itertools
from collections import Counter

import torch


def build_vocab(sentences, min_count=1):
    tally = {w: n for w, n in Counter(itertools.chain(*sentences)).items() if n >= min_count}
    words = sorted(tally, key=lambda w: (-tally[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor(list(tally.values()))


# %% right | two stable sorts
import itertools
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(itertools.chain.from_iterable(sentences))
    words = sorted(w for w in tally if tally[w] >= min_count)
    words.sort(key=tally.get, reverse=True)
    return dict(zip(words, itertools.count())), torch.tensor([tally[w] for w in words])


# %% right | heap, float counts
import heapq
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tally = Counter()
    for sentence in sentences:
        tally.update(sentence)
    heap = [(-n, w) for w, n in tally.items() if n >= min_count]
    heapq.heapify(heap)
    stoi, counts = {}, []
    while heap:
        n, w = heapq.heappop(heap)
        stoi[w] = len(counts)
        counts.append(float(-n))
    return stoi, torch.tensor(counts)


# %% right | groupby and most_common
import itertools
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tokens = sorted(w for s in sentences for w in s)
    tally = Counter({w: len(list(g)) for w, g in itertools.groupby(tokens)})
    kept = [(w, n) for w, n in tally.most_common() if n >= min_count]
    return {w: i for i, (w, _) in enumerate(kept)}, torch.IntTensor([n for _, n in kept])


# %% right | NumPy unique; dict in alphabetical order
import numpy as np
import torch


def build_vocab(sentences, min_count=1):
    words, n = np.unique(np.array(sum(sentences, []), dtype=object), return_counts=True)
    keep = n >= min_count
    words, n = words[keep], n[keep]
    order = np.argsort(-n, kind="stable")
    return dict(zip(words, np.argsort(order).tolist())), torch.from_numpy(n[order])


# %% right | ordered named tuples
from collections import namedtuple
import torch


Entry = namedtuple("Entry", "rank word count")


def build_vocab(sentences, min_count=1):
    seen = {}
    for s in sentences:
        for w in s:
            seen[w] = seen.get(w, 0) + 1
    rows = sorted(Entry(-n, w, n) for w, n in seen.items() if not n < min_count)
    return {e.word: i for i, e in enumerate(rows)}, torch.tensor([e.count for e in rows])


# %% wrong min-count-strict | >
import heapq
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tally = Counter()
    for sentence in sentences:
        tally.update(sentence)
    heap = [(-n, w) for w, n in tally.items() if n > min_count]
    heapq.heapify(heap)
    stoi, counts = {}, []
    while heap:
        n, w = heapq.heappop(heap)
        stoi[w] = len(counts)
        counts.append(float(-n))
    return stoi, torch.tensor(counts)


# %% wrong ties-unsorted | first-seen order
import itertools
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tally = Counter(itertools.chain.from_iterable(sentences))
    words = list(w for w in tally if tally[w] >= min_count)
    words.sort(key=tally.get, reverse=True)
    return dict(zip(words, itertools.count())), torch.tensor([tally[w] for w in words])


# %% wrong ties-unsorted | reverse=True on (count, word)
from collections import namedtuple
import torch


Entry = namedtuple("Entry", "rank word count")


def build_vocab(sentences, min_count=1):
    seen = {}
    for s in sentences:
        for w in s:
            seen[w] = seen.get(w, 0) + 1
    rows = [Entry(n, w, n) for w, n in seen.items() if n >= min_count]
    rows.sort(reverse=True)
    return {e.word: i for i, e in enumerate(rows)}, torch.tensor([e.count for e in rows])


# %% wrong not-by-count | alphabetical
import itertools
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tokens = sorted(w for s in sentences for w in s)
    tally = Counter({w: len(list(g)) for w, g in itertools.groupby(tokens)})
    kept = [(w, n) for w, n in tally.items() if n >= min_count]
    return {w: i for i, (w, _) in enumerate(kept)}, torch.IntTensor([n for _, n in kept])


# %% wrong not-by-count | rising count
import numpy as np
import torch


def build_vocab(sentences, min_count=1):
    words, n = np.unique(np.array(sum(sentences, []), dtype=object), return_counts=True)
    keep = n >= min_count
    words, n = words[keep], n[keep]
    order = np.argsort(n, kind="stable")
    return dict(zip(words, np.argsort(order).tolist())), torch.from_numpy(n[order])


# %% wrong counted-per-sentence | set
import heapq
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tally = Counter()
    for sentence in sentences:
        tally.update(set(sentence))
    heap = [(-n, w) for w, n in tally.items() if n >= min_count]
    heapq.heapify(heap)
    stoi, counts = {}, []
    while heap:
        n, w = heapq.heappop(heap)
        stoi[w] = len(counts)
        counts.append(float(-n))
    return stoi, torch.tensor(counts)


# %% wrong counted-per-sentence min-count-strict | both
from collections import namedtuple
import torch


Entry = namedtuple("Entry", "rank word count")


def build_vocab(sentences, min_count=1):
    seen = {}
    for s in sentences:
        for w in set(s):
            seen[w] = seen.get(w, 0) + 1
    rows = sorted(Entry(-n, w, n) for w, n in seen.items() if not n <= min_count)
    return {e.word: i for i, e in enumerate(rows)}, torch.tensor([e.count for e in rows])


# %% wrong | lower-cases
import itertools
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    tokens = sorted(w.lower() for s in sentences for w in s)
    tally = Counter({w: len(list(g)) for w, g in itertools.groupby(tokens)})
    kept = [(w, n) for w, n in tally.most_common() if n >= min_count]
    return {w: i for i, (w, _) in enumerate(kept)}, torch.IntTensor([n for _, n in kept])


# %% wrong | counts in int16 wrap at 32768
import numpy as np
import torch


def build_vocab(sentences, min_count=1):
    words, n = np.unique(np.array(sum(sentences, []), dtype=object), return_counts=True)
    keep = n >= min_count
    words, n = words[keep], n[keep]
    order = np.argsort(-n, kind="stable")
    return dict(zip(words, np.argsort(order).tolist())), torch.from_numpy(n[order].astype(np.int16))


# %% right | dict in alphabetical order, float64 counts
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    c = Counter(w for s in sentences for w in s)
    words = sorted(sorted(w for w in c if c[w] >= min_count), key=c.get, reverse=True)
    return dict(sorted((w, i) for i, w in enumerate(words))), torch.tensor(
        [c[w] for w in words], dtype=torch.float64
    )


# %% right | np.unique on objects, int32 counts
import numpy as np
import torch


def build_vocab(sentences, min_count=1):
    words, n = np.unique(
        np.array([w for s in sentences for w in s], dtype=object), return_counts=True
    )
    order = [i for i in np.argsort(-n, kind="stable") if n[i] >= min_count]
    return {words[j]: i for i, j in enumerate(order)}, torch.tensor(n[order], dtype=torch.int32)


# %% wrong ties-unsorted | unstable argsort for ties
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    c = Counter(w for s in sentences for w in s)
    words = sorted(w for w in c if c[w] >= min_count)
    words = [
        words[i] for i in torch.tensor([c[w] for w in words]).argsort(descending=True).tolist()
    ]
    return {w: i for i, w in enumerate(words)}, torch.tensor([c[w] for w in words])


# %% wrong | join and split retokenises
from collections import Counter
import torch


def build_vocab(sentences, min_count=1):
    c = Counter(" ".join(" ".join(s) for s in sentences).split())
    words = sorted((w for w in c if c[w] >= min_count), key=lambda w: (-c[w], w))
    return {w: i for i, w in enumerate(words)}, torch.tensor([c[w] for w in words])
