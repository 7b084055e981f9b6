"""The page of one question, as practice, a printed sheet and a student's own problem all use it.

Its form carries the student's progress. A page that they may come back to is also kept in their
notebook, which a cookie names. The printed sheet and the own problem each have a notebook.
"""

import re
import secrets
from collections.abc import Callable, Hashable
from urllib.parse import urljoin

import msgspec
from flask import abort, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.web.site import site

FIELD = "answer "
COOKIE = "eigenpaper-notebook"
MOST_KEPT_BYTES = 20_000  # far more than any answers, and it bounds the memory that notebooks take

_NEARBY = re.compile(r"[0-9]+|\?[\w.~%+&=-]*", re.ASCII)  # another question, or another view


def question_page(
    template: str,
    attempt_at: Callable[[Progress], Attempt],
    kept_as: Hashable | None = None,
    **values: object,
) -> ResponseReturnValue:
    """`kept_as` names the page in the student's notebook. Without it, the page starts afresh."""
    form = request.form
    values["in_notebook"] = kept_as is not None
    if "echo" in form:
        read_as, problem = attempt_at(Progress()).reading(form["echo"], form.get("text", ""))
        return jsonify(read_as=read_as, problem=problem)
    owner = request.cookies.get(COOKIE, "")[:64] or secrets.token_urlsafe()
    if request.method == "POST":
        progress, part_in_hand = _progress_after_button()
    else:
        progress, part_in_hand = site().notebooks.read(owner, kept_as), ""
    if _NEARBY.fullmatch(form.get("go", "")):
        response = redirect(urljoin(request.base_url, form["go"]), 303)
    else:
        response = _render(template, attempt_at(progress), part_in_hand, values)
    if kept_as is not None and 0 < (request.content_length or 0) <= MOST_KEPT_BYTES:
        site().notebooks.write(owner, kept_as, progress)
        response.set_cookie(COOKIE, owner, path=_cookie_path(), httponly=True, samesite="Lax")
    return response


def start_new_notebook(response: Response) -> Response:
    """The next student at a shared computer must not be shown the last one's answers."""
    response.delete_cookie(COOKIE, path=_cookie_path())
    return response


def _cookie_path() -> str:
    """The first part of the address: /sheet or /own."""
    return "/" + request.path.split("/")[1]


def _progress_after_button() -> tuple[Progress, str]:
    """The progress once the form's button has done its work, and the part that it concerned."""
    form = request.form
    try:
        before = msgspec.json.decode(form.get("progress", "{}"), type=Progress)
    except (msgspec.DecodeError, RecursionError):
        abort(400)
    typed = {name.removeprefix(FIELD): form[name] for name in form if name.startswith(FIELD)}
    progress = before.drafting(typed)
    if label := form.get("hint"):
        return progress.hinting(label), label
    if label := form.get("show"):
        return progress.checking(label).showing(label), label
    # Without scripts, Enter presses a button that names no part.
    just_typed = (label for label in progress.drafts if typed.get(label) != before.typed(label))
    label = form.get("check") or next(just_typed, "") or next(iter(progress.drafts), "")
    if "check" in form:
        progress = progress.checking(label)
    return progress, label


def _render(
    template: str, attempt: Attempt, part_in_hand: str, values: dict[str, object]
) -> Response:
    page = render_template(
        template,
        attempt=attempt,
        progress=msgspec.json.encode(attempt.progress).decode(),
        part_in_hand=part_in_hand or (attempt.steps[-1].label if request.form else ""),
        asked_to_check="check" in request.form,
        **values,
    )
    return make_response(page)
