"""The one walk over a formula that the typesetting writers share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import assert_never

from eigenpaper.notation.latex_symbols import COMMANDS, alphabet_of
from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Scripted,
    Signed,
    Suffixed,
    Sum,
    Symbol,
    Text,
)

BAR = "\u0304"
_LONE_SIGNS = frozenset({*COMMANDS.values(), *"∗′"})


class FormulaWriter(ABC):
    """A format says how it writes each construction, given the parts already written."""

    def __init__(self) -> None:
        # Worked solutions repeat their small pieces thousands of times.
        self.write = lru_cache(maxsize=4096)(self._write)

    def _write(self, node: Node) -> str:
        match node:
            case Number(digits):
                return self.number(digits)
            case Group(body, brackets):
                return self.fenced(self.write(body), brackets, is_tall(body))
            case Product(factors, sign):
                return self.row(self._between(factors, [sign] * (len(factors) - 1)))
            case Signed(sign, body):
                return self.row((self.prefix(sign), self.write(body)))
            case Sum(terms):
                return self.row(self._between(*split_signs(terms)))
            case Quotient(top, bottom):
                return self.fraction(self.write(top), self.write(bottom))
            case Relation(sides, links):
                return self.row(self._between(sides, links))
            case Power(base, exponent):
                return self.power(self.write(base), self.write(exponent))
            case Scripted(base, below, above):
                if above is None:
                    return self.subscripted(self.write(base), self.write(below))
                return self.scripted(self.write(base), self.write(below), self.write(above))
            case Symbol(name, subscript, accent):
                symbol = self._name(name)
                symbol = self.accented(symbol, accent) if accent else symbol
                return self.subscripted(symbol, self._index(subscript)) if subscript else symbol
            case Root(body):
                return self.root(self.write(body))
            case Text(text):
                return self.text(text)
            case Listing(items, brackets):
                # With no brackets and a thin gap, 15, 2 would pass for a decimal.
                comma = (self.operator(","), *(() if brackets else (self.text(" "),)))
                parts = [part for item in items for part in (*comma, self.write(item))]
                listed = self.row(parts[len(comma) :])
                return self.fenced(listed, brackets, is_tall(node)) if brackets else listed
            case Call(name, arguments):
                return self.row((self._name(name), self.write(Listing(arguments))))
            case Grid(rows, brackets):
                return self.grid([list(map(self.write, row)) for row in rows], brackets)
            case Suffixed(body, suffix):
                return self.row((self.write(body), self.text(suffix)))
            case _:
                assert_never(node)

    def _between(self, nodes: Sequence[Node], signs: Sequence[str]) -> Iterator[str]:
        for sign, node in zip(("", *signs), nodes, strict=False):
            if sign:
                yield self.operator(sign)
            yield self.write(node)

    def _name(self, name: str) -> str:
        is_letter = len(name) == 1 and name.isalpha() and (name.isascii() or "Α" <= name <= "ω")
        if is_letter or alphabet_of(name):
            return self.letter(name)
        return self.prefix(name) if name in _LONE_SIGNS else self.text(name)

    def _index(self, subscript: str) -> str:
        if subscript.isascii() and subscript.isdigit():
            return self.number(subscript)
        return self.row(map(self._name, subscript)) if len(subscript) < 3 else self.text(subscript)

    def row(self, parts: Iterable[str]) -> str:
        return "".join(parts)

    def prefix(self, sign: str) -> str:
        return self.operator(sign)

    def number(self, digits: str) -> str:
        return self.text(digits)

    @abstractmethod
    def text(self, text: str) -> str: ...
    @abstractmethod
    def letter(self, letter: str) -> str: ...
    @abstractmethod
    def operator(self, sign: str) -> str: ...
    @abstractmethod
    def accented(self, base: str, accent: str) -> str: ...
    @abstractmethod
    def subscripted(self, base: str, subscript: str) -> str: ...
    @abstractmethod
    def power(self, base: str, exponent: str) -> str: ...
    @abstractmethod
    def scripted(self, base: str, below: str, above: str) -> str: ...
    @abstractmethod
    def fraction(self, top: str, bottom: str) -> str: ...
    @abstractmethod
    def root(self, body: str) -> str: ...
    @abstractmethod
    def fenced(self, body: str, brackets: str, tall: bool) -> str: ...
    @abstractmethod
    def grid(self, rows: list[list[str]], brackets: str) -> str: ...


def split_signs(terms: Sequence[Node]) -> tuple[tuple[Node, ...], tuple[str, ...]]:
    """A sum's terms, and the signs that stand between them."""
    signs = tuple(term.sign if isinstance(term, Signed) else "+" for term in terms[1:])
    rest = (term.body if isinstance(term, Signed) else term for term in terms[1:])
    return (*terms[:1], *rest), signs


@lru_cache(maxsize=4096)
def is_tall(node: Node) -> bool:
    """Whether it holds a fraction or a matrix, and so needs brackets that stretch."""
    match node:
        case Quotient() | Grid():
            return True
        case Group(body) | Signed(_, body) | Power(body) | Root(body) | Suffixed(body):
            return is_tall(body)
        case Scripted(base):
            return is_tall(base)
        case Product(parts) | Sum(parts) | Relation(parts) | Listing(parts) | Call(_, parts):
            return any(map(is_tall, parts))
        case _:
            return False
