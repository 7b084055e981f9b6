"""A table as a user saved it: rows of text that remember where they stood."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal, NamedTuple, Self

from eigenpaper.errors import UserError

MAX_CELLS = 5_000_000

Conversion = Literal["date", "error", "percentage", "formula"]


class Converted(str):
    """A cell that a spreadsheet has converted: 2026-03-05, #NAME?, 90%, a formula's value."""

    kind: Conversion
    formula: str  # without its "="; an error may have one too

    def __new__(cls, text: str, kind: Conversion, formula: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.kind, cell.formula = kind, formula
        return cell


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]  # without spaces at either end


@dataclass(frozen=True)
class Table:
    name: str  # of its file, for messages
    rows: list[Row]  # equally wide, and none empty; the header, if there is one, comes first
    lengths: Mapping[int, int]  # by row number: how many cells it had before it was filled out
    delimiter: str = ""  # between the cells of a text table
    sheet: str = ""  # the worksheet's name, in a workbook

    @classmethod
    def of(cls, name: str, grid: Iterable[list[str]], delimiter: str = "", sheet: str = "") -> Self:
        rows = [
            Row(number, cells)
            for number, cells in enumerate(grid, 1)
            if any(cells) or any(isinstance(cell, Converted) for cell in cells)
        ]
        lengths = {row.number: len(row.cells) for row in rows}
        width = max(lengths.values(), default=0)
        check_size(name, len(rows) * width)
        for row in rows:
            row.cells.extend([""] * (width - len(row.cells)))
        return cls(name, rows, lengths, delimiter, sheet=sheet)

    def starting_at(self, index: int) -> Self:
        return replace(self, rows=self.rows[index:])


def check_size(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise UserError(f"{name} spans over {MAX_CELLS:,} cells; keep only the part that you need.")


def column_letters(index: int) -> str:
    """As a spreadsheet heads its columns: A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
