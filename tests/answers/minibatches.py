# Model-written answers, from the stub's docstring alone.
# %% right | randperm and split
import torch


def minibatches(data, batch_size, generator):
    order = torch.randperm(len(data[0]), generator=generator)
    return [tuple(tensor[ids] for tensor in data) for ids in order.split(batch_size)]


# %% right | shuffles first, then slices, with batches as lists
import torch


def minibatches(data, batch_size, generator):
    n = data[0].shape[0]
    order = torch.randperm(n, generator=generator)
    shuffled = [tensor.index_select(0, order) for tensor in data]
    return [[tensor[i : i + batch_size] for tensor in shuffled] for i in range(0, n, batch_size)]


# %% right | argsort of random keys and zip
import torch


def minibatches(data, batch_size, generator):
    order = torch.rand(len(data[0]), generator=generator, dtype=torch.float64).argsort()
    return list(zip(*(tensor[order].split(batch_size) for tensor in data), strict=True))


# %% right | NumPy seeded from the generator
import numpy as np
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    rng = np.random.default_rng(torch.randint(2**62, (2,), generator=generator).tolist())
    parts = np.split(rng.permutation(n), np.arange(batch_size, n, batch_size))
    return [tuple(tensor[torch.from_numpy(ids)] for tensor in data) for ids in parts]


# %% right | scatters the rows to random places
import math

import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    places = torch.randperm(n, generator=generator)
    shuffled = [torch.empty_like(tensor).index_copy_(0, places, tensor) for tensor in data]
    batches = []
    for number in range(math.ceil(n / batch_size)):
        start = number * batch_size
        batches.append(tuple(t.narrow(0, start, min(batch_size, n - start)) for t in shuffled))
    return batches


# %% right | multinomial without replacement, eaten from the front
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    left = torch.multinomial(torch.ones(n), n, replacement=False, generator=generator)
    batches = []
    while len(left):
        ids, left = left[:batch_size], left[batch_size:]
        batches.append(tuple(tensor[ids] for tensor in data))
    return batches


# %% wrong last-batch-dropped | full batches only
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = [order[i : i + batch_size] for i in range(0, n - batch_size + 1, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong empty-batch | n // batch_size + 1 batches
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = [order[i * batch_size : (i + 1) * batch_size] for i in range(n // batch_size + 1)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong uneven-batches | chunk takes a number of batches
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = order.chunk(batch_size)
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong uneven-batches | tensor_split evens the sizes out
import math

import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = order.tensor_split(math.ceil(n / batch_size))
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong not-shuffled | only cuts
def minibatches(data, batch_size, generator):
    return list(zip(*(tensor.split(batch_size) for tensor in data), strict=True))


# %% wrong batches-shuffled | shuffles the list of batches
import torch


def minibatches(data, batch_size, generator):
    batches = list(zip(*(tensor.split(batch_size) for tensor in data), strict=True))
    return [batches[i] for i in torch.randperm(len(batches), generator=generator)]


# %% wrong batches-shuffled | shuffles within each batch
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    parts = [
        i + torch.randperm(min(batch_size, n - i), generator=generator)
        for i in range(0, n, batch_size)
    ]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong shuffled-separately | randperm inside the comprehension
import torch


def minibatches(data, batch_size, generator):
    shuffled = [tensor[torch.randperm(len(tensor), generator=generator)] for tensor in data]
    return list(zip(*(tensor.split(batch_size) for tensor in shuffled), strict=True))


# %% wrong with-replacement | randint
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randint(n, (n,), generator=generator)
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong rng-ignored | global randomness
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n)
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong rng-ignored | a new generator from the first seed
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=torch.Generator().manual_seed(generator.initial_seed()))
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong input-mutated | shuffles in place
import torch


def minibatches(data, batch_size, generator):
    order = torch.randperm(len(data[0]), generator=generator)
    for tensor in data:
        tensor[:] = tensor[order]
    return list(zip(*(tensor.split(batch_size) for tensor in data), strict=True))


# %% wrong squeeze | squeezes each batch
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids].squeeze() for tensor in data) for ids in parts]


# %% wrong rng-ignored | keeps one order per size
import torch

