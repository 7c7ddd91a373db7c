# Model-written answers, from the stub's docstring alone.

# %% right | multinomial, reshaped
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    return torch.multinomial(probs, batch_size * k, replacement=True, generator=generator).view(
        batch_size, k
    )


# %% right | multinomial on expanded rows, with an assert
def sample_negatives(probs, batch_size, k, generator):
    assert abs(probs.sum().item() - 1) < 1e-3
    return probs.expand(batch_size, -1).multinomial(k, True, generator=generator)


# %% right | the inverse of the cumulative distribution
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.double().cumsum(0)
    draws = torch.rand(batch_size, k, generator=generator, dtype=torch.float64)
    return torch.searchsorted(cdf / cdf[-1], draws, right=True)


# %% right | the Gumbel maximum
import torch


def sample_negatives(probs, batch_size, k, generator):
    uniform = torch.rand(batch_size, k, len(probs), generator=generator, dtype=torch.float64)
    return (probs.double().log() - (-uniform.log()).log()).argmax(-1)


# %% right | NumPy seeded from the generator
import numpy as np
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    seed = torch.randint(2**62, (), generator=generator).item()
    p = probs.double().numpy()
    return torch.from_numpy(
        np.random.default_rng(seed).choice(len(p), (batch_size, k), p=p / p.sum())
    )


# %% right | column by column, so the result is not contiguous; with a print
import torch


def sample_negatives(probs, batch_size, k, generator):
    columns = [torch.multinomial(probs, batch_size, True, generator=generator) for _ in range(k)]
    print("drew", k, "columns")
    return torch.stack(columns).T


# %% right | one draw at a time with bisect
import bisect
import itertools

import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = list(itertools.accumulate(probs.tolist()))

    def draw():
        return bisect.bisect(cdf, torch.rand((), generator=generator).item() * cdf[-1])

    return torch.tensor([[draw() for _ in range(k)] for _ in range(batch_size)])


# %% wrong without-replacement | multinomial's default, row by row
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.multinomial(probs.repeat(batch_size, 1), k, generator=generator)


# %% wrong without-replacement | multinomial's default, over the whole batch
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    return torch.multinomial(probs, batch_size * k, generator=generator).reshape(batch_size, k)


# %% wrong uniform-noise | randint
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.randint(len(probs), (batch_size, k), generator=generator)


# %% wrong uniform-noise | uniform over the IDs that can occur
import torch


def sample_negatives(probs, batch_size, k, generator):
    support = probs.nonzero().flatten()
    return support[torch.randint(len(support), (batch_size, k), generator=generator)]


# %% wrong rows-shared | one row, repeated
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.multinomial(probs, k, replacement=True, generator=generator).repeat(batch_size, 1)


# %% wrong rows-shared | one row of uniforms, broadcast
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    cdf = probs.double().cumsum(0)
    out = torch.empty(batch_size, k, dtype=torch.long)
    out[:] = torch.bucketize(torch.rand(k, generator=generator) * cdf[-1], cdf, right=True)
    return out


# %% wrong last-id-never-drawn | the last probability is sliced off
import torch


def sample_negatives(probs, batch_size, k, generator):
    weights = probs[: max(1, len(probs) - 1)]
    return torch.multinomial(weights, batch_size * k, True, generator=generator).view(batch_size, k)


# %% wrong last-id-never-drawn | clamps one too low
import torch


def sample_negatives(probs, batch_size, k, generator):
    draws = torch.rand(batch_size, k, generator=generator)
    ids = torch.searchsorted(probs.cumsum(0), draws, right=True)
    return ids.clamp(max=max(0, len(probs) - 2))


# %% wrong rng-ignored | Categorical uses the global generator
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.distributions.Categorical(probs).sample((batch_size, k))


# %% wrong rng-ignored | NumPy's global generator
import numpy as np
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    p = probs.double().numpy()
    return torch.tensor(np.random.choice(len(p), size=(batch_size, k), p=p / p.sum()))


# %% wrong rng-ignored | a fresh generator with a fixed seed
import torch


def sample_negatives(probs, batch_size, k, generator):
    generator = torch.Generator().manual_seed(0)
    return torch.multinomial(probs, batch_size * k, True, generator=generator).view(batch_size, k)


# %% wrong input-mutated | cumsum_ on the probabilities
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.cumsum_(0)
    draws = torch.rand(batch_size, k, generator=generator)
    return torch.searchsorted(cdf / cdf[-1], draws, right=True)


# %% wrong uniform-noise, rng-ignored | a bare randint
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.randint(0, probs.numel(), (batch_size, k))


# %% wrong rows-shared, rng-ignored | one global draw, expanded
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    return torch.multinomial(probs, k, replacement=True).expand(batch_size, k)


# %% wrong | right marginals, but each row repeats one ID
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.multinomial(probs, batch_size, True, generator=generator)[:, None].repeat(1, k)


# %% wrong | right marginals, but stratified over the batch and shuffled
import torch


def sample_negatives(probs, batch_size, k, generator):
    n = batch_size * k
    cdf = probs.double().cumsum(0)
    draws = (
        torch.randperm(n, generator=generator) + torch.rand(n, generator=generator).double()
    ) / n
    return torch.searchsorted(cdf / cdf[-1], draws, right=True).view(batch_size, k)


# %% wrong | right totals, but each row is sorted
import torch


