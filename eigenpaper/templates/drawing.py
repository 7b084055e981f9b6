"""A black-and-white picture, made of the three things that every format can draw."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from eigenpaper.notation.blocks import Point
from eigenpaper.notation.writers.characters import ems, printable

FONT = 8
Run = tuple[Point, ...]
Box = tuple[float, float, float, float]  # left, bottom, right, top

_AROUND = ((1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0))


class Marker(NamedTuple):
    corners: Run  # for a radius of 1; a circle has none
    filled: bool


_OUTLINES: tuple[Run, ...] = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((-1.2, -0.8), (1.2, -0.8), (0, 1.3)),
    ((-1.3, 0), (0, -1.3), (1.3, 0), (0, 1.3)),
    ((-1.2, 0.8), (1.2, 0.8), (0, -1.3)),
)
_CROSSES: tuple[Run, ...] = (
    ((-1.1, -1.1), (1.1, 1.1), (0, 0), (-1.1, 1.1), (1.1, -1.1), (0, 0)),
    ((-1.4, 0), (1.4, 0), (0, 0), (0, 1.4), (0, -1.4), (0, 0)),
)
# Neighbours differ in both shape and fill, which survives a photocopier.
_SHAPES = [Marker(outline, index % 2 == 0) for index, outline in enumerate(_OUTLINES * 2)]
_STROKES = [Marker(cross, False) for cross in _CROSSES]
MARKERS = (*_SHAPES[:2], _STROKES[0], *_SHAPES[2:], _STROKES[1])


class Stroke(NamedTuple):
    runs: Sequence[Run]
    weight: float
    shade: float  # 0 is black and 1 is white


class Dots(NamedTuple):
    corners: Run
    filled: bool
    radius: float
    places: Sequence[Point]


class Label(NamedTuple):
    """Text centred on a point, and if `turned` read from below."""

    text: str
    x: float
    y: float
    turned: bool = False

    @classmethod
    def within(cls, text: str, room: float, x: float, y: float, turned: bool = False) -> Self:
        text = printable(text)
        if text_width(text) > room:
            text = text[: int(len(text) * room / text_width(text)) - 2] + "…"
        return cls(text, x, y, turned)

    @property
    def width(self) -> float:
        return text_width(self.text)

    @property
    def box(self) -> Box:
        text, x, y, turned = self
        dx, dy = (FONT * 0.55, text_width(text) / 2)[:: 1 if turned else -1]
        return x - dx, y - dy, x + dx, y + dy


@dataclass
class Drawing:
    strokes: list[Stroke] = field(default_factory=list)
    dots: list[Dots] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    lines: list[tuple[Point, Point]] = field(default_factory=list)  # which annotations avoid
    taken: list[Box] = field(default_factory=list)  # by annotations
    left: float = 0
    bottom: float = 0
    width: float = 0
    height: float = 0

    def stroke(self, runs: Iterable[Run], weight: float, shade: float = 0) -> None:
        self.strokes.append(Stroke([run for run in runs if len(run) > 1], weight, shade))

    def line(self, start: Point, end: Point, dashed: bool) -> None:
        self.stroke(_dashes(start, end) if dashed else [(start, end)], 0.8)
        self.lines.append((start, end))

    def dot(self, marker: Marker, radius: float, places: Iterable[Point]) -> None:
        corners = tuple(_rounded(x * radius, y * radius) for x, y in marker.corners)
        apart = dict.fromkeys(_rounded(*place) for place in places)
        self.dots.append(Dots(corners, marker.filled, radius, list(apart)))

    def annotate(self, text: str, near: list[Point], area: Point, needed: bool = False) -> None:
        """Put `text` in the clearest place beside one of the points, or nowhere if all are full."""
        label = Label.within(text, area[0] / 2, 0, 0)
        best, least = label, math.inf
        for (x, y), (dx, dy) in ((point, way) for point in near for way in _AROUND):
            gap = 2 if dx and dy else 3.5
            option = Label(
                label.text, x + dx * (label.width / 2 + gap), y + dy * (FONT * 0.55 + gap)
            )
            if (clash := self._clash(option.box, area, (x, y))) < least:
                best, least = option, clash
            if not least:
                break
        if needed or least < 10:
            self.labels.append(best)
            self.taken.append(best.box)

    def _clash(self, box: Box, area: Point, own: Point) -> float:
        """Crossing a line costs 1, seeming to name another point 2, and covering anything 10."""
        left, bottom, right, top = box
        if left < 0 or bottom < 0 or right > area[0] or top > area[1]:
            return 1e6
        cost = 10 * sum(_overlap(box, taken) for taken in self.taken)
        for x, y in (place for dots in self.dots for place in dots.places if place != own):
            apart = max(left - x, x - right, bottom - y, y - top)
            cost += 10 if apart < 1.9 else 2 * (apart < 6)
        return cost + any(_crosses(box, *line) for line in self.lines)

    def cropped(self) -> Self:
        """With its bounds set to what has been drawn."""
        corners = [point for stroke in self.strokes for run in stroke.runs for point in run]
        for label in self.labels:
            box = label.box
            corners += box[:2], box[2:]
        xs, ys = zip(*corners, strict=True)
        left, bottom = math.floor(min(xs) - 2), math.floor(min(ys) - 2)
        width, height = math.ceil(max(xs) + 2 - left), math.ceil(max(ys) + 2 - bottom)
        return replace(self, left=left, bottom=bottom, width=width, height=height)


def text_width(text: str) -> float:
    return ems(text) * FONT


def _dashes(start: Point, end: Point) -> list[Run]:
    count = max(1, round(math.dist(start, end) / 5))

    def at(t: float) -> Point:
        return start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])

    return [(at(index / count), at((index + 0.6) / count)) for index in range(count)]


def _rounded(x: float, y: float) -> Point:
    return round(x, 1), round(y, 1)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _crosses(box: Box, start: Point, end: Point) -> bool:
    (x0, y0), (x1, y1) = start, end
    if not _overlap(box, (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))):
        return False
    sides = {(x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for x in box[::2] for y in box[1::2]}
    return len(sides) == 2
