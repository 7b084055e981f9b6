"""How wide text and tables are, and how a table is made to fit."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from eigenpaper.notation.blocks import Literal, Span, Spans, Strong, Table
from eigenpaper.notation.writers.breaking import pieces, width
from eigenpaper.notation.writers.characters import ems
from eigenpaper.notation.writers.writer import is_tall

PADDING = 1.1  # ems, for both sides of a cell
SMALLEST = 0.8  # of the type size, before a table is cut into several
_LONGEST_WORD = 13

# The least width that a cell can wrap to, and its width on one line.
Extent = Callable[[Spans], tuple[float, float]]


class Fitted(NamedTuple):
    table: Table
    widths: list[float]  # in ems of the page's type
    scale: float
    rooms: list[float]  # inside the cells, in ems of the table's type

    @property
    def single_lines(self) -> bool:
        """Whether every cell is sure to be one line of ordinary height."""
        rows = (self.table.header, *self.table.rows)
        return all(
            _one_line_width(cell) <= room + PADDING
            for row in rows
            for cell, room in zip(row, self.rooms, strict=False)
        )


@lru_cache(maxsize=4096)
def _one_line_width(cell: Spans) -> float:
    """Infinite for a cell that no line of ordinary height can hold."""
    return _extent(cell)[1] if all(map(_is_low, cell)) else math.inf


def _is_low(span: Span) -> bool:
    if isinstance(span, str):
        return span.isascii()  # Indian scripts stack their signs above and below
    return not isinstance(span, Strong | Literal) and not is_tall(span)


@lru_cache(maxsize=4096)
def spans_width(spans: Spans) -> float:
    return sum(map(_span_width, spans))


def _span_width(span: Span) -> float:
    if isinstance(span, str):
        return ems(span)
    if isinstance(span, Strong):
        return ems(span.text) * 1.1
    return 0.56 * len(span.text) if isinstance(span, Literal) else width(span)


@lru_cache(maxsize=4096)
def _extent(cell: Spans) -> tuple[float, float]:
    unbroken = [0.0]
    for span in cell:
        if isinstance(span, str | Strong | Literal):
            words = (span if isinstance(span, str) else span.text).split()
            unbroken += (min(ems(word) * 1.15, _LONGEST_WORD) for word in words)
        else:
            unbroken += map(width, pieces(span, _LONGEST_WORD))
    return max(unbroken) + PADDING, max(*unbroken, spans_width(cell) * 1.08, 1.4) + PADDING


def fit(
    table: Table, room: float, extent: Extent = _extent, smallest: float = SMALLEST
) -> Iterator[Fitted]:
    """Wrap the cells; if that is not enough, use smaller type; failing that, cut it into several.

    Each piece of a cut table repeats the first column, which names the rows.
    """
    rows = [row for row in (table.header, *table.rows) if row]
    extents = [list(map(extent, column)) for column in zip(*rows, strict=True)]
    least = [max(low for low, _ in column) for column in extents]
    most = [max(high for _, high in column) for column in extents]
    for chosen in _groups(least, room / smallest):
        lows, highs = [least[i] for i in chosen], [most[i] for i in chosen]
        scale = min(1, room / sum(lows))
        widths = _shared(lows, highs, room / scale, table.prose)
        header, *body = (
            tuple(row[i] for i in chosen if row) for row in (table.header, *table.rows)
        )
        part = Table(header, tuple(body), table.prose)
        yield Fitted(part, [w * scale for w in widths], scale, [w - PADDING + 0.01 for w in widths])


def _groups(widths: Sequence[float], room: float) -> Iterator[list[int]]:
    chosen = [0]
    for index in range(1, len(widths)):
        if len(chosen) > 1 and sum(widths[i] for i in chosen) + widths[index] > room:
            yield chosen
            chosen = [0]
        chosen.append(index)
    if widths:
        yield chosen


def _shared(least: list[float], most: list[float], room: float, fill: bool) -> list[float]:
    if sum(most) <= room:
        return [high * room / sum(most) for high in most] if fill else most
    # Narrow columns are satisfied first, so that only the sentences wrap.
    widths, spare = least.copy(), room - sum(least)
    order = sorted(range(len(most)), key=lambda i: most[i] - least[i])
    for done, index in enumerate(order):
        extra = min(most[index] - least[index], spare / (len(order) - done))
        widths[index] += extra
        spare -= extra
    return widths
