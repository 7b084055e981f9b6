"""A sheet of marks that a teacher gave by hand: by part, by question, or as totals."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import Submission
from eigenpaper.gradebook.groups import TOTAL, Group, groups_of
from eigenpaper.gradebook.marks import as_mark
from eigenpaper.gradebook.owners import Owners
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.intake.choices import Choices, names_a_header
from eigenpaper.intake.columns import Columns, find_columns
from eigenpaper.intake.responses import Responses, Upload, table_in
from eigenpaper.intake.row_of_marks import marks_in_row
from eigenpaper.intake.senders import Senders
from eigenpaper.paper import Paper, Set
from eigenpaper.tables import Row, Table, column_letters
from eigenpaper.tables.headers import columns_headed, is_summary

_TOTAL_HEADER = (
    r"(total )?(marks? |score )?(obtained|scored|awarded).*|प्राप्तांक.*"
    r"|((grand )?total( marks?| score)?|marks?|score|कुल( अंक| योग)?|अंक)( out of)?( \d+)?"
)
_MAXIMUM_HEADER = r"(max|maximum|full)( marks?)?|m m|out of|पूर्णांक"
_OUT_OF = re.compile(
    r"(?i)(?:/|out of|[(\[]|total|marks)\s*(\d+(?:\.5)?)\s*(?:marks?|m)?\s*[)\]]?$"
)


def read_marks(paper: Paper, source: Path | Upload, choices: Choices | None = None) -> Responses:
    """Each row's texts are marks in plain figures, under the label of a part or a group."""
    reader = _Reader(paper, choices or {})
    table = table_in(source, reader.is_header)
    header, *rows = table.rows
    columns = reader.columns(header.cells, reader.choices)
    if not reader.are_enough(columns):
        raise UserError(
            f'{table.name} needs a column headed "Roll", and marks under headers such as '
            f'"{reader.labels[0]}" or "Total", as in teacher/hand-marks.xlsx.'
        )
    if {"Out of", "Pending"} <= set(header.cells):
        raise UserError(
            f"{table.name} is the register, whose totals are not final; give your marks in the "
            "review, or in teacher/hand-marks.xlsx."
        )
    _require_headers(table, columns)
    columns = reader.without_maximum(table, columns)
    reader.require_same_scale(table.name, header, columns)
    submissions: dict[object, Submission] = {}
    for row in rows:
        try:
            if row.cells == header.cells or not (
                found := reader.submission(table.name, row, columns)
            ):
                continue
            student = reader.owners.of(found) or row.number
            if student in submissions:
                first = submissions[student].row
                raise UserError(f"Row {first} has the same student; keep only one of the two.")
            submissions[student] = found
        except UserError as error:
            raise UserError(f"Row {row.number} of {table.name}: {error}") from None
    ignored = [cell for i, cell in enumerate(header.cells) if cell and i not in columns.used]
    return Responses(table.name, list(submissions.values()), ignored, missing=[])


def _require_headers(table: Table, columns: Columns) -> None:
    """Under two rows of headers, such as Q3 over a and b, part (a) would pass for all of Q3."""
    header, *rows = table.rows
    for place in (places[0] + 1 for places in columns.parts.values()):
        is_unheaded = place < len(header.cells) and not header.cells[place]
        if is_unheaded and any(as_mark(row.cells[place], 100) is not None for row in rows):
            raise UserError(
                f"Column {column_letters(place)} of {table.name} has marks but no header; use "
                'one row of headers, each with a whole label such as "Q3(b)".'
            )


def _other_scale(file: str, header: str, label: str, out_of: float) -> UserError:
    return UserError(
        f'{file} has the column "{header[:40]}", but {label} is out of {out_of:g}; '
        "give the marks as they stand on the paper."
    )


