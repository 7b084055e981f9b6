"""Checking a mark that a teacher has typed, wherever they typed it."""

import re
import unicodedata
from fractions import Fraction

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import SET, TeacherMark
from eigenpaper.gradebook.groups import Group, groups_of
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper, exact_marks

UNCONFIRMED = "?"  # follows a mark whose answer has changed, until the teacher retypes it

_PLAIN_SIGNS = str.maketrans("−–⁄", "--/")
_IN_THIRDS = re.compile(
    r"(?P<minus>-)? *(?:(?P<decimal>\d{1,4}(?:\.\d+)?|\.\d+)"
    r"|(?:(?P<whole>\d{1,4}) +)?(?P<fraction>[1-5]/[236]))"
)


def as_mark(text: str, out_of: float) -> float | None:
    """A mark in halves from 0 to `out_of`, written as 1.5, 1,5 or 1½; or else None."""
    plain = unicodedata.normalize("NFKC", re.sub(r"\s*½", ".5", text)).strip()
    if not re.fullmatch(r"\d{1,4}([.,][05]0*)?|[.,]50*", plain):
        return None
    marks = float(plain.replace(",", "."))
    return marks if marks <= out_of else None


def _as_mark_in_thirds(text: str, group: Group) -> float | None:
    """Written as -1/3, −⅓, -0.33 or 12 2/3; or else None."""
    spaced = re.sub("[½⅓⅔⅙⅚]", r" \g<0>", text.replace(",", "."))
    plain = unicodedata.normalize("NFKC", spaced).translate(_PLAIN_SIGNS).strip()
    if not (found := _IN_THIRDS.fullmatch(plain)):
        return None
    if found["decimal"]:
        size = float(found["decimal"])
    else:
        size = int(found["whole"] or 0) + float(Fraction(found["fraction"]))
    marks = exact_marks(-size if found["minus"] else size)
    is_in_sixths = abs(abs(marks) - size) < 0.01  # halves and thirds add up to sixths
    return marks if is_in_sixths and group.least <= marks <= group.out_of else None


def required_mark(text: str, group: Group, roll: str) -> float:
    if group.least < 0:
        marks, steps = _as_mark_in_thirds(text, group), "halves or thirds, such as 0.5 or -1/3"
    else:
        marks, steps = as_mark(text, group.out_of), "halves, such as 0.5"
    if marks is None:
        raise UserError(
            f'Roll {roll} cannot have "{text[:20]}" for {group.label}; type a mark from '
            f"{halves(group.least)} to {group.out_of:g} in {steps}."
        )
    return marks


def in_figures(marks: float) -> str:
    """As a mark is stored, and shown in a box: 1.5, or -0.33 for a third off."""
    return f"{round(marks, 2):g}"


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
    return replace(mark, value=in_figures(required_mark(mark.value, group, mark.roll)))


def _set_name(paper: Paper, mark: TeacherMark) -> str:
    if not (found := find_set(paper, mark.value)):
        raise UserError(
            f'Roll {mark.roll} cannot have the set "{mark.value[:20]}"; type the name of '
            f"one of this paper's sets, such as {paper.sets[0].name}."
        )
    return found.name
