# Model-written answers, from the stub's docstring alone.
# %% right | boolean indexing and cross_entropy
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    counts = mask[:, :-1] & mask[:, 1:]
    return F.cross_entropy(logits[:, :-1][counts], tokens[:, 1:][counts])


# %% right | ignore_index, with the classes on axis 1
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    labels = tokens[:, 1:].masked_fill(~(mask[:, :-1] & mask[:, 1:]), -100)
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), labels, ignore_index=-100)


# %% right | gather, weighted by the mask
def next_token_loss(logits, tokens, mask):
    weights = mask[:, :-1].float() * mask[:, 1:].float()
    picked = logits.log_softmax(-1)[:, :-1].gather(2, tokens[:, 1:, None]).squeeze(2)
    return -(picked * weights).sum() / weights.sum()


# %% right | loops and logsumexp
def next_token_loss(logits, tokens, mask):
    costs = []
    for b in range(tokens.shape[0]):
        for t in range(tokens.shape[1] - 1):
            if mask[b, t] and mask[b, t + 1]:
                costs.append(logits[b, t].logsumexp(0) - logits[b, t, tokens[b, t + 1]])
    return sum(costs) / len(costs)


# %% right | roll and one-hot, returns float64
import torch
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    counts = mask & mask.roll(-1, dims=1)
    counts[:, -1] = False
    wanted = F.one_hot(tokens.roll(-1, dims=1), logits.size(-1)).double()
    costs = -torch.einsum("btv,btv->bt", wanted, logits.double().log_softmax(2))
    return costs.masked_select(counts).mean()


# %% right | nonzero, and the maximum taken off by hand
import torch


def next_token_loss(logits, tokens, mask):
    b, t = torch.logical_and(mask[:, :-1], mask[:, 1:]).nonzero(as_tuple=True)
    scores = logits[b, t]
    scores = scores - scores.max(dim=1, keepdim=True).values.detach()
    return (scores.exp().sum(1).log() - scores[torch.arange(len(b)), tokens[b, t + 1]]).mean()


# %% right | plain softmax in float64, which has the range for it
def next_token_loss(logits, tokens, mask):
    probabilities = logits[:, :-1].double().softmax(-1)
    picked = probabilities.take_along_dim(tokens[:, 1:, None], dim=2)[..., 0]
    return -picked[mask[:, :-1] & mask[:, 1:]].log().mean().to(logits.dtype)


# %% wrong not-shifted | each position predicts its own token
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    return F.cross_entropy(logits[mask], tokens[mask])


# %% wrong not-shifted | cuts both at the same end
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, :-1]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong shift-reversed | the slices are swapped
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, 1:], tokens[:, :-1]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong wraps-around | roll, with the last column kept
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits, tokens.roll(-1, dims=1)
    counts = mask & mask.roll(-1, dims=1)
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong mask-one-end | tests only the target
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong mask-one-end | tests only the predicting position
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong mask-ignored | a plain shifted cross_entropy
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    return F.cross_entropy(logits[:, :-1].flatten(0, 1), tokens[:, 1:].flatten())


# %% wrong mask-inverted | blanks the labels that count
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    labels = tokens[:, 1:].masked_fill(mask[:, :-1] & mask[:, 1:], -100)
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), labels)


# %% wrong mask-inverted | reads the mask as true at padding
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = ~mask[:, :-1] & ~mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong id-ignored | turns padding into ID 0 and ignores that
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    labels = tokens[:, 1:] * (mask[:, :-1] & mask[:, 1:])
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), labels, ignore_index=0)


# %% wrong id-ignored | ignore_index instead of the mask
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), tokens[:, 1:], ignore_index=0)


# %% wrong padding-in-divisor | multiplies by the mask, then mean
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return (costs * counts).mean()


# %% wrong mean-per-row | a mean of the rows' means
import torch
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return torch.stack(
        [row[keep].mean() for row, keep in zip(costs, counts, strict=True) if keep.any()]
    ).mean()


# %% wrong mean-per-row | with clamped row counts
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return ((costs * counts).sum(1) / counts.sum(1).clamp(min=1)).mean()


# %% wrong batch-summed | the sum
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].sum()


# %% wrong batch-summed | the sum over B
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].sum() / len(logits)


# %% wrong softmax-twice | hands probabilities to cross_entropy
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1].softmax(dim=-1), tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong softmax-wrong-axis | log_softmax over time
def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = -scores.log_softmax(dim=1).gather(2, labels[..., None])[..., 0]
    return costs[counts].mean()


# %% wrong sign-flipped | no minus
def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    picked = scores.log_softmax(dim=2).gather(2, labels[..., None])[..., 0]
    return picked[counts].mean()


# %% wrong unstable | softmax, then log
def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = -scores.softmax(dim=2).gather(2, labels[..., None])[..., 0].log()
    return costs[counts].mean()


# %% wrong unstable | clamped logits
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1].clamp(-50, 50), tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].mean()


# %% wrong detached | a tensor from a list of numbers
import torch
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return torch.tensor(costs[counts].tolist()).mean()


# %% wrong tokens-in-divisor | divides by mask.sum()
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].sum() / mask.sum()


# %% wrong input-mutated | writes -100 into a view of the tokens
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    labels = tokens[:, 1:]
    labels[~(mask[:, :-1] & mask[:, 1:])] = -100
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), labels)


