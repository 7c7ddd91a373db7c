"""Checks and mistakes for exercise 3."""

from collections.abc import Iterator

import torch
from torch import Tensor

from embedgrade.authoring.spec import EXTREME, Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

MISTAKES = (shared.BATCH_SUMMED, shared.ONE_TABLE, shared.TABLES_SWAPPED, shared.SOFTMAX_TWICE)


def extreme_tables(draw: Draw) -> list[Tensor]:
    """Word 0 scores the words 200, -200 and 0; word 1 scores all high, and word 2 all low."""
    height = 20 if draw.tiny else draw.number(15, 19.9)
    first = torch.tensor([[10.0, 0], [0, 10], [0, -10]])
    second = torch.tensor([[height, 19.8], [-height, 19.9], [0, 19.7]])
    return [first, second] if draw.tiny else shared.rotated(draw, first, second)


skipgram_loss = Function("skipgram_loss", points=5, differentiate=("center_table", "context_table"))


def pairs(draw: Draw, vocab: int = 3, dim: int = 2, batch: int = 4) -> Given:
    tables = draw.floats(vocab, dim), draw.floats(vocab, dim)
    return Given(*tables, draw.ids(vocab, batch), draw.ids(vocab, batch))


@skipgram_loss.check("Equal scores give log V", 1, hidden=True, edge=True, gradient=False)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim, batch = draw.sizes(4, 2, 3)
    center_table, _, *ids = pairs(draw, vocab, dim, batch).arguments
    note = f"all scores zero, V = {vocab} and B = {batch}"
    yield Given(center_table, torch.zeros(vocab, dim), *ids, note=note, unit=shared.log_of(vocab))


skipgram_loss.check_docstring()


@skipgram_loss.check(
    "One pair costs the cross-entropy of its context", 3, edge=True, gradient=False
)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim = draw.sizes(3, 2)
    yield pairs(draw, vocab, dim, 1)


@skipgram_loss.check("A batch costs the mean over its pairs", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs(draw, *draw.sizes(3, 2, 4))


@skipgram_loss.check("Repeated pairs count each time", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs(draw, 2, 3, 6) if draw.tiny else pairs(draw, 12, 10, 9)


skipgram_loss.check_gradient(3)


@skipgram_loss.check("Stays right for scores of ±200", 3, trap="unstable", tolerance=EXTREME)
def _(draw: Draw) -> Iterator[Given]:
    ids = torch.tensor([0, 0, 1, 2]), torch.tensor([1, 0, 2, 0])
    yield Given(*extreme_tables(draw), *ids, note="scores from -200 to 200")


shared.check_sizes(skipgram_loss, pairs, V=(3, 4), D=(2, 3), B=(4, 35))
skipgram_loss.check_no_memory(pairs)
skipgram_loss.check_conventions()


@skipgram_loss.mistakes(*MISTAKES)
def _(slip: Slip, first: Tensor, second: Tensor, centers: Tensor, contexts: Tensor) -> Tensor:
    first, second = shared.tables(slip, first, second)
    return shared.over_batch(slip, shared.row_losses(slip, first[centers] @ second.T, contexts))


cbow_loss = Function("cbow_loss", points=5, differentiate=("input_table", "output_table"))


def examples(draw: Draw, vocab: int = 4, dim: int = 2, batch: int = 2, width: int = 3) -> Given:
    """Rows have different numbers of contexts, and the masked ones are not just at the end."""
    mask = torch.zeros(batch, width, dtype=torch.bool)
    for row in range(batch):
        mask[row, : 1 + (row + 1) % width] = True
        mask[row] = mask[row].roll(row + 2)
    tables = draw.floats(vocab, dim), draw.floats(vocab, dim)
    return Given(*tables, draw.ids(vocab, batch, width), mask, draw.ids(vocab, batch))


cbow_loss.check_docstring()


@cbow_loss.check("Predicts the center from the mean of its contexts", 3, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim, batch, width = draw.sizes(4, 2, 2, 3)
    *first, _, centers = examples(draw, vocab, dim, batch, width).arguments
    yield Given(*first, torch.ones(batch, width, dtype=torch.bool), centers)


@cbow_loss.check("Leaves masked contexts out of the mean", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield examples(draw, *draw.sizes(4, 2, 2, 3))


@cbow_loss.check("A repeated context counts each time", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield examples(draw, 2, 2, 3, 5) if draw.tiny else examples(draw, 4, 10, 9, 7)


cbow_loss.check_gradient(4)


@cbow_loss.check("Stays right for scores of ±200", 3, trap="unstable", tolerance=EXTREME)
def _(draw: Draw) -> Iterator[Given]:
    contexts, centers = torch.tensor([[0], [0], [1], [2]]), torch.tensor([1, 0, 2, 0])
    mask = torch.ones(4, 2, dtype=torch.bool)
    arguments = *extreme_tables(draw), contexts.repeat(1, 2), mask, centers
    yield Given(*arguments, note="scores from -200 to 200")


shared.check_sizes(cbow_loss, examples, V=(4, 4), D=(2, 3), B=(2, 35), C=(3, 2))
cbow_loss.check_no_memory(examples)
cbow_loss.check_conventions()


@cbow_loss.mistakes(
    *MISTAKES,
    Mistake(
        "mask-ignored",
        "You ignored the mask.",
        "Masked positions only pad short windows to one width. Averaged in, they add words that "
        "were never there, and those words get gradients.",
        choice="mask",
    ),
    Mistake(
        "contexts-summed",
        "You summed the context vectors instead of averaging them.",
        "The sum grows with the number of contexts, so a full window gives sharper predictions "
        "than one at the edge of a sentence, whatever its words.",
        choice="mean",
    ),
    Mistake(
        "divided-by-width",
        "You left the masked contexts out of the sum, but not out of the count.",
        "Dividing by C shrinks the mean of every padded row, so the loss depends on how much "
        "padding the batch happens to need.",
        choice="mean",
    ),
)
def _(
    slip: Slip, first: Tensor, second: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    first, second = shared.tables(slip, first, second)
    weights = (mask | bool(slip["mask-ignored"])).unsqueeze(-1)
    count = mask.shape[1] if slip["divided-by-width"] else weights.sum(dim=1)
    hidden = (first[contexts] * weights).sum(dim=1) / (1 if slip["contexts-summed"] else count)
    return shared.over_batch(slip, shared.row_losses(slip, hidden @ second.T, centers))
