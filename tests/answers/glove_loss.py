# Model-written answers, from the stub's docstring alone.

# %% right | gathers the nonzero entries
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j].to(word_table.dtype)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return ((x / x_max).pow(alpha).clamp(max=1) * error**2).sum()


# %% right | dense, with ones in place of zeros
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    safe = torch.where(counts > 0, counts, 1)
    weight = ((counts / x_max) ** alpha).clamp(max=1)
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return (weight * (predicted - safe.log()).square()).sum()


# %% right | Python loops, with a print
import math


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    total = 0
    for i, row in enumerate(counts.tolist()):
        for j, x in enumerate(row):
            if x:
                error = (
                    word_table[i] @ context_table[j] + word_bias[i] + context_bias[j] - math.log(x)
                )
                total = total + min(1, (x / x_max) ** alpha) * error**2
    print(total)
    return total


# %% right | biases folded into the tables, einsum and float64
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    ones = torch.ones_like(word_bias)
    words = torch.column_stack([word_table, word_bias, ones]).double()
    contexts = torch.column_stack([context_table, ones, context_bias]).double()
    seen = counts != 0
    x = counts[seen].double()
    errors = F.mse_loss(torch.einsum("id,jd->ij", words, contexts)[seen], x.log(), reduction="none")
    return torch.dot((x.clamp(max=x_max) / x_max) ** alpha, errors)


# %% right | a tiny floor in the log, where the weight is zero anyway
import torch
import torch.nn.functional as F
from torch import Tensor


def weight(x, x_max, alpha):
    return torch.where(x < x_max, (x / x_max) ** alpha, 1.0)


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    x = counts.to(word_table)
    predicted = F.linear(word_table, context_table, context_bias) + word_bias.unsqueeze(1)
    return torch.sum(weight(x, x_max, alpha) * (predicted - x.clamp_min(1e-30).log()) ** 2)


# %% right | sparse gradients, bmm and NumPy for the counts
import numpy as np
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    X = counts.numpy().astype(np.float64)
    rows, columns = np.nonzero(X)
    weight = torch.tensor(np.minimum(1, (X[rows, columns] / x_max) ** alpha))
    target = torch.tensor(np.log(X[rows, columns]))
    i, j = torch.tensor(rows), torch.tensor(columns)
    w, c = F.embedding(i, word_table, sparse=True), F.embedding(j, context_table, sparse=True)
    dots = torch.bmm(w[:, None], c[:, :, None]).flatten()
    return (weight * (dots + word_bias[i] + context_bias[j] - target) ** 2).sum()


# %% right | nan_to_num on the logs, with an assert
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    assert counts.shape == (len(word_table), len(context_table))
    target = counts.double().log().nan_to_num(neginf=0.0)
    error = torch.addmm(word_bias[:, None] + context_bias, word_table, context_table.t()) - target
    return ((counts / x_max).clamp(max=1) ** alpha * error * error).sum()


# %% wrong mean-not-sum | over the nonzero entries
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return (weight * error**2).mean()


# %% wrong mean-not-sum | over all V by V entries
import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.mean(f * (predicted - target).square())


# %% wrong half-factor | halves the total
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return 0.5 * torch.sum(f * (predicted - target).square())


# %% wrong half-factor | halves each term
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append(f * (score - math.log(x)) ** 2 / 2)
    return sum(terms)


# %% wrong log-plus-one | log1p keeps the zeros finite
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log1p(counts)
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong log-plus-one | in a loop
import math

import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append(f * (score - math.log(1 + x)) ** 2)
    return sum(terms)


# %% wrong log-added | plus for minus
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] + x.log()
    return (weight * error**2).sum()


# %% wrong log-added | negates the log twice
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = -torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong log-base | log10
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log10()
    return (weight * error**2).sum()


# %% wrong log-base | log2
import math

import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append(f * (score - math.log2(x)) ** 2)
    return sum(terms)


# %% wrong zeros-included | zero times infinity
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts)
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong zeros-included | masks afterwards: right value, NaN gradient
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts)
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.where(seen, f * (predicted - target) ** 2, 0.0).sum()


# %% wrong biases-missing | neither bias
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) - x.log()
    return (weight * error**2).sum()


# %% wrong biases-missing | no context bias
import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None]
    return torch.sum(f * (predicted - target).square())


# %% wrong bias-axis | both biases broadcast along the rows
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias + context_bias
    return torch.sum(f * (predicted - target).square())


# %% wrong bias-axis | both biases take the row index
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[i]
        terms.append(f * (score - math.log(x)) ** 2)
    return sum(terms)


