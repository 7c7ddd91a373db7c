# Model-written answers, from the stub's docstring alone.
# %% right | rand, shifted and scaled
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    return center, torch.zeros(vocab_size, dim)


# %% right | uniform_ in place
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.empty(vocab_size, dim).uniform_(-0.5 / dim, 0.5 / dim, generator=generator)
    return center, torch.zeros_like(center)


# %% right | nn.init, with requires_grad on already
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.nn.Parameter(torch.empty(vocab_size, dim))
    torch.nn.init.uniform_(center, -1 / (2 * dim), 1 / (2 * dim), generator=generator)
    return center, torch.zeros(vocab_size, dim, requires_grad=True)


# %% right | NumPy seeded from the generator, returns float64
import numpy as np
import torch


def init_tables(vocab_size, dim, generator):
    rng = np.random.default_rng(int(torch.randint(2**62, (), generator=generator)))
    center = torch.from_numpy(rng.uniform(-0.5, 0.5, (vocab_size, dim)) / dim)
    return center, torch.zeros_like(center)


# %% right | column by column, mirrored
import torch


def init_tables(vocab_size, dim, generator):
    columns = [0.5 - torch.rand(vocab_size, generator=generator) for _ in range(dim)]
    return torch.stack(columns, dim=1) / dim, torch.full((vocab_size, dim), 0.0)


# %% right | a random size and a random sign
import torch


def init_tables(vocab_size, dim, generator):
    shape = (vocab_size, dim)
    sizes = torch.rand(shape, generator=generator) * 0.5 / dim
    signs = torch.randint(2, shape, generator=generator) * 2 - 1
    return sizes * signs, torch.zeros(shape)


# %% right | normal draws through their own distribution function
import torch


def init_tables(vocab_size, dim, generator):
    normal = torch.randn(vocab_size, dim, generator=generator, dtype=torch.float64)
    center = ((torch.special.ndtr(normal) - 0.5) / dim).float()
    return center, center * 0


# %% wrong both-zero | zeros twice
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.zeros(vocab_size, dim)
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong both-random | draws twice
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    context = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    return center, context


# %% wrong tables-swapped | context first
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    context = torch.zeros(vocab_size, dim)
    return context, center


# %% wrong normal-init | randn
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.randn(vocab_size, dim, generator=generator) * 0.5 / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong not-centered | no shift
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator)) / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong wrong-scale | not divided by D
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.rand(vocab_size, dim, generator=generator) - 0.5
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong wrong-scale | the root of D
import math

import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / math.sqrt(dim)
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong wrong-scale | twice as wide
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) * 2 - 1) / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong rows-shared | repeats one row
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(dim, generator=generator).repeat(vocab_size, 1) - 0.5) / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong rng-ignored | global randomness
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim) - 0.5) / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong rng-ignored | reseeds the generator
import torch


def init_tables(vocab_size, dim, generator):
    generator.manual_seed(0)
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong both-random, wrong-scale | two tables from -0.5 to 0.5
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.rand(vocab_size, dim, generator=generator) - 0.5
    context = torch.rand(vocab_size, dim, generator=generator) - 0.5
    return center, context


# %% wrong | divides by D + 1
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / (dim + 1)
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong | a triangular distribution with the right bounds
import torch


def init_tables(vocab_size, dim, generator):
    first, second = torch.rand(2, vocab_size, dim, generator=generator)
    center = (first - second) * 0.5 / dim
    context = torch.zeros(vocab_size, dim)
    return center, context


# %% wrong | a constant
import torch


def init_tables(vocab_size, dim, generator):
    return torch.ones(vocab_size, dim), torch.ones(vocab_size, dim)


# %% right | uniform_ on one half of a block
import torch


def init_tables(vocab_size, dim, generator):
    block = torch.zeros(2, vocab_size, dim)
    block[0].uniform_(-0.5 / dim, 0.5 / dim, generator=generator)
    return block[0].clone(), block[1].clone()


# %% right | NumPy, seeded from the generator
import numpy as np
import torch


