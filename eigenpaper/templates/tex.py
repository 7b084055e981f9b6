"""One LaTeX source that needs no other file: for pdfLaTeX, or with Indian scripts for XeLaTeX."""

from markupsafe import Markup

from eigenpaper.notation.blocks import PAGE, PAGES, Document, Literal, Span, Spans, Strong
from eigenpaper.notation.writers.characters import breakable
from eigenpaper.notation.writers.latex import Latex, escaped
from eigenpaper.notation.writers.writer import is_tall
from eigenpaper.templates import flow
from eigenpaper.templates.scripts import SCRIPTS, WritingSystem, runs
from eigenpaper.templates.templating import environment


def write(document: Document) -> bytes:
    values = {"document": document, "page": flow.Page()}
    body = _TEMPLATES.get_template("body.tex").render(values)
    used = [(script, _command(script)) for script in SCRIPTS if _command(script) + "{" in body]
    return (_TEMPLATES.get_template("preamble.tex").render(values, scripts=used) + body).encode()


def _command(script: WritingSystem) -> Markup:
    return Markup("\\text" + script.name.replace(" ", ""))


def _text(text: str) -> str:
    written = "".join(
        f"{_command(script)}{{{run}}}" if script else escaped(run)
        for run, script in runs(breakable(text))
    )
    return written.replace(escaped(PAGE), "\\thepage{}").replace(escaped(PAGES), "\\pages{}")


def _span(span: Span) -> str:
    if isinstance(span, str):
        return _text(span)
    if isinstance(span, Strong | Literal):
        return f"\\text{'bf' if isinstance(span, Strong) else 'tt'}{{{_text(span.text)}}}"
    return f"$\\displaystyle {_LATEX(span)}$" if is_tall(span) else f"${_LATEX(span)}$"


def _spans(spans: Spans) -> Markup:
    return Markup("".join(map(_span, spans)))


_LATEX = Latex(_text)
_TEMPLATES = environment(_text, flow=flow, spans=_spans, maths=lambda node: Markup(_LATEX(node)))
_TEMPLATES.filters["spaced"] = lambda line: Markup(_text(line).replace(" ", "\\ "))
