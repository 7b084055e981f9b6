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
    *("statistics", "matrices", "eigenvalues", "eigenvectors", "projection"),
    *("explained-variance", "scaling", "concepts", "pca"),
)
LEVELS = get_args(Level)
DRAWS = 20


@dataclass(frozen=True, eq=False)
class Withheld:
    """Questions of a printed paper, whose answers practice must not give away."""

    questions: tuple[Question, ...] = ()

    def open_entries(self, bank: Bank, topics: tuple[str, ...] = ()) -> list[BankQuestion]:
        """Entries with a tag in common answer each other."""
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


class Pick(NamedTuple):
    """With the course's seed and the question's number, this fixes a question for good."""

    id: str
    turn: int


@dataclass(frozen=True)
class Course:
    """Endless questions. None returns, with fresh numbers, until every other has had its turn."""

    seed: int
    topics: tuple[str, ...] = ()
    level: str = "easy"
    divisor: str = "n"
    withheld: Withheld = field(default_factory=Withheld)

    def question(self, bank: Bank, number: int) -> Question:
        return self.pick(bank, number)[1]

    def pick(self, bank: Bank, number: int) -> tuple[Pick, Question]:
        """It depends on what is withheld, which the teacher may change at any moment."""
        entries = self.withheld.open_entries(bank, self.topics)
        entries = [entry for entry in entries if entry.level == self.level] or entries
        random.Random(self.seed).shuffle(entries)
        for turn in range(DRAWS if entries else 0):
            pick = Pick(entries[(number - 1 + turn // 2) % len(entries)].id, turn)
            if question := self.picked(bank, number, pick):
                return pick, question
        raise UserError("The printed paper has every question on this topic; choose another.")

    def picked(self, bank: Bank, number: int, pick: Pick) -> Question | None:
        """The question of an earlier pick, unless it is withheld now."""
        Shape(level=self.level, divisor=self.divisor)  # checks both
        if all(entry.id != pick.id for entry in self.withheld.open_entries(bank, self.topics)):
            return None
        rng = random.Random(f"{self.seed} {number} {pick.turn or ''}".strip())
        question = draw_question(bank, pick.id, rng, number=number, divisor=self.divisor)
        return None if self.withheld.shares_numbers(question) else question
