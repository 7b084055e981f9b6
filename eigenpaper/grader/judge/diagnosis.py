"""What went wrong: the known mistakes that give an answer, or else what the comparer sees."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from eigenpaper.grader.judge.comparers import Match, aligned, match, typed_values
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.precision import LEAST_PLACES, at_one_place, misses, value_of
from eigenpaper.grader.read.reading import Claim, TypedNumber
from eigenpaper.pca import Chain, Kind, steps
from eigenpaper.pca.mistakes import Mistake, possible_mistakes, value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS, floats, is_answer, whole_multiple

Mistakes = tuple[Mistake, ...]

MOST_FOR_PAIRS = 200  # numbers in the table: a larger one is not worked by hand


class Explanation(NamedTuple):
    made: Mistakes
    exact: list[float]  # the value that they give
    chain: Chain  # in which they are made

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(one.id for one in self.made)


class Diagnosis(NamedTuple):
    finding: str  # what can be seen to be wrong
    explained: Explanation | None
    one_entry: tuple[Key, int] | None  # the key from which just one entry differs, and that entry
    exact: Match  # the value that the claim rounds from, if that is known

    @property
    def mistakes(self) -> tuple[str, ...]:
        return self.explained.mistakes if self.explained else (self.finding,)

    @property
    def is_slip(self) -> bool:
        return bool(self.explained or self.one_entry)


def diagnose(claim: Claim, keys: list[Key]) -> Diagnosis:
    """Against the true key, and then against what the student's own earlier answers lead to."""
    findings = (observe(claim, key) for key in keys)
    finding = next((found for found in findings if found != "no-match"), "no-match")
    explained = None
    if finding not in ("scores-sign", "zero-vector", "percent-scale"):  # these say it all
        explained = explain(claim, keys, finding in ("no-match", "one-entry-off", "wrong-order"))
        if not explained and finding != "too-few-places" and at_one_place(claim) != claim:
            explained = explain(at_one_place(claim), keys)
    slips = ((key, off[0]) for key in keys if len(off := entries_off(claim, key)) == 1)
    one_entry = next(slips, None)
    if explained:
        return Diagnosis(finding, explained, one_entry, explained.exact)
    if finding == "other-component":
        return Diagnosis(finding, None, one_entry, sibling(claim, keys[0]))
    return Diagnosis(finding, None, one_entry, one_entry and slipped_from(claim, one_entry[0]))


def explain(claim: Claim, keys: list[Key], pairs: bool = False) -> Explanation | None:
    """The known mistake, or with `pairs` the two, that give this claim; the last step's first."""
    singles_by_key = []
    for key in keys:
        singles: list[Mistake] = []
        for mistake, mistaken in mistaken_keys(key):
            if exact := match(claim, mistaken):
                return Explanation((mistake,), exact, mistaken.chain)
            singles.append(mistake)
        singles_by_key.append((key, singles))
    if not pairs or not _tells_pairs_apart(claim, keys[0]):
        return None
    for key, singles in singles_by_key:
        for made, mistaken in _keys_with_mistakes(key, combinations(singles, 2)):
            if exact := match(claim, mistaken):
                return Explanation(made, exact, mistaken.chain)
    return None


def mistaken_keys(key: Key) -> Iterator[tuple[Mistake, Key]]:
    """Each known mistake that would cost marks, with its key; the last step's first."""
    known = possible_mistakes(key.chain, key.quantity)
    known.sort(key=lambda one: split(key.quantity)[0] not in one.swaps)
    return (
        (made[0], mistaken)
        for made, mistaken in _keys_with_mistakes(key, [(one,) for one in known])
    )


def _keys_with_mistakes(key: Key, sets: Iterable[Mistakes]) -> Iterator[tuple[Mistakes, Key]]:
    """Each set of mistakes that can be made together and would cost marks, with its key."""
    solved = set(key.chain.route("eigensystem") if "eigensystem" in key.route else ())
    for made in sets:
        swaps = {step: rule for one in made for step, rule in one.swaps.items()}
        if len(swaps) == sum(len(one.swaps) for one in made):
            # A mistake that changes the matrix needs no SVD's accuracy, which is slow.
            quickly = {} if solved.isdisjoint(swaps) else {"eigensystem": steps.eigensystem}
            chain = key.chain.swapping({**quickly, **swaps})
            value = value_if_any(chain, key.quantity)
            if value is not None and not is_answer(key.chain, key.quantity, value):
                yield made, Key(chain, key.quantity)


def _tells_pairs_apart(claim: Claim, key: Key) -> bool:
    """Some pair of mistakes gives almost any one number to two figures, by chance."""
    if np.size(key.chain.givens.get("data", ())) > MOST_FOR_PAIRS:
        return False
    places = claim[0].places
    figures = abs(claim[0].value) * 10.0 ** max(places or 0, LEAST_PLACES)
    return len(claim) > 1 or places is None or figures >= 100


