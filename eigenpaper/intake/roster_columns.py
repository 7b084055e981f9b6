"""Which columns of a roster hold the rolls, names and emails: by header, or else by their cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from eigenpaper.errors import UserError
from eigenpaper.intake.choices import NO_COLUMN, Choices, chosen_columns, column_list
from eigenpaper.tables import Table, column_letters
from eigenpaper.tables.headers import (
    CATEGORY_HEADERS,
    CODE_HEADERS,
    EMAIL_HEADERS,
    NAME_HEADERS,
    PARTICULAR_HEADERS,
    ROLL_HEADERS,
    SERIAL_HEADERS,
    SURNAME_HEADERS,
    about_student,
    columns_headed,
    plain_header,
)
from eigenpaper.tables.patterns import are_dates, counts_up, has_digit, is_email, is_mostly

KINDS = ("roll", "name", "email")

_OTHER_FACTS = "|".join(
    (
        *CATEGORY_HEADERS,
        *PARTICULAR_HEADERS,
        r"(.* )?(marks|score|total|age|fees?|gender|sex|house"
        r"|(?<!mail )address|remarks?|time ?stamp)( .*)?",
    )
)
_PHONE = re.compile(r"\+.*|0?[6-9]\d{9}")


@dataclass(frozen=True)
class RosterColumns:
    """A name may take two columns. A thing that the roster lacks has none."""

    roll: list[int]
    name: list[int]
    email: list[int]


def is_roster_header(cells: Sequence[str]) -> bool:
    # A title such as "Class XII roll list" stands alone in its row, and says more than "roll".
    filled = [about_student(cell) for cell in cells if cell]
    if len(filled) == 1 and not columns_headed(filled, NAME_HEADERS) and _is_sentence(filled[0]):
        return False
    headers = [cell for cell in filled if not re.search(r"\d{2}|\W\d|@", cell)]
    kinds = (*ROLL_HEADERS, *NAME_HEADERS, *SERIAL_HEADERS, *EMAIL_HEADERS)
    return bool(columns_headed(headers, kinds))


def _is_sentence(cell: str) -> bool:
    return len(re.findall(r"[A-Za-z]+", cell)) > 2


def lists_side_by_side(header: Sequence[str]) -> list[range]:
    """The columns of each list. A second list starts where the headers start again."""
    plain = list(map(_title, header))
    repeated = next((cell for cell in plain if cell and plain.count(cell) > 1), None)
    starts = [j for j, cell in enumerate(plain) if cell == repeated]
    lists = [range(start, stop) for start, stop in pairwise([*starts, len(header)])]
    if (
        lists
        and not is_roster_header(header[: starts[0]])
        and all(is_roster_header([plain[j] for j in columns]) for columns in lists)
    ):
        return lists
    return [range(len(header))]


def find_roster_columns(table: Table, within: range, choices: Choices) -> RosterColumns:
    header, *rows = (row.cells for row in table.rows)
    chosen = {
        kind: _in_this_list(found, header, within)
        for kind, found in chosen_columns(header, choices, KINDS).items()
    }
    taken = {j for found in chosen.values() for j in found}
    free = [j for j in within if j not in taken]
    headers = [about_student(cell) if j in free else "" for j, cell in enumerate(header)]
    others = columns_headed(headers, [_OTHER_FACTS])
    # The cells of each column that may yet say who a student is.
    cells = {
        j: [row[j] for row in rows if row[j] and row != header]
        for j in free
        if j not in others and (headers[j] or not header[j])
    }
    cells = {j: column for j, column in cells.items() if column}
    finder = _Finder(table, headers, cells)
    columns = RosterColumns(
        roll=chosen["roll"][:1] if "roll" in chosen else finder.rolls(),
        name=chosen["name"][:1] if "name" in chosen else finder.names(),
        email=chosen["email"][:1] if "email" in chosen else finder.emails(),
    )
    finder.refuse_second_list(columns)
    return columns


def _in_this_list(columns: list[int], header: Sequence[str], within: range) -> list[int]:
    """A column chosen in one list stands for the column with its header in the next."""
    titles = {_title(header[j]) for j in columns}
    own = [j for j in columns if j in within]
    return own or [j for j in within if _title(header[j]) in titles]


def _title(header: str) -> str:
    """Without the number that tells a repeat apart, as in Name.1 or Name2."""
    return plain_header(header).rstrip("0123456789 ")


@dataclass(frozen=True)
class _Finder:
    """Looks among the columns that the teacher has not chosen."""

    table: Table
    headers: list[str]
    cells: dict[int, list[str]]

    def rolls(self) -> list[int]:
        if headed := self._headed(ROLL_HEADERS):
            return headed[:1]
        serials = self._headed(SERIAL_HEADERS)
        # A column that counts 1, 2, 3 gives the rolls only if no other has a code for everyone.
        counting = [j for j, column in self.cells.items() if _counts_from_one(column)]
        codes = [j for j in self.cells if j not in counting and self._holds_codes(j)]
        sure = [j for j in codes if self._is_surely_code(j)]
        are_marks = len(codes) > 1 and all(len(cell) <= 3 for j in codes for cell in self.cells[j])
        if len(sure) > 1 or (codes and not sure and not are_marks):
            raise self._unclear("roll", sorted([*counting, *codes]))
        return (sure or serials or counting)[:1]

    def names(self) -> list[int]:
        pieces = (NAME_HEADERS, ["middle ?name"], SURNAME_HEADERS)
        if headed := [j for kind in pieces for j in columns_headed(self.headers, kind)[:1]]:
            return headed
        found = self._headed([r".*\bname\b.*"]) or [j for j in self.cells if self._holds_names(j)]
        if len(found) > 1:
            raise self._unclear("name", found)
        return found

    def emails(self) -> list[int]:
        found = [j for j, column in self.cells.items() if is_mostly(list(map(is_email, column)))]
        return ([j for j in self._headed(EMAIL_HEADERS) if j in found] or found)[:1]

    def refuse_second_list(self, used: RosterColumns) -> None:
        """More codes, with more names beside them, may be the other half of the class."""
        unused = [j for j in self.cells if j not in (*used.roll, *used.name, *used.email)]
        rolls = [cell for j in used.roll for cell in self.cells.get(j, [])]
        first_list_ends = max(used.roll + used.name, default=0)
        for j in unused:
            if j < first_list_ends or j + 1 not in unused or not all(map(has_digit, self.cells[j])):
                continue
            after_a_gap = not any(row.cells[j - 1] for row in self.table.rows)
            headed_again = columns_headed(self.headers[j : j + 1], ROLL_HEADERS[:1])
            counts_on = counts_up(sorted(rolls + self.cells[j], key=lambda cell: cell.zfill(20)))
            is_list = after_a_gap or headed_again or counts_on or not self.headers[j]
            if is_list and is_mostly(list(map(_may_be_name, self.cells[j + 1]))):
                raise UserError(
                    f"Column {column_letters(j)} of {self.table.name} seems to start a second "
                    "list of students; give it the same headers as the first, or delete it."
                )

    def _headed(self, patterns: Sequence[str]) -> list[int]:
        """An empty column is passed over, as when rolls are yet to be given."""
        filled = [header if j in self.cells else "" for j, header in enumerate(self.headers)]
        return columns_headed(filled, patterns)

    def _holds_codes(self, column: int) -> bool:
        """One repeat or gap is allowed for, so that it is reported and not numbered over."""
        cells = self.cells[column]
        codes = {cell for cell in cells if has_digit(cell) and len(cell) <= 30}
        if are_dates(cells) or any(map(is_email, cells)):
            return False
        students = max(map(len, self.cells.values()))
        are_distinct = len(codes) >= 0.9 * len(cells) - 1
        return are_distinct and len(codes) >= 0.6 * students

    def _is_surely_code(self, column: int) -> bool:
        """Short numbers under an unknown header could be marks, and long ones phone numbers."""
        cells = self.cells[column]
        header = self.headers[column : column + 1]
        if columns_headed(header, (*CODE_HEADERS, *SERIAL_HEADERS, ".* number")):
            return True
        if len(cells) > 2 and counts_up(cells):
            return True
        is_long = all(len(cell) >= 4 or not cell.isdecimal() for cell in cells)
        has_one_stem = len({cell[0] for cell in cells}) == 1
        return is_long and has_one_stem and not any(map(_PHONE.fullmatch, cells))

    def _holds_names(self, column: int) -> bool:
        cells = self.cells[column]
        are_distinct = 2 * len(set(cells)) > len(self.table.rows) - 1
        return are_distinct and is_mostly(list(map(_may_be_name, cells)))

    def _unclear(self, kind: str, columns: Sequence[int]) -> UserError:
        cause = (
            f"It is not clear which column of {self.table.name} holds the {kind}s, among "
            f"{column_list(self.table.rows[0].cells, columns)}"
        )
        return UserError(
            f'{cause}; head it "{kind.title()}", or choose it, as in --column '
            f"{kind}={column_letters(columns[-1])} or --column {kind}={NO_COLUMN}.",
            in_browser=f'{cause}; choose it under "Column of {kind}s".',
        )


def _may_be_name(cell: str) -> bool:
    return len(cell) > 2 and not re.search(r"[\d@]", cell)


def _counts_from_one(cells: Sequence[str]) -> bool:
    numbers = [cell for cell in cells if has_digit(cell) and " " not in cell]  # not notes
    return counts_up(numbers) and int(numbers[0].removesuffix(".")) in (0, 1)
