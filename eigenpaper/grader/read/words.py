"""Which tokens are words and which are maths. A bracket may hold either."""

import unicodedata
from itertools import pairwise

from eigenpaper.grader.read.vocabulary import AFTER_A_VALUE, BEFORE_A_VALUE, BETWEEN_VALUES, WORDS
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser.errors import MAX_DEPTH, NotationError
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
LINKS = frozenset("=≈:∈∝")
VALUE_ENDS = frozenset({NUMBER, *"%'°", *CLOSERS})
NOTHING, _FULL_STOP = Token("", ""), Token(".", ".")

_VALUE_STARTS = frozenset({NUMBER, FUNCTION, *"√−±", *OPENERS})
_CALLS = frozenset({"det", "diag", "norm", "tr", "trace"})
_SIGNS = {"&": ",", "or": "or"}


class WordSorter:
    """Sorts one answer's tokens, and notes whether it had to interpret anything to do so."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.interpreted = False

    def sort(self, tokens: Tokens) -> Tokens:
        if self.kind is Kind.POLYNOMIAL:
            tokens = _with_powers(tokens)
        return self._opened(self._classified(tokens))

    def _classified(self, tokens: Tokens) -> Tokens:
        """Each token as a word or as maths."""
        found: Tokens = []
        for token, after in zip(tokens, [*tokens[1:], NOTHING], strict=False):
            before = found[-1] if found else NOTHING
            if sign := self._spoken_sign(before, token, after):
                self.interpreted = True
                first, *rest = tokenise(sign)
                found += [Token(first.kind, token.text, token.spaced), *rest]
            elif token.text.lower() in _SIGNS:
                found.append(Token(_SIGNS[token.text.lower()], token.text))
            elif self._is_word(before, token, after):
                found.append(as_word(token))
            else:
                found.append(token)
        return found

    def _spoken_sign(self, before: Token, token: Token, after: Token) -> str:
        """The sign that a token stands for here, such as the / of `4 by 5` and of `7:9`."""
        text = token.text.lower()
        follows_value = before.kind in VALUE_ENDS or before.kind == NAME
        leads_value = after.kind in _VALUE_STARTS or is_letter(after)
        if follows_value and text in AFTER_A_VALUE:
            return AFTER_A_VALUE[text]
        if leads_value and text in BEFORE_A_VALUE:
            return BEFORE_A_VALUE[text] + token.subscript
        if before.kind not in VALUE_ENDS:
            return ""
        if text == "x" and self.kind not in (Kind.POLYNOMIAL, Kind.VECTOR):
            if token.subscript == "100":
                return "*100"
            return "*" if after.kind in (NUMBER, *"([√") and not token.subscript else ""
        if text == "t" and before.kind in CLOSERS and self.kind is not Kind.POLYNOMIAL:
            return "'"
        if text in ("<", ">", "≤", "≥") and self.kind is Kind.VALUES:  # 9 > 6 > 3
            return ","
        if text in (":", "in") and self.kind is Kind.SHARE and before.kind == after.kind == NUMBER:
            return "/"
        if text == "n" and _is_long_name(after):  # a short "and"
            return ","
        return BETWEEN_VALUES.get(text, "") if leads_value else ""

    def _is_word(self, before: Token, token: Token, after: Token) -> bool:
        if token.text.lower() in ("i", "a") and token.spaced and _is_long_name(after):
            return True
        if token.kind == NAME:
            is_term = self.kind is Kind.POLYNOMIAL and before.kind in ("+", "−", "(")
            is_call = token.text in _CALLS and (after.kind in OPENERS or is_term)
            return not (is_letter(token) or is_call or token.text.lower() in CONSTANTS)
        if token.kind == "%":  # for a mean it is a unit
            return before.kind not in VALUE_ENDS or self.kind is Kind.VECTOR
        if token.kind == "√":  # "4 is a root"
            return not (after.kind in _VALUE_STARTS or is_letter(after))
        if token.kind in ("?", "!", "#", "_"):  # a ? before a figure was a √ or a − once
            return after.kind != NUMBER or after.spaced
        is_picture = len(token.kind) == 1 and unicodedata.category(token.kind) in ("So", "Sc")
        return token.kind in WORDS["bounds"] or (is_picture and token.kind != "°")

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
                kept[start:] = self._bracket(kept[start - 1] if start else NOTHING, kept[start:])
        return kept

    def _bracket(self, before: Token, group: Tokens) -> Tokens:
        inside = group[1:-1]
        kinds = [token.kind for token in inside]
        is_algebra = self.kind is Kind.POLYNOMIAL
        may_be_name = not is_algebra or (before.kind in (NAME, WORD) and before.text not in _CALLS)
        if may_be_name and _holds_only_names(inside, before):  # Cov(x, y), p(λ), 62 (Maths)
            return [as_word(token) for token in inside if token.kind != ","]
        if before.text in _CALLS and before.kind == NAME:
            return [Token(NAME, t.text) if t.kind == WORD else t for t in group]
        follows_value = before.kind in VALUE_ENDS
        if not {WORD, "or", *LINKS}.isdisjoint(kinds):
            self.interpreted |= NUMBER in kinds and follows_value
            if not follows_value or (len(inside) < 3 and NUMBER not in kinds and not is_algebra):
                return inside
            restates_list = kinds[0] in LINKS and "," in kinds  # 1/2, 1/4 (= 0.5, 0.25)
            return [_FULL_STOP, *(inside[1:] if restates_list else inside), _FULL_STOP]
        is_apart = before.kind == NUMBER and group[0].spaced
        is_share = follows_value and "%" in (before.kind, *kinds)
        if (is_apart or is_share) and not is_algebra and _is_plain_number(kinds):  # 0.9 (9/10)
            self.interpreted = True
            return [Token("=", "="), *inside]
        return group


def as_word(token: Token) -> Token:
    return Token(WORD, token.text, token.spaced, token.subscript)


def is_letter(token: Token) -> bool:
    return token.kind == NAME and len(token.text.rstrip("\u0302\u0304")) == 1


def _is_long_name(token: Token) -> bool:
    return token.kind == NAME and not is_letter(token)


def _holds_only_names(inside: Tokens, before: Token) -> bool:
    names = [token.text.lower() for token in inside if token.kind != ","]
    if not 0 < len(names) < 4 or names[0] in CONSTANTS:
        return False
    if any(token.kind not in (NAME, WORD, ",") for token in inside):
        return False
    return before.kind == WORD or len(names) == 1 or len(set(names)) > 1  # (t, t) is a vector


def _is_plain_number(kinds: list[str]) -> bool:
    """9/10 or 90%, but not a list or a sum."""
    parted = any(a == b == NUMBER for a, b in pairwise(kinds))
    return NUMBER in kinds and set(kinds) <= {NUMBER, *"/%×√"} and not parted


def _with_powers(tokens: Tokens) -> Tokens:
    """Pasting flattens λ² to λ2, which beside a bare λ can only be a power."""
    bare = {token.text.lower() for token in tokens if token.kind == NAME and not token.subscript}
    raised: Tokens = []
    for token, after in zip(tokens, [*tokens[1:], NOTHING], strict=False):
        if token.subscript.isdecimal() and token.text.lower() in bare and after.kind != "=":
            raised += tokenise(f"{token.text}^{token.subscript}")
        else:
            raised.append(token)
    return raised
