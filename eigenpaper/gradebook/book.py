"""The gradebook of one paper: add entries to it, look at the marks, and save."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.gradebook import format_1, store
from eigenpaper.gradebook.attendance import take_attendance
from eigenpaper.gradebook.classwork import Classwork, changes
from eigenpaper.gradebook.entries import (
    Entry,
    Import,
    Regrade,
    Typed,
    in_force,
    is_only_a_trial,
)
from eigenpaper.gradebook.pile import Pile
from eigenpaper.gradebook.plan_file import read_plan
from eigenpaper.gradebook.store import Settings
from eigenpaper.gradebook.verdicts import Judge
from eigenpaper.paper import Paper
from eigenpaper.sheet_plan import SheetPlan


class Gradebook:
    """Nothing reaches the disk before `save`, so a run that is refused changes nothing."""

    def __init__(self, folder: Path, paper: Paper) -> None:
        self.folder, self.paper = folder, paper
        self.entries = store.read_entries(folder)
        self._saved_count = len(self.entries)
        self.settings = self._saved_settings = store.read_settings(folder) or Settings()
        if not self.entries and format_1.record_file(folder).exists():
            self.entries, self.settings = format_1.migrated(folder)
        self._judges: dict[str, Judge] = {}  # by the id of a regrade, or "" before any
        self._views: dict[bool, Classwork] = {}  # by whether it is the trial

    @property
    def in_trial(self) -> bool:
        return is_only_a_trial(self.entries)

    @property
    def last_id(self) -> str:
        return self.entries[-1].id if self.entries else ""

    def classwork(self, trial: bool = False) -> Classwork:
        """The class's marks, or else those of the trial."""
        if trial not in self._views:
            self._views[trial] = self.supposing([], trial)
        return self._views[trial]

    def supposing(self, more: Sequence[Entry], trial: bool = False) -> Classwork:
        """The marks as they would be with more entries."""
        return self._view(in_force([*self.entries, *more]), trial)

    def just_after(self, entry: Entry) -> Classwork:
        """The marks without all that came after an entry which is in force."""
        entries = in_force(self.entries)
        return self._view(entries[: entries.index(entry) + 1], entry.trial)

    def without_latest_typing(self) -> Classwork:
        """The class's marks without what students have typed since the results were written."""
        latest = takewhile(lambda e: e.id != self.settings.results_up_to, reversed(self.entries))
        typed = {entry.id for entry in latest if isinstance(entry, Typed)}
        if not typed:
            return self.classwork()
        return self._view([e for e in in_force(self.entries) if e.id not in typed], trial=False)

    def _view(self, entries: Sequence[Entry], trial: bool) -> Classwork:
        grading = next((e.id for e in reversed(entries) if isinstance(e, Regrade)), "")
        if grading not in self._judges:
            self._judges[grading] = Judge(store.read_verdicts(self.folder, grading))
        entries = [entry for entry in entries if entry.trial == trial]
        has_pages = any(isinstance(entry, Import) and entry.pages for entry in entries)
        pile = Pile(self._sheet_plan, entries) if has_pages else None
        attendance = take_attendance(self.paper, pile.with_submissions() if pile else entries)
        return Classwork(self.paper, attendance, self._judges[grading], trial, pile)

    @cached_property
    def _sheet_plan(self) -> SheetPlan:
        return read_plan(self.folder)

    def add(self, *entries: Entry) -> None:
        self.entries += entries
        self._views = {}

    def add_with_changes(self, entry: Entry, after: Classwork | None = None) -> None:
        """Add an entry with the totals that it changes. `after` is `supposing` it, if at hand."""
        after = after or self.supposing([entry], entry.trial)
        self.add(replace(entry, changes=tuple(changes(self.classwork(entry.trial), after))))
        self._views[entry.trial] = after

    def save(self) -> None:
        entries = self.entries[self._saved_count :]
        verdicts = {grading: judge.unsaved for grading, judge in self._judges.items()}
        settings = self.settings if self.settings != self._saved_settings else None
        if entries or settings or any(verdicts.values()):
            store.write(self.folder, entries, verdicts, settings)
        self._saved_count, self._saved_settings = len(self.entries), self.settings
        for judge in self._judges.values():
            judge.unsaved = {}


def has_gradebook(folder: Path) -> bool:
    return store.gradebook_file(folder).exists() or format_1.record_file(folder).exists()


def entries_of(folder: Path) -> list[Entry]:
    """The entries alone, without reading the paper or the verdicts."""
    entries = store.read_entries(folder)
    if not entries and format_1.record_file(folder).exists():
        return format_1.migrated(folder)[0]
    return entries
