# Model-written answers, from the stub's docstring alone.
# %% right | fills a tensor of zeros
def average_vectors(table, stoi, texts):
    out = table.new_zeros(len(texts), table.shape[1])
    for i, text in enumerate(texts):
        ids = [stoi[word] for word in text if word in stoi]
        if ids:
            out[i] = table[ids].mean(dim=0)
    return out


# %% right | a matrix of counts times the table
import collections


def average_vectors(table, stoi, texts):
    counts = table.new_zeros(len(texts), len(table))
    for i, text in enumerate(texts):
        for word, count in collections.Counter(text).items():
            if word in stoi:
                counts[i, stoi[word]] = count
    return counts @ table / counts.sum(1, keepdim=True).clamp(min=1)


# %% right | embedding_bag
import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    ids, offsets = [], []
    for text in texts:
        offsets.append(len(ids))
        ids += [stoi[word] for word in text if word in stoi]
    return F.embedding_bag(torch.tensor(ids, dtype=torch.long), table, torch.tensor(offsets))


# %% right | NumPy, returns float64
import numpy as np
import torch


def average_vectors(table, stoi, texts):
    rows = table.detach().double().numpy()
    means = []
    for text in texts:
        known = [rows[stoi[word]] for word in text if word in stoi]
        means.append(np.mean(known, axis=0) if known else np.zeros(rows.shape[1]))
    return torch.from_numpy(np.array(means))


# %% right | a running mean in a helper
import torch


def average(table, stoi, text):
    mean, seen = torch.zeros_like(table[0]), 0
    for word in text:
        try:
            row = table[stoi[word]]
        except KeyError:
            continue
        seen += 1
        mean += (row - mean) / seen
    return mean


def average_vectors(table, stoi, texts):
    return torch.stack([average(table, stoi, text) for text in texts])


# %% right | an empty mean gives NaN, which becomes zero
import torch


def average_vectors(table, stoi, texts):
    means = []
    for text in texts:
        ids = torch.tensor([stoi.get(word, -1) for word in text], dtype=torch.long)
        means.append(table[ids[ids >= 0]].mean(0))
    return torch.vstack(means).nan_to_num()


# %% wrong not-averaged | the sum
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].sum(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong unknown-in-divisor | divides by len(text)
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].sum(dim=0) / len(text) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong unknown-as-row-zero | a default of 0
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi.get(word, 0) for word in text]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong row-zero-skipped | tests the ID for truth
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if stoi.get(word)]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong unknown-raises | no test for unknown words
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong repeats-lost | a set of the words
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in set(text) if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong normalised | the result
import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return F.normalize(torch.stack(rows), dim=1)


# %% wrong normalised | the rows
import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(
            F.normalize(table[ids], dim=1).mean(dim=0) if ids else torch.zeros_like(table[0])
        )
    return torch.stack(rows)


# %% wrong stoi-order | the position in the dict
import torch


def average_vectors(table, stoi, texts):
    words = list(stoi)
    rows = []
    for text in texts:
        ids = [words.index(word) for word in text if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong empty-text-nan | the mean of no rows
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].mean(dim=0))
    return torch.stack(rows)


# %% wrong empty-text-dropped | skips such a text
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        if ids:
            rows.append(table[ids].mean(dim=0))
    return torch.stack(rows)


# %% wrong input-mutated | filters the texts in place
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        text[:] = [word for word in text if word in stoi]
        ids = [stoi[word] for word in text]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong squeeze | squeezes the result
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows).squeeze()


# %% wrong stale-cache | keeps each word's vector between calls
import torch

VECTORS = {}


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        known = [VECTORS.setdefault(word, table[stoi[word]]) for word in text if word in stoi]
        rows.append(torch.stack(known).mean(dim=0) if known else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong not-averaged, repeats-lost | sums a set of words
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in set(text) if word in stoi]
        rows.append(table[ids].sum(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong | falls back on the table's mean
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in text if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else table.mean(dim=0))
    return torch.stack(rows)


# %% wrong | lowers the case of the words
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[word] for word in map(str.lower, text) if word in stoi]
        rows.append(table[ids].mean(dim=0) if ids else torch.zeros_like(table[0]))
    return torch.stack(rows)


# %% wrong | a constant
import torch


def average_vectors(table, stoi, texts):
    return torch.zeros(len(texts), table.shape[1])


# %% right | embedding_bag
import itertools

import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    bags = [[stoi[w] for w in text if w in stoi] for text in texts]
    offsets = torch.tensor([0, *itertools.accumulate(map(len, bags))][:-1])
    ids = torch.tensor([i for bag in bags for i in bag], dtype=torch.long)
    weight = table if table.is_floating_point() else table.float()
    return F.embedding_bag(ids, weight, offsets, mode="mean")


# %% right | a count matrix in float64
import collections

import torch


def average_vectors(table, stoi, texts):
    counts = torch.zeros(len(texts), len(table), dtype=torch.float64)
    for i, text in enumerate(texts):
        for word, n in collections.Counter(text).items():
            if word in stoi:
                counts[i, stoi[word]] = n
    return counts @ table.double() / counts.sum(1, keepdim=True).clamp(min=1)