def init_tables(vocab_size, dim, generator):
    rng = np.random.default_rng(torch.randint(2**62, (2,), generator=generator).tolist())
    center = torch.tensor(rng.uniform(-0.5, 0.5, (vocab_size, dim)) / dim, dtype=torch.float32)
    return center, torch.zeros_like(center)


# %% right | a normal draw through erf, in float64
import math

import torch


def init_tables(vocab_size, dim, generator):
    z = torch.randn(vocab_size, dim, generator=generator, dtype=torch.float64)
    return torch.erf(z / math.sqrt(2)) / (2 * dim), torch.zeros_like(z)


# %% right | a sign and a size, drawn apart
import torch


def init_tables(vocab_size, dim, generator):
    size = torch.rand(dim, vocab_size, generator=generator) * 0.5 / dim
    sign = torch.randint(2, (dim, vocab_size), generator=generator) * 2 - 1
    return (sign * size).T.contiguous(), torch.zeros(vocab_size, dim)


# %% right | integers row by row, in a named tuple
import collections

import torch


Tables = collections.namedtuple("Tables", "center context")


def init_tables(vocab_size, dim, generator):
    rows = [torch.randint(1 << 24, (dim,), generator=generator) for _ in range(vocab_size)]
    center = (torch.stack(rows) / (1 << 24) - 0.5) / dim
    return Tables(center, center.new_zeros(center.shape))


# %% wrong rng-ignored | nn.init without the generator
import torch
from torch import nn


def init_tables(vocab_size, dim, generator):
    center = nn.init.uniform_(torch.empty(vocab_size, dim), -0.5 / dim, 0.5 / dim)
    return center, torch.zeros(vocab_size, dim)


# %% wrong wrong-scale | the root of D
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim**0.5
    return center, torch.zeros_like(center)


# %% wrong not-centered | the right width from 0
import torch


def init_tables(vocab_size, dim, generator):
    return torch.rand(vocab_size, dim, generator=generator) / dim, torch.zeros(vocab_size, dim)


# %% wrong both-zero | zero_ on the same tensor
import torch


def init_tables(vocab_size, dim, generator):
    center = torch.empty(vocab_size, dim).uniform_(-0.5 / dim, 0.5 / dim, generator=generator)
    return center, center.zero_()


# %% wrong rows-shared | broadcasts one row
import torch


def init_tables(vocab_size, dim, generator):
    zeros = torch.zeros(vocab_size, dim)
    return zeros + (torch.rand(dim, generator=generator) - 0.5) / dim, zeros


# %% wrong both-random normal-init | two normal tables of the right variance
import math

import torch


def init_tables(vocab_size, dim, generator):
    a, b = torch.randn(2, vocab_size, dim, generator=generator) / (dim * math.sqrt(12))
    return a, b


# %% wrong | right marginals, but one sign for a whole row
import torch


def init_tables(vocab_size, dim, generator):
    size = torch.rand(vocab_size, dim, generator=generator) * 0.5 / dim
    sign = torch.randint(2, (vocab_size, 1), generator=generator) * 2 - 1
    return size * sign, torch.zeros(vocab_size, dim)


# %% wrong | the context table is left uninitialised
import torch


def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator) - 0.5) / dim
    return center, torch.empty(vocab_size, dim)


# %% wrong | right marginals, but stratified and so not independent
import torch


def init_tables(vocab_size, dim, generator):
    n = vocab_size * dim
    u = (torch.randperm(n, generator=generator) + torch.rand(n, generator=generator)) / n
    return (u.view(vocab_size, dim) - 0.5) / dim, torch.zeros(vocab_size, dim)


# %% right | numpy stream seeded from the generator, float64
import numpy as np
import torch


def init_tables(vocab_size, dim, generator):
    rng = np.random.default_rng(torch.randint(2**62, (1,), generator=generator).item())
    c = torch.from_numpy(rng.uniform(-0.5 / dim, 0.5 / dim, (vocab_size, dim)))
    return c, torch.zeros_like(c)


# %% right | transposed and mirrored draw
import torch


def init_tables(vocab_size, dim, generator):
    c = ((0.5 - torch.rand(dim, vocab_size, generator=generator)) / dim).T
    return c, c * 0
