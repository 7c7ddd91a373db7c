"""Checks and mistakes for exercise 7."""

from collections.abc import Callable, Iterator

import torch
import torch.nn.functional as F
from msgspec.structs import replace
from torch import Tensor

from embedgrade.authoring.spec import EXTREME, Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

COLD = "Stays right at a temperature of 0.005"
LOGITS = "τ = 0.005, so that S / τ runs from -200 to 200"
MISTAKES = (
    Mistake(
        "not-normalised",
        "You used dot products where cosines are due: an input is not normalised.",
        "The model could then lower the loss just by making its vectors longer, which also undoes "
        "the temperature.",
        ways=3,
        choice="norms",
    ),
    Mistake(
        "normalised-wrong-axis",
        "You normalised the columns instead of the rows.",
        "Each embedding is a row, and must have length 1. Along the batch axis, every example's "
        "vector depends on the others in its batch.",
        ways=4,
        choice="norms",
    ),
    Mistake(
        "temperature-multiplied",
        "You multiplied by the temperature instead of dividing.",
        "A low temperature should sharpen the softmax. Multiplied, it flattens it, and the loss "
        "hardly moves.",
        choice="temperature",
    ),
    Mistake(
        "temperature-ignored",
        "You left out the temperature.",
        "Cosines lie between −1 and 1, which is too narrow for the softmax ever to be confident.",
        choice="temperature",
    ),
    shared.BATCH_SUMMED,
    replace(shared.SOFTMAX_TWICE, ways=2),
    Mistake(
        "positive-left-out",
        "Your denominator leaves out the positive.",
        "The ratio is then no probability: the loss can go below 0, and keeps pulling on pairs "
        "that are already told apart.",
        choice="positive",
    ),
    Mistake(
        "positive-twice",
        "Your denominator counts the positive twice.",
        "The row of scores holds the positive already. With a second copy its probability cannot "
        "pass ½, so the loss never falls below log 2.",
        choice="positive",
    ),
)
ONE_DIRECTION = Mistake(
    "one-direction",
    "You scored only one direction.",
    "Each side must pick out its partner. With one direction, many items of the other side may "
    "crowd around the same match unpunished.",
    ways=2,
    choice="directions",
)
DIRECTIONS_SUMMED = Mistake(
    "directions-summed",
    "You added the two directions instead of averaging them.",
    "SimCLR's own code does, and it doubles the loss and every gradient. Here the docstring "
    "decides, and asks for 'the mean'.",
    choice="directions",
)


def views(draw: Draw, batch: int = 3, dim: int = 2) -> Given:
    return Given(*draw.floats(2, batch, dim), draw.number(0.2, 0.7))


def check_loss(loss: Function, formula: str, oracle: str, choices: Callable[[int], int]) -> None:
    """The three losses keep the same promises. `choices` counts a row's candidates, given B."""

    @loss.check(f"Collapsed embeddings give {oracle}", 1, hidden=True, edge=True, gradient=False)
    def _(draw: Draw) -> Iterator[Given]:
        batch, dim = draw.sizes(3, 2)
        same = F.normalize(draw.floats(1, dim)) if not draw.tiny else torch.tensor([[0.6, 0.8]])
        note, unit = f"all rows equal and B = {batch}", shared.log_of(choices(batch))
        yield Given(same.repeat(batch, 1), same.repeat(batch, 1), 0.5, note=note, unit=unit)

    loss.check_docstring()

    @loss.check(formula, 7, rounds=2)
    def _(draw: Draw) -> Iterator[Given]:
        yield views(draw, *draw.sizes(3, 2))

    @loss.check(
        "Scaling a row by a positive number keeps the loss",
        2,
        hidden=True,
        edge=True,
        gradient=False,
    )
    def _(draw: Draw) -> Iterator[Given]:
        batch, dim = (3, 2) if draw.tiny else (7, 10)
        a, b = F.normalize(draw.floats(2, batch, dim), dim=-1)
        a[0], a[1], b[2] = a[0] * 0.11, a[1] * 40, b[2] * 7
        yield Given(a, b, 0.1 if draw.tiny else 2.0, note="rows of very different norms")

    loss.check_gradient(4)

    @loss.check(COLD, 2, trap="unstable", tolerance=EXTREME)
    def _(draw: Draw) -> Iterator[Given]:
        # One match is perfect, one is opposite, and one anchor is far from every candidate.
        a = torch.tensor([[1.0, 0, 0], [0.8, 0.6, 0], [-0.6, -0.6, -0.5]])
        b = torch.tensor([[2.0, 0, 0], [-0.8, -0.6, 1.5], [0.2, 1, 0.5]])
        yield Given(*([a, b] if draw.tiny else shared.rotated(draw, a, b)), 0.005, note=LOGITS)
        if draw.tiny:  # every match is opposite; then one view is opposite to all the others
            for x in (1, -1):
                a, b = torch.tensor([[[1.0, 0.1], [-1, 0.2]], [[-1, -0.4], [x, 0.3]]])
                yield Given(a, b, 0.005, note=LOGITS)

    @loss.check("Works for B = 2 and for D = 1", 1, hidden=True, edge=True, gradient=False)
    def _(draw: Draw) -> Iterator[Given]:
        yield views(draw, 2, 3)
        yield Given(torch.tensor([[1.0], [-2], [0.5]]), draw.floats(3, 1), 0.5, note="D = 1")

    loss.check_no_memory(views)
    loss.check_conventions()


