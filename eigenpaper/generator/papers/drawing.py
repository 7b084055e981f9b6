"""One entry's stream of questions: one story and shape, with numbers that suit what it asks."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from eigenpaper.errors import UserError
from eigenpaper.generator.papers.acceptance import Unsuitable
from eigenpaper.generator.papers.fairness import Fairness
from eigenpaper.generator.papers.givens import EXTRAS, Givens, ranges_of, stream
from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.generator.papers.validation import validate
from eigenpaper.generator.papers.writing import Position, write_question
from eigenpaper.paper import Question
from eigenpaper.pca import FLOATING, Chain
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
    return _Candidate(givens).fingerprint


class _Candidate:
    """Drawn numbers, and what tells them from others. Most are thrown away, so floats decide."""

    def __init__(self, givens: Givens) -> None:
        self.givens = givens

    @property
    def rough(self) -> Chain:
        """It is not kept here, since thousands of candidates may wait in reserve."""
        return question_chain(self.givens, (), FLOATING)

    @cached_property
    def fingerprint(self) -> bytes:
        if self.givens.keys() & {"data", "covariance", "rectangle"}:
            return _rounded(self.rough["covariance"])
        return repr(self.givens.get("eigenvalues", self.givens)).encode()

    @cached_property
    def spectrum(self) -> bytes:
        """The same for two draws with the same eigenvalues, of which one would answer the other."""
        if self.givens.keys().isdisjoint(("data", "covariance", "eigenvalues", "rectangle")):
            return self.fingerprint
        return b"eigenvalues" + _rounded(self.rough["eigenvalues"])


def _rounded(values: Vector) -> bytes:
    return bytes((values.round(6) + 0.0).tobytes())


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
        # By fingerprint, each with the number of its flaws.
        self._reserve: dict[bytes, tuple[int, _Candidate]] = {}
        self._passed_over = 0

    def draw(self, position: Position, used: set[bytes], letters: Iterator[int]) -> Question:
        """`used` holds this set's matrices and spectra, and `letters` places the right options."""
        rights = [next(letters) if part.shuffled else 0 for part in self.entry.parts]
        with located(*self.place):
            for candidate in self._candidates(used):
                givens = candidate.givens
                try:
                    question = write_question(
                        self.recipe, givens, self.story, self.level, position, rights, self.rng
                    )
                except Unsuitable as unsuitable:
                    fault = unsuitable
                else:
                    self._record(candidate, used)
                    return question
            raise UserError(f"No numbers suit it, since {fault}.")

    def flaws(self, question: Question) -> list[str]:
        """What makes a question that was drawn here less fair than it might be."""
        return list(self._fairness.flaws(_Candidate(question.givens).rough))

    def _record(self, chosen: _Candidate, used: set[bytes]) -> None:
        used.update((chosen.fingerprint, chosen.spectrum))
        self._dealt.add(chosen.fingerprint)
        self._fairness.accept(chosen.rough)

    def _candidates(self, used: set[bytes]) -> Iterator[_Candidate]:
        """Numbers that no set has had, the fairest first. Once those run out, a new round."""
        alike, stale = [], []
        for drawn in islice(self._stream, self._tries):
            candidate = _Candidate(self._completed(drawn))
            if candidate.fingerprint in used or candidate.fingerprint in self._dealt:
                stale.append(candidate)
            elif candidate.spectrum in used:
                alike.append(candidate)
            elif flaws := list(self._fairness.flaws(candidate.rough)):
                self._reserve[candidate.fingerprint] = len(flaws), candidate
                self._passed_over += 1
                if self._passed_over > PATIENCE:
                    yield from self._from_reserve(used)
            else:
                yield candidate
        yield from self._from_reserve(used)
        yield from alike
        self._dealt.clear()
        yield from sorted(stale, key=lambda candidate: candidate.fingerprint in used)

    def _from_reserve(self, used: set[bytes]) -> Iterator[_Candidate]:
        """The least flawed first."""
        for _, candidate in sorted(self._reserve.values(), key=lambda counted: counted[0]):
            if candidate.fingerprint not in used and candidate.spectrum not in used:
                del self._reserve[candidate.fingerprint]
                if candidate.fingerprint not in self._dealt:
                    yield candidate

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
