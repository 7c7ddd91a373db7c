"""Exercise 8: Principal components.

Embeddings without training: compress the counts. Read pca.md, fill in the functions, and run
`embedgrade check pca`.

N is the number of rows (words), C the number of columns (contexts) and k the number of
components. Any size may be 1. Logarithms are natural. Nothing here needs a gradient. Tensors come
contiguous, in float32 or int64. Leave the arguments unchanged.
"""

import torch
from torch import Tensor


def log_center(counts: Tensor) -> Tensor:
    """Take log(1 + count) of every entry, then subtract from each column its own mean.

    Nothing is rescaled.

    counts: (N, C) zero or more, integer or floating-point
    Returns a floating-point tensor of shape (N, C).

    >>> log_center(torch.tensor([[0, 7, 3], [3, 7, 0]]))  # log 1 and log 4 have the mean log 2
    tensor([[-0.6931,  0.0000,  0.6931],
            [ 0.6931,  0.0000, -0.6931]])
    """
    raise NotImplementedError


def principal_components(x: Tensor, k: int) -> Tensor:
    """The k directions along which the rows of `x` vary most, by falling variance.

    They are the first k right singular vectors of `x` minus its column means. Do not count on
    `x` being centered, and do not rescale its columns. The directions have length 1 and are at
    right angles to each other, also where no variance is left. Either sign is right for each,
    and where variances tie, so is any choice among the directions that tie.

    x: (N, C) floating-point
    k: from 1 to min(N, C)
    Returns a tensor of shape (k, C), one direction per row.

    >>> x = torch.tensor([[2., 1.], [5., 5.], [8., 9.]])  # steps of (3, 4) along one line
    >>> principal_components(x, 1).abs()  # abs, because the sign is free
    tensor([[0.6000, 0.8000]])
    """
    raise NotImplementedError


def pca_encode(x: Tensor, components: Tensor, mean: Tensor) -> Tensor:
    """The code of each row: how far it lies from `mean` along each component.

    Entry (i, j) is (x_i - mean)·components_j, with no rescaling.

    x: (N, C) any rows, not only those that the components were fitted to
    components: (k, C) rows of length 1, at right angles to each other
    mean: (C,) the column means of the fitted data, which need not be those of `x`
    Returns a tensor of shape (N, k).

    >>> components, mean = torch.tensor([[0.6, 0.8]]), torch.tensor([5., 5.])
    >>> pca_encode(torch.tensor([[8., 9.], [10., 5.]]), components, mean)
    tensor([[5.],
            [3.]])
    """
    raise NotImplementedError


def pca_decode(codes: Tensor, components: Tensor, mean: Tensor) -> Tensor:
    """The rows that the codes stand for: row i is mean + Σ_j codes_ij · components_j.

    codes: (N, k)
    components: (k, C) rows of length 1, at right angles to each other
    mean: (C,)
    Returns a tensor of shape (N, C).

    >>> components, mean = torch.tensor([[0.6, 0.8]]), torch.tensor([5., 5.])
    >>> pca_decode(torch.tensor([[5.], [3.]]), components, mean)
    tensor([[8.0000, 9.0000],
            [6.8000, 7.4000]])
    """
    raise NotImplementedError
