# Model-written answers, from the stub's docstring alone.

# %% right | masked sum over the count
import torch.nn.functional as F
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    weights = mask.unsqueeze(-1).to(input_table.dtype)
    hidden = (input_table[contexts] * weights).sum(1) / weights.sum(1)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% right | a loop with boolean indexing, and a print
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    costs = []
    for ids, keep, center in zip(contexts, mask, centers, strict=False):
        scores = output_table @ input_table[ids[keep]].mean(0)
        costs.append(torch.logsumexp(scores, 0) - scores[center])
    print(len(costs), "examples")
    return torch.stack(costs).mean()


# %% right | embedding_bag with a sparse gradient
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    lengths = mask.sum(1)
    hidden = F.embedding_bag(
        contexts[mask], input_table, lengths.cumsum(0) - lengths, mode="mean", sparse=True
    )
    return F.cross_entropy(F.linear(hidden, output_table), centers)


# %% right | einsum in float64, with a tiny epsilon in the count
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    weights = mask.double() / (mask.double().sum(1, keepdim=True) + 1e-12)
    scores = torch.einsum(
        "bc,bcd,vd->bv", weights, input_table.double()[contexts], output_table.double()
    )
    return F.nll_loss(scores.log_softmax(1), centers)


# %% right | uniform attention with a finite mask, and bmm
import torch
from torch import Tensor, nn


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    attention = input_table.new_zeros(mask.shape).masked_fill(~mask, -1e4).softmax(1)
    hidden = torch.bmm(attention.unsqueeze(1), input_table[contexts]).squeeze(1)
    return nn.CrossEntropyLoss()(hidden @ output_table.t(), centers)


# %% right | a bag of words, with asserts
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    assert mask.dtype == torch.bool and mask.any(1).all()
    bag = input_table.new_zeros(len(contexts), len(input_table))
    bag.scatter_add_(1, contexts, mask.to(bag.dtype))
    scores = F.normalize(bag, p=1, dim=1) @ input_table @ output_table.T
    return -scores.log_softmax(1).gather(1, centers[:, None]).mean()


