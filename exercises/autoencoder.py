"""Exercise 9: Autoencoders.

Compression that can follow a curve. Read autoencoder.md, fill in the functions, and run
`embedgrade check autoencoder`.

N is the number of rows, C their width and D the width of a code. A network is a list of one or
more layers, first layer first. A layer is a pair (weight, bias) of shapes (out, in) and (out,),
as in torch.nn.Linear, and takes a row h to weight·h + bias. Any size may be 1. Autograd must be
able to differentiate every result with respect to every weight and bias, and those of `encode`
and `decode` with respect to their input rows too. Tensors come contiguous, in float32. Leave the
arguments unchanged.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def encode(x: Tensor, encoder: list[tuple[Tensor, Tensor]]) -> Tensor:
    """Send each row through the layers, with tanh after every layer, the last one included.

    x: (N, C)
    encoder: layers that lead from width C to width D
    Returns the codes, of shape (N, D).

    >>> encoder = [(torch.tensor([[1., -1.]]), torch.tensor([1.]))]  # tanh 0 and tanh 1
    >>> encode(torch.tensor([[2., 3.], [5., 5.]]), encoder)
    tensor([[0.0000],
            [0.7616]])
    """
    raise NotImplementedError


def decode(codes: Tensor, decoder: list[tuple[Tensor, Tensor]]) -> Tensor:
    """Send each code through the layers, with tanh after every layer but the last.

    A decoder of one layer has no tanh at all.

    codes: (N, D)
    decoder: layers that lead from width D to width C
    Returns the reconstructed rows, of shape (N, C).

    >>> first = (torch.tensor([[2.]]), torch.tensor([0.]))  # tanh 1 = 0.7616
    >>> last = (torch.tensor([[10.], [0.]]), torch.tensor([0., 3.]))
    >>> decode(torch.tensor([[0.5]]), [first, last])
    tensor([[7.6159, 3.0000]])
    """
    raise NotImplementedError


def reconstruction_loss(
    x: Tensor, encoder: list[tuple[Tensor, Tensor]], decoder: list[tuple[Tensor, Tensor]]
) -> Tensor:
    """The squared Frobenius norm of what the round trip gets wrong.

        Σ_ij (x_ij - r_ij)²      with r the result of `encode`, then `decode`

    It is a sum over all N·C entries: no mean, no square root and no factor ½.

    x: (N, C)
    encoder, decoder: as in `encode` and `decode`
    Returns a 0-dim tensor.

    >>> encoder = [(torch.zeros(1, 2), torch.zeros(1))]
    >>> decoder = [(torch.ones(2, 1), torch.tensor([1., 2.]))]  # every row comes back as (1, 2)
    >>> reconstruction_loss(torch.tensor([[1., 2.], [4., 6.]]), encoder, decoder)
    tensor(25.)
    """
    raise NotImplementedError
