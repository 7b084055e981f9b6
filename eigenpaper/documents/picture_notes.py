"""What the teacher should know about the photographed pages, a sentence at a time."""

from collections.abc import Iterator

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Check
from eigenpaper.gradebook.picture_review import to_confirm
from eigenpaper.gradebook.pile import Pile
from eigenpaper.sheet_reading import Doubt
from eigenpaper.wording.counting import counted


def waiting_by_picture(work: Classwork) -> str:
    """Such as "31 readings and 1 page". It is empty if nothing waits."""
    if not work.pile:
        return ""
    counts = {
        "reading": sum(len(answer.fields) for answer in to_confirm(work)),
        "page": len(work.pile.loose) + len(work.pile.missing),
    }
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def trial_note(work: Classwork) -> str:
    """Whether the teacher's printer and camera are good enough, judging by pages of the key."""
    parts = [p for r in work.results for p in r.parts.values() if p.doubt != Check.MISSING]
    right = sum(part.marks == part.part.marks for part in parts)
    note = f"{right} of the {len(parts)} answers on these pages of the key were read right."
    if parts and right == len(parts):
        return note
    return f"{note} Try a darker print, or more even light."


def pile_notes(pile: Pile) -> Iterator[str]:
    for page, roll, rival in pile.loose:
        file = page.scanned.file
        if not rival:
            yield f"{file} is not marked yet, as it does not show clearly whose it is."
        elif pile.counts(rival):
            yield (
                f"{file} and {rival.scanned.file} are both page {page.number + 1} of roll {roll}. "
                f"{rival.scanned.file} counts."
            )
        else:
            yield f"{file} is not marked yet, as {rival.scanned.file} has the roll {roll} too."
    for page in (page for pages in pile.sheets.values() for page in pages):
        lone = [
            row.part for row in page.printed.bubbles if page.reading(row).doubt is Doubt.LONE_MARK
        ]
        if lone:
            yield (
                f"Roll {pile.roll_of(page)} has a teacher's mark for {', '.join(lone)}, but most "
                "sheets do not. It counts once you confirm in the browser that it is yours."
            )
    for roll, number in pile.missing:
        yield f"Page {number + 1} of roll {roll} is missing; photograph it, and mark again."
