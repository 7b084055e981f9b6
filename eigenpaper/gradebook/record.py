"""`results/record.json`: every script received and every mark that the teacher gave.

All else in `results/` is worked out again from this file and the paper.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import paper_file, read_stored

FORMAT = 1
SET = "Set"  # stands for a part's label, where the teacher rules on a script's set
LONGEST_WAIT = 60  # seconds, for another run to finish

# ISO text, read day first and month first. The two differ only where the file leaves it open.
Moment = tuple[str, str]


class Submission(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One row of a responses file. Roll, name and set are as they were typed."""

    file: str
    row: int
    roll: str
    name: str = ""
    set: str = ""
    sent: Moment | None = None
    answers: dict[str, str]  # by label, for the parts that had a column
    spoilt: dict[str, str] = {}  # by label: why the cell cannot be taken for what was typed

    @property
    def answered(self) -> dict[str, str]:
        return {label: text for label, text in self.answers.items() if text}


def by_roll(scripts: Sequence[Submission]) -> dict[str, list[Submission]]:
    groups: dict[str, list[Submission]] = {}
    for script in scripts:
        groups.setdefault(roll_key(script.roll), []).append(script)
    return groups


class Ruling(Struct, frozen=True, kw_only=True):
    """A teacher's mark, or choice of set, with what they were looking at."""

    value: str
    set: str
    answer: str


class Printing(Struct, frozen=True):
    """How the slips and the report are printed."""

    formats: tuple[str, ...] = ("pdf",)
    lang: str | None = None  # or else the paper's
    separate: bool = False  # also a file for each slip


class Record(Struct, kw_only=True):
    format: int
    scripts: list[Submission] = []  # in order of arrival
    trial: list[Submission] = []  # the key, marked as a test: it stands in until the next file
    rulings: dict[str, dict[str, Ruling]] = {}  # by `roll_key`, then label
    # Cells already taken from a review sheet that is still on disk, so that none is taken twice.
    taken: dict[str, dict[str, tuple[str, str]]] = {}
    register_hash: str = ""  # of marks.xlsx as written, to tell whether it has been edited
    printing: Printing = Printing()  # as last asked for

    def end_trial(self) -> None:
        if self.scripts:
            self.trial = []


def results_folder(folder: Path) -> Path:
    return folder / "results"


def record_file(folder: Path) -> Path:
    return results_folder(folder) / "record.json"


def read_record(folder: Path) -> Record:
    path = record_file(folder)
    if not path.exists():
        return Record(format=FORMAT)
    return read_stored(path, Record, FORMAT)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One run at a time, or the last to save would drop what the other had taken in.

    SQLite has the standard library's only file lock that works on every system, and that ends
    with a killed process. The file stays empty.
    """
    with ExitStack() as stack:
        try:
            lock = sqlite3.connect(paper_file(folder).with_name(".lock"), timeout=LONGEST_WAIT)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise UserError(
                f"{folder} is being marked in another window, or cannot be written; wait for that "
                "run to end, or copy the folder to this computer."
            ) from None
        yield


@contextmanager
def editing(folder: Path) -> Iterator[Record]:
    """The record, saved whole if the block succeeds and left as it was if not."""
    record = read_record(folder)
    yield record
    save(record_file(folder), msgspec.json.encode(record))
