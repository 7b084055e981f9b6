"""Marking a class: what the command line and the browser both do with a paper's folder."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from eigenpaper.classroom.results import write_results
from eigenpaper.documents.notes import notes
from eigenpaper.documents.report import report
from eigenpaper.errors import UserError
from eigenpaper.files import fingerprint
from eigenpaper.gradebook.classwork import Classwork, mark_class
from eigenpaper.gradebook.record import (
    Printing,
    Record,
    Submission,
    editing,
    locked,
    read_record,
    results_folder,
)
from eigenpaper.gradebook.review import Decision, ReviewItem, decide, review_items
from eigenpaper.intake import review_sheet
from eigenpaper.intake.columns import QUIZ_COLUMN
from eigenpaper.intake.responses import Responses, Upload, read_responses, receive
from eigenpaper.paper import Paper, read_paper
from eigenpaper.templates import require_formats
from eigenpaper.wording.words import codes

__all__ = [
    "Classwork",
    "Decision",
    "Printing",
    "ReviewItem",
    "Run",
    "Upload",
    "load",
    "mark",
    "notes",
    "report",
    "results_folder",
    "review_items",
    "save_decisions",
]


@dataclass(frozen=True)
class Run:
    work: Classwork
    remarks: list[str]  # on the files that were read and written; `notes` has those on the class


def mark(
    folder: Path,
    responses: Path | Upload | None = None,
    *,
    printing: Printing | None = None,
    fresh: bool = False,
) -> Run:
    """Take in new responses and the marks typed in the review sheet, and write `results/` anew.

    Without `printing`, all is printed as it was last time. `fresh` forgets earlier responses.
    """
    paper = read_paper(folder)
    codes((printing and printing.lang) or paper.lang)
    if printing:
        require_formats(printing.formats)
    sheets = [path.resolve() for path in review_sheet.review_files(folder)]
    if isinstance(responses, Path) and responses.resolve() in sheets:
        responses = None
    read = read_responses(paper, responses) if responses else None
    with locked(folder):
        with editing(folder) as record:
            review_read = fingerprint(results_folder(folder) / review_sheet.NAME)
            review_sheet.take_marks(folder, paper, record)
            remarks = _take_responses(folder, paper, record, read, fresh)
            record.printing = printing or record.printing
        work = mark_class(paper, record, record.printing.lang)
        remarks += write_results(folder, work, review_read, record.printing)
    return Run(work, remarks)


def load(folder: Path, *, trial: bool = True) -> Classwork:
    """The marks as they stand, with those typed in the review sheet. Nothing is written.

    Without `trial`, a trial of the key gives way to the class's own answers, if there are any.
    """
    paper, record = read_paper(folder), read_record(folder)
    if not trial:
        record.end_trial()
    _require_scripts(folder, record)
    review_sheet.take_marks(folder, paper, record)
    return mark_class(paper, record)


def save_decisions(folder: Path, decisions: Iterable[Decision]) -> None:
    """Keep all of a teacher's marks, or none if one is invalid. `mark` then updates the files."""
    paper = read_paper(folder)
    with locked(folder), editing(folder) as record:
        review_sheet.take_marks(folder, paper, record)
        for decision in decisions:
            decide(paper, record, decision)


def _take_responses(
    folder: Path, paper: Paper, record: Record, read: Responses | None, fresh: bool
) -> list[str]:
    """Returns remarks."""
    remarks = []
    if read:
        record.scripts = [] if fresh else record.scripts
        withdrawn = receive(paper, record, read)
        remarks = list(_remarks(read, record, withdrawn))
    else:
        _require_scripts(folder, record)
        record.end_trial()
    if record.trial:
        remarks.append(
            "This is the key, so these marks are a trial: they go when you mark another file."
        )
    return remarks


def _require_scripts(folder: Path, record: Record) -> None:
    if not record.scripts and not record.trial:
        raise UserError(
            f"No responses to {folder} have been marked; run `eigenpaper mark` with their file."
        )


def _remarks(read: Responses, record: Record, withdrawn: list[Submission]) -> Iterable[str]:
    if read.ignored:
        yield f"Ignored columns: {', '.join(_ignored(read.ignored))}."
    if read.missing:
        yield f"Parts with no column in {read.file}: {', '.join(read.missing)}."
    if not read.scripts:
        yield f"There are no answers in {read.file}."
    if withdrawn:
        rolls = ", ".join(f"{s.roll} {s.name}".strip() or f"(row {s.row})" for s in withdrawn)
        yield f"Withdrawn, as {read.file} no longer has them: {rolls}."
    own = set(map(id, read.scripts))
    others = dict.fromkeys(s.file for s in record.scripts if id(s) not in own)
    if others and not record.trial:
        yield f"Also counted: earlier responses from {', '.join(others)} (--fresh forgets them)."


def _ignored(headers: list[str]) -> Iterable[str]:
    """A quiz adds two columns to every question, which would bury the ones worth noticing."""
    unnamed = set([header for header in headers if QUIZ_COLUMN.fullmatch(header)][2:])
    yield from (f'"{h[:40]}{"…" * (len(h) > 40)}"' for h in headers if h not in unnamed)
    if unnamed:
        yield f"and {len(unnamed)} more of the quiz's own scores and feedback"
