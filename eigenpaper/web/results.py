"""The teacher's results: the class report, a second try, and progress over several papers."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking, progress
from eigenpaper.classroom.folders import reserved_folder
from eigenpaper.classroom.paper_folders import PaperFolder, papers_in
from eigenpaper.classroom.retrying import MOST_MARKS, retry
from eigenpaper.documents.progress import progress_body
from eigenpaper.documents.report import report_body
from eigenpaper.errors import UserError
from eigenpaper.gradebook.progress import Progress
from eigenpaper.gradebook.stamp import stamp_of
from eigenpaper.web.folders import download, folder_named, paper_page
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words, codes

pages = Blueprint("results", __name__)


@pages.get("/papers/<name>/report")
def report(name: str) -> str:
    folder, problem, remarks = folder_named(name), "", []
    try:
        remarks = marking.refresh_results(folder.path)
    except UserError as error:
        problem = error.in_browser
    book = marking.load(folder.path)
    work = book.classwork(book.in_trial)
    words = Words(codes(book.paper.lang)[-1])
    return paper_page(
        "report",
        folder,
        work=work,
        results={result.student: result for result in work.results},
        report=report_body(work, words),
        most_marks=MOST_MARKS,
        problem=problem,
        remarks=remarks,
    )


@pages.post("/papers/<name>/retry")
def second_try(name: str) -> ResponseReturnValue:
    folder = folder_named(name)
    most_marks = max(1, request.form.get("most_marks", MOST_MARKS, type=int))
    shared_sets = max(0, request.form.get("shared_sets", 0, type=int)) or None
    if not (made := _made_already(folder, most_marks, shared_sets)):
        with reserved_folder(folder.path.with_name(f"{name}-retry")) as out:
            retry(
                folder.path,
                out,
                banks=site().all_banks,
                blueprint=site().own_blueprints.get(folder.cover.blueprint),
                most_marks=most_marks,
                shared_sets=shared_sets,
            )
        made = out.name
    return redirect(url_for("papers.paper", name=made), 303)


def _made_already(folder: PaperFolder, most_marks: int, shared_sets: int | None) -> str:
    """Back and a second click lead to the same papers, unless a mark or a setting has changed."""
    book = marking.load(folder.path)
    wanted = stamp_of(book.paper), book.last_id, most_marks, shared_sets
    for name, other in papers_in(site().folder).items():
        made = other.parentage
        if made and (made.stamp, made.last_entry, made.most_marks, made.shared_sets) == wanted:
            return name
    return ""


@pages.get("/progress")
def class_progress() -> str:
    marked = {
        name: f for name, f in papers_in(site().folder).items() if f.marked and not f.in_trial
    }
    chosen, body, problem = request.args.getlist("paper"), None, ""
    if chosen:
        try:
            body = progress_body(_chosen_progress(), Words())
        except UserError as error:
            problem = error.in_browser
    return render_template(
        "teacher/progress.html",
        papers=dict(reversed(marked.items())),
        chosen=chosen,
        report=body,
        files=(progress.REPORT, progress.WORKBOOK),
        problem=problem,
    )


@pages.get("/progress/<file>")
def progress_file(file: str) -> Response:
    if file not in (progress.REPORT, progress.WORKBOOK):
        abort(404)
    return download(progress.file_of(_chosen_progress(), file), file)


def _chosen_progress() -> Progress:
    return progress.follow([folder_named(name).path for name in request.args.getlist("paper")])
