"""Exercise 4: Skip-gram with negative sampling.

The word2vec objective and its gradient. Read sgns.md, fill in the functions, and run
`embedgrade check sgns`.

V is the vocabulary size, D the dimension, B the batch size and K the number of negatives per
pair. IDs are int64. They may repeat, and a negative may equal its pair's context: it still
counts. Any size may be 1. Logarithms are natural. Tensors come contiguous, in float32 or int64.
Leave the arguments unchanged.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def sgns_loss(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> Tensor:
    """The negative-sampling loss: summed over the K negatives, then averaged over the B pairs.

    With v the center's row of `center_table`, and u and every u_k the rows of `context_table`
    for the context and the negatives, a pair costs

        -log σ(v·u) - Σ_k log σ(-v·u_k)

    Value and gradient must stay right for scores v·u from -200 to 200, exactly 0 included.

    center_table, context_table: (V, D)
    centers, contexts: (B,)
    negatives: (B, K)
    Returns a 0-dim tensor that autograd can differentiate with respect to both tables.

    >>> center_table = torch.tensor([[1., 0.], [0., 1.]])
    >>> context_table = torch.tensor([[0., 3.], [2., 0.]])  # -log σ(2) - 2·log σ(0)
    >>> centers, contexts, negatives = torch.tensor([0]), torch.tensor([1]), torch.tensor([[0, 0]])
    >>> sgns_loss(center_table, context_table, centers, contexts, negatives)
    tensor(1.5132)
    """
    raise NotImplementedError


def sgns_gradients(
    center_table: Tensor,
    context_table: Tensor,
    centers: Tensor,
    contexts: Tensor,
    negatives: Tensor,
) -> tuple[Tensor, Tensor]:
    """The gradient of `sgns_loss` with respect to each table. Work by hand: no autograd.

    A pair's cost has the derivative σ(s) - 1 with respect to its positive score s, and σ(s)
    with respect to each negative score s. The loss is the mean over B, and a row that is used
    several times collects all its contributions. Scores run from -200 to 200.

    center_table, context_table: (V, D)
    centers, contexts: (B,)
    negatives: (B, K)
    Returns (grad_center, grad_context), two tensors of shape (V, D).

    >>> center_table = torch.tensor([[2., 0.], [0., 0.]])
    >>> context_table = torch.tensor([[0., 1.], [0., 4.]])  # every score is 0, and σ(0) = 0.5
    >>> centers, contexts, negatives = torch.tensor([0]), torch.tensor([1]), torch.tensor([[0, 0]])
    >>> grads = sgns_gradients(center_table, context_table, centers, contexts, negatives)
    >>> [grad.tolist() for grad in grads]
    [[[0.0, -1.0], [0.0, 0.0]], [[2.0, 0.0], [-1.0, 0.0]]]
    """
    raise NotImplementedError
