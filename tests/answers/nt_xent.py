# Model-written answers, from the stub's docstring alone.

# %% right | an infinite mask and cross_entropy
import math

import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% right | a mask of -1e4 and logsumexp
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return (others.logsumexp(dim=1) - positive).mean()


# %% right | a loop over the views
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(views)


# %% right | four blocks, as in SimCLR's code
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    a, b = F.normalize(view_a), F.normalize(view_b)
    mask = 1e9 * torch.eye(n)
    labels = torch.arange(n)
    loss_a = F.cross_entropy(torch.cat([a @ b.T, a @ a.T - mask], 1) / temperature, labels)
    loss_b = F.cross_entropy(torch.cat([b @ a.T, b @ b.T - mask], 1) / temperature, labels)
    return (loss_a + loss_b) / 2


# %% right | the positive in column 0, with all-zero labels
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    z = torch.cat([view_a, view_b])
    s = F.cosine_similarity(z[:, None], z[None], dim=2) / temperature
    own = torch.eye(len(z), dtype=torch.bool)
    partner = own.roll(len(view_a), dims=1)
    negatives = s[~(own | partner)].view(len(z), -1)
    logits = torch.cat([s[partner][:, None], negatives], dim=1)
    return F.cross_entropy(logits, torch.zeros(len(z), dtype=torch.long))


# %% right | the formula as written, in float64
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.cat([view_a, view_b]).double())
    weights = torch.exp(z @ z.T / temperature) * (1 - torch.eye(len(z)))
    positive = torch.exp((z * z.roll(len(view_a), 0)).sum(1) / temperature)
    return (weights.sum(1).log() - positive.log()).mean()


# %% right | interleaved views, fill_diagonal_ with -9e15, an assert and a print
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    assert view_a.shape == view_b.shape
    z = torch.stack([view_a, view_b], dim=1).flatten(0, 1)
    z = z / (z.norm(dim=1, keepdim=True) + 1e-8)
    cosines = (z @ z.T).fill_diagonal_(-9e15)
    print(cosines.shape)
    return F.nll_loss((cosines / temperature).log_softmax(1), torch.arange(len(z)) ^ 1)


# %% wrong not-normalised | raw dot products
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = torch.cat([view_a, view_b])
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong not-normalised | only the first view is normalised
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    a, b = F.normalize(view_a), view_b
    mask = 1e9 * torch.eye(n)
    labels = torch.arange(n)
    loss_a = F.cross_entropy(torch.cat([a @ b.T, a @ a.T - mask], 1) / temperature, labels)
    loss_b = F.cross_entropy(torch.cat([b @ a.T, b @ b.T - mask], 1) / temperature, labels)
    return (loss_a + loss_b) / 2


# %% wrong normalised-wrong-axis | dim=0 after joining
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=0)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong normalised-wrong-axis | column norms of each view
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=0, keepdim=True)
    b = view_b / view_b.norm(dim=0, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return (others.logsumexp(dim=1) - positive).mean()


# %% wrong temperature-multiplied | as if it were a logit scale
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T * temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong temperature-multiplied | in a loop
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) * temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(views)


# %% wrong temperature-ignored | never read
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.cat([view_a, view_b])
    s = F.cosine_similarity(z[:, None], z[None], dim=2)
    own = torch.eye(len(z), dtype=torch.bool)
    partner = own.roll(len(view_a), dims=1)
    negatives = s[~(own | partner)].view(len(z), -1)
    logits = torch.cat([s[partner][:, None], negatives], dim=1)
    return F.cross_entropy(logits, torch.zeros(len(z), dtype=torch.long))


# %% wrong temperature-ignored | the scaled scores are thrown away
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views)
    s.div(temperature)
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return (others.logsumexp(dim=1) - positive).mean()


# %% wrong batch-summed | reduction="sum"
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners, reduction="sum")


# %% wrong batch-summed | the loop never divides
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total


