"""Exercise 11: Retrieval and alignment.

Search with vectors, and measure whether it works. Read retrieval.md, fill in the functions, and
run `embedgrade check retrieval`.

The metrics take one entry per query, for at least one query, and return the mean over all queries
as a Python number. A ranking lists document names, best first and without repeats; it may have
any length, 0 included, and its first document has rank 1. Every query has at least one relevant
document, which its ranking may lack. V is the vocabulary size and D the dimension. Any size may
be 1. Nothing here needs a gradient. Tensors come contiguous, in float32. Leave the arguments
unchanged.
"""

import math

import torch
from torch import Tensor


def average_vectors(table: Tensor, stoi: dict[str, int], texts: list[list[str]]) -> Tensor:
    """One vector per text: the mean of the rows of its known words.

    A repeated word counts each time, and a word that is not in `stoi` does not count at all.
    A text without a known word gets the zero vector. Neither rows nor results are normalised.

    table: (V, D)
    stoi: word to row, in any order
    texts: N lists of words, with N at least 1; some may be empty
    Returns a floating-point tensor of shape (N, D).

    >>> table, stoi = torch.tensor([[3., 0.], [0., 6.]]), {"a": 0, "b": 1}
    >>> average_vectors(table, stoi, [["a", "?", "b", "a"], ["?"]])
    tensor([[2., 2.],
            [0., 0.]])
    """
    raise NotImplementedError


def recall_at_k(rankings: list[list[str]], relevant: list[list[str]], k: int) -> float:
    """The share of a query's relevant documents that stand at ranks 1..k, averaged over queries.

    The share is out of all the query's relevant documents, even if there are more than k.

    relevant: each query's relevant documents, in any order and without repeats
    k: at least 1, and maybe more than a ranking's length

    >>> recall_at_k([["a", "b", "c"], ["c"]], [["b", "c"], ["c"]], 2)  # the mean of 1/2 and 1
    0.75
    """
    raise NotImplementedError


def mean_reciprocal_rank(rankings: list[list[str]], relevant: list[list[str]]) -> float:
    """1 / the rank of a query's best-ranked relevant document, averaged over queries.

    A query whose ranking holds no relevant document scores 0, and counts in the mean.

    relevant: each query's relevant documents, in any order and without repeats

    >>> mean_reciprocal_rank([["a", "b", "c"], ["a"]], [["c", "b"], ["c"]])  # of 1/2 and 0
    0.25
    """
    raise NotImplementedError


def ndcg_at_k(rankings: list[list[str]], grades: list[dict[str, int]], k: int) -> float:
    """A query's DCG divided by its ideal DCG, averaged over queries.

        DCG = Σ grade / log2(rank + 1)      over the documents at ranks 1..k

    The gain is the grade itself, not 2 ** grade - 1, and a document without a grade has grade 0.
    The ideal DCG is that of all the query's graded documents by falling grade, whether its
    ranking holds them or not. It is cut at k too, however short the query's ranking is.

    grades: for each query, document to grade, in any order; 0 or more, at least one above 0
    k: at least 1, and maybe more than a ranking's length

    >>> ndcg_at_k([["a", "b", "c"]], [{"a": 0, "c": 2}], 3)  # 2 / log2(4), out of 2 / log2(2)
    0.5
    """

    raise NotImplementedError


def align(source: Tensor, target: Tensor) -> Tensor:
    """The orthogonal matrix R that makes the Frobenius norm ‖source @ R - target‖ smallest.

    R may reflect as well as rotate. Take the rows as they are: no centering and no scaling.
    Where several matrices are equally good, as when N is less than D, any of them is right.

    source, target: (N, D) whose rows i are the same word in two spaces
    Returns R, of shape (D, D).

    >>> source, target = torch.eye(2), torch.tensor([[3., 4.], [-4., 3.]])  # turned and stretched
    >>> align(source, target)
    tensor([[ 0.6000,  0.8000],
            [-0.8000,  0.6000]])
    """
    raise NotImplementedError
