"""The geometry of a plot, worked out once for every format. Lengths are points, and y is up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from eigenpaper.notation.blocks import Chart, Line, Point, Scatter
from eigenpaper.notation.tree import MINUS
from eigenpaper.templates.drawing import (
    FONT,
    MARKERS,
    Drawing,
    Label,
    Marker,
    text_width,
)

SMALL, LARGE = (150, 115), (300, 200)
MOST_LABELS = 40  # more would hide the points
GRID, LINK = 0.82, 0.25  # shades of grey


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float
    start: float
    length: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * self.length

    @property
    def end(self) -> float:
        return self.start + self.length

    def ticks(self) -> list[tuple[float, str]]:
        """Round values, written to just the figures that tell them apart."""
        first = math.ceil(self.low / self.step - 1e-9)
        values = [k * self.step for k in range(first, math.floor(self.high / self.step + 1e-9) + 1)]
        size = max(-self.low, self.high)
        last_place = math.floor(math.log10(self.step) + 1e-9)
        figures = math.floor(math.log10(size)) - last_place + 1
        form = f".{max(0, -last_place)}f" if 1e-4 < size < 1e8 else f".{max(1, figures)}g"
        return [(self(value), format(value, form).replace("-", MINUS)) for value in values]


def draw(figure: Scatter | Chart) -> Drawing:
    return _scatter(figure) if isinstance(figure, Scatter) else _chart(figure)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is not under `least`."""
    unit = 10.0 ** math.floor(math.log10(least))
    return next(step * unit for step in (1, 2, 5, 10) if step * unit >= least * (1 - 1e-9))


def _scatter(plot: Scatter) -> Drawing:
    points = [point for series in plot.series for point in series.points]
    many = len(points) > 20 or len(plot.series) > 3
    shown = [*points, *(end for link in plot.links for end in link)]
    x, y = _equal_axes(shown or [(0, 0)], *(LARGE if many else SMALL))
    drawing = Drawing()
    across = x.ticks()
    widest = max(text_width(text) for _, text in across) + 4
    every = math.ceil(widest / (x(x.low + x.step) - x.start))
    drawing.stroke([((at, 0), (at, y.end)) for at, _ in across], 0.3, GRID)
    for at, text in across[::every]:
        drawing.labels.append(Label(text, at, -FONT))
    foot = _frame(drawing, x.end, y, plot, -FONT * 1.5)

    ends = [(line, _across(line, x, y)) for line in plot.lines]
    for line, segment in ends:
        if segment:
            drawing.line(*segment, line.dashed)
    if plot.links:
        drawing.stroke([tuple((x(a), y(b)) for a, b in link) for link in plot.links], 0.5, LINK)
    radius = 2.3 if len(points) < 200 else 1.6 if len(points) < 2000 else 1.0
    named: dict[Point, list[str]] = {}
    legend = []
    for series, marker in zip(plot.series, cycle(MARKERS)):
        places = [(round(x(a), 1), round(y(b), 1)) for a, b in series.points]
        drawing.dot(marker, radius, places)
        for place, text in zip(places, series.labels, strict=False):
            named.setdefault(place, []).append(text)
        if series.name:
            legend.append((series.name, marker))

    area = (x.end, y.end)
    for line, segment in ends:
        if segment and line.name:
            drawing.annotate(line.name, list(_along(*segment)), area, needed=True)
    if len(named) <= MOST_LABELS:
        for place, texts in named.items():
            drawing.annotate(", ".join(texts), [place], area)
    _legend(drawing, legend, x.end, foot - FONT)
    return drawing.cropped()


def _equal_axes(points: Sequence[Point], wide: float, high: float) -> tuple[Axis, Axis]:
    """One scale for both, with a margin, on a plot that is never a sliver."""
    ranges = [(min(values), max(values)) for values in zip(*points, strict=True)]
    spans = [top - bottom for bottom, top in ranges]
    smallest = max(abs(end) for ends in ranges for end in ends) * 1e-9
    unit = max(spans[0] / (wide - 30), spans[1] / (high - 30))  # of the data, to a point
    if unit * wide <= smallest:
        unit = max(smallest * 1e8, 4) / wide
    step = round_step(unit * high / 7)
    axes = []
    for (bottom, top), span, most in zip(ranges, spans, (wide, high), strict=True):
        length = max(span / unit + 30, most * 0.75)
        middle, half = (bottom + top) / 2, length * unit / 2
        axes.append(Axis(middle - half, middle + half, step, 0, length))
    return axes[0], axes[1]


