"""Which place in the answer each label gives to its value."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import cycle, product
from string import ascii_lowercase

from eigenpaper.grader.read.known import words_in
from eigenpaper.grader.read.reading import Claim, Expected, Names, TypedNumber
from eigenpaper.grader.read.statements import Statement
from eigenpaper.grader.read.values import Nested, leaves, shaped
from eigenpaper.grader.read.vocabulary import COMPONENT, PLACES, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

Scheme = dict[str, int]  # one way of naming places: the place that each word points to
Labelled = list[tuple[list[str], Claim]]  # values in the order typed, with their labels


@lru_cache(maxsize=256)
def schemes(names: Names, size: int) -> list[Scheme]:
    """Weight may be cut short to Wei, W or Wt. A word that two names share points to neither."""
    in_full = [[_with_short_forms(name) for name in listed] for listed in names]
    numbers = [str(number) for number in range(1, size + 1)]
    initials = [[f"{name[:1]} {name[:1]}{name[-1:]}" for name in listed] for listed in names]
    found = []
    for listed in (*in_full, "xyz", numbers, *PLACES, *initials, ascii_lowercase):
        worded = [set(words_in(name)) - {"of", "in", "the"} for name in listed[:size]]
        counts = Counter(word for words in worded for word in words)
        found.append({w: n for n, words in enumerate(worded) for w in words if counts[w] == 1})
    return found


def _with_short_forms(name: str) -> str:
    return " ".join([name, *(word[:n] for word in words_in(name) for n in range(3, len(word)))])


def places_in(label: str, scheme: Scheme) -> list[int]:
    return [scheme[word] for word in words_in(COMPONENT.sub("", label)) if word in scheme]


def placed_by_labels(
    statements: list[Statement], values: list[Nested], expected: Expected
) -> Claim | None:
    """The entries where their labels put them, if the labels give every place.

    Raises `NotationError` if a label speaks against the place that its value would get.
    """
    size, words = max(expected.shape, default=0), " ; ".join(" ".join(s.words) for s in statements)
    if not size or not words.strip("; "):
        return None
    scheme = max(schemes(expected.names, size), key=lambda one: len(set(places_in(words, one))))
    labelled: Labelled = []
    for statement, value in zip(statements, values, strict=True):
        # The words after a value place it in `2 for x, 1 for y`, but not in `x = 2, y = 1 by x`.
        is_placed = statements[0].labels and places_in(statement.label, scheme)
        label = statement.label if is_placed else f"{statement.label} {statement.trailing}".strip()
        labelled.append(([*statement.labels[:-1], label], leaves(value)))
    is_square = expected.shape == (size, size)
    rows = (is_square and _in_cells(labelled, scheme, size)) or _in_order(labelled, scheme)
    if expected.kind is Kind.VALUES:
        _require_ranked(labelled)
    elif not rows and labelled[1:]:
        _require_in_place(labelled, scheme, expected)
    return shaped([[*row] for row in rows], expected)


def _require_ranked(labelled: Labelled) -> None:
    """Eigenvalues may be in any order, but "largest 3, smallest 8" is not right."""
    values = sorted(entry.value for _, claim in labelled for entry in claim)
    for (*_, label), claim in labelled:
        words = label.replace("pc 1", "largest").split()
        for rank, wrong_end in (("large", values[0]), ("small", values[-1])):
            is_at_end = values[0] < values[-1] and [entry.value for entry in claim] == [wrong_end]
            if is_at_end and WORDS[rank].intersection(words):
                raise NotationError("unknown-names")


def _require_in_place(labelled: Labelled, scheme: Scheme, expected: Expected) -> None:
    """Unless these are means, the first label may name the whole, as in `z = 3, 0, −3`."""
    start = 0 if expected.kind is Kind.VECTOR else 1
    for position, ((*_, label), _) in enumerate(labelled[start:], start):
        is_off = expected.kind is Kind.MATRIX and _is_off(label)
        if is_off or places_in(label, scheme) not in ([], [position]):
            raise NotationError("unknown-names")


def _in_order(labelled: Labelled, scheme: Scheme) -> list[Claim]:
    """The values by place, if the labels give every place once: `y = 1, x = 2`."""
    placed: list[tuple[int, Claim]] = []
    for labels, claim in _grouped(labelled, lambda one: places_in(one, scheme) or len(one) == 1):
        places = list(dict.fromkeys(places_in(" ".join(labels), scheme)))
        if len(places) == len(claim):
            placed += [(place, [entry]) for place, entry in zip(places, claim, strict=True)]
        elif len(places) == 1 or (places and len(claim) == 1):  # a row, or `λ₂ = λ₃ = 3`
            placed += [(place, claim) for place in places]
        else:
            return []
    placed.sort(key=lambda pair: pair[0])
    is_complete = len(placed) > 1 and [place for place, _ in placed] == list(range(len(placed)))
    return [claim for _, claim in placed] if is_complete else []


def _in_cells(labelled: Labelled, scheme: Scheme, size: int) -> list[Claim]:
    """The entries of a matrix given as `Var(x) = 14, C₁₂ = 6` or `variances 14 and 9, cov 6`."""
    every_cell = list(product(range(size), repeat=2))
    names_diagonal = any(re.search(r"\b(?:var|diag)", " ".join(labels)) for labels, _ in labelled)
    cells: dict[tuple[int, ...], TypedNumber] = {}
    shared: dict[bool, TypedNumber] = {}  # the one value of the cells on, or off, the diagonal
    for labels, claim in _grouped(labelled, bool):
        is_off = _is_off(labels[-1])
        places = (places_in(label, scheme) for label in labels)
        named = [(pair[0], pair[-1]) for pair in places if pair]  # Var(x) names the cell (x, x)
        if labels[-1].startswith("variances"):  # of x and y
            named = [(place, place) for place in places_in(labels[-1], scheme)]
        free = [cell for cell in every_cell if (cell[0] != cell[1]) == is_off and cell not in cells]
        if named and len(claim) in (1, len(named)) and cells.keys().isdisjoint(named):
            cells |= zip(named, cycle(claim))
        elif names_diagonal and not named and len(claim) <= len(free):
            cells |= zip(free, claim, strict=False)
            if WORDS["several_cells"] & set(labels[-1].split()):
                shared[is_off] = claim[-1]
        else:
            return []
    entries = [cells.get((i, j)) or cells.get((j, i)) or shared.get(i != j) for i, j in every_cell]
    return [[entry] for entry in entries if entry] if all(entries) else []


def _grouped(labelled: Labelled, starts_group: Callable[[str], object]) -> Labelled:
    """A value with no label of its own goes with the one before it: `x, y = 2, 1`."""
    groups: Labelled = []
    for labels, claim in labelled:
        if not groups or starts_group(" ".join(labels)):
            groups.append((labels, []))
        groups[-1][1].extend(claim)
    return groups


def _is_off(label: str) -> bool:
    """Whether it names entries off the diagonal."""
    return "matrix" not in label and not WORDS["off"].isdisjoint(label.split())
