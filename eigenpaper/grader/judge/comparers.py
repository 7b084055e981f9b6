"""A comparer for each kind of answer. Each gives the exact value that a right claim rounds from."""

from collections.abc import Callable
from operator import mul

import numpy as np

from eigenpaper.grader.judge.key import Key, is_pc
from eigenpaper.grader.judge.precision import bounds, misses, places_needed, value_of
from eigenpaper.grader.read.reading import Claim, TypedNumber
from eigenpaper.pca import Kind
from eigenpaper.pca.arithmetic import NOISE, Matrix, Vector
from eigenpaper.pca.sameness import DIRECTIONS, eigenspace, floats, unit

Match = list[float] | None

_AS_THEY_STAND = frozenset({Kind.NUMBER, Kind.COUNT, Kind.VECTOR, Kind.MATRIX})


def match(claim: Claim, key: Key, kind: Kind | None = None) -> Match:
    if len(claim) != len(key.values):
        return None
    return _COMPARERS.get(kind or key.kind, _in_order)(claim, key.values, key)


def aligned(claim: Claim, key: Key) -> tuple[Claim, list[float]]:
    """The claim, and the form of the key that lies nearest to it, entry beside entry."""
    kind, truth = key.kind, key.values
    if kind in _AS_THEY_STAND:
        return claim, truth
    if kind is Kind.SHARE:
        return _shares(claim, truth), truth
    if kind is Kind.VALUES:
        return sorted(claim, key=value_of, reverse=True), sorted(truth, reverse=True)
    if kind is Kind.POLYNOMIAL:
        return claim, [value * claim[0].value / truth[0] for value in truth]
    points_the_other_way = sum(map(mul, map(value_of, claim), truth)) < 0
    if points_the_other_way and (kind in DIRECTIONS or not key.signed):
        return claim, [-value for value in truth]
    return claim, truth


def typed_values(claim: Claim) -> Vector:
    return np.array([entry.value for entry in claim])


def _shares(claim: Claim, truth: list[float]) -> Claim:
    """No share exceeds 1, so a bare 90 is a percentage. A mistaken route can exceed it."""
    if max(truth) > 1 + NOISE or max(map(value_of, claim)) <= 1 + NOISE:
        return claim
    return [entry if entry.percent else entry.as_percentage() for entry in claim]


def _in_order(claim: Claim, truth: list[float], key: Key) -> Match:
    claim, truth = aligned(claim, key)
    return None if misses(claim, truth) else truth


def _count(claim: Claim, truth: list[float], key: Key) -> Match:
    return None if misses([TypedNumber(entry.value) for entry in claim], truth) else truth


def _values(claim: Claim, truth: list[float], key: Key) -> Match:
    if found := _in_order(claim, truth, key):
        return found
    # Finding roots blurs a double one, so rebuild the student's polynomial from their roots.
    if key.quantity == "eigenvalues" and "charpoly" in key.chain.givens:
        roots = np.sort(typed_values(claim))[::-1]
        if np.allclose(np.poly(roots), key.chain["charpoly"], rtol=NOISE, atol=NOISE):
            return list(roots)
    return None


def _polynomial(claim: Claim, truth: list[float], key: Key) -> Match:
    if not claim[0].value:
        return None
    if _in_order(claim, truth, key):
        return truth
    if len(claim) > 2 and claim[-1].worked and claim[-2].worked:  # (λ − 30.38)(λ − 6.62)
        roots, true_roots = (np.sort(np.roots(p)) for p in (typed_values(claim), truth))
        if np.isreal(roots).all():
            rounded = [TypedNumber(root, worked=True) for root in roots.real]
            return None if misses(rounded, list(true_roots.real)) else truth
    return None


def _component(claim: Claim, truth: list[float], key: Key) -> Match:
    if found := _in_order(claim, truth, key):
        return found
    basis = eigenspace(key.chain, key.quantity)
    return _in_space(claim, basis, normalised=True) if len(basis) > 1 else None


def _eigenvector(claim: Claim, truth: list[float], key: Key) -> Match:
    return _in_space(claim, eigenspace(key.chain, key.quantity), normalised=False)


def _scores(claim: Claim, truth: list[float], key: Key) -> Match:
    if not misses(claim, truth):
        return truth
    if found := _in_order(claim, truth, key):
        return found
    # With a repeated eigenvalue and no vector stated, any component of the eigenspace will do.
    names = list(filter(is_pc, key.chain.route(key.quantity)))
    if len(names) == 1 and len(basis := eigenspace(key.chain, names[0])) > 1:
        images = floats([np.ravel(key.chain.having({names[0]: v})[key.quantity]) for v in basis])
        weights = unit(np.linalg.lstsq(images.T, typed_values(claim))[0])
        nearest = (weights @ images).tolist()
        return None if not weights.any() or misses(claim, nearest) else nearest
    return None


def _in_space(claim: Claim, basis: Matrix, normalised: bool) -> Match:
    """A vector of the space that the claim could be rounded from, by Lawson's minimax fit."""
    typed = typed_values(claim)
    if (scale := np.abs(typed).max()) < 1e-12:
        return None
    if not normalised:  # at any length, a formula with decimals has the leeway of a short decimal
        claim = [TypedNumber(entry.value, 0) if entry.worked else entry for entry in claim]
    low, high = np.array([bounds(entry, places_needed(scale), scale) for entry in claim]).T
    middle, reach = (low + high) / 2, (high - low) / 2
    vector = basis @ typed @ basis
    weights = np.ones(len(claim))
    for attempt in range(40):
        vector = unit(vector) if normalised else vector
        errors = np.abs(vector - middle) / reach
        if errors.max() <= 1:
            return list(vector) if vector.any() else None
        if attempt:
            if weights @ errors**2 > 1.2 * weights.sum():  # no fit can then do better than 1
                return None
            weights = weights * errors / errors.max() + 1e-9
        rows = np.sqrt(weights) / reach
        system, target = basis.T * rows[:, None], middle * rows
        if normalised:  # near a unit vector u, length 1 means u · v = 1
            system, target = np.vstack([system, 1e6 * basis @ vector]), np.append(target, 1e6)
        vector = np.linalg.lstsq(system, target)[0] @ basis
    return None


_COMPARERS: dict[Kind, Callable[[Claim, list[float], Key], Match]] = {
    Kind.COUNT: _count,
    Kind.VALUES: _values,
    Kind.POLYNOMIAL: _polynomial,
    Kind.EIGENVECTOR: _eigenvector,
    Kind.COMPONENT: _component,
    Kind.SCORES: _scores,
}
