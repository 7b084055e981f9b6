"""Whether a table's rows are its observations, as in a file, or its variables, as in a book."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from eigenpaper.errors import UserError
from eigenpaper.pca.entries import MOST_COLUMNS
from eigenpaper.tables.datasheet import Datasheet, is_number
from eigenpaper.tables.headers import NAME_HEADERS, ROLL_HEADERS, columns_headed, plain_header
from eigenpaper.tables.patterns import counts_up, is_series
from eigenpaper.tables.table import Row, Table

MOST_VARIABLES_IN_ROWS = 6  # past this, a wide table with a header is taken as it stands


def rows_are_variables(table: Table, may_ask: bool) -> bool:
    """PCA has few variables and more observations, so only a wide table is in doubt."""
    if len(table.rows) > min(len(table.rows[0].cells) + 1, MOST_COLUMNS):
        return False
    table = _without_empty_columns(table)
    first = table.rows[0].cells
    sheet = Datasheet.of(table)
    numbered = _numbers_its_columns(table)
    header = first if numbered else sheet.header
    body = [row.cells for row in (table.rows[1:] if numbered else sheet.body)]
    if len(body) < 2 or len(first) < 3 or not all(map(_is_named_list, body)):
        return False
    names, is_wide = [cells[0] for cells in body], len(body) < len(first) - 1
    symbols = " ".join(map(_symbol, names))
    if symbols in ("x y", "x y z") or (is_wide and symbols in ("x1 x2", "x1 x2 x3")):
        return True
    if not is_wide:
        return False
    has_named_columns = bool(header) and not numbered and not _are_letters(header[1:])
    if has_named_columns:
        names_people = columns_headed(header[:1], (*NAME_HEADERS, *ROLL_HEADERS))
        if names_people or len(body) > MOST_VARIABLES_IN_ROWS:
            return False
    elif len(body) == 2:
        return True  # two observations would lie on one line, and leave nothing to find
    if is_series(names) or not may_ask:
        return False
    cause = (
        f'It is not clear whether "{names[0]}" and the other rows of {table.name} are variables '
        "or observations"
    )
    raise UserError(
        f"{cause}; add --rows variables or --rows observations.",
        in_browser=f"{cause}; name variables x, y and z, or observations A, B and C.",
    )


def transposed(table: Table) -> Table:
    table = _without_empty_columns(table)
    rows = [[row.cells[0].rstrip(":= "), *row.cells[1:]] for row in table.rows]
    if _numbers_its_columns(table):
        rows[0][0] = "No."
    return Table.of(table.name, map(list, zip(*rows, strict=True)), table.delimiter)


def _without_empty_columns(table: Table) -> Table:
    columns = zip(*(row.cells for row in table.rows), strict=True)
    filled = [j for j, cells in enumerate(columns) if any(cells)] or [0]
    rows = [Row(number, [cells[j] for j in filled]) for number, cells in table.rows]
    return replace(table, rows=rows)


def _numbers_its_columns(table: Table) -> bool:
    """As in "Student 1 2 3 4", over two rows or more. A row of x may count up as well."""
    corner, *cells = table.rows[0].cells
    counts = cells[:1] == ["1"] and counts_up(cells)
    return counts and len(table.rows) > 2 and _symbol(corner) not in ("x", "x1")


def _is_named_list(cells: Sequence[str]) -> bool:
    name, *entries = cells
    return bool(name) and not is_number(name) and all(is_number(cell) for cell in entries if cell)


def _symbol(name: str) -> str:
    """The x of "X:" or of "height of jump (x)"."""
    bracketed = re.search(r"\((\w\d?)\)", name)
    return plain_header(bracketed[1] if bracketed else name).replace(" ", "")


def _are_letters(header: Sequence[str]) -> bool:
    return list(header) == list(ascii_uppercase[: len(header)])
