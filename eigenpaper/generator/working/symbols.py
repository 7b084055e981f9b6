"""The letters of the working, and how what is long is cut short."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import TypeVar

from eigenpaper.generator.formulas import LAMBDA
from eigenpaper.notation.build import DOTS, ONE, add, equal, over, square, subtract, times
from eigenpaper.notation.tree import Group, Node, Product, Symbol, Text
from eigenpaper.notation.writers.plain import plain
from eigenpaper.pca import Chain

T = TypeVar("T")

C, IDENTITY, X = Symbol("C"), Symbol("I"), Symbol("x")

BY_HAND = 3  # variables
MOST_ROWS = 12
MOST_COLUMNS = 6
LONGEST_SUM = 96  # characters


def variable_symbols(chain: Chain) -> tuple[Symbol, ...]:
    starts = ("data", "centred", "covariance", "rectangle")
    table = next(chain[name] for name in starts if name in chain.givens)
    letters = "xy" if chain.givens.get("standardize") else "xyz"  # z is for z-scores
    if table.shape[1] <= len(letters):
        return tuple(map(Symbol, letters[: table.shape[1]]))
    return tuple(numbered("x", j + 1) for j in range(table.shape[1]))


def row_names(labels: Sequence[str], count: int) -> Sequence[str]:
    return labels or (
        ascii_uppercase[:count] if count <= MOST_ROWS else [str(i + 1) for i in range(count)]
    )


def numbered(letter: str, k: int) -> Symbol:
    return Symbol(letter, str(k))


def lam(k: int) -> Symbol:
    return numbered(LAMBDA.name, k)


def component(k: int) -> Symbol:
    return Symbol(f"PC{k}")


def bar(symbol: Symbol) -> Symbol:
    return Symbol(symbol.name, symbol.subscript, "\u0304")


def deviation(symbol: Symbol) -> Node:
    return subtract(symbol, bar(symbol))


def hat(symbol: Symbol) -> Symbol:
    return Symbol(symbol.name, symbol.subscript, "\u0302")


def sigma(symbol: Symbol) -> Symbol:
    return Symbol("σ", symbol.subscript or symbol.name)


def summed(*factors: Node) -> Node:
    return Product((Text("Σ"), *factors))


def dot(first: Node, second: Node) -> Node:
    return times(first, second, sign="·")


def norm(vector: Node) -> Node:
    return Group(vector, "‖‖")


def divisor_in_letters(divide_by: str) -> Node:
    return Symbol("n") if divide_by == "n" else subtract(Symbol("n"), ONE)


def mean_product(x: Symbol, y: Symbol, divisor: Node) -> Node:
    return over(summed(Group(deviation(x)), Group(deviation(y))), divisor)


def svd_rule(divisor: Node) -> Node:
    return equal(LAMBDA, over(square(Symbol("s")), divisor))


def abridged(count: int, most: int, entry: Callable[[int], T], gap: T) -> tuple[T, ...]:
    """Every entry, or if there are too many, the first few, a gap, and the last."""
    if count <= most:
        return tuple(map(entry, range(count)))
    return (*map(entry, range(min(most - 2, 5))), gap, entry(count - 1))


def long_sum(count: int, term: Callable[[int], Node]) -> Node:
    """a + b + c, or a + b + … + z if it would not fit on a line."""
    if count <= MOST_ROWS:
        whole = add(*map(term, range(count)))
        if count <= 4 or len(plain(whole)) <= LONGEST_SUM:
            return whole
    return add(*abridged(count, 4, term, DOTS))
