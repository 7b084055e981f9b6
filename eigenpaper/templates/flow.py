"""Nested blocks as a flat run of rows, which is how Typst, Word and LaTeX lay out pages best.

Every choice that the three share is made here: indents, line breaks in formulas, column widths, and
which rows stay together. Lengths are ems, from the left margin.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, assert_never

from eigenpaper.notation.blocks import (
    Beside,
    Block,
    Blocks,
    Chart,
    Choices,
    Code,
    Fold,
    Formulas,
    Heading,
    Item,
    Masthead,
    Paragraph,
    Scatter,
    Space,
    Table,
)
from eigenpaper.notation.tree import Node, Text
from eigenpaper.notation.writers.breaking import aligned, side_by_side, width
from eigenpaper.notation.writers.characters import ems
from eigenpaper.templates.figures import draw
from eigenpaper.templates.fitting import fit, spans_width

GAP = 2  # between formulas on a line, and between blocks and what stands beside them
INSET = 1  # of displayed formulas
SHORT_PARAGRAPH = 4  # lines
SHORT_SPACE = 24  # lines
SHORT_TABLE = 14  # rows; a longer table may run on to the next page, under its header again


@dataclass(frozen=True)
class Page:
    """A4 in points. The marks stand in the right margin."""

    size: int = 10  # of the type
    maths: float = 1  # the size of formulas against the type
    left: int = 42
    right: int = 56
    top: int = 36
    bottom: int = 45
    marks: int = 26
    width: int = 595 - left - right

    @property
    def room(self) -> float:
        return self.width / self.size


@dataclass(slots=True)
class Row:
    kind: str  # the name of the macro that lays it out
    body: Any
    indent: float
    room: float
    labels: list[tuple[str, float]] = field(default_factory=list)  # with widths; they end at indent
    marks: str = ""
    keep: bool = False  # on the page of the next row
    opens: bool = False  # starts a question, and has more space above it

    @property
    def outdent(self) -> float:
        return sum(wide for _, wide in self.labels)

    @property
    def whole(self) -> bool:
        """Whether it is short enough never to need a page break inside it."""
        if self.kind == "paragraph":
            return spans_width(self.body.spans) < SHORT_PARAGRAPH * self.room
        if self.kind == "table":
            return len(self.body.table.rows) <= SHORT_TABLE
        if self.kind == "space":
            return bool(self.body.lines <= SHORT_SPACE)
        return self.kind != "code"


@dataclass(frozen=True)
class Display:
    """One line of displayed formulas."""

    items: list[Node]
    under: Node | None = None  # a continued line is indented by the width of this
    scale: float = 1

    @property
    def hang(self) -> float:
        return width(self.under) if self.under else 0

    def joined(self) -> Node:
        gap = Text("\u2003" * GAP)
        return side_by_side(*[part for item in self.items for part in (gap, item)][1:])


def flow(blocks: Blocks, page: Page, indent: float = 0, room: float | None = None) -> list[Row]:
    room = page.room if room is None else room
    hang = hanging(blocks)
    rows: list[Row] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if isinstance(block, Item):
            found = _item(block, page, indent, room, hang if block.label else 0)
        else:
            found = list(_rows(block, page, indent, room))
        if rows and _belong_together(before, block):
            rows[-1].keep = True
        rows += found
    return rows


def hanging(blocks: Blocks) -> float:
    """The width of the labels' column, which neighbouring items share."""
    return _hanging(tuple([block.label for block in blocks if isinstance(block, Item)]))


@lru_cache(maxsize=1024)
def _hanging(labels: tuple[str, ...]) -> float:
    return round(min(max(map(ems, labels), default=0) * 1.1 + 0.6, 9), 1)


def centres(facts: tuple[str, ...], room: float) -> list[float]:
    """Where the middle of each fact stands, when they are spread with equal gaps between them."""
    widths = list(map(ems, facts))
    gap = (room - sum(widths)) / (len(facts) - 1)
    return [sum(widths[:index]) + index * gap + wide / 2 for index, wide in enumerate(widths)]


def choice_columns(choices: Choices, room: float) -> int:
    widest = max(map(spans_width, choices.options), default=0) + max(map(ems, choices.letters))
    return next((count for count in (4, 2) if (widest + 1.6) * count <= room), 1)


def _belong_together(before: Block | None, block: Block) -> bool:
    """A figure and its caption, two alternatives, or a line and what it leads in to."""
    if isinstance(block, Paragraph):
        return block.aside and isinstance(before, Scatter | Chart)
    if isinstance(block, Heading):
        return block.joins
    return isinstance(before, Paragraph) and not isinstance(block, Masthead | Fold)


