"""A formula in Typst's maths mode. Words in other scripts need the template's function `words`."""

import re
from collections.abc import Iterable

from eigenpaper.notation.printers.characters import printable
from eigenpaper.notation.printers.printer import BAR, Printer
from eigenpaper.notation.tree import Node

_DECIMAL = re.compile(r"[0-9]+(\.[0-9]+)?")


def typst(node: Node, compact: bool = False) -> str:
    """If `compact`, fractions are small enough to sit within a line of text."""
    source = _PRINTER.print(node)
    return source if compact and "mat(" not in source else _full_size(source)


def quoted(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _full_size(source: str) -> str:
    return f"display({source})" if "frac(" in source or "mat(" in source else source


class _Typst(Printer):
    def row(self, parts: Iterable[str]) -> str:
        # A space would be printed beside a string, so an empty comment parts two names.
        joined = ""
        for part in parts:
            joined += "/**/" + part if joined[-1:].isalnum() and part[:1].isalnum() else part
        return joined

    def text(self, text: str) -> str:
        if not text:
            return "#box();"
        return f"{'upright' if text.isascii() else 'words'}({quoted(text)})"

    def number(self, digits: str) -> str:
        return digits if _DECIMAL.fullmatch(digits) else self.text(digits)

    def letter(self, letter: str) -> str:
        return letter

    def operator(self, sign: str) -> str:
        return {",": "\\,", "·": " · "}.get(sign, sign)  # the dot could be part of a name

    def accented(self, base: str, accent: str) -> str:
        return f"{'macron' if accent == BAR else 'hat'}({base})"

    def subscripted(self, base: str, subscript: str) -> str:
        return f"{base}_({subscript})"

    def power(self, base: str, exponent: str) -> str:
        if "^" in base[-6:]:
            return f"attach({base}, tr: {exponent})"
        return f"{base}^({exponent})"

    def fraction(self, top: str, bottom: str) -> str:
        return f"frac({top},{bottom})"

    def root(self, body: str) -> str:
        return f"sqrt({body})"

    def fenced(self, body: str, brackets: str, tall: bool) -> str:
        if tall or brackets[0] == brackets[1]:
            return f"lr(\\{brackets[0]}{body}\\{brackets[1]})"
        return f"\\{brackets[0]}{body}\\{brackets[1]}"

    def grid(self, rows: list[list[str]], brackets: str) -> str:
        cells = " ;".join(",".join(map(_full_size, row)) for row in rows)
        return f"mat(delim: {quoted(brackets[0])}, {cells})"


_PRINTER = _Typst()
