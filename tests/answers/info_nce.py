# Model-written answers, from the stub's docstring alone.

# %% right | cross_entropy
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% right | einsum and logsumexp
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (s.logsumexp(dim=1) - s.diagonal()).mean()


# %% right | a loop over the anchors
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total / len(anchors)


# %% right | the formula as written, in float64
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    a, p = F.normalize(anchors.double()), F.normalize(positives.double())
    weights = torch.exp(a @ p.T / temperature)
    return -torch.log(weights.diag() / weights.sum(1)).mean()


# %% right | the positive in column 0, with all-zero labels
import torch
import torch.nn.functional as F
from torch import Tensor
from torch import nn


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    eye = torch.eye(len(s), dtype=torch.bool)
    logits = torch.cat([s[eye][:, None], s[~eye].view(len(s), -1)], dim=1)
    return nn.CrossEntropyLoss()(logits, torch.zeros(len(s), dtype=torch.long))


# %% right | a tiny epsilon, soft labels, an assert and a print
import torch
import torch.nn.functional as F


def unit(x):
    return x / (x.norm(dim=1, keepdim=True) + 1e-8)


def info_nce(anchors, positives, temperature):
    assert anchors.shape == positives.shape and temperature > 0
    logits = torch.mm(unit(anchors) / temperature, unit(positives).t())
    print(logits.shape)
    return F.cross_entropy(logits, torch.eye(len(logits), dtype=logits.dtype))


# %% right | softplus of the margin, with a finite mask
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    eye = torch.eye(len(s), dtype=torch.bool)
    others = s.masked_fill(eye, -1e4).logsumexp(1)
    return F.softplus(others - s.diag()).mean()


# %% wrong normalised-wrong-axis | dim=0 in normalize
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=0) @ F.normalize(positives, dim=0).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong normalised-wrong-axis | column norms
import torch
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    a = anchors / anchors.norm(dim=0, keepdim=True)
    b = positives / positives.norm(dim=0, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (s.logsumexp(dim=1) - s.diagonal()).mean()


# %% wrong not-normalised | raw dot products
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = anchors @ positives.T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong not-normalised | only the first input is normalised
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, positives) / temperature
    return (s.logsumexp(dim=1) - s.diagonal()).mean()


# %% wrong temperature-multiplied | as if it were a logit scale
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T * temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong temperature-multiplied | divides by the inverse
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    scale = 1 / temperature
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / scale
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total / len(anchors)


# %% wrong temperature-ignored | never read
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b)
    return (s.logsumexp(dim=1) - s.diagonal()).mean()


# %% wrong temperature-ignored | the scaled logits are thrown away
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T
    logits.div(temperature)
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong detached | the second input is a fixed target
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives.detach(), dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong input-mutated | normalises the data in place, then again in the graph
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    anchors.data /= anchors.data.norm(dim=1, keepdim=True)
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong | right value, but the norms give no gradient
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True).detach()
    b = positives / positives.norm(dim=-1, keepdim=True).detach()
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (s.logsumexp(dim=1) - s.diagonal()).mean()


# %% wrong detached | item in the loop
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total - torch.log_softmax(scores, dim=0)[i].item()
    return torch.tensor(total / len(anchors))


# %% wrong batch-summed | reduction="sum"
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels, reduction="sum")


# %% wrong batch-summed | the loop never divides
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total


# %% wrong softmax-twice | probabilities into cross_entropy
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits.softmax(dim=1), labels)


# %% wrong softmax-twice | log_softmax taken for the log
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total - torch.log_softmax(scores.softmax(0), dim=0)[i]
    return total / len(anchors)


# %% wrong positive-left-out | the diagonal is masked
import math

import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    eye = torch.eye(len(s), dtype=torch.bool)
    return (s.masked_fill(eye, -math.inf).logsumexp(1) - s[eye]).mean()


