"""Shares of the variance, and how many components to keep."""

from eigenpaper.generator.formulas import LAMBDA, percent
from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.symbols import (
    MOST_COLUMNS,
    abridged,
    lam,
    numbered,
    summed,
)
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import DOTS, add, compared, equal, integer, over, subtract, times
from eigenpaper.notation.tree import Node, Root, Symbol
from eigenpaper.pca.arithmetic import Vector

K = Symbol("k")
TOTAL = summed(LAMBDA)


def _sum_of_lambdas(first: int, last: int) -> Node:
    """λ₁ + λ₂ + λ₃."""
    return add(*abridged(last - first + 1, 4, lambda i: lam(first + i), DOTS))


def _share(work: Work, name: Node, parts: Vector, *, in_full: bool = True) -> Node:
    values = work["eigenvalues"]
    total = work.short(values.sum())
    put_in = over(work.added(parts), work.added(values) if in_full else total)
    added = over(work.short(parts.sum()), total)
    return equal(over(name, TOTAL), put_in, added, percent(parts.sum() / values.sum()))


@layout("explained", lambda work: over(lam(work.k), TOTAL), evident=True)
def explained(work: Work) -> Layout:
    yield Formulas((_share(work, lam(work.k), work["eigenvalues"][work.k - 1 : work.k]),))


@layout("cumulative", lambda work: over(_sum_of_lambdas(1, work.k), TOTAL), evident=True)
def cumulative(work: Work) -> Layout:
    yield Formulas((_share(work, _sum_of_lambdas(1, work.k), work["eigenvalues"][: work.k]),))


def _total(work: Work) -> Node:
    values = work["eigenvalues"]
    return equal(TOTAL, work.added(values), work.short(values.sum()))


@layout("k_by_threshold")
def k_by_threshold(work: Work) -> Layout:
    def line(k: int, sign: str) -> Node:
        share = _share(work, _sum_of_lambdas(1, k), work["eigenvalues"][:k], in_full=False)
        return compared(share, sign, percent(work["threshold"]))

    falling_short = [line(k, "<") for k in range(1, work.value)[-3:]]
    yield Formulas((_total(work),))
    yield Formulas((*falling_short, line(work.value, "≥"), equal(K, integer(work.value))))


@layout("k_by_elbow")
def k_by_elbow(work: Work) -> Layout:
    values = work["eigenvalues"]

    def drop(i: int) -> Node:
        put_in = subtract(work.short(values[i]), work.short(values[i + 1]))
        return equal(
            subtract(lam(i + 1), lam(i + 2)), put_in, work.short(values[i] - values[i + 1])
        )

    yield Formulas(tuple(map(drop, range(min(len(values) - 1, MOST_COLUMNS)))))
    yield work.say("working.k_by_elbow.found", elbow=work.value + 1)
    yield Formulas((equal(K, integer(work.value)),))


@layout("k_by_kaiser")
def k_by_kaiser(work: Work) -> Layout:
    values, kept = work["eigenvalues"], work.value
    mean, size = work.short(values.sum() / len(values)), integer(len(values))

    def line(k: int, sign: str) -> Node:
        return compared(equal(lam(k), work.short(values[k - 1])), sign, mean)

    above = [line(kept, ">")] if kept else []
    yield Formulas((equal(over(TOTAL, size), over(work.added(values), size), mean),))
    yield Formulas((*above, line(kept + 1, "≤"), equal(K, integer(kept))))


@layout("reconstruction_error")
def reconstruction_error(work: Work) -> Layout:
    values = work["eigenvalues"]
    lost = _sum_of_lambdas(work.k + 1, len(values))
    yield Setup(Formulas((equal(Symbol("E"), lost),)))
    yield Formulas(
        (equal(Symbol("E"), lost, work.added(values[work.k :]), work.short(work.value)),)
    )


def _singular_rule(work: Work) -> Node:
    return equal(Symbol("s"), Root(times(work.divisor, LAMBDA, sign="")))


@layout("singular_values", _singular_rule)
def singular_values(work: Work) -> Layout:
    def line(i: int) -> Node:
        put_in = Root(times(work.show(work["divisor"]), work.short(work["eigenvalues"][i])))
        return equal(numbered("s", i + 1), put_in, *work.both(work.value[i]))

    yield Formulas(abridged(len(work.value), MOST_COLUMNS, line, DOTS))
