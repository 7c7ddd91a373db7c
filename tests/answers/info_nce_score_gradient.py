# Model-written answers, from the stub's docstring alone.

# %% right | softmax minus the identity
import torch
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    size = len(scores)
    return (torch.softmax(scores / temperature, dim=1) - torch.eye(size)) / (temperature * size)


# %% right | NumPy with the maximum subtracted, float64 result
import numpy as np
import torch


def info_nce_score_gradient(scores, temperature):
    z = scores.detach().double().numpy() / temperature
    p = np.exp(z - z.max(axis=1, keepdims=True))
    p /= p.sum(axis=1, keepdims=True)
    return torch.from_numpy((p - np.eye(len(p))) / temperature / len(p))


# %% right | Python floats, which hold exp(200); with a print
import math

import torch


def info_nce_score_gradient(scores, temperature):
    rows = []
    for i, row in enumerate(scores):
        weights = [math.exp(s.item() / temperature) for s in row]
        rows.append([w / sum(weights) - (i == j) for j, w in enumerate(weights)])
    print(len(rows), "rows")
    return torch.tensor(rows) / (temperature * len(rows))


# %% right | in place on its own tensor, under no_grad
import torch
import torch.nn.functional as F


@torch.no_grad()
def info_nce_score_gradient(scores, temperature):
    grad = F.log_softmax(scores / temperature, dim=-1).exp_()
    grad.diagonal().sub_(1)
    return grad.div_(temperature * grad.size(0))


# %% right | the diagonal as minus the rest of its row
import torch
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    off = (scores / temperature).softmax(1).clone().fill_diagonal_(0)
    return (off - torch.diag(off.sum(1))) / (len(scores) * temperature)


# %% right | reciprocals of summed differences, with an assert
import torch
import torch.nn.functional as F


def info_nce_score_gradient(scores, temperature):
    assert scores.shape[0] == scores.shape[1]
    z = scores.double() / temperature
    p = 1 / (z[:, None, :] - z[:, :, None]).exp().sum(-1)
    return (p - F.one_hot(torch.arange(len(z)))) / (temperature * len(z))


# %% wrong batch-summed | no 1/B
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=1)
    return (probs - torch.eye(size)) / temperature


# %% wrong batch-summed | in a loop
def info_nce_score_gradient(scores, temperature):
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    for i in range(len(grad)):
        grad[i, i] -= 1
    return grad / temperature


# %% wrong temperature-factor-missing | no chain rule
import torch
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=1)
    return (probs - torch.eye(size)) / size


# %% wrong temperature-factor-missing | the gradient of the logits
def info_nce_score_gradient(scores, temperature):
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    for i in range(len(grad)):
        grad[i, i] -= 1
    return grad / len(grad)


# %% wrong identity-missing | only the softmax
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=1)
    return probs / (temperature * size)


# %% wrong identity-missing | subtracts from a copy of the diagonal
def info_nce_score_gradient(scores, temperature):
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    grad.diag().sub_(1)
    return grad / temperature / len(grad)


# %% wrong transposed | a column softmax
import torch
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=0)
    return (probs - torch.eye(size)) / (temperature * size)


# %% wrong transposed | the result is transposed
def info_nce_score_gradient(scores, temperature):
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    for i in range(len(grad)):
        grad[i, i] -= 1
    return grad.T / temperature / len(grad)


# %% wrong sign-flipped | I - P
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=1)
    return (torch.eye(size) - probs) / (temperature * size)


# %% wrong sign-flipped | keeps the minus of the loss
def info_nce_score_gradient(scores, temperature):
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    for i in range(len(grad)):
        grad[i, i] -= 1
    return -grad / temperature / len(grad)


# %% wrong autograd-used | backward on a copy
import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    s = scores.detach().clone().requires_grad_(True)
    F.cross_entropy(s / temperature, torch.arange(len(s))).backward()
    return s.grad


# %% wrong autograd-used | the functional Jacobian
import torch


def info_nce_score_gradient(scores, temperature):
    def loss(s):
        return -(s / temperature).log_softmax(1).diag().mean()

    return torch.autograd.functional.jacobian(loss, scores)


# %% wrong input-mutated | divides the scores in place
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    scores /= temperature
    probs = torch.softmax(scores, dim=1)
    return (probs - torch.eye(size)) / (temperature * size)


# %% wrong batch-summed, temperature-factor-missing | just P - I
import torch
import torch.nn.functional as F


def info_nce_score_gradient(scores, temperature):
    return F.softmax(scores / temperature, dim=1) - torch.eye(len(scores))


# %% wrong sign-flipped, transposed | I minus a column softmax
import torch
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=0)
    return (torch.eye(size) - probs) / (temperature * size)


# %% wrong temperature-not-in-softmax | the temperature is missing inside the softmax only
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    probs = torch.softmax(scores, dim=1)
    return (probs - torch.eye(size)) / (temperature * size)


# %% wrong | missing brackets multiply by B
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    probs = torch.softmax(scores / temperature, dim=1)
    return (probs - torch.eye(size)) / temperature * size


# %% wrong unstable | exp overflows in float32 at a low temperature
import torch


def info_nce_score_gradient(scores, temperature):
    size = len(scores)
    weights = torch.exp(scores.float() / temperature)
    probs = weights / weights.sum(1, keepdim=True)
    return (probs - torch.eye(size)) / (temperature * size)