# %% wrong softmax-twice | probabilities into cross_entropy
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.cat([view_a, view_b])
    s = F.cosine_similarity(z[:, None], z[None], dim=2) / temperature
    own = torch.eye(len(z), dtype=torch.bool)
    partner = own.roll(len(view_a), dims=1)
    negatives = s[~(own | partner)].view(len(z), -1)
    logits = torch.cat([s[partner][:, None], negatives], dim=1)
    return F.cross_entropy(logits.softmax(1), torch.zeros(len(z), dtype=torch.long))


# %% wrong softmax-twice | softmax after the mask
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(F.softmax(logits, dim=1), partners)


# %% wrong positive-left-out | the loop keeps the negatives only
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j not in (i, partner)]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(views)


# %% wrong positive-left-out | masks the partner too
import torch
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(a)).repeat(2, 2)
    return (others.logsumexp(dim=1) - positive).mean()


# %% wrong positive-twice | the partner stays among the negatives
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.cat([view_a, view_b])
    s = F.cosine_similarity(z[:, None], z[None], dim=2) / temperature
    own = torch.eye(len(z), dtype=torch.bool)
    partner = own.roll(len(view_a), dims=1)
    negatives = s[~own].view(len(z), -1)
    logits = torch.cat([s[partner][:, None], negatives], dim=1)
    return F.cross_entropy(logits, torch.zeros(len(z), dtype=torch.long))


# %% wrong positive-twice | adds the positive to a sum that has it
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return (torch.logaddexp(positive, others.logsumexp(dim=1)) - positive).mean()


# %% wrong unstable | exp of the raw logits
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return -torch.log(positive.exp() / others.exp().sum(1)).mean()


# %% wrong unstable | an epsilon in the log
import math

import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.nll_loss(torch.log(logits.softmax(1) + 1e-9), partners)


# %% wrong detached | the second view is a fixed target
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    a, b = F.normalize(view_a), F.normalize(view_b).detach()
    mask = 1e9 * torch.eye(n)
    labels = torch.arange(n)
    loss_a = F.cross_entropy(torch.cat([a @ b.T, a @ a.T - mask], 1) / temperature, labels)
    loss_b = F.cross_entropy(torch.cat([b @ a.T, b @ b.T - mask], 1) / temperature, labels)
    return (loss_a + loss_b) / 2


# %% wrong detached | item in the loop
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return torch.tensor(total.item() / len(views), requires_grad=True)


# %% wrong one-direction | only the first views are anchors
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits[:n], partners[:n])


# %% wrong one-direction | the loop covers the second views
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(view_b, start=len(view_a)):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(view_b)


# %% wrong directions-summed | as in SimCLR's code
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    a, b = F.normalize(view_a), F.normalize(view_b)
    mask = 1e9 * torch.eye(n)
    labels = torch.arange(n)
    loss_a = F.cross_entropy(torch.cat([a @ b.T, a @ a.T - mask], 1) / temperature, labels)
    loss_b = F.cross_entropy(torch.cat([b @ a.T, b @ b.T - mask], 1) / temperature, labels)
    return loss_a + loss_b


# %% wrong directions-summed | divides by B
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if j != i]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(view_a)


# %% wrong self-included | no mask
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    return (s.logsumexp(dim=1) - positive).mean()


# %% wrong self-included | the result of masked_fill is thrown away
import math

import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong cross-view-only | the loss of CLIP
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    logits = F.normalize(view_a, dim=1) @ F.normalize(view_b, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong cross-view-only | the loop looks at the other side only
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    views = [*view_a, *view_b]
    total = 0
    for i, view in enumerate(views):
        partner = (i + len(view_a)) % len(views)
        scores = F.cosine_similarity(view[None], torch.stack(views), dim=1) / temperature
        others = [j for j in range(len(views)) if (j < len(view_a)) != (i < len(view_a))]
        total = total + scores[others].logsumexp(0) - scores[partner]
    return total / len(views)


# %% wrong input-mutated | normalises the data in place, then again in the graph
import math

import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    view_a.data /= view_a.data.norm(dim=1, keepdim=True)
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong self-included, batch-summed | no mask, summed
import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners, reduction="sum")


