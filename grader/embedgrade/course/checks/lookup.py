"""Checks and mistakes for exercise 1."""

from collections.abc import Iterator

import torch
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks.shared import check_sizes

FLATTENED = Mistake(
    "flattened",
    "You flattened the IDs and lost their shape.",
    "A (B, K) batch of IDs must give a result that starts with (B, K). Once it is flat, the "
    "caller cannot tell which vector belongs to which example.",
)

one_hot = Function("one_hot", points=2)
one_hot.check_docstring()


@one_hot.check("Puts a single 1 at each ID", 4, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    vocab, count = draw.sizes(3, 4)
    ids = draw.ids(vocab, count)
    ids[1] = ids[-1] = vocab - 1
    yield Given(ids, vocab)


@one_hot.check("Is V wide even when the largest ID does not occur", 3, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    largest, count = draw.sizes(3, 2)
    ids, vocab = draw.ids(largest, count), largest + (2 if draw.tiny else draw.randint(300, 400))
    ids[0] = vocab - 2
    yield Given(ids, vocab)


@one_hot.check("Keeps the shape of the IDs", 3, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    rows, columns, vocab = draw.sizes(2, 3, 4)
    for shape in ((rows, columns), (2, 1, rows)):
        ids = draw.ids(vocab, *shape)
        ids.view(-1)[0] = vocab - 1
        yield Given(ids, vocab)


@one_hot.check("Works for a single ID, and for V = 1", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    (vocab,) = draw.sizes(3)
    yield Given(draw.ids(vocab), vocab, note="a 0-dim ID")
    yield Given(draw.ids(vocab, 1), vocab, note="one ID")
    yield Given(draw.ids(1, vocab), 1, note="V = 1")


one_hot.check_no_memory(lambda draw: Given(draw.ids(5, 4), 5))
one_hot.check_conventions()


@one_hot.mistakes(
    Mistake(
        "width-from-ids",
        "You took the width from the largest ID.",
        "The width is the size of the vocabulary. Taken from the data, it changes from batch to "
        "batch, and the result no longer fits the table.",
    ),
    FLATTENED,
)
def _(slip: Slip, ids: Tensor, vocab_size: int) -> Tensor:
    width = int(ids.max()) + 1 if slip["width-from-ids"] else vocab_size
    return torch.eye(width)[ids.flatten() if slip["flattened"] else ids]


lookup = Function("lookup", points=3, differentiate=("table",))
lookup.check_docstring()


def table_and_ids(draw: Draw, vocab: int = 4, dim: int = 2, count: int = 3) -> Given:
    return Given(draw.floats(vocab, dim), draw.ids(vocab, count))


@lookup.check("Returns the row of each ID, repeated or not", 4, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim = draw.sizes(3, 2)
    every_row_and_more = torch.tensor([*draw.sample(range(vocab), vocab), draw.randrange(vocab)])
    yield Given(draw.floats(vocab, dim), every_row_and_more)


@lookup.check("Keeps the shape of the IDs", 3, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim, rows, columns = draw.sizes(4, 2, 1, 3)
    yield Given(draw.floats(vocab, dim), draw.ids(vocab, rows, columns))
    yield Given(draw.floats(vocab, dim), draw.ids(vocab, 2, rows, 2))


@lookup.check(
    "Works for a single ID, and for a large vocabulary", 1, hidden=True, edge=True, gradient=False
)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(draw.floats(4, 2), draw.ids(4), note="a 0-dim ID")
    yield Given(draw.floats(503, 2), draw.ids(503, 48), note="V = 503", measure=True)


check_sizes(lookup, table_and_ids, V=(4, 5), D=(2, 70), B=(3, 4))
lookup.check_gradient(4)
lookup.check_rules("Builds no one-hot vectors", 4, "frugal")
lookup.check_no_memory(table_and_ids)
lookup.check_conventions()


@lookup.mistakes(
    FLATTENED,
    Mistake(
        "one-hot-built",
        "You built one-hot vectors, or something as large.",
        "That costs V numbers for every ID, and a real vocabulary has a million words. Picking "
        "rows gives the same result and the same gradient for D numbers each.",
        ways=0,
    ),
)
def _(slip: Slip, table: Tensor, ids: Tensor) -> Tensor:
    return table[ids.flatten() if slip["flattened"] else ids]


lookup_gradient = Function("lookup_gradient", points=5)


def ids_and_gradients(draw: Draw, vocab: int = 4, dim: int = 2, count: int = 3) -> Given:
    return Given(draw.ids(vocab, count), draw.floats(count, dim), vocab)


@lookup_gradient.check("Sends each vector to its ID's row, and leaves the rest zero", 3, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    count, dim = draw.sizes(2, 3)
    ids = torch.tensor(draw.sample(range(count + 1), count))
    yield Given(ids, draw.floats(count, dim), count + 2)


lookup_gradient.check_docstring()


@lookup_gradient.check("Repeated IDs add up", 5, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim = draw.sizes(3, 2)
    ids = draw.ids(vocab, 4 if draw.tiny else 3 * vocab)
    ids[0] = ids[2] = ids[3]
    yield Given(ids, draw.floats(len(ids), dim), vocab)


@lookup_gradient.check("Takes IDs of any shape", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim, rows = draw.sizes(4, 2, 3)
    for shape in ((rows, 2), (2, 1, rows), ()):
        yield Given(draw.ids(vocab, *shape), draw.floats(*shape, dim), vocab)


check_sizes(lookup_gradient, ids_and_gradients, V=(4, 9), D=(2, 3), B=(3, 70))
lookup_gradient.check_by_hand(6)
lookup_gradient.check_no_memory(ids_and_gradients)
lookup_gradient.check_conventions()


@lookup_gradient.mistakes(
    Mistake(
        "repeats-lost",
        "When an ID is repeated, you keep only one of its vectors.",
        "An indexed = or += writes each row once, however often its index occurs. A word that is "
        "used twice affects the loss twice, so frequent words would lose most of their gradient.",
        ways=2,
        choice="repeats",
    ),
    Mistake(
        "repeats-averaged",
        "When an ID is repeated, you average its vectors.",
        "By the chain rule, the contributions of all uses of a row add up. Any averaging over the "
        "batch is already part of grad_output.",
        choice="repeats",
    ),
)
def _(slip: Slip, ids: Tensor, grad_output: Tensor, vocab_size: int) -> Tensor:
    rows = grad_output.reshape(ids.numel(), -1)
    gradient = rows.new_zeros(vocab_size, rows.shape[1])
    for word in set(ids.flatten().tolist()):
        uses = rows[ids.flatten() == word]
        whole = uses.mean(0) if slip["repeats-averaged"] else uses.sum(0)
        gradient[word] = [whole, uses[-1], uses[0]][slip["repeats-lost"]]
    return gradient
