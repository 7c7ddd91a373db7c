"""Word vectors from co-occurrence counts: GloVe, and the principal components of the counts."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor

from embedgrade.labs.optimizer import RowAdagrad
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace
from embedgrade.labs.skipgram import WINDOW
from embedgrade.labs.vocabulary import Vocabulary, in_chunks

GLOVE_EPOCHS = 15
X_MAX = 10.0  # the usual 100 suits billions of words
PCA_COLUMNS = (16, 64, 256, 1024)
_RATE = 0.1
_BLOCK = 384
_CHUNK_WORDS = 3_000


def count_pairs(own: Own, pace: Pace, texts: list[list[str]], vocabulary: Vocabulary) -> Tensor:
    """The (V, V) harmonic counts, added up from chunks that each use few of the words."""
    counts = torch.zeros(len(vocabulary), len(vocabulary))
    for chunk in pace.steps("Counting co-occurrences", 0.06, in_chunks(texts, _CHUNK_WORDS)):
        if words := list(dict.fromkeys(w for text in chunk for w in vocabulary.known(text))):
            part = own.cooccurrence(chunk, {word: i for i, word in enumerate(words)}, WINDOW, True)
            ids, cells = torch.tensor([vocabulary.stoi[word] for word in words]), part.nonzero().T
            counts[tuple(ids[cells])] += part[tuple(cells)]
    return counts


def train_glove(
    own: Own, pace: Pace, counts: Tensor, dim: int, seed: int
) -> tuple[Tensor, list[float]]:
    """The sum of the two tables, and the loss per nonzero count, step by step.

    The loss is a sum over entries, so each step can take one square block of the counts.
    """
    generator, size = torch.Generator().manual_seed(seed), len(counts)
    tables = [(torch.rand(size, dim, generator=generator) - 0.5) / dim for _ in range(2)]
    optimizer = RowAdagrad([*tables, torch.zeros(size), torch.zeros(size)], _RATE)
    # Every group gets its share of the frequent words. The last wraps round to fill up.
    number = math.ceil(size / _BLOCK)
    groups = torch.arange(math.ceil(size / number) * number).view(-1, number).T % size
    blocks = [(i, j, counts[i[:, None], j].to_sparse()) for i in groups for j in groups]
    blocks = [(i, j, block) for i, j, block in blocks if len(block.values())]
    entries = sum(len(block.values()) for *_, block in blocks) / len(blocks)

    def epochs() -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        for _ in range(GLOVE_EPOCHS):
            yield from (blocks[i] for i in torch.randperm(len(blocks), generator=generator))

    losses = []
    for i, j, block in pace.steps("Training GloVe", 0.15, epochs(), GLOVE_EPOCHS * len(blocks)):
        loss = own.glove_loss(*optimizer.lend(i, j, i, j), block.to_dense(), X_MAX, 0.75)
        loss.backward()
        optimizer.step()
        losses.append(loss.item() / entries)
    return tables[0] + tables[1], losses


def compress_counts(own: Own, pace: Pace, counts: Tensor, dim: int) -> Tensor:
    """Each word's code, from its counts beside the most frequent words."""

    def codes(columns: int) -> Tensor:
        return project(own, own.log_center(counts[:, :columns].contiguous()), min(dim, columns))

    sizes = [min(columns, len(counts)) for columns in PCA_COLUMNS]
    return pace.largest("PCA of the counts", 0.06, sizes, "context words", codes)


def project(own: Own, rows: Tensor, k: int) -> Tensor:
    """The rows along their own first k principal components."""
    codes: Tensor = own.pca_encode(rows, own.principal_components(rows, k), rows.mean(dim=0))
    return codes