ORDERS = {}


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = ORDERS.setdefault(n, torch.randperm(n, generator=generator))
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong last-batch-dropped, rng-ignored | full batches from global randomness
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n)
    parts = [order[i : i + batch_size] for i in range(0, n - batch_size + 1, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong | a random rotation for a shuffle
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.arange(n).roll(int(torch.randint(n, (), generator=generator)))
    parts = [order[i : i + batch_size] for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong | sorts the examples within each batch
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    order = torch.randperm(n, generator=generator)
    parts = [order[i : i + batch_size].sort().values for i in range(0, n, batch_size)]
    return [tuple(tensor[ids] for tensor in data) for ids in parts]


# %% wrong | a constant
def minibatches(data, batch_size, generator):
    return []


# %% right | sorts float64 keys, and zips the splits
import torch


def minibatches(data, batch_size, generator):
    order = torch.rand(len(data[0]), dtype=torch.float64, generator=generator).argsort()
    return list(zip(*(t[order].split(batch_size) for t in data)))


# %% right | NumPy, seeded from the generator; batches as lists
import numpy as np
import torch


def minibatches(data, batch_size, generator):
    rng = np.random.default_rng(torch.randint(2**62, (4,), generator=generator).tolist())
    order = rng.permutation(len(data[0]))
    parts = np.split(order, range(batch_size, len(order), batch_size))
    return [[t[torch.from_numpy(part)] for t in data] for part in parts]


# %% right | scatters by the inverse permutation
import torch


def minibatches(data, batch_size, generator):
    n = data[0].size(0)
    place = torch.randperm(n, generator=generator)
    mixed = [torch.empty_like(t) for t in data]
    for new, old in zip(mixed, data):
        new[place] = old
    return [tuple(t[i : i + batch_size] for t in mixed) for i in range(0, n, batch_size)]


# %% right | an iterable dataclass
from dataclasses import dataclass

import torch


@dataclass
class Epoch:
    data: tuple
    order: torch.Tensor
    size: int

    def __iter__(self):
        left = self.order
        while len(left):
            ids, left = left[: self.size], left[self.size :]
            yield tuple(t.index_select(0, ids) for t in self.data)


def minibatches(data, batch_size, generator):
    return list(Epoch(data, torch.randperm(len(data[0]), generator=generator).flip(0), batch_size))


# %% right | a child generator and TensorDataset
import torch


def minibatches(data, batch_size, generator):
    child = torch.Generator().manual_seed(int(torch.randint(2**62, (), generator=generator)))
    dataset = torch.utils.data.TensorDataset(*data)
    return [dataset[ids] for ids in torch.randperm(len(dataset), generator=child).split(batch_size)]


# %% wrong uneven-batches | tensor_split
import math

import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    parts = torch.randperm(n, generator=generator).tensor_split(math.ceil(n / batch_size))
    return [tuple(t[ids] for t in data) for ids in parts]


# %% wrong empty-batch | always one more
import torch


def minibatches(data, batch_size, generator):
    order = torch.randperm(len(data[0]), generator=generator)
    return [
        tuple(t[order[i * batch_size : (i + 1) * batch_size]] for t in data)
        for i in range(len(order) // batch_size + 1)
    ]


# %% wrong shuffled-separately | randperm inside the comprehension
import torch


def minibatches(data, batch_size, generator):
    mixed = [t[torch.randperm(len(t), generator=generator)] for t in data]
    return list(zip(*[t.split(batch_size) for t in mixed]))


# %% wrong with-replacement | randint
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    ids = torch.randint(n, (n,), generator=generator)
    return [tuple(t[part] for t in data) for part in ids.split(batch_size)]


# %% wrong batches-shuffled | shuffles inside each batch
import torch


def minibatches(data, batch_size, generator):
    out = []
    for batch in zip(*(t.split(batch_size) for t in data)):
        order = torch.randperm(len(batch[0]), generator=generator)
        out.append(tuple(t[order] for t in batch))
    return out


# %% wrong last-batch-dropped rng-ignored | the global generator, full batches only
import torch


def minibatches(data, batch_size, generator):
    order = torch.randperm(len(data[0]))
    starts = range(0, len(order) - batch_size + 1, batch_size)
    return [tuple(t[order[s : s + batch_size]] for t in data) for s in starts]


# %% wrong | an affine permutation: right marginals, few orders
import math

import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    step = 0
    while step == 0 or math.gcd(step, n) != 1:
        step = int(torch.randint(1, n + 1, (), generator=generator))
    order = (torch.arange(n) * step + torch.randint(n, (), generator=generator)) % n
    return [tuple(t[ids] for t in data) for ids in order.split(batch_size)]


# %% wrong | a stable sort of 1000 possible keys keeps ties in their order
import torch


def minibatches(data, batch_size, generator):
    keys = torch.randint(1000, (len(data[0]),), generator=generator)
    return [tuple(t[ids] for t in data) for ids in keys.argsort(stable=True).split(batch_size)]


# %% right | numpy permutation, batches as lists
import numpy as np
import torch


def minibatches(data, batch_size, generator):
    rng = np.random.default_rng(torch.randint(2**62, (1,), generator=generator).item())
    p = torch.from_numpy(rng.permutation(len(data[0])))
    return [
        [d.index_select(0, p[i : i + batch_size]) for d in data]
        for i in range(0, len(p), batch_size)
    ]


# %% right | argsort of float64 keys, split views
import torch


def minibatches(data, batch_size, generator):
    p = torch.rand(len(data[0]), dtype=torch.float64, generator=generator).argsort()
    return list(zip(*(d[p].split(batch_size) for d in data)))


# %% wrong | no shuffle when one batch holds all
import torch


def minibatches(data, batch_size, generator):
    n = len(data[0])
    if batch_size >= n:
        return [tuple(d.clone() for d in data)]
    return [
        tuple(d[i] for d in data) for i in torch.randperm(n, generator=generator).split(batch_size)
    ]
