"""A paper that the teacher has built, kept as a blueprint: the same questions, for new numbers."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec.structs import replace

from eigenpaper.classroom.building import spots
from eigenpaper.classroom.folders import Stems
from eigenpaper.classroom.making import Order
from eigenpaper.classroom.names import numbered_names
from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.generator.papers.outline import Pick, Place
from eigenpaper.question_bank.rules import check_file
from eigenpaper.question_bank.schema import Blueprint, Section, Slot


def save_blueprint(order: Order, folder: Path, name: str, taken: Collection[str] = ()) -> Path:
    """It never replaces a file. `taken` are the names of blueprints in other folders."""
    if not (stem := Stems().of(name.removesuffix(".toml"))):
        raise UserError("The blueprint needs a name; type one, such as October test.")
    paths = (folder / name for name in numbered_names(stem, ".toml") if name not in taken)
    path = next(path for path in paths if not path.exists())
    blueprint = _as_blueprint(order)
    check_file(blueprint, Path(path.name))
    save(path, msgspec.toml.encode(blueprint))
    return path


def _as_blueprint(order: Order) -> Blueprint:
    entries = [order.bank.entry(pick.id) for pick in spots(order.outline).values()]
    ids = Counter(entry.id for entry in entries)
    tags = Counter(tag for entry in entries for tag in entry.clashes)

    def slot_of_pick(pick: Pick) -> Slot:
        # The teacher may have put together questions that would never be chosen together.
        clashes = any(tags[tag] > 1 for tag in order.bank.entry(pick.id).clashes)
        return Slot(ids=(pick.id,), split=pick.split, repeat=clashes or ids[pick.id] > 1)

    def slot_of_place(place: Place) -> Slot:
        first, *second = map(slot_of_pick, place.picks)
        return replace(first, alternative=second[0] if second else None)

    old = order.pattern
    titles = {section.name: section.title for section in old.section}
    sections = tuple(
        Section(name=name, title=titles.get(name, ""), questions=tuple(map(slot_of_place, places)))
        for name, places in groupby(order.outline, lambda place: place.section)
    )
    return replace(
        old,
        name="",
        title=order.title or old.title,
        minutes=old.minutes if order.minutes is None else order.minutes,
        divisor=order.divisor or old.divisor,
        level=order.level or old.level,
        section=sections,
    )
