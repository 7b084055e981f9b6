"""The place in an answer that each label names, so that `y = 1, x = 2` is (2, 1)."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from eigenpaper.grader.vocabulary import ORDINALS

Names = tuple[tuple[str, ...], ...]  # a question's names for its columns and rows, in each language


def words_in(text: str) -> list[str]:
    return re.findall(r"(?:[^\W\d_]|[\u0900-\u0dff])+|\d+", text.lower())


def order_of(labels: Sequence[str], names: Names) -> list[int] | None:
    """Each label's place, if one way of naming gives every label a place of its own."""
    for scheme in _schemes(names, len(labels)):
        places = [min(_places(label, scheme), default=-1) for label in labels]
        if sorted(places) == list(range(len(labels))):
            return places
    return None


def cells_of(labels: Sequence[str], names: Names, size: int) -> list[tuple[int, int]] | None:
    """The row and column that each of Var(x), Cov(x, y), σ_xy and C₁₂ names."""
    apart = [re.sub(r"\b[xyz]{2}\b|\b\d\d\b", lambda m: " ".join(m[0]), text) for text in labels]
    for scheme in _schemes(names, size):
        found = [sorted(_places(label, scheme)) for label in apart]
        if size == 2:  # there is only one covariance to mean
            found = [
                own or [0, 1] * ("cov" in text) for own, text in zip(found, apart, strict=True)
            ]
        if all(found) and {places[0] for places in found} == set(range(size)):
            return [(places[0], places[-1]) for places in found]
    return None


def _schemes(names: Names, size: int) -> Iterator[list[set[str]]]:
    numbers = [str(number) for number in range(1, size + 1)]
    for scheme in (*names, "xyz", ("xbar", "ybar", "zbar"), numbers, ORDINALS, ascii_lowercase):
        words = [set(words_in(name)) for name in scheme[:size]]
        shared = set.intersection(*words) if len(words) > 1 else set()
        yield [own - shared for own in words]


def _places(label: str, scheme: list[set[str]]) -> list[int]:
    words = set(words_in(label))
    return [place for place, name in enumerate(scheme) if name & words]
