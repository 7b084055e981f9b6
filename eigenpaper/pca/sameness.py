"""When two values of a quantity are one answer, whichever arithmetic gave them."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from eigenpaper.pca.arithmetic import NOISE, Matrix, Vector
from eigenpaper.pca.chain import Chain
from eigenpaper.pca.quantities import Kind, kind_of

DIRECTIONS = (Kind.EIGENVECTOR, Kind.COMPONENT)


def floats(value: Any) -> Vector:
    return np.asarray(value, dtype=float)


def unit(vector: Vector) -> Vector:
    return vector / (math.sqrt(vector @ vector) or 1)


def whole_multiple(vector: Vector) -> list[int] | None:
    """The same direction in the smallest whole numbers, if small ones will do."""
    ratios = floats(vector) / np.abs(floats(vector)).max()
    fractions = [Fraction(ratio).limit_denominator(200) for ratio in ratios]
    if np.abs(floats(fractions) - ratios).max() > NOISE:
        return None
    common = math.lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * common) for fraction in fractions]


def eigenspace(chain: Chain, quantity: str) -> Matrix:
    """Perpendicular unit rows that span every vector as good as this one."""
    own = unit(floats(chain[quantity]))
    if "eigensystem" in chain.route(quantity):
        values, vectors = floats(chain["eigensystem"].values), chain["eigensystem"].vectors
        equal = np.abs(values[:, None] - values) <= NOISE * np.abs(values).max()
        for members in equal[equal.sum(axis=1) > 1]:
            basis = np.array([unit(vector) for vector in floats(vectors[members])])
            if np.linalg.norm(basis @ own) > 1 - NOISE:
                return basis
    return own[None]


def is_answer(chain: Chain, quantity: str, value: Any) -> bool:
    """Would this value be a right answer to the quantity?"""
    kind, truth, other = kind_of(quantity), floats(chain[quantity]), floats(value)
    if truth.shape != other.shape:
        return False
    if kind in DIRECTIONS:
        length = 1 if kind is Kind.COMPONENT else np.linalg.norm(other)
        within = np.linalg.norm(eigenspace(chain, quantity) @ other)
        return bool(length) and _close(floats([within, np.linalg.norm(other)]), length)
    if kind is Kind.VALUES:
        return _close(np.sort(truth), np.sort(other))
    if kind is Kind.POLYNOMIAL:
        return _close(truth * other[0], other * truth[0])
    return _close(truth, other) or (kind is Kind.SCORES and _close(truth, -other))


def _close(one: Vector, other: Any) -> bool:
    return bool(np.abs(one - other).max() <= 1e-7 * np.abs(one).max() + 1e-12)
