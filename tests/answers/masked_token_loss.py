# Model-written answers, from the stub's docstring alone.
# %% right | boolean indexing and cross_entropy
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    return F.cross_entropy(logits[selected], tokens[selected])


# %% right | labels of -100 on a copy
import torch


def masked_token_loss(logits, tokens, selected):
    labels = tokens.clone()
    labels[~selected] = -100
    return torch.nn.CrossEntropyLoss()(logits.flatten(0, 1), labels.flatten())


# %% right | gather, weighted by the mask
def masked_token_loss(logits, tokens, selected):
    costs = logits.logsumexp(-1) - logits.gather(-1, tokens.unsqueeze(-1)).squeeze(-1)
    return (costs * selected).sum() / selected.sum()


# %% right | a loop over the selected positions
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    positions = selected.nonzero().tolist()
    total = logits.new_zeros(())
    for b, t in positions:
        total = total - F.log_softmax(logits[b, t], dim=0)[tokens[b, t]]
    return total / len(positions)


# %% right | one-hot and einsum, returns float64
import torch
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    wanted = F.one_hot(tokens, logits.shape[2]).double()
    logs = logits.double().log_softmax(2)
    return -torch.einsum("btv,btv,bt->", wanted, logs, selected.double()) / int(selected.sum())


# %% right | unreduced nll_loss and where
import torch
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.nll_loss(logits.log_softmax(-1).permute(0, 2, 1), tokens, reduction="none")
    return torch.where(selected, costs, 0.0).sum() / selected.count_nonzero()


# %% wrong shifted | shifts as for GPT
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    keep = selected[:, 1:]
    return F.cross_entropy(logits[:, :-1][keep], tokens[:, 1:][keep])


# %% wrong shifted | the selected position predicts the next token
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    keep = selected[:, :-1]
    return F.cross_entropy(logits[:, :-1][keep], tokens[:, 1:][keep])


# %% wrong mask-ignored | all positions
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return costs.mean()


# %% wrong mask-inverted | blanks the selected labels
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    return F.cross_entropy(logits.transpose(1, 2), tokens.masked_fill(selected, -100))


# %% wrong id-ignored | turns the other labels into ID 0 and ignores that
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    return F.cross_entropy(logits.transpose(1, 2), tokens * selected, ignore_index=0)


# %% wrong padding-in-divisor | multiplies by the mask, then mean
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return (costs * selected).mean()


# %% wrong mean-per-row | a mean of the rows' means
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return ((costs * selected).sum(1) / selected.sum(1))[selected.any(1)].mean()


# %% wrong mean-per-row | NaN for a row without a selection
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return ((costs * selected).sum(1) / selected.sum(1)).mean()


# %% wrong batch-summed | the sum
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return costs[selected].sum()


# %% wrong softmax-twice | hands probabilities to cross_entropy
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.softmax(dim=-1).transpose(1, 2), tokens, reduction="none")
    return costs[selected].mean()


# %% wrong softmax-wrong-axis | log_softmax over time
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.nll_loss(logits.log_softmax(dim=1).transpose(1, 2), tokens, reduction="none")
    return costs[selected].mean()


# %% wrong sign-flipped | no minus
def masked_token_loss(logits, tokens, selected):
    return logits.log_softmax(-1).gather(2, tokens[..., None])[selected].mean()


# %% wrong unstable | an epsilon in the log
import torch
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.nll_loss(
        torch.log(logits.softmax(dim=-1) + 1e-9).transpose(1, 2), tokens, reduction="none"
    )
    return costs[selected].mean()


# %% wrong unstable | the log of a sum of exponentials
def masked_token_loss(logits, tokens, selected):
    scores = logits[selected]
    return (scores.exp().sum(1).log() - scores.gather(1, tokens[selected][:, None])[:, 0]).mean()


# %% wrong detached | under no_grad
import torch
import torch.nn.functional as F


@torch.no_grad()
def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return costs[selected].mean()


# %% wrong input-mutated | writes -100 into the tokens
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    tokens[~selected] = -100
    return F.cross_entropy(logits.transpose(1, 2), tokens)


# %% wrong mask-inverted, batch-summed | sums over the other positions
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return costs[~selected].sum()


