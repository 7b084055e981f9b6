"""What the teacher's pages share."""

import io

from flask import Response, abort, render_template, send_file

from eigenpaper.classroom.paper_folders import PaperFolder, papers_in
from eigenpaper.web.site import site


def folder_named(name: str) -> PaperFolder:
    """Looked up in a listing, as a file is, so that nothing typed ever becomes a path."""
    return papers_in(site().place).get(name) or abort(404)


def paper_page(page: str, folder: PaperFolder, /, **values: object) -> str:
    about = {"name": folder.path.name, "folder": folder, "cover": folder.cover, "current": page}
    return render_template(f"teacher/{page}.html", **about, **values)


def download(content: bytes, name: str) -> Response:
    """From memory, since Windows cannot replace a file while it is being sent."""
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name, max_age=0)
    response.headers["Cache-Control"] = "no-store"
    return response
