"""The teacher's marking: upload responses, settle the review list, and read the report."""

from collections.abc import Iterator, Sequence

import msgspec
from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking
from eigenpaper.classroom.folders import free_folder
from eigenpaper.classroom.marking import Decision, ReviewItem
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.classroom.retrying import retry
from eigenpaper.errors import UserError
from eigenpaper.web.folders import folder_named, paper_page
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words

pages = Blueprint("marking", __name__)

AT_A_TIME = 100  # items on a review page


@pages.get("/papers/<name>/responses")
def responses(name: str) -> str:
    return _responses_page(folder_named(name))


@pages.post("/papers/<name>/responses")
def upload(name: str) -> ResponseReturnValue:
    folder, file = folder_named(name), request.files.get("responses")
    try:
        if not file or not file.filename:
            raise UserError("No file was chosen; choose the file of responses first.")
        sent = marking.Upload(file.filename, file.read())
        run = marking.mark(folder.path, sent, fresh="fresh" in request.form)
    except UserError as error:
        return _responses_page(folder, problem=str(error)), 400
    return _responses_page(folder, run)


def _responses_page(folder: PaperFolder, run: marking.Run | None = None, problem: str = "") -> str:
    notes = [*run.remarks, *marking.notes(run.work, Words())] if run else []
    return paper_page("responses", folder, run=run, notes=notes, problem=problem)


@pages.get("/papers/<name>/review")
def review(name: str) -> ResponseReturnValue:
    return _review_page(folder_named(name))


@pages.post("/papers/<name>/review")
def settle(name: str) -> ResponseReturnValue:
    folder, decisions = folder_named(name), list(_decisions())
    try:
        marking.save_decisions(folder.path, decisions)
        marking.mark(folder.path)
    except UserError as error:
        return _review_page(folder, str(error)), 400
    roll = request.args.get("roll")
    return redirect(url_for(".review", name=name, roll=roll, saved=len(decisions)), 303)


def _review_page(folder: PaperFolder, problem: str = "") -> str:
    """What waits for a person or, given a roll, every part of that script."""
    items = list(marking.review_items(marking.load(folder.path))) if folder.marked else []
    roll = request.args.get("roll")
    chosen: Sequence[ReviewItem] = [item for item in items if item.roll == roll]
    if roll is None:
        order = {label: n for n, label in enumerate(dict.fromkeys(i.label for i in items))}
        chosen = sorted((i for i in items if i.pending), key=lambda item: order[item.label])
    elif not chosen:
        abort(404)
    return paper_page(
        "review",
        folder,
        items={_seen(item): item for item in chosen[: None if roll else AT_A_TIME]},
        count=len(chosen),
        roll=roll,
        typed=request.form,
        problem=problem,
    )


def _seen(item: ReviewItem) -> str:
    """The name of an item's field: all that the teacher was looking at, and its value then."""
    was = "" if item.pending else item.ruling
    return msgspec.json.encode((item.roll, item.label, item.set, item.answer, was)).decode()


def _decisions() -> Iterator[Decision]:
    """Only the fields that were changed, so that an old page undoes nothing."""
    for seen, value in request.form.items():
        try:
            roll, label, set_, answer, was = msgspec.json.decode(
                seen, type=tuple[str, str, str, str, str]
            )
        except msgspec.DecodeError:
            abort(400)
        if value.strip() != was:
            yield Decision(roll, label, set_, answer, value)


@pages.get("/papers/<name>/report")
def report(name: str) -> str:
    folder = folder_named(name)
    work = marking.load(folder.path) if folder.marked else None
    blocks = marking.report(work).booklets[0].blocks[1:] if work else ()  # less its masthead
    return paper_page("report", folder, work=work, report=blocks)


@pages.post("/papers/<name>/retry")
def second_try(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    out = free_folder(folder.path.with_name(f"{name}-retry"))
    own = site().own_blueprints.get(folder.cover.blueprint)
    retry(folder.path, out, banks=site().banks, blueprint=own)
    return redirect(url_for("papers.paper", name=out.name), 303)
