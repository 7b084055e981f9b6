"""Directions, and what the data and a new observation look like along them."""

import numpy as np

from eigenpaper.pca.arithmetic import Arithmetic, Matrix, Scalar, Undefined, Vector
from eigenpaper.pca.quantities import Kind, step
from eigenpaper.pca.sameness import whole_multiple


@step(Kind.NUMBER)
def dot_product(direction: Vector, other_direction: Vector) -> Scalar:
    """u · w: multiply entry by entry, and add."""
    return direction @ other_direction


@step(Kind.NUMBER)
def length(direction: Vector, arithmetic: Arithmetic) -> Scalar:
    """‖u‖ = √(u · u)."""
    return arithmetic.sqrt(direction @ direction)


@step(Kind.NUMBER)
def rank_one_eigenvalue(direction: Vector) -> Scalar:
    """u · u, the one eigenvalue of uuᵀ that is not 0, since (uuᵀ)u = (u · u)u."""
    return direction @ direction


@step(Kind.VECTOR)
def unit_vector(direction: Vector, length: Scalar) -> Vector:
    """u / ‖u‖, which points the same way as u."""
    return direction / length


@step(Kind.VECTOR)
def image(covariance: Matrix, direction: Vector) -> Vector:
    """Cu, which is turned away from u unless u is an eigenvector."""
    return covariance @ direction


@step()
def whole_eigenvector(eigenvector: Vector, arithmetic: Arithmetic) -> Vector:
    """In whole numbers, as a question prints it. Floats give it with length 1."""
    if not (whole := whole_multiple(eigenvector)):
        raise Undefined
    return arithmetic.numbers(whole)


@step(Kind.VECTOR)
def eigenvector_image(covariance: Matrix, whole_eigenvector: Vector) -> Vector:
    """Cv."""
    return covariance @ whole_eigenvector


@step(Kind.NUMBER)
def stretch(eigenvector_image: Vector, whole_eigenvector: Vector) -> Scalar:
    """The λ of Cv = λv."""
    return eigenvector_image @ whole_eigenvector / (whole_eigenvector @ whole_eigenvector)


@step(Kind.COMPONENT)
def perpendicular(pc1: Vector) -> Vector:
    """PC2 of two variables: PC1 turned through a right angle."""
    return np.array([pc1[1], -pc1[0]])


@step(Kind.NUMBER)
def variance_along(image: Vector, direction: Vector) -> Scalar:
    """uᵀCu / uᵀu, which is vᵀCv for the unit vector v along u."""
    return direction @ image / (direction @ direction)


@step(Kind.NUMBER)
def mixed_variance(eigenvalues: Vector, weights: Vector) -> Scalar:
    """(a²λ₁ + b²λ₂) / (a² + b²), the variance along a PC1 + b PC2."""
    return weights**2 @ eigenvalues[:2] / (weights @ weights)


@step(Kind.NUMBER)
def score_variance(scores: Vector, divisor: int) -> Scalar:
    """Σz² / d, since scores have mean 0. It comes out as the component's eigenvalue."""
    return scores @ scores / divisor


@step(Kind.VECTOR)
def offset(point: Vector, means: Vector) -> Vector:
    """A new observation, centred with the means of the old ones."""
    return point - means


@step(Kind.SCORES)
def point_score(offset: Vector, pc: Vector) -> Scalar:
    """How far along the component a new observation lies."""
    return offset @ pc


@step(Kind.VECTOR)
def point_rebuilt(means: Vector, point_score1: Scalar, pc1: Vector) -> Vector:
    """x̄ + zv: the observation as its first score alone remembers it."""
    return means + point_score1 * pc1


@step(Kind.NUMBER)
def point_error(offset: Vector, point_score1: Scalar) -> Scalar:
    """The squared distance from the observation to the line of PC1, by Pythagoras."""
    return offset @ offset - point_score1**2
