"""An answer without its decoration, and the limits on its length."""

import math
import re

from eigenpaper.dates import is_date
from eigenpaper.grader.read.reading import Expected
from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.notation.parser.errors import MAX_LENGTH
from eigenpaper.notation.parser.tokens import Token, tokenise

TOKENS, MORE_FOR_EACH_ENTRY, MAX_TOKENS = 300, 20, 2500

_TICKS = re.compile(r"[✓✔](?!\ufe0f? ?[\d(])|[✅☑👍🙏🙂😊]")  # a tick before a figure is a root
_BLANKS = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
# The stars of **9** are decoration, and those of x**2 are not.
_BOLD = re.compile(r"(?s)(?<![\w)*])(\*\*?)(?![ *])(.{1,400}?)(?<! )\1(?![\w(*])")


def tidy(answer: str) -> str:
    may_have_ticks = len(answer) <= MAX_LENGTH and not answer.isascii()
    text = normalise(_TICKS.sub("", answer) if may_have_ticks else answer)
    if len(text) > MAX_LENGTH:  # ½ has become (1/2)
        raise NotationError("too-long")
    if "  " in text or not text.isprintable():
        text = _BLANKS.sub(" ", text)
    if text.startswith("="):  # each cell of a spreadsheet has its own
        text = re.sub(r"(?<=[,;\n]) ?=", " ", text)
    if text.count("*") > 1:
        text = _BOLD.sub(r"\2", text)
    text = text.removeprefix("* ").lstrip("'=\"` \n").removesuffix("//").rstrip('.!?*"` \n')
    if is_date(text):
        raise NotationError("date")
    return text


def tokens_of(text: str, expected: Expected) -> list[Token]:
    tokens = tokenise(text)
    if len(tokens) > min(TOKENS + MORE_FOR_EACH_ENTRY * math.prod(expected.shape), MAX_TOKENS):
        raise NotationError("too-long")
    return tokens
