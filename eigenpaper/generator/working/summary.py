"""A whole problem, from its table to the choice of k, in sections."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from eigenpaper.generator.formulas import LAMBDA, as_float, as_floats, decimal, percent
from eigenpaper.generator.working.figures import (
    MOST_LISTED,
    data_table,
    plotted,
    scatter,
    score_plot,
    scree,
    table_of,
    variable_heads,
)
from eigenpaper.generator.working.layouts import Work, derive
from eigenpaper.generator.working.moments import matrix_of
from eigenpaper.generator.working.symbols import (
    BY_HAND,
    MOST_COLUMNS,
    MOST_ROWS,
    C,
    X,
    abridged,
    component,
    hat,
    norm,
    row_names,
    summed,
    svd_rule,
)
from eigenpaper.notation.blocks import (
    Beside,
    Block,
    Blocks,
    Formulas,
    Heading,
    Spans,
    Table,
    as_text,
)
from eigenpaper.notation.build import DOTS, equal, integer, over, square, subtract, times
from eigenpaper.notation.tree import Node, Power, Product, Root, Symbol, Text
from eigenpaper.pca import Chain, Problem
from eigenpaper.pca.arithmetic import Matrix
from eigenpaper.pca.svd import decompose
from eigenpaper.wording.words import Words


def whole_working(problem: Problem, chain: Chain, keep: int, words: Words) -> Blocks:
    """`keep` is how many components the data are rebuilt from."""
    work = Work.on(chain, words, problem.labels)
    shown: set[str] = set()

    def steps(*quantities: str) -> Iterator[Block]:
        for step in derive(replace(work, shown=frozenset(shown)), quantities):
            shown.add(step.work.name)
            yield from step.blocks

    def section(name: str, *parts: Iterable[Block]) -> Blocks:
        title = Heading(words.say(f"working.solution.headings.{name}"), 2)
        return (title, *(block for part in parts for block in part))

    ks = range(1, len(work.symbols) + 1)
    by_hand = work.exact and len(ks) <= BY_HAND
    blocks = tuple(_given(problem, work))
    if problem.data:
        blocks += section("covariance", steps("covariance"))
    if not work.exact:
        shown.add("charpoly")
    blocks += section("eigenvalues", steps("eigenvalues"))
    if not by_hand:
        shown.update(f"{family}{k}" for family in ("eigenvector", "pc") for k in ks)
    blocks += section("components", steps(*(f"pc{k}" for k in ks)), _loadings(problem, work))
    if problem.data:
        worked = steps(*(f"scores{k}" for k in (ks if by_hand else ks[:1])))
        blocks += section("scores", worked, _scores(problem, work))
        shown.update(f"scores{k}" for k in ks)
    if as_float(chain["eigenvalues"][-1]) < 0:
        return blocks
    shares = Beside((shares_table(work),), scree(chain, words))
    blocks += section("shares", steps("explained1"), [shares])
    threshold = work.say("working.solution.threshold", share=percent(chain["threshold"]))
    # Two points make a straight line, which has no elbow.
    rules = ("threshold", "elbow", "kaiser") if len(ks) > 2 else ("threshold", "kaiser")
    blocks += section("choosing", [threshold], steps(*(f"k_by_{rule}" for rule in rules)))
    kept = work.say("working.solution.kept", k=keep)
    rebuilt = steps(f"reconstruction{keep}") if problem.data else ()
    blocks += section("loss", [kept], rebuilt, steps(f"reconstruction_error{keep}"))
    if problem.data:
        blocks += (_residual_check(work, keep), *section("svd", _svd(work)))
    return blocks


def _given(problem: Problem, work: Work) -> Iterator[Block]:
    if problem.data:
        n, p = work["data"].shape
        yield work.say("working.solution.data", divisor=work.divisor, n=n, p=p)
        yield data_table(work.chain, problem.variables, problem.labels, across=False)
    elif problem.standardize:
        unscaled = work["unscaled"]
        a, b, c = (work.show(unscaled[i, j]) for i, j in ((0, 1), (0, 0), (1, 1)))
        first = equal(over(a, Root(times(b, c))), work.show(work["covariance"][0, 1]))
        yield work.say("working.solution.matrix")
        yield Formulas((matrix_of(work, unscaled),))
        yield work.say("working.solution.correlation", first=first)
    else:
        yield work.say("working.solution.matrix")
    if problem.matrix:
        yield Formulas((equal(C, matrix_of(work, work["covariance"])),))


def _unit_columns(work: Work) -> Matrix:
    """The components as columns, without the float noise that stands for 0."""
    vectors = as_floats(work["eigensystem"].vectors)
    return _denoised(vectors.T / np.linalg.norm(vectors, axis=1))


def _denoised(values: Matrix) -> Matrix:
    return np.where(np.abs(values) < 1e-13 * np.abs(values).max(), 0.0, values)


def _by_component(values: Matrix, names: Iterable[str], most: int = MOST_ROWS) -> Table:
    values = values[:, :MOST_COLUMNS]
    heads = [(component(k + 1),) for k in range(values.shape[1])]
    return table_of(values, heads, list(names), decimal, across=False, most=most)


def _loadings(problem: Problem, work: Work) -> Iterator[Block]:
    if not work.exact or len(work.symbols) > BY_HAND:
        yield work.say("working.solution.numerical")
    yield work.say("working.solution.loadings")
    heads = variable_heads(work.chain, problem.variables)
    yield _by_component(_unit_columns(work), map(as_text, heads), MOST_LISTED)


def _scores(problem: Problem, work: Work) -> Iterator[Block]:
    scores = _denoised(as_floats(work["prepared"]) @ _unit_columns(work))
    yield work.say("working.solution.scores")
    yield _by_component(scores, row_names(problem.labels, len(scores)))
    if len(work.symbols) == 2 and not problem.standardize:
        yield scatter(work.chain, problem.variables, problem.labels, work.words)
    yield score_plot(work.chain, problem.labels, problem.groups, work.words)
    if (every := plotted(len(scores)).step) > 1:
        yield work.say("working.solution.thinned", aside=True, every=every)


def _component_table(
    work: Work, header: Iterable[Spans], row: Callable[[int], Iterable[Node]]
) -> Table:
    """A row for each component."""
    heads, count = ((), *header), len(work["eigenvalues"])

    def cells(i: int) -> tuple[Spans, ...]:
        return tuple((cell,) for cell in (component(i + 1), *row(i)))

    return Table(heads, abridged(count, MOST_LISTED, cells, ((DOTS,),) * len(heads)))


def shares_table(work: Work) -> Table:
    values = as_floats(work["eigenvalues"])
    shares = values / values.sum()
    header = [work.words.say(f"working.solution.{name}") for name in ("share", "cumulative")]
    return _component_table(
        work,
        [(LAMBDA,), *header],
        lambda i: (decimal(values[i]), percent(shares[i]), percent(shares[: i + 1].sum())),
    )


def _residual_check(work: Work, keep: int) -> Block:
    """The error again, from the points themselves."""
    lost = _denoised(as_floats(work["prepared"]) @ _unit_columns(work))[:, keep:]
    total, divisor = float((lost**2).sum()), work["divisor"]
    point = Symbol("z") if work.standardising else X
    distances = summed(square(norm(subtract(point, hat(point)))))
    error = equal(
        over(distances, work.divisor),
        over(decimal(total), integer(divisor)),
        decimal(total / divisor),
    )
    return work.say("working.solution.residuals", aside=True, error=error)


def _svd(work: Work) -> Iterator[Block]:
    """Found afresh from the table, so that the agreement is a real check."""
    found, _ = decompose(as_floats(work["prepared"]))
    values, divisor = as_floats(work["eigenvalues"]), work["divisor"]
    s, v_transposed = Symbol("s"), Power(Symbol("V"), Text("T"))
    factors = equal(Symbol("X"), Product((Symbol("U"), Symbol("S"), v_transposed)))
    yield work.say("working.solution.svd", factors=factors, relation=svd_rule(work.divisor))
    yield _component_table(
        work,
        [(s,), (over(square(s), integer(divisor)),), (LAMBDA,)],
        lambda i: map(decimal, (found[i], found[i] ** 2 / divisor, values[i])),
    )
