# Model-written answers, from the stub's docstring alone.

# %% right | cross_entropy
import torch.nn.functional as F
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    return F.cross_entropy(center_table[centers] @ context_table.T, contexts)


# %% right | logsumexp and einsum
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    v = center_table[centers]
    log_z = torch.einsum("bd,vd->bv", v, context_table).logsumexp(dim=1)
    return (log_z - torch.einsum("bd,bd->b", v, context_table[contexts])).mean()


# %% right | a loop that subtracts the maximum, with a print
def skipgram_loss(center_table, context_table, centers, contexts):
    total = 0
    for center, context in zip(centers, contexts, strict=False):
        scores = context_table @ center_table[center]
        scores = scores - scores.max()
        total = total + scores.exp().sum().log() - scores[context]
    print(total)
    return total / len(centers)


# %% right | the formula as written, in float64
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    weights = torch.exp(center_table.double()[centers] @ context_table.double().T)
    probs = weights / weights.sum(1, keepdim=True)
    return -probs.gather(1, contexts[:, None]).log().mean()


# %% right | sparse embedding, linear and NLLLoss
import torch.nn.functional as F
from torch import Tensor, nn


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    hidden = F.embedding(centers, center_table, sparse=True)
    return nn.NLLLoss()(nn.LogSoftmax(dim=1)(F.linear(hidden, context_table)), contexts)


# %% right | log_softmax before cross_entropy, which changes nothing
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    assert centers.shape == contexts.shape
    log_probs = F.log_softmax(center_table @ context_table.t(), dim=-1)
    return F.cross_entropy(log_probs[centers], contexts)


# %% right | pair counts against the whole table of log-probabilities
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    log_probs = (center_table @ context_table.T).log_softmax(1)
    size = len(center_table)
    pairs = torch.bincount(centers * size + contexts, minlength=size * size).view(size, size)
    return -(pairs * log_probs).sum() / pairs.sum()


# %% wrong batch-summed | reduction="sum"
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    return F.cross_entropy(center_table[centers] @ context_table.T, contexts, reduction="sum")


# %% wrong batch-summed | the loop never divides
import torch
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    loss = 0
    for c, o in zip(centers, contexts, strict=False):
        loss = loss - torch.log_softmax(context_table @ center_table[c], 0)[o]
    return loss


# %% wrong one-table | only the center table
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    return F.cross_entropy(center_table[centers] @ center_table.T, contexts)


# %% wrong one-table | only the context table
import torch
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    scores = F.linear(F.embedding(centers, context_table), context_table)
    return (scores.logsumexp(1) - scores[torch.arange(len(centers)), contexts]).mean()


# %% wrong tables-swapped | centers from the context table
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    return F.cross_entropy(context_table[centers] @ center_table.T, contexts)


# %% wrong tables-swapped | a column of the score matrix for a row
import torch
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    scores = (center_table @ context_table.T)[:, centers]
    return -scores.log_softmax(0)[contexts, torch.arange(len(centers))].mean()


# %% wrong softmax-twice | probabilities into cross_entropy
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    probs = F.softmax(center_table[centers] @ context_table.T, dim=1)
    return F.cross_entropy(probs, contexts)


# %% wrong softmax-twice | log_softmax taken for the log
import torch.nn.functional as F
from torch import nn


def skipgram_loss(center_table, context_table, centers, contexts):
    probs = nn.Softmax(dim=-1)(F.linear(center_table[centers], context_table))
    return F.nll_loss(probs.log_softmax(-1), contexts)


# %% wrong unstable | exp of raw scores
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    weights = torch.exp(center_table[centers] @ context_table.T)
    return -torch.log(weights[torch.arange(len(centers)), contexts] / weights.sum(1)).mean()


# %% wrong unstable | an epsilon in the log
import torch
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    probs = torch.softmax(center_table[centers] @ context_table.T, dim=1)
    return -torch.log(probs.gather(1, contexts[:, None]) + 1e-12).mean()


# %% wrong input-mutated | unsqueeze_ on the contexts
def skipgram_loss(center_table, context_table, centers, contexts):
    log_probs = (center_table[centers] @ context_table.T).log_softmax(1)
    return -log_probs.gather(1, contexts.unsqueeze_(1)).mean()


# %% wrong batch-summed, tables-swapped | both at once
from torch import nn


def skipgram_loss(center_table, context_table, centers, contexts):
    return nn.CrossEntropyLoss(reduction="sum")(context_table[centers] @ center_table.T, contexts)


# %% wrong batch-summed, unstable | a sum of log(softmax)
def skipgram_loss(center_table, context_table, centers, contexts):
    probs = (center_table[centers] @ context_table.T).softmax(1)
    return -probs[range(len(centers)), contexts].log().sum()


# %% wrong | right value, but the normaliser gives no gradient
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    scores = center_table[centers] @ context_table.T
    log_z = scores.detach().logsumexp(1)
    return (log_z - scores.gather(1, contexts[:, None]).squeeze(1)).mean()


# %% wrong | normalises over the batch's contexts only
import torch
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    scores = center_table[centers] @ context_table[contexts].T
    return F.cross_entropy(scores, torch.arange(len(centers)))


