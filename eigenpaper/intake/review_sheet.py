"""`results/review.xlsx`: written by each run, and read back by the next for the teacher's marks.

A hidden column repeats each mark as it was written, so that only what the teacher has changed
since is taken. An old copy of the sheet therefore cannot undo a mark given in the browser.
"""

from collections.abc import Iterator
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.record import Record, record_file, results_folder
from eigenpaper.gradebook.review import Decision, ReviewItem, decide, review_items
from eigenpaper.paper import Paper
from eigenpaper.tables import read_sheets
from eigenpaper.tables.writing import Column, Value, Worksheet, workbook

NAME = "review.xlsx"
UNCONFIRMED = "?"  # follows a mark whose answer has changed, until the teacher retypes it

_COLUMNS = (
    Column("Roll", 8, text=True),
    Column("Name", 18, text=True),
    Column("Set", 6, text=True),
    Column("Part", 9, text=True),
    Column("Typed", 32, text=True, wrap=True),
    Column("Key", 40, text=True, wrap=True),
    Column("As written", hidden=True, text=True),  # amid the others, so that it is sorted with them
    Column("Your mark", 12, text=True, shaded=True),
    Column("Out of", 9),
    Column("Counts now", 13, refusal='Type your mark under "Your mark".'),
    Column("Why", 44, text=True, wrap=True),
)
_NEEDED = ("Roll", "Part", "Set", "Typed", "Your mark")


def review_sheet(work: Classwork) -> bytes:
    # Part by part, as a teacher marks; and what is still open comes first.
    listed = [item for item in review_items(work) if item.why]
    order = {label: n for result in work.results for n, label in enumerate(result.parts)}
    listed.sort(key=lambda item: (not item.pending, order.get(item.label, -1)))
    others = (item for item in review_items(work) if not item.why)
    return workbook(
        [
            Worksheet("Review", _COLUMNS, map(_row, listed), frozen=2, sortable=True),
            Worksheet("All other parts", _COLUMNS[:-1], map(_row, others), frozen=2, sortable=True),
        ]
    )


def _row(item: ReviewItem) -> list[Value]:
    mark = item.ruling and item.ruling + UNCONFIRMED * item.pending
    whose = (item.roll, item.name, item.set, item.label)
    return [*whose, item.answer, item.key, mark, mark, item.out_of, item.marks, item.why]


def review_files(folder: Path) -> list[Path]:
    """The sheet and its copies, such as the review.ods that LibreOffice offers to save."""
    found = results_folder(folder).glob("review*")
    sheets = (path for path in found if path.suffix.lower() in (".xlsx", ".ods", ".xls", ".csv"))
    return sorted(sheets, key=lambda path: path.stat().st_mtime)


def take_marks(folder: Path, paper: Paper, record: Record) -> None:
    """Move what the teacher has typed into the record."""
    # If the record was deleted, the sheet holds the only copy of their earlier marks.
    recorded = record_file(folder).exists()
    files = review_files(folder)
    record.taken = {path.name: record.taken.get(path.name, {}) for path in files}
    for path in files:
        taken, record.taken[path.name] = record.taken[path.name], {}
        for where, written, decision in _rows(path):
            key = f"{decision.roll} {decision.label}"
            was_written, was_taken = taken.get(key, (written, written))
            before = was_taken if was_written == written else written
            if decision.value != (before if recorded else ""):
                try:
                    decide(paper, record, decision)
                except UserError as error:
                    raise UserError(f"{where}: {error}") from None
            if decision.value != written:
                record.taken[path.name][key] = (written, decision.value)


def _rows(path: Path) -> Iterator[tuple[str, str, Decision]]:
    """Each row's place, its mark as it was written, and what stands there now."""
    damaged = UserError(
        f"{path} is damaged or has lost one of the columns {', '.join(_NEEDED)}; mend it, or "
        "delete it and retype only the marks given since the last run."
    )
    try:
        sheets = read_sheets(path)
    except UserError:
        raise damaged from None
    for sheet in sheets:
        # A teacher may add a title, or a worksheet of their own.
        headers = (row for row in sheet.rows if {"Your mark", "Typed"} & set(row.cells))
        if not (header := next(headers, None)):
            continue
        if not set(_NEEDED) <= set(header.cells):
            raise damaged
        for number, cells in sheet.rows[sheet.rows.index(header) + 1 :]:
            row = dict(zip(header.cells, map(str, cells), strict=True))
            decision = Decision(*(row[name] for name in _NEEDED))
            yield f"Row {number} of {path}", row.get("As written", ""), decision
