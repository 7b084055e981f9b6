"""A formula as one line of Unicode text, which the parser reads back to the same value."""

import re
from typing import assert_never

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

_RAISED = dict(zip("0123456789−T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ", strict=True))
_LOWERED = dict(zip("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", strict=True))
_RUN_TOGETHER = re.compile("[A-Za-z]{2}")
_ATOMS = (Number, Symbol, Text, Group, Listing, Grid, Call, Scripted)


def plain(node: Node) -> str:
    if isinstance(node, Number):
        return node.digits
    match node:
        case Text(text):
            return text
        case Symbol(name, subscript, accent):
            return name + accent + (subscript and _lowered(subscript))
        case Signed(sign, body):
            return sign + _term(body)
        case Sum((first, *rest)):
            return plain(first) + "".join(
                f" {term.sign} {_term(term.body)}"
                if isinstance(term, Signed)
                else f" + {plain(term)}"
                for term in rest
            )
        case Sum():
            return "0"
        case Product(factors, ""):
            return _side_by_side(factors)
        case Product(factors, sign):
            return f" {sign} ".join(map(_term, factors))
        case Quotient(top, bottom):
            return f"{_within(top, Power, Root, Product, Signed)}/{_within(bottom, Power, Root)}"
        case Power(base, exponent):
            return _within(base) + (_shifted(plain(exponent), _RAISED) or f"^{_within(exponent)}")
        case Scripted(base, below, above):
            lowered = _within(base) + _lowered(plain(below).replace(" ", ""))
            return plain(Power(Text(lowered), above)) if above else lowered
        case Root(body):
            return "√(1)" if body == Number("1") else f"√{_within(body)}"  # √1/2 is ambiguous
        case Suffixed(body, suffix):
            return _within(body) + suffix
        case Call(name, arguments):
            return f"{name}({', '.join(map(plain, arguments))})"
        case Group(body, brackets):
            return brackets[0] + plain(body) + brackets[1]
        case Listing(items, brackets):
            return brackets[:1] + ", ".join(map(plain, items)) + brackets[1:]
        case Grid(rows, brackets):
            cells = "; ".join(", ".join(map(plain, row)) for row in rows)
            return f"det[{cells}]" if brackets == "||" else f"[{cells}]"
        case Relation(sides, signs):
            links = zip(map(spaced, signs), map(plain, sides[1:]), strict=True)
            return plain(sides[0]) + "".join(sign + side for sign, side in links)
        case _:
            assert_never(node)


def spaced(sign: str) -> str:
    return ", " if sign == "," else f" {sign} "


def _within(node: Node, *bare: type) -> str:
    """On one line, brackets must do the work of a fraction bar or of a root's roof."""
    return plain(node) if isinstance(node, _ATOMS + bare) else f"({plain(node)})"


def _term(node: Node) -> str:
    return f"({plain(node)})" if isinstance(node, Sum) and len(node.terms) > 1 else plain(node)


def _side_by_side(factors: tuple[Node, ...]) -> str:
    """Factors must not run together into another number, another name or a difference."""
    line = ""
    for factor in factors:
        tight = isinstance(factor, Product) and not factor.sign
        text = plain(factor) if tight else _within(factor, Power, Root, Signed, Suffixed)
        is_a_name = isinstance(factor, Symbol | Text | Scripted) and not text[:1].isdecimal()
        stands_clear = is_a_name or text[:1].isalpha() or text[:1] in "([{|‖√⟨"
        if (line and not stands_clear) or (isinstance(factor, Signed) and "/" in text):
            text = f"({text})"
        elif _RUN_TOGETHER.fullmatch(line[-1:] + text[:1]):
            line += " "
        line += text
    return line


def _lowered(subscript: str) -> str:
    bare = subscript.isdecimal() or subscript.isalpha()
    return _shifted(subscript, _LOWERED) or (f"_{subscript}" if bare else f"_({subscript})")


def _shifted(text: str, forms: dict[str, str]) -> str:
    return "".join(map(forms.__getitem__, text)) if forms.keys() >= set(text) else ""
