"""Who is in the class, and when two rolls are the same."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from eigenpaper.errors import UserError
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.tables import Converted, Row, Table, read_table, read_text
from eigenpaper.tables.headers import (
    NAME_HEADERS,
    ROLL_HEADERS,
    SERIAL_HEADERS,
    SURNAME_HEADERS,
    columns_headed,
    is_summary,
    plain_header,
)

MAX_STUDENTS = 2000

_FOOTNOTE = re.compile(r"(?i)(?!roll)[^\d]{4}[^\d]*:|[^\d]+ [^\d]+$|signature|principal")


class RosterRow(NamedTuple):
    roll: str
    name: str


def read_roster(path: Path) -> list[RosterRow]:
    return roster(read_table(path, is_roster_header))


def pasted_roster(text: str) -> list[RosterRow]:
    return roster(read_text(text, is_roster_header, "the roster"))


def is_roster_header(cells: Sequence[str]) -> bool:
    # A title such as "Class XII roll list" stands alone in its row, and says more than "roll".
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(filled[0].split()) > 2:
        return False
    headers = [cell for cell in filled if not re.search(r"\d{2}|\W\d", cell)]
    return bool(columns_headed(headers, ROLL_HEADERS + NAME_HEADERS + SERIAL_HEADERS))


def roster(table: Table) -> list[RosterRow]:
    entries = _headed(table) if is_roster_header(table.rows[0].cells) else _bare(table)
    if not 0 < len(entries) <= MAX_STUDENTS:
        raise UserError(
            f"There are {len(entries)} students in {table.name}; list from 1 to {MAX_STUDENTS}."
        )
    seen: dict[str, int] = {}
    for number, (roll, name) in entries.items():
        where = f"Row {number} of {table.name}"
        if isinstance(roll, Converted) and roll.kind in ("date", "error"):
            raise UserError(
                f'{where} has "{roll}" for a roll; format the cell as text and retype it.'
            )
        if max(len(roll), len(name)) > MAX_LENGTH:
            raise UserError(f"{where} has over {MAX_LENGTH} characters in a cell; shorten it.")
        if not (key := roll_key(roll)):
            raise UserError(f'{where} has no roll for "{name}"; add one, or delete the row.')
        if seen.setdefault(key, number) != number:
            raise UserError(
                f'{where} repeats the roll "{roll}" of row {seen[key]}; '
                "give each student a roll of their own."
            )
    return [RosterRow(_tidy(roll), _tidy(name)) for roll, name in entries.values()]


def _tidy(text: str) -> str:
    printable = (" " if unicodedata.category(c) in ("Cc", "Co") else c for c in text)
    return unicodedata.normalize("NFC", " ".join("".join(printable).split()))


def _headed(table: Table) -> dict[int, RosterRow]:
    """By row number. Students who have only names are numbered from 1."""
    header, *rows = table.rows
    rolls = columns_headed(header.cells, ROLL_HEADERS + SERIAL_HEADERS)
    names = columns_headed(header.cells, NAME_HEADERS)[:1]
    names += columns_headed(header.cells, SURNAME_HEADERS)[:1]
    if not names:
        names = columns_headed(header.cells, [r"(?!.*(father|mother|parent|guardian)).*name.*"])[:1]
    entries: dict[int, RosterRow] = {}
    for number, cells in rows:
        name = " ".join(cells[column] for column in names).strip()
        roll = cells[rolls[0]] if rolls else name and str(len(entries) + 1)
        if (roll or name) and cells != header.cells and not is_summary(roll or name):
            entries[number] = RosterRow(roll, name)
    return {number: entry for number, entry in entries.items() if not _is_footnote(entry)}


def _is_footnote(entry: RosterRow) -> bool:
    """Such as "Boys: 21", or "Signature of the class teacher", written under the rolls."""
    return not entry.name and bool(_FOOTNOTE.match(entry.roll))


def _bare(table: Table) -> dict[int, RosterRow]:
    """With no header, a line is a roll and a name in either order, or just one of the two."""
    rows = [*filter(_starts_with_roll, table.titles), *table.rows]
    rows = [row for row in rows if plain_header(row.cells[0]) not in ("roll name", "roll no name")]
    entries = {row.number: _bare_entry(row, table) for row in rows}
    if any(entry.roll for entry in entries.values()):
        return entries
    return {row: RosterRow(str(n), entry.name) for n, (row, entry) in enumerate(entries.items(), 1)}


def _starts_with_roll(row: Row) -> bool:
    return bool(re.match(r"\d{1,3}\W", row.cells[0] + " "))


def _bare_entry(row: Row, table: Table) -> RosterRow:
    cells = [cell for cell in row.cells if cell] or [""]
    if len(cells) == 1 and (found := re.fullmatch(r"(\S*\d\w*)[-.):\s]*(.*)", cells[0])):
        return RosterRow(found[1], found[2])
    rolls = [cell for cell in cells if re.search(r"\d", cell)]
    if len(rolls) > 1 or len(cells) > 2:
        raise UserError(
            f"It is not clear which column of {table.name} holds the rolls; "
            "add a header row with Roll and Name."
        )
    return RosterRow("".join(rolls), " ".join(cell for cell in cells if cell not in rolls))
