"""Plain text for a terminal, with no escape codes, so that it reads the same when piped."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import assert_never

from eigenpaper.notation.blocks import (
    Beside,
    Block,
    Blocks,
    Chart,
    Choices,
    Code,
    Document,
    Fold,
    Formulas,
    Heading,
    Item,
    Literal,
    Masthead,
    Paragraph,
    Scatter,
    Space,
    Spans,
    Strong,
    Table,
)
from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.breaking import aligned, pieces
from eigenpaper.notation.writers.characters import columns, printable
from eigenpaper.notation.writers.terminal import Box, beside, terminal
from eigenpaper.templates.fitting import fit
from eigenpaper.templates.pageless import pageless

WIDTH = 79  # a Windows console adds a blank line after a full one of 80
_MARKS = 6
_WORD = re.compile(r" +|[^ ]{1,30}")


def write(document: Document, width: int = WIDTH) -> bytes:
    booklets = (text(booklet.blocks, width) for booklet in document.booklets)
    return "\n\n".join(booklets).encode()


def text(blocks: Blocks, width: int = WIDTH) -> str:
    blocks = pageless(blocks)
    room = width - _MARKS if _has_marks(blocks) else width
    return "".join(line.rstrip() + "\n" for line in _stacked(blocks, room))


def _has_marks(blocks: Blocks) -> bool:
    return any(
        (isinstance(block, Item) and block.marks) or _has_marks(block.blocks)
        for block in blocks
        if isinstance(block, Item | Beside | Fold)
    )


def _stacked(blocks: Blocks, room: int) -> list[str]:
    labels = [columns(block.label) for block in blocks if isinstance(block, Item)]
    lines: list[str] = []
    for block in blocks:
        if found := _lines(block, room, max(labels, default=0) + 1):
            lines += ["", *found] if lines else found
    return lines


def _lines(block: Block, room: int, hang: int) -> list[str]:
    match block:
        case Paragraph(spans):
            return _wrapped(spans, room)
        case Heading(spans, level):
            lines = _wrapped(spans, room)
            return [*lines, ("=" if level == 1 else "-") * max(map(columns, lines))]
        case Formulas(items):
            return ["  " + line for line in _formulas(items, room - 2)]
        case Table():
            return list(_tables(block, room))[1:]
        case Code(code):
            return ["    " + printable(line) for line in code.expandtabs(4).splitlines()]
        case Scatter(alt) | Chart(alt):
            return _wrapped((f"[{alt}]",), room)
        case Choices(letters, options):
            listed = (Item(a, (Paragraph(b),)) for a, b in zip(letters, options, strict=True))
            return [line for item in listed for line in _item(item, room, columns(item.label) + 1)]
        case Item():
            return _item(block, room, hang if block.label else 0)
        case Beside(blocks, side):
            return _stacked((*blocks, side), room)
        case Fold(summary, blocks):
            return _stacked((Heading(summary, 2), *blocks), room)
        case Space():
            return []
        case Masthead(title, above, below, facts, fields):
            blanks = tuple(f"{caption} {value or '_' * 14}" for caption, value in fields)
            rows = filter(None, (above, title, below, *map("    ".join, (*facts, blanks))))
            return [*(line for row in rows for line in _wrapped((row,), room)), "=" * room]
        case _:
            assert_never(block)


def _item(item: Item, room: int, hang: int) -> list[str]:
    lines = _stacked(item.blocks, room - hang) or [""]
    if item.marks and columns(lines[0]) > room - hang:
        lines.insert(0, "")
    first = _padded(printable(item.label), hang) + lines[0]
    if item.marks:
        first = _padded(first, room) + f"[{printable(item.marks)}]".rjust(_MARKS)
    return [first, *(" " * hang + line for line in lines[1:])]


def _ruler(node: Node) -> int:
    return terminal(node).width


def _formulas(items: Iterable[Node], room: int) -> Iterator[str]:
    rows: list[Box] = []
    for item in items:
        box = terminal(item)
        if rows and rows[-1].width + 4 + box.width <= room:
            rows[-1] = beside((rows[-1], "    ", box))
        else:
            lines = aligned(item, room, _ruler)
            rows += (beside((" " * (_ruler(a) if a else 0), terminal(b))) for a, b in lines)
    return _spaced(rows)


def _spaced(rows: list[Box]) -> Iterator[str]:
    for before, row in zip((None, *rows), rows, strict=False):
        if before and len(before.lines) > 1 and len(row.lines) > 1:
            yield ""
        yield from row.lines


def _words(spans: Spans, room: int) -> Iterator[Box]:
    """The runs between spaces, and the pieces of long formulas."""
    for span in spans:
        if isinstance(span, str | Strong | Literal):
            words = _WORD.findall(printable(span if isinstance(span, str) else span.text))
            yield from (Box((word,)) for word in words)
        else:
            yield from map(terminal, pieces(span, room, _ruler))


def _wrapped(spans: Spans, room: int) -> list[str]:
    rows: list[list[Box]] = [[]]
    used = 0
    for word in _words(spans, room):
        blank = word.lines[0].isspace() and len(word.lines) == 1
        if used and not blank and used + word.width > room:
            # A full stop or a comma takes the word before it along.
            carried = [rows[-1].pop()] if word.lines[0] in ".,;:" and len(rows[-1]) > 1 else []
            rows.append(carried)
            used = sum(box.width for box in carried)
        rows[-1].append(word)
        used += word.width
    return [line.rstrip() for line in _spaced(list(map(beside, rows)))]


def _tables(table: Table, room: int) -> Iterator[str]:
    def extent(cell: Spans) -> tuple[float, float]:
        least = max((word.width for word in _words(cell, 20)), default=0)
        return least + 2, max(least, sum(word.width for word in _words(cell, room))) + 2

    for part, widths, *_ in fit(table, room + 2, extent, smallest=1):
        wides = [int(wide) - 2 for wide in widths]
        yield ""
        if part.header:
            yield from _row(part.header, wides, table.prose)
            yield "  ".join("-" * wide for wide in wides)
        for row in part.rows:
            yield from _row(row, wides, table.prose)


def _row(cells: tuple[Spans, ...], widths: list[int], prose: bool) -> Iterator[str]:
    wrapped = (_wrapped(cell, wide) for cell, wide in zip(cells, widths, strict=True))
    for line in zip_longest(*wrapped, fillvalue=""):
        yield "  ".join(
            _padded(cell, wide) if prose or not index else " " * (wide - columns(cell)) + cell
            for index, (cell, wide) in enumerate(zip(line, widths, strict=True))
        )


def _padded(line: str, width: int) -> str:
    return line + " " * (width - columns(line))
