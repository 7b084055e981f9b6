"""Keeping fewer components: how many, what they mean, and what is lost."""

import numpy as np

from eigenpaper.pca.arithmetic import Arithmetic, Eigensystem, Matrix, Scalar, Table, Vector
from eigenpaper.pca.quantities import Kind, step
from eigenpaper.pca.steps import pc


@step(Kind.SHARE)
def cumulative(eigenvalues: Vector, k: int) -> Scalar:
    """(λ₁ + … + λₖ) / Σλ, the share that the first k components keep."""
    return eigenvalues[:k].sum() / eigenvalues.sum()


@step(Kind.COUNT)
def k_by_threshold(eigenvalues: Vector, threshold: Scalar, arithmetic: Arithmetic) -> int:
    """The fewest components that keep this share of the variance."""
    # In floats, 40% + 30% + 20% falls just short of 90%.
    spare = np.cumsum(eigenvalues) / eigenvalues.sum() - threshold
    return 1 + sum(not arithmetic.is_zero(gap) and bool(gap < 0) for gap in spare[:-1])


@step(Kind.COUNT)
def k_by_elbow(eigenvalues: Vector, arithmetic: Arithmetic) -> int:
    """The components before the elbow: the point furthest below the scree plot's chord."""
    last = len(eigenvalues) - 1
    chord = eigenvalues[0] + (eigenvalues[last] - eigenvalues[0]) * np.arange(last + 1) / last
    depths = (chord - eigenvalues) / eigenvalues.sum()
    deepest = max(depths)
    return max(1, next(i for i, depth in enumerate(depths) if arithmetic.is_zero(deepest - depth)))


@step(Kind.COUNT)
def k_by_kaiser(eigenvalues: Vector, arithmetic: Arithmetic) -> int:
    """How many eigenvalues are above their mean, which for standardised data is 1."""
    excess = eigenvalues * len(eigenvalues) / eigenvalues.sum() - 1
    return sum(not arithmetic.is_zero(gap) and bool(gap > 0) for gap in excess)


@step(Kind.COMPONENT)
def loadings(pc: Vector) -> Vector:
    """The weight of each variable in the component. Some books multiply these by √λ."""
    return pc


@step()
def kept(eigensystem: Eigensystem, arithmetic: Arithmetic, k: int) -> Matrix:
    """W: the first k components, a row for each."""
    return np.array([pc(vector, arithmetic) for vector in eigensystem.vectors[:k]])


@step(Kind.MATRIX)
def reconstruction(prepared: Table, kept: Matrix, centred: Table, means: Vector) -> Table:
    """x̄ + XWᵀW: each observation as rebuilt from its first k scores, in its own units."""
    rebuilt = prepared @ kept.T @ kept
    if not np.array_equal(prepared, centred):  # undo the standardising
        rebuilt = rebuilt * abs(centred).max(axis=0) / abs(prepared).max(axis=0)
    return means + rebuilt


@step(Kind.NUMBER)
def reconstruction_error(eigenvalues: Vector, k: int) -> Scalar:
    """Σ‖x − x̂‖² / d with k components kept, which is the sum of the eigenvalues left out."""
    zero = 0 * eigenvalues[0]  # exact or a float, as the eigenvalues are
    return sum(eigenvalues[k:], zero)


@step(Kind.VALUES)
def singular_values(eigenvalues: Vector, divisor: int, arithmetic: Arithmetic) -> Vector:
    """s = √(dλ), the singular values of the centred table."""
    return arithmetic.sqrt(np.maximum(eigenvalues * divisor, 0 * eigenvalues))
