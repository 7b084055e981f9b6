"""The route that libraries take. Forming XᵀX squares the rounding error; the SVD of X does not."""

import numpy as np

from eigenpaper.pca.arithmetic import Arithmetic, Eigensystem, Matrix, Table, floating_eigensystem


def decompose(table: Table) -> tuple[Table, Matrix]:
    """The s and Vᵀ of X = USVᵀ, with a value for every column even when rows are few."""
    _, found, directions = np.linalg.svd(np.linalg.qr(table, mode="r"))
    found[found < found[0] * max(table.shape) * np.finfo(float).eps] = 0
    return np.pad(found, (0, len(directions) - len(found))), directions


def eigensystem_by_svd(
    covariance: Matrix, prepared: Table, divisor: int, arithmetic: Arithmetic
) -> Eigensystem:
    """λ = s² / d, and the components are the rows of Vᵀ."""
    if not np.array_equal(covariance, prepared.T @ prepared / divisor):
        return arithmetic.eigensystem(covariance)  # a student's own matrix, which has no table
    singular_values, directions = decompose(prepared)
    return floating_eigensystem(singular_values**2 / divisor, directions)
