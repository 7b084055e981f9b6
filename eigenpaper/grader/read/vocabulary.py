"""The words that the reader knows. vocabulary.toml lists them, and says what each list is for."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these that fits, and neither starts nor ends within a word."""
    rests: dict[str, list[str]] = {}  # grouped by their first letters, which makes the search quick
    for phrase in sorted(map(str.split, phrases), key=lambda words: (-len("".join(words)), words)):
        pattern = r"\.?[ -]?".join(map(re.escape, phrase))
        first = re.escape(phrase[0][0])
        rests.setdefault(first, []).append(pattern.removeprefix(first))
    choices = "|".join(f"{first}(?:{'|'.join(own)})" for first, own in rests.items())
    choices = choices.replace(r"\#", r"(?<![\d/])(?<!\d\.)\d{1,3}(?![./]?\d)")
    return rf"(?<![a-z\u0900-\u0dff])(?:{choices})(?![a-z\u0900-\u0dff])"


def _lists(table: str, gap: str | None = None) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split(gap)) for name, text in _LISTED[table].items()}


WORDS, TOPICS, ALSO_CALLED, BESIDE = map(_lists, ("words", "topics", "also_called", "beside"))
RANKS, FORMULAS = _lists("ranks"), _lists("formulas")
SIGNS: dict[str, dict[str, str]] = _LISTED["signs"]
SPELLINGS = {phrase: sign for sign, own in _lists("spellings", ",").items() for phrase in own}
REMARKS = frozenset().union(*_lists("remarks", ",").values())
PLACES: list[list[str]] = _LISTED["places"]
# "pc 2", "second component" and "the other" name a component, and not a place in the answer.
COMPONENT = re.compile(
    rf"\b(?:pc|component|eigenvector) (\d+)|({any_of(WORDS['several'].union(*RANKS.values()))})"
    r" (?:unit )?(?:pcs?|components?|eigenvector|eigenvalue)\b|\bthe (other)\b(?! pair| trio)"
)
