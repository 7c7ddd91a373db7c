"""Checks and mistakes for exercise 5."""

import math
from collections.abc import Iterator

import torch
from msgspec.structs import replace
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

UNCAPPED = Mistake(
    "uncapped",
    "Your weight keeps growing past x_max.",
    "The cap at 1 is what stops a few pairs such as 'of the' from outweighing all the rest.",
)
PARAMETERS_IGNORED = Mistake(
    "parameters-ignored",
    "You used the default x_max or alpha, whatever was passed.",
    "100 and 0.75 suit a corpus of billions of words. A small one needs other values.",
    ways=3,
)

cooccurrence = Function("cooccurrence", points=4)


def text(draw: Draw, pattern: str) -> tuple[list[list[str]], dict[str, int]]:
    """A letter of `pattern` stands for a word, `?` for an unknown one, and `|` ends a sentence."""
    letters = sorted(set(pattern) - set("?|"))
    vocabulary = letters if draw.tiny else draw.words(len(letters) + 1)
    words = dict(zip(letters, vocabulary, strict=False))
    sentences = [[words.get(letter, "?") for letter in part] for part in pattern.split("|")]
    return sentences, draw.stoi(vocabulary)


def prose(draw: Draw, length: int) -> str:
    return "".join(draw.choices("aabbcde", k=length))


