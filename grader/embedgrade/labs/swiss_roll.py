"""The lab `swiss-roll`: a code of two numbers, flat or bent."""

import math
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor

from embedgrade.labs.bench import Bench
from embedgrade.labs.page import Page, Picture, Section, Table
from embedgrade.labs.pictures import curves, picture

STEPS = 8_000
_POINTS = 1_500
_BATCH = 128
_WIDTHS = [3, 48, 48, 2]
_NEIGHBOURS = 10

Network = list[tuple[Tensor, Tensor]]


def run(bench: Bench) -> Page:
    own, generator = bench.own, torch.Generator().manual_seed(bench.options.seed)
    train, _ = swiss_roll(4 * _POINTS, generator)
    test, sheet = swiss_roll(_POINTS, generator)
    components, mean = own.principal_components(train, 2), train.mean(dim=0)
    encoder, decoder, losses = _train(bench, train, generator)
    parts = []
    with torch.no_grad():
        for x in bench.pace.steps("Coding new points", 0.2, torch.split(test, 100)):
            flat, bent = own.pca_encode(x, components, mean), own.encode(x, encoder)
            back = own.pca_decode(flat, components, mean), own.decode(bent, decoder)
            parts.append((flat, bent, *back))
    flat, bent, flat_back, bent_back = (torch.cat(part) for part in zip(*parts, strict=True))
    test, sheet = test[: len(flat)], sheet[: len(flat)]
    along = sheet[:, 0]
    flat_error, bent_error = (float(b.dist(test) ** 2 / len(test)) for b in (flat_back, bent_back))
    return Page(
        f"A flat sheet is rolled up in three dimensions. Both methods learn from {len(train):,} "
        f"points on it, and must then describe each of {len(test):,} new points by two numbers.",
        [
            Section(
                "The data",
                [
                    [_solid("The roll", test, along), _flat("The sheet, unrolled", sheet, along)],
                    "Colour shows the place along the sheet. Neither method is told it.",
                ],
            ),
            Section(
                "What comes back",
                [
                    _errors(flat_error, bent_error),
                    [
                        _solid(f"PCA: error {flat_error:.3f}", flat_back, along),
                        _solid(f"Autoencoder: error {bent_error:.3f}", bent_back, along),
                    ],
                    [
                        curves(
                            "Training the autoencoder",
                            {"": (range(len(losses)), losses)},
                            {"PCA": flat_error},
                            xlabel="steps",
                            ylabel="squared error per point",
                        )
                    ],
                ],
            ),
            _codes({"PCA": flat, "Autoencoder": bent}, test, sheet),
        ],
    )


def swiss_roll(number: int, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    """Points spread evenly over the roll, and their places on the sheet."""
    along, across = torch.rand(2, number, generator=generator)
    # The length of this spiral grows with the square of the angle.
    angle = 1.5 * math.pi * (1 + 8 * along).sqrt()
    height = 3 * (across - 0.5)
    points = torch.stack([angle * angle.cos() / 8, height, angle * angle.sin() / 8], dim=1)
    return points, torch.stack([angle**2 / 16, height], dim=1)


def _train(
    bench: Bench, points: Tensor, generator: torch.Generator
) -> tuple[Network, Network, list[float]]:
    def layer(inputs: int, outputs: int) -> tuple[Tensor, Tensor]:
        weight = torch.randn(outputs, inputs, generator=generator) / math.sqrt(inputs)
        return weight.requires_grad_(), torch.zeros(outputs, requires_grad=True)

    encoder, decoder = ([layer(*p) for p in pairwise(w)] for w in (_WIDTHS, _WIDTHS[::-1]))
    optimizer = torch.optim.Adam([p for pair in encoder + decoder for p in pair], fused=True)
    losses = []
    for step in bench.pace.steps("Training the autoencoder", 0.75, range(STEPS)):
        optimizer.param_groups[0]["lr"] = 0.008 * (1 - step / STEPS)
        batch = points[torch.randint(len(points), (_BATCH,), generator=generator)]
        optimizer.zero_grad()
        loss = bench.own.reconstruction_loss(batch, encoder, decoder)
        loss.backward()
        optimizer.step()
        losses.append(loss.item() / _BATCH)
    return encoder, decoder, losses


def _errors(flat: float, bent: float) -> str:
    verdict = (
        f"The autoencoder can bend, and its squared error per point is {bent / flat:.0%} of PCA's."
        if bent < flat
        else "The autoencoder can bend, but in this run it has not learned enough to beat PCA."
    )
    return f"PCA can only press the roll onto a plane. {verdict}"


def _codes(codes: dict[str, Tensor], points: Tensor, sheet: Tensor) -> Section:
    spaces = {**codes, "The three coordinates, uncoded": points}
    near = {name: _neighbours_kept(space, sheet) for name, space in spaces.items()}
    far = {name: _distance_correlation(space, sheet) for name, space in spaces.items()}
    unrolled = far["Autoencoder"] > 0.9
    return Section(
        "What the codes look like",
        [
            [_flat(name, code, sheet[:, 0]) for name, code in codes.items()],
            Table(
                [
                    "",
                    f"of a point's {_NEIGHBOURS} neighbours on the sheet, kept",
                    "correlation with distances on the sheet",
                ],
                [[name, f"{near[name]:.0%}", f"{far[name]:.2f}"] for name in spaces],
            ),
            f"Unrolling the sheet would score 100% and 1.00. The autoencoder's code "
            f"{'comes close to that' if unrolled else 'does not unroll it'}, and keeps "
            f"{'more' if near['Autoencoder'] > near['PCA'] else 'no more'} neighbours than PCA's. "
            "Its loss asks only that the decoder can undo the code, and says nothing of distances: "
            "a good copy need not be a good map.",
        ],
    )


def _neighbours_kept(space: Tensor, sheet: Tensor) -> float:
    ours, true = (
        torch.cdist(x, x).topk(_NEIGHBOURS + 1, largest=False).indices[:, 1:]
        for x in (space, sheet)
    )
    return float((ours[:, :, None] == true[:, None]).any(dim=2).float().mean())


def _distance_correlation(space: Tensor, sheet: Tensor) -> float:
    return float(torch.stack([torch.pdist(space), torch.pdist(sheet)]).corrcoef()[0, 1])


def _dots(panel: Any, points: Tensor, colours: Tensor) -> None:
    panel.scatter(*points.T, c=colours, cmap="viridis", s=7, linewidths=0, rasterized=True)


def _flat(title: str, points: Tensor, colours: Tensor) -> Picture:
    return picture(
        title, lambda panel: _dots(panel, points, colours), aspect="equal", adjustable="datalim"
    )


def _solid(title: str, points: Tensor, colours: Tensor) -> Picture:
    def draw(panel: Any) -> None:
        _dots(panel, points, colours)
        panel.view_init(elev=12, azim=-72)
        panel.set_box_aspect((1, 1, 1), zoom=1.35)
        panel.set_axis_off()

    limits: dict[str, Any] = dict.fromkeys(["xlim", "ylim", "zlim"], (-1.8, 1.8))
    return picture(title, draw, solid=True, **limits)
