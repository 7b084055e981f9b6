"""What a label says of its value: which quantity it is, and which place in the answer it has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase

from eigenpaper.grader.read.reading import Claim, Expected, Names, TypedNumber
from eigenpaper.grader.read.vocabulary import ALSO_CALLED, ORDINALS, TOPICS, WORDS

Scheme = dict[str, int]  # one way of naming places: the place that each word points to
Labelled = Sequence[tuple[Sequence[str], Claim]]  # values in the order typed, with their labels

COMPONENT = re.compile(
    r"\b(?:pc|component|eigenvector) (\d+)"
    rf"|\b({'|'.join(ORDINALS)}|last|several|both|all|larger|largest|smaller|smallest|minor)"
    r" (?:unit )?(?:pcs?|components?|eigenvector|eigenvalue)\b|\bthe (other)\b(?! pair| trio)"
)


def words_in(text: str) -> list[str]:
    return re.findall(r"(?:[^\W\d_]|[\u0900-\u0dff])+|\d+", text.lower())


@lru_cache(maxsize=256)
def own_words(expected: Expected) -> frozenset[str]:
    """The words that name the quantity asked for."""
    named = {*expected.family.partition("_by_")[0].split("_"), expected.kind.value} - {"count", ""}
    named |= {"correlation"} if expected.standardised else set()
    named |= {word for name in named for word in ALSO_CALLED.get(name, ())}
    return frozenset(named.union(*(words for words in TOPICS.values() if words & named)))


@lru_cache(maxsize=256)
def question_words(names: Names) -> frozenset[str]:
    return frozenset(word for scheme in names for name in scheme for word in words_in(name))


def placed_by_labels(labelled: Labelled, expected: Expected) -> list[Claim]:
    """The rows of the answer, or none if the labels do not give every place."""
    size = max(expected.shape)
    cells = None
    if expected.shape == (size, size):
        cells = _in_named_cells(labelled, expected.names, size) or _by_diagonal(labelled, expected)
    return cells or _in_named_order(labelled, expected.names, size) or []


def _in_named_order(labelled: Labelled, names: Names, size: int) -> list[Claim] | None:
    """The values by place, if one way of naming gives every place once: `y = 1, x = 2`."""
    for values, scheme in _attempts(labelled, names, size):
        # A value without a place goes on the list before it, as in `x, y = 2, 1`.
        groups: list[tuple[list[int], Claim]] = []
        for labels, claim in values:
            places = list(dict.fromkeys(places_in(" ".join(labels), scheme)))
            if places or not groups:
                groups.append((places, []))
            groups[-1][1].extend(claim)
        placed = [pair for places, claim in groups for pair in _dealt(places, claim)]
        if len(placed) > 1 and sorted(place for place, _ in placed) == list(range(len(placed))):
            return [claim for _, claim in sorted(placed, key=lambda pair: pair[0])]
    return None


def _in_named_cells(labelled: Labelled, names: Names, size: int) -> list[Claim] | None:
    """The rows of a matrix given as Var(x), Cov(x, y), σ_xy or C₁₂."""
    for values, scheme in _attempts(labelled, names, size):
        cells: dict[tuple[int, int], TypedNumber] = {}
        named = [(label, claim) for labels, claim in values for label in labels or [""]]
        for label, claim in named:
            places = places_in(re.sub(r"\b(\d)(\d)\b", r"\1 \2", label), scheme)
            if not places and size == 2 and "cov" in label:  # there is only one to mean
                places = [0, 1]
            if places and len(claim) == 1:
                cells[places[0], places[-1]] = claim[0]
        mirrored = {(j, i): entry for (i, j), entry in cells.items()} | cells
        if len(cells) == len(named) and len(mirrored) == size * size:
            return [[mirrored[i, j] for j in range(size)] for i in range(size)]
    return None


def _by_diagonal(labelled: Labelled, expected: Expected) -> list[Claim] | None:
    """The rows of a 2×2 matrix given as `variances 14 and 9, covariance 6`."""
    variances: list[tuple[Sequence[str], Claim]] = []
    off: Claim = []
    is_off = False
    for labels, claim in labelled:
        is_off = _names_off_diagonal(labels[-1]) if labels[-1] else is_off
        if is_off:
            off += claim
        else:
            variances.append((labels, claim))
    on = [entry for _, claim in variances for entry in claim]
    words = {word for labels, _ in labelled for label in labels for word in label.split()}
    if words & {"diagonal", "diagonals", *WORDS["each"], *WORDS["twice"]} and len(on) == 1:
        on *= 2
    names_diagonal = any(word.startswith(("var", "diag")) for word in words)
    if not names_diagonal or contradicts_order(variances, expected):
        return None
    return [[on[0], off[0]], [off[-1], on[1]]] if len(on) == 2 and len(off) in (1, 2) else None


def _names_off_diagonal(label: str) -> bool:
    return bool(re.search(r"\b(?:off|cov|baaki)", label)) and "matrix" not in label


def contradicts_order(labelled: Labelled, expected: Expected) -> bool:
    """Whether a label after the first names a place other than the one where it stands."""
    return any(
        places_in(labels[-1], scheme) not in ([], [position]) or _names_off_diagonal(labels[-1])
        for scheme in schemes(expected.names, max(expected.shape))
        for position, (labels, _) in enumerate(labelled)
        if position and labels
    )


def places_in(label: str, scheme: Scheme) -> list[int]:
    return [scheme[word] for word in words_in(COMPONENT.sub("", label)) if word in scheme]


@lru_cache(maxsize=256)
def schemes(names: Names, size: int) -> list[Scheme]:
    numbers = [str(number) for number in range(1, size + 1)]
    found = []
    for listed in (*names, "xyz", numbers, ORDINALS, ("top", "bottom"), ascii_lowercase):
        worded = [set(words_in(name)) - {"of", "in", "the"} for name in listed[:size]]
        if listed in names:  # Science may be cut short to Sci
            worded = [own | {w[:n] for w in own for n in range(3, len(w))} for own in worded]
        counts = Counter(word for words in worded for word in words)
        found.append({w: n for n, words in enumerate(worded) for w in words if counts[w] == 1})
    return list(filter(None, found))


def _attempts(labelled: Labelled, names: Names, size: int) -> Iterator[tuple[Labelled, Scheme]]:
    """Labels further from a value may be headings, so the nearest are first tried alone."""
    nearest = [(labels[-1:], claim) for labels, claim in labelled]
    for values in (nearest, labelled):
        for scheme in schemes(names, size):
            yield values, scheme


def _dealt(places: list[int], claim: Claim) -> list[tuple[int, Claim]]:
    if len(places) == len(claim):
        return [(place, [entry]) for place, entry in zip(places, claim, strict=True)]
    if len(places) == 1 or (places and len(claim) == 1):  # a row, or `λ₂ = λ₃ = 3`
        return [(place, claim) for place in places]
    return [(-1, claim)]
