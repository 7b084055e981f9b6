"""From a user's file or typed rows to a problem."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.pca import Problem
from eigenpaper.pca.entries import Rows, check_size, rows_of
from eigenpaper.tables import Table, read_table, read_text
from eigenpaper.tables.datasheet import Datasheet
from eigenpaper.tables.odd_rows import refuse_odd_rows
from eigenpaper.tables.orientation import rows_are_variables, transposed
from eigenpaper.wording.words import Words

IRIS = Path(__file__).parent / "data" / "iris.csv"


def read_problem(
    data: str | Path | Table | None = None,
    matrix: str | Path | Table | None = None,
    columns: str | Sequence[str] | None = None,
    divisor: str = "n",
    standardize: bool = False,
    rows: str | None = None,
) -> Problem:
    """`data` or `matrix` is a file, rows, a table or "iris". `columns` are headers or places.

    `rows` says whether the rows of `data` are "observations" or "variables".
    """
    source = matrix if data is None else data
    has_both = data is not None and matrix is not None
    if source is None or has_both:
        raise UserError('Give either --data or --matrix, such as --matrix "5 4; 4 5".')
    table = source if isinstance(source, Table) else _table(source)
    if data is not None:
        table = _with_observations_as_rows(table, rows, bool(columns))
    sheet = _datasheet(table)
    chosen = _chosen(sheet, columns) if columns else sheet.measurements()
    numbers, header, names = sheet.numbers(chosen), sheet.header, sheet.names
    variables = [names[j] for j in chosen]
    if data is None:
        if columns and len(numbers) > len(chosen):
            raise UserError("--columns chooses among the columns of --data; leave it out here.")
        return Problem(None, numbers, divisor, standardize, variables=variables if header else ())
    refuse_odd_rows(sheet, chosen, numbers)
    left = (j for j in range(len(names)) if j not in chosen)
    others = [j for j in left if (header and header[j]) or any(sheet.cells(j))]
    labels, groups = sheet.labels_and_groups(others)
    return Problem(
        numbers,
        None,
        divisor,
        standardize,
        variables=variables if header or others else (),
        labels=labels,
        groups=groups,
        unused=[names[j] for j in others],
    )


def read_numbers(source: str) -> Rows:
    """Every number of a file or of typed rows, as a matrix of any shape."""
    sheet = _datasheet(_table(source))
    filled = [j for j in range(len(sheet.names)) if any(sheet.cells(j))]
    return rows_of(sheet.numbers(filled))


def columns_note(problem: Problem, words: Words | None = None) -> str:
    """Which columns were used, or "" if there was nothing to choose."""
    if not problem.variables:
        return ""
    key = "working.solution.columns_left" if problem.unused else "working.solution.columns"
    used, unused = ", ".join(problem.variables), ", ".join(problem.unused)
    return (words or Words()).text(key, used=used, unused=unused)


def _datasheet(table: Table) -> Datasheet:
    check_size(len(table.rows) - 1, len(table.rows[0].cells) - 1)  # less a header and the labels
    return Datasheet.of(table)


def _table(source: str | Path) -> Table:
    # `Path.exists` would raise an error for typed rows that are too long to be a file name.
    if isinstance(source, Path) or os.path.exists(source):  # noqa: PTH110
        return read_table(Path(source))
    if source.strip().lower() == "iris":
        return read_table(IRIS)
    # A file's ending, or a text with no digit, means a file that is missing, and not typed rows.
    names_a_file = re.search(r"\.[a-zA-Z]{3,4}$|^[^\d]+$", source) and len(source) < 250
    return read_table(Path(source)) if names_a_file else read_text(source)


def _with_observations_as_rows(table: Table, rows: str | None, has_columns: bool) -> Table:
    if rows not in (None, "observations", "variables"):
        raise UserError(f'Rows cannot be "{rows}"; choose observations or variables.')
    if rows is None:
        must_turn = rows_are_variables(table, may_ask=not has_columns)
    else:
        must_turn = rows == "variables"
    return transposed(table) if must_turn else table


def _chosen(sheet: Datasheet, columns: str | Sequence[str]) -> list[int]:
    listed = columns.split(",") if isinstance(columns, str) else map(str, columns)
    return list(dict.fromkeys(sheet.position(name) for name in map(str.strip, listed) if name))
