"""Spreadsheet files. Calamine reads the values; `origins` adds what it leaves out."""

import datetime
import io
from collections.abc import Iterator
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from eigenpaper.errors import UserError
from eigenpaper.tables.origins import Origin, origins
from eigenpaper.tables.table import Converted, Table, check_size


def worksheets(content: bytes, name: str, archive: ZipFile | None) -> Iterator[Table]:
    try:
        book = load_workbook(io.BytesIO(content))
        for index, about in enumerate(book.sheets_metadata):
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            found = origins(archive, index, name) if archive else {}
            sheet = book.get_sheet_by_index(index, load_merged_cells=False)
            check_size(name, sheet.total_height * sheet.total_width)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            grid = [list(map(_text, row)) for row in values]
            for (row, column), origin in found.items():
                grid += [[] for _ in range(row + 1 - len(grid))]
                grid[row] += [""] * (column + 1 - len(grid[row]))
                grid[row][column] = _with_origin(grid[row][column], origin)
            yield Table.of(name, grid, sheet=about.name)
    except PasswordError:
        raise UserError(f"{name} has a password; save a copy without one.") from None
    except CalamineError:
        raise UserError(
            f"{name} is damaged or is not a spreadsheet; save it again as XLSX or CSV."
        ) from None


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows, and no float noise
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, CellError):
        return Converted(value.value, "error")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Converted(str(value), "date")
    return str(value).upper()


def _with_origin(cell: str, origin: Origin) -> str:
    """The cell, with the formula, error or percentage that it came from."""
    if origin.error:
        return Converted(origin.error, "error", origin.formula)
    if isinstance(cell, Converted):
        return Converted(cell, cell.kind, origin.formula)
    if origin.formula:
        return Converted(cell, "formula", origin.formula)
    try:
        return Converted(f"{float(cell) * 100:.15g}%", "percentage")
    except ValueError:
        return cell
