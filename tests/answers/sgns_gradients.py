# Model-written answers, from the stub's docstring alone.

# %% right | index_add_ and einsum
import torch
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    B, D = len(centers), center_table.shape[1]
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos = (torch.sigmoid((v * u).sum(1)) - 1)[:, None] / B
    neg = torch.sigmoid(torch.einsum("bd,bkd->bk", v, n)) / B
    grad_center = torch.zeros_like(center_table)
    grad_context = torch.zeros_like(context_table)
    grad_center.index_add_(0, centers, pos * u + torch.einsum("bk,bkd->bd", neg, n))
    grad_context.index_add_(0, contexts, pos * v)
    grad_context.index_add_(0, negatives.flatten(), (neg[..., None] * v[:, None]).reshape(-1, D))
    return grad_center, grad_context


# %% right | loops in the manner of word2vec.c
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        for word, label in [(o, 1)] + [(k, 0) for k in ks]:
            g = torch.sigmoid(center_table[c] @ context_table[word]) - label
            dv[c] += g * context_table[word]
            du[word] += g * center_table[c]
    return dv / len(centers), du / len(centers)


# %% right | NumPy add.at, float64 result
import numpy as np
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    W, C = center_table.detach().double().numpy(), context_table.detach().double().numpy()
    rows = centers.numpy()
    cols = np.column_stack([contexts.numpy(), negatives.numpy()])
    error = 1 / (1 + np.exp(-np.einsum("bd,bkd->bk", W[rows], C[cols])))
    error[:, 0] -= 1
    error /= len(rows)
    dW, dC = np.zeros_like(W), np.zeros_like(C)
    np.add.at(dW, rows, np.einsum("bk,bkd->bd", error, C[cols]))
    np.add.at(dC, cols, error[:, :, None] * W[rows][:, None, :])
    return torch.from_numpy(dW), torch.from_numpy(dC)


# %% right | a V by V matrix of score gradients, under no_grad
import torch


@torch.no_grad()
def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    S = center_table @ context_table.T
    G = torch.zeros_like(S)
    rows = centers[:, None].expand_as(negatives)
    G.index_put_((centers, contexts), -torch.sigmoid(-S[centers, contexts]), accumulate=True)
    G.index_put_((rows, negatives), torch.sigmoid(S[rows, negatives]), accumulate=True)
    G /= len(centers)
    return G @ context_table, G.T @ center_table


# %% right | one-hot products, with a print
import torch
import torch.nn.functional as F
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    V = len(center_table)
    X = F.one_hot(centers, V).to(center_table)
    positive, noise = F.one_hot(contexts, V), F.one_hot(negatives, V).sum(1)
    v = X @ center_table
    p = torch.sigmoid(v @ context_table.T)
    G = ((p - 1) * positive + p * noise) / len(centers)
    print(G.shape)
    return X.T @ G @ context_table, G.T @ v


# %% right | a scatter helper, bmm and the sigmoid through tanh
import torch


def scatter_rows(like, ids, rows):
    rows = rows.reshape(-1, like.shape[1])
    return torch.zeros_like(like).scatter_add(0, ids.reshape(-1, 1).expand_as(rows), rows)


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    assert centers.dtype == torch.int64
    ids = torch.cat((contexts.unsqueeze(1), negatives), 1)
    v, u = center_table[centers].unsqueeze(1), context_table[ids]
    g = 0.5 * (1 + torch.tanh(torch.bmm(u, v.mT) / 2))
    g[:, 0] -= 1
    g = g / len(ids)
    return scatter_rows(center_table, centers, g.mT @ u), scatter_rows(context_table, ids, g @ v)


# %% wrong repeats-lost | indexed +=
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos = torch.sigmoid((v * u).sum(-1, keepdim=True)) - 1
    neg = torch.sigmoid((v[:, None] * n).sum(-1, keepdim=True))
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    dv[centers] += pos * u + (neg * n).sum(1)
    du[contexts] += pos * v
    du[negatives] += neg * v[:, None]
    return dv / len(centers), du / len(centers)


# %% wrong repeats-lost | loops over pairs, but indexed += within a pair's negatives
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        v = center_table[c]
        pos = torch.sigmoid(context_table[o] @ v) - 1
        neg = torch.sigmoid(context_table[ks] @ v)
        dv[c] += pos * context_table[o] + neg @ context_table[ks]
        du[o] += pos * v
        du[ks] += torch.outer(neg, v)
    return dv / len(centers), du / len(centers)


