"""One photographed page: what was read, with its spare boxes and the teacher's corrections."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from eigenpaper.gradebook.entries import ScannedPage
from eigenpaper.sheet_plan import MARK, ROLL_DIGITS, Box, Field, Page, Sheet, SheetPlan, Spare
from eigenpaper.sheet_reading import Doubt, Reading

_EMPTY = Reading()


def parts_marked_by_teacher(pages: Iterable[ScannedPage], plan: SheetPlan) -> set[str]:
    """The labels whose bubbles for the teacher's mark are filled on most of the pages.

    There the teacher has been through the pile. Elsewhere, a student may have filled the bubble.
    """
    printed: Counter[str] = Counter()
    filled: Counter[str] = Counter()
    for page in pages:
        for row in plan.page(page.reading.code).bubbles:
            if row.name == MARK:
                printed[row.part] += 1
                filled[row.part] += row.id in page.reading.fields
    return {label for label in printed if 2 * filled[label] > printed[label]}


@dataclass(frozen=True, eq=False)
class SheetPage:
    scanned: ScannedPage
    plan: SheetPlan
    confirmed: Mapping[str, str]  # by the field's id: what a person has seen there
    marked_by_teacher: Collection[str]  # labels, from `parts_marked_by_teacher`

    @property
    def id(self) -> str:
        return self.scanned.id

    @property
    def number(self) -> int:
        """Its place in the student's sheet, from 0."""
        return self.scanned.reading.code.page

    @property
    def printed(self) -> Page:
        return self.plan.page(self.scanned.reading.code)

    @property
    def sheet(self) -> Sheet:
        """With no roll or set, if the page's QR codes could not be read."""
        sheet = self.plan.sheets[self.scanned.reading.code.sheet]
        return sheet if self.scanned.reading.has_code else Sheet(sheet.layout)

    @property
    def roll(self) -> str:
        """The printed roll, or the one in the bubbles. It is empty unless it is sure."""
        if self.sheet.roll:
            return self.sheet.roll
        if any(self._as_read(name).doubt for name in ROLL_DIGITS):
            return ""
        return self.bubbled_roll

    @property
    def bubbled_roll(self) -> str:
        """The best guess. An empty row after a filled one may be a 0 left out, so it gives none."""
        digits = "".join(self._as_read(name).text or " " for name in ROLL_DIGITS).lstrip()
        return digits.lstrip("0") if digits.isdecimal() else ""

    @property
    def doubts(self) -> int:
        return sum(bool(reading.doubt) for reading in self.scanned.reading.fields.values())

    def reading(self, field: Field) -> Reading:
        if field.id in self.confirmed:
            return Reading(self.confirmed[field.id])
        own = self._as_read(field.id)
        if field.name == MARK and own.text and field.part not in self.marked_by_teacher:
            return Reading(own.text, own.doubt or Doubt.LONE_MARK)
        if not (isinstance(field, Box) and (spare := self._replacements.get(field.number))):
            return own
        new = self._as_read(spare.value.id)
        if not own.doubt or self._as_read(spare.target.id).doubt:
            # The box was not struck out, or perhaps another box was meant.
            return Reading(new.text, Doubt.UNCLEAR)
        return new

    def spares_beside(self, field: Field) -> list[Spare]:
        """The spare boxes that a person should see with a field: its own, and any that may be."""
        if not isinstance(field, Box):
            return []
        if own := self._replacements.get(field.number):
            return [own]
        if self._as_read(field.id).doubt is Doubt.STRUCK:
            placed = [spare for spare in self._replacements.values() if self._is_placed(spare)]
            return [spare for spare in self._used_spares if spare not in placed]
        return [spare for spare in self._used_spares if not self._target_of(spare)]

    def _as_read(self, field_id: str) -> Reading:
        return self.scanned.reading.fields.get(field_id, _EMPTY)

    @cached_property
    def _used_spares(self) -> list[Spare]:
        return [spare for spare in self.printed.spares if self._as_read(spare.value.id) != _EMPTY]

    @cached_property
    def _replacements(self) -> dict[int, Spare]:
        """By the number of the box replaced. Of two spares for one box, the later counts."""
        return {box.number: spare for spare in self._used_spares if (box := self._target_of(spare))}

    def _target_of(self, spare: Spare) -> Box | None:
        number = self._as_read(spare.target.id).text.lstrip("0")
        return next((box for box in self.printed.boxes if str(box.number) == number), None)

    def _is_placed(self, spare: Spare) -> bool:
        """Whether it names a box that is struck out, as it should."""
        box = self._target_of(spare)
        return bool(box and self._as_read(box.id).doubt)
