"""An answer's tokens as clauses: each a label, if any, and the values that are said to be equal."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from eigenpaper.grader.read.vocabulary import (
    AGAIN,
    BOUNDS,
    CHANGES,
    DENIALS,
    EACH,
    FILLER,
    NORMALISING,
    NUMBERS,
    SIGNS,
)
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.errors import MAX_DEPTH
from eigenpaper.notation.parser.tokens import CLOSERS, NAME, NUMBER, OPENERS, Token

Tokens = list[Token]

_LINKS = frozenset("=≈:⇒")
_BREAKS = frozenset({",", ";", "\n", "or"})
_ENDS = _LINKS | _BREAKS
_NESTING = {**dict.fromkeys(OPENERS, 1), **dict.fromkeys(CLOSERS, -1), "|": 0}
_VALUE_ENDS = frozenset({NUMBER, "%", "'", *CLOSERS})
_OPERATORS = frozenset("+−×·/^±∓√")

_PROSE = frozenset({NAME, AGAIN, EACH})
_MATHS = frozenset({"det", "diag", "norm", *CONSTANTS})
MAX_LINKS = 12

_MARKS = {
    **{mark: [Token(sign, mark)] for mark, sign in {"&": ",", "∴": "⇒", "∈": "="}.items()},
    **{mark: [] for mark in '₹"`'},
    "∞": [Token(NAME, "inf")],
}


class Denied(Exception):
    """The answer says what the value is not, or only bounds it."""


class Clause(Struct):
    after: str = ""  # the break before it
    labels: list[str] = []
    links: list[Tokens] = []
    heads: list[Tokens] = []  # the labels, as they were typed
    repeats: int = 0
    each: bool = False


def clauses_of(tokens: Tokens, names: frozenset[str], algebra: bool) -> list[Clause]:
    """`names` are the question's own words. With `algebra`, a letter may be part of a value."""
    kinds = {token.kind for token in tokens}
    if not kinds.isdisjoint(OPENERS):
        tokens = _unwrapped(tokens)
    if NAME in kinds and tokens and not algebra:
        names |= _headings(tokens)
    clauses = [Clause()]
    for side, sign in _sides(tokens):
        clause = clauses[-1]
        if not _PROSE.isdisjoint([token.kind for token in side]):
            side = _without_markers(side, clause)
            if sign in _LINKS and (cut := _next_label(side, algebra)) and clauses[0].labels:
                clause.links.append(_value(side[:cut], clause, names, algebra))
                clauses.append(clause := Clause(","))
                side = side[cut:]
            if _is_label(side, sign, algebra):
                clause.labels.append(_spelt(side))
                clause.heads.append(side)
                continue
            side = _value(side, clause, names, algebra)
        if side:
            clause.links.append(side)
            if len(clause.links) > MAX_LINKS:
                raise NotationError("too-long")
        if (sign in _BREAKS or sign == "⇒") and clause.links:
            clauses.append(Clause(sign))
        elif sign == "or":
            clause.after = sign
    if not clauses[-1].links and len(clauses) > 1:
        stray = clauses.pop()
        clauses[-1].repeats += stray.repeats
        clauses[-1].each |= stray.each
        if stray.after == "or":
            raise NotationError("unfinished")
    if not clauses[0].links:
        raise NotationError("no-value")
    for index, clause in enumerate(clauses[1:], 1):
        if clause.labels and _normalised(clause) and not _normalised(clauses[index - 1]):
            whole = any(t.kind in (",", "[") for one in clauses[:index] for t in one.links[-1])
            clause.after = "⇒" if whole else clause.after
    return clauses


def _normalised(clause: Clause) -> bool:
    return any(not NORMALISING.isdisjoint(label.split()) for label in clause.labels)


def _headings(tokens: Tokens) -> set[str]:
    """In "Maths 62, Physics 55" every value has a word of its own, which can only be its name."""
    breaks = [n for n, token in enumerate(tokens[:-1]) if token.kind in _BREAKS]
    for places in ([0, *(n + 1 for n in breaks)], [*(n - 1 for n in breaks), -1]):
        words = {tokens[n].text.lower() for n in places if _is_word(tokens[n])} - CHANGES
        if len(words) == len(places) > 1:
            return words
    return set()