@dataclass
class _Reader:
    paper: Paper
    choices: Choices

    @cached_property
    def owners(self) -> Owners:
        return Owners(self.paper)

    @cached_property
    def senders(self) -> Senders:
        return Senders(self.paper.students)

    @cached_property
    def groups(self) -> dict[str, dict[str, Group]]:
        """By set, then label. The sets of a retry differ."""
        return {set_.name: groups_of(set_) for set_ in self.paper.sets}

    @cached_property
    def labels(self) -> list[str]:
        labels = (label for groups in self.groups.values() for label in groups if label != TOTAL)
        return list(dict.fromkeys(labels))

    def columns(self, headers: Sequence[str], choices: Choices) -> Columns:
        columns = find_columns(headers, [*self.labels, TOTAL], choices)
        totals = [j for j in columns_headed(headers, [_TOTAL_HEADER]) if j not in columns.used]
        if totals and TOTAL not in columns.parts:
            return dataclasses.replace(columns, parts={**columns.parts, TOTAL: totals})
        return columns

    def is_header(self, cells: Sequence[str]) -> bool:
        return self.are_enough(self.columns(cells, {})) or names_a_header(cells, self.choices)

    def are_enough(self, columns: Columns) -> bool:
        says_who = columns.roll or columns.email or (columns.name and self.paper.students)
        return bool(says_who and columns.parts)

    def without_maximum(self, table: Table, columns: Columns) -> Columns:
        """Beside "Marks", a "Total" that is the same for everyone is what the paper was out of."""
        header, *rows = table.rows
        totals = columns.parts.get(TOTAL, [])
        worths = {groups[TOTAL].out_of for groups in self.groups.values()}
        maxima = columns_headed(header.cells, [_MAXIMUM_HEADER])
        if len(totals) > 1:
            full = {"", *(f"{worth:g}" for worth in worths)}
            maxima += [j for j in totals if all(row.cells[j] in full for row in rows)][-1:]
        for place in maxima:
            stated = {as_mark(row.cells[place], 1000) for row in rows} - {None}
            if stated and worths.isdisjoint(stated):
                raise _other_scale(table.name, header.cells[place], TOTAL, max(worths))
        if left := [place for place in totals if place not in maxima]:
            return dataclasses.replace(columns, parts={**columns.parts, TOTAL: left})
        return columns

    def require_same_scale(self, file: str, header: Row, columns: Columns) -> None:
        """A header such as "Total (10)" on a paper of 25 marks holds marks that were scaled."""
        for label, places in columns.parts.items():
            if len(places) > 1:
                raise UserError(f"{file} has {len(places)} columns for {label}; keep only one.")
            text = header.cells[places[0]]
            worths = {groups[label].out_of for groups in self.groups.values() if label in groups}
            if (stated := _OUT_OF.search(text)) and float(stated[1]) not in worths:
                raise _other_scale(file, text, label, max(worths))

    def submission(self, file: str, row: Row, columns: Columns) -> Submission | None:
        """None for a row with no student's marks: a class average, or a blank."""

        def cell(places: Sequence[int]) -> str:
            return " ".join(row.cells[places[0]].split())[:MAX_LENGTH] if places else ""

        who = Submission(
            file=file,
            row=row.number,
            roll=cell(columns.roll),
            name=cell(columns.name),
            set=cell(columns.set),
            answers={},
        )
        who = self.senders.with_sender(who, cell(columns.email))
        if not who.roll and (namesake := self.owners.namesake(who)):
            who = replace(who, roll=namesake.roll)
        if is_summary(who.roll or who.name):
            return None
        cells = {label: row.cells[places[0]] for label, places in columns.parts.items()}
        set_ = self._set_of(who)
        marks = marks_in_row(cells, set_, self.groups[set_.name], who.roll)
        return replace(who, answers=dict.fromkeys([*cells, TOTAL], "") | marks) if marks else None

    def _set_of(self, who: Submission) -> Set:
        student = self.owners.roster.get(roll_key(who.roll))
        return find_set(self.paper, student.set if student else who.set) or self.paper.sets[0]
