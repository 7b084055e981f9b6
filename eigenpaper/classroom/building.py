"""Changing a paper one question at a time, before it is made. Each change gives a new outline."""

import dataclasses
import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.classroom.making import Order
from eigenpaper.errors import UserError
from eigenpaper.generator.papers.choosing import substitute
from eigenpaper.generator.papers.outline import Outline, Pick, Place
from eigenpaper.generator.papers.resharing import nearest_split, shared_out
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import BankQuestion

MOST_QUESTIONS = 200
MINUTES_A_MARK = 1.5


class Spot(NamedTuple):
    """Where a question stands in an outline. Both count from 0."""

    place: int
    pick: int  # 1 for the question after an OR


def spots(outline: Outline) -> dict[Spot, Pick]:
    return {
        Spot(i, j): pick for i, place in enumerate(outline) for j, pick in enumerate(place.picks)
    }


def swapped(order: Order, spot: Spot, rejected: Collection[str]) -> Outline:
    """Another question at this spot. The `rejected` ids are taken only if there is no other."""
    outline, place = order.outline, order.outline[spot.place]
    wishes = dataclasses.replace(order.wishes, avoid={*order.wishes.avoid, *rejected})
    old, rng = place.picks[spot.pick], random.Random(order.seed)
    new = substitute(order.bank, order.pattern, outline, place, old, rng, wishes)
    return _with_picks(outline, spot, [new])


def redrawn(outline: Outline, spot: Spot) -> Outline:
    pick = spots(outline)[spot]
    numbers = replace(pick.numbers, seed=None) if pick.numbers else None
    return _with_picks(outline, spot, [replace(pick, numbers=numbers)])


def removed(outline: Outline, spot: Spot) -> Outline:
    if len(spots(outline)) == 1:
        raise UserError("A paper needs a question; add another before you remove this one.")
    return _with_picks(outline, spot, [])


def moved(outline: Outline, index: int, step: int) -> tuple[Outline, int]:
    """Move a question up (−1) or down (1). Returns the outline and the question's new index.

    At the edge of a section it joins the next section, and keeps its number.
    """
    places, neighbour = list(outline), index + step
    if not 0 <= neighbour < len(places):
        return outline, index
    if places[neighbour].section != places[index].section:
        places[index] = replace(places[index], section=places[neighbour].section)
        return tuple(places), index
    places[index], places[neighbour] = places[neighbour], places[index]
    return tuple(places), neighbour


def added(outline: Outline, entry: BankQuestion) -> tuple[Outline, int]:
    """Add it after the last question of about the same marks. Returns the outline and its index."""
    if len(outline) >= MOST_QUESTIONS:
        raise UserError(f"A paper holds up to {MOST_QUESTIONS} questions; remove one first.")
    last_first = reversed(range(len(outline)))
    after = min(last_first, key=lambda index: abs(outline[index].picks[0].marks - entry.marks))
    new = Place(outline[after].section, (Pick(entry.id, entry.split),))
    return (*outline[: after + 1], new, *outline[after + 1 :]), after + 1


def with_marks_of_parts(
    bank: Bank, outline: Outline, spot: Spot, marks: Sequence[float]
) -> Outline:
    """Last parts with no marks are left out. The other side of an OR gets the same total."""
    split = tuple(filter(None, marks))
    if not split or not all(marks[: len(split)]):
        raise UserError(
            f"In question {spot.place + 1}, only the last parts can have 0 marks and be left "
            "out, since a part may rest on those before it."
        )
    for other, pick in spots(outline).items():
        if other == spot:
            outline = _with_picks(outline, other, [replace(pick, split=split)])
        elif other.place == spot.place and pick.marks != sum(split):
            usual = bank.entry(pick.id).split
            shares = shared_out(sum(split), pick.split) or nearest_split(sum(split), usual)
            outline = _with_picks(outline, other, [replace(pick, split=shares or (sum(split),))])
    return outline


def minutes_of_work(bank: Bank, outline: Outline) -> int:
    """Counted from the bank's marks, since a part takes no longer when it is given more marks."""
    firsts = (place.picks[0] for place in outline)
    marks = sum(sum(bank.entry(pick.id).split[: len(pick.split)]) for pick in firsts)
    return round(marks * MINUTES_A_MARK)


def _with_picks(outline: Outline, spot: Spot, new: Sequence[Pick]) -> Outline:
    """Put `new` in place of the pick at this spot. A place with no picks left is removed."""
    place = outline[spot.place]
    picks = (*place.picks[: spot.pick], *new, *place.picks[spot.pick + 1 :])
    kept = [replace(place, picks=picks)] if picks else []
    return (*outline[: spot.place], *kept, *outline[spot.place + 1 :])
