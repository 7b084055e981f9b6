"""What went wrong: the known mistakes that give an answer, or else what the comparer sees."""

from itertools import combinations

import numpy as np

from eigenpaper.grader.comparers import Key, aligned, match, typed_values
from eigenpaper.grader.expected import Claim
from eigenpaper.grader.precision import LEAST_PLACES, Entry, misses
from eigenpaper.pca import Kind
from eigenpaper.pca.mistakes import Mistake, possible_mistakes, value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS, floats, is_answer, whole_multiple

Explanation = tuple[tuple[str, ...], list[float]]  # mistakes, and the exact value that they give


def explain(claim: Claim, key: Key, count: int) -> Explanation | None:
    """The first set of `count` known mistakes that gives this claim, the last step's first."""
    known = possible_mistakes(key.chain, key.quantity)
    known.sort(key=lambda one: split(key.quantity)[0] not in one.swaps)
    for made in combinations(known, count):
        if exact := _result(made, claim, key):
            return tuple(one.id for one in made), exact
    return None


def _result(made: tuple[Mistake, ...], claim: Claim, key: Key) -> list[float] | None:
    swaps = {step: rule for one in made for step, rule in one.swaps.items()}
    if len(swaps) < sum(len(one.swaps) for one in made):
        return None
    chain = key.chain.swapping(swaps)
    value = value_if_any(chain, key.quantity)
    exact = None if value is None else match(claim, Key(chain, key.quantity))
    return None if not exact or is_answer(key.chain, key.quantity, value) else exact


def entries_off(claim: Claim, key: Key) -> list[int]:
    """Counting a symmetric pair once, and taking a vector with whichever sign leaves fewer."""
    kind, shape = key.kind, np.shape(key.chain[key.quantity])
    claim, truth = aligned(claim, key)
    if kind is Kind.VALUES:  # one wrong value can shift all the others along
        return [n for n, entry in enumerate(claim) if not _take(entry, truth)]
    if kind is Kind.EIGENVECTOR and all(entry.value.is_integer() for entry in claim):
        truth = list(whole_multiple(floats(truth)) or truth)
    off = misses(claim, truth)
    if kind in DIRECTIONS:
        return min(off, misses(claim, [-value for value in truth]), key=len)
    if len(shape) == 2 and shape[0] == shape[1]:
        return sorted({min(n, n % shape[0] * shape[0] + n // shape[0]) for n in off})
    return off


def _take(entry: Entry, pool: list[float]) -> bool:
    for value in pool:
        if not misses([entry], [value], LEAST_PLACES):
            pool.remove(value)
            return True
    return False


def is_near(claim: Claim, key: Key) -> bool:
    """Every entry within 1%, or for a true zero within 1% of the largest."""
    claim, truth = aligned(claim, key)
    typed, true = typed_values(claim), floats(truth)
    if key.kind is Kind.EIGENVECTOR:
        true = true * (typed @ true) / (true @ true)
    sizes = np.where(np.abs(true) > 1e-9, np.abs(true), np.abs(true).max())
    off = misses(claim, list(true))
    return bool(true.any() and (np.abs(typed - true) <= 0.010001 * sizes)[off].all())


def observe(claim: Claim, key: Key) -> str:
    """The id of what can be seen to be wrong with a claim of the right shape."""
    kind, shape = key.kind, np.shape(key.chain[key.quantity])
    entries, truth = aligned(claim, key)
    typed = typed_values(entries)
    if kind in DIRECTIONS and not typed.any():
        return "zero-vector"
    if kind is Kind.SCORES and not misses(entries, [-value for value in truth]):
        return "scores-sign"
    if kind is Kind.SHARE and not misses(entries, [value / 100 for value in truth]):
        return "percent-scale"
    if kind is not Kind.COUNT and _too_short(entries, truth):
        return "too-few-places"
    if kind is not Kind.COUNT and is_near(claim, key):
        return "near-miss"
    if _is_sibling(claim, key):
        return "other-component"
    if is_symmetric(floats(truth).reshape(shape)) and not is_symmetric(typed.reshape(shape)):
        return "not-symmetric"
    if len(truth) > 1 and not misses(sorted(entries, key=lambda e: e.value), sorted(truth)):
        return "wrong-order"
    return "one-entry-off" if len(truth) > 1 and len(entries_off(claim, key)) == 1 else "no-match"


def is_symmetric(matrix: np.ndarray) -> bool:
    return matrix.ndim == 2 and matrix.shape == matrix.T.shape and np.allclose(matrix, matrix.T)


def _too_short(entries: Claim, truth: list[float]) -> bool:
    off = [(entries[n], truth[n]) for n in misses(entries, truth)]
    return all(
        entry.places is not None
        and entry.value != 0
        and abs(entry.value - value) <= min(0.5 * 10.0 ** -max(entry.places, 0), abs(value) / 4)
        for entry, value in off
    )


def _is_sibling(claim: Claim, key: Key) -> bool:
    family, own = split(key.quantity)
    names = (f"{family}{k}" for k in range(1, 5) if own and k != own)
    return any(
        value_if_any(key.chain, name) is not None and match(claim, Key(key.chain, name))
        for name in names
    )