# %% wrong positive-left-out | the loop keeps the negatives only
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total + torch.cat([scores[:i], scores[i + 1 :]]).logsumexp(0) - scores[i]
    return total / len(anchors)


# %% wrong positive-twice | column 0 in front of the whole row
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    logits = torch.cat([logits.diag()[:, None], logits], dim=1)
    labels = torch.zeros(len(logits), dtype=torch.long)
    return F.cross_entropy(logits, labels)


# %% wrong positive-twice | adds the positive to a sum that has it
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (torch.logaddexp(s.diagonal(), s.logsumexp(dim=1)) - s.diagonal()).mean()


# %% wrong unstable | exp of the raw logits
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    weights = s.exp()
    return -(weights.diag() / weights.sum(1)).log().mean()


# %% wrong unstable | an epsilon in the log
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    total = 0
    for i, row in enumerate(anchors):
        scores = F.cosine_similarity(row[None], positives, dim=1) / temperature
        total = total - torch.log(scores.softmax(0)[i] + 1e-8)
    return total / len(anchors)


# %% wrong symmetric | averages both directions
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong symmetric | averages the two normalisers
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (0.5 * (s.logsumexp(0) + s.logsumexp(1)) - s.diagonal()).mean()


# %% wrong transposed | normalises the columns
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    return (s.logsumexp(dim=0) - s.diagonal()).mean()


# %% wrong transposed | broadcasts the wrong way round
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    s = F.cosine_similarity(anchors.unsqueeze(0), positives.unsqueeze(1), dim=2)
    return F.cross_entropy(s / temperature, torch.arange(len(s)))


# %% wrong not-normalised, batch-summed | raw dot products, summed
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = anchors @ positives.T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels, reduction="sum")


# %% wrong transposed, temperature-multiplied | both at once
import torch


def info_nce(anchors, positives, temperature):
    a = anchors / anchors.norm(dim=-1, keepdim=True)
    b = positives / positives.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) * temperature
    return (s.logsumexp(dim=0) - s.diagonal()).mean()


# %% wrong unstable | near miss of temperature-ignored: a floor of 0.01 under it
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / max(temperature, 0.01)
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong | labels cached from the first batch go stale
import torch
import torch.nn.functional as F
from torch import Tensor


LABELS = []


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    if not LABELS:
        LABELS.extend(range(len(logits)))
    labels = torch.tensor(LABELS)
    return F.cross_entropy(logits, labels)


# %% wrong | a constant: the loss of a uniform guess
import math


def info_nce(anchors, positives, temperature):
    return math.log(len(anchors)) + 0 * (anchors * positives).sum()


# %% right | broadcast cosine and log_softmax
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    return -s.log_softmax(1).diagonal().mean()


# %% right | loop over margins
import torch


def info_nce(anchors, positives, temperature):
    keys = positives / positives.norm(dim=1, keepdim=True)
    total = 0
    for i, a in enumerate(anchors):
        s = keys @ (a / a.norm()) / temperature
        total = total + torch.logsumexp(s - s[i], 0)
    return total / len(anchors)


# %% right | positive in column 0, finite mask
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    rest = s.masked_fill(torch.eye(len(s), dtype=torch.bool), -9e15)
    logits = torch.cat([s.diag()[:, None], rest], 1)
    return F.cross_entropy(logits, torch.zeros(len(s), dtype=torch.long))


# %% right | nn.Module in float64
import torch
import torch.nn.functional as F
from torch import nn


class Loss(nn.Module):
    def forward(self, x, y, *, tau):
        cos = torch.einsum("id,jd->ij", x, y) / torch.outer(x.norm(dim=1), y.norm(dim=1))
        return F.cross_entropy(cos / tau, torch.arange(len(x)))


def info_nce(anchors, positives, temperature):
    return Loss()(anchors.double(), positives.double(), tau=temperature)


# %% right | squared distances on the sphere
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    x, y = F.normalize(anchors.double()), F.normalize(positives.double())
    s = -(x[:, None] - y).square().sum(-1) / (2 * temperature)
    return (s.logsumexp(1).sum() - s.trace()) / len(s)


