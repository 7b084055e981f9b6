"""The teacher's papers: the list, each one's files, and which of them students can check."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom.marking import refresh_results
from eigenpaper.classroom.paper_folders import Cover, PaperFolder, papers_in
from eigenpaper.classroom.printing import reprint
from eigenpaper.classroom.student_codes import issue_for_printing
from eigenpaper.errors import UserError
from eigenpaper.web import network
from eigenpaper.web.folders import download, folder_named, paper_page, ticked_formats
from eigenpaper.web.site import site

pages = Blueprint("papers", __name__)


@pages.get("/")
def index() -> str:
    return render_template(
        "teacher/index.html",
        papers=[
            (name, folder, _cover(folder)) for name, folder in papers_in(site().folder).items()
        ],
        addresses=class_addresses(),
    )


def class_addresses() -> dict[str, str]:
    """Each address that phones can open, with its QR code."""
    port = int(request.environ["SERVER_PORT"])
    addresses = network.class_addresses(port) if site().lan else []
    return {address: network.qr_image(address) for address in addresses}


def _cover(folder: PaperFolder) -> Cover | None:
    """One damaged paper must not hide the rest. Its own page says what is wrong."""
    try:
        return folder.cover
    except UserError:
        return None


@pages.get("/papers/<name>")
def paper(name: str) -> str:
    summary = site().roster_summaries.get(name)
    return paper_page("paper", folder_named(name), kept=None, roster_summary=summary)


@pages.post("/papers/<name>")
def print_again(name: str) -> str:
    folder, form = folder_named(name), request.form
    formats = ticked_formats(form)
    if "codes" in form:
        issue_for_printing(folder.path)
    kept = reprint(
        folder.path,
        formats,
        form.get("language"),
        practice="practice" in form,
        answer_sheets="answer_sheets" in form,
    )
    return paper_page("paper", folder, kept=[path.name for path in kept])


@pages.post("/papers/<name>/share")
def share(name: str) -> ResponseReturnValue:
    folder, mode = folder_named(name), request.form["share"]
    if mode in ("check", "solutions"):
        site().share(folder.path, solutions=mode == "solutions")
    elif site().shares(folder.path):
        site().share(None)
    return redirect(url_for(".paper", name=name, _anchor="share"), 303)


@pages.get("/papers/<name>/files/<part>.zip")
def archive(name: str, part: str) -> Response:
    folder = _up_to_date(name, part)
    if not folder.files(part):
        abort(404)
    return download(folder.zipped(part), f"{name}-{part}.zip")


@pages.get("/papers/<name>/files/<part>/<path:file>")
def one_file(name: str, part: str, file: str) -> Response:
    path = _up_to_date(name, part).files(part).get(file) or abort(404)
    return download(path.read_bytes(), path.name)


def _up_to_date(name: str, part: str) -> PaperFolder:
    folder = folder_named(name)
    if part == "results":
        refresh_results(folder.path)
    return folder
