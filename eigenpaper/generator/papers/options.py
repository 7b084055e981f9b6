"""Wrong values worth showing: an MCQ's distractors, and the slip that a student is to find."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain as joined
from typing import Any

import numpy as np

from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import formula, is_rational, surd_parts
from eigenpaper.notation.build import is_rounded
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.mistakes import MISTAKES, mistaken_values, value_if_any
from eigenpaper.pca.sameness import floats, is_answer

OPTIONS = 4


class Unsuitable(Exception):
    """These numbers will not do for the question, though others may. It says why, and the mend."""


def check_caught(rough: Chain, asked: Sequence[str], mistakes: Sequence[str]) -> None:
    """A student who makes one of these mistakes must not get away with it."""
    for id in mistakes:
        mistaken = rough.swapping(MISTAKES[id].swaps)
        values = ((quantity, value_if_any(mistaken, quantity)) for quantity in asked)
        if all(value is None or is_answer(rough, quantity, value) for quantity, value in values):
            raise Unsuitable(f'the mistake "{id}" changes no answer; name another')


def distractors(
    exact: Chain, rough: Chain, quantity: str, first: Sequence[str], rng: random.Random
) -> list[tuple[str, Any]]:
    """Values with the mistake that gives each, `first` first. Near misses, with none, fill up."""
    ids = [id for id, _ in mistaken_values(rough, quantity)]
    ids.sort(key=lambda id: id not in first)
    mistaken = ((id, value_if_any(exact.swapping(MISTAKES[id].swaps), quantity)) for id in ids)
    near = (("", value) for value in _near_misses(exact, quantity, rng))
    found: list[tuple[str, Any]] = []
    rivals = [rough]
    for id, value in joined(mistaken, near):
        if value is None or not _is_believable(quantity, exact[quantity], value):
            continue
        if not any(is_answer(rival, quantity, value) for rival in rivals):
            found.append((id, value))
            rivals.append(rough.having({quantity: floats(value)}))
            if len(found) == OPTIONS - 1:
                return found
    raise Unsuitable(f"{quantity} has too few believable wrong values; remove `mcq`")


def _is_believable(quantity: str, key: Any, value: Any) -> bool:
    """An option must not stand out by its form alone."""
    kind = kind_of(quantity)
    if np.shape(value) != np.shape(key) or (np.ndim(value) and not np.any(value)):
        return False
    if all(map(is_rational, np.ravel(key))) and not all(map(is_rational, np.ravel(value))):
        return False
    if kind is Kind.SHARE:
        return bool(0 < value < 1)
    return value > 0 if kind is Kind.COUNT else not is_rounded(formula(value))


def _near_misses(chain: Chain, quantity: str, rng: random.Random) -> Iterator[Any]:
    key, kind = chain[quantity], kind_of(quantity)
    misses: list[Any]
    if kind is Kind.COUNT:
        misses = list(range(1, len(chain["eigenvalues"]) + 1))
    elif kind is Kind.SHARE:
        yield 1 - key
        misses = [key + EXACT.numbers(shift) / 20 for shift in (-4, -3, -2, -1, 1, 2, 3)]
    elif np.ndim(key) == 0:
        misses = [-key, 2 * key, *(key + shift * _notch(key) for shift in (-3, -2, -1, 1, 2, 3))]
    else:
        misses = list(_altered(key, kind))
    yield from rng.sample(misses, len(misses))


def _altered(key: Any, kind: Kind | None) -> Iterator[Any]:
    if kind is Kind.VALUES:  # the same sum, so that the trace alone does not settle it
        seesaw = np.array([1, -1, *[0] * (len(key) - 2)]) * _notch(key[0])
        yield from (key + shift * seesaw for shift in (-2, -1, 1, 2))
        return
    directed = kind in (Kind.COMPONENT, Kind.EIGENVECTOR) or np.any(floats(key) < 0)
    if kind is not Kind.POLYNOMIAL:
        yield np.flip(key)
    for index in list(np.ndindex(key.shape))[kind is Kind.POLYNOMIAL :]:
        nearby = [key[index] + shift * _notch(key[index]) for shift in (-1, 1)]
        for entry in [-key[index]] * bool(directed) + nearby:
            changed = key.copy()
            changed[index] = entry
            if key.ndim == 2 and np.array_equal(key, key.T):
                changed[index[::-1]] = entry
            yield changed


def _notch(value: Any) -> Any:
    """The step from 7 to 8, from 3/5 to 4/5, or from 2/√5 to 3/√5."""
    rational, coefficient, radicand = surd_parts(value) or (Fraction(1), Fraction(0), 1)
    top = rational or coefficient * radicand
    return 1 / (top.denominator * EXACT.sqrt(EXACT.numbers(1 if rational else radicand)))
