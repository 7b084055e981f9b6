"""The names of quantities, the step that yields each, and the kind of answer that it is.

A step's parameters name what it needs: other quantities, givens, `arithmetic`, or `k`, the number
of a component. A step that needs `k`, itself or through another step, yields a numbered family:
`pc1`, `pc2`, and so on. A family's bare name means its first member, so `scores` is `scores1`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, TypeVar

Rule = Callable[..., Any]
R = TypeVar("R", bound=Rule)


class Kind(StrEnum):
    """What counts as the same answer."""

    NUMBER = auto()
    COUNT = auto()  # a whole number, such as how many components to keep
    SHARE = auto()  # a fraction or a percentage, or a list of them
    VECTOR = auto()  # entries in order
    VALUES = auto()  # entries in any order, with their repeats
    MATRIX = auto()
    POLYNOMIAL = auto()  # any non-zero multiple
    EIGENVECTOR = auto()  # any non-zero multiple
    COMPONENT = auto()  # an eigenvector of length 1, with either sign
    SCORES = auto()  # one score or a list, signed as the component is


@dataclass(frozen=True)
class Step:
    rule: Rule
    kind: Kind | None  # None for a quantity on the way that nobody is asked for


STEPS: dict[str, Step] = {}


def step(kind: Kind | None = None) -> Callable[[R], R]:
    """Make a function the step that yields the quantity it is named for."""

    def register(rule: R) -> R:
        STEPS[rule.__name__] = Step(rule, kind)
        return rule

    return register


def needs(rule: Rule) -> tuple[str, ...]:
    return rule.__code__.co_varnames[: rule.__code__.co_argcount]


def is_numbered(family: str) -> bool:
    return family == "k" or (family in STEPS and any(map(is_numbered, needs(STEPS[family].rule))))


@lru_cache(maxsize=1024)
def split(quantity: str) -> tuple[str, int]:
    """`pc2` is ("pc", 2), `scores` is ("scores", 1), and `means` is ("means", 0)."""
    family = quantity.rstrip("0123456789")
    if family in STEPS and is_numbered(family):
        return family, int(quantity.removeprefix(family) or 1)
    return quantity, 0


@lru_cache(maxsize=1024)
def full_name(quantity: str, k: int = 0) -> str:
    """The one spelling of a quantity. With `k`, that member of the quantity's family."""
    family, own = split(quantity)
    if not own:
        return quantity
    return f"{family}{k if k and quantity == family else own}"


@lru_cache(maxsize=1024)
def kind_of(quantity: str) -> Kind | None:
    found = STEPS.get(split(quantity)[0])
    return found.kind if found else None
