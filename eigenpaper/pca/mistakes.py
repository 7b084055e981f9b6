"""Known mistakes. Each is a step done another way, so it runs on exact numbers and on floats.

The commonest come first, so if two give the same value, the earlier one is more likely.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from eigenpaper.pca import steps
from eigenpaper.pca.arithmetic import (
    Arithmetic,
    Eigensystem,
    Matrix,
    Scalar,
    Table,
    Undefined,
    Vector,
)
from eigenpaper.pca.chain import Chain
from eigenpaper.pca.quantities import R, Rule, split
from eigenpaper.pca.sameness import floats, is_answer, whole_multiple


@dataclass(frozen=True)
class Mistake:
    id: str
    swaps: dict[str, Rule]
    phrases: str  # the phrases file that holds `mistakes.<id>.name` and `.advice`
    only_with: tuple[str, ...] = ()  # if any are named, the working must have one of these steps


MISTAKES: dict[str, Mistake] = {}


def mistake(
    id: str, step: str, phrases: str = "feedback", only_with: tuple[str, ...] = ()
) -> Callable[[R], R]:
    """Make a function the way that a mistake does a step. One id may take over several steps.

    The function raises `Undefined` where the mistake cannot be made.
    """

    def register(rule: R) -> R:
        MISTAKES.setdefault(id, Mistake(id, {}, phrases, only_with)).swaps[step] = rule
        return rule

    return register


def phrase_key(id: str) -> str:
    """Where a mistake, or a comparer's finding, is worded: add `.name` or `.advice`."""
    return f"{MISTAKES[id].phrases if id in MISTAKES else 'feedback'}.mistakes.{id}"


def possible_mistakes(chain: Chain, quantity: str) -> list[Mistake]:
    """Those that take over a step on the way to the quantity."""
    return list(_mistakes_on(tuple(chain.route(quantity))))


@lru_cache(maxsize=1024)
def _mistakes_on(route: tuple[str, ...]) -> tuple[Mistake, ...]:
    families = {split(name)[0] for name in route}
    reached = (known for known in MISTAKES.values() if families & known.swaps.keys())
    return tuple(known for known in reached if not known.only_with or families & {*known.only_with})


@np.errstate(all="ignore")
def value_if_any(chain: Chain, quantity: str) -> Any:
    """None where a mistaken route ends in no real value, or needs a given that is not there."""
    try:
        value = chain[quantity]
        return value if math.isfinite(floats(value).sum()) else None
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def mistaken_values(chain: Chain, quantity: str) -> Iterator[tuple[str, Any]]:
    """Each mistake that would cost marks, with the value that it gives. Two may give the same."""
    for known in possible_mistakes(chain, quantity):
        value = value_if_any(chain.swapping(known.swaps), quantity)
        if value is not None and not is_answer(chain, quantity, value):
            yield known.id, value


def _only_if(possible: bool) -> None:
    if not possible:
        raise Undefined


@mistake("other-divisor", "divisor")
def other_divisor(count: int, divide_by: str) -> int:
    return count - 1 if divide_by == "n" else count


@mistake("not-divided", "divisor")
def no_divisor() -> int:
    return 1


@mistake("dropped-bc", "charpoly")
def diagonal_polynomial(covariance: Matrix, arithmetic: Arithmetic) -> Vector:
    one = arithmetic.numbers(1)
    return reduce(np.convolve, [np.array([one, -entry]) for entry in covariance.diagonal()])


@mistake("added-bc", "charpoly")
def polynomial_adding_bc(covariance: Matrix, arithmetic: Arithmetic) -> Vector:
    _only_if(len(covariance) == 2)
    bc = covariance[0, 1] * covariance[1, 0]
    return diagonal_polynomial(covariance, arithmetic) + np.array([0, 0, bc])


@mistake("root-signs", "eigenvalues")
def negated_roots(charpoly: Vector, eigensystem: Eigensystem, arithmetic: Arithmetic) -> Vector:
    return -steps.eigenvalues(charpoly, eigensystem, arithmetic)[::-1]


@mistake("trace-sign", "charpoly")
def polynomial_adding_trace(eigensystem: Eigensystem) -> Vector:
    return _negating(eigensystem.polynomial, 1)


@mistake("determinant-sign", "charpoly")
def polynomial_negating_determinant(eigensystem: Eigensystem) -> Vector:
    return _negating(eigensystem.polynomial, -1)


def _negating(vector: Vector, index: int) -> Vector:
    changed = vector.copy()
    changed[index] = -changed[index]
    return changed


@mistake("not-normalised", "pc")
def as_found(eigenvector: Vector, arithmetic: Arithmetic) -> Vector:
    # Floating eigenvectors come with length 1, but a student's come in whole numbers.
    whole = whole_multiple(eigenvector)
    return arithmetic.numbers(whole) if whole else eigenvector / eigenvector[0]


@mistake("squared-length", "pc")
def over_squared_length(eigenvector: Vector, arithmetic: Arithmetic) -> Vector:
    vector = as_found(eigenvector, arithmetic)
    return vector / (vector @ vector)


@mistake("smallest-first", "eigenvector")
def eigenvector_from_the_end(eigensystem: Eigensystem, k: int) -> Vector:
    return eigensystem.vectors[-k]


