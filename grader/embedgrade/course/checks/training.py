"""Checks and mistakes for exercise 12."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any

import torch
import torch.nn.functional as F
from msgspec.structs import replace
from torch import Tensor

from embedgrade.authoring.patterns import PATTERNS
from embedgrade.authoring.spec import Draw, Function, Given, Mistake, Slip
from embedgrade.core.plain import Token
from embedgrade.course.checks import shared

Batches = list[tuple[Tensor, ...]]

# Reseeding the given generator breaks no rule, so here the pattern needs an implementation too.
RNG_IGNORED = replace(next(m for m in PATTERNS if m.id == "rng-ignored"), ways=1)


def source(slip: Slip, generator: torch.Generator) -> torch.Generator:
    return generator.manual_seed(0) if slip["rng-ignored"] else generator


init_tables = Function("init_tables", points=2)


def start(draw: Draw, vocab: int, dim: int, repeats: int = 2) -> Given:
    bounds = [[-0.5 / dim, 0.5 / dim], [0, 0]]
    return Given(vocab, dim, draw.generator(), comparison="uniform", data=bounds, repeats=repeats)


@init_tables.check(
    "The center table is uniform in ±0.5/D, and the context table zero", 10, rounds=2
)
def _(draw: Draw) -> Iterator[Given]:
    yield start(draw, 50, 3, 4) if draw.tiny else start(draw, *draw.sample(range(14, 24), 2))


@init_tables.check("A large table fills its range evenly", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield start(draw, 20, 2, 2) if draw.tiny else start(draw, draw.randint(50, 60), 50)


shared.check_sizes(init_tables, start, V=(3, 270), D=(2, 5))
init_tables.check_rules("Equal generator states give equal tables", 4, "replays")
init_tables.check_rules("Returns two floating-point tensors", 1, "types")


@init_tables.mistakes(
    Mistake(
        "both-zero",
        "Both your tables are zero.",
        "Each table's gradient is made of the other's rows, so both gradients are zero too, and "
        "training never starts.",
        choice="law",
    ),
    Mistake(
        "both-random",
        "Your context table is random too.",
        "That trains, but the first loss is no longer exactly (K+1)·log 2, which is a free test of "
        "the whole pipeline. word2vec starts it at zero.",
        choice="tables",
    ),
    Mistake(
        "tables-swapped",
        "You returned the context table first.",
        "The center table comes first, and is the random one. Swapped, training starts from "
        "another recipe than word2vec's.",
        choice="tables",
    ),
    Mistake(
        "normal-init",
        "You drew from a normal distribution.",
        "randn and torch.nn.Embedding do. A normal draw has no bounds, while word2vec's is flat "
        "between two.",
        choice="law",
    ),
    Mistake(
        "not-centered",
        "Your range does not lie evenly around 0.",
        "torch.rand alone is positive. All the vectors then share a direction, so every word "
        "resembles every other from the outset.",
        choice="law",
    ),
    Mistake(
        "wrong-scale",
        "Your range is too wide or too narrow.",
        "It is 1/D wide in all. A rare word keeps much of its starting vector, so with a wider "
        "range the noise outweighs what the word has learned.",
        choice="law",
    ),
    Mistake(
        "rows-shared",
        "You repeated one row or one number.",
        "Every entry needs a draw of its own. Equal rows make all the words alike, and equal "
        "columns get equal gradients, so that they never come apart.",
        choice="law",
    ),
    RNG_IGNORED,
)
def _(slip: Slip, vocab_size: int, dim: int, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    draws = torch.rand(vocab_size, dim, generator=source(slip, generator))
    draws = draws[:1].expand_as(draws) if slip["rows-shared"] else draws
    draws = torch.special.ndtri(draws) + 0.5 if slip["normal-init"] else draws
    center = (draws - 0.5 * (not slip["not-centered"])) / (0.5 if slip["wrong-scale"] else dim)
    tables = center * (not slip["both-zero"]), center * slip["both-random"]
    return tables[::-1] if slip["tables-swapped"] else tables


minibatches = Function("minibatches", points=2)


def deal(draw: Draw, count: int, size: int, tensors: int = 2, repeats: int = 8) -> Given:
    """The examples are all different, in each tensor."""
    ids = torch.arange(count) if draw.tiny else torch.tensor(draw.sample(range(99 + count), count))
    kinds = ids, ids + 100, torch.stack([ids / 4, -ids / 2], dim=1), ids.view(-1, 1, 1).int()
    data = kinds[:tensors]
    return Given(data, size, draw.generator(), comparison="shuffles", data=[*data], repeats=repeats)


@minibatches.check("Deals every example once, with its rows together", 7)
def _(draw: Draw) -> Iterator[Given]:
    size = 2 if draw.tiny else draw.randint(4, 6)
    yield deal(draw, size * (4 if draw.tiny else 3), size)


@minibatches.check("Every order is equally likely", 6, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield deal(draw, 4, 2, 1, 130) if draw.tiny else deal(draw, 2400, 800, 1, 3)


@minibatches.check("The short last batch counts, also when it is the only one", 7, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield deal(draw, 9, 4)
    yield deal(draw, 8, draw.randint(9, 30))


@minibatches.check("Keeps each tensor's dtype and shape", 2, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield deal(draw, 8, 4, 4)


@minibatches.check("Works when a size is 1", 1, hidden=True, trap="squeeze")
def _(draw: Draw) -> Iterator[Given]:
    yield deal(draw, 1, 1, 3, 2)
    yield deal(draw, 5, 1, 3, 4)


@minibatches.check("Keeps nothing from an earlier call", 1, hidden=True, trap="stale-cache")
def _(draw: Draw) -> Iterator[Given]:
    given = deal(draw, 8, 4, 1, 4)
    given.earlier = ((torch.arange(8) - 50,), 4, draw.generator())
    given.note = "a tensor that an earlier call got with other contents"
    yield given


minibatches.check_rules("Equal generator states give equal batches", 3, "replays")
minibatches.check_conventions()


@minibatches.mistakes(
    Mistake(
        "last-batch-dropped",
        "You dropped the short last batch.",
        "On a large corpus that loses a few examples. On a small one the short batch is the only "
        "one, and the loop trains on nothing without a word of complaint.",
        ways=2,
        choice="sizes",
    ),
    Mistake(
        "empty-batch",
        "There is an empty batch at the end.",
        "One batch more than N // batch_size is too many when the size divides N, and the mean "
        "loss of an empty batch is NaN.",
        choice="sizes",
    ),
    Mistake(
        "uneven-batches",
        "Your batches do not have `batch_size` examples.",
        "chunk and tensor_split take the number of pieces, not their size, and even the sizes out. "
        "Here only the last batch may differ.",
        ways=5,
        choice="sizes",
    ),
    Mistake(
        "not-shuffled",
        "The examples stay in their order.",
        "Pairs come in the order of the text, so each batch is then about one topic, and the last "
        "chapter always has the last word.",
        choice="order",
    ),
    Mistake(
        "batches-shuffled",
        "You cut first, and shuffled afterwards.",
        "The same neighbours then share a batch in every epoch. It is the examples that have to be "
        "shuffled, before they are cut.",
        ways=3,
        choice="order",
    ),
    Mistake(
        "shuffled-separately",
        "Each tensor has an order of its own.",
        "Each center then gets a random context, so the positives are noise as well, and there is "
        "nothing left to learn.",
    ),
    Mistake(
        "with-replacement",
        "You drew the examples with replacement.",
        "That repeats some, and misses more than a third of them. An epoch uses each exactly once.",
        choice="order",
    ),
    RNG_IGNORED,
)
def _(slip: Slip, data: tuple[Tensor, ...], size: int, generator: torch.Generator) -> Batches:
    count, generator = len(data[0]), source(slip, generator)

    def shuffled(number: int, really: object = True) -> Tensor:
        return torch.randperm(number, generator=generator) if really else torch.arange(number)

    def pieces() -> list[Tensor]:
        order = shuffled(count, not slip["not-shuffled"] and not slip["batches-shuffled"])
        if slip["with-replacement"]:
            order = torch.randint(count, (count,), generator=generator)
        whole, needed = count // size, -(-count // size)
        kept = [needed + (slip["empty-batch"] and whole == needed), whole, max(whole, 1)]
        cut = [order[i * size : (i + 1) * size] for i in range(kept[slip["last-batch-dropped"]])]
        if way := slip["uneven-batches"]:
            number = [size, size, needed, needed, max(whole, 1)][way - 1]
            cut = list(order.tensor_split(number) if way % 2 else order.chunk(number))
        cut = [rows[shuffled(len(rows), slip["batches-shuffled"] & 1)] for rows in cut]
        return [cut[i] for i in shuffled(len(cut), slip["batches-shuffled"] & 2)]

    together = pieces()
    cuts = [pieces() if slip["shuffled-separately"] else together for _ in data]
    columns = ([tensor[rows] for rows in cut] for tensor, cut in zip(data, cuts, strict=True))
    return list(zip(*columns, strict=True))


TABLES = ("center_table", "context_table")
train_epoch = Function("train_epoch", points=3, changes=TABLES)


def epoch(
    draw: Draw,
    *sizes: int,
    parts: int = 3,
    optimizer: str = "SGD",
    sparse: bool = False,
    old_gradients: bool = False,
    shape: tuple[int, int] = (3, 2),
    target_scale: float = 1,
    **options: float,
) -> Given:
    """Batches of these sizes, each with the first `parts` of rows, columns and targets."""
    tables = [Token("requires_grad", draw.floats(*shape, scale=0.5)) for _ in TABLES]
    if old_gradients:
        tables = [Token("with_gradient", [table, draw.floats(*shape)]) for table in tables]
    rows = draw.ids(shape[0], sum(sizes))
    columns = (rows + 1 + draw.ids(max(1, shape[0] - 1), len(rows))) % shape[0]
    data = (rows, columns, draw.floats(len(rows), 1, scale=1).flatten() * target_scale)[:parts]
    ends = pairwise(accumulate(sizes, initial=0))
    batches = [tuple(tensor[first:last] for tensor in data) for first, last in ends]
    stepper = Token(f"torch.optim.{optimizer}", {"params": list(TABLES), "lr": 0.1} | options)
    note = "loss_fn is the mean of (center·context − target)² over a batch's IDs and targets"
    return Given(*tables, batches, Token("squared_error", {"sparse": sparse}), stepper, note=note)


def noted(given: Given, note: str) -> Given:
    given.note = f"{note}; {given.note}"
    return given


@train_epoch.check("Takes one step per batch, and returns the mean loss", 8, rounds=2)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield epoch(draw, 2, 2, 2)
    else:
        yield epoch(draw, *[draw.randint(5, 7)] * 4, shape=(5, 3), lr=draw.number(0.05, 0.15))


@train_epoch.check("Weights each batch's loss by its size", 6, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield noted(epoch(draw, 4, 1, 2, parts=2), "batches of unequal sizes")


@train_epoch.check("Works for a single example", 1, hidden=True, trap="squeeze")
def _(draw: Draw) -> Iterator[Given]:
    yield noted(epoch(draw, 1, shape=(1, 1)), "N = V = D = 1")


@train_epoch.check("Clears the gradients that the tables arrive with", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield noted(epoch(draw, 2, 2, old_gradients=True), "the tables have old gradients")


@train_epoch.check("Leaves the update to the optimizer", 3, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield epoch(draw, 2, 2, optimizer="Adam", eps=0.1, weight_decay=0.1)
    yield noted(epoch(draw, 2, 2, optimizer="SparseAdam", sparse=True, eps=0.1), "sparse gradients")
    given = noted(epoch(draw, 2, target_scale=0, weight_decay=0.5), "a loss of 0, and weight decay")
    given.arguments = (Token("requires_grad", torch.zeros(3, 2)), *given.arguments[1:])
    yield given
    given = noted(epoch(draw, 2, 2, momentum=0.9), "the second epoch with this optimizer")
    given.earlier = epoch(draw, 2, 2, momentum=0.9).arguments
    yield given


@train_epoch.check("Takes sparse and large gradients, and any batch", 1, hidden=True, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield noted(epoch(draw, 2, 2, parts=1, sparse=True), "sparse gradients, one tensor to a batch")
    yield noted(epoch(draw, 2, 2, target_scale=200, lr=0.001), "large gradients")


train_epoch.check_rules(
    "Returns a Python float, and leaves the batches unchanged", 1, "types", "unchanged"
)


@train_epoch.mistakes(
    Mistake(
        "gradients-not-cleared",
        "You do not clear the gradients at every step.",
        "backward adds to the gradients that are there, so each step repeats all the earlier ones.",
        ways=2,
        choice="clearing",
    ),
    Mistake(
        "stale-gradients",
        "You clear the gradients only after a step.",
        "The first step then also uses whatever the tables arrived with, such as the gradients of "
        "a check that the caller ran before.",
        choice="clearing",
    ),
    Mistake(
        "no-update",
        "The tables never change.",
        "A step needs backward and then optimizer.step, with no clearing between the two, and a "
        "loss that is computed from the very tensors that the optimizer holds.",
        choice="steps",
    ),
    Mistake(
        "one-step-per-epoch",
        "You take a single step, after all the batches.",
        "That is another algorithm, with one update where there should be thousands.",
        ways=4,
        choice="steps",
    ),
    Mistake(
        "optimizer-ignored",
        "You do the update yourself, and not with the given optimizer.",
        "That is right only for plain gradient descent. Momentum and Adam have other rules, and "
        "keep a state from step to step.",
        choice="steps",
    ),
    Mistake(
        "gradient-scaled",
        "You went backward from the loss times the batch size.",
        "The weights are for the report only. In the gradient, they multiply the learning rate by "
        "the batch size.",
    ),
    Mistake(
        "batches-unweighted",
        "You gave every batch the same weight in the epoch's loss.",
        "An example in a short batch then has more say than the others. A batch's size is the "
        "length of its tensors, and not that of the tuple that holds them.",
        choice="report",
    ),
    Mistake(
        "losses-summed",
        "You returned the sum of the losses.",
        "That grows with the corpus, so it cannot be compared with (K+1)·log 2 or another run.",
        ways=2,
        choice="report",
    ),
    Mistake(
        "wrong-divisor",
        "Your sum and your divisor do not match.",
        "Losses weighted by batch size add up over examples, so they are divided by the number of "
        "examples. A batch's loss is a mean already.",
        ways=2,
        choice="report",
    ),
    Mistake(
        "last-loss-only",
        "You returned the loss of the last batch.",
        "That batch is often the shortest, and its loss is mostly luck.",
        choice="report",
    ),
    Mistake(
        "loss-after-step",
        "You measured each loss after its step.",
        "That flatters a model which has just seen those examples, and costs a second pass.",
    ),
    Mistake(
        "tables-swapped",
        "You passed the context table to loss_fn first.",
        "Each table then learns the other's role, and the one that the caller keeps holds context "
        "vectors.",
    ),
)
def _(
    slip: Slip,
    first: Tensor,
    second: Tensor,
    batches: Batches,
    loss_fn: Callable[..., Tensor],
    optimizer: torch.optim.Optimizer,
) -> float:
    tables = (second, first) if slip["tables-swapped"] else (first, second)
    losses, sizes = [], [len(batch[0]) for batch in batches]
    once = slip["one-step-per-epoch"]
    for i, (batch, size) in enumerate(zip(batches, sizes, strict=True)):
        piles_up = slip["gradients-not-cleared"] or once > 1
        skipped = slip["gradients-not-cleared"] == 1 or slip["stale-gradients"]
        if not (piles_up if i else skipped):
            optimizer.zero_grad()
        loss = loss_fn(*tables, *batch)
        scale = [1, 1, 1, 1 / len(sizes), size / sum(sizes)][once]
        torch.autograd.backward(loss * scale * (size if slip["gradient-scaled"] else 1))
        if slip["optimizer-ignored"]:
            for table in tables:
                table.data -= optimizer.defaults["lr"] * table.grad
        elif not slip["no-update"] and (not once or i == len(sizes) - 1):
            optimizer.step()
        if slip["stale-gradients"]:
            optimizer.zero_grad()
        losses.append((loss_fn(*tables, *batch) if slip["loss-after-step"] else loss).item())
    plain, weighted = sum(losses), sum(x * n for x, n in zip(losses, sizes, strict=True))
    reports = {
        "batches-unweighted": [plain / len(sizes)],
        "losses-summed": [plain, weighted],
        "wrong-divisor": [plain / sum(sizes), weighted / len(sizes)],
        "last-loss-only": [losses[-1]],
    }
    wrong = (ways[slip[name] - 1] for name, ways in reports.items() if slip[name])
    return next(wrong, weighted / sum(sizes))


ABOUT = ("objective", "normalised", "version")
KEYS = ("table", "stoi", *ABOUT)
TABLE_NORMALISED = Mistake(
    "table-normalised",
    "You normalised the table.",
    "`normalised` describes the table, and is no request. The lengths of the rows carry "
    "information, which cannot be had back.",
    ways=3,
)
DTYPE_CHANGED = Mistake(
    "dtype-changed",
    "You converted the table to another dtype.",
    "A narrower one rounds every entry, and a wider one no longer fits the model that the table "
    "came from. A file should give back what went in.",
    ways=3,
)
IDS_LOST = Mistake(
    "ids-lost",
    "You did not keep the IDs of `stoi`.",
    "A dict's order need not be that of its IDs. Numbered anew, each word gets another's vector, "
    "and nothing looks wrong but the neighbours.",
    ways=2,
)


def embedding(draw: Draw, vocab: int = 3, dim: int = 2, **changes: object) -> dict[str, Any]:
    objective, version = draw.choice(["sgns", "glove", "PCA"]), f"{draw.randint(1, 99)}.0"
    parts = draw.floats(vocab, dim), draw.stoi(draw.words(vocab)), objective, False, version
    return dict(zip(KEYS, parts, strict=True)) | changes


def altered(slip: Slip, saved: dict[str, Any]) -> dict[str, Any]:
    table, stoi = saved["table"], saved["stoi"]
    if [False, saved["normalised"], not saved["normalised"], True][slip["table-normalised"]]:
        table = F.normalize(table)
    table = [table, table.float(), table.half(), table.double()][slip["dtype-changed"]]
    renumbered = ({word: i for i, word in enumerate(words)} for words in (stoi, sorted(stoi)))
    listed = list(stoi), sorted(stoi, key=stoi.get), sorted(stoi)
    return saved | {"table": table, "stoi": [stoi, *renumbered, *listed][slip["ids-lost"]]}


def check_round_trip(function: Function, title: str, inputs: Callable[..., Given]) -> None:
    """The checks of both directions. `inputs` takes the five parts, as a dict."""

    @function.check(title, 8)
    def _(draw: Draw) -> Iterator[Given]:
        yield inputs(embedding(draw, *draw.sizes(3, 2)))

    @function.check("`normalised` changes nothing", 2, hidden=True, edge=True)
    def _(draw: Draw) -> Iterator[Given]:
        yield inputs(embedding(draw, normalised=True))

    @function.check("Keeps the table's dtype", 2, hidden=True, edge=True)
    def _(draw: Draw) -> Iterator[Given]:
        table = draw.floats(3, 2).double() / 3
        yield inputs(embedding(draw, table=table if draw.tiny else table.half()))

    @function.check("Works for V = D = 1", 1, hidden=True, trap="squeeze")
    def _(draw: Draw) -> Iterator[Given]:
        yield inputs(embedding(draw, 1, 1, table=torch.ones(1, 1)))


def file(holding: object = None, name: str = "vectors.pt") -> Token:
    return Token("file", {"name": name} | ({} if holding is None else {"holding": holding}))


save_embedding = Function("save_embedding", points=1, changes=("path",))


def saving(parts: dict[str, Any], path: Token | None = None, note: str = "") -> Given:
    return Given(path or file(), *parts.values(), note=note, comparison="identical")


check_round_trip(save_embedding, "Writes one dict with the five parts", saving)


@save_embedding.check("The saved table does not require a gradient", 3, edge=True)
def _(draw: Draw) -> Iterator[Given]:
    yield saving(embedding(draw, table=Token("requires_grad", draw.floats(3, 2))))


@save_embedding.check(
    "Writes to the very path, and replaces an old file", 2, hidden=True, edge=True
)
def _(draw: Draw) -> Iterator[Given]:
    if draw.tiny:
        yield saving(embedding(draw), file(name="run.7"), "a name that does not end in .pt")
        yield saving(embedding(draw), file({"old": 1}), "the file exists already")


save_embedding.check_rules("Leaves its arguments unchanged", 1, "unchanged")


@save_embedding.mistakes(
    Mistake(
        "table-only",
        "You saved the bare table.",
        "A row is a word only together with the map that says which, and a vocabulary that is "
        "rebuilt from slightly different text gives other IDs.",
        choice="layout",
    ),
    Mistake(
        "wrong-keys",
        "Your dict does not have exactly the five keys.",
        "A file format is a promise to programs that you have not seen. Mind the spelling of "
        "'normalised', and do not nest the keys.",
        choice="layout",
    ),
    replace(IDS_LOST, ways=5),
    TABLE_NORMALISED,
    DTYPE_CHANGED,
    Mistake(
        "not-detached",
        "The saved table requires a gradient.",
        "torch.save keeps that flag. Whoever loads the table then builds a graph with every "
        "search, and cannot even hand it to NumPy.",
    ),
    Mistake(
        "not-plain-data",
        "The safe loader refuses your file.",
        "It opens only what torch.save wrote, with tensors and plain Python data inside: no NumPy "
        "array, and no object of another class. Anything else needs a loader that can run code.",
        choice="layout",
    ),
    Mistake(
        "wrong-path",
        "You saved under another name.",
        "`path` is the whole file name, and the caller will look exactly there.",
        ways=3,
        choice="layout",
    ),
)
def _(slip: Slip, path: str, table: Tensor, *rest: object) -> None:
    table = table if slip["not-detached"] else table.detach()
    saved = altered(slip, dict(zip(KEYS, (table, *rest), strict=True)))
    saved |= {"dim": table.shape[1]} if slip["wrong-keys"] else {}
    paths = [path, f"{path}.pt", f"{path.removesuffix('.pt')}.pt", f"{path}.bin"]
    if slip["not-plain-data"]:
        torch.save(saved | {"table": table.numpy(force=True)}, path)
    else:
        torch.save(saved["table"] if slip["table-only"] else saved, paths[slip["wrong-path"]])


load_embedding = Function("load_embedding", points=2)


def loading(parts: dict[str, Any], note: str = "") -> Given:
    return Given(file(parts), note=note, comparison="identical")


check_round_trip(load_embedding, "Returns the table, stoi and the rest as they were saved", loading)


def check_refusal(
    title: str, weight: float, trap: str, files: Callable[[dict[str, Any]], list[dict[str, Any]]]
) -> None:
    """A sound file goes with the broken ones, so that refusing everything earns nothing."""

    @load_embedding.check(title, weight, trap=trap)
    def _(draw: Draw) -> Iterator[Given]:
        sound = embedding(draw)
        broken = files(sound)
        yield from map(loading, [*broken, sound] if draw.tiny else [draw.choice(broken)])


def with_wrong_ids(sound: dict[str, Any]) -> list[dict[str, Any]]:
    wrong = [0, 2, 2], [3, 0, 1], [1, 0], [0, 1, 2, 3], [0, 1, 2, 0], [-1, 1, 2]
    return [sound | {"stoi": dict(zip("abcd", ids, strict=False))} for ids in wrong]


def without(*keys: str) -> Callable[[dict[str, Any]], list[dict[str, Any]]]:
    return lambda sound: [{k: v for k, v in sound.items() if k != key} for key in keys]


check_refusal(
    "Raises ValueError unless each row has one word", 7, "ids-half-checked", with_wrong_ids
)
check_refusal(
    "A missing key is a ValueError", 2, "missing-key-error", without(*KEYS[:2], "version")
)
check_refusal("Fills in nothing that is missing", 2, "missing-key-default", without(*ABOUT))
check_refusal(
    "Refuses a file that is not plain data",
    7,
    "unsafe-load",
    lambda sound: [sound | {"share": Token("Fraction", "1/3")}],
)


@load_embedding.check("Ignores extra keys", 2, hidden=True, trap="extra-keys-refused")
def _(draw: Draw) -> Iterator[Given]:
    yield loading(embedding(draw, epochs=5), "an extra key")


load_embedding.check_no_memory(lambda draw: loading(embedding(draw)))
load_embedding.check_conventions()


@load_embedding.mistakes(
    Mistake(
        "unsafe-load",
        "You load files that hold more than tensors and plain data.",
        "A pickle can run any code while it loads. Switching weights_only off, even as a fallback, "
        "hands your machine to whoever made the file.",
        ways=0,
        symptoms=("not-raised",),
    ),
    Mistake(
        "ids-unchecked",
        "You do not check `stoi` against the table.",
        "Loading is the last moment at which you can notice. Afterwards, a wrong map only gives "
        "odd neighbours.",
    ),
    Mistake(
        "ids-half-checked",
        "Your check of the IDs lets some wrong maps through.",
        "Their number, their range or their set is not enough alone. They must be exactly the row "
        "numbers, each once.",
        ways=0,
        symptoms=("not-raised",),
    ),
    Mistake(
        "missing-key-error",
        "A missing key raises another exception than ValueError.",
        "A caller who catches ValueError for a broken file does not catch a KeyError. Look for all "
        "five keys before you use one.",
        ways=0,
        symptoms=("raised",),
    ),
    Mistake(
        "missing-key-default",
        "You accept a file that lacks a key.",
        "A guess about `normalised` or the version is just the kind of silent error that the file "
        "is meant to prevent.",
        ways=0,
        symptoms=("not-raised",),
    ),
    Mistake(
        "extra-keys-kept",
        "Your `about` has other keys than the three.",
        "It has exactly 'objective', 'normalised' and 'version', whatever else the file holds.",
        ways=2,
    ),
    Mistake(
        "extra-keys-refused",
        "You refuse a file with extra keys.",
        "A later version of a format may add some, and its files should still open.",
        ways=0,
        symptoms=("raised",),
    ),
    IDS_LOST,
    TABLE_NORMALISED,
    DTYPE_CHANGED,
)
def _(slip: Slip, path: str) -> tuple[Tensor, dict[str, int], dict[str, Any]]:
    saved = torch.load(path, weights_only=True)
    if not saved.keys() >= set(KEYS):
        raise ValueError
    if not slip["ids-unchecked"] and sorted(saved["stoi"].values()) != [
        *range(len(saved["table"]))
    ]:
        raise ValueError
    saved = altered(slip, saved)
    keys = [ABOUT, saved.keys() - {"table", "stoi"}, saved.keys()][slip["extra-keys-kept"]]
    return saved["table"], saved["stoi"], {key: saved[key] for key in keys}
