"""The few operations that differ between exact numbers and floats."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Arrays hold floats or SymPy numbers, and a step cannot tell which.
Scalar: TypeAlias = Any
Vector: TypeAlias = NDArray[Any]
Matrix: TypeAlias = NDArray[Any]
Table: TypeAlias = NDArray[Any]

NOISE = 1e-9


class Undefined(ArithmeticError):
    """The quantity has no real value. Only a mistaken route leads here."""


@dataclass(frozen=True)
class Eigensystem:
    polynomial: Vector  # monic, highest power first
    values: Vector  # largest first
    vectors: Matrix  # a row for each value: perpendicular, of any length, first entry positive


class Arithmetic(Hashable, Protocol):
    def numbers(self, entries: Any) -> Any:
        """A number, or an array, from numbers or from text such as "8/3", nested to any depth."""

    def sqrt(self, value: Any) -> Any:
        """Of a number, or of each entry of an array."""

    def is_zero(self, value: Scalar) -> bool: ...

    def eigensystem(self, symmetric: Matrix) -> Eigensystem: ...

    def roots(self, polynomial: Vector) -> Vector:
        """Largest first, with repeats. Raises `Undefined` if one is not real."""


class Floating:
    def numbers(self, entries: Any) -> Any:
        array = np.array(entries)
        if array.dtype.kind in "UO":
            array = np.vectorize(Fraction, otypes=[float])(np.array(entries, dtype=object))
        return array.astype(float)[()]

    def sqrt(self, value: Any) -> Any:
        return np.sqrt(value)

    def is_zero(self, value: Scalar) -> bool:
        return bool(abs(value) < NOISE)

    def eigensystem(self, symmetric: Matrix) -> Eigensystem:
        return _eigensystem_of(tuple(map(tuple, symmetric.tolist())))

    def roots(self, polynomial: Vector) -> Vector:
        roots = np.roots(polynomial)
        # Rounding splits a repeated root into a complex pair, by up to the cube root of the noise.
        if np.abs(roots.imag).max(initial=0) > 1e-4 * np.abs(roots).max(initial=0):
            raise Undefined
        return np.sort(roots.real)[::-1]


@lru_cache(maxsize=1024)
def _eigensystem_of(rows: tuple[tuple[float, ...], ...]) -> Eigensystem:
    """The same few matrices recur, among a diagnosis's mistakes and among a paper's draws."""
    values, columns = np.linalg.eigh(rows)
    return floating_eigensystem(values[::-1], columns.T[::-1])


def floating_eigensystem(values: Vector, units: Matrix) -> Eigensystem:
    """Complete eigenvalues (largest first) and unit rows with their polynomial and signs."""
    leading = units[np.arange(len(units)), (np.abs(units) > NOISE).argmax(axis=1)]
    return Eigensystem(_polynomial(values), values, units * np.sign(leading)[:, None])


def _polynomial(roots: Vector) -> Vector:
    """The product of every (λ − root). `np.poly` takes several times as long."""
    coefficients = [1.0]
    for root in roots.tolist():
        pairs = zip([*coefficients, 0], [0, *coefficients], strict=True)
        coefficients = [raised - root * kept for raised, kept in pairs]
    return np.array(coefficients)


FLOATING = Floating()