# %% wrong repeats-lost | indexed = in both tables
import torch
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    ids = torch.cat([contexts[:, None], negatives], 1)
    v, u = center_table[centers], context_table[ids]
    g = torch.einsum("bd,bkd->bk", v, u).sigmoid()
    g[:, 0] -= 1
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    dv[centers] = torch.einsum("bk,bkd->bd", g, u) / len(ids)
    du[ids] = torch.einsum("bk,bd->bkd", g, v) / len(ids)
    return dv, du


# %% wrong batch-summed | index_add without 1/B
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[:, None], negatives], 1)
    v, u = center_table[centers][:, None], context_table[ids]
    g = torch.sigmoid((v * u).sum(-1, keepdim=True))
    g[:, 0] -= 1
    zeros = torch.zeros_like(center_table)
    return zeros.index_add(0, centers, (g * u).sum(1)), zeros.index_add(
        0, ids.flatten(), (g * v).flatten(0, 1)
    )


# %% wrong batch-summed | the loop never divides
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for i, c in enumerate(centers.tolist()):
        for j, w in enumerate([contexts[i].item(), *negatives[i].tolist()]):
            g = torch.sigmoid(center_table[c].dot(context_table[w])) - (1 if j == 0 else 0)
            dv[c] += g * context_table[w]
            du[w] += g * center_table[c]
    return dv, du


# %% wrong negatives-averaged | the negative errors are divided by B times K
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    B, K = negatives.shape
    scores = center_table[centers] @ context_table.T
    G = torch.zeros_like(scores)
    G.scatter_add_(1, contexts[:, None], (scores.gather(1, contexts[:, None]).sigmoid() - 1) / B)
    G.scatter_add_(1, negatives, scores.gather(1, negatives).sigmoid() / (B * K))
    return torch.zeros_like(center_table).index_add(
        0, centers, G @ context_table
    ), G.T @ center_table[centers]


# %% wrong negatives-averaged | mean of the one-hot negatives
import torch.nn.functional as F
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    V = len(center_table)
    X, Y, N = (F.one_hot(ids, V).to(center_table) for ids in (centers, contexts, negatives))
    p = (X @ center_table @ context_table.T).sigmoid()
    G = X.T @ (Y * (p - 1) + N.mean(1) * p) / len(X)
    return G @ context_table, G.T @ center_table


# %% wrong sign-flipped | label minus sigmoid, the ascent direction
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        for w, label in [(o, 1.0), *((k, 0.0) for k in ks)]:
            g = (label - torch.sigmoid(center_table[c] @ context_table[w])) / len(centers)
            dv[c] += g * context_table[w]
            du[w] += g * center_table[c]
    return dv, du


# %% wrong sign-flipped | subtracts as if taking a step
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.column_stack([contexts, negatives])
    v, u = center_table[centers], context_table[ids]
    g = torch.sigmoid(u @ v[:, :, None])
    g[:, 0] -= 1
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    dv.index_add_(0, centers, (g * u).sum(1), alpha=-1 / len(ids))
    du.index_add_(0, ids.flatten(), (g * v[:, None]).flatten(0, 1), alpha=-1 / len(ids))
    return dv, du


# %% wrong negative-sign-missing | sigmoid of the negated score, as in the loss
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos = torch.sigmoid((v * u).sum(-1, keepdim=True)) - 1
    neg = torch.sigmoid(-(v[:, None] * n).sum(-1, keepdim=True))
    dv = torch.zeros_like(center_table).index_add(0, centers, pos * u + (neg * n).sum(1))
    du = torch.zeros_like(context_table).index_add(0, contexts, pos * v)
    du.index_add_(0, negatives.flatten(), (neg * v[:, None]).flatten(0, 1))
    return dv / len(v), du / len(v)


# %% wrong negative-sign-missing | one minus sigmoid for the negatives
import torch
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    P = torch.sigmoid(center_table @ context_table.T)
    G = torch.zeros_like(P)
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        G[c, o] += P[c, o] - 1
        for k in ks:
            G[c, k] += 1 - P[c, k]
    return G @ context_table / len(centers), G.T @ center_table / len(centers)


