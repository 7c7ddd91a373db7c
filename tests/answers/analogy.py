# Model-written answers, from the stub's docstring alone.

# %% right | unit rows and sorted
import torch.nn.functional as F
from torch import Tensor


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% right | its own neighbour helper
import torch.nn.functional as F


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, {a, b, c}, top)


# %% right | NumPy, catching KeyError
import numpy as np


def analogy(table, stoi, a, b, c, top=5):
    try:
        ids = [stoi[word] for word in (a, b, c)]
    except KeyError as error:
        print("unknown word", error)
        return []
    rows = table.detach().double().numpy()
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    query = np.array([1, -1, 1]) @ rows[ids]
    if np.linalg.norm(query) < 1e-8:
        return []
    words = sorted(stoi, key=stoi.get)
    return [words[i] for i in np.argsort(-rows @ query) if i not in ids][: max(0, top)]


# %% right | a sum of three cosines, a finite mask and topk
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    ids = [stoi.get(word) for word in (a, b, c)]
    if None in ids or top <= 0:
        return []
    cosines = F.cosine_similarity(table[ids][:, None], table[None], dim=-1)
    scores = cosines[0] - cosines[1] + cosines[2]
    if not scores.any():
        return []
    scores[ids] = -9e15
    itos = {i: word for word, i in stoi.items()}
    return [itos[int(i)] for i in scores.topk(min(top, len(stoi) - len(set(ids)))).indices]


# %% right | plain Python and a heap
import heapq
import math

from torch import Tensor


def unit(row):
    return [x / math.hypot(*row) for x in row]


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    vectors = {word: unit(table[i].tolist()) for word, i in stoi.items()}
    if not all(word in vectors for word in (a, b, c)):
        return []
    query = [x - y + z for x, y, z in zip(vectors[a], vectors[b], vectors[c])]
    if not any(query):
        return []
    scores = {
        w: sum(p * q for p, q in zip(v, query)) for w, v in vectors.items() if w not in (a, b, c)
    }
    return heapq.nlargest(top, scores, key=scores.get)


# %% right | a class with positive and negative words, as in gensim
import torch


class Vectors:
    def __init__(self, table, stoi):
        assert len(table) == len(stoi)
        self.unit = table.double() / table.double().norm(dim=1, keepdim=True)
        self.stoi = stoi

    def most_similar(self, positive, negative):
        rows = [self.unit[self.stoi[w]] for w in positive] + [
            -self.unit[self.stoi[w]] for w in negative
        ]
        mean = torch.stack(rows).mean(0)
        if mean.norm() < 1e-9:
            return []
        others = set(self.stoi) - set(positive + negative)
        return sorted(others, key=lambda w: self.unit[self.stoi[w]].dot(mean).item(), reverse=True)


def analogy(table, stoi, a, b, c, top=5):
    if top <= 0 or a not in stoi or b not in stoi or c not in stoi:
        return []
    return Vectors(table, stoi).most_similar([a, c], [b])[:top]


# %% wrong inputs-not-excluded | none of them
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return ranked[:top]


# %% wrong inputs-not-excluded | only a is excluded
import torch.nn.functional as F


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, {a}, top)


# %% wrong inputs-not-excluded | b may appear
import torch.nn.functional as F
from torch import Tensor


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word != a and word != c][:top]


# %% wrong raw-vectors | rows as they are
import torch.nn.functional as F


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, {a, b, c}, top)


# %% wrong raw-vectors | normalises after the sum
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = F.normalize(table[stoi[a]] - table[stoi[b]] + table[stoi[c]], dim=0)
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong direction-reversed | a is to b as c is to what
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[b]] - unit[stoi[a]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong direction-reversed | subtracts the offset
import torch.nn.functional as F
from torch import Tensor


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, vc - (va - vb), {a, b, c}, top)


# %% wrong unknown-raises | KeyError from the dict
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong unknown-raises | a deliberate ValueError
import torch.nn.functional as F


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        raise ValueError("unknown word")
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, {a, b, c}, top)


# %% wrong input-mutated | normalises the table in place
def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = table.div_(table.norm(dim=1, keepdim=True))
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong raw-vectors, inputs-not-excluded | the bare arithmetic
import torch.nn.functional as F
from torch import Tensor


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, (), top)


# %% wrong direction-reversed, raw-vectors | b - a + c on raw rows
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = table[stoi[b]] - table[stoi[a]] + table[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong | near miss of direction-reversed: a + b - c
import torch.nn.functional as F


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, va + vb - vc, {a, b, c}, top)


