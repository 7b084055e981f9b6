"""Text to a formula tree, for students' answers and for the maths in bank text alike."""

from eigenpaper.notation.parser.errors import NotationError
from eigenpaper.notation.parser.normalise import normalise
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import tokenise
from eigenpaper.notation.tree import Node

__all__ = ["NotationError", "normalise", "parse"]


def parse(text: str) -> Node:
    """A run of Latin letters is one name, so write a product as `C v`. "Quoted words" are text."""
    return parse_tokens(tokenise(normalise(text)))