# %% wrong bias-axis | the two indices are exchanged
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[j] + context_bias[i] - x.log()
    return (weight * error**2).sum()


# %% wrong weight-missing | a plain squared error
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return (error**2).sum()


# %% wrong weight-missing | the mask stands in for the weight
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(seen * (predicted - target).square())


# %% wrong weight-squared | the weight is inside the square
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append((f * (score - math.log(x))) ** 2)
    return sum(terms)


# %% wrong weight-squared | mse_loss on weighted sides
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return F.mse_loss(f * predicted, (f * target).to(predicted), reduction="sum")


# %% wrong one-table | only the word table
import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    seen = counts > 0
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.masked_fill(~seen, 1))
    predicted = word_table @ word_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong one-table | only the context table
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (context_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return (weight * error**2).sum()


# %% wrong parameters-ignored | the helper is called with its defaults
def weigh(x, x_max=100.0, alpha=0.75):
    return ((x / x_max) ** alpha).clamp(max=1)


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = weigh(x)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return (weight * error**2).sum()


# %% wrong parameters-ignored | only alpha is written out
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** 0.75)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append(f * (score - math.log(x)) ** 2)
    return sum(terms)


# %% wrong input-mutated | overwrites the zeros with ones
import torch
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    counts[counts == 0] = 1
    target = torch.log(counts)
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong mean-not-sum, log-plus-one | a mean with log1p
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log1p()
    return (weight * error**2).mean()


# %% wrong half-factor, biases-missing | half the error of the bare dot product
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j])
        terms.append(f * (score - math.log(x)) ** 2)
    return sum(terms) / 2


# %% wrong | counts below 1 are raised to 1 in the log
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    f = torch.clamp(counts / x_max, max=1.0).pow(alpha)
    target = torch.log(counts.clamp(min=1))
    predicted = word_table @ context_table.T + word_bias[:, None] + context_bias[None, :]
    return torch.sum(f * (predicted - target).square())


# %% wrong | right value, but the gradient of the squared error is halved
from torch import Tensor


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return (weight * error * error.clone().detach()).sum()


# %% wrong | takes the counts for symmetric and doubles the upper triangle
import math

import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, j in counts.triu().nonzero().tolist():
        x = counts[i, j].item()
        f = min(1.0, (x / x_max) ** alpha)
        score = torch.dot(word_table[i], context_table[j]) + word_bias[i] + context_bias[j]
        terms.append((1 if i == j else 2) * f * (score - math.log(x)) ** 2)
    return sum(terms, word_table.new_zeros(()))


# %% wrong | too large by a factor of 1.001
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    error = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return 1.001 * (weight * error**2).sum()


# %% right | nonzero entries only
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j].to(word_table.dtype)
    f = (x / x_max).pow(alpha).clamp(max=1)
    pred = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j]
    return torch.dot(f, (pred - x.log()) ** 2)


# %% right | dense, zeros replaced by one
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    x = counts.double()
    safe = torch.where(x > 0, x, 1.0)
    f = (x.clamp(max=x_max) / x_max) ** alpha
    pred = word_table.double() @ context_table.double().T + word_bias[:, None] + context_bias
    return (f * (pred - safe.log()).square()).sum()


# %% right | Python loop
import math
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, row in enumerate(counts.tolist()):
        for j, x in enumerate(row):
            if x > 0:
                err = word_table[i] @ context_table[j] + word_bias[i] + context_bias[j]
                err = err - math.log(x)
                terms.append(min(1, (x / x_max) ** alpha) * err**2)
    return torch.stack(terms).sum()


# %% right | biases folded into the tables, mse_loss
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    one = torch.ones_like(word_bias)
    left = torch.column_stack([word_table, word_bias, one])
    right = torch.column_stack([context_table, one, context_bias])
    seen = counts != 0
    x = counts[seen].to(left.dtype)
    root = (x / x_max).clamp(max=1) ** (alpha / 2)
    return F.mse_loss(root * (left @ right.T)[seen], root * x.log(), reduction="sum")


# %% right | sparse counts in chunks
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    coo = counts.to_sparse().coalesce()
    total = word_table.new_zeros(())
    for (i, j), x in zip(coo.indices().split(50, 1), coo.values().double().split(50)):
        dot = torch.einsum("nd,nd->n", word_table[i], context_table[j])
        err = dot + word_bias[i] + context_bias[j] - x.log()
        total = total + (torch.where(x < x_max, (x / x_max) ** alpha, 1.0) * err * err).sum()
    return total


