"""Tables of integers that have exactly a given covariance."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from eigenpaper.pca.arithmetic import Matrix, Table

Column = tuple[int, ...]
Row = tuple[int, ...]


class _Columns(NamedTuple):
    """All the columns that add up to 0, with this sum of squares and no entry past the limit."""

    rows: int
    squares: int
    limit: int

    @property
    def in_sorted_order(self) -> tuple[Column, ...]:
        return _sorted_columns(self.rows, 0, self.squares, -self.limit, self.limit)


def deviations(
    products: Matrix, rows: int, limits: Sequence[int], rng: random.Random
) -> Table | None:
    """A centred table X of different rows with XᵀX = `products`, or None if there is none."""
    choices = tuple(
        _Columns(rows, squares, limit)
        for squares, limit in zip(products.diagonal().tolist(), limits, strict=True)
    )
    for table in _tables(choices, products.tolist(), rng):
        if len(set(table)) == rows:
            return np.array(rng.sample(table, rows))
    return None


def with_means(centred: Table, ranges: Sequence[tuple[int, int]], rng: random.Random) -> Table:
    """Add whole-number means that keep each column in its range, most often near the middle."""
    means = [
        round(rng.triangular(low - min(column), high - max(column)))
        for column, (low, high) in zip(centred.T.tolist(), ranges, strict=True)
    ]
    return np.asarray(centred + means)


def _tables(
    choices: Sequence[_Columns], products: list[list[int]], rng: random.Random
) -> Iterator[list[Row]]:
    """Each as a list of rows."""
    if not all(columns.in_sorted_order for columns in choices):
        return
    # The rows are shuffled afterwards, so the first column need only be tried in sorted order.
    for x in _from_anywhere(choices[0].in_sorted_order, rng):
        ys = _arrangements(choices[1], x, products[0][1])
        if len(choices) == 2:
            yield from (_rows(x, y) for y in _from_anywhere(ys, rng))
        elif len(ys):
            zs = _arrangements(choices[2], x, products[0][2])
            for pair in _from_anywhere(np.flatnonzero(ys @ zs.T == products[1][2]), rng):
                yield _rows(x, ys[pair // len(zs)], zs[pair % len(zs)])


def _rows(*columns: Iterable[float]) -> list[Row]:
    return list(zip(*(map(int, column) for column in columns), strict=True))


@lru_cache(maxsize=4096)
def _arrangements(choice: _Columns, x: Column, product: int) -> Table:
    """Every reordering of one of these columns whose dot product with x is `product`."""
    # Floats hold such small integers exactly, and NumPy multiplies them far faster.
    columns = np.array(choice.in_sorted_order, dtype=np.float32)
    orders, undoings = _orders(len(x))
    products = columns @ np.array(x, dtype=np.float32)[undoings].T
    which, order = np.divmod(np.flatnonzero(products == product), len(orders))
    return np.asarray(columns[which[:, None], orders[order]])


def _from_anywhere(items: Sequence[Any] | Table, rng: random.Random) -> Iterator[Any]:
    """All of them in turn, from a random start."""
    shift = rng.randrange(len(items) or 1)
    return (items[place - shift] for place in range(len(items)))


@cache
def _orders(rows: int) -> tuple[Table, Table]:
    """Every permutation, and the inverse of each."""
    orders = np.array(list(permutations(range(rows))))
    return orders, orders.argsort(axis=1)


@lru_cache(maxsize=100_000)
def _sorted_columns(rows: int, total: int, squares: int, low: int, high: int) -> tuple[Column, ...]:
    if rows == 1:
        return ((total,),) if low <= total <= high and total * total == squares else ()
    return tuple(
        (least, *rest)
        for least in range(max(low, -math.isqrt(squares)), total // rows + 1)
        if (total - least) ** 2 <= (rows - 1) * (squares - least * least)  # Cauchy-Schwarz
        # The sum of squares is greatest when all the rest but one equal the least.
        if squares <= (rows - 1) * least**2 + (total - (rows - 1) * least) ** 2
        for rest in _sorted_columns(rows - 1, total - least, squares - least * least, least, high)
    )
