"""The marks that a teacher types in `results/review.xlsx`.

A hidden column repeats each mark as it was written, and the gradebook remembers what it has taken
from each version of the sheet. Only a cell that has changed since is taken, so neither a sheet
that was left open nor an old copy can undo a later mark.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook import format_1
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.entries import TeacherMark
from eigenpaper.gradebook.marks import UNCONFIRMED, checked
from eigenpaper.gradebook.scoring import tidy_answer
from eigenpaper.gradebook.stamp import stamp_of
from eigenpaper.tables import Row, Table, read_sheets

NAME = "review.xlsx"
HEADERS = (
    "Roll",
    "Name",
    "Set",
    "Part",
    "Typed",
    "Key",
    "Your mark",
    "Out of",
    "Counts now",
    "Why",
    "Question",
)

_NEEDED = ("Roll", "Part", "Set", "Typed", "Your mark")
_AS_WRITTEN = "As written"
_SPREADSHEETS = (".xlsx", ".ods", ".xls", ".csv")


@dataclass(frozen=True)
class SheetVersion:
    """Which writing of the sheet this is. It stands in the hidden column's header."""

    stamp: str
    last_entry: str  # the gradebook's, when the sheet was written
    trial: bool

    @property
    def header(self) -> str:
        return f"{_AS_WRITTEN} ({self.stamp} {self.last_entry}{' trial' if self.trial else ''})"

    @classmethod
    def of(cls, header: str) -> Self | None:
        found = re.fullmatch(rf"{_AS_WRITTEN} \((\w+) (\S*)( trial)?\)", header)
        return cls(found[1], found[2], bool(found[3])) if found else None


def review_files(results: Path) -> list[Path]:
    """The sheet, and the review.ods or the like that another program saves it as. Oldest first."""
    found = (results.joinpath(NAME).with_suffix(suffix) for suffix in _SPREADSHEETS)
    return sorted(filter(Path.exists, found), key=lambda path: path.stat().st_mtime)


def unread_copies(results: Path, since: float) -> list[Path]:
    """Sheets saved under another name. One may be a backup, so none is read unless it is named."""
    copies = (path for path in results.glob("review?*.*") if path.suffix.lower() in _SPREADSHEETS)
    return [path for path in copies if path.stem != "review" and path.stat().st_mtime > since]


def is_review_sheet(sheets: Sequence[Table]) -> bool:
    return any(map(_header_row, sheets))


def read_review_sheet(path: Path) -> list[Table]:
    try:
        return read_sheets(path)
    except UserError:
        raise _damaged(path) from None


def _damaged(path: Path) -> UserError:
    return UserError(
        f"{path} is damaged or has lost one of the columns {', '.join(_NEEDED)}; repair it, or "
        "delete it and retype only the marks given since the last run."
    )


def _header_row(sheet: Table) -> Row | None:
    """It may stand under a title. A worksheet that the teacher added has none."""
    return next((row for row in sheet.rows if {"Your mark", "Typed"} & set(row.cells)), None)


def take_marks(book: Gradebook, path: Path, sheets: Sequence[Table]) -> None:
    """Add the marks that have been typed or cleared since the sheet was written or last read."""
    marks, taken = [], dict(book.settings.taken)
    for sheet in sheets:
        if not (header := _header_row(sheet)):
            continue
        if not set(_NEEDED) <= set(header.cells):
            raise _damaged(path)
        hidden = next((cell for cell in header.cells if cell.startswith(_AS_WRITTEN)), _AS_WRITTEN)
        version = _version(book, path, hidden)
        # If the gradebook was deleted, the sheet holds the only copy of the earlier marks.
        is_known = any(entry.id.startswith(version.last_entry) for entry in book.entries)
        version_key = f"{version.last_entry} {path.name}".strip()
        seen = dict(taken.get(version_key, {}))
        for number, row in _rows(sheet, header):
            cell, value = f"{row['Roll']} {row['Part']}", row["Your mark"]
            as_written = row.get(hidden, "") if is_known else ""
            if value == seen.get(cell, as_written):
                continue
            seen[cell] = value
            mark = TeacherMark(
                roll=row["Roll"],
                label=row["Part"],
                value=value if is_known else value.removesuffix(UNCONFIRMED),
                set=row["Set"],
                answer=tidy_answer(row["Typed"]),
                trial=version.trial,
            )
            try:
                marks.append(checked(book.paper, mark))
            except UserError as error:
                raise UserError(f"Row {number} of {path}: {error}") from None
        if seen:
            taken[version_key] = seen
    book.add(*marks)
    book.settings = replace(book.settings, taken=taken)


def _version(book: Gradebook, path: Path, header: str) -> SheetVersion:
    stamp = stamp_of(book.paper)
    if not (version := SheetVersion.of(header)):  # format 1 wrote none, and a teacher may delete it
        has_printed = bool(book.settings.results_up_to)
        trial = book.in_trial if has_printed else format_1.ended_in_trial(book.folder)
        return SheetVersion(stamp, "", trial)
    if version.stamp != stamp:
        raise UserError(f"{path} is the review sheet of another paper; move it to that paper.")
    return version


def _rows(sheet: Table, header: Row) -> Iterator[tuple[int, dict[str, str]]]:
    for number, cells in sheet.rows[sheet.rows.index(header) + 1 :]:
        yield number, dict(zip(header.cells, map(str, cells), strict=True))
