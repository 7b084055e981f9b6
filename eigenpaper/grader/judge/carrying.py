"""A student's earlier answers, and the chains that follow from them."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np

from eigenpaper.grader.judge.diagnosis import is_symmetric
from eigenpaper.grader.judge.key import Key
from eigenpaper.pca import Chain, kind_of
from eigenpaper.pca.arithmetic import NOISE, Vector
from eigenpaper.pca.mistakes import MISTAKES, value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS

MAX_CHAINS = 96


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
        names = [name for name in key.route[:-1] if name in self]
        choices = product(*(self[name] for name in names)) if names else ()
        for choice in islice(choices, MAX_CHAINS):
            own = key.chain.having(
                {n: v for n, v in zip(names, choice, strict=True) if v is not None}
            )
            if value_if_any(own, key.quantity) is not None:
                yield Key(own, key.quantity)


def _same(one: Vector, other: Vector) -> bool:
    return bool((np.abs(one - other) <= NOISE * np.abs(other) + 1e-12).all())


def is_impossible(typed: Vector, truth: Vector) -> bool:
    asymmetric = is_symmetric(truth) and not is_symmetric(typed)
    return bool(asymmetric or (truth.any() and not typed.any()))


def is_trivial(quantity: str, typed: Vector, truth: Vector) -> bool:
    """An axis, a diagonal matrix or one of equal entries leaves no work to do."""

    def trivial(value: Vector) -> bool:
        present = np.abs(value) > NOISE * np.abs(value).max()
        if kind_of(quantity) in DIRECTIONS:
            return bool(present.sum() <= 1)
        square = value.ndim == 2 and value.shape[0] == value.shape[1]
        return square and bool(present.sum() == present.diagonal().sum() or not np.ptp(value))

    return trivial(typed) and not trivial(truth)
