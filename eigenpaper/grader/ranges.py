"""The answers to a part that the grader knows, as ranges, for a page that cannot run the grader.

No rule is stated here. Each range is found by asking the grader's own.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from eigenpaper.grader.judge.comparers import match
from eigenpaper.grader.judge.diagnosis import mistaken_keys, observe
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.precision import LEAST_PLACES, bounds, misses, places_needed
from eigenpaper.grader.judge.printed_roots import as_printed
from eigenpaper.grader.read.reading import Claim, TypedNumber
from eigenpaper.grader.verdict import Status
from eigenpaper.notation.checking import MOST_PLACES, Range, Ranges
from eigenpaper.paper import Part, Question
from eigenpaper.pca import FLOATING, Kind, kind_of
from eigenpaper.pca.arithmetic import NOISE
from eigenpaper.pca.sameness import DIRECTIONS, eigenspace

_PLACES = range(MOST_PLACES + 1)
_END_PLACES = 5
# The kinds whose every right form is found here. A part of any other kind gets no ranges.
_KINDS = frozenset(
    {Kind.NUMBER, Kind.COUNT, Kind.SHARE, Kind.VECTOR, Kind.VALUES, Kind.MATRIX}
    | {Kind.POLYNOMIAL, Kind.EIGENVECTOR, Kind.COMPONENT, Kind.SCORES}
)


class Known(NamedTuple):
    """An answer, by the ranges of its entries or else as any multiple of a direction."""

    status: Status
    mistakes: tuple[str, ...]
    entries: tuple[Ranges, ...] = ()
    direction: tuple[float, ...] = ()


def known_answers(question: Question, part: Part) -> list[Known]:
    """The right answers and then the mistaken ones, or none if ranges cannot hold the right ones.

    A polynomial's leading 1 is left out, and values in any order stand largest first.
    """
    if part.options or kind_of(part.ask) not in _KINDS:
        return []
    key = Key(question.chain(FLOATING), part.ask)
    if _has_free_direction(key):
        return []
    worked = as_printed(key.chain, question.roots) if question.roots else ()
    rights = [key, *(Key(chain, part.ask) for chain in worked)]
    known = [answer for right in rights for answer in _forms(right, Status.CORRECT)]
    if key.kind is Kind.SCORES and key.signed:
        turned = [-value for value in key.values]
        known.append(Known(Status.WRONG, (observe(_exactly(turned), key),), _ranges(turned)))
    if key.kind is Kind.SHARE and any(key.values):
        too_small = [value / 100 for value in key.values]
        known.append(Known(Status.WRONG, (observe(_exactly(too_small), key),), _ranges(too_small)))
    for mistake, mistaken in mistaken_keys(key):
        if mistaken.array.shape == key.array.shape:
            known += _forms(mistaken, _status_of(mistaken, key), mistake.id)
    if key.kind is Kind.COMPONENT:
        known.append(Known(Status.PARTIAL, ("wrong-length",), direction=tuple(key.values)))
    first_of_each: dict[object, Known] = {}  # where two mistakes give one value, the likelier
    for answer in known:
        first_of_each.setdefault((answer.entries, answer.direction), answer)
    return list(first_of_each.values())


def leeway() -> Ranges:
    """How far short of a typed number, and how far beyond it, its true value can be."""

    def round_one(typed: TypedNumber) -> Range:
        low, high = bounds(typed, LEAST_PLACES, 1)
        return 1 - low, high - 1

    decimals = tuple(round_one(TypedNumber(1, places)) for places in _PLACES)
    return Ranges(round_one(TypedNumber(1)), decimals[LEAST_PLACES], decimals)


def _has_free_direction(key: Key) -> bool:
    """A repeated eigenvalue has a whole plane of right vectors."""
    vectors = (name for name in key.route if kind_of(name) in DIRECTIONS)
    return any(len(eigenspace(key.chain, name)) > 1 for name in vectors)


def _status_of(mistaken: Key, key: Key) -> Status:
    is_along = key.kind is Kind.COMPONENT and match(
        _exactly(mistaken.values), key, Kind.EIGENVECTOR
    )
    return Status.PARTIAL if is_along else Status.WRONG


def _forms(key: Key, status: Status, *mistakes: str) -> Iterator[Known]:
    """The key as it stands, and with the other sign or as a percentage where that matches too."""
    values = key.values
    if key.kind is Kind.EIGENVECTOR:
        yield Known(status, mistakes, direction=tuple(values))
    elif key.kind is Kind.POLYNOMIAL:
        yield Known(status, mistakes, _ranges([value / values[0] for value in values])[1:])
    elif key.kind is Kind.VALUES:
        yield Known(status, mistakes, _ranges(sorted(values, reverse=True)))
    else:
        for factor in (1, 100) if key.kind is Kind.SHARE else (1, -1):
            if match(_exactly([factor * value for value in values]), key):
                signed = [-value for value in values] if factor < 0 else values
                yield Known(status, mistakes, _ranges(signed, percent=factor == 100))


def _exactly(values: list[float]) -> Claim:
    return [TypedNumber(value) for value in values]


def _ranges(values: list[float], percent: bool = False) -> tuple[Ranges, ...]:
    scale = max(map(abs, values))
    return tuple(_ranges_of(value, scale, percent) for value in values)


@lru_cache(maxsize=4096)
def _ranges_of(value: float, scale: float, percent: bool) -> Ranges:
    """`scale` is the size of the answer's largest entry, which decides how many places it needs."""
    factor = 100 if percent else 1

    def is_right(typed: TypedNumber) -> bool:
        return not misses([typed.as_percentage() if percent else typed], [value, scale])

    def as_decimal(places: int) -> Range | None:
        shifted = value * factor * 10**places
        nearest = (math.floor(shifted) / 10**places, math.ceil(shifted) / 10**places)
        right = [number for number in nearest if is_right(TypedNumber(number, places))]
        return (right[0], right[-1]) if right else None

    def as_formula(worked: bool) -> Range:
        # A formula agrees with the value when the value, as a formula, agrees with it.
        low, high = bounds(TypedNumber(value, worked=worked), places_needed(scale), scale or 1)
        if worked:
            return settled(low * factor, outward=-1), settled(high * factor, outward=1)
        return round(low * factor, 12), round(high * factor, 12)

    def settled(end: float, outward: int) -> float:
        """That holds but for a range's very end, which a short decimal can hit exactly."""
        short = round(end, _END_PLACES)
        if not math.isclose(short, end, rel_tol=10 * NOISE, abs_tol=10 * NOISE):
            return round(end, 12)
        is_inside = is_right(TypedNumber(short, worked=True))
        return round(short + (outward if is_inside else -outward) * NOISE, 12)

    decimals = list(map(as_decimal, _PLACES))
    while len(decimals) > 1 and decimals[-1] == decimals[-2]:
        decimals.pop()
    return Ranges(as_formula(worked=False), as_formula(worked=True), tuple(decimals))
