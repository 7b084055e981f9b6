"""Small 3×2 matrices of integers whose singular values are whole numbers."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from eigenpaper.pca.arithmetic import Matrix

LARGEST_ENTRY = 7
LARGEST_SINGULAR_VALUE = 10


def rectangles(rng: random.Random) -> Iterator[Matrix]:
    """An endless stream. Reordering rows and changing their signs leaves AᵀA as it is."""
    while True:
        for matrix in rng.sample(_one_for_each_gram(), len(_one_for_each_gram())):
            signs = np.array([[rng.choice((1, 1, -1))] for _ in range(3)])
            yield signs * matrix[rng.sample(range(3), 3)]


@cache
def _one_for_each_gram() -> list[Matrix]:
    """Of rank 2, with columns that are not perpendicular, so that there is work to do."""
    firsts = np.array(list(combinations_with_replacement(range(LARGEST_ENTRY + 1), 3)))
    seconds = np.array(list(product(range(-LARGEST_ENTRY, LARGEST_ENTRY + 1), repeat=3)))
    a, b, d = (firsts**2).sum(axis=1)[:, None], firsts @ seconds.T, (seconds**2).sum(axis=1)
    gap = np.sqrt((a - d) ** 2 + 4 * b**2)
    large, small = np.sqrt((a + d + gap) / 2), np.sqrt(np.abs(a + d - gap) / 2)
    clean = (large % 1 == 0) & (small % 1 == 0) & (small > 0) & (b != 0)
    found: dict[bytes, Matrix] = {}
    for i, j in np.argwhere(clean & (large <= LARGEST_SINGULAR_VALUE)):
        matrix = np.column_stack([firsts[i], seconds[j]])
        if matrix.any(axis=1).all():
            found.setdefault((matrix.T @ matrix).tobytes(), matrix)
    return list(found.values())
