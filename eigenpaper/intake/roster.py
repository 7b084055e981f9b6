"""Who is in the class."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from eigenpaper.errors import UserError
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.intake.choices import Choices, names_a_header
from eigenpaper.intake.roster_columns import (
    RosterColumns,
    find_roster_columns,
    is_roster_header,
    lists_side_by_side,
)
from eigenpaper.intake.roster_lines import is_heading, with_header
from eigenpaper.tables import Converted, Table, read_sheets, typed_sheet
from eigenpaper.tables.finding import TOP_ROWS, filled_sheets, headed_tables, several_sheets
from eigenpaper.tables.headers import is_summary, plain_header
from eigenpaper.tables.patterns import has_digit, is_email

MAX_STUDENTS = 2000

# In the column of rolls: "Boys: 21", two words with no digit, or a place to sign.
_FOOTNOTE = re.compile(r"(?i)(?!roll)[^\d]{4}[^\d]*:|[^\d]+ [^\d]+$|signature|principal")


class RosterRow(NamedTuple):
    roll: str
    name: str
    email: str = ""


@dataclass(frozen=True)
class Roster:
    students: list[RosterRow]
    sources: list[str]  # such as 'rolls from "Register No"'

    @property
    def summary(self) -> str:
        """How it was read, for the teacher to check at a glance."""
        first, last = (f"{s.roll} {s.name}".strip() for s in (self.students[0], self.students[-1]))
        count = len(self.students)
        who = f"{count} students, from {first} to {last}" if count > 1 else f"1 student, {first}"
        return f"Read {who} ({'; '.join(self.sources)})."


class _Line(NamedTuple):
    place: str  # "row 3", or 'row 3 of the worksheet "B"'
    student: RosterRow


def read_roster(path: Path, choices: Choices | None = None) -> Roster:
    return roster(roster_tables(read_sheets(path), path.name, choices), choices)


def pasted_roster(text: str, choices: Choices | None = None) -> Roster:
    return roster(pasted_tables(text, choices), choices)


def pasted_tables(text: str, choices: Choices | None = None) -> list[Table]:
    return roster_tables([typed_sheet(text, "the roster")], "the roster", choices)


def roster_tables(sheets: list[Table], name: str, choices: Choices | None = None) -> list[Table]:
    """The worksheets that list students, each from its header on. All have the same header."""
    sheets = filled_sheets(name, sheets)
    tables = headed_tables(
        sheets, lambda cells: is_roster_header(cells) or names_a_header(cells, choices or {})
    )
    if not tables and len(sheets) > 1:
        raise several_sheets(sheets)
    headers = {_plain(table.rows[0].cells) for table in tables}
    if len(headers) > 1:
        raise several_sheets(tables)
    return tables or [_under_unknown_header(sheets[0]) or with_header(sheets[0])]


def _plain(cells: Sequence[str]) -> str:
    """Equal for two copies of one header row."""
    return "\t".join(map(plain_header, cells)).rstrip()


def _under_unknown_header(sheet: Table) -> Table | None:
    """A row of words is a header in any language, if the rows under it have rolls or emails."""
    for index, row in enumerate(sheet.rows[:TOP_ROWS]):
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 1:
            below = [cell for row in sheet.rows[index + 1 : index + 2] for cell in row.cells]
            is_header = any(map(_is_code, below)) and not any(map(_is_code, filled))
            return sheet.starting_at(index) if is_header else None
    return None


def _is_code(cell: str) -> bool:
    return has_digit(cell) or is_email(cell)


def roster(tables: Sequence[Table], choices: Choices | None = None) -> Roster:
    file = tables[0].name
    lines: list[_Line] = []
    sources: list[str] = []
    for table in tables:
        for within in lists_side_by_side(table.rows[0].cells):
            columns = find_roster_columns(table, within, choices or {})
            lines += _lines(table, columns, names_sheet=len(tables) > 1)
            sources = sources or _sources(table, columns)
    if not 0 < len(lines) <= MAX_STUDENTS:
        raise UserError(
            f"There are {len(lines)} students in {file}; list from 1 to {MAX_STUDENTS}."
        )
    if len(tables) > 1:
        sources.append("worksheets " + ", ".join(f'"{table.sheet}"' for table in tables))
    if not any(line.student.roll for line in lines):
        lines, how = _with_rolls(lines)
        sources.insert(0, how)
    _check(lines, file)
    return Roster([RosterRow(*map(_tidy, line.student)) for line in lines], sources)


def _lines(table: Table, columns: RosterColumns, names_sheet: bool) -> Iterator[_Line]:
    header, *rows = table.rows
    plain_header_row = _plain(header.cells)
    for number, cells in rows:
        student = RosterRow(
            roll=cells[columns.roll[0]] if columns.roll else "",
            name=" ".join(cells[j] for j in columns.name).strip(),
            email=next((cells[j] for j in columns.email if is_email(cells[j])), ""),
        )
        if any(student) and _plain(cells) != plain_header_row and not _is_note(student):
            sheet = f' of the worksheet "{table.sheet}"' if names_sheet else ""
            yield _Line(f"row {number}{sheet}", student)


def _is_note(line: RosterRow) -> bool:
    """Such as "Section B", "Boys: 21" or "Signature of the teacher", among the students."""
    if is_summary(line.roll or line.name):
        return True
    if line.email or (line.roll and line.name):
        return False
    return is_heading(line.roll or line.name) or bool(_FOOTNOTE.match(line.roll))


def _sources(table: Table, columns: RosterColumns) -> list[str]:
    header = table.rows[0]
    if header.number == 0:
        return ["no header"]
    found = {"rolls": columns.roll, "names": columns.name, "emails": columns.email}
    return [
        f"{kind} from " + " and ".join(f'"{_tidy(header.cells[j])}"' for j in places)
        for kind, places in found.items()
        if places
    ]


def _with_rolls(lines: list[_Line]) -> tuple[list[_Line], str]:
    """A class with no rolls is known by its emails, or else numbered. Also says which."""
    if all(line.student.email for line in lines):
        rolls, how = [line.student.email for line in lines], "known by email"
    else:
        rolls, how = [str(number) for number in range(1, len(lines) + 1)], "numbered from 1"
    return [
        _Line(place, student._replace(roll=roll))
        for (place, student), roll in zip(lines, rolls, strict=True)
    ], how


def _check(lines: list[_Line], file: str) -> None:
    seen: dict[str, int] = {}
    for index, (place, (roll, name, email)) in enumerate(lines):
        where = f"{place[0].upper()}{place[1:]} of {file}"
        if isinstance(roll, Converted) and roll.kind in ("date", "error"):
            raise UserError(
                f'{where} has "{roll}" for a roll; format the cell as text and retype it.'
            )
        if re.fullmatch(r"\d[.,]\d+[eE]\+\d\d", roll):
            raise UserError(
                f'{where} has "{roll}" for a roll, which has lost digits; give the XLSX file, or '
                "format the column as text and retype it."
            )
        if max(len(roll), len(name), len(email)) > MAX_LENGTH:
            raise UserError(f"{where} has over {MAX_LENGTH} characters in a cell; shorten it.")
        refuse_lost_letters(name, where)
        if not (key := roll_key(roll)):
            raise UserError(f'{where} has no roll for "{name}"; add one, or delete the row.')
        if seen.setdefault(key, index) != index:
            raise UserError(
                f'{where} repeats the roll "{roll}" of {lines[seen[key]].place}; '
                "give each student a roll of their own."
            )


def refuse_lost_letters(name: str, where: str) -> None:
    """Excel's plain CSV has a question mark for each letter that is not a Western one."""
    if "?" in name or "\ufffd" in name:
        raise UserError(
            f'{where} has the name "{name}", whose letters were lost in saving; save the '
            'original again as XLSX or as "CSV UTF-8".'
        )


def _tidy(text: str) -> str:
    printable = (" " if unicodedata.category(c) in ("Cc", "Co") else c for c in text)
    return unicodedata.normalize("NFC", " ".join("".join(printable).split()))
