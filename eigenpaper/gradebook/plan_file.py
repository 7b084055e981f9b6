"""`teacher/answer-sheets.json`: the plan that a paper's answer sheets were printed from."""

from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.paper import read_stored
from eigenpaper.sheet_plan import FORMAT, SheetPlan


def plan_file(folder: Path) -> Path:
    return folder / "teacher" / "answer-sheets.json"


def read_plan(folder: Path) -> SheetPlan:
    if not plan_file(folder).is_file():
        raise UserError(
            f"No answer sheets were printed from {folder}, so there are none to read; "
            "check that it is the right paper, or give a spreadsheet of answers."
        )
    return read_stored(plan_file(folder), SheetPlan, FORMAT)
