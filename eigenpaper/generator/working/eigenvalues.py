"""The characteristic equation and its roots."""

from itertools import combinations, groupby

import numpy as np

from eigenpaper.generator.formulas import LAMBDA, as_float, is_rational
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.symbols import (
    BY_HAND,
    IDENTITY,
    MOST_ROWS,
    C,
    abridged,
    lam,
    numbered,
)
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import (
    DOTS,
    ONE,
    TWO,
    ZERO,
    add,
    adjacent,
    equal,
    implies,
    integer,
    multiple,
    negated,
    over,
    polynomial,
    power,
    square,
    subtract,
    times,
)
from eigenpaper.notation.tree import Call, Grid, Group, Node, Product, Root, Signed, Sum
from eigenpaper.pca.arithmetic import Matrix, Scalar, Vector
from eigenpaper.pca.matrices import determinant, minor

DETERMINANT = Call("det", (subtract(C, Product((LAMBDA, IDENTITY))),))


def less_diagonal(work: Work, amount: Node) -> tuple[tuple[Node, ...], ...]:
    """The entries of C − λI, with each subtraction left to be done."""
    return tuple(
        tuple(
            subtract(cell, amount) if i == j else cell
            for j, cell in enumerate(map(work.short, row))
        )
        for i, row in enumerate(work["covariance"])
    )


def _has_matrix(work: Work) -> bool:
    """A question that prints the equation keeps its matrix out of sight."""
    return work.knows("covariance") and "charpoly" not in work.chain.givens


def is_diagonal(work: Work) -> bool:
    matrix = work["covariance"]
    return bool(np.count_nonzero(matrix) == np.count_nonzero(matrix.diagonal()))


def _in_lambda(work: Work, coefficients: Vector) -> Node:
    return polynomial(list(map(work.short, coefficients)), LAMBDA)


@layout("charpoly", lambda work: equal(DETERMINANT, ZERO), evident=True)
def charpoly(work: Work) -> Layout:
    size = len(work.value) - 1
    if size <= BY_HAND and is_diagonal(work):
        rows = less_diagonal(work, LAMBDA)
        product = adjacent(*(row[i] for i, row in enumerate(rows)))
        yield Formulas((equal(DETERMINANT, Grid(rows, "||"), product),))
        yield Formulas((equal(_in_lambda(work, work.value), ZERO),))
    elif size == 2:
        yield from _by_cross_multiplying(work)
    elif size == 3:
        yield from _by_minors(work)
    elif size == 4:
        yield Formulas((equal(_in_lambda(work, work.value), ZERO),))
    else:
        yield work.say("working.charpoly.too_long", degree=size)


def _by_cross_multiplying(work: Work) -> Layout:
    (a, b), (_, d) = work["covariance"]
    rows = less_diagonal(work, LAMBDA)
    crossed = subtract(adjacent(rows[0][0], rows[1][1]), square(rows[0][1]))
    yield Formulas((equal(DETERMINANT, Grid(rows, "||"), crossed),))
    terms = square(LAMBDA), multiple(work.short(-a - d), LAMBDA), *map(work.short, (a * d, -b * b))
    opened = add(*(term for term in terms if term != ZERO))
    yield Formulas((implies(equal(opened, ZERO), equal(_in_lambda(work, work.value), ZERO)),))


def _by_minors(work: Work) -> Layout:
    matrix = work["covariance"]
    s1, s2, s3 = (numbered("S", k) for k in (1, 2, 3))
    _, trace, pairs, whole = (work.short(c * (-1) ** i) for i, c in enumerate(work.value))
    general = polynomial([ONE, negated(s1), s2, negated(s3)], LAMBDA)
    yield Setup(Formulas((equal(Grid(less_diagonal(work, LAMBDA), "||"), ZERO),)))
    yield work.say("working.charpoly.by_minors", formula=equal(general, ZERO), s1=s1, s2=s2, s3=s3)
    minors = [_minor(work, matrix[np.ix_(pair, pair)]) for pair in combinations(range(3), 2)]
    yield Formulas(
        (
            equal(s1, add(*map(work.short, matrix.diagonal())), trace),
            equal(s2, *(add(*forms) for forms in zip(*minors, strict=True)), pairs),
        )
    )
    cofactors = [_minor(work, minor(matrix, j)) for j in range(3)]

    def along_first_row(forms: tuple[Node, ...]) -> Node:
        a, b, c = map(times, map(work.short, matrix[0]), forms)
        return add(a, negated(b), c)

    yield Formulas((equal(s3, *map(along_first_row, zip(*cofactors, strict=True)), whole),))
    yield Formulas((equal(_in_lambda(work, work.value), ZERO),))


