"""What a drawn problem should be like, and how large its numbers may grow at each level."""

from dataclasses import dataclass

from eigenpaper.errors import UserError
from eigenpaper.pca.problem import DIVISORS


@dataclass(frozen=True)
class Level:
    deviation: int  # from the mean, in the table
    direction: int  # an eigenvector's entries, in lowest terms
    entry: dict[int, int]  # the matrix's entries, by its size
    rows: dict[tuple[int, str], tuple[int, ...]]  # by size and divisor


# A row count is listed only where plenty of clean matrices have a table of that many rows.
LEVELS = {
    "easy": Level(
        deviation=7,
        direction=3,
        entry={2: 20, 3: 10},
        rows={(2, "n"): (4,), (2, "n-1"): (5,), (3, "n"): (5,), (3, "n-1"): (5,)},
    ),
    "medium": Level(
        deviation=9,
        direction=4,
        entry={2: 40, 3: 12},
        rows={(2, "n"): (4, 5), (2, "n-1"): (5, 6), (3, "n"): (6,), (3, "n-1"): (6,)},
    ),
    "hard": Level(
        deviation=15,
        direction=7,
        entry={2: 100, 3: 30},
        rows={(2, "n"): (5, 6), (2, "n-1"): (6,), (3, "n"): (6,), (3, "n-1"): (6,)},
    ),
}

_CHOICES: dict[str, tuple[object, ...]] = {
    "size": (2, 3),
    "level": tuple(LEVELS),
    "divisor": DIVISORS,
    "given": ("data", "matrix"),
    "spectrum": ("distinct", "repeated", "singular", "diagonal"),
    "correlation": ("any", "positive", "negative"),
}


@dataclass(frozen=True)
class Shape:
    size: int = 2
    level: str = "medium"
    divisor: str = "n"
    given: str = "data"
    spectrum: str = "distinct"
    ranges: tuple[tuple[int, int], ...] = ()  # the least and greatest value of each column
    correlation: str = "any"  # of the first two columns; "positive" also rules out any negative

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                listed = ", ".join(map(repr, choices))
                raise UserError(f"The {name} cannot be {value!r}; choose from {listed}.")
