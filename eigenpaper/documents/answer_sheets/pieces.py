"""The pieces of an answer sheet: boxes, bubbles and signs, and how they join up into an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from eigenpaper.boxes import Boxes
from eigenpaper.pca import Kind
from eigenpaper.sheet_plan import CELL_HEIGHT, Box, Bubbles, Page, Point, Sign, SignStyle, Spare

Placed = TypeVar("Placed", Box, Bubbles, Sign)

HEADING = 3.6  # the room over a box, for the part's label and the box's number
BUBBLE_HEADING = 3.1  # the room over a bubble, for its letter

_SIX_CELLS = {Kind.NUMBER, Kind.VECTOR, Kind.EIGENVECTOR, Kind.SCORES}  # −12.35 is likely there
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Piece:
    """A part of a page, drawn from its own top left corner."""

    width: float
    height: float
    content: Page = field(default_factory=Page)


Place = tuple[Piece, float, float]  # a piece, and where its corner goes


def placed(pieces: Sequence[Place]) -> Piece:
    """One piece made of several."""
    pages = [_moved(piece.content, x, y) for piece, x, y in pieces]
    return Piece(
        max(x + piece.width for piece, x, _ in pieces),
        max(y + piece.height for piece, _, y in pieces),
        Page(
            boxes=tuple(box for page in pages for box in page.boxes),
            bubbles=tuple(row for page in pages for row in page.bubbles),
            spares=tuple(spare for page in pages for spare in page.spares),
            signs=tuple(sign for page in pages for sign in page.signs),
            lines=tuple(line for page in pages for line in page.lines),
        ),
    )


def beside(pieces: Sequence[Piece], gap: float = 0, centred: bool = True) -> Piece:
    height = max(piece.height for piece in pieces)
    places, x = [], 0.0
    for piece in pieces:
        places.append((piece, x, (height - piece.height) / 2 if centred else 0))
        x += piece.width + gap
    return placed(places)


def stacked(pieces: Sequence[Piece], gap: float = 0) -> Piece:
    places, y = [], 0.0
    for piece in pieces:
        places.append((piece, 0.0, y))
        y += piece.height + gap
    return placed(places)


def runs(sizes: Sequence[float], room: float, gap: float) -> list[slice]:
    """Cut a sequence into runs, each with as many items as fit in the room."""
    starts, used = [], room  # as if a run were full, so that the first item starts one
    for index, size in enumerate(sizes):
        used += gap + size
        if used > room:
            starts.append(index)
            used = size
    return [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=False)]


def sign(style: SignStyle, text: str, width: float, height: float) -> Piece:
    return Piece(width, height, Page(signs=(Sign(style, text, 0, 0, width, height),)))


def box(part: str, name: str, cells: int) -> Piece:
    drawn = Box(part=part, name=name, x=0, y=0, cells=cells)
    return Piece(drawn.width, drawn.height, Page(boxes=(drawn,)))


def bubbles(part: str, name: str, values: Iterable[str]) -> Piece:
    drawn = Bubbles(part=part, name=name, x=0, y=BUBBLE_HEADING, values=tuple(values))
    return Piece(drawn.width, BUBBLE_HEADING + drawn.height, Page(bubbles=(drawn,)))


def spare(number: int, cells: int) -> Piece:
    boxes = [box("", f"target{number}", 2), _symbol("→", 5), box("", f"spare{number}", cells)]
    row = beside(boxes)
    content = replace(row.content, boxes=(), spares=(Spare(*row.content.boxes),))
    return Piece(row.width, row.height, content)


def labelled(label: str, piece: Piece) -> Piece:
    return stacked([sign(SignStyle.LABEL, label, 17, 2.6), piece], gap=HEADING - 2.6)


def usual_cells(boxes: Boxes, name: str) -> int:
    if name == "divisor" and "root" in boxes.shared:
        return 2
    if not name.startswith("entry"):
        return 3
    return 6 if boxes.kind in _SIX_CELLS else 5


def answer(part: str, boxes: Boxes, extra_cells: int, room: float) -> Piece:
    """An answer's boxes, among its printed signs. A list that is wider than `room` is folded."""

    def named(name: str) -> Piece:
        return box(part, name, usual_cells(boxes, name) + extra_cells)

    def with_sign(name: str) -> list[Piece]:
        return [_ROOT_SIGN if name.startswith("root") else _FRACTION_BAR, named(name)]

    entries = [
        beside([named(entry), *(piece for name in own for piece in with_sign(name))])
        for entry, *own in boxes.entries
    ]
    divisor = [piece for name in boxes.shared for piece in with_sign(name)]
    room -= sum(piece.width for piece in divisor) + 2 * _BRACKET_WIDTH
    if boxes.kind is Kind.POLYNOMIAL:
        above = _folded(_terms(entries), room)
    elif len(boxes.shape) == 2:
        columns = boxes.shape[1]
        rows = [entries[start : start + columns] for start in range(0, len(entries), columns)]
        above = _bracketed(stacked([beside(row, gap=2.5) for row in rows], gap=HEADING))
    else:
        commas = [beside([entry, _symbol(",", 3)]) for entry in entries[:-1]]
        above = _folded([*commas, entries[-1]], room)
        if len(entries) > 1 and boxes.kind is not Kind.VALUES:
            above = _bracketed(above)
    return beside([above, *divisor])


