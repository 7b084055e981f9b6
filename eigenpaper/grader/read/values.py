"""A formula's value as nested lists of entries, which remember how precisely they were typed."""

import math
from collections.abc import Callable, Set
from typing import Any, TypeAlias, cast

import numpy as np
from msgspec.structs import replace

from eigenpaper.grader.read.reading import Claim, Expected, TypedNumber
from eigenpaper.notation import tree
from eigenpaper.notation.evaluate import CONSTANTS, Symbols, evaluate, number
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import TRANSPOSE
from eigenpaper.notation.polynomial import VARIABLE, coefficients_of
from eigenpaper.notation.tree import Node, Number
from eigenpaper.notation.walk import walk
from eigenpaper.notation.writers.plain import plain
from eigenpaper.pca import Kind

Nested: TypeAlias = TypedNumber | list["Nested"]

AXES = (
    ("i", "j", "k"),
    ("i\u0302", "j\u0302", "k\u0302"),
    ("x", "y", "z"),
    ("x₁", "x₂", "x₃"),
    ("e₁", "e₂", "e₃"),
)


def leaves(nested: Nested) -> list[TypedNumber]:
    if isinstance(nested, TypedNumber):
        return [nested]
    found: list[TypedNumber] = []
    for item in nested:
        if isinstance(item, TypedNumber):
            found.append(item)
        else:
            found += leaves(item)
    return found


def shaped(value: Nested, expected: Expected) -> Claim | None:
    """Its entries, row by row, if it has the expected shape."""
    claim, size = leaves(value), math.prod(expected.shape)
    if len(claim) == size and len(expected.shape) < 2:
        return claim
    is_square = expected.kind is Kind.VALUES and len(claim) == size * size
    if is_square and not any(entry.value for n, entry in enumerate(claim) if n % (size + 1)):
        return claim[:: size + 1]  # MATLAB prints eigenvalues as a diagonal matrix
    if len(claim) != size:
        return None
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    height, width = expected.shape
    lengths = [len(leaves(row)) for row in value] if isinstance(value, list) else []
    if lengths in ([width] * height, [1] * size):
        return claim
    if lengths == [height] * width:  # a row for each variable
        return [claim[j * height + i] for i in range(height) for j in range(width)]
    return None


def letters_in(node: Node) -> set[str]:
    symbols = {found for found in walk(node) if type(found) is tree.Symbol}
    return {plain(symbol) for symbol in symbols if symbol.name.lower() not in CONSTANTS}


def entries_of(node: Node, symbols: Symbols) -> Nested:
    if type(node) is Number:
        return _entry(node)
    if type(node) is tree.Listing:
        return [_entry(n) if type(n) is Number else entries_of(n, symbols) for n in node.items]
    if type(node) is tree.Signed:
        turn = symbols.get("±", 1) if node.sign in "±∓" else 1
        inner = entries_of(node.body, symbols)
        return _negated(inner) if (node.sign in "−∓") == (turn > 0) else inner
    if type(node) is tree.Grid and node.brackets != "||":
        return [[entries_of(cell, symbols) for cell in row] for row in node.rows]
    if type(node) is tree.Group and node.brackets not in ("||", "‖‖"):
        return entries_of(node.body, symbols)
    if type(node) is tree.Suffixed and node.suffix == "%":
        inner = entries_of(node.body, symbols)
        if isinstance(inner, TypedNumber):
            return inner.as_percentage()
    if type(node) is tree.Power and node.exponent == TRANSPOSE:
        return cast(Nested, np.array(entries_of(node.base, symbols), object).T.tolist())
    factors = node.factors if type(node) is tree.Product and not node.sign else ()
    if set(map(type, factors)) == {tree.Listing}:  # [5, 4][4, 5]
        return [entries_of(row, symbols) for row in factors]
    value = evaluate(node, symbols)
    return _wrapped(value.tolist() if isinstance(value, np.ndarray) else value, _has_decimal(node))