# %% wrong directions-summed, temperature-multiplied | both at once
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    a, b = F.normalize(view_a), F.normalize(view_b)
    mask = 1e9 * torch.eye(n)
    labels = torch.arange(n)
    loss_a = F.cross_entropy(torch.cat([a @ b.T, a @ a.T - mask], 1) * temperature, labels)
    loss_b = F.cross_entropy(torch.cat([b @ a.T, b @ b.T - mask], 1) * temperature, labels)
    return loss_a + loss_b


# %% wrong self-zeroed | near miss of self-included: the diagonal is set to 0
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), 0.0)
    partners = torch.arange(2 * n).roll(n)
    return F.cross_entropy(logits, partners)


# %% wrong | right value, but the norms give no gradient
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True).detach()
    b = view_b / view_b.norm(dim=-1, keepdim=True).detach()
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 1e4 * torch.eye(len(s))
    return (others.logsumexp(dim=1) - positive).mean()


# %% wrong | takes neighbouring rows for partners
import math

import torch
import torch.nn.functional as F
from torch import Tensor


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    n = len(view_a)
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    logits = z @ z.T / temperature
    logits = logits.masked_fill(torch.eye(2 * n, dtype=torch.bool), -math.inf)
    partners = torch.arange(2 * n) ^ 1
    return F.cross_entropy(logits, partners)


# %% wrong unstable | a mask of -100 after scaling is too weak at a low temperature
import torch


def nt_xent(view_a, view_b, temperature):
    a = view_a / view_a.norm(dim=-1, keepdim=True)
    b = view_b / view_b.norm(dim=-1, keepdim=True)
    views = torch.vstack([a, b])
    s = torch.einsum("id,jd->ij", views, views) / temperature
    positive = torch.cat([s.diagonal(len(a)), s.diagonal(-len(a))])
    others = s - 100 * torch.eye(len(s))
    return (others.logsumexp(dim=1) - positive).mean()


# %% right | finite mask and rolled labels
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    s = z @ z.T / temperature
    s = s - 1e9 * torch.eye(len(z))
    return F.cross_entropy(s, torch.arange(len(z)).roll(len(view_a)))


# %% right | interleaved views, XOR partner
import math
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([view_a, view_b], 1).flatten(0, 1)
    s = F.cosine_similarity(z[:, None], z[None], dim=-1) / temperature
    s = s.masked_fill(torch.eye(len(z), dtype=torch.bool), -math.inf)
    i = torch.arange(len(z))
    return -s.log_softmax(1)[i, i ^ 1].mean()


