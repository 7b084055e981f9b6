"""The teacher's exports: the script for a Google Form, and the questions for Moodle."""

from flask import Blueprint, Response

from eigenpaper.classroom.exporting import export
from eigenpaper.exports import moodle
from eigenpaper.paper import read_paper
from eigenpaper.web.folders import download, folder_named, paper_page

pages = Blueprint("exporting", __name__)


@pages.get("/papers/<name>/export")
def exports(name: str) -> str:
    folder = folder_named(name)
    return paper_page(
        "exports",
        folder,
        form=export(folder.path, "google-form"),
        moodle_steps=moodle.STEPS,
        moodle_remarks=list(moodle.remarks(read_paper(folder.path))),
    )


@pages.get("/papers/<name>/export/moodle.xml")
def moodle_file(name: str) -> Response:
    return download(export(folder_named(name).path, "moodle").content, f"{name}-moodle.xml")