# %% wrong | the right value, but no gradient through the normaliser
def masked_token_loss(logits, tokens, selected):
    costs = logits.logsumexp(2).detach() - logits.gather(2, tokens[..., None])[..., 0]
    return costs[selected].mean()


# %% wrong | one too many in the divisor
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none")
    return costs[selected].sum() / (selected.sum() + 1)


# %% wrong | a constant
import torch


def masked_token_loss(logits, tokens, selected):
    return torch.tensor(2.3026)


# %% right | the loss module with ignore_index
import torch
from torch import nn


def masked_token_loss(logits, tokens, selected):
    criterion = nn.CrossEntropyLoss(ignore_index=-1)
    return criterion(logits.movedim(-1, 1), torch.where(selected, tokens, -1))


# %% right | a running mean
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    mean = 0.0
    for n, (b, t) in enumerate(selected.nonzero().tolist(), 1):
        cost = -F.log_softmax(logits[b, t].double(), 0)[tokens[b, t]]
        mean = mean + (cost - mean) / n
    return mean.to(logits.dtype)


# %% right | shifts by the maximum by hand
def masked_token_loss(logits, tokens, selected):
    z = logits[selected]
    z = z - z.amax(1, keepdim=True).detach()
    own = z.take_along_dim(tokens[selected][:, None], 1)[:, 0]
    return (z.exp().sum(1).log() - own).mean()


# %% right | KL divergence from one-hot rows
import torch
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    logp = logits[selected].log_softmax(-1)
    hot = torch.zeros_like(logp).scatter_(1, tokens[selected].unsqueeze(1), 1.0)
    return F.kl_div(logp, hot, reduction="batchmean")


# %% right | chunks of flat indices
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    rows, ids = logits.flatten(0, 1), tokens.flatten()
    where = selected.flatten().nonzero()[:, 0]
    parts = (F.nll_loss(rows[i].log_softmax(1), ids[i], reduction="sum") for i in where.split(5))
    return sum(parts) / len(where)


# %% wrong id-ignored | zeroes the labels and ignores 0
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    return F.cross_entropy(logits.transpose(1, 2), tokens * selected, ignore_index=0)


# %% wrong padding-in-divisor | mean after masking
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    costs = F.cross_entropy(logits.permute(0, 2, 1), tokens, reduction="none")
    return (costs * selected).mean()


# %% wrong softmax-twice | probabilities into cross_entropy
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    probs = F.softmax(logits, dim=-1)
    return F.cross_entropy(probs[selected], tokens[selected])


# %% wrong softmax-wrong-axis | dim=1
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    return F.nll_loss(F.log_softmax(logits, dim=1)[selected], tokens[selected])


# %% wrong input-mutated | writes -100 into the tokens
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    labels = tokens
    labels[~selected] = -100
    return F.cross_entropy(logits.flatten(0, 1), labels.flatten())


# %% wrong mask-ignored sign-flipped | the mean log-probability of everything
def masked_token_loss(logits, tokens, selected):
    return logits.log_softmax(2).gather(2, tokens[..., None]).mean()


# %% wrong | right value, but the normaliser passes its gradient to the maximum only
import torch


def masked_token_loss(logits, tokens, selected):
    z = logits[selected]
    top = z.amax(1)
    rest = (z - top[:, None]).detach().exp().sum(1).log()
    return (top + rest - z[torch.arange(len(z)), tokens[selected]]).mean()


# %% wrong | averages chunk means, wrong above 32 selected positions
import torch
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    pairs = zip(logits[selected].split(32), tokens[selected].split(32))
    return torch.stack([F.cross_entropy(z, y) for z, y in pairs]).mean()


# %% wrong unstable | counts the losses above 0, not the selected positions
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    losses = F.cross_entropy(logits.transpose(1, 2), tokens, reduction="none") * selected
    return losses.sum() / (losses > 0).sum().clamp(min=1)


# %% right | one-hot probability targets
import torch.nn.functional as F


def masked_token_loss(logits, tokens, selected):
    z = logits[selected]
    return F.cross_entropy(z, F.one_hot(tokens[selected], z.shape[-1]).to(z.dtype))


# %% right | plain softmax in float64, where exp(-400) fits
def masked_token_loss(logits, tokens, selected):
    p = logits[selected].double().softmax(-1)
    return -p.gather(1, tokens[selected][:, None]).log().mean().to(logits.dtype)
