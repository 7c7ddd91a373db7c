# Model-written answers, from the stub's docstring alone.
# %% right | the usual loop
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total, examples = 0.0, 0
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        total += loss.item() * len(batch[0])
        examples += len(batch[0])
    return total / examples


# %% right | clears once before the loop and after every step
import numpy as np


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    optimizer.zero_grad()
    losses = []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        losses.append(loss.item())
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return float(np.average(losses, weights=[batch[-1].shape[0] for batch in batches]))


# %% right | autograd.grad, assigned to the tables
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    tables = (center_table, context_table)
    examples = sum(len(batch[0]) for batch in batches)
    mean = 0.0
    for batch in batches:
        loss = loss_fn(*tables, *batch)
        center_table.grad, context_table.grad = (
            None if grad is None else grad.clone()
            for grad in torch.autograd.grad(loss, tables, allow_unused=True)
        )
        optimizer.step()
        mean += loss.item() * len(batch[0]) / examples
    return mean


# %% right | a step helper that sets the gradients to None, and tensors for the mean
import torch


def take_step(tables, batch, loss_fn, optimizer):
    loss = loss_fn(*tables, *batch)
    for table in tables:
        table.grad = None
    loss.backward()
    optimizer.step()
    return loss.detach()


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    tables = [center_table, context_table]
    losses = torch.stack([take_step(tables, batch, loss_fn, optimizer) for batch in batches])
    sizes = torch.tensor([batch[0].size(0) for batch in batches])
    return ((losses * sizes).sum() / sizes.sum()).item()


# %% right | hands step a closure, and keeps a running mean
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    mean, seen = 0.0, 0
    for batch in batches:

        def closure(batch=batch):
            optimizer.zero_grad()
            loss = loss_fn(center_table, context_table, *batch)
            loss.backward()
            return loss

        value = optimizer.step(closure).item()
        seen += len(batch[0])
        mean += (value - mean) * len(batch[0]) / seen
    return mean


# %% right | zeroes the gradients in place, between forward and backward
import math

import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    weighted = []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        optimizer.zero_grad(set_to_none=False)
        torch.autograd.backward(loss)
        optimizer.step()
        weighted.append(loss.item() * len(batch[0]))
    return math.fsum(weighted) / sum(len(batch[0]) for batch in batches)


# %% wrong gradients-not-cleared | no zero_grad
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong gradients-not-cleared | once, before the loop
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    optimizer.zero_grad()
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong stale-gradients | clears after the step
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong no-update | no step
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong no-update | clears between backward and step
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.zero_grad()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong one-step-per-epoch | gathers gradients, then steps
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    optimizer.zero_grad()
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    optimizer.step()
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong one-step-per-epoch | the step slipped out of the loop
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    optimizer.step()
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong optimizer-ignored | its own SGD
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    optimizer = torch.optim.SGD([center_table, context_table], lr=optimizer.param_groups[0]["lr"])
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong optimizer-ignored | updates by hand
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        with torch.no_grad():
            for table in (center_table, context_table):
                table -= optimizer.param_groups[0]["lr"] * table.grad
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong gradient-scaled | backward of the weighted loss
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        (loss * len(batch[0])).backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong batches-unweighted | the plain mean
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return sum(losses) / len(losses)


# %% wrong batches-unweighted | weighted by the length of the tuple
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong losses-summed | the weighted sum
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True))


# %% wrong wrong-divisor | the weighted sum over the number of batches
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / len(batches)


# %% wrong wrong-divisor | the plain sum over the number of examples
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(losses) / sum(sizes)


# %% wrong last-loss-only | the loop's last loss
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
    return loss.item()


