"""Pay once, before any worker is forked, for what each of them would pay for again."""

import ctypes
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

from embedgrade.core.memory import collector_paused
from embedgrade.core.protocol import Call
from embedgrade.worker.observe import observe
from embedgrade.worker.serve import reset_state

_MADV_COLLAPSE = 25


def _typical(table: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
    rows = F.normalize(table[ids] + F.embedding(ids, table))
    scores = torch.einsum("bd,vd->bv", rows, table) + rows @ table.T
    return F.cross_entropy(scores, ids) - F.logsigmoid(scores).logsumexp(1).mean()


def warm_up_further() -> None:
    """This takes a second, so it waits for a class, or for a submission that has paid for it."""
    with collector_paused():
        import torch._dynamo  # noqa: F401  # for torch.func, torch.optim and backward(gradient)


def warm_up() -> None:
    reset_state()
    arguments = {"table": np.ones((3, 2), np.float32), "ids": np.arange(2)}
    observe(_typical, Call(arguments, differentiate=("table",)))


def use_huge_pages() -> None:
    """A fork and an exit visit every page of the heap. Before Linux 6.1 this does nothing."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, modes, _, _, inode, *_ = line.split()
        start, end = (int(address, 16) for address in span.split(b"-"))
        if modes == b"rw-p" and inode == b"0":
            madvise(start, end - start, _MADV_COLLAPSE)
