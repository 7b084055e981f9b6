"""`results/gradebook.sqlite`: the entries, the verdicts, and a few settings.

Each write is one transaction, so a killed run leaves all of it or none. SQLite's default journal
is gone between writes, which lets a teacher copy the one file to a pen drive.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct, field

from eigenpaper.edition import Edition
from eigenpaper.errors import UserError
from eigenpaper.files import locking
from eigenpaper.gradebook.entries import Entry
from eigenpaper.gradebook.verdicts import StoredVerdict
from eigenpaper.paper import paper_file
from eigenpaper.version import VERSION

FORMAT = 2  # format 1 was record.json
LONGEST_WAIT = 60  # seconds, for another run to finish

_TABLES = (
    "entries (place INTEGER PRIMARY KEY, id TEXT UNIQUE, entry TEXT)",
    "verdicts (grading TEXT, answer BLOB, release TEXT, verdict TEXT,"
    " PRIMARY KEY (grading, answer)) WITHOUT ROWID",
    "settings (place INTEGER PRIMARY KEY, settings TEXT)",
)
_ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)

# By grading, and then by the digest of an answer. A grading is a regrade's id, or "" before any.
Verdicts = Mapping[str, Mapping[bytes, StoredVerdict]]


class ResultsEdition(Edition, frozen=True):
    """The formats and the language of the slips and the report."""

    separate: bool = False  # also a file for each slip


class Settings(Struct, frozen=True, kw_only=True):
    """What one run tells the next. No mark depends on it."""

    edition: ResultsEdition = field(default=ResultsEdition(), name="printing")  # as last asked for
    # The id of the last entry that the files in results/ take account of.
    results_up_to: str = field(default="", name="printed")
    # For each version of the review sheet, the cells that were taken from it, so that none is
    # taken twice.
    taken: dict[str, dict[str, str]] = {}


def results_folder(folder: Path) -> Path:
    return folder / "results"


def gradebook_file(folder: Path) -> Path:
    return results_folder(folder) / "gradebook.sqlite"


def read_entries(folder: Path, skip: int = 0) -> list[Entry]:
    """Without the first `skip`. No entry is ever deleted, so their places run 1, 2, 3."""
    with _reading(folder, "SELECT entry FROM entries WHERE place > ? ORDER BY place", skip) as rows:
        return [_ENTRY.decode(entry) for (entry,) in rows]


def read_verdicts(folder: Path, grading: str) -> dict[bytes, StoredVerdict]:
    decode = cache(msgspec.json.Decoder(StoredVerdict).decode)  # most verdicts are alike
    with _reading(
        folder, "SELECT answer, verdict FROM verdicts WHERE grading = ?", grading
    ) as rows:
        return {answer: decode(verdict) for answer, verdict in rows}


def read_settings(folder: Path) -> Settings | None:
    with _reading(folder, "SELECT settings FROM settings") as rows:
        return next((msgspec.json.decode(text, type=Settings) for (text,) in rows), None)


def write(
    folder: Path, entries: Sequence[Entry], verdicts: Verdicts, settings: Settings | None = None
) -> None:
    """Add entries and verdicts, all or none. Any number of writers may do so at once."""
    results_folder(folder).mkdir(exist_ok=True)
    with _connected(folder) as database:
        database.execute("BEGIN IMMEDIATE")
        if not _format(database, folder):
            for table in _TABLES:
                database.execute(f"CREATE TABLE {table}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
        database.executemany(
            "INSERT OR IGNORE INTO entries (id, entry) VALUES (?, ?)",
            ((entry.id, _json(entry)) for entry in entries),
        )
        for grading, given in verdicts.items():
            database.executemany(
                "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?)",
                ((grading, answer, VERSION, _json(verdict)) for answer, verdict in given.items()),
            )
        if settings:
            database.execute("REPLACE INTO settings VALUES (1, ?)", [_json(settings)])
        database.execute("COMMIT")


def _json(record: Struct) -> str:
    return msgspec.json.encode(record).decode()


@contextmanager
def _reading(folder: Path, query: str, *values: str | int) -> Iterator[Iterator[sqlite3.Row]]:
    """No rows, if nothing has been written yet."""
    if not gradebook_file(folder).exists():
        yield iter(())
        return
    with _connected(folder) as database:
        yield database.execute(query, values) if _format(database, folder) else iter(())


def _format(database: sqlite3.Connection, folder: Path) -> int:
    """0 for an empty file, which a run that was killed at once may leave."""
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise UserError(
            f"{gradebook_file(folder)} is in the newer format {found}; "
            "upgrade eigenpaper to open it."
        )
    return found


@contextmanager
def _connected(folder: Path) -> Iterator[sqlite3.Connection]:
    path = gradebook_file(folder)
    try:
        with closing(sqlite3.connect(path, LONGEST_WAIT, isolation_level=None)) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise UserError(
            f"Cannot use {path} ({error}), so nothing was changed; free some space on the disk, "
            "or copy the folder to a place that you can write to."
        ) from None
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise UserError(f"{path} is damaged ({error}); restore it from a copy.") from None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One teacher's run at a time, so that the last to print has seen every entry.

    The lock is a file of its own, so that answers can be recorded while slips are typeset.
    """
    with ExitStack() as stack:
        try:
            stack.enter_context(locking(paper_file(folder).with_name(".lock"), LONGEST_WAIT))
        except sqlite3.OperationalError:
            raise UserError(
                f"{folder} is being marked in another window, or cannot be written; wait for that "
                "run to end, or copy the folder to a disk that has room."
            ) from None
        yield