# %% wrong not-normalised | positives raw
import torch


def info_nce(anchors, positives, temperature):
    keys = positives
    total = 0
    for i, a in enumerate(anchors):
        s = keys @ (a / a.norm()) / temperature
        total = total + torch.logsumexp(s - s[i], 0)
    return total / len(anchors)


# %% wrong normalised-wrong-axis | dim 0
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.normalize(anchors, dim=0) @ F.normalize(positives, dim=0).T / temperature
    rest = s.masked_fill(torch.eye(len(s), dtype=torch.bool), -9e15)
    logits = torch.cat([s.diag()[:, None], rest], 1)
    return F.cross_entropy(logits, torch.zeros(len(s), dtype=torch.long))


# %% wrong temperature-multiplied | times
import torch
import torch.nn.functional as F
from torch import nn


class Loss(nn.Module):
    def forward(self, x, y, *, tau):
        cos = torch.einsum("id,jd->ij", x, y) / torch.outer(x.norm(dim=1), y.norm(dim=1))
        return F.cross_entropy(cos * tau, torch.arange(len(x)))


def info_nce(anchors, positives, temperature):
    return Loss()(anchors.double(), positives.double(), tau=temperature)


# %% wrong transposed | column softmax
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    return -s.log_softmax(0).diagonal().mean()


# %% wrong positive-twice | diagonal not masked
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.normalize(anchors, dim=1) @ F.normalize(positives, dim=1).T / temperature
    rest = s
    logits = torch.cat([s.diag()[:, None], rest], 1)
    return F.cross_entropy(logits, torch.zeros(len(s), dtype=torch.long))


# %% wrong unstable | exp without a shift
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    return -(s.diag().exp() / s.exp().sum(1)).log().mean()


# %% wrong detached | keys as in MoCo
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    x, y = F.normalize(anchors.double()), F.normalize(positives.detach().double())
    s = -(x[:, None] - y).square().sum(-1) / (2 * temperature)
    return (s.logsumexp(1).sum() - s.trace()) / len(s)


# %% wrong batch-summed temperature-ignored | both
import torch


def info_nce(anchors, positives, temperature):
    keys = positives / positives.norm(dim=1, keepdim=True)
    total = 0
    for i, a in enumerate(anchors):
        s = keys @ (a / a.norm())
        total = total + torch.logsumexp(s - s[i], 0)
    return total


# %% wrong | norm detached: right value, wrong gradient
import torch


def info_nce(anchors, positives, temperature):
    keys = positives / positives.norm(dim=1, keepdim=True)
    total = 0
    for i, a in enumerate(anchors):
        s = keys @ (a / a.norm().item()) / temperature
        total = total + torch.logsumexp(s - s[i], 0)
    return total / len(anchors)


# %% wrong unstable | temperature floored at 0.01
import torch
import torch.nn.functional as F
from torch import nn


class Loss(nn.Module):
    def forward(self, x, y, *, tau):
        cos = torch.einsum("id,jd->ij", x, y) / torch.outer(x.norm(dim=1), y.norm(dim=1))
        return F.cross_entropy(cos / tau, torch.arange(len(x)))


def info_nce(anchors, positives, temperature):
    return Loss()(anchors.double(), positives.double(), tau=max(temperature, 0.01))


# %% right | plain exp in float64, safe to 200
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = (
        F.normalize(anchors.double(), dim=1)
        @ F.normalize(positives.double(), dim=1).T
        / temperature
    )
    e = s.exp()
    return (e.sum(1).log() - s.diag()).mean().to(anchors.dtype)


# %% right | soft targets, broadcast cosine
import torch
import torch.nn.functional as F


def info_nce(anchors, positives, temperature):
    s = F.cosine_similarity(anchors[:, None], positives[None], dim=-1) / temperature
    return F.cross_entropy(s, torch.eye(len(s), dtype=s.dtype))
