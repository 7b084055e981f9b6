"""From a user's file or typed rows to a problem: which row is the header, and what columns are."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from eigenpaper.classroom.roster import (
    NAME_HEADERS,
    ROLL_HEADERS,
    columns_headed,
    is_summary,
    plain_header,
)
from eigenpaper.errors import UserError
from eigenpaper.pca import Problem
from eigenpaper.pca.entries import check_size, number, rows_of
from eigenpaper.question_bank.wording import Words
from eigenpaper.tables import Table, numerals, read_table, read_text

IRIS = Path(__file__).parent / "data" / "iris.csv"
MOST_GROUPS = 8

# Columns that are not measurements, even when they hold numbers.
_IDENTIFIERS = "|".join(
    (*ROLL_HEADERS, r"(.* )?id|(s|sl|sr|serial)? ?no|serial.*|index|unnamed 0|क्रमांक|क्र सं")
)
_CATEGORIES = "class|section|group|category|cluster|label|target|species"
# A quantity with its unit was meant as a number, so it earns an error, not a place as a label.
_MEANT_AS_NUMBER = re.compile(r"([₹$€£]|Rs\.?)? ?[-−+(]?[\d.,/\s]*\d\)?( ?%| [^\W\d]{1,3})?")


def read_problem(
    data: str | Path | Table | None = None,
    matrix: str | Path | Table | None = None,
    columns: str | Sequence[str] | None = None,
    divisor: str = "n",
    standardize: bool = False,
) -> Problem:
    """`data` or `matrix` is a file, rows, a table or "iris". `columns` are headers or places."""
    source = matrix if data is None else data
    if source is None or None not in (data, matrix):
        raise UserError('Give either --data or --matrix, such as --matrix "5 4; 4 5".')
    table = source if isinstance(source, Table) else _table(source)
    check_size(len(table.rows) - 1, len(table.rows[0].cells) - 1)
    start = int(_has_header(table))
    header = [" ".join(cell.split()) for cell in table.rows[0].cells] if start else []
    names = [name or str(j + 1) for j, name in enumerate(header or [""] * len(table.rows[0].cells))]
    chosen = _chosen(columns, names) if columns else _measurements(table, header, start)
    others = [j for j in range(len(names)) if j not in chosen and any(_cells(table, j, start))]
    _refuse_totals(table, start, others)
    rows = rows_of(
        list(zip(*(_numbers(table, j, start) for j in chosen), strict=True)),
        [names[j] for j in chosen],
        [row.number for row in table.rows[start:]],
    )
    variables = [names[j] for j in chosen] if header or others else []
    if data is None:
        if columns and len(rows) > len(chosen):
            raise UserError("--columns chooses among the columns of --data; leave it out here.")
        return Problem(None, rows, divisor, standardize, variables=variables if header else ())
    labels, groups = _labels_and_groups(table, header, start, others)
    unused = [names[j] for j in range(len(names)) if j in others or (header and header[j])]
    return Problem(
        rows,
        None,
        divisor,
        standardize,
        variables=variables,
        labels=labels,
        groups=groups,
        unused=[name for name in unused if name not in variables],
    )


def columns_note(problem: Problem, words: Words | None = None) -> str:
    """Which columns were used, or "" if there was nothing to choose."""
    if not problem.variables:
        return ""
    key = "working.solution.columns_left" if problem.unused else "working.solution.columns"
    used, unused = ", ".join(problem.variables), ", ".join(problem.unused)
    return (words or Words()).text(key, used=used, unused=unused)


def _table(source: str | Path) -> Table:
    # Unlike Path's, this test does not raise on typed rows that are too long for a file name.
    if isinstance(source, Path) or os.path.exists(source):  # noqa: PTH110
        return read_table(Path(source))
    if source.strip().lower() == "iris":
        return read_table(IRIS)
    names_a_file = re.search(r"\.[a-zA-Z]{3,4}$|^[^\d]+$", source) and len(source) < 250
    return read_table(Path(source)) if names_a_file else read_text(source)


def _cells(table: Table, column: int, start: int) -> list[str]:
    return [row.cells[column] for row in table.rows[start:]]


def _is_numeric(cell: str) -> bool:
    return number(cell) is not None or bool(_MEANT_AS_NUMBER.fullmatch(cell[:60]))


def _holds_numbers(table: Table, column: int, start: int) -> bool:
    sample = table.rows[start :: len(table.rows) // 200 + 1]
    filled = [cell for row in sample if (cell := row.cells[column])]
    return bool(filled) and 4 * sum(map(_is_numeric, filled)) >= len(filled)


def _has_header(table: Table) -> bool:
    """A first row with some numbers is data with a slip in it, unless it is plainly a header."""
    first = table.rows[0].cells
    over_numbers = [cell for j, cell in enumerate(first) if _holds_numbers(table, j, 1)]
    numeric = list(filter(_is_numeric, over_numbers))
    if not numeric:
        return bool(over_numbers) or not any(map(_is_numeric, first))
    if columns_headed(first, (_IDENTIFIERS, *NAME_HEADERS)):
        return True
    counted = numeric == [str(j) for j in range(len(first) - 1)]  # as pandas saves an array
    years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numeric) and numeric[1:]
    return not _is_numeric(first[0]) and bool((counted and not first[0]) or years)


def _measurements(table: Table, header: list[str], start: int) -> list[int]:
    skipped = columns_headed(header, [f"{_IDENTIFIERS}|{_CATEGORIES}"])
    if header and not plain_header(header[0]):  # a corner left blank, or "#"
        skipped.append(0)
    width = len(table.rows[0].cells)
    chosen = [j for j in range(width) if j not in skipped and _holds_numbers(table, j, start)]
    if len(chosen) < 2 <= width:
        raise UserError(
            f"PCA needs two columns of numbers, not counting a roll or an id, and {table.name} has "
            f"{len(chosen)}; check it, or choose them with --columns."
        )
    return chosen or [0]


def _chosen(columns: str | Sequence[str], names: list[str]) -> list[int]:
    plain = list(map(plain_header, names))

    def position(name: str) -> int:
        if name in names:
            return names.index(name)
        if plain_header(name) in plain:
            return plain.index(plain_header(name))
        if re.fullmatch(r"\d{1,4}", name) and 0 < int(name) <= len(names):
            return int(name) - 1
        raise UserError(f'There is no column "{name}"; choose from {", ".join(names)}.')

    listed = columns.split(",") if isinstance(columns, str) else map(str, columns)
    return list(dict.fromkeys(position(name) for name in map(str.strip, listed) if name))


def _numbers(table: Table, column: int, start: int) -> list[str]:
    cells = numerals(table, column, start)
    percentages = all(cell.endswith("%") for cell in cells if cell)
    return [cell.removesuffix("%") for cell in cells] if percentages else cells


def _refuse_totals(table: Table, start: int, others: list[int]) -> None:
    for place, cells in table.rows[start:][-5:]:
        # One "Average" at the foot is a summary. Several are a grade.
        for j in (j for j in others[:2] if is_summary(cells[j])):
            if _cells(table, j, start).count(cells[j]) == 1:
                raise UserError(
                    f'Row {place} is "{cells[j]}", not an observation; delete it, or rename it.'
                )


def _labels_and_groups(
    table: Table, header: list[str], start: int, others: list[int]
) -> tuple[list[str], list[str]]:
    """Names label the points, or else rolls do. A column with a few repeated values groups them."""
    labels: list[str] = []
    groups: list[str] = []
    rolls = columns_headed(header, [_IDENTIFIERS])
    named = columns_headed(header, NAME_HEADERS)
    kinds = columns_headed(header, [_CATEGORIES])
    for j in sorted(others, key=lambda j: (j not in named + kinds, j in rolls)):
        if j not in rolls + kinds and _holds_numbers(table, j, start):
            continue  # a measurement that was not chosen
        cells = [" ".join(cell.split())[:30] for cell in _cells(table, j, start)]
        distinct = len(set(cells))
        if 1 < distinct <= min(MOST_GROUPS, len(cells) * 2 / 3):
            groups = groups or cells
        elif 2 * distinct > len(cells):
            labels = labels or cells
    return labels, groups
