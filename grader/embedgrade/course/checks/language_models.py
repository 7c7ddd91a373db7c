"""Checks and mistakes for exercise 10."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from msgspec.structs import replace
from torch import Tensor

from embedgrade.authoring.spec import EXTREME, Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared


def mask_of(pattern: str) -> Tensor:
    """A row for each word of the pattern, true at `x`."""
    return torch.tensor([[mark == "x" for mark in row] for row in pattern.split()])


def masked(draw: Draw, pattern: str, vocab: int = 3, note: str = "") -> Given:
    """No token has the ID 0, and neighbours differ, as far as V allows."""
    mask = mask_of(pattern)
    steps = 1 + draw.ids(max(1, vocab - 2), *mask.shape)
    tokens = vocab - 1 - (draw.ids(vocab, len(mask), 1) + steps.cumsum(1)) % max(1, vocab - 1)
    return Given(draw.floats(*mask.shape, vocab, scale=1.5), tokens, mask, note=note)


def right_padded(draw: Draw) -> str:
    """Rows of different lengths. One is full, and each has at least two real tokens."""
    if draw.tiny:
        return "xxxx xx.."
    length = draw.randint(6, 8)
    lengths = [length, *draw.sample(range(2, length - 1), draw.randint(2, 3))]
    return " ".join("x" * real + "." * (length - real) for real in lengths)


def scattered(draw: Draw) -> str:
    """Rows with different numbers of true positions."""
    if draw.tiny:
        return "x.xx .x.."
    length = draw.randint(6, 8)
    counts = draw.sample(range(2, length), draw.randint(3, 4))
    return " ".join("".join(draw.sample("x" * n + "." * (length - n), length)) for n in counts)


def check_token_loss(function: Function, pattern: str, shortest: int) -> None:
    """The checks that both losses have. `pattern` is a (2, 3) mask, and `shortest` the least T."""
    function.check_docstring()
    function.check_gradient(4)

    @function.check("Equal logits give log V", 1, hidden=True, edge=True)
    def _(draw: Draw) -> Iterator[Given]:
        vocab = 5 if draw.tiny else draw.randint(6, 12)
        _, tokens, mask = masked(draw, pattern, vocab).arguments
        note, unit = f"all logits zero, V = {vocab}", shared.log_of(vocab)
        yield Given(torch.zeros(2, 3, vocab), tokens, mask, note=note, unit=unit)

    @function.check("No ID is special", 1, hidden=True, edge=True)
    def _(draw: Draw) -> Iterator[Given]:
        tokens = torch.tensor([[1, 0, 2], [0, 3, 0], [2, 1, 1]])
        note = "every ID occurs as a real token"
        yield Given(draw.floats(3, 3, 4), tokens, mask_of("xxx xx. xxx"), note=note)

    @function.check("Stays right for logits of ±200", 2, trap="unstable", tolerance=EXTREME)
    def _(draw: Draw) -> Iterator[Given]:
        top = 200 if draw.tiny else draw.number(150, 199)
        rows = [[top, -top, 0], [top - 1, top - 2, top], [1 - top, -top, 2 - top]]
        logits = torch.tensor([rows, rows[::-1], rows]).float()
        tokens = torch.tensor([[1, 1, 2], [2, 1, 2], [0, 0, 1]])  # the last row has a cost of 0
        yield Given(logits, tokens, mask_of("xxx xxx xxx"), note="logits from -200 to 200")

    @function.check("Works for small sizes and large", 1, hidden=True, trap="squeeze")
    def _(draw: Draw) -> Iterator[Given]:
        for batch, length, vocab in ((1, 3, 4), (2, shortest, 4), (1, shortest, 4), (2, 3, 1)):
            note = f"B = {batch}, T = {length} and V = {vocab}"
            yield masked(draw, " ".join(["x" * length] * batch), vocab, note)
        if not draw.tiny:
            yield masked(draw, " ".join(["x" * 37] * 9), 7)

    function.check_no_memory(lambda draw: masked(draw, pattern, 4))
    function.check_conventions()


MASK_INVERTED = Mistake(
    "mask-inverted",
    "You counted the positions where the mask is false.",
    "Some of PyTorch's own masks are true at what is to be left out. Here, true means that a "
    "position counts.",
    choice="mask",
)
ID_IGNORED = Mistake(
    "id-ignored",
    "You took the ID 0 for padding.",
    "No ID is special: 0 may be a real token, and padding may hold any ID. Only the mask knows "
    "which is which.",
    ways=2,
    choice="mask",
)
PADDING_IN_DIVISOR = Mistake(
    "padding-in-divisor",
    "You divided by the number of all positions, and not of those that count.",
    "Zeroing a term keeps it out of the sum, but not out of a mean's divisor. The result then "
    "shrinks whenever you add positions that do not count.",
    choice="mean",
)
TOKEN_MISTAKES = (
    Mistake(
        "mask-ignored",
        "You counted every position, whatever the mask says.",
        "The others hold padding, or tokens that the model can see. They are easy to predict, and "
        "would drown the real task.",
        choice="mask",
    ),
    Mistake(
        "mean-per-row",
        "You averaged within each row, and then over the rows.",
        "That gives a token more weight the fewer others count in its row, and a row with none "
        "gives 0/0. The loss is one mean over the whole batch.",
        choice="mean",
    ),
    Mistake(
        "batch-summed",
        "You summed over the positions instead of averaging.",
        "The loss and its gradient then grow with the length of the texts, and the exponential of "
        "the loss is no perplexity.",
        ways=2,
        choice="mean",
    ),
    shared.SOFTMAX_TWICE,
    Mistake(
        "softmax-wrong-axis",
        "Your softmax does not run over the vocabulary.",
        "Each position needs a distribution over the V tokens, which is the last axis. "
        "cross_entropy looks for the classes on axis 1, which in (B, T, V) is the time.",
        ways=4,
    ),
    Mistake(
        "sign-flipped",
        "The sign of the whole result is flipped.",
        "You have the log-likelihood, where its negative is asked for. An optimiser goes downhill, "
        "so it would make the right tokens less likely.",
    ),
)


def token_loss(slip: Slip, logits: Tensor, at: slice, targets: Tensor, counted: Tensor) -> Tensor:
    """The logits `at` these positions predict `targets`, where that is `counted`."""
    if slip["mask-ignored"] or slip["id-ignored"] == 2:
        counted = torch.ones_like(counted)
    counted = counted & (targets != 0) if slip["id-ignored"] else counted
    logits = logits.softmax(dim=-1) if slip["softmax-twice"] else logits
    way, cut = slip["softmax-wrong-axis"], logits[:, at]
    log_probs = logits.log_softmax(dim=1)[:, at] if way == 3 else cut.log_softmax(2 - way % 4)
    if way == 4:
        log_probs = cut - cut[counted].logsumexp(dim=0)
    costs: Tensor = (
        -log_probs.gather(2, targets.unsqueeze(2)).squeeze(2) * (-1) ** slip["sign-flipped"]
    )
    totals, counts = (costs * counted).sum(dim=1), counted.sum(dim=1)
    if slip["mean-per-row"]:
        return (totals / counts).mean()
    divisors = [int(counts.sum()), counted.numel(), logits[..., 0].numel()]
    divisor = divisors[slip["padding-in-divisor"]]
    return totals.sum() / [divisor, 1, len(logits)][slip["batch-summed"]]


next_token_loss = Function("next_token_loss", points=4, differentiate=("logits",))


@next_token_loss.check("Averages over the real tokens that follow a real one", 7, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    yield masked(draw, right_padded(draw), 3 if draw.tiny else draw.randint(9, 12))


@next_token_loss.check("Works without padding", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield masked(draw, "xxx xxx", 4, "no padding")


@next_token_loss.check("Padding may stand on the left, or fill a row", 3, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield masked(draw, "..xx .xx.", note="padding on the left")
    yield masked(draw, "xxx. .x.. .... .xx.", 5, "rows without a prediction")


check_token_loss(next_token_loss, "xxx xx.", shortest=2)


@next_token_loss.mistakes(
    Mistake(
        "not-shifted",
        "Each position predicts its own token.",
        "The model has just been given that token, so it learns to copy, and the loss falls to "
        "nearly 0. The target is the token one position later.",
        ways=3,
        choice="shift",
    ),
    Mistake(
        "shift-reversed",
        "Each position predicts the token before it.",
        "The model can see that token. It is the logits that lose their last position, and the "
        "tokens that lose their first.",
        choice="shift",
    ),
    Mistake(
        "wraps-around",
        "The last position predicts the first token.",
        "roll carries what falls off one end to the other. The last position has nothing to "
        "predict, and nothing predicts the first token.",
        ways=3,
        choice="shift",
    ),
    Mistake(
        "mask-one-end",
        "You tested the mask at only one end of a prediction.",
        "Either the last real token is then trained to predict padding, or padding on the left is "
        "trained to predict the first word. Both positions must be real.",
        ways=2,
        choice="mask",
    ),
    replace(MASK_INVERTED, ways=3),
    replace(ID_IGNORED, ways=3),
    replace(PADDING_IN_DIVISOR, ways=2),
    Mistake(
        "tokens-in-divisor",
        "You divided by the number of real tokens, and not of predictions.",
        "Nothing predicts a text's first token, so each text has one prediction fewer than it has "
        "tokens.",
        choice="mean",
    ),
    *TOKEN_MISTAKES,
)
def _(slip: Slip, logits: Tensor, tokens: Tensor, mask: Tensor) -> Tensor:
    early, late, whole = slice(-1), slice(1, None), slice(None)
    mask = tokens != 0 if slip["id-ignored"] == 3 else mask
    here, there, at, targets = mask[:, early], mask[:, late], early, tokens[:, late]
    if way := slip["not-shifted"]:
        at = [whole, early, late][way - 1]
        targets, (here, there) = tokens[:, at], (mask, mask) if way == 1 else (here, there)
    if slip["shift-reversed"]:
        at, targets = late, tokens[:, early]
    if way := slip["wraps-around"]:
        at, targets, rolled = whole, tokens.roll(-1, 1), mask.roll(-1, 1)
        here, there = [(mask, rolled), (mask, mask), (rolled, rolled)][way - 1]
    counted = [here & there, here, there][slip["mask-one-end"]]
    counted = [counted, ~counted, ~here & ~there, ~here][slip["mask-inverted"]]
    loss = token_loss(slip, logits, at, targets, counted)
    return loss * counted.sum() / mask.sum() if slip["tokens-in-divisor"] else loss


masked_token_loss = Function("masked_token_loss", points=3, differentiate=("logits",))


@masked_token_loss.check("Averages over the selected positions of the whole batch", 8, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    yield masked(draw, scattered(draw), 3 if draw.tiny else draw.randint(9, 12))


@masked_token_loss.check("A row may have no selected position", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield masked(draw, ".x.x .... x...", 5, "a row with nothing selected")
    yield masked(draw, "... ..x", 4, "a single selected position")


check_token_loss(masked_token_loss, "x.x .x.", shortest=1)


@masked_token_loss.mistakes(
    Mistake(
        "shifted",
        "A position predicts the token after it.",
        "That is GPT's objective. Here the blank stands where the answer belongs, so nothing is "
        "shifted.",
        ways=2,
    ),
    MASK_INVERTED,
    ID_IGNORED,
    PADDING_IN_DIVISOR,
    *TOKEN_MISTAKES,
)
def _(slip: Slip, logits: Tensor, tokens: Tensor, selected: Tensor) -> Tensor:
    selected = ~selected if slip["mask-inverted"] else selected
    if way := slip["shifted"]:
        counted = selected[:, 1:] if way == 1 else selected[:, :-1]
        return token_loss(slip, logits, slice(-1), tokens[:, 1:], counted)
    return token_loss(slip, logits, slice(None), tokens, selected)


mean_pool = Function("mean_pool", points=3, differentiate=("states",))
mean_pool.check_docstring()


def padded(draw: Draw, pattern: str = "xxx. xx..", dim: int = 3, note: str = "") -> Given:
    mask = mask_of(pattern)
    return Given(draw.floats(*mask.shape, dim), mask, note=note)


@mean_pool.check("Averages each row's real tokens", 7, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    pattern = " ".join(f"{row}." for row in right_padded(draw).split())
    yield padded(draw) if draw.tiny else padded(draw, pattern, draw.randint(10, 12))


@mean_pool.check("Real tokens may stand anywhere", 3, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield padded(draw, scattered(draw), 2, "padding before and between the real tokens")


@mean_pool.check("Only the mask says what is padding", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    states, mask = draw.floats(3, 3, 3), mask_of("xx. xxx x..")
    states[0, 0], states[1, 1, 0], states[~mask] = 0, 0, 1e6
    yield Given(states, mask, note="a real token whose vector is zero, and huge padding")


def unpadded(draw: Draw, batch: int, length: int, dim: int) -> Given:
    return padded(draw, " ".join(["x" * length] * batch), dim)


mean_pool.check_gradient(3)
shared.check_sizes(mean_pool, unpadded, B=(2, 35), T=(4, 35), D=(3, 3))
mean_pool.check_no_memory(padded)
mean_pool.check_conventions()


@mean_pool.mistakes(
    Mistake(
        "mask-ignored",
        "You averaged the padding too.",
        "A model's output at a padded position is some vector like any other, so a text's vector "
        "then depends on the longest text in its batch.",
        choice="mask",
    ),
    MASK_INVERTED,
    PADDING_IN_DIVISOR,
    Mistake(
        "padding-in-sum",
        "You divided by the number of real tokens, but summed the padding too.",
        "A model's output at a padded position is not zero. It has to stay out of the sum as well.",
        choice="mask",
    ),
    Mistake(
        "not-averaged",
        "You summed the real tokens, but did not divide.",
        "The direction is right, so a cosine hides it. But the length grows with the text, and a "
        "dot product then favours long documents.",
        choice="mean",
    ),
    Mistake(
        "batch-count",
        "You divided by the number of real tokens in the whole batch.",
        "Each row needs its own count, or a text's vector depends on the texts beside it.",
        choice="mean",
    ),
    Mistake(
        "prefix-assumed",
        "You took a row's first positions for its real tokens.",
        "The mask says which tokens are real, and not only how many. Padding may stand anywhere.",
        choice="mask",
    ),
    Mistake(
        "normalised",
        "You scaled the result to length 1.",
        "Many search models do that next, but it is the caller's decision, and the length cannot "
        "be had back.",
        choice="mean",
    ),
)
def _(slip: Slip, states: Tensor, mask: Tensor) -> Tensor:
    mask = mask.sort(dim=1, descending=True).values if slip["prefix-assumed"] else mask
    weights = ((mask ^ bool(slip["mask-inverted"])) | bool(slip["mask-ignored"])).unsqueeze(-1)
    totals = (states if slip["padding-in-sum"] else states * weights).sum(dim=1)
    counts = weights.sum() if slip["batch-count"] else weights.sum(dim=1)
    means = totals / (mask.shape[1] if slip["padding-in-divisor"] else counts)
    return totals if slip["not-averaged"] else F.normalize(means) if slip["normalised"] else means
