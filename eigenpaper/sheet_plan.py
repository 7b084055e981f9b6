"""Where everything stands on a paper's answer sheets. It is stored, and holds no answer.

Lengths are in millimetres from the top left corner of an A4 page. The constants are part of the
stored format: sheets that are already printed depend on them.
"""

import re
from enum import StrEnum, auto
from typing import NamedTuple, Self

from msgspec import Struct

from eigenpaper.boxes import Boxes

FORMAT = 1

Point = tuple[float, float]

PAGE_WIDTH, PAGE_HEIGHT = 210, 297
CELL_WIDTH, CELL_HEIGHT = 5.5, 8.0
TICK = 1.2  # cells are parted by short ticks, which leave the middle clear to show a strike
RULE = 0.25  # the width of a printed line
BUBBLE_RADIUS, BUBBLE_PITCH = 1.9, 5.6

# The top left corners of markers 0 to 9 of ArUco's 4 × 4 dictionary, and of the two QR codes.
MARKER_SIZE = 8
MARKERS = (
    *((x, y) for y in (7, 282) for x in (7, 101, 195)),
    *((x, y) for y in (99, 190) for x in (7, 195)),
)
CODE_SIZE = 16
CODES = ((175, 7), (19, 274))

# The names of the fields that hold no answer's value.
OPTION = "option"
MARK = "mark"  # the teacher's own, for a written part
ROLL_DIGITS = ("hundreds", "tens", "ones")
SET = "set"


class Field(Struct, frozen=True, kw_only=True):
    """Something to fill in."""

    part: str = ""  # the label of the part that it belongs to, if any
    name: str
    x: float
    y: float

    @property
    def id(self) -> str:
        return f"{self.part} {self.name}".strip()


class Box(Field, frozen=True, kw_only=True):
    """A row of cells for one plain number."""

    cells: int
    number: int = 0  # printed over an answer's box, so that a spare box can name it

    @property
    def width(self) -> float:
        return self.cells * CELL_WIDTH

    @property
    def height(self) -> float:
        return CELL_HEIGHT

    def lines(self) -> list[tuple[Point, ...]]:
        left, top, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        walls = [left + cell * CELL_WIDTH for cell in range(1, self.cells)]
        return [
            ((left, top), (right, top), (right, bottom), (left, bottom), (left, top)),
            *(((x, top), (x, top + TICK)) for x in walls),
            *(((x, bottom - TICK), (x, bottom)) for x in walls),
        ]


class Bubbles(Field, frozen=True, kw_only=True):
    """A row of bubbles, of which one is to be filled."""

    values: tuple[str, ...]

    @property
    def width(self) -> float:
        return len(self.values) * BUBBLE_PITCH

    @property
    def height(self) -> float:
        return 2 * BUBBLE_RADIUS

    def centres(self) -> list[Point]:
        places = range(len(self.values))
        return [(self.x + (place + 0.5) * BUBBLE_PITCH, self.y + BUBBLE_RADIUS) for place in places]


class Spare(Struct, frozen=True):
    """Where a number is written again, after the number of the box that it replaces."""

    target: Box
    value: Box


class SignStyle(StrEnum):
    LABEL = auto()  # a part's label
    SYMBOL = auto()  # maths between boxes
    PHRASE = auto()  # the key of a phrase, which is printed in the paper's language
    EXAMPLE = auto()  # the room for the filled example


class Sign(Struct, frozen=True):
    """Text, and the room that it has."""

    style: SignStyle
    text: str
    x: float
    y: float
    width: float
    height: float


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    boxes: tuple[Box, ...] = ()
    bubbles: tuple[Bubbles, ...] = ()
    spares: tuple[Spare, ...] = ()
    signs: tuple[Sign, ...] = ()
    lines: tuple[tuple[Point, ...], ...] = ()  # brackets, fraction bars and root signs

    @property
    def all_boxes(self) -> list[Box]:
        return [*self.boxes, *(box for spare in self.spares for box in (spare.target, spare.value))]

    @property
    def fields(self) -> list[Box | Bubbles]:
        return [*self.bubbles, *self.all_boxes]


class Layout(Struct, frozen=True):
    pages: tuple[Page, ...]
    answers: dict[str, Boxes]  # by the part's label


class Sheet(Struct, frozen=True, omit_defaults=True):
    """One student's pages. With no roll or no set, it has bubbles for them."""

    layout: int
    roll: str = ""
    set: str = ""


class PageCode(NamedTuple):
    """What a page's QR codes say. Sheets and pages count from 0."""

    stamp: str
    sheet: int
    page: int
    trial: bool = False  # it is a page of the key

    def text(self) -> str:
        return f"EP{self.stamp}{self.sheet:04}{self.page:03}{'K' if self.trial else 'S'}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch("EP([0-9A-F]{10})([0-9]{4})([0-9]{3})([KS])", text)
        return cls(found[1], int(found[2]), int(found[3]), found[4] == "K") if found else None


class SheetPlan(Struct, frozen=True, kw_only=True):
    format: int
    stamp: str  # ten hex digits, which tell this paper's sheets from any other's
    layouts: tuple[Layout, ...]
    sheets: tuple[Sheet, ...]

    def layout(self, sheet: int) -> Layout:
        return self.layouts[self.sheets[sheet].layout]

    def page(self, code: PageCode) -> Page:
        return self.layout(code.sheet).pages[code.page]

    def has(self, code: PageCode) -> bool:
        if code.stamp != self.stamp or code.sheet >= len(self.sheets):
            return False
        return code.page < len(self.layout(code.sheet).pages)
