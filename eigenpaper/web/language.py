"""The language of a student's page: the one just chosen, or remembered, or else the teacher's."""

from functools import cache
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug.wrappers import Response

from eigenpaper.documents.bilingual import in_each_language
from eigenpaper.web.site import site
from eigenpaper.wording.words import BOTH, Words, languages

COOKIE = "eigenpaper-lang"


@cache
def choices() -> dict[str, str]:
    """Each language is named in itself, so that its reader finds it from any other."""
    names = {code: Words(code).text("language.own_name") for code in languages()}
    if names.keys() >= set(BOTH):
        names["both"] = " + ".join(names[code] for code in BOTH)
    return names


def lang() -> str:
    asked = (request.args.get("lang"), request.cookies.get(COOKIE))
    return next((code for code in asked if code and code in choices()), site().lang)


def phrase(key: str, /, **values: object) -> str:
    """Any phrase, in the page's language or in both of them."""
    return in_each_language(lang(), key, **values)


def switch() -> Response | None:
    """Save the language that was just chosen, and go on to an address that names none.

    If the address named it, Back to that page would undo a later choice.
    """
    query = request.args.to_dict()
    chosen = query.pop("switch", "")
    if chosen not in choices():
        return None
    query.pop("lang", None)
    address = f"{request.base_url}?{urlencode(query)}".removesuffix("?")
    return _with_cookie(chosen, redirect(address, 307))  # 307 sends a form's work again


def remember(response: Response) -> Response:
    """A link that names a language sets it for a student who has chosen none."""
    is_first = COOKIE not in request.cookies and "switch" not in request.args
    if is_first and request.args.get("lang") in choices():
        _with_cookie(lang(), response)
    return response


def _with_cookie(language: str, response: Response) -> Response:
    response.set_cookie(COOKIE, language, max_age=365 * 86400, httponly=True, samesite="Lax")
    return response
