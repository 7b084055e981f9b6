"""A sheet of marks that a teacher gave by hand: by part, by question, or as totals."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import Submission
from eigenpaper.gradebook.groups import TOTAL, Group, groups_of, worth
from eigenpaper.gradebook.marks import required_mark
from eigenpaper.gradebook.owners import Owners
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.intake.choices import Choices, names_a_header
from eigenpaper.intake.columns import Columns, find_columns
from eigenpaper.intake.responses import Responses, Upload
from eigenpaper.intake.senders import Senders
from eigenpaper.paper import Paper, Set
from eigenpaper.tables import Converted, Row, read_table, read_upload
from eigenpaper.tables.headers import columns_headed, is_summary, plain_header

# Best first: beside "Marks obtained", "Total marks" is what the paper was out of.
_TOTAL_HEADERS = (
    r"(total )?(marks? |score )?(obtained|scored|awarded).*|प्राप्तांक.*",
    r"(grand )?total( marks?| score)?( out of)?( \d+)?|कुल( अंक| योग)?( \d+)?",
    r"(marks?|score|अंक)( out of)?( \d+)?",
)
_OUT_OF = re.compile(r"(?i)(?:/|out of|[(\[])\s*(\d+(?:\.5)?)\s*(?:marks?|m)?\s*[)\]]?$")
_ABSENT = ("a", "ab", "abs", "absent", "अनुपस्थित")
_NOT_ATTEMPTED = re.compile(r"(?i)[-–—x×]+|n[./]?a\.?|not attempted")


def read_marks(paper: Paper, source: Path | Upload, choices: Choices | None = None) -> Responses:
    """Each row's texts are marks in plain figures, under the label of a part or a group."""
    reader = _Reader(paper, choices or {})
    if isinstance(source, Path):
        table = read_table(source, reader.is_header)
    else:
        table = read_upload(source.content, source.name, reader.is_header)
    header, *rows = table.rows
    columns = reader.columns(header.cells, reader.choices)
    if not reader.suffice(columns):
        raise UserError(
            f'{table.name} needs a column headed "Roll", and marks under headers such as '
            f'"{reader.labels[0]}" or "Total", as in teacher/hand-marks.xlsx.'
        )
    reader.require_same_scale(table.name, header, columns)
    submissions: dict[object, Submission] = {}
    for row in (row for row in rows if row.cells != header.cells):
        try:
            if not (found := reader.submission(table.name, row, columns)):
                continue
            first = submissions.setdefault(reader.owners.of(found) or row.number, found)
            if first is not found:
                raise UserError(f"Row {first.row} has the same student; keep only one of the two.")
        except UserError as error:
            raise UserError(f"Row {row.number} of {table.name}: {error}") from None
    ignored = [cell for i, cell in enumerate(header.cells) if cell and i not in columns.used]
    return Responses(table.name, list(submissions.values()), ignored, missing=[])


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
        totals = [j for j in columns_headed(headers, _TOTAL_HEADERS) if j not in columns.used]
        if totals and TOTAL not in columns.parts:
            return dataclasses.replace(columns, parts={**columns.parts, TOTAL: totals})
        return columns

    def is_header(self, cells: Sequence[str]) -> bool:
        return self.suffice(self.columns(cells, {})) or names_a_header(cells, self.choices)

    def suffice(self, columns: Columns) -> bool:
        says_who = columns.roll or columns.email or (columns.name and self.paper.students)
        return bool(says_who and columns.parts)

    def require_same_scale(self, file: str, header: Row, columns: Columns) -> None:
        """A header such as "Total (10)" on a paper of 25 marks holds marks that were scaled."""
        for label, places in columns.parts.items():
            if len(places) > 1:
                raise UserError(f"{file} has {len(places)} columns for {label}; keep only one.")
            text = header.cells[places[0]]
            worths = {groups[label].out_of for groups in self.groups.values() if label in groups}
            if (stated := _OUT_OF.search(text)) and float(stated[1]) not in worths:
                raise UserError(
                    f'{file} has the column "{text[:40]}", but {label} is out of {max(worths):g}; '
                    "give the marks as they stand on the paper."
                )

    def submission(self, file: str, row: Row, columns: Columns) -> Submission | None:
        """None for a row with no student's marks: an absentee, a class average, or a blank."""

        def cell(places: Sequence[int]) -> str:
            return " ".join(row.cells[places[0]].split())[:MAX_LENGTH] if places else ""

        cells = {label: row.cells[places[0]] for label, places in columns.parts.items()}
        cells = {label: text for label, text in cells.items() if text}
        who = Submission(
            file=file,
            row=row.number,
            roll=cell(columns.roll),
            name=cell(columns.name),
            set=cell(columns.set),
            answers={},
        )
        who = self.senders.signed(who, cell(columns.email))
        if not who.roll and (namesake := self.owners.namesake(who)):
            who = replace(who, roll=namesake.roll)
        typed = [text for text in cells.values() if not _is_formula(text)]
        if is_summary(who.roll or who.name) or (typed and all(map(_says_absent, typed))):
            return None
        is_only_a_sum = not typed or (cells.keys() == {TOTAL} and len(columns.parts) > 1)
        if is_only_a_sum and set(cells.values()) <= {"0"}:  # of empty cells
            return None
        marks = dict(self._marks(who, cells))
        texts = {label: f"{marks[label]:g}" if label in marks else "" for label in columns.parts}
        return replace(who, answers=texts) if marks else None

    def _set_of(self, who: Submission) -> Set:
        student = self.owners.roster.get(roll_key(who.roll))
        return find_set(self.paper, student.set if student else who.set) or self.paper.sets[0]

    def _marks(self, who: Submission, cells: Mapping[str, str]) -> Iterator[tuple[str, float]]:
        set_ = self._set_of(who)
        groups = self.groups[set_.name]
        marks = {}
        for label, text in cells.items():
            if _NOT_ATTEMPTED.fullmatch(text):
                if label in groups and not _is_left_out(label, cells):
                    marks[label] = 0.0
            elif label in groups:
                marks[label] = required_mark(text, groups[label].out_of, who.roll, label)
            else:
                raise UserError(f"The paper of roll {who.roll} has no {label}; clear that cell.")
        for label, value in marks.items():
            if not _only_adds_up(set_, groups, marks, label):
                yield label, value


