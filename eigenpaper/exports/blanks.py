"""The one right value of each of Moodle's blanks, and the values that known mistakes put there.

Moodle marks blank by blank, so a sign, a scale or an order that is free on paper must be fixed.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import sympy

from eigenpaper.boxes import Form
from eigenpaper.generator.exact import EXACT
from eigenpaper.grader.judge.precision import places_needed
from eigenpaper.intake.moodle_layout import boxes_for
from eigenpaper.paper import Numerical, Part, Question
from eigenpaper.pca import FLOATING, Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.pca.mistakes import possible_mistakes, value_if_any
from eigenpaper.pca.sameness import floats, whole_multiple

_NEARLY_ZERO = 1e-9


@dataclass(frozen=True)
class Blank:
    value: float
    tolerance: float
    mistakes: dict[str, float]  # by id, the commonest first
    reach: float  # how near to a mistake's value an answer gets its feedback


@dataclass(frozen=True)
class Blanks:
    entries: list[Blank]
    rule: str  # what fixes the values: a key under `moodle.rules` in online.toml, or ""
    places: int  # of decimals, that the student must give


def blanks_of(question: Question, part: Part) -> Blanks:
    if part.number:
        return _stated(part.number)
    chain = question.chain(FLOATING)
    rule = _rule(chain, part.ask)
    right = _entries(chain, part.ask, rule)
    assert right is not None  # a paper's key always has a value
    mistaken = {
        known.id: entries
        for known in possible_mistakes(chain, part.ask)
        if (entries := _entries(chain.swapping(known.swaps), part.ask, rule)) is not None
        and entries.shape == right.shape
    }
    places = places_needed(np.abs(floats(chain[part.ask])).max())
    step = 10.0**-places * (100 if rule == "percentage" else 1)
    blanks = [
        _blank(value, step, {id_: entries[place] for id_, entries in mistaken.items()})
        for place, value in enumerate(right)
    ]
    return Blanks(blanks, rule, places)


def _stated(number: Numerical) -> Blanks:
    """For an answer that the question's author gave as a number, perhaps with a range."""
    places = places_needed(abs(number.value))
    if not number.range:
        return Blanks([_blank(number.value, 10.0**-places, {})], "", places)
    low, high = number.range
    return Blanks([Blank((low + high) / 2, (high - low) / 2, {}, reach=0)], "", places)


def _blank(value: float, step: float, mistaken: dict[str, float]) -> Blank:
    """As the grader does, it takes a value that is rounded or cut off at the last place."""
    is_exact = math.isclose(value / step, round(value / step), abs_tol=1e-6)
    tolerance = step / 2 if is_exact else step
    distinct: dict[str, float] = {}
    for id_, wrong in mistaken.items():
        if all(abs(wrong - other) > 2 * step for other in (value, *distinct.values())):
            distinct[id_] = wrong
    return Blank(value, tolerance, distinct, reach=step)


def _rule(chain: Chain, quantity: str) -> str:
    value = floats(chain[quantity])
    match kind_of(quantity):
        case Kind.EIGENVECTOR:
            return "whole" if whole_multiple(value) else "unit"
        case Kind.COMPONENT:
            return "unit"
        case Kind.SCORES if _components(chain, quantity):
            return "scores"
        case Kind.VALUES if value.size > 1:
            return "largest_first"
        case Kind.SHARE:
            return "percentage"
        case Kind.POLYNOMIAL:
            return "coefficients"
    return ""


def _components(chain: Chain, quantity: str) -> list[str]:
    """Those that the student finds on the way. One that the question prints has its sign."""
    return [name for name in chain.route(quantity) if kind_of(name) is Kind.COMPONENT]


def _entries(chain: Chain, quantity: str, rule: str) -> Vector | None:
    """The value in the form that the rule asks for. None where a mistake leads to no such value."""
    if (found := value_if_any(chain, quantity)) is None:
        return None
    value = floats(found).ravel()
    match rule:
        case "whole":
            whole = whole_multiple(value) if value.any() else None
            return _starting_positive(floats(whole)) if whole else None
        case "unit":
            return _starting_positive(value)
        case "scores":
            signed = {
                name: _starting_positive(chain[name]) for name in _components(chain, quantity)
            }
            return floats(chain.having(signed)[quantity]).ravel()
        case "largest_first":
            return np.sort(value)[::-1]
        case "percentage":
            return 100 * value
        case "coefficients":
            return floats(value[1:] / value[0])
    return value


def _starting_positive(vector: Vector) -> Vector:
    first = next((entry for entry in vector if abs(entry) > _NEARLY_ZERO), 0)
    return -vector if first < 0 else vector


def roots_to_print(question: Question, parts: list[Part]) -> list[int]:
    """Each root that an answer needs, among its ten neighbours, so that it gives nothing away."""
    tens = set()
    for part in parts:
        if needed := {(root - 1) // 10 for root in _roots_in(question, part)}:
            tens |= needed
        elif boxes_for(question, part).form in (Form.OVER_ROOT, Form.SURDS):
            tens.add(0)  # to print no roots would show that the answer needs none
    numbers = (10 * ten + unit for ten in sorted(tens) for unit in range(1, 11))
    return [number for number in numbers if math.isqrt(number) ** 2 != number]


def _roots_in(question: Question, part: Part) -> Iterator[int]:
    if part.number or kind_of(part.ask) is Kind.EIGENVECTOR:
        return
    for entry in np.ravel(question.chain(EXACT)[part.ask]):
        for power in sympy.S(entry).atoms(sympy.Pow):
            if power.base.is_Integer and abs(power.exp) == sympy.S.Half:
                yield int(power.base)
