"""Random inputs for checks, repeatable from a key."""

import hashlib
import itertools
import operator
import random

import torch
from torch import Tensor

from embedgrade.core.plain import Token

_MIN_NORM = 0.3
_WORDS = (
    "ant bee cat dog eel fox gnu hen ivy jay kid lark mole newt owl pig quail ram seal toad "
    "urchin vole wasp yak zebu ash birch cedar elm fir oak pine reed sage thyme yew"
)


class Draw(random.Random):
    """A check gets one per round. The first is `tiny`: its inputs can be redone by hand."""

    def __init__(self, key: str, tiny: bool = False) -> None:
        super().__init__(key)  # a string is hashed, so no input reveals the key
        self.tiny = tiny
        self._seeds = (hashlib.sha256(f"{key}/{n}".encode()).digest() for n in itertools.count())

    def sizes(self, *tiny: int) -> list[int]:
        """The given sizes in the tiny round; else other small ones, all different, from 3 up."""
        sizes = list(tiny)
        while not self.tiny and any(map(operator.eq, sizes, tiny, strict=True)):
            sizes = self.sample(range(3, 4 + len(tiny)), len(tiny))
        return sizes

    def floats(self, *shape: int, scale: float = 0.7) -> Tensor:
        """Float32 values whose vectors along the last axis are not close to zero."""
        size = torch.Size(shape)
        rows = [self._vector(size[-1] if size else 1, scale) for _ in range(size[:-1].numel())]
        return torch.tensor(rows, dtype=torch.float32).view(size)

    def _vector(self, size: int, scale: float) -> list[float]:
        while True:
            vector = [self.gauss(0, scale) for _ in range(size)]
            if self.tiny:
                vector = [round(max(-2 * scale, min(2 * scale, x)), 1) for x in vector]
            if sum(x * x for x in vector) >= _MIN_NORM**2:
                return vector

    def ids(self, below: int, *shape: int) -> Tensor:
        """Int64 values from 0 to `below` - 1."""
        count = torch.Size(shape).numel()
        return torch.tensor([self.randrange(below) for _ in range(count)]).view(shape)

    def number(self, low: float, high: float) -> float:
        return round(self.uniform(low, high), 1 if self.tiny and high - low > 0.3 else 3)

    def rotation(self, size: int) -> Tensor:
        rotation: Tensor = torch.linalg.qr(self.floats(size, size) + 0.01 * torch.eye(size)).Q
        return rotation

    def words(self, count: int) -> list[str]:
        """Distinct words, in no order."""
        pool = _WORDS.split()
        return self.sample(pool + [f"word{n}" for n in range(count - len(pool))], count)

    def stoi(self, words: list[str]) -> dict[str, int]:
        """IDs for the words, in an order that is not the dict's."""
        ids = list(range(len(words)))
        while len(ids) > 1 and ids == sorted(ids):
            self.shuffle(ids)
        return dict(zip(words, ids, strict=True))

    def rng(self) -> Token:
        """Becomes a random.Random."""
        return Token("random.Random", self._seed())

    def generator(self) -> Token:
        """Becomes a torch.Generator."""
        return Token("torch.Generator", self._seed())

    def _seed(self) -> int:
        return int.from_bytes(next(self._seeds)[: 1 if self.tiny else 7])