# %% right | NumPy
import numpy as np
import torch


def average_vectors(table, stoi, texts):
    rows = table.detach().double().numpy()
    out = np.zeros((len(texts), rows.shape[1]), dtype=np.float32)
    for i, text in enumerate(texts):
        if ids := [j for j in map(stoi.get, text) if j is not None]:
            out[i] = rows[ids].mean(0)
    return torch.from_numpy(out)


# %% right | pads with an extra zero row
import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    pad, width = len(table), max(1, *map(len, texts))
    ids = torch.tensor([[stoi.get(w, pad) for w in t] + [pad] * (width - len(t)) for t in texts])
    return F.pad(table, (0, 0, 0, 1))[ids].sum(1) / (ids != pad).sum(1, keepdim=True).clamp(min=1)


# %% right | a running mean with try and except
import torch


def _running_mean(table, stoi, text):
    mean, n = torch.zeros(table.shape[1]), 0
    for word in text:
        try:
            row = table[stoi[word]]
        except KeyError:
            continue
        n += 1
        mean = mean + (row - mean) / n
    return mean


def average_vectors(table, stoi, texts):
    return torch.stack([_running_mean(table, stoi, text) for text in texts])


# %% wrong row-zero-skipped | tests the ID's truth
def average_vectors(table, stoi, texts):
    out = table.new_zeros(len(texts), table.shape[1])
    for i, text in enumerate(texts):
        ids = [stoi[w] for w in text if stoi.get(w)]
        if ids:
            out[i] = table[ids].mean(0)
    return out


# %% wrong unknown-in-divisor | divides by len(text)
import torch


def average_vectors(table, stoi, texts):
    zero = torch.zeros_like(table[0])
    return torch.stack(
        [sum((table[stoi[w]] for w in t if w in stoi), zero) / max(len(t), 1) for t in texts]
    )


# %% wrong repeats-lost | an indexed += adds once
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    bag = table.new_zeros(len(texts), len(table))
    for i, text in enumerate(texts):
        bag[i, [stoi[w] for w in text if w in stoi]] += 1
    return F.normalize(bag, p=1, dim=1) @ table


# %% wrong empty-text-nan | no guard
import torch


def average_vectors(table, stoi, texts):
    return torch.stack([table[[stoi[w] for w in t if w in stoi]].mean(0) for t in texts])


# %% wrong stoi-order | zips the dict with the table
import torch


def average_vectors(table, stoi, texts):
    vector = dict(zip(stoi, table))
    bags = [[vector[w] for w in t if w in vector] or [torch.zeros_like(table[0])] for t in texts]
    return torch.stack([torch.stack(bag).mean(0) for bag in bags])


# %% wrong not-averaged unknown-as-row-zero | get with 0, and a sum
import torch


def average_vectors(table, stoi, texts):
    return torch.stack([table[[stoi.get(w, 0) for w in text]].sum(0) for text in texts])


# %% wrong | lower-cases the words
import torch


def average_vectors(table, stoi, texts):
    bags = [[stoi[w] for w in map(str.lower, text) if w in stoi] for text in texts]
    return torch.stack([table[bag].sum(0) / max(1, len(bag)) for bag in bags])


# %% wrong | cuts texts at 128 words
import torch


def average_vectors(table, stoi, texts):
    bags = [[stoi[w] for w in text[:128] if w in stoi] for text in texts]
    return torch.stack([table[bag].sum(0) / max(1, len(bag)) for bag in bags])


# %% right | count matrix, float64 result
import torch


def average_vectors(table, stoi, texts):
    c = torch.zeros(len(texts), len(table), dtype=torch.float64)
    for i, text in enumerate(texts):
        for w in text:
            if w in stoi:
                c[i, stoi[w]] += 1
    return c @ table.detach().double() / c.sum(1, keepdim=True).clamp(min=1)


# %% right | embedding_bag with empty bags
import torch
import torch.nn.functional as F


def average_vectors(table, stoi, texts):
    ids, starts = [], []
    for text in texts:
        starts.append(len(ids))
        ids += [stoi[w] for w in text if w in stoi]
    if not table.is_floating_point():
        table = table.float()
    return F.embedding_bag(
        torch.tensor(ids, dtype=torch.long), table, torch.tensor(starts), mode="mean"
    )


# %% wrong | falls back on <unk>
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [i for w in text if (i := stoi.get(w, stoi.get("<unk>"))) is not None]
        rows.append(table[ids].mean(0) if ids else table.new_zeros(table.shape[1]))
    return torch.stack(rows)


# %% wrong | zero rows count as unknown
import torch


def average_vectors(table, stoi, texts):
    rows = []
    for text in texts:
        ids = [stoi[w] for w in text if w in stoi and table[stoi[w]].any()]
        rows.append(table[ids].mean(0) if ids else table.new_zeros(table.shape[1]))
    return torch.stack(rows)
