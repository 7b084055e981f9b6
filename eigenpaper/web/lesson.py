"""The lesson's pages: one for each section, the formula sheet, and the picture for a projector."""

from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_from_directory

from eigenpaper.documents.lesson import USUAL_SEED, lesson, section
from eigenpaper.documents.lesson.examples import Examples, draw_examples
from eigenpaper.documents.lesson.figures import turning_plot
from eigenpaper.documents.lesson.formula_sheet import formula_sheet
from eigenpaper.documents.lesson.sections import SECTIONS
from eigenpaper.notation.blocks import Blocks
from eigenpaper.practice.languages import blocks_in
from eigenpaper.templates import write
from eigenpaper.templates.templating import LAYOUTS
from eigenpaper.web.language import lang
from eigenpaper.wording.words import Words

pages = Blueprint("lesson", __name__, url_prefix="/lesson")

NAMES = (*SECTIONS, "formulas")


@pages.get("/")
@pages.get("/<name>")
def page(name: str = NAMES[0]) -> str:
    if name not in NAMES:
        abort(404)
    examples = _examples()

    def compose(words: Words) -> Blocks:
        if name in SECTIONS:
            return section(name, examples, words, on_screen=True)
        return formula_sheet(examples.marks, words)

    body = blocks_in(lang(), compose)
    return render_template("lesson.html", name=name, names=NAMES, body=body, chosen=_chosen())


@pages.get("/picture")
def picture() -> str:
    marks = _examples().marks
    body = blocks_in(lang(), lambda words: (turning_plot(marks, words),))
    return render_template("picture.html", body=body, chosen=_chosen())


@pages.get("/lesson.pdf")
def pdf() -> Response:
    return Response(_typeset(lang=lang(), **_chosen()), mimetype="application/pdf")


@pages.get("/turning.js")
def script() -> Response:
    return send_from_directory(LAYOUTS, "turning.js")


@lru_cache(maxsize=8)
def _typeset(seed: int, divisor: str, lang: str) -> bytes:
    return write(lesson(seed, divisor, lang, on_screen=False), "pdf")


def _chosen() -> dict[str, Any]:
    """What the address says of the numbers. Every link within the lesson passes it on."""
    query = request.args
    return {"seed": query.get("seed", USUAL_SEED, int), "divisor": query.get("divisor", "n")}


def _examples() -> Examples:
    return draw_examples(**_chosen())