def _minor(work: Work, block: Matrix) -> tuple[Node, Node]:
    """A 2×2 determinant, and its value."""
    rows = tuple(tuple(map(work.short, row)) for row in block)
    return Grid(rows, "||"), work.short(determinant(block))


@layout("eigenvalues", evident=True)
def eigenvalues(work: Work) -> Layout:
    values, coefficients = work.value, work["charpoly"]
    if len(values) <= BY_HAND:
        yield Setup(Formulas((equal(_in_lambda(work, coefficients), ZERO),)))
    if _has_matrix(work) and is_diagonal(work):
        yield work.say("working.eigenvalues.diagonal")
    elif len(values) == 2 and work.exact:
        yield from _quadratic(work, coefficients, values)
    elif len(values) == 3 and any(map(is_rational, values)):
        yield from _cubic(work, coefficients, values)
    else:
        yield work.say("working.eigenvalues.numerical")

    def line(i: int) -> Node:
        forms = (work.show(values[i]),) if is_rational(values[i]) else work.both(values[i])
        return equal(lam(i + 1), *forms)

    yield Formulas(abridged(len(values), MOST_ROWS, line, DOTS))
    yield from _remarks(work)


def _factors(work: Work, roots: Vector) -> list[Node]:
    """λ, (λ − 9) and (λ + 1)², from the roots 9, 0, −1 and −1."""
    return [
        power(Group(add(LAMBDA, work.show(-root))) if root != 0 else LAMBDA, len(list(repeats)))
        for root, repeats in groupby(sorted(roots, key=lambda root: root != 0))
    ]


def _quadratic(work: Work, coefficients: Vector, roots: Vector) -> Layout:
    if all(map(is_rational, roots)):
        factored = times(*_factors(work, roots), sign="")
        yield Formulas((equal(_in_lambda(work, coefficients), factored, ZERO),))
        return
    _, b, c = coefficients

    def solved(discriminant: Node) -> Node:
        spread = Signed("±", Root(discriminant))
        return over(Sum((work.short(-b), spread)) if b != 0 else spread, TWO)

    put_in = subtract(square(work.short(-b)), times(integer(4), work.short(c)))
    yield work.say("working.eigenvalues.by_formula")
    yield Formulas((equal(LAMBDA, solved(put_in), solved(work.short(b * b - 4 * c))),))


def _cubic(work: Work, coefficients: Vector, roots: Vector) -> Layout:
    root = min(filter(is_rational, roots), key=abs)
    others = np.delete(roots, list(roots).index(root))
    _, b, c, _ = coefficients
    quotient = np.array([coefficients[0], b + root, c + (b + root) * root])
    factor = _factors(work, np.array([root]))[0]
    if root != 0:
        trial = equal(_cubic_at(work, coefficients, root), ZERO)
        tried = equal(LAMBDA, work.show(root))
        yield work.say("working.eigenvalues.by_trial", root=tried, trial=trial, factor=factor)
    forms = [_in_lambda(work, coefficients), Product((factor, Group(_in_lambda(work, quotient))))]
    if all(map(is_rational, others)):
        yield Formulas((equal(*forms, times(*_factors(work, roots), sign=""), ZERO),))
    else:
        yield Formulas((equal(*forms, ZERO),))
        yield from _quadratic(work, quotient, others)


def _cubic_at(work: Work, cubic: Vector, root: Scalar) -> Node:
    """2³ − 9 × 2² + 20 × 2 − 12."""

    def term(coefficient: Scalar, degree: int) -> Node:
        size, raised = work.short(abs(coefficient)), power(work.show(root), degree)
        body = times(size, raised) if degree else size
        return negated(body) if coefficient < 0 else body

    rest = (term(c, 2 - i) for i, c in enumerate(cubic[1:]) if c != 0)
    return add(power(work.show(root), 3), *rest)


def _remarks(work: Work) -> Layout:
    values = work.value
    if _has_matrix(work) and not is_diagonal(work):
        diagonal = work["covariance"].diagonal()
        total = work.short(diagonal.sum())
        found, trace = (equal(work.added(terms), total) for terms in (values, diagonal))
        yield work.say("working.eigenvalues.check", aside=True, found=found, trace=trace)
    if as_float(values[-1]) < 0:
        yield work.say("working.eigenvalues.negative")
    elif as_float(values[-1]) == 0:
        yield work.say("working.eigenvalues.zero")
    if len(set(values)) < len(values):
        yield work.say("working.eigenvalues.repeated")
