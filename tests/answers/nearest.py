# Model-written answers, from the stub's docstring alone.

# %% right | argsort, then filter
from collections.abc import Collection

import torch.nn.functional as F
from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% right | an infinite mask and topk
import math

import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(min(top, len(words) - len(set(exclude)))).indices
    return [words[i] for i in best]


# %% right | a cosine helper and list.sort
import torch


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return candidates[: max(top, 0)]


# %% right | NumPy, with NumPy strings in the list
import numpy as np


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    rows = table.detach().double().numpy()
    scores = rows @ query.detach().double().numpy() / (np.linalg.norm(rows, axis=1) + 1e-12)
    words = np.array(sorted(stoi, key=stoi.get))[np.argsort(scores)[::-1]]
    banned = set(exclude)
    return [word for word in words if word not in banned][:top]


# %% right | a heap, with a warning and a print
import heapq
import warnings
from collections.abc import Collection

import torch
import torch.nn.functional as F
from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if not query.any():
        warnings.warn("the query is zero", stacklevel=2)
        return []
    scores = torch.einsum("vd,d->v", F.normalize(table), query).tolist()
    print(len(scores), "rows")
    return heapq.nlargest(top, stoi.keys() - set(exclude), key=lambda word: scores[stoi[word]])


# %% right | repeated argmax with a finite mask, and an assert
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    assert len(stoi) == len(table)
    itos = dict(zip(stoi.values(), stoi))
    scores = F.cosine_similarity(query.expand_as(table), table)
    scores[[stoi[word] for word in exclude]] = -1e4
    found = []
    while len(found) < top and scores.max() > -2 and query.abs().sum() > 0:
        best = int(scores.argmax())
        found.append(itos[best])
        scores[best] = -1e4
    return found


# %% right | distances between unit vectors, with zero rows set apart
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    unit = F.normalize(table.double(), dim=1)
    squared = (unit - F.normalize(query.double(), dim=0)).square().sum(1)
    squared[~table.any(dim=1)] = 2.0
    ranked = sorted((squared[i].item(), word) for word, i in stoi.items() if word not in exclude)
    return [word for _, word in ranked[:top]]


# %% wrong dot-product | raw scores
import math


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = table @ query
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(min(top, len(words) - len(set(exclude)))).indices
    return [words[i] for i in best]


# %% wrong dot-product | normalises the query only
from collections.abc import Collection

import torch.nn.functional as F
from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    scores = table @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong euclidean | cdist
import torch


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    distances = torch.cdist(query[None], table)[0]
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in distances.argsort().tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong euclidean | negated squared distances
import math


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = -((table - query) ** 2).sum(dim=1)
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(min(top, len(words) - len(set(exclude)))).indices
    return [words[i] for i in best]


# %% wrong ascending | argsort's default
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort().tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong ascending | sort without reverse
from collections.abc import Collection

import torch
from torch import Tensor


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query))
    return candidates[: max(top, 0)]


# %% wrong exclude-ignored | never read
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    best = sims.topk(min(top, len(words))).indices
    return [words[i] for i in best]


# %% wrong exclude-ignored | compares IDs with words
import torch


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word, i in stoi.items() if i not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return candidates[: max(top, 0)]


# %% wrong first-dropped | skips the best candidate as if it were the query
import torch


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return candidates[1 : max(top, 0) + 1]


# %% wrong first-dropped | drops rank 0 before filtering
from collections.abc import Collection

import torch.nn.functional as F
from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()[1:]]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong exclude-after-top | slices, then filters
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked[:top] if word not in exclude]


# %% wrong exclude-after-top | topk, then filters
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    best = sims.topk(min(top, len(words))).indices
    return [words[i] for i in best if words[i] not in exclude]


# %% wrong excluded-reappear | topk bounded by V
import math

import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(min(top, len(words))).indices
    return [words[i] for i in best]


# %% wrong excluded-reappear | a finite mask and a slice
from collections.abc import Collection

import torch.nn.functional as F
from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    scores[[stoi[word] for word in exclude]] = -1e9
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return ranked[:top]


# %% wrong top-unbounded | topk on the candidates
import torch
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    words = [word for word in stoi if word not in exclude]
    scores = F.cosine_similarity(table[[stoi[word] for word in words]], query[None], dim=1)
    return [words[i] for i in torch.topk(scores, top).indices.tolist()]


# %% wrong top-unbounded | indexes past the end
import torch


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return [candidates[rank] for rank in range(top)]


# %% wrong stoi-order | list(stoi)
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = list(stoi)
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong stoi-order | zips the words with the rows
from collections.abc import Collection

import torch
from torch import Tensor


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if torch.count_nonzero(query) == 0:
        return []
    rows = dict(zip(stoi, table))
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(rows[word], query), reverse=True)
    return candidates[: max(top, 0)]


