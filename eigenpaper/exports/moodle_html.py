"""Blocks as HTML for Moodle: its own classes, TeX for its MathJax filter, and attached figures."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup, escape

from eigenpaper.notation.blocks import (
    Beside,
    Block,
    Blocks,
    Chart,
    Code,
    Formulas,
    Heading,
    Item,
    Literal,
    Paragraph,
    Scatter,
    Span,
    Spans,
    Strong,
    Table,
)
from eigenpaper.notation.writers.breaking import pieces
from eigenpaper.notation.writers.characters import printable
from eigenpaper.notation.writers.latex import Latex
from eigenpaper.templates import pdf
from eigenpaper.templates.figures import draw

WIDEST_FORMULA = 22  # ems; MathJax does not break a line inside one
PIXELS_PER_POINT = 1.8  # the size at which a figure is shown, which is 130 pixels to the inch
FIGURE_PPI = 195  # half as fine again, for a phone's screen

# MathJax sets what is in \text{} as it stands, but for these characters.
_TEX = Latex(lambda words: re.sub(r"[\\${}]", r"\\\g<0>", printable(words)))


def text(plain: str) -> Markup:
    """An invisible joiner stops Moodle from taking a teacher's text for a blank, or for TeX."""
    return escape(re.sub(r"[{\\$]", "\\g<0>\u2060", printable(plain)))


def spans(content: Spans) -> Markup:
    return Markup().join(map(_span, content))


@lru_cache(maxsize=4096)  # most sentences and many formulas are the same in every set
def _span(span: Span) -> Markup:
    if isinstance(span, str):
        return text(span)
    if isinstance(span, Strong):
        return Markup("<strong>{}</strong>").format(text(span.text))
    if isinstance(span, Literal):
        return Markup("<code>{}</code>").format(text(span.text))
    formulas = (f"\\(\\displaystyle {_TEX(piece)}\\)" for piece in pieces(span, WIDEST_FORMULA))
    return escape(" ".join(formulas))


@dataclass
class HtmlField:
    """One field of a Moodle question, such as its text. Each field has its own figures."""

    html: Markup = field(default_factory=Markup)
    figures: dict[str, bytes] = field(default_factory=dict)  # by file name

    def add(self, blocks: Blocks) -> None:
        self.html += self._blocks(blocks)

    def _blocks(self, blocks: Blocks) -> Markup:
        return Markup("\n").join(map(self._block, blocks))

    def _block(self, block: Block) -> Markup:
        match block:
            case Paragraph():
                return Markup("<p>{}</p>").format(spans(block.spans))
            case Heading():
                return Markup("<h5>{}</h5>").format(spans(block.spans))
            case Formulas():
                formulas = Markup(" &emsp; ").join(map(_span, block.items))
                return Markup('<p class="my-2">{}</p>').format(formulas)
            case Table():
                return _table(block)
            case Code():
                lines = Markup("\n").join(map(text, block.text.expandtabs(4).splitlines()))
                return Markup("<pre>{}</pre>").format(lines)
            case Scatter() | Chart():
                return self._figure(block)
            case Item():
                label = Markup("<strong>{}&nbsp;</strong>").format(text(block.label))
                item = Markup('<div class="d-flex align-items-baseline">{}<div>{}</div></div>')
                return item.format(label if block.label else "", self._blocks(block.blocks))
            case Beside():
                return self._blocks((*block.blocks, block.side))
        raise TypeError(f"A question or its working cannot hold a {type(block).__name__}.")

    def _figure(self, figure: Scatter | Chart) -> Markup:
        name = f"figure{len(self.figures) + 1}.png"
        self.figures[name], width = _picture(figure)
        image = Markup('<p><img class="img-fluid" src="@@PLUGINFILE@@/{}" alt="{}" width="{}"></p>')
        return image.format(name, text(figure.alt), width)


@lru_cache(maxsize=256)
def _picture(figure: Scatter | Chart) -> tuple[bytes, int]:
    """The figure as a PNG, and the width in pixels at which to show it."""
    drawing = draw(figure)
    return pdf.picture(drawing, ppi=FIGURE_PPI), round(drawing.width * PIXELS_PER_POINT)


def _table(table: Table) -> Markup:
    def row(cells: tuple[Spans, ...], tag: str) -> Markup:
        filled = (Markup("<{0}>{1}</{0}>").format(tag, spans(cell)) for cell in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(filled)) if cells else Markup()

    rows = Markup().join([row(table.header, "th"), *(row(cells, "td") for cells in table.rows)])
    style = "table table-bordered table-sm w-auto" + ("" if table.prose else " text-center")
    return Markup('<table class="{}">{}</table>').format(style, rows)
