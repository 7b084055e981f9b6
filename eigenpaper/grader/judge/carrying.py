"""A student's earlier answers, the chains that follow from them, and those that earn nothing."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np

from eigenpaper.grader.judge.diagnosis import is_symmetric
from eigenpaper.grader.judge.key import Key
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import NOISE, Matrix, Scalar, Undefined, Vector
from eigenpaper.pca.mistakes import MISTAKES, value_if_any
from eigenpaper.pca.quantities import Rule, split
from eigenpaper.pca.sameness import DIRECTIONS, floats

MAX_CHAINS = 96

_ROOTS = frozenset({"charpoly", "eigenvalues", "eigenvalue"})


class Earlier(dict[str, list[Any]]):
    """For each quantity, the values that later work may rest on. None is the chain's own."""

    def note(self, quantity: str, typed: Vector, exact: Vector | None, optional: bool) -> None:
        same = exact is None or _same(typed, exact)
        self[quantity] = [typed] if same else [exact, typed]
        if optional and kind_of(quantity) not in DIRECTIONS:  # a stated vector settles the sign
            self[quantity].append(None)

    def add(self, quantity: str, exact: Vector) -> None:
        known = (value for value in self[quantity] if value is not None)
        if not any(_same(value, exact) for value in known):
            self[quantity].append(exact)

    def imply(self, mistaken: Chain, key: Key, mistakes: tuple[str, ...]) -> None:
        """A mistaken answer shows what its steps came to, so later parts may rest on those too."""
        steps = {step for id_ in mistakes for step in MISTAKES[id_].swaps}
        for name in key.route[:-1]:
            value = value_if_any(mistaken, name) if split(name)[0] in steps else None
            if value is not None:
                self.setdefault(name, [value, None])

    def keys_for(self, key: Key) -> Iterator[Key]:
        """The key, worked again from these. The first rests on most of the student's work."""
        return self._worked_again(key.chain, key.quantity, key.route)

    def keys_from_own_roots(self, key: Key) -> Iterator[Key]:
        """With a wrong λ the rows of (C − λI)v = 0 disagree, and a student may use any."""
        solves_rows = "eigensystem" in key.route and f"eigenvector{key.k}" in key.route
        if not solves_rows or not any(split(name)[0] in _ROOTS for name in self):
            return
        size = len(key.chain["covariance"])
        if size > 3:
            return
        for unused in range(size):
            chain = key.chain.swapping({"eigenvector": _solving_without_row(unused)})
            yield from self._worked_again(chain, key.quantity, chain.route(key.quantity))

    def _worked_again(self, chain: Chain, quantity: str, route: list[str]) -> Iterator[Key]:
        names = [name for name in route[:-1] if name in self]
        if not names:
            return
        choices = product(*(self[name] for name in names))
        for choice in islice(choices, MAX_CHAINS):
            own = chain.having({n: v for n, v in zip(names, choice, strict=True) if v is not None})
            if value_if_any(own, quantity) is not None:
                yield Key(own, quantity)


def _solving_without_row(unused: int) -> Rule:
    def eigenvector(covariance: Matrix, eigenvalue: Scalar) -> Vector:
        """The direction that is perpendicular to the other rows of C − λI."""
        rows = np.delete(covariance - eigenvalue * np.eye(len(covariance)), unused, axis=0)
        vector = np.cross(*rows) if len(rows) == 2 else np.array([rows[0, 1], -rows[0, 0]])
        if np.sum(np.abs(vector) > NOISE * np.abs(covariance).max()) <= 1:  # an axis needs no work
            raise Undefined
        return floats(vector)

    return eigenvector


def _same(one: Vector, other: Vector) -> bool:
    return bool((np.abs(one - other) <= NOISE * np.abs(other) + 1e-12).all())


def is_impossible(typed: Vector, key: Key) -> bool:
    truth = key.array
    asymmetric = is_symmetric(truth) and not is_symmetric(typed)
    return bool(asymmetric or (truth.any() and not typed.any()))


def leaves_no_work(typed: Vector, key: Key) -> bool:
    """Whether it makes the next step trivial, which the true value does not."""

    def is_trivial(value: Vector) -> bool:
        present = np.abs(value) > NOISE * np.abs(value).max()
        if key.kind in DIRECTIONS:  # an axis
            return bool(present.sum() <= 1)
        if key.kind is Kind.POLYNOMIAL:  # no constant term
            return not present[-1]
        if key.kind is Kind.VALUES:  # a share of 100%
            return bool(present.sum() == 1)
        is_square = value.ndim == 2 and value.shape[0] == value.shape[1]
        return is_square and bool(present.sum() == present.diagonal().sum() or not np.ptp(value))

    return is_trivial(typed) and not is_trivial(key.array)


def needs_no_work(typed: Vector, key: Key) -> bool:
    """Whether it could be written without doing the step: (1, ±1), or the diagonal as λs."""
    if key.kind in DIRECTIONS:
        return not np.ptp(np.abs(typed)) and np.ptp(np.abs(key.array)) > NOISE
    if key.quantity != "eigenvalues" or "eigensystem" not in key.route:
        return False
    diagonal = np.sort(floats(key.chain["covariance"]).diagonal())
    return np.allclose(np.sort(typed), diagonal, rtol=0, atol=0.01)
