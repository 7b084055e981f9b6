"""Collecting answers online: the desk at which one paper is handed in."""

import hmac
import secrets
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.classroom.student_codes import code_key, issue_seats
from eigenpaper.documents.code_slips import code_slips
from eigenpaper.errors import UserError
from eigenpaper.gradebook import store
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.collecting import Collected, latest_collection
from eigenpaper.gradebook.entries import (
    Collection,
    Entry,
    Seat,
    State,
    Switch,
    Typed,
    Undo,
    in_force,
)
from eigenpaper.paper import Paper, Set, read_paper
from eigenpaper.templates import write

MOST_STORED = 3_000_000  # characters from one student, who could otherwise fill the disk


class Desk:
    """Takes in one paper's answers as they are typed.

    It keeps a copy of the gradebook's entries in memory, so that a save costs one small write.
    Nothing counts as saved until it has been read back from the gradebook.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: list[Entry] = []
        self.collected: Collected | None = None  # as of the last `refresh`
        self._seats_by_ticket: dict[str, Seat] = {}
        self._marked: tuple[int, Classwork] | None = None  # with the count of entries behind it
        self._lock = threading.RLock()
        self._writer = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Seat, Mapping[str, str]]] = []  # saves for the next write
        self._waiting_lock = threading.Lock()
        self.refresh()

    @cached_property
    def paper(self) -> Paper:
        return read_paper(self.folder)

    def set_of(self, seat: Seat) -> Set:
        return next(set_ for set_ in self.paper.sets if set_.name == seat.set)

    def refresh(self) -> None:
        """Take in what has been written since the last time, by this program or by another."""
        with self._lock:
            # The last known entry is read again. If it differs, the folder has been replaced.
            last_known = self.entries[-1:]
            read = store.read_entries(self.folder, skip=len(self.entries) - len(last_known))
            if read[: len(last_known)] != last_known:
                self.entries = store.read_entries(self.folder)
                vars(self).pop("paper", None)  # forgets the cached property
                self._start_over()
                return
            added = read[len(last_known) :]
            self.entries += added
            if any(isinstance(entry, Collection | Undo) for entry in added):
                self._start_over()
            elif self.collected:
                for entry in added:
                    self.collected.take(entry)

    def _start_over(self) -> None:
        self._marked = None
        self.collected = latest_collection(in_force(self.entries))
        seats = self.collected.collection.seats if self.collected else ()
        self._seats_by_ticket = {self.ticket(seat.code): seat for seat in seats}

    @contextmanager
    def _up_to_date(self) -> Iterator[Collected]:
        with self._lock:
            self.refresh()
            if not self.collected:
                raise UserError("This paper is not being collected; load the page again.")
            yield self.collected

    def _write(self, *entries: Entry) -> None:
        store.write(self.folder, entries, {})
        self.refresh()

    # For the students.

    def ticket(self, code: str) -> str:
        """What a browser keeps in place of a code. It is far too long to be found by trying."""
        secret = self.collected.collection.secret if self.collected else ""
        return hmac.new(secret.encode(), code_key(code).encode(), "sha256").hexdigest()

    def seat_of(self, ticket: str) -> Seat | None:
        return self._seats_by_ticket.get(ticket)

    def script_of(self, seat: Seat) -> tuple[State, dict[str, str]]:
        with self._up_to_date() as collected:
            return collected.state_of(seat), collected.answers_of(seat)

    def save(self, seat: Seat, answers: Mapping[str, str]) -> tuple[State, dict[str, str]]:
        """Returns the script as it now stands: unchanged, if the paper is not open to them.

        A disk takes as long over one save as over twenty, so all the saves that arrive during one
        write share the next.
        """
        with self._waiting_lock:
            if not self._waiting:
                self._next_write = self._writer.submit(self._write_waiting)
            self._waiting.append((seat, answers))
            own_write = self._next_write
        collected = own_write.result()
        return collected.state_of(seat), collected.answers_of(seat)

    def _write_waiting(self) -> Collected:
        with self._waiting_lock:
            saves, self._waiting = self._waiting, []
        entries = []
        with self._up_to_date() as collected:
            for seat, answers in saves:
                saved = collected.answers_of(seat)
                changed = {k: text for k, text in answers.items() if text != saved.get(k, "")}
                has_room = collected.stored_characters[seat.roll] < MOST_STORED
                if changed and has_room and collected.state_of(seat) == "open":
                    collection = collected.collection.id
                    entries.append(Typed(collection=collection, roll=seat.roll, answers=changed))
            if entries:
                self._write(*entries)
            return collected

    def hand_in(self, seat: Seat) -> None:
        with self._up_to_date() as collected:
            if collected.state_of(seat) == "open":
                self.switch("handed in", seat.roll)

    def classwork(self) -> Classwork:
        """The marks as they stand, with any that the teacher has given since releasing them."""
        count = len(self.entries)
        if not self._marked or self._marked[0] != count:
            self._marked = count, Gradebook(self.folder, self.paper).classwork()
        return self._marked[1]

    # For the teacher.

    def start(self) -> None:
        """Open the paper to everyone, unless it is being collected already, or has been."""
        with store.locked(self.folder):
            self.refresh()
            if not self.collected:
                book = Gradebook(self.folder, self.paper)
                seats = issue_seats(self.folder, self.paper)
                book.add(Collection(secret=secrets.token_hex(16), seats=seats))
                book.save()
        self.refresh()

    def switch(self, state: State, roll: str = "") -> None:
        """For one student, or without a roll for the whole class."""
        with self._up_to_date() as collected:
            if roll and all(seat.roll != roll for seat in collected.collection.seats):
                raise UserError("No student has that roll; load the page again.")
            self._write(Switch(collection=collected.collection.id, state=state, roll=roll))

    def release(self) -> None:
        """The verdicts are stored first, so that no upgrade changes what a student has seen."""
        self.switch("closed")
        with marking.editing(self.folder) as book:
            book.classwork().judge_all()
        self.switch("released")

    def slips(self) -> bytes:
        """The codes as a PDF, to cut up."""
        with self._up_to_date() as collected:
            seats = collected.collection.seats
        return write(code_slips(self.paper, seats), "pdf")