# %% wrong autograd-used | backward on copies
import torch.nn.functional as F


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    W = center_table.detach().clone().requires_grad_()
    C = context_table.detach().clone().requires_grad_()
    pos = (W[centers] * C[contexts]).sum(-1)
    neg = (W[centers][:, None] * C[negatives]).sum(-1)
    (F.softplus(-pos) + F.softplus(neg).sum(1)).mean().backward()
    return W.grad, C.grad


# %% wrong autograd-used | torch.func.grad
import torch
import torch.nn.functional as F


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    def loss(W, C):
        scores = W[centers] @ C.T
        pos, neg = scores.gather(1, contexts[:, None]), scores.gather(1, negatives)
        return -(F.logsigmoid(pos).sum() + F.logsigmoid(-neg).sum()) / len(centers)

    return torch.func.grad(loss, argnums=(0, 1))(center_table, context_table)


# %% wrong input-mutated | unsqueeze_ on the contexts
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts.unsqueeze_(1), negatives], 1)
    v, u = center_table[centers][:, None], context_table[ids]
    g = torch.sigmoid((v * u).sum(-1, keepdim=True))
    g[:, 0] -= 1
    g = g / len(ids)
    zeros = torch.zeros_like(center_table)
    return zeros.index_add(0, centers, (g * u).sum(1)), zeros.index_add(
        0, ids.flatten(), (g * v).flatten(0, 1)
    )


# %% wrong batch-summed, sign-flipped | the update of word2vec.c
import torch
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        for w, label in [(o, 1)] + [(k, 0) for k in ks]:
            g = label - torch.sigmoid(center_table[c] @ context_table[w])
            dv[c] += g * context_table[w]
            du[w] += g * center_table[c]
    return dv, du


# %% wrong repeats-lost, batch-summed | indexed += and no 1/B
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos = (v * u).sum(1, keepdim=True).sigmoid() - 1
    neg = torch.bmm(n, v.unsqueeze(2)).sigmoid()
    dv, du = torch.zeros_like(center_table), torch.zeros_like(context_table)
    dv[centers] += pos * u + (neg * n).sum(1)
    du[contexts] += pos * v
    du[negatives] += neg * v.unsqueeze(1)
    return dv, du


# %% wrong | buffers kept between calls are never cleared
import torch

BUFFERS = {}


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    key = (center_table.shape, center_table.dtype)
    G = BUFFERS.setdefault(key, center_table.new_zeros(len(center_table), len(center_table)))
    P = torch.sigmoid(center_table @ context_table.T).detach()
    for c, o, ks in zip(centers, contexts, negatives, strict=False):
        G[c, o] += (P[c, o] - 1) / len(centers)
        for k in ks:
            G[c, k] += P[c, k] / len(centers)
    return G @ context_table, G.T @ center_table


# %% wrong | the negatives' rows get no gradient
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
    pos = torch.sigmoid((v * u).sum(-1, keepdim=True)) - 1
    neg = torch.sigmoid((v[:, None] * n).sum(-1, keepdim=True))
    dv = torch.zeros_like(center_table).index_add(0, centers, pos * u + (neg * n).sum(1))
    du = torch.zeros_like(context_table).index_add(0, contexts, pos * v)
    return dv / len(v), du / len(v)


# %% wrong | near miss of batch-summed: divides by V
import torch.nn.functional as F
from torch import Tensor


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    V = len(center_table)
    X, Y, N = (F.one_hot(ids, V).to(center_table) for ids in (centers, contexts, negatives))
    p = (X @ center_table @ context_table.T).sigmoid()
    G = X.T @ (Y * (p - 1) + N.sum(1) * p) / V
    return G @ context_table, G.T @ center_table


# %% right | coefficient matrix
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    s = v @ context_table.T
    coef = torch.zeros_like(s)
    coef.scatter_add_(1, negatives, s.gather(1, negatives).sigmoid())
    coef.scatter_add_(1, contexts[:, None], s.gather(1, contexts[:, None]).sigmoid() - 1)
    coef = coef / len(centers)
    return torch.zeros_like(center_table).index_add(0, centers, coef @ context_table), coef.T @ v


# %% right | word2vec-style loop
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    gc, gu = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ns in zip(centers.tolist(), contexts.tolist(), negatives.tolist()):
        for w, label in [(o, 1)] + [(n, 0) for n in ns]:
            g = torch.sigmoid(center_table[c] @ context_table[w]) - label
            gc[c] += g * context_table[w]
            gu[w] += g * center_table[c]
    return gc / len(centers), gu / len(centers)