# %% wrong dot-product | a unit query, but ranked by dot products with raw rows
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(word not in stoi for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (table @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% wrong | a hard-coded top of 5
import torch.nn.functional as F
from torch import Tensor


def closest(table, stoi, query, exclude, top):
    if top <= 0 or query.norm() == 0:
        return []
    itos = {i: word for word, i in stoi.items()}
    order = F.cosine_similarity(table, query[None], dim=1).argsort(descending=True)
    return [itos[i] for i in order.tolist() if itos[i] not in exclude][:top]


def analogy(table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5) -> list[str]:
    if not {a, b, c} <= stoi.keys():
        return []
    va, vb, vc = (table[stoi[w]] / table[stoi[w]].norm() for w in (a, b, c))
    return closest(table, stoi, va - vb + vc, {a, b, c}, 5)


# %% wrong | ID 0 is taken for an unknown word
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if not all(stoi.get(word) for word in (a, b, c)):
        return []
    unit = F.normalize(table, dim=1)
    query = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if top <= 0 or not query.any():
        return []
    scores = (unit @ query).tolist()
    ranked = sorted(stoi, key=lambda word: -scores[stoi[word]])
    return [word for word in ranked if word not in (a, b, c)][:top]


# %% right | normalised table and sorted
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(w not in stoi for w in (a, b, c)) or top <= 0:
        return []
    unit = F.normalize(table, dim=1)
    q = unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]]
    if not q.any():
        return []
    s = (unit @ q).tolist()
    return sorted((w for w in stoi if w not in (a, b, c)), key=lambda w: -s[stoi[w]])[:top]


# %% right | NumPy, try and except
import numpy as np


def analogy(table, stoi, a, b, c, top=5):
    try:
        ids = [stoi[w] for w in (a, b, c)]
    except KeyError:
        return []
    t = table.detach().double().numpy()
    u = t / np.linalg.norm(t, axis=1, keepdims=True)
    q = np.array([1, -1, 1]) @ u[ids]
    if not q.any():
        return []
    itos = {i: w for w, i in stoi.items()}
    return [itos[i] for i in np.argsort(-(u @ q)) if i not in ids][: max(top, 0)]


# %% right | sum of three cosines, topk
import math


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    unit = table / table.norm(dim=1, keepdim=True)
    ids = [stoi[a], stoi[b], stoi[c]]
    x, y, z = unit[ids]
    n = min(top, len(stoi) - len(set(ids)))
    if n <= 0 or not (x - y + z).any():
        return []
    s = unit @ x - unit @ y + unit @ z
    s[ids] = -math.inf
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices]


# %% right | dataclass index
import dataclasses
import heapq


@dataclasses.dataclass
class Index:
    vectors: dict

    def search(self, q, *, skip, n):
        words = [w for w in self.vectors if w not in skip] if q.any() else []
        return heapq.nlargest(max(n, 0), words, key=lambda w: float(self.vectors[w] @ q))


def analogy(table, stoi, a, b, c, top=5):
    vec = {w: table[i] / table[i].norm() for w, i in stoi.items()}
    if a in vec and b in vec and c in vec:
        return Index(vec).search(vec[a] - vec[b] + vec[c], skip={a, b, c}, n=top)
    return []


# %% right | distance between unit vectors, plain Python
import math


def analogy(table, stoi, a, b, c, top=5):
    if top < 1 or {a, b, c} - set(stoi):
        return []
    unit = [[x / math.hypot(*row) for x in row] for row in table.tolist()]
    q = [x - y + z for x, y, z in zip(unit[stoi[a]], unit[stoi[b]], unit[stoi[c]])]
    ranked = sorted((math.dist(unit[i], q), w) for w, i in stoi.items() if w not in {a, b, c})
    return [w for _, w in ranked[:top]] if any(q) else []


# %% wrong inputs-not-excluded | none
import numpy as np


def analogy(table, stoi, a, b, c, top=5):
    try:
        ids = [stoi[w] for w in (a, b, c)]
    except KeyError:
        return []
    t = table.detach().double().numpy()
    u = t / np.linalg.norm(t, axis=1, keepdims=True)
    q = np.array([1, -1, 1]) @ u[ids]
    if not q.any():
        return []
    itos = {i: w for w, i in stoi.items()}
    return [itos[i] for i in np.argsort(-(u @ q))][: max(top, 0)]


# %% wrong inputs-not-excluded | b stays
import dataclasses
import heapq


@dataclasses.dataclass
class Index:
    vectors: dict

    def search(self, q, *, skip, n):
        words = [w for w in self.vectors if w not in skip] if q.any() else []
        return heapq.nlargest(max(n, 0), words, key=lambda w: float(self.vectors[w] @ q))


def analogy(table, stoi, a, b, c, top=5):
    vec = {w: table[i] / table[i].norm() for w, i in stoi.items()}
    if a in vec and b in vec and c in vec:
        return Index(vec).search(vec[a] - vec[b] + vec[c], skip={a, c}, n=top)
    return []