# %% wrong | ignores ID 0 as if it were padding
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    return F.cross_entropy(center_table[centers] @ context_table.T, contexts, ignore_index=0)


# %% wrong | too large by a factor of 1.001
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    return 1.001 * F.cross_entropy(center_table[centers] @ context_table.T, contexts)


# %% right | einsum and logsumexp
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    scores = torch.einsum("bd,vd->bv", center_table[centers], context_table)
    return (scores.logsumexp(1) - scores.gather(1, contexts[:, None])[:, 0]).mean()


# %% right | loop with a manual shift
def skipgram_loss(center_table, context_table, centers, contexts):
    total = 0
    for c, o in zip(centers.tolist(), contexts.tolist()):
        s = context_table.mv(center_table[c])
        s = s - s.max().detach()
        total = total + s.exp().sum().log() - s[o]
    return total / len(centers)


# %% right | nn modules with soft targets
import torch.nn.functional as F
from torch import nn


def skipgram_loss(center_table, context_table, centers, contexts):
    logits = F.linear(F.embedding(centers, center_table), context_table)
    target = F.one_hot(contexts, len(context_table)).to(logits.dtype)
    return nn.CrossEntropyLoss()(logits, target)


# %% right | vocabulary in chunks, float64
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    v, u = center_table.double()[centers], context_table.double()
    parts = [(v @ block.T).logsumexp(-1) for block in u.split(64)]
    return (torch.stack(parts).logsumexp(0) - (v * u[contexts]).sum(-1)).mean()


# %% right | distinct centers only, column layout
def skipgram_loss(center_table, context_table, centers, contexts):
    distinct, inverse = centers.unique(return_inverse=True)
    logp = (context_table @ center_table[distinct].T).log_softmax(0)
    return -logp[contexts, inverse].mean()


# %% wrong batch-summed | no division
def skipgram_loss(center_table, context_table, centers, contexts):
    total = 0
    for c, o in zip(centers.tolist(), contexts.tolist()):
        s = context_table.mv(center_table[c])
        s = s - s.max().detach()
        total = total + s.exp().sum().log() - s[o]
    return total


# %% wrong one-table | tied
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    scores = torch.einsum("bd,vd->bv", center_table[centers], center_table)
    return (scores.logsumexp(1) - scores.gather(1, contexts[:, None])[:, 0]).mean()


# %% wrong tables-swapped | swapped
def skipgram_loss(center_table, context_table, centers, contexts):
    distinct, inverse = centers.unique(return_inverse=True)
    logp = (center_table @ context_table[distinct].T).log_softmax(0)
    return -logp[contexts, inverse].mean()


# %% wrong softmax-twice | probabilities into the loss
import torch.nn.functional as F
from torch import nn


def skipgram_loss(center_table, context_table, centers, contexts):
    logits = F.linear(F.embedding(centers, center_table), context_table)
    target = F.one_hot(contexts, len(context_table)).to(logits.dtype)
    return nn.CrossEntropyLoss()(logits.softmax(-1), target)


# %% wrong unstable | no shift
def skipgram_loss(center_table, context_table, centers, contexts):
    total = 0
    for c, o in zip(centers.tolist(), contexts.tolist()):
        s = context_table.mv(center_table[c])
        total = total + s.exp().sum().log() - s[o]
    return total / len(centers)


# %% wrong unstable | softmax then log
def skipgram_loss(center_table, context_table, centers, contexts):
    distinct, inverse = centers.unique(return_inverse=True)
    logp = (context_table @ center_table[distinct].T).softmax(0).add(1e-12).log()
    return -logp[contexts, inverse].mean()


# %% wrong batch-summed one-table | both
import torch.nn.functional as F
from torch import nn


def skipgram_loss(center_table, context_table, centers, contexts):
    logits = F.linear(F.embedding(centers, center_table), center_table)
    target = F.one_hot(contexts, len(context_table)).to(logits.dtype)
    return nn.CrossEntropyLoss(reduction="sum")(logits, target)


# %% wrong | shift detached on one side only: wrong gradient
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    s = center_table[centers] @ context_table.T
    m = s.max(1, keepdim=True).values
    log_z = (s - m).exp().sum(1).log() + m.detach()[:, 0]
    return (log_z - s[torch.arange(len(s)), contexts]).mean()


# %% wrong | mean of chunk means, wrong past 32 pairs
import torch
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    parts = zip(centers.split(32), contexts.split(32))
    losses = [F.cross_entropy(center_table[c] @ context_table.T, o) for c, o in parts]
    return torch.stack(losses).mean()


# %% right | float64 logsumexp
import torch


def skipgram_loss(center_table, context_table, centers, contexts):
    s = center_table.double()[centers] @ context_table.double().T
    return (s.logsumexp(1) - s[torch.arange(len(s)), contexts]).mean().to(center_table.dtype)


# %% right | loop with sparse lookup
import torch
import torch.nn.functional as F


def skipgram_loss(center_table, context_table, centers, contexts):
    v = F.embedding(centers, center_table, sparse=True)
    return sum(-(context_table @ x).log_softmax(0)[c] for x, c in zip(v, contexts.tolist())) / len(
        v
    )
