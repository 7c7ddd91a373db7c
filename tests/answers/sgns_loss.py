# Model-written answers, from the stub's docstring alone.

# %% right | logsigmoid and bmm
import torch
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    positive = (v * context_table[contexts]).sum(dim=1)
    negative = torch.bmm(context_table[negatives], v.unsqueeze(2)).squeeze(2)
    return -(F.logsigmoid(positive) + F.logsigmoid(-negative).sum(dim=1)).mean()


# %% right | softplus and einsum, with asserts
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    assert center_table.shape == context_table.shape
    assert negatives.dim() == 2 and len(negatives) == len(centers)
    v = center_table[centers]
    pos = torch.einsum("bd,bd->b", v, context_table[contexts])
    neg = torch.einsum("bd,bkd->bk", v, context_table[negatives])
    return (F.softplus(-pos).sum() + F.softplus(neg).sum()) / len(centers)


# %% right | Python loops over tensor items, with a print
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    total = 0
    for center, context, noise in zip(centers, contexts, negatives, strict=False):
        v = center_table[center]
        total = total - F.logsigmoid(torch.dot(v, context_table[context]))
        for word in noise:
            total = total - F.logsigmoid(-torch.dot(v, context_table[word]))
    print("total", total)
    return total / len(centers)


# %% right | binary cross-entropy with the positive in column 0
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], dim=1)
    logits = (context_table[ids] * center_table[centers][:, None]).sum(-1)
    labels = torch.zeros_like(logits)
    labels[:, 0] = 1
    return F.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / len(ids)


# %% right | sigmoid then log, but in float64, where it holds up to 200
import torch
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    scores = center_table.double()[centers] @ context_table.double().T
    pos = scores.gather(1, contexts.unsqueeze(1))
    neg = scores.gather(1, negatives)
    return -(torch.sigmoid(pos).log().sum(1) + torch.sigmoid(-neg).log().sum(1)).mean()


# %% right | sparse gradients and negated noise vectors
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = F.embedding(centers, center_table, sparse=True).unsqueeze(2)
    u = F.embedding(contexts, context_table, sparse=True).unsqueeze(1)
    noise = F.embedding(negatives, context_table, sparse=True).neg()
    return -F.logsigmoid(torch.cat([u, noise], 1) @ v).sum((1, 2)).mean()


# %% right | a module with logaddexp; (B,) + (B, 1) broadcasts harmlessly under the mean
import torch
from torch import nn


class NegativeSampling(nn.Module):
    def forward(self, pos, neg):
        zero = pos.new_zeros(())
        return (
            torch.logaddexp(zero, -pos) + torch.logaddexp(zero, neg).sum(1, keepdim=True)
        ).mean()


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.linalg.vecdot(v, context_table[contexts])
    neg = torch.linalg.vecdot(v[:, None], context_table[negatives])
    return NegativeSampling()(pos, neg)


# %% right | own softplus through torch.maximum, whose slope at a tie is one half
import torch


def softplus(x):
    return torch.maximum(x, torch.zeros_like(x)) + torch.log1p(torch.exp(-x.abs()))


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table.index_select(0, centers)
    pos = (v * context_table.index_select(0, contexts)).sum(-1)
    neg = (v.unsqueeze(1) * context_table[negatives]).sum(-1)
    return softplus(-pos).mean() + negatives.shape[1] * softplus(neg).mean()


# %% wrong negatives-averaged | mean over K
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    pos = F.logsigmoid((v * context_table[contexts]).sum(-1))
    neg = F.logsigmoid(-(v[:, None] * context_table[negatives]).sum(-1)).mean(dim=1)
    return -(pos + neg).mean()


# %% wrong negatives-averaged | two BCE calls with the default reduction
import torch
from torch import nn


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    bce = nn.BCEWithLogitsLoss()
    scores = center_table[centers] @ context_table.T
    pos, neg = scores.gather(1, contexts[:, None]), scores.gather(1, negatives)
    return bce(pos, torch.ones_like(pos)) + bce(neg, torch.zeros_like(neg))


# %% wrong all-terms-averaged | one BCE call over all 1 + K columns
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.column_stack([contexts, negatives])
    logits = torch.einsum("bd,bkd->bk", center_table[centers], context_table[ids])
    labels = torch.zeros_like(logits)
    labels[:, 0] = 1.0
    return F.binary_cross_entropy_with_logits(logits, labels)


# %% wrong all-terms-averaged | every term goes in one list
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    terms = []
    for i in range(len(centers)):
        v = center_table[centers[i]]
        terms.append(F.softplus(-v @ context_table[contexts[i]]))
        terms.extend(F.softplus(v @ context_table[k]) for k in negatives[i])
    return sum(terms) / len(terms)


