"""Checks and mistakes for exercise 4."""

from collections.abc import Callable, Hashable, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from embedgrade.authoring.spec import EXTREME, Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

NEGATIVES_AVERAGED = Mistake(
    "negatives-averaged",
    "You averaged the K negative terms.",
    "Each negative counts in full. Averaged, all K together weigh as much as one, so you train the "
    "K = 1 objective: the best score of a pair becomes its PMI instead of PMI − log K.",
    choice="negatives",
)


def batch(draw: Draw, dim: int = 2, size: int = 2, k: int = 3, vocab: int = 4) -> Given:
    """With so few words, IDs repeat."""
    tables = draw.floats(vocab, dim), draw.floats(vocab, dim)
    return Given(*tables, draw.ids(vocab, size), draw.ids(vocab, size), draw.ids(vocab, size, k))


def distinct(draw: Draw, dim: int = 3, size: int = 2, k: int = 2) -> Given:
    """No row of either table is used twice."""
    vocab = size * (1 + k)
    centers = torch.tensor(draw.sample(range(vocab), size))
    targets = torch.tensor(draw.sample(range(vocab), vocab)).view(size, 1 + k)
    tables = draw.floats(vocab, dim), draw.floats(vocab, dim)
    if (tables[0][centers, None] * tables[1][targets]).sum(dim=2).abs().min() < 1e-4:
        return distinct(draw, dim, size, k)  # a score of 0 has a check of its own
    return Given(*tables, centers, targets[:, 0], targets[:, 1:])


def repeated(draw: Draw) -> Iterator[Given]:
    tables = draw.floats(3, 2), draw.floats(3, 2)
    ids = [0, 0, 1], [1, 2, 1], [[2, 2], [2, 0], [2, 0]]
    yield Given(*tables, *map(torch.tensor, ids), note="repeated IDs, and a negative that is right")
    ids = [2, 2], [0, 0], [[1, 2], [1, 2]]
    yield Given(*tables, *map(torch.tensor, ids), note="the same sample twice")
    if not draw.tiny:
        yield batch(draw, 10, 9, 7, 12)


def extreme(draw: Draw) -> Iterator[Given]:
    top = 20.0 if draw.tiny else draw.number(15, 19.9)
    tables = [torch.eye(4, 2) * 10, torch.tensor([[top, 0], [-top, 0], [0, 3], [0, -12]])]
    ids = [0, 1, 0], [1, 3, 0], [[0, 1], [2, 3], [1, 1]]
    tables = tables if draw.tiny else shared.rotated(draw, *tables)
    yield Given(*tables, *map(torch.tensor, ids), note="scores from -200 to 200")


sgns_loss = Function("sgns_loss", points=10, differentiate=("center_table", "context_table"))


@sgns_loss.check("Zero scores give (K+1)·log 2", 1, hidden=True, trap="kink-at-zero")
def _(draw: Draw) -> Iterator[Given]:
    dim, size, k = draw.sizes(2, 3, 4)
    center_table, _, *ids = batch(draw, dim, size, k, 3).arguments
    note = f"all scores zero, K = {k} and B = {size}"
    yield Given(center_table, torch.zeros(3, dim), *ids, note=note, unit=shared.log_of(2))


sgns_loss.check_docstring()


@sgns_loss.check(
    "One pair with one negative costs -log σ(v·u) - log σ(-v·u_1)", 3, edge=True, gradient=False
)
def _(draw: Draw) -> Iterator[Given]:
    yield distinct(draw, draw.sizes(2)[0], 1, 1)


