"""Tables of integers that have exactly a given covariance."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from eigenpaper.pca.arithmetic import Matrix, Table


def deviations(
    products: Matrix, rows: int, limits: Sequence[int], rng: random.Random
) -> Table | None:
    """A centred table X of different rows with XᵀX = `products`, or None if there is none."""
    squares = products.diagonal().tolist()
    # The rows are shuffled at the end, so the first column need only be tried in sorted order.
    first = _sorted_columns(rows, 0, squares[0], -limits[0], limits[0])
    later = [_columns(rows, *pair) for pair in zip(squares[1:], limits[1:], strict=True)]
    for table in _completions([_stacked(first, rows), *later], products, rng):
        if len(set(map(tuple, table.tolist()))) == rows:
            return table[rng.sample(range(rows), rows)].astype(int)
    return None


def with_means(centred: Table, ranges: Sequence[tuple[int, int]], rng: random.Random) -> Table:
    """Add whole-number means that keep each column in its range, most often near the middle."""
    means = [
        round(rng.triangular(low - column.min(), high - column.max()))
        for column, (low, high) in zip(centred.T, ranges, strict=True)
    ]
    return centred + np.array(means)


def _completions(candidates: list[Table], products: Matrix, rng: random.Random) -> Iterator[Table]:
    """Pick a first column, keep the later ones that have the right product with it, and go on."""
    if not all(map(len, candidates)):
        return
    own, *later = candidates
    start = rng.randrange(len(own))
    for index in range(start - len(own), start):
        column = own[index]
        if not later:
            yield column[:, None]
            continue
        fitting = [c[c @ column == p] for c, p in zip(later, products[0, 1:].tolist(), strict=True)]
        for rest in _completions(fitting, products[1:, 1:], rng):
            yield np.column_stack([column, rest])


@lru_cache(maxsize=64)
def _columns(rows: int, squares: int, limit: int) -> Table:
    """Every column of integers up to `limit` that adds to 0 and has this sum of squares."""
    found = _stacked(_sorted_columns(rows, 0, squares, -limit, limit), rows)
    return found[:, _orders(rows)].reshape(-1, rows)


def _stacked(columns: Sequence[Sequence[int]], rows: int) -> Table:
    # Floats hold such small integers exactly, and NumPy multiplies them far faster.
    return np.array(columns, dtype=np.float32).reshape(-1, rows)


@cache
def _orders(rows: int) -> Table:
    return np.array(list(permutations(range(rows))))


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
        for rest in _sorted_columns(rows - 1, total - least, squares - least * least, least, high)
    )