# %% right | NumPy float64
import numpy as np
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    a, b = (t.detach().double().numpy() for t in (center_table, context_table))
    c, ids = centers.numpy(), np.column_stack([contexts.numpy(), negatives.numpy()])
    g = np.exp(-np.logaddexp(0, -np.einsum("bd,bkd->bk", a[c], b[ids])))
    g[:, 0] -= 1
    g /= len(c)
    ga, gb = np.zeros_like(a), np.zeros_like(b)
    np.add.at(ga, c, np.einsum("bk,bkd->bd", g, b[ids]))
    np.add.at(gb, ids, g[..., None] * a[c][:, None])
    return torch.from_numpy(ga), torch.from_numpy(gb)


# %% right | no_grad, index_put, named tuple
from collections import namedtuple
import torch


Grads = namedtuple("Grads", "center context")


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    with torch.no_grad():
        v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
        p = -torch.sigmoid(-(v * u).sum(-1, keepdim=True)) / len(v)
        q = torch.sigmoid(n @ v[..., None]) / len(v)
        gc, gu = torch.zeros_like(center_table), torch.zeros_like(context_table)
        gc.index_put_((centers,), p * u + (q * n).sum(1), accumulate=True)
        gu.index_put_((contexts,), p * v, accumulate=True)
        gu.index_put_((negatives,), q * v[:, None], accumulate=True)
    return Grads(gc, gu)


# %% right | edge list with tanh
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[None], negatives.T])
    src, dst = centers.repeat(len(ids)), ids.flatten()
    v, u = center_table[src], context_table[dst]
    label = (torch.arange(len(src)) < len(centers)).to(v.dtype)
    g = (0.5 + 0.5 * torch.tanh((v * u).sum(1) / 2) - label)[:, None] / len(centers)
    zero = torch.zeros_like(center_table)
    return zero.index_add(0, src, g * u), zero.index_add(0, dst, g * v)


# %% wrong repeats-lost | NumPy +=
import numpy as np
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    a, b = (t.detach().double().numpy() for t in (center_table, context_table))
    c, ids = centers.numpy(), np.column_stack([contexts.numpy(), negatives.numpy()])
    g = np.exp(-np.logaddexp(0, -np.einsum("bd,bkd->bk", a[c], b[ids])))
    g[:, 0] -= 1
    g /= len(c)
    ga, gb = np.zeros_like(a), np.zeros_like(b)
    ga[c] += np.einsum("bk,bkd->bd", g, b[ids])
    gb[ids] += g[..., None] * a[c][:, None]
    return torch.from_numpy(ga), torch.from_numpy(gb)


# %% wrong batch-summed | no division
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[None], negatives.T])
    src, dst = centers.repeat(len(ids)), ids.flatten()
    v, u = center_table[src], context_table[dst]
    label = (torch.arange(len(src)) < len(centers)).to(v.dtype)
    g = (0.5 + 0.5 * torch.tanh((v * u).sum(1) / 2) - label)[:, None]
    zero = torch.zeros_like(center_table)
    return zero.index_add(0, src, g * u), zero.index_add(0, dst, g * v)


# %% wrong negatives-averaged | over K as well
from collections import namedtuple
import torch


Grads = namedtuple("Grads", "center context")


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    with torch.no_grad():
        v, u, n = center_table[centers], context_table[contexts], context_table[negatives]
        p = -torch.sigmoid(-(v * u).sum(-1, keepdim=True)) / len(v)
        q = torch.sigmoid(n @ v[..., None]) / negatives.numel()
        gc, gu = torch.zeros_like(center_table), torch.zeros_like(context_table)
        gc.index_put_((centers,), p * u + (q * n).sum(1), accumulate=True)
        gu.index_put_((contexts,), p * v, accumulate=True)
        gu.index_put_((negatives,), q * v[:, None], accumulate=True)
    return Grads(gc, gu)


# %% wrong sign-flipped | ascent direction
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    gc, gu = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ns in zip(centers.tolist(), contexts.tolist(), negatives.tolist()):
        for w, label in [(o, 1)] + [(n, 0) for n in ns]:
            g = label - torch.sigmoid(center_table[c] @ context_table[w])
            gc[c] += g * context_table[w]
            gu[w] += g * center_table[c]
    return gc / len(centers), gu / len(centers)


