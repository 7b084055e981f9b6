"""Which of the bank's questions fill a blueprint. Every set of a paper gets the same ones."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from eigenpaper.errors import UserError
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import BankQuestion, Blueprint, Keep, Slot

ATTEMPTS = 20
MOST_WRITTEN = 2


@dataclass(frozen=True)
class Place:
    """A numbered question: one entry, or two with an OR between them."""

    section: str
    entries: tuple[BankQuestion, ...]


class _Unfilled(UserError):
    pass


def choose(
    bank: Bank,
    blueprint: Blueprint,
    rng: random.Random,
    level: str | None = None,
    topics: Collection[str] = (),
) -> list[Place]:
    slots = [(section.name, slot) for section in blueprint.section for slot in section.questions]
    for _, slot in slots:
        with located(blueprint.name, "topics"):
            bank.on(slot.topics)
        for name, ids in (("ids", slot.ids), ("prefer", slot.prefer)):
            with located(blueprint.name, name):
                for id in ids:
                    bank.entry(id)
    pool = bank.on(topics)
    if blueprint.keep == "nothing":
        slots = _within(pool, slots, blueprint.name)
    # An early choice may clash with the only question that fits a later place, so try afresh.
    keeps: list[Keep] = ["pattern", blueprint.keep] if topics else ["pattern"]
    for keep in keeps:
        for _ in range(ATTEMPTS):
            try:
                places = _Chooser(bank, rng.sample(pool, len(pool)), rng, level, keep).fill(slots)
            except _Unfilled as error:
                lack = error
            else:
                return _graded(places, slots) if topics and blueprint.keep != "pattern" else places
    if topics:
        raise UserError(
            f"There are too few questions on {', '.join(topics)} to fill {blueprint.name}; "
            "add another topic, or make a worksheet."
        )
    raise UserError(f"{blueprint.name}: {lack}; lower its `count`, or loosen what it asks for.")


def _graded(places: list[Place], slots: list[tuple[str, Slot]]) -> list[Place]:
    """Stand-ins upset a blueprint's order, so each section runs from short and easy upward."""
    sections = [name for name, _ in slots]

    def rank(place: Place) -> tuple[float, ...]:
        entry = place.entries[0]
        return sections.index(place.section), entry.marks, _NEAREST["easy"].index(entry.level)

    return sorted(places, key=rank)


def _within(
    pool: list[BankQuestion], slots: list[tuple[str, Slot]], name: str
) -> list[tuple[str, Slot]]:
    """A section on one topic is left out, rather than filled with questions on another."""
    kept = [pair for pair in slots if any(_fits(e, Slot(topics=pair[1].topics)) for e in pool)]
    if not any(slot.count for _, slot in kept):
        covered = ", ".join(dict.fromkeys(topic for _, slot in slots for topic in slot.topics))
        raise UserError(f"{name} covers only {covered}; choose from these, or make a worksheet.")
    return kept


