"""Cutting the writing in a box into characters.

A minus and a point are told by their shape, and an empty box by its lack of ink. Only the digits
go to the recogniser, which would find one in anything.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from eigenpaper.intake.photographs.flattening import (
    MARGIN,
    SCALE,
    Ink,
    Match,
    cut_out,
    printed_lines,
)
from eigenpaper.sheet_plan import CELL_HEIGHT, CELL_WIDTH, Box
from eigenpaper.sheet_reading import Doubt

DIGIT = "#"

_FAR = 7  # pixels from a printed line, past which none of it shows
_LEAST_INK = 0.11  # darkness that is more than the grain of the paper
_CLEAR_INK = 0.22

# In millimetres.
_SMALLEST_DIGIT = 2.2
_SHORTEST_STRIKE = 4.2
_LARGEST_POINT = 1.5
_SMALLEST_POINT = 0.45
_SMALLEST_POINT_AREA = 0.11  # of ink as dark as the digits; a speck of toner has less


@dataclass(frozen=True)
class Writing:
    pattern: str = ""  # such as -#.##
    digits: list[Ink] = field(default_factory=list)  # a picture of each
    doubt: Doubt | None = None


@dataclass(frozen=True)
class _Shape:
    """Ink that belongs together, and its bounds in millimetres from the corner of the box."""

    ink: Ink
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, ink: Ink) -> "_Shape":
        x, y, width, height = cv2.boundingRect((ink > 0).astype(np.uint8))
        return cls(ink, (x - MARGIN) / SCALE, (y - MARGIN) / SCALE, width / SCALE, height / SCALE)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def level(self) -> float:
        """From 0 at the top of the box to 1 at the bottom."""
        return (self.top + self.height / 2) / CELL_HEIGHT

    @property
    def cell(self) -> int:
        return int((self.left + self.width / 2) // CELL_WIDTH)

    @property
    def is_tall(self) -> bool:
        return self.height >= _SMALLEST_DIGIT and self.height > 0.55 * self.width

    @property
    def is_dot(self) -> bool:
        return max(self.width, self.height) <= _LARGEST_POINT

    @property
    def character(self) -> str:
        if self.is_tall:
            return DIGIT
        if self.is_dot:
            return "."
        return "-" if self.width >= 1.6 * self.height else "?"

    def picture(self) -> Ink:
        x, y, width, height = cv2.boundingRect((self.ink > 0).astype(np.uint8))
        return self.ink[y : y + height, x : x + width]


def cut_up(ink: Ink, box: Box, match: Match) -> Writing:
    written = _without_lines(cut_out(ink, box, MARGIN, match), box)
    # The pen's darkness is judged without dots: a speck of toner is far darker than a pencil.
    lines = [stroke.ink for stroke in _strokes(written, _LEAST_INK, box) if not stroke.is_dot]
    darkest = max((float(cv2.blur(line, (2, 2)).max()) for line in lines), default=0)
    strokes = _strokes(written, max(_LEAST_INK, 0.35 * darkest), box)
    if all(stroke.is_dot for stroke in strokes):
        return Writing()
    if any(stroke.width > 1.1 * CELL_WIDTH for stroke in strokes):
        return Writing(doubt=Doubt.STRUCK)
    shapes = _without_specks(_characters(strokes), darkest)
    pattern = "".join(shape.character for shape in shapes)
    digits = [shape.picture() for shape in shapes if shape.is_tall]
    if darkest < _CLEAR_INK:
        return Writing(pattern, digits, Doubt.FAINT)
    return Writing(pattern, digits, None if _is_orderly(shapes) else Doubt.UNCLEAR)


def is_barred(digit: Ink) -> bool:
    """Whether a straight line crosses the middle of a digit from side to side, as a strike does."""
    height, width = digit.shape
    if width < _SHORTEST_STRIKE * SCALE:
        return False
    columns = np.arange(width)
    levels = np.arange(round(0.25 * height), round(0.75 * height))[:, None]
    for slope in np.linspace(-0.4, 0.4, 9):
        rows = np.rint(levels + slope * (columns - width / 2)).astype(int).clip(0, height - 1)
        if (digit[rows, columns] > 0).mean(axis=1).max() >= 0.92:
            return True
    return False


def _without_lines(ink: Ink, box: Box) -> Ink:
    """Wipe out the printed lines, and mend the strokes that ran across them.

    A copier and a lens spread each line. The usual darkness at each distance from the lines is
    taken away, with a pixel's allowance.
    """
    distance = _distance_from_lines(box)
    usual = np.array([np.median(ink[distance == step]) for step in range(_FAR + 1)], np.float32)
    on_line = distance <= 1
    wiped = np.maximum(0, ink - usual[np.maximum(distance - 1, 0)]) * ~on_line
    mended = np.where(
        on_line, cv2.morphologyEx(wiped, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8)), wiped
    )
    return np.pad(mended[MARGIN:-MARGIN, MARGIN:-MARGIN], MARGIN)


@lru_cache(maxsize=1024)
def _distance_from_lines(box: Box) -> NDArray[np.int8]:
    """In whole pixels, up to `_FAR`."""
    lines = printed_lines(box)
    paper = (lines < 0.6 * lines.max()).astype(np.uint8)
    distance = cv2.distanceTransform(paper, cv2.DIST_L2, 3)
    return np.array(distance.round().clip(max=_FAR), np.int8)


def _strokes(ink: Ink, threshold: float, box: Box) -> list[_Shape]:
    """Each connected patch of ink, from left to right. One that hugs a line is part of the line."""
    labels = cv2.connectedComponents((ink > threshold).astype(np.uint8))[1]
    clear_of_lines = np.unique(labels[_distance_from_lines(box) > 3])
    strokes = [_Shape.of(ink * (labels == label)) for label in clear_of_lines if label]
    large = [stroke for stroke in strokes if max(stroke.width, stroke.height) >= _SMALLEST_POINT]
    return sorted(large, key=lambda stroke: stroke.left)


def _characters(strokes: list[_Shape]) -> list[_Shape]:
    shapes: list[_Shape] = []
    for stroke in strokes:
        if shapes and _belong_together(shapes[-1], stroke):
            shapes[-1] = _Shape.of(shapes[-1].ink + stroke.ink)
        else:
            shapes.append(stroke)
    return shapes


def _belong_together(first: _Shape, second: _Shape) -> bool:
    """A digit may be in several strokes: one over another, or the cap beside a 5."""
    overlap = min(first.right, second.right) - second.left
    if overlap >= 0.3 * min(first.width, second.width):
        return True
    is_cap = first.is_tall and not second.is_tall and second.top < first.top + first.height / 3
    return is_cap and overlap > -1


def _without_specks(shapes: list[_Shape], darkest: float) -> list[_Shape]:
    digit_cells = {shape.cell for shape in shapes if shape.is_tall}

    def is_point(dot: _Shape) -> bool:
        """It is not high, a digit follows it closely, and it has a cell or a digit before it."""
        before = {shape.cell for shape in shapes if shape.is_tall and shape.left < dot.left}
        after = digit_cells - before
        has_place = bool(before) or dot.cell not in digit_cells
        is_firm = dot.ink.sum() >= _SMALLEST_POINT_AREA * SCALE**2 * darkest
        return is_firm and dot.level > 0.35 and has_place and bool(after & {dot.cell, dot.cell + 1})

    return [shape for shape in shapes if not shape.is_dot or is_point(shape)]


def _is_orderly(shapes: list[_Shape]) -> bool:
    """Is there one character to a cell, with none skipped? If not, one may be lost or split."""
    one_each = all(after.cell == shape.cell + 1 for shape, after in pairwise(shapes))
    return one_each and all(shape.width < CELL_WIDTH for shape in shapes)
