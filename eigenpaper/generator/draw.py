"""Problems that need no calculator."""

import random
from collections.abc import Iterator
from dataclasses import replace

from eigenpaper.errors import UserError
from eigenpaper.generator import clean_matrices, clean_tables
from eigenpaper.generator.clean_matrices import Frame
from eigenpaper.generator.shape import LEVELS, Shape
from eigenpaper.pca import Problem, steps
from eigenpaper.pca.arithmetic import Matrix

MARKS = (30, 95)  # the range of a column that has no story


def generate(
    size: int = 2, divisor: str = "n", level: str = "medium", seed: int | None = None
) -> Problem:
    """A table of integers whose means, covariances and eigenvalues are all integers."""
    return next(problems(Shape(size, level, divisor), random.Random(seed)))


def problems(shape: Shape, rng: random.Random) -> Iterator[Problem]:
    """An endless stream with one row count, in which a matrix returns only once all are used."""
    rows = rng.choice(LEVELS[shape.level].rows[shape.size, shape.divisor])
    order = rng.random()  # every pass meets the same matrices, with new tables
    while True:
        pool = _pool(shape, rows, random.Random(order), rng)
        first = next(pool, None)
        if first is None:
            raise UserError(
                f"No {shape.level} {shape.size}×{shape.size} problem fits these constraints; "
                "widen the columns' ranges, or choose another level."
            )
        yield first
        yield from pool


def _pool(shape: Shape, rows: int, order: random.Random, rng: random.Random) -> Iterator[Problem]:
    """Directions take turns, since over half of all clean 2×2 matrices have guessable ones."""
    seen: set[bytes] = set()
    waiting = list(clean_matrices.frames(shape))
    streams: dict[Frame, Iterator[Problem]] = {}
    while not all(map(clean_matrices.is_guessable, waiting)):
        served = []
        while waiting:
            frame = waiting.pop(order.randrange(len(waiting)))
            if frame not in streams:
                streams[frame] = _posed(_unseen(frame, shape, seen, order), shape, rows, rng)
            if problem := next(streams[frame], None):
                served.append(frame)
                yield problem
        waiting = served


def _unseen(frame: Frame, shape: Shape, seen: set[bytes], order: random.Random) -> Iterator[Matrix]:
    """A repeated eigenvalue gives one matrix many frames."""
    for matrix in clean_matrices.matrices(replace(shape, ranges=()), frame, order):
        if matrix.tobytes() not in seen:
            seen.add(matrix.tobytes())
            yield matrix


def _posed(
    matrices: Iterator[Matrix], shape: Shape, rows: int, rng: random.Random
) -> Iterator[Problem]:
    ranges = shape.ranges[: shape.size] or (MARKS,) * shape.size
    limits = [min(LEVELS[shape.level].deviation, (high - low) // 2) for low, high in ranges]
    divisor = steps.divisor(rows, shape.divisor)
    for matrix in matrices:
        if shape.given == "matrix":
            yield Problem(matrix=matrix.tolist(), divisor=shape.divisor)
        elif (centred := clean_tables.deviations(divisor * matrix, rows, limits, rng)) is not None:
            data = clean_tables.with_means(centred, ranges, rng)
            yield Problem(data=data.tolist(), divisor=shape.divisor)
