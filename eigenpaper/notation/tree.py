"""The formula tree: mathematics as it is written, with nothing simplified or reordered.

Brackets are nodes, put in by whoever builds the tree, so that writers need no rules of precedence.
Trees are stored in `paper.json`: a tag or the order of fields changes only with the format number.
"""

from __future__ import annotations

from msgspec import Struct

MINUS = "−"


class _Node(Struct, frozen=True, array_like=True, tag=str.lower, gc=False, cache_hash=True):
    pass


class Number(_Node, frozen=True):
    """Unsigned digits, as written: 12, 0.70, 1.4e+01."""

    digits: str
    rounded: bool = False


class Symbol(_Node, frozen=True):
    """One letter is set in italics, and a longer name (PC, det) upright."""

    name: str
    subscript: str = ""
    accent: str = ""  # a combining character: U+0304 for x̄, U+0302 for v̂


class Text(_Node, frozen=True):
    """Upright words inside a formula, in any script. Also the T of a transpose."""

    text: str


class Signed(_Node, frozen=True):
    sign: str  # − + ± ∓
    body: Node


class Sum(_Node, frozen=True):
    """A `Signed` term brings its own sign; any other term after the first gets a plus."""

    terms: tuple[Node, ...]


class Product(_Node, frozen=True):
    factors: tuple[Node, ...]
    sign: str = ""  # × or ·, or nothing for factors side by side


class Quotient(_Node, frozen=True):
    top: Node
    bottom: Node


class Power(_Node, frozen=True):
    base: Node
    exponent: Node


class Scripted(_Node, frozen=True):
    """Any formula as a subscript, and perhaps one above it: the limits of a sum, or aᵢⱼ²."""

    base: Node
    below: Node
    above: Node | None = None


class Root(_Node, frozen=True):
    body: Node


class Suffixed(_Node, frozen=True):
    body: Node
    suffix: str  # % or °


class Call(_Node, frozen=True):
    """Var(x), det(C − λI), cos(45°)."""

    name: str
    arguments: tuple[Node, ...]


class Group(_Node, frozen=True):
    body: Node
    brackets: str = "()"  # or [] {} || ‖‖


class Listing(_Node, frozen=True):
    """Items between commas: a vector, a point, or with no brackets a plain list."""

    items: tuple[Node, ...]
    brackets: str = "()"


class Grid(_Node, frozen=True):
    """A matrix, a column vector, or between bars a determinant."""

    rows: tuple[tuple[Node, ...], ...]
    brackets: str = "[]"  # or ||


class Relation(_Node, frozen=True):
    """A chain such as a = b ≈ c, with one sign fewer than it has sides."""

    sides: tuple[Node, ...]
    signs: tuple[str, ...]  # = ≈ ≠ < > ≤ ≥ ⇒


Node = (
    Number
    | Symbol
    | Text
    | Signed
    | Sum
    | Product
    | Quotient
    | Power
    | Scripted
    | Root
    | Suffixed
    | Call
    | Group
    | Listing
    | Grid
    | Relation
)
