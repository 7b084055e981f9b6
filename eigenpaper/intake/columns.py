"""Which column of a responses file holds what, judged by its header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from eigenpaper.errors import UserError
from eigenpaper.intake.choices import Choices, chosen_columns
from eigenpaper.tables.headers import (
    EMAIL_HEADERS,
    NAME_HEADERS,
    ROLL_HEADERS,
    about_student,
    columns_headed,
)
from eigenpaper.tables.patterns import has_digit

KINDS = ("roll", "name", "email", "set", "time")  # what a column may hold, besides a part

_SET_HEADERS = (r"(\d+ )?(\w+ ){0,4}(set|सेट)( .*)?", r"(paper |question paper )?(version|code)")
_TIME_HEADERS = (
    r"completion time|submitted( at| on)?|submission (time|date)",
    r"time ?stamp|टाइमस्टैम्प",
    r"date( and time| time)?",
)
# What a quiz adds beside each question: the form's own marks, which are not the student's words.
QUIZ_COLUMN = re.compile(r"(?is)(points|feedback)\s[-–]\s.*|.*\[(score|feedback)\]")
_QUESTION = r"(?:question|ques|que|q|प्रश्न)[\s._]*(?:no\b\.?\s*)?"
_NUMBERED_QUESTION = rf"(?:\d+[.)]\s*)?{_QUESTION}"


@dataclass(frozen=True)
class Columns:
    """A form with a section for each set repeats its questions, so each thing may have several."""

    roll: list[int]
    name: list[int]
    email: list[int]
    set: list[int]
    time: list[int]
    parts: dict[str, list[int]]

    @property
    def used(self) -> list[int]:
        parts = (column for columns in self.parts.values() for column in columns)
        return [*self.roll, *self.name, *self.email, *self.set, *self.time, *parts]


def find_columns(
    cells: Sequence[str], labels: Sequence[str], choices: Choices | None = None
) -> Columns:
    chosen = chosen_columns(cells, choices or {}, (*KINDS, *labels))
    taken = {column for columns in chosen.values() for column in columns}
    headers = _own_headers(["" if i in taken else cell for i, cell in enumerate(cells)])
    numbered = [label for label in labels if has_digit(label)]  # a total has no number
    headers = _without_repeat_numbers(headers, numbered)
    parts = _parts(headers, numbered, _NUMBERED_QUESTION)
    # The headers that are not yet claimed. A question that is not on this paper is left out.
    rest = [
        "" if re.match(rf"(?i){_QUESTION}\d", header) else about_student(header)
        for header in headers
    ]
    for columns in parts.values():
        for column in columns:
            rest[column] = ""

    def claim(kind: str, patterns: Sequence[str]) -> list[int]:
        found = chosen[kind] if kind in chosen else columns_headed(rest, patterns)
        for column in found:
            rest[column] = ""
        return found

    time = claim("time", _TIME_HEADERS)[:1]
    # Beside a time, "ID" is the form's own count of responses.
    roll = claim("roll", ROLL_HEADERS if time else (*ROLL_HEADERS, "id"))
    name, email = claim("name", NAME_HEADERS), claim("email", EMAIL_HEADERS)
    set_ = claim("set", _SET_HEADERS)
    parts = parts or _parts(rest, numbered, "")
    parts |= {label: chosen[label] for label in labels if label in chosen}
    parts = {label: columns for label, columns in parts.items() if columns}
    return Columns(roll, name, email, set_, time, parts)


def _without_repeat_numbers(headers: list[str], labels: Sequence[str]) -> list[str]:
    """Microsoft Forms numbers a repeated title: a second Q1 arrives as Q12, and a third as Q13."""
    originals: dict[int, str] = {}
    next_repeat: dict[str, tuple[str, int]] = {}  # by the header that it would have
    for column, header in enumerate(headers):
        if header in next_repeat:
            title, number = next_repeat[header]
            originals[column] = title
            next_repeat[f"{title}{number + 1}"] = title, number + 1
        if header and not header.isdecimal():
            next_repeat.setdefault(f"{header}2", (header, 2))

    def part_of(header: str) -> list[str]:
        return list(_parts([header], labels, _NUMBERED_QUESTION))

    # Q12 may also be the twelfth question, of this paper or of a longer one.
    doubtful = [
        column
        for column, title in originals.items()
        if part_of(headers[column]) not in ([], part_of(title))
    ]
    has_sections = any(
        part_of(title) and column not in doubtful and f"{title}1" not in headers
        for column, title in originals.items()
    )
    if has_sections and doubtful:
        header, title = headers[doubtful[0]], originals[doubtful[0]]
        raise UserError(
            f'The column "{header}" could be that question, or a second "{title}" as Microsoft '
            f'Forms numbers it; head each repeated column with its part alone, such as "{title}".'
        )
    return [
        originals[column]
        if column in originals and (has_sections or not part_of(originals[column]))
        else header
        for column, header in enumerate(headers)
    ]


def _own_headers(cells: Sequence[str]) -> list[str]:
    headers = [re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", c)).strip() for c in cells]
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
