"""The teacher's form for a new paper, and its preview."""

import csv
import io
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom.folders import Stems, reserved_folder
from eigenpaper.classroom.making import MOST_PAPERS, Order, draw, make
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import fresh_seed
from eigenpaper.intake.choices import NO_COLUMN
from eigenpaper.intake.roster import Roster, pasted_roster, pasted_tables, roster, roster_tables
from eigenpaper.intake.roster_columns import KINDS
from eigenpaper.notation.blocks import Blocks
from eigenpaper.practice.attempt import blocks_in, practice_phrase
from eigenpaper.practice.course import TOPICS
from eigenpaper.question_bank import blueprint_names, load_bank, load_blueprint
from eigenpaper.tables import column_letters, uploaded_sheets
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
        listed = _roster(form)
        order = _order(form, listed)
        if "make" not in form:
            return _page(form, _preview(order), summary=listed.summary if listed else "")
        stem = Stems().of(f"papers {order.title or Path(order.blueprint).stem} {order.grade}")
        with reserved_folder(site().place / stem) as folder:
            make(order, folder)
    except UserError as error:
        return _page(form, problem=error.in_browser), 400
    if listed:
        site().roster_summaries[folder.name] = listed.summary
    return redirect(url_for("papers.paper", name=folder.name), 303)


def _page(
    form: Form, preview: tuple[Blocks, ...] = (), problem: str = "", summary: str = ""
) -> str:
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
        roster_summary=summary,
        roster_columns=_column_menu(form),
    )


def _blueprints() -> dict[str, str]:
    own = {name: str(path) for name, path in site().own_blueprints.items()}
    bundled = sorted(blueprint_names(), key=lambda name: load_blueprint(name).minutes)
    return {**{name: name for name in bundled}, **own}


def _take_roster_file(form: Form) -> None:
    """Its rows move to the text box, since a browser forgets a chosen file after each preview."""
    if not ((file := request.files.get("roster_file")) and file.filename):
        return
    tables = roster_tables(uploaded_sheets(file.read(), file.filename), file.filename)
    text = io.StringIO()
    rows = (row.cells for table in tables for row in table.rows)
    csv.writer(text, csv.excel_tab).writerows(rows)
    form["roster"] = text.getvalue()
    for kind in KINDS:
        form.pop(f"{kind}_column", None)  # those were the last file's
    roster(tables)  # only the file shows some faults, such as a roll that became a date


def _roster(form: Form) -> Roster | None:
    if not form.get("roster", "").strip():
        return None
    choices = {kind: form[f"{kind}_column"] for kind in KINDS if form.get(f"{kind}_column")}
    return pasted_roster(form["roster"], choices)


def _column_menu(form: Form) -> dict[str, str]:
    """The roster's headers by their letters, for the teacher to say which is which."""
    try:
        header = pasted_tables(form.get("roster", ""))[0].rows[0].cells
    except UserError:
        return {}
    headed = {column_letters(j): cell for j, cell in enumerate(header) if cell}
    return {"": "Automatic", **headed, NO_COLUMN: "None"}


def _order(form: Form, listed: Roster | None) -> Order:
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
        roster=listed.students if listed else (),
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
