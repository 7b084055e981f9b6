"""`results/marks.xlsx`: the register, each part's marks, and the notes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from eigenpaper.documents.entry_sheets import WHO
from eigenpaper.documents.notes import notes
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.groups import TOTAL
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import parts_of
from eigenpaper.tables.writing import Column, Value, Worksheet, workbook
from eigenpaper.wording.words import Words


def marks_workbook(work: Classwork) -> bytes:
    labels = [part.label for part in parts_of(work.paper)]
    groups = (given.group.label for result in work.results for given in result.group_marks)
    labels += dict.fromkeys(label for label in groups if label != TOTAL)

    def totals(result: Result) -> list[Value]:
        remarks = [Words().text("results.trial")] if work.trial else []
        if result.to_review:
            remarks.append(f"{result.to_review} to review")
        if result.script.answered_again:
            remarks.append("answered more than once")
        marks = (result.total, result.out_of, result.pending or None)
        return [*marks, result.set.name, "; ".join(remarks)]

    def parts(result: Result) -> list[Value]:
        cells: dict[str, Value] = {p.part.label: p.marks for p in result.counted if not p.within}
        cells |= {label: "pending" for label, part in result.parts.items() if part.pending}
        cells |= {given.group.label: given.marks for given in result.group_marks}
        return [result.total, *map(cells.get, labels)]

    register = [*WHO, *(Column(name, 9) for name in ("Total", "Out of", "Pending", "Set"))]
    by_part = [*WHO, *(Column(label, 9) for label in ("Total", *labels))]
    sheets = [
        Worksheet("Register", [*register, Column("Remarks", 44)], _rows(work, totals)),
        Worksheet("Parts", by_part, _rows(work, parts), frozen=3),
    ]
    if found := [[note] for note in notes(work, Words())]:
        sheets.append(Worksheet("Notes", [Column("Notes", 110, wrap=True)], found))
    return results_workbook(work, sheets)


def results_workbook(work: Classwork, sheets: list[Worksheet]) -> bytes:
    """In a trial, every worksheet's tab and every printed page says so."""
    if work.trial:
        warning = Words().text("results.trial")
        sheets = [replace(s, name=f"{s.name} (TRIAL)", warning=warning) for s in sheets]
    return workbook(sheets)


def _rows(work: Classwork, cells: Callable[[Result], list[Value]]) -> Iterator[Sequence[Value]]:
    for student, result in work.register:
        values = cells(result) if result else ["Absent"]
        rounded = (round(value, 2) if isinstance(value, float) else value for value in values)
        yield [student.roll, student.name, *rounded]
