"""Just enough of a polynomial for `evaluate` to expand a characteristic equation."""

from functools import reduce
from itertools import starmap, zip_longest
from operator import add, mul
from typing import Self

from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.errors import MAX_DEGREE


class Polynomial:
    """Coefficients, lowest power first. NumPy's own class takes twenty times as long."""

    __slots__ = ("coefficients",)
    __array_ufunc__ = None  # makes NumPy's numbers leave + and * to this class

    def __init__(self, coefficients: list[float]) -> None:
        self.coefficients = coefficients

    def __add__(self, other: Self | float) -> "Polynomial":
        if not isinstance(other, Polynomial):
            return Polynomial([self.coefficients[0] + float(other), *self.coefficients[1:]])
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=0.0)
        return Polynomial(list(starmap(add, pairs)))

    def __mul__(self, other: Self | float) -> "Polynomial":
        if not isinstance(other, Polynomial):
            return Polynomial(list(map(float(other).__mul__, self.coefficients)))
        product = [0.0] * (len(self.coefficients) + len(other.coefficients) - 1)
        if len(product) > MAX_DEGREE + 1:
            raise NotationError("too-big")
        for i, a in enumerate(self.coefficients):
            for j, b in enumerate(other.coefficients):
                product[i + j] += a * b
        return Polynomial(product)

    def __pow__(self, exponent: float) -> "Polynomial":
        if exponent < 0 or not exponent.is_integer():
            raise NotationError("shapes")
        if exponent == 0:
            return Polynomial([1.0])
        return reduce(mul, [self] * int(exponent))

    __radd__ = __add__
    __rmul__ = __mul__


VARIABLE = Polynomial([0.0, 1.0])


def coefficients_of(value: Polynomial | float) -> list[float]:
    return value.coefficients if isinstance(value, Polynomial) else [float(value)]
