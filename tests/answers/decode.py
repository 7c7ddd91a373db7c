# Model-written answers, from the stub's docstring alone.
# %% right | hidden layers, then the last
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    *hidden, last = decoder
    for weight, bias in hidden:
        codes = torch.tanh(F.linear(codes, weight, bias))
    return F.linear(codes, *last)


# %% right | tanh before every layer but the first
def decode(codes, decoder):
    h = codes
    for i, (weight, bias) in enumerate(decoder):
        h = (h.tanh() if i else h) @ weight.T + bias
    return h


# %% right | recursion
import torch


def decode(codes, decoder):
    weight, bias = decoder[0]
    h = torch.einsum("ni,oi->no", codes, weight) + bias
    return h if len(decoder) == 1 else decode(h.tanh(), decoder[1:])


# %% right | pops from a copy of the list, in float64
import torch


def decode(codes, decoder):
    layers = list(decoder)
    h = codes.double()
    while layers:
        weight, bias = layers.pop(0)
        h = h @ weight.double().T + bias.double()
        if layers:
            h = torch.tanh(h)
    return h


# %% right | row by row with a helper
import torch


def decode_row(h, layers):
    for weight, bias in layers[:-1]:
        h = torch.tanh(torch.mv(weight, h) + bias)
    return torch.mv(layers[-1][0], h) + layers[-1][1]


def decode(codes, decoder):
    return torch.stack([decode_row(code, decoder) for code in codes])


# %% right | the bias as one more column of the weight
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    h = codes
    for number, (weight, bias) in enumerate(decoder, start=1):
        h = F.pad(h, (0, 1), value=1.0) @ torch.cat([weight, bias[:, None]], dim=1).T
        if number < len(decoder):
            h = h.tanh()
    return h


# %% wrong no-activation | linear layers only
def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = h @ weight.T + bias
    weight, bias = decoder[-1]
    return h @ weight.T + bias


# %% wrong last-tanh-added | the encoder's loop again
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    for weight, bias in decoder:
        codes = torch.tanh(F.linear(codes, weight, bias))
    return codes


# %% wrong wrong-activation | ReLU
import torch


def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = torch.relu(h @ weight.T + bias)
    weight, bias = decoder[-1]
    return h @ weight.T + bias


# %% wrong bias-missing | no bias in the last layer
import torch


def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = torch.tanh(h @ weight.T + bias)
    weight, bias = decoder[-1]
    return h @ weight.T


# %% wrong bias-missing | weights only
import torch


def decode(codes, decoder):
    h = codes
    for weight, _ in decoder[:-1]:
        h = torch.tanh(h @ weight.T)
    weight, _ = decoder[-1]
    return h @ weight.T


# %% wrong bias-outside | a misplaced bracket
import torch


def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = torch.tanh(h @ weight.T) + bias
    weight, bias = decoder[-1]
    return h @ weight.T + bias


# %% wrong weight-transposed | no transpose
import torch


def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = torch.tanh(h @ weight + bias)
    weight, bias = decoder[-1]
    return h @ weight + bias


# %% wrong depth-fixed | indexes the first two layers
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    hidden = torch.tanh(F.linear(codes, *decoder[0]))
    return F.linear(hidden, *decoder[1])


# %% wrong detached | reads the biases through data
import torch


def decode(codes, decoder):
    h = codes
    for weight, bias in decoder[:-1]:
        h = torch.tanh(h @ weight.T + bias.data)
    weight, bias = decoder[-1]
    return h @ weight.T + bias.data


# %% wrong detached | detaches the codes
import torch


def decode(codes, decoder):
    h = codes.detach()
    for weight, bias in decoder[:-1]:
        h = torch.tanh(h @ weight.T + bias)
    weight, bias = decoder[-1]
    return h @ weight.T + bias


# %% wrong input-mutated | pops the last layer
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    last = decoder.pop()
    for layer in decoder:
        codes = torch.tanh(F.linear(codes, *layer))
    return F.linear(codes, *last)


# %% wrong last-tanh-added, bias-missing | tanh everywhere and no bias
import torch


def decode(codes, decoder):
    for weight, _ in decoder:
        codes = torch.tanh(codes @ weight.T)
    return codes


# %% wrong depth-fixed | tanh after the first layer only, so it fails from three layers on
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    for i, layer in enumerate(decoder):
        codes = F.linear(codes, *layer)
        if i == 0 and len(decoder) > 1:
            codes = torch.tanh(codes)
    return codes


# %% wrong | spots the last layer by its width
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    for weight, bias in decoder:
        codes = F.linear(codes, weight, bias)
        if len(bias) != len(decoder[-1][1]):
            codes = torch.tanh(codes)
    return codes


