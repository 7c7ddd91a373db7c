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
    raise NotImplementedError


def info_nce_score_gradient(scores: Tensor, temperature: float) -> Tensor:
    """The gradient of `info_nce` with respect to its cosines S. Work by hand: no autograd.

    That is (P - I) / (τ·B), where each row of P is the softmax of that row of S / τ.

    scores: (B, B) the cosines S, not yet divided by τ
    Returns a tensor of shape (B, B).

    >>> info_nce_score_gradient(torch.zeros(2, 2), 0.1)
    tensor([[-2.5000,  2.5000],
            [ 2.5000, -2.5000]])
    """
    raise NotImplementedError


def clip_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    """The loss of CLIP: the mean of `info_nce` from images to texts and from texts to images.

    images, texts: (B, D)

    >>> images = torch.tensor([[1., 0.], [2., 0.]])  # S = [[1, 0], [1, 0]]
    >>> clip_loss(images, torch.eye(2), 1.0)  # the mean of 0.8133 and log 2
    tensor(0.7532)
    """
    raise NotImplementedError


def nt_xent(view_a: Tensor, view_b: Tensor, temperature: float) -> Tensor:
    """The loss of SimCLR: each of the 2B views must pick its partner out of the other 2B - 1.

    With S the cosines among all 2B views and p(i) the partner of view i, it is the mean over
    all 2B views i of

        -log( exp(S_i,p(i) / τ) / Σ_j exp(S_ij / τ) )      with j over every view but i.

    view_a, view_b: (B, D)

    >>> nt_xent(torch.eye(2), torch.eye(2), 1.0)  # log(1 + 2 / e)
    tensor(0.5514)
    """
    raise NotImplementedError
