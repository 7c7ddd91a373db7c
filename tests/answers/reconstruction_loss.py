# Model-written answers, from the stub's docstring alone.
# %% right | two helpers and a sum of squares
import torch
import torch.nn.functional as F


def to_codes(h, layers):
    for weight, bias in layers:
        h = torch.tanh(h @ weight.T + bias)
    return h


def to_rows(h, layers):
    return F.linear(to_codes(h, layers[:-1]), *layers[-1])


def reconstruction_loss(x, encoder, decoder):
    return ((x - to_rows(to_codes(x, encoder), decoder)) ** 2).sum()


# %% right | one list of layers and a summed mse_loss
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    *hidden, last = [*encoder, *decoder]
    h = x
    for layer in hidden:
        h = F.linear(h, *layer).tanh()
    return F.mse_loss(F.linear(h, *last), x, reduction="sum")


# %% right | the Frobenius norm, squared
import torch


def reconstruction_loss(x, encoder, decoder):
    h = x
    for weight, bias in encoder + decoder[:-1]:
        h = torch.tanh(h @ weight.T + bias)
    weight, bias = decoder[-1]
    return torch.linalg.matrix_norm(h @ weight.T + bias - x) ** 2


# %% right | row by row
import torch


def reconstruction_loss(x, encoder, decoder):
    total = 0
    for row in x:
        h = row
        for weight, bias in encoder:
            h = torch.tanh(weight @ h + bias)
        for i, (weight, bias) in enumerate(decoder):
            h = weight @ h + bias
            if i != len(decoder) - 1:
                h = torch.tanh(h)
        total = total + torch.dot(row - h, row - h)
    return total


# %% right | a trace, returns float64
import torch


def reconstruction_loss(x, encoder, decoder):
    h = x.double()
    for weight, bias in [*encoder, *decoder]:
        linear = h @ weight.double().T + bias.double()
        h = linear.tanh()
    error = x.double() - linear
    return torch.trace(error.T @ error)


# %% right | the mean, times the number of entries
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for weight, bias in encoder + decoder[:-1]:
        h = F.linear(h, weight, bias).tanh()
    return (F.linear(h, *decoder[-1]) - x).square().mean() * x.numel()


# %% wrong mean-not-sum | mse_loss as it comes
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return F.mse_loss(rows, x)


# %% wrong mean-not-sum | a mean over the rows
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return ((x - rows) ** 2).sum(dim=1).mean()


# %% wrong half-factor | half the sum
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return 0.5 * ((x - rows) ** 2).sum()


# %% wrong not-squared | the norm itself
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return torch.linalg.norm(x - rows)


# %% wrong not-squared | absolute errors
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return (x - rows).abs().sum()


# %% wrong summed-before-squaring | the square of the sum
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return (x - rows).sum() ** 2


# %% wrong last-tanh-added | one loop with tanh for all layers
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder + decoder:
        h = torch.tanh(F.linear(h, *layer))
    return (x - h).pow(2).sum()


# %% wrong last-tanh-missing | one helper for both networks
import torch
import torch.nn.functional as F


