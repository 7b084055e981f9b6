"""Arithmetic that stays exact where a person would: fractions and quadratic surds.

Beyond that it gives SymPy floats, so no step can run away on awkward numbers.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from numbers import Rational
from typing import Any

import numpy as np
import sympy
from sympy.polys.matrices import DomainMatrix

from eigenpaper.pca.arithmetic import (
    FLOATING,
    NOISE,
    Eigensystem,
    Matrix,
    Scalar,
    Undefined,
    Vector,
)

LARGEST_SURD = 10**7
LARGEST_MATRIX = 4
LARGEST_ENTRY = 1000  # of an eigenvector in whole numbers


class Exact:
    def numbers(self, entries: Any) -> Any:
        return _each_number(np.array(entries, dtype=object))

    def sqrt(self, value: Any) -> Any:
        return _each_sqrt(value)

    def is_zero(self, value: Scalar) -> bool:
        return bool(value == 0 if isinstance(value, sympy.Rational) else abs(value) < NOISE)

    def eigensystem(self, symmetric: Matrix) -> Eigensystem:
        return _eigensystem(tuple(map(tuple, symmetric)))

    def roots(self, polynomial: Vector) -> Vector:
        if not all(isinstance(entry, sympy.Rational) for entry in polynomial):
            return _floats(FLOATING.roots(polynomial.astype(float)))
        factors = [(list(polynomial), 1)]
        if len(polynomial) > 3:
            if whole := _whole_roots(polynomial):
                return np.array(list(map(sympy.Integer, whole)))
            _, found = sympy.Poly(list(polynomial), sympy.Dummy()).factor_list()
            factors = [(factor.all_coeffs(), repeats) for factor, repeats in found]
        roots = [root for factor, repeats in factors for root in _factor_roots(factor) * repeats]
        return np.array(sorted(roots, key=float, reverse=True), dtype=object)


EXACT = Exact()


def workable_deviations(variances: Vector) -> Vector:
    """Standard deviations, in decimals where three or more unlike surds would have to be mixed."""
    roots = EXACT.sqrt(variances)
    alike = len(roots) < 3 or all(ratio.is_Rational for ratio in roots / roots[0])
    return roots if alike else _floats(roots.astype(float))


def _number(entry: Any) -> Scalar:
    if isinstance(entry, int):
        return sympy.Integer(entry)
    # As a spreadsheet does, take 1.2000000000000002 for 1.2.
    text = f"{entry:.15g}" if isinstance(entry, float) else str(entry)
    return sympy.Rational(*Fraction(text).as_integer_ratio())


def _sqrt(value: Scalar) -> Scalar:
    if value < 0:
        raise Undefined
    if isinstance(value, Rational):
        whole = int(value.numerator) * int(value.denominator)
        if math.isqrt(whole) ** 2 == whole:
            return sympy.Rational(math.isqrt(whole), value.denominator)
        if whole <= LARGEST_SURD:
            return sympy.sqrt(value)
    return sympy.Float(math.sqrt(value))


_each_number = np.frompyfunc(_number, 1, 1)
_each_sqrt = np.frompyfunc(_sqrt, 1, 1)
_floats: Callable[[Matrix], Matrix] = np.frompyfunc(sympy.Float, 1, 1)


def _whole_roots(polynomial: Vector) -> list[int]:
    """Largest first, or none unless all are whole. Floats find them sooner than factorising."""
    if max(map(abs, polynomial)) > 2**53:
        return []
    guesses = sorted(map(round, np.roots(polynomial.astype(float)).real.tolist()), reverse=True)
    factors = (np.array([1, -root], dtype=object) for root in guesses)
    product = reduce(np.convolve, factors, polynomial[:1])
    return guesses if list(product) == list(polynomial) else []


def _factor_roots(factor: list[Scalar]) -> list[Scalar]:
    match factor:
        case [a, b]:
            return [-b / a]
        case [a, b, c]:
            root = _sqrt(b * b - 4 * a * c)
            if root.is_Float:  # by way of the product of the roots, so that no figures cancel
                larger = -(b + root if b > 0 else b - root) / (2 * a)
                return [larger, c / (a * larger)]
            return [(-b + root) / (2 * a), (-b - root) / (2 * a)]
    return list(_floats(FLOATING.roots((np.array(factor) / factor[0]).astype(float))))


@lru_cache(maxsize=1024)
def _eigensystem(rows: tuple[tuple[Scalar, ...], ...]) -> Eigensystem:
    match rows:
        case ((a, b), (_, d)) if a == d and b != 0:  # every 2×2 correlation matrix, surds and all
            sign = 1 if b > 0 else -1
            polynomial = np.array([sympy.S.One, -2 * a, a * a - b * b])
            values = np.array([a + sign * b, a - sign * b])
            return Eigensystem(polynomial, values, EXACT.numbers([[1, sign], [1, -sign]]))
        case ((a, b), (_, d)) if b != 0 and all(entry.is_Rational for entry in (a, b, d)):
            polynomial = np.array([sympy.S.One, -a - d, a * d - b * b])
            values = EXACT.roots(polynomial)
            if values[0].is_Rational:
                vectors = [_lowest_terms(np.array([b, value - a])) for value in values]
                return Eigensystem(polynomial, values, np.array(vectors))
            return Eigensystem(polynomial, values, _rounded_eigensystem(rows).vectors)
    if len(rows) > LARGEST_MATRIX or not all(entry.is_Rational for row in rows for entry in row):
        return _rounded_eigensystem(rows)
    return _rational_eigensystem(rows)


def _rounded_eigensystem(rows: tuple[tuple[Scalar, ...], ...]) -> Eigensystem:
    """Each vector starts with 1, as it does when a person solves for the other entries."""
    rough = FLOATING.eigensystem(np.array(rows, dtype=float))
    units = np.where(abs(rough.vectors) > NOISE, rough.vectors, 0)
    vectors = np.array([unit / unit[unit != 0][0] for unit in units])
    values = settled(rough.values)
    return Eigensystem(_floats(np.poly(values)), _floats(values), _floats(vectors))


def settled(values: Vector) -> Vector:
    """Eigenvalues that only rounding parts from zero, or from each other, are made equal."""
    noise = 1e-14 * len(values) * abs(values).max()
    values = np.where(abs(values) > noise, values, 0)
    return np.array([values[abs(values - value) <= noise][0] for value in values])


def _rational_eigensystem(rows: tuple[tuple[Scalar, ...], ...]) -> Eigensystem:
    size = len(rows)
    field = sympy.QQ
    matrix = DomainMatrix([list(map(field.from_sympy, row)) for row in rows], (size, size), field)
    polynomial = np.array(list(map(field.to_sympy, matrix.charpoly())), dtype=object)
    values = EXACT.roots(polynomial)
    vectors = np.empty((size, size), dtype=object)
    if not all(value.is_Rational for value in values):
        # A matrix gives close roots far more accurately than its polynomial does.
        rounded = _rounded_eigensystem(rows)
        values = np.where([value.is_Float for value in values], rounded.values, values)
        vectors = rounded.vectors
    for value in {value for value in values if value.is_Rational}:
        shifted = matrix - DomainMatrix.eye(size, field).to_dense() * field.from_sympy(value)
        basis = [list(map(field.to_sympy, row)) for row in shifted.nullspace().to_list()]
        vectors[values == value] = _perpendicular(np.array(basis, dtype=object))
    return Eigensystem(polynomial, values, vectors)


def _perpendicular(basis: Matrix) -> list[Vector]:
    """Gram-Schmidt, in the smallest whole numbers."""
    done: list[Vector] = []
    for vector in basis:
        shadows = (earlier * (vector @ earlier) / (earlier @ earlier) for earlier in done)
        done.append(_lowest_terms(vector - sum(shadows)))
    return done


def _lowest_terms(vector: Vector) -> Any:
    scale = math.lcm(*(entry.q for entry in vector))
    whole = [entry.p * scale // entry.q for entry in vector]
    leading, unit = next(filter(None, whole)), math.gcd(*whole)
    if max(map(abs, whole)) > LARGEST_ENTRY * unit:
        unit = abs(leading)
    return np.array([sympy.Rational(entry, unit if leading > 0 else -unit) for entry in whole])
