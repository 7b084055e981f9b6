"""Laying out a paper's answer sheets, once. Printing and reading both follow the stored plan."""

import math
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from string import digits
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from eigenpaper.boxes import Boxes, boxes_of
from eigenpaper.documents.answer_sheets import pieces
from eigenpaper.documents.answer_sheets.pieces import HEADING, Piece, Place
from eigenpaper.paper import Paper, Part, Question, Set, key_text
from eigenpaper.sheet_plan import (
    FORMAT,
    MARK,
    OPTION,
    ROLL_DIGITS,
    SET,
    Layout,
    Page,
    Sheet,
    SheetPlan,
    SignStyle,
)

LEFT, WIDTH = 18, 174
TOP = 31  # under the student's name

_SET_CORNER = 113, 6
_SPARES_LEFT, _SPARES_TOP = 38, 258  # beside the lower QR code
_GAP_ACROSS, _GAP_DOWN = 5, 1.4
_EXAMPLE_ROOM = pieces.sign(SignStyle.EXAMPLE, "", WIDTH, 34)
_MOST_SET_BUBBLES = 10
_MOST_BUBBLES = 26  # in a row
_MOST_EXTRA_CELLS = 6
_TALLEST_ANSWER = 150


class _Choice(NamedTuple):
    """A row of bubbles, before it has a place."""

    name: str
    values: tuple[str, ...]


# What decides a set's layout: the label of each part, and what there is to fill in for it.
_Wanted = tuple[tuple[str, Boxes | _Choice], ...]


def plan_sheets(paper: Paper) -> SheetPlan:
    extra_cells = _extra_cells(paper)
    wanted = {set_.name: _wanted(set_, extra_cells) for set_ in paper.sets}
    distinct = list(dict.fromkeys(wanted.values()))
    identity: list[Place] = [] if paper.students else [(_roll_bubbles(), LEFT, TOP)]
    if paper.students:
        sheets = [Sheet(distinct.index(wanted[s.set]), s.roll, s.set) for s in paper.students]
    elif len(distinct) == 1 and 1 < len(wanted) <= _MOST_SET_BUBBLES:
        identity.append((_captioned(SET, pieces.bubbles("", SET, wanted)), *_SET_CORNER))
        sheets = [Sheet(0)]
    else:
        sheets = [Sheet(distinct.index(fields), set=name) for name, fields in wanted.items()]
    layouts = tuple(_layout(fields, identity, extra_cells) for fields in distinct)
    stamp = sha256(paper.to_json() + msgspec.json.encode(layouts)).hexdigest()[:10].upper()
    return SheetPlan(format=FORMAT, stamp=stamp, layouts=layouts, sheets=tuple(sheets))


def key_of_fields(set_: Set, layout: Layout) -> dict[str, str]:
    """What a student with full marks puts in each field, by the field's id."""
    filled = {}
    for question, part in set_.parts():
        if part.is_mcq:
            filled[f"{part.label} {OPTION}"] = key_text(part)
        elif boxes := layout.answers.get(part.label):
            written = boxes.fill(question.value_of(part))
            filled |= {f"{part.label} {name}": text for name, text in written.items()}
        else:
            filled[f"{part.label} {MARK}"] = f"{part.marks:g}"
    return filled


def _wanted(set_: Set, extra_cells: int) -> _Wanted:
    return tuple(
        (part.label, _fields_of(question, part, extra_cells)) for question, part in set_.parts()
    )


def _fields_of(question: Question, part: Part, extra_cells: int) -> Boxes | _Choice:
    """The teacher marks a written or multiple-select part, and one too large for the page."""
    if part.is_mcq:
        return _Choice(OPTION, part.option_letters)
    if part.typed_kind:
        boxes = boxes_of(part.ask, np.shape(question.value_of(part)))
        if _fits(boxes, extra_cells) and _cells_short(question, part) <= extra_cells:
            return boxes
    step = math.ceil(2 * part.marks / (_MOST_BUBBLES - 1)) / 2
    steps = [*np.arange(0, part.marks, step), part.marks]
    return _Choice(MARK, tuple(f"{marks:g}" for marks in steps))


