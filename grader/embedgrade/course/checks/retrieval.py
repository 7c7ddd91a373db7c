"""Checks and mistakes for exercise 11."""

import math
from collections.abc import Callable, Iterator
from statistics import fmean

import torch
import torch.nn.functional as F
from msgspec.structs import replace
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

Names = list[list[str]]

average_vectors = Function("average_vectors", points=2)
average_vectors.check_docstring()


def own_words(draw: Draw, count: int) -> list[str]:
    """Words that other calls do not use, so that a cache of words shows only where it is sought."""
    number = draw.randrange(100)
    return [f"{word}{number}" for word in draw.words(count)]


def texts_from(
    draw: Draw, pattern: str = "ab|cdb", dim: int = 2, note: str = "", shuffled: bool = False
) -> Given:
    """A letter of `pattern` stands for a word, `?` for an unknown one, and `|` ends a text."""
    letters = sorted(set(pattern) - set("?|"))
    words = dict(zip(letters, own_words(draw, len(letters)), strict=True))
    texts = [[words.get(letter, "?") for letter in text] for text in pattern.split("|")]
    known = list(words.values())
    stoi = draw.stoi(known) if shuffled else {word: i for i, word in enumerate(known)}
    return Given(draw.floats(len(stoi), dim), stoi, texts, note=note)


