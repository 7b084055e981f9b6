"""From a user's file or typed rows to a problem."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.pca import Problem
from eigenpaper.pca.entries import check_size
from eigenpaper.tables import Table, read_table, read_text
from eigenpaper.tables.datasheet import Datasheet
from eigenpaper.tables.headers import plain_header
from eigenpaper.wording.words import Words

IRIS = Path(__file__).parent / "data" / "iris.csv"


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
    sheet = Datasheet.of(table if data is None else _upright(table))
    chosen = _chosen(sheet, columns) if columns else sheet.measurements()
    rows, header, names = sheet.numbers(chosen), sheet.header, sheet.names
    variables = [names[j] for j in chosen]
    if data is None:
        if columns and len(rows) > len(chosen):
            raise UserError("--columns chooses among the columns of --data; leave it out here.")
        return Problem(None, rows, divisor, standardize, variables=variables if header else ())
    left = (j for j in range(len(names)) if j not in chosen)
    others = [j for j in left if (header and header[j]) or any(sheet.cells(j))]
    labels, groups = sheet.labels_and_groups(others)
    return Problem(
        rows,
        None,
        divisor,
        standardize,
        variables=variables if header or others else (),
        labels=labels,
        groups=groups,
        unused=[names[j] for j in others],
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


def _upright(table: Table) -> Table:
    """A textbook often prints a row of x over a row of y, where a file has columns."""
    rows = [row.cells for row in table.rows[:4]]
    names = " ".join(plain_header(cells[0]) for cells in rows)
    if len(table.rows) < len(rows[0]) - 1 and re.fullmatch("x y( z)?|x ?1 x ?2", names):
        columns = [[cells[0].rstrip(":= "), *cells[1:]] for cells in rows]
        return Table.of(table.name, map(list, zip(*columns, strict=True)), table.delimiter)
    return table


def _chosen(sheet: Datasheet, columns: str | Sequence[str]) -> list[int]:
    listed = columns.split(",") if isinstance(columns, str) else map(str, columns)
    return list(dict.fromkeys(sheet.position(name) for name in map(str.strip, listed) if name))
