"""Matplotlib figures as inline SVG that suits a light page and a dark one."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure
from torch import Tensor

from embedgrade.labs.page import Picture

BLUE, ORANGE, VIOLET, GREEN, GREY = "#2f7fd1", "#e07b00", "#a45cc4", "#1b9e77", "#8a9099"
COLOURS = [BLUE, ORANGE, VIOLET, GREEN, GREY]
INK = "#010203"  # stands for the colour of the page's text
_CURVE_POINTS = 120
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lab",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "axes.prop_cycle": f"cycler(color={[colour[1:] for colour in COLOURS]})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}

Curve = tuple[Sequence[float], Sequence[float]]


def picture(title: str, draw: Callable[[Any], object], solid: bool = False, **axes: Any) -> Picture:
    """`draw` gets the axes, which are three-dimensional if `solid`."""
    svg = io.StringIO()
    # The browser sets the text, so a glyph that matplotlib's font lacks does not matter.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(4.4, 3.2), layout="constrained")
        panel = figure.add_subplot(projection="3d" if solid else None)
        draw(panel)
        panel.set(**axes)
        if panel.get_legend_handles_labels()[0]:
            figure.legend(loc="outside upper left", ncols=2 + ("xlabel" in axes), columnspacing=1)
        figure.savefig(svg, format="svg", transparent=True, dpi=200, metadata={"Date": None})
    text = svg.getvalue()
    return Picture(title, Markup(text[text.index("<svg") :].replace(INK, "currentColor")))


def curves(
    title: str, lines: Mapping[str, Curve], levels: Mapping[str, float], **axes: Any
) -> Picture:
    """Smoothed lines that keep their first point, and dashed `levels` to compare them with."""

    def draw(panel: Any) -> None:
        for name, (x, y) in lines.items():
            panel.plot(_smooth(x), _smooth(y), label=name)
        for name, level in levels.items():
            panel.axhline(level, color=GREY, linestyle="--", linewidth=0.8)
            where = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
            panel.annotate(name, (1, level), (0, 2), ha="right", va="bottom", **where)
        panel.margins(y=0.1)

    return picture(title, draw, **axes)


def histograms(title: str, samples: Mapping[str, Tensor], **axes: Any) -> Picture:
    def draw(panel: Any) -> None:
        finite = {name: values[values.isfinite()].numpy() for name, values in samples.items()}
        everything = np.concatenate(list(finite.values())).astype(float)
        bins = np.histogram_bin_edges(everything, 50, axes.get("xlim"))
        for name, values in finite.items():
            panel.hist(values, bins, density=True, histtype="stepfilled", alpha=0.55, label=name)
        panel.spines["left"].set_visible(False)

    return picture(title, draw, yticks=[], **axes)


def label_points(panel: Any, words: Sequence[str], points: Tensor, colour: str) -> None:
    panel.scatter(*points.T, s=16, color=colour)
    for word, point in zip(words, points.tolist(), strict=True):
        panel.annotate(word, point, (3, 3), textcoords="offset points")
    panel.margins(0.12)


def _smooth(values: Sequence[float]) -> list[float]:
    pieces = np.array_split(np.array(values[1:]), _CURVE_POINTS)
    return [values[0], *(piece.mean() for piece in pieces if len(piece))]
