"""What the gradebook holds. An entry is added and never changed; the marks are a view of them all.

These records are stored, so a change other than a new field with a default needs a migration.
"""

import os
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct, field

from eigenpaper.sheet_reading import PageReading

SET = "Set"  # stands in place of a part's label, where the teacher says which set was answered
ABSENT = "AB"  # in place of a mark in a sheet: it takes back the student's earlier marks

# A time as ISO text, twice: read with the day first, and with the month first. The two differ
# only if the file does not show its order.
Moment = tuple[str, str]


class Check(StrEnum):
    """What a photographed answer still needs. Each is also a key under `why` in results.toml."""

    DOUBTFUL = auto()  # it earns nothing until a person has seen its picture
    UNSEEN = auto()  # a person must see its picture if it would lose a mark
    MISSING = auto()  # its page has not been photographed


class Submission(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Who, from where, when, and a text for each part. Roll, name and set are as they came."""

    file: str
    row: int
    roll: str
    name: str = ""
    set: str = ""
    sent: Moment | None = None
    answers: dict[str, str]  # by label, for the parts that had a column
    spoilt: dict[str, str] = {}  # by label: why the cell cannot be taken for what was typed
    photographed: bool = False
    checks: dict[str, Check] = {}  # by label
    variants: dict[str, str] = {}  # by label: its set, where Moodle drew each question from any

    @property
    def answered(self) -> dict[str, str]:
        return {label: text for label, text in self.answers.items() if text}

    @property
    def minute(self) -> str:
        """The time of day alone: saving a file again can drop seconds, and swap day and month."""
        return self.sent[0][11:16] if self.sent else ""


class ScannedPage(Struct, frozen=True):
    id: str  # a fingerprint of the photograph
    file: str
    reading: PageReading


class Change(Struct, frozen=True):
    """One student's total before and after. None stands for an absentee."""

    roll: str
    name: str
    before: float | None
    after: float | None
    parts: tuple[str, ...] = ()  # the labels whose marks changed


def _new_id() -> str:
    return os.urandom(6).hex()


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    id: str = field(default_factory=_new_id)
    at: str = field(default_factory=_now)
    trial: bool = False  # it belongs to a trial of the key, and never to the class
    changes: tuple[Change, ...] = ()  # what it did to the totals when it was added


class Import(_Entry, frozen=True, kw_only=True):
    """The rows of one file, or the pages of one pile of photographs."""

    file: str  # its name, which is shown but decides nothing
    form: str  # the same in every version of one form
    rows: tuple[Submission, ...]
    pages: tuple[ScannedPage, ...] = ()  # their rows are worked out in pile.py, and not stored
    worksheet: dict[int, tuple[str, ...]] = {}  # Moodle's whole file by row, to be filled in
    holds_marks: bool = False  # the rows' texts are the teacher's marks, and not answers
    again: bool = False  # it was marked before, and now counts over all that came since
    fresh: bool = False  # earlier files of its kind no longer count


class TeacherMark(_Entry, frozen=True, kw_only=True):
    """A mark for a part or a group of parts, or a choice of set, with what the teacher saw."""

    roll: str
    name: str = ""  # given only for a student who is on no roster
    label: str
    value: str  # "" hands the part back to the machine
    set: str
    answer: str | None = None  # None if it was marked on paper, with no typed script at hand


class Assignment(_Entry, frozen=True, kw_only=True):
    """Whose a row is, when its roll does not say."""

    row: str  # its `row_id`, or the id of a photographed page
    typed: str  # the roll and name that it came with, to show
    roll: str  # "" if it is nobody's


class Confirmation(_Entry, frozen=True, kw_only=True):
    """What the teacher has seen in some fields of photographed pages."""

    pages: dict[str, dict[str, str]]  # by the page's id, and then by the field's


class Regrade(_Entry, frozen=True, kw_only=True):
    """From here on, earlier verdicts are set aside."""


class Seat(Struct, frozen=True):
    """One student's place in a collection."""

    code: str
    roll: str
    name: str
    set: str


class Collection(_Entry, frozen=True, kw_only=True):
    """The paper is opened for answers online. Undoing this takes back all that was typed in it."""

    secret: str  # from which the browsers' tickets are made
    seats: tuple[Seat, ...]


class Typed(_Entry, frozen=True, kw_only=True):
    """One save from a student's browser."""

    collection: str  # its id
    roll: str
    answers: dict[str, str]  # by label, those that changed; "" clears one


State = Literal["open", "handed in", "closed", "released"]


class Switch(_Entry, frozen=True, kw_only=True):
    """A change in who may go on typing, or who may see their marks."""

    collection: str
    state: State
    roll: str = ""  # or else the whole class


class Undo(_Entry, frozen=True, kw_only=True):
    target: str  # an entry's id. Undoing an undo brings that entry back.


Entry = (
    Import | TeacherMark | Assignment | Confirmation | Regrade | Collection | Typed | Switch | Undo
)


def undone(entries: Sequence[Entry]) -> dict[str, Undo]:
    """By the id of each entry that does not count, the undo that took it back."""
    found: dict[str, Undo] = {}
    for entry in reversed(entries):
        if isinstance(entry, Undo) and entry.id not in found:
            found[entry.target] = entry
    return found


def in_force(entries: Sequence[Entry]) -> list[Entry]:
    gone = undone(entries)
    return [entry for entry in entries if entry.id not in gone and not isinstance(entry, Undo)]


def is_only_a_trial(entries: Sequence[Entry]) -> bool:
    """Whether the key has been tried, and the class itself has nothing yet."""
    marked = [entry for entry in entries if isinstance(entry, Import | TeacherMark | Typed)]
    return bool(marked) and all(entry.trial for entry in marked)
