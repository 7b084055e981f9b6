"""What every format must know of a text: which characters can be printed, and how wide they are."""

import re
import unicodedata
from functools import cache, lru_cache

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_LONG_WORD = re.compile("[!-~]{24}(?=[!-~]{6})")
SOFT_BREAK = "\u200b"

_WIDTHS = {
    **dict.fromkeys(" .,:;'!|ijl", 0.28),
    **dict.fromkeys("()[]-/ftrI", 0.36),
    **dict.fromkeys("aces", 0.45),
    **dict.fromkeys("mwMW%…", 0.9),
    **dict.fromkeys("+−=×<>", 0.65),
}


def printable(text: str) -> str:
    """One line, with a visible mark for each character that would break a file or a terminal."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def breakable(text: str) -> str:
    """Let a line end inside a run of characters too long to be a word."""
    return _LONG_WORD.sub(rf"\g<0>{SOFT_BREAK}", text)


def columns(text: str) -> int:
    """The width in a terminal."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=4096)
def ems(text: str) -> float:
    """The width in a book face, near enough to choose where lines break."""
    return sum(map(_ems, text))


@cache
def _ems(char: str) -> float:
    return _WIDTHS.get(char) or _columns(char) * (0.7 if char.isupper() else 0.52)


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
