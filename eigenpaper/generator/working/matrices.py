"""Trace, determinant, and the eigenvalues that follow from others."""

from collections.abc import Callable

import numpy as np

from eigenpaper.generator.formulas import LAMBDA
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.symbols import C, dot, lam, summed
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import (
    ONE,
    ZERO,
    add,
    adjacent,
    equal,
    multiple,
    negated,
    over,
    polynomial,
    square,
    subtract,
    times,
)
from eigenpaper.notation.tree import Call, Grid, Group, Listing, Node, Quotient, Symbol
from eigenpaper.pca import matrices
from eigenpaper.pca.arithmetic import Matrix, Vector

DET = Call("det", (C,))


def each_eigenvalue(work: Work, values: Vector, changed: Callable[[Node], Node]) -> Layout:
    """One line that changes every value in the same way, in the order of the step's result."""
    put_in = Listing(tuple(changed(work.show(value)) for value in values))
    yield Setup(Formulas(put_in.items))
    yield Formulas((equal(put_in, work.show(work.value)),))


@layout("eigenvalue", phrases="steps")
def eigenvalue(work: Work) -> Layout:
    yield Formulas((equal(lam(work.k), work.show(work.value)),))


@layout("trace", phrases="steps")
def trace(work: Work) -> Layout:
    put_in = work.added(work["covariance"].diagonal())
    yield Formulas((equal(Call("tr", (C,)), put_in, work.show(work.value)),))


def _crossed(work: Work, matrix: Matrix) -> Node:
    (a, b), (c, d) = (map(work.show, row) for row in matrix)
    return subtract(adjacent(a, d), adjacent(b, c))


@layout("determinant", phrases="steps")
def determinant(work: Work) -> Layout:
    matrix, value = work["covariance"], work.show(work.value)
    if len(matrix) == 2:
        crossed = Formulas((equal(DET, _crossed(work, matrix)),))
        yield from (Setup(crossed), crossed, Formulas((equal(DET, value),)))
        return

    def expansion(shown: Callable[[Matrix], Node]) -> Node:
        terms = (
            times(adjacent(work.show(entry)), shown(matrices.minor(matrix, j)), sign="")
            for j, entry in enumerate(matrix[0])
        )
        return add(*(negated(term) if j % 2 else term for j, term in enumerate(terms)))

    def between_bars(minor: Matrix) -> Node:
        return Grid(tuple(tuple(map(work.show, row)) for row in minor), "||")

    method = Formulas((equal(DET, expansion(between_bars)),))
    yield from (Setup(method), method)
    worked = expansion(lambda minor: adjacent(work.show(matrices.determinant(minor))))
    yield Formulas((equal(DET, worked, value),))


@layout("singular_entry", phrases="steps")
def singular_entry(work: Work) -> Layout:
    (a, b), k = work["covariance"][0], Symbol("k")
    vanishing = equal(subtract(multiple(work.show(a), k), square(work.show(b))), ZERO)
    yield Setup(Formulas((vanishing,)))
    solved = equal(k, over(work.show(b * b), work.show(a)), work.show(work.value))
    yield Formulas((vanishing, solved))


@layout("eigenvalue_sum", phrases="steps")
def eigenvalue_sum(work: Work) -> Layout:
    put_in = work.added(work["eigenvalues"])
    yield Formulas((equal(summed(LAMBDA), put_in, work.show(work.value)),))


@layout("eigenvalue_product", phrases="steps")
def eigenvalue_product(work: Work) -> Layout:
    put_in = times(*map(work.show, work["eigenvalues"]))
    yield Formulas((equal(DET, put_in, work.show(work.value)),))


@layout("last_by_trace", phrases="steps")
def last_by_trace(work: Work) -> Layout:
    known = work["leading_eigenvalues"]
    put_in = subtract(work.show(work["trace"]), work.added(known))
    yield Formulas((equal(lam(len(known) + 1), put_in, work.show(work.value)),))


@layout("last_by_determinant", phrases="steps")
def last_by_determinant(work: Work) -> Layout:
    known = work["leading_eigenvalues"]
    put_in = over(work.show(work["determinant"]), times(*map(work.show, known)))
    yield Formulas((equal(lam(len(known) + 1), put_in, work.show(work.value)),))


@layout("square_eigenvalues", phrases="steps")
def square_eigenvalues(work: Work) -> Layout:
    yield from each_eigenvalue(work, work["eigenvalues"], square)


@layout("inverse_eigenvalues", phrases="steps")
def inverse_eigenvalues(work: Work) -> Layout:
    put_in = Listing(tuple(Quotient(ONE, work.show(value)) for value in work["eigenvalues"][::-1]))
    yield Formulas((equal(put_in, work.show(work.value)),))


@layout("shifted_eigenvalues", phrases="steps")
def shifted_eigenvalues(work: Work) -> Layout:
    shift = work.show(work["factor"])
    yield from each_eigenvalue(work, work["eigenvalues"], lambda value: add(value, shift))


@layout("polynomial_eigenvalues", phrases="steps")
def polynomial_eigenvalues(work: Work) -> Layout:
    coefficients = list(map(work.show, work["polynomial"]))
    yield from each_eigenvalue(
        work, work["eigenvalues"], lambda value: polynomial(coefficients, Group(value))
    )


@layout("polynomial_trace", phrases="steps")
def polynomial_trace(work: Work) -> Layout:
    yield Formulas((equal(work.added(work["polynomial_eigenvalues"]), work.show(work.value)),))


@layout("polynomial_determinant", phrases="steps")
def polynomial_determinant(work: Work) -> Layout:
    put_in = times(*map(work.show, work["polynomial_eigenvalues"]))
    yield Formulas((equal(put_in, work.show(work.value)),))


@layout("rank_one_eigenvalue", phrases="steps")
def rank_one_eigenvalue(work: Work) -> Layout:
    u, put_in = Symbol("u"), add(*(square(work.show(entry)) for entry in work["direction"]))
    yield Formulas((equal(dot(u, u), put_in, work.show(work.value)),))


@layout("mixed_variance", phrases="steps")
def mixed_variance(work: Work) -> Layout:
    squares = [square(work.show(weight)) for weight in work["weights"]]
    terms = map(times, squares, map(work.show, work["eigenvalues"]))
    put_in = over(add(*terms), add(*squares))
    yield Setup(Formulas((put_in,)))
    yield Formulas((equal(put_in, *work.both(work.value)),))


@layout("rebuilt_matrix", phrases="steps")
def rebuilt_matrix(work: Work) -> Layout:
    """CP = Q, where the columns of P are the eigenvectors and those of Q are each λv."""
    vectors = np.column_stack([work["eigenvector1"], work["eigenvector2"]])
    stretched = work.show(work.value @ vectors)
    both_at_once = Formulas((equal(times(C, work.show(vectors), sign=""), stretched),))
    yield from (Setup(both_at_once), both_at_once)
    (a, b), (c, d) = vectors
    adjoint = work.show(np.array([[d, -b], [-c, a]]))
    scale = work.show(1 / (a * d - b * c))
    put_in = multiple(scale, times(stretched, adjoint, sign=""))
    yield Formulas((equal(C, put_in, work.show(work.value)),))
