"""Which of the bank's questions fill a blueprint. Every set of a paper gets the same ones."""

import random
from itertools import product

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.generator.papers.chooser import NEAREST_LEVELS, Chooser, Exercises, Slots, Unfilled
from eigenpaper.generator.papers.outline import Outline, Pick, Place
from eigenpaper.generator.papers.slots import described, offers, stock
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import BankQuestion, Blueprint, Keep, Slot

ATTEMPTS = 20  # at filling a paper
COMPARED = 8  # filled papers, of which the one with the fewest faults is kept


def choose(bank: Bank, blueprint: Blueprint, rng: random.Random, wishes: Wishes) -> Outline:
    _require_known_names(bank, blueprint)
    pool = wishes.pool(bank, blueprint)
    if not pool:
        raise UserError(f"The bank has no questions {wishes}; leave out less.")
    slots = [(section.name, slot) for section in blueprint.section for slot in section.questions]
    if blueprint.keep == "nothing":
        slots = _slots_with_questions(pool, slots, blueprint.name)
    keeps: list[Keep] = ["pattern", blueprint.keep] if wishes.narrows else ["pattern"]
    exercises = Exercises(bank)
    # Marks are shared out afresh only if the paper cannot be made with the bank's own.
    for reshare, keep in product((False, True), keeps):
        # An early choice may clash with the only question that fits a later place, or leave only
        # poor ones for it. So the paper is filled afresh several times, and the best is kept.
        filled: list[tuple[list[int], Outline]] = []
        for _ in range(ATTEMPTS):
            shuffled = rng.sample(pool, len(pool))
            chooser = Chooser(bank, shuffled, exercises, rng, wishes, keep, reshare)
            try:
                places = chooser.fill(slots)
            except Unfilled as unfilled:
                slot = unfilled.slot
                continue
            fault_counts = [sum(of_one_kind) for of_one_kind in zip(*chooser.faults, strict=True)]
            filled.append((fault_counts, places))
            if len(filled) == COMPARED or not any(fault_counts):
                break
        if filled:
            _, places = min(filled, key=lambda attempt: attempt[0])
            has_stand_ins = keep != "pattern" or (wishes.topics and blueprint.keep != "pattern")
            return _in_rising_order(bank, places, slots) if has_stand_ins else places
    if wishes.narrows:
        raise UserError(
            f"There are too few questions {wishes} to fill {blueprint.name}, which asks for "
            f"{described(slot)}. {stock(pool, slot)}; allow another topic, or make a worksheet."
        )
    raise UserError(
        f"{blueprint.name}: too few questions fit {described(slot)}. {stock(pool, slot)}; "
        "loosen what it asks for, or lower its `count`."
    )


def substitute(
    bank: Bank,
    blueprint: Blueprint,
    outline: Outline,
    place: Place,
    old: Pick,
    rng: random.Random,
    wishes: Wishes,
) -> Pick:
    """Another question for the marks of this one, and of the same kind if the bank has one."""
    pool = [entry for entry in wishes.pool(bank, blueprint) if entry.id != old.id]
    chooser = Chooser(bank, rng.sample(pool, len(pool)), Exercises(bank), rng, wishes)
    chooser.set_limits(len(outline))
    for pick in (pick for other in outline for pick in other.picks if pick is not old):
        chooser.record(bank.entry(pick.id))
    entry = bank.entry(old.id)
    partner = next((bank.entry(pick.id) for pick in place.picks if pick is not old), None)
    any_kind = Slot(marks=old.marks, level=entry.level, topics=_topics_of(blueprint, place.section))
    for slot in (replace(any_kind, kinds=(entry.kind,)), any_kind):
        if offer := chooser.take(slot, offers(chooser.pool, slot, reshare=True), partner):
            return Pick(offer.entry.id, offer.split)
    raise UserError(
        "The bank has no other question for these marks that suits the rest of the paper; "
        "remove this one, and add one of your choice."
    )


def _topics_of(blueprint: Blueprint, section: str) -> tuple[str, ...]:
    """The topics that a section is confined to, if it is."""
    slots = [slot for s in blueprint.section if s.name == section for slot in s.questions]
    is_confined = all(slot.topics for slot in slots)
    return tuple(topic for slot in slots for topic in slot.topics) if is_confined else ()


def _require_known_names(bank: Bank, blueprint: Blueprint) -> None:
    for slot in blueprint.slots:
        with located(blueprint.name, "topics"):
            bank.on(slot.topics)
        for name, ids in (("ids", slot.ids), ("prefer", slot.prefer)):
            with located(blueprint.name, name):
                for id in ids:
                    bank.entry(id)


def _in_rising_order(bank: Bank, places: Outline, slots: Slots) -> Outline:
    """Stand-ins upset a blueprint's order, so each section runs from short and easy upward."""
    sections = [name for name, _ in slots]

    def rank(place: Place) -> tuple[float, ...]:
        pick = place.picks[0]
        level = bank.entry(pick.id).level
        return sections.index(place.section), pick.marks, NEAREST_LEVELS["easy"].index(level)

    return tuple(sorted(places, key=rank))


def _slots_with_questions(pool: list[BankQuestion], slots: Slots, name: str) -> Slots:
    """A section on one topic is left out, rather than filled with questions on another."""
    kept = [(section, slot) for section, slot in slots if offers(pool, Slot(topics=slot.topics))]
    if not any(slot.count for _, slot in kept):
        covered = ", ".join(dict.fromkeys(topic for _, slot in slots for topic in slot.topics))
        raise UserError(f"{name} covers only {covered}; choose from these, or make a worksheet.")
    return kept
