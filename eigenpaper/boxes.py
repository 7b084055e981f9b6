"""An answer's boxes: how each kind of answer falls into plain numbers.

Brackets, fraction bars and root signs are printed, so a student writes only digits, a minus and a
point. The boxes depend on the quantity asked and on its size. If they depended on its value, they
would give it away.
"""

import math
import re
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from eigenpaper.pca.quantities import Kind, kind_of, split

PLAIN_NUMBER = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)")
MISSING = "_"  # stands for an entry left empty, so that its neighbours keep their places

_LARGEST_DIVISOR = 999
_LARGEST_SQUARE = 9999


class Form(StrEnum):
    """What is printed round the entries a, b. An empty divisor or root counts as 1."""

    PLAIN = auto()  # a, b
    OVER_DIVISOR = auto()  # (a, b) / divisor
    OVER_ROOT = auto()  # (a, b) / (divisor √root)
    FRACTIONS = auto()  # a / divisor1, b / divisor2
    SURDS = auto()  # a √root1, b √root2


_FORM_OF_KIND = {
    Kind.NUMBER: Form.OVER_DIVISOR,
    Kind.COUNT: Form.PLAIN,
    Kind.SHARE: Form.OVER_DIVISOR,
    Kind.VECTOR: Form.OVER_DIVISOR,
    Kind.VALUES: Form.PLAIN,
    Kind.MATRIX: Form.OVER_DIVISOR,
    Kind.POLYNOMIAL: Form.PLAIN,
    Kind.EIGENVECTOR: Form.PLAIN,
    Kind.COMPONENT: Form.OVER_ROOT,
    Kind.SCORES: Form.OVER_ROOT,
}

# The steps that take a square root, or divide each entry by a number of its own.
_FORM_OF_STEP = {
    "correlation": Form.OVER_ROOT,
    "unit_vector": Form.OVER_ROOT,
    "length": Form.SURDS,
    "singular_values": Form.SURDS,
    "rectangle_singular_values": Form.SURDS,
    "greatest_stretch": Form.SURDS,
    "standard_deviations": Form.SURDS,
    "inverse_eigenvalues": Form.FRACTIONS,
    "z_scores": Form.FRACTIONS,
}


class Boxes(Struct, frozen=True):
    """The boxes of one answer, named `entry1`, `entry2`, `divisor`, `root` and so on.

    A matrix's entries run along its rows. A polynomial's leading 1 is printed, and has no box.
    """

    kind: Kind
    shape: tuple[int, ...]
    form: Form

    @property
    def entries(self) -> list[tuple[str, ...]]:
        """For each entry, the name of its box, and then of its own divisor or root."""
        count = math.prod(self.shape)
        if self.kind is Kind.POLYNOMIAL:
            count -= 1
        own = {Form.FRACTIONS: ["divisor"], Form.SURDS: ["root"]}.get(self.form, [])
        return [tuple(f"{role}{n}" for role in ["entry", *own]) for n in range(1, count + 1)]

    @property
    def shared(self) -> tuple[str, ...]:
        """The names of the boxes that divide every entry."""
        below = {Form.OVER_DIVISOR: ("divisor",), Form.OVER_ROOT: ("divisor", "root")}
        return below.get(self.form, ())

    @property
    def names(self) -> list[str]:
        return [name for entry in self.entries for name in entry] + list(self.shared)

    def text(self, filled: Mapping[str, str]) -> str:
        """The answer in plain notation, for the grader. It is empty if every box is."""
        if not any(filled.get(name) for name in self.names):
            return ""
        entries = [self._entry_text(number, filled) for number in range(1, len(self.entries) + 1)]
        above = self._joined(entries)
        divisor, root = filled.get("divisor", ""), filled.get("root", "")
        if divisor and root:
            return f"{above}/({_surd(divisor, root)})"
        if divisor or root:
            return f"{above}/{_surd(divisor, root)}"
        return above

    def fill(self, value: ArrayLike) -> dict[str, str]:
        """A value as a student would write it: exactly if the boxes allow, or else in decimals."""
        values = np.asarray(value, dtype=float).ravel()
        if self.kind is Kind.POLYNOMIAL:
            values = values[1:] / values[0]
        if self.kind is Kind.EIGENVECTOR:
            values = values / np.abs(values).max()
            values = values * _common_divisor(values)
        if self.form is Form.FRACTIONS:
            written = [text for entry in values for text in _over_divisor(np.array([entry]))]
        elif self.form is Form.SURDS:
            written = [text for entry in values for text in _as_surd(entry)]
        elif self.form is Form.OVER_DIVISOR:
            written = _over_divisor(values)
        elif self.form is Form.OVER_ROOT:
            written = _over_root(values)
        else:
            written = [_decimal(entry) for entry in values]
        return dict(zip(self.names, written, strict=True))

    def _entry_text(self, number: int, filled: Mapping[str, str]) -> str:
        entry = filled.get(f"entry{number}", "")
        text = _surd(entry, filled.get(f"root{number}", "")) or MISSING
        divisor = filled.get(f"divisor{number}")
        return f"{text}/{divisor}" if divisor else text

    def _joined(self, entries: list[str]) -> str:
        if self.kind is Kind.POLYNOMIAL:
            return " ".join(_terms(entries)) + " = 0"
        if len(self.shape) == 2:
            rows = np.reshape(entries, self.shape)
            return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"
        if self.kind is Kind.VALUES or not self.shape:
            return ", ".join(entries)
        return f"({', '.join(entries)})"


