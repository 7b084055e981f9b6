"""A small class, and what its teacher does with files."""

import csv
import io
from functools import cache
from pathlib import Path

import openpyxl

from eigenpaper import files
from eigenpaper.classroom import marking
from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.entry_sheets import SHEETS
from eigenpaper.gradebook.entries import TeacherMark
from eigenpaper.gradebook.marks import checked
from eigenpaper.gradebook.scoring import tidy_answer
from eigenpaper.gradebook.store import ResultsEdition
from eigenpaper.intake.imports import ImportOptions
from eigenpaper.intake.roster import RosterRow
from eigenpaper.paper import key_of, paper_file

QUIZ = Path(__file__).with_name("quiz.toml")
ROSTER = (
    RosterRow("01", "Asha Rao"),
    RosterRow("02", "बाला"),
    RosterRow("03", "=Chitra"),
    RosterRow("10", "Dev"),
)
LABELS = ["Q1", "Q2(a)", "Q2(b)", "Q2(c)", "Q2(d)", "Q3A", "Q3B", "Q4"]
AS_TEXT = ResultsEdition(("txt",))


@cache
def quiz(roster=ROSTER, sets=None):
    return draw(Order(blueprint=str(QUIZ), roster=roster, sets=sets, seed=1))


class School:
    def __init__(self, folder, paper):
        self.folder, self.paper = folder, paper
        self.results = folder / "results"
        files.save(paper_file(folder), paper.to_json())

    def row(self, roll, set_=None, changes=()):
        """Right in every part that a machine marks, and a blank for the rest: 10 marks."""
        name = set_ or next(s.set for s in self.paper.students if int(s.roll) == int(roll))
        key = key_of(next(s for s in self.paper.sets if s.name == name))
        return {"Roll": roll, **key, "Q3B": "", "Q4": "", **dict(changes)}

    def save(self, rows, name="responses.csv"):
        headers = list(dict.fromkeys(header for row in rows for header in row))
        grid = [headers, *([row.get(header, "") for header in headers] for row in rows)]
        path = self.folder / name
        if path.suffix == ".xlsx":
            book = openpyxl.Workbook()
            for cells in grid:
                book.active.append(cells)
            book.save(path)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(grid)
        return path

    def mark(self, rows=None, name="responses.csv", *, separate=False, **wishes):
        """`rows` may also be a file. Returns the totals, by roll."""
        file = rows if isinstance(rows, Path) else rows and self.save(rows, name)
        flags = {flag: wishes.pop(flag, False) for flag in ("marks", "replace", "fresh")}
        edition = ResultsEdition(("txt",), wishes.pop("lang", None), separate)
        sources = [file] if file else []
        self.run = marking.mark(
            self.folder, sources, ImportOptions(**flags), edition=edition, **wishes
        )
        self.found = self.run.work.to_dict()
        self.students = {student["roll"]: student for student in self.found["students"]}
        return {roll: student["total"] for roll, student in self.students.items()}

    def totals(self):
        """As they stand, without a run."""
        return {r.student.roll: r.total for r in marking.load(self.folder).classwork().results}

    def give(self, roll, label, value):
        """As the browser does."""
        with marking.editing(self.folder) as book:
            work = book.classwork(book.in_trial)
            absentee = next((s for s in work.attendance.absent if s.roll == roll), None)
            result = work.blank_result(absentee) if absentee else work.result_of(roll)
            answer = tidy_answer(result.script.answers.get(label, ""))
            mark = TeacherMark(
                roll=roll,
                label=label,
                value=value,
                set=result.set.name,
                answer=answer,
                trial=work.trial,
            )
            book.add(checked(self.paper, mark))

    def sheet(self, name, cells=()):
        """One of the sheets that `make` writes, with cells typed by roll and label."""
        book = openpyxl.load_workbook(io.BytesIO(SHEETS[name](self.paper)))
        header = [cell.value for cell in book.active[1]]
        rows = {row[0].value: row for row in book.active.rows}
        for (roll, label), value in dict(cells).items():
            rows[roll][header.index(label)].value = value
        book.save(self.folder / name)
        return self.folder / name

    def cells(self, name, sheet=0):
        book = openpyxl.load_workbook(self.results / name)
        header, *rows = book.worksheets[sheet].values
        return [dict(zip(header, row, strict=True)) for row in rows]

    def listed(self):
        return {(row["Roll"], row["Part"]): row for row in self.cells("review.xlsx")}

    def type_mark(self, roll, label, mark, save_as="review.xlsx"):
        book = openpyxl.load_workbook(self.results / "review.xlsx")
        [row] = [r for s in book for r in s.rows if (r[0].value, r[3].value) == (roll, label)]
        row[[cell.value for cell in book.active[1]].index("Your mark")].value = mark
        book.save(self.results / save_as)

    def text(self, name):
        return " ".join((self.results / name).read_text(encoding="utf-8-sig").split())
