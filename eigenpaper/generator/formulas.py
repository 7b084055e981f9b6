"""Values as a teacher writes them: 8/3, 1/√2, 3√2, (37 + √565)/2, and decimals beyond that."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np

from eigenpaper.notation.build import (
    ZERO,
    add,
    equal,
    integer,
    multiple,
    negated,
    over,
    polynomial,
)
from eigenpaper.notation.tree import Grid, Listing, Node, Number, Root, Suffixed, Symbol
from eigenpaper.pca import Kind, kind_of
from eigenpaper.pca.arithmetic import Vector

LAMBDA = Symbol("λ")

# Past these, a person reaches for a calculator.
LARGEST_DENOMINATOR = 400
LARGEST_RADICAND = 10**5
LONGEST_DECIMAL = 6  # places
FIGURES = 4  # of a rounded value, which also gets at least two places


def formula(value: Any, decimals: bool = False) -> Node:
    """A number, vector or matrix. With `decimals`, 5/2 is 2.5, as it is among decimal data."""
    if getattr(value, "is_Integer", False):  # most numbers are, and SymPy's are slow to hash
        return integer(value.p)
    if not isinstance(value, (np.ndarray, list, tuple)):
        return _scalar(value, decimals)
    if np.ndim(value) == 1:
        return Listing(tuple(_scalar(entry, decimals) for entry in value))
    return Grid(tuple(tuple(_scalar(entry, decimals) for entry in row) for row in value))


def decimal(value: Any) -> Node:
    """A number or a vector in decimals, marked as rounded where it is."""
    if isinstance(value, np.ndarray):
        return Listing(tuple(map(decimal, value)))
    return _in_decimals(value)


@lru_cache(maxsize=4096, typed=True)
def _in_decimals(value: Any) -> Node:
    return _decimal(as_float(value))


def percent(share: Any) -> Node:
    hundredths = 100 * as_float(share)
    body = _decimal(abs(hundredths), figures=2)
    return negated(Suffixed(body, "%")) if hundredths < 0 else Suffixed(body, "%")


def answer(quantity: str, value: Any) -> Node:
    """As a key or an option shows it."""
    match kind_of(quantity), np.ndim(value):
        case Kind.POLYNOMIAL, _:
            return equal(polynomial(list(map(formula, value)), LAMBDA), ZERO)
        case Kind.SHARE, 0:
            return percent(value)
        case Kind.SHARE, _:
            return Listing(tuple(map(percent, value)), "")
        case ((Kind.VALUES | Kind.SCORES), 1):
            return Listing(tuple(map(formula, value)), "")
    return formula(value, decimals=quantity == "means")


def as_float(value: Any) -> float:
    """`float`, without SymPy's slow evaluation of a plain surd."""
    if isinstance(value, float):
        return value
    if is_rational(value):
        return int(value.numerator) / int(value.denominator)
    if (parts := surd_parts(value)) is None:
        return float(value)
    rational, coefficient, radicand = parts
    surd = coefficient * math.sqrt(radicand)
    if rational * coefficient < 0:  # by way of the conjugate, so that no figures cancel
        return float(rational**2 - coefficient**2 * radicand) / (rational - surd)
    return float(rational + surd)


def as_floats(values: Vector) -> Vector:
    if values.dtype != object:
        return values
    return np.array(list(map(as_float, values.flat))).reshape(values.shape)


def is_rational(value: Any) -> bool:
    return getattr(value, "is_Rational", False) or isinstance(value, Rational)


def is_decimal(value: Any) -> bool:
    """Whether it is best written with a point, as 2.5 is but neither 2 nor 8/3."""
    if not is_rational(value):
        return isinstance(value, float)
    return bool(value.denominator > 1 and 10**LONGEST_DECIMAL % value.denominator == 0)


@lru_cache(maxsize=4096, typed=True)
def surd_parts(value: Any) -> tuple[Fraction, Fraction, int] | None:
    """The a, b and r of a + b√r, if the value is exact and has that form."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator)), Fraction(0), 1
    if isinstance(value, float):
        return None
    rational, rest = value.as_coeff_Add()
    coefficient, root = rest.as_coeff_Mul()
    is_root = root.is_Pow and root.base.is_Integer and root.exp.as_numer_denom() == (1, 2)
    if not (is_root and rational.is_Rational and coefficient.is_Rational):
        return None
    return Fraction(rational.p, rational.q), Fraction(coefficient.p, coefficient.q), root.base.p


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: Any, decimals: bool) -> Node:
    if (parts := surd_parts(value)) is None:
        return _decimal(float(value))
    rational, coefficient, radicand = parts
    if not coefficient:
        return _rational(rational, decimals)
    bottom = math.lcm(rational.denominator, coefficient.denominator)
    if not rational and math.gcd(bottom, radicand) > 1:
        coefficient *= radicand  # 1/√2 stays 1/√2
        if max(coefficient.denominator, radicand) <= LARGEST_DENOMINATOR:
            return over(integer(coefficient.numerator), _surd(coefficient.denominator, radicand))
    elif bottom <= LARGEST_DENOMINATOR and radicand <= LARGEST_RADICAND:
        surd = _surd(int(coefficient * bottom), radicand)
        top = add(integer(int(rational * bottom)), surd) if rational else surd
        return over(top, integer(bottom))
    return decimal(value)


def _surd(coefficient: int, radicand: int) -> Node:
    return multiple(integer(coefficient), Root(integer(radicand)))


def _rational(value: Fraction, decimals: bool) -> Node:
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return integer(top)
    ends = is_decimal(value)
    if (bottom <= 30 and not ends) if decimals else bottom <= LARGEST_DENOMINATOR:
        return over(integer(top), integer(bottom))
    if not ends:
        return _decimal(float(value))
    digits = Number(f"{Decimal(abs(top)) / bottom:f}")
    return negated(digits) if top < 0 else digits


def _decimal(value: float, figures: int = FIGURES) -> Node:
    if value <= 0:
        return negated(_decimal(-value, figures)) if value else ZERO
    ordinary = 1e-5 <= value < 1e12
    short = f"{round(value, LONGEST_DECIMAL):.7g}" if ordinary else f"{value:.{FIGURES}g}"
    if math.isclose(float(short), value, rel_tol=1e-14):  # a short decimal, but for float noise
        return Number(f"{Decimal(short):f}" if ordinary else short)
    if not ordinary:
        return Number(f"{value:.{FIGURES - 1}e}", rounded=True)
    digits = f"{value:.{max(2, figures - 1 - math.floor(math.log10(value)))}f}"
    return Number(digits, rounded=bool(float(digits) != value))
