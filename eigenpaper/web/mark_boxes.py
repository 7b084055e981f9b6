"""The boxes in which the teacher types marks, on the review page and in the grid."""

from collections.abc import Callable, Iterator, Sequence

import msgspec
from flask import abort, redirect, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

from eigenpaper.classroom import marking
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import TeacherMark
from eigenpaper.gradebook.marks import checked
from eigenpaper.gradebook.review import ReviewItem
from eigenpaper.gradebook.scoring import Result
from eigenpaper.notation.build import halves


class SeenAnswer(Struct, array_like=True):
    """One student's answer, as the teacher saw it."""

    roll: str
    set: str
    answer: str | None = None  # None where the script is on paper


class MarkBox(Struct, array_like=True):
    """A box's name holds all that its page showed, so an old page cannot mark something else."""

    label: str
    value: str
    seen: list[SeenAnswer]  # several, where students gave the same answer
    trial: bool = False

    @property
    def name(self) -> str:
        return msgspec.json.encode(self).decode()


def box_for(items: Sequence[ReviewItem], trial: bool) -> MarkBox:
    seen = [
        SeenAnswer(
            i.result.student.roll, i.result.set.name, i.answer if i.result.script.sent else None
        )
        for i in items
    ]
    return MarkBox(items[0].label, items[0].given, seen, trial)


def total_of(result: Result | None) -> str:
    return f"{halves(result.total)} / {halves(result.out_of)}" if result else "Absent"


def save_boxes(folder: PaperFolder, page: Callable[[str], str]) -> ResponseReturnValue:
    """Keep every mark that was sent, or none. `page` shows the form again, with a problem."""
    from_javascript = request.accept_mimetypes.best == "application/json"
    marks = list(_marks_sent(every_box=from_javascript))
    try:
        with marking.editing(folder.path) as book:
            book.add(*[checked(book.paper, mark) for mark in marks])
            results = {m.roll: book.classwork(m.trial).result_of(m.roll) for m in marks}
    except UserError as error:
        if from_javascript:
            return {"problem": error.in_browser}, 400
        return page(error.in_browser), 400
    if from_javascript:
        return {"totals": {roll: total_of(result) for roll, result in results.items()}}
    return redirect(request.full_path, 303)


def _marks_sent(every_box: bool) -> Iterator[TeacherMark]:
    """From a whole form, only the boxes that were changed, so that an old page undoes nothing."""
    for name, value in request.form.items():
        try:
            box = msgspec.json.decode(name, type=MarkBox)
        except msgspec.DecodeError:
            abort(400)
        if every_box or value.strip() != box.value:
            for seen in box.seen:
                yield TeacherMark(
                    roll=seen.roll,
                    label=box.label,
                    value=value,
                    set=seen.set,
                    answer=seen.answer,
                    trial=box.trial,
                )