# %% wrong | a constant
import torch


def decode(codes, decoder):
    return torch.zeros(len(codes), len(decoder[-1][1]))


# %% right | tanh before every layer but the first
import torch.nn.functional as F


def decode(codes, decoder):
    h = F.linear(codes, *decoder[0])
    for layer in decoder[1:]:
        h = F.linear(h.tanh(), *layer)
    return h


# %% right | pops from a private queue
import collections

import torch


def decode(codes, decoder):
    todo, h = collections.deque(decoder), codes
    while todo:
        w, b = todo.popleft()
        h = torch.einsum("ni,oi->no", h, w) + b
        h = torch.tanh(h) if todo else h
    return h


# %% right | functional_call on a Sequential of meta layers
import torch
from torch import nn


def decode(codes, decoder):
    modules, params = [], {}
    for i, (w, b) in enumerate(decoder):
        modules += [nn.Linear(w.shape[1], w.shape[0], device="meta"), nn.Tanh()]
        params[f"{2 * i}.weight"], params[f"{2 * i}.bias"] = w, b
    net = nn.Sequential(*modules[:-1])
    return torch.func.functional_call(net, params, (codes,), tie_weights=False)


# %% right | the bias as one more column, in float64
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    h = codes.double()
    for (w, b), act in zip(decoder, [torch.tanh] * (len(decoder) - 1) + [torch.clone]):
        h = act(F.pad(h, (0, 1), value=1.0) @ torch.column_stack([w, b]).double().T)
    return h.to(codes.dtype)


# %% right | vmap over one row
import torch


def decode(codes, decoder):
    *hidden, (last_w, last_b) = decoder

    def one(h):
        for w, b in hidden:
            h = (w @ h + b).tanh()
        return last_w @ h + last_b

    return torch.vmap(one)(codes)


# %% wrong last-tanh-added | the test is always true
def decode(codes, decoder):
    for i, (w, b) in enumerate(decoder):
        codes = codes @ w.T + b
        if i < len(decoder):
            codes = codes.tanh()
    return codes


# %% wrong depth-fixed | tanh only after the first layer
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    for i, layer in enumerate(decoder):
        codes = F.linear(codes, *layer)
        if i == 0:
            codes = torch.tanh(codes)
    return codes


# %% wrong no-activation | drops the result of tanh
import torch.nn.functional as F


def decode(codes, decoder):
    for w, b in decoder[:-1]:
        codes = F.linear(codes, w, b)
        codes.tanh()
    return F.linear(codes, *decoder[-1])


# %% wrong bias-missing | only in the last layer
import torch


def decode(codes, decoder):
    for w, b in decoder[:-1]:
        codes = torch.tanh(codes @ w.T + b)
    return codes @ decoder[-1][0].T


# %% wrong input-mutated | pops the caller's list
import torch.nn.functional as F


def decode(codes, decoder):
    last = decoder.pop()
    for layer in decoder:
        codes = F.linear(codes, *layer).tanh()
    return F.linear(codes, *last)


# %% wrong detached wrong-activation | sigmoid, and the codes' data
import torch.nn.functional as F


def decode(codes, decoder):
    h = codes.data
    for layer in decoder[:-1]:
        h = F.linear(h, *layer).sigmoid()
    return F.linear(h, *decoder[-1])


# %% wrong | recognises the last layer by its width
import torch.nn.functional as F


def decode(codes, decoder):
    width = len(decoder[-1][1])
    for w, b in decoder:
        codes = F.linear(codes, w, b)
        if codes.shape[1] != width:
            codes = codes.tanh()
    return codes


# %% wrong unstable | clips what goes into the tanh at 3
import torch.nn.functional as F


def decode(codes, decoder):
    for layer in decoder[:-1]:
        codes = F.linear(codes, *layer).clamp(-3, 3).tanh()
    return F.linear(codes, *decoder[-1])


# %% right | tanh before every layer but the first; broadcast sums
def decode(codes, decoder):
    h = codes
    for i, (w, b) in enumerate(decoder):
        h = ((h.tanh() if i else h)[:, None, :] * w).sum(-1) + b
    return h


# %% right | bias folded into the weight, float64 round trip
import torch
import torch.nn.functional as F


def decode(codes, decoder):
    h = codes.double()
    for i, (w, b) in enumerate(decoder, 1):
        h = F.pad(h, (0, 1), value=1.0) @ torch.column_stack([w, b]).double().T
        if i < len(decoder):
            h = h.tanh()
    return h.to(codes.dtype)
