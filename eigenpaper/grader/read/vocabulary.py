"""The words that the reader knows. vocabulary.toml lists them, and says what each list is for."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LETTER = r"[a-z\u0900-\u0dff]"


def any_word(name: str) -> str:
    """A pattern for any word of this list."""
    return "|".join(WORDS[name])


def any_phrase(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these that fits, and neither starts nor ends within a word."""
    longest_first = sorted(phrases, key=len, reverse=True)
    choices = "|".join(r"\.?[ -]?".join(map(re.escape, one.split())) for one in longest_first)
    choices = choices.replace(r"\#", r"(?<![\d/])(?<!\d\.)\d{1,3}(?![./]?\d)")
    return rf"(?<!{_LETTER})(?:{choices})(?!{_LETTER})"


def _sets(table: dict[str, object]) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in table.items() if isinstance(text, str)}


WORDS, TOPICS, ALSO_CALLED = map(_sets, (_LISTED, _LISTED["topics"], _LISTED["also_called"]))
REMARKS: list[str] = _LISTED["remarks"].split(",")
SPELLINGS: dict[str, str] = {
    phrase: sign for sign, phrases in _LISTED["spellings"].items() for phrase in phrases.split(",")
}
# For each place beside a value, the sign that a word stands for there.
SIGNS: dict[str, dict[str, str]] = {
    place: {word: sign for sign, words in signs.items() for word in words.split()}
    for place, signs in _LISTED["signs"].items()
}
ORDINALS = ("first", "second", "third", "fourth", "fifth")
