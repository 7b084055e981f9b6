"""A user's table of data: which row is the header, and what each column is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

from eigenpaper.errors import UnusableProblem, UserError
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.parser import parse
from eigenpaper.pca.entries import Rows, column_name, number, rows_of
from eigenpaper.tables import Row, Table, numerals
from eigenpaper.tables.headers import (
    CATEGORY_HEADERS,
    CODE_HEADERS,
    NAME_HEADERS,
    PARTICULAR_HEADERS,
    ROLL_HEADERS,
    columns_headed,
    is_summary,
    plain_header,
)
from eigenpaper.tables.patterns import are_dates, are_long_codes, counts_up

MOST_GROUPS = 8

# Columns that are not measurements, even when they hold numbers.
_IDENTIFIERS = "|".join(
    (
        *ROLL_HEADERS,
        *CODE_HEADERS,
        r"(s|sl|sr|serial)? ?no|serial.*|index|unnamed 0|क्रमांक|क्र सं",
        r"(student|pupil|person|observation|obs|sample|example|point)( no| number)?",
    )
)
# What a marks sheet works out from the marks. As variables, they would count every mark twice.
_TOTALS = (
    r"(grand |overall |class )?(total|sum|aggregate|percentage|percent|average|avg|mean|rank|c?gpa)"
    r"( marks| score)?( obtained)?( out of| max| mm)?( \d+)?( percent)?|कुल( अंक)?|(कुल )?योग"
    "|प्रतिशत|औसत"
)
# "5 kg" or "₹20" was meant as a number. It gets an error, and is not taken for a label.
_MEANT_AS_NUMBER = re.compile(r"([₹$€£]|Rs\.?)? ?[-−+(]?[\d.,/\s]*\d\)?( ?%| [^\W\d]{1,3})?")
_ROOT = re.compile("√|sqrt")


@dataclass(frozen=True)
class Datasheet:
    table: Table
    start: int  # how many rows the header takes

    @classmethod
    def of(cls, table: Table) -> Self:
        headed = cls(table, 1)
        if not headed._has_header():
            return cls(table, 0)
        return replace(headed, start=2) if headed._has_subheader() else headed

    @cached_property
    def header(self) -> list[str]:
        columns = zip(*(row.cells for row in self.table.rows[: self.start]), strict=True)
        return [" ".join(" ".join(cells).split()) for cells in columns]

    @cached_property
    def names(self) -> list[str]:
        """A column's header, or else its position."""
        header = self.header or [""] * len(self.table.rows[0].cells)
        return [name or str(j) for j, name in enumerate(header, 1)]

    @cached_property
    def body(self) -> list[Row]:
        return self.table.rows[self.start :]

    def cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.body]

    def measurements(self) -> list[int]:
        unmeasured = "|".join((_IDENTIFIERS, *CATEGORY_HEADERS, *PARTICULAR_HEADERS))
        skipped = columns_headed(self.header, [unmeasured])
        corner = list(takewhile(lambda name: not plain_header(name), self.header))  # blank, or "#"
        width = len(self.names)
        found = [j for j in range(len(corner), width) if j not in skipped and self._is_numeric(j)]
        if self.header:
            found = [j for j in found if not are_long_codes(self._sample(j))]
        measured = [j for j in found if not self._names_the_rows(j)]
        found = measured if len(measured) > 1 else found
        if len(found) < 2 <= width:
            raise UserError(
                f"PCA needs two columns of numbers, not counting a roll or an id, and "
                f"{self.table.name} has {len(found)}; check it, or choose them with --columns."
            )
        totals = columns_headed([name.replace("%", " percent ") for name in self.header], [_TOTALS])
        parts = [j for j in found if j not in totals]
        return parts if len(parts) > 1 else found or [0]

    def position(self, name: str) -> int:
        if name in self.names:
            return self.names.index(name)
        wanted, plain = plain_header(name), list(map(plain_header, self.names))
        if wanted in plain:
            return plain.index(wanted)
        if re.fullmatch(r"\d{1,4}", name) and 0 < int(name) <= len(plain):
            return int(name) - 1
        starting = [j for j, full in enumerate(plain) if full.startswith(f"{wanted} ")]
        if len(starting) == 1:  # Maths, for "Maths (100)"
            return starting[0]
        raise UserError(f'There is no column "{name}"; choose from {", ".join(self.names)}.')

    def numbers(self, chosen: Sequence[int]) -> Rows:
        self._refuse_ragged(chosen)
        named = columns_headed(self.header, NAME_HEADERS)
        self._refuse_summaries([*range(min(chosen, default=0)), *named])
        return rows_of(
            list(zip(*map(self._numerals, chosen), strict=True)),
            [self.names[j] for j in chosen],
            [row.number for row in self.body],
        )

    def labels_and_groups(self, others: Sequence[int]) -> tuple[list[str], list[str]]:
        """Names label the points, or else rolls do. A few repeated values group them."""
        labels: list[str] = []
        groups: list[str] = []
        rolls = columns_headed(self.header, [_IDENTIFIERS])
        named = columns_headed(self.header, NAME_HEADERS)
        kinds = columns_headed(self.header, CATEGORY_HEADERS)
        for j in sorted(others, key=lambda j: (j not in named + kinds, j in rolls)):
            if j not in rolls + kinds and self._is_numeric(j):
                continue  # a measurement that was not chosen
            cells = [" ".join(cell.split())[:30] for cell in self.cells(j)]
            distinct = len(set(cells))
            if 1 < distinct <= min(MOST_GROUPS, len(cells) * 2 / 3):
                groups = groups or cells
            elif 2 * distinct > len(cells):
                labels = labels or cells
        return labels, groups

    def row_labels(self, chosen: Sequence[int]) -> list[str]:
        """The name of each row, or else what stands first in it, before its numbers."""
        margin = columns_headed(self.header, NAME_HEADERS) or range(min(chosen))
        filled = [j for j in margin if self._sample(j)]
        return self.cells(filled[0]) if filled else []

    def _sample(self, column: int) -> list[str]:
        rows = self.body[:: len(self.body) // 200 + 1]
        return [cell for row in rows if (cell := row.cells[column])]

    def _is_numeric(self, column: int) -> bool:
        filled = self._sample(column)
        return (
            bool(filled)
            and 4 * sum(map(is_number, filled)) >= len(filled)
            and not are_dates(filled)
        )

    def _names_the_rows(self, column: int) -> bool:
        """Whether it holds years, account numbers or a count, and so is no measurement."""
        name = self.header[column] if self.header else ""
        has_unit, has_word = "(" in name, re.search(r"[^\d\s_]{2}", name)
        if has_unit or not has_word:  # under "x" or "Time (s)", even 1, 2, 3 was measured
            return False
        cells = self.cells(column)
        if columns_headed([name], ["year|month|week|day"]):
            return True
        if columns_headed([name], [".* number"]) and len(set(cells)) == len(cells):
            return all(cell.isdecimal() and len(cell) > 2 for cell in cells)
        if len(cells) < 3 or not counts_up(cells):
            return False
        start = int(cells[0].removesuffix("."))
        return start == 0 or start % 100 == 1 or start > 1000

    def _has_header(self) -> bool:
        """A first row with some numbers is data with a slip in it, unless plainly a header."""
        first = self.table.rows[0].cells
        if all(map(is_number, first)):
            return False
        over_numbers = [cell for j, cell in enumerate(first) if self._is_numeric(j)]
        numeric = list(filter(is_number, over_numbers))
        if not numeric:
            return bool(over_numbers) or not any(map(is_number, first))
        if columns_headed(first, (_IDENTIFIERS, *NAME_HEADERS)):
            return True
        if is_number(first[0]):
            return False
        is_from_pandas = not first[0] and numeric == [str(j) for j in range(len(first) - 1)]
        are_years = len(numeric) > 1 and all(re.fullmatch(r"(19|20)\d\d", c) for c in numeric)
        return is_from_pandas or are_years

    def _has_subheader(self) -> bool:
        """Whether the second row holds units or subjects: it has no number, name or roll."""
        whose = columns_headed(self.header, ["|".join((_IDENTIFIERS, *NAME_HEADERS))])
        cells = self.body[0].cells if whose and self.body else []
        return bool(cells) and not any(cells[j] for j in whose) and not any(map(is_number, cells))

    def _numerals(self, column: int) -> list[str]:
        cells = numerals(self.table, column, self.start)
        if _ROOT.search("".join(cells)):
            cells = list(map(_rooted, cells))
        percentages = all(cell.endswith("%") for cell in cells if cell)
        return [cell.removesuffix("%") for cell in cells] if percentages else cells

    def _refuse_ragged(self, chosen: Sequence[int]) -> None:
        """In a table of text, a number left out or split in two shifts the rest of its row."""
        if not self.table.delimiter:
            return
        first, lengths = self.table.rows[0].number, self.table.lengths
        for place, cells in self.body:
            shorter, longer = sorted((lengths[first], lengths[place]))
            for j in range(shorter, longer):
                if j in chosen or is_number(cells[j]):
                    raise UnusableProblem(
                        f"The table is ragged: rows {first} and {place} have {lengths[first]} and "
                        f"{lengths[place]} entries, which leaves a gap in column "
                        f"{column_name(self.names, j)}; give every row the same number.",
                        "ragged",
                        first=first,
                        row=place,
                    )

    def _refuse_summaries(self, margin: Sequence[int]) -> None:
        """`margin` is the columns in which rows are named."""
        nameless = [row for row in self.body if not any(row.cells[j] for j in margin)]
        for row in (*self.body[:2], *self.body[-8:]):
            # One "Average" is a summary. Several are a grade.
            for j in margin:
                if is_summary(name := row.cells[j]) and self.cells(j).count(name) == 1:
                    raise UserError(
                        f'Row {row.number} is "{name}", not an observation; delete or rename it.'
                    )
        if len(self.body) > 2 and nameless in (self.body[:1], self.body[-1:]):
            raise UserError(
                f"Row {nameless[0].number} alone has no name or roll; delete it if it holds totals "
                "or maximum marks, or else name it."
            )


def _rooted(cell: str) -> str:
    """A cell such as √2 or -sqrt(3)/2 as a decimal, and any other as it is."""
    try:
        return str(evaluate(parse(cell))) if _ROOT.search(cell) else cell
    except UserError:
        return cell


def is_number(cell: str) -> bool:
    return number(_rooted(cell)) is not None or bool(_MEANT_AS_NUMBER.fullmatch(cell[:60]))
