"""Checks and mistakes for exercise 8."""

from collections.abc import Callable, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

WRONG_MEAN = Mistake(
    "wrong-mean",
    "You subtracted each row's mean, or one mean of the whole table.",
    "The average row has to move to the origin. That takes one mean per column, and each of them "
    "runs over all the rows.",
    ways=2,
    choice="mean",
)
STANDARDISED = Mistake(
    "standardised",
    "You divided each column by its standard deviation.",
    "That suits columns in different units. Here it would make the noise of a rare context as loud "
    "as any signal, and the docstring asks for no rescaling.",
    ways=2,
)


def centered(slip: Slip, x: Tensor) -> Tensor:
    mean = [x.mean(dim=0), x.mean(dim=1, keepdim=True), x.mean()][slip["wrong-mean"]]
    return x if slip["not-centered"] else x - mean


def rescaled(slip: Slip, x: Tensor) -> Tensor:
    if not slip["standardised"]:
        return x
    squares = (x - x.mean(dim=0)).square().sum(dim=0)
    return x / (squares / (len(x) + 1 - slip["standardised"])).sqrt()


log_center = Function("log_center", points=2)
log_center.check_docstring()


def table_of_counts(draw: Draw, rows: int = 3, columns: int = 2) -> Given:
    counts = draw.sample(range(1, 4 * rows * columns + 9), rows * columns)
    return Given(torch.tensor(counts, dtype=torch.float32).view(rows, columns))


