# Model-written answers, from the stub's docstring alone.
# %% right | multiply by the mask
def mean_pool(states, mask):
    return (states * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True)


# %% right | text by text
import torch


def mean_pool(states, mask):
    return torch.stack([states[b][mask[b]].mean(dim=0) for b in range(len(states))])


# %% right | bmm with weights that sum to 1
import torch


def mean_pool(states, mask):
    weights = mask.to(states.dtype)
    weights = weights / weights.sum(dim=1, keepdim=True)
    return torch.bmm(weights[:, None, :], states)[:, 0]


# %% right | an expanded mask and a clamped count
import torch


def mean_pool(states, mask):
    expanded = mask.unsqueeze(-1).expand(states.size()).float()
    return torch.sum(states * expanded, 1) / torch.clamp(expanded.sum(1), min=1e-9)


# %% right | nanmean
def mean_pool(states, mask):
    return states.masked_fill(~mask[..., None], float("nan")).nanmean(dim=1)


# %% right | uniform attention, returns float64
import math

import torch


def mean_pool(states, mask):
    scores = torch.zeros(mask.shape, dtype=torch.float64).masked_fill(~mask, -math.inf)
    return torch.einsum("bt,btd->bd", scores.softmax(1), states.double())


# %% right | embedding_bag over the real tokens
import torch
import torch.nn.functional as F


def mean_pool(states, mask):
    lengths = mask.sum(1)
    real = states[mask]
    return F.embedding_bag(torch.arange(len(real)), real, lengths.cumsum(0) - lengths, mode="mean")


# %% wrong mask-ignored | the plain mean
def mean_pool(states, mask):
    return states.mean(dim=1)


# %% wrong mask-inverted | reads the mask as true at padding
def mean_pool(states, mask):
    keep = (~mask).unsqueeze(-1)
    return (states * keep).sum(1) / keep.sum(1).clamp(min=1)


# %% wrong padding-in-divisor | zeroes the padding, then mean
def mean_pool(states, mask):
    return (states * mask[..., None]).mean(dim=1)


# %% wrong padding-in-sum | the mask is only in the divisor
def mean_pool(states, mask):
    total = states.sum(dim=1)
    return total / mask.sum(dim=1, keepdim=True)


# %% wrong not-averaged | the masked sum
def mean_pool(states, mask):
    total = (states * mask[..., None]).sum(dim=1)
    return total


# %% wrong batch-count | mask.sum() with no axis
def mean_pool(states, mask):
    total = (states * mask[..., None]).sum(dim=1)
    return total / mask.sum()


# %% wrong prefix-assumed | slices by length
import torch


def mean_pool(states, mask):
    return torch.stack([states[b, :n].mean(0) for b, n in enumerate(mask.sum(1).tolist())])


# %% wrong normalised | unit length
import torch.nn.functional as F


def mean_pool(states, mask):
    total = (states * mask[..., None]).sum(dim=1)
    return F.normalize(total / mask.sum(dim=1, keepdim=True), dim=1)


# %% wrong detached | through NumPy
import numpy as np
import torch


def mean_pool(states, mask):
    return torch.from_numpy(np.mean(states.detach().numpy(), axis=1, where=mask.numpy()[..., None]))


# %% wrong input-mutated | zeroes the padding in place
def mean_pool(states, mask):
    states[~mask] = 0
    total = states.sum(dim=1)
    return total / mask.sum(dim=1, keepdim=True)


# %% wrong squeeze | a bare squeeze after bmm
import torch


def mean_pool(states, mask):
    weights = (mask / mask.sum(1, keepdim=True)).to(states.dtype)
    return torch.bmm(weights[:, None], states).squeeze()


# %% wrong padding-in-sum, batch-count | the mask only gives one count for the batch
def mean_pool(states, mask):
    total = states.sum(dim=1)
    return total / mask.sum()


