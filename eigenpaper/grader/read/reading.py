"""Read an answer as the shape that its part expects. The key plays no part in this."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from eigenpaper.grader.read.clauses import MAX_LINKS, Clause, clauses_of, translated
from eigenpaper.grader.read.conclusion import Spacing, concluded
from eigenpaper.grader.read.echoing import Joined
from eigenpaper.grader.read.expected import Expected
from eigenpaper.grader.read.labels import Names, order_of, words_in
from eigenpaper.grader.read.shapes import Reading, exactly_shaped
from eigenpaper.grader.read.tidy import is_stacked, other_senses, tidy
from eigenpaper.grader.read.values import polynomial_of
from eigenpaper.grader.read.vocabulary import CHANGES, DENIALS, NUMBERS, SIGNS
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import FUNCTION, NAME, NUMBER, Token, tokenise
from eigenpaper.notation.tree import Relation
from eigenpaper.pca import Kind

TOKENS, MORE_FOR_EACH_ENTRY, MAX_TOKENS = 300, 20, 2500


_SPACINGS = (
    Spacing(range(0)),
    Spacing(range(1, 99)),
    Spacing(range(99)),
    Spacing(range(1)),
    Spacing(range(99), mixed_numbers=False),
)
_SPACED_ENTRIES = re.compile(r"[^\s,;=(\[] +[^\s,;=)\]]")
_ARITHMETIC = frozenset({NUMBER, *"+−×/^√()"})
_FORMULA = _ARITHMETIC | {FUNCTION, *"%°',;\n[]{}"}
_kind_of = attrgetter("kind")
# Names that may make what follows another value.
_TELLING = CHANGES | DENIALS | {*NUMBERS, *SIGNS, "pc", *CONSTANTS}
_RUN_OF_NUMBERS = re.compile(r"\d\.? -?\.?\d[\d.]*(?![\d./])")
_SEVERAL = re.compile(r"\b(?:first|last|next|other) (?:[2-9]|two|three|four)\b")
_COMPONENT = re.compile(r"\bpc (\d+)")
_COMMA_IN_COEFFICIENT = re.compile(r"[\w)] ?[-+−] ?\d+(?:,\d+)+(?: ?[-+−*=)]|[^\W\d]|$)")
_GLOSS = re.compile(r"(?:(?<=%) ?|(?<=\d) )\(([\d./ ]+)\)$")


def read(answer: str, expected: Expected) -> Reading:
    """The first reading of the right shape, or else the plainest. Raises `NotationError`."""
    text = tidy(answer, expected.kind)
    if not expected.shape and text.endswith(")"):
        text = _GLOSS.sub(r" = \1", text)
    if expected.kind is Kind.POLYNOMIAL and _COMMA_IN_COEFFICIENT.search(text):
        plainest: Reading | NotationError = NotationError("ambiguous-comma")
    else:
        plainest = _best(text, expected)
    if isinstance(plainest, Reading) and plainest.fits:
        return plainest
    others = (_best(other, expected) for other in (*other_senses(text), *_led_up(text, expected)))
    fitting = [other for other in others if isinstance(other, Reading) and other.fits]
    if len(fitting) > 1:
        raise NotationError("ambiguous-comma")
    if fitting:
        return fitting[0]
    if isinstance(plainest, NotationError):
        raise plainest
    if is_stacked(normalise(answer)):  # the extra entries may have been fractions
        raise NotationError("unclear")
    return plainest


def _led_up(text: str, expected: Expected) -> Iterator[str]:
    """Equations lead up to the last line, unless they could be an answer themselves."""
    *working, last = [line for line in text.split("\n") if line.strip()] or [""]
    if 0 < len(working) < MAX_LINKS and all("=" in line for line in working):
        readings = (_best(lines, expected) for lines in (*working, "\n".join(working)))
        if not any(isinstance(reading, Reading) and reading.fits for reading in readings):
            yield " ⇒ ".join((*working, last))


def _best(text: str, expected: Expected) -> Reading | NotationError:
    tokens = tokenise(text)
    size = math.prod(expected.shape)
    if len(tokens) > TOKENS + MORE_FOR_EACH_ENTRY * size or len(tokens) > MAX_TOKENS:
        raise NotationError("too-long")
    algebra = expected.kind is Kind.POLYNOMIAL
    # Most answers are one formula with no prose, and need only be parsed.
    if reading := _equation(tokens) if algebra else _formula(text, tokens, expected):
        return reading
    try:
        worded, tokens = tokens, translated(tokens, _own(expected.names))
        if not algebra and tokens != worded and (reading := _formula(text, tokens, expected)):
            return reading
        clauses = clauses_of(_powers(tokens) if algebra else tokens, _own(expected.names), algebra)
    except NotationError as error:
        return error
    return _spaced(text, clauses, expected)


def _formula(text: str, tokens: list[Token], expected: Expected) -> Reading | None:
    if len(tokens) > 2 and tokens[1].kind == "=" and _only_names(tokens[0]):
        tokens = tokens[2:]
    if not _FORMULA.issuperset(map(_kind_of, tokens)) or "%)" in text:
        return None
    spaced = "," not in text and _RUN_OF_NUMBERS.search(text)
    try:
        return exactly_shaped(parse_tokens(tokens, _SPACINGS[2 if spaced else 0].parted), expected)
    except NotationError:
        return None


def _equation(tokens: list[Token]) -> Reading | None:
    """A formula in one letter, perhaps equal to 0."""
    left = tokens[:-2] if len(tokens) > 2 and tokens[-2].kind + tokens[-1].text == "=0" else tokens
    others = {token.text + token.subscript for token in left if token.kind not in _ARITHMETIC}
    if len(others) != 1 or len(letter := others.pop()) != 1 or not letter.isalpha() or not left[1:]:
        return None
    try:
        node = parse_tokens(tokens)
        claim = polynomial_of(node.sides[0] if isinstance(node, Relation) else node, {letter})
    except NotationError:
        return None
    return Reading([claim], Joined([node]), True)


def _only_names(token: Token) -> bool:
    return token.kind == NAME and token.text.lower() not in _TELLING


def _spaced(text: str, clauses: list[Clause], expected: Expected) -> Reading | NotationError:
    """With each meaning that a space can have, until one gives the right shape."""
    spaced = expected.kind is not Kind.POLYNOMIAL and _SPACED_ENTRIES.search(text)
    misfits: list[Reading] = []
    errors: list[NotationError] = []
    for spacing in _SPACINGS if spaced else _SPACINGS[:1]:
        try:
            for reading in concluded(clauses, spacing, expected):
                if reading.fits:
                    return (
                        NotationError("unclear") if _names_another(clauses, expected) else reading
                    )
                misfits.append(reading)
        except NotationError as error:
            if error.reason.startswith("too-"):
                raise
            errors.append(error)
        if misfits and len(misfits[0].claims[-1]) > 3 * math.prod(expected.shape):
            break  # parting it would only give more
    doubts = [error for error in errors if error.reason.startswith("ambiguous")]
    if doubts or not misfits:
        return (doubts or errors)[-1]
    return NotationError("unclear") if _is_tangled(clauses, misfits[0], expected) else misfits[0]


def _names_another(clauses: list[Clause], expected: Expected) -> bool:
    """The answer "PC2 explains 90%" says nothing of PC1."""
    if not expected.k or expected.kind is Kind.NUMBER:
        return False
    named = [k for clause in clauses for text in clause.labels for k in _COMPONENT.findall(text)]
    return bool(named) and str(expected.k) not in named


def _is_tangled(clauses: list[Clause], misfit: Reading, expected: Expected) -> bool:
    """Might a right answer lie among working that has been taken for a part of it?"""
    if misfit.hedged or not misfit.claims:
        return False
    labels = [" ".join(clause.labels) for clause in clauses]
    if any(map(_SEVERAL.search, labels)):
        return True  # "the first two are 3" may hold the entries that seem to be missing
    surplus = len(misfit.claims[-1]) > math.prod(expected.shape)
    named_unevenly = any(labels[1:]) and not order_of(labels, expected.names)
    named_unevenly |= not expected.shape and any(len(clause.links) > 1 for clause in clauses)
    surplus |= len(expected.shape) == 2
    return (surplus and named_unevenly) or any(clause.after == "⇒" for clause in clauses)


@lru_cache(maxsize=256)
def _own(names: Names) -> frozenset[str]:
    return frozenset(word for scheme in names for name in scheme for word in words_in(name))


def _powers(tokens: list[Token]) -> list[Token]:
    """Pasting flattens λ² to λ2, which beside a bare λ can only be a power."""
    bare = {token.text.lower() for token in tokens if token.kind == NAME and not token.subscript}
    raised = []
    for token in tokens:
        if token.subscript.isdecimal() and token.text.lower() in bare:
            raised += [Token(NAME, token.text), Token("^", "^"), Token(NUMBER, token.subscript)]
        else:
            raised.append(token)
    return raised
