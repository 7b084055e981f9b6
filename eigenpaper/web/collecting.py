"""The teacher's side of handing in online: open, watch, close and release."""

from dataclasses import dataclass

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom.collecting import Desk
from eigenpaper.gradebook.collecting import NAME
from eigenpaper.gradebook.entries import Seat
from eigenpaper.web.folders import download, folder_named, paper_page
from eigenpaper.web.papers import class_addresses
from eigenpaper.web.site import site

pages = Blueprint("collecting", __name__)


@dataclass(frozen=True)
class StudentRow:
    """One student in the teacher's list."""

    seat: Seat
    name: str
    may_type: bool
    has_handed_in: bool
    answered: int
    last_saved: str  # the time of day; empty until they start


def _rows(desk: Desk) -> list[StudentRow]:
    if not (collected := desk.collected):
        return []
    rows = []
    for seat in collected.collection.seats:
        answers = collected.answers_of(seat)
        if answers or desk.paper.students:  # most numbered seats are never used
            row = StudentRow(
                seat,
                name=answers.get(NAME, seat.name),
                may_type=collected.state_of(seat) == "open",
                has_handed_in=collected.own_states.get(seat.roll) == "handed in",
                answered=sum(bool(text) for label, text in answers.items() if label != NAME),
                last_saved=collected.last_saved.get(seat.roll, "").partition("T")[2][:5],
            )
            rows.append(row)
    return rows


@pages.get("/papers/<name>/online")
def online(name: str) -> str:
    folder = folder_named(name)
    desk = site().desks.of(folder.path)
    return paper_page("online", folder, desk=desk, rows=_rows(desk), addresses=class_addresses())


@pages.get("/papers/<name>/online/class")
def class_list(name: str) -> str:
    """The list alone, which the page fetches again every few seconds."""
    desk = site().desks.of(folder_named(name).path)
    return render_template("teacher/class_list.html", name=name, rows=_rows(desk))


@pages.post("/papers/<name>/online")
def switch(name: str) -> ResponseReturnValue:
    desk = site().desks.of(folder_named(name).path)
    action, roll = request.form["action"], request.form.get("roll", "")
    if action == "start":
        desk.start()
    elif action == "open":
        desk.switch("open", roll)
    elif action == "close":
        desk.switch("closed", roll)
    elif action == "release":
        desk.release()
    else:
        abort(400)
    site().desks.prefer(desk)
    return redirect(url_for(".online", name=name, _anchor="class" if roll else None), 303)


@pages.get("/papers/<name>/online/codes.pdf")
def code_slips(name: str) -> Response:
    return download(site().desks.of(folder_named(name).path).slips(), f"{name}-codes.pdf")


@pages.post("/solver")
def allow_solver() -> ResponseReturnValue:
    site().solver_allowed = request.form["solver"] == "on"
    return redirect(url_for("papers.index"), 303)
