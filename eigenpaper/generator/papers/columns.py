"""A column is one question in every set. Each has its own seed, so it can change on its own."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from eigenpaper.generator.papers.drawing import Position, QuestionSource
from eigenpaper.generator.papers.options import OPTIONS
from eigenpaper.generator.papers.outline import Numbers, Outline, Pick
from eigenpaper.generator.papers.resharing import with_split
from eigenpaper.paper import Question
from eigenpaper.question_bank.bank import Bank

SEEDS_TRIED = 40


@dataclass(frozen=True)
class Column:
    pick: Pick  # with its numbers
    position: Position
    source: QuestionSource
    first: Question  # as the first set has it
    used: set[bytes]  # the matrix and the eigenvalues of `first`

    def draw_next(self, used: set[bytes], letters: Iterator[int]) -> Question:
        return with_split(self.source.draw(self.position, used, letters), self.pick.split)


@dataclass
class FirstSet:
    """It draws the first set, in which no two questions should share a matrix or a story."""

    bank: Bank
    rng: random.Random
    level: str | None
    divisor: str
    used: set[bytes] = field(default_factory=set)
    stories: Counter[str] = field(default_factory=Counter)
    rights: Counter[int] = field(default_factory=Counter)

    def columns(self, outline: Outline) -> list[Column]:
        """Picks that have their numbers keep them, and the others are drawn to suit those."""
        picks = {
            Position(number, letter if len(place.picks) > 1 else "", place.section): pick
            for number, place in enumerate(outline, 1)
            for letter, pick in zip("AB", place.picks, strict=False)
        }
        columns = {}
        for position, pick in sorted(picks.items(), key=lambda item: item[1].numbers is None):
            if pick.numbers:
                column = self._column(pick, pick.numbers, position)
                self.stories[pick.numbers.story] += 1
                self.rights.update(pick.numbers.rights)
            else:
                column = self._fresh_column(pick, position)
            self.used |= column.used
            columns[position] = column
        return [columns[position] for position in picks]

    def _fresh_column(self, pick: Pick, position: Position) -> Column:
        entry = self.bank.entry(pick.id)
        trial = QuestionSource(self.bank, entry, self.rng, self.level, self.divisor, self.stories)
        story = trial.story.id if trial.story else ""
        rights = tuple(self._rarest_place() for part in entry.parts if part.shuffled)
        can_differ = trial.recipe.varies and not trial.recipe.fixed
        tried = []
        for _ in range(SEEDS_TRIED if can_differ else 1):
            numbers = Numbers(self.rng.getrandbits(32), story, rights)
            tried.append(self._column(pick, numbers, position))
            if tried[-1].used.isdisjoint(self.used):
                break
        return min(tried, key=lambda column: len(column.used & self.used))

    def _rarest_place(self) -> int:
        """Each letter is right about as often as the others."""
        place = min(self.rng.sample(range(OPTIONS), OPTIONS), key=self.rights.__getitem__)
        self.rights[place] += 1
        return place

    def _column(self, pick: Pick, numbers: Numbers, position: Position) -> Column:
        entry = self.bank.entry(pick.id)
        entry = replace(entry, draw=replace(entry.draw, story=numbers.story))
        rng = random.Random(numbers.seed)
        source = QuestionSource(self.bank, entry, rng, self.level, self.divisor)
        used: set[bytes] = set()
        first = with_split(source.draw(position, used, iter(numbers.rights)), pick.split)
        return Column(replace(pick, numbers=numbers), position, source, first, used)
