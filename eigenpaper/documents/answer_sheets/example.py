"""The filled example at the head of an answer sheet: three rules, each beside a picture of it."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.boxes import boxes_of
from eigenpaper.documents.answer_sheets import pieces
from eigenpaper.sheet_plan import Page, Point, Sign, SignStyle

_STRUCK_NUMBER = 88


class Example(NamedTuple):
    page: Page
    filled: dict[str, str]  # by the field's id
    strikes: tuple[tuple[Point, ...], ...]


@cache
def example(room: Sign) -> Example:
    def rule(phrase: str, height: float, picture: pieces.Piece) -> pieces.Piece:
        return pieces.beside([pieces.sign(SignStyle.PHRASE, phrase, 67, height), picture], gap=2)

    change = pieces.beside([pieces.box("", "struck", 5), pieces.spare(1, 6)], gap=14)
    rules = [
        rule("numbers", 13, pieces.answer("", boxes_of("pc1", (2,)), 0, room.width)),
        rule("changing", 12, change),
        rule("options", 8, pieces.bubbles("", "option", "ABCD")),
    ]
    page = pieces.placed([(pieces.stacked(rules), room.x + 1.5, room.y + 0.2)]).content
    *others, struck = page.boxes
    left, top, right, bottom = room.x, room.y, room.x + room.width, room.y + room.height
    border = ((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    strike = ((struck.x - 1, struck.y + 4.6), (struck.x + struck.width + 1, struck.y + 3.6))
    filled = {
        "entry1": "4",  # No unit vector has these entries, so they are nobody's answer.
        "entry2": "-1.5",
        "root": "7",
        "struck": "36",
        "target1": str(_STRUCK_NUMBER),
        "spare1": "25",
        "option": "B",
    }
    boxes = (*others, replace(struck, number=_STRUCK_NUMBER))
    return Example(replace(page, boxes=boxes, lines=(*page.lines, border)), filled, (strike,))
