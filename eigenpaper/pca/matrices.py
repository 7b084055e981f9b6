"""Trace and determinant, and what they tell of eigenvalues without a characteristic equation."""

import numpy as np

from eigenpaper.pca.arithmetic import Arithmetic, Matrix, Scalar, Undefined, Vector
from eigenpaper.pca.quantities import Kind, step


@step(Kind.NUMBER)
def trace(covariance: Matrix) -> Scalar:
    """The sum of the diagonal: the total variance, and also Σλ."""
    return covariance.trace()


@step(Kind.NUMBER)
def determinant(covariance: Matrix) -> Scalar:
    """det C, by cofactors along the first row."""
    if len(covariance) == 1:
        return covariance[0, 0]
    return sum(
        (-1) ** j * entry * determinant(minor(covariance, j))
        for j, entry in enumerate(covariance[0])
    )


def minor(matrix: Matrix, column: int) -> Matrix:
    """What is left without the first row and this column."""
    return np.delete(matrix[1:], column, axis=1)


@step(Kind.NUMBER)
def singular_entry(covariance: Matrix) -> Scalar:
    """The k that makes [a, b; b, k] singular: ak − b² = 0."""
    return covariance[0, 1] ** 2 / covariance[0, 0]


@step(Kind.NUMBER)
def eigenvalue_sum(eigenvalues: Vector) -> Scalar:
    """Σλ, which is the trace."""
    return eigenvalues.sum()


@step(Kind.NUMBER)
def eigenvalue_product(eigenvalues: Vector) -> Scalar:
    """Πλ, which is the determinant."""
    return eigenvalues.prod()


@step(Kind.VALUES)
def leading_eigenvalues(eigenvalues: Vector) -> Vector:
    """All but the smallest."""
    return eigenvalues[:-1]


@step(Kind.NUMBER)
def last_by_trace(trace: Scalar, leading_eigenvalues: Vector) -> Scalar:
    """The remaining eigenvalue, since they all add up to the trace."""
    return trace - leading_eigenvalues.sum()


@step(Kind.NUMBER)
def last_by_determinant(determinant: Scalar, leading_eigenvalues: Vector) -> Scalar:
    """The remaining eigenvalue, since their product is the determinant."""
    return determinant / leading_eigenvalues.prod()


@step(Kind.VALUES)
def square_eigenvalues(eigenvalues: Vector) -> Vector:
    """Of C², since C²v = λ²v."""
    return eigenvalues**2


@step(Kind.VALUES)
def inverse_eigenvalues(eigenvalues: Vector, arithmetic: Arithmetic) -> Vector:
    """Of C⁻¹, since C⁻¹v = v/λ."""
    if any(map(arithmetic.is_zero, eigenvalues)):
        raise Undefined
    return 1 / eigenvalues[::-1]


@step(Kind.VALUES)
def shifted_eigenvalues(eigenvalues: Vector, factor: Scalar) -> Vector:
    """Of C + cI, since (C + cI)v = (λ + c)v."""
    return eigenvalues + factor


@step(Kind.VALUES)
def polynomial_eigenvalues(eigenvalues: Vector, polynomial: Vector) -> Vector:
    """Of p(C), since p(C)v = p(λ)v. The coefficients come highest power first."""
    a, b, c = polynomial
    return a * eigenvalues**2 + b * eigenvalues + c


@step(Kind.NUMBER)
def polynomial_trace(polynomial_eigenvalues: Vector) -> Scalar:
    """The trace of p(C), which is the sum of its eigenvalues."""
    return polynomial_eigenvalues.sum()


@step(Kind.NUMBER)
def polynomial_determinant(polynomial_eigenvalues: Vector) -> Scalar:
    """The determinant of p(C), which is the product of its eigenvalues."""
    return polynomial_eigenvalues.prod()


@step(Kind.MATRIX)
def rebuilt_matrix(
    eigenvalue1: Scalar, eigenvector1: Vector, eigenvalue2: Scalar, eigenvector2: Vector
) -> Matrix:
    """C = Σ λvvᵀ / ‖v‖², from the two eigenpairs of a 2×2 matrix."""
    pairs = ((eigenvalue1, eigenvector1), (eigenvalue2, eigenvector2))
    return sum(value * np.outer(v, v) / (v @ v) for value, v in pairs)  # type: ignore[return-value]
