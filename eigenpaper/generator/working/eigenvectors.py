"""(C − λI)v = 0, solved line by line, and its solution brought to length 1."""

import numpy as np

from eigenpaper.generator.formulas import as_floats, is_rational
from eigenpaper.generator.working.eigenvalues import is_diagonal, less_diagonal
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.symbols import (
    BY_HAND,
    IDENTITY,
    C,
    component,
    dot,
    lam,
    long_sum,
    norm,
    numbered,
)
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import (
    ONE,
    ZERO,
    adjacent,
    column,
    equal,
    implies,
    linear,
    multiple,
    over,
    square,
    subtract,
)
from eigenpaper.notation.tree import Grid, Group, Node, Product, Root, Symbol, Text
from eigenpaper.pca.arithmetic import NOISE, Matrix, Scalar, Vector
from eigenpaper.pca.scheme import is_known_to_be_zero

UNKNOWNS = tuple(map(Symbol, "abc"))


def _eigenvector_rule(work: Work) -> Node:
    shifted = Group(subtract(C, Product((lam(work.k), IDENTITY))))
    return equal(Product((shifted, numbered("v", work.k))), ZERO)


@layout("eigenvector", _eigenvector_rule)
def eigenvector(work: Work) -> Layout:
    size, value = len(work.value), work["eigenvalue"]
    result = equal(numbered("v", work.k), work.short(work.value))
    if size > BY_HAND:
        yield work.say("working.eigenvector.numerical")
        yield Formulas((result,))
        return
    repeated = list(work["eigenvalues"]).count(value) > 1
    if is_known_to_be_zero(work.chain, work.k, {*work.shown, *work.chain.givens}):
        yield work.say("working.eigenvector.singular")
    unknowns = column(UNKNOWNS[:size])
    put_in = Product((Grid(less_diagonal(work, work.short(value))), unknowns))
    system = equal(put_in, column([ZERO] * size))
    rows = _equations(work["covariance"], value)
    equations = tuple(dict.fromkeys(_equation(work, row) for row in rows))
    # Without a word between them, a = 0 and −b = 0 would read as a = 0 − b = 0.
    also = Text(work.words.text("working.and"))
    others = (item for equation in equations[1:] for item in (also, equation))
    yield Setup(Formulas((system,)))
    if is_diagonal(work) and not repeated:
        yield Formulas((system,))
        yield work.say("working.eigenvector.diagonal", value=work.show(value))
        yield Formulas((result,))
        return
    yield Formulas((implies(system, *equations[:1]), *others))
    if repeated:
        yield from _eigenspace(work, rows, result)
    else:
        yield from _elimination(work, rows, result)


def _equations(matrix: Matrix, value: Scalar) -> list[Vector]:
    """The rows of C − λI that are not all zero."""
    shifted = matrix - value * np.identity(len(matrix), dtype=int)
    scale = np.abs(as_floats(matrix)).max()
    return [row for row in (_denoised(row, scale) for row in shifted) if row.any()]


def _denoised(row: Vector, scale: float) -> Vector:
    noise = [not is_rational(entry) for entry in row] & (np.abs(as_floats(row)) < 1e-12 * scale)
    return np.where(noise, 0, row)


def _equation(work: Work, row: Vector) -> Node:
    return equal(linear(map(work.short, row), UNKNOWNS), ZERO)


def _last_nonzero(row: Vector) -> int:
    return int(np.flatnonzero(row)[-1])


def _elimination(work: Work, rows: list[Vector], result: Node) -> Layout:
    """Unknowns go from the last to the first, so that the one left free is the leading entry."""
    vector = work.value
    free = int(np.flatnonzero(np.abs(as_floats(vector)) > NOISE)[0])

    def in_terms_of_free(j: int) -> Node:
        return multiple(work.short(vector[j] / vector[free]), UNKNOWNS[free])

    def solved(j: int) -> Node:
        return equal(UNKNOWNS[j], in_terms_of_free(j))

    first = max(rows, key=_last_nonzero)
    pivot = _last_nonzero(first)
    choice = equal(UNKNOWNS[free], work.short(vector[free]))
    if pivot == free:  # an entry of the vector is too small to tell from 0
        yield work.say("working.eigenvector.numerical")
    elif len(vector) == 2:
        yield work.say("working.eigenvector.one_line", line=solved(pivot), choice=choice)
    else:
        (other,) = {0, 1, 2} - {pivot, free}
        second = max(rows, key=lambda row: _independence(first, row))
        yield from _eliminated(work, first, second, solved(other))
        known = [UNKNOWNS[j] if j != other else Group(in_terms_of_free(j)) for j in range(3)]
        put_in = equal(linear(map(work.short, first), known), ZERO)
        yield Formulas((implies(put_in, solved(pivot)),))
        yield work.say("working.eigenvector.choose", choice=choice)
    yield Formulas((result,))


