"""An MCQ's wrong options: from known mistakes first, and then near misses."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain as one_after_another
from itertools import islice, tee
from typing import Any, NamedTuple

import numpy as np

from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer, is_rational, surd_parts
from eigenpaper.generator.papers.acceptance import Unsuitable
from eigenpaper.generator.working.spread import IN_DECIMALS
from eigenpaper.notation.build import is_rounded
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.mistakes import MISTAKES, mistaken_values, phrase_key, value_if_any
from eigenpaper.pca.sameness import floats, is_answer

OPTIONS = 4


class Distractor(NamedTuple):
    value: Any
    why: str  # the key of a phrase
    mistake: str = ""


def distractors(
    exact: Chain, rough: Chain, quantity: str, first: Sequence[str], rng: random.Random
) -> list[Distractor]:
    """The values that mistakes give, those in `first` first. Near misses fill up."""
    key = exact[quantity]
    ids = [id for id, _ in mistaken_values(rough, quantity)]
    ids.sort(key=lambda id: id not in first)
    mistaken, mistaken_again = tee(
        Distractor(
            value_if_any(exact.swapping(MISTAKES[id].swaps), quantity),
            f"{phrase_key(id)}.advice",
            id,
        )
        for id in ids
    )
    near = (
        Distractor(value, f"feedback.option.{why}")
        for value, why in _near_misses(exact, quantity, rng)
    )
    found: list[Distractor] = []
    rivals = [rough]

    def is_usable(distractor: Distractor) -> bool:
        value = distractor.value
        if value is None or not _is_believable(quantity, key, value):
            return False
        return not any(is_answer(rival, quantity, value) for rival in rivals)

    for distractor in islice(filter(is_usable, one_after_another(mistaken, near)), OPTIONS - 2):
        found.append(distractor)
        rivals.append(rough.having({quantity: floats(distractor.value)}))
    # Each wrong option is the key with a slip, so the key tends to be what they agree on.
    # The last one is chosen to hide that.
    values = [distractor.value for distractor in found]
    twice_wrong = (
        Distractor(value, "feedback.option.entries")
        for slipped in one_after_another(found, filter(is_usable, mistaken_again))
        for other in values
        for value in _with_both_slips(key, slipped.value, other)
    )
    for last in filter(is_usable, one_after_another(mistaken, twice_wrong, near)):
        if not wins_the_vote(key, [*values, last.value]):
            return [*found, last]
    raise Unsuitable(f"{quantity} has too few believable wrong values; remove `mcq`")


def wins_the_vote(key: Any, wrong: Sequence[Any]) -> bool:
    """Whether the key shares more of its entries, in size and in sign, than any wrong option."""
    if np.ndim(key) == 0:
        return False
    options = floats([key, *wrong]).reshape(len(wrong) + 1, -1).round(9)
    features = np.hstack([np.abs(options), np.sign(options)])
    votes = (features[:, None] == features[None]).sum(axis=(1, 2))
    return bool(votes[0] > votes[1:].max())


def _with_both_slips(key: Any, one: Any, other: Any) -> Iterator[Any]:
    """The other wrong value, with the wrong signs of the one, or with its wrong entries."""
    if np.ndim(key):
        yield np.where(np.sign(floats(one)) == np.sign(floats(key)), other, -other)
        yield np.where(one == key, other, one)


def _is_believable(quantity: str, key: Any, value: Any) -> bool:
    """An option must not stand out by its form alone."""
    kind = kind_of(quantity)
    if np.shape(value) != np.shape(key) or (np.ndim(value) and not np.any(value)):
        return False
    if all(map(is_rational, np.ravel(key))) and not all(map(is_rational, np.ravel(value))):
        return False
    if kind is Kind.MATRIX and np.abs(floats(value)).max() > 20 * np.abs(floats(key)).max():
        return False  # beside 19, nobody would choose 9321/4
    if kind is Kind.SHARE:  # among half percentages, 53.125% would stand out
        return bool(0 < value < 1) and _is_as_round(value, key, 200)
    if quantity == "correlation" and abs(value) > 1:
        return False
    if quantity.endswith("singular_values") and floats(value).min() < 0:
        return False
    if quantity in IN_DECIMALS:  # among tenths, so would −0.009259
        return _is_as_round(value, key, 100)
    return is_rounded(answer(quantity, key)) or not is_rounded(answer(quantity, value))


def _is_as_round(value: Any, key: Any, denominator: int) -> bool:
    """If the key can be written over this denominator, whether the value can be too."""
    return bool(np.any(denominator * key % 1) or not np.any(denominator * value % 1))


def _near_misses(chain: Chain, quantity: str, rng: random.Random) -> Iterator[tuple[Any, str]]:
    """Each value, with the reason that it is wrong."""
    key, kind = chain[quantity], kind_of(quantity)

    def shifted(shifts: Sequence[int], notch: Any) -> list[tuple[Any, str]]:
        return [(key + n * notch, "too-large" if n > 0 else "too-small") for n in shifts]

    misses: list[tuple[Any, str]]
    if kind is Kind.COUNT:
        misses = [(k, "count") for k in range(1, len(chain["eigenvalues"]) + 1)]
    elif kind is Kind.SHARE:
        yield 1 - key, "left-over"
        misses = shifted((-4, -3, -2, -1, 1, 2, 3), EXACT.numbers(1) / 20)
    elif quantity == "correlation":
        yield -key, "wrong-sign"
        misses = shifted((-3, -2, -1, 1, 2, 3), EXACT.numbers(1) / 10)
    elif np.ndim(key) == 0:
        nearby = shifted((-3, -2, -1, 1, 2, 3), _notch(key))
        misses = [(2 * key, "doubled"), *(miss for miss in nearby if miss[0] * key > 0 or not key)]
    elif kind is Kind.COMPONENT:  # all of length 1
        flips = [np.ones(len(key), int), *(1 - 2 * np.eye(len(key), dtype=int))]
        turns = range(len(key))
        misses = [(flip * np.roll(key, turn), "turned") for flip in flips for turn in turns]
    else:
        misses = list(_altered(key, kind))
    yield from rng.sample(misses, len(misses))


def _altered(key: Any, kind: Kind | None) -> Iterator[tuple[Any, str]]:
    if kind is Kind.VALUES:  # the same sum, so that the trace alone does not settle it
        up_and_down = np.array([1, -1, *[0] * (len(key) - 2)]) * _notch(key[0])
        yield from ((key + shift * up_and_down, "same-sum") for shift in (-2, -1, 1, 2))
        return
    may_be_negative = kind is Kind.EIGENVECTOR or np.any(floats(key) < 0)
    if kind is not Kind.POLYNOMIAL:
        yield np.flip(key), "reversed"
    indices = list(np.ndindex(key.shape))
    if kind is Kind.POLYNOMIAL:
        del indices[0]  # its leading coefficient is always 1
    for index in indices:
        nearby = [key[index] + shift * _notch(key[index]) for shift in (-1, 1)]
        for entry in [-key[index], *nearby] if may_be_negative else nearby:
            changed = key.copy()
            changed[index] = entry
            if key.ndim == 2 and np.array_equal(key, key.T):
                changed[index[::-1]] = entry
            yield changed, "one-entry"


def _notch(value: Any) -> Any:
    """The step from 7 to 8, from 3/5 to 4/5, or from 2/√5 to 3/√5."""
    rational, coefficient, radicand = surd_parts(value) or (Fraction(1), Fraction(0), 1)
    top = rational or coefficient * radicand
    return 1 / (top.denominator * EXACT.sqrt(EXACT.numbers(1 if rational else radicand)))