# %% wrong | the right value, but gradient leaks into the padding
def mean_pool(states, mask):
    total = states.sum(dim=1) - (states * ~mask[..., None]).sum(dim=1).detach()
    return total / mask.sum(dim=1, keepdim=True)


# %% wrong | counts the nonzero entries instead of the real tokens
def mean_pool(states, mask):
    kept = states * mask[..., None]
    return kept.sum(dim=1) / (kept != 0).sum(dim=1).clamp(min=1)


# %% wrong | a constant
import torch


def mean_pool(states, mask):
    return torch.zeros(states.shape[0], states.shape[2])


# %% right | boolean indexing per text
import torch


def mean_pool(states, mask):
    return torch.stack([text[real].mean(0) for text, real in zip(states, mask)])


# %% right | attention with equal scores
import math

import torch


def mean_pool(states, mask):
    scores = states.new_zeros(mask.shape).masked_fill(~mask, -math.inf)
    return torch.bmm(scores.softmax(1)[:, None], states)[:, 0]


# %% right | index_add in float64
import torch


def mean_pool(states, mask):
    owner = mask.nonzero()[:, 0]
    sums = torch.zeros(len(states), states.shape[2], dtype=torch.float64)
    sums = sums.index_add(0, owner, states[mask].double())
    return (sums / torch.bincount(owner)[:, None]).to(states.dtype)


# %% right | nanmean
import math


def mean_pool(states, mask):
    return states.masked_fill(~mask[..., None], math.nan).nanmean(1)


# %% right | embedding_bag
import torch.nn.functional as F


def mean_pool(states, mask):
    ids = mask.flatten().nonzero()[:, 0]
    lengths = mask.sum(1)
    return F.embedding_bag(ids, states.flatten(0, 1), lengths.cumsum(0) - lengths, mode="mean")


# %% wrong prefix-assumed | slices by length
import torch


def mean_pool(states, mask):
    return torch.stack([s[:n].mean(0) for s, n in zip(states, mask.sum(1).tolist())])


# %% wrong padding-in-divisor | mean after zeroing
import torch


def mean_pool(states, mask):
    return torch.where(mask[..., None], states, 0.0).mean(1)


# %% wrong padding-in-sum | masks only the count
def mean_pool(states, mask):
    return states.sum(1) / mask.count_nonzero(1).unsqueeze(1)


# %% wrong batch-count | a sum without an axis
import torch


def mean_pool(states, mask):
    weights = mask.to(states.dtype)
    return torch.einsum("bt,btd->bd", weights / weights.sum(), states)


# %% wrong squeeze | a bare squeeze after bmm
import torch


def mean_pool(states, mask):
    weights = mask.to(states.dtype) / mask.sum(1, keepdim=True)
    return torch.bmm(weights.unsqueeze(1), states).squeeze()


# %% wrong mask-ignored normalised | unit mean of everything
import torch.nn.functional as F


def mean_pool(states, mask):
    return F.normalize(states.mean(dim=1), dim=-1)


# %% wrong | counts nonzero entries in place of real tokens
def mean_pool(states, mask):
    kept = states * mask.unsqueeze(-1)
    return kept.sum(1) / (kept != 0).sum(1).clamp(min=1)


# %% wrong | takes all from the first real token to the last, holes included
def mean_pool(states, mask):
    inside = (mask.cumsum(1) > 0) & (mask.flip(1).cumsum(1).flip(1) > 0)
    return (states * inside[..., None]).sum(1) / inside.sum(1, keepdim=True)


# %% right | nanmean over NaN-filled padding
def mean_pool(states, mask):
    return states.masked_fill(~mask[..., None], float("nan")).nanmean(1)


# %% right | embedding_bag
import torch.nn.functional as F


def mean_pool(states, mask):
    B, T, D = states.shape
    n = mask.sum(1)
    return F.embedding_bag(
        mask.flatten().nonzero()[:, 0], states.reshape(B * T, D), n.cumsum(0) - n, mode="mean"
    )