# %% wrong batch-summed | sums everything
import torch
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = F.embedding(centers, center_table)
    pos = (v * F.embedding(contexts, context_table)).sum(1)
    neg = torch.bmm(F.embedding(negatives, context_table), v[:, :, None])
    return -(F.logsigmoid(pos).sum() + F.logsigmoid(-neg).sum())


# %% wrong batch-summed | the loop never divides
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    loss = 0.0
    for c, o, ks in zip(centers.tolist(), contexts.tolist(), negatives.tolist(), strict=False):
        loss += F.softplus(-center_table[c] @ context_table[o])
        loss += F.softplus(context_table[ks] @ center_table[c]).sum()
    return loss


# %% wrong sum-inside-sigmoid | negative scores summed first
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.sum(v * context_table[contexts], dim=1)
    neg = torch.bmm(context_table[negatives], v.unsqueeze(2)).squeeze(2).sum(dim=1)
    return -torch.mean(F.logsigmoid(pos) + F.logsigmoid(-neg))


# %% wrong sum-inside-sigmoid | einsum drops the k axis
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v, u, noise = center_table[centers], context_table[contexts], context_table[negatives]
    return (
        F.softplus(-torch.einsum("bd,bd->b", v, u))
        + F.softplus(torch.einsum("bd,bkd->b", v, noise))
    ).mean()


# %% wrong negative-sign-missing | logsigmoid of the raw negative scores
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    pos = F.logsigmoid((v * context_table[contexts]).sum(1))
    neg = F.logsigmoid((context_table[negatives] @ v[..., None])[..., 0]).sum(1)
    return (-pos - neg).mean()


# %% wrong negative-sign-missing | negates both the vectors and the scores
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    noise = context_table[negatives].neg()
    pos = torch.einsum("bd,bd->b", v, context_table[contexts])
    neg = torch.einsum("bd,bkd->bk", v, noise)
    return -(F.logsigmoid(pos) + F.logsigmoid(-neg).sum(-1)).mean()


# %% wrong sign-flipped | returns the log-likelihood
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(-1)
    neg = (v.unsqueeze(1) * context_table[negatives]).sum(-1)
    return (F.logsigmoid(pos) + F.logsigmoid(-neg).sum(-1)).mean()


# %% wrong sign-flipped | keeps the minus after moving to softplus
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    scores = center_table[centers] @ context_table.t()
    cost = (
        F.softplus(-scores.gather(1, contexts[:, None])).sum()
        + F.softplus(scores.gather(1, negatives)).sum()
    )
    return -cost / centers.numel()


# %% wrong one-table | every row from the center table
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v, u, noise = (center_table[ids] for ids in (centers, contexts, negatives))
    pos = F.logsigmoid((v * u).sum(-1))
    neg = F.logsigmoid(-(v[:, None] * noise).sum(-1)).sum(-1)
    return -(pos + neg).mean()


# %% wrong one-table | every row from the context table
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    def embed(ids):
        return F.embedding(ids, context_table)

    v = embed(centers)
    pos = torch.einsum("bd,bd->b", v, embed(contexts))
    neg = torch.einsum("bd,bkd->bk", v, embed(negatives))
    return (F.softplus(-pos) + F.softplus(neg).sum(1)).mean()


# %% wrong tables-swapped | centers from the context table
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = context_table[centers]
    pos = (v * center_table[contexts]).sum(1)
    neg = torch.bmm(center_table[negatives], v.unsqueeze(-1)).squeeze(-1)
    return -(F.logsigmoid(pos) + F.logsigmoid(-neg).sum(1)).mean()


# %% wrong tables-swapped | the full score matrix is transposed
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    scores = (context_table @ center_table.T)[centers]
    pos = scores.gather(1, contexts.view(-1, 1))
    return (F.softplus(-pos).sum(1) + F.softplus(scores.gather(1, negatives)).sum(1)).mean()


# %% wrong unstable | sigmoid then log
import torch
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    pos = torch.sigmoid((v * context_table[contexts]).sum(1))
    neg = torch.sigmoid(-(v[:, None] * context_table[negatives]).sum(2))
    return -(pos.log() + neg.log().sum(1)).mean()


# %% wrong unstable | an epsilon in the log
import torch


def log_sigmoid(x):
    return torch.log(torch.sigmoid(x) + 1e-10)


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.einsum("bd,bd->b", v, context_table[contexts])
    neg = torch.einsum("bd,bkd->bk", v, context_table[negatives])
    return -(log_sigmoid(pos) + log_sigmoid(-neg).sum(1)).mean()


