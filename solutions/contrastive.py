"""Exercise 7: Contrastive losses.

Pick the match out of the batch. Read contrastive.md, fill in the functions, and run
`embedgrade check contrastive`.

Embeddings come as two (B, D) tensors, with B at least 2 and D at least 1; row i of one matches
row i of the other. Rows are not normalised, and have a norm of at least 0.1, so an epsilon of
1e-8 or less in a norm does no harm. The temperature τ is a Python float, and results must stay
right down to τ = 0.005, gradients included. A loss is a 0-dim tensor that autograd can
differentiate with respect to both tensors; logarithms are natural. Tensors come contiguous, in
float32. Leave the arguments unchanged.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def info_nce(anchors: Tensor, positives: Tensor, temperature: float) -> Tensor:
    """The loss of SimCSE: each anchor must pick its own positive out of all B positives.

    With S_ij the cosine of anchor i and positive j, it is the mean over the rows i of

        -log( exp(S_ii / τ) / Σ_j exp(S_ij / τ) )      with j over all B, i included.

    anchors, positives: (B, D)

    >>> anchors = torch.tensor([[2., 0.], [0., 3.]])  # S is the identity: log(1 + exp(-2))
    >>> info_nce(anchors, torch.eye(2), 0.5)
    tensor(0.1269)
    """
    ### BEGIN SOLUTION
    # Hint: Scale the rows to length 1, and one matrix product gives all B·B cosines.
    # Hint: Each row is a classification with B classes, and the right class of row i is i.
    # Hint: exp(1 / 0.005) overflows. F.cross_entropy takes the raw S / τ and copes.
    cosines = F.normalize(anchors) @ F.normalize(positives).T
    return F.cross_entropy(cosines / temperature, torch.arange(len(cosines)))
    ### END SOLUTION


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    """The gradient of `info_nce` with respect to its cosines S. Work by hand: no autograd.

    That is (P - I) / (τ·B), where each row of P is the softmax of that row of S / τ.

    scores: (B, B) the cosines S, not yet divided by τ
    Returns a tensor of shape (B, B).

    >>> info_nce_score_gradient(torch.zeros(2, 2), 0.1)
    tensor([[-2.5000,  2.5000],
            [ 2.5000, -2.5000]])
    """
    ### BEGIN SOLUTION
    # Hint: A cross-entropy's gradient at its logits is the prediction minus the target.
    # Hint: The targets of all rows together are torch.eye(B), and rows run along dim=1.
    # Hint: τ appears twice: inside the softmax, and again through the chain rule.
    predicted = (scores / temperature).softmax(dim=1)
    return (predicted - torch.eye(len(scores))) / (temperature * len(scores))
    ### END SOLUTION


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    """The loss of CLIP: the mean of `info_nce` from images to texts and from texts to images.

    images, texts: (B, D)

    >>> images = torch.tensor([[1., 0.], [2., 0.]])  # S = [[1, 0], [1, 0]]
    >>> clip_loss(images, torch.eye(2), 1.0)  # the mean of 0.8133 and log 2
    tensor(0.7532)
    """
    ### BEGIN SOLUTION
    # Hint: The two directions share their cosines, but normalise over different axes.
    # Hint: You have written each direction already. Swap the arguments for the second one.
    return (info_nce(images, texts, temperature) + info_nce(texts, images, temperature)) / 2
    ### END SOLUTION


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    """The loss of SimCLR: each of the 2B views must pick its partner out of the other 2B - 1.

    With S the cosines among all 2B views and p(i) the partner of view i, it is the mean over
    all 2B views i of

        -log( exp(S_i,p(i) / τ) / Σ_j exp(S_ij / τ) )      with j over every view but i.

    view_a, view_b: (B, D)

    >>> nt_xent(torch.eye(2), torch.eye(2), 1.0)  # log(1 + 2 / e)
    tensor(0.5514)
    """
    ### BEGIN SOLUTION
    # Hint: Stack both views into (2B, D), and take the cosines of that with itself.
    # Hint: The partner of row i is i + B in the first half, and i - B in the second.
    # Hint: A logit of 0 still counts in a softmax. One of -inf does not: see masked_fill.
    views = F.normalize(torch.cat([view_a, view_b]))
    itself = torch.eye(len(views), dtype=torch.bool)
    logits = (views @ views.T / temperature).masked_fill(itself, -torch.inf)
    return F.cross_entropy(logits, torch.arange(len(views)).roll(len(view_a)))
    ### END SOLUTION