def boxes_of(quantity: str, shape: tuple[int, ...]) -> Boxes:
    """The boxes for a quantity such as `pc1`, whose value is an array of this shape."""
    kind = kind_of(quantity) or Kind.NUMBER
    return Boxes(kind, shape, _FORM_OF_STEP.get(split(quantity)[0], _FORM_OF_KIND[kind]))


def _surd(factor: str, root: str) -> str:
    if not root:
        return factor
    return f"{factor}*sqrt({root})" if factor else f"sqrt({root})"


def _terms(coefficients: list[str]) -> Iterator[str]:
    degree = len(coefficients)
    powers = ["", "λ", *(f"λ^{power}" for power in range(2, degree + 1))]
    yield powers.pop()
    for coefficient in coefficients:
        sign = "-" if coefficient.startswith("-") else "+"
        yield f"{sign} {coefficient.removeprefix('-')}{powers.pop()}"


def _over_divisor(values: NDArray[np.float64]) -> list[str]:
    """The entries and then their divisor, which short decimals do without."""
    divisor = 1 if _is_whole(values * 100).all() else _common_divisor(values)
    return [*(_decimal(entry * divisor) for entry in values), _unless_one(divisor)]


def _over_root(values: NDArray[np.float64]) -> list[str]:
    """The entries, then the divisor and the root."""
    squares = np.arange(1, _LARGEST_SQUARE + 1)
    square = _first_whole(np.outer(np.sqrt(squares), values))
    entries = [_decimal(entry * math.sqrt(square)) for entry in values]
    return [*entries, *map(_unless_one, _simplified_root(square))]


def _as_surd(value: float) -> list[str]:
    if value <= 0 or _is_whole(value) or not _is_whole(value**2):
        return [_decimal(value), ""]
    return [_unless_one(number) for number in _simplified_root(round(value**2))]


def _simplified_root(square: int) -> tuple[int, int]:
    """√50 is 5√2."""
    factor = max(n for n in range(1, math.isqrt(square) + 1) if square % n**2 == 0)
    return factor, square // factor**2


def _common_divisor(values: NDArray[np.float64]) -> int:
    return _first_whole(np.outer(np.arange(1, _LARGEST_DIVISOR + 1), values))


def _first_whole(rows: NDArray[np.float64]) -> int:
    """The number of the first row of whole numbers, counting from 1. It is 1 if there is none."""
    return int(_is_whole(rows).all(axis=1).argmax()) + 1


def _is_whole(values: ArrayLike) -> NDArray[np.bool_]:
    return np.isclose(values, np.round(np.asarray(values)), rtol=1e-12, atol=1e-8)


def _unless_one(number: int) -> str:
    return "" if number == 1 else str(number)


def _decimal(value: float) -> str:
    """To two places, or two figures if the value is small, as the grader asks."""
    if _is_whole(value):
        return str(round(value))
    places = max(2, 1 - math.floor(math.log10(abs(value))))
    text = f"{value:.{places}f}"
    return text.rstrip("0").removesuffix(".") if math.isclose(float(text), value) else text
