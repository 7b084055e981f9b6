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


_TOKEN = re.compile(
    r"""([^\S\n]*) (?:
        ( (?:[0-9]+ (?:\.(?!\.)[0-9]*)? | \.[0-9]+) (?:[eE][-+]?[0-9]+)? )
      | ( (?i: sqrt|sqroot|root|rt|sin|cos|tan ) (?![A-Za-z]) )
      | ( (?: [A-Za-z]+ | [\u0900-\u0dff]+ | [^\W\d_] ) [\u0302\u0304]? )
        ( _[({] [\w, ]+ [)}] | _?[0-9]+(?![0-9]|\.[0-9]) | _[A-Za-z]+ )?
      | "([^"\n]*)"
      | ( \^T | \^[({]T[)}] | \^° | \*\* | \+/- | -/\+ | [=-]=?> | [<>!=~]= | \|\| | [\S\n] )
    )""",
    re.VERBOSE,
)
_SIGNS = {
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
}


def tokenise(text: str) -> list[Token]:
    tokens = []
    for gap, number, function, name, subscript, quoted, sign in _TOKEN.findall(text.rstrip()):
        if number:
            token = Token(NUMBER, number.rstrip("."), gap != "")
        elif sign:
            token = Token(_SIGNS.get(sign, sign), sign, gap != "")
        elif name:
            name = _LETTERS.get(name.lower(), name)
            token = Token(NAME, name, gap != "", subscript.strip("_(){}"))
        elif function:
            function = function.lower()
            token = Token(
                FUNCTION if function in ("sin", "cos", "tan") else "√", function, gap != ""
            )
        else:
            token = Token(QUOTED, quoted, gap != "")
        tokens.append(token)
    return tokens
