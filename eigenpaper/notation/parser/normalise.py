"""One spelling for each sign, digit and letter, however it was typed."""

import re
import unicodedata

from eigenpaper.notation.parser.errors import MAX_LENGTH, NotationError
from eigenpaper.notation.parser.latex import from_latex

_LOOK_ALIKES = {
    "-": "−–—‒‐‑―➖˗",
    "+": "➕",
    "×": "✕✖⨯∗",
    "·": "⋅∙•",
    "/": "÷⁄∕➗",
    "√": "✓✔⎷",
    "^": "ˆ∧",
    "'": "’‘′´",
    '"': "“”",
    "°": "º˚",
    "≈": "≃≅∼",
    "⇒": "⟹→⟶➔➡➝➜➞",
    "(": "⟨〈〈⎛⎜⎝",
    ")": "⟩〉〉⎞⎟⎠",
    "[": "【〔⟦⎡⎢⎣┌└",
    "]": "】〕⟧⎤⎥⎦┐┘",
    "|": "│∣",
    "‖": "∥",
    "%": "٪℅",
    ",": "、،",
    ".": "。।٫",
    "λ": "ƛ⋋ʎ",
    "Σ": "∑",
    "^T": "ᵀ⊤",
    "\u0304": "\u0305¯‾",
    "\n": "\r\v\f\u2028\u2029\x85",
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff\ufe0f\xad\u20e3\u20d7\u202a\u202c",
}
_SPELLINGS = {ord(alike): sign for sign, alikes in _LOOK_ALIKES.items() for alike in alikes} | {
    ord(letter): unicodedata.normalize("NFD", letter) for letter in "āȳȲūâêîĵûŷẑ"
}
# NFKC would flatten these: λ² to λ2, and 8½ to 81⁄2.
_SHIFTED = re.compile(
    r"(?P<raised>[⁰¹²³⁴-⁹⁺⁻]+)|(?P<lowered>[₀-₉ᵢⱼₖₓₙ]+)|(?P<whole>\d{1,9} ?)?(?P<part>[¼-¾⅐-⅞])"
)
_UNUSUAL = re.compile("[^\0-\x7f√λμ±∓≈×−]")
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")


def normalise(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError("too-long")
    if text.isascii() or not _UNUSUAL.search(text):
        text = text.replace("\r", "\n").replace("−", "-")
    else:
        text = _SHIFTED.sub(_unshifted, text.translate(_SPELLINGS))
        text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
        text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    return from_latex(text) if "\\" in text or "$" in text else text


def _unshifted(found: re.Match[str]) -> str:
    flat = unicodedata.normalize("NFKC", found["part"] or found[0])
    if found["raised"]:
        return f"^({flat})"
    if found["lowered"]:
        return f"_({flat})"
    return f"({found['whole']}+{flat})" if found["whole"] else f"({flat})"