# %% wrong negative-sign-missing | sigmoid of minus s
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    v = center_table[centers]
    s = v @ context_table.T
    coef = torch.zeros_like(s)
    coef.scatter_add_(1, negatives, (-s.gather(1, negatives)).sigmoid())
    coef.scatter_add_(1, contexts[:, None], s.gather(1, contexts[:, None]).sigmoid() - 1)
    coef = coef / len(centers)
    return torch.zeros_like(center_table).index_add(0, centers, coef @ context_table), coef.T @ v


# %% wrong autograd-used | autograd.grad
import torch
import torch.nn.functional as F


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    with torch.enable_grad():
        a, b = (t.detach().requires_grad_() for t in (center_table, context_table))
        s = a[centers] @ b.T
        loss = F.softplus(-s.gather(1, contexts[:, None])).sum()
        loss = loss + F.softplus(s.gather(1, negatives)).sum()
        return torch.autograd.grad(loss / len(s), (a, b))


# %% wrong batch-summed sign-flipped | word2vec update
import numpy as np
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    a, b = (t.detach().double().numpy() for t in (center_table, context_table))
    c, ids = centers.numpy(), np.column_stack([contexts.numpy(), negatives.numpy()])
    g = np.exp(-np.logaddexp(0, -np.einsum("bd,bkd->bk", a[c], b[ids])))
    g[:, 0] -= 1
    g = -g
    ga, gb = np.zeros_like(a), np.zeros_like(b)
    np.add.at(ga, c, np.einsum("bk,bkd->bd", g, b[ids]))
    np.add.at(gb, ids, g[..., None] * a[c][:, None])
    return torch.from_numpy(ga), torch.from_numpy(gb)


# %% wrong | skips negatives equal to the context
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    gc, gu = torch.zeros_like(center_table), torch.zeros_like(context_table)
    for c, o, ns in zip(centers.tolist(), contexts.tolist(), negatives.tolist()):
        for w, label in [(o, 1)] + [(n, 0) for n in ns if n != o]:
            g = torch.sigmoid(center_table[c] @ context_table[w]) - label
            gc[c] += g * context_table[w]
            gu[w] += g * center_table[c]
    return gc / len(centers), gu / len(centers)


# %% wrong unstable | scores clipped at 6, like the sigmoid table
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    ids = torch.cat([contexts[None], negatives.T])
    src, dst = centers.repeat(len(ids)), ids.flatten()
    v, u = center_table[src], context_table[dst]
    label = (torch.arange(len(src)) < len(centers)).to(v.dtype)
    g = (0.5 + 0.5 * torch.tanh((v * u).sum(1).clamp(-6, 6) / 2) - label)[:, None] / len(centers)
    zero = torch.zeros_like(center_table)
    return zero.index_add(0, src, g * u), zero.index_add(0, dst, g * v)


# %% right | dense V x V coefficient matrix in float64
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    a, b = center_table.detach().double(), context_table.detach().double()
    s = torch.sigmoid(a @ b.T)
    g = torch.zeros_like(s)
    g.index_put_((centers, contexts), s[centers, contexts] - 1, accumulate=True)
    rows = centers[:, None].expand_as(negatives)
    g.index_put_((rows, negatives), s[rows, negatives], accumulate=True)
    g /= len(centers)
    return (g @ b).to(center_table.dtype), (g.T @ a).to(context_table.dtype)


# %% right | numpy loop, sigmoid through tanh
import math
import numpy as np
import torch


def sgns_gradients(center_table, context_table, centers, contexts, negatives):
    a, b = center_table.detach().double().numpy(), context_table.detach().double().numpy()
    ga, gb = np.zeros_like(a), np.zeros_like(b)
    for i, c, ns in zip(centers.tolist(), contexts.tolist(), negatives.tolist()):
        for j, y in [(c, 1)] + [(n, 0) for n in ns]:
            g = (0.5 + 0.5 * math.tanh(a[i] @ b[j] / 2) - y) / len(centers)
            ga[i] += g * b[j]
            gb[j] += g * a[i]
    return torch.from_numpy(ga).to(center_table.dtype), torch.from_numpy(gb).to(context_table.dtype)
