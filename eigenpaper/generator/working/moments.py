"""From the table to the covariance matrix."""

from collections.abc import Iterable
from itertools import combinations

from eigenpaper.generator.working.figures import table_of
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.symbols import (
    BY_HAND,
    MOST_COLUMNS,
    C,
    X,
    abridged,
    bar,
    deviation,
    long_sum,
    mean_product,
    numbered,
    row_names,
    sigma,
    summed,
)
from eigenpaper.notation.blocks import Formulas, Table
from eigenpaper.notation.build import (
    DOTS,
    adjacent,
    equal,
    integer,
    over,
    square,
    subtract,
    times,
)
from eigenpaper.notation.tree import Call, Grid, Node, Root, Symbol
from eigenpaper.pca.arithmetic import Matrix


def _worked_columns(work: Work) -> range:
    """If there are too many variables to work by hand, only two are worked, as examples."""
    return range(len(work.symbols) if len(work.symbols) <= BY_HAND else 2)


def _table_of_all_variables(work: Work, names: Iterable[Node]) -> Layout:
    if len(work.symbols) > BY_HAND:
        yield work.say("working.likewise")
        table = table_of(work.value[None], [(name,) for name in names], [""], work.show)
        yield Table(table.header[1:], (table.rows[0][1:],))


def _observations(work: Work, heads: Iterable[Node]) -> Table:
    names = row_names(work.labels, len(work.value))
    return table_of(work.value, [(head,) for head in heads], names, work.short)


@layout("means", lambda work: equal(bar(X), over(summed(X), Symbol("n"))), evident=True)
def means(work: Work) -> Layout:
    data = work["data"]

    def line(j: int) -> Node:
        sums = long_sum(len(data), lambda i: work.show(data[i, j])), work.show(data[:, j].sum())
        shares = (over(total, integer(len(data))) for total in sums)
        return equal(bar(work.symbols[j]), *shares, work.show(work.value[j]))

    yield Formulas(tuple(map(line, _worked_columns(work))))
    yield from _table_of_all_variables(work, map(bar, work.symbols))


@layout("centred")
def centred(work: Work) -> Layout:
    shifts = [subtract(x, work.show(m)) for x, m in zip(work.symbols, work["means"], strict=True)]
    yield Setup(Formulas(tuple(shifts[:MOST_COLUMNS])))
    yield _observations(work, map(deviation, work.symbols))


def _moment(work: Work, name: Node, i: int, j: int, value: object, *scales: Node) -> Node:
    """A variance or a covariance, with its numbers put in."""
    first, second = work["centred"][:, i], work["centred"][:, j]

    def term(row: int) -> Node:
        if i == j:
            return square(work.show(first[row]))
        return adjacent(work.show(first[row]), work.show(second[row]))

    bottom = work.show(work["divisor"])
    bottom = times(bottom, *scales) if scales else bottom
    sums = long_sum(len(first), term), work.show(first @ second)
    return equal(name, *(over(total, bottom) for total in sums), work.show(value))


def _variance_rule(work: Work) -> Node:
    return equal(Call("Var", (X,)), over(summed(square(deviation(X))), work.divisor))


@layout("variances", _variance_rule)
def variances(work: Work) -> Layout:
    names = [Call("Var", (symbol,)) for symbol in work.symbols]
    lines = (_moment(work, names[j], j, j, work.value[j]) for j in _worked_columns(work))
    yield Formulas(tuple(lines))
    yield from _table_of_all_variables(work, names)


@layout("standard_deviations", lambda work: equal(Symbol("σ"), Root(Call("Var", (X,)))))
def standard_deviations(work: Work) -> Layout:
    names = list(map(sigma, work.symbols))
    yield Formulas(
        tuple(
            equal(names[j], Root(work.show(work["variances"][j])), *work.both(work.value[j]))
            for j in _worked_columns(work)
        )
    )
    yield from _table_of_all_variables(work, names)


@layout("standardised", lambda work: equal(Symbol("z"), over(deviation(X), Symbol("σ"))))
def standardised(work: Work) -> Layout:
    names = [numbered("z", j + 1) for j in range(len(work.symbols))]

    def line(j: int) -> Node:
        shifted = subtract(work.symbols[j], work.show(work["means"][j]))
        return equal(names[j], over(shifted, work.show(work["standard_deviations"][j])))

    lines = Formulas(tuple(map(line, _worked_columns(work))))
    yield from (Setup(lines), lines, _observations(work, names))


def _covariance_rule(work: Work) -> Node:
    x, y = work.symbols[:2]
    if work.standardising:
        scaled = mean_product(x, y, times(work.divisor, sigma(x), sigma(y), sign=""))
        return equal(Call("Cov", (numbered("z", 1), numbered("z", 2))), scaled)
    return equal(Call("Cov", (x, y)), mean_product(x, y, work.divisor))


@layout("covariance", _covariance_rule)
def covariance(work: Work) -> Layout:
    def line(i: int, j: int) -> Node:
        names, scales = (work.symbols[i], work.symbols[j]), []
        if work.standardising:
            names = numbered("z", i + 1), numbered("z", j + 1)
            scales = [work.show(work["standard_deviations"][c]) for c in (i, j)]
        name = Call("Var", names[:1]) if i == j else Call("Cov", names)
        return _moment(work, name, i, j, work.value[i, j], *scales)

    columns = _worked_columns(work)
    diagonal = [] if work.knows("variances") else [line(j, j) for j in columns]
    yield Formulas((*diagonal, *(line(i, j) for i, j in combinations(columns, 2))))
    if work.standardising:
        yield work.say("working.covariance.correlation")
    if len(work.symbols) > BY_HAND:
        yield work.say("working.likewise")
    yield Formulas((equal(C, matrix_of(work, work.value)),))


def matrix_of(work: Work, matrix: Matrix) -> Grid:
    size = len(matrix)

    def row(i: int) -> tuple[Node, ...]:
        return abridged(size, MOST_COLUMNS, lambda j: work.show(matrix[i, j]), DOTS)

    return Grid(abridged(size, MOST_COLUMNS, row, (DOTS,) * MOST_COLUMNS))