@cache
def _fits(boxes: Boxes, extra_cells: int) -> bool:
    drawn = pieces.answer("", boxes, extra_cells, WIDTH)
    return drawn.width <= WIDTH and drawn.height <= _TALLEST_ANSWER


def _extra_cells(paper: Paper) -> int:
    """A long answer widens every box on the paper alike, so that no box gives it away."""
    shortfalls = [
        _cells_short(question, part)
        for set_ in paper.sets
        for question, part in set_.parts()
        if part.typed_kind
    ]
    return max([0, *(cells for cells in shortfalls if cells <= _MOST_EXTRA_CELLS)])


def _cells_short(question: Question, part: Part) -> int:
    """By how many cells the right answer overruns boxes of the usual width."""
    value = question.value_of(part)
    boxes = boxes_of(part.ask, np.shape(value))
    written = boxes.fill(value)
    return max(len(text) - pieces.usual_cells(boxes, name) for name, text in written.items())


def _layout(wanted: _Wanted, identity: list[Place], extra_cells: int) -> Layout:
    answers = {label: fields for label, fields in wanted if isinstance(fields, Boxes)}
    drawn = []
    for label, fields in wanted:
        if isinstance(fields, Boxes):
            drawn.append(pieces.labelled(label, pieces.answer(label, fields, extra_cells, WIDTH)))
        else:
            drawn.append(_bubbles(label, fields))
    lines = pieces.runs([piece.width for piece in drawn], WIDTH, _GAP_ACROSS)
    rows = [pieces.beside(drawn[line], _GAP_ACROSS, centred=False) for line in lines]
    return Layout(tuple(_pages(rows, identity, extra_cells)), answers)


def _bubbles(label: str, choice: _Choice) -> Piece:
    row = pieces.labelled(label, pieces.bubbles(label, choice.name, choice.values))
    if choice.name != MARK:
        return row
    note = pieces.sign(SignStyle.PHRASE, "teacher_only", 30, 2.6)
    return pieces.placed([(row, 0, 0), (note, 15, 0)])


def _roll_bubbles() -> Piece:
    places = [_captioned(name, pieces.bubbles("", name, digits)) for name in ROLL_DIGITS]
    return pieces.beside(places, gap=3)


def _captioned(phrase: str, piece: Piece) -> Piece:
    return pieces.stacked([pieces.sign(SignStyle.PHRASE, phrase, 56, HEADING), piece])


def _pages(rows: list[Piece], identity: list[Place], extra_cells: int) -> Iterator[Page]:
    """Every page says whose it is and has spare boxes. The first leaves room for the example."""
    top = max([TOP, *(y + piece.height + _GAP_DOWN for piece, _, y in identity)])
    rows = [_EXAMPLE_ROOM, *rows]
    for run in pieces.runs([row.height for row in rows], _SPARES_TOP - top, _GAP_DOWN):
        body = pieces.stacked(rows[run], _GAP_DOWN)
        places = [*identity, (body, LEFT, top)]
        if body.content.boxes:
            places.append((_spares(6 + extra_cells), _SPARES_LEFT, _SPARES_TOP))
        page = pieces.placed(places).content
        numbered = (replace(box, number=place) for place, box in enumerate(page.boxes, 1))
        yield replace(page, boxes=tuple(numbered))


def _spares(cells: int) -> Piece:
    gap, room = 3.5, LEFT + WIDTH - _SPARES_LEFT
    across = int((room + gap) // (pieces.spare(0, cells).width + gap))
    spares = [pieces.spare(number, cells) for number in range(1, 2 * across + 1)]
    rows = [pieces.beside(row, gap) for row in (spares[:across], spares[across:])]
    heading = pieces.sign(SignStyle.PHRASE, "spares", room, 4.6)
    return pieces.stacked([heading, pieces.stacked(rows, gap=1.6)])
