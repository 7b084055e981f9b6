"""The students' pages: practice, a problem of their own, and their printed sheet."""

from functools import lru_cache, partial
from typing import Any

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.documents import frame
from eigenpaper.errors import UnusableProblem, UserError
from eigenpaper.generator.papers import fresh_seed
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Question
from eigenpaper.practice.attempt import Attempt
from eigenpaper.practice.course import LEVELS, TOPICS, Course, Draw
from eigenpaper.practice.languages import practice_phrase
from eigenpaper.practice.own_problem import MOST_CHARACTERS, MOST_ROWS, OwnProblem
from eigenpaper.practice.self_check import TRIES, SelfCheck
from eigenpaper.question_bank import load_bank
from eigenpaper.web.language import lang
from eigenpaper.web.question_page import question_page, start_new_notebook
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words, codes

pages = Blueprint("students", __name__)

ROLL_COOKIE = "eigenpaper-sheet"  # the roll that last opened a sheet in this browser


@pages.get("/")
def home(unknown: str | None = None) -> str:
    offered = {entry.topic for entry in site().withheld.open_entries(load_bank())}
    sheet = site().self_check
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
        chosen: dict[str, Any] = {"topic": topic, "level": level, "divisor": divisor}
        return redirect(url_for(".practice", **chosen, seed=fresh_seed()))
    course = Course(seed, () if topic == "all" else (topic,), level, divisor, site().withheld)
    shown = {"topic": topic, "level": level, "number": number}
    if "id" in request.form:  # the question in hand stays, whatever the teacher has opened since
        draw = Draw(request.form["id"], request.form.get("retry", 0, int))
        question = _cached_question(course, number, draw)
        if question is None:
            return render_template("withdrawn.html", **shown), 403
    else:
        draw, question = _cached_draw(course, number)
    attempt = partial(Attempt, question, lang=lang())
    return question_page("practice.html", attempt, draw=draw, drawn_level=question.level, **shown)


@lru_cache(maxsize=512)
def _cached_draw(course: Course, number: int) -> tuple[Draw, Question]:
    return course.draw(load_bank(), number)


@lru_cache(maxsize=512)
def _cached_question(course: Course, number: int, draw: Draw) -> Question | None:
    return course.question_of(load_bank(), number, draw)


@pages.route("/own", methods=["GET", "POST"])
def own() -> ResponseReturnValue:
    if site().hides_solutions:  # it would work any question of the paper
        return render_template("own_closed.html"), 403
    query = request.args
    view, rows = query.get("view"), query.get("rows", "")
    form = partial(render_template, "own.html", rows=MOST_ROWS, characters=MOST_CHARACTERS)
    if "rows" not in query:  # they have come from the first page
        return start_new_notebook(make_response(form(problem="")))
    if view not in ("check", "working"):
        return form(problem="")
    own_problem = _cached_problem(
        rows, query.get("given") == "matrix", query.get("divisor", "n"), "scale" in query
    )
    try:
        if view == "working":
            return render_template("own_working.html", working=own_problem.working(lang()))
        attempt = partial(own_problem.attempt, lang=lang())
        return question_page("own_check.html", attempt, kept_as=own_problem)
    except UserError as error:
        return form(problem=_reason(error)), 400


@lru_cache(maxsize=128)
def _cached_problem(rows: str, is_matrix: bool, divisor: str, standardize: bool) -> OwnProblem:
    return OwnProblem(rows, is_matrix, divisor, standardize)


def _reason(error: UserError) -> str:
    """In the page's language if it has been worded for students, and otherwise in English."""
    if isinstance(error, UnusableProblem):
        return practice_phrase(lang(), f"own.reasons.{error.reason}", **error.details)
    return error.in_browser


@pages.get("/sheet")
def find_sheet() -> ResponseReturnValue:
    check, which = site().self_check or abort(404), request.args.get("which", "")
    if not (set_ := check.find(which)):
        return home(unknown=which), 404
    places = (n for n, question in enumerate(set_.questions, 1) if check.checks(question))
    response = redirect(url_for(".sheet", name=set_.name, place=next(places, 1)))
    # A set's name does not say who has come, so only the same roll keeps the last answers.
    student = check.student_with(which)
    roll = roll_key(student.roll) if student else ""
    if not roll or roll != request.cookies.get(ROLL_COOKIE):
        start_new_notebook(response)
    response.set_cookie(ROLL_COOKIE, roll, httponly=True, samesite="Lax")
    return response


@pages.post("/sheet/leave")
def leave_sheet() -> ResponseReturnValue:
    return start_new_notebook(redirect(url_for(".home"), 303))


@pages.route("/sheet/<name>/<int:place>", methods=["GET", "POST"])
def sheet(name: str, place: int) -> ResponseReturnValue:
    check = site().self_check or abort(404)
    questions = next((set_.questions for set_ in check.paper.sets if set_.name == name), ())
    if not 1 <= place <= len(questions):
        abort(404)
    question, device = questions[place - 1], request.remote_addr or ""
    return question_page(
        "sheet.html",
        partial(check.attempt, question, lang=lang(), device=device),
        kept_as=(name, place, question.id, repr(question.givens)),
        title=_title(check),
        name=name,
        place=place,
        numbers=[f"{question.number}{question.alternative}" for question in questions],
        checked=list(map(check.checks, questions)),
        tries=TRIES,
    )


def _title(check: SelfCheck) -> str:
    return frame.title(check.paper, Words(codes(lang())[0]))
