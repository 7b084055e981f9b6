"""`answers.xlsx`, where a teacher types the class's answers, and `key.xlsx`, the same filled in."""

from string import ascii_lowercase

from eigenpaper.classroom.workbook import Column, Worksheet, workbook
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import Paper, Part, Student


def entry_sheet(paper: Paper, filled: bool) -> bytes:
    columns = [
        Column("Roll", 8, text=True),
        Column("Name", 24, text=True),
        Column("Set", 6, text=True),
        *(
            Column(part.label, 7 if part.options else 22, text=True)
            for _, part in paper.sets[0].parts()
        ),
    ]
    keys = {s.name: [key_text(part) for _, part in s.parts()] if filled else [] for s in paper.sets}
    students = paper.students
    if filled and not students:
        students = tuple(Student(roll=name, set=name) for name in keys)
    rows = ([student.roll, student.name, student.set, *keys[student.set]] for student in students)
    return workbook([Worksheet("Key" if filled else "Answers", columns, rows, frozen=3)])


def key_text(part: Part, lang: str = "en") -> str:
    """The right answer as a student would type it."""
    if part.options:
        return ascii_lowercase[[option.right for option in part.options].index(True)]
    return as_text(part.key.get(lang, part.key["en"]))
