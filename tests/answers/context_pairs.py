# Model-written answers, from the stub's docstring alone.

# %% right | randint and a clipped range
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            if word not in stoi:
                continue
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | the shrinking window of word2vec.c, pairs as lists
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        ids = [stoi.get(word) for word in sentence]
        for i, center in enumerate(ids):
            radius = window - rng.randrange(window)
            around = ids[max(0, i - radius) : i] + ids[i + 1 : i + 1 + radius]
            if center is not None:
                pairs += [[center, other] for other in around if other is not None]
    if len(pairs) == 0:
        raise ValueError
    return pairs


# %% right | NumPy seeded from rng, pairs of NumPy ints
import numpy as np


def context_pairs(sentences, stoi, window, rng):
    draws = np.random.default_rng(rng.getrandbits(64))
    pairs = []
    for sentence in sentences:
        ids = np.array([stoi.get(word, -1) for word in sentence], dtype=np.int64)
        radii = draws.integers(1, window + 1, size=len(ids))
        distance = np.abs(np.arange(len(ids))[:, None] - np.arange(len(ids)))
        near = (distance > 0) & (distance <= radii[:, None]) & (ids[:, None] >= 0) & (ids >= 0)
        rows, columns = np.nonzero(near)
        pairs.extend(zip(ids[rows], ids[columns], strict=False))
    if not pairs:
        raise ValueError("nothing to train on")
    return pairs


# %% right | choices and permutations, shuffled at the end
import itertools


def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        radii = rng.choices(range(1, window + 1), k=len(sentence))
        known = [(i, stoi[word]) for i, word in enumerate(sentence) if word in stoi]
        pairs += [
            (a, b) for (i, a), (j, b) in itertools.permutations(known, 2) if abs(i - j) <= radii[i]
        ]
    if not pairs:
        raise ValueError("no pairs")
    rng.shuffle(pairs)
    return pairs


# %% right | a generator, rng.random and a subclass of ValueError
import random


class NoPairs(ValueError):
    pass


def walk(sentence, stoi, window, rng):
    known = {i: stoi[word] for i, word in enumerate(sentence) if word in stoi}
    for i, center in known.items():
        for step in range(1, int(rng.random() * window) + 2):
            for j in (i - step, i + step):
                if j in known:
                    yield center, known[j]


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = [pair for sentence in sentences for pair in walk(sentence, stoi, window, rng)]
    if not pairs:
        raise NoPairs("this draw gave no pair")
    return sorted(pairs)


# %% right | a torch generator seeded from rng, with an assert and a print
import itertools

import torch


