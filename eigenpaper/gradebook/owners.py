"""Whose each row is."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from hashlib import sha256

import msgspec

from eigenpaper.gradebook.entries import Assignment, Submission
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Paper, Student
from eigenpaper.tables.headers import plain_header


def row_id(row: Submission) -> str:
    """The same for a row in every export of its form."""
    about = [roll_key(row.roll), plain_header(row.name), row.minute or row.answered]
    return sha256(msgspec.json.encode(about, order="sorted")).hexdigest()[:16]


def are_different_names(one: str, other: str) -> bool:
    """Only if both are given, in one alphabet, and no word of one is like a word of the other."""
    ours, theirs = plain_header(one).split(), plain_header(other).split()
    if not ours or not theirs or ours[0].isascii() != theirs[0].isascii():
        return False
    return all(SequenceMatcher(None, a, b).ratio() < 0.7 for a in ours for b in theirs)


class Owners:
    """Finds the student of a row, from its roll and name, or from what the teacher has said."""

    def __init__(self, paper: Paper, assignments: Iterable[Assignment] = ()) -> None:
        self.roster = {roll_key(student.roll): student for student in paper.students}
        self._assigned = {assignment.row: assignment.roll for assignment in assignments}
        self._by_name = {plain_header(s.name): s for s in paper.students if s.name}
        self._by_roll_and_name = {
            roll_key(text): student
            for student in paper.students
            if student.name
            for text in (f"{student.roll} {student.name}", f"{student.name} {student.roll}")
        }

    def assigned_roll(self, row: Submission) -> str | None:
        """What the teacher has said of the row, if anything: a roll, or "" for nobody."""
        return self._assigned.get(row_id(row)) if self._assigned else None

    def namesake(self, row: Submission) -> Student | None:
        return self._by_name.get(plain_header(row.name))

    def of(self, row: Submission) -> str:
        """The `roll_key` of the row's student, or "" if that is not sure."""
        if (assigned := self.assigned_roll(row)) is not None:
            return roll_key(assigned)
        roll, namesake = roll_key(row.roll), self.namesake(row)
        if not self.roster:
            return roll
        if owner := self.roster.get(roll):
            # A classmate's roll, typed by mistake, must not displace the classmate's own script.
            is_mistyped = namesake and plain_header(namesake.name) != plain_header(owner.name)
            return "" if is_mistyped else roll
        if meant := self._by_roll_and_name.get(roll):  # such as "7 Asha Rao"
            return roll_key(meant.roll)
        # A longer roll, such as "XII-A 7", is roll 7 if the name agrees.
        if namesake and f" {roll_key(namesake.roll)} " in f" {roll} ":
            return roll_key(namesake.roll)
        return ""
