"""The teacher's form for a new paper, and its preview."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom.folders import Stems, reserved_folder
from eigenpaper.classroom.making import MOST_PAPERS, Order, make
from eigenpaper.classroom.paper_folders import papers_in
from eigenpaper.classroom.saved_blueprints import save_blueprint
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import fresh_seed
from eigenpaper.intake.choices import NO_COLUMN
from eigenpaper.intake.roster import Roster, pasted_roster, pasted_tables, roster, roster_tables
from eigenpaper.intake.roster_columns import KINDS
from eigenpaper.practice.course import TOPICS
from eigenpaper.practice.languages import practice_phrase
from eigenpaper.question_bank import blueprint_names, load_bank, load_blueprint
from eigenpaper.tables import column_letters, uploaded_sheets
from eigenpaper.web.builder import Builder, Form
from eigenpaper.web.folders import ticked_formats
from eigenpaper.web.site import site

pages = Blueprint("making", __name__)

SEE_IT_FIRST = (
    "Nothing is made or saved yet: your new settings changed the paper, so look at it first. "
    "Undo brings back the one that you had."
)


@pages.get("/new")
def new() -> str:
    return _page(MultiDict({"blueprint": "worksheet", "formats": "pdf", "language": site().lang}))


@pages.post("/new")
def submit() -> ResponseReturnValue:
    form: Form = request.form.copy()
    if "again" in form or not form.get("seed"):
        form["seed"] = str(fresh_seed())
    builder = Builder.of(form)
    try:
        _take_roster_file(form)
        class_list = _roster(form)
        order = builder.on_screen(_order(form, class_list))
        return _carry_out(builder, order, class_list)
    except UserError as error:  # there is no paper to show
        return _page_with_builder(builder, error.in_browser)


def _carry_out(builder: Builder, order: Order, class_list: Roster | None) -> ResponseReturnValue:
    """Do what the button asks. If that fails, the paper stays on screen as it was."""
    form, problem, notices = builder.form, "", []
    try:
        order = builder.edited(order)
        if builder.has_changed() and ("make" in form or "save" in form):
            notices.append(SEE_IT_FIRST)
        elif "make" in form:
            return _make(order, class_list)
        elif "save" in form and order.outline:
            notices.append(_save(order, form.get("save_as", "")))
    except UserError as error:
        problem = error.in_browser
    if class_list:
        notices.append(class_list.summary)
    return _page_with_builder(builder, problem, notices, **builder.show(order))


def _page_with_builder(
    builder: Builder, problem: str, notices: Sequence[str] = (), **shown: object
) -> ResponseReturnValue:
    builder.form["screens"] = builder.screens_as_json
    page = _page(builder.form, problem, notices, can_undo=len(builder.screens) > 1, **shown)
    return page, 400 if problem else 200


def _make(order: Order, class_list: Roster | None) -> ResponseReturnValue:
    stem = Stems().of(f"papers {order.title or Path(order.blueprint).stem} {order.grade}")
    with reserved_folder(site().folder / stem) as folder:
        make(order, folder)
    if class_list:
        site().roster_summaries[folder.name] = class_list.summary
    return redirect(url_for("papers.paper", name=folder.name), 303)


def _save(order: Order, name: str) -> str:
    path = save_blueprint(order, site().saved_blueprints, name, taken=site().own_blueprints)
    return f"Saved as {path}. You will find it under Kind of paper."


def _page(form: Form, problem: str = "", notices: Sequence[str] = (), **shown: object) -> str:
    bank = load_bank(site().all_banks)
    named = {topic: practice_phrase("en", f"topics.{topic}") for topic in TOPICS}
    return render_template(
        "teacher/new.html",
        form=form,
        blueprints={key: load_blueprint(source) for key, source in _blueprints().items()},
        topics={**named, **{topic: topic for topic in bank.topics if topic not in named}},
        earlier_papers=list(papers_in(site().folder)),
        most=MOST_PAPERS,
        problem=problem,
        notices=notices,
        roster_columns=_column_menu(form),
        **shown,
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


def _order(form: Form, class_list: Roster | None) -> Order:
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
    earlier = papers_in(site().folder)
    return Order(
        blueprint=blueprint,
        banks=site().all_banks,
        sets=number("sets"),
        roster=class_list.students if class_list else (),
        seed=number("seed"),
        divisor=text("divisor") or None,
        level=text("level") or None,
        topics=form.getlist("topics"),
        avoid=[earlier[name].path for name in form.getlist("avoid") if name in earlier],
        lang=text("language") or "en",
        formats=ticked_formats(form),
        space="space" in form,
        practice="practice" in form,
        worked="first" if "first_only" in form else "all",
        answer_sheets="answer_sheets" in form,
        title=text("title"),
        school=text("school"),
        subject=text("subject"),
        grade=text("grade"),
        date=text("date"),
        minutes=number("minutes"),
    )
