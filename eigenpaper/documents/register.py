"""`results/marks.xlsx`: the register, each part's marks, and the notes."""

from collections.abc import Callable, Iterator, Sequence

from eigenpaper.documents.notes import notes
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import parts_of
from eigenpaper.tables.writing import Column, Value, Worksheet, workbook
from eigenpaper.wording.words import Words

_WHO = (Column("Roll", 8, text=True), Column("Name", 28, text=True))


def marks_workbook(work: Classwork) -> bytes:
    labels = [part.label for part in parts_of(work.paper)]
    repeated = {entry.student.roll for entry in work.attendance.present if entry.earlier}

    def totals(result: Result) -> list[Value]:
        remarks = [f"{result.to_review} to review"] if result.to_review else []
        remarks += ["answered more than once"] * (result.student.roll in repeated)
        marks = (result.total, result.set.marks, result.pending or None)
        return [*marks, result.set.name, "; ".join(remarks)]

    def parts(result: Result) -> list[Value]:
        cells: dict[str, Value] = {part.part.label: part.marks for part in result.counted}
        cells |= {label: "pending" for label, part in result.parts.items() if part.pending}
        return [result.total, *map(cells.get, labels)]

    register = [*_WHO, *(Column(name, 9) for name in ("Total", "Out of", "Pending", "Set"))]
    by_part = [*_WHO, *(Column(label, 9) for label in ("Total", *labels))]
    found = [[note] for note in notes(work, Words())]
    return workbook(
        [
            Worksheet("Register", [*register, Column("Remarks", 38)], _rows(work, totals)),
            Worksheet("Parts", by_part, _rows(work, parts), frozen=3),
            *([Worksheet("Notes", [Column("Notes", 110, wrap=True)], found)] if found else []),
        ]
    )


def _rows(work: Classwork, cells: Callable[[Result], list[Value]]) -> Iterator[Sequence[Value]]:
    """In the roster's order, absentees included."""
    results = {result.student.roll: result for result in work.results}
    for student in work.paper.students or [result.student for result in work.results]:
        result = results.get(student.roll)
        yield [student.roll, student.name, *(cells(result) if result else ["Absent"])]
