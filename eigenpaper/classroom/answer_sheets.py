"""Printing a paper's answer sheets, from a plan that is made once and kept."""

from pathlib import Path

import msgspec

from eigenpaper.classroom.batches import batches
from eigenpaper.documents.answer_sheets.pages import AnswerSheets
from eigenpaper.documents.answer_sheets.planning import plan_sheets
from eigenpaper.files import save
from eigenpaper.gradebook.plan_file import plan_file, read_plan
from eigenpaper.paper import Paper
from eigenpaper.templates import answer_sheet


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
