"""Train big tables through the few rows that a batch uses."""

from typing import Any

import torch
from torch import Tensor


class RowAdagrad(torch.optim.Optimizer):
    """Adagrad with one step size for each row. It needs no schedule, so it can stop at any step.

    A loss sees only the rows that `lend` hands out, which keeps even a dense gradient small.
    """

    def __init__(self, tables: list[Tensor], rate: float) -> None:
        super().__init__(tables, {})
        self.tables, self._rate = tables, rate
        self._squares = [torch.full((len(table), 1), 1e-16) for table in tables]

    def lend(self, *ids: Tensor) -> list[Tensor]:
        """Copies of these distinct rows of each table, to which the next step applies."""
        self._ids = ids
        rows = [table.index_select(0, i) for table, i in zip(self.tables, ids, strict=True)]
        self.param_groups[0]["params"] = [copy.requires_grad_() for copy in rows]
        return rows

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        lent = self.param_groups[0]["params"]
        for table, squares, ids, rows in zip(
            self.tables, self._squares, self._ids, lent, strict=True
        ):
            if rows.grad is not None:
                gradient = rows.grad.to_dense().reshape(len(ids), -1)
                squares.index_add_(0, ids, gradient.square().mean(dim=1, keepdim=True))
                rows.view_as(gradient).addcmul_(gradient, squares[ids].rsqrt(), value=-self._rate)
                table.index_copy_(0, ids, rows)
