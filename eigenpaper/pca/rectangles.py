"""The singular value decomposition of any matrix A, by way of the eigenvalues of AᵀA."""

from eigenpaper.pca.arithmetic import Arithmetic, Matrix, Scalar, Vector
from eigenpaper.pca.quantities import Kind, step


@step(Kind.MATRIX)
def gram(rectangle: Matrix) -> Matrix:
    """AᵀA: the dot product of each column with each."""
    return rectangle.T @ rectangle


def covariance_by_gram(gram: Matrix) -> Matrix:
    """AᵀA takes the place of C, so that its eigenvalues and eigenvectors are found as usual."""
    return gram


@step(Kind.VALUES)
def rectangle_singular_values(eigenvalues: Vector, arithmetic: Arithmetic) -> Vector:
    """σ = √λ, for each eigenvalue of AᵀA."""
    return arithmetic.sqrt(eigenvalues)


@step(Kind.NUMBER)
def greatest_stretch(eigenvalues: Vector, arithmetic: Arithmetic) -> Scalar:
    """σ₁, the greatest length of Ax for a unit vector x."""
    return arithmetic.sqrt(eigenvalues[0])


@step(Kind.EIGENVECTOR)
def left_vector(rectangle: Matrix, eigenvector: Vector) -> Vector:
    """Av, which points along the left singular vector u, since Av = σu."""
    return rectangle @ eigenvector
