"""What is said of one answer."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

from msgspec import Struct

from eigenpaper.grader.judge.brackets import may_lack_brackets
from eigenpaper.grader.judge.step_marks import Slip
from eigenpaper.grader.read.reading import Guess, Reading, Shown
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca.mistakes import phrase_key
from eigenpaper.wording.words import Words


class Status(StrEnum):
    CORRECT = auto()
    CARRIED = auto()
    PARTIAL = auto()
    WRONG = auto()
    UNREADABLE = auto()
    BLANK = auto()

    def __repr__(self) -> str:
        return repr(self.value)


class Verdict(Struct, frozen=True):
    status: Status
    shown: Shown = ""
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    review: bool = False  # a person should look
    slip: Slip | None = None  # where the working went wrong, if the other steps earn their marks
    third_off: bool = False  # a wrong option was chosen, in a paper with negative marks

    def __repr__(self) -> str:
        return f"Verdict({', '.join(f'{name}={v!r}' for name, v in self.to_dict().items())})"

    @property
    def read_as(self) -> str:
        return str(self.shown)

    @property
    def full(self) -> bool:
        return self.status in (Status.CORRECT, Status.CARRIED)

    def marks(self, out_of: float) -> float:
        """A slip costs only its step. A partial answer earns at least half, rounded down."""
        if self.full:
            return float(out_of)
        if self.third_off:
            return -out_of / 3
        for_steps = self.slip.marks(out_of) if self.slip else 0.0
        return (
            max(for_steps, math.floor(out_of) / 2) if self.status is Status.PARTIAL else for_steps
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "read_as": self.read_as,
            "mistakes": list(self.mistakes),
            "feedback": self.feedback,
            "review": self.review,
        }


@dataclass(frozen=True)
class Echo:
    """How an answer is being read, or else why it cannot be."""

    read_as: str = ""
    problem: str = ""


@lru_cache(maxsize=512)
def say(lang: str, key: str, **values: str | int) -> str:
    return Words(lang).text(f"feedback.{key}", **values)


def advice(lang: str, mistakes: tuple[str, ...]) -> str:
    return " ".join(Words(lang).text(f"{phrase_key(id)}.advice") for id in mistakes)


def blank(lang: str) -> Verdict:
    return Verdict(Status.BLANK, feedback=say(lang, "blank"))


def reviewed_if_unsure(lang: str, reading: Reading, verdict: Verdict) -> Verdict:
    """An unsure reading that is not right may be our mistake, so a person decides."""
    if verdict.full or not (isinstance(reading, Guess) or may_lack_brackets(reading.shown)):
        return verdict
    feedback = say(lang, "guessed", guess=str(reading.shown))
    if verdict.mistakes != ("no-match",) and verdict.feedback:
        feedback += " " + say(lang, "if-meant", advice=verdict.feedback)
    return Verdict(Status.UNREADABLE, reading.shown, feedback=feedback, review=True)


def unreadable(lang: str, error: NotationError) -> Verdict:
    feedback = say(lang, f"unreadable.{error.reason}", near=error.near)
    return Verdict(Status.UNREADABLE, feedback=feedback, review=True)
