"""The Flask application: its blueprints, its guards, and what every page may use."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, render_template, request, send_from_directory
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from eigenpaper.classroom.practice import said
from eigenpaper.errors import UserError
from eigenpaper.notation.build import halves
from eigenpaper.templates.sheets.bilingual import codes
from eigenpaper.templates.writers import html
from eigenpaper.templates.writers.templating import FONTS
from eigenpaper.web import guards, language, making, marking, papers, students
from eigenpaper.web.site import Site, site

HOUR = 3600


def create_app(served: Site) -> Flask:
    app = Flask(__name__, template_folder="pages")
    app.config.update(MAX_CONTENT_LENGTH=guards.STUDENT_BYTES, SEND_FILE_MAX_AGE_DEFAULT=HOUR)
    app.extensions["eigenpaper"] = served
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(blocks=html.blocks, spans=html.spans, halves=halves)
    app.before_request(guards.admit)
    app.after_request(guards.protect)
    app.after_request(language.remember)
    app.context_processor(_for_every_page)
    app.add_url_rule("/blocks.css", "blocks_css", _blocks_css)
    app.add_url_rule("/fonts/<name>", "font", _font)
    app.register_blueprint(students.pages)
    for teacher in (papers, making, marking):
        app.register_blueprint(teacher.pages, url_prefix="/teacher")
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(UserError, _mendable)
    app.register_error_handler(OSError, _unusable)
    return app


def _for_every_page() -> dict[str, Any]:
    lang = language.lang()
    return {
        "site": site(),
        "lang": lang,
        "code": codes(lang)[-1],
        "languages": language.choices(),
        "say": partial(said, lang),
        "here": _here,
        "local": guards.at_this_computer(),
    }


def _here(**changes: object) -> str:
    """This page's address with some of its query changed."""
    return f"?{urlencode({**request.args.to_dict(), **changes})}"


def _blocks_css() -> Response:
    response = Response(html.stylesheet(), mimetype="text/css")
    response.cache_control.max_age = HOUR
    return response


def _font(name: str) -> Response:
    return send_from_directory(FONTS, name)


def _refused(error: HTTPException) -> tuple[str, int]:
    status = error.code or 400
    if status == 413 and request.path.startswith("/teacher"):
        most = guards.TEACHER_BYTES // 10**6
        return _problem(f"That is over {most} MB; keep only the rows that you need.", status)
    reason = said(language.lang(), f"errors.{status if status in (403, 404, 413) else 400}")
    return render_template("error.html", reason=reason, detail=""), status


def _mendable(error: UserError) -> tuple[str, int]:
    return _problem(str(error), 400)


def _unusable(error: OSError) -> tuple[str, int]:
    if error.filename is None or not request.path.startswith("/teacher"):
        raise error
    return _problem(f"Cannot use {error.filename} ({error.strerror}); close it if it is open.", 409)


def _problem(detail: str, status: int) -> tuple[str, int]:
    page = "teacher/error.html" if request.path.startswith("/teacher") else "error.html"
    return render_template(page, reason="", detail=detail), status