def _terms(coefficients: list[Piece]) -> list[Piece]:
    """λ² + ☐ λ + ☐ = 0"""
    powers = [f"λ{power}".translate(_POWERS) for power in range(len(coefficients), 1, -1)]
    signs = [_symbol(f"{power} +", 10) for power in [*powers, "λ"]]
    terms = [beside(pair) for pair in zip(signs, coefficients, strict=True)]
    return [*terms, _symbol("= 0", 9)]


def _folded(pieces: list[Piece], room: float) -> Piece:
    lines = runs([piece.width for piece in pieces], room, gap=0)
    return stacked([beside(pieces[line]) for line in lines], gap=HEADING)


def _symbol(text: str, width: float) -> Piece:
    return sign(SignStyle.SYMBOL, text, width, CELL_HEIGHT)


def _drawn(width: float, height: float, *points: Point) -> Piece:
    return Piece(width, height, Page(lines=(points,)))


_BRACKET_WIDTH = 2.5
_FRACTION_BAR = _drawn(5, CELL_HEIGHT, (1.2, CELL_HEIGHT), (3.8, 0))
_ROOT_SIGN = _drawn(5.5, CELL_HEIGHT, (1, 5.4), (1.8, 4.8), (2.8, CELL_HEIGHT), (4.3, 0), (5.5, 0))


def _bracketed(piece: Piece) -> Piece:
    height = piece.height
    left = _drawn(_BRACKET_WIDTH, height, (1.3, 0), (0.2, 0), (0.2, height), (1.3, height))
    right = _drawn(_BRACKET_WIDTH, height, (1.2, 0), (2.3, 0), (2.3, height), (1.2, height))
    return beside([left, piece, right])


def _moved(page: Page, right: float, down: float) -> Page:
    def point(x: float, y: float) -> Point:
        return round(x + right, 2), round(y + down, 2)

    def moved(thing: Placed) -> Placed:
        x, y = point(thing.x, thing.y)
        return replace(thing, x=x, y=y)

    return Page(
        boxes=tuple(moved(box) for box in page.boxes),
        bubbles=tuple(moved(row) for row in page.bubbles),
        spares=tuple(Spare(moved(spare.target), moved(spare.value)) for spare in page.spares),
        signs=tuple(moved(sign) for sign in page.signs),
        lines=tuple(tuple(point(*corner) for corner in line) for line in page.lines),
    )
