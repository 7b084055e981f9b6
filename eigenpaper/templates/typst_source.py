"""Documents and drawings as Typst source."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from eigenpaper.notation.blocks import (
    PAGE,
    PAGES,
    Document,
    Literal,
    Paragraph,
    Span,
    Spans,
    Strong,
)
from eigenpaper.notation.tree import Node, Number
from eigenpaper.notation.writers.breaking import pieces
from eigenpaper.notation.writers.characters import SOFT_BREAK, breakable
from eigenpaper.notation.writers.plain import plain
from eigenpaper.notation.writers.typst import quoted, typst
from eigenpaper.notation.writers.writer import is_tall
from eigenpaper.templates import flow, svg
from eigenpaper.templates.drawing import FONT
from eigenpaper.templates.scripts import SCRIPTS, runs
from eigenpaper.templates.templating import environment

_LINES = ("paragraph", "display", "choices")  # the kinds of row that are running text


def source(document: Document) -> str:
    (booklet,) = document.booklets
    page = flow.Page()
    writer = _RowWriter(page, document.dense, document.tagged)
    rows = writer.rows(flow.flow(booklet.blocks, page))
    body = writer.definitions() + rows
    return filled("document.typ", document=document, booklet=booklet, page=page, body=body)


def filled(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


class _RowWriter:
    """One document's rows. There may be thousands, but they open in only a few dozen ways.

    Each of those ways, and each row that recurs, is defined once, so Typst has far less to read.

    Lines and cells differ from set to set, and a Jinja2 macro costs more than they do. So they are
    written here, and every other kind of row by its macro in `rows.typ`.
    """

    def __init__(self, page: flow.Page, dense: bool, tagged: bool) -> None:
        self.dense, self.tagged = dense, tagged
        self.macros = _macros(page, tagged)
        self.names: dict[str, str] = {}  # by the expression that each stands for

    def definitions(self) -> Markup:
        return Markup("".join(f"#let {name} = {value}\n" for value, name in self.names.items()))

    def rows(self, rows: list[flow.Row]) -> Markup:
        written = list(map(self.row, rows))
        counts = Counter(written)
        return Markup("".join(f"#{self.name_of(r) if counts[r] > 1 else r}\n" for r in written))

    def row(self, row: flow.Row) -> str:
        is_line = row.kind in _LINES
        frame = self.macros["frame"](row.kind, is_line, row.indent, row.keep, row.opens, row.whole)
        content = self.body(row)
        if lead := self.macros["lead"](is_line, row.indent, tuple(row.labels), row.marks):
            content = f"#{self.name_of(f'[{lead}]')};{content}"
        if is_line and self.tagged:  # only tags need `par`; Typst caches a row better without it
            return f"{self.name_of(frame)}(par[{content}])"
        return f"{self.name_of(frame)}[{content}]"

    def name_of(self, expression: str) -> str:
        return self.names.setdefault(expression, f"r{len(self.names)}")

    def body(self, row: flow.Row) -> str:
        if row.kind == "paragraph":
            return self.paragraph(row.body, row.room)
        if row.kind == "display":
            return self.display(row.body)
        if row.kind == "beside":
            return self.macros["beside"](row.body, self.rows)
        return self.macros[row.kind](row.body, row.room)

    def paragraph(self, paragraph: Paragraph, room: float) -> str:
        if paragraph.aside:
            return f"#text(.88em)[{_spans(paragraph.spans, room, self.tagged)}]"
        return _spans(paragraph.spans, room, self.tagged, compact=self.dense)

    def display(self, line: flow.Display) -> str:
        body = f"#h({flow.GAP}em)".join([_maths(item, self.tagged) for item in line.items])
        if line.under:
            body = f"#hide[{_maths(line.under, tagged=False)}]{body}"
        if line.scale < 1:
            body = f"#text({round(line.scale, 2):g}em)[{body}]"
        return f"#h({flow.INSET}em){body}"


@cache
def _macros(page: flow.Page, tagged: bool) -> dict[str, Callable[..., str]]:
    def spans(spans: Spans, room: float) -> Markup:
        return Markup(_spans(spans, room, tagged))

    def cells(lines: Iterable[Sequence[Spans]], rooms: Sequence[float], style: str = "") -> Markup:
        written = (
            f"{style}[{_spans(cell, room, tagged)}]"
            for line in lines
            for cell, room in zip(line, rooms, strict=False)
        )
        return Markup(",".join(written))

    names = {"page": page, "cells": cells, "spans": spans}
    macros = vars(_TEMPLATES.get_template("rows.typ").make_module(names))
    return macros | {name: lru_cache(maxsize=1024)(macros[name]) for name in ("frame", "lead")}


@lru_cache(maxsize=4096)
def _spans(spans: Spans, room: float, tagged: bool, compact: bool = False) -> str:
    parts = []
    for span in _with_texts_joined(spans):
        if isinstance(span, str):
            parts.append(_text(span))
        elif isinstance(span, Strong):
            parts.append(f"#strong[{_text(span.text)}]")
        elif isinstance(span, Literal):
            parts.append(f"#mono({quoted(breakable(span.text))})")
        else:
            parts.append(SOFT_BREAK.join(_maths(p, tagged, compact) for p in pieces(span, room)))
    return "".join(parts)


def _with_texts_joined(spans: Spans) -> list[Span]:
    """Typst spends about as long on a short piece of text as on a long one."""
    joined: list[Span] = []
    for span in spans:
        if joined and isinstance(span, str) and isinstance(joined[-1], str):
            joined[-1] += span
        else:
            joined.append(span)
    return joined


@lru_cache(maxsize=4096)
def _maths(node: Node, tagged: bool, compact: bool = False) -> str:
    formula = typst(node, compact)
    if tagged and not isinstance(node, Number):
        formula = f"said({quoted(plain(node))},{formula})"
    if is_tall(node):
        formula = f"tall({formula})"
    return formula if formula[0] == "$" else f"#{formula}"


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    parts = []
    for run, script in runs(breakable(text)):
        string = quoted(run).replace(PAGE, '"#here-page#"').replace(PAGES, '"#last-page#"')
        parts.append(f'#text(lang:"{script.lang}",{string})' if script else f"#{string}")
    return "".join(parts)


_TEMPLATES = environment(_text, flow=flow, svg=svg, scripts=SCRIPTS, label_size=FONT)
_TEMPLATES.filters["string"] = lambda text: Markup(quoted(text))
