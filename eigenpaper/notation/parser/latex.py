"""LaTeX rewritten as one-line notation."""

import re

from eigenpaper.notation.parser.errors import MAX_DEPTH, NotationError

_PIECE = re.compile(
    r"\\(?:begin|end)\s*\{array\}(?:\s*\{[lcr| ]*\})?|\\(?:begin|end)\s*\{\w+\*?\}"
    r"|\\(?:left|right)\.|(?:\\\\)+(?:\[\d+\w\w\])?|\\[A-Za-z]+|\\.|.",
    re.DOTALL,
)
_SPACED_SCRIPT = re.compile(r" ?([_^]) (?=\{)")
_SIGNS = {
    **dict.fromkeys(("left", "right", "left.", "right.", "big", "Big", "bigl", "bigr"), ""),
    **dict.fromkeys(("displaystyle", "rm", "bf", "(", ")", "[", "]", "!"), ""),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
    **dict.fromkeys(("Rightarrow", "rightarrow", "implies", "to"), "⇒"),
    **dict.fromkeys(("approx", "simeq", "sim"), "≈"),
    **dict.fromkeys(("dots", "ldots"), "..."),
    **dict.fromkeys(("top", "intercal"), "T"),
    **dict.fromkeys(("vert", "lvert", "rvert"), "|"),
    "cr": ";",
    "lambda": "λ",
    "mu": "μ",
    "sigma": "σ",
    "Sigma": "Σ",
    "sum": "Σ",
    "pi": "π",
    "theta": "θ",
    "pm": "±",
    "mp": "∓",
    "times": "×",
    "cdot": "·",
    "div": "/",
    "circ": "°",
    "|": "‖",
    "ne": "≠",
    "neq": "≠",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "infty": "∞",
    "langle": "(",
    "rangle": ")",
    "imath": "i",
    "jmath": "j",
    "therefore": "∴",
}
_FORMS = {
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), "(({})/({}))"),
    **dict.fromkeys(("mathbf", "mathrm", "mathit", "mathsf", "boldsymbol", "bm", "vec"), "{}"),
    **dict.fromkeys(("text", "textbf", "textrm", "mbox", "operatorname", "boxed"), " {}"),
    **dict.fromkeys(("bar", "overline"), "{}\u0304"),
    "hat": "{}\u0302",
    "sqrt": "√({})",
    "binom": "[{}; {}]",
}


def from_latex(text: str) -> str:
    pieces = _PIECE.findall(_SPACED_SCRIPT.sub(r"\1", text))[::-1]
    return _until(pieces, "", 0)


def _until(pieces: list[str], end: str, depth: int) -> str:
    """Consume pieces, from the end of the list, up to a closing brace or an `\\end`."""
    written: list[str] = []
    while pieces:
        if end and pieces[-1].startswith(end):
            pieces.pop()
            return "".join(written)
        written.append(_next(pieces, depth) if pieces[-1][0] in "\\{$" else pieces.pop())
    if end:
        raise NotationError("unfinished")
    return "".join(written)


def _next(pieces: list[str], depth: int) -> str:
    if depth > MAX_DEPTH:
        raise NotationError("too-deep")
    piece = pieces.pop()
    if piece == "{":
        return f"({_until(pieces, '}', depth + 1)})"
    if piece[0] != "\\":
        return "" if piece == "$" else piece
    name = piece[1:]
    if name.startswith("begin"):
        return _environment(name, _until(pieces, "\\end", depth + 1))
    if name in _FORMS:
        form = _FORMS[name]
        return form.format(*(_argument(pieces, depth + 1) for _ in range(form.count("{}"))))
    if name.startswith("\\"):
        return ";"
    return _SIGNS.get(name, f" {name}" if name.isalpha() else name or piece)


def _argument(pieces: list[str], depth: int) -> str:
    while pieces and pieces[-1].isspace():
        pieces.pop()
    if not pieces or pieces[-1] == "[":
        raise NotationError("unfinished")
    braced = pieces[-1] == "{"
    argument = _next(pieces, depth)
    return argument[1:-1] if braced else argument


def _environment(name: str, body: str) -> str:
    body = body.replace("\n", " ").strip("; ")
    if "matrix" not in name and "array" not in name:
        return body.replace("&", "").replace(";", "\n")
    return ("|{}|" if "vmatrix" in name else "[{}]").format(body.replace("&", ","))