@dataclass
class _Chooser:
    bank: Bank
    pool: list[BankQuestion]  # shuffled, so that chance settles ties
    rng: random.Random
    level: str | None
    keep: Keep
    owed: float = 0  # the marks of the places that are still empty
    writing: int = 0  # how many more questions may leave a part for the teacher to mark
    taken: Counter[str] = field(default_factory=Counter)
    themes: Counter[str] = field(default_factory=Counter)
    tags: set[str] = field(default_factory=set)

    def fill(self, slots: list[tuple[str, Slot]]) -> list[Place]:
        """Slots with few questions to spare tend to choose first, and hopeless ones come last."""
        spare = [sum(_fits(e, slot) for e in self.pool) / (slot.count or 1) for _, slot in slots]
        order = sorted(
            range(len(slots)), key=lambda i: (not spare[i], spare[i] * self.rng.random())
        )
        self.writing = min(sum(slot.count for _, slot in slots) // 10, MOST_WRITTEN)
        filled = {index: list(self._places(*slots[index])) for index in order}
        places = [place for index in sorted(filled) for place in filled[index]]
        while self.owed:
            places.append(self._one_more(slots))
        return places

    def _places(self, section: str, slot: Slot) -> Iterator[Place]:
        with_choice = self.rng.sample(range(slot.count), slot.choices * (self.keep == "pattern"))
        fitting = [entry for entry in self.pool if _fits(entry, slot)]
        for number in range(slot.count):
            first = self._take(slot, fitting) or self._instead(slot)
            if not first:
                continue
            offered = fitting if number in with_choice else []
            second = self._take(slot, [e for e in offered if e.marks == first.marks], first.topic)
            if offered and not second:
                raise _Unfilled(f"no question is left to be the OR for {_described(slot)}")
            yield Place(section, (first, second) if second else (first,))

    def _instead(self, slot: Slot) -> BankQuestion | None:
        if self.keep == "nothing":
            fresh = [entry for entry in self.pool if any(part.ask for part in entry.parts)]
            return self._take(slot, fresh if slot.repeat and fresh else self.pool)
        worth = [entry.marks for entry in self.bank.questions.values() if _fits(entry, slot)]
        if self.keep == "pattern" or not worth:
            raise _Unfilled(f"too few questions that may share a paper fit {_described(slot)}")
        self.owed += worth[0]
        return None

    def _one_more(self, slots: list[tuple[str, Slot]]) -> Place:
        """Pay off some of what is owed, in the section whose questions are worth about as much."""
        free = [e.marks for e in self.pool if e.marks <= self.owed and self._is_free(e, Slot())]
        marks = self.rng.choices(free, weights=free)[0] if free else 0
        entry = self._take(Slot(), [entry for entry in self.pool if entry.marks == marks])
        if not entry:
            raise _Unfilled("the marks cannot be made up")
        self.owed -= marks
        section = min(slots, key=lambda pair: abs((pair[1].marks or 0) - marks))[0]
        return Place(section, (entry,))

    def _is_free(self, entry: BankQuestion, slot: Slot) -> bool:
        return slot.repeat or (not self.taken[entry.id] and self.tags.isdisjoint(entry.clashes))

    def _take(
        self, slot: Slot, fitting: list[BankQuestion], topic: str = ""
    ) -> BankQuestion | None:
        """`topic` is that of the question before an OR: a choice should not dodge a topic."""
        level = self.level or slot.level

        def drawbacks(entry: BankQuestion) -> tuple[int, ...]:
            return (
                self.taken[entry.id],
                entry.id not in self.bank.own,
                entry.id not in slot.prefer,
                self.writing <= 0 and _has_writing(entry),
                slot.applied is not None and entry.applied != slot.applied,
                _NEAREST[level].index(entry.level) if level else 0,
                entry.topic != topic,
                min(self.themes[_theme(entry)], 2),  # any stricter, and every seed gives one paper
            )

        entry = min((e for e in fitting if self._is_free(e, slot)), key=drawbacks, default=None)
        if entry:
            self.taken[entry.id] += 1
            self.themes[_theme(entry)] += 1
            self.writing -= _has_writing(entry)
            self.tags.update(entry.clashes)
        return entry


_NEAREST = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "easy", "hard"),
    "hard": ("hard", "medium", "easy"),
}


def _has_writing(entry: BankQuestion) -> bool:
    return any(part.written for part in entry.parts)


def _theme(entry: BankQuestion) -> str:
    """What a paper should vary: topics and, between assertion-reason questions, the outcome."""
    return entry.parts[0].outcome or entry.topic


def _fits(entry: BankQuestion, slot: Slot) -> bool:
    return (
        (not slot.ids or entry.id in slot.ids)
        and (not slot.topics or entry.topic.casefold() in map(str.casefold, slot.topics))
        and (not slot.kinds or entry.kind in slot.kinds)
        and (not slot.marks or entry.marks == slot.marks)
        and (not slot.split or entry.split == slot.split)
        and (not slot.size or entry.draw.size == slot.size)
    )


def _described(slot: Slot) -> str:
    names = ("count", "ids", "topics", "kinds", "marks", "split", "size")
    stated = {name: value for name in names if (value := getattr(slot, name))}
    fields = (f"{k} = {list(v) if isinstance(v, tuple) else f'{v:g}'}" for k, v in stated.items())
    return f"{{ {', '.join(fields)} }}"