# %% wrong unstable | scores clamped to 10
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.clamp((v * context_table[contexts]).sum(1), min=-10, max=10)
    neg = torch.clamp(
        torch.bmm(context_table[negatives], v.unsqueeze(2)).squeeze(2), min=-10, max=10
    )
    return torch.mean(-F.logsigmoid(pos) - F.logsigmoid(-neg).sum(1))


# %% wrong squeeze | raises when B or K is 1
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(1)
    neg = torch.bmm(context_table[negatives], v.unsqueeze(2)).squeeze()
    return -(F.logsigmoid(pos) + F.logsigmoid(-neg).sum(dim=1)).mean()


# %% wrong squeeze | silently sums the batch's negatives when K is 1
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers].unsqueeze(-1)
    pos = (context_table[contexts].unsqueeze(1) @ v).squeeze()
    neg = (context_table[negatives] @ v).squeeze()
    return (F.softplus(-pos) + F.softplus(neg).sum(-1)).mean()


# %% wrong detached | per-pair costs rewrapped in a new tensor
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    costs = []
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        v = center_table[c]
        cost = -F.logsigmoid(v @ context_table[o]) - F.logsigmoid(-context_table[ks] @ v).sum()
        costs.append(cost.item())
    return torch.tensor(costs, requires_grad=True).mean()


# %% wrong detached | the context table goes through from_pretrained
import torch.nn.functional as F
from torch import nn


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    output = nn.Embedding.from_pretrained(context_table)
    v = center_table[centers]
    pos = (v * output(contexts)).sum(-1)
    neg = (v[:, None] * output(negatives)).sum(-1)
    return -(F.logsigmoid(pos) + F.logsigmoid(-neg).sum(-1)).mean()


# %% wrong input-mutated | unsqueeze_ on the contexts
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts.unsqueeze_(1), negatives], 1)
    scores = torch.einsum("bd,bkd->bk", center_table[centers], context_table[ids])
    return (F.softplus(-scores[:, 0]) + F.softplus(scores[:, 1:]).sum(1)).mean()


# %% wrong batch-summed, sign-flipped | the total log-likelihood
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(-1)
    neg = (v[:, None] * context_table[negatives]).sum(-1)
    return F.logsigmoid(pos).sum() + F.logsigmoid(-neg).sum()


# %% wrong negatives-averaged, unstable | two means of log(sigmoid)
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.einsum("bd,bd->b", v, context_table[contexts])
    neg = torch.einsum("bd,bkd->bk", v, context_table[negatives])
    return -pos.sigmoid().log().mean() - neg.neg().sigmoid().log().mean()


# %% wrong kink-at-zero | softplus through relu: right value, wrong gradient at a score of 0
import torch
import torch.nn.functional as F


def softplus(x):
    return F.relu(x) + torch.log1p(torch.exp(-x.abs()))


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(-1)
    neg = (v[:, None] * context_table[negatives]).sum(-1)
    return (softplus(-pos) + softplus(neg).sum(1)).mean()


# %% wrong | drops negatives that equal their pair's context
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(-1)
    neg = (v[:, None] * context_table[negatives]).sum(-1)
    keep = negatives != contexts[:, None]
    return (F.softplus(-pos) + (F.softplus(neg) * keep).sum(1)).mean()


# %% wrong | near miss of negatives-averaged: divides them by K + 1
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(-1)
    neg = (v[:, None] * context_table[negatives]).sum(-1)
    return (F.softplus(-pos) + F.softplus(neg).sum(1) / (negatives.shape[1] + 1)).mean()


# %% wrong | a constant: the docstring's value, tied to the graph
def sgns_loss(center_table, context_table, centers, contexts, negatives):
    return 1.5132 + 0 * (center_table.sum() + context_table.sum())


# %% right | logaddexp with signs
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], 1)
    s = torch.einsum("bd,bkd->bk", center_table[centers], context_table[ids])
    sign = torch.ones(ids.size(1))
    sign[0] = -1
    return torch.logaddexp(torch.zeros_like(s), s * sign).sum(1).mean()


# %% right | BCE with logits
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    rows = context_table[torch.column_stack([negatives, contexts])]
    s = (rows * center_table[centers].unsqueeze(1)).sum(-1)
    y = torch.zeros_like(s)
    y[:, -1] = 1
    return F.binary_cross_entropy_with_logits(s, y, reduction="sum") / len(s)


# %% right | loop over pairs
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    total = 0.0
    for c, o, ns in zip(centers, contexts, negatives):
        v = center_table[c]
        total = total - F.logsigmoid(v @ context_table[o])
        total = total - F.logsigmoid(-(context_table[ns] @ v)).sum()
    return total / len(centers)


# %% right | custom softplus Function
import torch


