"""The numbers that a question starts from: a table, matrix or spectrum, and small extras."""

import random
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

from eigenpaper.errors import UserError
from eigenpaper.generator.clean_rectangles import rectangles
from eigenpaper.generator.draw import MARKS, problems
from eigenpaper.generator.shape import Shape
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.question_bank.schema import Draw, Story

Givens = dict[str, Any]
Ranges = tuple[tuple[int, int], ...]


def stream(
    draw: Draw, story: Story | None, level: str, divisor: str, rng: random.Random
) -> Iterator[Givens]:
    correlation = story.correlation if story and story.correlation != "any" else draw.correlation
    if draw.given in ("data", "matrix"):
        ranges = ranges_of(story, draw.size) if draw.given == "data" else ()
        shape = Shape(draw.size, level, divisor, draw.given, draw.spectrum, ranges, correlation)
        for problem in problems(shape, rng):
            yield {name: _as_lists(value) for name, value in problem.givens.items() if value}
    if draw.given == "rectangle":
        yield from ({"rectangle": matrix.tolist()} for matrix in rectangles(rng))
    if draw.given.endswith("eigenvalues") and draw.size < 4:
        raise UserError("A drawn list of eigenvalues needs 4 to 6 of them; set `size`.")
    if draw.given == "deviations" and draw.size != 2:
        raise UserError("Whole standard deviations are drawn for two variables; remove `size`.")
    while True:
        if draw.given == "deviations":
            yield from _with_whole_deviations(correlation, rng)
        elif draw.given == "eigenvalues":
            yield {"eigenvalues": _with_an_elbow(draw.size, rng)}
        elif draw.given == "standardised-eigenvalues":
            yield {"eigenvalues": _averaging_one(draw.size, rng)}
        else:
            yield {}


def ranges_of(story: Story | None, size: int) -> Ranges:
    return tuple(column.range for column in story.columns) if story else (MARKS,) * size


def _as_lists(value: Any) -> Any:
    return list(map(list, value)) if isinstance(value, tuple) else value


def _with_whole_deviations(correlation: str, rng: random.Random) -> list[Givens]:
    """Matrices whose variances are squares, and whose correlation is a multiple of 0.05."""
    signs = {"positive": [1], "negative": [-1], "any": [1, -1]}[correlation]
    pool = [
        {"covariance": [[x * x, sign * c], [sign * c, y * y]], "variances": [x * x, y * y]}
        for x, y in permutations(range(2, 13), 2)
        for c in range(x * y // 4 + 1, x * y)
        if 20 * c % (x * y) == 0
        for sign in signs
    ]
    return rng.sample(pool, len(pool))


def _with_an_elbow(size: int, rng: random.Random) -> list[int]:
    """A few large values, a cliff, and a flat tail, whose shares are whole or half percentages."""
    large = rng.randint(1, size - 3)
    if size < 6 and rng.random() < 0.7:  # or a short list would seldom have two large values
        large += 1
    tail = rng.sample(range(1, 7), size - large)
    total = rng.choice([100, 200])
    while True:
        average = (total - sum(tail)) // large
        head = [average + rng.randint(-average // 5, average // 5) for _ in range(large - 1)]
        head.append(total - sum(tail) - sum(head))
        if len(set(head)) == large and 2 * max(head) < 3 * min(head):
            return sorted(head + tail, reverse=True)


def _averaging_one(size: int, rng: random.Random) -> list[str]:
    """Tenths that add up to the number of variables, none of them exactly 1."""
    while True:
        cuts = [0, *sorted(rng.sample(range(1, 10 * size), size - 1)), 10 * size]
        tenths = sorted(np.diff(cuts).tolist(), reverse=True)
        if len(set(tenths)) == size and 10 not in tenths:
            return [f"{value / 10:.1f}" for value in tenths]


def _direction(givens: Givens, ranges: Ranges, rng: random.Random) -> list[int]:
    """Small, off the axes, and parallel to no other direction that the question has."""
    has_matrix = "covariance" in givens or "data" in givens
    while True:
        vector = [rng.randint(1, 5), *(rng.randint(-5, 5) for _ in ranges[1:])]
        if has_matrix and len(vector) == 2 and 100 % np.dot(vector, vector):
            continue  # the variance along it would be no short decimal
        others = [givens.get("direction", np.zeros(len(vector)))]
        if has_matrix:
            others.append(Chain.of(givens, FLOATING)["covariance"] @ vector)
        is_parallel = any(
            np.linalg.matrix_rank([vector, other]) == 1 for other in others if any(other)
        )
        # Every direction is an eigenvector of a multiple of I, so give up on that now and then.
        if all(vector) and np.gcd.reduce(vector) == 1 and (not is_parallel or rng.random() < 1e-3):
            return vector


def _means(givens: Givens, ranges: Ranges, rng: random.Random) -> list[int]:
    return [rng.randint((2 * low + high) // 3, (low + 2 * high) // 3) for low, high in ranges]


def _point(givens: Givens, ranges: Ranges, rng: random.Random) -> list[int]:
    """A new observation, near the means but not on them."""
    known = "data" in givens or "means" in givens
    means = Chain.of(givens, FLOATING)["means"] if known else _means(givens, ranges, rng)
    return [
        round(mean) + rng.choice([s for s in range(-7, 8) if s and low <= mean + s <= high] or [1])
        for mean, (low, high) in zip(means, ranges, strict=True)
    ]


def _polynomial(givens: Givens, ranges: Ranges, rng: random.Random) -> list[int]:
    """The coefficients of C² − bC + cI."""
    return [1, -rng.randint(2, 6), rng.choice([-3, -2, -1, 1, 2, 3, 4, 5])]


def _one_of(*choices: Any) -> Callable[[Givens, Ranges, random.Random], Any]:
    return lambda givens, ranges, rng: rng.choice(choices)


# Drawn, in this order, for a question whose text prints them and whose table does not settle them.
EXTRAS: dict[str, Callable[[Givens, Ranges, random.Random], Any]] = {
    "count": _one_of(5, 6, 9, 10, 11),
    "means": _means,
    "point": _point,
    "direction": _direction,
    "other_direction": _direction,
    "factor": _one_of(2, 3, 4, 5, 10),
    "polynomial": _polynomial,
    "weights": _one_of([1, 2], [2, 1], [1, 3], [3, 1], [3, 4], [4, 3]),
    "threshold": _one_of("4/5", "9/10", "19/20"),
}
