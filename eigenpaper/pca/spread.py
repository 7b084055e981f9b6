"""How variables spread and move together, and what a change of scale does to that."""

import numpy as np

from eigenpaper.pca.arithmetic import Arithmetic, Matrix, Scalar, Table, Vector
from eigenpaper.pca.quantities import Kind, step


@step(Kind.NUMBER)
def covariance_xy(centred: Table, divisor: int) -> Scalar:
    """Cov(x, y) = Σ(x − x̄)(y − ȳ) / d."""
    return centred[:, 0] @ centred[:, 1] / divisor


@step(Kind.NUMBER)
def correlation(covariance: Matrix, arithmetic: Arithmetic) -> Scalar:
    """r = Cov(x, y) / √(Var(x) Var(y))."""
    return covariance[0, 1] / arithmetic.sqrt(covariance[0, 0] * covariance[1, 1])


@step(Kind.MATRIX)
def correlation_matrix(correlation: Scalar) -> Matrix:
    """R, the covariance matrix of x and y once both are standardised."""
    one = correlation**0
    return np.array([[one, correlation], [correlation, one]])


@step(Kind.VALUES)
def correlation_eigenvalues(correlation: Scalar) -> Vector:
    """1 ± r, the roots of (1 − λ)² − r² = 0."""
    return np.array([1 + abs(correlation), 1 - abs(correlation)])


@step(Kind.SHARE)
def correlation_explained(correlation_eigenvalues: Vector) -> Scalar:
    """λ₁ / 2, since two standardised variables have a total variance of 2."""
    return correlation_eigenvalues[0] / 2


@step(Kind.VECTOR)
def z_scores(offset: Vector, standard_deviations: Vector) -> Vector:
    """z = (x − x̄) / σ, for each entry of a new observation."""
    return offset / standard_deviations


@step(Kind.MATRIX)
def rescaled_covariance(covariance: Matrix, factor: Scalar) -> Matrix:
    """C once every x is multiplied by c: Var(x) gains c², and each covariance with x gains c."""
    scale = np.array([factor] + [1] * (len(covariance) - 1))
    return covariance * np.outer(scale, scale)


@step(Kind.VALUES)
def rescaled_eigenvalues(eigenvalues: Vector, factor: Scalar) -> Vector:
    """c²λ, once every value of every variable is multiplied by c."""
    return factor**2 * eigenvalues


@step(Kind.VALUES)
def sample_eigenvalues(eigenvalues: Vector, divisor: int, count: int) -> Vector:
    """dλ / (n − 1): what the eigenvalues become when the divisor d is changed to n − 1."""
    return eigenvalues * divisor / (count - 1)


@step(Kind.NUMBER)
def regression_slope(covariance: Matrix) -> Scalar:
    """Cov(x, y) / Var(x), for the line with the least squared vertical distances."""
    return covariance[0, 1] / covariance[0, 0]


@step(Kind.NUMBER)
def pc_slope(eigenvector1: Vector) -> Scalar:
    """Of the line along PC1, which has the least squared perpendicular distances."""
    return eigenvector1[1] / eigenvector1[0]


@step(Kind.VALUES)
def svd_eigenvalues(singular_values: Vector, divisor: int) -> Vector:
    """λ = s² / d, from the singular values of the centred table."""
    return singular_values**2 / divisor
