"""Exercise 5: GloVe.

Count once, then fit the logarithms of the counts. Read glove.md, fill in the functions, and
run `embedgrade check glove`.

V is the vocabulary size and D the dimension. Any size may be 1. Logarithms are natural. Tensors
come contiguous, in float32 or int64. Leave the arguments unchanged.
"""

import torch
from torch import Tensor


def cooccurrence(
    sentences: list[list[str]], stoi: dict[str, int], window: int, harmonic: bool = False
) -> Tensor:
    """Count how often each word stands near each other word.

    Every ordered pair of positions at distance 1..window in one sentence adds 1 to the entry
    of its two words, or 1/distance if `harmonic`. Two positions with the same word count too.
    A word that is not in `stoi` adds nothing, but it keeps its position.

    sentences: lists of words, some of which may be empty
    stoi: word to ID, with IDs 0..V-1 in any order; some of its words may not occur
    window: at least 1
    Returns a dense floating-point tensor of shape (V, V).

    >>> cooccurrence([["a", "b", "a"], ["b", "?", "a"]], {"a": 0, "b": 1}, 2, harmonic=True)
    tensor([[1.0000, 2.5000],
            [2.5000, 0.0000]])
    """
    ### BEGIN SOLUTION
    # Hint: It is the loop of context_pairs with the full window and no randomness.
    # Hint: Look both ways and add once, or look one way and add to both entries. Not both.
    # Hint: Measure the distance in the original sentence, and add into a floating-point tensor.
    cells, weights = [], []
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for distance, other in enumerate(sentence[i + 1 : i + window + 1], start=1):
                if word in stoi and other in stoi:
                    cells.append(stoi[word] * len(stoi) + stoi[other])
                    weights.append(1 / distance if harmonic else 1.0)
    forward = torch.zeros(len(stoi), len(stoi))
    forward.put_(torch.tensor(cells, dtype=torch.int64), torch.tensor(weights), accumulate=True)
    return forward + forward.T
    ### END SOLUTION


def glove_weight(counts: Tensor, x_max: float = 100.0, alpha: float = 0.75) -> Tensor:
    """How much each count matters: min(1, (x / x_max) ** alpha), elementwise.

    counts: any shape; zero or more, integer or floating-point
    x_max, alpha: positive
    Returns a floating-point tensor of the same shape.

    >>> glove_weight(torch.tensor([0, 1, 16, 50]), x_max=16.0)
    tensor([0.0000, 0.1250, 1.0000, 1.0000])
    """
    ### BEGIN SOLUTION
    # Hint: Divide, raise to the power, cap.
    # Hint: Tensor.clamp caps elementwise, and returns a new tensor.
    return ((counts / x_max) ** alpha).clamp(max=1)
    ### END SOLUTION


def glove_loss(
    word_table: Tensor,
    context_table: Tensor,
    word_bias: Tensor,
    context_bias: Tensor,
    counts: Tensor,
    x_max: float = 100.0,
    alpha: float = 0.75,
) -> Tensor:
    """The weighted squared error, summed over the nonzero entries X_ij of `counts`.

        Σ f(X_ij) · (w_i·c_j + b_i + b'_j - log X_ij)²      with no factor ½

    Row i is a word (w_i, b_i), column j a context (c_j, b'_j), and f is `glove_weight` with the
    given `x_max` and `alpha`. Zero entries must touch neither the value nor the gradient.

    word_table, context_table: (V, D)
    word_bias, context_bias: (V,)
    counts: (V, V) integer or floating-point, maybe below 1 or asymmetric, not all zero
    Returns a 0-dim tensor that autograd can differentiate with respect to tables and biases.

    >>> words, contexts = torch.tensor([[1.], [5.]]), torch.tensor([[7.], [2.]])
    >>> word_bias, context_bias = torch.tensor([1., 0.]), torch.zeros(2)
    >>> counts = torch.tensor([[0., 1.], [0., 0.]])  # one term: 1/8 · (1·2 + 1 + 0 - 0)²
    >>> glove_loss(words, contexts, word_bias, context_bias, counts, x_max=16.0)
    tensor(1.1250)
    """
    ### BEGIN SOLUTION
    # Hint: log 0 is -inf, and 0 times inf is NaN, so a zero weight does not hide a zero count.
    # Hint: Choose the entries first: Tensor.nonzero gives their rows and columns.
    # Hint: The rows index the word table and its bias, the columns index the other two.
    i, j = counts.nonzero(as_tuple=True)
    x = counts[i, j]
    predicted = (word_table[i] * context_table[j]).sum(dim=-1) + word_bias[i] + context_bias[j]
    weight = ((x / x_max) ** alpha).clamp(max=1)
    return (weight * (predicted - x.log()) ** 2).sum()
    ### END SOLUTION