def _across(line: Line, x: Axis, y: Axis) -> tuple[Point, Point] | None:
    """The part of a line inside the frame, ending where its direction points."""
    if not (length := math.hypot(*line.direction)):
        return None
    start = x(line.through[0]), y(line.through[1])
    dx, dy = (part / length for part in line.direction)
    enter, leave = -math.inf, math.inf
    for at, slope, end in zip(start, (dx, dy), (x.end, y.end), strict=True):
        if abs(slope) > 1e-9:
            near, far = sorted((-at / slope, (end - at) / slope))
            enter, leave = max(enter, near), min(leave, far)
        elif not 0 <= at <= end:
            return None
    first, last = ((start[0] + t * dx, start[1] + t * dy) for t in (enter, leave))
    return (first, last) if enter < leave else None


def _along(start: Point, end: Point) -> Iterator[Point]:
    for t in (0.94, 0.88, 0.06, 0.12, 0.8, 0.2):
        yield start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])


def _legend(drawing: Drawing, entries: list[tuple[str, Marker]], wide: float, y: float) -> None:
    x = 0.0
    for name, marker in entries:
        label = Label.within(name, wide - 10, 0, 0)
        if x and x + label.width + 10 > wide:
            x, y = 0, y - FONT * 1.4
        drawing.dot(marker, 2.3, [(x + 3, y)])
        drawing.labels.append(Label(label.text, x + 9 + label.width / 2, y))
        x += label.width + 20


def _chart(chart: Chart) -> Drawing:
    count = max(len(chart.values), 1)
    wide = min(max(SMALL[0], 26 * count), 380)
    slot = wide / count
    bottom, top = min((0, *chart.values)), max((0, *chart.values))
    span = (top - bottom) or 1
    counts = all(value % 1 == 0 for value in chart.values)
    y = Axis(bottom, bottom + span * 1.14, max(round_step(span / 5), counts), 0, 100)
    places = [(slot * (index + 0.5), y(value)) for index, value in enumerate(chart.values)]

    drawing = Drawing()
    names = [Label.within(name, 80, 0, 0) for name in chart.names]
    widest = max((name.width for name in names), default=0)
    turned = widest > slot - 2
    depth = widest if turned else FONT
    for name, (at, _) in list(zip(names, places, strict=True))[:: math.ceil(FONT / slot)]:
        drawing.labels.append(
            Label(name.text, at, -4 - (name.width if turned else FONT) / 2, turned)
        )
    _frame(drawing, wide, y, chart, -4 - depth)
    if chart.bars:
        half = min(slot * 0.32, 14)
        drawing.stroke([((at, y(0)), (at, to)) for at, to in places], 2 * half, 0.7)
        sides = ((-half, 0), (-half, 1), (half, 1), (half, 0))
        drawing.stroke(
            [tuple((at + dx, to if up else y(0)) for dx, up in sides) for at, to in places], 0.5
        )
    else:
        drawing.stroke([tuple(places)], 0.8)
        drawing.dot(MARKERS[0], min(2.3, slot / 3), places)
    return drawing.cropped()


def _frame(drawing: Drawing, wide: float, y: Axis, figure: Scatter | Chart, foot: float) -> float:
    """Draw the box, the upright scale and both titles. Returns the height of the lowest ink."""
    ticks = y.ticks()
    drawing.stroke([((0, at), (wide, at)) for at, _ in ticks], 0.3, GRID)
    drawing.stroke([((0, 0), (wide, 0), (wide, y.end), (0, y.end), (0, 0))], 0.5)
    drawing.labels += [Label(text, -3 - text_width(text) / 2, at) for at, text in ticks]
    left = -3 - max(text_width(text) for _, text in ticks) - FONT
    drawing.labels += [
        Label.within(figure.x_label, wide + 30, wide / 2, foot - FONT * 0.8),
        Label.within(figure.y_label, y.end + 50, left, y.end / 2, turned=True),
    ]
    return foot - FONT * 1.4
