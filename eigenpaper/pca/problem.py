"""A problem: a table of observations, or a covariance matrix."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from eigenpaper.errors import UnusableProblem, UserError
from eigenpaper.pca.arithmetic import FLOATING, Arithmetic
from eigenpaper.pca.chain import Chain
from eigenpaper.pca.entries import LARGEST, Rows, column_name, rows_of
from eigenpaper.pca.svd import eigensystem_by_svd

DIVISORS = ("n", "n-1")

HAND_SIZE = 4  # columns
HAND_CELLS = 200
HAND_DENOMINATOR = 10**12  # common to all the entries
HAND_SCALES = 10**4  # the ratio of the widest column's range to the narrowest's


@dataclass(frozen=True, init=False)
class Problem:
    """Give `data` (a row for each observation) or `matrix`: lists, an array or a DataFrame.

    Entries are numbers, or text such as "8/3". `variables` names the columns, `labels` names the
    rows, and `groups` gives each row's category.
    """

    data: Rows | None
    matrix: Rows | None
    divisor: str
    standardize: bool
    variables: tuple[str, ...] = field(compare=False, repr=False)
    labels: tuple[str, ...] = field(compare=False, repr=False)
    groups: tuple[str, ...] = field(compare=False, repr=False)
    unused: tuple[str, ...] = field(compare=False, repr=False)  # its source's other columns

    def __init__(
        self,
        data: Iterable[Any] | None = None,
        matrix: Iterable[Any] | None = None,
        divisor: str = "n",
        standardize: bool = False,
        *,
        variables: Iterable[object] = (),
        labels: Iterable[object] = (),
        groups: Iterable[object] = (),
        unused: Iterable[str] = (),
    ) -> None:
        if (data is None) == (matrix is None):
            raise UserError("Give either a table of data or a matrix, and not both.")
        if divisor not in DIVISORS:
            raise UserError(f'The divisor must be "n" or "n-1", not "{divisor}".')
        if standardize not in (True, False):
            raise UserError(f"standardize must be True or False, not {standardize!r}.")
        table: Any = matrix if data is None else data
        names = tuple(map(str, variables))
        if hasattr(table, "columns"):  # a DataFrame, whose own iterator gives only its header
            names = names or tuple(name for name in table.columns if isinstance(name, str))
            table = table.to_numpy()
        rows = rows_of(table, names)
        if data is None:
            _check_matrix(rows, names, standardize)
        else:
            _check_table(rows, names, standardize)
        vars(self).update(  # a frozen dataclass refuses plain assignment
            data=None if data is None else rows,
            matrix=None if matrix is None else rows,
            divisor=divisor,
            standardize=bool(standardize),
            variables=_one_each(names, len(rows[0]), "variables", "column"),
            labels=_one_each(labels, len(rows), "labels", "row"),
            groups=_one_each(groups, len(rows), "groups", "row"),
            unused=tuple(unused),
        )

    @property
    def givens(self) -> dict[str, Any]:
        """As plain values. To work on the problem, take its `chain`."""
        if self.data is None:
            return {"covariance": self.matrix}
        return {"data": self.data, "divide_by": self.divisor, "standardize": self.standardize}

    @cached_property
    def by_hand(self) -> bool:
        """Small and evenly scaled: a person could work it, and XᵀX loses nothing that shows."""
        rows = self.data or self.matrix or ()
        if len(rows[0]) > HAND_SIZE or len(rows) * len(rows[0]) > HAND_CELLS:
            return False
        entries = [entry for row in rows for entry in row]
        if self.matrix:  # taken as exact, a rounded root would turn a zero eigenvalue negative
            entries = [Fraction(str(entry)) for entry in entries]
        if math.lcm(*(getattr(entry, "denominator", 1) for entry in entries)) > HAND_DENOMINATOR:
            return False
        scales = _ranges(rows) if self.data else [math.fabs(x) ** 0.5 for x in entries]
        return max(scales) <= HAND_SCALES * min(filter(None, scales))

    def chain(self, arithmetic: Arithmetic = FLOATING) -> Chain:
        chain = Chain.of(self.givens, arithmetic)
        if self.matrix and self.standardize:
            unscaled = chain["covariance"]
            spreads = arithmetic.sqrt(np.outer(unscaled.diagonal(), unscaled.diagonal()))
            return chain.having({"unscaled": unscaled, "covariance": unscaled / spreads})
        if self.data and arithmetic is FLOATING and not self.by_hand:
            return chain.swapping({"eigensystem": eigensystem_by_svd})
        return chain


def _ranges(rows: Rows) -> list[float]:
    return [float(max(cells) - min(cells)) for cells in zip(*rows, strict=True)]


def _check_table(rows: Rows, names: Sequence[str], standardize: bool) -> None:
    if len(rows) < 2 or len(rows[0]) < 2:
        raise UnusableProblem(
            "PCA needs at least two rows and two columns; add some to the table.", "too-small"
        )
    ranges = _ranges(rows)
    if max(ranges) < 1 / LARGEST:
        raise UnusableProblem(
            "Every row is the same, so there is no variance; check the table.", "same-rows"
        )
    if standardize and min(ranges) < 1 / LARGEST:
        index = ranges.index(min(ranges))
        raise UnusableProblem(
            f"Column {column_name(names, index)} is {rows[0][index]} in every row, so it cannot be "
            "standardised; leave it out, or do not standardise.",
            "constant",
            column=column_name(names, index),
            value=rows[0][index],
        )


def _check_matrix(rows: Rows, names: Sequence[str], standardize: bool) -> None:
    if len(rows) < 2 or len(rows) != len(rows[0]):
        raise UnusableProblem(
            "The matrix must be square, and at least 2×2; check its rows.", "not-square"
        )
    for i, j in combinations(range(len(rows)), 2):
        if not math.isclose(rows[i][j], rows[j][i]):
            raise UnusableProblem(
                f"The matrix is not symmetric: row {i + 1}, column {j + 1} is {rows[i][j]} but "
                f"row {j + 1}, column {i + 1} is {rows[j][i]}; make them equal.",
                "not-symmetric",
                i=i + 1,
                j=j + 1,
            )
    if all(math.fabs(entry) < 1 / LARGEST for row in rows for entry in row):
        raise UnusableProblem(
            "Every entry is zero, so there is no variance; check the matrix.", "all-zero"
        )
    for index, row in enumerate(rows):
        if standardize and row[index] < 1 / LARGEST:
            raise UserError(
                f"The variance in row {index + 1}, column {column_name(names, index)} is "
                f"{row[index]}, so it cannot be standardised; correct it, or do not standardise."
            )


def _one_each(names: Iterable[object], count: int, what: str, each: str) -> tuple[str, ...]:
    found = tuple(map(str, names))
    if len(found) not in (0, count):
        raise UserError(f"There are {len(found)} {what} for {count} {each}s; give one for each.")
    return found
