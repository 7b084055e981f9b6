"""Integer matrices with integer eigenvalues, built backwards from their eigenvectors."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations, product
from operator import truediv

import numpy as np
from sympy import QQ

from eigenpaper.generator.shape import LEVELS, Shape
from eigenpaper.pca.arithmetic import NOISE, Matrix, Scalar, Table, Vector

Frame = tuple[tuple[int, ...], ...]  # perpendicular directions in lowest terms, PC1 first


def frames(shape: Shape) -> tuple[Frame, ...]:
    if _is_diagonal(shape):
        return tuple(permutations(map(tuple, np.eye(shape.size, dtype=int).tolist())))
    return _tilted_frames(shape.size, LEVELS[shape.level].direction)


def is_guessable(frame: Frame) -> bool:
    """Students learn to try (1, 1) and (1, −1) without working."""
    return frame[0] in ((1, 1), (1, -1))


def matrices(shape: Shape, frame: Frame, rng: random.Random) -> Iterator[Matrix]:
    """Every clean matrix with these directions, in random order."""
    spectra = list(_clean_spectra(shape, frame))
    while spectra:
        yield _exact_matrix(frame, tuple(spectra.pop(rng.randrange(len(spectra)))))


@lru_cache(maxsize=4096)
def _exact_matrix(frame: Frame, values: tuple[int, ...]) -> Matrix:
    matrix = _compose(np.array(values, dtype=object), _projections(frame, QQ)).astype(int)
    matrix.flags.writeable = False  # every question that draws it shares it
    return matrix


def _compose(values: Vector, projections: Table) -> Matrix:
    """C = Σ λP, for one list of eigenvalues or for a stack of such lists."""
    size = len(projections)
    return (values @ projections.reshape(size, -1)).reshape(*values.shape, size)


@lru_cache(maxsize=1024)
def _projections(frame: Frame, divide: Callable[[int, int], Scalar]) -> Table:
    """P = vvᵀ / vᵀv, onto each direction. SymPy's `QQ` divides exactly, and `truediv` in floats."""
    squared_lengths = [sum(entry * entry for entry in v) for v in frame]
    return np.array(
        [
            [[divide(a * b, squared) for b in v] for a in v]
            for v, squared in zip(frame, squared_lengths, strict=True)
        ]
    )


def _is_diagonal(shape: Shape) -> bool:
    # A symmetric 2×2 matrix with one eigenvalue twice can only be λI.
    return shape.spectrum == "diagonal" or (shape.spectrum, shape.size) == ("repeated", 2)


@cache
def _tilted_frames(size: int, largest: int) -> tuple[Frame, ...]:
    grid = product(range(-largest, largest + 1), repeat=size)
    directions = np.array([v for v in grid if v > (0,) * size and math.gcd(*v) == 1])
    found = directions[np.argwhere(directions @ directions.T == 0)]  # perpendicular pairs
    if size == 3:
        thirds = np.cross(found[:, 0], found[:, 1])
        thirds //= np.gcd.reduce(thirds, axis=1, keepdims=True)
        leading = thirds[np.arange(len(thirds)), (thirds != 0).argmax(axis=1)]
        thirds *= np.sign(leading)[:, None]
        found = np.concatenate([found, thirds[:, None]], axis=1)[abs(thirds).max(axis=1) <= largest]
    return tuple(tuple(map(tuple, frame)) for frame in found.tolist())


@cache
def _spectra(size: int, largest_entry: int, spectrum: str) -> Table:
    trace = size * largest_entry
    values = np.array(list(combinations_with_replacement(range(trace, -1, -1), size)))
    ties = (np.diff(values) == 0).sum(axis=1)
    keep = (values.sum(axis=1) <= trace) & (ties == (spectrum == "repeated"))
    keep &= (values[:, -1] == 0) == (spectrum == "singular")
    if spectrum != "repeated":
        keep &= 3 * values[:, 0] >= 4 * values[:, -1]  # a rounder cloud has no axis to see
    return np.compress(keep, values, axis=0)


@lru_cache(maxsize=20_000)
def _clean_spectra(shape: Shape, frame: Frame) -> list[list[int]]:
    """A sieve in floats, which leaves SymPy only the matrices that are used."""
    largest = LEVELS[shape.level].entry[shape.size]
    spectra = _spectra(shape.size, largest, shape.spectrum)
    stack = _compose(spectra, _projections(frame, truediv))
    whole = (np.abs(stack - stack.round()) < NOISE).all(axis=(1, 2))
    spectra, stack = spectra[whole], stack[whole].round()
    variances = stack.diagonal(axis1=1, axis2=2)
    keep = ((variances > 0) & (variances <= largest)).all(axis=1)
    if not _is_diagonal(shape):
        zeros_allowed = 0 if shape.size == 2 else 4 if shape.level == "easy" else 2
        keep &= (stack == 0).sum(axis=(1, 2)) <= zeros_allowed
        if shape.correlation == "positive":
            keep &= (stack[:, 0, 1] > 0) & (stack >= 0).all(axis=(1, 2))
        elif shape.correlation == "negative":
            keep &= stack[:, 0, 1] < 0
    return list(spectra[keep].tolist())
