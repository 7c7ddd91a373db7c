"""The words that get a vector."""

from dataclasses import dataclass

import torch
from torch import Tensor

from embedgrade.core.errors import UserError
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace

MIN_COUNT = 5
MIN_SIZE = 30
MAX_SIZE = 10_000


@dataclass(frozen=True)
class Vocabulary:
    stoi: dict[str, int]  # in the order of the IDs, so by falling count
    counts: Tensor

    def __len__(self) -> int:
        return len(self.stoi)

    def known(self, words: list[str]) -> list[str]:
        return [word for word in words if word in self.stoi]


def count_words(own: Own, pace: Pace, texts: list[list[str]]) -> Vocabulary:
    sizes = [min(len(texts), max(500, len(texts) // part)) for part in (64, 16, 4, 1)]
    stoi, counts = pace.largest(
        "Counting words", 0.05, sizes, "passages", lambda n: own.build_vocab(texts[:n], MIN_COUNT)
    )
    if len(stoi) < MIN_SIZE:
        raise UserError(
            f"Your `build_vocab` found only {len(stoi)} words that occur {MIN_COUNT} times or more "
            f"in this text, and a lab needs {MIN_SIZE}."
        )
    words = sorted(stoi, key=stoi.get)[:MAX_SIZE]
    return Vocabulary(
        {word: i for i, word in enumerate(words)}, torch.as_tensor(counts)[:MAX_SIZE].long()
    )


def in_chunks(texts: list[list[str]], words: int) -> list[list[list[str]]]:
    """The texts in groups of about that many words."""
    each = max(1, words * len(texts) // sum(map(len, texts)))
    return [texts[start : start + each] for start in range(0, len(texts), each)]