# %% right | masked positions point at an extra zero row
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    padded = F.pad(input_table, (0, 0, 0, 1))
    ids = torch.where(mask, contexts, len(input_table))
    hidden = padded[ids].sum(1) / mask.sum(1, keepdim=True).clamp(min=1)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong batch-summed | reduction="sum"
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (input_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(hidden @ output_table.T, centers, reduction="sum")


# %% wrong batch-summed | the loop never divides
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    loss = 0
    for ids, keep, center in zip(contexts, mask, centers, strict=False):
        loss = loss - (output_table @ input_table[ids[keep]].mean(0)).log_softmax(0)[center]
    return loss


# %% wrong one-table | only the input table
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (input_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(hidden @ input_table.T, centers)


# %% wrong one-table | only the output table
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = torch.stack(
        [output_table[ids[keep]].mean(0) for ids, keep in zip(contexts, mask, strict=False)]
    )
    return F.nll_loss(F.linear(hidden, output_table).log_softmax(1), centers)


# %% wrong tables-swapped | contexts from the output table
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (output_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(hidden @ input_table.T, centers)


# %% wrong tables-swapped | keeps skip-gram's roles
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    center_table, context_table = input_table, output_table
    costs = []
    for i, center in enumerate(centers):
        scores = center_table @ context_table[contexts[i][mask[i]]].mean(0)
        costs.append(scores.logsumexp(0) - scores[center])
    return sum(costs) / len(costs)


# %% wrong softmax-twice | probabilities into cross_entropy
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (input_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(torch.softmax(hidden @ output_table.T, dim=1), centers)


# %% wrong softmax-twice | a predict helper that already normalises
import torch
import torch.nn.functional as F
from torch import nn


def predict(rows, output_table):
    return F.softmax(output_table @ rows.mean(0), dim=0)


def cbow_loss(input_table, output_table, contexts, mask, centers):
    probs = [
        predict(input_table[ids[keep]], output_table)
        for ids, keep in zip(contexts, mask, strict=False)
    ]
    return nn.CrossEntropyLoss()(torch.stack(probs), centers)


# %% wrong unstable | log of softmax
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (input_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.nll_loss(torch.log(torch.softmax(hidden @ output_table.T, 1)), centers)


# %% wrong unstable | scores clamped before exp
import torch
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    hidden = torch.stack(
        [input_table[ids[keep]].mean(0) for ids, keep in zip(contexts, mask, strict=False)]
    )
    scores = (hidden @ output_table.T).clamp(-50, 50)
    return (scores.exp().sum(1).log() - scores[torch.arange(len(centers)), centers]).mean()


# %% wrong mask-ignored | a plain mean
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    return F.cross_entropy(input_table[contexts].mean(dim=1) @ output_table.T, centers)


# %% wrong mask-ignored | the result of masked_fill is thrown away
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    rows = F.embedding(contexts, input_table)
    rows.masked_fill(~mask.unsqueeze(-1), 0.0)
    scores = F.linear(rows.sum(1) / contexts.shape[1], output_table)
    return F.nll_loss(scores.log_softmax(1), centers)


# %% wrong contexts-summed | never divides by the count
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = (input_table[contexts] * mask.unsqueeze(2)).sum(1)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong contexts-summed | embedding_bag in sum mode
import torch.nn.functional as F
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    hidden = F.embedding_bag(
        contexts, input_table, mode="sum", per_sample_weights=mask.to(input_table.dtype)
    )
    return F.cross_entropy(F.linear(hidden, output_table), centers)


# %% wrong input-mutated | overwrites the masked IDs
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    contexts[~mask] = 0
    hidden = (input_table[contexts] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong mask-ignored, contexts-summed | a plain sum
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    return F.cross_entropy(input_table[contexts].sum(1) @ output_table.T, centers)


# %% wrong contexts-summed, batch-summed | sums twice
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    scores = torch.einsum(
        "bc,bcd,vd->bv", mask.to(input_table), input_table[contexts], output_table
    )
    return F.cross_entropy(scores, centers, reduction="sum")


# %% wrong divided-by-width | near miss of mask-ignored: masks the rows but divides by C
import torch.nn.functional as F
from torch import Tensor


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    hidden = (input_table[contexts] * mask[..., None]).mean(1)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong | takes the mask for a prefix
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    lengths = mask.sum(1).tolist()
    hidden = torch.stack(
        [input_table[ids[:n]].mean(0) for ids, n in zip(contexts, lengths, strict=False)]
    )
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong | a repeated context counts once
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    hidden = torch.stack(
        [input_table[ids[keep].unique()].mean(0) for ids, keep in zip(contexts, mask, strict=False)]
    )
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% wrong | padding_idx: right value, but row 0 gets no gradient
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    rows = F.embedding(contexts, input_table, padding_idx=0)
    hidden = (rows * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return F.cross_entropy(hidden @ output_table.T, centers)


# %% right | embedding_bag with offsets
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    sizes = mask.sum(1)
    h = F.embedding_bag(contexts[mask], input_table, sizes.cumsum(0) - sizes, mode="mean")
    return F.cross_entropy(h @ output_table.T, centers)


# %% right | loop with boolean selection
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    costs = []
    for row, keep, c in zip(contexts, mask, centers):
        h = input_table[row[keep]].mean(0)
        costs.append(-(output_table @ h).log_softmax(0)[c])
    return torch.stack(costs).mean()


# %% right | einsum with weights
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    w = mask.to(input_table.dtype)
    w = w / w.sum(1, keepdim=True)
    s = torch.einsum("bc,bcd->bd", w, input_table[contexts]) @ output_table.T
    return F.nll_loss(s.log_softmax(1), centers)


# %% right | bag-of-words matrix, float64
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    bag = torch.zeros(len(centers), len(input_table), dtype=torch.float64)
    bag.scatter_add_(1, contexts, mask.double())
    h = (bag / bag.sum(1, keepdim=True)) @ input_table.double()
    s = h @ output_table.double().T
    return (s.logsumexp(1) - s[range(len(s)), centers]).mean()


# %% right | attention with a finite mask
import torch
import torch.nn.functional as F
from torch import nn


def cbow_loss(input_table, output_table, contexts, mask, centers):
    w = input_table.new_zeros(mask.shape).masked_fill(~mask, -1e4).softmax(1)
    h = torch.bmm(w[:, None], input_table[contexts])[:, 0]
    return nn.CrossEntropyLoss()(F.linear(h, output_table), centers)


# %% wrong mask-ignored | all contexts
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    costs = []
    for row, keep, c in zip(contexts, mask, centers):
        h = input_table[row].mean(0)
        costs.append(-(output_table @ h).log_softmax(0)[c])
    return torch.stack(costs).mean()


# %% wrong contexts-summed | sum mode
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    sizes = mask.sum(1)
    h = F.embedding_bag(contexts[mask], input_table, sizes.cumsum(0) - sizes, mode="sum")
    return F.cross_entropy(h @ output_table.T, centers)


# %% wrong batch-summed | summed
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    bag = torch.zeros(len(centers), len(input_table), dtype=torch.float64)
    bag.scatter_add_(1, contexts, mask.double())
    h = (bag / bag.sum(1, keepdim=True)) @ input_table.double()
    s = h @ output_table.double().T
    return (s.logsumexp(1) - s[range(len(s)), centers]).sum()


# %% wrong one-table | tied
import torch
import torch.nn.functional as F
from torch import nn


def cbow_loss(input_table, output_table, contexts, mask, centers):
    w = input_table.new_zeros(mask.shape).masked_fill(~mask, -1e4).softmax(1)
    h = torch.bmm(w[:, None], input_table[contexts])[:, 0]
    return nn.CrossEntropyLoss()(F.linear(h, input_table), centers)


# %% wrong tables-swapped | swapped
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    w = mask.to(input_table.dtype)
    w = w / w.sum(1, keepdim=True)
    s = torch.einsum("bc,bcd->bd", w, output_table[contexts]) @ input_table.T
    return F.nll_loss(s.log_softmax(1), centers)


# %% wrong unstable | softmax then log
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    costs = []
    for row, keep, c in zip(contexts, mask, centers):
        h = input_table[row[keep]].mean(0)
        costs.append(-(output_table @ h).softmax(0)[c].log())
    return torch.stack(costs).mean()


# %% wrong softmax-twice | probabilities in
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    sizes = mask.sum(1)
    h = F.embedding_bag(contexts[mask], input_table, sizes.cumsum(0) - sizes, mode="mean")
    return F.cross_entropy(F.softmax(h @ output_table.T, dim=1), centers)


# %% wrong contexts-summed mask-ignored | both
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    return F.cross_entropy(input_table[contexts].sum(1) @ output_table.T, centers)


# %% wrong | assumes padding on the right
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    costs = []
    for row, keep, c in zip(contexts, mask, centers):
        h = input_table[row[: int(keep.sum())]].mean(0)
        costs.append(-(output_table @ h).log_softmax(0)[c])
    return torch.stack(costs).mean()


# %% wrong | a repeated context counts once
import torch


def cbow_loss(input_table, output_table, contexts, mask, centers):
    bag = torch.zeros(len(centers), len(input_table), dtype=torch.float64)
    bag.scatter_reduce_(1, contexts, mask.double(), "amax")
    h = (bag / bag.sum(1, keepdim=True)) @ input_table.double()
    s = h @ output_table.double().T
    return (s.logsumexp(1) - s[range(len(s)), centers]).mean()


# %% right | embedding_bag with offsets
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    n = mask.sum(1)
    h = F.embedding_bag(contexts[mask], input_table, n.cumsum(0) - n, mode="mean")
    return F.cross_entropy(h @ output_table.T, centers)


# %% right | float64 bag-of-words matrix
import torch
import torch.nn.functional as F


def cbow_loss(input_table, output_table, contexts, mask, centers):
    bag = torch.zeros(len(centers), len(input_table), dtype=torch.float64).scatter_add(
        1, contexts, mask.double()
    )
    s = (bag / bag.sum(1, keepdim=True)) @ input_table.double() @ output_table.double().T
    return F.cross_entropy(s, centers).to(input_table.dtype)
