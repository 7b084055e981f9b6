"""Writing XLSX files, in which text stays text whatever it starts with."""

import io
import traceback
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

Value = str | float | None

LINE_HEIGHT, TALLEST_ROW = 15, 400  # points
LAST_ROW = 2**20 - 1


@dataclass(frozen=True)
class Column:
    header: str
    width: float = 12
    text: bool = False  # formatted as text, so that a 3/5 typed there does not become a date
    wrap: bool = False
    shaded: bool = False  # for the teacher to fill in
    hidden: bool = False
    refusal: str = ""  # what the spreadsheet says instead of taking what is typed there
    most: float | None = None  # the largest mark that it holds, which is shown as it is typed


@dataclass(frozen=True)
class Worksheet:
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Value]]
    frozen: int = 0  # columns that stay in view
    sortable: bool = False
    warning: str = ""  # printed at the head of every page


def workbook(worksheets: Collection[Worksheet]) -> bytes:
    output = io.BytesIO()
    # Rows are written out as they come, so that a large class takes no more memory.
    try:
        with Workbook(output, {"constant_memory": True}) as book:
            book.set_properties({"created": datetime(2000, 1, 1)})  # the same rows, the same bytes
            for worksheet in worksheets:
                _fill(book, worksheet)
    except FileCreateError as error:  # from its temporary files, on a full disk
        cause: OSError = error.args[0]
        traceback.clear_frames(cause.__traceback__)  # lets its zip close before `output` does
        raise cause from None
    return output.getvalue()


def _fill(book: Workbook, worksheet: Worksheet) -> None:
    sheet = book.add_worksheet(worksheet.name)
    styles = [book.add_format(_style(column)) for column in worksheet.columns]
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8E8E8"})
    for x, column in enumerate(worksheet.columns):
        sheet.set_column(x, x, column.width, styles[x], {"hidden": column.hidden})
        sheet.write_string(0, x, column.header, heading)
        if column.refusal:
            rule = {"validate": "length", "criteria": "==", "value": 0}
            sheet.data_validation(1, x, LAST_ROW, x, rule | {"error_message": column.refusal})
        if column.most:
            hint = {"validate": "any", "input_message": f"Out of {column.most:g}"}
            sheet.data_validation(1, x, LAST_ROW, x, hint)
    y = 0  # if there are no rows
    for y, row in enumerate(worksheet.rows, 1):
        if (lines := _lines(worksheet.columns, row)) > 1:
            sheet.set_row(y, min(lines * LINE_HEIGHT, TALLEST_ROW))
        for x, value in enumerate(row):
            if isinstance(value, str) and value:
                _write_text(sheet, y, x, value, styles[x])
            elif isinstance(value, int | float):
                sheet.write_number(y, x, value, styles[x])
    if worksheet.sortable:
        sheet.autofilter(0, 0, y, len(styles) - 1)
    sheet.freeze_panes(1, worksheet.frozen)
    if worksheet.warning:
        sheet.set_header(f"&C&B{worksheet.warning}")
    sheet.set_paper(9)  # A4
    sheet.repeat_rows(0)
    sheet.hide_gridlines(0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    if sum(column.width for column in worksheet.columns) > 85:
        sheet.set_landscape()
    if len(styles) < 16:
        sheet.fit_to_pages(1, 0)


def _lines(columns: Sequence[Column], row: Sequence[Value]) -> int:
    """LibreOffice does not fit a row to its wrapped text on opening the file."""
    wrapped = ((c.width, str(v)) for c, v in zip(columns, row, strict=False) if c.wrap and v)
    counts = (
        sum(1 + int(1.1 * len(line) / width) for line in text.split("\n"))
        for width, text in wrapped
    )
    return max(counts, default=1)


def _write_text(sheet: Any, y: int, x: int, text: str, style: object) -> None:
    # XlsxWriter takes <r>…</r> for its own rich-text markup, and would write it unescaped.
    sheet.write_string(y, x, f"{text} " if text.endswith("</r>") else text, style)


def _style(column: Column) -> dict[str, object]:
    style: dict[str, object] = {"valign": "top", "text_wrap": column.wrap}
    if column.text:
        style["num_format"] = "@"
    if not column.wrap:
        style["align"] = "left"  # numbers too, under their heading
    if column.shaded:
        style |= {"bg_color": "#FFF6D5", "border": 1, "border_color": "#C8C8C8"}
    return style
