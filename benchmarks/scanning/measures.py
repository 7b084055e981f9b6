"""A marked pile, held against what the students really wrote."""

from collections import Counter
from pathlib import Path

from benchmarks.scanning.classes import Script
from eigenpaper.classroom import marking
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.entries import Assignment, Confirmation
from eigenpaper.gradebook.picture_review import to_confirm
from eigenpaper.gradebook.pile import fields_by_part
from eigenpaper.gradebook.sheet_pages import SheetPage
from eigenpaper.sheet_plan import Box


class Tally:
    """For each measure, how often it held and how often it could have."""

    def __init__(self) -> None:
        self.held: Counter[str] = Counter()
        self.cases: Counter[str] = Counter()

    def add(self, measure: str, held: object) -> None:
        self.held[measure] += bool(held)
        self.cases[measure] += 1

    def share(self, measure: str) -> float:
        return self.held[measure] / self.cases[measure]


def measure(folder: Path, scripts: list[Script]) -> Tally:
    """A simulated teacher reviews the pile, and makes no mistake. Nothing is saved."""
    book, tally = marking.load(folder), Tally()
    truth = {script.file: script for script in scripts}
    _identify(book, truth, tally)
    as_read = book.classwork().pile.pages.values()
    seen = _review(book, truth)
    reviewed = book.classwork()
    everything = {page.id: _really_on(page, truth[page.scanned.file]) for page in as_read}
    deserved = book.supposing([Confirmation(pages=everything)])
    for page in as_read:
        script = truth[page.scanned.file]
        for row in page.printed.bubbles:
            reading = page.reading(row)
            tally.add("bubbles read", reading.text == script.meant[row.id])
            tally.add("bubbles shown to the teacher", reading.doubt)
        for label, fields in fields_by_part(page).items():
            given, due = (w.result_of(script.roll).parts[label].marks for w in (reviewed, deserved))
            shown = {field.id for field in fields if (page.id, field.id) in seen}
            boxes = [field for field in fields if isinstance(field, Box)]
            _count_answer(page, script, boxes, shown, given - due, tally)
    return tally


def _identify(book: Gradebook, truth: dict[str, Script], tally: Tally) -> None:
    pile = book.classwork().pile
    pages = {page.scanned.file: page for page in pile.pages.values()}
    for file, script in truth.items():
        page = pages.get(file)
        roll = pile.roll_of(page) if page and pile.counts(page) else None
        tally.add("pages identified", roll == script.roll)
        tally.add("pages given to the wrong student", roll not in (None, script.roll))
        if page and roll != script.roll:
            book.add(Assignment(row=page.id, typed=file, roll=script.roll))


def _review(book: Gradebook, truth: dict[str, Script]) -> set[tuple[str, str]]:
    """Returns the ids of the page and the field, for all that the teacher was shown."""
    seen = set()
    while answers := to_confirm(book.classwork()):
        confirmed: dict[str, dict[str, str]] = {}
        for _, _, page, fields in answers:
            meant = truth[page.scanned.file].meant
            confirmed.setdefault(page.id, {}).update({f.id: meant.get(f.id, "") for f in fields})
            seen.update((page.id, field.id) for field in fields)
        book.add(Confirmation(pages=confirmed))
    return seen


def _really_on(page: SheetPage, script: Script) -> dict[str, str]:
    return {field.id: script.meant.get(field.id, "") for field in page.printed.fields}


def _count_answer(
    page: SheetPage, script: Script, boxes: list[Box], shown: set[str], excess: float, tally: Tally
) -> None:
    """`excess` is the marks that the answer has after the review, less those that it deserves."""
    ids = {box.id for box in boxes}
    is_right = bool(boxes) and not ids & (script.near_misses | script.struck.keys())
    if is_right:
        tally.add("right answers credited whole with no person", not shown and excess == 0)
    for box in boxes:
        meant, read = script.meant.get(box.id, ""), page.reading(box).text
        if box.id in script.struck:
            tally.add("struck-out answers credited", excess > 0)
        elif box.id in script.near_misses:
            tally.add("near misses credited", excess > 0)
        elif meant:
            tally.add("right entries that lose a mark unseen", excess < 0)
            if is_right:
                tally.add("right entries credited with no person", box.id not in shown)
        if meant or read or box.id in script.struck:
            tally.add("entries shown to the teacher", box.id in shown)
            tally.add("entries retyped", box.id in shown and read != meant)
