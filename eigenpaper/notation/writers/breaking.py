"""Where a long formula breaks: before a relation if that is enough, else before a + or a ×."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import assert_never

from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Scripted,
    Signed,
    Suffixed,
    Sum,
    Symbol,
    Text,
)
from eigenpaper.notation.writers.characters import ems
from eigenpaper.notation.writers.writer import is_tall, split_signs

Ruler = Callable[[Node], float]

# Stands before the sign that opens a continued line, so that the sign keeps its spacing.
NOTHING = Text("")
_WIDEST_FRACTION = 44  # a wider one could only be shrunk past reading, so it becomes a division


@lru_cache(maxsize=4096)
def width(node: Node) -> float:
    """The typeset width in ems, estimated."""
    match node:
        case Number(text) | Text(text):
            return ems(text)
        case Group(body):
            return width(body) + (1.3 if is_tall(body) else 0.8)
        case Signed(_, body) | Root(body) | Suffixed(body):
            return width(body) + 0.8
        case Symbol(name, subscript):
            return ems(name) + 0.1 + 0.8 * ems(subscript)
        case Product(factors, sign):
            return sum(map(width, factors)) + (1.15 if sign else 0.05) * (len(factors) - 1)
        case Sum(terms):
            signs = sum(0.4 if isinstance(term, Signed) else 1.2 for term in terms[1:])
            return sum(map(width, terms)) + signs
        case Quotient(top, bottom):
            return max(width(top), width(bottom)) + 0.3
        case Relation(sides, signs):
            return sum(map(width, sides)) + 1.35 * sum(map(bool, signs))
        case Power(base, exponent):
            return width(base) + 0.8 * width(exponent) + 0.05
        case Scripted(base, below, above):
            return width(base) + 0.8 * max(width(below), width(above or NOTHING))
        case Listing(items):
            return sum(map(width, items)) + 0.45 * len(items) + (1 if is_tall(node) else 0.5)
        case Call(name, arguments):
            return ems(name) + width(Listing(arguments))
        case Grid(rows):
            return sum(max(map(width, cells)) + 0.9 for cells in zip(*rows, strict=True)) + 0.5
        case _:
            assert_never(node)


def side_by_side(*parts: Node) -> Node:
    """Pieces of one line. They are not factors, so no writer may put brackets round them."""
    return Relation(parts, ("",) * (len(parts) - 1))


def broken(node: Node, room: float, ruler: Ruler = width) -> list[Node]:
    """Lines that read as `node`. One is wider than `room` only if it has nowhere to break."""
    if ruler(node) <= room:
        return [node]
    lines: list[list[Node]] = []
    used = room
    for piece in pieces(node, room, ruler):
        if not lines or used + ruler(piece) > room:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += ruler(piece)
    return [side_by_side(*line) for line in lines]


def aligned(node: Node, room: float, ruler: Ruler = width) -> list[tuple[Node | None, Node]]:
    """Lines for display, each after the first with something whose width it is indented by."""
    if ruler(node) <= room:
        return [(None, node)]
    if isinstance(node, Relation) and ruler(lead := node.sides[0]) < room / 4:
        rest = Relation((NOTHING, *node.sides[1:]), node.signs)
        first, *others = broken(rest, room - ruler(lead), ruler)
        first = side_by_side(lead, first)
    else:
        lead = Number("000")
        first, *others = broken(node, room - ruler(lead), ruler)
    return [(None, first), *((lead, line) for line in others)]


def pieces(node: Node, room: float, ruler: Ruler = width) -> list[Node]:
    """The largest runs of `node` that fit in `room`. Side by side, they read as `node`."""
    if ruler(node) <= room:
        return [node]
    return [piece for piece in _pieces(node, room, ruler) if piece != NOTHING]


def _pieces(node: Node, room: float, ruler: Ruler) -> Iterator[Node]:
    def inside(part: Node, before: Callable[[Node], Node] | None, after: str = "") -> list[Node]:
        found = pieces(part, room - ruler(_related("=", NOTHING)), ruler) or [part]
        if before:
            found[0] = before(found[0])
        if after:
            found[-1] = side_by_side(found[-1], Text(after))
        return found

    def opening(text: str) -> Callable[[Node], Node]:
        return partial(side_by_side, Text(text))

    match node:
        case Relation((first, *sides), signs):
            yield from inside(first, None)
            for sign, side in zip(signs, sides, strict=True):
                yield from inside(side, partial(_related, sign))
        case Sum((first, *terms)):
            yield from inside(first, None)
            for term in terms:
                yield from inside(term, lambda x: Sum((NOTHING, x)))
        case Product((first, *factors), sign):
            yield from inside(first, None)
            # On one line of plain text, 1/2[a + b] would read two ways.
            sign = sign or "×" * isinstance(first, Quotient)
            for factor in factors:
                yield from inside(factor, partial(_related, sign))
        case Signed(sign, body):
            yield from inside(body, lambda x: Signed(sign, x))
        case Group(body, brackets):
            yield from inside(body, opening(brackets[0]), brackets[1])
        case Listing(items, brackets):
            for index, item in enumerate(items, 1):
                closing = ", " if index < len(items) else brackets[1:]
                yield from inside(item, opening(brackets[:1]) if index == 1 else None, closing)
        case Quotient(top, bottom) if ruler(node) > max(room, _WIDEST_FRACTION):
            under = bottom if isinstance(bottom, Number | Symbol) else Group(bottom)
            yield from _pieces(Product((Group(top), under), "÷"), room, ruler)
        case _:
            yield node


def loosened(piece: Node, room: float) -> list[Node]:
    """A piece that is still too wide, with its signs and brackets set loose from what they hold.

    A screen can then wrap or shrink that alone. On paper it would leave a sign on a line by itself.
    """
    if width(piece) <= room:
        return [piece]
    parts: list[Node] = []
    match piece:
        case Relation(sides, signs):
            for sign, side in zip(("", *signs), sides, strict=True):
                parts += [_related(sign, NOTHING), side] if sign else [side]
        case Sum(terms):
            return loosened(Relation(*split_signs(terms)), room)
        case Signed(sign, body):
            parts = [Signed(sign, NOTHING), body]
        case Root(body):
            parts = [Text("√"), *pieces(Group(body), room)]
        case Power(Group(body, brackets), exponent):
            parts = [Text(brackets[0]), *pieces(body, room), Power(Text(brackets[1]), exponent)]
        case Call(name, arguments):
            parts = [Text(name), *pieces(Listing(arguments), room)]
        case _:
            return [piece]
    return [loose for part in parts if part != NOTHING for loose in loosened(part, room)]


def _related(sign: str, side: Node) -> Node:
    return Relation((NOTHING, side), (sign,))