def context_pairs(sentences, stoi, window, rng):
    assert window >= 1
    generator = torch.Generator().manual_seed(rng.randrange(2**31))
    pairs = []
    for sentence in reversed(sentences):
        radii = torch.randint(1, window + 1, (len(sentence),), generator=generator).tolist()
        for i, j in itertools.product(range(len(sentence)), repeat=2):
            if 0 < abs(i - j) <= radii[i] and sentence[i] in stoi and sentence[j] in stoi:
                pairs.append((stoi[sentence[i]], stoi[sentence[j]]))
    print(len(pairs), "pairs")
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | one padded stream, and a radius that grows until a coin stops it
def context_pairs(sentences, stoi, window, rng):
    stream = [None] * window
    for sentence in sentences:
        stream += [stoi.get(word) for word in sentence] + [None] * window
    pairs = []
    for i, center in enumerate(stream):
        if center is None:
            continue
        for step in range(1, window + 1):
            pairs += [(center, x) for x in (stream[i - step], stream[i + step]) if x is not None]
            if rng.random() < 1 / (window - step + 1):
                break
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong fixed-radius | always the full window
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - window), min(len(sentence), i + window + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong fixed-radius | draws a radius and never uses it
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            _radius = rng.randint(1, window)
            around = ids[max(0, pos - window) : pos] + ids[pos + 1 : pos + window + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong radius-per-pair | drawn inside the comprehension
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= rng.randint(1, window)]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong radius-per-pair | one draw per side
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            left, right = rng.randint(1, window), rng.randint(1, window)
            around = ids[max(0, pos - left) : pos] + ids[pos + 1 : pos + right + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong radius-shared | one draw per sentence
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        radius = rng.randint(1, window)
        for i, word in enumerate(sentence):
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong radius-shared | one draw per call
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    reach = rng.choice(range(1, window + 1))
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong radius-never-max | randrange leaves out its end
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randrange(1, window) if window > 1 else 1
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong radius-never-max | truncates a uniform draw
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = int(rng.uniform(1, window))
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong radius-zero | randint from 0
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(0, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong radius-zero | a choice from range(window + 1)
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            reach = rng.choice(range(window + 1))
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong right-side-short | the range lacks its + 1
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong right-side-short | the slice lacks its + 1
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong wraps-around | negative indices
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(i - radius, min(len(sentence), i + radius + 1)):
                if j != i and j >= -len(sentence) and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong wraps-around | counts on IndexError at the edges
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for step in range(1, rng.randint(1, window) + 1):
                for j in (i - step, i + step):
                    try:
                        pairs.append((stoi[word], stoi[sentence[j]]))
                    except (IndexError, KeyError):
                        continue
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong center-paired | no test for the center
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong center-paired | one slice over the whole window
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos + r + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong same-word-skipped | compares words, not positions
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if sentence[j] != word and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong same-word-skipped | filters the slice by ID
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos + r + 1]
            pairs.extend((center, other) for other in around if other not in (None, center))
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong edges-skipped | centers start a window in
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i in range(window, len(sentence) - window):
            word = sentence[i]
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong edges-skipped | skips centers whose radius does not fit
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randrange(window) + 1
            if pos < r or pos + r >= len(ids):
                continue
            around = ids[pos - r : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong unknown-closes-gap | filters before windowing
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi[w] for w in words if w in stoi]
        for pos, center in enumerate(ids):
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong unknown-closes-gap | numbers the known words only
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for tokens in sentences:
        known = dict(enumerate(stoi[t] for t in tokens if t in stoi))
        for i, center in known.items():
            reach = rng.choice(range(1, window + 1))
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong crosses-sentences | one flat list
def context_pairs(sentences, stoi, window, rng):
    ids = [stoi.get(word) for sentence in sentences for word in sentence]
    pairs = []
    for i, center in enumerate(ids):
        r = rng.randint(1, window)
        for other in ids[max(0, i - r) : i] + ids[i + 1 : i + r + 1]:
            if center is not None and other is not None:
                pairs.append((center, other))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong crosses-sentences | chains the sentences
import itertools


def context_pairs(sentences, stoi, window, rng):
    known = {i: stoi[t] for i, t in enumerate(itertools.chain(*sentences)) if t in stoi}
    pairs = []
    for i, center in known.items():
        reach = 1 + rng.randrange(window)
        pairs += [(center, known[i + d]) for d in range(-reach, reach + 1) if d and i + d in known]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong pairs-deduplicated | collects into a set
def context_pairs(sentences, stoi, window, rng):
    pairs = set()
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.add((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return list(pairs)


# %% wrong pairs-deduplicated | dict.fromkeys at the end
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            reach = rng.choice(range(1, window + 1))
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    if not pairs:
        raise ValueError("no pairs")
    return list(dict.fromkeys(pairs))


# %% wrong rng-ignored | the random module
import random


def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = random.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong rng-ignored | NumPy's global generator
import numpy as np


def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = np.random.randint(1, window + 1)
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong no-error-when-empty | returns the empty list
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            reach = rng.choice(range(1, window + 1))
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    return pairs


# %% wrong no-error-when-empty | checks the input, not the result
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    if not sentences:
        raise ValueError("no sentences")
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    return pairs


# %% wrong input-mutated | encodes the sentences in place
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for ids in sentences:
        ids[:] = [stoi.get(w) for w in ids]
        for pos, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around if other is not None)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong unknown-closes-gap, no-error-when-empty | filters first and never raises
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for raw in sentences:
        sentence = [w for w in raw if w in stoi]
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    return pairs


# %% wrong rng-ignored, same-word-skipped | the random module, and IDs compared
import random


def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            reach = random.choice(range(1, window + 1))
            pairs += [
                (center, known[j]) for j in known if abs(i - j) <= reach and known[j] != center
            ]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong | ID 0 is taken for an unknown word
import random


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    pairs = []
    for words in sentences:
        ids = [stoi.get(w) for w in words]
        for pos, center in enumerate(ids):
            if not center:
                continue
            r = rng.randrange(window) + 1
            around = ids[max(0, pos - r) : pos] + ids[pos + 1 : pos + r + 1]
            pairs.extend((center, other) for other in around if other)
    if len(pairs) == 0:
        raise ValueError("nothing to train on")
    return pairs


# %% wrong | pairs come as (context, center): right marginals, wrong joint law
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = rng.randint(1, window)
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[sentence[j]], stoi[word]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong | radii cycle from a random start: right marginals, wrong joint law
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    radius = rng.randint(1, window)
    for sentence in sentences:
        for i, word in enumerate(sentence):
            radius = radius % window + 1
            for j in range(max(0, i - radius), min(len(sentence), i + radius + 1)):
                if j != i and word in stoi and sentence[j] in stoi:
                    pairs.append((stoi[word], stoi[sentence[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong | rounding makes the end radii half as likely
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for tokens in sentences:
        known = {i: stoi[t] for i, t in enumerate(tokens) if t in stoi}
        for i, center in known.items():
            reach = round(rng.uniform(1, window))
            pairs += [(center, known[j]) for j in known if 0 < abs(i - j) <= reach]
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | plain loop with clipped bounds
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sent in sentences:
        ids = [stoi.get(w) for w in sent]
        for i, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randint(1, window)
            for j in range(max(0, i - r), min(len(ids), i + r + 1)):
                if j != i and ids[j] is not None:
                    pairs.append((center, ids[j]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | generator with slices, shrinking the window
def walk(words, *, stoi, window, rng):
    for i, w in enumerate(words):
        r = window - rng.randrange(window)
        near = words[max(i - r, 0) : i] + words[i + 1 : i + r + 1]
        if w in stoi:
            yield from ((stoi[w], stoi[x]) for x in near if x in stoi)


def context_pairs(sentences, stoi, window, rng):
    out = [p for s in sentences for p in walk(s, stoi=stoi, window=window, rng=rng)]
    if len(out) == 0:
        raise ValueError
    return out


# %% right | NumPy seeded from rng, distance matrix
import numpy as np


def context_pairs(sentences, stoi, window, rng):
    gen = np.random.default_rng(rng.getrandbits(64))
    out = []
    for s in filter(None, sentences):
        ids = np.array([stoi.get(w, -1) for w in s])
        pos = np.arange(len(s))
        dist = abs(pos[:, None] - pos)
        radii = gen.integers(1, window + 1, size=len(s))
        ok = (dist > 0) & (dist <= radii[:, None]) & (ids >= 0) & (ids >= 0)[:, None]
        i, j = ok.nonzero()
        out += zip(ids[i].tolist(), ids[j].tolist())
    if out:
        return out
    raise ValueError("nothing to train on")


# %% right | choices up front, offset-major, shuffled
def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in sentences:
        radii = rng.choices(range(1, window + 1), k=len(s))
        for d in range(1, min(window, len(s)) + 1):
            for i in range(len(s) - d):
                if s[i] in stoi and s[i + d] in stoi:
                    x, y = stoi[s[i]], stoi[s[i + d]]
                    if radii[i] >= d:
                        out.append((x, y))
                    if radii[i + d] >= d:
                        out.append((y, x))
    if not out:
        raise ValueError("empty")
    rng.shuffle(out)
    return out


# %% right | position dict, radius from random(), ValueError subclass
class NoPairs(ValueError):
    pass


def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in sentences:
        at = {i: stoi[w] for i, w in enumerate(s) if w in stoi}
        for i in at:
            r = 1 + int(rng.random() * window)
            out.extend((at[i], at[i + d]) for d in range(-r, r + 1) if d and i + d in at)
    if not out:
        raise NoPairs()
    return out


# %% wrong radius-never-max | exclusive upper bound
import numpy as np


def context_pairs(sentences, stoi, window, rng):
    gen = np.random.default_rng(rng.getrandbits(64))
    out = []
    for s in filter(None, sentences):
        ids = np.array([stoi.get(w, -1) for w in s])
        pos = np.arange(len(s))
        dist = abs(pos[:, None] - pos)
        radii = gen.integers(1, max(window, 2), size=len(s))
        ok = (dist > 0) & (dist <= radii[:, None]) & (ids >= 0) & (ids >= 0)[:, None]
        i, j = ok.nonzero()
        out += zip(ids[i].tolist(), ids[j].tolist())
    if out:
        return out
    raise ValueError("nothing to train on")


# %% wrong radius-shared | one per sentence
def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in sentences:
        radii = [rng.randint(1, window)] * len(s)
        for d in range(1, min(window, len(s)) + 1):
            for i in range(len(s) - d):
                if s[i] in stoi and s[i + d] in stoi:
                    x, y = stoi[s[i]], stoi[s[i + d]]
                    if radii[i] >= d:
                        out.append((x, y))
                    if radii[i + d] >= d:
                        out.append((y, x))
    if not out:
        raise ValueError("empty")
    rng.shuffle(out)
    return out


# %% wrong unknown-closes-gap | filters first
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sent in sentences:
        ids = [stoi[w] for w in sent if w in stoi]
        for i, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randint(1, window)
            for j in range(max(0, i - r), min(len(ids), i + r + 1)):
                if j != i and ids[j] is not None:
                    pairs.append((center, ids[j]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong same-word-skipped | compares words
def walk(words, *, stoi, window, rng):
    for i, w in enumerate(words):
        r = window - rng.randrange(window)
        near = words[max(i - r, 0) : i] + words[i + 1 : i + r + 1]
        if w in stoi:
            yield from ((stoi[w], stoi[x]) for x in near if x in stoi and x != w)


def context_pairs(sentences, stoi, window, rng):
    out = [p for s in sentences for p in walk(s, stoi=stoi, window=window, rng=rng)]
    if len(out) == 0:
        raise ValueError
    return out


# %% wrong right-side-short | range end
class NoPairs(ValueError):
    pass


def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in sentences:
        at = {i: stoi[w] for i, w in enumerate(s) if w in stoi}
        for i in at:
            r = 1 + int(rng.random() * window)
            out.extend((at[i], at[i + d]) for d in range(-r, r) if d and i + d in at)
    if not out:
        raise NoPairs()
    return out


# %% wrong rng-ignored | unseeded NumPy
import numpy as np


def context_pairs(sentences, stoi, window, rng):
    gen = np.random.default_rng()
    out = []
    for s in filter(None, sentences):
        ids = np.array([stoi.get(w, -1) for w in s])
        pos = np.arange(len(s))
        dist = abs(pos[:, None] - pos)
        radii = gen.integers(1, window + 1, size=len(s))
        ok = (dist > 0) & (dist <= radii[:, None]) & (ids >= 0) & (ids >= 0)[:, None]
        i, j = ok.nonzero()
        out += zip(ids[i].tolist(), ids[j].tolist())
    if out:
        return out
    raise ValueError("nothing to train on")


# %% wrong radius-per-pair | one draw for each side
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sent in sentences:
        ids = [stoi.get(w) for w in sent]
        for i, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randint(1, window)
            for j in range(max(0, i - r), min(len(ids), i + rng.randint(1, window) + 1)):
                if j != i and ids[j] is not None:
                    pairs.append((center, ids[j]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% wrong crosses-sentences pairs-deduplicated | flat text and a set
class NoPairs(ValueError):
    pass


def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in [sum(sentences, [])]:
        at = {i: stoi[w] for i, w in enumerate(s) if w in stoi}
        for i in at:
            r = 1 + int(rng.random() * window)
            out.extend((at[i], at[i + d]) for d in range(-r, r + 1) if d and i + d in at)
    if not out:
        raise NoPairs()
    return list(set(out))


# %% wrong | radii cycle from a random start: right marginals, dependent centers
def context_pairs(sentences, stoi, window, rng):
    out = []
    for s in sentences:
        start = rng.randrange(window)
        radii = [(start + i) % window + 1 for i in range(len(s))]
        for d in range(1, min(window, len(s)) + 1):
            for i in range(len(s) - d):
                if s[i] in stoi and s[i + d] in stoi:
                    x, y = stoi[s[i]], stoi[s[i + d]]
                    if radii[i] >= d:
                        out.append((x, y))
                    if radii[i + d] >= d:
                        out.append((y, x))
    if not out:
        raise ValueError("empty")
    rng.shuffle(out)
    return out


# %% wrong | radius drawn up to the sentence length
def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for sent in sentences:
        ids = [stoi.get(w) for w in sent]
        for i, center in enumerate(ids):
            if center is None:
                continue
            r = rng.randint(1, min(window, len(ids)))
            for j in range(max(0, i - r), min(len(ids), i + r + 1)):
                if j != i and ids[j] is not None:
                    pairs.append((center, ids[j]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | numpy stream seeded from rng
import numpy as np
import torch


def context_pairs(sentences, stoi, window, rng):
    g = np.random.default_rng(rng.getrandbits(128))
    pairs = []
    for s in sentences:
        for i, w in enumerate(s):
            if w not in stoi:
                continue
            radius = int(g.integers(1, window + 1))
            for j in range(max(0, i - radius), min(len(s), i + radius + 1)):
                if j != i and s[j] in stoi:
                    pairs.append((stoi[w], stoi[s[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs


# %% right | shrinks the window as word2vec.c does, shuffles the result
import torch


def context_pairs(sentences, stoi, window, rng):
    pairs = []
    for s in sentences:
        for i, w in enumerate(s):
            if w not in stoi:
                continue
            radius = window - int(rng.random() * window)
            for j in range(max(0, i - radius), min(len(s), i + radius + 1)):
                if j != i and s[j] in stoi:
                    pairs.append((stoi[w], stoi[s[j]]))
    if not pairs:
        raise ValueError
    rng.shuffle(pairs)
    return pairs


# %% wrong | one radius per word type, cached
import torch


def context_pairs(sentences, stoi, window, rng):
    radii = {}
    pairs = []
    for s in sentences:
        for i, w in enumerate(s):
            if w not in stoi:
                continue
            radius = radii.setdefault(w, rng.randint(1, window))
            for j in range(max(0, i - radius), min(len(s), i + radius + 1)):
                if j != i and s[j] in stoi:
                    pairs.append((stoi[w], stoi[s[j]]))
    if not pairs:
        raise ValueError("no pairs")
    return pairs