def _is_formula(cell: str) -> bool:
    return isinstance(cell, Converted) and cell.kind == "formula"


def _says_absent(cell: str) -> bool:
    return plain_header(cell) in _ABSENT


def _is_left_out(label: str, cells: Mapping[str, str]) -> bool:
    """A dash under Total, or across a whole row, is an absentee and not a zero."""
    return label == TOTAL or all(map(_NOT_ATTEMPTED.fullmatch, cells.values()))


def _only_adds_up(
    set_: Set, groups: Mapping[str, Group], marks: Mapping[str, float], label: str
) -> bool:
    """Whether a question's mark or the total is just the sum of the row's smaller marks."""
    whole = set(groups[label].parts)
    inside = [groups[other] for other in marks if set(groups[other].parts) < whole]
    largest = [g for g in inside if not any(set(g.parts) < set(other.parts) for other in inside)]
    if not largest:
        return False
    # A group's mark is put on its first part, so that the better of two alternatives counts.
    counted = set_.total({group.parts[0]: marks[group.label] for group in largest})
    if marks[label] in (counted, sum(marks[group.label] for group in largest)):
        return True
    is_complete = worth(set_, [p for group in largest for p in group.parts]) == groups[label].out_of
    if is_complete or counted > marks[label]:
        raise UserError(
            f"{label} is {marks[label]:g}, but its marks add up to {counted:g}; correct one."
        )
    return False
