"""A student's own paper: open it by its code, save the answers, hand in, and see the marks.

Every page works without scripts. With them, `static/hand_in.js` sends the same form as it is typed.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from flask import (
    Blueprint,
    Response,
    abort,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from eigenpaper.classroom.collecting import Desk
from eigenpaper.documents import frame
from eigenpaper.documents.slips import slips
from eigenpaper.gradebook.collecting import NAME
from eigenpaper.gradebook.entries import Seat
from eigenpaper.gradebook.rolls import MAX_LENGTH
from eigenpaper.gradebook.scoring import LONGEST_SHOWN
from eigenpaper.intake.responses import clean_text
from eigenpaper.paper import Set
from eigenpaper.practice.attempt import Attempt
from eigenpaper.web.language import lang, phrase
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words, codes

pages = Blueprint("handing_in", __name__, url_prefix="/paper")

COOKIE = "eigenpaper-ticket"
LONGEST_VALUE = 1000


@dataclass(frozen=True)
class Candidate:
    """The student whose browser is asking."""

    desk: Desk
    seat: Seat
    whose: str  # tells their pages from those of another student who has used this browser

    @cached_property
    def set(self) -> Set:
        return self.desk.set_of(self.seat)

    @cached_property
    def limits(self) -> dict[str, int]:
        """By label, all that they may fill in, and the most characters that each takes."""
        parts = {
            p.label: LONGEST_SHOWN if p.written else LONGEST_VALUE for _, p in self.set.parts()
        }
        return parts if self.desk.paper.students else {NAME: MAX_LENGTH, **parts}

    @property
    def title(self) -> str:
        return frame.title(self.desk.paper, Words(codes(lang())[0]))

    def readings(self, answers: Mapping[str, str]) -> dict[str, tuple[str, str]]:
        """By label: how each typed value is read, or else why it cannot be. Nothing is judged."""
        return {
            part.label: Attempt(question, lang=lang()).reading(part.label, answers[part.label])
            for question, part in self.set.parts()
            if answers.get(part.label) and (part.typed_kind or part.multiple)
        }


def _candidate() -> Candidate:
    """Whoever has no ticket, or sends another student's page, is asked for their code."""
    ticket = request.cookies.get(COOKIE, "")
    whose = sha256(ticket.encode()).hexdigest()[:16]
    holder = site().desks.holder_of(ticket)
    if request.method == "POST" and (not holder or request.form.get("whose") != whose):
        abort(make_response(_code_page("left"), 403))
    if not holder:
        abort(make_response(_code_page()))
    return Candidate(*holder, whose)


def _code_page(problem: str = "") -> str:
    return render_template("code.html", problem=problem and phrase(f"online.door.{problem}"))


@pages.after_request
def _never_cached(response: Response) -> Response:
    """So that Back shows nothing to the next student at a shared computer."""
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.post("/open")
def open_by_code() -> ResponseReturnValue:
    device = request.remote_addr or ""
    if not site().wrong_codes.take_try(device):
        return _code_page("wait"), 429
    ticket = site().desks.ticket_for(request.form["code"][:100])
    if not ticket:
        return _code_page("unknown"), 404
    site().wrong_codes.give_back(device)
    response = redirect(url_for(".paper"), 303)
    response.set_cookie(COOKIE, ticket, path="/paper", httponly=True, samesite="Lax")
    return response


@pages.post("/leave")
def leave() -> ResponseReturnValue:
    response = redirect("/", 303)
    response.delete_cookie(COOKIE, path="/paper")
    return response


@pages.get("")
def paper() -> str:
    return _paper_page(_candidate(), refused={})


@pages.post("")
def save_and_go_on() -> ResponseReturnValue:
    candidate = _candidate()
    changes = _changes(candidate)
    _, saved = candidate.desk.save(candidate.seat, changes)
    if refused := {label: text for label, text in changes.items() if saved.get(label, "") != text}:
        return _paper_page(candidate, refused), 409
    if "leave" in request.form:
        return leave()
    if "finish" in request.form:
        return redirect(url_for(".confirm_hand_in"), 303)
    return redirect(url_for(".paper", _anchor=request.form.get("save") or None), 303)


@pages.post("/save")
def save() -> Response:
    """For the script. The reply holds every saved answer, as another device may change one."""
    candidate = _candidate()
    changes = _changes(candidate)
    state, saved = candidate.desk.save(candidate.seat, changes)
    return jsonify(
        open=state == "open",
        saved=saved,
        taken=[label for label, text in changes.items() if saved.get(label, "") == text],
        readings=candidate.readings(changes),
    )


def _changes(candidate: Candidate) -> dict[str, str]:
    """Only what was changed on this page, so that an old page cannot undo newer work."""
    form = request.form
    page, turn = form.get("page", ""), form.get("turn", 0, type=int)
    last_page, last_turn = site().last_turns.get(candidate.whose, ("", 0))
    if page == last_page and turn < last_turn:  # the network held it up, and a later one has come
        abort(409)
    site().last_turns[candidate.whose] = page, turn

    def tidied(text: str) -> str:
        return clean_text(text.replace("\r\n", "\n")).strip()

    changes = {}
    for label, limit in candidate.limits.items():
        if (typed := form.get(f"answer {label}")) is None:
            continue
        if len(text := tidied(typed)) > limit:
            abort(413)
        if (was := form.get(f"was {label}")) is None or text != tidied(was):
            changes[label] = text
    return changes


def _paper_page(candidate: Candidate, refused: Mapping[str, str]) -> str:
    state, saved = candidate.desk.script_of(candidate.seat)
    if state == "released":
        work = candidate.desk.classwork()
        result = work.result_of(candidate.seat.roll)
        slip = slips(work, [result], lang()).booklets[0].blocks if result else ()
        return render_template("marks.html", candidate=candidate, slip=slip, refused=refused)
    # These attempts are given no answers, so they can hold no verdict.
    questions = [
        Attempt(question, lang=lang(), in_order=False, helped=False)
        for question in candidate.set.questions
    ]
    return render_template(
        "paper.html",
        candidate=candidate,
        state=state,
        questions=questions,
        saved=saved,
        readings=candidate.readings(saved),
        refused=refused,
        page=os.urandom(6).hex(),
    )


@pages.get("/hand-in")
def confirm_hand_in() -> ResponseReturnValue:
    candidate = _candidate()
    state, saved = candidate.desk.script_of(candidate.seat)
    if state != "open":
        return redirect(url_for(".paper"), 303)
    needed = candidate.set.counted({label: 1 for label, text in saved.items() if text})
    return render_template(
        "hand_in.html",
        candidate=candidate,
        blank=[part.label for part in needed if not saved.get(part.label)],
        unread=[label for label, (_, problem) in candidate.readings(saved).items() if problem],
    )


@pages.post("/hand-in")
def hand_in() -> ResponseReturnValue:
    candidate = _candidate()
    candidate.desk.hand_in(candidate.seat)
    return redirect(url_for(".paper"), 303)
