"""Checks and mistakes for exercise 9."""

from collections.abc import Iterator
from itertools import pairwise

import torch
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

Network = list[tuple[Tensor, Tensor]]

DEPTH_FIXED = Mistake(
    "depth-fixed",
    "It works for networks of two layers, but not for every depth.",
    "A network is a list of one or more layers. Whatever its length, each layer takes the result "
    "of the one before, and only the last may be special.",
    ways=0,
    symptoms=("raised", "shape", "value"),
    alone=True,
)
LAYER_MISTAKES = (
    Mistake(
        "no-activation",
        "You left out the tanh.",
        "Linear layers multiply out to one linear layer, so the network cannot bend, and can at "
        "best tie with PCA.",
        choice="bends",
    ),
    Mistake(
        "wrong-activation",
        "You used a ReLU or a sigmoid where the tanh belongs.",
        "Those bend too, but weights trained for one function mean nothing under another.",
        ways=2,
    ),
    Mistake(
        "bias-missing",
        "You left out a bias.",
        "Every layer has one, the last too. Without biases, the network has to send −x to the "
        "negative of what it makes of x, whatever the data looks like.",
        ways=3,
        choice="bias",
    ),
    Mistake(
        "bias-outside",
        "You added the bias after the tanh.",
        "The bias goes inside, where it chooses the place of the bend. Outside, it only shifts "
        "the result.",
        choice="bias",
    ),
    Mistake(
        "weight-transposed",
        "You used a weight as if it were (in, out).",
        "As in torch.nn.Linear, it has one row per output, while a batch holds its examples as "
        "rows. With a square weight, the wrong way round runs without complaint.",
    ),
    DEPTH_FIXED,
)
LAST_TANH_MISSING = Mistake(
    "last-tanh-missing",
    "The encoder's last layer has no tanh.",
    "Other autoencoders do leave the code unbounded, but here the docstring of `encode` decides: "
    "'tanh after every layer, the last one included'.",
    choice="bends",
)
LAST_TANH_ADDED = Mistake(
    "last-tanh-added",
    "The decoder's last layer has a tanh.",
    "No output can then exceed 1, while the data may lie anywhere. Training would push the weights "
    "ever further after a value that they cannot reach.",
    choice="bends",
)


def network(draw: Draw, *widths: int) -> Network:
    return [(draw.floats(out, in_), draw.floats(out)) for in_, out in pairwise(widths)]


def through(draw: Draw, rows: int = 2, *widths: int) -> Given:
    widths = widths or (3, 2, 2)
    return Given(draw.floats(rows, widths[0]), network(draw, *widths))


def run(slip: Slip, rows: Tensor, layers: Network, bend_last: bool) -> Tensor:
    bend = [torch.tanh, torch.relu, torch.sigmoid][slip.get("wrong-activation", 0)]
    for depth, (weight, bias) in enumerate(layers, start=1):
        last = depth == len(layers)
        bias = 0 * bias if [False, True, last, not last][slip.get("bias-missing", 0)] else bias
        inside, outside = (0, bias) if slip.get("bias-outside") else (bias, 0)
        rows = rows @ (weight if slip.get("weight-transposed") else weight.T) + inside
        bends = bend_last if last else not slip.get("hidden-tanh-missing")
        rows = (bend(rows) if bends and not slip.get("no-activation") else rows) + outside
    return rows


def half(name: str, title: str, *arguments: str) -> Function:
    function = Function(name, points=3, differentiate=arguments)
    function.check_docstring()

    @function.check(title, 7, rounds=2)
    def _(draw: Draw) -> Iterator[Given]:
        yield through(draw, *((2, 2, 2, 2) if draw.tiny else (3, 4, 4, 4)))
        yield through(draw, *draw.sizes(2, 3, 4, 2))

    @function.check("Works for any number of layers", 4, hidden=True, trap="depth-fixed")
    def _(draw: Draw) -> Iterator[Given]:
        for widths in ((3, 2), (2, 2, 2, 2), (2, 3, 2, 4, 3, 2)):
            given = through(draw, 2, *widths)
            given.note = f"a network of depth {len(widths) - 1}"
            yield given

    @function.check("Takes values far from 0", 1, hidden=True, trap="unstable", tolerance=2e-4)
    def _(draw: Draw) -> Iterator[Given]:
        first, (weight, bias) = network(draw, 2, 3, 2)
        rows = draw.floats(3, 2) * torch.tensor([[300], [6], [0]])
        yield Given(rows, [first, (weight, bias + torch.tensor([0, 40]))], note="large values")

    function.check_gradient(4)
    shared.check_sizes(
        function, through, N=(2, 135), width_in=(3, 5), hidden=(2, 9), width_out=(2, 4)
    )
    function.check_no_memory(through)
    function.check_conventions()
    return function


