"""The builder: the buttons beside the preview's questions, and what they do.

The server keeps nothing. The form carries the outline that is on screen, and those before it for
Undo, so that two tabs cannot disturb each other and a reload gives the same page.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec
from msgspec import Struct
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom import building
from eigenpaper.classroom.building import Spot, spots
from eigenpaper.classroom.making import Order
from eigenpaper.classroom.own_questions import typed_marks
from eigenpaper.classroom.previewing import Preview, preview, sample, search
from eigenpaper.errors import UserError
from eigenpaper.generator.papers.outline import Outline
from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.notation.blocks import Block, Blocks, Item
from eigenpaper.question_bank.schema import BankQuestion

Form = MultiDict[str, str]

CHOICE_OF_QUESTIONS = ("blueprint", "topics", "level", "avoid")
SETTINGS = (*CHOICE_OF_QUESTIONS, "divisor")
MOST_UNDONE = 20
FOUND_AT_ONCE = 8


class Screen(Struct, frozen=True):
    """A paper as it was shown."""

    settings: dict[str, list[str]]
    outline: Outline
    rejected: tuple[str, ...] = ()  # the ids that were swapped out


class Controls(NamedTuple):
    """What stands beside one question."""

    spot: str
    label: str
    entry: BankQuestion
    marks: list[float]  # for each of the bank's parts; 0 for one that is left out
    can_redraw: bool


@dataclass
class Builder:
    """Carries out one press of a button on the New paper page."""

    form: Form
    screens: list[Screen] = field(default_factory=list)  # the last is on screen
    rejected: tuple[str, ...] = ()
    changed: Spot | None = None  # the question to scroll to

    @classmethod
    def of(cls, form: Form) -> "Builder":
        try:
            screens = msgspec.json.decode(form.get("screens") or "[]", type=list[Screen])
        except msgspec.DecodeError:
            raise UserError("This page is out of date; start a new paper.") from None
        if "undo" in form and len(screens) > 1:
            screens.pop()
            for name in SETTINGS:
                form.setlist(name, screens[-1].settings.get(name, []))
        return cls(form, screens, screens[-1].rejected if screens else ())

    @property
    def screens_as_json(self) -> str:
        return msgspec.json.encode(self.screens[-MOST_UNDONE - 1 :]).decode()

    def has_changed(self, names: tuple[str, ...] = SETTINGS) -> bool:
        """Whether any of these settings differs from that of the paper on screen."""
        if not self.screens:
            return False
        shown, now = self.screens[-1].settings, self._settings()
        return any(shown.get(name) != now[name] for name in names)

    def _settings(self) -> dict[str, list[str]]:
        return {name: list(filter(None, self.form.getlist(name))) for name in SETTINGS}

    def on_screen(self, order: Order) -> Order:
        """The order for the questions that are shown, unless the teacher has asked for others."""
        if not self.screens or "again" in self.form or self.has_changed(CHOICE_OF_QUESTIONS):
            return order
        return replace(order, outline=self.screens[-1].outline)

    def edited(self, order: Order) -> Order:
        """The order with the marks that were typed, and then the change that was asked for."""
        if not order.outline or "undo" in self.form:
            return order
        order = replace(order, outline=self._with_typed_marks(order))
        if "edit" not in self.form:
            return order
        # Each change draws from a seed of its own, and from the same one after a reload.
        seed = random.Random(f"{order.seed} {self.form['edit']}").randrange(10**9)
        self.form["seed"] = str(seed)
        order = replace(order, seed=seed)
        return replace(order, outline=self._edit(order))

    def _with_typed_marks(self, order: Order) -> Outline:
        outline = order.outline
        for spot, pick in spots(order.outline).items():
            typed = [_marks(text, spot) for text in self.form.getlist(f"marks-{_name(spot)}")]
            if typed and typed != _boxes(order.bank.entry(pick.id), pick.split):
                outline = building.with_marks_of_parts(order.bank, outline, spot, typed)
                self.changed = spot
        return outline

    def _edit(self, order: Order) -> Outline:
        action, _, target = self.form["edit"].partition(" ")
        outline = order.outline
        if action == "add":
            outline, place = building.added(outline, order.bank.entry(target))
            self.changed = Spot(place, 0)
            return outline
        spot = next((spot for spot in spots(outline) if _name(spot) == target), None)
        if not spot or action not in ("swap", "redraw", "remove", "up", "down"):
            raise UserError("The paper has no such question; choose one that is on screen.")
        self.changed = spot
        if action == "swap":
            self.rejected += (spots(outline)[spot].id,)
            return building.swapped(order, spot, self.rejected)
        if action == "redraw":
            return building.redrawn(outline, spot)
        if action == "remove":
            outline = building.removed(outline, spot)
            place = min(spot.place, len(outline) - 1)
        else:
            outline, place = building.moved(outline, spot.place, -1 if action == "up" else 1)
        self.changed = Spot(place, 0)
        return outline

    def show(self, order: Order) -> dict[str, object]:
        """The values of the page. What it shows becomes the last screen."""
        shown = preview(order, solved="solved" in self.form)
        screen = Screen(self._settings(), shown.outline, self.rejected)
        if not self.screens or screen != self.screens[-1]:
            self.screens.append(screen)
        values = {"preview": shown, "rows": list(_rows(order, shown))}
        values["changed"] = _name(self.changed) if self.changed else ""
        return {**values, **self._found(order)}

    def _found(self, order: Order) -> dict[str, object]:
        if not self.form.get("find", "").isdecimal():
            return {"found": None}
        entries, start = search(order.bank, self.form.get("query", "")), int(self.form["find"][:9])
        end = start + FOUND_AT_ONCE
        return {
            "found": [(entry, _sample(order, entry)) for entry in entries[start:end]],
            "found_in_all": len(entries),
            "found_next": end if end < len(entries) else None,
            "in_paper": {pick.id for pick in spots(self.screens[-1].outline).values()},
        }


def _name(spot: Spot) -> str:
    return f"{spot.place + 1}{'AB'[spot.pick]}"


def _boxes(entry: BankQuestion, split: tuple[float, ...]) -> list[float]:
    left_out = len(entry.split) - len(split)
    return list(split) + [0.0] * left_out


def _marks(text: str, spot: Spot) -> float:
    """An empty box or a 0 leaves the part out."""
    if not text.strip("0. "):
        return 0
    try:
        return typed_marks(text)
    except UserError as error:
        raise UserError(
            f'Question {spot.place + 1} cannot have "{text[:20]}" marks for a part. {error}'
        ) from None


def _rows(order: Order, shown: Preview) -> Iterator[tuple[Block, Controls | None]]:
    questions = zip(spots(shown.outline).items(), shown.set.questions, strict=True)
    for block in shown.blocks:
        if not isinstance(block, Item):
            yield block, None
            continue
        (spot, pick), question = next(questions)
        entry = order.bank.entry(pick.id)
        label = f"{question.number}{question.alternative}"
        boxes = _boxes(entry, pick.split)
        yield block, Controls(_name(spot), label, entry, boxes, Recipe(entry).varies)


def _sample(order: Order, entry: BankQuestion) -> Blocks | str:
    """The question, or else its error: one faulty question must not hide the rest."""
    try:
        return sample(order, entry.id)
    except UserError as error:
        return error.in_browser
