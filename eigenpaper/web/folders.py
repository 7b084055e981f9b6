"""What the teacher's pages about one paper share."""

from flask import abort, render_template

from eigenpaper.classroom.paper_folders import PaperFolder, papers_in
from eigenpaper.web.site import site


def folder_named(name: str) -> PaperFolder:
    """Looked up in a listing, as a file is, so that nothing typed ever becomes a path."""
    return papers_in(site().place).get(name) or abort(404)


def paper_page(page: str, folder: PaperFolder, /, **values: object) -> str:
    about = {"name": folder.path.name, "folder": folder, "cover": folder.cover, "current": page}
    return render_template(f"teacher/{page}.html", **about, **values)
