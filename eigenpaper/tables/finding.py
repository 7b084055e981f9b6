"""Where in a file the table is: on which worksheet, and under which titles."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from eigenpaper.errors import UserError
from eigenpaper.tables.patterns import has_digit
from eigenpaper.tables.table import Row, Table

HeaderTest = Callable[[Sequence[str]], bool]

TOP_ROWS = 50  # a header is looked for among these


def only_table(name: str, sheets: Iterable[Table], is_header: HeaderTest | None) -> Table:
    """The sheet with the header, from there on; or else the one that looks like a table."""
    filled = filled_sheets(name, sheets)
    found = headed_tables(filled, is_header) if is_header else []
    if not found:
        untitled = list(map(_untitled, filled))
        found = list(filter(_holds_numbers, untitled)) or [max(untitled, key=_is_grid)]
    if len(found) > 1:
        raise several_sheets(found)
    return found[0]


def filled_sheets(name: str, sheets: Iterable[Table]) -> list[Table]:
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise UserError(f"{name} is empty; put the table in it.")
    return filled


def headed_tables(sheets: Sequence[Table], is_header: HeaderTest) -> list[Table]:
    """Each sheet that has the header and rows under it, from the header on."""
    headed, others = [], []
    for sheet in sheets:
        top = enumerate(sheet.rows[:TOP_ROWS])
        start = next((index for index, row in top if is_header(row.cells)), None)
        if start is None:
            others.append(sheet)
        else:
            headed.append(sheet.starting_at(start))
    found = [table for table in headed if table.rows[1:]] or headed[:1]
    for other in others:
        if found and _continues(found[0], other):
            raise UserError(
                f'The worksheet "{other.sheet}" of {other.name} looks like more of '
                f'"{found[0].sheet}", but has no such header; copy the header to it, or hide it.'
            )
    return found


def several_sheets(tables: Sequence[Table]) -> UserError:
    names = ", ".join(f'"{table.sheet}"' for table in tables)
    return UserError(
        f"{tables[0].name} has a table on each of the worksheets {names}; put their rows on one "
        "worksheet, or hide all but the one that you want."
    )


def _continues(table: Table, other: Table) -> bool:
    """As wide as the table, and with digits in the same leading columns."""

    def shape(sheet: Table) -> tuple[int, list[bool]]:
        last = sheet.rows[-1].cells
        return len(last), [has_digit(cell) for cell in last[:2]]

    return shape(table) == shape(other) and any(shape(other)[1])


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _numbers(row: Row) -> list[str]:
    return [cell for cell in row.cells if re.fullmatch(r"[-−+\d.,/]+", cell)]


def _is_grid(table: Table) -> bool:
    return sum(len(_filled(row)) > 1 for row in table.rows[:TOP_ROWS]) > 1


def _holds_numbers(table: Table) -> bool:
    return sum(len(_numbers(row)) > 1 for row in table.rows[:TOP_ROWS]) > 1


def _untitled(table: Table) -> Table:
    """A title is far narrower than the table. A narrow row with a number in it is data."""
    widths = Counter(len(_filled(row)) for row in table.rows[:TOP_ROWS])
    usual = max(widths, key=lambda width: width * widths[width])

    def is_title(row: Row) -> bool:
        return 2 * len(_filled(row)) <= usual and not _numbers(row)

    count = len(list(takewhile(is_title, table.rows)))
    return table.starting_at(count) if count < len(table.rows) else table
