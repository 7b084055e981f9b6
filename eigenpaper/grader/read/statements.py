"""Tokens cut into statements: the words that name a value, and the stretches of maths that give it.

A word always ends a stretch. It is never dropped, so its neighbours never multiply or subtract.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from eigenpaper.grader.read.words import (
    LINKS,
    NOTHING,
    VALUE_ENDS,
    WORD,
    Tokens,
    as_word,
    is_letter,
)
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.tokens import CLOSERS, NAME, NUMBER, OPENERS, Token
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

MAX_LINKS = 12

_BREAKS = frozenset({*",;.\n⇒∴", "or"})
_TIES = LINKS | {"⇒"}  # what may stand between a label and its value
_OPERATORS = frozenset("+−×·/^±∓√")
_RUN_TOGETHER = re.compile(r"\b([scm])?([xyz])([xyz])?(bar)?\b")  # Sxy, xbar
_SQUARED_NAME = re.compile(r"[σs]\w*\^\(?2\)?")  # σx²


class Statement(Struct):
    """`mean x = 310/5 = 62 marks` has one label, two links and a trailing word."""

    after: str = ""  # the break before it, or a space if its label follows a value
    labels: list[str] = []
    links: list[Tokens] = []
    trailing: str = ""
    name: str = ""  # the label, if = or "of" ties it to the value
    predicate: str = ""  # the trailing words that follow = or "is"

    def describe(self, phrases: list[str]) -> None:
        """Add words that follow the value. Each phrase but the first came after "is"."""
        self.trailing = " ".join([self.trailing, *phrases])
        self.predicate = " ".join([self.predicate, *phrases[1:]]).strip()

    @property
    def words(self) -> list[str]:
        return " ".join([*self.labels, self.trailing]).split()

    @property
    def label(self) -> str:
        """The label that stands next to the value."""
        return self.labels[-1] if self.labels else ""


class Cutter:
    """Cuts one answer, and notes whether it had to interpret anything to do so."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.interpreted = False
        self.statements = [Statement()]

    def cut(self, tokens: Tokens) -> list[Statement]:
        """The last statement may have words and no value."""
        for side, end in _sides(tokens):
            self._take(side, linked=end in _TIES)
            self._end_side(end)
        return self.statements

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
                self._label(pending, is_name=pending[-1].text == "of")
            self.statements[-1].links.append(run)
            pending = []
            if len(self.statements[-1].links) > MAX_LINKS:
                raise NotationError("too-long")
        has_value = bool(self.statements[-1].links)
        follows_value = any(token not in pending for token in side)
        if pending and has_value and not (linked and follows_value):
            words = self._spelt(pending)
            self.statements[-1].describe([words] if follows_value else ["", words])
        elif pending:
            is_formula = any(token.kind in _OPERATORS for token in pending)
            self._label(pending, is_name=linked and not is_formula)

    def _after_dash(self, run: Tokens, label: Tokens) -> Tokens:
        """In `x - 62` and `x-62` the dash parts a label from its value. In `x -62` it is a sign."""
        dash, following = run[:2]
        # Nobody writes a negative share or eigenvalue that way, and a whole vector may be turned.
        is_whole_vector = self.kind in DIRECTIONS and following.kind in OPENERS
        cannot_matter = self.kind in (Kind.SHARE, Kind.VALUES) or is_whole_vector
        starts_statement = label and not self.statements[-1].links
        is_plain = starts_statement and dash.spaced and following.spaced and cannot_matter
        self.interpreted |= (bool(label) or following.spaced) and not is_plain
        is_sign = dash.text != "-" or (dash.spaced and not following.spaced)  # or it was spoken
        return run[1:] if label and not is_sign else run

    def _label(self, words: Tokens, is_name: bool) -> None:
        if self.statements[-1].links:
            self.statements.append(Statement(" "))
        statement = self.statements[-1]
        statement.labels.append(self._spelt(words))
        statement.name = statement.label if is_name else ""

    def _spelt(self, tokens: Tokens) -> str:
        """In lower case, with a subscript or a bar as a word of its own."""
        self.interpreted |= any(token.kind in _OPERATORS for token in tokens)
        text = " ".join(f"{t.text} {t.subscript}" for t in tokens if t.kind in (WORD, NAME))
        text = text.lower().replace("\u0304", " bar").replace("\u0302", "").replace(",", " ")
        return " ".join(_RUN_TOGETHER.sub(r"\1 \2 \3 \4", text).split())

    def _end_side(self, end: str) -> None:
        statement = self.statements[-1]
        after = "⇒" if end == "∴" else end
        if statement.after == " " and not statement.links and end not in _TIES:
            self.statements[-2].describe(statement.labels)  # 90% of it is kept
            self.statements[-1] = Statement(after)
        elif end == ":" and statement.links:  # a ratio, or `λ = 7: (2, 1)`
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


def is_list(link: Tokens) -> bool:
    kinds = {token.kind for token in link}
    return "[" in kinds or not (kinds.isdisjoint(OPENERS) or kinds.isdisjoint(",;"))


def is_symbol(word: str) -> bool:
    return word.isdecimal() or (len(word) == 1 and word.isalpha())


def _is_maths(run: Tokens) -> bool:
    """Bare letters are a label, and so is what is left of `km/h` or `λ₁/total` beside a word."""
    kinds = [token.kind for token in run]
    if NUMBER in kinds or any(token.text.lower() in CONSTANTS for token in run):
        return True
    is_dangling = kinds[0] in _OPERATORS - {"−", "√"} or kinds[-1] in _OPERATORS
    return NAME in kinds and not is_dangling and set(kinds) != {NAME}


def _with_depths(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    depth, in_bars = 0, False
    for token in tokens:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        in_bars ^= token.kind == "|"
        yield depth + in_bars, token


def _sides(tokens: Tokens) -> Iterator[tuple[Tokens, str]]:
    """The runs between signs of equality and breaks, each with the sign that ends it."""
    side: Tokens = []
    for (depth, token), after in zip(_with_depths(tokens), [*tokens[1:], NOTHING], strict=False):
        if depth or not (token.kind in LINKS or token.kind in _BREAKS):
            side.append(Token(NAME, token.text) if depth and token.kind == WORD else token)
            continue
        unfinished = token.kind == "\n" and side and side[-1].kind in _OPERATORS - {"−"}
        if not (unfinished or (token.kind in _BREAKS and after.kind in LINKS)):
            yield side, token.kind
            side = []
    yield side, ""


def _with_letters_as_words(side: Tokens, linked: bool) -> Tokens:
    """The x of `x 62` and of `62 x` is a label, but that of `2x + y` is maths."""
    if linked and _SQUARED_NAME.fullmatch("".join(token.text for token in side)):
        return [as_word(token) for token in side if token.kind in (NAME, WORD)]
    marked: Tokens = []
    in_formula = False
    for index, (depth, token) in enumerate(_with_depths(side)):
        if is_letter(token) and token.text not in CONSTANTS:
            before = marked[-1] if marked else NOTHING
            has_coefficient = before.kind in VALUE_ENDS and not token.spaced
            ends_label = before.kind == "−" and index > 1 and marked[-2].kind == WORD
            follows_operator = before.kind in _OPERATORS and not ends_label
            in_formula |= bool(depth) or has_coefficient or follows_operator
            in_formula |= _starts_formula(side[index + 1 :], linked)
            marked.append(token if in_formula else as_word(token))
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
