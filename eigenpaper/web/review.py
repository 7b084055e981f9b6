"""The teacher's review: what the machine would not decide, and any student's whole script."""

from functools import partial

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
from eigenpaper.gradebook.scoring import PartResult, Result
from eigenpaper.notation.blocks import Blocks
from eigenpaper.web.folders import folder_named, paper_page
from eigenpaper.web.mark_boxes import Box, Seen, box_for, save_boxes, total_of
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
        rolls = {roll_key(student.roll) for student in book.paper.students}
        if "nobody" not in form and (not roll_key(roll) or (rolls and roll_key(roll) not in rolls)):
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
    shared = {"work": work, "problem": problem, "question_of": _question}
    if (roll := request.args.get("roll")) is not None:
        result = _script(work, roll)
        items = [item for item in items_of(result) if item.part or len(work.paper.sets) > 1]
        seen = [Seen(result.student.roll, result.set.name)]
        wholes = [
            (Box(given.group.label, in_figures(given.marks), seen, work.trial), given.group)
            for given in result.group_marks
        ]
        return paper_page(
            "script",
            folder,
            result=result,
            total=total_of(work.result_of(roll)),
            groups=[(box_for([item], work.trial), [item]) for item in items],
            wholes=wholes,
            **shared,
        )
    groups = pending_groups(work)
    start = request.args.get("start", 0, type=int)
    start = start if 0 <= start < len(groups) else 0
    return paper_page(
        "review",
        folder,
        groups=[(box_for(g, work.trial), g) for g in groups[start : start + AT_A_TIME]],
        later=start + AT_A_TIME if start + AT_A_TIME < len(groups) else None,
        strays=[(row_id(stray.row), stray) for stray in work.attendance.unknown],
        **shared,
    )


def _script(work: Classwork, roll: str) -> Result:
    absentees = (s for s in work.attendance.absent if roll_key(s.roll) == roll_key(roll))
    return work.result_of(roll) or next(map(work.blank_result, absentees), None) or abort(404)


def _question(marked: PartResult) -> Blocks:
    words = Words()
    texts = (*words.stored(marked.question.text), *words.stored(marked.part.text))
    return (*texts, *choices(marked.part, words))