# %% wrong loss-after-step | measures again
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss_fn(center_table, context_table, *batch).item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong tables-swapped | context first
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(context_table, center_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong input-mutated | pops the batches
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    while batches:
        batch = batches.pop(0)
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong gradients-not-cleared, batches-unweighted | no zero_grad, and len(batch)
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong | takes every batch to be as large as the first in the divisor
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / (
        len(batches) * sizes[0]
    )


# %% wrong | resets the optimizer's state at each epoch
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses, sizes = [], []
    optimizer.state.clear()
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        sizes.append(len(batch[0]))
    return sum(value * size for value, size in zip(losses, sizes, strict=True)) / sum(sizes)


# %% wrong | trains, but returns a constant
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    for batch in batches:
        optimizer.zero_grad()
        loss_fn(center_table, context_table, *batch).backward()
        optimizer.step()
    return 2.75


# %% right | autograd.grad, assigned by hand
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    tables, total = (center_table, context_table), 0.0
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(*tables, *batch)
        total += loss.item() * len(batch[0])
        for table, grad in zip(tables, torch.autograd.grad(loss, tables, allow_unused=True)):
            table.grad = None if grad is None else grad.clone()
        optimizer.step()
    return total / sum(len(batch[0]) for batch in batches)


# %% right | a context manager and np.average
import contextlib

import numpy as np


@contextlib.contextmanager
def _stepping(optimizer):
    optimizer.zero_grad()
    yield
    optimizer.step()


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses = []
    for batch in batches:
        with _stepping(optimizer):
            loss = loss_fn(center_table, context_table, *batch)
            loss.backward()
            losses.append(loss.item())
    return float(np.average(losses, weights=[len(b[0]) for b in batches]))


# %% right | clears once before, and after each step; a running mean
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    optimizer.zero_grad()
    mean, seen = 0.0, 0
    for first, *rest in batches:
        loss = loss_fn(center_table, context_table, first, *rest)
        seen += len(first)
        mean += (loss.item() - mean) * len(first) / seen
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return mean


# %% right | a step function mapped over the batches
import functools
import statistics

import torch


@torch.enable_grad()
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    objective = functools.partial(loss_fn, center_table, context_table)

    def step(batch):
        loss = objective(*batch)
        value = loss.item()
        optimizer.zero_grad()
        torch.autograd.backward([loss])
        optimizer.step()
        return value

    return statistics.fmean(list(map(step, batches)), [b[0].shape[0] for b in batches])


# %% right | sets the gradients to None, and keeps the losses in a tensor
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses = torch.empty(len(batches), dtype=torch.float64)
    sizes = torch.tensor([b[-1].size(0) for b in batches], dtype=torch.float64)
    for i, batch in enumerate(batches):
        for group in optimizer.param_groups:
            for p in group["params"]:
                p.grad = None
        loss = loss_fn(center_table, context_table, *batch)
        losses[i] = loss.detach()
        loss.backward()
        optimizer.step()
    return (losses @ sizes / sizes.sum()).item()


# %% wrong stale-gradients | clears last
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = seen = 0
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        total, seen = total + loss.item() * len(batch[0]), seen + len(batch[0])
    return total / seen


# %% wrong batches-unweighted | weights by the length of the tuple
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = seen = 0
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        total, seen = total + loss.item() * len(batch), seen + len(batch)
    return total / seen


# %% wrong gradient-scaled | weights before backward
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = 0.0
    for batch in batches:
        optimizer.zero_grad()
        loss = len(batch[0]) * loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        total += loss.item()
    return total / sum(len(b[0]) for b in batches)


# %% wrong optimizer-ignored | builds its own SGD
import statistics

import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    sgd = torch.optim.SGD([center_table, context_table], lr=optimizer.param_groups[0]["lr"])
    losses = []
    for batch in batches:
        sgd.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        sgd.step()
        losses += [loss.item()] * len(batch[0])
    return statistics.fmean(losses)


# %% wrong loss-after-step | evaluates again
import statistics

import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        loss_fn(center_table, context_table, *batch).backward()
        optimizer.step()
        with torch.no_grad():
            losses.append(loss_fn(center_table, context_table, *batch).item())
    return statistics.fmean(losses, [len(b[0]) for b in batches])


# %% wrong gradients-not-cleared last-loss-only | clears once, returns the last
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    optimizer.zero_grad()
    for batch in batches:
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
    return loss.item()


# %% wrong | clips dense gradients at 10
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = 0.0
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        for table in (center_table, context_table):
            if table.grad is not None and not table.grad.is_sparse:
                table.grad.clamp_(-10, 10)
        optimizer.step()
        total += loss.item() * len(batch[0])
    return total / sum(len(b[0]) for b in batches)


# %% wrong | forgets the optimizer's momentum at the start of each epoch
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    optimizer.state.clear()
    total = 0.0
    for batch in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *batch)
        loss.backward()
        optimizer.step()
        total += loss.item() * len(batch[0])
    return total / sum(len(b[0]) for b in batches)


# %% right | autograd.grad assigned by hand, cleared afterwards
import numpy as np
import torch


def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    params = [p for g in optimizer.param_groups for p in g["params"] if p.requires_grad]
    losses = []
    for b in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *b)
        losses.append(loss.item())
        for p, g in zip(params, torch.autograd.grad(loss, params, allow_unused=True)):
            p.grad = None if g is None else g.clone()
        optimizer.step()
    optimizer.zero_grad()
    return float(np.average(losses, weights=[len(b[0]) for b in batches]))


# %% right | clears first and after each step; running mean
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    optimizer.zero_grad()
    mean, n = 0.0, 0
    for b in batches:
        loss = loss_fn(center_table, context_table, *b)
        n += len(b[0])
        mean += (loss.item() - mean) * len(b[0]) / n
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return mean


# %% wrong | skips the step at zero loss
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = n = 0
    for b in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *b)
        size = len(b[0])
        total += loss.item() * size
        n += size
        loss.backward()
        if loss.item() != 0:
            optimizer.step()
    return total / n


# %% wrong | makes sparse gradients dense; SparseAdam refuses
def train_epoch(center_table, context_table, batches, loss_fn, optimizer):
    total = n = 0
    for b in batches:
        optimizer.zero_grad()
        loss = loss_fn(center_table, context_table, *b)
        size = len(b[0])
        total += loss.item() * size
        n += size
        loss.backward()
        for p in (center_table, context_table):
            if p.grad is not None and p.grad.is_sparse:
                p.grad = p.grad.to_dense()
        optimizer.step()
    return total / n