# %% right | loop over views
import torch


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([v / v.norm() for v in [*view_a, *view_b]])
    n, total = len(z), 0
    for i in range(n):
        s = z @ z[i] / temperature
        others = [j for j in range(n) if j != i]
        total = total + s[others].logsumexp(0) - s[(i + n // 2) % n]
    return total / n


# %% right | blocks, as in SimCLR
import torch
import torch.nn.functional as F


def side(x, y, tau):
    own = (x @ x.T / tau).masked_fill(torch.eye(len(x)).bool(), -1e4)
    return F.cross_entropy(torch.cat([x @ y.T / tau, own], 1), torch.arange(len(x)))


def nt_xent(view_a, view_b, temperature):
    a, b = F.normalize(view_a), F.normalize(view_b)
    return (side(a, b, temperature) + side(b, a, temperature)) / 2


# %% right | diagonal cut out, float64
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.vstack([view_a, view_b]).double(), dim=-1)
    n = len(z)
    s = torch.einsum("id,jd->ij", z, z) / temperature
    rest = s[~torch.eye(n, dtype=torch.bool)].view(n, n - 1)
    return rest.logsumexp(1).mean() - s.diagonal(n // 2).mean()


# %% wrong self-included | masked_fill result dropped
import math
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([view_a, view_b], 1).flatten(0, 1)
    s = F.cosine_similarity(z[:, None], z[None], dim=-1) / temperature
    s.masked_fill(torch.eye(len(z), dtype=torch.bool), -math.inf)
    i = torch.arange(len(z))
    return -s.log_softmax(1)[i, i ^ 1].mean()


# %% wrong cross-view-only | other view only
import torch


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([v / v.norm() for v in [*view_a, *view_b]])
    n, total = len(z), 0
    for i in range(n):
        s = z @ z[i] / temperature
        others = [j for j in range(n) if (j < n // 2) != (i < n // 2)]
        total = total + s[others].logsumexp(0) - s[(i + n // 2) % n]
    return total / n


# %% wrong one-direction | a only
import torch
import torch.nn.functional as F


def side(x, y, tau):
    own = (x @ x.T / tau).masked_fill(torch.eye(len(x)).bool(), -1e4)
    return F.cross_entropy(torch.cat([x @ y.T / tau, own], 1), torch.arange(len(x)))


def nt_xent(view_a, view_b, temperature):
    a, b = F.normalize(view_a), F.normalize(view_b)
    return side(a, b, temperature)


# %% wrong directions-summed | over B
import torch


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([v / v.norm() for v in [*view_a, *view_b]])
    n, total = len(z), 0
    for i in range(n):
        s = z @ z[i] / temperature
        others = [j for j in range(n) if j != i]
        total = total + s[others].logsumexp(0) - s[(i + n // 2) % n]
    return total / len(view_a)


# %% wrong positive-left-out | negatives only
import torch


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([v / v.norm() for v in [*view_a, *view_b]])
    n, total = len(z), 0
    for i in range(n):
        s = z @ z[i] / temperature
        others = [j for j in range(n) if (j - i) % (n // 2) != 0]
        total = total + s[others].logsumexp(0) - s[(i + n // 2) % n]
    return total / n


# %% wrong unstable | exp without a shift
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.vstack([view_a, view_b]), dim=-1)
    n = len(z)
    s = torch.einsum("id,jd->ij", z, z) / temperature
    rest = s[~torch.eye(n, dtype=torch.bool)].view(n, n - 1)
    return rest.exp().sum(1).log().mean() - s.diagonal(n // 2).mean()


# %% wrong temperature-ignored | unused
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    s = z @ z.T
    s = s - 1e9 * torch.eye(len(z))
    return F.cross_entropy(s, torch.arange(len(z)).roll(len(view_a)))


# %% wrong batch-summed not-normalised | both
import math
import torch


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([view_a, view_b], 1).flatten(0, 1)
    s = z @ z.T / temperature
    s = s.masked_fill(torch.eye(len(z), dtype=torch.bool), -math.inf)
    i = torch.arange(len(z))
    return -s.log_softmax(1)[i, i ^ 1].sum()


# %% wrong unstable | mask of -100 too weak at small temperatures
import torch
import torch.nn.functional as F


def side(x, y, tau):
    own = (x @ x.T / tau).masked_fill(torch.eye(len(x)).bool(), -100.0)
    return F.cross_entropy(torch.cat([x @ y.T / tau, own], 1), torch.arange(len(x)))


def nt_xent(view_a, view_b, temperature):
    a, b = F.normalize(view_a), F.normalize(view_b)
    return (side(a, b, temperature) + side(b, a, temperature)) / 2


# %% wrong | masks by value, so duplicate rows vanish
import math
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = torch.stack([view_a, view_b], 1).flatten(0, 1)
    s = F.cosine_similarity(z[:, None], z[None], dim=-1) / temperature
    s = s.masked_fill((z[:, None] == z[None]).all(-1), -math.inf)
    i = torch.arange(len(z))
    return -s.log_softmax(1)[i, i ^ 1].mean()


# %% right | drops the diagonal
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.cat([view_a, view_b]), dim=1)
    n = len(z)
    s = z @ z.T
    eye = torch.eye(n, dtype=torch.bool)
    y = torch.arange(n).roll(n // 2)
    s = s / temperature
    return (s[~eye].view(n, n - 1).logsumexp(1) - s[torch.arange(n), y]).mean()


# %% right | interleaved views, float64, multiplicative mask
import torch
import torch.nn.functional as F


def nt_xent(view_a, view_b, temperature):
    z = F.normalize(torch.stack([view_a, view_b], 1).flatten(0, 1).double(), dim=1)
    i = torch.arange(len(z))
    s = z @ z.T / temperature
    return ((s.exp() * (i[:, None] != i)).sum(1).log() - s[i, i ^ 1]).mean().to(view_a.dtype)
