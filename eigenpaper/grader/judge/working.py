"""Whether the working before an answer is true: its sums, its equations, and what it calls λ."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from eigenpaper.grader.judge.comparers import typed_values
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.precision import misses
from eigenpaper.grader.read.clauses import Clause, Tokens
from eigenpaper.grader.read.expected import Claim
from eigenpaper.grader.read.shapes import difference
from eigenpaper.grader.read.typed_number import TypedNumber
from eigenpaper.grader.read.values import entries_of, leaves, letters_in, polynomial_of, vector_of
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.tree import Node
from eigenpaper.pca import Kind
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.sameness import DIRECTIONS, floats, unit

ROUGHLY = 0.01  # working is often rounded more than the answer

# What a label means in the working for each kind of answer.
_NAMED = {
    Kind.VALUES: {"trace": "trace", "tr": "trace", "det": "determinant"},
    Kind.SHARE: dict.fromkeys(("trace", "total", "total variance"), "eigenvalue_sum"),
}


def holds(working: Sequence[Clause], key: Key) -> bool:
    """A statement that cannot be tested, such as Cv = λv or "let k = 1", is taken as true."""
    for clause in working:
        sides = list(_parsed([*clause.heads, *clause.links]))
        numbers = list(_numbers([side for side in sides if not letters_in(side)]))
        if not all(_agree(one, other) for one, other in pairwise(numbers)):
            return False
        if numbers and clause.labels and not _is_as_named(numbers[-1], clause.labels[-1], key):
            return False
        with suppress(NotationError):
            if len(sides) == 2 and not _is_satisfied(difference(*sides), key):
                return False
    return True


def _parsed(sides: list[Tokens]) -> Iterator[Node]:
    for side in sides:
        with suppress(NotationError):
            yield parse_tokens(side)


def _numbers(sides: list[Node]) -> Iterator[Claim]:
    for side in sides:
        with suppress(NotationError):
            yield leaves(entries_of(side, {}))


def _is_about(entry: TypedNumber, value: float) -> bool:
    rounded = entry.worked or bool(entry.places)
    return not misses([entry], [value], entry.places or 0) or (
        rounded and abs(entry.value - value) <= ROUGHLY * abs(value)
    )


def _agree(one: Claim, other: Claim) -> bool:
    if len(one) != len(other):  # as in 5 ± 4 = 9, 1
        return True
    return all(
        _is_about(a, b.value)
        or _is_about(b, a.value)
        or (b.percent and _is_about(b, a.value / 100))
        for a, b in zip(one, other, strict=True)
    )


def _is_as_named(claim: Claim, label: str, key: Key) -> bool:
    quantity = _NAMED.get(key.kind, {}).get(label)
    if label.rstrip(" 123456789") == "λ":
        quantity = f"eigenvalue{key.k}" if key.kind in DIRECTIONS and key.k else "eigenvalues"
    # A part such as the eigenvalues of C² has a trace and a λ of its own.
    foreign = key.kind is Kind.VALUES and key.quantity != "eigenvalues"
    values = value_if_any(key.chain, quantity) if quantity and not foreign else None
    if values is None:
        return True
    return all(any(_is_about(entry, v) for v in floats(values).flat) for entry in claim)


def _is_satisfied(zero: Node, key: Key) -> bool:
    """Eigenvalues are the roots of an equation in one letter. A direction solves 2x − y = 0."""
    letters = letters_in(zero)
    if key.quantity == "eigenvalues" and len(letters) == 1:
        claim = polynomial_of(zero, letters)
        if len(claim) == len(key.values) + 1 > 2:
            terms = typed_values(claim) * key.array[:, None] ** range(len(claim))[::-1]
            slack = ROUGHLY if any(entry.worked or entry.places for entry in claim) else 1e-6
            return bool((abs(terms.sum(axis=1)) <= slack * abs(terms).sum(axis=1).max()).all())
    if key.kind in DIRECTIONS and len(letters) > 1:
        row = typed_values(leaves(vector_of(zero, len(key.values), {}) or []))
        if row.shape == key.array.shape:
            return bool(abs(unit(row) @ unit(key.array)) <= 2 * ROUGHLY)
    return True