def _independence(first: Vector, second: Vector) -> tuple[bool, bool, int]:
    """Ranks a partner for elimination: not a multiple of the first, and with the most zeros."""
    a, b = as_floats(first), as_floats(second)
    apart = np.linalg.norm(np.cross(a, b)) > NOISE * np.linalg.norm(a) * np.linalg.norm(b)
    return bool(apart), bool(b[_last_nonzero(first)] == 0), int((b == 0).sum())


def _eliminated(work: Work, first: Vector, second: Vector, solved: Node) -> Layout:
    pivot = _last_nonzero(first)
    if second[pivot] == 0:
        yield Formulas((implies(_equation(work, second), solved),))
        return
    m, n = abs(second[pivot]), first[pivot] * (-1 if second[pivot] > 0 else 1)
    if is_rational(ratio := n / m) and ratio.denominator < 100:
        m, n = ratio.denominator, ratio.numerator
    reduced = _denoised(m * first + n * second, float(np.abs(as_floats(m * first)).max()))
    sides = [Group(linear(map(work.short, row), UNKNOWNS)) for row in (first, second)]
    combined = equal(linear(map(work.short, (m, n)), sides), ZERO)
    yield work.say("working.eigenvector.eliminate", unknown=UNKNOWNS[pivot])
    yield Formulas((implies(combined, _equation(work, reduced), solved),))


def _eigenspace(work: Work, rows: list[Vector], result: Node) -> Layout:
    first = list(work["eigenvalues"]).index(work["eigenvalue"]) + 1
    if not rows:
        yield work.say("working.eigenvector.everywhere")
    elif work.k == first:
        yield work.say("working.eigenvector.plane", line=_equation(work, rows[0]))
    else:
        partner = work[f"eigenvector{first}"]
        known = equal(numbered("v", first), work.short(partner))
        yield work.say("working.eigenvector.partner", known=known, line=_equation(work, partner))
    yield Formulas((result,))


def _norm(work: Work) -> Node:
    return norm(numbered("v", work.k))


@layout("pc", lambda work: equal(component(work.k), over(numbered("v", work.k), _norm(work))))
def pc(work: Work) -> Layout:
    vector = work["eigenvector"]
    squares = long_sum(len(vector), lambda j: square(work.short(vector[j])))
    length = work.chain.arithmetic.sqrt(vector @ vector)
    lengths: list[Node] = [Root(work.short(vector @ vector))]
    if is_rational(length) or not is_rational(vector @ vector):
        lengths.append(work.short(length))
    scaled = multiple(over(ONE, lengths[-1]), work.short(vector))
    yield Setup(Formulas((equal(_norm(work), Root(squares), Text("?")),)))
    yield Formulas(
        (
            equal(_norm(work), Root(squares), *lengths),
            equal(component(work.k), scaled, *work.both(work.value)),
        )
    )
    for earlier in range(1, work.k):
        if work.knows(f"eigenvector{earlier}"):
            yield work.say(
                "working.pc.check", aside=True, product=_perpendicular_check(work, earlier)
            )


@layout("loadings")
def loadings(work: Work) -> Layout:
    if work.knows("pc"):
        yield Formulas((equal(component(work.k), *work.both(work.value)),))
    else:
        yield from pc(work)


def _perpendicular_check(work: Work, earlier: int) -> Node:
    u, v = work[f"eigenvector{earlier}"], work["eigenvector"]
    products = long_sum(len(u), lambda j: adjacent(work.short(u[j]), work.short(v[j])))
    return equal(dot(numbered("v", earlier), numbered("v", work.k)), products, ZERO)
