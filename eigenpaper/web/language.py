"""The language of a student's page: the one just chosen, or remembered, or else the teacher's."""

from functools import cache

from flask import Response, request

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
    wishes = (request.args.get("lang"), request.cookies.get(COOKIE))
    return next((wish for wish in wishes if wish and wish in choices()), site().lang)


def phrase(key: str, /, **values: object) -> str:
    """Any phrase, in the page's language or in both of them."""
    return in_each_language(lang(), key, **values)


def remember(response: Response) -> Response:
    if request.args.get("lang") in choices():
        response.set_cookie(COOKIE, lang(), max_age=365 * 86400, httponly=True, samesite="Lax")
    return response
