"""Numbers as people write them in tables, respelled as Python reads them."""

import re
import unicodedata

from eigenpaper.errors import UserError
from eigenpaper.tables.table import Table

# 1,234.5 and the Indian 1,23,456; then 1.234,5.
_WITH_POINT = re.compile(
    r"[-+]?([1-9]\d{0,2}((,\d\d)*|(,\d{3})*),\d{3}|\d*)(\.\d+)?([eE][-+]?\d+)?%?"
)
_WITH_COMMA = re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?%?")
_SPACED = re.compile(r"[-+]?\d{1,3}( \d{3})+([.,]\d+)?")


def numerals(table: Table, column: int, start: int = 0) -> list[str]:
    """A column from `rows[start]` down, with 12,5 as 12.5, 1,234.5 as 1234.5 and − as -.

    What is not a number comes back as it was.
    """
    rows = table.rows[start:]
    cells = [row.cells[column] for row in rows]
    joined = "".join(cells)
    if joined.isascii() and "," not in joined and " " not in joined:
        return cells
    tidy = list(map(_tidy, cells))
    comma = _uses_decimal_comma(tidy)
    if comma is None and (
        doubts := [(row, c) for row, c in zip(rows, tidy, strict=True) if "," in c and _either(c)]
    ):
        comma = _uses_decimal_comma([_tidy(c) for row in rows[:200] for c in row.cells])
        if comma is None and table.delimiter != ",":
            row, cell = doubts[0]
            raise UserError(
                f'"{cell}" in row {row.number} of {table.name} could be {cell.replace(",", "")} '
                f"or {cell.replace(',', '.')}; write it as one of these."
            )
    form, marks = (_WITH_COMMA, {".": "", ",": "."}) if comma else (_WITH_POINT, {",": ""})
    respell = str.maketrans(marks)
    return [
        new.translate(respell) if old and form.fullmatch(new) else old
        for old, new in zip(cells, tidy, strict=True)
    ]


def _tidy(cell: str) -> str:
    # NFKC would also turn 5² into 52.
    if not any(unicodedata.category(character) == "No" for character in cell):
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return cell.replace(" ", "") if _SPACED.fullmatch(cell) else cell


def _either(cell: str) -> bool:
    return bool(_WITH_POINT.fullmatch(cell) and _WITH_COMMA.fullmatch(cell))


def _uses_decimal_comma(cells: list[str]) -> bool | None:
    """By the first number that can be read only one way."""
    for cell in cells:
        point, comma = bool(_WITH_POINT.fullmatch(cell)), bool(_WITH_COMMA.fullmatch(cell))
        if point != comma:
            return comma
    return None
