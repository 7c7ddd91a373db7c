"""Checks and mistakes for exercise 6."""

from collections.abc import Collection, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.course.checks import shared

DOT_PRODUCT = Mistake(
    "dot-product",
    "You used the dot product without dividing by the norms.",
    "A long vector then beats one that points the right way. A norm mostly reflects how often a "
    "word occurs, not what it means.",
    choice="measure",
)
TOP_UNBOUNDED = Mistake(
    "top-unbounded",
    "It raises an exception when fewer than `top` candidates are left.",
    "topk and indexing fail past the end. `top` is an upper bound, and a shorter list is right.",
    ways=0,
    symptoms=("raised",),
)


def uneven(draw: Draw, count: int, dim: int) -> Tensor:
    """Rows whose norms differ enough to matter."""
    return draw.floats(count, dim) * (2 ** draw.ids(4, count, 1))


cosine_similarity = Function("cosine_similarity", points=3)


@cosine_similarity.check("Is the dot product over both norms", 2, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield Given(torch.tensor([3.0, 4]), torch.tensor([8.0, 6]))
    else:
        yield Given(*uneven(draw, 2, *draw.sizes(3)))


@cosine_similarity.check("Works row by row", 5, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    count, dim = draw.sizes(3, 2)
    yield Given(uneven(draw, count, dim), draw.floats(count, dim))


cosine_similarity.check_docstring()


@cosine_similarity.check("Ignores scale, and runs from -1 to 1", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    a, b = F.normalize(draw.floats(2, 3))
    yield Given(torch.stack([a * 0.11, a * -300, b * 0.11]), a * 2)


@cosine_similarity.check("Broadcasts the other dimensions", 3, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    n, m, dim = draw.sizes(2, 3, 4)
    yield Given(draw.floats(n, 1, dim), draw.floats(m, dim))
    yield Given(draw.floats(dim), draw.floats(n, m, dim))


@cosine_similarity.check("Is 0 where a vector is zero", 2, trap="zero-vector-nan")
def _(draw: Draw) -> Iterator[Given]:
    a, b = draw.floats(2, 4, 2)
    a[0] = b[1] = a[2] = b[2] = 0
    yield Given(a, b, note="zero vectors")
    yield Given(a[3], b[1], note="a zero vector")


def rows(draw: Draw, count: int = 3, dim: int = 2) -> Given:
    return Given(*draw.floats(2, count, dim))


shared.check_sizes(cosine_similarity, rows, N=(3, 35), D=(2, 4))
cosine_similarity.check_no_memory(rows)
cosine_similarity.check_conventions()


@cosine_similarity.mistakes(
    DOT_PRODUCT,
    Mistake(
        "one-norm",
        "You divided by only one of the two norms.",
        "That is the length of a projection: it still grows with the other vector, and can pass 1.",
        ways=2,
        choice="measure",
    ),
    Mistake(
        "whole-tensor-norm",
        "You divided by the norm of the whole tensor.",
        "Without a dim, norm() covers all rows at once, so each cosine depends on the other rows.",
        ways=3,
    ),
    Mistake(
        "squared-norms",
        "You divided by the squared norms.",
        "A norm is the square root of the sum of squares. Without the root, doubling a vector "
        "halves the result, where it should change nothing.",
        choice="measure",
    ),
    Mistake(
        "zero-vector-nan",
        "A zero vector gives NaN.",
        "That is 0/0. One NaN spoils every sum and every ranking that it enters, so the convention "
        "is 0.",
        ways=0,
        symptoms=("nan",),
    ),
)
def _(slip: Slip, a: Tensor, b: Tensor) -> Tensor:
    result = (a * b).sum(dim=-1)
    for side, vectors in ((2, a), (3, b)):
        if not slip["dot-product"] and slip["one-norm"] != side - 1:
            norm = vectors.norm(dim=None if slip["whole-tensor-norm"] in (1, side) else -1)
            result = result / norm.clamp(min=1e-8) ** (1 + slip["squared-norms"])
    return result


def vocabulary(
    draw: Draw, size: int, dim: int, shuffled: bool = False
) -> tuple[Tensor, dict[str, int]]:
    words = draw.words(size)
    return uneven(draw, size, dim), draw.stoi(words) if shuffled else {
        w: words.index(w) for w in words
    }


def cosines(
    table: Tensor, stoi: dict[str, int], query: Tensor, without: Collection[str] = ()
) -> dict[str, float]:
    scores = F.cosine_similarity(table.double(), query.double(), dim=-1).tolist()
    return {word: scores[row] for word, row in stoi.items() if word not in without}


nearest = Function("nearest", points=5)
nearest.check_docstring()


def search(
    table: Tensor, stoi: dict[str, int], query: Tensor, *rest: object, note: str = ""
) -> Given:
    exclude = rest[0] if rest and isinstance(rest[0], Collection) else ()
    scores = cosines(table, stoi, query, exclude)
    return Given(table, stoi, query, *rest, note=note, comparison="ranking", data=scores)


def plain_search(draw: Draw) -> Given:
    return search(*vocabulary(draw, 7, 2), draw.floats(2))


@nearest.check("Ranks by falling cosine, and returns the best `top`", 5, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    size, dim = (5, 2) if draw.tiny else (draw.randint(12, 20), draw.randint(3, 6))
    yield search(*vocabulary(draw, size, dim), draw.floats(dim), (), size - 2)


@nearest.check("Returns the best five by default", 1)
def _(draw: Draw) -> Iterator[Given]:
    yield search(*vocabulary(draw, 7 if draw.tiny else 70, 2), draw.floats(2))


@nearest.check("Finds each word's row through stoi", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 5 if draw.tiny else 9, 2, shuffled=True)
    note = "the order of stoi is not that of its IDs"
    yield search(table, stoi, draw.floats(2), (), 4, note=note)
    yield search(table, stoi, draw.floats(2), list(stoi)[:2], 3, note=note)


@nearest.check("Leaves out the excluded words, and still returns `top`", 3, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 6 if draw.tiny else 10, 2)
    query = draw.floats(2)
    scores = cosines(table, stoi, query)
    ranked = sorted(scores, key=lambda word: -scores[word])
    yield search(table, stoi, query, (ranked[1],), 3)
    yield search(table, stoi, query, {ranked[0], ranked[2]}, 3)
    yield search(table, stoi, query, [ranked[0], ranked[-1], ranked[0]], len(stoi) - 2)


@nearest.check("Returns fewer words when the candidates run out", 2, trap="top-unbounded")
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 4, 2)
    note = "fewer candidates than `top`"
    yield search(table, stoi, draw.floats(2), note=note)
    yield search(table, stoi, table[1] * 2, [list(stoi)[1]], 9, note=note)


@nearest.check("A zero row scores 0; ties, V = 1 and D = 1 all work", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 5, 2)
    table[0], table[1], table[2] = -table[4], 0, table[4] * 2
    yield search(table, stoi, table[4], (), 5, note="a zero row, and a tie")
    yield search(*vocabulary(draw, 4, 1), draw.floats(1), (), 3, note="D = 1")
    table, words = torch.tensor([[1, 0.5], [-2, 0], [1, -2]]), draw.words(3)
    stoi, note = {word: row for row, word in enumerate(words)}, "a candidate of cosine -1"
    yield search(table, stoi, torch.tensor([1.0, 0]), words[::2], 1, note=note)
    yield search(*vocabulary(draw, 1, 2), draw.floats(2), (), 1, note="V = 1")


@nearest.check("Tells close cosines apart", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    middles = torch.tensor(draw.sample(range(1, 9), 2)).repeat_interleave(2) / 10
    scores = middles + torch.tensor([4e-5, -4e-5, -4e-5, 4e-5])
    table = torch.stack([scores, (1 - scores**2).sqrt()], dim=1)
    stoi = {word: row for row, word in enumerate(sorted(draw.words(4)))}
    yield search(table, stoi, torch.tensor([1.0, 0]), note="cosines that differ by 8e-5")


@nearest.check("Returns [] for a zero query", 1, hidden=True, trap="zero-query")
def _(draw: Draw) -> Iterator[Given]:
    yield Given(*vocabulary(draw, 4, 2), torch.zeros(2), (), 2, note="a zero query")


@nearest.check("Returns [] when nothing is wanted or left", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 3, 2)
    for top in (0, -1):
        yield Given(table, stoi, draw.floats(2), (), top)
    yield Given(*(one := vocabulary(draw, 1, 2)), draw.floats(2), tuple(one[1]), 5)


@nearest.check(
    "A query with a zero entry or a zero sum is no zero query", 1, hidden=True, edge=True
)
def _(draw: Draw) -> Iterator[Given]:
    yield search(*vocabulary(draw, 5, 3), torch.tensor([-0.1, 0, 0.1]), (), 4)


nearest.check_no_memory(plain_search)
nearest.check_conventions()


@nearest.mistakes(
    DOT_PRODUCT,
    Mistake(
        "euclidean",
        "You ranked by Euclidean distance between the raw vectors.",
        "Distance agrees with cosine only for unit vectors. On raw rows it prefers words whose "
        "norm is close to the query's.",
        choice="measure",
    ),
    Mistake(
        "ascending",
        "You ranked from the lowest cosine up.",
        "A cosine is a similarity, not a distance: the nearest word has the highest. sort and "
        "argsort rise by default.",
        ways=2,
    ),
    Mistake(
        "exclude-ignored",
        "You ignored `exclude`.",
        "The caller uses it to keep a word from being its own nearest neighbour.",
        choice="exclusion",
    ),
    Mistake(
        "first-dropped",
        "You dropped the best match.",
        "That assumes the query is a row of the table, and the best match is that word. A query "
        "can be any vector, and `exclude` says what to leave out.",
        ways=2,
    ),
    Mistake(
        "exclude-after-top",
        "You cut to `top` first, and excluded afterwards.",
        "Each excluded word then uses up a place, and the list comes out short.",
        choice="exclusion",
    ),
    Mistake(
        "excluded-reappear",
        "Excluded words come back when the list is long.",
        "A low score only moves a word down the ranking. Once `top` reaches that far, it is "
        "returned like any other.",
        ways=2,
        choice="exclusion",
    ),
    TOP_UNBOUNDED,
    Mistake(
        "stoi-order",
        "You took the order of the dict for the order of the rows.",
        "A dict keeps the order in which it was filled. Only stoi[word] says which row is whose.",
        ways=2,
    ),
    Mistake(
        "zero-query",
        "A zero query does not give an empty list.",
        "A zero vector has no direction, so any ranking for it is arbitrary.",
        ways=0,
    ),
)
def _(
    slip: Slip,
    table: Tensor,
    stoi: dict[str, int],
    query: Tensor,
    exclude: Collection[str] = (),
    top: int = 5,
) -> list[str]:
    if top <= 0 or not query.any():
        return []
    words = list(stoi) if slip["stoi-order"] else sorted(stoi, key=lambda word: stoi[word])
    if slip["stoi-order"] == 2:
        exclude = [words[stoi[word]] for word in exclude]
    scores = table @ query if slip["dot-product"] else F.cosine_similarity(table, query, dim=-1)
    scores = -(table - query).norm(dim=1) if slip["euclidean"] else scores
    score = dict(zip(words, (-scores if slip["ascending"] == 1 else scores).tolist(), strict=True))
    if slip["excluded-reappear"]:
        score |= dict.fromkeys(exclude, -torch.inf if slip["excluded-reappear"] == 1 else 0)
    ranked = sorted(words, key=lambda word: -score[word])[slip["first-dropped"] == 1 :]
    ranked = ranked[:top] if slip["exclude-after-top"] else ranked
    if not slip["exclude-ignored"] and not slip["excluded-reappear"]:
        ranked = [word for word in ranked if word not in exclude]
    best = ranked[slip["first-dropped"] == 2 :][:top]
    return best[::-1] if slip["ascending"] == 2 else best


analogy = Function("analogy", points=5)
analogy.check_docstring()


def question(draw: Draw, size: int = 9, dim: int = 2, *top: int, pattern: str = "abc") -> Given:
    table, stoi = vocabulary(draw, size, dim, shuffled=not draw.tiny)
    chosen = dict(zip("abc", draw.sample(list(stoi), 3), strict=True))
    words = [chosen[letter] for letter in pattern]
    a, b, c = F.normalize(table.double())[[stoi[word] for word in words]]
    scores = cosines(table, stoi, a - b + c, words)
    if (a - b + c).norm() < 0.3:  # its direction would hang on rounding
        return question(draw, size, dim, *top, pattern=pattern)
    return Given(table, stoi, *words, *top, comparison="ranking", data=scores)


@analogy.check("Ranks by cosine with â - b̂ + ĉ, without the three input words", 9, rounds=3)
def _(draw: Draw) -> Iterator[Given]:
    size, dim = (7, 2) if draw.tiny else (draw.randint(12, 18), draw.randint(3, 6))
    yield question(draw, size, dim, size - 3)


@analogy.check("Returns the best five by default", 2, hidden=True)
def _(draw: Draw) -> Iterator[Given]:
    yield question(draw, 12 if draw.tiny else 70, 3)


@analogy.check("The input words may repeat", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    for pattern in ("aac", "aba", "aaa"):
        yield question(draw, 7, 3, 5 + (pattern == "aaa"), pattern=pattern)


@analogy.check("Returns fewer words when the candidates run out", 2, trap="top-unbounded")
def _(draw: Draw) -> Iterator[Given]:
    yield question(draw, 6, 2, 9)


@analogy.check("Returns [] if a word is unknown", 2, trap="unknown-raises")
def _(draw: Draw) -> Iterator[Given]:
    table, stoi = vocabulary(draw, 5, 2)
    a, b, *_ = stoi
    for words in ((a, b, "?"), (a, "?", b), ("?", a, b)):
        yield Given(table, stoi, *words, 2, note="an unknown word")


@analogy.check("Works for D = 1, and for `top` of 0 or less", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield question(draw, 7, 1, 3)
    yield question(draw, 6, 2, 0)
    yield question(draw, 6, 2, -1)


analogy.check_no_memory(question)
analogy.check_conventions()


@analogy.mistakes(
    Mistake(
        "inputs-not-excluded",
        "The input words can appear in your answer.",
        "The query is built from them, so they tend to be its nearest words: king − man + woman "
        "is usually closest to king. All three are left out.",
        ways=7,
    ),
    Mistake(
        "raw-vectors",
        "You added the raw rows instead of unit vectors.",
        "The word with the longest vector then decides the query almost alone.",
    ),
    Mistake(
        "direction-reversed",
        "You computed b − a + c.",
        "That is the order of 'a is to b as c is to ?'. Here the docstring decides, and follows "
        "'king - man + woman': a − b + c.",
    ),
    DOT_PRODUCT,
    Mistake(
        "unknown-raises",
        "An unknown word raises an exception.",
        "Questions often hold words outside the vocabulary. One such question should give an "
        "empty answer, not stop the whole evaluation.",
        ways=0,
        symptoms=("raised",),
    ),
    TOP_UNBOUNDED,
)
def _(
    slip: Slip, table: Tensor, stoi: dict[str, int], a: str, b: str, c: str, top: int = 5
) -> list[str]:
    if not {a, b, c} <= stoi.keys():
        return []
    x, y, z = (table if slip["raw-vectors"] else F.normalize(table))[[stoi[a], stoi[b], stoi[c]]]
    query = y - x + z if slip["direction-reversed"] else x - y + z
    scores = ((table if slip["dot-product"] else F.normalize(table)) @ query).tolist()
    excluded = [
        word for i, word in enumerate((a, b, c)) if not slip["inputs-not-excluded"] >> i & 1
    ]
    candidates = [word for word in stoi if word not in excluded]
    return sorted(candidates, key=lambda word: -scores[stoi[word]])[: max(top, 0)]
