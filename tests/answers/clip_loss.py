# Model-written answers, from the stub's docstring alone.

# %% right | two cross-entropies
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% right | logsumexp along each axis
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% right | a looping helper, called twice
import torch
import torch.nn.functional as F


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) / tau
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total / len(queries)


def clip_loss(images, texts, temperature):
    return (one_way(images, texts, temperature) + one_way(texts, images, temperature)) / 2


# %% right | the formula as written, in float64
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    weights = torch.exp(F.normalize(images.double()) @ F.normalize(texts.double()).T / temperature)
    by_row, by_column = weights.diag() / weights.sum(1), weights.diag() / weights.sum(0)
    return -(by_row.log() + by_column.log()).mean() / 2


# %% right | one cross-entropy over both directions stacked, with a print
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    s = F.cosine_similarity(images[:, None], texts[None], dim=-1) / temperature
    print(s.shape)
    return F.cross_entropy(torch.cat([s, s.T]), torch.arange(len(s)).repeat(2))


# %% right | a module with a log scale and traces, a tiny epsilon and an assert
import math

from torch import nn


class Clip(nn.Module):
    def __init__(self, temperature):
        super().__init__()
        self.logit_scale = math.log(1 / temperature)

    def forward(self, x, y):
        x, y = (t / (t.norm(dim=1, keepdim=True) + 1e-9) for t in (x, y))
        logits = math.exp(self.logit_scale) * x @ y.t()
        return -(logits.log_softmax(0) + logits.log_softmax(1)).trace() / (2 * len(x))


def clip_loss(images, texts, temperature):
    assert images.shape == texts.shape
    return Clip(temperature)(images, texts)


# %% wrong normalised-wrong-axis | dim=0 in normalize
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=0) @ F.normalize(texts, dim=0).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong normalised-wrong-axis | column norms
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=0, keepdim=True)
    b = texts / texts.norm(dim=0, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong not-normalised | raw dot products
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = images @ texts.T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong not-normalised | only the first input is normalised
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, texts) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong temperature-multiplied | as if it were a logit scale
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T * temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong temperature-ignored | never read
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b)
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong temperature-ignored | the scaled logits are thrown away
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T
    logits.div(temperature)
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong detached | the second input is a fixed target
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts.detach(), dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong input-mutated | normalises the data in place, then again in the graph
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    images.data /= images.data.norm(dim=1, keepdim=True)
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)) / 2


# %% wrong | right value, but the norms give no gradient
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True).detach()
    b = texts / texts.norm(dim=-1, keepdim=True).detach()
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong temperature-multiplied | in the helper
import torch
import torch.nn.functional as F
from torch import Tensor


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) * tau
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total / len(queries)


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    return (one_way(images, texts, temperature) + one_way(texts, images, temperature)) / 2


# %% wrong detached | the two losses are rewrapped in a new tensor
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return torch.tensor([F.cross_entropy(s, labels).item() for s in (logits, logits.T)]).mean()


# %% wrong batch-summed | sums each direction
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).sum()


# %% wrong batch-summed | the helper never divides
import torch
import torch.nn.functional as F


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) / tau
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total


def clip_loss(images, texts, temperature):
    return (one_way(images, texts, temperature) + one_way(texts, images, temperature)) / 2


# %% wrong softmax-twice | probabilities into cross_entropy
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (
        F.cross_entropy(logits.softmax(1), labels) + F.cross_entropy(logits.T.softmax(1), labels)
    ) / 2


# %% wrong softmax-twice | log_softmax taken for the log
import torch
import torch.nn.functional as F


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) / tau
        total = total - torch.log_softmax(scores.softmax(0), dim=0)[i]
    return total / len(queries)


def clip_loss(images, texts, temperature):
    return (one_way(images, texts, temperature) + one_way(texts, images, temperature)) / 2


# %% wrong positive-left-out | a finite mask on the diagonal
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.cosine_similarity(images[:, None], texts[None], dim=-1) / temperature
    others = s - 1e9 * torch.eye(len(s))
    return ((others.logsumexp(0) + others.logsumexp(1)) / 2 - s.diag()).mean()


