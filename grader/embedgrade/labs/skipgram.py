"""Train skip-gram with negative sampling. Every formula is the learner's; this feeds them."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from embedgrade.core.errors import UserError
from embedgrade.labs.optimizer import RowAdagrad
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace
from embedgrade.labs.vocabulary import Vocabulary, in_chunks

WINDOW = 5
NEGATIVES = 5
THRESHOLD = 1e-3
_RATE = 0.1
_BATCH_SIZES = (32, 128, 512, 2048)
_CHUNK_WORDS = 20_000

Loss = Callable[..., Tensor]


@dataclass
class Trained:
    center_table: Tensor
    context_table: Tensor
    losses: list[float] = field(default_factory=list)  # of each step
    pairs: list[int] = field(default_factory=list)  # seen before each step


@dataclass
class SkipGram:
    own: Own
    pace: Pace
    texts: list[list[str]]
    vocabulary: Vocabulary
    dim: int
    epochs: int

    def __post_init__(self) -> None:
        self._noise = self.own.noise_distribution(self.vocabulary.counts, 0.75)
        keep = self.own.keep_probability(self.vocabulary.counts, THRESHOLD).tolist()
        self._keep = dict(zip(self.vocabulary.stoi, keep, strict=True))
        # A loop over pairs with dense gradients costs the square of the batch size.
        self._batch_size = self.pace.largest(
            "Choosing a batch size", 0.01, _BATCH_SIZES, "pairs a batch", self._try_batch
        )

    def train(self, title: str, share: float, seed: int, *losses: Loss) -> list[Trained]:
        """One run for each loss, all from the same start and on the same batches."""
        own, generator = self.own, torch.Generator().manual_seed(seed)
        start = own.init_tables(len(self.vocabulary), self.dim, generator)
        runs = [Trained(*(table.detach().clone() for table in start)) for _ in losses]
        optimizers = [RowAdagrad([run.center_table, run.context_table], _RATE) for run in runs]
        batches, seen = self._batches(random.Random(seed), generator), 0
        for centers, contexts in self.pace.steps(title, share, batches, self._planned_steps()):
            negatives = own.sample_negatives(self._noise, len(centers), NEGATIVES, generator)
            words = torch.column_stack([centers, contexts, negatives])
            used, ids = torch.unique(words, return_inverse=True)
            batch = tuple(part.contiguous() for part in (ids[:, 0], ids[:, 1], ids[:, 2:]))
            for run, optimizer, loss in zip(runs, optimizers, losses, strict=True):
                rows = optimizer.lend(used, used)
                run.losses.append(float(own.train_epoch(*rows, [batch], loss, optimizer)))
                run.pairs.append(seen)
            seen += len(centers)
        if not seen:
            raise UserError("No passage of this text holds two words that are frequent enough.")
        return runs

    def real_pairs(self, seed: int) -> list[Tensor]:
        """One batch of centers and their contexts."""
        return next(self._batches(random.Random(seed), torch.Generator().manual_seed(seed)))

    def averaged_loss(
        self, center: Tensor, context: Tensor, centers: Tensor, contexts: Tensor, negatives: Tensor
    ) -> Tensor:
        """The mean over K of the loss with one negative each, which averages the negatives."""
        pairs = (ids.repeat_interleave(negatives.shape[1]) for ids in (centers, contexts))
        loss: Tensor = self.own.sgns_loss(center, context, *pairs, negatives.reshape(-1, 1))
        return loss

    def _batches(self, rng: random.Random, generator: torch.Generator) -> Iterator[list[Tensor]]:
        for _ in range(self.epochs):
            for chunk in in_chunks(rng.sample(self.texts, len(self.texts)), _CHUNK_WORDS):
                kept = ([w for w in text if rng.random() < self._keep.get(w, 0)] for text in chunk)
                if sentences := [words for words in kept if len(words) > 1]:
                    pairs = self.own.context_pairs(sentences, self.vocabulary.stoi, WINDOW, rng)
                    ids = torch.from_numpy(np.fromiter(chain.from_iterable(pairs), np.int64))
                    data = ids[0::2].contiguous(), ids[1::2].contiguous()
                    yield from self.own.minibatches(data, self._batch_size, generator)

    def _planned_steps(self) -> int:
        """An estimate, since subsampling and radii are random."""
        kept = (sum(self._keep.get(word, 0) for word in text) for text in self.texts)
        pairs = sum(max(0, words - 2) * (WINDOW + 1) for words in kept)
        chunks = len(in_chunks(self.texts, _CHUNK_WORDS))
        return math.ceil(self.epochs * (pairs / self._batch_size + chunks / 2))

    def _try_batch(self, size: int) -> int:
        tables = [torch.zeros(2 * size, self.dim, requires_grad=True) for _ in range(2)]
        ids = torch.arange(size)
        self.own.sgns_loss(*tables, ids, ids, ids[:, None].repeat(1, NEGATIVES)).backward()
        return size