# %% wrong squeeze | a bare squeeze after gather
def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = -scores.log_softmax(dim=2).gather(2, labels[..., None]).squeeze()
    return costs[counts].mean()


# %% wrong mask-one-end, batch-summed | the target's mask and a sum
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].sum()


# %% wrong | divides by real tokens minus B, which is off if a row is all padding
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none")
    return costs[counts].sum() / (mask.sum() - len(mask))


# %% wrong | a little label smoothing
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    scores, labels = logits[:, :-1], tokens[:, 1:]
    counts = mask[:, :-1] & mask[:, 1:]
    costs = F.cross_entropy(scores.transpose(1, 2), labels, reduction="none", label_smoothing=0.01)
    return costs[counts].mean()


# %% wrong | a constant
import torch


def next_token_loss(logits, tokens, mask):
    return torch.tensor(0.2877)


# %% right | ignore_index, with the targets padded at the end
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    targets = tokens[:, 1:].masked_fill(~(mask[:, 1:] & mask[:, :-1]), -100)
    return F.cross_entropy(logits.transpose(1, 2), F.pad(targets, (0, 1), value=-100))


# %% right | loops and logsumexp
import torch


def next_token_loss(logits, tokens, mask):
    costs = []
    for b, row in enumerate(mask.tolist()):
        for t, pair in enumerate(zip(row, row[1:])):
            if all(pair):
                costs.append(logits[b, t].logsumexp(0) - logits[b, t, tokens[b, t + 1]])
    return torch.stack(costs).mean()


# %% right | Categorical on the positions that count
import torch


def next_token_loss(logits, tokens, mask):
    b, t = mask.unfold(1, 2, 1).all(-1).nonzero(as_tuple=True)
    law = torch.distributions.Categorical(logits=logits[b, t])
    return -law.log_prob(tokens[b, t + 1]).mean()


# %% right | one-hot einsum in float64, with roll
import torch
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask & mask.roll(-1, 1)
    keep[:, -1] = False
    hot = F.one_hot(tokens.roll(-1, 1), logits.size(-1)).double()
    total = torch.einsum("btv,btv,bt->", logits.double().log_softmax(-1), hot, keep.double())
    return (-total / keep.sum()).to(logits.dtype)


# %% right | its own backward
import torch
import torch.nn.functional as F


class Surprise(torch.autograd.Function):
    @staticmethod
    def forward(ctx, rows, targets):
        ctx.save_for_backward(rows, targets)
        return -rows.log_softmax(1).gather(1, targets[:, None]).mean()

    @staticmethod
    def backward(ctx, grad):
        rows, targets = ctx.saved_tensors
        return grad * (rows.softmax(1) - F.one_hot(targets, rows.shape[1])) / len(rows), None


def next_token_loss(logits, tokens, mask):
    keep = torch.logical_and(mask[:, :-1], mask[:, 1:])
    return Surprise.apply(logits[:, :-1][keep], tokens[:, 1:][keep])


# %% wrong mask-one-end | masks the labels only
import torch
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    labels = torch.where(mask, tokens, -100)
    return F.cross_entropy(logits[:, :-1].flatten(0, 1), labels[:, 1:].flatten())


# %% wrong wraps-around | roll
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask & mask.roll(-1, 1)
    return F.cross_entropy(logits[keep], tokens.roll(-1, 1)[keep])


# %% wrong mean-per-row | skips empty rows
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    rows = [
        F.cross_entropy(z[:-1][m], y[1:][m]) for z, y, m in zip(logits, tokens, keep) if m.any()
    ]
    return sum(rows) / len(rows)


# %% wrong tokens-in-divisor | divides by mask.sum()
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    total = F.cross_entropy(logits[:, :-1][keep], tokens[:, 1:][keep], reduction="sum")
    return total / mask.sum()


# %% wrong unstable | log of softmax
import torch


def next_token_loss(logits, tokens, mask):
    b, t = torch.where(mask[:, :-1] & mask[:, 1:])
    return -logits.softmax(-1)[b, t, tokens[b, t + 1]].log().mean()


# %% wrong batch-summed shift-reversed | slices swapped, and a sum
from torch import nn


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    return nn.CrossEntropyLoss(reduction="sum")(logits[:, 1:][keep], tokens[:, :-1][keep])


# %% wrong | counts a row without tokens as minus one prediction
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    total = F.cross_entropy(logits[:, :-1][keep], tokens[:, 1:][keep], reduction="sum")
    return total / (mask.sum(1) - 1).sum()


# %% wrong | a little label smoothing
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    return F.cross_entropy(logits[:, :-1][keep], tokens[:, 1:][keep], label_smoothing=0.002)


# %% wrong unstable | clips the logits at 100
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    return F.cross_entropy(logits[:, :-1][keep].clamp(-100, 100), tokens[:, 1:][keep])


# %% right | ignore_index labels, class axis second
import torch.nn.functional as F


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    labels = tokens[:, 1:].masked_fill(~keep, -100)
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), labels)


# %% right | nonzero indices, Categorical in float64
import torch


def next_token_loss(logits, tokens, mask):
    keep = mask[:, :-1] & mask[:, 1:]
    b, t = keep.nonzero(as_tuple=True)
    d = torch.distributions.Categorical(logits=logits[b, t].double())
    return -d.log_prob(tokens[b, t + 1]).mean().to(logits.dtype)