def translated(tokens: Tokens, names: frozenset[str]) -> Tokens:
    """Words that stand for signs and numbers, as those."""
    figures = NUMBER in [token.kind for token in tokens]
    found: Tokens = []
    for index, token in enumerate(tokens):
        if (
            figures
            and (token.kind in BOUNDS or token.text.lower() in BOUNDS)
            and _is_at_value(tokens, index)
        ):
            raise Denied
        if token.kind in _MARKS:
            found += _MARKS[token.kind]
        elif token.kind != NAME or (word := token.text.lower()) in names:
            found.append(token)
        elif word in DENIALS:
            raise Denied if figures else NotationError("no-value")
        elif word in SIGNS:
            found.append(Token(SIGNS[word], token.text, token.spaced))
            if token.subscript:
                found += [Token(NUMBER, token.subscript) if token.subscript.isdecimal() else token]
        elif word in NUMBERS and not (figures and _counts_things(tokens[index + 1 : index + 2])):
            found.append(Token(NUMBER, str(NUMBERS[word]), token.spaced))
        else:
            found.append(token)
    return found


def _is_at_value(tokens: Tokens, index: int) -> bool:
    """A sign, or a word as in "above 0.8", "0.8 or above" and "0.8 at least"."""
    if tokens[index].kind != NAME:
        return True
    after = tokens[index + 1].kind if tokens[index + 1 :] else ""
    return after in (NUMBER, "−", "√", *OPENERS) or tokens[index - 1].text in ("or", "at", "and")


def _counts_things(following: Tokens) -> bool:
    """The "two" of "the two eigenvalues are 9 and 1" is no value."""
    return any(token.text in FILLER for token in following)


def _unwrapped(tokens: Tokens) -> Tokens:
    """Open the brackets that hold prose: (x = 1, y = 2), 0.9 (or 90%), 3 (twice)."""
    kept: Tokens = []
    starts: list[int] = []
    for token in tokens:
        kept.append(token)
        if token.kind in OPENERS:
            starts.append(len(kept) - 1)
            if len(starts) > MAX_DEPTH:
                raise NotationError("too-deep")
        elif token.kind in CLOSERS and starts:
            start = starts.pop()
            inside = kept[start + 1 : -1]
            if not starts and _is_prose(inside, start):
                glossed = start > 0 and kept[start - 1].kind in _VALUE_ENDS
                valued = any(t.kind == NUMBER for t in inside) and inside[0].kind != "or"
                kept[start:] = [Token("=", "=")] * (glossed and valued) + inside
    return kept


def _is_prose(inside: Tokens, start: int) -> bool:
    if start and (not inside or inside[-1].kind == "%" or inside[0].text.lower() in FILLER):
        return True
    if start and len(inside) == 1 and _is_word(inside[0]):
        return True
    return any(t.kind in _LINKS or t.kind in ("or", AGAIN, EACH) for t in inside)


def _sides(tokens: Tokens) -> Iterator[tuple[Tokens, str]]:
    """The runs between signs of equality and breaks, each with the sign that ends it."""
    side: Tokens = []
    depth, barred = 0, False
    for index, token in enumerate(tokens):
        kind = token.kind
        if kind in _NESTING:
            depth += _NESTING[kind]
            barred ^= kind == "|"
        if depth or barred or kind not in _ENDS:
            side.append(token)
            continue
        following = tokens[index + 1].kind if index + 1 < len(tokens) else ""
        runs_on = following in _LINKS or (kind == "\n" and side and side[-1].kind in _OPERATORS)
        if not (runs_on and kind in _BREAKS):
            yield side, kind
            side = []
    yield side, ""


def _without_markers(side: Tokens, clause: Clause) -> Tokens:
    kinds = [token.kind for token in side]
    clause.repeats += kinds.count(AGAIN)
    clause.each |= EACH in kinds
    return [token for token in side if token.kind not in (AGAIN, EACH)]


def _is_word(token: Token) -> bool:
    if token.kind != NAME:
        return False
    name = token.text.rstrip("\u0302\u0304")
    return len(name) > 1 and name.lower() not in _MATHS


