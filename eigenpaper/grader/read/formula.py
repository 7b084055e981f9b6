"""The short way through the strict grammar, for an answer that is one formula."""

import re
from functools import cache

from eigenpaper.grader.read.reading import AsRead, Expected, Sure
from eigenpaper.grader.read.tidy import tokens_of
from eigenpaper.grader.read.values import polynomial_of, shaped, value_of_formula
from eigenpaper.notation.build import ZERO
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.pca import Kind

_ARITHMETIC = frozenset({NUMBER, *"+−×/^√()"})
_FORMULA = _ARITHMETIC | {*"[]{},;\n"}
_SHARE = _FORMULA | {"%"}
# The usual labels, which say nothing that could change a reading. Eigenvalues may be in any order.
_LABELS = {
    "means": "^(?:μ|means?)",
    "covariance": "^[cs]",
    "charpoly": r"^p\(λ\)",
    "eigenvalues": r"(?:^|(?<=[,;])) ?λ(?:\d|_\(\d\))?",
    "pc": "^(?:v|[veu]{k}|pc{k})",
}
# A bracket beside a number may hold a remark, two dashes may be a list, and +- is ±.
_MAY_HOLD_REMARK = re.compile(r"[\d%)] ?\(|\) ?\d|- ?-|^- [^\n]*\n-|\+ ?-")
_ONE_LETTER = re.compile("[A-Za-zλ]")
_RUN_OF_NUMBERS = re.compile(r"\d\.? -?\.?\d[\d.]*(?![\d./])")  # 5 4, but not 8 1/2


def read_formula(text: str, expected: Expected) -> Sure | None:
    """Most answers are one formula of the expected shape, and need no cutting into statements."""
    text = text.replace(" and ", ", ").replace(" & ", ", ")
    text = text.replace(" percent", "%").replace(" per cent", "%")
    if "=" in text or "≈" in text:
        text = _usual_label(expected.family, expected.k).sub("", text)
    try:
        if expected.kind is Kind.POLYNOMIAL:
            return _equation(text, expected)
        return _values(text, expected)
    except NotationError:
        return None


@cache
def _usual_label(family: str, k: int) -> re.Pattern[str]:
    label = _LABELS.get(family, "^ans").format(k=k)
    return re.compile(rf"(?i)(?:^ans|{label}) ?[=≈]\s*")


def _values(text: str, expected: Expected) -> Sure | None:
    tokens = tokens_of(text, expected)
    allowed = _SHARE if expected.kind is Kind.SHARE else _FORMULA
    if not allowed.issuperset([token.kind for token in tokens]) or _MAY_HOLD_REMARK.search(text):
        return None
    is_spaced = "," not in text and _RUN_OF_NUMBERS.search(text)
    node = parse_tokens(tokens, range(99 if is_spaced else 0))
    claim = shaped(value_of_formula(node, expected), expected)
    return Sure([claim], AsRead([node], expected, claim)) if claim else None


def _equation(text: str, expected: Expected) -> Sure | None:
    left, equals, right = text.partition("=")
    tokens = tokens_of(left, expected)
    names = {token.text + token.subscript for token in tokens if token.kind not in _ARITHMETIC}
    if right.strip() not in ("", "0") or not _ONE_LETTER.fullmatch("".join(names)):
        return None
    node = parse_tokens(tokens)
    claim, shown = polynomial_of(node, names), AsRead([node, ZERO] if equals else [node], expected)
    return Sure([claim], shown) if (len(claim),) == expected.shape else None
