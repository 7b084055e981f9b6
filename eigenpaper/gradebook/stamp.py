"""A short code for a paper, which our own sheets carry, so that another paper's are noticed."""

import re
from collections.abc import Iterable
from hashlib import sha256

import msgspec

from eigenpaper.paper import Paper, Question

_STAMP = re.compile(r"Paper ([0-9a-f]{8})\b")


def stamp_of(paper: Paper) -> str:
    """It depends only on who has which numbers, so it is the same in every release."""
    questions = [[_essentials(question) for question in set_.questions] for set_ in paper.sets]
    students = [[student.roll, student.name, student.set] for student in paper.students]
    about = msgspec.json.encode([questions, students], order="sorted")
    return sha256(about).hexdigest()[:8]


def _essentials(question: Question) -> list[object]:
    right_options = [place for part in question.parts for place in part.right_places]
    return [question.id, question.givens, right_options]


def stamp_header(paper: Paper, is_key: bool = False) -> str:
    """The header of a hidden column, which lasts even when the sheet is saved as CSV."""
    return f"Paper {stamp_of(paper)} key" if is_key else f"Paper {stamp_of(paper)}"


def stamp_in(headers: Iterable[str]) -> str:
    return next((found[1] for header in headers if (found := _STAMP.search(header))), "")
