import pytest

from eigenpaper.notation import build
from eigenpaper.notation.build import integer as n
from eigenpaper.notation.tree import Number, Symbol
from eigenpaper.notation.writers.plain import plain

X, Y, Z = map(Symbol, "xyz")
ROUGH = Number("1.414", rounded=True)


@pytest.mark.parametrize(
    ("node", "text"),
    [
        (build.add(n(3), n(-1), n(2)), "3 − 1 + 2"),
        (build.subtract(n(5), n(-3)), "5 − (−3)"),
        (build.subtract(X, build.add(Y, Z)), "x − (y + z)"),
        (build.times(n(3), n(-1)), "3 × (−1)"),
        (build.linear([n(-1), n(0), n(1)], [X, Y, Z]), "−x + z"),
        (build.linear([n(0)], [X]), "0"),
        (build.polynomial([n(1), n(-10), n(0), n(9)], X), "x³ − 10x² + 9"),
        (build.square(n(-3)), "(−3)²"),
        (build.square(build.over(n(1), n(2))), "(1/2)²"),
        (build.over(n(-6), n(1)), "−6"),
        (build.negated(n(0)), "0"),
        (build.equal(X, n(2), n(2)), "x = 2"),
        (build.equal(X, Y, build.square(ROUGH), n(2)), "x = y ≈ 1.414² ≈ 2"),
    ],
)
def test_signs_and_brackets(node, text):
    assert plain(node) == text


def test_marks_are_shown_in_halves():
    assert list(map(build.halves, (0, 0.5, 1, 2.5))) == ["0", "½", "1", "2½"]