# %% wrong positive-left-out | the helper keeps the negatives only
import torch
import torch.nn.functional as F


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) / tau
        total = total + scores[torch.arange(len(keys)) != i].logsumexp(0) - scores[i]
    return total / len(queries)


def clip_loss(images, texts, temperature):
    return (one_way(images, texts, temperature) + one_way(texts, images, temperature)) / 2


# %% wrong positive-twice | column 0 in front of the whole row
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    s = F.cosine_similarity(images[:, None], texts[None], dim=-1) / temperature
    rows = torch.cat([s, s.T])
    logits = torch.column_stack([s.diag().repeat(2), rows])
    return F.cross_entropy(logits, torch.zeros(len(rows), dtype=torch.long))


# %% wrong positive-twice | adds the positive to sums that have it
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1).logaddexp(s.diagonal()) - s.diagonal()
    to_images = s.logsumexp(dim=0).logaddexp(s.diagonal()) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong unstable | exp of the raw logits
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.exp().sum(1).log() - s.diagonal()
    to_images = s.exp().sum(0).log() - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% wrong unstable | log of softmax
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.cosine_similarity(images[:, None], texts[None], dim=-1) / temperature
    return -(s.softmax(1).diag().log().mean() + s.softmax(0).diag().log().mean()) / 2


# %% wrong one-direction | the transpose is forgotten
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return (F.cross_entropy(logits, labels) + F.cross_entropy(logits, labels)) / 2


# %% wrong one-direction | texts to images only
import torch
import torch.nn.functional as F


def one_way(queries, keys, tau):
    total = 0
    for i, query in enumerate(queries):
        scores = F.cosine_similarity(query[None], keys, dim=1) / tau
        total = total - torch.log_softmax(scores, dim=0)[i]
    return total / len(queries)


def clip_loss(images, texts, temperature):
    return one_way(texts, images, temperature)


# %% wrong directions-summed | no half
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)


# %% wrong directions-summed | adds the two means
import torch


def clip_loss(images, texts, temperature):
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) / temperature
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return to_texts.mean() + to_images.mean()


# %% wrong not-normalised, directions-summed | raw dot products and no half
import torch
import torch.nn.functional as F
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    logits = images @ texts.T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels)


# %% wrong one-direction, temperature-ignored | a bare cross-entropy of cosines
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels)


# %% wrong | near miss of directions-summed: only the second is halved
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy(logits, labels) + F.cross_entropy(logits.T, labels) / 2


# %% wrong | averages the logits, not the losses
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    logits = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    labels = torch.arange(len(logits))
    return F.cross_entropy((logits + logits.T) / 2, labels)


# %% wrong unstable | the logit scale is capped at 100
import torch
from torch import Tensor


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    a = images / images.norm(dim=-1, keepdim=True)
    b = texts / texts.norm(dim=-1, keepdim=True)
    s = torch.einsum("id,jd->ij", a, b) * min(1 / temperature, 100)
    to_texts = s.logsumexp(dim=1) - s.diagonal()
    to_images = s.logsumexp(dim=0) - s.diagonal()
    return 0.5 * (to_texts + to_images).mean()


# %% right | two logsumexps and the diagonal
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    return ((s.logsumexp(0) + s.logsumexp(1)) / 2 - s.diag()).mean()


# %% right | both directions in one batch
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.cosine_similarity(images[:, None], texts[None], dim=2) / temperature
    return F.cross_entropy(torch.cat([s, s.T]), torch.arange(len(s)).repeat(2))


# %% right | helper with a loop
def pick(queries, keys, *, tau):
    keys = keys / keys.norm(dim=1, keepdim=True)
    costs = [-(keys @ q / q.norm() / tau).log_softmax(0)[i] for i, q in enumerate(queries)]
    return sum(costs) / len(costs)


def clip_loss(images, texts, temperature):
    there, back = pick(images, texts, tau=temperature), pick(texts, images, tau=temperature)
    return (there + back) / 2


