"""The teacher's form for a new paper, and its preview."""

import csv
import io
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom.making import MOST_PAPERS, Order, draw, make
from eigenpaper.classroom.paper_folders import new_folder
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import fresh_seed
from eigenpaper.intake.roster import is_roster_header, pasted_roster, roster
from eigenpaper.notation.blocks import Blocks
from eigenpaper.practice.attempt import blocks_in, practice_phrase
from eigenpaper.practice.course import TOPICS
from eigenpaper.question_bank import blueprint_names, load_bank, load_blueprint
from eigenpaper.tables import read_upload
from eigenpaper.web.site import site

pages = Blueprint("making", __name__)

Form = MultiDict[str, str]


@pages.get("/new")
def new() -> str:
    return _page(MultiDict({"blueprint": "worksheet", "formats": "pdf", "language": site().lang}))


@pages.post("/new")
def submit() -> ResponseReturnValue:
    form: Form = request.form.copy()
    if "again" in form or not form.get("seed"):
        form["seed"] = str(fresh_seed())
    try:
        _take_roster_file(form)
        order = _order(form)
        if "make" not in form:
            return _page(form, preview=_preview(order))
        folder = new_folder(
            site().place, f"{order.title or Path(order.blueprint).stem} {order.grade}"
        )
        make(order, folder)
    except UserError as error:
        return _page(form, problem=str(error)), 400
    return redirect(url_for("papers.paper", name=folder.name), 303)


def _page(form: Form, preview: tuple[Blocks, ...] = (), problem: str = "") -> str:
    bank = load_bank(site().banks)
    named = {topic: practice_phrase("en", f"topics.{topic}") for topic in TOPICS}
    return render_template(
        "teacher/new.html",
        form=form,
        blueprints={key: load_blueprint(source) for key, source in _blueprints().items()},
        topics={**named, **{topic: topic for topic in bank.topics if topic not in named}},
        most=MOST_PAPERS,
        preview=preview,
        problem=problem,
    )


def _blueprints() -> dict[str, str]:
    own = {name: str(path) for name, path in site().own_blueprints.items()}
    bundled = sorted(blueprint_names(), key=lambda name: load_blueprint(name).minutes)
    return {**{name: name for name in bundled}, **own}


def _take_roster_file(form: Form) -> None:
    """Its rows move to the text box, since a browser forgets a chosen file after each preview."""
    if (file := request.files.get("roster_file")) and file.filename:
        entries = roster(read_upload(file.read(), file.filename, is_roster_header))
        text = io.StringIO()
        csv.writer(text, csv.excel_tab).writerows([("Roll", "Name"), *entries])
        form["roster"] = text.getvalue()


def _order(form: Form) -> Order:
    def text(name: str) -> str:
        return " ".join(form.get(name, "").split())[:200]

    def number(name: str) -> int | None:
        if not text(name):
            return None
        if not text(name).isdecimal() or len(text(name)) > 18:
            raise UserError(f'"{text(name)[:20]}" is not a whole number; retype it under {name}.')
        return int(text(name))

    if not (blueprint := _blueprints().get(form.get("blueprint", ""))):
        raise UserError("There is no such kind of paper; choose one from the list.")
    if not form.getlist("formats"):
        raise UserError("No format is ticked; tick at least one, such as PDF.")
    return Order(
        blueprint=blueprint,
        banks=site().banks,
        sets=number("sets"),
        roster=pasted_roster(form["roster"]) if text("roster") else (),
        seed=number("seed"),
        divisor=text("divisor") or None,
        level=text("level") or None,
        topics=form.getlist("topics"),
        lang=text("language") or "en",
        formats=form.getlist("formats"),
        space="space" in form,
        practice="practice" in form,
        title=text("title"),
        school=text("school"),
        subject=text("subject"),
        grade=text("grade"),
        date=text("date"),
        minutes=number("minutes"),
    )


def _preview(order: Order) -> tuple[Blocks, Blocks]:
    """The first set, which is the same however many follow it, and its solutions."""
    paper = draw(replace(order, sets=1, roster=order.roster[:1]))
    set_, student = paper.sets[0], next(iter(paper.students), None)
    return (
        blocks_in(order.lang, lambda words: worksheet(paper, set_, student, words).blocks),
        blocks_in(order.lang, lambda words: solution(paper, set_, words).blocks),
    )
