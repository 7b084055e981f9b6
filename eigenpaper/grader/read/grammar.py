"""The strict grammar: statements as a number, a vector, a matrix or a polynomial."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters

from msgspec import Struct

from eigenpaper.grader.read.labels import (
    by_diagonal,
    contradicts_order,
    in_named_cells,
    in_named_order,
)
from eigenpaper.grader.read.reading import (
    Claim,
    Expected,
    Guess,
    Joined,
    Placed,
    Reading,
    Shown,
    Sure,
)
from eigenpaper.grader.read.statements import Statement, Tokens, letters
from eigenpaper.grader.read.tidy import tokens_of
from eigenpaper.grader.read.values import (
    Nested,
    difference,
    leaves,
    letters_in,
    polynomial_of,
    value_of_formula,
)
from eigenpaper.grader.read.vocabulary import EACH, THRICE, TWICE
from eigenpaper.notation.build import ZERO
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.notation.tree import Grid, Group, Listing, Node, Number, Product, Signed
from eigenpaper.notation.walk import walk
from eigenpaper.pca import Kind

MAX_ALTERNATIVES = 8

_ARITHMETIC = frozenset({NUMBER, *"+−×/^√()"})
_FORMULA = _ARITHMETIC | {*"[]{},;\n"}
_SHARE = _FORMULA | {"%"}
_UNKNOWNS = frozenset({"λ", *ascii_letters})
# A bracket beside a number may hold a remark, two dashes may be a list, and +- is ±.
_MAY_HOLD_REMARK = re.compile(r"[\d%)] ?\(|\) ?\d|- ?-|^- [^\n]*\n-|\+ ?-")
_RUN_OF_NUMBERS = re.compile(r"\d\.? -?\.?\d[\d.]*(?![\d./])")


class Spacing(Struct, frozen=True):
    """What a space means. `1 -2` is one number or two, and only the expected shape can tell."""

    parted: range  # the depths of brackets at which it parts entries
    mixed_numbers: bool = True


SPACINGS = (
    Spacing(range(0)),
    Spacing(range(1, 99)),
    Spacing(range(99)),
    Spacing(range(1)),
    Spacing(range(99), mixed_numbers=False),
)


class _Link(Struct, frozen=True):
    """One stretch of maths, with its value for each meaning of a ± in it."""

    statement: Statement
    node: Node
    values: list[Nested]


def read_formula(text: str, expected: Expected) -> Sure | None:
    """Most answers are one formula of the expected shape, and need no cutting into statements."""
    if expected.kind is Kind.POLYNOMIAL:
        return _read_bare_polynomial(text, expected)
    text = text.replace(" and ", ", ").replace(" & ", ", ").replace(" percent", "%")
    tokens = tokens_of(text, expected)
    allowed = _SHARE if expected.kind is Kind.SHARE else _FORMULA
    if not allowed.issuperset([token.kind for token in tokens]) or _MAY_HOLD_REMARK.search(text):
        return None
    is_spaced = "," not in text and _RUN_OF_NUMBERS.search(text)
    try:
        node = parse_tokens(tokens, range(99 if is_spaced else 0))
        claim = _shaped(value_of_formula(node, expected), expected)
    except NotationError:
        return None
    return Sure([claim], Placed([node], claim, expected)) if claim else None


def _read_bare_polynomial(text: str, expected: Expected) -> Sure | None:
    left, equals, right = text.partition("=")
    tokens = tokens_of(left, expected)
    names = {token.text + token.subscript for token in tokens if token.kind not in _ARITHMETIC}
    if (equals and right.strip() != "0") or len(names) != 1 or not names <= _UNKNOWNS:
        return None
    try:
        node = parse_tokens(tokens)
        claim = polynomial_of(node, names)
    except NotationError:
        return None
    shown = Joined([node, ZERO] if equals else [node], " = ")
    return Sure([claim], shown) if (len(claim),) == expected.shape else None


def read_statements(statements: list[Statement], expected: Expected) -> Reading:
    """With the first meaning of a space that gives the expected shape, or else the plainest."""
    links = [link for statement in statements for link in statement.links]
    if expected.kind is Kind.POLYNOMIAL and any(letters(link) for link in links):
        return _polynomial(statements, expected)
    spaced = any(token.spaced for link in links for token in link[1:])
    misfits: list[Reading] = []
    errors: list[NotationError] = []
    for spacing in SPACINGS if spaced else SPACINGS[:1]:
        try:
            reading = _arranged(list(_forms(statements, spacing, expected)), expected)
        except NotationError as error:
            if error.reason.startswith("too-"):
                raise
            errors.append(error)
            continue
        if reading.fits:
            return reading
        misfits.append(reading)
        if len(reading.claims[-1]) > 3 * math.prod(expected.shape):
            break  # parting it would only give more
    doubts = [error for error in errors if error.reason.startswith("ambiguous")]
    if doubts or not misfits:
        raise (doubts or errors)[-1]
    return misfits[0]


def _forms(
    statements: list[Statement], spacing: Spacing, expected: Expected
) -> Iterator[list[_Link]]:
    """Each time that the answer is given: as one link, or as a link from several statements."""
    pieces: list[list[_Link]] = []
    for statement in statements:
        links = list(_links(statement, spacing, expected))
        whole = [link for link in links if _shaped(link.values[0], expected)]
        lists_roots = expected.kind is Kind.VALUES  # "λ = 9 or λ = 1"
        if whole or statement.after == "⇒" or (statement.after == "or" and not lists_roots):
            yield from _link_by_link(pieces)
            pieces = []
        yield from ([link] for link in whole)
        if len(whole) < len(links):  # in "5 ± 4 = 9, 1" the 9 starts a list
            pieces.append([link for link in links if link not in whole])
    yield from _link_by_link(pieces)


def _link_by_link(pieces: list[list[_Link]]) -> Iterator[list[_Link]]:
    """`x = 310/5 = 62, y = 55` gives (310/5, 55) and then (62, 55)."""
    for n in range(max(map(len, pieces), default=0)):
        yield [links[min(n, len(links) - 1)] for links in pieces]


def _links(statement: Statement, spacing: Spacing, expected: Expected) -> Iterator[_Link]:
    for tokens in statement.links:
        node = parse_tokens(tokens, spacing.parted, spacing.mixed_numbers)
        if type(node) is Grid and tokens[0].kind == "|" and expected.shape:
            node = Grid(node.rows)  # bars may stand for the brackets of a matrix
        signs = [token.kind for token in tokens if token.kind in ("±", "∓")]
        try:
            values = [value_of_formula(node, expected, sign) for sign in (1, -1)[: 1 + bool(signs)]]
        except NotationError as error:
            if error.reason == "unknown" and tokens is not statement.links[-1]:
                continue  # a formula in letters, such as Σx/n, only names the value
            raise
        if signs and expected.kind is Kind.VALUES:
            upper, lower = map(leaves, values)
            values = [[*upper, *(b for a, b in zip(upper, lower, strict=True) if a != b)]]
        yield _Link(statement, node, values)


def _arranged(forms: list[list[_Link]], expected: Expected) -> Reading:
    claims: list[Claim] = []
    shown: list[Shown] = []
    fits = sure = True
    for links in forms:
        nodes = [link.node for link in links]
        parts = [found for node in nodes for found in walk(node)]
        signs = [found.sign for found in parts if type(found) is Signed and found.sign in "±∓"]
        if signs.count("±") > 1 and "∓" not in signs and expected.kind is not Kind.VALUES:
            raise NotationError("ambiguous-signs")
        for turn in range(max(len(link.values) for link in links)):
            values = [link.values[min(turn, len(link.values) - 1)] for link in links]
            rows, placed = _rows([link.statement for link in links], values, expected)
            claim = _shaped(rows, expected)
            claims.append(claim or leaves(rows))
            fits &= claim is not None
            sure &= placed
        sure &= not any(map(_may_be_a_remark, parts))
        placed_claim = Placed(nodes, claims[-1], expected, bool(signs))
        shown.append(placed_claim if fits else Joined(nodes))
    # A form that opens a new statement is an alternative, unless "so" or a name leads to it.
    openers = [links[0].statement for links in forms]
    fresh = [n for n in range(1, len(forms)) if openers[n] is not openers[n - 1]]
    rivals = [n for n in fresh if openers[n].after == "or" or not _is_led_up_to(openers[n])]
    if len(rivals) >= MAX_ALTERNATIVES:
        raise NotationError("too-long")
    hedged = bool(rivals) or len(claims) > len(forms)
    steps = fresh[-1] if fresh and not rivals else 0
    reading = Sure if sure and not steps else Guess
    return reading(claims, Joined(shown, " | " if rivals else " = "), fits, hedged, steps)


def _is_led_up_to(statement: Statement) -> bool:
    return statement.after == "⇒" or bool(statement.labels)


def _may_be_a_remark(node: Node) -> bool:
    """`9(1)` and `(2) 0.9` are products, or else a number with a note beside it."""
    if type(node) is Group and node.brackets == "||":  # the bars may be those of a table
        return type(node.body) in (Number, Signed)
    if type(node) is not Product or node.sign:
        return False
    is_scalar = not letters_in(node) and {Listing, Grid}.isdisjoint(map(type, walk(node)))
    later = set(map(type, node.factors[1:]))
    return Number in later or (is_scalar and Group in later)


def _rows(
    statements: list[Statement], values: list[Nested], expected: Expected
) -> tuple[Nested, bool]:
    """The values where their labels put them, or else as typed. And whether that is sure."""
    labelled = [
        ([*s.labels[:-1], f"{s.label} {s.trailing}".strip()], leaves(value))
        for s, value in zip(statements, values, strict=True)
    ]
    size = max(expected.shape, default=0)
    if size and any(labels != [""] for labels, _ in labelled):
        is_square = expected.shape == (size, size)
        cells = None
        if is_square:
            cells = in_named_cells(labelled, expected.names, size) or by_diagonal(labelled)
        placed = cells or in_named_order(labelled, expected.names, size) or []
        rows: Nested = [[*row] for row in placed]
        if _shaped(rows, expected):
            return rows, True
        if expected.kind is not Kind.VALUES and contradicts_order(labelled, expected.names, size):
            raise NotationError("unknown-names")
    lines: list[list[Nested]] = []
    for statement, value in zip(statements, values, strict=True):
        if not lines or statement.after in (";", "\n"):
            lines.append([])
        lines[-1].append(value)
        if len(leaves(values)) < size:
            lines[-1] += leaves(value)[-1:] * _repeats(statement, size)
    has_later_label = any(statement.labels for statement in statements[1:])
    return list(lines), expected.kind is Kind.VALUES or not has_later_label


def _repeats(statement: Statement, size: int) -> int:
    """How many more times a value counts: `3 (twice)`, `both 65`."""
    words = {*statement.label.split(), *statement.trailing.split()}
    if words & EACH:
        return size - 1
    return 2 if words & THRICE else 1 if words & TWICE else 0


def _shaped(value: Nested, expected: Expected) -> Claim | None:
    """Its entries, row by row, if it has the expected shape."""
    claim, size = leaves(value), math.prod(expected.shape)
    if len(claim) == size and len(expected.shape) < 2:
        return claim
    is_square = expected.kind is Kind.VALUES and len(claim) == size * size
    if is_square and not any(entry.value for n, entry in enumerate(claim) if n % (size + 1)):
        return claim[:: size + 1]  # MATLAB prints eigenvalues as a diagonal matrix
    if len(claim) != size:
        return None
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    height, width = expected.shape
    lengths = [len(leaves(row)) for row in value] if isinstance(value, list) else []
    if lengths in ([width] * height, [1] * size):
        return claim
    if lengths == [height] * width:  # a row for each variable
        return [claim[j * height + i] for i in range(height) for j in range(width)]
    return None


def _polynomial(statements: list[Statement], expected: Expected) -> Sure:
    claims: list[Claim] = []
    lines: list[Shown] = []
    for statement in statements:
        links = [link for link in statement.links if not _is_general_formula(link)]
        sides = list(map(parse_tokens, links or statement.links))
        claims += _set_to_zero(sides) or [[]]
        lines.append(Joined(sides, " = "))
    fits = all((len(claim),) == expected.shape for claim in claims)
    return Sure(claims, Joined(lines, "; "), fits, hedged=statements[-1].after == "or")


def _is_general_formula(link: Tokens) -> bool:
    """det(C − λI) and λ² − tr(C)λ + det(C) only name the polynomial."""
    has_constant = any(a.kind in ("+", "−") and b.kind == NUMBER for a, b in pairwise(link))
    return len(letters(link)) > 1 and not has_constant


def _set_to_zero(sides: list[Node]) -> list[Claim]:
    """The polynomials that a chain of sides says are zero."""
    numbers = [side for side in sides if not letters_in(side)]
    if len(sides) == 2 and not numbers:
        left, right = map(polynomial_of, sides)
        moved = polynomial_of(difference(*sides))
        # λ² = 9λ − 14 is an equation, but λ² − 9λ + 14 = (λ − 7)(λ − 2) is one thing said twice.
        is_equation = len(left) != len(right) or len(moved) == len(left)
        return [moved] if is_equation else [left, right]
    level = numbers[-1] if numbers else ZERO
    if len(set(numbers)) > 1:
        raise NotationError("unclear")
    return [polynomial_of(difference(side, level)) for side in sides if letters_in(side)]
