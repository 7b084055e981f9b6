"""The strict grammar for a polynomial, or for an equation that sets one to zero."""

from itertools import pairwise

from eigenpaper.grader.read.reading import AsRead, Claim, Expected, Sure
from eigenpaper.grader.read.statements import Statement, letters
from eigenpaper.grader.read.values import letters_in, polynomial_of
from eigenpaper.notation.build import ZERO, subtract
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER, Token
from eigenpaper.notation.tree import Node


def read_equation(statements: list[Statement], expected: Expected) -> Sure:
    statement, *others = statements
    if others:
        raise NotationError("unclear")
    links = [link for link in statement.links if not _is_general_formula(link)]
    sides = list(map(parse_tokens, links or statement.links))
    claims = _set_to_zero(sides) or [[]]
    fits = all((len(claim),) == expected.shape for claim in claims)
    return Sure(claims, AsRead(sides, expected), fits)


def _is_general_formula(link: list[Token]) -> bool:
    """det(C − λI) and λ² − tr(C)λ + det(C) only name the polynomial."""
    has_constant = any(a.kind in ("+", "−") and b.kind == NUMBER for a, b in pairwise(link))
    return len(letters(link)) > 1 and not has_constant and any(t.kind == "−" for t in link)


def _set_to_zero(sides: list[Node]) -> list[Claim]:
    """The polynomials that a chain of sides says are zero."""
    numbers = [side for side in sides if not letters_in(side)]
    if len(sides) == 2 and not numbers:
        left, right = map(polynomial_of, sides)
        moved = polynomial_of(subtract(*sides))
        # λ² = 9λ − 14 is an equation, but λ² − 9λ + 14 = (λ − 7)(λ − 2) is one thing said twice.
        is_equation = len(left) != len(right) or len(moved) == len(left)
        return [moved] if is_equation else [left, right]
    if len(set(numbers)) > 1:  # (λ − 4)² = 2, that is, λ² − 8λ + 14 = 0
        if numbers != sides[1::2]:
            raise NotationError("unclear")
        return _set_to_zero(sides[:2]) + _set_to_zero(sides[2:])
    level = numbers[-1] if numbers else ZERO
    return [polynomial_of(subtract(side, level)) for side in sides if letters_in(side)]
