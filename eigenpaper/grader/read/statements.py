"""Tokens cut into statements: the words that name a value, and the stretches of maths that give it.

A word always ends a stretch. It is never dropped, so its neighbours never multiply or subtract.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from eigenpaper.grader.read import vocabulary
from eigenpaper.grader.read.reading import Expected
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.errors import MAX_DEPTH
from eigenpaper.notation.parser.tokens import (
    CLOSERS,
    FUNCTION,
    NAME,
    NUMBER,
    OPENERS,
    Token,
    tokenise,
)
from eigenpaper.pca import Kind

Tokens = list[Token]

WORD = "word"
MAX_LINKS = 12

_LINKS = frozenset("=≈:∈")
_BREAKS = frozenset({*",;.\n⇒∴", "or"})
_OPERATORS = frozenset("+−×·/^±∓√")
_VALUE_ENDS = frozenset({NUMBER, *"%'°", *CLOSERS})
_VALUE_STARTS = frozenset({NUMBER, FUNCTION, *"√−±", *OPENERS})
_CALLS = frozenset({"det", "diag", "norm", "tr", "trace"})
_SIGNS = {"&": ",", "or": "or"}
_RUN_TOGETHER = re.compile(r"\b([scm])?([xyz])([xyz])?(bar)?\b")  # Sxy, xbar
_NOTHING = Token("", "")


class Statement(Struct):
    """`mean x = 310/5 = 62 marks` has one label, two links and a trailing word."""

    after: str = ""  # the break before it, or a space if its label follows a value
    labels: list[str] = []
    links: list[Tokens] = []
    trailing: str = ""

    @property
    def label(self) -> str:
        """The label that stands next to the value."""
        return self.labels[-1] if self.labels else ""


class Cutter:
    """Cuts one answer, and notes whether it had to interpret anything to do so."""

    def __init__(self, expected: Expected) -> None:
        self.kind = expected.kind
        self.interpreted = False
        self.statements = [Statement()]
        self.words: list[str] = []  # all of them, wherever they stood

    def cut(self, tokens: Tokens) -> list[Statement]:
        if self.kind is Kind.POLYNOMIAL:
            tokens = _with_powers(tokens)
        for side, end in _sides(self._opened(self._classified(tokens))):
            self._take(side, linked=end in _LINKS)
            self._end_side(end)
        *complete, last = self.statements
        if last.links:
            return self.statements
        if not complete:
            return []
        if last.after == "or":
            raise NotationError("unclear")
        remark = " ".join(last.labels)
        is_own_sentence = last.after == "⇒" or (last.after != " " and len(remark.split()) > 3)
        if not is_own_sentence:
            complete[-1].trailing += f" {remark}"
        return complete

    def _classified(self, tokens: Tokens) -> Tokens:
        """Each token as a word or as maths."""
        found: Tokens = []
        for token, after in zip(tokens, [*tokens[1:], _NOTHING], strict=False):
            before = found[-1] if found else _NOTHING
            if sign := self._spoken_sign(before, token, after):
                self.interpreted = True
                found += tokenise(" " * token.spaced + sign)
            elif token.text.lower() in _SIGNS:
                found.append(Token(_SIGNS[token.text.lower()], token.text))
            elif self._is_word(before, token, after):
                found.append(_as_word(token))
            else:
                found.append(token)
        return found

    def _spoken_sign(self, before: Token, token: Token, after: Token) -> str:
        """The sign that a token stands for here, such as the / of `4 by 5` and of `7:9`."""
        text = token.text.lower()
        follows_value = before.kind in _VALUE_ENDS or before.kind == NAME
        leads_value = after.kind in _VALUE_STARTS or _is_letter(after)
        if follows_value and text in vocabulary.AFTER_A_VALUE:
            return vocabulary.AFTER_A_VALUE[text]
        if leads_value and text in vocabulary.BEFORE_A_VALUE:
            return vocabulary.BEFORE_A_VALUE[text] + token.subscript
        if before.kind not in _VALUE_ENDS:
            return ""
        if text == "x" and self.kind not in (Kind.POLYNOMIAL, Kind.VECTOR):
            if token.subscript == "100":
                return "*100"
            return "*" if after.kind in (NUMBER, *"([√") and not token.subscript else ""
        if text == "t" and before.kind in CLOSERS and self.kind is not Kind.POLYNOMIAL:
            return "'"
        if text in ("<", ">", "≤", "≥") and self.kind is Kind.VALUES:  # 9 > 6 > 3
            return ","
        if text in (":", "in") and self.kind is Kind.SHARE and after.kind == NUMBER:
            return "/"
        return vocabulary.BETWEEN_VALUES.get(text, "") if leads_value else ""

    def _is_word(self, before: Token, token: Token, after: Token) -> bool:
        if token.kind == NAME:
            is_call = token.text in _CALLS and after.kind in OPENERS
            return not (_is_letter(token) or is_call or token.text.lower() in CONSTANTS)
        if token.kind == "%":  # for a mean it is a unit
            return before.kind not in _VALUE_ENDS or self.kind is Kind.VECTOR
        if token.kind == "√":  # "4 is a root"
            return not (after.kind in _VALUE_STARTS or _is_letter(after))
        if token.kind in ("?", "!", "#", "_"):  # a ? before a figure was a √ or a − once
            return after.kind != NUMBER or after.spaced
        is_picture = len(token.kind) == 1 and unicodedata.category(token.kind) in ("So", "Sc")
        return token.kind in vocabulary.BOUNDS or (is_picture and token.kind != "°")

    def _opened(self, tokens: Tokens) -> Tokens:
        """Without the brackets that hold a name, a remark or another form of the value."""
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
                kept[start:] = self._bracket(kept[start - 1] if start else _NOTHING, kept[start:])
        return kept

    def _bracket(self, before: Token, group: Tokens) -> Tokens:
        inside = group[1:-1]
        kinds = [token.kind for token in inside]
        is_algebra = self.kind is Kind.POLYNOMIAL
        may_be_name = not is_algebra or (before.kind in (NAME, WORD) and before.text not in _CALLS)
        if may_be_name and _holds_only_names(inside, before):  # Cov(x, y), p(λ), 62 (Maths)
            return [_as_word(token) for token in inside if token.kind != ","]
        if before.text in _CALLS and before.kind == NAME:
            return [Token(NAME, t.text) if t.kind == WORD else t for t in group]
        follows_value = before.kind in _VALUE_ENDS
        if not {WORD, "or", *_LINKS}.isdisjoint(kinds):
            self.interpreted |= NUMBER in kinds and follows_value
            is_gloss = kinds[0] in _VALUE_STARTS and _LINKS.isdisjoint(kinds)
            joint = "=" if is_gloss else ","
            return [Token(joint, joint)] * (
                follows_value and (NUMBER in kinds or is_algebra)
            ) + inside
        is_apart = before.kind == NUMBER and group[0].spaced
        is_share = follows_value and "%" in (before.kind, *kinds)
        if (is_apart or is_share) and not is_algebra and _is_plain_number(kinds):  # 0.9 (9/10)
            self.interpreted = True
            return [Token("=", "="), *inside]
        return group

    def _take(self, side: Tokens, linked: bool) -> None:
        """Add what stands between two signs of equality or breaks."""
        if self.kind is not Kind.POLYNOMIAL:
            side = _with_letters_as_words(side, linked)
        pending: Tokens = []
        for is_word, grouped in groupby(side, lambda token: token.kind == WORD):
            run = list(grouped)
            if is_word or not _is_maths(run):
                pending += run
                continue
            if run[0].kind == "−" and run[1:]:
                run = self._after_dash(run, pending)
            if run[-1].kind == "−":
                self.interpreted = True
                run.pop()
            if pending:
                self._name(pending)
            self.statements[-1].links.append(run)
            pending = []
            if len(self.statements[-1].links) > MAX_LINKS:
                raise NotationError("too-long")
        has_value = bool(self.statements[-1].links)
        follows_value = any(token not in pending for token in side)
        if pending and has_value and not (linked and follows_value):
            self.statements[-1].trailing += f" {self._spelt(pending)}"
        elif pending:
            self._name(pending)

    def _after_dash(self, run: Tokens, label: Tokens) -> Tokens:
        """In `x - 62` and `x-62` the dash parts a label from its value. In `x -62` it is a sign."""
        dash, following = run[:2]
        self.interpreted |= bool(label) or following.spaced
        is_sign = dash.spaced and not following.spaced
        return run[1:] if label and not is_sign else run

    def _name(self, words: Tokens) -> None:
        if self.statements[-1].links:
            self.statements.append(Statement(" "))
        self.statements[-1].labels.append(self._spelt(words))

    def _spelt(self, tokens: Tokens) -> str:
        """In lower case, with a subscript or a bar as a word of its own."""
        self.interpreted |= any(token.kind in _OPERATORS for token in tokens)
        text = " ".join(f"{t.text} {t.subscript}" for t in tokens if t.kind in (WORD, NAME))
        text = text.lower().replace("\u0304", " bar").replace("\u0302", "").replace(",", " ")
        words = _RUN_TOGETHER.sub(
            lambda found: " ".join(filter(None, found.groups())), text
        ).split()
        self.words += words
        return " ".join(words)

    def _end_side(self, end: str) -> None:
        statement = self.statements[-1]
        after = "⇒" if end == "∴" else end
        if end == ":" and statement.links:  # a ratio, or `λ = 7: (2, 1)`
            self.interpreted = True
            self.statements.append(Statement(end))
        elif end in _BREAKS and statement.links:
            self.statements.append(Statement(after))
        elif end == "∴":  # the words before "so" name nothing after it
            self.interpreted |= bool(statement.labels)
            self.statements[-1] = Statement(after)
        elif end in ("⇒", "or") and not statement.labels:
            statement.after = after


def letters(link: Tokens) -> set[str]:
    """The names in a stretch of maths that stand for no known number."""
    names = {token.text.lower() + token.subscript for token in link if token.kind == NAME}
    return names - CONSTANTS.keys() - {"diag", "norm"}


def _as_word(token: Token) -> Token:
    return Token(WORD, token.text, token.spaced, token.subscript)


def _is_letter(token: Token) -> bool:
    return token.kind == NAME and len(token.text.rstrip("\u0302\u0304")) == 1


def _holds_only_names(inside: Tokens, before: Token) -> bool:
    names = [token.text.lower() for token in inside if token.kind != ","]
    if not names or names[0] in CONSTANTS or any(t.kind not in (NAME, WORD, ",") for t in inside):
        return False
    return before.kind == WORD or len(names) == 1 or len(set(names)) > 1  # (t, t) is a vector


def _is_plain_number(kinds: list[str]) -> bool:
    """9/10 or 90%, but not a list or a sum."""
    parted = any(a == b == NUMBER for a, b in pairwise(kinds))
    return NUMBER in kinds and set(kinds) <= {NUMBER, *"/%×√"} and not parted


def _is_maths(run: Tokens) -> bool:
    """Bare letters are a label, and so is what is left of `km/h` or `λ₁/total` beside a word."""
    kinds = [token.kind for token in run]
    if NUMBER in kinds or any(token.text.lower() in CONSTANTS for token in run):
        return True
    is_dangling = kinds[0] in _OPERATORS - {"−", "√"} or kinds[-1] in _OPERATORS
    return NAME in kinds and not is_dangling and set(kinds) != {NAME}


def _with_powers(tokens: Tokens) -> Tokens:
    """Pasting flattens λ² to λ2, which beside a bare λ can only be a power."""
    bare = {token.text.lower() for token in tokens if token.kind == NAME and not token.subscript}
    raised: Tokens = []
    for token, after in zip(tokens, [*tokens[1:], _NOTHING], strict=False):
        if token.subscript.isdecimal() and token.text.lower() in bare and after.kind != "=":
            raised += tokenise(f"{token.text}^{token.subscript}")
        else:
            raised.append(token)
    return raised


def _with_depths(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    depth, in_bars = 0, False
    for token in tokens:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        in_bars ^= token.kind == "|"
        yield depth + in_bars, token


def _sides(tokens: Tokens) -> Iterator[tuple[Tokens, str]]:
    """The runs between signs of equality and breaks, each with the sign that ends it."""
    side: Tokens = []
    for (depth, token), after in zip(_with_depths(tokens), [*tokens[1:], _NOTHING], strict=False):
        if depth or not (token.kind in _LINKS or token.kind in _BREAKS):
            side.append(Token(NAME, token.text) if depth and token.kind == WORD else token)
            continue
        unfinished = token.kind == "\n" and side and side[-1].kind in _OPERATORS - {"−"}
        if not (unfinished or (token.kind in _BREAKS and after.kind in _LINKS)):
            yield side, token.kind
            side = []
    yield side, ""


def _with_letters_as_words(side: Tokens, linked: bool) -> Tokens:
    """The x of `x 62` and of `62 x` is a label, but that of `2x + y` is maths."""
    if (
        linked
        and len(side) > 2
        and re.fullmatch(r"[σs]\w*\^\(?2\)?", "".join(t.text for t in side))
    ):
        return [_as_word(token) for token in side if token.kind in (NAME, WORD)]  # σx²
    marked: Tokens = []
    in_formula = False
    for index, (depth, token) in enumerate(_with_depths(side)):
        if _is_letter(token) and token.text not in CONSTANTS:
            before = marked[-1] if marked else _NOTHING
            has_coefficient = before.kind in _VALUE_ENDS and not token.spaced
            ends_label = before.kind == "−" and index > 1 and marked[-2].kind == WORD
            follows_operator = before.kind in _OPERATORS and not ends_label
            in_formula |= bool(depth) or has_coefficient or follows_operator
            in_formula |= _starts_formula(side[index + 1 :], linked)
            marked.append(token if in_formula else _as_word(token))
        else:
            in_formula &= token.kind != WORD
            marked.append(token)
    return marked


def _starts_formula(following: Tokens, linked: bool) -> bool:
    """Whether these tokens make the letter before them a term of a formula."""
    kinds = [token.kind for token in following]
    if kinds[:1] == [NAME] and not following[0].spaced:  # the Σ of Σx/n
        return _starts_formula(following[1:3], linked)
    if kinds[:1] != ["−"]:
        return bool(kinds) and (kinds[0] in _OPERATORS - {"√"} or kinds[0] == "'")
    # In `x-62 y-55` every letter has a dash of its own. In `x - 2y` the last has none.
    letters = [index for index, kind in enumerate(kinds) if kind == NAME]
    if not letters:
        return linked
    return kinds[letters[-1] + 1 : letters[-1] + 2] != ["−"]
