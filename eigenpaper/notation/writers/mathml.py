"""A formula in MathML Core, which browsers lay out without a script."""

from collections.abc import Iterable
from html import escape

from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.characters import printable
from eigenpaper.notation.writers.writer import BAR, FormulaWriter

_ACCENTS = {BAR: "¯", "\u0302": "ˆ", "\u0303": "˜", "\u20d7": "→"}


def mathml(node: Node) -> str:
    return f'<math displaystyle="true">{_WRITER.write(node)}</math>'


class _MathML(FormulaWriter):
    def row(self, parts: Iterable[str]) -> str:
        return f"<mrow>{''.join(parts)}</mrow>"

    def text(self, text: str) -> str:
        # Spaces at the ends of a token would be dropped.
        return f"<mtext>{escape(printable(text)).replace(' ', '&#160;')}</mtext>"

    def number(self, digits: str) -> str:
        return f"<mn>{escape(digits)}</mn>"

    def letter(self, letter: str) -> str:
        return f"<mi>{letter}</mi>"

    def operator(self, sign: str) -> str:
        return f"<mo>{escape(sign)}</mo>"

    def accented(self, base: str, accent: str) -> str:
        mark = _ACCENTS[accent]
        return f'<mover accent="true">{base}<mo stretchy="false">{mark}</mo></mover>'

    def subscripted(self, base: str, subscript: str) -> str:
        return f"<msub>{base}{subscript}</msub>"

    def power(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{_for_copying('^(', exponent, ')')}</msup>"

    def scripted(self, base: str, below: str, above: str) -> str:
        return f"<msubsup>{base}{below}{_for_copying('^(', above, ')')}</msubsup>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{_for_copying('((', top, ')/')}{_for_copying('(', bottom, '))')}</mfrac>"

    def root(self, body: str) -> str:
        return f"<msqrt>{_for_copying('√(', body, ')')}</msqrt>"

    def fenced(self, body: str, brackets: str, tall: bool) -> str:
        tag = "<mo>" if tall else '<mo stretchy="false">'
        return f"<mrow>{tag}{brackets[0]}</mo>{body}{tag}{brackets[1]}</mo></mrow>"

    def grid(self, rows: list[list[str]], brackets: str) -> str:
        cells = "".join(f"<mtr><mtd>{'</mtd><mtd>'.join(row)}</mtd></mtr>" for row in rows)
        return self.fenced(f'<mtable displaystyle="true">{cells}</mtable>', brackets, tall=True)


def _for_copying(before: str, body: str, after: str) -> str:
    """A browser draws roots and bars but does not copy them, so they are also text of no size."""
    unseen = '<mtext mathsize="0" aria-hidden="true">{}</mtext>'.format
    return f"<mrow>{unseen(before)}{body}{unseen(after)}</mrow>"


_WRITER = _MathML()
