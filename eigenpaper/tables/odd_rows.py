"""Rows that are no observations: totals, averages, maximum marks, or a header made of numbers."""

import numpy as np
from numpy.typing import NDArray

from eigenpaper.errors import UserError
from eigenpaper.pca.entries import Rows
from eigenpaper.tables.datasheet import Datasheet
from eigenpaper.tables.patterns import is_series

Numbers = NDArray[np.float64]

FEWEST_OTHERS = 3  # among fewer rows, the numbers may fit by chance
FAR = 5  # times the range of the other rows


def refuse_odd_rows(sheet: Datasheet, chosen: list[int], rows: Rows) -> None:
    """Only the first row and the last three are tested, so a true observation can be moved."""
    if len(rows) < 3 or len(chosen) < 2:
        return
    numbers, labels = np.array(rows, dtype=float), sheet.row_labels(chosen)
    if not sheet.header and _may_be_header(numbers, labels):
        raise UserError(
            f"Row {sheet.body[0].number} could be a header or an observation; put a letter in "
            "each of its numbers if it is the header, or else add a header above it."
        )
    is_named = bool(labels) and not is_series(labels)
    last = len(rows) - 1
    for index in (0, *range(max(2, last - 2), last + 1)):
        rest = slice(index) if index else slice(1, None)
        row, others = numbers[index], numbers[rest]
        # Its label breaks the series, as "Sum" does after A, B and C.
        has_odd_label = (
            is_named and is_series(labels[rest]) and not is_series([*labels[rest], labels[index]])
        )
        if len(others) < FEWEST_OTHERS and not has_odd_label:
            continue
        if (is_named or (sheet.header and not labels)) and _is_sum(row, others):
            holds = "the totals"
        elif is_named and index in (0, last) and _is_maximum_marks(row, others):
            holds = "the maximum marks"
        elif not (holds := _statistic(row, others, is_named, has_odd_label)):
            continue
        label = f' ("{labels[index]}")' if labels and labels[index] else ""
        raise UserError(
            f"Row {sheet.body[index].number}{label} seems to hold {holds}; delete it or, if it "
            "is an observation, make it the second one."
        )


def _may_be_header(numbers: Numbers, labels: list[str]) -> bool:
    """Wavelengths, years and question numbers run in order, and are unlike what is under them."""
    first, others = numbers[0], numbers[1:]
    is_named = bool(labels) and not is_series(labels)
    if is_named and is_series(labels[1:]):
        return True
    if is_named and _counts_up(first) and first[0] == 1:
        return True
    if len(others) < FEWEST_OTHERS:
        return False
    steps = np.diff(first)
    is_in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    low, high = others.min(axis=0), others.max(axis=0)
    is_far = np.all((first > high + FAR * (high - low)) | (first < low - FAR * (high - low)))
    if is_far and (is_in_order or is_named):
        return True
    if is_in_order and _are_years(first).all():
        return bool(_are_years(others).mean() < 0.2) and bool(np.all(steps == steps[0]))
    return _numbers_the_columns(first, others)


def _are_years(numbers: Numbers) -> NDArray[np.bool_]:
    return np.isin(numbers, range(1900, 2101))


def _counts_up(row: Numbers) -> bool:
    return len(row) > 2 and bool(np.all(np.diff(row) == 1))


def _numbers_the_columns(first: Numbers, others: Numbers) -> bool:
    """Made-up data often starts with 1, 2, 3, so counting is a sign only beside another."""
    if first[0] not in (0, 1) or not _counts_up(first) or any(map(_counts_up, others[:200])):
        return False
    is_over_large_numbers = others.min() > 3 * first[-1]
    is_from_pandas = first[0] == 0 and _decimal_places(others) > 0
    return bool(len(first) >= 5 or is_over_large_numbers or is_from_pandas)


def _is_sum(row: Numbers, others: Numbers) -> bool:
    # A row of zeros is the sum of any centred table.
    return bool(row.any() and np.allclose(row, others.sum(axis=0), rtol=1e-9, atol=0))


def _is_maximum_marks(row: Numbers, others: Numbers) -> bool:
    """Round numbers that nobody exceeds: all alike, or among marks that are seldom round."""
    if others.min() < 0 or np.any(row % 5) or np.any(row < others.max(axis=0)):
        return False
    return bool(np.all(row == row[0]) or np.mean(others % 5 == 0) < 0.5)


def _statistic(row: Numbers, others: Numbers, is_named: bool, has_odd_label: bool) -> str:
    """A textbook's point may lie at the mean. An average has a name, or more decimal places."""
    places = _decimal_places(row)
    is_finer = places > _decimal_places(others)
    found = []
    if is_named or is_finer:
        found.append(("the averages", others.mean(axis=0)))
    if has_odd_label or is_finer:
        found += [("the standard deviations", others.std(axis=0, ddof=ddof)) for ddof in (0, 1)]
    if has_odd_label:
        found.append(("the highest values", others.max(axis=0)))
        found.append(("the lowest values", others.min(axis=0)))
    rounding = 0.5 * 10.0**-places if is_finer or has_odd_label else 0
    fitting = (name for name, values in found if np.allclose(row, values, 1e-9, rounding))
    return next(fitting, "")


def _decimal_places(numbers: Numbers) -> int:
    sample = numbers[:200]
    return next((places for places in range(9) if np.all(sample.round(places) == sample)), 9)
