"""Correlation, changes of scale, and the two lines through a cloud of points."""

from dataclasses import replace

from eigenpaper.generator.formulas import LAMBDA, percent
from eigenpaper.generator.working.directions import products
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.matrices import each_eigenvalue
from eigenpaper.generator.working.symbols import X, lam, mean_product, svd_rule
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import ONE, TWO, ZERO, add, equal, over, square, subtract, times
from eigenpaper.notation.tree import Call, Grid, Listing, Node, Quotient, Root, Symbol

# People write these as 0.35 rather than 7/20.
IN_DECIMALS = (
    "correlation",
    "correlation_matrix",
    "correlation_eigenvalues",
    "z_scores",
    "point_rebuilt",
    "mixed_variance",
)

Y, R, SLOPE = Symbol("y"), Symbol("r"), Symbol("b", "yx")
COV, VAR_X, VAR_Y = Call("Cov", (X, Y)), Call("Var", (X,)), Call("Var", (Y,))


def _covariance_rule(work: Work) -> Node:
    return equal(COV, mean_product(X, Y, work.divisor))


@layout("covariance_xy", _covariance_rule, phrases="steps")
def covariance_xy(work: Work) -> Layout:
    x, y = work["centred"].T[:2]
    shares = (over(s, work.show(work["divisor"])) for s in (products(work, x, y), work.show(x @ y)))
    yield Formulas((equal(COV, *shares, work.show(work.value)),))


@layout("correlation", lambda _: equal(R, over(COV, Root(times(VAR_X, VAR_Y)))), phrases="steps")
def correlation(work: Work) -> Layout:
    work = replace(work, decimals=True)
    matrix = work["covariance"]
    put_in = over(work.show(matrix[0, 1]), Root(times(*map(work.show, matrix.diagonal()[:2]))))
    yield Formulas((equal(R, put_in, work.show(work.value)),))


@layout("correlation_matrix", phrases="steps")
def correlation_matrix(work: Work) -> Layout:
    work = replace(work, decimals=True)
    in_letters = Grid(((ONE, R), (R, ONE)))
    yield Setup(Formulas((in_letters,)))
    yield Formulas((equal(Symbol("R"), work.show(work.value)),))


@layout("correlation_eigenvalues", phrases="steps")
def correlation_eigenvalues(work: Work) -> Layout:
    work = replace(work, decimals=True)
    r = work["correlation"]
    vanishing = equal(subtract(square(subtract(ONE, LAMBDA)), square(work.show(r))), ZERO)
    yield from (Setup(Formulas((vanishing,))), Formulas((vanishing,)))
    size, (first, second) = work.show(abs(r)), map(work.show, work.value)
    yield Formulas(
        (equal(lam(1), add(ONE, size), first), equal(lam(2), subtract(ONE, size), second))
    )


@layout("correlation_explained", phrases="steps")
def correlation_explained(work: Work) -> Layout:
    work = replace(work, decimals=True)
    put_in = times(work.show(work["correlation_eigenvalues"][0]), over(ONE, TWO))
    yield Formulas((equal(over(lam(1), TWO), put_in, percent(work.value)),))


@layout("z_scores", phrases="steps")
def z_scores(work: Work) -> Layout:
    work = replace(work, decimals=True)
    pairs = zip(work["offset"], work["standard_deviations"], strict=True)
    put_in = Listing(tuple(over(work.show(top), work.show(bottom)) for top, bottom in pairs))
    yield Formulas((equal(put_in, work.show(work.value)),))


@layout("rescaled_covariance", phrases="steps")
def rescaled_covariance(work: Work) -> Layout:
    factor = work.show(work["factor"])

    def entry(i: int, j: int) -> Node:
        old = work.show(work["covariance"][i, j])
        if i == 0 and j == 0:  # only the first variable is rescaled
            return times(square(factor), old)
        if i == 0 or j == 0:
            return times(factor, old)
        return old

    places = range(len(work.value))
    put_in = Grid(tuple(tuple(entry(i, j) for j in places) for i in places))
    yield Setup(Formulas((put_in,)))
    yield Formulas(tuple(equal(entry(0, j), work.show(work.value[0, j])) for j in places))
    yield Formulas((work.show(work.value),))


@layout("rescaled_eigenvalues", phrases="steps")
def rescaled_eigenvalues(work: Work) -> Layout:
    factor = square(work.show(work["factor"]))
    yield from each_eigenvalue(work, work["eigenvalues"], lambda value: times(factor, value))


@layout("sample_eigenvalues", phrases="steps")
def sample_eigenvalues(work: Work) -> Layout:
    ratio = Quotient(work.show(work["divisor"]), work.show(work["count"] - 1))
    yield from each_eigenvalue(work, work["eigenvalues"], lambda value: times(ratio, value))


@layout("svd_eigenvalues", lambda work: svd_rule(work.divisor), phrases="steps")
def svd_eigenvalues(work: Work) -> Layout:
    divisor = work.show(work["divisor"])
    yield from each_eigenvalue(work, work["singular_values"], lambda s: over(square(s), divisor))


@layout("regression_slope", lambda _: equal(SLOPE, over(COV, VAR_X)), phrases="steps")
def regression_slope(work: Work) -> Layout:
    variance, together = map(work.show, work["covariance"][0, :2])
    yield Formulas((equal(SLOPE, over(together, variance), work.show(work.value)),))


@layout("pc_slope", phrases="steps")
def pc_slope(work: Work) -> Layout:
    run, rise = map(work.show, work["eigenvector1"][:2])
    yield Formulas((equal(Symbol("m"), over(rise, run), work.show(work.value)),))
