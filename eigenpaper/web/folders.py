"""What the teacher's pages share."""

import io

from flask import Response, abort, render_template, send_file
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom.paper_folders import PaperFolder, papers_in
from eigenpaper.errors import UserError
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Paper
from eigenpaper.web.site import site


def folder_named(name: str) -> PaperFolder:
    """The name is looked up in a listing, so that nothing typed ever becomes a path."""
    return papers_in(site().folder).get(name) or abort(404)


def paper_page(page: str, folder: PaperFolder, /, **values: object) -> str:
    about = {"name": folder.path.name, "folder": folder, "cover": folder.cover, "current": page}
    return render_template(f"teacher/{page}.html", **about, **values)


def can_own_a_script(paper: Paper, roll: str) -> bool:
    """Whether the roll is on the roster. A paper without a roster takes any roll."""
    if paper.students:
        return roll_key(roll) in {roll_key(student.roll) for student in paper.students}
    return bool(roll_key(roll))


def ticked_formats(form: MultiDict[str, str]) -> list[str]:
    if not (formats := form.getlist("formats")):
        raise UserError("No format is ticked; tick at least one, such as PDF.")
    return formats


def download(content: bytes, name: str) -> Response:
    """From memory, since Windows cannot replace a file while it is being sent."""
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name, max_age=0)
    response.headers["Cache-Control"] = "no-store"
    return response