def unit_rows(slip: Slip, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
    if slip["normalised-wrong-axis"] == 4:
        a, b = F.normalize(torch.cat([a, b]), dim=0).chunk(2)
        return a, b
    a, b = (
        x
        if slip["not-normalised"] in (1, side)
        else F.normalize(x, dim=int(slip["normalised-wrong-axis"] not in (1, side)))
        for side, x in ((2, a), (3, b))
    )
    return a, b


def logits(slip: Slip, cosines: Tensor, temperature: float) -> Tensor:
    power = 1 if slip["temperature-multiplied"] else 0 if slip["temperature-ignored"] else -1
    return cosines * temperature**power


def losses(slip: Slip, scores: Tensor) -> Tensor:
    """One per row, whose positive is on the diagonal."""
    if slip["softmax-twice"]:
        removed = scores.isinf() & (slip["softmax-twice"] == 2)
        scores = scores.softmax(dim=1).masked_fill(removed, -torch.inf)
    positive, rivals = scores.diag(), scores
    if slip["positive-left-out"]:
        rivals = scores.masked_fill(torch.eye(len(scores), dtype=torch.bool), -torch.inf)
    if slip["positive-twice"]:
        rivals = torch.cat([scores, positive.unsqueeze(1)], dim=1)
    return rivals.logsumexp(dim=1) - positive


def both_ways(slip: Slip, forward: Tensor, backward: Tensor) -> Tensor:
    first, second = shared.over_batch(slip, forward), shared.over_batch(slip, backward)
    both = (first + second) / (1 if slip["directions-summed"] else 2)
    return [both, first, second][slip["one-direction"]]


info_nce = Function("info_nce", points=5, differentiate=("anchors", "positives"))
check_loss(info_nce, "Is the mean cross-entropy of the rows of S / τ", "log B", lambda batch: batch)


@info_nce.mistakes(
    *MISTAKES,
    Mistake(
        "symmetric",
        "You averaged both directions.",
        "That is CLIP's loss. In InfoNCE only the anchors choose, each among the positives.",
        choice="directions",
    ),
    Mistake(
        "transposed",
        "Your softmax runs down the columns.",
        "Then each positive chooses among the anchors. Row i must hold anchor i against every "
        "positive.",
        choice="directions",
    ),
)
def _(slip: Slip, anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    a, b = unit_rows(slip, anchors, positives)
    scores = logits(slip, a @ b.T, temperature)
    rows = losses(slip, scores.T if slip["transposed"] else scores)
    rows = (rows + losses(slip, scores.T)) / 2 if slip["symmetric"] else rows
    return shared.over_batch(slip, rows)


score_gradient = Function("info_nce_score_gradient", points=4)
score_gradient.check_docstring()


def cosine_matrix(draw: Draw, batch: int = 3) -> Given:
    return Given((draw.ids(19, batch, batch) - 9) / 10, draw.number(0.2, 0.7))


@score_gradient.check("Is (P - I) / (τ·B), with P the softmax of each row", 7, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    yield cosine_matrix(draw, 3 if draw.tiny else draw.randint(4, 12))


@score_gradient.check(COLD, 2, hidden=True, trap="unstable", tolerance=EXTREME)
def _(draw: Draw) -> Iterator[Given]:
    scores = torch.tensor([[0.99, 1, -1], [-0.9, -0.91, -1], [0.7, 0.1, -0.5]])
    yield Given(scores if draw.tiny else scores * draw.number(0.9, 1), 0.005, note=LOGITS)


score_gradient.check_by_hand(5)
score_gradient.check_no_memory(cosine_matrix)
score_gradient.check_conventions()


@score_gradient.mistakes(
    shared.BATCH_SUMMED,
    Mistake(
        "temperature-factor-missing",
        "You left out the factor 1/τ.",
        "P − I is the gradient with respect to the logits S / τ. Going on to S takes one more step "
        "of the chain rule, which is why a low temperature makes large gradients.",
    ),
    Mistake(
        "temperature-not-in-softmax",
        "Your P is the softmax of S, not of S / τ.",
        "The gradient has to use the same probabilities as the loss.",
    ),
    Mistake(
        "identity-missing",
        "You did not subtract the identity.",
        "P comes from the denominator, and pushes every score down. The −I comes from the "
        "numerator, and is all that pulls a match up.",
    ),
    Mistake(
        "transposed",
        "Your rows and columns are swapped.",
        "Each row is one anchor's softmax, so each row of the gradient must sum to 0.",
        ways=3,
    ),
    shared.SIGN_FLIPPED,
)
def _(slip: Slip, scores: Tensor, temperature: float) -> Tensor:
    scaled = scores if slip["temperature-not-in-softmax"] else scores / temperature
    predicted = scaled.softmax(dim=0 if slip["transposed"] in (1, 3) else 1)
    errors = predicted - torch.eye(len(scores)) * (1 - slip["identity-missing"])
    errors = errors / (1 if slip["temperature-factor-missing"] else temperature)
    errors = errors / (1 if slip["batch-summed"] else len(scores))
    errors = -errors if slip["sign-flipped"] else errors
    return errors.T if slip["transposed"] > 1 else errors


clip_loss = Function("clip_loss", points=5, differentiate=("images", "texts"))
check_loss(clip_loss, "Is the mean of the two directions", "log B", lambda batch: batch)


@clip_loss.mistakes(*MISTAKES, ONE_DIRECTION, DIRECTIONS_SUMMED)
def _(slip: Slip, images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    a, b = unit_rows(slip, images, texts)
    scores = logits(slip, a @ b.T, temperature)
    return both_ways(slip, losses(slip, scores), losses(slip, scores.T))


nt_xent = Function("nt_xent", points=5, differentiate=("view_a", "view_b"))
check_loss(nt_xent, "Sets each view against the other 2B - 1", "log(2B - 1)", lambda b: 2 * b - 1)


@nt_xent.mistakes(
    *MISTAKES,
    ONE_DIRECTION,
    DIRECTIONS_SUMMED,
    Mistake(
        "self-included",
        "Each view competes with itself.",
        "A view's cosine with itself is always 1, the highest there is, so its partner can never "
        "get more than half of the probability.",
        choice="candidates",
    ),
    Mistake(
        "self-zeroed",
        "You set each view's score with itself to 0, which does not remove it.",
        "exp(0) is 1, so it still takes a share of the softmax.",
        choice="candidates",
    ),
    Mistake(
        "cross-view-only",
        "Your negatives come only from the other view.",
        "That is CLIP's loss, with B candidates. In SimCLR the other examples of a view's own half "
        "are negatives too, which makes 2B − 1.",
        choice="candidates",
    ),
)
def _(slip: Slip, view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    batch, both = len(view_a), torch.cat(unit_rows(slip, view_a, view_b))
    scores = logits(slip, both @ both.T, temperature)
    half = torch.arange(2 * batch) // batch
    hidden = half == half[:, None] if slip["cross-view-only"] else torch.eye(2 * batch).bool()
    if not slip["self-included"]:
        scores = scores.masked_fill(hidden, 0 if slip["self-zeroed"] else -torch.inf)
    rows = losses(slip, scores.roll(batch, dims=1))
    whole_sum = slip["batch-summed"] and not slip["one-direction"] and not slip["directions-summed"]
    return rows.sum() if whole_sum else both_ways(slip, *rows.chunk(2))
