"""Answers that students type in the browser: who may type now, and what each has saved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from eigenpaper.gradebook.entries import (
    Collection,
    Entry,
    Import,
    Seat,
    State,
    Submission,
    Switch,
    Typed,
)
from eigenpaper.gradebook.forms import Form, Sent
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Paper

SOURCE = "the answers typed online"  # stands where a file's name would
NAME = "Name"  # stands in place of a part's label, for a student who is on no roster


@dataclass
class Collected:
    """One collection, as its entries have left it. Students are known by their seat's roll."""

    collection: Collection
    state: State = "open"  # for the class
    own_states: dict[str, State] = field(default_factory=dict)  # where a student's differs
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    last_saved: dict[str, str] = field(default_factory=dict)
    stored_characters: Counter[str] = field(default_factory=Counter)

    def take(self, entry: Entry) -> None:
        if not isinstance(entry, Typed | Switch) or entry.collection != self.collection.id:
            return
        if isinstance(entry, Typed):
            self.answers[entry.roll] = self.answers.get(entry.roll, {}) | entry.answers
            self.last_saved[entry.roll] = entry.at
            self.stored_characters[entry.roll] += len(repr(entry))
        elif entry.roll:
            self.own_states[entry.roll] = entry.state
        else:
            self.state = entry.state
            # A switch for the class overrides each student's, but only opening undoes handing in.
            self.own_states = {
                roll: own
                for roll, own in self.own_states.items()
                if own == "handed in" and entry.state != "open"
            }

    def state_of(self, seat: Seat) -> State:
        own = self.own_states.get(seat.roll, self.state)
        return "released" if self.state == "released" and own != "open" else own

    def answers_of(self, seat: Seat) -> dict[str, str]:
        return self.answers.get(seat.roll, {})

    @property
    def is_open(self) -> bool:
        """For the class, or for any one student."""
        return self.state == "open" or "open" in self.own_states.values()


def latest_collection(entries: Sequence[Entry]) -> Collected | None:
    """`entries` are those in force."""
    collections = [entry for entry in entries if isinstance(entry, Collection)]
    if not collections:
        return None
    collected = Collected(collections[-1])
    for entry in entries:
        collected.take(entry)
    return collected


def online_forms(paper: Paper, entries: Sequence[Entry]) -> list[Form]:
    """Each collection is one form, with a row for each student who has saved anything."""
    collections = [entry for entry in entries if isinstance(entry, Collection)]
    return [_form(paper, collection, entries) for collection in collections]


def _form(paper: Paper, collection: Collection, entries: Sequence[Entry]) -> Form:
    collected = Collected(collection)
    arrivals: dict[tuple[str, str], int] = {}
    for place, entry in enumerate(entries):
        if isinstance(entry, Import) and entry.fresh and not entry.holds_marks:
            collected = Collected(collection)
        elif isinstance(entry, Typed) and entry.collection == collection.id:
            collected.take(entry)
            arrivals |= {(entry.roll, label): place for label in entry.answers}

    labels = {set_.name: [part.label for _, part in set_.parts()] for set_ in paper.sets}
    students = {}
    for number, seat in enumerate(collection.seats, 1):
        if typed := collected.answers_of(seat):
            moment = collected.last_saved[seat.roll]
            row = Submission(
                file=SOURCE,
                row=number,
                roll=seat.roll,
                name=typed.get(NAME, seat.name),
                set=seat.set,
                sent=(moment, moment),
                answers={label: typed.get(label, "") for label in labels[seat.set]},
            )
            came = {label: arrivals[seat.roll, label] for label in row.answered}
            students[roll_key(seat.roll)] = Sent(row, [], came)

    rows = tuple(sent.row for sent in students.values())
    whole = Import(id=collection.id, at=collection.at, file=SOURCE, form=collection.id, rows=rows)
    return Form(whole, students, [], {label for row in rows for label in row.answered})