# %% wrong zero-query | no guard
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0:
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong zero-query | the guard tests for None
def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if query is None:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return candidates[: max(top, 0)]


# %% wrong input-mutated | normalises the table in place
def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    table /= table.norm(dim=1, keepdim=True).clamp(min=1e-8)
    scores = table @ query
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong dot-product, exclude-after-top | raw scores, filtered late
from collections.abc import Collection

from torch import Tensor


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    scores = table @ query
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked[:top] if word not in exclude]


# %% wrong ascending, stoi-order | default argsort and list(stoi)
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    scores = F.normalize(table, dim=1) @ F.normalize(query, dim=0)
    itos = list(stoi)
    ranked = [itos[i] for i in scores.argsort().tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong | repeats in exclude shorten a long list
import math

import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.norm() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(max(0, min(top, len(words) - len(exclude)))).indices
    return [words[i] for i in best]


# %% wrong | a negative top slices from the end
import torch


def cosine(x, y):
    lengths = float(x.norm() * y.norm())
    return float(x @ y) / lengths if lengths else 0.0


def nearest(table, stoi, query, exclude=(), top=5):
    if torch.count_nonzero(query) == 0:
        return []
    candidates = [word for word in stoi if word not in exclude]
    candidates.sort(key=lambda word: cosine(table[stoi[word]], query), reverse=True)
    return candidates[:top]


# %% wrong | unit rows cached by shape go stale
from collections.abc import Collection

import torch.nn.functional as F
from torch import Tensor


UNIT = {}


def nearest(
    table: Tensor, stoi: dict[str, int], query: Tensor, exclude: Collection[str] = (), top: int = 5
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    key = (table.shape, table.dtype)
    if key not in UNIT:
        UNIT[key] = F.normalize(table, dim=1)
    scores = UNIT[key] @ F.normalize(query, dim=0)
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong | a zero row scores NaN and comes first
def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    scores = table @ query / (table.norm(dim=1) * query.norm())
    itos = {i: word for word, i in stoi.items()}
    ranked = [itos[i] for i in scores.argsort(descending=True).tolist()]
    return [word for word in ranked if word not in exclude][:top]


# %% wrong | a query whose entries sum to 0 is taken for zero
import math

import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top < 1 or query.sum() == 0:
        return []
    words = sorted(stoi, key=stoi.get)
    sims = F.cosine_similarity(table, query[None], dim=1)
    for word in exclude:
        sims[stoi[word]] = -math.inf
    best = sims.topk(min(top, len(words) - len(set(exclude)))).indices
    return [words[i] for i in best]


# %% right | heapq over words
import heapq
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    cos = F.cosine_similarity(table, query[None], dim=1).tolist()
    words = [w for w in stoi if w not in exclude]
    return heapq.nlargest(top, words, key=lambda w: cos[stoi[w]])


# %% right | finite mask and topk
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    banned = {stoi[w] for w in exclude}
    n = min(top, len(stoi) - len(banned))
    if n <= 0 or query.norm() == 0:
        return []
    s = F.normalize(table, dim=1) @ query / query.norm()
    s[list(banned)] = -1e4
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices.tolist()]


# %% right | NumPy with a lazy filter
import itertools
import numpy as np


def nearest(table, stoi, query, exclude=(), top=5):
    t, q = table.detach().double().numpy(), query.detach().double().numpy()
    if top < 1 or not q.any():
        return []
    s = t @ q / np.maximum(np.linalg.norm(t, axis=1), 1e-12)
    itos = {i: w for w, i in stoi.items()}
    ranked = (itos[i] for i in np.argsort(-s))
    return list(itertools.islice((w for w in ranked if w not in exclude), top))


# %% right | repeated selection in plain Python
import math


def nearest(table, stoi, query, exclude=(), top=5):
    q = query.tolist()
    left = {}
    for w in stoi.keys() - set(exclude):
        row = table[stoi[w]].tolist()
        left[w] = sum(x * y for x, y in zip(row, q)) / (math.hypot(*row) or 1)
    out = []
    while any(q) and left and len(out) < top:
        out.append(max(sorted(left), key=left.get))
        del left[out[-1]]
    return out


# %% right | candidate subtable, reversed sort
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    words = sorted(set(stoi).difference(exclude))
    if not words or top <= 0 or query.count_nonzero() == 0:
        return []
    rows = table[[stoi[w] for w in words]]
    order = F.normalize(rows, dim=-1).mv(query).argsort().flip(0)
    return [words[i] for i in order[:top]]


# %% wrong dot-product | raw rows
def nearest(table, stoi, query, exclude=(), top=5):
    words = sorted(set(stoi).difference(exclude))
    if not words or top <= 0 or query.count_nonzero() == 0:
        return []
    rows = table[[stoi[w] for w in words]]
    order = rows.mv(query).argsort().flip(0)
    return [words[i] for i in order[:top]]


# %% wrong euclidean | raw distance
import heapq


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    cos = (table - query).norm(dim=1).neg().tolist()
    words = [w for w in stoi if w not in exclude]
    return heapq.nlargest(top, words, key=lambda w: cos[stoi[w]])


# %% wrong ascending | sign
import itertools
import numpy as np


def nearest(table, stoi, query, exclude=(), top=5):
    t, q = table.detach().double().numpy(), query.detach().double().numpy()
    if top < 1 or not q.any():
        return []
    s = t @ q / np.maximum(np.linalg.norm(t, axis=1), 1e-12)
    itos = {i: w for w, i in stoi.items()}
    ranked = (itos[i] for i in np.argsort(s))
    return list(itertools.islice((w for w in ranked if w not in exclude), top))


# %% wrong exclude-after-top | cut first
import itertools
import numpy as np


def nearest(table, stoi, query, exclude=(), top=5):
    t, q = table.detach().double().numpy(), query.detach().double().numpy()
    if top < 1 or not q.any():
        return []
    s = t @ q / np.maximum(np.linalg.norm(t, axis=1), 1e-12)
    itos = {i: w for w, i in stoi.items()}
    ranked = (itos[i] for i in np.argsort(-s)[:top])
    return list(itertools.islice((w for w in ranked if w not in exclude), top))


# %% wrong excluded-reappear | bounded by V only
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    banned = {stoi[w] for w in exclude}
    n = min(top, len(stoi))
    if n <= 0 or query.norm() == 0:
        return []
    s = F.normalize(table, dim=1) @ query / query.norm()
    s[list(banned)] = -1e4
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices.tolist()]


