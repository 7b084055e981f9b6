"""From a form's export or the entry sheet to its rows."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from eigenpaper.dates import is_date
from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import Moment, Submission
from eigenpaper.gradebook.rolls import MAX_LENGTH
from eigenpaper.intake.choices import Choices, column_list, names_a_header
from eigenpaper.intake.columns import Columns, find_columns
from eigenpaper.intake.roster import refuse_lost_letters
from eigenpaper.intake.senders import Senders, matched_to_roster
from eigenpaper.intake.timestamps import moments
from eigenpaper.paper import Paper, parts_of
from eigenpaper.tables import Converted, Row, Table, read_table, read_upload
from eigenpaper.tables.finding import HeaderTest
from eigenpaper.tables.headers import is_summary, plain_header
from eigenpaper.tables.patterns import is_email

MAX_ROWS = 20_000
MAX_COLUMNS = 2_000

_ARITHMETIC = re.compile(r"(?i)([\d\s.+*/^()%-]|sqrt)+")
# Not "nil" or "none", which may be an answer.
_NO_ANSWER = re.compile(
    r"(?i)[-–—_]+|n[./]?a\.?|(left )?blank|skipped|not (attempted|answered|done)"
)
SAYS_ABSENT = ("ab", "abs", "absent", "अनुपस्थित")


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class Responses:
    """What was read from one file of answers, or of marks."""

    file: str
    rows: list[Submission]
    ignored: list[str]  # headers
    missing: list[str]  # labels that had no column
    worksheet: dict[int, tuple[str, ...]] = field(default_factory=dict)  # as in an `Import`


def table_in(source: Path | Upload, is_header: HeaderTest) -> Table:
    if isinstance(source, Path):
        return read_table(source, is_header)
    return read_upload(source.content, source.name, is_header)


def responses_table(
    paper: Paper, source: Path | Upload, choices: Choices, is_other_header: HeaderTest
) -> Table:
    """From its header on. That has columns for the parts, or else passes `is_other_header`."""
    labels = [part.label for part in parts_of(paper)]

    def is_header(cells: Sequence[str]) -> bool:
        return is_other_header(cells[:MAX_COLUMNS]) or _is_header(cells, labels, choices)

    table = table_in(source, is_header)
    if len(table.rows) - 1 > MAX_ROWS or len(table.rows[0].cells) > MAX_COLUMNS:
        raise UserError(
            f"{table.name} has over {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns; "
            "keep only this paper's responses."
        )
    return table


def read_columns(paper: Paper, table: Table, choices: Choices) -> Responses:
    labels = [part.label for part in parts_of(paper)]
    header, *rows = table.rows
    columns = find_columns(header.cells, labels, choices)
    columns = matched_to_roster(columns, rows, paper.students, choices)
    _require_columns(table, columns, paper)
    rows = [row for row in rows if row.cells != header.cells and not _is_total(row, columns)]
    times = moments([_first(row, columns.time) for row in rows])
    senders = Senders(paper.students)
    submissions = [
        senders.with_sender(_submission(table, columns, row, sent), _first(row, columns.email))
        for row, sent in zip(rows, times, strict=True)
    ]
    if table.delimiter and not paper.students:  # these are the names that will be printed
        for submission in submissions:
            refuse_lost_letters(submission.name, f"Row {submission.row} of {table.name}")
    used = set(columns.used)
    return Responses(
        table.name,
        [submission for submission in submissions if _was_handed_in(submission)],
        ignored=[clean_text(cell) for i, cell in enumerate(header.cells) if cell and i not in used],
        missing=[label for label in labels if label not in columns.parts],
    )


def _is_header(cells: Sequence[str], labels: Sequence[str], choices: Choices) -> bool:
    columns = find_columns(cells[:MAX_COLUMNS], labels)
    return bool((columns.roll or columns.email) and columns.parts) or names_a_header(cells, choices)


def _require_columns(table: Table, columns: Columns, paper: Paper) -> None:
    header, *rows = table.rows
    if not columns.parts:
        raise UserError(
            f"No column of {table.name} is headed by a part of this paper; start each header "
            f"with its label, such as {parts_of(paper)[0].label}, as in teacher/answers.xlsx."
        )
    has_emails = any(is_email(_first(row, columns.email)) for row in rows)
    knows_emails = not paper.students or any(is_email(s.email or s.roll) for s in paper.students)
    if not columns.roll and not (has_emails and knows_emails):
        parts = {column for found in columns.parts.values() for column in found}
        others = [j for j, cell in enumerate(header.cells) if cell and j not in parts][:8]
        among = f" The columns are {column_list(header.cells, others)}." if others else ""
        cause = f'{table.name} has no column of rolls; head that column "Roll", or choose it'
        raise UserError(
            f"{cause}, as in --column roll=B.{among}",
            in_browser=f'{cause} under "Say which column is which".{among}',
        )
    width = max(i for i, cell in enumerate(header.cells, 1) if cell)
    if table.delimiter and (long := [row for row in rows if any(row.cells[width:])]):
        raise UserError(
            f"Row {long[0].number} of {table.name} has more cells than the header; put quotation "
            f'marks round each answer that holds a "{table.delimiter}".'
        )


def _is_total(row: Row, columns: Columns) -> bool:
    """A row of totals may have the sum of the rolls, and that may be some student's roll."""
    captions = (_first(row, columns.time), _first(row, [*columns.roll, *columns.name]))
    return any(map(is_summary, captions))


