"""What a blueprint's slot can be filled with, and what to say when it cannot be."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.generator.papers.outline import Split
from eigenpaper.generator.papers.resharing import nearest_split, stretch
from eigenpaper.question_bank.schema import BankQuestion, Slot

MOST_STRETCH = 2  # past twice or half its usual worth, marks no longer follow the work


class Offer(NamedTuple):
    """A question, with the marks that it would carry in a slot."""

    entry: BankQuestion
    split: Split

    @property
    def marks(self) -> float:
        return sum(self.split)

    @property
    def misfit(self) -> int:
        """0 for a question as the bank has it, and more the further its marks are moved."""
        if self.split == self.entry.split:
            return 0
        return round(4 * stretch(self.split, self.entry.split))


def offers(pool: Sequence[BankQuestion], slot: Slot, reshare: bool = False) -> list[Offer]:
    """With `reshare`, also those whose marks can be shared out afresh to meet the slot's."""
    found = []
    for entry in pool:
        if not _is_of_the_sort(entry, slot):
            continue
        if _adds_up(entry.split, slot):
            found.append(Offer(entry, entry.split))
        elif reshare and (split := _reshared(entry, slot)):
            found.append(Offer(entry, split))
    return found


def _is_of_the_sort(entry: BankQuestion, slot: Slot) -> bool:
    return (
        (not slot.ids or entry.id in slot.ids)
        and (not slot.topics or entry.topic.casefold() in map(str.casefold, slot.topics))
        and (not slot.kinds or entry.kind in slot.kinds)
        and (not slot.size or entry.draw.size == slot.size)
    )


def _adds_up(split: Split, slot: Slot) -> bool:
    return slot.marks in (None, sum(split)) and slot.split in ((), split)


def _reshared(entry: BankQuestion, slot: Slot) -> Split | None:
    split = slot.split or nearest_split(slot.marks or entry.marks, entry.split)
    if not split or len(split) > len(entry.split) or not _adds_up(split, slot):
        return None
    # A question that is named, or a section of MCQs, is worth whatever the teacher says.
    is_teachers_choice = bool(slot.ids) or (bool(slot.kinds) and entry.kind in ("mcq", "assertion"))
    return split if is_teachers_choice or stretch(split, entry.split) <= MOST_STRETCH else None


def described(slot: Slot) -> str:
    """As it is written in a blueprint."""
    names = ("count", "ids", "topics", "kinds", "marks", "split", "size")
    stated = {name: value for name in names if (value := getattr(slot, name))}
    return f"{{ {', '.join(f'{name} = {_as_toml(value)}' for name, value in stated.items())} }}"


def _as_toml(value: tuple[str | float, ...] | str | float) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_as_toml, value))}]"
    return f'"{value}"' if isinstance(value, str) else f"{value:g}"


def stock(pool: Sequence[BankQuestion], slot: Slot) -> str:
    """What the bank has for a slot, and next to it."""
    fitting = offers(pool, slot, reshare=True)
    wanted = slot.count + slot.choices
    if len(fitting) >= wanted:
        return (
            f"The bank has {len(fitting)} like that, but some are needed elsewhere in the paper "
            "or would give each other away"
        )
    wider = replace(slot, kinds=(), marks=None, split=(), size=None)
    near = sorted((offer.entry for offer in offers(pool, wider)), key=lambda entry: entry.kind)
    kinds = [_counted(kind, list(some)) for kind, some in groupby(near, lambda entry: entry.kind)]
    found = f"The bank has {len(fitting) or 'none'} like that"
    if not kinds:
        return found
    where = "Among these ids" if slot.ids else "On these topics" if slot.topics else "In all"
    return f"{found}. {where} it has {', '.join(kinds)}"


def _counted(kind: str, entries: Sequence[BankQuestion]) -> str:
    *fewer, most = (f"{marks:g}" for marks in sorted({entry.marks for entry in entries}))
    worth = f"{', '.join(fewer)} or {most}" if fewer else most
    return f"{len(entries)} {kind} ({worth} {'mark' if worth == '1' else 'marks'})"
