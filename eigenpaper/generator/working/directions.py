"""Vectors, the variance along one, and a new observation."""

from eigenpaper.generator.formulas import LAMBDA, formula
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.projection import as_direction, over_one_length
from eigenpaper.generator.working.symbols import C, component, dot, hat, norm, summed
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import (
    add,
    adjacent,
    column,
    equal,
    over,
    square,
    subtract,
    times,
)
from eigenpaper.notation.tree import Group, Node, Root, Symbol, Text
from eigenpaper.pca.arithmetic import Vector

U, V, T = map(Symbol, "uvt")


def products(work: Work, first: Vector, second: Vector) -> Node:
    """(3)(2) + (−1)(4)."""
    return add(*(adjacent(work.show(a), work.show(b)) for a, b in zip(first, second, strict=True)))


def squares(work: Work, vector: Vector) -> Node:
    return add(*(square(work.show(entry)) for entry in vector))


def _as_column(work: Work, vector: Vector) -> Node:
    return column(map(work.show, vector))


@layout("dot_product", phrases="steps")
def dot_product(work: Work) -> Layout:
    u, w = work["direction"], work["other_direction"]
    yield Formulas(
        (equal(dot(work.show(u), work.show(w)), products(work, u, w), work.show(work.value)),)
    )


@layout("length", phrases="steps")
def length(work: Work) -> Layout:
    u = work["direction"]
    roots = Root(squares(work, u)), Root(work.show(u @ u))
    yield Formulas((equal(norm(U), *roots, work.show(work.value)),))


@layout("unit_vector", lambda work: over(U, norm(U)), phrases="steps")
def unit_vector(work: Work) -> Layout:
    yield Setup(Formulas((equal(norm(U), Root(squares(work, work["direction"])), Text("?")),)))
    put_in = over(work.show(work["direction"]), work.show(work["length"]))
    yield Formulas((equal(over(U, norm(U)), put_in, over_one_length(work.value)),))


def _covariance_times(work: Work, name: Symbol, vector: Vector) -> Layout:
    matrix = work["covariance"]
    rows = column(products(work, row, vector) for row in matrix)
    yield Formulas((equal(times(C, name, sign=""), rows, _as_column(work, work.value)),))


@layout("image", phrases="steps")
def image(work: Work) -> Layout:
    yield from _covariance_times(work, U, work["direction"])


@layout("eigenvector_image", phrases="steps")
def eigenvector_image(work: Work) -> Layout:
    yield from _covariance_times(work, V, work["eigenvector"])


@layout("stretch", phrases="steps")
def stretch(work: Work) -> Layout:
    found, vector = (
        _as_column(work, work["eigenvector_image"]),
        _as_column(work, work["eigenvector"]),
    )
    yield Setup(Formulas((equal(found, times(LAMBDA, vector, sign="")),)))
    value = work.show(work.value)
    yield Formulas((equal(found, times(value, vector, sign="")), equal(LAMBDA, value)))


@layout("perpendicular", phrases="steps")
def perpendicular(work: Work) -> Layout:
    yield Formulas((equal(component(2), work.show(work.value)),))
    check = equal(products(work, work["pc1"], work.value), work.show(0))
    yield work.say("working.pc.check", aside=True, product=check)


def _rayleigh_quotient(work: Work) -> Node:
    return over(dot(U, Group(times(C, U, sign=""))), dot(U, U))


@layout("variance_along", _rayleigh_quotient, phrases="steps")
def variance_along(work: Work) -> Layout:
    u, found = work["direction"], work["image"]
    put_in = over(products(work, u, found), squares(work, u))
    added = over(work.show(u @ found), work.show(u @ u))
    yield Formulas((equal(_rayleigh_quotient(work), put_in, added, work.show(work.value)),))


def _mean_square(work: Work) -> Node:
    return over(summed(square(T)), work.divisor)


@layout("score_variance", _mean_square, phrases="steps")
def score_variance(work: Work) -> Layout:
    scores, divisor = work["scores"], work.show(work["divisor"])
    sums = squares(work, scores), work.show(scores @ scores)
    shares = (over(total, divisor) for total in sums)
    yield Formulas((equal(_mean_square(work), *shares, work.show(work.value)),))


P = Symbol("p")
CENTRED = subtract(P, Symbol("m"))


@layout("offset", phrases="steps")
def offset(work: Work) -> Layout:
    put_in = subtract(work.show(work["point"]), work.show(work["means"]))
    yield Formulas((equal(CENTRED, put_in, work.show(work.value)),))


@layout("point_score", phrases="steps")
def point_score(work: Work) -> Layout:
    weights, length = as_direction(work["pc"])
    sums = products(work, work["offset"], weights), work.show(work["offset"] @ weights)
    yield Formulas((equal(T, *(over(total, length) for total in sums), *work.both(work.value)),))


@layout("point_rebuilt", phrases="steps")
def point_rebuilt(work: Work) -> Layout:
    score, unit, means = work["point_score1"], work["pc1"], work.show(work["means"])
    along, rebuilt = (formula(value, decimals=True) for value in (score * unit, work.value))
    yield Formulas((equal(dot(T, component(1)), times(work.show(score), work.show(unit)), along),))
    yield Formulas((equal(hat(P), add(means, along), rebuilt),))


def _pythagoras(work: Work) -> Node:
    return subtract(square(norm(CENTRED)), square(T))


@layout("point_error", _pythagoras, phrases="steps")
def point_error(work: Work) -> Layout:
    moved, score = work["offset"], work["point_score1"]
    put_in = subtract(Group(squares(work, moved)), square(work.show(score)))
    added = subtract(work.show(moved @ moved), work.show(score**2))
    method = Formulas((equal(_pythagoras(work), put_in),))
    yield from (Setup(method), method)
    yield Formulas((equal(added, work.show(work.value)),))