# %% right | logit scale and soft targets, float64
import math
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    x, y = (F.normalize(t.double(), dim=-1) for t in (images, texts))
    scale = math.exp(-math.log(temperature))
    s = scale * torch.einsum("id,jd->ij", x, y)
    target = torch.eye(len(s), dtype=s.dtype)
    return 0.5 * (F.cross_entropy(s, target) + F.cross_entropy(s.T, target))


# %% right | traces
import torch


def clip_loss(images, texts, temperature):
    norms = torch.outer(images.norm(dim=1), texts.norm(dim=1))
    s = torch.inner(images, texts) / norms / temperature
    return -sum(s.log_softmax(axis).trace() for axis in (0, 1)) / (2 * len(s))


# %% wrong one-direction | transpose forgotten
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.cosine_similarity(images[:, None], texts[None], dim=2) / temperature
    return F.cross_entropy(torch.cat([s, s]), torch.arange(len(s)).repeat(2))


# %% wrong directions-summed | no half
def pick(queries, keys, *, tau):
    keys = keys / keys.norm(dim=1, keepdim=True)
    costs = [-(keys @ q / q.norm() / tau).log_softmax(0)[i] for i, q in enumerate(queries)]
    return sum(costs) / len(costs)


def clip_loss(images, texts, temperature):
    there, back = pick(images, texts, tau=temperature), pick(texts, images, tau=temperature)
    return there + back


# %% wrong not-normalised | texts raw
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images, dim=1) @ texts.T / temperature
    return ((s.logsumexp(0) + s.logsumexp(1)) / 2 - s.diag()).mean()


# %% wrong temperature-multiplied | sign of the log
import math
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    x, y = (F.normalize(t.double(), dim=-1) for t in (images, texts))
    scale = math.exp(math.log(temperature))
    s = scale * torch.einsum("id,jd->ij", x, y)
    target = torch.eye(len(s), dtype=s.dtype)
    return 0.5 * (F.cross_entropy(s, target) + F.cross_entropy(s.T, target))


# %% wrong softmax-twice | probabilities in
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.cosine_similarity(images[:, None], texts[None], dim=2) / temperature
    return F.cross_entropy(torch.cat([s, s.T]).softmax(1), torch.arange(len(s)).repeat(2))


# %% wrong unstable | exp without a shift
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    return ((s.exp().sum(0).log() + s.exp().sum(1).log()) / 2 - s.diag()).mean()


# %% wrong batch-summed normalised-wrong-axis | both
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images, dim=0) @ F.normalize(texts, dim=0).T / temperature
    return ((s.logsumexp(0) + s.logsumexp(1)) / 2 - s.diag()).sum()


# %% wrong unstable | logit scale capped at 100
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    x, y = (F.normalize(t.double(), dim=-1) for t in (images, texts))
    scale = min(1 / temperature, 100.0)
    s = scale * torch.einsum("id,jd->ij", x, y)
    target = torch.eye(len(s), dtype=s.dtype)
    return 0.5 * (F.cross_entropy(s, target) + F.cross_entropy(s.T, target))


# %% wrong | norms detached: wrong gradient
import torch


def clip_loss(images, texts, temperature):
    norms = torch.outer(images.norm(dim=1), texts.norm(dim=1))
    s = torch.inner(images, texts) / norms.detach() / temperature
    return -sum(s.log_softmax(axis).trace() for axis in (0, 1)) / (2 * len(s))


# %% right | two logsumexps in float64
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images.double(), dim=1) @ F.normalize(texts.double(), dim=1).T / temperature
    return (((s.logsumexp(0) + s.logsumexp(1)) / 2 - s.diag()).mean()).to(images.dtype)


# %% right | one stacked cross-entropy
import torch
import torch.nn.functional as F


def clip_loss(images, texts, temperature):
    s = F.normalize(images, dim=1) @ F.normalize(texts, dim=1).T / temperature
    return F.cross_entropy(torch.cat([s, s.T]), torch.arange(len(s)).repeat(2))
