"""Checking a mark that a teacher has typed, wherever they typed it."""

import re
import unicodedata

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import SET, TeacherMark
from eigenpaper.gradebook.groups import groups_of
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.paper import Paper

UNCONFIRMED = "?"  # follows a mark whose answer has changed, until the teacher retypes it


def as_mark(text: str, out_of: float) -> float | None:
    """A mark in halves from 0 to `out_of`, written as 1.5, 1,5 or 1½; or else None."""
    plain = unicodedata.normalize("NFKC", re.sub(r"\s*½", ".5", text)).strip()
    if not re.fullmatch(r"\d{1,4}([.,][05]0*)?|[.,]50*", plain):
        return None
    marks = float(plain.replace(",", "."))
    return marks if marks <= out_of else None


def required_mark(text: str, out_of: float, roll: str, label: str) -> float:
    if (marks := as_mark(text, out_of)) is None:
        raise UserError(
            f'Roll {roll} cannot have "{text[:20]}" for {label}; type a mark from 0 to '
            f"{out_of:g} in halves, such as 0.5."
        )
    return marks


def checked(paper: Paper, mark: TeacherMark) -> TeacherMark:
    """The mark with its value in plain figures. Raises `UserError` if it cannot be given."""
    roll = roll_key(mark.roll)
    on_roster = not paper.students or any(roll_key(s.roll) == roll for s in paper.students)
    if not roll or not on_roster:
        raise UserError(f'There is no student with the roll "{mark.roll[:20]}"; correct the roll.')
    if not mark.value.strip():
        return replace(mark, value="")
    if mark.label == SET:
        return replace(mark, value=_set_name(paper, mark))
    set_ = next((set_ for set_ in paper.sets if set_.name == mark.set), None)
    if not set_ or not (group := groups_of(set_).get(mark.label)):
        raise UserError(
            f'There is no part "{mark.label}" in set "{mark.set}" for the roll "{mark.roll}"; '
            "put back the Set and Part that stood beside your mark."
        )
    return replace(
        mark, value=f"{required_mark(mark.value, group.out_of, mark.roll, mark.label):g}"
    )


def _set_name(paper: Paper, mark: TeacherMark) -> str:
    if not (found := find_set(paper, mark.value)):
        raise UserError(
            f'Roll {mark.roll} cannot have the set "{mark.value[:20]}"; type the name of '
            f"one of this paper's sets, such as {paper.sets[0].name}."
        )
    return found.name
