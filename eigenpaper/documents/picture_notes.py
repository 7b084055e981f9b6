"""What the teacher should know about the photographed pages, a sentence at a time."""

from collections.abc import Iterator

from eigenpaper.gradebook.pile import Pile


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
    for roll, number in pile.missing:
        yield f"Page {number + 1} of roll {roll} is missing; photograph it, and mark again."
