"""`answers.xlsx`, where a teacher types the class's answers, and `key.xlsx`, the same filled in."""

from eigenpaper.paper import Paper, Student, key_of, parts_of
from eigenpaper.tables.writing import Column, Worksheet, workbook


def entry_sheet(paper: Paper, filled: bool) -> bytes:
    parts = parts_of(paper)
    columns = [
        Column("Roll", 8, text=True),
        Column("Name", 24, text=True),
        Column("Set", 6, text=True),
        *(Column(part.label, 7 if part.options else 22, text=True) for part in parts),
    ]
    keys = {set_.name: key_of(set_) if filled else {} for set_ in paper.sets}
    students = paper.students
    if filled and not students:
        students = tuple(Student(roll=name, set=name) for name in keys)
    rows = ([s.roll, s.name, s.set, *(keys[s.set].get(p.label) for p in parts)] for s in students)
    return workbook([Worksheet("Key" if filled else "Answers", columns, rows, frozen=3)])
