"""Just enough of a polynomial for `evaluate` to expand a characteristic equation."""

from itertools import zip_longest
from typing import Self

from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.errors import MAX_DEGREE


class Polynomial:
    """Coefficients, lowest power first. NumPy's own class takes twenty times as long."""

    __slots__ = ("coefficients",)
    __array_ufunc__ = None

    def __init__(self, coefficients: list[float]) -> None:
        self.coefficients = coefficients

    def __add__(self, other: Self | float) -> "Polynomial":
        pairs = zip_longest(self.coefficients, coefficients_of(other), fillvalue=0.0)
        return Polynomial([a + b for a, b in pairs])

    def __mul__(self, other: Self | float) -> "Polynomial":
        others = coefficients_of(other)
        product = [0.0] * (len(self.coefficients) + len(others) - 1)
        if len(product) > MAX_DEGREE + 1:
            raise NotationError("too-big")
        for i, a in enumerate(self.coefficients):
            for j, b in enumerate(others):
                product[i + j] += a * b
        return Polynomial(product)

    def __pow__(self, exponent: float) -> "Polynomial":
        if exponent < 0 or not exponent.is_integer():
            raise NotationError("shapes")
        power = Polynomial([1.0])
        for _ in range(int(exponent)):
            power *= self
        return power

    __radd__ = __add__
    __rmul__ = __mul__


VARIABLE = Polynomial([0.0, 1.0])


def coefficients_of(value: Polynomial | float) -> list[float]:
    return value.coefficients if isinstance(value, Polynomial) else [float(value)]
