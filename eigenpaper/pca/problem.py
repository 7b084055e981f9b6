"""A problem: a table of observations, or a covariance matrix."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from numbers import Integral
from typing import Any

from eigenpaper.errors import UserError

Entry = int | float | Fraction
Rows = tuple[tuple[Entry, ...], ...]

DIVISORS = ("n", "n-1")


@dataclass(frozen=True, init=False)
class Problem:
    """Give `data` (a row for each observation) or `matrix`. Entries are numbers, or text: "8/3"."""

    data: Rows | None
    matrix: Rows | None
    divisor: str
    standardize: bool

    def __init__(
        self,
        data: Iterable[Iterable[Any]] | None = None,
        matrix: Iterable[Iterable[Any]] | None = None,
        divisor: str = "n",
        standardize: bool = False,
    ) -> None:
        if (data is None) == (matrix is None):
            raise UserError("Give either a table of data or a matrix, and not both.")
        if divisor not in DIVISORS:
            raise UserError(f'The divisor must be "n" or "n-1", not "{divisor}".')
        vars(self).update(
            data=None if data is None else _table(data),
            matrix=None if matrix is None else _symmetric(matrix),
            divisor=divisor,
            standardize=standardize,
        )

    @property
    def givens(self) -> dict[str, Any]:
        """Where a `Chain` starts."""
        if self.data is None:
            return {"covariance": self.matrix}
        return {"data": self.data, "divide_by": self.divisor, "standardize": self.standardize}


def _table(entries: Iterable[Iterable[Any]]) -> Rows:
    rows = _rows(entries)
    if len(rows) < 2 or len(rows[0]) < 2:
        raise UserError("PCA needs at least two rows and two columns; add some to the table.")
    if len(set(rows)) == 1:
        raise UserError("Every row is the same, so there is no variance; check the table.")
    return rows


def _symmetric(entries: Iterable[Iterable[Any]]) -> Rows:
    rows = _rows(entries)
    if len(rows) < 2 or len(rows) != len(rows[0]):
        raise UserError("The matrix must be square, and at least 2×2; check its rows.")
    for i, j in combinations(range(len(rows)), 2):
        if not math.isclose(rows[i][j], rows[j][i]):
            raise UserError(
                f"The matrix is not symmetric: row {i + 1}, column {j + 1} is {rows[i][j]} but "
                f"row {j + 1}, column {i + 1} is {rows[j][i]}; make them equal."
            )
    return rows


def _rows(entries: Iterable[Iterable[Any]]) -> Rows:
    rows = tuple(tuple(map(_entry, row)) for row in entries)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise UserError(
                f"Row {number} has {len(row)} entries but row 1 has {len(rows[0])}; "
                "give every row the same number."
            )
    return rows


def _entry(entry: Any) -> Entry:
    if isinstance(entry, Integral):
        return int(entry)
    try:
        value = Fraction(str(entry).replace("−", "-"))
    except (ValueError, ZeroDivisionError):
        raise UserError(f'"{entry}" is not a number; write it like 4, 2.5 or 8/3.') from None
    return int(value) if value.denominator == 1 else value
