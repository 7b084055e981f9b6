"""A paper in outline: its questions in order, with their marks. Every set follows it."""

from typing import Annotated

from msgspec import Meta, Struct

from eigenpaper.question_bank.schema import Marks

Split = tuple[Marks, ...]  # the marks of each part that a student must answer


class Numbers(Struct, frozen=True):
    """All that settles a question's first set, so that a change elsewhere leaves it alone."""

    seed: int | None  # None to have other numbers, in the same story
    story: str
    rights: tuple[int, ...]  # for each part whose options are shuffled, where the right one stands


class Pick(Struct, frozen=True):
    id: str  # in the bank
    split: Split  # if it is shorter than the bank's, the last parts are left out
    numbers: Numbers | None = None  # until they are drawn

    @property
    def marks(self) -> float:
        return sum(self.split)

    @property
    def is_drawn(self) -> bool:
        return self.numbers is not None and self.numbers.seed is not None


class Place(Struct, frozen=True):
    """A numbered question: one pick, or two with an OR between them."""

    section: str
    picks: Annotated[tuple[Pick, ...], Meta(min_length=1, max_length=2)]


Outline = tuple[Place, ...]
