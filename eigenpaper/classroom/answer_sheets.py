"""Printing a paper's answer sheets, from a plan that is made once and kept."""

from pathlib import Path

import msgspec

from eigenpaper.classroom.batches import batches
from eigenpaper.documents.answer_sheets.pages import AnswerSheets
from eigenpaper.documents.answer_sheets.planning import plan_sheets
from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.paper import Paper, read_stored
from eigenpaper.sheet_plan import FORMAT, SheetPlan
from eigenpaper.templates import answer_sheet


def plan_file(folder: Path) -> Path:
    return folder / "teacher" / "answer-sheets.json"


def read_plan(folder: Path) -> SheetPlan:
    if not plan_file(folder).is_file():
        raise UserError(
            f"No answer sheets were printed from {folder}, so there are none to read; "
            "check that it is the right paper."
        )
    return read_stored(plan_file(folder), SheetPlan, FORMAT)


def print_answer_sheets(paper: Paper, folder: Path, lang: str) -> None:
    if not plan_file(folder).exists():
        save(plan_file(folder), msgspec.json.encode(plan_sheets(paper)))
    sheets = AnswerSheets(paper, read_plan(folder), lang)
    language = "" if lang == paper.lang else f"-{lang}"
    for stem, copies in (
        ("students/answer-sheets", sheets.blank()),
        ("teacher/answer-sheets-key", sheets.key()),
    ):
        for suffix, batch in batches(copies):
            save(folder / f"{stem}{suffix}{language}.pdf", answer_sheet.write(batch, sheets.title))
