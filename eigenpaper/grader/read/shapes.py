"""Parsed clauses, arranged as a number, a vector, a matrix or a polynomial."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from eigenpaper.grader.read.clauses import Clause
from eigenpaper.grader.read.echoing import Joined, Placed, Shown
from eigenpaper.grader.read.expected import Claim, Expected
from eigenpaper.grader.read.labels import cells_of, order_of
from eigenpaper.grader.read.typed_number import TypedNumber
from eigenpaper.grader.read.values import (
    Nested,
    entries_of,
    leaves,
    letters_in,
    polynomial_of,
    vector_of,
)
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.tree import MINUS, Grid, Node, Number, Signed, Sum
from eigenpaper.pca import Kind

_ZERO = Number("0")


class Item(Struct, frozen=True):
    clause: Clause
    links: list[Node]


class Reading(Struct, frozen=True):
    """Every link of a chain and every alternative is a claim, and each must be right."""

    claims: list[Claim]
    shown: Shown
    fits: bool
    hedged: bool = False
    steps: int = 0  # how many of the first claims are steps on the way
    working: Sequence[Clause] = ()  # what else was said on the way
    unplaced: bool = False  # the entries have names that the question does not know

    @classmethod
    def either(cls, options: Sequence["Reading"]) -> "Reading":
        claims = [claim for option in options for claim in option.claims]
        shown = Joined([option.shown for option in options], " | ")
        return cls(claims, shown, all(option.fits for option in options), hedged=True)


def arrange(items: list[Item], expected: Expected) -> Iterator[Reading]:
    """Each way to take the clauses, the most usual first."""
    depth = max(len(item.links) for item in items)
    links = [
        [(item, item.links[min(n, len(item.links) - 1)]) for item in items] for n in range(depth)
    ]
    yield _reading(links, expected)
    if len(items) > 1 and depth > 1:  # in "5 ± 4 = 9, 1" the comma binds tighter than the =
        sides: list[list[tuple[Item, Node]]] = [[]]
        for item in items:
            sides[-1].append((item, item.links[0]))
            sides += [[(item, link)] for link in item.links[1:]]
        yield _reading(sides, expected)
    if expected.kind is not Kind.VALUES and (apart := _one_label_each(items, expected)):
        yield from arrange(apart, expected)
    several = len(items) > 1 and expected.kind is not Kind.SCORES  # PC1 = …, PC2 = …
    if several and expected.k - 1 in (order := order_of(_labels(items), ()) or []):
        yield from arrange([items[order.index(expected.k - 1)]], expected)


def _one_label_each(items: list[Item], expected: Expected) -> list[Item]:
    """Var(x) = Var(y) = 5 names two entries, if every label has a place of its own."""
    apart = [
        Item(replace(item.clause, labels=[label]), item.links)
        for item in items
        for label in item.clause.labels
    ]
    if len(apart) <= len(items) or not all(item.clause.labels for item in items):
        return []
    if len(expected.shape) == 2:
        return apart if cells_of(_labels(apart), expected.names, expected.shape[1]) else []
    return apart if order_of(_labels(apart), expected.names) else []


def exactly_shaped(node: Node, expected: Expected) -> Reading | None:
    value = entries_of(node, {})
    claim = leaves(value)
    if len(claim) != math.prod(expected.shape):
        return None
    if len(expected.shape) == 2 and not _has_rows(value, *expected.shape):
        return None
    return Reading([claim], Placed([node], claim, expected), True)


def _has_rows(value: Nested, height: int, width: int) -> bool:
    return isinstance(value, list) and [len(leaves(row)) for row in value] == [width] * height


def arrange_polynomial(items: list[Item]) -> Reading:
    claims: list[Claim] = []
    lines: list[Shown] = []
    remarks = []
    for item in items:
        letters = [letters_in(side) for side in item.links]
        if any(letters):
            claims += _polynomials(item.links, letters)
            lines.append(Joined(item.links, " = "))
        else:
            remarks.append(item.clause)
    if not claims:  # its coefficients, as `np.poly` gives them
        last = [item.links[-1] for item in items]
        claim = leaves([entries_of(node, {}) for node in last])
        return Reading([claim], Joined(last), fits=not items[0].clause.labels)
    hedged = items[-1].clause.after == "or" and not remarks
    return Reading(claims, Joined(lines, "; "), True, hedged, working=remarks)


def _polynomials(sides: list[Node], letters: list[set[str]]) -> list[Claim]:
    """What a chain of sides sets equal to zero."""
    numbers = [side for side, own in zip(sides, letters, strict=True) if not own]
    if len(sides) == 2 and sides[1] != _ZERO:
        moved = polynomial_of(difference(*sides), letters[0] | letters[1])
        # With the same degree on both sides, the = joins two forms of one polynomial.
        if numbers or len(moved) > 1 + (len(polynomial_of(sides[1], letters[1])) > 2):
            return [moved]
    level = numbers[-1] if numbers else _ZERO
    return [
        polynomial_of(difference(side, level), own)
        for side, own in zip(sides, letters, strict=True)
        if own
    ]


def difference(left: Node, right: Node) -> Node:
    return left if right == _ZERO else Sum((left, Signed(MINUS, right)))


def _labels(items: Sequence[Item]) -> list[str]:
    """One for each item. In "λ₁, λ₂ = 9, 1" the first item holds them all."""
    first = items[0].clause.labels
    if len(first) >= len(items) and not any(item.clause.labels for item in items[1:]):
        return first[-len(items) :]
    return [" ".join(item.clause.labels) for item in items]


def _reading(sides: list[list[tuple[Item, Node]]], expected: Expected) -> Reading:
    claims, fits, hedged = [], True, False
    shown: list[Shown] = []
    for side in sides:
        signs = [t.kind for item, _ in side for link in item.clause.links for t in link]
        both = "±" in signs or "∓" in signs
        if both and expected.kind is not Kind.VALUES:
            if "∓" not in signs and signs.count("±") > len(side[0][0].links):
                raise NotationError("ambiguous-signs")
            hedged = True
        for turn in (1, -1) if hedged else (1,):
            claim, fit = _claim(side, expected, turn, both)
            claims.append(claim)
            fits &= fit
        nodes = [node for _, node in side]
        shown.append(Placed(nodes, claims[-1 - hedged], expected, both) if fit else Joined(nodes))
    items = [item for item, _ in sides[-1]]
    return Reading(claims, Joined(shown, " = "), fits, hedged, unplaced=_unplaced(items, expected))


def _unplaced(items: list[Item], expected: Expected) -> bool:
    if len(items) < 2 or not items[-1].clause.labels or expected.kind is Kind.VALUES:
        return False
    labels = _labels(items)
    if len(expected.shape) == 2 and cells_of(labels, expected.names, expected.shape[1]):
        return False
    return len(set(labels)) == len(items) and not order_of(labels, expected.names)


def _claim(
    side: list[tuple[Item, Node]], expected: Expected, turn: int, both: bool
) -> tuple[Claim, bool]:
    size = math.prod(expected.shape)
    values = [
        _value(_unbarred(node, item) if expected.shape else node, expected, turn)
        for item, node in side
    ]
    if both and expected.kind is Kind.VALUES:
        others = [leaves(_value(node, expected, -1)) for _, node in side]
        values = [
            [*(one := leaves(value)), *(b for a, b in zip(one, other, strict=True) if a != b)]
            for value, other in zip(values, others, strict=True)
        ]
    items = [item for item, _ in side]
    claim = leaves(values)
    named = len(items) > 1 and items[0].clause.labels and expected.kind is not Kind.VALUES
    if len(claim) < size and len(expected.shape) == 1:
        claim = _repeated(items, values, expected)
    elif named and (order := order_of(_labels(items), expected.names)):
        values = [values[order.index(place)] for place in range(len(order))]
        claim = leaves(values)
    if len(expected.shape) == 2:
        return _matrix(items, values, claim, expected)
    square = expected.kind is Kind.VALUES and len(claim) == size * size
    if square and not any(entry.value for n, entry in enumerate(claim) if n % (size + 1)):
        claim = claim[:: size + 1]  # MATLAB prints eigenvalues as a diagonal matrix
    return claim, len(claim) == size


def _unbarred(node: Node, item: Item) -> Node:
    """Bars do for the brackets of a matrix, unless it is called a determinant."""
    if type(node) is Grid and any(link[0].kind == "|" for link in item.clause.links):
        return Grid(node.rows)
    return node


def _value(node: Node, expected: Expected, turn: int) -> Nested:
    try:
        return entries_of(node, {"±": turn})
    except NotationError as error:
        if error.reason != "unknown" or len(expected.shape) != 1:
            raise
        letters = letters_in(node)
        if expected.kind is Kind.EIGENVECTOR and len(letters) == 1 and letters <= set("ktcasαxy"):
            # k(2, 1) stands for every multiple, but (k, 1) for no one direction.
            once, twice = (
                entries_of(node, dict.fromkeys(letters, k) | {"±": turn}) for k in (1, 2)
            )
            if all(
                2 * a.value == b.value for a, b in zip(leaves(once), leaves(twice), strict=True)
            ):
                return once
        if letters and (vector := vector_of(node, expected.shape[0], {"±": turn})):
            return vector
        raise


def _repeated(items: list[Item], values: list[Nested], expected: Expected) -> Claim:
    """6, 3 (twice); λ₂ = λ₃ = 3; both 65."""
    claim: Claim = []
    for item, value in zip(items, values, strict=True):
        entries, labels = leaves(value), item.clause.labels
        numbers = {label[-1] for label in labels if label[-1].isdecimal()} or {
            label for label in labels if label in ascii_lowercase and expected.kind is Kind.SCORES
        }
        shared = (
            len(labels) if len(labels) > 1 and order_of(labels, expected.names) else len(numbers)
        )
        more = (
            expected.shape[0] - 1 if item.clause.each and len(items) == 1 else item.clause.repeats
        )
        claim += entries + entries[-1:] * (more or (shared - 1) * (len(entries) == 1))
    return claim


def _matrix(
    items: list[Item], values: list[Nested], claim: Claim, expected: Expected
) -> tuple[Claim, bool]:
    height, width = expected.shape
    if height == width and len(claim) == len(items) and items[-1].clause.labels:
        cells = cells_of(_labels(items), expected.names, height)
        named: dict[tuple[int, int], TypedNumber] = {}
        for (i, j), entry in zip(cells or (), claim, strict=False):
            named[(j, i) if (i, j) in named else (i, j)] = entry
        if len(named) == len(claim) and len(set(cells or ())) == height * (height + 1) // 2:
            return [named.get((i, j)) or named[j, i] for i, j in np.ndindex(height, width)], True
    rows: Nested = values
    if any(item.clause.after in (";", "\n") for item in items):
        starts = [n for n, item in enumerate(items) if not n or item.clause.after in (";", "\n")]
        rows = [values[start:end] for start, end in pairwise([*starts, len(items)])]
    while isinstance(rows, list) and len(rows) == 1:
        rows = rows[0]
    mixed = isinstance(rows, list) and len({isinstance(row, list) for row in rows}) > 1
    if mixed and len(claim) > height * width:
        raise NotationError("unclear")  # rows beside bare numbers, as in Matrix(2, 2, [5, 4, 4, 5])
    if height != width and _has_rows(rows, width, height):  # a row for each variable
        return [claim[j * height + i] for i in range(height) for j in range(width)], True
    return claim, _has_rows(rows, height, width) or _has_rows(rows, height * width, 1)