def slipped_from(claim: Claim, key: Key) -> list[float] | None:
    """For a claim with one entry off: that entry, and the exact values of the rest."""
    entries, truth = aligned(claim, key)
    off = misses(entries, truth)
    if key.kind is Kind.POLYNOMIAL or len(off) == len(truth):
        return None
    return [entries[n].value if n in off else value for n, value in enumerate(truth)]


def entries_off(claim: Claim, key: Key) -> list[int]:
    """Counting a symmetric pair once, and taking a vector with whichever sign leaves fewer."""
    kind, shape = key.kind, key.array.shape
    claim, truth = aligned(claim, key)
    if kind is Kind.VALUES:  # one wrong value can shift all the others along
        return [n for n, entry in enumerate(claim) if not _remove_match(entry, truth)]
    if kind is Kind.EIGENVECTOR and all(entry.value.is_integer() for entry in claim):
        truth = list(whole_multiple(floats(truth)) or truth)
    off = misses(claim, truth)
    if kind in DIRECTIONS:
        return min(off, misses(claim, [-value for value in truth]), key=len)
    if len(shape) == 2 and shape[0] == shape[1]:
        size = shape[0]
        cells = (divmod(n, size) for n in off)
        return sorted({min(row, column) * size + max(row, column) for row, column in cells})
    return off


def is_shuffled(claim: Claim, key: Key) -> bool:
    """The right entries in some order, with either sign where that is free."""
    if is_symmetric(key.array):  # in any order of the variables, variances stay on the diagonal
        diagonal = sorted(claim[:: len(key.array) + 1], key=value_of)
        if misses(diagonal, sorted(key.array.diagonal())):
            return False
    entries = sorted(claim, key=value_of)
    signs = (1, -1) if key.kind in (*DIRECTIONS, Kind.SCORES) else (1,)
    return any(not misses(entries, sorted(sign * key.array.ravel())) for sign in signs)


def _remove_match(entry: TypedNumber, pool: list[float]) -> bool:
    for value in pool:
        if not misses([entry], [value], LEAST_PLACES):
            pool.remove(value)
            return True
    return False


def is_near(claim: Claim, key: Key) -> bool:
    """Every entry within 1%, or for a true zero within 1% of the largest."""
    if len(claim) != len(key.values):
        return False
    claim, truth = aligned(claim, key)
    typed, true = typed_values(claim), floats(truth)
    if key.kind is Kind.EIGENVECTOR:
        true = true * (typed @ true) / (true @ true)
    sizes = np.where(np.abs(true) > 1e-9, np.abs(true), np.abs(true).max())
    off = misses(claim, list(true))
    return bool(true.any() and (np.abs(typed - true) <= 0.010001 * sizes)[off].all())


def observe(claim: Claim, key: Key) -> str:
    """The id of what can be seen to be wrong with a claim of the right shape."""
    kind, shape = key.kind, key.array.shape
    entries, truth = aligned(claim, key)
    typed = typed_values(entries)
    if kind in DIRECTIONS and not typed.any():
        return "zero-vector"
    if kind is Kind.SCORES and not misses(entries, [-value for value in truth]):
        return "scores-sign"
    if kind is Kind.SHARE and not misses(entries, [value / 100 for value in truth]):
        return "percent-scale"
    if kind is not Kind.COUNT and _has_too_few_places(entries, truth):
        return "too-few-places"
    if kind is not Kind.COUNT and is_near(claim, key):
        return "near-miss"
    if sibling(claim, key):
        return "other-component"
    if is_symmetric(floats(truth).reshape(shape)) and not is_symmetric(typed.reshape(shape)):
        return "not-symmetric"
    if len(truth) > 1 and is_shuffled(entries, key):
        return "wrong-order"
    return "one-entry-off" if len(truth) > 1 and len(entries_off(claim, key)) == 1 else "no-match"


def is_symmetric(matrix: np.ndarray) -> bool:
    return matrix.ndim == 2 and matrix.shape == matrix.T.shape and np.allclose(matrix, matrix.T)


def _has_too_few_places(entries: Claim, truth: list[float]) -> bool:
    off = [(entries[n], truth[n]) for n in misses(entries, truth)]
    return all(
        entry.places is not None
        and entry.value != 0
        and abs(entry.value - value) <= min(0.5 * 10.0 ** -max(entry.places, 0), abs(value) / 4)
        for entry, value in off
    )


def sibling(claim: Claim, key: Key) -> Match:
    """The exact value, if the claim is right for another component."""
    family, own = split(key.quantity)
    names = (f"{family}{k}" for k in range(1, 5) if own and k != own)
    keys = (Key(key.chain, name) for name in names if value_if_any(key.chain, name) is not None)
    return next(filter(None, (match(claim, other) for other in keys)), None)
