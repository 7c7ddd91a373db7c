"""Checks and mistakes for exercise 2."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

import torch
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

Sentences = list[list[str]]

build_vocab = Function("build_vocab", points=3)


def corpus(draw: Draw, counts: dict[str, int]) -> Sentences:
    """Sentences in which the words have these counts, and first occur in this order."""
    rest = [word for word, count in counts.items() for _ in range(count - 1)]
    draw.shuffle(rest)
    return [list(counts), [], rest[: len(rest) // 2], rest[len(rest) // 2 :]]


def without_ties(draw: Draw) -> Sentences:
    first, second, third, *more = sorted(draw.words(3 if draw.tiny else 6))
    counts = {third: 2, first: 1, second: 4}
    if more:
        counts |= {first.title(): 3, f"{more[0]}.": 5, more[1]: draw.randint(6, 12)}
    return corpus(draw, counts)


@build_vocab.check("Numbers the words by falling count", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(without_ties(draw))


build_vocab.check_docstring()


@build_vocab.check("Keeps the words that reach min_count, and no others", 3, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(without_ties(draw), 2 if draw.tiny else draw.randint(3, 4))


@build_vocab.check("Equal counts come in sorted order", 3, trap="ties-unsorted", rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    a, b, c, d, e = sorted(draw.words(5))
    counts = {b: 2, c: 2, a: 2}
    if not draw.tiny:
        counts |= {e: 3, d.title(): 2, d: 3, a * 2: 2}
        for word in draw.words(30)[len(counts) :]:  # an unstable sort seems stable on a short list
            counts.setdefault(word, draw.randint(1, 3))
    yield Given(corpus(draw, counts), note="words with equal counts")


@build_vocab.check("Works for a single word", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given([[" ".join(draw.words(2))]], note="a word that holds a space")


build_vocab.check_no_memory(lambda draw: Given(without_ties(draw), 1))
build_vocab.check_conventions()


@build_vocab.mistakes(
    Mistake(
        "min-count-strict",
        "You dropped the words that occur exactly min_count times.",
        "'At least' includes the threshold. With the default of 1, a strict comparison throws away "
        "every word that occurs once, which is about half of a real vocabulary.",
    ),
    Mistake(
        "ties-unsorted",
        "Words with equal counts are not in sorted order.",
        "Without a rule for ties, IDs depend on the order of the text or of a set. The same "
        "corpus, shuffled, would then not fit a saved table.",
        ways=0,
        symptoms=("value",),
    ),
    Mistake(
        "not-by-count",
        "Your IDs do not run from the most frequent word down.",
        "Ordering by falling count is what lets you cut a vocabulary to its first n rows.",
        ways=3,
    ),
    Mistake(
        "counted-per-sentence",
        "You counted a word at most once per sentence.",
        "That is its document frequency. The noise distribution and subsampling need the number of "
        "occurrences.",
    ),
)
def _(slip: Slip, sentences: Sentences, min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    counted = map(dict.fromkeys, sentences) if slip["counted-per-sentence"] else sentences
    seen = Counter(itertools.chain.from_iterable(counted))
    kept = [word for word in seen if seen[word] >= min_count + slip["min-count-strict"]]
    falling, rising = (sorted(sorted(kept), key=lambda w: sign * seen[w]) for sign in (-1, 1))
    words = [falling, kept, sorted(kept), rising][slip["not-by-count"]]
    return {word: i for i, word in enumerate(words)}, torch.tensor([seen[word] for word in words])


context_pairs = Function("context_pairs", points=7)


def pairs_from(draw: Draw, pattern: str, window: int, repeats: int = 0, note: str = "") -> Given:
    """A letter of `pattern` stands for a word, `?` for an unknown one, and `|` ends a sentence."""
    # With window 1 there is one right result. More draws serve only to name a wrong radius.
    # The examples test the law in full. On secret input a quarter of the draws confirms it.
    repeats = (repeats or 24) if draw.tiny else max(2, repeats // 4)
    letters = sorted(set(pattern) - set("?|"))
    words = dict(zip(letters, letters if draw.tiny else draw.words(len(letters)), strict=True))
    sentences = [[words.get(letter, "?") for letter in part] for part in pattern.split("|")]
    stoi = {w: i for i, w in enumerate(letters)} if draw.tiny else draw.stoi([*words.values()])
    law = law_of_pairs(sentences, stoi, window)
    return Given(
        *(sentences, stoi, window, draw.rng()),
        note=note,
        comparison="draws",
        data=law,
        repeats=repeats,
        tolerate="ValueError",
    )


def law_of_pairs(sentences: Sentences, stoi: dict[str, int], window: int) -> dict[str, object]:
    """For each word, the bags of contexts that it may get, and how likely each is."""
    laws = [Counter[tuple[int, ...]]({(): 1}) for _ in stoi]
    for sentence in sentences:
        for i, word in enumerate(sentence):
            if word in stoi:
                near = [(abs(i - j), stoi[w]) for j, w in enumerate(sentence) if w in stoi]
                bags = [[c for d, c in near if 0 < d <= r] for r in range(1, window + 1)]
                before = laws[stoi[word]].elements()
                laws[stoi[word]] = Counter(tuple(sorted([*a, *b])) for a in before for b in bags)
    probs = torch.zeros(len(stoi), max(map(len, laws)), dtype=torch.float64)
    options = torch.zeros(*probs.shape, len(stoi), dtype=torch.int64)
    for slot, law in enumerate(laws):
        probs[slot, : len(law)] = probs.new_tensor([ways / law.total() for ways in law.values()])
        options[slot, : len(law)] = torch.tensor(
            [[*map(bag.count, range(len(stoi)))] for bag in law]
        )
    words = {"slot": "center", "choices": [f"has radius {r + 1}" for r in range(probs.shape[1])]}
    return {"options": options, "probs": probs, "shape": None, **words}


@context_pairs.check("With window 1, pairs each word with both its neighbours", 2)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "abcd" if draw.tiny else "abcdefg"[: draw.randint(5, 7)], 1)


@context_pairs.check("No pair crosses a sentence", 1, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "abc||d|ef", 1)


@context_pairs.check("An unknown word is skipped, but keeps its position", 2, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "ab?cd" if draw.tiny else "?ab??cd?e", 1)


@context_pairs.check("Repeated words and repeated pairs all count", 2, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "caabad", 1)


@context_pairs.check("Each center draws one radius, uniformly and independently", 6, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "abcdef|ghijkl", 3, 120)


@context_pairs.check("Wider windows keep to the same rules", 3, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "ab?ca|dde|dde", 2, 100)
    yield pairs_from(draw, "abcd", draw.randint(10, 14), 100, "a window wider than the sentence")
    yield pairs_from(draw, "abcdefghijklmnop", 8, 15)


@context_pairs.check("Raises ValueError when a draw gives no pair", 1, trap="no-error-when-empty")
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "a", 2, 2, "no word has a neighbour")
    yield pairs_from(draw, "?a?||?", 3, 2, "no word has a known neighbour")


@context_pairs.check("Raises it for the draw, not for the sentences", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield pairs_from(draw, "a??b", 3, 100, "only a radius of 3 gives a pair")


context_pairs.check_rules("Equal generator states give equal pairs", 2, "replays")
context_pairs.check_no_memory(lambda draw: pairs_from(draw, "".join(draw.sample("abcd", 4)), 1, 2))
context_pairs.check_conventions()


@context_pairs.mistakes(
    Mistake(
        "fixed-radius",
        "You used the full window for every center.",
        "Drawing the radius is how word2vec weights by distance: a next-door word is always "
        "included, and the farthest only once in `window` times.",
        choice="draws",
    ),
    Mistake(
        "radius-per-pair",
        "You drew a new radius for each side or each candidate.",
        "One radius serves a center's whole window. With several, a far word can be included while "
        "a nearer one, or its mirror image, is not.",
        ways=2,
        choice="draws",
    ),
    Mistake(
        "radius-shared",
        "You drew one radius for a whole sentence or call.",
        "Each center needs a draw of its own. A shared one makes all windows wide or narrow "
        "together, so one pass over the text sees only one width.",
        ways=2,
        choice="draws",
    ),
    Mistake(
        "radius-never-max",
        "Your radius never reaches `window`.",
        "randrange and range leave out their upper end, so the farthest words are never contexts.",
        ways=2,
    ),
    Mistake(
        "radius-zero",
        "Your radius can be 0.",
        "Such a center gets no context at all, and even next-door words are sometimes left out. "
        "The radius starts at 1.",
    ),
    shared.RIGHT_SIDE_SHORT,
    Mistake(
        "wraps-around",
        "You paired the start of a sentence with its end.",
        "A negative index does not fail in Python: it counts from the end. The window has to stop "
        "at the sentence's edges.",
        ways=2,
        choice="edges",
    ),
    shared.CENTER_PAIRED,
    shared.SAME_WORD_SKIPPED,
    Mistake(
        "edges-skipped",
        "Words near the ends of a sentence are never centers.",
        "They have a shorter window on one side, not none. In short sentences, skipping them "
        "throws away most of the text.",
        ways=2,
        choice="edges",
    ),
    shared.UNKNOWN_CLOSES_GAP,
    shared.CROSSES_SENTENCES,
    Mistake(
        "pairs-deduplicated",
        "You removed repeated pairs.",
        "How often a pair occurs is the very thing that the model learns from.",
        ways=2,
    ),
    Mistake(
        "no-error-when-empty",
        "You returned an empty list where ValueError is due.",
        "The mean loss over no pairs is NaN, which would surface far from its cause.",
        ways=0,
        symptoms=("not-raised",),
    ),
)
def _(
    slip: Slip, sentences: Sentences, stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    low = 1 - slip["radius-zero"]
    high = [window, window - 1, max(low, window - 1)][slip["radius-never-max"]]

    def radius() -> int:
        return window if slip["fixed-radius"] else rng.randint(low, high)

    pairs: list[tuple[int, int]] = []
    for_call = radius()
    for sentence in shared.as_windowed(slip, sentences, stoi):
        for_sentence = radius()
        for i, center in enumerate(sentence):
            left = [radius(), for_sentence, for_call][slip["radius-shared"]]
            margin = [0, window, left][slip["edges-skipped"]]
            if center not in stoi or not margin <= i < len(sentence) - margin:
                continue
            left, right = [(left, left), (left, radius()), (window, window)][
                slip["radius-per-pair"]
            ]
            before = sentence * bool(slip["wraps-around"])
            after = sentence * (slip["wraps-around"] == 2)
            around = shared.neighbours(
                slip, before + sentence + after, len(before) + i, left, right
            )
            found = [
                (stoi[center], stoi[word])
                for word, offset in around
                if word in stoi and (slip["radius-per-pair"] < 2 or abs(offset) <= radius())
            ]
            pairs += set(found) if slip["pairs-deduplicated"] == 2 else found
    if not pairs:
        raise ValueError
    return list(set(pairs)) if slip["pairs-deduplicated"] == 1 else pairs


inclusion_probability = Function("inclusion_probability", points=1)
inclusion_probability.check_docstring()


@inclusion_probability.check("Falls in equal steps from 1 to 1/window", 6, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    window = 5 if draw.tiny else draw.randint(6, 30)
    for distance in (1, draw.randint(2, window - 1), window):
        yield Given(distance, window)


@inclusion_probability.check("Is 0 beyond the window", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    (window,) = draw.sizes(2)
    for distance in (window + 2, window + 1, window + draw.randint(3, 20)):
        yield Given(distance, window)


@inclusion_probability.check("Works for a window of 1", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(1, 1)
    yield Given(2, 1)


inclusion_probability.check_rules("Returns a Python number", 1, "types")


@inclusion_probability.mistakes(
    Mistake(
        "off-by-one",
        "Your count of radii is off by one.",
        "Every radius reaches distance 1, so that probability is exactly 1, and exactly one radius "
        "of the `window` reaches the farthest word.",
        ways=4,
    ),
    Mistake(
        "not-clamped",
        "Your probability is negative beyond the window.",
        "The formula holds only up to `window`. No radius reaches further, so there it is 0.",
    ),
)
def _(slip: Slip, distance: int, window: int) -> float:
    reaching = window - distance + 1
    ways = [reaching, reaching - 1, reaching + 1, reaching * window / (window + 1)]
    share = [*ways, reaching * (distance != window)][slip["off-by-one"]] / window
    return share if slip["not-clamped"] else max(0, share)


noise_distribution = Function("noise_distribution", points=2)
noise_distribution.check_docstring()


def word_counts(draw: Draw) -> Tensor:
    """Unequal and in no order, with a word that occurs once and one that is very common."""
    middle = draw.sample(range(2, 60), 1 if draw.tiny else draw.randint(4, 7))
    return torch.tensor([middle[0], 1, *middle[1:], draw.randint(100, 900), 60])


@noise_distribution.check("Is proportional to counts ** 0.75, and sums to 1", 4, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(word_counts(draw))


@noise_distribution.check("Uses the power that it is given", 4, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(word_counts(draw).float(), draw.number(0.2, 0.6))
    yield Given(word_counts(draw), 1.0)
    yield Given(word_counts(draw), 0.0)


@noise_distribution.check("Takes fractional counts, and a single word", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(word_counts(draw) / 8)
    yield Given(word_counts(draw)[:1], note="V = 1")


noise_distribution.check_no_memory(lambda draw: Given(word_counts(draw), 0.5))
noise_distribution.check_conventions()


@noise_distribution.mistakes(
    Mistake(
        "not-normalised",
        "Your probabilities do not sum to 1.",
        "A power changes the total, so the division has to come last, and by the sum of the "
        "powers.",
        ways=4,
    ),
    Mistake(
        "power-ignored",
        "You left out the power.",
        "With raw frequencies, a few words such as 'the' take most of the draws, and rare words "
        "are hardly ever negatives.",
        choice="power",
    ),
    Mistake(
        "power-hard-coded",
        "You always use the power 0.75.",
        "That is only the default. A power of 1 gives raw frequencies, and 0 uniform noise.",
        choice="power",
    ),
    Mistake(
        "order-lost",
        "You sorted the counts.",
        "Entry i must belong to word i. Sorted, each probability goes to another word.",
        ways=2,
    ),
)
def _(slip: Slip, counts: Tensor, power: float = 0.75) -> Tensor:
    power = 1 if slip["power-ignored"] else 0.75 if slip["power-hard-coded"] else power
    counts = (
        counts.sort(descending=slip["order-lost"] == 1).values if slip["order-lost"] else counts
    )
    weights, total = counts**power, counts.sum()
    divisors = [weights.sum(), total**0, total**power, total, weights.double().norm()]
    return weights / divisors[slip["not-normalised"]]


sample_negatives = Function("sample_negatives", points=3)


def draws_from(draw: Draw, weights: list[int], shape: tuple[int, int], repeats: int) -> Given:
    """The weights sum to a power of two, so that float32 holds every partial sum exactly."""
    weights = weights if draw.tiny else draw.sample(weights, len(weights))
    probs = torch.tensor(weights) / sum(weights)
    slots = shape[1] if repeats == 1 else shape[0] * shape[1]  # in one large call, rows are trials
    options = torch.eye(len(probs), dtype=torch.int64).expand(slots, -1, -1)
    law = {"options": options, "probs": probs.double().expand(slots, -1), "shape": list(shape)}
    return Given(probs, *shape, draw.generator(), comparison="draws", data=law, repeats=repeats)


@sample_negatives.check("All B·K draws follow probs, independently", 6)
def _(draw: Draw) -> Iterator[Given]:
    yield draws_from(draw, [9, 1, 2, 4], (2, 2), 150 if draw.tiny else 30)


@sample_negatives.check("A large batch follows probs closely", 4, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield draws_from(draw, [2, 17, 1, 4, 8], (1000 if draw.tiny else 270, 3), 1)


@sample_negatives.check("Draws rare words, but no word of probability 0", 2, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield draws_from(draw, [0, 3, 0, 1, 0], (20, 7), 1)
    yield draws_from(draw, [1] * 32 + [224], (150 if draw.tiny else 40, 5), 1)


@sample_negatives.check("Works when a size is 1", 1, hidden=True, trap="squeeze")
def _(draw: Draw) -> Iterator[Given]:
    yield draws_from(draw, [1, 2, 1], (1, 2), 2)
    yield draws_from(draw, [1, 2, 1], (2, 1), 2)
    yield draws_from(draw, [1], (1, 1), 2)


sample_negatives.check_rules("Equal generator states give equal draws", 2, "replays")
sample_negatives.check_conventions()


@sample_negatives.check("Keeps nothing from an earlier call", 1, hidden=True, trap="stale-cache")
def _(draw: Draw) -> Iterator[Given]:
    given = draws_from(draw, [0, 0, 1], (2, 2), 2)
    given.earlier = (0.5 - torch.as_tensor(given.arguments[0]) / 2, 2, 2, draw.generator())
    given.note = "a tensor that an earlier call got with other contents"
    yield given


@sample_negatives.mistakes(
    Mistake(
        "without-replacement",
        "You drew without replacement.",
        "Then the draws depend on each other, frequent words come too seldom, and there cannot be "
        "more draws than words. A negative may repeat.",
        ways=2,
    ),
    Mistake(
        "uniform-noise",
        "You drew every ID equally often.",
        "Negatives must follow probs. Uniform ones are mostly rare words, which are too easy to "
        "tell from a real context.",
    ),
    Mistake(
        "rows-shared",
        "Every row of your batch has the same negatives.",
        "Each pair needs K draws of its own. Shared ones touch only K rows of the table per step, "
        "and their noise does not average out over the batch.",
    ),
    Mistake(
        "last-id-never-drawn",
        "The last ID is never drawn.",
        "A bound is off by one, so that word is never pushed away from anything.",
        ways=4,
    ),
)
def _(slip: Slip, probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    probs = torch.ones_like(probs) if slip["uniform-noise"] else probs
    lost, rows = slip["last-id-never-drawn"], 1 if slip["rows-shared"] else batch_size
    shape = (1, rows * k) if slip["without-replacement"] == 2 else (rows, k)
    weights = (probs[:-1] if lost == 1 else probs).expand(shape[0], -1)
    ids = weights.multinomial(shape[1], not slip["without-replacement"], generator=generator)
    last = len(probs) - 1
    ids = [ids, ids, ids.clamp(max=last - 1), (ids - 1).clamp(min=0), ids * (ids < last)][lost]
    return ids.view(rows, k).expand(batch_size, k)


keep_probability = Function("keep_probability", points=2)
keep_probability.check_docstring()


@keep_probability.check("Keeps a frequent word with probability sqrt(threshold / f)", 6, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    counts = word_counts(draw) + 20
    yield Given(counts, 0.01 if draw.tiny else draw.number(0.001, 0.009))
    yield Given(counts.float() / 8, 1e-5)


@keep_probability.check("Always keeps a rare word", 3, hidden=True, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(word_counts(draw), 0.1 if draw.tiny else draw.number(0.02, 0.2))
    yield Given(word_counts(draw) / 64, 0.125)
    if not draw.tiny:
        yield Given(torch.cat([word_counts(draw), torch.tensor([2, 900])]), 0.001)


@keep_probability.check("Stays right for a corpus of millions", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(torch.tensor([draw.randint(11, 15), 9_000_000, 999_000]), 1e-6)


@keep_probability.check("Works for a single word", 1, hidden=True, trap="squeeze")
def _(draw: Draw) -> Iterator[Given]:
    yield Given(word_counts(draw)[:1], draw.number(0.1, 0.9), note="V = 1")


keep_probability.check_no_memory(lambda draw: Given(word_counts(draw), 0.01))
keep_probability.check_conventions()


@keep_probability.mistakes(
    Mistake(
        "discard-probability",
        "You returned the probability of discarding.",
        "The word2vec paper states the rule that way round, but the docstring asks for the chance "
        "that an occurrence is kept: low for frequent words, and 1 for rare ones.",
    ),
    Mistake(
        "not-clamped",
        "Your result leaves the range from 0 to 1 for rare words.",
        "Below the threshold the square root exceeds 1, and is no probability. Such words are "
        "simply always kept.",
    ),
    Mistake(
        "raw-counts",
        "You compared the threshold with raw counts.",
        "The threshold is a share of the corpus. Against raw counts nearly everything is dropped, "
        "and the more so the larger the corpus.",
    ),
    Mistake(
        "word2vec-c-formula",
        "You added threshold / f to the square root.",
        "That is what word2vec.c and gensim do, and it keeps a little more. Here the docstring "
        "decides, with the paper's 'min(1, sqrt(threshold / f))'.",
    ),
)
def _(slip: Slip, counts: Tensor, threshold: float) -> Tensor:
    ratio = threshold / (counts if slip["raw-counts"] else counts / counts.sum())
    keep = ratio.sqrt() + ratio * slip["word2vec-c-formula"]
    keep = keep if slip["not-clamped"] else keep.clamp(max=1)
    return 1 - keep if slip["discard-probability"] else keep
