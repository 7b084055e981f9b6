"""The arithmetic of a student who uses the square roots that the question prints."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import NOISE, Eigensystem, Floating, Matrix, Vector
from eigenpaper.pca.sameness import DIRECTIONS, floats, whole_multiple


def as_printed(chain: Chain, roots: Mapping[int, str]) -> Iterator[Chain]:
    for rationalised in (False, True):
        arithmetic, givens = _PrintedRootArithmetic(roots, rationalised), dict(chain.givens)
        for name in [name for name in givens if kind_of(name) in DIRECTIONS]:
            givens[name] = vector = _as_written(givens[name])
            if kind_of(name) is Kind.COMPONENT:
                givens[name] = vector / arithmetic.sqrt(vector @ vector)
        yield Chain(arithmetic, givens, chain.swaps)


class _PrintedRootArithmetic(Floating):
    def __init__(self, printed: Mapping[int, str], rationalised: bool) -> None:
        self.printed = printed
        self.rationalised = rationalised  # 6/√2 worked as 3 × 1.41, rather than as 6 ÷ 1.41

    def sqrt(self, value: Any) -> Any:
        return np.vectorize(self._root, otypes=[float])(value)[()]

    def _root(self, value: float) -> float:
        for radicand, text in self.printed.items():
            multiple = math.sqrt(value / radicand)
            if abs(Fraction(multiple).limit_denominator(200) - multiple) < NOISE:
                return multiple * (radicand / float(text) if self.rationalised else float(text))
        return math.sqrt(value)

    def eigensystem(self, symmetric: Matrix) -> Eigensystem:
        true = super().eigensystem(symmetric)
        values = true.values
        if len(values) == 2:  # by the quadratic formula
            gap = self._root((values[0] - values[1]) ** 2)
            values = (values.sum() + np.array([gap, -gap])) / 2
        return Eigensystem(true.polynomial, values, floats(list(map(_as_written, true.vectors))))


def _as_written(vector: Vector) -> Vector:
    """In whole numbers where it can be, so that its length is a root that may be printed."""
    return floats(whole_multiple(vector) or vector)