@average_vectors.check("Is the mean of each text's rows", 7, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield texts_from(draw, "ab|cdb", 3)
    else:
        texts = (
            "".join(draw.sample("abcdefghijkl", size)) for size in draw.sample(range(2, 13), 5)
        )
        yield texts_from(draw, "|".join(texts), draw.randint(6, 9))


@average_vectors.check("An unknown word does not count at all", 3, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield texts_from(draw, "a?b|?c??d", note="unknown words")


@average_vectors.check("No word and no row is special", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    table = draw.floats(3, 2)
    table[1] = 0
    stoi, texts = {"<unk>": 0, "<pad>": 1, "fir": 2}, [["fir", "?"], ["fir", "<pad>", "<unk>"]]
    yield Given(table, stoi, texts, note="a zero row, and a vocabulary with <unk> and <pad>")


@average_vectors.check("A repeated word counts each time", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield texts_from(draw, "bacc|bcb|bcb", note="repeated words, and a repeated text")


@average_vectors.check("Finds each word's row through stoi", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    note = "the order of stoi is not that of its IDs"
    yield texts_from(draw, "ab|bc|cd", note=note, shuffled=True)
    texts = [["Ash", "fir."], ["ash", "fir."], ["Ash", "ash"]]
    yield Given(draw.floats(4, 2), {"fir": 0, "Ash": 1, "ash": 2, "fir.": 3}, texts)


@average_vectors.check("A text without a known word gets the zero vector", 2, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield texts_from(draw, "ab||cb", note="an empty text")
    yield texts_from(draw, "??|ab", 3, note="a text of unknown words")


def sized(draw: Draw, count: int, dim: int, length: int) -> Given:
    words = own_words(draw, length + 2)
    texts = [draw.sample(words[1:], length) for _ in range(count)]
    return Given(draw.floats(len(words), dim), {word: i for i, word in enumerate(words)}, texts)


def same_words(draw: Draw) -> Given:
    return Given(draw.floats(5, 2), draw.stoi(list("vwxyz")), [["y", "z"], ["x"]])


shared.check_sizes(average_vectors, sized, N=(3, 5), D=(2, 4), words=(2, 530))
average_vectors.check_no_memory(same_words)
average_vectors.check_conventions()


@average_vectors.mistakes(
    Mistake(
        "not-averaged",
        "You summed the rows, but did not divide.",
        "A sum grows with the text, so a dot product with it favours long documents.",
        choice="length",
    ),
    Mistake(
        "normalised",
        "You normalised the rows or the result.",
        "That may well be a good text vector, but it is another one: the docstring asks for the "
        "plain mean of the rows as they are.",
        ways=3,
        choice="length",
    ),
    Mistake(
        "unknown-raises",
        "An unknown word raises an exception.",
        "Real queries are full of names and typing errors. Such a word is simply left out.",
        choice="unknown",
    ),
    Mistake(
        "unknown-in-divisor",
        "You divided by the length of the text, unknown words included.",
        "Each unknown word then acts as a zero vector and shrinks the mean. It counts neither in "
        "the sum nor in the divisor.",
        choice="unknown",
    ),
    Mistake(
        "unknown-as-row-zero",
        "You gave unknown words the row 0.",
        "Some vocabularies reserve that row for them, but here it belongs to a real word, and "
        "usually to the most frequent.",
        choice="unknown",
    ),
    Mistake(
        "row-zero-skipped",
        "You skipped the word whose ID is 0.",
        "In a condition, the ID 0 is as false as None, although it belongs to a real word.",
    ),
    Mistake(
        "repeats-lost",
        "You counted a repeated word only once.",
        "A set forgets how often a word occurs, and a text that keeps returning to a word is more "
        "about it.",
    ),
    Mistake(
        "stoi-order",
        "You took the order of the dict for the order of the rows.",
        "A dict keeps the order in which it was filled. Only stoi[word] says which row is whose.",
    ),
    Mistake(
        "empty-text-nan",
        "A text without a known word gives NaN or an exception.",
        "The mean of no rows is 0/0, and one NaN spoils every ranking that it enters. Such a text "
        "may be empty, or hold only unknown words.",
        ways=4,
        choice="empty",
    ),
    Mistake(
        "empty-text-dropped",
        "A text without a known word gets no row.",
        "Every later text then moves up by one, and is returned under another's name.",
        choice="empty",
    ),
)
def _(slip: Slip, table: Tensor, stoi: dict[str, int], texts: Names) -> Tensor:
    stoi = {word: i for i, word in enumerate(stoi)} if slip["stoi-order"] else stoi
    table = F.normalize(table) if slip["normalised"] & 1 else table
    vectors = []
    for text in texts:
        words = list(dict.fromkeys(text)) if slip["repeats-lost"] else text
        words = [
            w for w in words if w in stoi or slip["unknown-as-row-zero"] + slip["unknown-raises"]
        ]
        ids = [stoi[w] if slip["unknown-raises"] else stoi.get(w, 0) for w in words]
        ids = [i for i in ids if i or not slip["row-zero-skipped"]]
        count = len(text) if slip["unknown-in-divisor"] else len(ids)
        # Ways 1 and 2 give NaN, and 3 and 4 raise. The even ones do cope with an empty list.
        if not ids and (way := slip["empty-text-nan"]) and (text or way % 2):
            vectors.append(table[0] * math.nan if way < 3 else torch.stack([]))
        elif ids or not slip["empty-text-dropped"]:
            vectors.append(table[ids].sum(dim=0) / (1 if slip["not-averaged"] else max(count, 1)))
    return F.normalize(torch.stack(vectors)) if slip["normalised"] & 2 else torch.stack(vectors)


QUERIES_SUMMED = Mistake(
    "queries-summed",
    "You summed over the queries instead of averaging.",
    "The score then grows with the number of queries, and two test sets cannot be compared.",
    choice="queries",
)
QUERIES_POOLED = Mistake(
    "queries-pooled",
    "You added up over all the queries first, and divided once.",
    "A query with many relevant documents then outvotes the others. Score each query on its own, "
    "so that each gets one vote.",
    choice="queries",
)
CUTOFF_IGNORED = Mistake(
    "cutoff-ignored",
    "You did not cut the ranking at k.",
    "Nobody reads further than that. Without the cut, a system improves by returning everything.",
    choice="cutoff",
)
CUTOFF_OFF_BY_ONE = Mistake(
    "cutoff-off-by-one",
    "You cut one document too early or too late.",
    "Ranks start at 1 and indices at 0. Exactly k documents count, the one at rank k included.",
    ways=2,
    choice="cutoff",
)


def graded(draw: Draw, pattern: str) -> tuple[Names, list[dict[str, int]]]:
    """Each word of `pattern` is a query: its ranking, a slash, and what was not returned.

    A digit is a document of that grade, and a dot one without a grade.
    """
    queries = [query.replace("/", "") for query in pattern.split()]
    pool = draw.words(max(map(len, queries)))
    rankings, grades = [], []
    for query, marks in zip(pattern.split(), queries, strict=True):
        names = draw.sample(pool, len(marks))
        rankings.append(names[: len(query.partition("/")[0])])
        judged = [(name, int(mark)) for name, mark in zip(names, marks, strict=True) if mark != "."]
        grades.append(
            dict(judged[1::2] + judged[::2])
        )  # in neither the ranking's order nor the best
    return rankings, grades


def judged(draw: Draw, pattern: str, *k: int, note: str = "") -> Given:
    rankings, grades = graded(draw, pattern)
    return Given(rankings, [list(relevant) for relevant in grades], *k, note=note)


def random_queries(draw: Draw, marks: str, first: str = "") -> str:
    """Rankings of 7 or more documents, with a relevant one among the first four after `first`."""

    def some(low: int, high: int) -> str:
        return "".join(draw.choices(marks, k=draw.randint(low, high)))

    count = draw.randint(4, 7)
    return " ".join(f"{first}{some(0, 3)}1{some(6, 14)}/{some(0, 3)}" for _ in range(count))


MANY = "Takes many queries, long rankings, and the same ranking twice"


def many_queries(draw: Draw) -> tuple[Names, list[dict[str, int]]]:
    count, length = (2, 3) if draw.tiny else (35, 135)
    ranking = draw.words(length)
    judgements = (draw.sample(ranking, length // 3) for _ in range(count))
    grades = [{name: draw.randint(1, 3) for name in names} for names in judgements]
    return [ranking] * (count + 1), [*grades, {"unreturned": 1}]


def cutoff(slip: Slip, k: int) -> int | None:
    return None if slip["cutoff-ignored"] else k + [0, -1, 1, -1, 1][slip["cutoff-off-by-one"]]


def over_queries(slip: Slip, scores: list[tuple[float, float]]) -> float:
    """Each query's score is given as a numerator and a denominator."""
    if slip.get("queries-pooled"):
        return sum(above for above, _ in scores) / sum(below for _, below in scores)
    ratios = [above / below if below else 0.0 for above, below in scores]
    return sum(ratios) if slip["queries-summed"] else fmean(ratios or [0])


recall_at_k = Function("recall_at_k", points=2)
recall_at_k.check_docstring()


@recall_at_k.check("Averages the share of the relevant documents found", 9, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield judged(draw, ".11./1 1...", 2)
    else:
        yield judged(draw, random_queries(draw, "1."), draw.randint(3, 6))


@recall_at_k.check("Works with one relevant document to a query", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, "1... ...1 ..1. ..../1", 3)
    yield judged(draw, "1", 1, note="one query and one document")


@recall_at_k.check("A ranking may be shorter than k, or empty", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, "1.1/1 .1", 50, note="k is more than the rankings' length")
    yield judged(draw, "/11 .1./1", 2, note="an empty ranking")


@recall_at_k.check(MANY, 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    rankings, grades = many_queries(draw)
    yield Given(rankings, [*map(list, grades)], len(rankings[0]) - 1)


recall_at_k.check_no_memory(lambda d: judged(d, f"{'1' * d.randint(1, 9)}.1 .11./1", 2))
recall_at_k.check_conventions()


@recall_at_k.mistakes(
    Mistake(
        "precision",
        "You divided by the number of documents returned.",
        "That is precision: how much of what was returned is good. Recall asks how much of what is "
        "good was returned.",
        ways=2,
        choice="divisor",
    ),
    Mistake(
        "hit-rate",
        "You scored 1 for any hit.",
        "That is the hit rate. Some papers call it recall, and it is the same when each query has "
        "one relevant document, but here the docstring asks for 'the share'.",
        choice="divisor",
    ),
    Mistake(
        "capped-recall",
        "You divided by at most k.",
        "Some benchmarks do, so that 1 can always be reached. Here the docstring decides: out of "
        "all the relevant documents, 'even if there are more than k'.",
        choice="divisor",
    ),
    Mistake(
        "unreturned-ignored",
        "You divided only by the relevant documents that the ranking holds.",
        "Missing a document altogether then costs nothing, and less than ranking it low.",
        choice="divisor",
    ),
    QUERIES_POOLED,
    QUERIES_SUMMED,
    CUTOFF_IGNORED,
    CUTOFF_OFF_BY_ONE,
)
def _(slip: Slip, rankings: Names, relevant: Names, k: int) -> float:
    scores: list[tuple[float, float]] = []
    for ranking, wanted in zip(rankings, relevant, strict=True):
        top = ranking[: cutoff(slip, k)]
        hits = len({*top} & {*wanted})
        out_of = len({*ranking} & {*wanted} if slip["unreturned-ignored"] else wanted)
        out_of = [min(out_of, k) if slip["capped-recall"] else out_of, k, len(top)][
            slip["precision"]
        ]
        scores.append((hits > 0, 1) if slip["hit-rate"] else (hits, out_of))
    return over_queries(slip, scores)


mean_reciprocal_rank = Function("mean_reciprocal_rank", points=2)
mean_reciprocal_rank.check_docstring()


@mean_reciprocal_rank.check("Averages 1 / the rank of the first hit", 8, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, ".1.11 ..1./1" if draw.tiny else random_queries(draw, "1..", first="."))


@mean_reciprocal_rank.check("A miss scores 0, and counts in the mean", 4, trap="miss-raises")
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, f"../1 .1. {'.' * draw.randint(3, 6)}/11", note="queries without a hit")


@mean_reciprocal_rank.check("Counts the first rank, and a late one", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, "1", note="one query and one document")
    ranking = [f"d{i}" for i in range(120)]
    yield Given([ranking], [[ranking[draw.randint(101, 119)]]], note="a hit far down")


@mean_reciprocal_rank.check("A ranking may be empty", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield judged(draw, "/1 .1", note="an empty ranking")
    yield judged(draw, "../1", note="no query has a hit")


@mean_reciprocal_rank.check(MANY, 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    rankings, grades = many_queries(draw)
    yield Given(rankings, [*map(list, grades)])


mean_reciprocal_rank.check_no_memory(lambda d: judged(d, f"{'.' * d.randint(1, 20)}1 .1."))
mean_reciprocal_rank.check_conventions()


@mean_reciprocal_rank.mistakes(
    Mistake(
        "rank-off-by-one",
        "Your ranks do not start at 1.",
        "Python's indices start at 0, and ranks at 1: a hit at the very top scores exactly 1, and "
        "one in second place 1/2.",
        ways=2,
    ),
    Mistake(
        "all-hits-counted",
        "You counted every relevant document of a ranking.",
        "This measure is for a reader who stops at the first good result, so later hits make no "
        "difference.",
        ways=3,
        choice="hit",
    ),
    Mistake(
        "wrong-hit",
        "You scored a hit that is not the best-ranked one.",
        "The reader goes down the ranking and stops at the first relevant document. The order of "
        "`relevant` means nothing.",
        ways=3,
        choice="hit",
    ),
    Mistake(
        "misses-dropped",
        "You left the queries without a hit out of the mean.",
        "A system could then improve by returning nothing whenever it is unsure.",
        choice="miss",
    ),
    Mistake(
        "miss-scored",
        "A query without a hit scores as if its answer stood at the end of the ranking.",
        "A system would then earn most by returning short, wrong rankings. A miss scores 0.",
        ways=2,
        choice="miss",
    ),
    Mistake(
        "miss-raises",
        "A query without a hit raises an exception.",
        "Any real system misses sometimes, and list.index, min and next all fail when there is "
        "nothing to find. A miss scores 0.",
        ways=0,
        symptoms=("raised",),
    ),
    Mistake(
        "reciprocal-of-mean",
        "You took 1 over the mean rank.",
        "A single very bad query can ruin that number. The reciprocals come first, so that no "
        "query can cost more than its own share.",
        choice="queries",
    ),
    QUERIES_SUMMED,
)
def _(slip: Slip, rankings: Names, relevant: Names) -> float:
    scores: list[tuple[float, float]] = []
    for ranking, wanted in zip(rankings, relevant, strict=True):
        first = [1, 0, 2][slip["rank-off-by-one"]]
        ranks = [ranking.index(name) + first for name in wanted if name in ranking]
        if not ranks:
            rank = [0, len(ranking) + 1, len(ranking)][slip["miss-scored"]]
            scores += [] if slip["misses-dropped"] else [(1, rank)]
        elif way := slip["all-hits-counted"]:
            scores.append((sum(1 / rank for rank in ranks), [1, len(ranks), len(wanted)][way - 1]))
        else:
            chosen = [min(ranks), max(ranks), ranks[0], ranks[-1]][slip["wrong-hit"]]
            scores.append((1 / chosen, 1))
    if slip["reciprocal-of-mean"]:
        return 1 / fmean([below / above for above, below in scores if below] or [math.inf])
    return over_queries(slip, scores)


ndcg_at_k = Function("ndcg_at_k", points=2)
ndcg_at_k.check_docstring()


@ndcg_at_k.check("Averages each query's DCG over its ideal DCG", 9, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield Given(*graded(draw, "1032/3 021"), 3)
    else:
        yield Given(*graded(draw, random_queries(draw, "001235")), draw.randint(4, 6))


@ndcg_at_k.check("A document without a grade keeps its rank", 3, trap="ungraded-raises")
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*graded(draw, ".2.1 1.3./2"), 3, note="documents without a grade")


@ndcg_at_k.check("The best ranking scores 1", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*graded(draw, "3210"), 4)
    yield Given(*graded(draw, "01 1"), 1, note="k = 1")


@ndcg_at_k.check("A ranking may be shorter than k, or empty", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*graded(draw, "2/131 01/2"), 3, note="rankings shorter than k")
    yield Given(*graded(draw, "/1 021"), 50, note="an empty ranking, and a large k")


@ndcg_at_k.check(MANY, 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    rankings, grades = many_queries(draw)
    yield Given(rankings, grades, len(rankings[0]) - 1)


ndcg_at_k.check_no_memory(lambda d: Given(*graded(d, f"1{d.randint(200, 999)} 021"), 3))
ndcg_at_k.check_conventions()
DISCOUNTS: list[Callable[[int], float]] = [
    lambda rank: math.log2(rank + 1),
    lambda rank: math.log2(rank + 2),
    lambda rank: max(1, math.log2(rank)),
    lambda rank: math.log2(rank) + 1,
    lambda rank: rank,
    lambda rank: rank + 1,
    lambda rank: 1,
]


@ndcg_at_k.mistakes(
    Mistake(
        "exponential-gain",
        "You used 2 ** grade − 1 as the gain.",
        "Many tools do, and it is the same for the grades 0 and 1. Here the docstring decides: "
        "'the gain is the grade itself'.",
        choice="gain",
    ),
    Mistake(
        "binary-gain",
        "You counted every relevant document as 1, whatever its grade.",
        "Telling a perfect answer from a passable one is what nDCG is for.",
        choice="gain",
    ),
    Mistake(
        "wrong-discount",
        "Your discount is not log2(rank + 1).",
        "With ranks from 1, the first document is divided by exactly 1 and the third by 2. Mind "
        "whether your loop counts from 0 or from 1.",
        ways=len(DISCOUNTS) - 1,
    ),
    Mistake(
        "not-normalised",
        "You did not divide by the ideal DCG.",
        "A query with many good documents can then collect far more than one with few, however "
        "well both are ranked.",
        choice="ideal",
    ),
    Mistake(
        "ideal-from-ranking",
        "Your ideal only re-sorts the documents that were returned.",
        "Missing the best document then costs nothing. The ideal comes from all the grades.",
        ways=2,
        choice="ideal",
    ),
    Mistake(
        "ideal-unsorted",
        "Your ideal is not in the order of falling grade.",
        "Only that order has the largest DCG. Against any other, a ranking can score more than 1.",
        ways=3,
        choice="ideal",
    ),
    Mistake(
        "ideal-not-cut",
        "You did not cut the ideal at k.",
        "With more than k relevant documents, not even a perfect ranking could reach 1.",
        choice="cutoff",
    ),
    Mistake(
        "ideal-cut-short",
        "You cut the ideal at the length of the ranking.",
        "Returning one good document and then stopping would be perfect. The ideal is cut at k, "
        "however little was returned.",
    ),
    Mistake(
        "ungraded-closes-gap",
        "You dropped the documents without a grade before counting ranks.",
        "They gain nothing, but the reader still has to get past them, so they keep their ranks.",
        ways=2,
    ),
    Mistake(
        "ungraded-raises",
        "A document without a grade raises an exception.",
        "Nobody can judge a whole collection, so most documents have no grade. They count as 0.",
        ways=0,
        symptoms=("raised",),
    ),
    replace(CUTOFF_IGNORED, ways=2),
    replace(CUTOFF_OFF_BY_ONE, ways=4),
    QUERIES_POOLED,
    QUERIES_SUMMED,
)
def _(slip: Slip, rankings: Names, grades: list[dict[str, int]], k: int) -> float:
    def dcg(listed: list[int]) -> float:
        gains = (2**g - 1 if slip["exponential-gain"] else g for g in listed)
        gains = (min(gain, 1) if slip["binary-gain"] else gain for gain in gains)
        return sum(g / DISCOUNTS[slip["wrong-discount"]](r) for r, g in enumerate(gains, start=1))

    cut = cutoff(slip, k)
    # The later ways of these two mistakes cut the ideal rightly.
    ideal_cut = k if slip["cutoff-ignored"] > 1 or slip["cutoff-off-by-one"] > 2 else cut
    scores = []
    for ranking, grade in zip(rankings, grades, strict=True):
        ranked = ranking[:cut] if slip["ungraded-closes-gap"] == 2 else ranking
        got = [grade.get(d, 0) for d in ranked if d in grade or not slip["ungraded-closes-gap"]]
        pool = [list(grade.values()), got, got[:cut]][slip["ideal-from-ranking"]]
        orders = [sorted(pool)[::-1], pool, sorted(pool), sorted(pool[:ideal_cut])[::-1]]
        ideal = orders[slip["ideal-unsorted"]][: None if slip["ideal-not-cut"] else ideal_cut]
        ideal = ideal[: len(ranking)] if slip["ideal-cut-short"] else ideal
        scores.append((dcg(got[:cut]), 1 if slip["not-normalised"] else dcg(ideal)))
    return over_queries(slip, scores)


align = Function("align", points=2)
align.check_docstring()
ROUNDING = 2e-4  # right answers may go through the eigenvectors of a squared matrix


def spaces(draw: Draw, rows: int = 5, dim: int = 3, mirrored: bool = False) -> Given:
    """A turned, stretched and noisy copy, for which one R is clearly the best."""
    while True:
        source = draw.floats(rows, dim) * (1 + draw.ids(3, rows, 1))
        target = 1.5 * source @ draw.rotation(dim) + draw.floats(rows, dim) + draw.floats(dim)
        target[:, 0] *= draw.choice([1, -1])
        source, target = (m.round(decimals=1) if draw.tiny else m for m in (source, target))
        product = source.double().T @ target.double()
        spreads = torch.linalg.svdvals(product)
        if (product.det() < 0) == mirrored and spreads[-1] > max(spreads[0] / 8, 0.3):
            return Given(source, target)


@align.check("Finds the best orthogonal map", 9, rounds=3, tolerance=ROUNDING)
def _(draw: Draw) -> Iterator[Given]:
    yield spaces(draw) if draw.tiny else spaces(draw, draw.randint(12, 20), draw.randint(3, 5))


@align.check("May reflect as well as rotate", 3, hidden=True, edge=True, tolerance=ROUNDING)
def _(draw: Draw) -> Iterator[Given]:
    given = spaces(draw, 4, 2, mirrored=True)
    given.note = "the target is mirrored"
    yield given


@align.check("Works for short vectors", 1, hidden=True, edge=True, tolerance=ROUNDING)
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*(torch.as_tensor(rows) / 10_000 for rows in spaces(draw).arguments))


@align.check("Stays orthogonal with fewer rows than D", 2, edge=True, tolerance=ROUNDING)
def _(draw: Draw) -> Iterator[Given]:
    for rows in (2, 1):
        source, target = draw.floats(2, rows, 4)
        product, note = source.double().T @ target.double(), "several matrices are right"
        yield Given(source, target, note=note, comparison="polar-factor", data=product)


@align.check("Works for D = 1", 1, hidden=True, trap="squeeze")
def _(draw: Draw) -> Iterator[Given]:
    source = draw.floats(3, 1)
    yield Given(source, 2 * source, note="D = 1")


align.check_no_memory(spaces)
align.check_conventions()


@align.mistakes(
    Mistake(
        "direction-reversed",
        "Your matrix takes the target to the source.",
        "That is the way back, the transpose of R. R multiplies the rows of `source` from the "
        "right, while many texts write it to the left of column vectors.",
        choice="method",
    ),
    Mistake(
        "vh-transposed",
        "You multiplied the SVD's factors the wrong way round.",
        "torch.linalg.svd returns Vᵀ, and the older torch.svd returns V. Any such product is "
        "orthogonal, so only the error that it leaves shows the mistake.",
        ways=6,
        choice="method",
    ),
    Mistake(
        "least-squares",
        "You fitted the best linear map, which is not orthogonal.",
        "It comes closer, but only by stretching the space, and so changes the cosines that the "
        "alignment is meant to keep.",
        choice="method",
    ),
    Mistake(
        "stretch-kept",
        "You kept the singular values.",
        "They are the stretch between the two turns of the SVD, and R must not stretch.",
        choice="method",
    ),
    Mistake(
        "centered",
        "You centered the rows first.",
        "Recipes for physical objects do, because they may also move them. Moving the origin "
        "changes cosines, so the docstring says 'no centering'.",
    ),
    Mistake(
        "rows-normalised",
        "You normalised the rows first.",
        "That changes how much each word counts, and so which matrix is best. The docstring says "
        "'no scaling'.",
        ways=3,
    ),
    Mistake(
        "reflection-forbidden",
        "You forced the determinant to be +1.",
        "The Kabsch algorithm does that, since a molecule is not its mirror image. A mirrored "
        "embedding has the same cosines, and half of all training runs come out that way.",
        ways=3,
    ),
)
def _(slip: Slip, source: Tensor, target: Tensor) -> Tensor:
    source = F.normalize(source) if slip["rows-normalised"] & 1 else source
    target = F.normalize(target) if slip["rows-normalised"] & 2 else target
    if slip["centered"]:
        source, target = source - source.mean(dim=0), target - target.mean(dim=0)
    # In float32, as in an answer: the factors' signs matter once they are multiplied wrongly.
    u, s, vh = torch.linalg.svd(source.float().T @ target.float())
    products = [u @ vh, u @ vh.T, u.T @ vh, u.T @ vh.T, vh @ u, vh.T @ u, vh @ u.T]
    result: Tensor = (u * s) @ vh if slip["stretch-kept"] else products[slip["vh-transposed"]]
    if (way := slip["reflection-forbidden"]) and result.det() < 0:
        flip = s.new_tensor([1.0] * (len(s) - 1) + [-1.0])
        result = [(u * flip) @ vh, result * flip, -result][way - 1]
    result = source.pinverse() @ target if slip["least-squares"] else result
    return result.T if slip["direction-reversed"] else result
