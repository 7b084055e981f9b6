"""Reading whatever a teacher hands to `mark`, before the gradebook is touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.intake import moodle
from eigenpaper.intake.choices import Choices
from eigenpaper.intake.marks_sheet import read_marks
from eigenpaper.intake.photograph_files import is_clutter
from eigenpaper.intake.responses import Responses, Upload, read_columns, responses_table
from eigenpaper.intake.review_sheet import is_review_sheet
from eigenpaper.paper import Paper
from eigenpaper.tables import Table, read_sheets

Source = Path | Upload


@dataclass(frozen=True)
class Intake:
    files: list[Responses] = field(default_factory=list)  # of answers, or else of marks
    review_sheets: list[tuple[Path, list[Table]]] = field(default_factory=list)


def read_sources(
    paper: Paper, sources: Sequence[Source], holds_marks: bool, choices: Choices | None = None
) -> Intake:
    intake = Intake()
    read = read_marks if holds_marks else read_responses
    for source in _files_in(sources):
        try:
            intake.files.append(read(paper, source, choices))
        except UserError:
            if not isinstance(source, Path) or not is_review_sheet(sheets := read_sheets(source)):
                raise
            intake.review_sheets.append((source, sheets))
    return intake


def read_responses(paper: Paper, source: Source, choices: Choices | None = None) -> Responses:
    table = responses_table(paper, source, choices or {}, moodle.is_download)
    read = moodle.read_download if moodle.is_download(table.rows[0].cells) else read_columns
    return read(paper, table, choices or {})


def _files_in(sources: Sequence[Source]) -> Iterator[Source]:
    """A folder stands for its files, the oldest first."""
    for source in sources:
        if isinstance(source, Path) and source.is_dir():
            inside = (path for path in sorted(source.iterdir()) if path.is_file())
            found = [path for path in inside if not is_clutter(path.relative_to(source))]
            if not found:
                raise UserError(f"The folder {source} has no files; name the file of responses.")
            yield from sorted(found, key=lambda path: path.stat().st_mtime)
        else:
            yield source
