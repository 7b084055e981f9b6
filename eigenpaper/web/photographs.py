"""The teacher's pages for photographed answer sheets: the upload, and the review by picture."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking, scanning
from eigenpaper.classroom.answer_sheets import print_answer_sheets
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Assignment, Confirmation
from eigenpaper.gradebook.picture_review import corrected_text, credited, to_confirm
from eigenpaper.gradebook.pile import Pile, fields_by_part
from eigenpaper.gradebook.plan_file import plan_file
from eigenpaper.paper import parts_of, read_paper
from eigenpaper.web import uploads
from eigenpaper.web.folders import can_own_a_script, folder_named, paper_page

pages = Blueprint("photographs", __name__)

MOST_CROPS = 60  # on a screen; photographs.js leaves out those that the window has no room for


@pages.get("/papers/<name>/photographs")
def photographs(name: str) -> str:
    return _overview(folder_named(name))


@pages.post("/papers/<name>/photographs")
def upload(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    request.max_content_length, request.max_form_parts = uploads.MOST_BYTES, uploads.MOST_FILES
    files = [file for file in request.files.getlist("photographs") if file.filename]
    if not files:
        return _overview(folder, "No file was chosen; choose the photographs first."), 400
    if (running := uploads.by_paper().get(name)) and not running.finished:
        raise UserError("A pile is still being read; wait for it to end, and upload these again.")
    started = uploads.PileUpload()
    started.start(folder.path, files)
    uploads.by_paper()[name] = started
    return redirect(url_for(".reading", name=name), 303)


@pages.get("/papers/<name>/photographs/reading")
def reading(name: str) -> ResponseReturnValue:
    folder, running = folder_named(name), uploads.by_paper().get(name)
    if not running:
        return redirect(url_for(".photographs", name=name), 303)
    if running.finished:
        return _overview(folder, running.problem, running.messages)
    return _page("reading", folder, running=running), {"Refresh": "1"}


@pages.post("/papers/<name>/photographs/print")
def print_sheets(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    paper = read_paper(folder.path)
    print_answer_sheets(paper, folder.path, paper.lang)
    return redirect(url_for(".photographs", name=name), 303)


@pages.route("/papers/<name>/photographs/check", methods=["GET", "POST"])
def check(name: str) -> ResponseReturnValue:
    """One screen of what waits for a person. With `skim`, of what was credited without one."""
    folder, skim = folder_named(name), "skim" in request.args

    def screen(problem: str) -> str:
        work = _work(marking.load(folder.path))
        answers = credited(work) if skim else to_confirm(work)
        if not answers:
            return _overview(folder)
        crops_so_far = list(accumulate(len(answer.fields) for answer in answers))
        fitting = bisect_right(crops_so_far, MOST_CROPS)
        shown = answers[: max(1, fitting)]
        if problem:  # show only those that were sent, since a small window holds fewer
            sent = {input_name.rpartition("|")[0] for input_name in request.form}
            shown = [a for a in shown if f"{a.page.id}|{a.fields[0].id}" in sent] or shown
        left = crops_so_far[-1]
        return _page("check", folder, answers=shown, left=left, skim=skim, problem=problem)

    return _confirming(folder, screen)


@pages.route("/papers/<name>/photographs/pages/<page_id>", methods=["GET", "POST"])
def whole_page(name: str, page_id: str) -> ResponseReturnValue:
    folder = folder_named(name)

    def screen(problem: str) -> str:
        work = _work(marking.load(folder.path))
        pile = _pile(work)
        page = pile.pages.get(page_id) or abort(404)
        fields = fields_by_part(page)
        parts = [(p.label, fields[p.label]) for p in parts_of(work.paper) if p.label in fields]
        roll = pile.roll_of(page) or ""
        return _page(
            "sheet", folder, work=work, sheet=page, roll=roll, parts=parts, problem=problem
        )

    return _confirming(folder, screen)


@pages.get("/papers/<name>/photographs/pictures/<page_id>.jpg")
def picture(name: str, page_id: str) -> Response:
    path = scanning.page_picture(folder_named(name).path, page_id)
    if not page_id.replace("-", "").isalnum() or not path.is_file():
        abort(404)
    # A page is named for its content, so a copy in the browser is never out of date.
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(path.read_bytes(), mimetype="image/jpeg", headers=headers)


@pages.post("/papers/<name>/photographs/assign")
def assign(name: str) -> ResponseReturnValue:
    """A roll for each page, or a tick to leave it out. A missing page is ticked as blank."""
    folder, form = folder_named(name), request.form
    try:
        with marking.editing(folder.path) as book:
            pile = _pile(_work(book))
            named = {page.id: page.scanned.file for page in pile.pages.values()}
            named |= {
                lost.id: f"Page {lost.number + 1} of roll {lost.roll}" for lost in pile.missing
            }
            for id_, typed in named.items():
                is_left_out = f"out {id_}" in form
                roll = "" if is_left_out else form.get(f"roll {id_}", "").strip()
                if roll and not can_own_a_script(book.paper, roll):
                    raise UserError(
                        f'There is no student with the roll "{roll[:20]}"; correct the roll.'
                    )
                if roll or is_left_out:
                    entry = Assignment(row=id_, typed=typed, roll=roll, trial=book.in_trial)
                    book.add_with_changes(entry)
    except UserError as error:
        return _overview(folder, error.in_browser), 400
    return redirect(url_for(".photographs", name=name), 303)


def _confirming(folder: PaperFolder, screen: Callable[[str], str]) -> ResponseReturnValue:
    """Show a screen of fields, or save the one that comes back. `screen` is given any problem."""
    if request.method == "GET":
        return screen("")
    try:
        with marking.editing(folder.path) as book:
            if confirmed := _confirmed(_pile(_work(book))):
                book.add(Confirmation(pages=confirmed, trial=book.in_trial))
    except UserError as error:
        return screen(error.in_browser), 400
    return redirect(request.full_path, 303)


def _confirmed(pile: Pile) -> dict[str, dict[str, str]]:
    """Each input is named for its page, its field, and the text that it was shown with.

    An old screen that is sent again must not undo a correction, so an input that was not changed
    counts only for a field that nobody has confirmed.
    """
    confirmed: dict[str, dict[str, str]] = {}
    for name, typed in request.form.items():
        page_id, _, rest = name.partition("|")
        field_id, _, shown = rest.partition("|")
        if not (page := pile.pages.get(page_id)):
            continue
        field = next((f for f in page.printed.fields if f.id == field_id), None)
        if field and (typed != shown or field_id not in page.confirmed):
            confirmed.setdefault(page_id, {})[field_id] = corrected_text(field, typed)
    return confirmed


def _work(book: Gradebook) -> Classwork:
    return book.classwork(book.in_trial)


def _pile(work: Classwork) -> Pile:
    if not work.pile:
        raise UserError("No photographs count for this paper now; upload them first.")
    return work.pile


def _overview(folder: PaperFolder, problem: str = "", messages: Sequence[str] = ()) -> str:
    work = _work(marking.load(folder.path))
    return _page(
        "photographs",
        folder,
        work=work,
        printed=plan_file(folder.path).exists(),
        waiting=sum(len(answer.fields) for answer in to_confirm(work)),
        most_bytes=uploads.MOST_BYTES,
        problem=problem,
        messages=messages,
    )


def _page(page: str, folder: PaperFolder, **values: object) -> str:
    return paper_page(f"photographs/{page}", folder, **values)
