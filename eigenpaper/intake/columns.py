"""Which column of a responses file holds what, judged by its header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from eigenpaper.tables.headers import NAME_HEADERS, ROLL_HEADERS, columns_headed

_SET_HEADERS = (r"(\d+ )?(\w+ ){0,4}(set|सेट)( .*)?", r"(paper |question paper )?(version|code)")
_TIME_HEADERS = (
    r"completion time|submitted( at| on)?|submission (time|date)",
    r"time ?stamp|टाइमस्टैम्प",
    r"date( and time| time)?",
)
# What a quiz adds beside each question: the form's own marks, which are not the student's words.
QUIZ_COLUMN = re.compile(r"(?is)(points|feedback)\s[-–]\s.*|.*\[(score|feedback)\]")
_QUESTION = r"(?:question|ques|que|q|प्रश्न)[\s._]*(?:no\b\.?\s*)?"


@dataclass(frozen=True)
class Columns:
    """A form with a section for each set repeats its questions, so each thing may have several."""

    roll: list[int]
    name: list[int]
    set: list[int]
    time: list[int]
    parts: dict[str, list[int]]

    @property
    def used(self) -> list[int]:
        parts = (column for columns in self.parts.values() for column in columns)
        return [*self.roll, *self.name, *self.set, *self.time, *parts]


def find_columns(cells: Sequence[str], labels: Sequence[str]) -> Columns:
    headers = _own_headers(cells)
    parts = _parts(headers, labels, rf"(?:\d+[.)]\s*)?{_QUESTION}")
    rest = ["" if re.match(rf"(?i){_QUESTION}\d", header) else header for header in headers]
    for columns in parts.values():
        for column in columns:
            rest[column] = ""

    def claim(patterns: Sequence[str]) -> list[int]:
        found = columns_headed(rest, patterns)
        for column in found:
            rest[column] = ""
        return found

    time = claim(_TIME_HEADERS)[:1]
    # Beside a time, "ID" is the form's own count of responses.
    roll = claim(ROLL_HEADERS if time else (*ROLL_HEADERS, "id"))
    name, set_ = claim(NAME_HEADERS), claim(_SET_HEADERS)
    return Columns(roll, name, set_, time, parts or _parts(rest, labels, ""))


def _own_headers(cells: Sequence[str]) -> list[str]:
    headers = [" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]
    return ["" if QUIZ_COLUMN.fullmatch(header) else header for header in headers]


def _parts(headers: Sequence[str], labels: Sequence[str], prefix: str) -> dict[str, list[int]]:
    parts: dict[str, list[int]] = {}
    for column, header in enumerate(headers):
        if start := re.match(rf"(?i)\W*{prefix}0*(?=\d)", header):
            fitting = [label for label in labels if _pattern(label).match(header, start.end())]
            if fitting:
                parts.setdefault(max(fitting, key=len), []).append(column)
    return parts


@cache
def _pattern(label: str) -> re.Pattern[str]:
    """Q3(b) also fits 3b, 3 (B) and 3.b, but not 31, and Q3(a) does not fit "3 A matrix has"."""
    number, *letters = re.findall(r"\d+|[a-zA-Z]", label.removeprefix("Q"))
    forms = (
        rf"(?:[\s.]*[(\[]{letter}[)\]]|[._-]?{letter}|\s{letter}(?=\s*(?:$|[.:)(-])))"
        for letter in letters
    )
    ending = r"(?:(?<=[)\]])|(?![a-z0-9]))(?!\s*\([a-z]\)|\.\d)"
    return re.compile(number + "".join(forms) + ending, re.IGNORECASE)
