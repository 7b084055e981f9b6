"""PDF, typeset by Typst with the bundled fonts only."""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import cast

import typst
from markupsafe import Markup

from eigenpaper.notation.blocks import PAGE, PAGES, Document, Literal, Spans, Strong
from eigenpaper.notation.printers import typst as printer
from eigenpaper.notation.printers.breaking import pieces
from eigenpaper.notation.printers.characters import SOFT_BREAK, breakable
from eigenpaper.notation.printers.plain import plain
from eigenpaper.notation.printers.printer import is_tall
from eigenpaper.notation.tree import Node, Number
from eigenpaper.templates.writers import flow, svg
from eigenpaper.templates.writers.drawing import FONT, Drawing
from eigenpaper.templates.writers.scripts import SCRIPTS, runs
from eigenpaper.templates.writers.templating import FONTS, LAYOUTS, environment

_PAGE_COUNT = re.compile(rb"/Type/Pages/Count (\d+)")  # the first object that Typst writes
_THREAD = threading.local()
_LARGE = 50_000  # characters of source; ten such documents would hold hundreds of megabytes


def write(document: Document) -> bytes:
    return _compile(source(document), format="pdf", timestamp=0, pdf_tags=document.tagged)


def bind(files: Sequence[Path], title: str) -> bytes:
    """The pages of our own PDFs, which share a folder, with each file on a fresh sheet."""
    counted = [(file.name, int(_PAGE_COUNT.findall(file.read_bytes())[0])) for file in files]
    main = _TEMPLATES.get_template("bound.typ").render(files=counted, title=title)
    compiler = typst.Compiler(main.encode(), root=files[0].parent, font_paths=_fonts())
    return cast(bytes, compiler.compile(format="pdf", timestamp=0, pdf_tags=False))


def source(document: Document) -> str:
    (booklet,) = document.booklets
    return _TEMPLATES.get_template("document.typ").render(
        document=document,
        booklet=booklet,
        page=flow.Page.of(document),
        spans=partial(_spans, tagged=document.tagged),
        maths=partial(_maths, tagged=document.tagged),
    )


def picture(drawing: Drawing) -> bytes:
    """A drawing as a PNG, sharp enough to print."""
    return _compile(_TEMPLATES.get_template("picture.typ").render(drawing=drawing), "png", ppi=300)


def _compile(source: str, format: str, **options: int) -> bytes:
    if not hasattr(_THREAD, "compiler"):
        _THREAD.compiler = typst.Compiler(root=LAYOUTS, font_paths=_fonts())
    string = source.replace("\\", "\\\\").replace('"', '\\"')
    main = f'#import "run.typ": run\n#run("{string}")'
    compiled: bytes = _THREAD.compiler.compile(main.encode(), format=format, **options)
    if len(source) > _LARGE:
        # Typst frees a cached layout only when ten more documents have not used it.
        for _ in range(10):
            _THREAD.compiler.compile(b"", format="svg")
    return compiled


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[FONTS])


def _spans(spans: Spans, room: float, tagged: bool, compact: bool = False) -> Markup:
    parts = []
    for span in spans:
        if isinstance(span, str):
            parts.append(_text(span))
        elif isinstance(span, Strong):
            parts.append(f"#strong[{_text(span.text)}]")
        elif isinstance(span, Literal):
            parts.append(f"#mono({printer.quoted(breakable(span.text))})")
        else:
            parts.append(SOFT_BREAK.join(_maths(p, tagged, compact) for p in pieces(span, room)))
    return Markup("".join(parts))


@lru_cache(maxsize=4096)
def _maths(node: Node, tagged: bool, compact: bool = False) -> Markup:
    formula = printer.typst(node, compact)
    if tagged and not isinstance(node, Number):
        formula = f"said({printer.quoted(plain(node))},{formula})"
    if is_tall(node):
        formula = f"tall({formula})"
    return Markup(formula if formula[0] == "$" else f"#{formula}")


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    parts = []
    for run, script in runs(breakable(text)):
        string = printer.quoted(run).replace(PAGE, '"#here-page#"').replace(PAGES, '"#last-page#"')
        parts.append(f'#text(lang:"{script.lang}",{string})' if script else f"#{string}")
    return "".join(parts)


_TEMPLATES = environment(_text, flow=flow, svg=svg, scripts=SCRIPTS, label_size=FONT)
_TEMPLATES.filters["string"] = lambda text: Markup(printer.quoted(text))
