"""Moodle's two downloads: an assignment's grading worksheet, and a quiz's Responses."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import Submission
from eigenpaper.gradebook.rolls import MAX_LENGTH, roll_key
from eigenpaper.intake.choices import Choices, chosen_columns
from eigenpaper.intake.labelled_text import split_answers
from eigenpaper.intake.moodle_quiz import QuizReader
from eigenpaper.intake.responses import Responses, clean_text
from eigenpaper.intake.senders import Senders
from eigenpaper.intake.timestamps import moments
from eigenpaper.paper import Paper, parts_of
from eigenpaper.tables import Row, Table
from eigenpaper.tables.headers import plain_header

_SET_LINE = re.compile(r"(?i:set|सेट)\W{0,3}([A-Za-z]{1,2}?)(?:\b|(?=Q[0-9]))[.:,]?")


def is_download(header: Sequence[str]) -> bool:
    return _is_worksheet(header) or _is_quiz(header)


def _is_worksheet(header: Sequence[str]) -> bool:
    return {"identifier", "grade can be changed"} <= set(map(plain_header, header))


def _is_quiz(header: Sequence[str]) -> bool:
    companions = {"first name", "last name", "question 1"}
    return bool(_response_numbers(header) and companions.intersection(map(plain_header, header)))


def _response_numbers(header: Sequence[str]) -> list[int]:
    found = (re.fullmatch(r"response ([0-9]{1,4})", plain_header(cell)) for cell in header)
    return [int(numbered[1]) for numbered in found if numbered]


def read_download(paper: Paper, table: Table, choices: Choices) -> Responses:
    download = _Download(paper, table, choices)
    return _worksheet(download) if _is_worksheet(table.rows[0].cells) else _quiz(download)


class _Download:
    def __init__(self, paper: Paper, table: Table, choices: Choices) -> None:
        self.paper, self.table = paper, table
        header, *self.rows = table.rows
        self.columns = {plain_header(cell): place for place, cell in enumerate(header.cells)}
        for place in chosen_columns(header.cells, choices, ["roll"]).get("roll", ()):
            self.columns["id number"] = place
        self._senders = Senders(paper.students)
        self._rolls = {roll_key(student.roll) for student in paper.students}
        # A name identifies someone only if it is unique, both in the class and in the file.
        people = {(plain_header(self._name(row)), self._account(row)) for row in self.rows}
        in_file = Counter(name for name, _ in people)
        in_class = Counter(plain_header(student.name) for student in paper.students)
        self._roll_by_name = {
            name: student.roll
            for student in paper.students
            if in_class[name := plain_header(student.name)] == 1 and in_file[name] == 1
        }

    def cell(self, row: Row, *headers: str) -> str:
        """The first of these cells that has anything in it. Moodle writes a dash for nothing."""
        cells = (row.cells[self.columns[header]] for header in headers if header in self.columns)
        text = next((cell for cell in cells if cell not in ("", "-")), "")
        return clean_text(text).removeprefix("'")

    def _name(self, row: Row) -> str:
        both = f"{self.cell(row, 'first name')} {self.cell(row, 'last name', 'surname')}"
        return " ".join((self.cell(row, "full name") or both).split())[:MAX_LENGTH]

    def _account(self, row: Row) -> str:
        return self.cell(row, "id number", "email address", "username", "identifier")[:MAX_LENGTH]

    def submissions(self, time_header: str) -> list[tuple[Row, Submission]]:
        """Each row, with who sent it and when, but no answers yet."""
        times = moments([self.cell(row, time_header) for row in self.rows])
        return [
            (row, replace(self._identified(row), sent=sent))
            for row, sent in zip(self.rows, times, strict=True)
        ]

    def _identified(self, row: Row) -> Submission:
        """The roster is tried by email, by ID number, by username and then by name."""
        anonymous = Submission(file=self.table.name, row=row.number, roll="", answers={})
        by_email = self._senders.with_sender(anonymous, self.cell(row, "email address"))
        if roll_key(by_email.roll) in self._rolls:
            return by_email
        name = self._name(row)
        guesses = (
            self.cell(row, "id number"),
            self.cell(row, "username"),
            self._roll_by_name.get(plain_header(name), ""),
        )
        known = (roll for roll in guesses if roll and roll_key(roll) in self._rolls)
        return replace(anonymous, roll=next(known, self._account(row) or name), name=name)


def _worksheet(download: _Download) -> Responses:
    table, parts = download.table, parts_of(download.paper)
    if "online text" not in download.columns:
        raise UserError(
            f"{table.name} has no column of Online text; in the assignment's settings, let "
            "students hand in online text, and not files."
        )
    submissions = []
    for row, submission in download.submissions("last modified submission"):
        if text := download.cell(row, "online text"):
            set_line = _SET_LINE.match(text)
            found = split_answers(text[set_line.end() :].lstrip() if set_line else text, parts)
            answers = {part.label: found.texts.get(part.label, "") for part in parts}
            set_ = set_line[1] if set_line else ""
            submissions.append(replace(submission, set=set_, answers=answers, spoilt=found.spoilt))
    worksheet = {row.number: tuple(map(str, row.cells)) for row in table.rows}
    return Responses(table.name, submissions, ignored=[], missing=[], worksheet=worksheet)


def _quiz(download: _Download) -> Responses:
    table, cell = download.table, download.cell
    numbers = _response_numbers(table.rows[0].cells)
    columns = {n: [cell(row, f"response {n}") for row in download.rows] for n in numbers}
    reader = QuizReader(download.paper, table.name, columns)
    submissions, ignored = [], set()
    for row, submission in download.submissions("completed"):
        cells = {n: (cell(row, f"question {n}"), cell(row, f"response {n}")) for n in numbers}
        if not any(response for _, response in cells.values()):
            continue  # they have not attempted it
        attempt = reader.attempt(cells)
        ignored |= attempt.unused | attempt.stamps  # a stamp is checked as an unused header
        submissions.append(
            replace(
                submission,
                answers=dict.fromkeys(attempt.asked, "") | attempt.answers.texts,
                spoilt=attempt.answers.spoilt,
                variants=attempt.variants,
            )
        )
    asked = {label for submission in submissions for label in submission.answers}
    missing = [part.label for part in parts_of(download.paper) if part.label not in asked]
    return Responses(table.name, submissions, ignored=sorted(ignored), missing=missing)
