"""Read an answer as the shape that its part expects. The key plays no part in this."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from eigenpaper.grader.clauses import MAX_LINKS, Clause, clauses_of, translated
from eigenpaper.grader.expected import Claim, Expected
from eigenpaper.grader.labels import Names, order_of, words_in
from eigenpaper.grader.shapes import Item, Reading, arrange, arrange_polynomial, exactly_shaped
from eigenpaper.grader.tidy import is_stacked, other_senses, tidy
from eigenpaper.grader.vocabulary import CHANGES, WORKING
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import FUNCTION, NAME, NUMBER, Token, tokenise
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

TOKENS, MORE_FOR_EACH_ENTRY, MAX_TOKENS = 300, 20, 2500
MAX_ALTERNATIVES = 8


class Spacing(Struct, frozen=True):
    parted: range  # the depths of brackets at which a space parts entries
    mixed_numbers: bool = True


_SPACINGS = (
    Spacing(range(0)),
    Spacing(range(1, 99)),
    Spacing(range(99)),
    Spacing(range(1)),
    Spacing(range(99), mixed_numbers=False),
)
_SPACED_ENTRIES = re.compile(r"[^\s,;=(\[] +[^\s,;=)\]]")
_FORMULA = frozenset({NUMBER, FUNCTION, *"+−×/^√%°',;\n()[]{}"})
_TRANSLATABLE = re.compile(r"[^-+0-9.,;/√()\[\] \n%]")
_TELLING = CHANGES | {"pc", *CONSTANTS}  # names that may make it another value
_RUN_OF_NUMBERS = re.compile(r"\d\.? -?\.?\d[\d.]*(?![\d./])")
_COMPONENT = re.compile(r"\bpc (\d+)")
_OWN_NAMES = {
    **dict.fromkeys(DIRECTIONS, r"(?:[evuwx]|pc|[a-z ]*(?:vector|direction|component))(?: \d)?"),
    Kind.MATRIX: r"(?:co)?var.*",
}
_GLOSS = re.compile(r"(?:(?<=%) ?|(?<=\d) )\(([\d./ ]+)\)$")


def read(answer: str, expected: Expected) -> Reading:
    """The first reading of the right shape, or else the plainest. Raises `NotationError`."""
    text = tidy(answer, expected.kind)
    if not expected.shape and text.endswith(")"):
        text = _GLOSS.sub(r" = \1", text)
    plainest = _best(text, expected)
    if isinstance(plainest, Reading) and plainest.fits:
        return plainest
    others = (_best(other, expected) for other in other_senses(text))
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


def _formula(text: str, tokens: list[Token], expected: Expected) -> Reading | None:
    """Most answers are one formula, at most with a name before it, and need only be parsed."""
    if len(tokens) > 2 and tokens[1].kind == "=" and tokens[0].kind == NAME:
        tokens = tokens if tokens[0].text.lower() in _TELLING else tokens[2:]
    if "%)" in text or not _FORMULA.issuperset([token.kind for token in tokens]):
        return None
    spacing = _SPACINGS[2 if "," not in text and _RUN_OF_NUMBERS.search(text) else 0]
    try:
        return exactly_shaped(parse_tokens(tokens, spacing.parted), expected)
    except NotationError:
        return None


def _best(text: str, expected: Expected) -> Reading | NotationError:
    algebra = expected.kind is Kind.POLYNOMIAL
    tokens = tokenise(text)
    size = math.prod(expected.shape)
    if len(tokens) > min(TOKENS + MORE_FOR_EACH_ENTRY * size, MAX_TOKENS):
        raise NotationError("too-long")
    try:
        if _TRANSLATABLE.search(text):
            tokens = translated(tokens, _own(expected.names))
        if not algebra and (reading := _formula(text, tokens, expected)):
            return reading
        clauses = clauses_of(_powers(tokens) if algebra else tokens, _own(expected.names), algebra)
    except NotationError as error:
        return error
    spaced = not algebra and _SPACED_ENTRIES.search(text)
    misfits: list[Reading] = []
    errors: list[NotationError] = []
    for spacing in _SPACINGS if spaced else _SPACINGS[:1]:
        try:
            for reading in _concluded(clauses, spacing, expected):
                if reading.fits:
                    return (
                        NotationError("unclear") if _names_another(clauses, expected) else reading
                    )
                misfits.append(reading)
        except NotationError as error:
            if error.reason.startswith("too-"):
                raise
            errors.append(error)
        if misfits and len(misfits[0].claims[-1]) > 3 * size:  # parting it would only give more
            break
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
    surplus = len(misfit.claims[-1]) > math.prod(expected.shape)
    named_unevenly = any(labels[1:]) and not order_of(labels, expected.names)
    named_unevenly |= not expected.shape and any(len(clause.links) > 1 for clause in clauses)
    surplus |= len(expected.shape) == 2
    return (surplus and named_unevenly) or any(clause.after == "⇒" for clause in clauses)


def _concluded(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Iterator[Reading]:
    """The answer follows the last "so", or else any working that it starts with."""
    if expected.kind is Kind.POLYNOMIAL:
        yield from _readings(clauses, spacing, expected)
        return
    arrows = [index for index, clause in enumerate(clauses) if clause.after == "⇒"]
    if len(arrows) > MAX_LINKS:
        raise NotationError("too-long")
    if not arrows and len(clauses) > 1:
        lead = len(list(takewhile(lambda clause: _is_working(clause, expected), clauses)))
        arrows = [lead] * (0 < lead < len(clauses) and clauses[lead].after != "or")
    if not arrows:
        yield from _readings(clauses, spacing, expected)
        return
    steps: list[Claim] = []
    working: list[Clause] = []
    for start, end in pairwise([0, *arrows]):
        if step := _earlier_form(clauses[start:end], spacing, expected):
            steps += step.claims
        else:
            working += clauses[start:end]
    for reading in _readings(clauses[arrows[-1] :], spacing, expected):
        yield replace(reading, claims=steps + reading.claims, steps=len(steps), working=working)


def _is_working(clause: Clause, expected: Expected) -> bool:
    """An equation to solve, a total, or for a share the sum that it is divided by."""
    if expected.kind is Kind.SHARE and not clause.labels:
        return len(clause.links) > 1 and {t.kind for t in clause.links[0]} == {NUMBER, "+"}
    if expected.kind is Kind.VALUES and [token.text for token in clause.links[-1]] == ["0"]:
        first = (clause.heads or clause.links)[0]
        return any(t.kind == NAME for t in first) and any(t.kind in ("+", "−") for t in first)
    named = bool(clause.labels) and WORKING.issuperset(clause.labels[-1].split())
    return named and expected.kind not in (Kind.NUMBER, Kind.VECTOR)


def _earlier_form(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Reading | None:
    """Working that states the answer itself, as (2, 1) does before it is normalised."""
    first = clauses[0]
    if first.labels:
        naming = _OWN_NAMES.get(expected.kind)
        if not (naming and re.fullmatch(naming, first.labels[-1])):
            return None
    elif not expected.shape and len(first.links) > 1:  # 9 + 1 = 10
        return None
    for some in (clauses, clauses[:1]):
        with suppress(NotationError):
            if (step := next(_readings(some, spacing, expected))).fits:
                return step
    return None


def _readings(clauses: list[Clause], spacing: Spacing, expected: Expected) -> Iterator[Reading]:
    items = [
        Item(clause, [parse_tokens(t, spacing.parted, spacing.mixed_numbers) for t in clause.links])
        for clause in clauses
    ]
    if expected.kind is Kind.POLYNOMIAL:
        yield arrange_polynomial(items)
        return
    starts = [index for index, item in enumerate(items) if index and item.clause.after == "or"]
    if not starts or expected.kind is Kind.VALUES:  # "λ = 9 or λ = 1" lists the roots
        yield from arrange(items, expected)
    if not starts and len(items) == 2 and expected.kind in DIRECTIONS:  # "v and −v"
        starts = [1]
    if len(starts) >= MAX_ALTERNATIVES:
        raise NotationError("too-long")
    if starts:
        spans = zip((0, *starts), (*starts, len(items)), strict=True)
        options = [list(arrange(items[start:end], expected)) for start, end in spans]
        yield Reading.either([max(option, key=lambda one: one.fits) for option in options])


@lru_cache(maxsize=256)
def _own(names: Names) -> frozenset[str]:
    return frozenset(word for scheme in names for name in scheme for word in words_in(name))


def _powers(tokens: list[Token]) -> list[Token]:
    """Pasting flattens λ² to λ2, which beside a bare λ can only be a power."""
    if not any(token.subscript for token in tokens):
        return tokens
    bare = {token.text for token in tokens if token.kind == NAME and not token.subscript}
    raised = []
    for token in tokens:
        if token.subscript.isdecimal() and token.text in bare:
            raised += [Token(NAME, token.text), Token("^", "^"), Token(NUMBER, token.subscript)]
        else:
            raised.append(token)
    return raised
