"""Scores along a component, and the observations rebuilt from them."""

import math

import numpy as np

from eigenpaper.generator.formulas import formula, surd_parts
from eigenpaper.generator.working.figures import table_of
from eigenpaper.generator.working.layouts import Layout, Work, layout
from eigenpaper.generator.working.symbols import (
    MOST_ROWS,
    X,
    abridged,
    bar,
    component,
    deviation,
    dot,
    hat,
    lam,
    long_sum,
    numbered,
    row_names,
)
from eigenpaper.notation.blocks import Block, Formulas
from eigenpaper.notation.build import (
    DOTS,
    ONE,
    ZERO,
    add,
    adjacent,
    equal,
    integer,
    over,
    square,
    times,
)
from eigenpaper.notation.tree import Listing, Node, Root, Symbol
from eigenpaper.pca.arithmetic import Scalar, Vector


def as_direction(unit: Vector) -> tuple[Vector, Node]:
    """An exact unit vector as whole numbers and their length: (1, 2) and √5."""
    parts = [part for part in map(surd_parts, unit) if part and not (part[0] and part[1])]
    if len(parts) < len(unit) or len({radicand for a, b, radicand in parts if a or b}) > 1:
        return unit, ONE
    entries = [a or b for a, b, _ in parts]
    scale = math.lcm(*(entry.denominator for entry in entries))
    whole = np.array([e.numerator * scale // e.denominator for e in entries], dtype=object)
    whole //= math.gcd(*whole)
    root = math.isqrt(squared := whole @ whole)
    return whole, integer(root) if root**2 == squared else Root(integer(squared))


def over_one_length(unit: Vector) -> Node:
    """As it is worked: (4/√18, 1/√18, 1/√18), and not (2√2/3, 1/(3√2), 1/(3√2))."""
    weights, length = as_direction(unit)
    return Listing(tuple(over(formula(weight), length) if weight else ZERO for weight in weights))


def _point(work: Work) -> Node:
    def coordinate(j: int) -> Node:
        return numbered("z", j + 1) if work.standardising else deviation(work.symbols[j])

    return Listing(abridged(len(work.symbols), 3, coordinate, DOTS))


@layout("scores", lambda work: equal(Symbol("t"), dot(_point(work), component(work.k))))
def scores(work: Work) -> Layout:
    """A surd component is a whole-number direction over its length, so the surd is met last."""
    table, names = work["prepared"], row_names(work.labels, len(work.value))
    weights, length = as_direction(work["pc"])
    dots = work.value if length == ONE else table @ weights

    def line(i: int) -> Node:
        def product(j: int) -> Node:
            return adjacent(work.short(table[i, j]), work.short(weights[j]))

        short = len(names[i]) <= 2 and names[i].isascii() and names[i].isalnum()
        name = Symbol("t", names[i] if short else str(i + 1))
        sums = [long_sum(len(weights), product), *([] if length == ONE else [work.short(dots[i])])]
        return equal(name, *(over(total, length) for total in sums), *work.both(work.value[i]))

    first, *others = abridged(len(table), MOST_ROWS, line, DOTS)
    yield Formulas((first,))  # the method
    yield Formulas(tuple(others))
    if work.knows("eigenvalues") and work.knows("covariance"):
        yield _variance_check(work, dots, 1 if length == ONE else weights @ weights)


def _variance_check(work: Work, dots: Vector, scale: Scalar) -> Block:
    """Each score is its entry of `dots` over √scale."""
    value, divisor = work["eigenvalue"], work["divisor"]
    factors = (work.show(factor) for factor in (scale, divisor) if factor != 1)
    variance = equal(
        over(long_sum(len(dots), lambda i: square(work.short(dots[i]))), times(*factors)),
        over(work.short(value * scale * divisor), work.show(scale * divisor)),
        work.short(value),
        lam(work.k),
    )
    return work.say("working.scores.check", aside=True, variance=variance)


def _reconstruction_rule(work: Work) -> Node:
    def term(i: int) -> Node:
        return dot(numbered("t", i + 1), component(i + 1))

    return equal(hat(X), add(bar(X), *abridged(work.k, 3, term, DOTS)))


@layout("reconstruction", _reconstruction_rule)
def reconstruction(work: Work) -> Layout:
    def line(j: int) -> Node:
        """One coordinate of the first observation."""
        shift = long_sum(
            work.k,
            lambda c: adjacent(
                work.show(work[f"scores{c + 1}"][0]), work.show(work[f"pc{c + 1}"][j])
            ),
        )
        if work.standardising:
            shift = times(work.show(work["standard_deviations"][j]), shift)
        rebuilt = add(work.show(work["means"][j]), shift)
        return equal(hat(work.symbols[j]), rebuilt, work.short(work.value[0, j]))

    if work.standardising:
        yield work.say("working.reconstruction.rescale")
    yield Formulas(abridged(len(work.symbols), 4, line, DOTS))
    heads = [(hat(symbol),) for symbol in work.symbols]
    yield table_of(work.value, heads, row_names(work.labels, len(work.value)), work.short)
