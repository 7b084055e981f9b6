"""The teacher's uploads: answers or marks, the list of what has come in, and Undo."""

import os
from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import marking
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.documents.notes import described
from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import entries_of
from eigenpaper.gradebook.entries import Assignment, Collection, Import, Regrade, undone
from eigenpaper.intake.choices import typed_choices
from eigenpaper.intake.columns import KINDS
from eigenpaper.intake.imports import ImportOptions
from eigenpaper.intake.refusals import DoubtfulFile
from eigenpaper.intake.responses import Upload
from eigenpaper.web.folders import folder_named, paper_page
from eigenpaper.web.site import site

pages = Blueprint("marking", __name__)

PDF = "application/pdf"
NOT_A_SPREADSHEET = (
    "This page takes spreadsheets. Upload pictures and PDFs of answer sheets under Photographs."
)


@pages.get("/papers/<name>/responses")
def responses(name: str) -> str:
    return _page(folder_named(name))


@pages.post("/papers/<name>/responses")
def upload(name: str) -> ResponseReturnValue:
    folder, form = folder_named(name), request.form
    chosen = request.files.getlist("responses")
    uploads = [Upload(file.filename, file.read()) for file in chosen if file.filename]
    if not uploads:
        return _page(folder, problem="No file was chosen; choose the file first."), 400
    if any(file.mimetype.startswith("image/") or file.mimetype == PDF for file in chosen):
        return _page(folder, problem=NOT_A_SPREADSHEET), 400
    named = (f"{kind}={form[kind]}" for kind in KINDS if form.get(kind, "").strip())
    try:
        columns = typed_choices([*named, *form.get("parts", "").split(",")])
    except UserError as error:
        return _page(folder, problem=error.in_browser), 400
    options = ImportOptions(
        marks=form.get("holds") == "marks", fresh="fresh" in form, columns=columns
    )
    return _mark(folder, uploads, options)


@pages.post("/papers/<name>/confirm")
def confirm(name: str) -> ResponseReturnValue:
    """The teacher's answer to a refusal: take the same files as marks, or as they are."""
    folder = folder_named(name)
    if not (refused := site().refused_uploads.get(request.form["upload"])):
        return _page(folder, problem="That upload is no longer here; choose the file again."), 400
    uploads, options = refused
    if "as_marks" in request.form:
        return _mark(folder, uploads, replace(options, marks=True))
    return _mark(folder, uploads, replace(options, replace=True))


@pages.post("/papers/<name>/undo")
def undo(name: str) -> ResponseReturnValue:
    return _mark(folder_named(name), undo=request.form["entry"])


@pages.post("/papers/<name>/regrade")
def regrade(name: str) -> ResponseReturnValue:
    return _mark(folder_named(name), regrade=True)


def _mark(
    folder: PaperFolder,
    uploads: Sequence[Upload] = (),
    options: ImportOptions | None = None,
    undo: str = "",
    regrade: bool = False,
) -> ResponseReturnValue:
    options = options or ImportOptions()
    try:
        run = marking.mark(folder.path, uploads, options, undo=undo, regrade=regrade)
    except DoubtfulFile as doubt:
        # A browser forgets a chosen file, so the last one waits here for the teacher's answer.
        token = os.urandom(8).hex()
        site().refused_uploads = {token: (uploads, options)}
        return _page(folder, problem=doubt.in_browser, refused=(token, doubt.like_marks)), 400
    except UserError as error:
        return _page(folder, problem=error.in_browser), 400
    return _page(folder, run=run)


def _page(
    folder: PaperFolder,
    run: marking.Run | None = None,
    problem: str = "",
    refused: tuple[str, bool] | None = None,
) -> str:
    entries = entries_of(folder.path)
    listed = (
        e for e in reversed(entries) if isinstance(e, Import | Collection | Assignment | Regrade)
    )
    return paper_page(
        "responses",
        folder,
        run=run,
        problem=problem,
        refused=refused,
        history=[(type(entry).__name__, entry, list(described(entry.changes))) for entry in listed],
        undone=undone(entries),
    )
