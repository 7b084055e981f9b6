"""Tokens cut into statements: the words that name a value, and the stretches of maths that give it.

A word always ends a stretch. It is never dropped, so its neighbours never multiply or subtract.
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from msgspec import Struct

from eigenpaper.grader.read.words import (
    FULL_STOP,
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
_MATHS = "maths"
_OPERATORS = frozenset("+−×·/^±∓√")
_AFTER_A_TERM = frozenset("+×·/^±∓'")
_RUN_TOGETHER = re.compile(r"\b([scm])?([xyz])([xyz])?(bar)?\b")  # Sxy, xbar
_SQUARED_NAME = re.compile(r"[σs]\w*\^\(?2\)?")  # σx²


class Statement(Struct):
    """`mean x = 310/5 = 62 marks` has one label, two links and a trailing word."""

    after: str = ""  # the break before it, or a space if its label follows a value
    labels: list[str] = []
    links: list[Tokens] = []
    trailing: str = ""  # an = among these words is kept, as "is"
    name: str = ""  # the last label, if an = or "of" ties it to the value
    interpreted: bool = False  # a sign was dropped, or a dash or colon may mean something else

    @property
    def words(self) -> list[str]:
        return " ".join([*self.labels, self.trailing]).split()

    @property
    def label(self) -> str:
        """The label that stands next to the value."""
        return self.labels[-1] if self.labels else ""

    @property
    def value(self) -> Tokens:
        return self.links[-1]

    @property
    def is_percentage(self) -> bool:
        return self.value[-1].kind == "%"


def statements_in(tokens: Tokens, kind: Kind) -> list[Statement]:
    """Words label the value that follows them. Where a break comes first, they trail the last.

    The last statement has no value. It holds any words that are left.
    """
    statements = [Statement()]
    phrases: list[str] = []  # the words since the last value or break, parted where an = stood
    name = ""
    for (before, earlier), (piece, run) in pairwise([("", []), *_pieces(tokens, kind)]):
        statement = statements[-1]
        if piece == WORD:
            phrases.append(_spelt(run))
            name = phrases[-1] if run[-1].text == "of" else ""
            statement.interpreted |= _has_operator(run)
        elif piece == _MATHS:
            if any(phrases):
                if statement.links:
                    statement = Statement(" ")
                    statements.append(statement)
                statement.labels, statement.name = list(filter(None, phrases)), name
            _add_link(statement, run, before == WORD, kind)
            phrases = []
        elif before == WORD and piece in _TIES:
            name = "" if _has_operator(earlier) else phrases[-1]  # `Xc·v =` names nothing
        elif piece in LINKS and not (piece == ":" and statement.links):
            phrases = phrases or [""]  # so that the words of `9 is right` start with their "is"
        elif statement.links:  # a break, or the colon of a ratio or of `λ = 7: (2, 1)`
            statement.trailing, phrases = " is ".join(phrases), []
            statements.append(Statement(piece.replace("∴", "⇒"), interpreted=piece == ":"))
        elif piece == "∴":  # the words before "so" name nothing after it
            statements[-1], phrases = Statement("⇒", interpreted=any(phrases)), []
        elif piece in ("⇒", "or") and not any(phrases):
            statement.after = piece
    statements[-1].labels = list(filter(None, phrases))
    return statements


def _has_operator(run: Tokens) -> bool:
    return any(token.kind in _OPERATORS for token in run)


def _add_link(statement: Statement, run: Tokens, follows_word: bool, kind: Kind) -> None:
    """In `x - 62` and `x-62` the dash parts a label from its value. In `x -62` it is a sign."""
    if run[0].kind == "−" and run[1:]:
        dash, following = run[:2]
        # Nobody writes a negative share or eigenvalue that way, and a whole vector may be turned.
        is_whole_vector = kind in DIRECTIONS and following.kind in OPENERS
        cannot_matter = kind in (Kind.SHARE, Kind.VALUES) or is_whole_vector
        follows_name = follows_word and statement.after != " "  # and not a unit: 9 cm - 1
        is_plain = follows_name and dash.spaced and following.spaced and cannot_matter
        statement.interpreted |= (follows_word or following.spaced) and not is_plain
        is_sign = dash.text != "-" or (dash.spaced and not following.spaced)  # or it was spoken
        if follows_word and not is_sign:
            run = run[1:]
    if run[-1].kind == "−":
        statement.interpreted = True
        run = run[:-1]
    statement.links.append(run)
    if len(statement.links) > MAX_LINKS:
        raise NotationError("too-long")


def _spelt(tokens: Tokens) -> str:
    """In lower case, with a subscript or a bar as a word of its own."""
    text = " ".join(f"{t.text} {t.subscript}" for t in tokens if t.kind in (WORD, NAME))
    text = text.lower().replace("\u0304", " bar").replace("\u0302", "").replace(",", " ")
    return " ".join(_RUN_TOGETHER.sub(r"\1 \2 \3 \4", text).split())


def letters(link: Tokens) -> set[str]:
    """The names in a stretch of maths that stand for no known number."""
    names = {token.text.lower() + token.subscript for token in link if token.kind == NAME}
    return names - CONSTANTS.keys() - {"diag", "norm"}


def is_list(link: Tokens) -> bool:
    kinds = {token.kind for token in link}
    return "[" in kinds or not (kinds.isdisjoint(OPENERS) or kinds.isdisjoint(",;"))


def is_symbol(word: str) -> bool:
    return word.isdecimal() or (len(word) == 1 and word.isalpha())


def head(words: list[str]) -> list[str]:
    """`sum of the eigenvalues` names a sum, and `from the covariance matrix` names nothing."""
    ends = [n for n, word in enumerate(words) if word in ("from", "using") or (word == "of" and n)]
    return words[: ends[0]] if ends else words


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


def _pieces(tokens: Tokens, kind: Kind) -> Iterator[tuple[str, Tokens]]:
    """Runs of words, runs of maths, and the signs of equality and breaks between them."""
    side: Tokens = []
    # A line or remark that starts with = or "is" runs on from the one before.
    pairs = pairwise([*tokens, NOTHING])
    tokens = [
        token for token, after in pairs if token.kind not in _BREAKS or after.kind not in LINKS
    ]
    for depth, token in [*_with_depths(tokens), (0, FULL_STOP)]:
        if depth or token.kind not in LINKS | _BREAKS:
            side.append(token)
            continue
        if kind is not Kind.POLYNOMIAL:
            side = _with_letters_as_words(side, linked=token.kind in _TIES)
        for is_maths, runs in groupby(_runs(side), _is_maths):
            yield _MATHS if is_maths else WORD, list(chain(*runs))
        yield token.kind, [token]
        side = []


def _runs(side: Tokens) -> list[Tokens]:
    """The words, and what stands between them."""
    return [list(run) for _, run in groupby(side, lambda token: token.kind == WORD)]


def _with_letters_as_words(side: Tokens, linked: bool) -> Tokens:
    """Between two words, the letters are either all labels or all part of a formula."""
    if linked and _SQUARED_NAME.fullmatch("".join(token.text for token in side)):
        return [as_word(token) for token in side if token.kind in (NAME, WORD)]
    marked: Tokens = []
    for run in _runs(side):
        if _is_formula(run, linked):
            marked += run
        else:
            marked += [as_word(token) if _is_unknown(token) else token for token in run]
    return marked


def _is_formula(run: Tokens, linked: bool) -> bool:
    """The x of `x 62`, `62 x` and `x - 62` is a label. That of `2x` and `x - 62 =` is maths."""
    padded = [NOTHING, *run, NOTHING]
    has_dash = []
    for index, (depth, token) in enumerate(_with_depths(run)):
        if _is_unknown(token):
            before, after = padded[index], padded[index + 2]
            has_coefficient = before.kind in VALUE_ENDS and not token.spaced
            follows_operator = before.kind in _OPERATORS and (index > 1 or before.kind != "−")
            if depth or has_coefficient or follows_operator or after.kind in _AFTER_A_TERM:
                return True
            has_dash.append(after.kind == "−")
    # In `x - 62 y - 55` every letter has a dash of its own. In `2 i - 3 j` the last has none.
    return any(has_dash) and (linked or not has_dash[-1])


def _is_unknown(token: Token) -> bool:
    return is_letter(token) and token.text not in CONSTANTS
