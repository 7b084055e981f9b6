"""The students' pages. A page's form carries their progress, so the server keeps none."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import msgspec
from flask import Blueprint, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.documents import frame
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import fresh_seed
from eigenpaper.paper import Question
from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.practice.course import LEVELS, TOPICS, Course
from eigenpaper.practice.own_problem import MOST_CHARACTERS, MOST_ROWS, OwnProblem
from eigenpaper.practice.self_check import TRIES, SelfCheck
from eigenpaper.question_bank import load_bank
from eigenpaper.web.language import lang
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words, codes

pages = Blueprint("students", __name__)

FIELD = "answer "


@pages.get("/")
def home(unknown: str | None = None) -> str:
    offered = {entry.topic for entry in site().withheld.open_entries(load_bank())}
    sheet = site().sheet
    return render_template(
        "home.html",
        topics=[topic for topic in TOPICS if topic in offered],
        levels=LEVELS,
        title=sheet and _title(sheet),
        unknown=unknown,
    )


@pages.route("/practice", methods=["GET", "POST"])
def practice() -> ResponseReturnValue:
    query = request.args
    topic, level = query.get("topic", "all"), query.get("level", LEVELS[0])
    divisor, number = query.get("divisor", "n"), query.get("number", 1, int)
    if topic not in ("all", *TOPICS) or level not in LEVELS or not 0 < number < 10**6:
        abort(400)
    if (seed := query.get("seed", type=int)) is None:
        wishes: dict[str, Any] = {"topic": topic, "level": level, "divisor": divisor}
        return redirect(url_for(".practice", **wishes, seed=fresh_seed()))
    course = Course(seed, () if topic == "all" else (topic,), level, divisor, site().withheld)
    attempt = partial(Attempt, _drawn(course, number), lang=lang())
    return _question_page("practice.html", attempt, topic=topic, level=level, number=number)


@lru_cache(maxsize=512)
def _drawn(course: Course, number: int) -> Question:
    return course.question(load_bank(), number)


@pages.route("/own", methods=["GET", "POST"])
def own() -> ResponseReturnValue:
    if site().sealed:  # it would work any question of the paper
        return render_template("own_closed.html"), 403
    query = request.args
    view, rows = query.get("view"), query.get("rows", "")
    form = partial(render_template, "own.html", rows=MOST_ROWS, characters=MOST_CHARACTERS)
    if view not in ("check", "working"):
        return form(problem="")
    problem = _own(
        rows, query.get("given") == "matrix", query.get("divisor", "n"), "scale" in query
    )
    try:
        if view == "working":
            return render_template("own_working.html", working=problem.working(lang()))
        return _question_page("own_check.html", partial(problem.attempt, lang=lang()))
    except UserError as error:
        return form(problem=str(error)), 400


_own = lru_cache(maxsize=128)(OwnProblem)


@pages.get("/sheet")
def find_sheet() -> ResponseReturnValue:
    check, which = site().sheet or abort(404), request.args.get("which", "")
    if set_ := check.find(which):
        places = (n for n, question in enumerate(set_.questions, 1) if check.checks(question))
        return redirect(url_for(".sheet", name=set_.name, place=next(places, 1)))
    return home(unknown=which), 404


@pages.route("/sheet/<name>/<int:place>", methods=["GET", "POST"])
def sheet(name: str, place: int) -> ResponseReturnValue:
    check = site().sheet or abort(404)
    questions = next((set_.questions for set_ in check.paper.sets if set_.name == name), ())
    if not 1 <= place <= len(questions):
        abort(404)
    device = request.remote_addr or ""
    return _question_page(
        "sheet.html",
        partial(check.attempt, questions[place - 1], lang=lang(), device=device),
        title=_title(check),
        name=name,
        place=place,
        numbers=[f"{question.number}{question.alternative}" for question in questions],
        checked=list(map(check.checks, questions)),
        tries=TRIES,
    )


def _title(check: SelfCheck) -> str:
    return frame.title(check.paper, Words(codes(lang())[0]))


def _question_page(
    page: str, attempt_at: Callable[[Progress], Attempt], **values: object
) -> ResponseReturnValue:
    form = request.form
    if "echo" in form:
        read_as, problem = attempt_at(Progress()).reading(form["echo"], form.get("text", ""))
        return jsonify(read_as=read_as, problem=problem)
    try:
        progress = msgspec.json.decode(form.get("progress", "{}"), type=Progress)
    except (msgspec.DecodeError, RecursionError):
        abort(400)
    typed = {name.removeprefix(FIELD): form[name] for name in form if name.startswith(FIELD)}
    changed = (label for label, text in typed.items() if text != progress.answers.get(label, ""))
    now = form.get("hint") or form.get("show") or form.get("check") or next(changed, "")
    if "hint" in form:
        progress = progress.hinting(form["hint"])
    elif "show" in form:
        progress = progress.showing(form["show"])
    elif "check" in form:
        progress = progress.answering(typed)
    attempt = attempt_at(progress)
    return render_template(
        page,
        text=attempt.text,
        steps=attempt.steps,
        in_order=attempt.in_order,
        helped=attempt.helped,
        finished=attempt.finished,
        progress=msgspec.json.encode(progress).decode(),
        typed=typed,
        now=now or (attempt.steps[-1].label if form else ""),
        **values,
    )
