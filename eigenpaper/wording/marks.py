"""The three marks in a text: `$maths$`, `**strong**` and `` `code` ``.

A price such as $5, a power such as 2**3, and a sign after a backslash are all plain text.
"""

import re
from functools import lru_cache

_MARK = re.compile(
    r"\\(?P<escaped>[$*`])"
    r"|`(?P<code>[^`]+)`"
    r"|(?<![0-9A-Za-z)\]])\*\*(?P<strong>\S.*?)\*\*"
    r"|\$\$(?P<displayed>[^$]+)\$\$"
    r"|\$(?P<maths>[^$]+)(?<!\\)\$"
)
_WORD = re.compile(r"(?<!\S)(?!(?:lambda|sqrt|root|det|var|cov)\b)[^\W\d_]{2,}[.,;:?]?(?!\S)")


@lru_cache(maxsize=4096)
def marked_pieces(text: str) -> tuple[tuple[str, str], ...]:
    """The text in pieces, each with its mark: "$", "**", "`", or "" for plain text."""
    pieces: list[tuple[str, str]] = []
    plain, done = "", 0
    while found := _MARK.search(text, done):
        plain += text[done : found.start()]
        done = found.end()
        if found["escaped"]:
            plain += found["escaped"]
        elif found["maths"] and _is_money(found):
            plain += "$"
            done = found.start() + 1
        elif found["strong"]:
            pieces += [("", plain), ("**", found["strong"].replace("\\$", "$"))]
            plain = ""
        else:
            mark = "`" if found["code"] else "$"
            pieces += [("", plain), (mark, found["maths"] or found["displayed"] or found["code"])]
            plain = ""
    return (*pieces, ("", plain + text[done:]))


def outside_maths_and_code(text: str) -> str:
    return "".join(piece for mark, piece in marked_pieces(text) if mark in ("", "**"))


def _is_money(found: re.Match[str]) -> bool:
    """Maths sits tight between its signs. From one price to the next, there is a sentence."""
    inside = found["maths"]
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    if re.search(r"\\[A-Za-z]", inside):
        return False  # LaTeX
    if before.isdecimal() or (after.isdecimal() and inside.lstrip()[:1].isdecimal()):
        return True  # 5$ or 10$; $5-$10
    if inside[0] in "),;":
        return True  # Price ($) and cost ($)
    if inside == inside.strip():
        return False
    opens_another = inside[-1].isspace() and inside[0].isdecimal() and after.isalnum()
    return opens_another or bool(_WORD.search(inside))