# %% wrong stoi-order | list(stoi)
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    banned = {stoi[w] for w in exclude}
    n = min(top, len(stoi) - len(banned))
    if n <= 0 or query.norm() == 0:
        return []
    s = F.normalize(table, dim=1) @ query / query.norm()
    s[list(banned)] = -1e4
    itos = list(stoi)
    return [itos[i] for i in s.topk(n).indices.tolist()]


# %% wrong zero-query | no check
import math


def nearest(table, stoi, query, exclude=(), top=5):
    q = query.tolist()
    left = {}
    for w in stoi.keys() - set(exclude):
        row = table[stoi[w]].tolist()
        left[w] = sum(x * y for x, y in zip(row, q)) / (math.hypot(*row) or 1)
    out = []
    while left and len(out) < top:
        out.append(max(sorted(left), key=left.get))
        del left[out[-1]]
    return out


# %% wrong exclude-ignored first-dropped | assumes the query ranks first
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    words = sorted(stoi)
    if not words or top <= 0 or query.count_nonzero() == 0:
        return []
    rows = table[[stoi[w] for w in words]]
    order = F.normalize(rows, dim=-1).mv(query).argsort().flip(0)
    return [words[i] for i in order[1 : top + 1]]


# %% wrong | repeats in exclude shorten a long list
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    banned = {stoi[w] for w in exclude}
    n = min(top, len(stoi) - len(exclude))
    if n <= 0 or query.norm() == 0:
        return []
    s = F.normalize(table, dim=1) @ query / query.norm()
    s[list(banned)] = -1e4
    itos = sorted(stoi, key=stoi.get)
    return [itos[i] for i in s.topk(n).indices.tolist()]


# %% wrong | cosines rounded to two places
import heapq
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    cos = F.cosine_similarity(table, query[None], dim=1).tolist()
    words = [w for w in stoi if w not in exclude]
    return heapq.nlargest(top, words, key=lambda w: round(cos[stoi[w]], 2))


# %% wrong | excluded words get -1, which a candidate can reach too
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    s = F.cosine_similarity(table, query, dim=-1)
    for w in exclude:
        s[stoi[w]] = -1
    itos = {i: w for w, i in stoi.items()}
    return [itos[i] for i in s.topk(min(top, len(stoi) - len(set(exclude)))).indices.tolist()]


# %% right | float64, ties in reverse alphabetical order
import torch
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    s = (F.normalize(table.double(), dim=1) @ F.normalize(query.double(), dim=0)).tolist()
    return [
        w
        for _, w in sorted(((s[i], w) for w, i in stoi.items() if w not in exclude), reverse=True)[
            :top
        ]
    ]


# %% right | heap, query not normalised
import torch
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    s = (F.normalize(table, dim=1) @ query).tolist()
    import heapq

    return heapq.nlargest(top, sorted(stoi.keys() - set(exclude)), key=lambda w: s[stoi[w]])


# %% wrong | scores rounded to four places
import torch
import torch.nn.functional as F


def nearest(table, stoi, query, exclude=(), top=5):
    if top <= 0 or not query.any():
        return []
    s = (F.normalize(table, dim=1) @ F.normalize(query, dim=0)).tolist()
    return sorted((w for w in stoi if w not in exclude), key=lambda w: -round(s[stoi[w]], 4))[:top]
