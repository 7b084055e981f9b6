"""The arithmetic of a student who uses the square roots that the question prints."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from eigenpaper.pca.arithmetic import NOISE, Eigensystem, Floating, Matrix, Vector
from eigenpaper.pca.sameness import floats, whole_multiple


@dataclass(frozen=True)
class Printed(Floating):
    printed: Mapping[int, str]
    rationalised: bool  # 6/√2 worked as 3 × 1.41, rather than as 6 ÷ 1.41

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
        return Eigensystem(true.polynomial, values, floats(list(map(as_written, true.vectors))))


def as_written(vector: Vector) -> Vector:
    """In whole numbers where it can be, so that its length is a root that may be printed."""
    return floats(whole_multiple(vector) or vector)
