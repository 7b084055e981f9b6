"""Whatever a caller hands over as a table, turned into rows of finite numbers."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from eigenpaper.errors import UnusableProblem, UserError

Entry = int | float | Fraction
Rows = tuple[tuple[Entry, ...], ...]

MOST_COLUMNS = 500
MOST_CELLS = 5_000_000
LARGEST = 1e50  # so that squares, and their products, stay finite

_FRACTION = re.compile(r"([+-]?\d{1,15})\s*/\s*(\d{1,15})")


def number(cell: Any) -> Entry | None:
    """The number in a cell, if it holds one. A float stands for the decimal that it prints as."""
    value: Entry
    try:
        # Other types are read as text, so that True and an array of one entry are refused.
        value = float(cell if type(cell) in (str, float, int) else str(cell))
    except OverflowError:
        return math.inf
    except ValueError:
        text = str(cell).strip()
        if text.startswith("−"):
            return number("-" + text[1:])
        if not (match := _FRACTION.fullmatch(text)) or not int(match[2]):
            return None
        value = Fraction(int(match[1]), int(match[2]))
    if value != value:  # NaN
        return None
    return int(value) if value % 1 == 0 and -(2**53) < value < 2**53 else value


def rows_of(table: Any, columns: Sequence[str] = (), numbers: Sequence[int] = ()) -> Rows:
    """Errors name a cell by these column names and row numbers, or else by counting."""
    rows: list[tuple[Entry, ...]] = []
    for index, row in enumerate(_items(table)):
        place = numbers[index] if numbers else index + 1
        cells = list(islice(_items(row), MOST_COLUMNS + 1))
        if not rows:
            check_size(len(table) if isinstance(table, Sequence | np.ndarray) else 1, len(cells))
        elif len(cells) != len(rows[0]):
            raise UserError(
                f"Row {place} has {len(cells)} entries but the first row has {len(rows[0])}; "
                "give every row the same number."
            )
        check_size(index + 1, len(cells))
        values = [value for value in map(number, cells) if value is not None]
        if len(values) < len(cells) or max(map(math.fabs, values), default=0) > LARGEST:
            raise _bad_cell(cells, place, columns)
        rows.append(tuple(values))
    return tuple(rows)


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise UserError(
            f"The table is past the limit of {MOST_COLUMNS} columns and {MOST_CELLS:,} numbers; "
            "use fewer columns, or a sample of the rows."
        )


def column_name(columns: Sequence[str], index: int) -> str:
    name = columns[index] if index < len(columns) else str(index + 1)
    return name if name.isdigit() else f'"{name}"'


def _items(row: Any) -> Iterable[Any]:
    if isinstance(row, np.ndarray):
        # A float32 is read as text, so that 0.1 stays 0.1. A table is taken a row at a time.
        row = np.asarray(row)  # the rows of an np.matrix are matrices again
        if row.ndim < 2:
            row = (row.astype(str) if row.dtype == np.float32 else row).tolist()
    if isinstance(row, str | bytes | Mapping | Set) or not isinstance(row, Iterable):
        raise UserError("That is not a list of rows; write a table like [[5, 4], [4, 5]].")
    return row


def _bad_cell(cells: list[Any], place: int, columns: Sequence[str]) -> UserError:
    index, cell, value = next(
        (index, cell, value)
        for index, cell in enumerate(cells)
        if (value := number(cell)) is None or math.fabs(value) > LARGEST
    )
    where = f"Row {place}, column {column_name(columns, index)}"
    if value is not None:
        return UserError(f"{where} is past the limit of {LARGEST:.0e}; change its unit.")
    if cell is None or not (text := " ".join(str(cell).split())):
        return UserError(f"{where} is empty; fill it in, or delete the row.")
    return UnusableProblem(
        f'{where} holds "{text[:40]}", which is not a number; write it like 4, 2.5 or 8/3.',
        "not-a-number",
        row=place,
        column=column_name(columns, index),
        text=text[:40],
    )
