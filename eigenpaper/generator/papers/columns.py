"""A column is one question in every set. Each has its own seed, so it can change on its own."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, repeat

import msgspec
from msgspec.structs import replace

from eigenpaper.generator.papers.drawing import Position, QuestionSource
from eigenpaper.generator.papers.options import OPTIONS
from eigenpaper.generator.papers.outline import Numbers, Outline, Pick
from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.generator.papers.resharing import with_split
from eigenpaper.paper import Question
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import BankQuestion

SEEDS_TRIED = 40


@dataclass(frozen=True, eq=False)
class Column:
    bank: Bank
    pick: Pick
    numbers: Numbers
    position: Position
    level: str | None
    divisor: str

    @cached_property
    def entry(self) -> BankQuestion:
        entry = self.bank.entry(self.pick.id)
        return replace(entry, draw=replace(entry.draw, story=self.numbers.story))

    @property
    def first(self) -> Question:
        """As the first set has it."""
        return with_split(self._first[0], self.pick.split)

    @property
    def used(self) -> set[bytes]:
        """The matrix and the eigenvalues of `first`."""
        return self._first[1]

    def draw_next(self, used: set[bytes], letters: Iterator[int]) -> Question:
        source, _, _ = self._started
        return with_split(source.draw(self.position, used, letters), self.pick.split)

    @cached_property
    def _first(self) -> tuple[Question, set[bytes]]:
        """The builder shows a whole paper after each change, and only the change need be drawn."""
        story = self.bank.stories.get(self.numbers.story)
        settled_by = (self.entry, story, self.numbers, self.position, self.level, self.divisor)
        remembered = _remembered(msgspec.json.encode(settled_by))
        if not remembered:
            remembered.append(self._started[1:])
        return remembered[0]

    @cached_property
    def _started(self) -> tuple[QuestionSource, Question, set[bytes]]:
        """The source, after it has drawn the first set's question."""
        rng = random.Random(self.numbers.seed)
        source = QuestionSource(self.bank, self.entry, rng, self.level, self.divisor)
        used: set[bytes] = set()
        rights = chain(self.numbers.rights, repeat(0))  # its file may have gained a part since
        return source, source.draw(self.position, used, rights), used


@lru_cache(maxsize=512)
def _remembered(settled_by: bytes) -> list[tuple[Question, set[bytes]]]:
    """A place to keep one recent draw. It is empty until that has been drawn."""
    return []


@dataclass
class FirstSet:
    """Draws the first set, in which no two questions should share a matrix or a story."""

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
        for numbers in filter(None, (pick.numbers for pick in picks.values())):
            self.stories[numbers.story] += 1
            self.rights.update(numbers.rights)
        columns = {}
        for position in sorted(picks, key=lambda position: not picks[position].is_drawn):
            columns[position] = self._best_column(picks[position], position)
            self.used |= columns[position].used
        return [columns[position] for position in picks]

    def _best_column(self, pick: Pick, position: Position) -> Column:
        numbers = pick.numbers or self._story_and_rights(self.bank.entry(pick.id))
        if pick.is_drawn:
            return self._column(pick, numbers, position)
        tried = []
        for _ in range(SEEDS_TRIED):
            column = self._column(pick, replace(numbers, seed=self.rng.getrandbits(32)), position)
            recipe = Recipe(column.entry)
            if column.used.isdisjoint(self.used) or recipe.fixed or not recipe.varies:
                return column
            tried.append(column)
        return min(tried, key=lambda column: len(column.used & self.used))

    def _story_and_rights(self, entry: BankQuestion) -> Numbers:
        trial = QuestionSource(self.bank, entry, self.rng, self.level, self.divisor, self.stories)
        rights = tuple(self._rarest_place() for part in entry.parts if part.shuffled)
        return Numbers(None, trial.story.id if trial.story else "", rights)

    def _rarest_place(self) -> int:
        """Each letter is right about as often as the others."""
        place = min(self.rng.sample(range(OPTIONS), OPTIONS), key=self.rights.__getitem__)
        self.rights[place] += 1
        return place

    def _column(self, pick: Pick, numbers: Numbers, position: Position) -> Column:
        return Column(self.bank, pick, numbers, position, self.level, self.divisor)
