"""Which tokens are words and which are maths. A bracket may hold either."""

import unicodedata
from itertools import pairwise

from eigenpaper.grader.read.vocabulary import SIGNS, TOPICS, WORDS
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser.tokens import CLOSERS, NAME, NUMBER, OPENERS, Token, tokenise
from eigenpaper.pca import Kind

Tokens = list[Token]

WORD = "word"
LINKS = frozenset("=≈:∈∝")
VALUE_ENDS = frozenset({NUMBER, *"%'°", *CLOSERS})
NOTHING, FULL_STOP = Token("", ""), Token(".", ".")


def with_words_marked(tokens: Tokens, kind: Kind) -> Tokens:
    """Each token as a word or as maths, without the brackets that hold no maths."""
    bare = {token.text.lower() for token in tokens if is_letter(token) and not token.subscript}
    marked: Tokens = []
    openers: list[int] = []
    for token, after in pairwise([*tokens, NOTHING]):
        before = marked[-1] if marked else NOTHING
        if kind is Kind.POLYNOMIAL and token.subscript.isdecimal() and token.text.lower() in bare:
            marked += tokenise(f"{token.text}^{token.subscript}")  # pasting flattens λ² to λ2
        elif sign := _sign_meant(before, token, after, kind):
            first, *rest = tokenise(sign)
            marked += [Token(first.kind, first.kind, token.spaced)]
            marked += [_as_word(one) if one.kind == NAME else one for one in rest]
        elif token.text.lower() == "or":
            marked.append(Token("or", token.text))
        else:
            marked.append(_as_word(token) if _is_word(before, token, after, kind) else token)
        if token.kind in OPENERS:
            openers.append(len(marked) - 1)
        elif token.kind in CLOSERS and openers:
            start = openers.pop()
            marked[start:] = _opened(marked[start - 1] if start else NOTHING, marked[start:], kind)
    return marked


def is_letter(token: Token) -> bool:
    name = token.text.rstrip("\u0302\u0304")
    return token.kind == NAME and len(name) == 1 and name not in CONSTANTS


def _as_word(token: Token) -> Token:
    return Token(WORD, token.text, token.spaced, token.subscript)


def _sign_meant(before: Token, token: Token, after: Token, kind: Kind) -> str:
    """The sign that a token stands for here, such as the / of `4 by 5`."""
    text = token.text.lower()
    follows_value = before.kind in VALUE_ENDS
    leads_value = after.kind in (NUMBER, *"√−±", *OPENERS) or is_letter(after)
    if (follows_value or before.kind == NAME) and text in SIGNS["after"]:
        return SIGNS["after"][text]
    if leads_value and text in SIGNS["before"]:
        return SIGNS["before"][text] + token.subscript  # minus3
    if text == "t" and before.kind in CLOSERS and kind is not Kind.POLYNOMIAL:  # [2 1]T
        return "'"
    if text == "x" and follows_value and kind not in (Kind.POLYNOMIAL, Kind.VECTOR):  # 0.9 x 100
        is_times = after.kind in (NUMBER, *"([√") and not token.subscript
        return f"*{token.subscript}" if is_times or token.subscript == "100" else ""
    between = SIGNS["between"].get(text) or SIGNS.get(kind.value, {}).get(text, "")
    return between if follows_value and leads_value else ""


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
    is_threshold = before.kind == "%" and after.kind == NUMBER  # 92% > 90%
    is_bound = token.kind in TOPICS["bound"] and (before.kind not in VALUE_ENDS or is_threshold)
    return is_bound or (is_picture and token.kind != "°")


def _opened(before: Token, bracket: Tokens, kind: Kind) -> Tokens:
    """What stands for a bracket that holds a name, a remark or another form of the value."""
    inside = bracket[1:-1]
    kinds = [token.kind for token in inside]
    names = [token for token in inside if token.kind != ","]
    is_factor = kind is Kind.POLYNOMIAL and before.kind not in (NAME, WORD)
    is_vector = before.kind != WORD and len(names) > len({name.text for name in names})  # (t, t)
    only_names = all(is_letter(name) or name.kind == WORD for name in names)
    if only_names and 0 < len(names) < 4 and not (is_factor or is_vector):  # Cov(x, y), p(λ)
        return list(map(_as_word, names))
    follows_value = before.kind in VALUE_ENDS
    is_share = follows_value and (kind is Kind.SHARE or "%" in kinds) and bracket[0].spaced
    if not is_share and {WORD, "or", *LINKS}.isdisjoint(kinds):
        return bracket
    return [FULL_STOP, *inside, FULL_STOP] if follows_value else inside  # 90% (see page 4)
