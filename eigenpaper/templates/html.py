"""HTML with MathML: a page that needs no other file, or blocks for another page.

Everything can be read with scripts off.
"""

import re
from base64 import b64encode
from functools import cache, lru_cache

import msgspec
from markupsafe import Markup, escape

from eigenpaper.notation.blocks import Blocks, Document, Literal, Span, Spans, Strong
from eigenpaper.notation.writers.characters import printable
from eigenpaper.templates import flow, svg
from eigenpaper.templates.drawing import FONT
from eigenpaper.templates.figures import draw
from eigenpaper.templates.html_checking import for_script
from eigenpaper.templates.html_maths import maths
from eigenpaper.templates.html_tables import versions
from eigenpaper.templates.pageless import pageless
from eigenpaper.templates.scripts import runs
from eigenpaper.templates.templating import FONTS, LAYOUTS, environment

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
    """For a script to read from an attribute in single quotes, where double ones take no room."""
    return Markup(str(escape(msgspec.json.encode(value).decode())).replace("&#34;", '"'))


def _tied(found: re.Match[str]) -> str:
    """A browser would break the line between a formula and its bracket or full stop."""
    return f'<span class="ep-tied">{found[0]}</span>' if found[1] or found[3] else found[0]


def _span(span: Span) -> str:
    if isinstance(span, str):
        return _text(span)
    if isinstance(span, Strong):
        return f"<strong>{_text(span.text)}</strong>"
    return f"<code>{_text(span.text)}</code>" if isinstance(span, Literal) else maths(span)


@lru_cache(maxsize=4096, typed=True)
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
    versions=versions,
    draw=draw,
    svg=svg,
    label_size=FONT,
    for_script=for_script,
)
_TEMPLATES.filters["bare"] = lambda text: escape(printable(text))
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__