def run(h, layers):
    for layer in layers[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    return F.linear(h, *layers[-1])


def reconstruction_loss(x, encoder, decoder):
    return (x - run(run(x, encoder), decoder)).pow(2).sum()


# %% wrong detached | detaches the codes
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    h = h.detach()
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return ((x - rows) ** 2).sum()


# %% wrong detached | wraps the number in a new tensor
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return torch.tensor(((x - rows) ** 2).sum().item())


# %% wrong input-mutated | extends the encoder's list
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    layers = encoder
    layers += decoder[:-1]
    h = x
    for layer in layers:
        h = torch.tanh(F.linear(h, *layer))
    return (x - F.linear(h, *decoder[-1])).pow(2).sum()


# %% wrong mean-not-sum, half-factor | half the mean
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return 0.5 * ((x - rows) ** 2).mean()


# %% wrong | the right value with half the gradient
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return ((x - rows) * (x - rows).detach()).sum()


# %% wrong | the spectral norm, squared
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder:
        h = torch.tanh(F.linear(h, *layer))
    for layer in decoder[:-1]:
        h = torch.tanh(F.linear(h, *layer))
    rows = F.linear(h, *decoder[-1])
    return torch.linalg.norm(x - rows, 2) ** 2


# %% wrong | a constant
import torch


def reconstruction_loss(x, encoder, decoder):
    return torch.tensor(25.0)


# %% right | one stack of layers and mse_loss
import functools

import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    *hidden, last = [*encoder, *decoder]
    h = functools.reduce(lambda h, layer: F.linear(h, *layer).tanh(), hidden, x)
    return F.mse_loss(F.linear(h, *last), x, reduction="sum")


# %% right | einsum throughout, in float64
import torch


def reconstruction_loss(x, encoder, decoder):
    h = x.double()
    for left, (w, b) in zip(range(len(encoder) + len(decoder) - 1, -1, -1), encoder + decoder):
        h = torch.einsum("ni,oi->no", h, w.double()) + b
        h = h.tanh() if left else h
    return torch.einsum("nc,nc->", h - x, h - x).to(x.dtype)


# %% right | row by row with dot products
import torch


def reconstruction_loss(x, encoder, decoder):
    total = x.new_zeros(())
    for row in x:
        h = row
        for w, b in encoder + decoder[:-1]:
            h = torch.tanh(w @ h + b)
        error = decoder[-1][0] @ h + decoder[-1][1] - row
        total = total + error.dot(error)
    return total


# %% right | a callable dataclass, over chunks
from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Net:
    layers: list
    squash_last: bool

    def __call__(self, h):
        for i, (w, b) in enumerate(self.layers, 1):
            h = torch.addmm(b, h, w.T)
            if self.squash_last or i < len(self.layers):
                h = h.tanh()
        return h


def reconstruction_loss(x, encoder, decoder):
    down, up = Net(encoder, True), Net(decoder, False)
    return torch.stack([(up(down(c)) - c).square().sum() for c in x.split(16)]).sum()


# %% right | the trace of the errors' Gram matrix
import itertools

import torch


def reconstruction_loss(x, encoder, decoder):
    h = x.T
    for w, b in itertools.chain(encoder, decoder[:-1]):
        h = (w @ h + b.unsqueeze(1)).tanh()
    w, b = decoder[-1]
    error = w @ h + b.unsqueeze(1) - x.T
    return torch.trace(error @ error.T)


# %% wrong mean-not-sum | sums the columns, averages the rows
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder + decoder[:-1]:
        h = F.linear(h, *layer).tanh()
    return (F.linear(h, *decoder[-1]) - x).pow(2).sum(1).mean()


# %% wrong not-squared | torch.dist
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for w, b in encoder + decoder[:-1]:
        h = torch.tanh(h @ w.T + b)
    return torch.dist(x, F.linear(h, *decoder[-1]))


# %% wrong last-tanh-missing | one MLP helper for both halves
import torch.nn.functional as F


def _mlp(h, layers):
    for layer in layers[:-1]:
        h = F.linear(h, *layer).tanh()
    return F.linear(h, *layers[-1])


def reconstruction_loss(x, encoder, decoder):
    return ((x - _mlp(_mlp(x, encoder), decoder)) ** 2).sum()


# %% wrong summed-before-squaring | sums each row first
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder + decoder[:-1]:
        h = F.linear(h, *layer).tanh()
    return (x - F.linear(h, *decoder[-1])).sum(1).square().sum()


# %% wrong input-mutated | extends the caller's encoder
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    layers = encoder
    layers += decoder[:-1]
    h = x
    for w, b in layers:
        h = (h @ w.T + b).tanh()
    return (x - F.linear(h, *decoder[-1])).square().sum()


# %% wrong half-factor last-tanh-added | tanh everywhere, halved
import torch


def reconstruction_loss(x, encoder, decoder):
    r = x
    for w, b in encoder + decoder:
        r = torch.tanh(r @ w.T + b)
    return 0.5 * torch.sum((x - r) ** 2)


# %% wrong | the square of a root has a NaN gradient where a row is reconstructed exactly
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder + decoder[:-1]:
        h = F.linear(h, *layer).tanh()
    distances = (x - F.linear(h, *decoder[-1])).square().sum(1).sqrt()
    return distances.square().sum()


# %% wrong | right value, half the gradient
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for layer in encoder + decoder[:-1]:
        h = F.linear(h, *layer).tanh()
    error = F.linear(h, *decoder[-1]) - x
    return (error * error.detach()).sum()


# %% right | float64 dot product, cast back
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for w, b in [*encoder, *decoder[:-1]]:
        h = F.linear(h, w, b).tanh()
    r = F.linear(h, *decoder[-1])
    e = (r - x).double().flatten()
    return e.dot(e).to(x.dtype)


# %% right | squared matrix norm, detached target
import torch
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for w, b in [*encoder, *decoder[:-1]]:
        h = F.linear(h, w, b).tanh()
    r = F.linear(h, *decoder[-1])
    return torch.linalg.matrix_norm(r - x.detach()) ** 2


# %% wrong | square root then square: NaN gradient at a perfect fit
import torch.nn.functional as F


def reconstruction_loss(x, encoder, decoder):
    h = x
    for w, b in [*encoder, *decoder[:-1]]:
        h = F.linear(h, w, b).tanh()
    r = F.linear(h, *decoder[-1])
    return (x - r).square().sum().sqrt() ** 2