@cooccurrence.check("Counts each pair within the window, in both directions", 4, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield (
        Given(*text(draw, "abcd"), 2)
        if draw.tiny
        else Given(*text(draw, "abcdefgh"), *draw.sizes(3))
    )


@cooccurrence.check("Repeated words and repeated pairs all count", 3, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*text(draw, "aabab" if draw.tiny else prose(draw, 14)), *draw.sizes(1), False)


cooccurrence.check_docstring()


@cooccurrence.check("An unknown word adds nothing, but keeps its position", 2, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*text(draw, "ab?c" if draw.tiny else f"?{prose(draw, 4)}?b??{prose(draw, 3)}"), 2)


@cooccurrence.check("No pair crosses a sentence", 2, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    pattern = "ab||c|ba" if draw.tiny else f"{prose(draw, 5)}||c|{prose(draw, 4)}"
    yield Given(*text(draw, pattern), 3 if draw.tiny else draw.randint(12, 20))


@cooccurrence.check("Harmonic counts add 1/distance", 4, edge=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    pattern = "abcb" if draw.tiny else f"{prose(draw, 9)}?{prose(draw, 3)}"
    yield Given(*text(draw, pattern), 2 if draw.tiny else draw.randint(3, 8), True)


@cooccurrence.check("Works for one word, and when there is no pair", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*text(draw, "aa"), 5)
    yield Given(*text(draw, "a|?b"), 1, note="no word has a known neighbour")


cooccurrence.check_no_memory(lambda draw: Given(*text(draw, f"abcde{prose(draw, 5)}"), 2, False))
cooccurrence.check_conventions(1, "dense")


@cooccurrence.mistakes(
    Mistake(
        "one-triangle",
        "You counted each pair in one direction only.",
        "If b is near a, then a is near b. With half the entries, a word's row misses the company "
        "that it keeps on one side.",
        ways=6,
        choice="directions",
    ),
    Mistake(
        "double-counted",
        "You counted every pair twice.",
        "Looking both ways already visits (a, b) and (b, a). Adding to both entries on each visit "
        "doubles every count, which moves the weights and the cap.",
        choice="directions",
    ),
    Mistake(
        "presence-only",
        "You recorded whether a pair occurs, not how often.",
        "GloVe fits the logarithms of the counts, and the log of 1 is 0 for every pair.",
    ),
    shared.SAME_WORD_SKIPPED,
    replace(shared.CENTER_PAIRED, ways=2),
    shared.RIGHT_SIDE_SHORT,
    shared.UNKNOWN_CLOSES_GAP,
    shared.CROSSES_SENTENCES,
    Mistake(
        "harmonic-ignored",
        "You ignored `harmonic`.",
        "With it, a pair at distance d adds 1/d, since far words say less about each other; "
        "without it, every pair adds 1.",
        ways=2,
        choice="harmonic",
    ),
    Mistake(
        "integer-truncation",
        "Your fractional counts were cut down to integers.",
        "An integer tensor, or //, turns 1/2 and 1/3 into 0, so distant words count for nothing.",
        ways=2,
        choice="harmonic",
    ),
)
def _(
    slip: Slip,
    sentences: list[list[str]],
    stoi: dict[str, int],
    window: int,
    harmonic: bool = False,
) -> Tensor:
    rows, half = [[0.0] * len(stoi) for _ in stoi], slip["one-triangle"]
    left, right = window * (half in (0, 2, 3, 4)), window * (half != 2)
    for sentence in shared.as_windowed(slip, sentences, stoi):
        for i, word in enumerate(sentence):
            for other, offset in shared.neighbours(slip, sentence, i, left, right):
                if word in stoi and other in stoi:
                    fades = [harmonic, False, True][slip["harmonic-ignored"]]
                    weight = slip["center-paired"] if not offset else 1 / abs(offset) ** fades
                    weight = int(weight) if slip["integer-truncation"] == 1 else weight
                    ids = [stoi[word], stoi[other]]
                    a, b = sorted(ids, reverse=half == 6) if half >= 5 else ids
                    rows[a][b] = weight + (0 if slip["presence-only"] else rows[a][b])
    counts = torch.tensor(rows) * (1 + slip["double-counted"])
    counts = counts.triu() if half == 3 else counts.tril() if half == 4 else counts
    return counts.floor() if slip["integer-truncation"] == 2 else counts


glove_weight = Function("glove_weight", points=2)
glove_weight.check_docstring()


@glove_weight.check("Rises as (x / x_max) ** alpha below x_max", 4, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(draw.ids(200, *draw.sizes(3)) / 2)


@glove_weight.check("Is 0 at zero, and 1 from x_max on", 3, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(torch.tensor([0, draw.randint(1, 99), 100, draw.randint(101, 400), 5000]))


@glove_weight.check("Uses the x_max and alpha that it is given", 3, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    counts = draw.ids(80, *draw.sizes(2, 3)) / 4
    counts[0, 0], counts[-1, -1] = 0.25, 150
    yield Given(counts, float(draw.randint(5, 15)), draw.number(0.2, 0.6))


@glove_weight.check("Takes counts of any shape, and any x_max", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(draw.ids(99, 2, 1, 2), 200.0, 2.0)
    yield Given(draw.ids(99) + 0.5, note="a 0-dim tensor")
    yield Given(torch.tensor([1, draw.randint(3, 9)]), 2.5, note="a fractional x_max")


glove_weight.check_no_memory(lambda draw: Given(draw.ids(99, 3), 50.0, 0.5))
glove_weight.check_conventions(2)


def weight(slip: Slip, counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    ignored = slip["parameters-ignored"]
    x_max, alpha = 100 if ignored in (1, 2) else x_max, 0.75 if ignored in (1, 3) else alpha
    early = slip.get("power-before-ratio")
    rising = counts**alpha / x_max if early else (counts / x_max) ** alpha
    capped = rising.where(counts < x_max, 1) if early == 2 else rising.clamp(max=1)
    return rising if slip["uncapped"] else capped


glove_weight.mistakes(
    UNCAPPED,
    PARAMETERS_IGNORED,
    Mistake(
        "power-before-ratio",
        "You raised the count to the power before dividing by x_max.",
        "The power applies to the whole ratio, so that the weight reaches 1 exactly at x_max.",
        ways=2,
    ),
)(weight)


glove_loss = Function(
    "glove_loss",
    points=6,
    differentiate=("word_table", "context_table", "word_bias", "context_bias"),
)
glove_loss.check_docstring()


def model(draw: Draw, vocab: int, dim: int) -> list[Tensor]:
    tables = [draw.floats(vocab, dim), draw.floats(vocab, dim)]
    return [*tables, draw.floats(vocab), draw.floats(vocab)]


def dense(draw: Draw, vocab: int = 2, dim: int = 3) -> Given:
    counts = draw.ids(99, vocab, vocab) + 1
    counts[0, -1] += 100
    return Given(*model(draw, vocab, dim), counts)


@glove_loss.check("Is the weighted sum of squared errors against log X", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield dense(draw, *draw.sizes(2, 3))


@glove_loss.check("Uses x_max and alpha, and takes fractional counts", 3, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim = draw.sizes(2, 3)
    counts = (draw.ids(40, vocab, vocab) + 1) / 4
    counts[0, 1], counts[1, 0] = 0.25, 12
    yield Given(*model(draw, vocab, dim), counts, float(draw.randint(3, 8)), draw.number(0.2, 0.6))


@glove_loss.check("Zero counts touch neither value nor gradient", 4, trap="zeros-included")
def _(draw: Draw) -> Iterator[Given]:
    vocab, dim = draw.sizes(3, 2) if draw.tiny else (7, 10)
    counts = (draw.ids(30, vocab, vocab) + 1).triu().roll(1, 0)
    counts[0] = 0
    yield Given(*model(draw, vocab, dim), counts, 10.0, note="some counts are zero")
    yield Given(*model(draw, vocab, dim), counts / 8, 2.0, 0.1, note="some counts are zero")


glove_loss.check_gradient(4)
shared.check_sizes(glove_loss, dense, V=(2, 3), D=(3, 35))
glove_loss.check_no_memory(dense)
glove_loss.check_conventions()


@glove_loss.mistakes(
    Mistake(
        "mean-not-sum",
        "You averaged over the entries instead of summing.",
        "GloVe's objective is a sum. A mean shrinks every word's gradient as the matrix grows.",
        ways=2,
    ),
    Mistake(
        "half-factor",
        "You halved the loss.",
        "Stanford's GloVe code does, to cancel the 2 in the gradient. Here the docstring decides, "
        "with the paper: 'no factor ½'.",
    ),
    Mistake(
        "log-plus-one",
        "You fitted log(1 + X) instead of log X.",
        "The shift avoids log 0, but bends every target, small counts most. Differences of logs "
        "are then no longer ratios of counts. Leave the zeros out instead.",
    ),
    Mistake(
        "log-added",
        "You added log X instead of subtracting it.",
        "The error is the prediction minus the target. With a plus, the more often two words meet, "
        "the further apart they are pushed.",
    ),
    Mistake(
        "log-base",
        "Your logarithm is not the natural one.",
        "Another base rescales every target, and exp(score) no longer estimates the count.",
        ways=2,
    ),
    Mistake(
        "zeros-included",
        "Zero counts put a NaN into your value or gradient.",
        "log 0 is −inf, and 0 · inf is NaN. Masking afterwards can rescue the value but not the "
        "gradient, which still passes through the infinity. A zero must never reach the log.",
        ways=0,
        symptoms=("nan", "gradient-nan"),
    ),
    Mistake(
        "biases-missing",
        "You left out a bias, or both.",
        "The biases absorb how frequent each word is. Without them, the vectors have to spend a "
        "direction on frequency.",
        ways=3,
        choice="biases",
    ),
    Mistake(
        "bias-axis",
        "A bias runs along the wrong axis.",
        "A (V,) vector broadcasts along the columns of a (V, V) matrix. The word bias belongs to "
        "the rows, and the context bias to the columns.",
        ways=3,
        choice="biases",
    ),
    Mistake(
        "weight-missing",
        "You left out the weight f(X).",
        "Then a pair seen once, which is mostly noise, counts as much as one seen a hundred times.",
        choice="weight",
    ),
    Mistake(
        "weight-squared",
        "Your weight is inside the square.",
        "That weights each error by f(X)², so rare pairs all but vanish from the loss.",
        choice="weight",
    ),
    shared.ONE_TABLE,
    PARAMETERS_IGNORED,
    UNCAPPED,
)
def _(
    slip: Slip,
    words: Tensor,
    contexts: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    *parameters: float,
) -> Tensor:
    words, contexts = shared.tables(slip, words, contexts)
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    row, column = [(i, j), (j, j), (i, i), (j, i)][slip["bias-axis"]]
    has_word, has_context = [(1, 1), (0, 0), (0, 1), (1, 0)][slip["biases-missing"]]
    biases = has_word * word_bias[row] + has_context * context_bias[column]
    target = (x + slip["log-plus-one"]).log() / math.log([math.e, 10, 2][slip["log-base"]])
    errors = (words[i] * contexts[j]).sum(dim=1) + biases - (-1) ** slip["log-added"] * target
    weights = weight(slip, x, *parameters) ** (1 + slip["weight-squared"] - slip["weight-missing"])
    divisor = [1, len(x), counts.numel()][slip["mean-not-sum"]] * (1 + slip["half-factor"])
    return torch.sum(weights * errors**2) / divisor
