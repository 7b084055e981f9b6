"""A layout sets out one step with its numbers. It serves solutions, marking schemes and hints.

It yields blocks. The last `Formulas` or `Table` is its result, and the rest its method. Two phrases
go with it: `idea` is the first hint, and `rule` opens the step and is the second hint.
"""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import decimal, formula, is_decimal, is_rational
from eigenpaper.generator.working.symbols import divisor_in_letters, long_sum, variable_symbols
from eigenpaper.notation.blocks import Block, Blocks, Paragraph
from eigenpaper.notation.tree import Grid, Listing, Node, Symbol
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.pca.scheme import steps_to
from eigenpaper.wording.words import Words


@dataclass(frozen=True)
class Setup:
    """A block shown only as the third hint, for a step whose first line is not a good hint."""

    block: Block


@dataclass(frozen=True)
class Work:
    """One step of one problem. `work["pc"]` is a quantity, for the same component as the step."""

    chain: Chain
    words: Words
    labels: tuple[str, ...] = ()
    decimals: bool = False
    name: str = ""
    shown: Set[str] = field(default_factory=frozenset)

    @staticmethod
    def on(chain: Chain, words: Words, labels: tuple[str, ...] = ()) -> "Work":
        """The working is in decimals if the numbers that it starts from are."""
        starts = [
            value
            for name, value in chain.givens.items()
            if isinstance(value, np.ndarray) and kind_of(name) is not Kind.COMPONENT  # (3/5, 4/5)
        ]
        if "data" in chain.givens:
            starts.append(chain["means"])
        decimals = any(is_decimal(entry) for start in starts for entry in start.flat)
        return Work(chain, words, labels, decimals)

    def __getitem__(self, quantity: str) -> Any:
        return self.chain[full_name(quantity, self.k)]

    @property
    def k(self) -> int:
        return split(self.name)[1]

    @property
    def value(self) -> Any:
        return self.chain[self.name]

    @property
    def exact(self) -> bool:
        return self.chain.arithmetic is EXACT

    @property
    def standardising(self) -> bool:
        return bool(self.chain.givens.get("standardize"))

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        return variable_symbols(self.chain)

    @property
    def divisor(self) -> Node:
        return divisor_in_letters(self["divide_by"])

    def knows(self, quantity: str) -> bool:
        """Whether the reader has seen this quantity by now."""
        name = full_name(quantity, self.k)
        return name in self.shown or name in self.chain.givens

    def show(self, value: Any) -> Node:
        return formula(value, self.decimals)

    def short(self, value: Any) -> Node:
        """As `show`, with a decimal for a surd, where one would clutter the line."""
        if not isinstance(value, np.ndarray):
            return self.show(value) if is_rational(value) else decimal(value)
        if value.ndim == 1:
            return Listing(tuple(map(self.short, value)))
        return Grid(tuple(tuple(map(self.short, row)) for row in value))

    def both(self, value: Any) -> tuple[Node, ...]:
        """The last sides of a line: the value, and its decimal unless it is whole."""
        if _is_whole(value):
            return (self.show(value),)
        return self.show(value), decimal(value)

    def added(self, values: Any) -> Node:
        """9 + 4 + 1."""
        return long_sum(len(values), lambda i: self.short(values[i]))

    def say(self, key: str, /, aside: bool = False, **values: Any) -> Paragraph:
        return Paragraph(self.words.say(key, **values), aside)


def _is_whole(value: Any) -> bool:
    entries = value if isinstance(value, np.ndarray) else (value,)
    return all(is_rational(entry) and entry.denominator == 1 for entry in entries)


Layout = Iterator[Block | Setup]
Lay = Callable[[Work], Layout]


@dataclass(frozen=True)
class Method:
    lay: Lay
    phrases: str
    formula: Callable[[Work], Node] | None
    evident: bool


METHODS: dict[str, Method] = {}


def layout(
    family: str,
    formula: Callable[[Work], Node] | None = None,
    *,
    phrases: str = "working",
    evident: bool = False,
) -> Callable[[Lay], Lay]:
    """Register a step's layout.

    `formula` fills `{{ formula }}` in its rule. An `evident` rule says no more than a part that
    asks for the step, so a marking scheme leaves it out there.
    """

    def register(lay: Lay) -> Lay:
        METHODS[family] = Method(lay, f"{phrases}.{family}", formula, evident)
        return lay

    return register


@dataclass(frozen=True)
class Worked:
    """A step, laid out."""

    work: Work
    method: Method
    lines: tuple[Block | Setup, ...]

    @property
    def idea(self) -> Paragraph:
        return self.work.say(f"{self.method.phrases}.idea", k=self.work.k)

    @cached_property
    def rule(self) -> Paragraph:
        stated = self.method.formula(self.work) if self.method.formula else ""
        return _rule(self.work.words, self.method.phrases, stated, self.work.k)

    @property
    def blocks(self) -> Blocks:
        return (self.rule, *(line for line in self.lines if not isinstance(line, Setup)))


@lru_cache(maxsize=1024)
def _rule(words: Words, phrases: str, stated: Node | str, k: int) -> Paragraph:
    return Paragraph(words.say(f"{phrases}.rule", formula=stated, k=k))


def derive(work: Work, quantities: Iterable[str]) -> list[Worked]:
    """The steps to these quantities, except those that `work` has already shown."""
    steps: list[Worked] = []
    shown = frozenset(work.shown)
    for name in steps_to(work.chain, quantities, shown):
        here, method = replace(work, name=name, shown=shown), METHODS[split(name)[0]]
        steps.append(Worked(here, method, tuple(method.lay(here))))
        shown |= {name}
    return steps
