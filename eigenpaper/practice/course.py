"""Which questions a student practises on: an endless stream that is fixed by its seed."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, get_args

from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.papers.drawing import fingerprint
from eigenpaper.generator.shape import Shape
from eigenpaper.paper import Question
from eigenpaper.question_bank import Bank
from eigenpaper.question_bank.schema import BankQuestion, Level

# In the order in which they are taught.
TOPICS = (
    "statistics",
    "matrices",
    "eigenvalues",
    "eigenvectors",
    "projection",
    "explained-variance",
    "scaling",
    "concepts",
    "pca",
)
LEVELS = get_args(Level)
MOST_DRAWS = 20
DRAWS_OF_ONE_QUESTION = 2  # if the paper has the numbers of both, the next question is tried


@dataclass(frozen=True, eq=False)
class Withheld:
    """Questions of a printed paper, whose answers practice must not give away."""

    questions: tuple[Question, ...] = ()

    def open_entries(self, bank: Bank, topics: tuple[str, ...] = ()) -> list[BankQuestion]:
        """The questions that are not on the paper, and do not give away one that is."""
        printed = self._ids & bank.questions.keys()
        tags = {tag for id in printed for tag in bank.questions[id].clashes}
        return [e for e in bank.on(topics) if e.id not in printed and tags.isdisjoint(e.clashes)]

    def shares_numbers(self, question: Question) -> bool:
        return bool(question.givens) and fingerprint(question.givens) in self._numbers

    @cached_property
    def _ids(self) -> set[str]:
        return {question.id for question in self.questions}

    @cached_property
    def _numbers(self) -> set[bytes]:
        return {fingerprint(question.givens) for question in self.questions}


class Draw(NamedTuple):
    """With the course's seed and the question's number, this always gives the same question."""

    id: str
    retry: int  # how many draws before it were withheld


@dataclass(frozen=True)
class Course:
    """Endless questions. Each comes once before any comes again, with new numbers."""

    seed: int
    topics: tuple[str, ...] = ()
    level: str = "easy"
    divisor: str = "n"
    withheld: Withheld = field(default_factory=Withheld)

    def question(self, bank: Bank, number: int) -> Question:
        return self.draw(bank, number)[1]

    def draw(self, bank: Bank, number: int) -> tuple[Draw, Question]:
        """The result depends on what is withheld, which the teacher may change at any moment."""
        entries = self.withheld.open_entries(bank, self.topics)
        entries = [entry for entry in entries if entry.level == self.level] or entries
        random.Random(self.seed).shuffle(entries)
        for retry in range(MOST_DRAWS if entries else 0):
            place = number - 1 + retry // DRAWS_OF_ONE_QUESTION
            draw = Draw(entries[place % len(entries)].id, retry)
            if question := self.question_of(bank, number, draw):
                return draw, question
        raise UserError("The printed paper has every question on this topic; choose another.")

    def question_of(self, bank: Bank, number: int, draw: Draw) -> Question | None:
        """None if the question is withheld."""
        Shape(level=self.level, divisor=self.divisor)  # refuses an unknown level or divisor
        if all(entry.id != draw.id for entry in self.withheld.open_entries(bank, self.topics)):
            return None
        seed = f"{self.seed} {number} {draw.retry}" if draw.retry else f"{self.seed} {number}"
        rng = random.Random(seed)
        question = draw_question(bank, draw.id, rng, number=number, divisor=self.divisor)
        return None if self.withheld.shares_numbers(question) else question
