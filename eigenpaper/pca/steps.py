"""PCA, a step at a time. Each line runs on exact numbers and on floats alike."""

from eigenpaper.pca.arithmetic import Arithmetic, Eigensystem, Matrix, Scalar, Table, Vector
from eigenpaper.pca.quantities import Kind, step


@step()
def count(data: Table) -> int:
    """n, the number of observations."""
    return len(data)


@step()
def divisor(count: int, divide_by: str) -> int:
    """d: n for a population, n − 1 for a sample."""
    return count if divide_by == "n" else count - 1


@step(Kind.VECTOR)
def means(data: Table, count: int) -> Vector:
    """x̄ = Σx / n, for each column."""
    return data.sum(axis=0) / count


@step(Kind.MATRIX)
def centred(data: Table, means: Vector) -> Table:
    """x − x̄: the cloud of points, moved to the origin."""
    return data - means


@step(Kind.VECTOR)
def variances(centred: Table, divisor: int) -> Vector:
    """Var(x) = Σ(x − x̄)² / d, for each column."""
    return (centred * centred).sum(axis=0) / divisor


@step(Kind.VECTOR)
def standard_deviations(variances: Vector, arithmetic: Arithmetic) -> Vector:
    """σ = √Var(x), for each column."""
    return arithmetic.sqrt(variances)


@step(Kind.MATRIX)
def standardised(centred: Table, standard_deviations: Vector) -> Table:
    """z = (x − x̄) / σ: every column has variance 1, whatever its unit."""
    return centred / standard_deviations


@step()
def prepared(centred: Table) -> Table:
    """X, the table that PCA works on. A standardised problem swaps in `prepared_by_scaling`."""
    return centred


def prepared_by_scaling(standardised: Table) -> Table:
    return standardised


@step(Kind.MATRIX)
def covariance(prepared: Table, divisor: int) -> Matrix:
    """C = XᵀX / d: variances on the diagonal, covariances off it."""
    return prepared.T @ prepared / divisor


@step()
def eigensystem(covariance: Matrix, arithmetic: Arithmetic) -> Eigensystem:
    """Every solution of Cv = λv."""
    return arithmetic.eigensystem(covariance)


@step(Kind.POLYNOMIAL)
def charpoly(eigensystem: Eigensystem) -> Vector:
    """det(C − λI), signed so that the highest power of λ has coefficient 1."""
    return eigensystem.polynomial


@step(Kind.VALUES)
def eigenvalues(charpoly: Vector, eigensystem: Eigensystem, arithmetic: Arithmetic) -> Vector:
    """The roots of the characteristic equation, largest first."""
    # A matrix gives its own roots far more accurately than its polynomial does.
    return eigensystem.values if charpoly is eigensystem.polynomial else arithmetic.roots(charpoly)


@step(Kind.NUMBER)
def eigenvalue(eigenvalues: Vector, k: int) -> Scalar:
    """λₖ, the variance along the kth component."""
    return eigenvalues[k - 1]


@step(Kind.EIGENVECTOR)
def eigenvector(eigensystem: Eigensystem, k: int) -> Vector:
    """A non-zero solution of (C − λₖI)v = 0."""
    return eigensystem.vectors[k - 1]


def eigenvector_pointed(eigensystem: Eigensystem, k: int, opposite: list[int]) -> Vector:
    """−v for the components that a student has pointed the other way, which is as right as v."""
    return eigenvector(eigensystem, k) * (-1 if k in opposite else 1)


@step(Kind.COMPONENT)
def pc(eigenvector: Vector, arithmetic: Arithmetic) -> Vector:
    """v / ‖v‖, the kth principal component."""
    return eigenvector / arithmetic.sqrt(eigenvector @ eigenvector)


@step(Kind.SCORES)
def scores(prepared: Table, pc: Vector) -> Vector:
    """Xv: how far along the component each observation lies."""
    return prepared @ pc


@step(Kind.SHARE)
def explained(eigenvalues: Vector, k: int) -> Scalar:
    """λₖ / Σλ, the component's share of the total variance."""
    return eigenvalues[k - 1] / eigenvalues.sum()
