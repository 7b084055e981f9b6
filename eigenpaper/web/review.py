"""The teacher's review: what the machine would not decide, and any student's whole script."""

from functools import partial
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.documents.frame import choices
from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Assignment
from eigenpaper.gradebook.marks import in_figures
from eigenpaper.gradebook.owners import row_id
from eigenpaper.gradebook.review import items_of, pending_groups
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import PartResult
from eigenpaper.notation.blocks import Blocks
from eigenpaper.paper import Student
from eigenpaper.web.folders import can_own_a_script, folder_named, paper_page
from eigenpaper.web.mark_boxes import MarkBox, SeenAnswer, box_for, save_boxes, total_of
from eigenpaper.wording.words import Words

pages = Blueprint("review", __name__)

AT_A_TIME = 50  # boxes on a page


@pages.get("/papers/<name>/review")
def review(name: str) -> str:
    return _page(folder_named(name))


@pages.post("/papers/<name>/review")
def save(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    return save_boxes(folder, partial(_page, folder))


@pages.post("/papers/<name>/assign")
def assign(name: str) -> ResponseReturnValue:
    folder, form = folder_named(name), request.form
    roll = "" if "nobody" in form else form["roll"].strip()
    with marking.editing(folder.path) as book:
        if "nobody" not in form and not can_own_a_script(book.paper, roll):
            raise UserError("No student was chosen; go back, and choose whose script it is.")
        strays = (stray.row for stray in book.classwork().attendance.unknown)
        if row := next((row for row in strays if row_id(row) == form["row"]), None):
            typed = f"{row.roll} {row.name}".strip() or f"row {row.row} of {row.file}"
            book.add_with_changes(Assignment(row=form["row"], typed=typed, roll=roll))
    return redirect(url_for(".review", name=name), 303)


def _page(folder: PaperFolder, problem: str = "") -> str:
    """What waits for a person or, given a roll, every part of that script."""
    book = marking.load(folder.path)
    work = book.classwork(book.in_trial)
    page = partial(paper_page, work=work, problem=problem, question_of=_question)
    if (roll := request.args.get("roll")) is not None:
        return page("script", folder, **_one_script(work, roll))
    return page("review", folder, **_waiting(work))


def _waiting(work: Classwork) -> dict[str, Any]:
    groups = pending_groups(work)
    start = request.args.get("start", 0, type=int)
    if not 0 <= start < len(groups):
        start = 0
    end = start + AT_A_TIME
    return {
        "groups": [(box_for(items, work.trial), items) for items in groups[start:end]],
        "later": end if end < len(groups) else None,
        "strays": [(row_id(stray.row), stray) for stray in work.attendance.unknown],
    }


def _one_script(work: Classwork, roll: str) -> dict[str, Any]:
    present = work.result_of(roll)
    result = present or work.blank_result(_absentee(work, roll))
    # The item that has no part is the student's set, which matters only if there are several.
    items = [item for item in items_of(result) if item.part or len(work.paper.sets) > 1]
    seen = [SeenAnswer(result.student.roll, result.set.name)]
    return {
        "result": result,
        "total": total_of(present),
        "groups": [(box_for([item], work.trial), [item]) for item in items],
        "wholes": [
            (MarkBox(given.group.label, in_figures(given.marks), seen, work.trial), given.group)
            for given in result.group_marks
        ],
    }


def _absentee(work: Classwork, roll: str) -> Student:
    absentees = {roll_key(student.roll): student for student in work.attendance.absent}
    return absentees.get(roll_key(roll)) or abort(404)


def _question(marked: PartResult) -> Blocks:
    words = Words()
    texts = (*words.stored(marked.question.text), *words.stored(marked.part.text))
    return (*texts, *choices(marked.part, words))
