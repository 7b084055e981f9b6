"""`answers.xlsx`, where a teacher types the class's answers, and `key.xlsx`, the same filled in."""

from string import ascii_uppercase

from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import Paper, Part, Set, Student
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


def parts_of(paper: Paper) -> list[Part]:
    """One part for each label, in order. In a retry, no set has them all."""
    places = {
        (question.number, question.alternative, part.letter, part.alternative): part
        for set_ in paper.sets
        for question, part in set_.parts()
    }
    return [places[place] for place in sorted(places)]


def key_of(set_: Set) -> dict[str, str]:
    return {part.label: key_text(part) for _, part in set_.parts()}


def key_text(part: Part) -> str:
    """The right answer as a student would type it."""
    if part.options:
        return ascii_uppercase[part.right_place]
    return as_text(part.key["en"])