def _first(row: Row, columns: Sequence[int]) -> str:
    cell = next((row.cells[i] for i in columns if row.cells[i]), "")
    return " ".join(clean_text(cell)[:MAX_LENGTH].split())


def clean_text(text: str) -> str:
    """Without characters that a spreadsheet or a typesetter would not give back."""
    if text.isprintable():
        return str(text)
    unsafe = ("Cc", "Co", "Cs", "Cn")
    kept = (" " if c != "\n" and unicodedata.category(c) in unsafe else c for c in text)
    return "".join(kept).strip()


def _submission(table: Table, columns: Columns, row: Row, sent: Moment | None) -> Submission:
    answers, spoilt = {}, {}
    for label, places in columns.parts.items():
        found = (_answer(row.cells[place]) for place in places)
        doubts = {text: doubt for text, doubt in found if text}
        answers[label] = " | ".join(doubts)
        if len(doubts) > 1:
            spoilt[label] = "twice"
        elif doubt := doubts.get(answers[label]):
            spoilt[label] = doubt
    return Submission(
        file=table.name,
        row=row.number,
        roll=_first(row, columns.roll),
        name=_first(row, columns.name[::-1]),  # Microsoft puts the account's name first
        set=_first(row, columns.set),
        sent=sent,
        answers=answers,
        spoilt=spoilt,
    )


def _answer(cell: str) -> tuple[str, str]:
    """The cell's text, and any reason to doubt that the student typed it so."""
    if not isinstance(cell, Converted):
        # An apostrophe in front only tells a spreadsheet to leave the text alone.
        text = clean_text(cell).removeprefix("'")
        if _NO_ANSWER.fullmatch(text):
            return "", ""
        return text, "date" if is_date(text) else ""
    if cell.kind == "formula" and _ARITHMETIC.fullmatch(cell.formula):
        return clean_text(cell.formula), ""
    if cell.kind == "error":
        return clean_text(f"{cell} (={cell.formula})" if cell.formula else cell), "error"
    return clean_text(cell), "date" if cell.kind == "date" else ""


def _was_handed_in(submission: Submission) -> bool:
    """An empty row of the entry sheet is an absentee. An empty row with a time was sent so."""
    texts = submission.answered.values()
    if not texts:
        return bool(submission.sent and submission.roll)
    return not all(plain_header(text) in SAYS_ABSENT for text in texts)
