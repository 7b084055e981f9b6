"""The Flask application: its blueprints, its guards, and what every page may use."""

import mimetypes
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, render_template, request, send_from_directory
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from eigenpaper.errors import UserError, file_trouble
from eigenpaper.notation.build import halves
from eigenpaper.practice.languages import practice_phrase
from eigenpaper.templates import html
from eigenpaper.templates.templating import FONTS
from eigenpaper.web import (
    collecting,
    exporting,
    grid,
    guards,
    handing_in,
    language,
    lesson,
    making,
    marking,
    own_questions,
    papers,
    photographs,
    results,
    review,
    students,
)
from eigenpaper.web.site import Site, site
from eigenpaper.wording.words import codes

HOUR = 3600

_REASONS_FOR_TEACHER = {
    404: "There is no such page or file. If you renamed the paper's folder, open it from the list.",
    405: "This page cannot be opened by its address; open the paper from the list.",
    413: f"That is over {guards.TEACHER_BYTES // 10**6} MB; keep only the rows that you need.",
}


def create_app(served: Site) -> Flask:
    # Windows' registry may call these plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__, template_folder="pages")
    app.config.update(MAX_CONTENT_LENGTH=guards.STUDENT_BYTES, SEND_FILE_MAX_AGE_DEFAULT=HOUR)
    app.extensions["eigenpaper"] = served
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(blocks=html.blocks, spans=html.spans, halves=halves)
    app.before_request(guards.admit)
    app.before_request(language.switch)
    app.before_request(guards.refuse_help)
    app.after_request(guards.protect)
    app.after_request(language.remember)
    app.context_processor(_template_values)
    app.add_url_rule("/blocks.css", "blocks_css", _blocks_css)
    app.add_url_rule("/fonts/<name>", "font", _font)
    app.register_blueprint(students.pages)
    app.register_blueprint(lesson.pages)
    app.register_blueprint(handing_in.pages)
    for module in (
        papers,
        making,
        own_questions,
        collecting,
        exporting,
        marking,
        photographs,
        review,
        grid,
        results,
    ):
        app.register_blueprint(module.pages, url_prefix=guards.TEACHER)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(UserError, _user_error)
    app.register_error_handler(OSError, _file_error)
    return app


def _template_values() -> dict[str, Any]:
    lang = language.lang()
    return {
        "site": site(),
        "lang": lang,
        "code": codes(lang)[-1],
        "languages": language.choices(),
        "say": partial(practice_phrase, lang),
        "phrase": language.phrase,
        "here": _here,
        "shows_teachers_link": guards.at_this_computer() and not site().has_open_paper,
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


def _http_error(error: HTTPException) -> tuple[str, int]:
    status = error.code or 400
    return _error_page(status, _REASONS_FOR_TEACHER.get(status, ""))


def _user_error(error: UserError) -> tuple[str, int]:
    return _error_page(400, error.in_browser)


def _file_error(error: OSError) -> tuple[str, int]:
    return _error_page(409, file_trouble(error))


def _error_page(status: int, for_teacher: str) -> tuple[str, int]:
    """The teacher's reason is in English and may name a file, so students get a phrase instead."""
    if for_teacher and guards.for_teacher():
        return render_template("teacher/error.html", reason=for_teacher), status
    worded_status = status if status in (403, 404, 413) else 400
    reason = practice_phrase(language.lang(), f"errors.{worded_status}")
    return render_template("error.html", reason=reason), status
