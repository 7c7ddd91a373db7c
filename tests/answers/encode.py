# Model-written answers, from the stub's docstring alone.
# %% right | a loop over F.linear
import torch
import torch.nn.functional as F


def encode(x, encoder):
    for weight, bias in encoder:
        x = torch.tanh(F.linear(x, weight, bias))
    return x


# %% right | recursion
def encode(x, encoder):
    if not encoder:
        return x
    (weight, bias), *rest = encoder
    return encode((x @ weight.T + bias).tanh(), rest)


# %% right | reduce and einsum
import functools

import torch


def apply_layer(h, layer):
    return torch.tanh(torch.einsum("oi,ni->no", layer[0], h) + layer[1])


def encode(x, encoder):
    return functools.reduce(apply_layer, encoder, x)


# %% right | row by row
import torch


def encode(x, encoder):
    codes = []
    for h in x:
        for weight, bias in encoder:
            h = torch.tanh(weight @ h + bias)
        codes.append(h)
    return torch.stack(codes)


# %% right | columns in float64, tanh from the sigmoid
import torch


def encode(x, encoder):
    h = x.double().T
    for weight, bias in encoder:
        h = 2 * torch.sigmoid(2 * (weight.double() @ h + bias.double()[:, None])) - 1
    return h.T.to(x.dtype)


# %% right | addmm with tanh in place
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.addmm(bias, h, weight.t()).tanh_()
    return h


# %% wrong no-activation | linear layers only
def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = h @ weight.T + bias
    return h


# %% wrong last-tanh-missing | a linear last layer
import torch
import torch.nn.functional as F


def encode(x, encoder):
    h = x
    for weight, bias in encoder[:-1]:
        h = torch.tanh(h @ weight.T + bias)
    return F.linear(h, *encoder[-1])


# %% wrong hidden-tanh-missing | tanh outside the loop
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = h @ weight.T + bias
    return torch.tanh(h)


# %% wrong wrong-activation | ReLU
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.relu(h @ weight.T + bias)
    return h


# %% wrong wrong-activation | sigmoid
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.sigmoid(h @ weight.T + bias)
    return h


# %% wrong bias-missing | weights only
import torch


def encode(x, encoder):
    h = x
    for weight, _ in encoder:
        h = torch.tanh(h @ weight.T)
    return h


# %% wrong bias-outside | a misplaced bracket
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.tanh(h @ weight.T) + bias
    return h


# %% wrong weight-transposed | no transpose
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.tanh(h @ weight + bias)
    return h


# %% wrong depth-fixed | unpacks two layers
import torch


def encode(x, encoder):
    (w1, b1), (w2, b2) = encoder
    return torch.tanh(torch.tanh(x @ w1.T + b1) @ w2.T + b2)


# %% wrong detached | copies the values into nn.Linear
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        layer = torch.nn.Linear(weight.shape[1], weight.shape[0])
        layer.weight.data, layer.bias.data = weight, bias
        h = torch.tanh(layer(h))
    return h


# %% wrong detached | starts from a detached copy of the rows
import torch


def encode(x, encoder):
    h = x.detach().clone()
    for weight, bias in encoder:
        h = torch.tanh(h @ weight.T + bias)
    return h


# %% wrong input-mutated | pops the layers
import torch


def encode(x, encoder):
    h = x
    while encoder:
        weight, bias = encoder.pop(0)
        h = torch.tanh(h @ weight.T + bias)
    return h


# %% wrong squeeze | squeezes the codes
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        h = torch.tanh(h @ weight.T + bias)
    return h.squeeze()


# %% wrong wrong-activation, bias-missing | ReLU and no bias
import torch


def encode(x, encoder):
    h = x
    for weight, _ in encoder:
        h = torch.relu(h @ weight.T)
    return h


# %% wrong | the right value, with the gradient passed straight through tanh
import torch


def encode(x, encoder):
    h = x
    for weight, bias in encoder:
        z = h @ weight.T + bias
        h = z + (torch.tanh(z) - z).detach()
    return h


# %% wrong | a constant
import torch


def encode(x, encoder):
    return torch.zeros(len(x), len(encoder[-1][1]))


# %% right | reduce
import functools

import torch.nn.functional as F


