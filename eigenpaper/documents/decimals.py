"""An exact answer with its decimals beside it, since many students write those instead."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

import numpy as np

from eigenpaper.grader.judge.precision import places_needed
from eigenpaper.notation.blocks import Paragraph, as_text
from eigenpaper.notation.build import equal, negated
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.tree import (
    Grid,
    Listing,
    Node,
    Number,
    Quotient,
    Relation,
    Root,
    Suffixed,
    Symbol,
)
from eigenpaper.notation.walk import walk
from eigenpaper.paper import Part, Question

_COUNTS = ("one", "two", "three", "four", "five", "six")
_PLACES = re.compile(rf"\b({'|'.join(_COUNTS)}|[1-6]) (?:decimal places?|places? of decimal)")


def places_asked(question: Question, part: Part) -> int | None:
    """As in "to three decimal places", in the part's own words or else in the question's."""
    for block in (*part.text.get("en", ()), *question.text.get("en", ())):
        if isinstance(block, Paragraph) and (places := _places_in(block)):
            return places
    return None


@lru_cache(maxsize=1024)
def _places_in(paragraph: Paragraph) -> int | None:
    if found := _PLACES.search(as_text(paragraph.spans)):
        return int(found[1]) if found[1].isdigit() else _COUNTS.index(found[1]) + 1
    return None


@lru_cache(maxsize=1024)
def with_decimals(answer: Node, places: int | None = None) -> Node:
    """Without `places`, as many as the grader asks of a student."""
    kinds = set(map(type, walk(answer)))
    is_equation_or_share = not kinds.isdisjoint((Symbol, Suffixed))
    if is_equation_or_share or kinds.isdisjoint((Quotient, Root)):
        return answer
    exact = answer.sides[0] if isinstance(answer, Relation) else answer
    places = places or places_needed(float(np.abs(evaluate(exact)).max()))
    return equal(exact, _rounded(exact, places))


@lru_cache(maxsize=1024)
def _rounded(node: Node, places: int) -> Node:
    if isinstance(node, Listing):
        return Listing(tuple(_rounded(item, places) for item in node.items), node.brackets)
    if isinstance(node, Grid):
        return Grid(tuple(tuple(_rounded(entry, places) for entry in row) for row in node.rows))
    value = Decimal(f"{evaluate(node):.12g}")  # without a float's noise, so that halves round up
    near = abs(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    size = Number(f"{abs(value):f}") if near == abs(value) else Number(f"{near:f}", rounded=True)
    return negated(size) if value < 0 else size
