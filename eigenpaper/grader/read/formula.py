"""The short way through the strict grammar, for an answer that is one formula."""

import re
from functools import cache
from string import ascii_letters

from eigenpaper.grader.read.reading import Expected, Joined, Placed, Sure
from eigenpaper.grader.read.tidy import tokens_of
from eigenpaper.grader.read.values import polynomial_of, shaped, value_of_formula
from eigenpaper.notation.build import ZERO
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.pca import Kind

_ARITHMETIC = frozenset({NUMBER, *"+−×/^√()"})
_UNKNOWNS = frozenset({"λ", *ascii_letters})
_FORMULA = _ARITHMETIC | {*"[]{},;\n"}
_SHARE = _FORMULA | {"%"}
_USUAL_LABELS = {
    "means": "μ mean means",
    "covariance": "c s",
    "charpoly": "p(λ)",
    "eigenvalues": "λ eigenvalues",
    "eigenvector": "v v{k}",
    "pc": "v v{k} e{k} u{k} pc{k}",
}
# A bracket beside a number may hold a remark, two dashes may be a list, and +- is ±.
_MAY_HOLD_REMARK = re.compile(r"[\d%)] ?\(|\) ?\d|- ?-|^- [^\n]*\n-|\+ ?-")
ENDS_IN_A_NOTE = re.compile(r" \((?:root |√)?\d+\)$")  # or in a factor, as λ² − 9λ + 7 (2) may
_RUN_OF_NUMBERS = re.compile(r"\d\.? -?\.?\d[\d.]*(?![\d./])")  # 5 4, but not 8 1/2


def read_formula(text: str, expected: Expected) -> Sure | None:
    """Most answers are one formula of the expected shape, and need no cutting into statements."""
    label, equals, rest = text.partition("=")
    if equals and label.strip().lower() in _usual_labels(expected.family, expected.k):
        text = rest.strip()
    if expected.kind is Kind.POLYNOMIAL:
        return _read_equation(text, expected)
    text = text.replace(" and ", ", ").replace(" & ", ", ")
    if expected.kind is Kind.SHARE:
        text = text.replace(" percent", "%").replace(" per cent", "%")
    tokens = tokens_of(text, expected)
    allowed = _SHARE if expected.kind is Kind.SHARE else _FORMULA
    if not allowed.issuperset([token.kind for token in tokens]) or _MAY_HOLD_REMARK.search(text):
        return None
    is_spaced = "," not in text and _RUN_OF_NUMBERS.search(text)
    try:
        node = parse_tokens(tokens, range(99 if is_spaced else 0))
        claim = shaped(value_of_formula(node, expected), expected)
    except NotationError:
        return None
    return Sure([claim], Placed([node], claim, expected)) if claim else None


@cache
def _usual_labels(family: str, k: int) -> frozenset[str]:
    """These name the whole answer, so they say nothing that could change its reading."""
    return frozenset({"ans", "answer", *_USUAL_LABELS.get(family, "").format(k=k).split()})


def _read_equation(text: str, expected: Expected) -> Sure | None:
    left, equals, right = text.partition("=")
    tokens = tokens_of(left, expected)
    names = {token.text + token.subscript for token in tokens if token.kind not in _ARITHMETIC}
    if (equals and right.strip() != "0") or len(names) != 1 or not names <= _UNKNOWNS:
        return None
    if text.endswith(")") and ENDS_IN_A_NOTE.search(text):
        return None
    try:
        node = parse_tokens(tokens)
        claim = polynomial_of(node, names)
    except NotationError:
        return None
    shown = Joined([node, ZERO] if equals else [node], " = ")
    return Sure([claim], shown) if (len(claim),) == expected.shape else None
