"""Which place in the answer each label gives to its value."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import cycle, product
from string import ascii_lowercase

from eigenpaper.grader.read.known import words_in
from eigenpaper.grader.read.reading import Claim, Expected, Names, TypedNumber
from eigenpaper.grader.read.statements import Statement
from eigenpaper.grader.read.values import Nested, leaves, shaped
from eigenpaper.grader.read.vocabulary import ORDINALS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

Scheme = dict[str, int]  # one way of naming places: the place that each word points to
Labelled = Sequence[tuple[Sequence[str], Claim]]  # values in the order typed, with their labels

# "pc 2", "second component" and "the other" name a component, and not a place in the answer.
COMPONENT = re.compile(
    r"\b(?:pc|component|eigenvector) (\d+)"
    rf"|\b({'|'.join([*ORDINALS, *WORDS['choosing']])})"
    r" (?:unit )?(?:pcs?|components?|eigenvector|eigenvalue)\b|\bthe (other)\b(?! pair| trio)"
)
_TOP_AND_BOTTOM = ("top upar", "bottom neeche")
_CELL = re.compile(r"\b(\d)(\d)\b")


@lru_cache(maxsize=256)
def schemes(names: Names, size: int) -> list[Scheme]:
    """The ways of naming places. A word that two names share points to neither."""
    numbers = [str(number) for number in range(1, size + 1)]
    found = []
    for listed in (*names, "xyz", numbers, ORDINALS, _TOP_AND_BOTTOM, ascii_lowercase):
        worded = [set(words_in(name)) - {"of", "in", "the"} for name in listed[:size]]
        if listed in names:  # Science may be cut short to Sci
            worded = [own | {w[:n] for w in own for n in range(3, len(w))} for own in worded]
        counts = Counter(word for words in worded for word in words)
        found.append({w: n for n, words in enumerate(worded) for w in words if counts[w] == 1})
    return found


def places_in(label: str, scheme: Scheme) -> list[int]:
    return [scheme[word] for word in words_in(COMPONENT.sub("", label)) if word in scheme]


def placed_by_labels(
    statements: list[Statement], values: list[Nested], expected: Expected
) -> Claim | None:
    """The entries where their labels put them, if the labels give every place.

    Raises `NotationError` if they do not, and yet speak against the order that was typed.
    """
    if not expected.shape or not any(statement.words for statement in statements):
        return None
    labelled = [
        ([*s.labels[:-1], f"{s.label} {s.trailing}".strip()], leaves(value))
        for s, value in zip(statements, values, strict=True)
    ]
    size = max(expected.shape)
    is_square = expected.shape == (size, size)
    if is_square:  # C₁₂ names two places
        labelled = [([_CELL.sub(r"\1 \2", one) for one in labels], v) for labels, v in labelled]
    every_label = " ; ".join(label for labels, _ in labelled for label in labels)
    scheme = max(schemes(expected.names, size), key=lambda s: len(set(places_in(every_label, s))))
    rows = (is_square and _in_cells(labelled, scheme, size)) or _in_order(labelled, scheme)
    if not rows and expected.kind is not Kind.VALUES:
        for position, ((*_, label), _) in enumerate(labelled[1:], 1):
            if places_in(label, scheme) not in ([], [position]) or (is_square and _is_off(label)):
                raise NotationError("unknown-names")
    return shaped([[*row] for row in rows], expected)


def _in_order(labelled: Labelled, scheme: Scheme) -> list[Claim]:
    """The values by place, if the labels give every place once: `y = 1, x = 2`."""
    placed: list[tuple[int, Claim]] = []
    for labels, claim in _grouped(labelled, lambda label: bool(places_in(label, scheme))):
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


def _grouped(labelled: Labelled, starts_group: Callable[[str], bool]) -> Labelled:
    """A value with no label of its own goes with the one before it: `x, y = 2, 1`."""
    groups: list[tuple[Sequence[str], Claim]] = []
    for labels, claim in labelled:
        if not groups or starts_group(" ".join(labels)):
            groups.append((labels, []))
        groups[-1][1].extend(claim)
    return groups


def _is_off(label: str) -> bool:
    """Whether it names entries off the diagonal."""
    return "matrix" not in label and any(f" {start}" in f" {label}" for start in WORDS["off"])
