"""Exercise 2: Windows and sampling.

From text to training pairs. Read windows.md, fill in the functions, and run
`embedgrade check windows`.

`sentences` is a list of lists of words, some of which may be empty, and `stoi` maps a word to its
ID. V is the vocabulary size. Any size may be 1. Tensors come contiguous, in float32 or int64.
Leave the arguments unchanged, except that drawing from a generator advances it. Equal generator
states must give equal results.
"""

import random
from collections import Counter

import torch
from torch import Tensor


def build_vocab(sentences: list[list[str]], min_count: int = 1) -> tuple[dict[str, int], Tensor]:
    """Number the words that occur at least `min_count` times, taking them exactly as written.

    Every occurrence counts. IDs run from 0 by falling count, and words with equal counts come
    in the order that `sorted` gives them. At least one word reaches `min_count`.

    Returns (stoi, counts): a dict from word to ID, and a (V,) tensor that holds each word's count
    at its ID. Its dtype may be integer or floating-point, but needs at least 32 bits.

    >>> build_vocab([["the", "owl", "saw", "the", "cat"], ["the", "cat", "owl"]], 2)
    ({'the': 0, 'cat': 1, 'owl': 2}, tensor([3, 2, 2]))
    """
    raise NotImplementedError


def context_pairs(
    sentences: list[list[str]], stoi: dict[str, int], window: int, rng: random.Random
) -> list[tuple[int, int]]:
    """Draw the (center ID, context ID) pairs of skip-gram.

    For each center, draw one radius uniformly from 1..window with `rng`, independently of the
    other centers. It serves both sides: every other position of the same sentence within that
    distance gives one pair, even if it holds the same word or the pair has occurred before.
    A word that is not in `stoi` is never a center or a context, but it keeps its position.

    window: at least 1
    Returns a list of pairs of integers, in any order.
    Raises ValueError if this draw gives no pair.

    >>> sentences = [["a", "b", "?", "c"], ["c", "c"]]
    >>> sorted(context_pairs(sentences, {"a": 0, "b": 1, "c": 2}, 1, random.Random(0)))
    [(0, 1), (1, 0), (2, 2), (2, 2)]
    """
    raise NotImplementedError


def inclusion_probability(distance: int, window: int) -> float:
    """The probability that a radius drawn from 1..window reaches a word at this distance.

    That is (window - distance + 1) / window for a distance in 1..window, and 0 beyond.

    distance, window: at least 1
    Returns a Python number.

    >>> inclusion_probability(2, 4)
    0.75
    """
    raise NotImplementedError


def noise_distribution(counts: Tensor, power: float = 0.75) -> Tensor:
    """The distribution that negatives are drawn from: proportional to counts ** power.

    counts: (V,) positive, integer or floating-point, in any order
    power: from 0 to 1
    Returns a (V,) tensor of probabilities that sum to 1, in the order of `counts`.

    >>> noise_distribution(torch.tensor([1, 81, 16]))  # 1, 27 and 8, out of 36
    tensor([0.0278, 0.7500, 0.2222])
    """
    raise NotImplementedError


def sample_negatives(probs: Tensor, batch_size: int, k: int, generator: torch.Generator) -> Tensor:
    """Draw K negative IDs for each of B pairs, with randomness from `generator` alone.

    All B·K draws are independent and with replacement. Each is ID v with probability probs[v].

    probs: (V,) sums to 1, and may contain zeros
    Returns an int64 tensor of shape (B, K), where B = batch_size and K = k.

    >>> sample_negatives(torch.tensor([0., 1., 0.]), 2, 3, torch.Generator())
    tensor([[1, 1, 1],
            [1, 1, 1]])
    """
    raise NotImplementedError


def keep_probability(counts: Tensor, threshold: float) -> Tensor:
    """The probability that subsampling keeps an occurrence of each word.

    That is min(1, sqrt(threshold / f)), where f = counts / counts.sum().

    counts: (V,) positive, integer or floating-point
    threshold: positive
    Returns a (V,) tensor.

    >>> keep_probability(torch.tensor([80, 19, 1]), 0.2)
    tensor([0.5000, 1.0000, 1.0000])
    """
    raise NotImplementedError
