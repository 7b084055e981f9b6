import pytest
from hypothesis import given
from hypothesis import strategies as st

from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.parser import parse
from eigenpaper.notation.tree import (
    Grid,
    Group,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Signed,
    Sum,
    Symbol,
)
from eigenpaper.notation.writers.breaking import aligned, broken, width
from eigenpaper.notation.writers.plain import plain
from eigenpaper.notation.writers.terminal import terminal


def square(value):
    digits = Number(str(abs(value)))
    return Power(Group(Signed("−", digits)) if value < 0 else digits, Number("2"))


@given(st.lists(st.integers(-99, 99), min_size=2, max_size=20), st.integers(12, 44), st.booleans())
def test_broken_lines_fit_and_read_as_the_same_value(values, room, outside):
    total = Sum((square(values[0]), *(Signed("−", square(value)) for value in values[1:])))
    seventh = Quotient(Number("1"), Number("7"))
    node = Product((seventh, Group(total))) if outside else total
    lines = broken(node, room)
    assert all(width(line) <= room for line in lines)
    assert evaluate(parse(" ".join(map(plain, lines)))) == pytest.approx(evaluate(node))


def test_a_chain_breaks_at_its_relations_and_lines_up_under_the_first():
    side = Sum(tuple(map(square, (11, 12, 13, 14))))
    lines = aligned(Relation((Symbol("s"), side, side), ("=", "≈")), 16)
    assert [(under, terminal(line).lines) for under, line in lines] == [
        (None, ("s = 11² + 12² + 13² + 14²",)),
        (Symbol("s"), (" ≈ 11² + 12² + 13² + 14²",)),
    ]


def test_a_fraction_wider_than_a_page_becomes_a_division():
    node = Quotient(Sum(tuple(map(square, range(-30, 0)))), Number("30"))
    lines = broken(node, 40)
    assert max(map(width, lines)) <= 40
    assert plain(lines[-1]).endswith("÷ 30")


def test_a_matrix_is_aligned_in_a_terminal():
    matrix = Grid(((Number("10"), Number("4")), (Number("4"), Signed("−", Number("5")))))
    assert terminal(Relation((Symbol("C"), matrix), ("=",))).lines == (
        "C = ┌ 10   4 ┐",
        "    └  4  −5 ┘",
    )
