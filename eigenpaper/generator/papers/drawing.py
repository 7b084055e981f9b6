"""One entry's stream of questions: one story and shape, with numbers that suit what it asks."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from eigenpaper.errors import UserError
from eigenpaper.generator.papers.acceptance import Unsuitable
from eigenpaper.generator.papers.fairness import Fairness
from eigenpaper.generator.papers.givens import EXTRAS, Givens, ranges_of, stream
from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.generator.papers.validation import validate
from eigenpaper.generator.papers.writing import Position, write_question
from eigenpaper.paper import Question
from eigenpaper.pca import FLOATING
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.pca.chain import question_chain
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.reading import suggestion
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import BankQuestion, Story

__all__ = ["Position", "QuestionSource", "fingerprint"]

TRIES = 200
PATIENCE = 250  # flawed draws that are passed over, before later sets start to use them


def fingerprint(givens: Givens) -> bytes:
    """The same for two draws that share a matrix or, without one, all their numbers."""
    if givens.keys() & {"data", "covariance", "rectangle"}:
        return _rounded(question_chain(givens, (), FLOATING)["covariance"])
    return repr(givens.get("eigenvalues", givens)).encode()


def _spectrum(givens: Givens) -> bytes:
    """The same for two draws with the same eigenvalues, of which one would answer the other."""
    if givens.keys().isdisjoint(("data", "covariance", "eigenvalues", "rectangle")):
        return fingerprint(givens)
    return b"eigenvalues" + _rounded(question_chain(givens, (), FLOATING)["eigenvalues"])


def _rounded(values: Vector) -> bytes:
    return bytes((values.round(6) + 0.0).tobytes())


def _best_first(ranked: Sequence[tuple[int, Givens]]) -> list[Givens]:
    return [givens for _, givens in sorted(ranked, key=lambda pair: pair[0])]


class QuestionSource:
    def __init__(
        self,
        bank: Bank,
        entry: BankQuestion,
        rng: random.Random,
        level: str | None = None,
        divisor: str = "n",
        stories: Counter[str] | None = None,  # how often the paper has told each
    ) -> None:
        self.entry, self.recipe, self.rng = entry, Recipe(entry), rng
        self.level = level or entry.level
        self.divisor = entry.draw.divisor or divisor
        self.place = (str(bank.files[entry.id]), f'question "{entry.id}"')
        with located(*self.place):
            validate(self.recipe)
            self.story = self._story(bank, Counter() if stories is None else stories)
        numbers = entry.draw.level or self.level
        self._stream = stream(entry.draw, self.story, numbers, self.divisor, rng)
        self._tries = TRIES if self.recipe.varies else 1
        self._dealt: set[bytes] = set()
        self._fairness = Fairness(self.recipe, self.story)
        self._reserve: dict[bytes, tuple[int, Givens]] = {}  # by fingerprint, with counts of flaws
        self._passed_over = 0
        self.flaws: list[str] = []  # of the last draw

    def draw(self, position: Position, used: set[bytes], letters: Iterator[int]) -> Question:
        """`used` holds this set's matrices and spectra, and `letters` places the right options."""
        rights = [next(letters) if part.shuffled else 0 for part in self.entry.parts]
        with located(*self.place):
            for givens in self._candidates(used):
                try:
                    question = write_question(
                        self.recipe, givens, self.story, self.level, position, rights, self.rng
                    )
                except Unsuitable as unsuitable:
                    fault = unsuitable
                else:
                    self._record(givens, used)
                    return question
            raise UserError(f"No numbers suit it, since {fault}.")

    def _record(self, givens: Givens, used: set[bytes]) -> None:
        used.update((fingerprint(givens), _spectrum(givens)))
        self._dealt.add(fingerprint(givens))
        self.flaws = self._flaws(givens)
        self._fairness.accept(question_chain(givens, (), FLOATING))

    def _flaws(self, givens: Givens) -> list[str]:
        return list(self._fairness.flaws(question_chain(givens, (), FLOATING)))

    def _candidates(self, used: set[bytes]) -> Iterator[Givens]:
        """Numbers that no set has had, the fairest first. Once those run out, a new round."""
        alike, stale = [], []
        for givens in map(self._completed, islice(self._stream, self._tries)):
            mark = fingerprint(givens)
            if mark in used or mark in self._dealt:
                stale.append((mark in used, givens))
            elif _spectrum(givens) in used:
                alike.append(givens)
            elif flaws := self._flaws(givens):
                self._reserve[mark] = len(flaws), givens
                self._passed_over += 1
                if self._passed_over > PATIENCE:
                    yield from self._from_reserve(used)
            else:
                yield givens
        yield from self._from_reserve(used)
        yield from alike
        self._dealt.clear()
        yield from _best_first(stale)

    def _from_reserve(self, used: set[bytes]) -> Iterator[Givens]:
        """The least flawed first."""
        for mark in sorted(self._reserve, key=lambda mark: self._reserve[mark][0]):
            givens = self._reserve[mark][1]
            if mark not in used and _spectrum(givens) not in used:
                del self._reserve[mark]
                if mark not in self._dealt:
                    yield givens

    def _completed(self, drawn: Givens) -> Givens:
        givens = {**drawn, **self.entry.givens}
        if self.recipe.divides:
            givens["divide_by"] = self.divisor
        ranges = ranges_of(self.story, self.recipe.size)
        for name in self.recipe.extras:
            picks = self.entry.draw.pick.get(name)
            givens[name] = (
                self.rng.choice(picks) if picks else EXTRAS[name](givens, ranges, self.rng)
            )
        return givens

    def _story(self, bank: Bank, told: Counter[str]) -> Story | None:
        if not self.recipe.has_story:
            return None
        draw = self.entry.draw
        if draw.story and draw.story not in bank.stories:
            raise UserError(
                f'There is no story "{draw.story}"; {suggestion(draw.story, bank.stories)}.'
            )
        fitting = [
            story
            for story in bank.stories.values()
            if draw.story in ("", story.id)
            and len(story.columns) == self.recipe.size
            and (draw.spectrum != "diagonal" or story.correlation == "any")
            and (draw.correlation == "any" or story.correlation in (draw.correlation, "any"))
        ]
        if not fitting:
            raise UserError(
                f"No story has {self.recipe.size} columns and this correlation; add one, "
                "or change `draw`."
            )
        story = min(self.rng.sample(fitting, len(fitting)), key=lambda story: told[story.id])
        told[story.id] += 1
        return story