def _next_label(side: Tokens, algebra: bool) -> int:
    """Where a label starts that only a space parts from the value before it: `9 λ₂`."""
    for index, token in enumerate(side):
        if token.kind == NAME and not algebra and "'" not in [t.kind for t in side[index:]]:
            return index if index and token.spaced and side[index - 1].kind in _VALUE_ENDS else 0
    return 0


def _is_label(side: Tokens, sign: str, algebra: bool) -> bool:
    names = [t for t in side if t.kind == NAME and t.text.lower() not in CONSTANTS]
    if not names or not sign:
        return False
    if len(side) == 1 and sign in _LINKS:
        return side[0].text.lower() not in CHANGES
    numbers = [token for token in side if token.kind == NUMBER]
    letters = {token.text for token in names if not _is_word(token)} - {"det"}
    if sign not in _LINKS:
        if not all(t.kind == NAME and t.text not in ("i", "j") for t in side):
            return False
        return not algebra and all(t.text.lower() in FILLER for t in side if _is_word(t))
    if any(t.text.lower() in CHANGES for t in side) or letters & {"i", "j", "i\u0302", "j\u0302"}:
        return not numbers and not any(t.text.lower() in CHANGES or t.kind == "+" for t in side)
    if algebra and _has_coefficient(side):
        return False
    if len(letters) > 1 or (side[0].text == "det" and not numbers):
        return True
    if algebra:
        return not numbers and not any(token.kind in _OPERATORS for token in side)
    if not numbers or any(a.kind == NAME and b.kind == "'" for a, b in pairwise(side)):
        return side[0].kind != "−"
    if side[0].text == "λ" and side[1].kind == "^":
        return False
    # "Student 2" and "σ²" are labels; "about 0.8" and "2λ" are not.
    numbered = all(number.text.isdecimal() for number in numbers) and side[0].kind == NAME
    sums = any(token.kind in ("+", "−", "×", "/", "%", ",", "√") for token in side)
    return (
        numbered
        and (not sums or (len(names) > 1 and bool(letters)))
        and (sign == ":" or bool(letters) or side[-1].kind == NAME or len(side[-1].text) == 1)
    )


def _has_coefficient(side: Tokens) -> bool:
    """X² − 9x + 14 is an equation, though in two letters. λ² − tr(C)λ + det(C) only names one."""
    return any(a.kind in ("+", "−") and b.kind == NUMBER for a, b in pairwise(side))


def _spelt(tokens: Tokens) -> str:
    return " ".join(f"{token.text} {token.subscript}".strip() for token in tokens).lower()


def _value(side: Tokens, clause: Clause, names: frozenset[str], algebra: bool) -> Tokens:
    """Set aside the prose around a value. What may name the value becomes its label."""
    if algebra and not any(map(_is_word, side)):
        return side
    value: Tokens = []
    prose: Tokens = []
    for index, token in enumerate(side):
        if token.kind == NAME and _is_prose_name(side, index, names, algebra):
            prose.append(token)
        elif _is_word(token) and not (algebra and len(token.text) == 2):
            readable = any(other.kind == NUMBER for other in side)
            raise NotationError("unknown", token.text) if readable else NotationError("no-value")
        else:
            value.append(token)
    if prose and not clause.labels:
        clause.labels.append(_spelt(prose))
    return value


def _is_prose_name(side: Tokens, index: int, names: frozenset[str], algebra: bool) -> bool:
    token = side[index]
    word = token.text.lower()
    before = side[index - 1] if index else None
    after = side[index + 1] if index + 1 < len(side) else None
    if _is_word(token):
        return word in FILLER or word in names or (before is not None and before.text == "in")
    if algebra or word in _MATHS or (before and before.kind != NAME):
        return False
    if after is None:
        return before is not None
    if after.kind == "−" and after.spaced and word not in "ijk":  # the row y of a table: y -11 23
        return [(t.kind, t.spaced) for t in side[index + 2 : index + 3]] == [(NUMBER, False)]
    return (
        after.spaced
        and (after.kind in (NAME, NUMBER) or word not in "ijktc")
        and (after.kind not in _OPERATORS)
    )
