"""Which tokens are words and which are maths. A bracket may hold either."""

import unicodedata
from itertools import pairwise

from eigenpaper.grader.read.vocabulary import SIGNS, TOPICS, WORDS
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
NOTHING, FULL_STOP = Token("", ""), Token(".", ".")

_VALUE_STARTS = frozenset({NUMBER, FUNCTION, *"√−±", *OPENERS})


def with_powers(tokens: Tokens) -> Tokens:
    """Pasting flattens λ² to λ2, which beside a bare λ can only be a power."""
    bare = {token.text.lower() for token in tokens if token.kind == NAME and not token.subscript}
    raised: Tokens = []
    for token, after in pairwise([*tokens, NOTHING]):
        if token.subscript.isdecimal() and token.text.lower() in bare and after.kind != "=":
            raised += tokenise(f"{token.text}^{token.subscript}")
        else:
            raised.append(token)
    return raised


def with_words_marked(tokens: Tokens, kind: Kind) -> Tokens:
    """Each token as a word or as maths, without the brackets that hold no maths."""
    marked: Tokens = []
    openers: list[int] = []
    for token, after in pairwise([*tokens, NOTHING]):
        before = marked[-1] if marked else NOTHING
        if sign := _sign_meant(before, token, after, kind):
            first, *rest = tokenise(sign)
            marked += [Token(first.kind, first.kind, token.spaced), *rest]
        elif token.text.lower() == "or":
            marked.append(Token("or", token.text))
        else:
            marked.append(as_word(token) if _is_word(before, token, after, kind) else token)
        if token.kind in OPENERS:
            openers.append(len(marked) - 1)
        elif token.kind in CLOSERS and openers:
            start = openers.pop()
            marked[start:] = _opened(marked[start - 1] if start else NOTHING, marked[start:], kind)
        if len(openers) > MAX_DEPTH:
            raise NotationError("too-deep")
    return marked


def as_word(token: Token) -> Token:
    return Token(WORD, token.text, token.spaced, token.subscript)


def is_letter(token: Token) -> bool:
    name = token.text.rstrip("\u0302\u0304")
    return token.kind == NAME and len(name) == 1 and name not in CONSTANTS


def _starts_value(token: Token) -> bool:
    return token.kind in _VALUE_STARTS or is_letter(token)


def _sign_meant(before: Token, token: Token, after: Token, kind: Kind) -> str:
    """The sign that a token stands for here, such as the / of `4 by 5`."""
    text = token.text.lower()
    follows_value = before.kind in VALUE_ENDS
    if (follows_value or before.kind == NAME) and text in SIGNS["after"]:
        return SIGNS["after"][text]
    if _starts_value(after) and text in SIGNS["before"]:
        return SIGNS["before"][text] + token.subscript  # minus3
    if not follows_value:
        return ""
    if text == "t" and before.kind in CLOSERS and kind is not Kind.POLYNOMIAL:  # [2 1]T
        return "'"
    if text == "x" and kind not in (Kind.POLYNOMIAL, Kind.VECTOR):  # 0.9 x 100, 0.9x100
        is_times = after.kind in (NUMBER, *"([√") and not token.subscript
        return f"*{token.subscript}" if is_times or token.subscript == "100" else ""
    if text in (":", "in") and kind is Kind.SHARE and before.kind == after.kind == NUMBER:  # 7:9
        return "/"
    if (
        text == ":"
        and kind is Kind.EIGENVECTOR
        and before.kind == NUMBER
        and after.kind in (NUMBER, "−")
    ):  # 3 : 2
        return ","
    if text in ("<", ">", "≤", "≥") and kind is Kind.VALUES:  # 9 > 6 > 3
        return ","
    return SIGNS["between"].get(text, "") if _starts_value(after) else ""


def _is_word(before: Token, token: Token, after: Token, kind: Kind) -> bool:
    if token.kind == NAME:
        is_term = kind is Kind.POLYNOMIAL and before.kind in ("+", "−", "(")  # λ² − tr λ + det
        is_call = token.text in WORDS["functions"] and (after.kind in OPENERS or is_term)
        return not (is_letter(token) or is_call or token.text.lower() in CONSTANTS)
    if token.kind == "%":  # for a mean it is a unit
        return before.kind not in VALUE_ENDS or kind is Kind.VECTOR
    if token.kind in ("?", "!", "#", "_"):  # a ? before a figure was a √ or a − once
        return after.kind != NUMBER or after.spaced
    is_picture = len(token.kind) == 1 and unicodedata.category(token.kind) in ("So", "Sc")
    is_bound = token.kind in TOPICS["bound"] and before.kind not in VALUE_ENDS  # t ≠ 0
    return is_bound or (is_picture and token.kind != "°")


def _opened(before: Token, bracket: Tokens, kind: Kind) -> Tokens:
    """What stands for a bracket that holds a name, a remark or another form of the value."""
    inside = bracket[1:-1]
    is_call = before.kind == NAME and before.text in WORDS["functions"]
    is_factor = kind is Kind.POLYNOMIAL and (is_call or before.kind not in (NAME, WORD))
    if not is_factor and _holds_only_names(inside, before):  # Cov(x, y), p(λ), 62 (Maths)
        return [as_word(token) for token in inside if token.kind != ","]
    kinds = [token.kind for token in inside]
    follows_value = before.kind in VALUE_ENDS
    is_share = follows_value and (kind is Kind.SHARE or "%" in kinds) and bracket[0].spaced
    if is_share or not (is_call or {WORD, "or", *LINKS}.isdisjoint(kinds)):  # 90% (see page 4)
        restates_list = kinds[0] in LINKS and "," in kinds  # 1/2, 1/4 (= 0.5, 0.25)
        aside = inside[1:] if restates_list else inside
        return [FULL_STOP, *aside, FULL_STOP] if follows_value else inside
    return bracket


def _holds_only_names(inside: Tokens, before: Token) -> bool:
    names = [token.text.lower() for token in inside if token.kind != ","]
    if not 0 < len(names) < 4 or names[0] in CONSTANTS:
        return False
    if any(token.kind not in (NAME, WORD, ",") for token in inside):
        return False
    return before.kind == WORD or len(names) == 1 or len(set(names)) > 1  # (t, t) is a vector
