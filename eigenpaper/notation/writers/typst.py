"""A formula for Typst. It needs the template's functions `flat`, `words` and `mat`.

Maths mode shapes and places each glyph by itself, which is slow. So whatever can stand on one line,
such as (−4)² + λ₁, is one string in the maths font, and only the rest is built in maths mode.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from eigenpaper.notation.latex_symbols import alphabet_of
from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.characters import printable
from eigenpaper.notation.writers.writer import BAR, FormulaWriter

_ACCENTS = {BAR: "macron", "\u0302": "hat", "\u0303": "tilde", "\u20d7": "arrow"}
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_DIGITS = re.compile('"[0-9]+"')
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_IN_MATHS_FONT = re.compile("[ -~°Α-ΡΣ-Ωα-ωℎ…]*")


def typst(node: Node, compact: bool = False) -> str:
    """An expression. If `compact`, fractions are small enough to sit within a line of text."""
    source = _WRITER.write(node)
    if _STRING.fullmatch(source):
        return f"flat({source})"
    return f"${source if compact and 'mat(' not in source else _full_size(source)}$"


@lru_cache(maxsize=4096)
def quoted(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _full_size(source: str) -> str:
    return f"display({source})" if "frac(" in source or "mat(" in source else source


class _Typst(FormulaWriter):
    def row(self, parts: Iterable[str]) -> str:
        joined = ""
        for part in parts:
            joined = joined[:-1] + part[1:] if joined[-1:] == '"' == part[:1] else joined + part
        return joined or '""'

    def text(self, text: str) -> str:
        if not _IN_MATHS_FONT.fullmatch(text):
            return f"words({quoted(text)})"
        # Maths mode would slant a letter that stood alone in its string.
        return quoted(text + "\u2060" * (len(text) == 1 and text.isalpha()))

    def letter(self, letter: str) -> str:
        if alphabet_of(letter):
            return quoted(letter)
        name = unicodedata.name(letter, "").replace("LETTER ", "").partition(" ")[2]
        try:
            return quoted(unicodedata.lookup(f"MATHEMATICAL ITALIC {name}"))
        except KeyError:
            return self.text("ℎ" if letter == "h" else letter)

    def prefix(self, sign: str) -> str:
        return quoted(sign)

    def operator(self, sign: str) -> str:
        return '",\u2005"' if sign == "," else quoted(f"\u2005{sign}\u2005")

    def accented(self, base: str, accent: str) -> str:
        return f"{_ACCENTS[accent]}({base})"

    def subscripted(self, base: str, subscript: str) -> str:
        if _STRING.fullmatch(base) and _DIGITS.fullmatch(subscript):
            return self.row((base, subscript.translate(_LOWERED)))
        return f"attach({base},br:{subscript})"

    def power(self, base: str, exponent: str) -> str:
        if _STRING.fullmatch(base) and _DIGITS.fullmatch(exponent):
            return self.row((base, exponent.translate(_RAISED)))
        return f"attach({base},tr:{exponent})"

    def scripted(self, base: str, below: str, above: str) -> str:
        return f"attach({base},br:{below},tr:{above})"

    def fraction(self, top: str, bottom: str) -> str:
        return f"frac({top},{bottom})"

    def root(self, body: str) -> str:
        return f"sqrt({body})"

    def fenced(self, body: str, brackets: str, tall: bool) -> str:
        if tall:
            return f"lr(\\{brackets[0]}{body}\\{brackets[1]})"
        return self.row((quoted(brackets[0]), body, quoted(brackets[1])))

    def grid(self, rows: list[list[str]], brackets: str) -> str:
        margin = '"\u2006"' * (brackets == "||")  # bars have no serifs to hold the entries off
        cells = ";".join(
            ",".join(_full_size(self.row((margin, cell, margin))) for cell in row) for row in rows
        )
        gap = "row-gap:#.5em," if "frac(" in cells else ""
        return f"mat(delim:{quoted(brackets[0])},{gap}{cells})"


_WRITER = _Typst()
