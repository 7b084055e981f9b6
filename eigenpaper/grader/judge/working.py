"""Whether the working beside an answer is true: its sums, its equations, and what it calls λ."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from eigenpaper.grader.judge.comparers import typed_values
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.precision import misses
from eigenpaper.grader.read.reading import Claim, TypedNumber, Working
from eigenpaper.grader.read.values import (
    entries_of,
    leaves,
    letters_in,
    polynomial_of,
    vector_of,
)
from eigenpaper.notation.build import ZERO, subtract
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.tree import Node
from eigenpaper.pca import Kind
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.sameness import DIRECTIONS, floats, unit

ROUGHLY = 0.01  # working is often rounded more than the answer


def holds(working: Sequence[Working], key: Key) -> bool:
    """A statement that cannot be tested, such as Cv = λv or "let k = 1", is taken as true."""
    lists_eigenvalues = sum(step.topic == "eigenvalue" for step in working) > 1
    for step in working:
        numbers = list(_numbers([side for side in step.sides if not letters_in(side)]))
        if not all(_agree(one, other) for one, other in pairwise(numbers)):
            return False
        quantity = _quantity_named(step.topic, key, lists_eigenvalues)
        if numbers and quantity and not _is_value_of(numbers[-1], quantity, key):
            return False
        with suppress(NotationError):
            if len(step.sides) == 2 and not _is_satisfied(*step.sides, key=key):
                return False
    return True


def _numbers(sides: list[Node]) -> Iterator[Claim]:
    for side in sides:
        with suppress(NotationError):
            yield leaves(entries_of(side, {}))


def _is_roughly(entry: TypedNumber, value: float) -> bool:
    rounded = entry.worked or bool(entry.places)
    return not misses([entry], [value], entry.places or 0) or (
        rounded and abs(entry.value - value) <= ROUGHLY * abs(value)
    )


def _agree(one: Claim, other: Claim) -> bool:
    if len(one) != len(other):  # as in 5 ± 4 = 9, 1
        return True
    return all(
        _is_roughly(a, b.value)
        or _is_roughly(b, a.value)
        or (b.percent and _is_roughly(b, a.value / 100))
        for a, b in zip(one, other, strict=True)
    )


def _quantity_named(topic: str, key: Key, lists_eigenvalues: bool) -> str:
    if topic == "entry":
        return "" if key.kind in DIRECTIONS else key.quantity
    if topic == "eigenvalue":
        is_its_own = key.kind in DIRECTIONS and key.k and not lists_eigenvalues
        return f"eigenvalue{key.k}" if is_its_own else "eigenvalues"
    # A part such as the eigenvalues of C² has a trace of its own, so it is not tested.
    if topic == "total" and (key.kind is Kind.SHARE or key.quantity == "eigenvalues"):
        return "eigenvalue_sum"
    return "determinant" if topic == "determinant" and key.quantity == "eigenvalues" else ""


def _is_value_of(claim: Claim, quantity: str, key: Key) -> bool:
    values = value_if_any(key.chain, quantity)
    if values is None:
        return True
    return all(any(_is_roughly(entry, v) for v in floats(values).flat) for entry in claim)


def _is_satisfied(left: Node, right: Node, *, key: Key) -> bool:
    """Eigenvalues are the roots of an equation in one letter. A direction solves 2x − y = 0."""
    zero = left if right == ZERO else subtract(left, right)
    letters = letters_in(zero)
    if key.quantity == "eigenvalues" and len(letters) == 1:
        claim = polynomial_of(zero)
        if len(claim) == len(key.values) + 1 > 2:
            terms = typed_values(claim) * key.array[:, None] ** range(len(claim))[::-1]
            slack = ROUGHLY if any(entry.worked or entry.places for entry in claim) else 1e-6
            return bool((abs(terms.sum(axis=1)) <= slack * abs(terms).sum(axis=1).max()).all())
    if key.kind in DIRECTIONS and len(letters) > 1:
        row = typed_values(leaves(vector_of(zero, len(key.values), {}) or []))
        if row.shape == key.array.shape:
            return bool(abs(unit(row) @ unit(key.array)) <= 2 * ROUGHLY)
    return True
