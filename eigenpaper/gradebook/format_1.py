"""Reading `results/record.json`, in which releases up to 0.2 kept a class's marks."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Change, Entry, Import, Submission, TeacherMark
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.store import ResultsEdition, Settings, results_folder
from eigenpaper.paper import read_stored
from eigenpaper.tables import read_sheets
from eigenpaper.tables.patterns import is_email


class _Mark(Struct):
    value: str
    set: str
    answer: str


class _Record(Struct, kw_only=True):
    scripts: list[Submission] = []  # in order of arrival
    trial: list[Submission] = []
    rulings: dict[str, dict[str, _Mark]] = {}  # the teacher's, by `roll_key` and label
    taken: dict[str, dict[str, tuple[str, str]]] = {}  # by file and cell: as written, and as taken
    printing: ResultsEdition = ResultsEdition()


def record_file(folder: Path) -> Path:
    return results_folder(folder) / "record.json"


def _read(folder: Path) -> _Record:
    return read_stored(record_file(folder), _Record, 1)


def migrated(folder: Path) -> tuple[list[Entry], Settings]:
    """The ids are fixed, so that two runs that migrate at once add each entry only once."""
    record = _read(folder)
    saved = datetime.fromtimestamp(record_file(folder).stat().st_mtime)
    entries = [
        replace(entry, id=f"format-1-{place}", at=saved.isoformat(timespec="seconds"))
        for place, entry in enumerate(_entries(record))
    ]
    taken = {
        name: {cell: value for cell, (_, value) in cells.items()}
        for name, cells in record.taken.items()
    }
    return entries, Settings(edition=record.printing, taken=taken)


def _entries(record: _Record) -> Iterator[Entry]:
    files: dict[str, list[Submission]] = {}
    for row in record.scripts:
        files[row.file] = [*files.pop(row.file, []), row]  # in order of their last arrival
    for file, rows in files.items():
        yield Import(file=file, form=f"format-1 {file}", rows=tuple(rows))
    if record.trial:
        rows = record.trial
        yield Import(file=rows[0].file, form="trial", rows=tuple(rows), trial=True)
    # Format 1 keyed an email like any other roll, without its punctuation.
    emails = {
        roll_key(row.roll.replace("@", " ")): row.roll
        for row in record.scripts
        if is_email(row.roll)
    }
    for roll, rulings in record.rulings.items():
        for label, ruling in rulings.items():
            yield TeacherMark(
                roll=emails.get(roll, roll),
                label=label,
                value=ruling.value,
                set=ruling.set,
                answer=ruling.answer,
                trial=not record.scripts,
            )


def ended_in_trial(folder: Path) -> bool:
    """Whether the files that the old release last wrote show a trial of the key."""
    return record_file(folder).exists() and bool(_read(folder).trial)


def register_differences(register: Path, work: Classwork) -> Iterator[Change]:
    """Format 1 stored no verdicts, so its totals stand only in the register that it wrote."""
    rows = [row.cells for row in read_sheets(register)[0].rows]
    for cells in rows[1:]:
        row = dict(zip(rows[0], cells, strict=True))
        roll, total = row.get("Roll", ""), row.get("Total", "")
        before = float(total) if total.replace(".", "", 1).isdecimal() else None
        result = work.results_by_roll.get(roll_key(roll))
        after = result.total if result else None
        if roll and before != after:
            yield Change(roll, row.get("Name", ""), before, after)