def sample_negatives(probs, batch_size, k, generator):
    ids = torch.multinomial(probs.expand(batch_size, -1), k, True, generator=generator)
    return ids.sort(dim=1).values


# %% wrong | applies the power of 0.75 again
import torch
from torch import Tensor


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    return torch.multinomial(probs**0.75, batch_size * k, True, generator=generator).view(
        batch_size, k
    )


# %% right | inverse CDF in float64
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.double().cumsum(0)
    u = torch.rand(batch_size, k, dtype=torch.float64, generator=generator)
    return torch.searchsorted(cdf / cdf[-1], u, right=True)


# %% right | exponential race, a row at a time
import torch


def sample_negatives(probs, batch_size, k, generator):
    rows = []
    for _ in range(batch_size):
        clock = torch.empty(k, len(probs), dtype=torch.float64).exponential_(generator=generator)
        rows.append((probs / clock).argmax(-1))
    return torch.stack(rows)


# %% right | NumPy seeded from the generator
import numpy as np
import torch


def sample_negatives(probs, batch_size, k, generator):
    seed = int(torch.randint(2**62, (), generator=generator))
    p = probs.double().numpy()
    draws = np.random.default_rng(seed).choice(len(p), (batch_size, k), p=p / p.sum())
    return torch.as_tensor(draws, dtype=torch.int64)


# %% right | one multinomial per column, transposed
import torch


def sample_negatives(probs, batch_size, k, generator):
    cols = [probs.multinomial(batch_size, True, generator=generator) for _ in range(k)]
    return torch.stack(cols).T


# %% right | random.choices seeded from the generator
import random
import torch


def sample_negatives(probs, batch_size, k, generator):
    rng = random.Random(torch.randint(2**62, (1,), generator=generator).item())
    flat = rng.choices(range(len(probs)), probs.tolist(), k=batch_size * k)
    return torch.tensor(flat).view(batch_size, k)


# %% wrong without-replacement | default multinomial
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.multinomial(probs.expand(batch_size, -1), k, generator=generator)


# %% wrong uniform-noise | weights left out
import random
import torch


def sample_negatives(probs, batch_size, k, generator):
    rng = random.Random(torch.randint(2**62, (1,), generator=generator).item())
    flat = rng.choices(range(len(probs)), k=batch_size * k)
    return torch.tensor(flat).view(batch_size, k)


# %% wrong rows-shared | repeats one row
def sample_negatives(probs, batch_size, k, generator):
    return probs.multinomial(k, True, generator=generator).repeat(batch_size, 1)


# %% wrong last-id-never-drawn | slice
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs[: max(len(probs) - 1, 1)].double().cumsum(0)
    u = torch.rand(batch_size, k, dtype=torch.float64, generator=generator)
    return torch.searchsorted(cdf / cdf[-1], u, right=True)


# %% wrong rng-ignored | Categorical
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.distributions.Categorical(probs).sample((batch_size, k))


# %% wrong rng-ignored | global NumPy
import numpy as np
import torch


def sample_negatives(probs, batch_size, k, generator):
    p = probs.double().numpy()
    draws = np.random.choice(len(p), (batch_size, k), p=p / p.sum())
    return torch.as_tensor(draws, dtype=torch.int64)


# %% wrong rng-ignored uniform-noise | randint
import torch


def sample_negatives(probs, batch_size, k, generator):
    return torch.randint(len(probs), (batch_size, k))


# %% wrong | stratified then shuffled: right marginals, dependent draws
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.double().cumsum(0)
    u = torch.rand(batch_size, k, dtype=torch.float64, generator=generator)
    n = batch_size * k
    u = (torch.randperm(n, generator=generator).view(batch_size, k) + u) / n
    return torch.searchsorted(cdf / cdf[-1], u, right=True)


# %% wrong rng-ignored | initial_seed: the generator never advances
import numpy as np
import torch


def sample_negatives(probs, batch_size, k, generator):
    seed = generator.initial_seed()
    p = probs.double().numpy()
    draws = np.random.default_rng(seed).choice(len(p), (batch_size, k), p=p / p.sum())
    return torch.as_tensor(draws, dtype=torch.int64)


# %% wrong | each row sorted
def sample_negatives(probs, batch_size, k, generator):
    draws = probs.multinomial(batch_size * k, True, generator=generator)
    return draws.view(batch_size, k).sort(dim=1).values


# %% wrong | stratified then shuffled: right marginals, dependent draws
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.double().cumsum(0)
    u = torch.rand(batch_size, k, dtype=torch.float64, generator=generator)
    n = batch_size * k
    u = (torch.randperm(n, generator=generator).view(batch_size, k) + u) / n
    return torch.searchsorted(cdf / cdf[-1], u, right=True)


# %% right | inverse CDF
import torch


def sample_negatives(probs, batch_size, k, generator):
    cdf = probs.double().cumsum(0)
    return torch.searchsorted(
        cdf / cdf[-1],
        torch.rand(k, batch_size, dtype=torch.float64, generator=generator),
        right=True,
    ).T


# %% right | numpy stream seeded from the generator
import numpy as np
import torch


def sample_negatives(probs, batch_size, k, generator):
    g = np.random.default_rng(torch.randint(2**62, (1,), generator=generator).item())
    p = probs.detach().double().numpy()
    return torch.from_numpy(g.choice(len(p), (batch_size, k), p=p / p.sum())).long()