def encode(x, encoder):
    return functools.reduce(lambda h, layer: F.linear(h, *layer).tanh(), encoder, x)


# %% right | recursion with einsum
import torch


def _through(h, layers):
    if not layers:
        return h
    (w, b), *rest = layers
    return _through(torch.tanh(torch.einsum("oi,ni->no", w, h) + b), rest)


def encode(x, encoder):
    return _through(x, encoder)


# %% right | modules that hold the given tensors
import torch
from torch import nn


class Layer(nn.Module):
    def __init__(self, weight, bias):
        super().__init__()
        self.pair = (weight, bias)

    def forward(self, h):
        return torch.addmm(self.pair[1], h, self.pair[0].T).tanh_()


def encode(x, encoder):
    return nn.Sequential(*(Layer(w, b) for w, b in encoder))(x)


# %% right | columns in float64, tanh from the sigmoid
import torch


def encode(x, encoder):
    h = x.double().T
    for w, b in encoder:
        h = 2 * torch.sigmoid(2 * (w.double() @ h + b.double()[:, None])) - 1
    return h.T.to(x.dtype)


# %% right | row by row
import torch


def encode(x, encoder):
    rows = []
    for h in x.unbind():
        for w, b in encoder:
            h = torch.tanh(w.mv(h) + b)
        rows.append(h)
    return torch.stack(rows)


# %% wrong last-tanh-missing | the usual MLP
import torch.nn.functional as F


def encode(x, encoder):
    for i, (w, b) in enumerate(encoder):
        x = F.linear(x.tanh() if i else x, w, b)
    return x


# %% wrong bias-outside | a misplaced bracket
import functools

import torch


def encode(x, encoder):
    return functools.reduce(lambda h, p: torch.tanh(h @ p[0].T) + p[1], encoder, x)


# %% wrong hidden-tanh-missing | tanh outside the loop
def encode(x, encoder):
    for w, b in encoder:
        x = x.mm(w.t()) + b
    return x.tanh()


# %% wrong detached | copies into nn.Linear
import torch
from torch import nn


def encode(x, encoder):
    for w, b in encoder:
        layer = nn.Linear(w.shape[1], w.shape[0])
        layer.weight, layer.bias = nn.Parameter(w.clone()), nn.Parameter(b.clone())
        x = torch.tanh(layer(x))
    return x


# %% wrong unstable | tanh from exponentials
def encode(x, encoder):
    for w, b in encoder:
        z = x @ w.T + b
        x = (z.exp() - (-z).exp()) / (z.exp() + (-z).exp())
    return x


# %% wrong bias-missing wrong-activation | ReLU without biases
import torch.nn.functional as F


def encode(x, encoder):
    for w, _ in encoder:
        x = F.relu(F.linear(x, w))
    return x


# %% wrong | a factor 1.001 on the codes
import torch.nn.functional as F


def encode(x, encoder):
    for layer in encoder:
        x = F.linear(x, *layer).tanh()
    return x * 1.001


# %% wrong | square weights alone are used the wrong way round
import torch


def encode(x, encoder):
    for w, b in encoder:
        x = torch.tanh(x @ (w if w.shape[0] == x.shape[1] else w.T) + b)
    return x


# %% wrong | right value, but the backward uses 1 - y for 1 - y squared
import torch
import torch.nn.functional as F


class Tanh(torch.autograd.Function):
    @staticmethod
    def forward(ctx, z):
        y = z.tanh()
        ctx.save_for_backward(y)
        return y

    @staticmethod
    def backward(ctx, grad):
        return grad * (1 - ctx.saved_tensors[0])


def encode(x, encoder):
    for w, b in encoder:
        x = Tanh.apply(F.linear(x, w, b))
    return x


# %% right | column layout, non-contiguous result
import torch


def encode(x, encoder):
    h = x.T
    for w, b in encoder:
        h = torch.addmm(b[:, None], w, h).tanh()
    return h.T


# %% right | recursive, float64 round trip, tanh by sigmoid
import torch
import torch.nn.functional as F


def encode(x, encoder):
    def go(h, layers):
        if not layers:
            return h
        (w, b), *rest = layers
        return go(2 * torch.sigmoid(2 * F.linear(h, w.double(), b.double())) - 1, rest)

    return go(x.double(), encoder).to(x.dtype)
