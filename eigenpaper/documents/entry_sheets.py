"""The spreadsheets that come with a paper: for the class's answers, the key, and marks by hand."""

from collections.abc import Callable, Iterable, Sequence

from eigenpaper.gradebook.stamp import stamp_header
from eigenpaper.intake.key_rows import KEY_SHEET, students_in_key
from eigenpaper.paper import Paper, Student, key_of, parts_of
from eigenpaper.tables.writing import Column, Value, Worksheet, workbook

WHO = (Column("Roll", 8, text=True), Column("Name", 24, text=True))


def answers_sheet(paper: Paper) -> bytes:
    return _sheet("Answers", paper, _answer_columns(paper), map(_whose, paper.students))


def key_sheet(paper: Paper) -> bytes:
    keys = {set_.name: key_of(set_) for set_ in paper.sets}
    labels = [part.label for part in parts_of(paper)]
    students = students_in_key(paper)
    rows = ([*_whose(student), *map(keys[student.set].get, labels)] for student in students)
    return _sheet("Key", paper, _answer_columns(paper), rows, is_key=True)


def hand_marks_sheet(paper: Paper) -> bytes:
    columns = [Column(part.label, 9, most=part.marks) for part in parts_of(paper)]
    return _sheet("Marks", paper, columns, map(_whose, paper.students))


SHEETS: dict[str, Callable[[Paper], bytes]] = {
    "answers.xlsx": answers_sheet,
    KEY_SHEET: key_sheet,
    "hand-marks.xlsx": hand_marks_sheet,
}


def _whose(student: Student) -> list[Value]:
    return [student.roll, student.name, student.set]


def _answer_columns(paper: Paper) -> list[Column]:
    return [Column(part.label, 7 if part.options else 22, text=True) for part in parts_of(paper)]


def _sheet(
    name: str,
    paper: Paper,
    parts: list[Column],
    rows: Iterable[Sequence[Value]],
    is_key: bool = False,
) -> bytes:
    stamp = Column(stamp_header(paper, is_key), hidden=True)
    columns = [*WHO, Column("Set", 6, text=True), *parts, stamp]
    return workbook([Worksheet(name, columns, rows, frozen=3)])
