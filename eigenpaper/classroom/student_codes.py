"""`teacher/codes.json`: the code by which each student opens their own paper online.

The codes are random. They are kept apart from the paper, which depends only on its seed.
"""

import secrets
import unicodedata
from itertools import cycle
from pathlib import Path

import msgspec
from msgspec import Struct

from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.gradebook.entries import Seat
from eigenpaper.paper import Paper, Student, read_paper, read_stored

FORMAT = 1
SEATS_WITHOUT_ROSTER = 200

# No vowels, so that no code is a word, and none of 0, O, 1, I and L, which look alike.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
_LENGTH = 8  # which allows 280,000,000,000 codes


class _Stored(Struct):
    format: int
    codes: dict[str, str]  # by roll


def code_key(typed: str) -> str:
    """Equal for the ways of typing one code: in small letters, with spaces, without its hyphen."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


def _new_code() -> str:
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    return f"{code[:4]}-{code[4:]}"


def _file(folder: Path) -> Path:
    return folder / "teacher" / "codes.json"


def read_codes(folder: Path) -> dict[str, str]:
    """Empty until they have been issued."""
    return read_stored(_file(folder), _Stored, FORMAT).codes if _file(folder).exists() else {}


def issue_seats(folder: Path, paper: Paper) -> tuple[Seat, ...]:
    """A code is issued once. Without a roster, the sets are dealt round numbered seats."""
    numbered = zip(range(1, SEATS_WITHOUT_ROSTER + 1), cycle(paper.sets), strict=False)
    students = paper.students or [Student(roll=str(n), set=set_.name) for n, set_ in numbered]
    issued = read_codes(folder)
    codes = {student.roll: issued.get(student.roll) or _new_code() for student in students}
    if codes != issued:
        save(_file(folder), msgspec.json.encode(_Stored(FORMAT, codes)))
    return tuple(Seat(codes[s.roll], s.roll, s.name, s.set) for s in students)


def issue_for_printing(folder: Path) -> None:
    """From now on, each student's paper is printed with their code."""
    paper = read_paper(folder)
    if not paper.students:
        raise UserError(
            "Codes can be printed only on papers that were made from a roster; start collecting, "
            "and cut up the numbered slips."
        )
    issue_seats(folder, paper)