def _item(item: Item, page: Page, indent: float, room: float, hang: float) -> list[Row]:
    rows = flow(item.blocks, page, indent + hang, room - hang)
    first = rows[0] if rows else None
    while first and first.kind == "beside":
        first = first.body[0][0]
    hangs = first and first.kind in ("paragraph", "display", "choices")
    in_line = first and abs(first.indent - first.outdent - indent - hang) < 0.01
    if not first or (item.marks and first.marks) or (item.label and not (hangs and in_line)):
        first = Row("paragraph", Paragraph(()), indent + hang, room - hang, keep=bool(rows))
        rows.insert(0, first)
    if item.label:
        first.labels.insert(0, (item.label, hang))
        rows[0].opens = not indent and not getattr(first.body, "aside", False)
        rows[0].keep |= len(rows) > 1 and rows[0].kind == "paragraph"
    first.marks = item.marks or first.marks
    if item.whole:
        for row in rows[:-1]:
            row.keep = True
    return rows


def _rows(block: Block, page: Page, indent: float, room: float) -> Iterator[Row]:
    match block:
        case Paragraph():
            yield Row("paragraph", block, indent, room)
        case Formulas(items):
            lines = list(_displays(items, (room - INSET) / page.maths))
            for line, following in zip(lines, (*lines[1:], None), strict=False):
                runs_on = bool(following and following.under)
                yield Row("display", line, indent, room, keep=runs_on)
        case Item():
            yield from flow((block,), page, indent, room)
        case Heading():
            yield Row("heading", block, indent, room, keep=True)
        case Table():
            for fitted in fit(block, room):
                yield Row("table", fitted, indent, room)
        case Scatter() | Chart():
            yield Row("figure", (draw(block), block.alt), indent, room)
        case Choices():
            yield from _choices(block, page, indent, room)
        case Beside():
            yield from _beside(block, page, indent, room)
        case Fold(summary, blocks):
            yield Row("heading", Heading(summary, 2), indent, room, keep=True)
            yield from flow(blocks, page, indent, room)
        case Code() | Space() | Masthead():
            yield Row(type(block).__name__.lower(), block, indent, room)
        case _:
            assert_never(block)


def _displays(items: tuple[Node, ...], room: float) -> Iterator[Display]:
    line: list[Node] = []
    used = 0.0
    for item in items:
        wide = width(item)
        if line and used + wide > room:
            yield Display(line)
            line, used = [], 0
        if wide <= room:
            line.append(item)
            used += wide + GAP
            continue
        for under, part in aligned(item, room):
            needed = width(part) + (width(under) if under else 0)
            yield Display([part], under, 1 if needed <= room + 0.5 else 0.95 * room / needed)
    if line:
        yield Display(line)


def _choices(choices: Choices, page: Page, indent: float, room: float) -> list[Row]:
    options = list(zip(choices.letters, choices.options, strict=True))
    if (count := choice_columns(choices, room)) == 1:
        items = tuple(Item(letter, (Paragraph(option),)) for letter, option in options)
        rows = flow(items, page, indent, room)
    else:
        lines = (options[at : at + count] for at in range(0, len(options), count))
        rows = [Row("choices", (line, room / count), indent, room) for line in lines]
    for row in rows[:-1]:
        row.keep = True
    return rows


def _beside(beside: Beside, page: Page, indent: float, room: float) -> list[Row]:
    side = list(_rows(beside.side, page, 0, room))
    wide = _natural_width(side, page)
    left = room - wide - GAP / 2
    if not beside.blocks or left < room * 0.4 or _is_taller_beside(beside, left, room):
        return flow((*beside.blocks, beside.side), page, indent, room)
    side[0].room = wide
    return [Row("beside", (flow(beside.blocks, page, indent, left), side), indent, room)]


def _is_taller_beside(beside: Beside, left: float, room: float) -> bool:
    """Whether a narrow column would cost the text more lines than its table takes."""
    if not isinstance(beside.side, Table):
        return False
    text = sum(spans_width(block.spans) for block in beside.blocks if isinstance(block, Paragraph))
    return text / left - text / room > len(beside.side.rows) + 2


def _natural_width(rows: list[Row], page: Page) -> float:
    if [row.kind for row in rows] == ["figure"]:
        return float(rows[0].body[0].width / page.size)
    if [row.kind for row in rows] == ["table"] and len(rows[0].body.table.rows) <= SHORT_TABLE:
        return float(sum(rows[0].body.widths))
    return page.room