# %% wrong raw-vectors | raw query
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if any(w not in stoi for w in (a, b, c)) or top <= 0:
        return []
    unit = F.normalize(table, dim=1)
    q = table[stoi[a]] - table[stoi[b]] + table[stoi[c]]
    if not q.any():
        return []
    s = (unit @ q).tolist()
    return sorted((w for w in stoi if w not in (a, b, c)), key=lambda w: -s[stoi[w]])[:top]


# %% wrong direction-reversed | a is to b as c is to
import math


def analogy(table, stoi, a, b, c, top=5):
    if top < 1 or {a, b, c} - set(stoi):
        return []
    unit = [[x / math.hypot(*row) for x in row] for row in table.tolist()]
    q = [y - x + z for x, y, z in zip(unit[stoi[a]], unit[stoi[b]], unit[stoi[c]])]
    ranked = sorted((math.dist(unit[i], q), w) for w, i in stoi.items() if w not in {a, b, c})
    return [w for _, w in ranked[:top]] if any(q) else []


# %% wrong unknown-raises | no guard
import math


def analogy(table, stoi, a, b, c, top=5):
    unit = table / table.norm(dim=1, keepdim=True)
    ids = [stoi[a], stoi[b], stoi[c]]
    x, y, z = unit[ids]
    n = min(top, len(stoi) - len(set(ids)))
    if n <= 0 or not (x - y + z).any():
        return []
    s = unit @ x - unit @ y + unit @ z
    s[ids] = -math.inf
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices]


# %% wrong input-mutated | normalises the table in place
import math


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    unit = table.div_(table.norm(dim=1, keepdim=True))
    ids = [stoi[a], stoi[b], stoi[c]]
    x, y, z = unit[ids]
    n = min(top, len(stoi) - len(set(ids)))
    if n <= 0 or not (x - y + z).any():
        return []
    s = unit @ x - unit @ y + unit @ z
    s[ids] = -math.inf
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices]


# %% wrong direction-reversed raw-vectors | both
import numpy as np


def analogy(table, stoi, a, b, c, top=5):
    try:
        ids = [stoi[w] for w in (a, b, c)]
    except KeyError:
        return []
    t = table.detach().double().numpy()
    u = t / np.linalg.norm(t, axis=1, keepdims=True)
    q = np.array([-1, 1, 1]) @ t[ids]
    if not q.any():
        return []
    itos = {i: w for w, i in stoi.items()}
    return [itos[i] for i in np.argsort(-(u @ q)) if i not in ids][: max(top, 0)]


# %% wrong | assumes three different inputs
import math


def analogy(table, stoi, a, b, c, top=5):
    if not {a, b, c} <= stoi.keys():
        return []
    unit = table / table.norm(dim=1, keepdim=True)
    ids = [stoi[a], stoi[b], stoi[c]]
    x, y, z = unit[ids]
    n = min(top, len(stoi) - 3)
    if n <= 0 or not (x - y + z).any():
        return []
    s = unit @ x - unit @ y + unit @ z
    s[ids] = -math.inf
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices]


# %% wrong | negative top slices from the end
import numpy as np


def analogy(table, stoi, a, b, c, top=5):
    try:
        ids = [stoi[w] for w in (a, b, c)]
    except KeyError:
        return []
    t = table.detach().double().numpy()
    u = t / np.linalg.norm(t, axis=1, keepdims=True)
    q = np.array([1, -1, 1]) @ u[ids]
    if not q.any():
        return []
    itos = {i: w for w, i in stoi.items()}
    return [itos[i] for i in np.argsort(-(u @ q)) if i not in ids][:top]


# %% right | self-contained, ties reversed
import torch
import torch.nn.functional as F


def analogy(table, stoi, a, b, c, top=5):
    if top <= 0 or any(w not in stoi for w in (a, b, c)):
        return []
    u = F.normalize(table, dim=1)
    q = u[stoi[a]] - u[stoi[b]] + u[stoi[c]]
    if not q.any():
        return []
    s = (u @ q).tolist()
    return sorted((w for w in stoi if w not in (a, b, c)), key=lambda w: s[stoi[w]])[::-1][:top]


# %% right | repeated max
import torch


def analogy(table, stoi, a, b, c, top=5):
    if top <= 0 or any(w not in stoi for w in (a, b, c)):
        return []
    u = table / table.norm(dim=1, keepdim=True)
    q = u[stoi[a]] - u[stoi[b]] + u[stoi[c]]
    if not q.any():
        return []
    s = (u @ q).tolist()
    left, out = sorted(set(stoi) - {a, b, c}), []
    while left and len(out) < top:
        out.append(max(left, key=lambda w: s[stoi[w]]))
        left.remove(out[-1])
    return out
