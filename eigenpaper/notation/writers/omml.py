"""A formula in Office Math Markup, which Word edits as its own."""

from collections.abc import Callable
from html import escape

from eigenpaper.notation.writers.characters import printable
from eigenpaper.notation.writers.writer import BAR, FormulaWriter

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def _run(text: str, properties: str = "") -> str:
    return f'<m:r>{properties}<m:t xml:space="preserve">{escape(printable(text))}</m:t></m:r>'


class Omml(FormulaWriter):
    """Prints what goes inside an `m:oMath` element.

    `runs` cuts words into pieces, each with the Word properties that say what language it is in.
    """

    def __init__(self, runs: Callable[[str], list[tuple[str, str]]]) -> None:
        super().__init__()
        self._runs = runs

    def text(self, text: str) -> str:
        # LibreOffice shows an error for an operator with nothing at all before it.
        pieces = self._runs(text or "\u200b")
        return "".join(_run(piece, f"<m:rPr><m:nor/></m:rPr>{own}") for piece, own in pieces)

    def letter(self, letter: str) -> str:
        return _run(letter, _FONT)

    def number(self, digits: str) -> str:
        return _run(digits, _FONT)

    def operator(self, sign: str) -> str:
        return _run(sign, _FONT)

    def accented(self, base: str, accent: str) -> str:
        mark = "\u0305" if accent == BAR else accent
        return f'<m:acc><m:accPr><m:chr m:val="{mark}"/></m:accPr><m:e>{base}</m:e></m:acc>'

    def subscripted(self, base: str, subscript: str) -> str:
        return f"<m:sSub><m:e>{base}</m:e><m:sub>{subscript}</m:sub></m:sSub>"

    def power(self, base: str, exponent: str) -> str:
        return f"<m:sSup><m:e>{base}</m:e><m:sup>{exponent}</m:sup></m:sSup>"

    def scripted(self, base: str, below: str, above: str) -> str:
        scripts = f"<m:sub>{below}</m:sub><m:sup>{above}</m:sup>"
        return f"<m:sSubSup><m:e>{base}</m:e>{scripts}</m:sSubSup>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<m:f><m:num>{top}</m:num><m:den>{bottom}</m:den></m:f>"

    def root(self, body: str) -> str:
        square = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
        return f"<m:rad>{square}<m:e>{body}</m:e></m:rad>"

    def fenced(self, body: str, brackets: str, tall: bool) -> str:
        ends = f'<m:begChr m:val="{brackets[0]}"/><m:endChr m:val="{brackets[1]}"/>'
        return f"<m:d><m:dPr>{ends}</m:dPr><m:e>{body}</m:e></m:d>"

    def grid(self, rows: list[list[str]], brackets: str) -> str:
        cells = "".join(f"<m:mr><m:e>{'</m:e><m:e>'.join(row)}</m:e></m:mr>" for row in rows)
        return self.fenced(f"<m:m>{cells}</m:m>", brackets, tall=True)
