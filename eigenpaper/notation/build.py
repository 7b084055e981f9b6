"""Builders that put in brackets and signs as a careful writer does: no `+ −3`, and no `1x`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from eigenpaper.notation.tree import (
    MINUS,
    Grid,
    Group,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Signed,
    Sum,
    Symbol,
    Text,
)
from eigenpaper.notation.walk import walk

ZERO, ONE, TWO = Number("0"), Number("1"), Number("2")
DOTS: Node = Text("…")


@lru_cache(maxsize=1024)
def integer(value: int) -> Node:
    return Signed(MINUS, Number(str(-value))) if value < 0 else Number(str(value))


def bracketed(node: Node) -> Node:
    """Safe to multiply by, or to subtract."""
    return Group(node) if isinstance(node, Signed | Sum) else node


def negated(node: Node) -> Node:
    if isinstance(node, Signed) and node.sign == MINUS:
        return node.body
    return node if node == ZERO else Signed(MINUS, bracketed(node))


def add(*terms: Node) -> Node:
    """3 − 1 + 2, from the terms 3, −1 and 2."""
    if len(terms) < 2:
        return terms[0] if terms else ZERO
    return Sum(tuple(Group(term) if isinstance(term, Sum) else term for term in terms))


def subtract(first: Node, second: Node) -> Node:
    """5 − (−3)."""
    return Sum((first, Signed(MINUS, bracketed(second))))


def times(*factors: Node, sign: str = "×") -> Node:
    """3 × (−1)."""
    if len(factors) < 2:
        return factors[0] if factors else ONE
    return Product(tuple(map(bracketed, factors)), sign)


def adjacent(*factors: Node) -> Node:
    """(3)(−1)."""
    return Product(tuple(map(Group, factors)))


def multiple(coefficient: Node, body: Node) -> Node:
    """−3x, x, or 0. The body is a symbol, a root, a vector or a sum, and never a bare number."""
    if isinstance(coefficient, Signed):
        return negated(multiple(coefficient.body, body))
    if coefficient == ZERO:
        return ZERO
    return body if coefficient == ONE else Product((bracketed(coefficient), bracketed(body)))


def linear(coefficients: Iterable[Node], unknowns: Iterable[Node]) -> Node:
    """2x − z, from the coefficients 2, 0 and −1."""
    return add(*(term for term in map(multiple, coefficients, unknowns) if term != ZERO))


def polynomial(coefficients: Sequence[Node], unknown: Node) -> Node:
    """λ² − 10λ + 9, from its coefficients, highest power first."""
    *leading, constant = coefficients
    powers = [power(unknown, degree) for degree in range(len(leading), 0, -1)]
    return add(*(term for term in (*map(multiple, leading, powers), constant) if term != ZERO))


def over(top: Node, bottom: Node) -> Node:
    """A fraction, with the sign of its top in front. Nothing is written over 1."""
    if bottom == ONE:
        return top
    if isinstance(top, Signed):
        return Signed(top.sign, Quotient(top.body, bottom))
    return Quotient(top, bottom)


def power(base: Node, exponent: int) -> Node:
    """(−3)²."""
    if exponent == 1:
        return base
    bare = isinstance(base, Number | Symbol | Group | Grid)
    return Power(base if bare else Group(base), integer(exponent))


def square(base: Node) -> Node:
    return power(base, 2)


def column(entries: Iterable[Node]) -> Grid:
    return Grid(tuple((entry,) for entry in entries))


def equal(*sides: Node) -> Node:
    """a = b ≈ c: a side that repeats the last is dropped, and a rounded side is joined by ≈."""
    kept, signs = [sides[0]], []
    for side in sides[1:]:
        if side != kept[-1]:
            signs.append("≈" if is_rounded(kept[-1]) or is_rounded(side) else "=")
            kept.append(side)
    return Relation(tuple(kept), tuple(signs)) if signs else kept[0]


def compared(line: Node, sign: str, bound: Node) -> Node:
    """a = b < c."""
    sides, signs = (line.sides, line.signs) if isinstance(line, Relation) else ((line,), ())
    return Relation((*sides, bound), (*signs, sign))


def implies(*statements: Node) -> Node:
    kept = tuple(dict.fromkeys(statements))
    return Relation(kept, ("⇒",) * (len(kept) - 1)) if len(kept) > 1 else kept[0]


@lru_cache(maxsize=256)
def halves(marks: float) -> str:
    """Marks as a margin shows them: ½, 1, 1½. A wrong MCQ may bring thirds: −⅓, 12⅔."""
    whole, sixths = divmod(round(6 * abs(marks)), 6)
    size = f"{whole or ''}{'⅙⅓½⅔⅚'[sixths - 1]}" if sixths else str(whole)
    return MINUS + size if marks < 0 else size


@lru_cache(maxsize=4096)
def is_rounded(node: Node) -> bool:
    """Whether any number in it has been rounded."""
    return any(part.rounded for part in walk(node) if type(part) is Number)
