"""Which of an answer's clauses are the answer, which are alternatives, and which are working."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from eigenpaper.grader.read.clauses import MAX_LINKS, Clause
from eigenpaper.grader.read.expected import Claim, Expected
from eigenpaper.grader.read.shapes import Item, Reading, arrange, arrange_polynomial
from eigenpaper.grader.read.vocabulary import WORKING
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NAME, NUMBER
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

MAX_ALTERNATIVES = 8

_OWN_NAMES = {
    **dict.fromkeys(DIRECTIONS, r"(?:[evuwx]|pc|[a-z ]*(?:vector|direction|component))(?: \d)?"),
    Kind.MATRIX: r"(?:co)?var.*",
}


class Spacing(Struct, frozen=True):
    parted: range  # the depths of brackets at which a space parts entries
    mixed_numbers: bool = True


def concluded(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Iterator[Reading]:
    """The answer follows the last "so", or else any working that it starts with."""
    if expected.kind is Kind.POLYNOMIAL:
        yield from _readings(clauses, spacing, expected)
        return
    arrows = [index for index, clause in enumerate(clauses) if clause.after == "⇒"]
    if len(arrows) > MAX_LINKS:
        raise NotationError("too-long")
    if not arrows and len(clauses) > 1:
        lead = len(list(takewhile(lambda clause: _is_working(clause, expected), clauses)))
        arrows = [lead] * (0 < lead < len(clauses) and clauses[lead].after != "or")
    if not arrows:
        yield from _readings(clauses, spacing, expected)
        return
    steps: list[Claim] = []
    working: list[Clause] = []
    for start, end in pairwise([0, *arrows]):
        if step := _earlier_form(clauses[start:end], spacing, expected):
            steps += step.claims
        else:
            working += clauses[start:end]
    for reading in _readings(clauses[arrows[-1] :], spacing, expected):
        yield replace(reading, claims=steps + reading.claims, steps=len(steps), working=working)


def _is_working(clause: Clause, expected: Expected) -> bool:
    """An equation to solve, a total, or for a share the sum that it is divided by."""
    if expected.kind is Kind.SHARE and not clause.labels:
        return len(clause.links) > 1 and {t.kind for t in clause.links[0]} == {NUMBER, "+"}
    if expected.kind is Kind.VALUES and [token.text for token in clause.links[-1]] == ["0"]:
        first = (clause.heads or clause.links)[0]
        return any(t.kind == NAME for t in first) and any(t.kind in ("+", "−") for t in first)
    named = bool(clause.labels) and WORKING.issuperset(clause.labels[-1].split())
    return named and expected.kind not in (Kind.NUMBER, Kind.VECTOR)


def _earlier_form(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Reading | None:
    """Working that states the answer itself, as (2, 1) does before it is normalised."""
    first = clauses[0]
    if first.labels:
        naming = _OWN_NAMES.get(expected.kind)
        if not (naming and re.fullmatch(naming, first.labels[-1])):
            return None
    elif not expected.shape and len(first.links) > 1:  # 9 + 1 = 10
        return None
    for some in (clauses, clauses[:1]):
        with suppress(NotationError):
            if (step := next(_readings(some, spacing, expected))).fits:
                return step
    return None


def _readings(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Iterator[Reading]:
    items = [
        Item(clause, [parse_tokens(t, spacing.parted, spacing.mixed_numbers) for t in clause.links])
        for clause in clauses
    ]
    if expected.kind is Kind.POLYNOMIAL:
        yield arrange_polynomial(items)
        return
    starts = [index for index, item in enumerate(items) if index and item.clause.after == "or"]
    if not starts or expected.kind is Kind.VALUES:  # "λ = 9 or λ = 1" lists the roots
        yield from arrange(items, expected)
    if not starts and len(items) == 2 and expected.kind in DIRECTIONS:  # "v and −v"
        second = items[1].clause
        foreign = second.heads and not re.fullmatch(_OWN_NAMES[expected.kind], second.labels[-1])
        starts = [] if foreign else [1]
    if len(starts) >= MAX_ALTERNATIVES:
        raise NotationError("too-long")
    if starts:
        spans = zip((0, *starts), (*starts, len(items)), strict=True)
        options = [list(arrange(items[start:end], expected)) for start, end in spans]
        yield Reading.either([max(option, key=lambda one: one.fits) for option in options])