@sgns_loss.check("Sums over the negatives, then averages over the pairs", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield distinct(draw, *draw.sizes(2, 2, 2))


sgns_loss.check("Repeated IDs count each time", 1, hidden=True, edge=True)(repeated)


@sgns_loss.check("Rotating both tables keeps the loss", 1, hidden=True, edge=True, gradient=False)
def _(draw: Draw) -> Iterator[Given]:
    tables = draw.floats(4, 3), draw.floats(4, 3)
    ids = batch(draw).arguments[2:]
    yield Given(*tables, *ids)
    yield Given(*shared.rotated(draw, *tables), *ids)


sgns_loss.check_gradient(3)
sgns_loss.check("Stays right for scores of ±200", 2, trap="unstable", tolerance=EXTREME)(extreme)
shared.check_sizes(sgns_loss, batch, D=(2, 3), B=(2, 35), K=(3, 2))
sgns_loss.check_no_memory(batch)
sgns_loss.check_conventions()


@sgns_loss.mistakes(
    NEGATIVES_AVERAGED,
    Mistake(
        "all-terms-averaged",
        "You averaged over all 1 + K terms of a pair.",
        "A pair's cost is their sum. Dividing by 1 + K shrinks every gradient, the positive's too, "
        "so adding negatives would quietly lower the learning rate.",
        choice="negatives",
    ),
    Mistake(
        "sum-inside-sigmoid",
        "You summed the negative scores inside the sigmoid.",
        "Each negative is a yes-or-no question of its own, with its own log σ. Inside one sigmoid, "
        "a very low score cancels a very high one, and the bad negative goes unpunished.",
        choice="negatives",
    ),
    shared.BATCH_SUMMED,
    Mistake(
        "negative-sign-missing",
        "You did not negate the negatives' scores.",
        "σ(s) is the probability that a pair is real, and a negative must be called fake: σ(−s). "
        "Without the minus, every score is pushed up and nothing is told apart.",
    ),
    shared.SIGN_FLIPPED,
    shared.ONE_TABLE,
    shared.TABLES_SWAPPED,
    Mistake(
        "negatives-from-center-table",
        "You looked the negatives up in the center table.",
        "A negative stands in for a context, so it needs a context vector. Otherwise the context "
        "table is only ever pulled towards centers, and never pushed away.",
        choice="tables",
    ),
    Mistake(
        "kink-at-zero",
        "Your gradient is wrong where a score is exactly 0.",
        "abs, relu and clamp have a corner there, at which autograd picks one slope, and the "
        "pieces no longer add up to the smooth function's. Training starts with every score at 0.",
        ways=0,
        symptoms=("gradient", "no-gradient"),
    ),
)
def _(
    slip: Slip, first: Tensor, second: Tensor, centers: Tensor, contexts: Tensor, negatives: Tensor
) -> Tensor:
    first, second = shared.tables(slip, first, second)
    v, noise_table = first[centers], first if slip["negatives-from-center-table"] else second
    noise = torch.einsum("bd,bkd->bk", v, noise_table[negatives])
    noise = noise.sum(dim=1, keepdim=True) if slip["sum-inside-sigmoid"] else noise
    fake = F.logsigmoid(noise if slip["negative-sign-missing"] else -noise)
    real = F.logsigmoid((v * second[contexts]).sum(dim=1))
    fit = real + (fake.mean(dim=1) if slip["negatives-averaged"] else fake.sum(dim=1))
    fit = fit / (1 + negatives.shape[1]) if slip["all-terms-averaged"] else fit
    return shared.over_batch(slip, fit if slip["sign-flipped"] else -fit)


sgns_gradients = Function("sgns_gradients", points=8)
sgns_gradients.check_docstring()


@sgns_gradients.check("Is the gradient of the mean loss, for both tables", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield distinct(draw, *draw.sizes(2, 2, 2))


sgns_gradients.check("Repeated IDs add up their gradients", 4, hidden=True, edge=True)(repeated)
sgns_gradients.check("Stays right for scores of ±200", 1, trap="unstable", tolerance=EXTREME)(
    extreme
)
shared.check_sizes(sgns_gradients, distinct, D=(3, 3), B=(2, 35), K=(2, 2))
sgns_gradients.check_by_hand(6)
sgns_gradients.check_no_memory(distinct)
sgns_gradients.check_conventions()

# An indexed += keeps only the last write to a row. Each of these says which writes to the context
# table, for pair b and its target j (0 is the positive), are made in one such statement.
STATEMENTS: list[Callable[[int, int], Hashable]] = [
    lambda b, j: (b, j),  # one each, so none is lost
    lambda b, j: j == 0,
    lambda b, j: "all, pair by pair",
    lambda b, j: "all, positives first",
    lambda b, j: j,
    lambda b, j: (b, j == 0),
    lambda b, j: b,
    lambda b, j: "negatives" if j else b,
    lambda b, j: (b, j) if j else "positives",
]


@sgns_gradients.mistakes(
    Mistake(
        "repeats-lost",
        "When a row is used several times, you keep only some of its contributions.",
        "An indexed = or += writes each row once, however often its index occurs. Frequent words "
        "repeat in every batch, and would lose most of their gradient.",
        ways=2 * len(STATEMENTS) - 1,
    ),
    shared.BATCH_SUMMED,
    NEGATIVES_AVERAGED,
    shared.SIGN_FLIPPED,
    Mistake(
        "negative-sign-missing",
        "You used σ(−s) for a negative, where the derivative is σ(s).",
        "A negative should be pushed hardest when its score is high. With σ(−s) the update is "
        "largest for the negatives that are already rejected.",
        ways=2,
    ),
)
def _(
    slip: Slip, first: Tensor, second: Tensor, centers: Tensor, contexts: Tensor, negatives: Tensor
) -> tuple[Tensor, Tensor]:
    targets = torch.cat([contexts.unsqueeze(1), negatives], dim=1)
    v, u = first[centers], second[targets]
    real, fake = torch.einsum("bd,bjd->bj", v, u).sigmoid().tensor_split([1], dim=1)
    fake = [fake, 1 - fake, fake - 1][slip["negative-sign-missing"]]
    errors = torch.cat([real - 1, fake / (fake.shape[1] if slip["negatives-averaged"] else 1)], 1)
    errors *= (-1) ** slip["sign-flipped"] / (1 if slip["batch-summed"] else len(centers))
    grouping, centers_lost = divmod(slip["repeats-lost"], 2)
    grad_center, grad_context = torch.zeros_like(first), torch.zeros_like(second)
    grad_center.index_put_((centers,), (errors.unsqueeze(2) * u).sum(dim=1), not centers_lost)
    writes = [(b, j, row) for b, rows in enumerate(targets.tolist()) for j, row in enumerate(rows)]
    if STATEMENTS[grouping](0, 0) == "all, positives first":
        writes.sort(key=lambda write: write[1] > 0)
    for b, j, row in {
        (STATEMENTS[grouping](b, j), row): (b, j, row) for b, j, row in writes
    }.values():
        grad_context[row] += errors[b, j] * v[b]
    return grad_center, grad_context
