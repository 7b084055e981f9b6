"""Who may ask for what. There are no accounts: the teacher is whoever sits at this computer."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from flask import Response, abort, render_template, request

from eigenpaper.tables.files import MAX_BYTES
from eigenpaper.web.language import phrase
from eigenpaper.web.site import site

TEACHER = "/teacher"
STUDENT_BYTES = 200_000
TEACHER_BYTES = MAX_BYTES

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "font-src 'self' data:; img-src 'self' data:; connect-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, a form's Origin would be null
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def at_this_computer() -> bool:
    host = request.host.rsplit(":", 1)[0]
    return _is_loopback(request.remote_addr or "") and (host == "localhost" or _is_loopback(host))


def for_teacher() -> bool:
    return request.path.startswith(TEACHER)


def admit() -> None:
    """Refuse requests from other websites, and other machines' requests for the teacher's pages.

    Another website can point its own name at this computer, so the host must be a bare address.
    """
    by_address = _address(request.host.rsplit(":", 1)[0]) is not None
    if not at_this_computer() and not (site().lan and by_address):
        abort(403)
    if request.origin not in (None, f"http://{request.host}"):
        abort(403)
    if for_teacher():
        started = request.headers.get("Sec-Fetch-Site", "none")
        if not at_this_computer() or started not in ("none", "same-origin"):
            abort(403)
        request.max_content_length = request.max_form_memory_size = TEACHER_BYTES


def refuse_help() -> tuple[str, int] | None:
    """In place of a students' page that could tell them an answer, say why it is closed."""
    if request.blueprint not in ("students", "lesson") or request.endpoint == "students.home":
        return None
    if site().desks.open():
        reason = "online.closed.collecting"
    elif request.path.startswith("/sheet") and site().self_check and not site().checks_sheet:
        reason = "online.closed.unreleased"
    elif request.endpoint == "students.own" and site().solver_is_off:
        reason = "online.closed.solver"
    else:
        return None
    return render_template("closed.html", reason=phrase(reason)), 403


def protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def _is_loopback(text: str) -> bool:
    return bool((address := _address(text)) and address.is_loopback)
