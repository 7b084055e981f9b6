"""Who sent each row of responses, where the roster tells more than the headers do."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from eigenpaper.gradebook.entries import Submission
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.intake.choices import Choices
from eigenpaper.intake.columns import Columns
from eigenpaper.paper import Student
from eigenpaper.tables import Row
from eigenpaper.tables.headers import plain_header
from eigenpaper.tables.patterns import counts_up, is_email, is_mostly

SAMPLE = 100  # rows that show what a column holds


def matched_to_roster(
    columns: Columns, rows: Sequence[Row], students: Sequence[Student], choices: Choices
) -> Columns:
    """Find the columns of emails, names and rolls by their cells, whatever their headers say."""
    width = len(rows[0].cells) if rows else 0
    cells = [[row.cells[j] for row in rows[:SAMPLE] if row.cells[j]] for j in range(width)]
    free = sorted(set(range(width)) - set(columns.used))
    chosen = set(map(plain_header, choices))
    names = {plain_header(student.name) for student in students if student.name}
    rolls = {roll_key(student.roll) for student in students}

    def holding(test: Callable[[str], bool], among: Sequence[int]) -> list[int]:
        return [j for j in among if is_mostly(list(map(test, cells[j])))]

    if "email" not in chosen and rows and not holding(is_email, columns.email):
        columns = replace(columns, email=holding(is_email, free)[:1] or columns.email)
    if "name" not in chosen:
        named = holding(lambda cell: plain_header(cell) in names, free)
        columns = replace(columns, name=[*named, *columns.name])
    if "roll" not in chosen and not columns.roll:
        # A form's own count of responses, or a rating, may look like rolls 1, 2, 3.
        found = [
            j
            for j in holding(lambda cell: roll_key(cell) in rolls, free)
            if not is_email(cells[j][0]) and not _may_be_a_count(cells[j])
        ]
        columns = replace(columns, roll=found if len(found) == 1 else [])
    return columns


def _may_be_a_count(cells: Sequence[str]) -> bool:
    are_small = all(cell.isdecimal() and len(cell) < 3 for cell in cells)
    return are_small or (cells[0] == "1" and counts_up(cells))


class Senders:
    """An email stands in for a missing roll, and for a missing name, which checks a typed roll."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._by_email: dict[str, list[Student]] = {}
        for student in students:
            email = student.email or student.roll  # a roll may be an email
            self._by_email.setdefault(roll_key(email), []).append(student)

    def with_sender(self, submission: Submission, email: str) -> Submission:
        if not is_email(email):
            return submission
        found = self._by_email.get(roll_key(email), [])
        if len(found) != 1:  # a stranger's, or one that a family shares
            return msgspec.structs.replace(submission, roll=submission.roll or email)
        [owner] = found
        roll = submission.roll if submission.roll and not is_email(owner.roll) else owner.roll
        return msgspec.structs.replace(submission, roll=roll, name=submission.name or owner.name)