# %% wrong mean-not-sum | default reduction
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    one = torch.ones_like(word_bias)
    left = torch.column_stack([word_table, word_bias, one])
    right = torch.column_stack([context_table, one, context_bias])
    seen = counts != 0
    x = counts[seen].to(left.dtype)
    root = (x / x_max).clamp(max=1) ** (alpha / 2)
    return F.mse_loss(root * (left @ right.T)[seen], root * x.log())


# %% wrong log-plus-one | log1p
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j].to(word_table.dtype)
    f = (x / x_max).pow(alpha).clamp(max=1)
    pred = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j]
    return torch.dot(f, (pred - x.log1p()) ** 2)


# %% wrong zeros-included | masked afterwards, NaN gradient
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    x = counts.double()
    f = (x.clamp(max=x_max) / x_max) ** alpha
    pred = word_table.double() @ context_table.double().T + word_bias[:, None] + context_bias
    return torch.where(x > 0, f * (pred - x.log()).square(), 0.0).sum()


# %% wrong bias-axis | both along the columns
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    x = counts.double()
    safe = torch.where(x > 0, x, 1.0)
    f = (x.clamp(max=x_max) / x_max) ** alpha
    pred = word_table.double() @ context_table.double().T + word_bias + context_bias
    return (f * (pred - safe.log()).square()).sum()


# %% wrong weight-squared | weight inside the square
import torch
import torch.nn.functional as F


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    one = torch.ones_like(word_bias)
    left = torch.column_stack([word_table, word_bias, one])
    right = torch.column_stack([context_table, one, context_bias])
    seen = counts != 0
    x = counts[seen].to(left.dtype)
    root = (x / x_max).clamp(max=1) ** alpha
    return F.mse_loss(root * (left @ right.T)[seen], root * x.log(), reduction="sum")


# %% wrong parameters-ignored | defaults
import math
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, row in enumerate(counts.tolist()):
        for j, x in enumerate(row):
            if x > 0:
                err = word_table[i] @ context_table[j] + word_bias[i] + context_bias[j]
                err = err - math.log(x)
                terms.append(min(1, (x / 100) ** 0.75) * err**2)
    return torch.stack(terms).sum()


# %% wrong log-base | log10
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    coo = counts.to_sparse().coalesce()
    total = word_table.new_zeros(())
    for (i, j), x in zip(coo.indices().split(50, 1), coo.values().double().split(50)):
        dot = torch.einsum("nd,nd->n", word_table[i], context_table[j])
        err = dot + word_bias[i] + context_bias[j] - x.log10()
        total = total + (torch.where(x < x_max, (x / x_max) ** alpha, 1.0) * err * err).sum()
    return total


# %% wrong biases-missing half-factor | both
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j].to(word_table.dtype)
    f = (x / x_max).pow(alpha).clamp(max=1)
    pred = (word_table[i] * context_table[j]).sum(1)
    return 0.5 * torch.dot(f, (pred - x.log()) ** 2)


# %% wrong | counts below 1 have their log clamped
def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    x = counts.double()
    safe = x.clamp(min=1)
    f = (x.clamp(max=x_max) / x_max) ** alpha
    pred = word_table.double() @ context_table.double().T + word_bias[:, None] + context_bias
    return (f * (pred - safe.log()).square()).sum()


# %% wrong detached | context bias gets no gradient
import math
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    terms = []
    for i, row in enumerate(counts.tolist()):
        for j, x in enumerate(row):
            if x > 0:
                err = word_table[i] @ context_table[j] + word_bias[i] + context_bias[j].item()
                err = err - math.log(x)
                terms.append(min(1, (x / x_max) ** alpha) * err**2)
    return torch.stack(terms).sum()


# %% right | float64 result
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    i, j = torch.nonzero(counts, as_tuple=True)
    x = counts[i, j].double()
    err = (word_table[i] * context_table[j]).sum(1) + word_bias[i] + context_bias[j] - x.log()
    return ((x / x_max).pow(alpha).clamp(max=1) * err**2).sum()


# %% right | biases folded into the tables, masked_select
import torch


def glove_loss(word_table, context_table, word_bias, context_bias, counts, x_max=100.0, alpha=0.75):
    one = torch.ones_like(word_bias)[:, None]
    p = (
        torch.cat([word_table, word_bias[:, None], one], 1)
        @ torch.cat([context_table, one, context_bias[:, None]], 1).T
    )
    x = counts.masked_select(counts > 0).to(p.dtype)
    return torch.dot(
        (x.clamp(max=x_max) / x_max) ** alpha, (p.masked_select(counts > 0) - x.log()).square()
    )
