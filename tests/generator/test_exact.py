import pytest
from sympy import Rational, sqrt

from eigenpaper.generator.exact import EXACT


@pytest.mark.parametrize(
    ("polynomial", "roots"),
    [
        ([1, -16, 73, -90], [9, 5, 2]),
        ([-1, 6, -9, 4], [4, 1, 1]),
        ([1, -6, 12, -8], [2, 2, 2]),
        ([2, -11, 17, -6], [3, 2, Rational(1, 2)]),
        ([1, -6, 10, -4], [2 + sqrt(2), 2, 2 - sqrt(2)]),
        ([1, -(10**400), -1, 10**400], [10**400, 1, -1]),
    ],
)
def test_a_cubics_roots_are_exact_and_largest_first(polynomial, roots):
    assert list(EXACT.roots(EXACT.numbers(polynomial))) == roots