encode = half("encode", "Applies tanh after every layer", "x", "encoder")


@encode.mistakes(
    *LAYER_MISTAKES,
    LAST_TANH_MISSING,
    Mistake(
        "hidden-tanh-missing",
        "You applied the tanh only after the last layer.",
        "The layers before it then multiply out to one, so their depth is an illusion.",
        choice="bends",
    ),
)
def _(slip: Slip, x: Tensor, encoder: Network) -> Tensor:
    return run(slip, x, encoder, bend_last=not slip["last-tanh-missing"])


decode = half("decode", "Applies tanh after every layer but the last", "codes", "decoder")


@decode.mistakes(*LAYER_MISTAKES, LAST_TANH_ADDED)
def _(slip: Slip, codes: Tensor, decoder: Network) -> Tensor:
    return run(slip, codes, decoder, bend_last=bool(slip["last-tanh-added"]))


reconstruction_loss = Function(
    "reconstruction_loss", points=4, differentiate=("encoder", "decoder")
)
reconstruction_loss.check_docstring()


def round_trip(draw: Draw, rows: int = 4, width: int = 3, code: int = 2, hidden: int = 2) -> Given:
    networks = network(draw, width, hidden, code), network(draw, code, hidden, width)
    return Given(draw.floats(rows, width, scale=1.5), *networks)


@reconstruction_loss.check("Sums the squared errors of the round trip", 8, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    yield round_trip(draw, *draw.sizes(4, 3, 2, 2))


@reconstruction_loss.check("Works for any number of layers", 3, hidden=True, trap="depth-fixed")
def _(draw: Draw) -> Iterator[Given]:
    for encoder, decoder in (((3, 2), (2, 4, 2, 3)), ((3, 4, 3, 2), (2, 3))):
        networks = network(draw, *encoder), network(draw, *decoder)
        yield Given(draw.floats(4, 3), *networks, note="networks of depths 1 and 3")


@reconstruction_loss.check("Counts a repeated row, and a large error", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    (weight, bias), decoder = network(draw, 3, 2)[0], network(draw, 2, 2, 3)
    encoder = [(weight / 50, bias), *network(draw, 2, 2)]
    yield Given(draw.floats(2, 3, scale=50)[[0, 1, 0]], encoder, decoder)


@reconstruction_loss.check("A perfect fit has loss and gradient 0", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    x = draw.floats(1, 2)
    yield Given(x, network(draw, 2, 1), [(torch.zeros(2, 1), x[0])], note="a perfect fit")


reconstruction_loss.check_gradient(4)
shared.check_sizes(reconstruction_loss, round_trip, N=(4, 135), C=(3, 7), D=(2, 4))
reconstruction_loss.check_no_memory(round_trip)
reconstruction_loss.check_conventions()


@reconstruction_loss.mistakes(
    Mistake(
        "mean-not-sum",
        "You averaged the squared errors instead of summing them.",
        "mse_loss does so by default. The sum is the quantity that PCA minimises, and a mean would "
        "make the autoencoder look far better than PCA for no reason.",
        ways=3,
    ),
    Mistake(
        "half-factor",
        "You halved the loss.",
        "Textbooks do that for a tidier gradient, but here the docstring decides: 'no factor ½'. "
        "The loss is to be compared with PCA's error, number for number.",
    ),
    Mistake(
        "not-squared",
        "Your loss is a norm, or a sum of norms or absolute values, and not a sum of squares.",
        "torch.norm takes a square root. Without the square, large errors weigh less, and the "
        "gradient does not shrink as the fit gets better.",
        ways=3,
        choice="square",
    ),
    Mistake(
        "summed-before-squaring",
        "You added the errors up before squaring them.",
        "Errors of opposite sign then cancel, and a bad reconstruction can have a loss of 0.",
        ways=3,
        choice="square",
    ),
    LAST_TANH_ADDED,
    LAST_TANH_MISSING,
    DEPTH_FIXED,
)
def _(slip: Slip, x: Tensor, encoder: Network, decoder: Network) -> Tensor:
    codes = run(slip, x, encoder, bend_last=not slip["last-tanh-missing"])
    errors = x - run(slip, codes, decoder, bend_last=bool(slip["last-tanh-added"]))
    errors = [errors, errors.sum(), errors.sum(1), errors.sum(0)][slip["summed-before-squaring"]]
    squares = errors.square()
    terms = [squares, squares.sum().sqrt(), squares.sum(-1).sqrt(), errors.abs()]
    divisor = [1, x.numel(), *x.shape][slip["mean-not-sum"]] * (1 + slip["half-factor"])
    return terms[slip["not-squared"]].sum() / divisor
