"""HTML with MathML: a page that needs no other file, or blocks for another page.

Everything can be read with scripts off.
"""

import re
from base64 import b64encode
from functools import cache

import msgspec
from markupsafe import Markup, escape

from eigenpaper.notation.blocks import Blocks, Document, Literal, Span, Spans, Strong
from eigenpaper.notation.printers.breaking import pieces, width
from eigenpaper.notation.printers.characters import printable
from eigenpaper.notation.printers.mathml import mathml
from eigenpaper.notation.tree import Node
from eigenpaper.templates import flow, svg
from eigenpaper.templates.drawing import FONT
from eigenpaper.templates.figures import draw
from eigenpaper.templates.fitting import fit
from eigenpaper.templates.pageless import pageless
from eigenpaper.templates.scripts import runs
from eigenpaper.templates.templating import FONTS, LAYOUTS, environment

PHONE = 12  # ems left for a formula in a part of a question, on a screen 360 pixels wide

_PUNCTUATED = re.compile(r"(\(?)(<math[^>]*>.*?</math>)([).,;:?]*)")


def write(document: Document) -> bytes:
    return _TEMPLATES.get_template("document.html").render(document=document).encode()


def blocks(blocks: Blocks) -> Markup:
    """Wrapped in the class `eigenpaper`, to which `stylesheet()` confines itself."""
    return Markup(_TEMPLATES.get_template("blocks.html").render(blocks=pageless(blocks)))


def spans(spans: Spans) -> Markup:
    """Put these inside an element of the class `eigenpaper`."""
    return Markup(_PUNCTUATED.sub(_tied, "".join(map(_span, spans))))


@cache
def stylesheet() -> Markup:
    """With the maths font inside it, since brackets stretch only in such a font."""
    font = b64encode((FONTS / "STIXTwoMath-Subset.woff2").read_bytes()).decode()
    rules = (LAYOUTS / "blocks.css").read_text(encoding="utf-8")
    return Markup(rules.replace("STIXTwoMath-Subset.woff2", f"data:font/woff2;base64,{font}"))


def _script(name: str) -> Markup:
    return Markup((LAYOUTS / name).read_text(encoding="utf-8"))


def _as_json(value: object) -> Markup:
    """For a script to read from an attribute."""
    return escape(msgspec.json.encode(value).decode())


def _tied(found: re.Match[str]) -> str:
    """A browser would break the line between a formula and its bracket or full stop."""
    return f'<span class="ep-tied">{found[0]}</span>' if found[1] or found[3] else found[0]


def _span(span: Span) -> str:
    if isinstance(span, str):
        return _text(span)
    if isinstance(span, Strong):
        return f"<strong>{_text(span.text)}</strong>"
    return f"<code>{_text(span.text)}</code>" if isinstance(span, Literal) else _maths(span)


def _maths(node: Node) -> str:
    """Browsers do not break a formula, so a long one is several, between which they can."""
    return "<wbr>".join(
        f'<span class="ep-wide" style="--ems:{width(piece):.0f}" tabindex="0">'
        f"{mathml(piece)}</span>"
        if width(piece) > PHONE
        else mathml(piece)
        for piece in pieces(node, PHONE)
    )


def _text(text: str) -> str:
    return "".join(
        f'<span lang="{script.lang}">{run}</span>' if script else escape(run)
        for run, script in runs(printable(text))
    )


_TEMPLATES = environment(
    _text,
    spans=spans,
    stylesheet=stylesheet,
    script=_script,
    as_json=_as_json,
    pageless=pageless,
    flow=flow,
    fit=fit,
    draw=draw,
    svg=svg,
    label_size=FONT,
)
_TEMPLATES.filters["bare"] = lambda text: escape(printable(text))
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__