class Soft(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.clamp(min=0) + (-x.abs()).exp().log1p()

    @staticmethod
    def backward(ctx, g):
        return g * ctx.saved_tensors[0].sigmoid()


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(1)
    neg = torch.bmm(context_table[negatives], v[:, :, None])[:, :, 0]
    return (Soft.apply(-pos) + Soft.apply(neg).sum(1)).mean()


# %% right | all scores, gathered, in float64
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    s = center_table[centers].double() @ context_table.double().T
    pos, neg = s.gather(1, contexts[:, None]), s.gather(1, negatives)
    return (F.softplus(-pos).sum() + F.softplus(neg).sum()) / len(s)


# %% wrong all-terms-averaged | default reduction
import torch
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    rows = context_table[torch.column_stack([negatives, contexts])]
    s = (rows * center_table[centers].unsqueeze(1)).sum(-1)
    y = torch.zeros_like(s)
    y[:, -1] = 1
    return F.binary_cross_entropy_with_logits(s, y)


# %% wrong negatives-averaged | mean
import torch


class Soft(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.clamp(min=0) + (-x.abs()).exp().log1p()

    @staticmethod
    def backward(ctx, g):
        return g * ctx.saved_tensors[0].sigmoid()


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(1)
    neg = torch.bmm(context_table[negatives], v[:, :, None])[:, :, 0]
    return (Soft.apply(-pos) + Soft.apply(neg).mean(1)).mean()


# %% wrong sum-inside-sigmoid | bracket misplaced
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    total = 0.0
    for c, o, ns in zip(centers, contexts, negatives):
        v = center_table[c]
        total = total - F.logsigmoid(v @ context_table[o])
        total = total - F.logsigmoid(-(context_table[ns] @ v).sum())
    return total / len(centers)


# %% wrong negative-sign-missing | same sign
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    s = center_table[centers].double() @ context_table.double().T
    pos, neg = s.gather(1, contexts[:, None]), s.gather(1, negatives)
    return (F.softplus(-pos).sum() + F.softplus(-neg).sum()) / len(s)


# %% wrong unstable | clamped scores
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], 1)
    s = torch.einsum("bd,bkd->bk", center_table[centers], context_table[ids])
    sign = torch.ones(ids.size(1))
    sign[0] = -1
    return torch.logaddexp(torch.zeros_like(s), s.clamp(-10, 10) * sign).sum(1).mean()


# %% wrong squeeze | bare squeeze
import torch


class Soft(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.clamp(min=0) + (-x.abs()).exp().log1p()

    @staticmethod
    def backward(ctx, g):
        return g * ctx.saved_tensors[0].sigmoid()


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = (v * context_table[contexts]).sum(1)
    neg = torch.bmm(context_table[negatives], v[:, :, None]).squeeze()
    return (Soft.apply(-pos) + Soft.apply(neg).sum(1)).mean()


# %% wrong tables-swapped | swapped
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], 1)
    s = torch.einsum("bd,bkd->bk", context_table[centers], center_table[ids])
    sign = torch.ones(ids.size(1))
    sign[0] = -1
    return torch.logaddexp(torch.zeros_like(s), s * sign).sum(1).mean()


# %% wrong batch-summed unstable | log of sigmoid, summed
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    pos = torch.sigmoid((v * context_table[contexts]).sum(-1)).log()
    neg = torch.sigmoid(-(v[:, None] * context_table[negatives]).sum(-1)).log()
    return -(pos.sum() + neg.sum())


# %% wrong kink-at-zero | relu and abs: wrong gradient at a score of exactly 0
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], 1)
    s = torch.einsum("bd,bkd->bk", center_table[centers], context_table[ids])
    sign = torch.ones(ids.size(1))
    sign[0] = -1
    return ((s * sign).relu() + (-s.abs()).exp().log1p()).sum(1).mean()


# %% wrong | skips negatives equal to the context
import torch.nn.functional as F


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    total = 0.0
    for c, o, ns in zip(centers, contexts, negatives):
        v = center_table[c]
        total = total - F.logsigmoid(v @ context_table[o])
        total = total - F.logsigmoid(-(context_table[ns[ns != o]] @ v)).sum()
    return total / len(centers)


# %% right | logaddexp
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos, neg = (v * u).sum(-1), (n * v[:, None]).sum(-1)
    s = torch.cat([-pos[:, None], neg], 1)
    return torch.logaddexp(s, torch.zeros_like(s)).sum() / len(v)


# %% right | log1p(exp) in float64, safe to 200
import torch


def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos, neg = (v * u).sum(-1), (n * v[:, None]).sum(-1)
    return ((-pos.double()).exp().log1p() + neg.double().exp().log1p().sum(1)).mean().to(v.dtype)