@log_center.check("Takes log(1 + count), then centers each column", 8, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield table_of_counts(draw, *draw.sizes(3, 2))
    (counts,) = table_of_counts(draw, *draw.sizes(2, 3)).arguments
    yield Given(torch.as_tensor(counts) / 128, note="fractional counts")


@log_center.check("Takes integers, zeros and large counts", 3, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    counts = draw.ids(9, *draw.sizes(3, 3)) ** 7
    counts[0], counts[:, 1], counts[1, 0] = 0, 0, 5_000_000
    yield Given(counts, note="integer counts, with a row and a column of zeros")


shared.check_sizes(log_center, table_of_counts, N=(3, 270), C=(2, 5))
log_center.check_no_memory(table_of_counts)
log_center.check_conventions()


@log_center.mistakes(
    Mistake(
        "log-missing",
        "You centered the raw counts.",
        "PCA looks for large squared differences, so without the logarithm it spends its "
        "directions on the few most frequent words.",
        choice="log",
    ),
    Mistake(
        "one-not-added",
        "You did not add 1 before the logarithm.",
        "Most counts are 0, whose logarithm is infinite. With a tiny epsilon it is finite, but the "
        "gap between 'never' and 'once' then outweighs all the others. A clamp at 1 erases it.",
        ways=2,
        choice="log",
    ),
    Mistake(
        "log-base",
        "Your logarithm is not the natural one.",
        "Another base rescales every entry, and with them the codes and the error.",
        ways=2,
    ),
    Mistake(
        "not-centered",
        "You did not subtract the columns' means.",
        "What all the words share cannot tell them apart, and would take up the first component.",
        choice="mean",
    ),
    WRONG_MEAN,
    Mistake(
        "centered-before-log",
        "You took the mean of the counts, and not of their logarithms.",
        "The logarithm of a mean is not the mean of the logarithms, so the columns do not end up "
        "centered. A centered count can even be negative, and have no logarithm at all.",
        ways=3,
        choice="mean",
    ),
    STANDARDISED,
)
def _(slip: Slip, counts: Tensor) -> Tensor:
    def log(x: Tensor) -> Tensor:
        logarithm = [torch.log, torch.log2, torch.log10][slip["log-base"]]
        shifted = [x + 1, x, x.clamp(min=1)][slip["one-not-added"]]
        return x if slip["log-missing"] else logarithm(shifted)

    logs, mean = log(counts.double()), counts.double().mean(dim=0)
    ways = [centered(slip, logs), log(counts - mean), logs - log(mean), logs - mean]
    return rescaled(slip, ways[slip["centered-before-log"]])


principal_components = Function("principal_components", points=4)
ROUNDING = 2e-4  # forming xᵀx first, as many right answers do, squares the condition number


def directions(x: Tensor, k: int, note: str = "") -> Given:
    deviations = x.double() - x.double().mean(dim=0)
    return Given(x, k, note=note, comparison="eigenvectors", data=deviations.T @ deviations)


def cloud(draw: Draw, rows: int, columns: int, spreads: list[float] | None = None) -> Tensor:
    """Points away from the origin. `spreads`, their singular values, lie far apart by default."""
    spreads = spreads or [8 * 0.6**i for i in range(min(rows - 1, columns))]
    # With ones as the first column, all the others of Q sum to 0.
    left = torch.linalg.qr(torch.cat([torch.ones(rows, 1), draw.floats(rows, columns)], dim=1)).Q
    right = draw.rotation(columns)[: len(spreads)]
    x: Tensor = (left[:, 1 : 1 + len(spreads)] * torch.tensor(spreads)) @ right
    return x + draw.floats(columns, scale=2)


def readable(draw: Draw, rows: int = 5, columns: int = 3, k: int = 2) -> Given:
    x = cloud(draw, rows, columns)
    return directions(x.round(decimals=1) if draw.tiny else x, min(k, rows, columns))


@principal_components.check("Gives the docstring's example", 1, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield directions(torch.tensor([[2.0, 1], [5, 5], [8, 9]]), 1, "the docstring's example")


@principal_components.check(
    "Finds the k directions of most variance, in order", 9, rounds=3, tolerance=ROUNDING
)
def _(draw: Draw) -> Iterator[Given]:
    columns = 3 if draw.tiny else draw.randint(4, 5)
    rows = 5 if draw.tiny else draw.randint(7, 20)
    yield readable(draw, rows, columns, draw.randint(2, columns - 1))


@principal_components.check(
    "Works on centered data, and for k = C", 2, hidden=True, edge=True, tolerance=ROUNDING
)
def _(draw: Draw) -> Iterator[Given]:
    x = cloud(draw, 5, 3)
    yield directions(x - x.mean(dim=0), 3, "centered data")


@principal_components.check(
    "Stays orthonormal where variances tie or run out", 2, edge=True, tolerance=ROUNDING
)
def _(draw: Draw) -> Iterator[Given]:
    yield directions(cloud(draw, 3, 5), 3, "fewer rows than columns, so the last variance is 0")
    yield directions(cloud(draw, 4, 3, [4.0]), 3, "points on one line")
    yield directions(cloud(draw, 5, 3, [4.0, 4.0, 1.0]), 2, "two equal variances")


@principal_components.check(
    "Is exact where the variances fall slowly", 1, hidden=True, edge=True, tolerance=ROUNDING
)
def _(draw: Draw) -> Iterator[Given]:
    spreads = [8, 7, *(6 - i / 20 for i in range(22))]
    yield directions(cloud(draw, 30, 24, spreads), 2, "many directions of similar variance")


shared.check_sizes(principal_components, readable, N=(4, 270), C=(3, 4), k=(2, 2))
principal_components.check_no_memory(readable)
principal_components.check_conventions()


@principal_components.mistakes(
    Mistake(
        "not-centered",
        "You did not center `x`.",
        "Variance is measured from the mean. Without centering, the first direction points from "
        "the origin towards the cloud, whatever the shape of the cloud is.",
        choice="mean",
    ),
    WRONG_MEAN,
    STANDARDISED,
    Mistake(
        "left-vectors",
        "You took the directions from U.",
        "A column of U has one entry per row of the data. A direction has one per column, so it "
        "comes from the other factor.",
        ways=3,
        choice="factor",
    ),
    Mistake(
        "transposed",
        "You mixed up the rows and the columns of the matrix of directions.",
        "torch.linalg.svd gives the directions as rows, while torch.svd and eigh give them as "
        "columns. Cut the other way, the vectors are still orthonormal, but mean nothing.",
        ways=5,
        choice="factor",
    ),
    Mistake(
        "smallest-first",
        "Your directions run from the smallest variance up.",
        "Singular values come largest first, but eigh lists its eigenvalues from the smallest up. "
        "The first component is the one that keeps the most.",
        ways=3,
    ),
    Mistake(
        "not-unit-length",
        "You scaled the directions by their singular values or variances.",
        "Encoding and decoding rely on length 1. With longer directions, a round trip would "
        "stretch the data twice.",
        ways=6,
    ),
)
def _(slip: Slip, x: Tensor, k: int) -> Tensor:
    u, s, vh = torch.linalg.svd(rescaled(slip, centered(slip, x)), full_matrices=False)
    power, divisor = divmod(slip["not-unit-length"] - 1, 3)
    if slip["not-unit-length"]:
        vh = vh * (s / [1, len(x) - 1, len(x)][divisor] ** 0.5)[:, None] ** (1 + power)
    vh = vh.flip(0) if slip["smallest-first"] in (1, 2) else vh
    cuts = [vh[:k], vh[:k].T, vh.T[:k], vh.T[:k].T, vh.flip(0).T[-k:], vh.flip(0).T.flip(0)[:k]]
    result: Tensor = [cuts[slip["transposed"]], u.T[:k], u[:k], u[:, :k]][slip["left-vectors"]]
    return result.flip(0) if slip["smallest-first"] > 1 else result


MEAN_IGNORED = Mistake(
    "mean-ignored",
    "You left out the mean.",
    "Codes are measured from the mean of the fitted data: it is taken off on the way in, and comes "
    "back on the way out. Without it, the cloud has the right shape in the wrong place.",
    choice="mean",
)
MEAN_SIGN = Mistake(
    "mean-sign",
    "The mean has the wrong sign.",
    "Encoding moves the mean to the origin, and decoding moves the origin back to the mean. The "
    "wrong way round, everything is off by twice the mean.",
    choice="mean",
)


def fitted(draw: Draw, columns: int, k: int) -> tuple[Tensor, Tensor]:
    """Orthonormal components, and a mean."""
    if draw.tiny and columns == 3:
        return torch.tensor([[0.6, 0.8, 0], [-0.48, 0.36, 0.8]])[:k], draw.floats(3, scale=2)
    return draw.rotation(columns)[:k], draw.floats(columns, scale=2)


def rows_to_encode(draw: Draw, rows: int = 4, columns: int = 3, k: int = 2) -> Given:
    return Given(draw.floats(rows, columns, scale=2), *fitted(draw, columns, min(k, columns)))


def codes_to_decode(draw: Draw, rows: int = 4, columns: int = 3, k: int = 2) -> Given:
    k = min(k, columns)
    return Given(draw.floats(rows, k, scale=2), *fitted(draw, columns, k))


def projection(name: str, title: str, inputs: Callable[..., Given]) -> Function:
    function = Function(name, points=2)
    function.check_docstring()

    @function.check(title, 8, rounds=3)
    def _(draw: Draw) -> Iterator[Given]:
        rows, *widths = draw.sizes(4, 3, 2)
        yield inputs(draw, rows, max(widths), min(widths))

    @function.check("Works for k = C, and with a zero mean", 2, hidden=True, edge=True)
    def _(draw: Draw) -> Iterator[Given]:
        yield Given(*inputs(draw, 4, 4, 4).arguments[:2], torch.zeros(4), note="N = C = k")

    shared.check_sizes(function, inputs, N=(4, 270), C=(3, 7), k=(2, 5))
    function.check_no_memory(inputs)
    function.check_conventions()
    return function


pca_encode = projection("pca_encode", "Measures from the mean along each component", rows_to_encode)


@pca_encode.mistakes(
    MEAN_IGNORED,
    MEAN_SIGN,
    Mistake(
        "mean-recomputed",
        "You subtracted the mean of `x`, and not the given one.",
        "The mean is part of the fitted model. Computed anew, it makes a word's code depend on its "
        "batch, and a word that comes alone always gets zero.",
        choice="mean",
    ),
    Mistake(
        "codes-rescaled",
        "You rescaled the codes.",
        "That one entry varies more than another, or that one code is longer, is information, and "
        "decoding needs it.",
        ways=4,
    ),
)
def _(slip: Slip, x: Tensor, components: Tensor, mean: Tensor) -> Tensor:
    mean = x.mean(dim=0) if slip["mean-recomputed"] else mean * (-1) ** slip["mean-sign"]
    codes = (x if slip["mean-ignored"] else x - mean) @ components.T
    if way := slip["codes-rescaled"]:
        whitened = rescaled({"standardised": way}, codes)
        return whitened if way < 3 else F.normalize(codes, dim=way - 3)
    return codes


pca_decode = projection("pca_decode", "Walks from the mean along each component", codes_to_decode)


@pca_decode.mistakes(MEAN_IGNORED, MEAN_SIGN)
def _(slip: Slip, codes: Tensor, components: Tensor, mean: Tensor) -> Tensor:
    return codes @ components + (0 if slip["mean-ignored"] else mean * (-1) ** slip["mean-sign"])
