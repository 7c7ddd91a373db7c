"""Exercise 10: Language models.

The objectives of GPT and BERT, and one vector for a whole text. Read language_models.md, fill
in the functions, and run `embedgrade check language_models`.

B is the batch size, T the padded length, V the vocabulary size and D the dimension. Tokens are
int64 IDs in 0..V-1, padding included, and no ID is special: only the bool masks say what counts.
Positions that do not count hold finite values, which must touch neither value nor gradient. Any
size may be 1, except T in `next_token_loss`. Logarithms are natural. Tensors come contiguous, in
float32, int64 or bool. Leave the arguments unchanged.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def next_token_loss(logits: Tensor, tokens: Tensor, mask: Tensor) -> Tensor:
    """The loss of GPT: the logits at position t predict the token at position t + 1.

    A prediction counts if `mask` is true both at t and at t + 1, and costs

        -log softmax(logits[b, t])[tokens[b, t + 1]]

    The loss is one mean over the predictions that count in the whole batch. There is at least
    one, though a row may have none. Value and gradient must stay right for logits from -200 to 200.

    logits: (B, T, V) raw scores, with T at least 2
    tokens: (B, T) not shifted
    mask: (B, T) true at real tokens; padding may stand before them, after them or both,
        or fill a whole row
    Returns a 0-dim tensor that autograd can differentiate with respect to `logits`.

    >>> logits = torch.tensor([[[1., 3.], [9., 1.], [1., 1.]]]).log()  # one prediction: -log 3/4
    >>> next_token_loss(logits, torch.tensor([[0, 1, 1]]), torch.tensor([[True, True, False]]))
    tensor(0.2877)
    """
    ### BEGIN SOLUTION
    # Hint: The last position predicts nothing, and nothing predicts the first token.
    # Hint: Cut logits and tokens to length T - 1 so that they line up. The mask needs both cuts.
    # Hint: Indexing with a bool mask leaves a flat batch of predictions for F.cross_entropy.
    counted = mask[:, :-1] & mask[:, 1:]
    return F.cross_entropy(logits[:, :-1][counted], tokens[:, 1:][counted])
    ### END SOLUTION


def masked_token_loss(logits: Tensor, tokens: Tensor, selected: Tensor) -> Tensor:
    """The loss of BERT: the logits at a selected position predict that position's own token.

    A position where `selected` is true costs

        -log softmax(logits[b, t])[tokens[b, t]]

    The loss is one mean over the selected positions of the whole batch. There is at least one,
    though a row may have none. Value and gradient must stay right for logits from -200 to 200.

    logits: (B, T, V) raw scores
    tokens: (B, T) the original tokens, before any was hidden
    selected: (B, T) true where the token was hidden from the model
    Returns a 0-dim tensor that autograd can differentiate with respect to `logits`.

    >>> logits = torch.tensor([[[1., 3.], [9., 1.], [1., 1.]]]).log()  # one position: -log 1/10
    >>> masked_token_loss(logits, torch.tensor([[0, 1, 1]]), torch.tensor([[False, True, False]]))
    tensor(2.3026)
    """
    ### BEGIN SOLUTION
    # Hint: Nothing is shifted here. The work lies in choosing the positions.
    # Hint: Divide by the number of selected positions, not by B·T, and not row by row.
    # Hint: A (B, T) bool mask can index both the logits and the tokens, and flattens both.
    return F.cross_entropy(logits[selected], tokens[selected])
    ### END SOLUTION


def mean_pool(states: Tensor, mask: Tensor) -> Tensor:
    """One vector per text: the mean of its token vectors where `mask` is true, not normalised.

    states: (B, T, D) the model's vector for each token
    mask: (B, T) true at real tokens, anywhere in a row and at least once
    Returns a (B, D) tensor that autograd can differentiate with respect to `states`.

    >>> states = torch.tensor([[[1., 2.], [3., 6.], [9., 9.]]])
    >>> mean_pool(states, torch.tensor([[True, True, False]]))
    tensor([[2., 4.]])
    """
    ### BEGIN SOLUTION
    # Hint: A text's vector must not depend on how much padding it was given.
    # Hint: Padding has to stay out of two places: the sum, and the number that divides it.
    # Hint: You did this in cbow_loss. The mask needs a last axis to broadcast against D.
    return (states * mask.unsqueeze(-1)).sum(dim=1) / mask.sum(dim=1, keepdim=True)
    ### END SOLUTION
