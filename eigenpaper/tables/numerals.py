"""Numbers as people write them in tables, respelled as Python reads them."""

import re
import unicodedata
from typing import Literal

from eigenpaper.errors import UserError
from eigenpaper.tables.table import Row, Table

DecimalMark = Literal[".", ","]

# 1,234.5 and the Indian 1,23,456; then 1.234,5.
_WITH_POINT = re.compile(
    r"[-+]?([1-9]\d{0,2}((,\d\d)*|(,\d{3})*),\d{3}|\d*)(\.\d+)?([eE][-+]?\d+)?%?"
)
_WITH_COMMA = re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?%?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}%?")
_SIMPLE = re.compile(r"[-+]?\d+(\.\d+)?")
_SPACED = re.compile(r"[-+]?\d{1,3}( \d{3})+([.,]\d+)?")


def numerals(table: Table, column: int, start: int = 0) -> list[str]:
    """A column from `rows[start]` down, with 12,5 as 12.5, 1,234.5 as 1234.5 and − as -.

    What is not a number comes back as it was.
    """
    rows = table.rows[start:]
    cells = [row.cells[column] for row in rows]
    joined = "".join(cells)
    is_plain = joined.isascii() and "," not in joined and " " not in joined
    if is_plain and ("." not in joined or _shown_mark(cells) == "."):
        return cells
    tidy = list(map(_tidy, cells))
    if _decimal_mark(table, rows, tidy) == ",":
        form, respell = _WITH_COMMA, str.maketrans({".": "", ",": "."})
    else:
        form, respell = _WITH_POINT, str.maketrans({",": ""})
    return [
        new.translate(respell) if old and form.fullmatch(new) else old
        for old, new in zip(cells, tidy, strict=True)
    ]


def _tidy(cell: str) -> str:
    # NFKC would also turn 5² into 52.
    if not any(unicodedata.category(character) == "No" for character in cell):
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return cell.replace(" ", "") if _SPACED.fullmatch(cell) else cell


def _shown_mark(cells: list[str]) -> DecimalMark | None:
    """The decimal mark of the first number that can be read only one way."""
    for cell in cells:
        point, comma = bool(_WITH_POINT.fullmatch(cell)), bool(_WITH_COMMA.fullmatch(cell))
        if point != comma:
            return "," if comma else "."
    return None


def _decimal_mark(table: Table, rows: list[Row], column: list[str]) -> DecimalMark:
    """1,234 and 1.234 have two readings each. The column decides, or else the whole table."""
    own = _shown_mark(column)
    doubts = {row.number: c for row, c in zip(rows, column, strict=True) if _EITHER.fullmatch(c)}
    if not doubts:
        return own or "."
    if not own and not table.delimiter and "," not in "".join(column):
        return "."  # a workbook's own numbers
    around = [_tidy(cell) for row in rows[:200] for cell in row.cells]
    mark = own or _shown_mark(around)
    thousands = "." if mark == "," else ","
    if mark and any(thousands in cell and _shown_mark([cell]) == mark for cell in around):
        return mark  # proved by a number such as 1.234,5
    sizes = [abs(float(cell)) for cell in column[:200] if _SIMPLE.fullmatch(cell)]
    for number, cell in doubts.items():
        if not _is_sure(cell, mark, table.delimiter, sizes):
            raise _two_readings(table, number, cell)
    return mark or "."


def _is_sure(cell: str, mark: DecimalMark | None, delimiter: str, sizes: list[float]) -> bool:
    """`mark` is the decimal mark that other cells show, and `sizes` the column's plain numbers."""
    if mark and mark in cell:
        return True
    if mark == ",":
        return False  # one "2,5" among 1.250 and 3.125 may itself be the slip
    if "," in cell:
        # Among 1.5 and 3.25, the number 2,500 is likelier small than large.
        return (mark == "." or delimiter == ",") and max(sizes, default=100) >= 100
    # Semicolons part the cells where commas are decimal. Beside 950, 1.200 is likelier large.
    has_hundreds = any(100 <= size < 1000 and size.is_integer() for size in sizes)
    return delimiter != ";" and not (has_hundreds and float(cell.rstrip("%")) < 20)


def _two_readings(table: Table, row: int, cell: str) -> UserError:
    return UserError(
        f'"{cell}" in row {row} of {table.name} could be {re.sub("[.,]", "", cell)} or '
        f"{cell.replace(',', '.')}; write every decimal in the table with a point, and put no "
        "mark between thousands."
    )
