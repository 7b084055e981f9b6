"""The place in an answer that each label names, so that `y = 1, x = 2` is (2, 1)."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase

from eigenpaper.grader.read.vocabulary import ORDINALS

Names = tuple[tuple[str, ...], ...]  # a question's names for its columns and rows, in each language


def words_in(text: str) -> list[str]:
    return re.findall(r"(?:[^\W\d_]|[\u0900-\u0dff])+|\d+", text.lower())


def order_of(labels: Sequence[str], names: Names) -> list[int] | None:
    """Each label's place, if one way of naming gives every label a place of its own."""
    worded = list(map(words_in, labels))
    for scheme in _schemes(names, len(labels)):
        places = [min(_places(words, scheme), default=-1) for words in worded]
        if sorted(places) == list(range(len(labels))):
            return places
    return None


def cells_of(labels: Sequence[str], names: Names, size: int) -> list[tuple[int, int]] | None:
    """The row and column that each of Var(x), Cov(x, y), σ_xy and C₁₂ names."""
    apart = [
        re.sub(r"\b[sc]?[xyz]{2}\b|\b\d\d\b", lambda m: " ".join(m[0]), text) for text in labels
    ]
    for scheme in _schemes(names, size):
        found = [sorted(_places(words_in(label), scheme)) for label in apart]
        if size == 2:  # there is only one covariance to mean
            found = [
                own or [0, 1] * ("cov" in text) for own, text in zip(found, apart, strict=True)
            ]
        if all(found) and {places[0] for places in found} == set(range(size)):
            return [(places[0], places[-1]) for places in found]
    return None


@lru_cache(maxsize=256)
def _schemes(names: Names, size: int) -> list[dict[str, list[int]]]:
    """For each way of naming, the places that each of its words points to."""
    numbers = [str(number) for number in range(1, size + 1)]
    schemes = []
    for scheme in (*names, "xyz", ("xbar", "ybar", "zbar"), numbers, ORDINALS, ascii_lowercase):
        places = defaultdict(list)
        for place, name in enumerate(scheme[:size]):
            for word in set(words_in(name)):
                places[word].append(place)
        schemes.append({word: own for word, own in places.items() if len(own) < max(size, 2)})
    return list(filter(None, schemes))


def _places(words: list[str], scheme: dict[str, list[int]]) -> set[int]:
    return {place for word in words for place in scheme.get(word, ())}