# %% wrong | too large by a factor of 1.001
from torch import Tensor


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    logits = scores / temperature
    grad = (logits - logits.logsumexp(-1, keepdim=True)).exp()
    for i in range(len(grad)):
        grad[i, i] -= 1
    return 1.001 * grad / temperature / len(grad)


# %% right | NumPy with a shift
import numpy as np
import torch


def info_nce_score_gradient(scores, temperature):
    z = scores.detach().double().numpy() / temperature
    p = np.exp(z - z.max(1, keepdims=True))
    p /= p.sum(1, keepdims=True)
    return torch.from_numpy((p - np.eye(len(p))) / (temperature * len(p)))


# %% right | diagonal view in place
import torch


def info_nce_score_gradient(scores, temperature):
    g = torch.softmax(scores.detach() / temperature, -1)
    g.diagonal().sub_(1)
    return g / temperature / len(g)


# %% right | plain Python
import math
import torch


def info_nce_score_gradient(scores, temperature):
    n, out = len(scores), []
    for i, row in enumerate(scores.tolist()):
        m = max(row)
        e = [math.exp((x - m) / temperature) for x in row]
        z = math.fsum(e)
        out.append([(x / z - (i == j)) / (temperature * n) for j, x in enumerate(e)])
    return torch.tensor(out)


# %% right | diagonal as minus the rest of its row
import torch


def info_nce_score_gradient(scores, temperature):
    z = scores / temperature
    p = (z - z.logsumexp(1, keepdim=True)).exp()
    off = p * (1 - torch.eye(len(p)))
    return (off - torch.diag(off.sum(1))) / (len(p) * temperature)


# %% right | vmap over rows
import torch
import torch.nn.functional as F


def info_nce_score_gradient(scores, temperature):
    row = lambda s, target: (F.softmin(-s / temperature, dim=0) - target) / temperature
    return torch.vmap(row)(scores, torch.eye(len(scores))) / len(scores)


# %% wrong batch-summed | no B
import math
import torch


def info_nce_score_gradient(scores, temperature):
    n, out = len(scores), []
    for i, row in enumerate(scores.tolist()):
        m = max(row)
        e = [math.exp((x - m) / temperature) for x in row]
        z = math.fsum(e)
        out.append([(x / z - (i == j)) / temperature for j, x in enumerate(e)])
    return torch.tensor(out)


# %% wrong temperature-factor-missing | no chain rule
import numpy as np
import torch


def info_nce_score_gradient(scores, temperature):
    z = scores.detach().double().numpy() / temperature
    p = np.exp(z - z.max(1, keepdims=True))
    p /= p.sum(1, keepdims=True)
    return torch.from_numpy((p - np.eye(len(p))) / len(p))


# %% wrong identity-missing | sub result dropped
import torch


def info_nce_score_gradient(scores, temperature):
    g = torch.softmax(scores.detach() / temperature, -1)
    g.diagonal().sub(1)
    return g / temperature / len(g)


# %% wrong transposed | column softmax
import torch


def info_nce_score_gradient(scores, temperature):
    g = torch.softmax(scores.detach() / temperature, 0)
    g.diagonal().sub_(1)
    return g / temperature / len(g)


# %% wrong sign-flipped | I - P
import torch
import torch.nn.functional as F


def info_nce_score_gradient(scores, temperature):
    row = lambda s, target: (target - F.softmin(-s / temperature, dim=0)) / temperature
    return torch.vmap(row)(scores, torch.eye(len(scores))) / len(scores)


# %% wrong autograd-used | torch.func.grad
import torch
import torch.nn.functional as F


def info_nce_score_gradient(scores, temperature):
    loss = lambda s: F.cross_entropy(s / temperature, torch.arange(len(s)))
    return torch.func.grad(loss)(scores)


# %% wrong input-mutated | divides in place
import torch


def info_nce_score_gradient(scores, temperature):
    scores /= temperature
    z = scores
    p = (z - z.logsumexp(1, keepdim=True)).exp()
    off = p * (1 - torch.eye(len(p)))
    return (off - torch.diag(off.sum(1))) / (len(p) * temperature)


# %% wrong batch-summed temperature-factor-missing | bare P - I
import torch


def info_nce_score_gradient(scores, temperature):
    return (scores / temperature).softmax(1) - torch.eye(len(scores))


# %% wrong unstable | one global shift: low rows underflow at small temperatures
import torch


def info_nce_score_gradient(scores, temperature):
    e = ((scores - scores.max()) / temperature).exp()
    return (e / e.sum(1, keepdim=True) - torch.eye(len(e))) / (temperature * len(e))


# %% wrong | epsilon of 1e-5 in the temperature factor
import numpy as np
import torch


def info_nce_score_gradient(scores, temperature):
    z = scores.detach().double().numpy() / temperature
    p = np.exp(z - z.max(1, keepdims=True))
    p /= p.sum(1, keepdims=True)
    return torch.from_numpy((p - np.eye(len(p))) / ((temperature + 1e-5) * len(p)))


# %% right | numpy float64
import numpy as np
import torch


def info_nce_score_gradient(scores, temperature):
    e = np.exp(scores.detach().double().numpy() / temperature)
    return torch.from_numpy(
        (e / e.sum(1, keepdims=True) - np.eye(len(e))) / (temperature * len(e))
    ).to(scores.dtype)


# %% right | diagonal as minus the off-diagonal sum
import torch


def info_nce_score_gradient(scores, temperature):
    p = (scores / temperature).softmax(1).clone().fill_diagonal_(0)
    return (p - torch.diag(p.sum(1))) / temperature / len(p)
