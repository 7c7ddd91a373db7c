"""Mistakes, inputs and checks that several exercises have in common."""

import math
from collections.abc import Callable, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip

BATCH_SUMMED = Mistake(
    "batch-summed",
    "You summed over the batch instead of averaging.",
    "The loss and its gradient then grow with the batch size, so a learning rate that suits one "
    "batch size is wrong for every other.",
)
SIGN_FLIPPED = Mistake(
    "sign-flipped",
    "The sign of the whole result is flipped.",
    "You have the log-likelihood, which is to be maximised, where its negative is asked for. An "
    "optimiser goes downhill, so it would push matching pairs apart.",
)
ONE_TABLE = Mistake(
    "one-table",
    "You took both sides of the score from one table.",
    "Each word has two vectors, one for each role. With one table the other never learns, and a "
    "word's score with itself is its squared norm, although words seldom stand next to themselves.",
    ways=2,
    choice="tables",
)
TABLES_SWAPPED = Mistake(
    "tables-swapped",
    "You swapped the two tables.",
    "The word that predicts is looked up in the first table, and the words that are predicted in "
    "the second. Swapped, the table that the caller keeps holds the other role's vectors.",
    choice="tables",
)
SOFTMAX_TWICE = Mistake(
    "softmax-twice",
    "You applied the softmax twice.",
    "cross_entropy takes raw scores and applies the softmax itself. Given probabilities, it sees "
    "scores between 0 and 1, so the loss cannot approach 0 and its gradient is nearly flat.",
)
SAME_WORD_SKIPPED = Mistake(
    "same-word-skipped",
    "You skipped neighbours that are the same word as the center.",
    "Only the center's own position is left out. The same word at another position, as in "
    "'very very good', is a real neighbour.",
    choice="center",
)
CENTER_PAIRED = Mistake(
    "center-paired",
    "You paired each position with itself.",
    "A word is not its own context. That pair occurs at every position and says nothing about "
    "the word's company.",
    choice="center",
)
RIGHT_SIDE_SHORT = Mistake(
    "right-side-short",
    "Your window is one word short on the right.",
    "A range or a slice leaves out its end, so the farthest word on the right is never reached "
    "and the window leans to the left.",
)
UNKNOWN_CLOSES_GAP = Mistake(
    "unknown-closes-gap",
    "You dropped unknown words before measuring distances.",
    "That makes neighbours of words that were apart. word2vec.c, gensim and Stanford's GloVe do "
    "close the gap, but here the docstring decides: an unknown word 'keeps its position'.",
)
CROSSES_SENTENCES = Mistake(
    "crosses-sentences",
    "Your windows run from one sentence into the next.",
    "The last word of a sentence and the first of the next are neighbours only by accident, and "
    "the sentences may come from different documents.",
)


def tables(slip: Slip, first: Tensor, second: Tensor) -> tuple[Tensor, Tensor]:
    if slip.get("tables-swapped"):
        return second, first
    return [(first, second), (first, first), (second, second)][slip["one-table"]]


def over_batch(slip: Slip, losses: Tensor) -> Tensor:
    return losses.sum() if slip["batch-summed"] else losses.mean()


def row_losses(slip: Slip, scores: Tensor, targets: Tensor) -> Tensor:
    scores = scores.softmax(dim=1) if slip["softmax-twice"] else scores
    return F.cross_entropy(scores, targets, reduction="none")


def neighbours(
    slip: Slip, sentence: list[str], i: int, left: int, right: int
) -> Iterator[tuple[str, int]]:
    """The words around position `i`, each with its offset."""
    stop = i + right + (not slip["right-side-short"])
    for j in range(max(0, i - left), min(len(sentence), stop)):
        same_word = slip["same-word-skipped"] and sentence[j] == sentence[i]
        if (j != i or slip["center-paired"]) and not same_word:
            yield sentence[j], j - i


def as_windowed(slip: Slip, sentences: list[list[str]], stoi: dict[str, int]) -> list[list[str]]:
    if slip["unknown-closes-gap"]:
        sentences = [[word for word in sentence if word in stoi] for sentence in sentences]
    if slip["crosses-sentences"]:
        sentences = [[word for sentence in sentences for word in sentence]]
    return sentences


def log_of(number: int) -> tuple[str, float]:
    return f"log {number}", math.log(number)


def rotated(draw: Draw, *tensors: Tensor) -> list[Tensor]:
    """The tensors with all their rows turned by one rotation; by a quarter turn if tiny."""
    size = tensors[0].shape[-1]
    turn = torch.eye(size).roll(1, 0) if draw.tiny else draw.rotation(size)
    if draw.tiny:
        turn[0] *= -1
    return [tensor @ turn for tensor in tensors]


def check_sizes(function: Function, inputs: Callable[..., Given], **sizes: tuple[int, int]) -> None:
    """Each size has a small value and a large one. `inputs` takes a draw and the sizes."""

    @function.check("Works for sizes from 1 up", 1, hidden=True, trap="squeeze", gradient=False)
    def _(draw: Draw) -> Iterator[Given]:
        choices = [[name] for name in sizes] + [list(sizes)] * (len(sizes) > 1)
        for ones in choices if draw.tiny else [draw.choice(choices)]:
            given = inputs(draw, *(1 if name in ones else sizes[name][0] for name in sizes))
            given.note = f"{' = '.join(ones)} = 1"
            yield given
        if not draw.tiny:
            yield inputs(draw, *(large for _, large in sizes.values()))
