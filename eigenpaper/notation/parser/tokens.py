"""Normalised text as tokens. Each knows whether a space came before it, since `1 -2` is two."""

import re

from msgspec import Struct

NUMBER, NAME, FUNCTION, QUOTED, END = "number", "name", "function", "quoted", "end"
OPENERS = {"(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(OPENERS.values())


class Token(Struct, frozen=True, gc=False):
    kind: str  # one of the five above; a sign is its own kind
    text: str
    spaced: bool = False
    subscript: str = ""


_NAME = re.compile(
    r"""( (?: [A-Za-z]+ | [\u0900-\u0dff]+ | [^\W\d_] ) [\u0302\u0304]? )
        ( _[({] [\w, ]{1,30} [)}] | _?[0-9]+(?![0-9]|\.[0-9]) | _[A-Za-z]+ )?""",
    re.VERBOSE,
)
_PIECE = re.compile(
    r"""[^\S\n]* (?: [(),;\[\]/√]
      | (?:[0-9]+ (?:\.(?!\.)[0-9]*)? | (?<!\.)\.[0-9]+) (?:[eE][-+]?[0-9]+)?
      | (?i: sqrt|sqroot|root|rt|sin|cos|tan ) (?![A-Za-z])
      | NAME | "[^"\n]*"
      | \^T | \^[({]T[)}] | \^° | \*\* | \+/- | -/\+ | [=-]=?> | [<>!=~]= | \|\| | [\S\n]
    )""".replace("NAME", _NAME.pattern.replace("( ", "(?: ")),
    re.VERBOSE,
)
_KINDS = {
    **{sign: sign for sign in "()[]{},;=+/^√%±\n"},
    **dict.fromkeys(("sqrt", "sqroot", "root", "rt"), "√"),
    **dict.fromkeys(("sin", "cos", "tan"), FUNCTION),
    "-": "−",
    "*": "×",
    "**": "^",
    "+/-": "±",
    "-/+": "∓",
    "^°": "°",
    "||": "‖",
    "==": "=",
    "~": "≈",
    "~=": "≈",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    **dict.fromkeys(("=>", "==>", "->", "-=>"), "⇒"),
    **dict.fromkeys(("^T", "^(T)", "^{T}"), "'"),
}
_LETTERS = {
    **dict.fromkeys(("lambda", "lamda", "lamba", "lambd", "lemda", "lam"), "λ"),
    "mu": "μ",
    "sigma": "σ",
    "pi": "π",
    "theta": "θ",
    **{name: name for name in ("diag", "det")},  # which a phone capitalises
}

_COMMON = {**_KINDS, **dict.fromkeys(map(str, range(100)), NUMBER), "λ": NAME, "x": NAME}
_FIXED = {
    gap + text: Token(kind, text, gap != "") for text, kind in _COMMON.items() for gap in ("", " ")
}


def tokenise(text: str) -> list[Token]:
    return [_FIXED.get(piece) or _token(piece) for piece in _PIECE.findall(text.rstrip())]


def _token(piece: str) -> Token:
    text = piece.lstrip() or "\n"
    spaced = text != piece
    if text[0] in "0123456789." and text != ".":
        return Token(NUMBER, text.rstrip("."), spaced)
    if kind := _KINDS.get(text) or _KINDS.get(text.lower()):
        return Token(kind, text.lower(), spaced)
    if named := _NAME.fullmatch(text):
        name, subscript = named.groups("")
        return Token(NAME, _LETTERS.get(name.lower(), name), spaced, subscript.strip("_(){} "))
    return (
        Token(QUOTED, text[1:-1], spaced)
        if text[1:] and text[0] == '"'
        else Token(text, text, spaced)
    )