def value_of_formula(node: Node, expected: Expected, sign: int = 1) -> Nested:
    """As `entries_of`, and a vector may be 2i + j or (2t, t). `sign` is what ± stands for."""
    symbols = {"±": sign}
    try:
        return entries_of(node, symbols)
    except NotationError as error:
        if error.reason != "unknown" or len(expected.shape) != 1:
            raise
        letters = letters_in(node)
        if letters and (vector := vector_of(node, expected.shape[0], symbols)):
            return vector
        if expected.kind is Kind.EIGENVECTOR and len(letters) == 1:
            # (2t, t) stands for every multiple, but (t, 1) for no one direction.
            once = leaves(entries_of(node, dict.fromkeys(letters, 1) | symbols))
            twice = leaves(entries_of(node, dict.fromkeys(letters, 2) | symbols))
            if all(2 * a.value == b.value for a, b in zip(once, twice, strict=True)):
                return list(once)
        raise


def vector_of(node: Node, size: int, symbols: Symbols) -> Nested | None:
    """2i + j, or 0.89x + 0.45y. None if its letters are not the names of axes."""
    letters = {letter.lower(): letter for letter in letters_in(node)}
    for axes in AXES:
        if letters.keys() <= set(axes) and (len(letters) > 1 or axes in AXES[:2]):
            size = max(size, 1 + max(map(axes.index, letters)))
            units = {typed: np.eye(size)[axes.index(name)] for name, typed in letters.items()}
            return list(_by_terms(node, {**symbols, **units}, lambda v: np.ravel(v).tolist()))
    return None


def polynomial_of(node: Node, letters: Set[str] = frozenset()) -> list[TypedNumber]:
    """Coefficients, highest power first. Give its `letters` if they are known already."""
    letters = letters or letters_in(node)
    if len({letter.lower() for letter in letters}) > 1:
        raise NotationError("letters", " ".join(sorted(letters)))
    entries = _by_terms(node, dict.fromkeys(letters, VARIABLE), coefficients_of)
    while len(entries) > 1 and abs(entries[-1].value) < 1e-12:
        entries.pop()
    return entries[::-1]


def _by_terms(
    node: Node, symbols: Symbols, spread: Callable[[Any], list[float]]
) -> list[TypedNumber]:
    """A coefficient that stands alone in its term keeps its places, as a bare decimal does."""
    values = spread(evaluate(node, symbols))
    if not _has_decimal(node):
        return [TypedNumber(value) for value in values]
    entries = [TypedNumber(value, worked=True) for value in values]
    for term in node.terms if isinstance(node, tree.Sum) else (node,):
        own = spread(evaluate(term, symbols))
        typed = [found for found in walk(term) if isinstance(found, Number)]
        for index, value in enumerate(own[: len(values)]):
            for found in typed:
                if value == values[index] and abs(value) == number(found):
                    entries[index] = TypedNumber(value, _entry(found).places)
    return entries


def _entry(node: Number) -> TypedNumber:
    digits, _, exponent = node.digits.lower().partition("e")
    places = len(digits.partition(".")[2])
    if not exponent:
        return TypedNumber(number(node), min(places, 100))
    if len(exponent) > 4:
        raise NotationError("too-big")
    in_full = len(digits.replace(".", "").lstrip("0")) >= 4
    return TypedNumber(number(node), max(-100, min(places - int(exponent), 100)), in_full=in_full)


def _has_decimal(node: Node) -> bool:
    return any("." in found.digits for found in walk(node) if type(found) is Number)


def _wrapped(value: Any, worked: bool) -> Nested:
    if isinstance(value, list):
        return [_wrapped(item, worked) for item in value]
    if abs(value) > 1e100:
        raise NotationError("too-big")
    return TypedNumber(float(value), None, worked)


def _negated(nested: Nested) -> Nested:
    if isinstance(nested, TypedNumber):
        return replace(nested, value=-nested.value)
    return list(map(_negated, nested))
