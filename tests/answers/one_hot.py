# Model-written answers, from the stub's docstring alone.

# %% right | the library call
import torch.nn.functional as F
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    return F.one_hot(ids, num_classes=vocab_size).float()


# %% right | broadcast comparison, float64
import torch


def one_hot(ids, vocab_size):
    return (ids[..., None] == torch.arange(vocab_size)).double()


# %% right | rows of the identity
import torch


def one_hot(ids, vocab_size):
    return torch.eye(vocab_size)[ids]


# %% right | scatter_, with an assert
import torch


def one_hot(ids, vocab_size):
    assert ids.dtype == torch.int64 and (ids < vocab_size).all()
    out = torch.zeros(*ids.shape, vocab_size)
    return out.scatter_(-1, ids.unsqueeze(-1), 1.0)


# %% right | a loop over tensor items, with a print
import torch
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    out = torch.zeros(ids.numel(), vocab_size)
    for row, word in enumerate(ids.flatten()):
        out[row, word] = 1
    print(out.shape)
    return out.reshape(ids.shape + (vocab_size,))


# %% right | NumPy
import numpy as np
import torch


def one_hot(ids, vocab_size):
    flat = ids.numpy().reshape(-1)
    out = np.zeros((flat.size, vocab_size))
    out[np.arange(flat.size), flat] = 1
    return torch.from_numpy(out.reshape(*ids.shape, vocab_size))


# %% right | recursion over nested lists, half precision
import torch


def encode(item, size):
    if isinstance(item, list):
        return [encode(x, size) for x in item]
    return [float(v == item) for v in range(size)]


def one_hot(ids, vocab_size):
    return torch.tensor(encode(ids.tolist(), vocab_size), dtype=torch.float16)


# %% wrong width-from-ids | no num_classes
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    return F.one_hot(ids).float()


# %% wrong width-from-ids | an identity sized by the largest ID
import torch
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    size = int(ids.max()) + 1
    return torch.eye(size)[ids]


# %% wrong flattened | never reshaped back
import torch


def one_hot(ids, vocab_size):
    flat = ids.reshape(-1)
    out = torch.zeros(len(flat), vocab_size)
    out[torch.arange(len(flat)), flat] = 1.0
    return out


# %% wrong flattened | a column of IDs against a range
import torch


def one_hot(ids, vocab_size):
    return (ids.reshape(-1, 1) == torch.arange(vocab_size)).float()


# %% wrong input-mutated | unsqueeze_ on the IDs
import torch


def one_hot(ids, vocab_size):
    out = torch.zeros(*ids.shape, vocab_size)
    return out.scatter_(-1, ids.unsqueeze_(-1), 1.0)


# %% wrong width-from-ids, flattened | library defaults on flat IDs
import torch
import torch.nn.functional as F
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    return F.one_hot(ids.flatten()).to(torch.float32)


# %% wrong | an integer result
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    return F.one_hot(ids, vocab_size)


# %% wrong | the identity is cached and only ever grows
import torch

EYE = torch.eye(1)


def one_hot(ids, vocab_size):
    global EYE
    if len(EYE) < vocab_size:
        EYE = torch.eye(vocab_size)
    return EYE[ids].clone()


# %% wrong | squeeze drops leading sizes of 1
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    out = F.one_hot(ids.unsqueeze(0), vocab_size).float()
    return out.squeeze()


# %% wrong | a constant: the docstring's result
import torch
from torch import Tensor


def one_hot(ids: Tensor, vocab_size: int) -> Tensor:
    return torch.tensor([[0.0, 0.0, 1.0, 0.0], [1.0, 0.0, 0.0, 0.0]])


# %% right | broadcast comparison, float64
import torch


def one_hot(ids, vocab_size):
    return (ids[..., None] == torch.arange(vocab_size)).double()


# %% right | NumPy with ndindex
import numpy as np
import torch


def one_hot(ids, vocab_size):
    arr = ids.numpy()
    out = np.zeros(arr.shape + (vocab_size,), dtype=np.float32)
    for pos in np.ndindex(*arr.shape):
        out[pos + (int(arr[pos]),)] = 1
    return torch.from_numpy(out)


# %% right | recursion over nested lists
import torch


def one_hot(ids, vocab_size):
    def expand(item):
        if isinstance(item, list):
            return [expand(x) for x in item]
        return [float(v == item) for v in range(vocab_size)]

    return torch.tensor(expand(ids.tolist())).reshape(*ids.shape, vocab_size)


# %% right | offsets into a flat buffer
import torch


def one_hot(ids, vocab_size):
    n = ids.numel()
    buf = torch.zeros(n * vocab_size)
    buf[torch.arange(n) * vocab_size + ids.reshape(-1)] = 1.0
    return buf.view(*ids.shape, vocab_size)


# %% right | hat function of the distance
import torch


def one_hot(ids, vocab_size):
    gap = ids.unsqueeze(-1) - torch.arange(vocab_size)
    return (1 - gap.abs()).relu().float()


# %% wrong width-from-ids | num_classes left out
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    return F.one_hot(ids).float()


# %% wrong width-from-ids | identity sized by the data
import torch


def one_hot(ids, vocab_size):
    return torch.eye(int(ids.max()) + 1)[ids]


# %% wrong width-from-ids | recounts the vocabulary
import numpy as np
import torch


def one_hot(ids, vocab_size):
    arr = ids.numpy()
    vocab_size = int(arr.max()) + 1
    out = np.zeros(arr.shape + (vocab_size,), dtype=np.float32)
    for pos in np.ndindex(*arr.shape):
        out[pos + (int(arr[pos]),)] = 1
    return torch.from_numpy(out)


# %% wrong flattened | never reshaped back
import torch


def one_hot(ids, vocab_size):
    n = ids.numel()
    buf = torch.zeros(n * vocab_size)
    buf[torch.arange(n) * vocab_size + ids.reshape(-1)] = 1.0
    return buf.view(n, vocab_size)


# %% wrong flattened | stacks rows
import torch


def one_hot(ids, vocab_size):
    return torch.stack([(torch.arange(vocab_size) == i).float() for i in ids.flatten()])


# %% wrong input-mutated | unsqueeze_ on the argument
import torch


def one_hot(ids, vocab_size):
    out = torch.zeros(*ids.shape, vocab_size)
    return out.scatter_(-1, ids.unsqueeze_(-1), 1.0)


# %% wrong flattened width-from-ids | both
import torch
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    return F.one_hot(ids.reshape(-1)).to(torch.float32)


# %% wrong | integer result
import torch.nn.functional as F


def one_hot(ids, vocab_size):
    return F.one_hot(ids, vocab_size)


# %% wrong | IDs squeezed through uint8, wrong from 256
import torch


def one_hot(ids, vocab_size):
    return (ids.to(torch.uint8).long()[..., None] == torch.arange(vocab_size)).double()


# %% right | numpy comparison, float64
import numpy as np
import torch


def one_hot(ids, vocab_size):
    return torch.from_numpy((ids.numpy()[..., None] == np.arange(vocab_size)).astype(np.float64))


# %% right | half precision, transposed storage
import torch


def one_hot(ids, vocab_size):
    out = torch.zeros(vocab_size, ids.numel(), dtype=torch.float16)
    out[ids.reshape(-1), torch.arange(ids.numel())] = 1
    return out.T.reshape(*ids.shape, vocab_size)
