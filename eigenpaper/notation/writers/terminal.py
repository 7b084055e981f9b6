"""A formula as plain text, but with each matrix on several aligned lines."""

from collections.abc import Sequence
from typing import NamedTuple

from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
    Node,
    Product,
    Quotient,
    Relation,
    Signed,
    Sum,
)
from eigenpaper.notation.writers.characters import columns, printable
from eigenpaper.notation.writers.plain import plain, spaced
from eigenpaper.notation.writers.writer import split_signs


class Box(NamedTuple):
    """Lines of one width, one of which is level with the text around them."""

    lines: tuple[str, ...]
    baseline: int = 0

    @property
    def width(self) -> int:
        return columns(self.lines[0])


def beside(parts: Sequence[Box | str]) -> Box:
    boxes = [Box((part,)) if isinstance(part, str) else part for part in parts or ("",)]
    above = max(box.baseline for box in boxes)
    below = max(len(box.lines) - box.baseline for box in boxes)

    def line(box: Box, index: int) -> str:
        index += box.baseline
        return box.lines[index] if 0 <= index < len(box.lines) else " " * box.width

    return Box(tuple("".join(line(b, i) for b in boxes) for i in range(-above, below)), above)


def terminal(node: Node) -> Box:
    match node:
        case Grid(rows, brackets):
            return _grid([[printable(plain(cell)) for cell in row] for row in rows], brackets)
        case Relation(sides, signs):
            return _joined(sides, [sign and spaced(sign) for sign in signs])
        case _ if not _holds_grid(node):
            return Box((printable(plain(node)),))
        case Product(factors, sign):
            factors = tuple(Group(f) if isinstance(f, Quotient) else f for f in factors)
            return _joined(factors, [f" {sign} " if sign else " "] * (len(factors) - 1))
        case Sum(terms):
            return terminal(Relation(*split_signs(terms)))
        case Signed(sign, body):
            return beside((sign, terminal(body)))
        case Group(body, brackets):
            return beside((brackets[0], terminal(body), brackets[1]))
        case Listing(items, brackets):
            return beside((brackets[:1], _joined(items, [", "] * (len(items) - 1)), brackets[1:]))
        case Call(name, arguments):
            return beside((name, terminal(Listing(arguments))))
        case _:
            return Box((printable(plain(node)),))


def _holds_grid(node: Node) -> bool:
    match node:
        case Signed(_, body) | Group(body):
            return _holds_grid(body)
        case Product(parts) | Sum(parts) | Relation(parts) | Listing(parts) | Call(_, parts):
            return any(map(_holds_grid, parts))
        case _:
            return isinstance(node, Grid)


def _joined(nodes: Sequence[Node], links: Sequence[str]) -> Box:
    pairs = zip(("", *links), map(terminal, nodes), strict=True)
    return beside([part for pair in pairs for part in pair])


def _grid(rows: list[list[str]], brackets: str) -> Box:
    """Drawn with the box characters that every Windows console font has."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    ends = ["││"] * len(rows)
    if brackets != "||":
        ends = ["┌┐", *ends[2:], "└┘"] if len(rows) > 1 else ["[]"]
    lines = (
        "  ".join(
            " " * (wide - columns(cell)) + cell for cell, wide in zip(row, widths, strict=True)
        )
        for row in rows
    )
    framed = (f"{end[0]} {line} {end[1]}" for line, end in zip(lines, ends, strict=True))
    return Box(tuple(framed), (len(rows) - 1) // 2)
