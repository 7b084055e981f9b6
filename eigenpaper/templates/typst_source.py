"""Documents and drawings as Typst source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from markupsafe import Markup

from eigenpaper.notation.blocks import PAGE, PAGES, Document, Literal, Spans, Strong
from eigenpaper.notation.printers import typst as printer
from eigenpaper.notation.printers.breaking import pieces
from eigenpaper.notation.printers.characters import SOFT_BREAK, breakable
from eigenpaper.notation.printers.plain import plain
from eigenpaper.notation.printers.printer import is_tall
from eigenpaper.notation.tree import Node, Number
from eigenpaper.templates import flow, svg
from eigenpaper.templates.drawing import FONT
from eigenpaper.templates.scripts import SCRIPTS, runs
from eigenpaper.templates.templating import environment

_RECURRING = ("opening", "paragraph")  # the macros whose output is worth keeping


def source(document: Document) -> str:
    (booklet,) = document.booklets
    page = flow.Page()
    body = _row_setter(page, document.dense, document.tagged)(flow.flow(booklet.blocks, page))
    return filled("document.typ", document=document, booklet=booklet, page=page, body=body)


def filled(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


@cache
def _row_setter(page: flow.Page, dense: bool, tagged: bool) -> Callable[[list[flow.Row]], Markup]:
    """A class's solutions have fifteen thousand rows, which open in a few dozen ways."""

    def rows(flowed: list[flow.Row]) -> Markup:
        return Markup("".join(map(row, flowed)))

    def row(r: flow.Row) -> str:
        start = macros["opening"](
            r.kind, r.indent, tuple(r.labels), r.marks, r.keep, r.opens, r.whole
        )
        return f"{start}{macros[r.kind](r.body, r.room)}])\n"

    def cells(line: Sequence[Spans], rooms: Iterable[float]) -> Iterator[Markup]:
        return map(spans, line, rooms)

    spans = partial(_spans, tagged=tagged)
    maths = partial(_maths, tagged=tagged)
    module = _TEMPLATES.get_template("rows.typ").make_module(
        {"page": page, "dense": dense, "tagged": tagged}
        | {"rows": rows, "cells": cells, "spans": spans, "maths": maths}
    )
    macros = vars(module) | {name: lru_cache(1024)(getattr(module, name)) for name in _RECURRING}
    return rows


@lru_cache(maxsize=1024)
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
