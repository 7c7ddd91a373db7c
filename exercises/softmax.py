"""Exercise 3: The full softmax.

Skip-gram and CBOW as classifiers over the vocabulary. Read softmax.md, fill in the functions,
and run `embedgrade check softmax`.

V is the vocabulary size, D the dimension and B the batch size. IDs are int64 and may repeat. Any
size may be 1. A loss is a 0-dim tensor that autograd can differentiate with respect to both
tables; logarithms are natural. Tensors come contiguous, in float32, int64 or bool. Leave the
arguments unchanged.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def skipgram_loss(
    center_table: Tensor, context_table: Tensor, centers: Tensor, contexts: Tensor
) -> Tensor:
    """The cross-entropy of each context given its center, averaged over the B pairs.

    With v the center's row of `center_table` and u_w row w of `context_table`, a pair costs

        -log( exp(v·u_context) / Σ_w exp(v·u_w) )      with w over the whole vocabulary.

    Value and gradient must stay right for scores v·u from -200 to 200.

    center_table, context_table: (V, D)
    centers, contexts: (B,)

    >>> center_table, context_table = torch.zeros(4, 2), torch.ones(4, 2)  # equal scores: log 4
    >>> skipgram_loss(center_table, context_table, torch.tensor([0, 1]), torch.tensor([2, 3]))
    tensor(1.3863)
    """
    raise NotImplementedError


def cbow_loss(
    input_table: Tensor, output_table: Tensor, contexts: Tensor, mask: Tensor, centers: Tensor
) -> Tensor:
    """The cross-entropy of each center given its contexts, averaged over the B examples.

    With h the mean of the `input_table` rows of an example's contexts where `mask` is true,
    and u_w row w of `output_table`, an example costs

        -log( exp(h·u_center) / Σ_w exp(h·u_w) )      with w over the whole vocabulary.

    Value and gradient must stay right for scores h·u from -200 to 200.

    input_table, output_table: (V, D)
    contexts: (B, C) valid IDs, also where masked; a repeated ID counts each time
    mask: (B, C) bool, true anywhere in a row and at least once
    centers: (B,)

    >>> table = torch.tensor([[0.], [1.], [3.]])  # h = 0.5, so the scores are 0, 0.5 and 1.5
    >>> contexts, mask = torch.tensor([[0, 2, 1]]), torch.tensor([[True, False, True]])
    >>> cbow_loss(table, table.clone(), contexts, mask, torch.tensor([2]))
    tensor(0.4644)
    """
    raise NotImplementedError
