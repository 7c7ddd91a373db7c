"""Results of linear algebra that are not unique, judged by the equations that define them.

Each function takes the case's matrix, the reference's result and another of the same shape, and
returns the two sides of each equation.
"""

from embedgrade.core.plain import Array

Equations = list[tuple[Array, Array]]


def eigenvectors(matrix: Array, right: Array, got: Array) -> Equations:
    """Orthonormal rows, each with the same eigenvalue as the reference's row."""
    eigenvalues = ((right @ matrix) * right).sum(axis=1, keepdims=True)
    return [(right @ right.T, got @ got.T), (eigenvalues * got, got @ matrix)]


def polar_factor(matrix: Array, right: Array, got: Array) -> Equations:
    """An orthogonal Q with matrix = Q P, P being positive semidefinite. Only P is unique."""
    return [(right @ right.T, got @ got.T), (right.T @ matrix, got.T @ matrix)]
