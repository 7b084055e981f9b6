"""Tables of integers that have exactly a given covariance."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from eigenpaper.pca.arithmetic import Matrix, Table, Vector


def deviations(
    products: Matrix, rows: int, limits: Sequence[int], rng: random.Random
) -> Table | None:
    """A centred table X of different rows with XᵀX = `products`, or None if there is none."""
    # Floats hold such small integers exactly, and NumPy multiplies them far faster.
    choices = [
        np.array(_sorted_columns(rows, 0, squares, -limit, limit), dtype=np.float32)
        for squares, limit in zip(products.diagonal().tolist(), limits, strict=True)
    ]
    for table in _tables(choices, products.tolist(), rng) if all(map(len, choices)) else ():
        if len(set(map(tuple, table.tolist()))) == rows:
            return table[rng.sample(range(rows), rows)].astype(int)
    return None


def with_means(centred: Table, ranges: Sequence[tuple[int, int]], rng: random.Random) -> Table:
    """Add whole-number means that keep each column in its range, most often near the middle."""
    means = [
        round(rng.triangular(low - column.min(), high - column.max()))
        for column, (low, high) in zip(centred.T, ranges, strict=True)
    ]
    return np.asarray(centred + means)


def _tables(choices: list[Table], products: list[list[int]], rng: random.Random) -> Iterator[Table]:
    # The rows are shuffled afterwards, so the first column need only be tried in sorted order.
    for x in _from_anywhere(choices[0], rng):
        ys = _arrangements(choices[1], x, products[0][1])
        if len(choices) == 2:
            yield from (np.column_stack([x, y]) for y in _from_anywhere(ys, rng))
        elif len(ys):
            zs = _arrangements(choices[2], x, products[0][2])
            for pair in _from_anywhere(np.flatnonzero(ys @ zs.T == products[1][2]), rng):
                yield np.column_stack([x, ys[pair // len(zs)], zs[pair % len(zs)]])


def _arrangements(columns: Table, x: Vector, product: int) -> Table:
    """Every reordering of one of these columns whose dot product with x is `product`."""
    orders, undoings = _orders(len(x))
    which, order = np.divmod(np.flatnonzero(columns @ x[undoings].T == product), len(orders))
    return np.take_along_axis(columns[which], orders[order], axis=1)


def _from_anywhere(items: Table, rng: random.Random) -> Table:
    return np.roll(items, rng.randrange(len(items) or 1), axis=0)


@cache
def _orders(rows: int) -> tuple[Table, Table]:
    """Every permutation, and the inverse of each."""
    orders = np.array(list(permutations(range(rows))))
    return orders, orders.argsort(axis=1)


@lru_cache(maxsize=100_000)
def _sorted_columns(
    rows: int, total: int, squares: int, low: int, high: int
) -> tuple[tuple[int, ...], ...]:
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
