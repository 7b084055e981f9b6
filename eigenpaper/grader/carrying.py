"""A student's earlier answers, and the chains that follow from them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

import numpy as np

from eigenpaper.grader.diagnosis import is_symmetric
from eigenpaper.pca import Chain, kind_of
from eigenpaper.pca.arithmetic import NOISE, Vector
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.sameness import DIRECTIONS

MAX_CHAINS = 96


@dataclass
class Earlier:
    """For each quantity, the values that later work may rest on. None is the chain's own."""

    values: dict[str, list[Any]] = field(default_factory=dict)

    def note(self, quantity: str, typed: Vector, exact: Vector | None, optional: bool) -> None:
        same = exact is None or np.allclose(typed, exact, rtol=NOISE, atol=1e-12)
        self.values[quantity] = [typed] if same else [exact, typed]
        if optional and kind_of(quantity) not in DIRECTIONS:  # a stated vector settles the sign
            self.values[quantity].append(None)

    def chains(self, chain: Chain, route: list[str]) -> Iterator[Chain]:
        """Those in which the route ends in a value. The first rests on most of their work."""
        *before, quantity = route
        names = [name for name in before if name in self.values]
        choices = product(*(self.values[name] for name in names)) if names else ()
        for choice in islice(choices, MAX_CHAINS):
            own = chain.having({n: v for n, v in zip(names, choice, strict=True) if v is not None})
            if value_if_any(own, quantity) is not None:
                yield own


def is_impossible(typed: Vector, truth: Vector) -> bool:
    asymmetric = is_symmetric(truth) and not is_symmetric(typed)
    return bool(asymmetric or (truth.any() and not typed.any()))


def is_trivial(quantity: str, typed: Vector, truth: Vector) -> bool:
    """A diagonal matrix or an axis leaves no work to do."""

    def trivial(value: Vector) -> bool:
        present = np.abs(value) > NOISE * np.abs(value).max()
        if kind_of(quantity) in DIRECTIONS:
            return bool(present.sum() <= 1)
        square = value.ndim == 2 and value.shape[0] == value.shape[1]
        return square and bool(present.sum() == present.diagonal().sum())

    return trivial(typed) and not trivial(truth)
