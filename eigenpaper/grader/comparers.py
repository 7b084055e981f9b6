"""A comparer for each kind of answer. Each gives the exact value that a right claim rounds from."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from eigenpaper.grader.expected import Claim
from eigenpaper.grader.precision import Entry, misses, places_needed
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import NOISE, Matrix, Vector
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import eigenspace, floats, unit


@dataclass(slots=True)
class Key:
    """What one chain says that a quantity is."""

    chain: Chain
    quantity: str

    values: list[float] = field(init=False)
    kind: Kind | None = field(init=False)

    def __post_init__(self) -> None:
        self.values = floats(self.chain[self.quantity]).ravel().tolist()
        self.kind = kind_of(self.quantity)

    @property
    def signed(self) -> bool:
        """Has the student, or the question, settled which way the component points?"""
        rests_on = _components(self.chain, self.quantity)
        return bool(rests_on) and all(name in self.chain.givens for name in rests_on)


Match = list[float] | None


def match(claim: Claim, key: Key, kind: Kind | None = None) -> Match:
    kind = kind or key.kind
    truth = key.values
    if len(claim) != len(truth) or kind is None:
        return None
    return _COMPARERS.get(kind, _in_order)(claim, truth, key)


def aligned(claim: Claim, key: Key) -> tuple[Claim, list[float]]:
    """The claim, and the form of the key that lies nearest to it, entry beside entry."""
    kind, truth = key.kind, key.values
    if kind is Kind.SHARE:
        return _shares(claim, truth), truth
    if kind is Kind.VALUES:
        return sorted(claim, key=lambda entry: -entry.value), sorted(truth, reverse=True)
    if kind is Kind.POLYNOMIAL:
        return claim, [value * claim[0].value / truth[0] for value in truth]
    free = kind in (Kind.EIGENVECTOR, Kind.COMPONENT) or (kind is Kind.SCORES and not key.signed)
    if free and _along(claim, truth) < 0:
        return claim, [-value for value in truth]
    return claim, truth


def typed_values(claim: Claim) -> Vector:
    return np.array([entry.value for entry in claim])


def _components(chain: Chain, quantity: str) -> set[str]:
    loose = Chain(chain.arithmetic, {n: v for n, v in chain.givens.items() if not _is_pc(n)})
    try:
        return set(filter(_is_pc, loose.route(quantity)))
    except KeyError:  # the component is a given, with no matrix behind it
        return set(filter(_is_pc, chain.givens))


def _is_pc(quantity: str) -> bool:
    return split(quantity)[0] == "pc"


def _along(claim: Claim, truth: list[float]) -> float:
    return sum(entry.value * value for entry, value in zip(claim, truth, strict=True))


def _shares(claim: Claim, truth: list[float]) -> Claim:
    """No share exceeds 1, so a bare 90 is a percentage. A mistaken route can exceed it."""
    if max(truth) > 1 + NOISE or all(entry.value <= 1 + NOISE for entry in claim):
        return claim
    return [entry if entry.percent else entry.as_percentage() for entry in claim]


def _in_order(claim: Claim, truth: list[float], key: Key) -> Match:
    claim, truth = aligned(claim, key)
    return None if misses(claim, truth) else truth


def _count(claim: Claim, truth: list[float], key: Key) -> Match:
    return None if misses([Entry(entry.value) for entry in claim], truth) else truth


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
            rounded = [Entry(root, worked=True) for root in roots.real]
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
    names = list(filter(_is_pc, key.chain.route(key.quantity)))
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
    low, high = np.array([entry.bounds(places_needed(scale), scale) for entry in claim]).T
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
