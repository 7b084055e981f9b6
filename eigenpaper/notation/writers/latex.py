"""A formula, or any text, in LaTeX. The macros that are not LaTeX's own are the template's."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from eigenpaper.notation.latex_symbols import ACCENTS, COMMANDS, alphabet_of
from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.characters import SOFT_BREAK, printable
from eigenpaper.notation.writers.writer import BAR, FormulaWriter

_SIGNS = {char: f"\\{name}" for name, char in COMMANDS.items()} | {
    "∗": "*",
    "′": "'",
    "ο": "o",
    "−": "-",
    "‖": "\\|",
    "{": "\\{",
    "}": "\\}",
}
_SIXTHS = {"⅙": "16", "⅓": "13", "⅔": "23", "⅚": "56"}
_TEXT = {char: f"\\ensuremath{{{sign}}}" for char, sign in _SIGNS.items()} | {
    "…": "…",
    **{char: f"\\{char}" for char in "#$%&_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},  # which a line break would take as its argument
    "\\": "\\textbackslash{}",
    "^": "\\textasciicircum{}",
    "~": "\\textasciitilde{}",
    "`": "\\textasciigrave{}",
    "\xa0": "~",
    "\u2003": "\\quad{}",
    SOFT_BREAK: "\\allowbreak{}",
    "₹": "\\rupee{}",
    **{char: f"\\ensuremath{{\\tfrac{digits}}}" for char, digits in _SIXTHS.items()},
}
_IN_EVERY_ENGINE = re.compile("[ -~¡-ÿ–—‘’“”•…€]")
_LIGATURE = re.compile(r"([-<>,'])(?=\1)")
_ACCENTS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", BAR: "=", "\u0307": "."}
_ACCENTS |= {"\u0306": "u", "\u0308": '"', "\u030c": "v", "\u0323": "d", "\u0327": "c"}
_ACCENT_COMMANDS = {accent: name for name, accent in ACCENTS.items()}
_CLUSTER = re.compile(".[\u0300-\u036f]*")
_DECIMAL = re.compile(r"[0-9.]+")


def escaped(text: str) -> str:
    """Text that pdfLaTeX can set. A character that it has no glyph for shows its code in a box."""
    text = unicodedata.normalize("NFC", printable(text))
    return _LIGATURE.sub(r"\1\\kern0pt", _CLUSTER.sub(lambda found: _cluster(found[0]), text))


def _cluster(text: str) -> str:
    if text in _TEXT:
        return _TEXT[text]
    if _IN_EVERY_ENGINE.fullmatch(text):
        return text
    if alphabet_of(text):
        return f"\\ensuremath{{{Latex().letter(text)}}}"
    base, *marks = list(unicodedata.normalize("NFD", text))
    if marks and base.isascii() and base.isalpha() and _ACCENTS.keys() >= set(marks):
        for mark in marks:
            base = f"\\{_ACCENTS[mark]}{{{base}}}"
        return base
    if len(text) > 1:
        return "".join(map(_cluster, text))
    if (shift := unicodedata.decomposition(text)[:5]) in ("<sub>", "<supe"):
        command = "textsubscript" if shift == "<sub>" else "textsuperscript"
        return f"\\{command}{{{escaped(unicodedata.normalize('NFKC', text))}}}"
    return f"\\unicode{{{ord(text):04X}}}"


class Latex(FormulaWriter):
    """`words` writes the text inside a formula."""

    def __init__(self, words: Callable[[str], str] = escaped) -> None:
        super().__init__()
        self.words = words

    def __call__(self, node: Node) -> str:
        return self.write(node).strip()

    def row(self, parts: Iterable[str]) -> str:
        joined = ""
        for part in parts:
            joined += f" {part}" if joined[-1:].isalpha() and part[:1].isalpha() else part
        return joined

    def text(self, text: str) -> str:
        return f"\\text{{{self.words(text)}}}" if text else "{}"

    def number(self, digits: str) -> str:
        return digits if _DECIMAL.fullmatch(digits) else self.text(digits)

    def letter(self, letter: str) -> str:
        if alphabet := alphabet_of(letter):
            plain = unicodedata.normalize("NFKC", letter)
            command = alphabet if plain.isascii() else "boldsymbol"  # \mathbf has no Greek
            return f"\\{command}{{{self.letter(plain)}}}"
        return _SIGNS.get(letter) or (letter if letter.isascii() else self.text(letter))

    def prefix(self, sign: str) -> str:
        return _SIGNS.get(sign) or (sign if sign.isascii() else self.text(sign))

    def operator(self, sign: str) -> str:
        return ", " if sign == "," else f" {self.prefix(sign)} "

    def accented(self, base: str, accent: str) -> str:
        return f"\\{_ACCENT_COMMANDS[accent]}{{{base}}}"

    def subscripted(self, base: str, subscript: str) -> str:
        return f"{{{base}}}_{{{subscript}}}" if "_" in base else f"{base}_{{{subscript}}}"

    def scripted(self, base: str, below: str, above: str) -> str:
        grouped = f"{{{base}}}" if "^" in base else base
        return f"{self.subscripted(grouped, below)}^{{{above}}}"

    def power(self, base: str, exponent: str) -> str:
        return f"{{{base}}}^{{{exponent}}}" if "^" in base else f"{base}^{{{exponent}}}"

    def fraction(self, top: str, bottom: str) -> str:
        return f"\\frac{{{top}}}{{{bottom}}}"

    def root(self, body: str) -> str:
        return f"\\sqrt{{{body}}}"

    def fenced(self, body: str, brackets: str, tall: bool) -> str:
        left, right = (_SIGNS.get(bracket, bracket) for bracket in brackets)
        if tall or left == right:
            return f"\\left{left} {body} \\right{right}"
        return self.row((left, body, right))

    def grid(self, rows: list[list[str]], brackets: str) -> str:
        name = {"||": "vmatrix", "()": "pmatrix"}.get(brackets, "bmatrix")
        cells = " \\\\ ".join(" & ".join(row) for row in rows).replace("\\\\ [", "\\\\ {}[")
        if "\\frac" in cells:
            cells = cells.replace("\\frac", "\\dfrac").replace(" \\\\ ", " \\\\[2ex] ")
        return f"\\begin{{{name}}} {cells} \\end{{{name}}}"
