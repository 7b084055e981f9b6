"""Which fields of the photographed pages a person must see, and what the teacher says of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.pile import fields_by_part
from eigenpaper.gradebook.scoring import PartResult, Result
from eigenpaper.gradebook.sheet_pages import SheetPage
from eigenpaper.paper import Student, parts_of
from eigenpaper.sheet_plan import Box, Bubbles

# A student may write a fraction or a root in one box, and the teacher types what is there.
_TYPED_NUMBER = re.compile(r"(-?[0-9.√/]{1,20}%?)?")


class Shown(NamedTuple):
    """Some or all of the fields of one answer."""

    student: Student
    label: str
    page: SheetPage
    fields: list[Box | Bubbles]


def to_confirm(work: Classwork) -> list[Shown]:
    """An answer's doubtful fields. Once those are seen, the rest too, if it would lose a mark.

    It is not enough to show the boxes that differ from the key. (−1, 2) is as right as (1, −2), so
    a box that agrees with the key may be the one that was misread.
    """
    shown = []
    for part, answer in _answers(work):
        if part.needs_picture:
            page = answer.page
            doubtful = [field for field in answer.fields if page.reading(field).doubt]
            unseen = [field for field in answer.fields if field.id not in page.confirmed]
            shown.append(answer._replace(fields=doubtful or unseen))
    return shown


def credited(work: Classwork) -> list[Shown]:
    """What has earned marks without a person seeing it, for the teacher to skim."""
    shown = []
    for part, answer in _answers(work):
        page = answer.page
        unseen = [f for f in answer.fields if f.id not in page.confirmed and page.reading(f).text]
        if part.marks and not part.pending and unseen:
            shown.append(answer._replace(fields=unseen))
    return shown


def _answers(work: Classwork) -> list[tuple[PartResult, Shown]]:
    """Part by part, as a teacher marks."""
    order = {part.label: place for place, part in enumerate(parts_of(work.paper))}
    pairs = (pair for result in work.results for pair in _answers_of(work, result))
    return sorted(pairs, key=lambda pair: order[pair[0].part.label])


def _answers_of(work: Classwork, result: Result) -> Iterator[tuple[PartResult, Shown]]:
    for page in work.pile.pages_of(result.student.roll) if work.pile else []:
        for label, fields in fields_by_part(page).items():
            if label in result.parts:
                yield result.parts[label], Shown(result.student, label, page, fields)


def corrected_text(field: Box | Bubbles, typed: str) -> str:
    """What the teacher typed for a field, in the form that the reader gives."""
    text = "".join(typed.split()).replace("−", "-")
    name = field.part or field.name
    if isinstance(field, Box):
        if not _TYPED_NUMBER.fullmatch(text):
            raise UserError(
                f'"{typed[:20]}" in {name} is not a number; type it like -12, 0.5 or 3/5, '
                "or empty the box."
            )
        return text
    value = re.sub(r"^\.", "0.", text.upper().replace("½", ".5"))
    if value and value not in field.values:
        raise UserError(
            f'{name} has no bubble "{typed[:20]}"; type one of {", ".join(field.values)}, '
            "or empty the box."
        )
    return value
