"""The lab `contrastive`: teach a bag of words to find the other half of its passage."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import torch
from torch import Tensor

from embedgrade.core.errors import UserError
from embedgrade.labs.bench import Bench
from embedgrade.labs.page import Cell, Page, Picture, Section, Table, marked
from embedgrade.labs.pictures import curves, histograms
from embedgrade.labs.vocabulary import count_words

STEPS = 600
TEMPERATURES = (0.01, 0.05, 0.2, 1.0)
BATCH = 64
_USUAL = 0.2
_COPIES = (4, 16)
_DIM = 32
_VIEW_WORDS = 16
_TEST_BATCHES = 30


class Halves:
    """Pairs of views: some words from a passage's first half, and some from its second."""

    def __init__(self, passages: list[list[int]]) -> None:
        self._ids = torch.tensor(list(chain.from_iterable(passages)))
        self._lengths = torch.tensor([len(passage) for passage in passages])
        self._starts = self._lengths.cumsum(0) - self._lengths

    def draw(self, generator: torch.Generator, copies: int = 1) -> Tensor:
        """(2, B, words) IDs. Each passage supplies `copies` pairs, next to one another."""
        chosen = torch.randperm(len(self._starts), generator=generator)[: BATCH // copies]
        chosen = chosen.repeat_interleave(copies)[:, None]
        half = self._lengths[chosen] // 2
        inside = (torch.rand(2, BATCH, _VIEW_WORDS, generator=generator) * half).long()
        return self._ids[self._starts[chosen] + inside + torch.arange(2).view(2, 1, 1) * half]


@dataclass
class Run:
    losses: list[float]  # of `info_nce`, whatever was trained for
    cosines: Tensor  # (batches, B, B), of held-out passages

    @property
    def matches(self) -> Tensor:
        return self.cosines.diagonal(dim1=1, dim2=2).flatten()

    @property
    def others(self) -> Tensor:
        return self.cosines[:, ~torch.eye(BATCH, dtype=torch.bool)].flatten()

    @property
    def accuracy(self) -> float:
        return float((self.cosines.argmax(dim=2) == torch.arange(BATCH)).float().mean())

    @property
    def final_loss(self) -> float:
        return float(torch.tensor(self.losses[-20:]).mean())

    @property
    def curve(self) -> tuple[range, list[float]]:
        return range(len(self.losses)), self.losses


@dataclass
class Trainer:
    """One encoder. All are stepped in turn, so that they stay comparable when time runs out."""

    bench: Bench
    vocab_size: int
    temperature: float = _USUAL
    copies: int = 1
    negatives: bool = True

    def __post_init__(self) -> None:
        self._generator = torch.Generator().manual_seed(self.bench.options.seed)
        start = torch.randn(self.vocab_size, _DIM, generator=self._generator) / math.sqrt(_DIM)
        self._table, self._bias = start.requires_grad_(), torch.zeros(_DIM, requires_grad=True)
        self._optimizer = torch.optim.Adam([self._table, self._bias], 0.02, fused=True)
        self.losses: list[float] = []

    def encode(self, ids: Tensor) -> Tensor:
        bags = torch.nn.functional.embedding(ids, self._table).sum(dim=-2)
        return (bags / _VIEW_WORDS + self._bias) * _VIEW_WORDS

    def step(self, data: Halves) -> None:
        own = self.bench.own
        anchors, positives = self.encode(data.draw(self._generator, self.copies))
        loss = own.info_nce(anchors, positives, self.temperature)
        self.losses.append(loss.item())
        if not self.negatives:
            loss = -own.cosine_similarity(anchors, positives).mean()
        self._optimizer.zero_grad()
        loss.backward()
        self._optimizer.step()

    @torch.no_grad()
    def cosines(self, views: Tensor) -> Tensor:
        anchors, positives = self.encode(views)
        cosines: Tensor = self.bench.own.cosine_similarity(anchors[:, None], positives)
        return cosines


def run(bench: Bench) -> Page:
    corpus = bench.corpus()
    texts = corpus.word_lists
    cut = max(BATCH, len(texts) // 5)
    _require(len(texts) - cut)
    vocabulary = count_words(bench.own, bench.pace, texts[cut:])
    known = [[vocabulary.stoi[word] for word in vocabulary.known(text)] for text in texts]
    test, train = ([ids for ids in part if len(ids) >= 12] for part in (known[:cut], known[cut:]))
    _require(min(len(test), len(train)))

    size, data = len(vocabulary), Halves(train)
    trainers = {f"τ = {t:g}": Trainer(bench, size, t) for t in TEMPERATURES}
    trainers |= {f"{copies} pairs": Trainer(bench, size, copies=copies) for copies in _COPIES}
    trainers["no negatives"] = Trainer(bench, size, negatives=False)
    for _ in bench.pace.steps(f"Training {len(trainers)} encoders", 0.8, range(STEPS)):
        for trainer in trainers.values():
            trainer.step(data)
    trainers["untrained"] = Trainer(bench, size)
    held_out, generator = Halves(test), torch.Generator().manual_seed(bench.options.seed)
    batches = [held_out.draw(generator) for _ in range(_TEST_BATCHES)]
    tested = [
        torch.stack([trainer.cosines(views) for trainer in trainers.values()])
        for views in bench.pace.steps("Testing on held-out passages", 0.15, batches)
    ]
    runs = {
        name: Run(trainer.losses, cosines)
        for (name, trainer), cosines in zip(trainers.items(), torch.stack(tested, 1), strict=True)
    }
    usual = f"τ = {_USUAL:g}"
    crowded = trainers[usual].cosines(data.draw(generator, _COPIES[0]))
    gradient = bench.own.info_nce_score_gradient
    return Page(
        f"The encoder adds up word vectors. From {_VIEW_WORDS} words of a passage's first half, it "
        f"must pick the words of the second half out of a batch of B = {BATCH}. It trains on "
        f"{len(train):,} passages and is tested on {len(test):,} others, out of {corpus}.",
        [
            _temperature(runs, gradient),
            _collapse(runs[usual], runs["no negatives"]),
            _false_negatives(runs, runs[usual], gradient(crowded, _USUAL)),
        ],
    )


def _require(passages: int) -> None:
    if passages < BATCH:
        raise UserError(
            "This text is too short for batches of held-out passages. "
            "Give this lab at least 30,000 words."
        )


def _pushes(gradient: Tensor) -> Tensor:
    """Each negative's share of the push on its row."""
    pushes = gradient.clone().fill_diagonal_(0)
    return pushes / pushes.sum(dim=1, keepdim=True)


def _temperature(runs: dict[str, Run], gradient: Callable[..., Tensor]) -> Section:
    own = {t: runs[f"τ = {t:g}"] for t in TEMPERATURES}
    scores = marked([run.accuracy for run in own.values()], ".0%")
    rows: list[list[str | Cell]] = [
        [
            f"{t:g}",
            score,
            f"{run.final_loss:.2f}",
            f"{run.matches.mean():z.2f}",
            f"{run.others.mean():z.2f}",
            f"{_pushes(gradient(run.cosines[0], t)).amax(dim=1).nanmean():.0%}",
        ]
        for (t, run), score in zip(own.items(), scores, strict=True)
    ]
    best = max(own, key=lambda t: own[t].accuracy)
    return Section(
        "Temperature",
        [
            f"Guessing finds {1 / BATCH:.0%} of the matches, and the untrained encoder "
            f"{runs['untrained'].accuracy:.0%}, through shared words. After training, τ = {best:g} "
            f"does best, with {own[best].accuracy:.0%}. Losses at different temperatures are "
            "different objectives, so judge by the matches found.",
            Table(
                [
                    "τ",
                    "matches found",
                    "training loss",
                    "cosine of a match",
                    "cosine of the others",
                    "push on the hardest negative",
                ],
                rows,
            ),
            "The last column comes from your `info_nce_score_gradient`. An even spread over the "
            f"{BATCH - 1} negatives would be {1 / (BATCH - 1):.0%}.",
            [_cosines(f"τ = {t:g}", own[t]) for t in (TEMPERATURES[0], TEMPERATURES[-1])],
            "The same cosine means different things in the two pictures. A threshold for “similar” "
            "does not carry over from one model to another.",
        ],
    )


def _cosines(title: str, run: Run) -> Picture:
    samples = {"matches": run.matches, "others": run.others}
    return histograms(title, samples, xlabel="cosine, on held-out passages", xlim=(-1.01, 1.01))


def _collapse(usual: Run, pulled: Run) -> Section:
    level = math.log(BATCH)
    verdict = (
        "Every text now points the same way, which leaves a blind guess among B."
        if pulled.others.mean() > 0.95
        else "Nothing pushes texts apart, though here they have not all come to point one way."
    )
    return Section(
        "Collapse without negatives",
        [
            "This encoder was trained only to raise the cosine of its matches, and got it to "
            f"{pulled.matches.mean():.3f}. The cosine of unrelated passages is "
            f"{pulled.others.mean():.3f}. {verdict} Your "
            f"`info_nce`, looking on, ends at {pulled.final_loss:.3f}, and log B is {level:.3f}.",
            [
                curves(
                    f"Your info_nce at τ = {_USUAL:g}",
                    {"with negatives": usual.curve, "without": pulled.curve},
                    {"log B": level},
                    xlabel="steps",
                ),
                _cosines("Without negatives", pulled),
            ],
        ],
    )


def _false_negatives(runs: dict[str, Run], usual: Run, gradient: Tensor) -> Section:
    own = {1: usual} | {copies: runs[f"{copies} pairs"] for copies in _COPIES}
    scores = marked([run.accuracy for run in own.values()], ".0%")
    passage = torch.arange(BATCH) // _COPIES[0]
    wasted = (_pushes(gradient) * (passage[:, None] == passage)).sum(dim=1).nanmean()
    return Section(
        "False negatives",
        [
            "Now each passage puts m pairs into the batch. All m are equally good matches, but the "
            "loss accepts only one, so on average no encoder can get below log m.",
            [
                curves(
                    f"Training loss at τ = {_USUAL:g}",
                    {f"m = {copies}": run.curve for copies, run in own.items()},
                    {f"log {copies}": math.log(copies) for copies in _COPIES},
                    xlabel="steps",
                )
            ],
            Table(
                ["m", "log m", "training loss", "matches found, in clean batches"],
                [
                    [str(copies), f"{math.log(copies):.2f}", f"{run.final_loss:.2f}", score]
                    for (copies, run), score in zip(own.items(), scores, strict=True)
                ],
            ),
            f"Shown a batch with m = {_COPIES[0]}, the encoder of the first row gets {wasted:.0%} "
            f"of its push from false negatives, which are {(_COPIES[0] - 1) / (BATCH - 1):.0%} of "
            "the negatives. A larger m also means fewer different passages in a batch, and the "
            "last column shows both effects together.",
        ],
    )
