"""One try at filling a paper: each place takes the best question, given those before it."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.generator.papers.exercises import Exercise, exercise_of
from eigenpaper.generator.papers.outline import Outline, Pick, Place
from eigenpaper.generator.papers.slots import Offer, offers
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import BankQuestion, Keep, Slot

MOST_WRITTEN = 2

NEAREST_LEVELS = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "easy", "hard"),
    "hard": ("hard", "medium", "easy"),
}

Slots = list[tuple[str, Slot]]  # each with the name of its section


class _Faults(NamedTuple):
    """What a teacher would object to in a question, given the rest. The gravest comes first."""

    was_set_before: bool
    is_unequal: bool  # to the other side of its OR
    is_a_repeat: bool
    step_overuse: int  # how far it takes its most used step past the limit


class Unfilled(Exception):
    def __init__(self, slot: Slot) -> None:
        self.slot = slot


class Exercises(dict[str, Exercise]):
    """By id, each worked out when it is first needed."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank

    def __missing__(self, id: str) -> Exercise:
        return self.setdefault(id, exercise_of(self.bank.entry(id)))


@dataclass
class Chooser:
    bank: Bank
    pool: list[BankQuestion]  # shuffled, so that chance settles ties
    exercises: Exercises
    rng: random.Random
    wishes: Wishes
    keep: Keep = "pattern"
    reshare: bool = False
    missing_marks: float = 0  # the marks of the places that are still empty
    written_left: int = 0  # how many more questions may leave a part for the teacher to mark
    plots_left: int = 0  # how many more may have a plot, which takes a sixth of a page
    most_uses: int = 0  # how many questions may need the same step
    taken: Counter[str] = field(default_factory=Counter)
    themes: Counter[str] = field(default_factory=Counter)
    steps: Counter[str] = field(default_factory=Counter)
    tags: set[str] = field(default_factory=set)
    repeats: set[str] = field(default_factory=set)  # the ids of exercises like one that is taken
    faults: list[_Faults] = field(default_factory=list)  # of each question taken

    def set_limits(self, questions: int) -> None:
        """A longer paper may have more written answers, plots and uses of one step."""
        self.written_left = min(questions // 10, MOST_WRITTEN)
        self.plots_left = 1 + questions // 20
        self.most_uses = max(2, 1 + questions // 9)

    def fill(self, slots: Slots) -> Outline:
        """Slots with few questions to spare tend to choose first. Those with none come last."""
        spare = [self._questions_to_spare(slot) for _, slot in slots]
        order = sorted(
            range(len(slots)), key=lambda i: (not spare[i], spare[i] * self.rng.random())
        )
        self.set_limits(sum(slot.count for _, slot in slots))
        filled = {index: list(self._places(*slots[index])) for index in order}
        places = [place for index in sorted(filled) for place in filled[index]]
        while self.missing_marks:
            places.append(self._fill_missing_marks(slots))
        return tuple(places)

    def _questions_to_spare(self, slot: Slot) -> float:
        """Long questions all need much the same steps, so they count as scarcer than they are."""
        return sum(1 / offer.marks**2 for offer in self._offers(slot)) / (slot.count or 1)

    def _offers(self, slot: Slot) -> list[Offer]:
        return offers(self.pool, slot, self.reshare)

    def _places(self, section: str, slot: Slot) -> Iterator[Place]:
        choices = slot.count if slot.alternative else slot.choices
        with_choice = self.rng.sample(range(slot.count), choices if self.keep == "pattern" else 0)
        fitting = self._offers(slot)
        for number in range(slot.count):
            if number in with_choice:
                yield _place(section, *self._alternatives(slot, fitting))
            elif offer := self.take(slot, fitting) or self._stand_in(slot):
                yield _place(section, offer)

    def _alternatives(self, slot: Slot, fitting: list[Offer]) -> tuple[Offer, Offer]:
        """Two questions for the same marks. If it can be, the first is one that has an equal."""
        other_slot = slot.alternative or slot
        free = (offer for offer in self._offers(other_slot) if self._is_free(offer, other_slot))
        others = [offer for offer in free if offer.entry.id not in self.repeats]
        matched = [
            one for one in fitting if any(self._can_be_alternatives(one, two) for two in others)
        ]
        first = self.take(slot, matched) or self.take(slot, fitting)
        if not first:
            raise Unfilled(slot)
        rivals = self._offers(replace(other_slot, marks=first.marks))
        if not (second := self.take(other_slot, rivals, first.entry)):
            raise Unfilled(other_slot)
        return first, second

    def _can_be_alternatives(self, one: Offer, two: Offer) -> bool:
        first, second = self.exercises[one.entry.id], self.exercises[two.entry.id]
        return (
            one.entry is not two.entry
            and one.marks == two.marks
            and set(one.entry.clashes).isdisjoint(two.entry.clashes)
            and first.is_as_hard_as(second)
            and not first.repeats(second)
        )

    def _stand_in(self, slot: Slot) -> Offer | None:
        """For a place that nothing fits: any question, or none, with its marks made up later."""
        if self.keep == "nothing":
            anything = offers(self.pool, Slot())
            fresh = [offer for offer in anything if any(part.ask for part in offer.entry.parts)]
            return self.take(slot, fresh if slot.repeat and fresh else anything)
        usual = offers(list(self.bank.questions.values()), slot, self.reshare)
        if self.keep == "pattern" or not usual:
            raise Unfilled(slot)
        self.missing_marks += usual[0].marks
        return None

    def _fill_missing_marks(self, slots: Slots) -> Place:
        """A question for some of the missing marks, in the section that is nearest it in marks."""
        free = [offer for offer in offers(self.pool, Slot()) if self._is_free(offer, Slot())]
        affordable = [offer.marks for offer in free if offer.marks <= self.missing_marks]
        slot = Slot(
            marks=self.rng.choices(affordable, weights=affordable)[0]
            if affordable
            else self.missing_marks
        )
        if not (offer := self.take(slot, self._offers(slot))):
            raise Unfilled(slot)
        self.missing_marks -= offer.marks
        section = min(slots, key=lambda pair: abs((pair[1].marks or 0) - offer.marks))[0]
        return _place(section, offer)

    def _is_free(self, offer: Offer, slot: Slot) -> bool:
        entry = offer.entry
        return slot.repeat or (not self.taken[entry.id] and self.tags.isdisjoint(entry.clashes))

    def take(
        self, slot: Slot, fitting: list[Offer], partner: BankQuestion | None = None
    ) -> Offer | None:
        """The best that is free. `partner` is the question on the other side of an OR."""
        level = self.wishes.level or slot.level

        def drawbacks(offer: Offer) -> tuple[int, ...]:
            """The gravest first."""
            entry, faults = offer.entry, self._faults(offer, slot, partner)
            return (
                self.taken[entry.id],
                offer.misfit > 0,
                faults.was_set_before,
                entry.id not in self.bank.own,
                faults.is_unequal,
                entry.id not in slot.prefer,
                offer.misfit,
                faults.is_a_repeat,
                self.written_left <= 0 and _has_writing(entry),
                self.plots_left <= 0 and self.exercises[entry.id].has_plot,
                faults.step_overuse,
                slot.applied is not None and entry.applied != slot.applied,
                NEAREST_LEVELS[level].index(entry.level) if level else 0,
                bool(partner and entry.topic != partner.topic),  # an OR should not dodge a topic
                # Uses past two count alike. Otherwise every seed would give the same paper.
                min(self.themes[_theme(entry)], 2),
            )

        free = (offer for offer in fitting if self._is_free(offer, slot))
        best = min(free, key=drawbacks, default=None)
        if best:
            self.faults.append(self._faults(best, slot, partner))
            self.record(best.entry)
        return best

    def _faults(self, offer: Offer, slot: Slot, partner: BankQuestion | None) -> _Faults:
        id, exercise = offer.entry.id, self.exercises[offer.entry.id]
        may_repeat = slot.repeat or id in slot.prefer
        uses = max((self.steps[step] for step in exercise.steps), default=0)
        return _Faults(
            was_set_before=id in self.wishes.avoid,
            is_unequal=bool(partner and not exercise.is_as_hard_as(self.exercises[partner.id])),
            is_a_repeat=not may_repeat and id in self.repeats,
            step_overuse=0 if may_repeat else max(uses + 1 - self.most_uses, 0),
        )

    def record(self, entry: BankQuestion) -> None:
        self.taken[entry.id] += 1
        self.themes[_theme(entry)] += 1
        exercise = self.exercises[entry.id]
        self.steps.update(exercise.steps)
        if exercise.steps:
            self.repeats.update(e.id for e in self.pool if exercise.repeats(self.exercises[e.id]))
        self.plots_left -= exercise.has_plot
        self.written_left -= _has_writing(entry)
        self.tags.update(entry.clashes)


def _place(section: str, *chosen: Offer) -> Place:
    return Place(section, tuple(Pick(offer.entry.id, offer.split) for offer in chosen))


def _has_writing(entry: BankQuestion) -> bool:
    return any(part.written for part in entry.parts)


def _theme(entry: BankQuestion) -> str:
    """What a paper should vary: topics and, between assertion-reason questions, the outcome."""
    return entry.parts[0].outcome or entry.topic
