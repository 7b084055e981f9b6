"""Which of the bank's questions fill a blueprint. Every set of a paper gets the same ones."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from eigenpaper.errors import UserError
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import Blueprint, Entry, Slot

ATTEMPTS = 20


@dataclass(frozen=True)
class Place:
    """A numbered question: one entry, or two with an OR between them."""

    section: str
    entries: tuple[Entry, ...]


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
        with located(blueprint.name, "ids"):
            for id in slot.ids:
                bank.entry(id)
    pool = bank.on(topics)
    own = set(filter(bank.is_own, bank.questions))
    # An early choice may clash with the only question that fits a later place, so try afresh.
    for bend in [False] * ATTEMPTS + [bool(topics) and not blueprint.exact] * ATTEMPTS:
        try:
            return _Chooser(rng.sample(pool, len(pool)), own, rng, level, bend).fill(slots)
        except _Unfilled as error:
            lack = error
    if topics:
        raise UserError(
            f"There are too few questions on {', '.join(topics)} to fill {blueprint.name}; "
            "add another topic, or choose a shorter blueprint such as homework."
        )
    raise UserError(f"{blueprint.name}: {lack}; lower its `count`, or loosen what it asks for.")


@dataclass
class _Chooser:
    pool: list[Entry]  # shuffled, so that chance settles ties
    own: set[str]  # the teacher's, which come first
    rng: random.Random
    level: str | None
    bend: bool  # a place that nothing fits may go to other questions worth as much
    taken: Counter[str] = field(default_factory=Counter)
    topics: Counter[str] = field(default_factory=Counter)
    tags: set[str] = field(default_factory=set)

    def fill(self, slots: list[tuple[str, Slot]]) -> list[Place]:
        """The slots with the fewest questions to spare choose first."""
        spare = [sum(_fits(e, slot) for e in self.pool) / (slot.count or 1) for _, slot in slots]
        order = sorted(range(len(slots)), key=lambda i: (not spare[i], spare[i]))
        filled = {index: list(self._places(*slots[index])) for index in order}
        return [place for index in sorted(filled) for place in filled[index]]

    def _places(self, section: str, slot: Slot) -> Iterator[Place]:
        with_choice = self.rng.sample(range(slot.count), slot.choices)
        for number in range(slot.count):
            if first := self._take(slot, [e for e in self.pool if _fits(e, slot)]):
                rivals = [
                    entry
                    for entry in self.pool
                    if number in with_choice and _fits(entry, slot) and entry.marks == first.marks
                ]
                second = self._take(slot, rivals)
                if number in with_choice and not second and not self.bend:
                    raise _Unfilled(f"no question is left to be the OR for {_described(slot)}")
                yield Place(section, (first, second) if second else (first,))
            elif self.bend:
                yield from (Place(section, (entry,)) for entry in self._instead(slot))
            else:
                raise _Unfilled(f"too few questions that may share a paper fit {_described(slot)}")

    def _instead(self, slot: Slot) -> Iterator[Entry]:
        if slot.repeat:
            drawn = [entry for entry in self.pool if any(part.ask for part in entry.parts)]
            yield from filter(None, [self._take(slot, drawn or self.pool)])
            return
        owed = slot.marks or sum(slot.split)
        if not owed:
            yield from filter(None, [self._take(slot, self.pool)])
        while owed:
            free = [e for e in self.pool if e.marks <= owed and self._is_free(e, slot)]
            most = max((entry.marks for entry in free), default=0)
            entry = self._take(slot, [entry for entry in free if entry.marks == most])
            if not entry:
                raise _Unfilled(_described(slot))
            owed -= entry.marks
            yield entry

    def _is_free(self, entry: Entry, slot: Slot) -> bool:
        return slot.repeat or (not self.taken[entry.id] and self.tags.isdisjoint(entry.clashes))

    def _take(self, slot: Slot, fitting: list[Entry]) -> Entry | None:
        level = self.level or slot.level

        def drawbacks(entry: Entry) -> tuple[int, ...]:
            return (
                self.taken[entry.id],
                entry.id not in self.own,
                slot.applied is not None and entry.applied != slot.applied,
                abs(_RANK[entry.level] - _RANK[level]) if level else 0,
                self.topics[entry.topic],
            )

        entry = min((e for e in fitting if self._is_free(e, slot)), key=drawbacks, default=None)
        if entry:
            self.taken[entry.id] += 1
            self.topics[entry.topic] += 1
            self.tags.update(entry.clashes)
        return entry


_RANK = {"easy": 0, "medium": 1, "hard": 2}


def _fits(entry: Entry, slot: Slot) -> bool:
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