@mistake("smallest-first", "eigenvalue")
def eigenvalue_from_the_end(eigenvalues: Vector, k: int) -> Scalar:
    return eigenvalues[-k]


@mistake("smallest-first", "explained")
def share_from_the_end(eigenvalues: Vector, k: int) -> Scalar:
    return steps.explained(eigenvalues[::-1], k)


@mistake("inverted-ratio", "eigenvector")
def inverted_ratio(eigensystem: Eigensystem, k: int) -> Vector:
    _only_if(len(eigensystem.values) == 2)
    return eigensystem.vectors[k - 1][::-1]


@mistake("one-sign", "eigenvector")
def one_sign_flipped(eigensystem: Eigensystem, k: int, arithmetic: Arithmetic) -> Vector:
    vector = eigensystem.vectors[k - 1]
    return _negating(vector, max(i for i, x in enumerate(vector) if not arithmetic.is_zero(x)))


@mistake("scores-not-centred", "scores", only_with=("scores", "point_score"))
def raw_scores(data: Table, pc: Vector) -> Vector:
    return data @ pc


@mistake("not-centred", "centred")
def raw_table(data: Table) -> Table:
    return data


@mistake("eigenvalue-ratio", "explained")
def ratio_of_eigenvalues(eigenvalues: Vector, k: int) -> Scalar:
    return eigenvalues[k - 1] / eigenvalues[0 if k > 1 else 1]


@mistake("singular-values", "explained")
def share_of_roots(eigenvalues: Vector, k: int, arithmetic: Arithmetic) -> Scalar:
    return steps.explained(arithmetic.sqrt(abs(eigenvalues)), k)


@mistake("kept-only", "explained")
def share_of_the_kept(eigenvalues: Vector, k: int) -> Scalar:
    return steps.explained(eigenvalues[: max(k, min(2, len(eigenvalues) - 1))], k)


@mistake("column-share", "explained")
def share_of_a_column(covariance: Matrix, k: int) -> Scalar:
    return steps.explained(covariance.diagonal(), k)


@mistake("correlation", "prepared", only_with=("covariance",))
def scaled_unasked(standardised: Table) -> Table:
    return standardised


@mistake("not-standardised", "prepared")
def unscaled(centred: Table) -> Table:
    return centred


@mistake("covariance-sign", "covariance")
def covariances_negated(prepared: Table, divisor: int) -> Matrix:
    matrix = steps.covariance(prepared, divisor)
    return 2 * np.diag(matrix.diagonal()) - matrix


@mistake("deviation-for-variance", "variances")
def deviations(centred: Table, divisor: int, arithmetic: Arithmetic) -> Vector:
    return arithmetic.sqrt(steps.variances(centred, divisor))


@mistake("deviation-for-variance", "covariance")
def deviations_on_diagonal(prepared: Table, divisor: int, arithmetic: Arithmetic) -> Matrix:
    matrix = steps.covariance(prepared, divisor)
    np.fill_diagonal(matrix, deviations(prepared, divisor, arithmetic))
    return matrix


@mistake("variance-for-deviation", "standard_deviations")
def unrooted(variances: Vector) -> Vector:
    return variances


@mistake("mixed-divisors", "standard_deviations")
def deviations_by_other_divisor(
    centred: Table, count: int, divide_by: str, arithmetic: Arithmetic
) -> Vector:
    return deviations(centred, other_divisor(count, divide_by), arithmetic)


# Made throughout, a mistake in the divisor cancels out of a standardised matrix.
@mistake("standardised-sums", "covariance")
def undivided_after_scaling(prepared: Table, centred: Table) -> Matrix:
    _only_if(prepared is not centred)
    return steps.covariance(prepared, no_divisor())


@mistake("divisor-changed", "covariance")
def other_divisor_after_scaling(
    prepared: Table, centred: Table, count: int, divide_by: str
) -> Matrix:
    return undivided_after_scaling(prepared, centred) / other_divisor(count, divide_by)


@mistake("regression-line", "eigenvector", only_with=("pc", "pc_slope"))
def regression_direction(covariance: Matrix, k: int) -> Vector:
    """The line of y on x has slope Cov(x, y) / Var(x)."""
    _only_if(len(covariance) == 2 and k == 1)
    return covariance[0]


@mistake("rows-as-eigenvectors", "eigenvector", only_with=("pc",))
def row_of_eigenvectors(eigensystem: Eigensystem, k: int, arithmetic: Arithmetic) -> Vector:
    return np.array([steps.pc(vector, arithmetic)[k - 1] for vector in eigensystem.vectors])


@mistake("not-halved", "eigenvalues")
def unhalved_roots(charpoly: Vector, eigensystem: Eigensystem, arithmetic: Arithmetic) -> Vector:
    _only_if(len(charpoly) == 3)
    return 2 * steps.eigenvalues(charpoly, eigensystem, arithmetic)


@mistake("rows-as-variables", "covariance")
def covariance_of_rows(prepared: Table, divisor: int) -> Matrix:
    _only_if(len(prepared) <= 12)  # nobody types a larger one, and its eigensystem is slow
    return steps.covariance(prepared.T, divisor)


@mistake("total-for-mean", "means")
def totals(data: Table) -> Vector:
    return data.sum(axis=0)


@mistake("mean-divisor", "means")
def means_over_one_fewer(data: Table, count: int) -> Vector:
    return steps.means(data, count - 1)
