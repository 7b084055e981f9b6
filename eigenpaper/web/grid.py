"""The grid for marks given by hand: students down the side, and each one's key in view."""

from dataclasses import dataclass
from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import SET, TeacherMark
from eigenpaper.gradebook.groups import TOTAL, Group, groups_of
from eigenpaper.gradebook.marks import checked, in_figures
from eigenpaper.gradebook.review import ReviewItem
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import Paper, Student, parts_of
from eigenpaper.web.folders import folder_named, paper_page
from eigenpaper.web.mark_boxes import MarkBox, SeenAnswer, box_for, save_boxes, total_of

pages = Blueprint("grid", __name__)

AT_A_TIME = 60  # students on a page


@dataclass(frozen=True)
class GridCell:
    box: MarkBox
    group: Group
    machine: float | None = None  # what counts while the box is empty


@dataclass(frozen=True)
class GridRow:
    result: Result
    total: str
    cells: dict[str, GridCell]  # by label. The paper of a retry has only some.


@pages.get("/papers/<name>/marks")
def grid(name: str) -> str:
    return _page(folder_named(name))


@pages.post("/papers/<name>/marks")
def save(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    return save_boxes(folder, partial(_page, folder))


@pages.post("/papers/<name>/students")
def add_student(name: str) -> ResponseReturnValue:
    """Without a roster, a student comes into the grid by being given a set."""
    folder = folder_named(name)
    roll, student_name = (" ".join(request.form[k].split())[:MAX_LENGTH] for k in ("roll", "name"))
    mark = TeacherMark(roll=roll, name=student_name, label=SET, value=request.form["set"], set="")
    try:
        with marking.editing(folder.path) as book:
            if book.classwork().result_of(roll):
                raise UserError(f"Roll {roll} is in the grid already; type their marks there.")
            book.add(checked(book.paper, mark))
    except UserError as error:
        return _page(folder, error.in_browser), 400
    return redirect(url_for(".grid", name=name, by=request.args.get("by"), roll=roll), 303)


def _page(folder: PaperFolder, problem: str = "") -> str:
    work = marking.load(folder.path).classwork()
    by = request.args.get("by", "part")
    labels = _labels(work.paper, by)
    students = work.students
    rolls = [roll_key(student.roll) for student in students]
    wanted = roll_key(request.args.get("roll", ""))
    place = rolls.index(wanted) if wanted in rolls else 0
    start = place - place % AT_A_TIME
    return paper_page(
        "grid",
        folder,
        by=by,
        labels=labels,
        rows=[_row(work, student, labels) for student in students[start : start + AT_A_TIME]],
        first=place - start,
        page_starts=students[::AT_A_TIME],
        paper=work.paper,
        problem=problem,
    )


def _labels(paper: Paper, by: str) -> list[str]:
    if by == "total":
        return [TOTAL]
    if by == "question":
        numbers = {question.number for set_ in paper.sets for question in set_.questions}
        return [f"Q{number}" for number in sorted(numbers)]
    return [part.label for part in parts_of(paper)]


def _row(work: Classwork, student: Student, labels: list[str]) -> GridRow:
    present = work.result_of(student.roll)
    result = present or work.blank_result(student)
    groups = groups_of(result.set)
    cells = {label: _cell(result, groups[label]) for label in labels if label in groups}
    return GridRow(result, total_of(present), cells)


def _cell(result: Result, group: Group) -> GridCell:
    if part := result.parts.get(group.label):
        is_judged = part.answer and not part.doubt
        box = box_for([ReviewItem(result, part)], trial=False)
        return GridCell(box, group, part.verdict.marks if is_judged else None)
    given = next((in_figures(g.marks) for g in result.group_marks if g.group == group), "")
    return GridCell(
        MarkBox(group.label, given, [SeenAnswer(result.student.roll, result.set.name)]), group
    )
