"""All the photographed pages that count: whose each is, and the submissions that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.gradebook.entries import (
    Assignment,
    Check,
    Confirmation,
    Entry,
    Import,
    Submission,
)
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.sheet_pages import SheetPage, parts_marked_by_teacher
from eigenpaper.sheet_plan import MARK, SET, Box, Bubbles, Layout, SheetPlan

ANSWERS_FORM, MARKS_FORM = "photographs", "marks on photographs"


class Loose(NamedTuple):
    """A page that does not count until the teacher says whose it is."""

    page: SheetPage
    roll: str  # whose it seems to be, if anybody's
    rival: SheetPage | None  # another photograph of that student's page


class Missing(NamedTuple):
    roll: str
    number: int  # of the page, from 0

    @property
    def id(self) -> str:
        """Assigning this to nobody says that the page is blank."""
        return f"page {self.number + 1} of {roll_key(self.roll)}"


class _Copy(NamedTuple):
    """A photograph of one student's page."""

    place: int  # among the entries: when it last came, or when the teacher assigned it
    page: SheetPage
    roll: str
    assigned: bool


@dataclass(frozen=True)
class Pile:
    """`entries` are those in force, either all of the class or all of a trial."""

    plan: SheetPlan
    entries: Sequence[Entry]

    @cached_property
    def pages(self) -> dict[str, SheetPage]:
        confirmed: dict[str, dict[str, str]] = {}
        for entry in self.entries:
            if isinstance(entry, Confirmation):
                for page, texts in entry.pages.items():
                    confirmed.setdefault(page, {}).update(texts)
        scanned = {page.id: page for entry in self._imports.values() for page in entry.pages}
        marked = parts_marked_by_teacher(scanned.values(), self.plan)
        return {
            page_id: SheetPage(page, self.plan, confirmed.get(page_id, {}), marked)
            for page_id, page in scanned.items()
        }

    @cached_property
    def sheets(self) -> dict[str, list[SheetPage]]:
        """By `roll_key`, the pages that count, in order."""
        sheets: dict[str, list[SheetPage]] = {}
        for (roll, _), copies in sorted(self._copies.items()):
            if counted := _counted(copies):
                sheets.setdefault(roll, []).append(counted.page)
        return sheets

    @cached_property
    def loose(self) -> list[Loose]:
        unowned = (page for page in self.pages.values() if self.roll_of(page) is None)
        loose = [Loose(page, page.bubbled_roll, None) for page in unowned]
        for copies in self._copies.values():
            counted = _counted(copies)
            for copy in copies:
                if copy is not counted:
                    rival = counted or next(other for other in copies if other is not copy)
                    loose.append(Loose(copy.page, copy.roll, rival.page))
        return loose

    @cached_property
    def missing(self) -> list[Missing]:
        """The pages that have not come, of the students who have some other page."""
        missing = []
        for pages in self.sheets.values():
            present = {page.number for page in pages}
            for number in range(len(self._layout(pages).pages)):
                lacked = Missing(self.roll_of(pages[0]) or "", number)
                if number not in present and lacked.id not in self._assignments:
                    missing.append(lacked)
        return missing

    def pages_of(self, roll: str) -> list[SheetPage]:
        return self.sheets.get(roll_key(roll), [])

    def counts(self, page: SheetPage) -> bool:
        return page in self.pages_of(self.roll_of(page) or "")

    def with_submissions(self) -> list[Entry]:
        """The entries, with each import of photographs turned into rows of answers and of marks.

        The photographs are one form. Each import is a version of it, with all the pages so far.
        """
        entries: list[Entry] = []
        so_far: set[str] = set()
        for place, entry in enumerate(self.entries):
            if not (isinstance(entry, Import) and entry.pages):
                entries.append(entry)
            elif place in self._imports:
                own = {page.id for page in entry.pages}
                if own & so_far:  # marked again: withdraw the pages, so that they arrive anew
                    entries.append(self._answers_version(entry, so_far - own))
                so_far |= own
                entries.append(self._answers_version(entry, so_far))
                entries.append(self._marks_version(entry, so_far))
        return entries

    def _answers_version(self, entry: Import, page_ids: set[str]) -> Import:
        rows = map(self._answers, self._sheets_among(page_ids))
        return replace(entry, form=ANSWERS_FORM, rows=tuple(rows))

    def _marks_version(self, entry: Import, page_ids: set[str]) -> Import:
        rows = (row for row in map(self._marks, self._sheets_among(page_ids)) if row.answers)
        return replace(entry, form=MARKS_FORM, rows=tuple(rows), holds_marks=True, fresh=False)

    def _sheets_among(self, page_ids: set[str]) -> list[list[SheetPage]]:
        sheets = ([page for page in pages if page.id in page_ids] for pages in self.sheets.values())
        return [pages for pages in sheets if pages]

    @cached_property
    def _imports(self) -> dict[int, Import]:
        """Those of photographs, by their place. A fresh start, or a new trial, ends the earlier."""
        imports: dict[int, Import] = {}
        for place, entry in enumerate(self.entries):
            if isinstance(entry, Import) and not entry.holds_marks:
                if entry.fresh or entry.trial:
                    imports.clear()
                if entry.pages:
                    imports[place] = entry
        return imports

    @cached_property
    def _assignments(self) -> dict[str, tuple[int, str]]:
        """By what was assigned: the place of the assignment, and the roll."""
        numbered = enumerate(self.entries)
        return {e.row: (place, e.roll) for place, e in numbered if isinstance(e, Assignment)}

    def roll_of(self, page: SheetPage) -> str | None:
        """None if it is not known, and empty if the teacher has left the page out."""
        if page.id in self._assignments:
            return self._assignments[page.id][1]
        return page.roll or None

    @cached_property
    def _copies(self) -> dict[tuple[str, int], list[_Copy]]:
        """By `roll_key` and the number of the page."""
        copies: dict[tuple[str, int], list[_Copy]] = {}
        arrivals = {page.id: place for place, e in self._imports.items() for page in e.pages}
        for page in self.pages.values():
            assigned_at, roll = self._assignments.get(page.id, (0, page.roll))
            if roll:
                place = max(arrivals[page.id], assigned_at)
                copy = _Copy(place, page, roll, page.id in self._assignments)
                copies.setdefault((roll_key(roll), page.number), []).append(copy)
        return copies

    def _layout(self, pages: list[SheetPage]) -> Layout:
        return self.plan.layouts[pages[0].sheet.layout]

    def _answers(self, pages: list[SheetPage]) -> Submission:
        row = self._empty_row(pages)
        answers, checks = {}, {}
        for page in pages:
            for label, fields in fields_by_part(page).items():
                texts = {field.name: page.reading(field).text for field in fields}
                if boxes := self.plan.layouts[page.sheet.layout].answers.get(label):
                    answers[label] = boxes.text(texts)
                elif MARK not in texts:
                    answers[label] = texts[fields[0].name]
                if any(page.reading(field).doubt for field in fields):
                    checks[label] = Check.DOUBTFUL
                elif boxes and answers[label] and any(f.id not in page.confirmed for f in fields):
                    checks[label] = Check.UNSEEN
        present = {page.number for page in pages}
        for number, printed in enumerate(self._layout(pages).pages):
            if number not in present:
                labels = [field.part for field in printed.fields if field.part]
                answers |= dict.fromkeys(labels, "")
                if Missing(row.roll, number).id not in self._assignments:
                    checks |= dict.fromkeys(labels, Check.MISSING)
        return replace(row, answers=answers, checks=checks)

    def _marks(self, pages: list[SheetPage]) -> Submission:
        marks = {
            row.part: reading.text
            for page in pages
            for row in page.printed.bubbles
            if row.name == MARK and (reading := page.reading(row)).text and not reading.doubt
        }
        return replace(self._empty_row(pages), answers=marks)

    def _empty_row(self, pages: list[SheetPage]) -> Submission:
        """If the pages name different sets, the row names none, and the teacher is asked."""
        sets = {page.sheet.set or _bubbled_set(page) for page in pages} - {""}
        return Submission(
            file=pages[0].scanned.file,
            row=1,
            roll=self.roll_of(pages[0]) or "",
            set=sets.pop() if len(sets) == 1 else "",
            answers={},
            photographed=True,
        )


def fields_by_part(page: SheetPage) -> dict[str, list[Box | Bubbles]]:
    found: dict[str, list[Box | Bubbles]] = {}
    for field in page.printed.fields:
        if field.part:
            found.setdefault(field.part, []).append(field)
    return found


def _bubbled_set(page: SheetPage) -> str:
    readings = (page.reading(row) for row in page.printed.bubbles if row.id == SET)
    return next((reading.text for reading in readings if not reading.doubt), "")


def _counted(copies: list[_Copy]) -> _Copy | None:
    """The latest photograph of a page counts, and in one pile the clearest.

    Two pages with the same roll in their bubbles may well be two students', so neither does.
    """
    if len(copies) == 1:
        return copies[0]
    candidates = [copy for copy in copies if copy.assigned or copy.page.sheet.roll]
    return max(candidates, key=lambda copy: (copy.place, -copy.page.doubts), default=None)
