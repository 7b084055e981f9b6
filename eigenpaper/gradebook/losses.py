"""What students should try again: the parts that they lost, alone or in a few groups."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import Part, Question


@dataclass(frozen=True, eq=False)
class Loss:
    """What one student lost."""

    result: Result
    questions: dict[int, Question]  # by number, each cut down to the parts to try again
    costs: dict[int, float]  # by number: the marks lost

    def costliest(self, numbers: Iterable[int]) -> int:
        return max(numbers, key=lambda number: self.costs.get(number, 0))


def loss_of(result: Result) -> Loss:
    questions = {question.number: question for question in _lost_questions(result)}
    costs = {
        number: sum(_cost(result, part) for part in question.parts)
        for number, question in questions.items()
    }
    return Loss(result, questions, costs)


def _cost(result: Result, part: Part) -> float:
    """Under one mark for several parts, each is taken to have lost the same share."""
    marked = result.parts[part.label]
    if whole := marked.within:
        return part.marks * (1 - whole.marks / whole.group.out_of)
    return part.marks - marked.marks


def grouped(losses: Sequence[Loss], most_groups: int) -> list[list[Loss]]:
    """Students who lost most on one question go together. The smallest groups are shared out."""
    by_question: dict[int, list[Loss]] = {}
    for loss in losses:
        by_question.setdefault(loss.costliest(loss.costs), []).append(loss)
    largest_first = sorted(by_question, key=lambda number: -len(by_question[number]))
    kept, dissolved = largest_first[:most_groups], largest_first[most_groups:]
    for number in dissolved:
        for loss in by_question[number]:
            by_question[loss.costliest(kept)].append(loss)
    return [by_question[number] for number in kept]


def questions_for(group: Sequence[Loss], most_marks: float) -> list[Question]:
    """At least one that each student lost, and then the costliest that fit in `most_marks`."""
    numbers = sorted({number for loss in group for number in loss.questions})
    numbers.sort(key=lambda number: -sum(loss.costs.get(number, 0) for loss in group))
    questions = {number: _merged(group, number) for number in numbers}
    chosen: set[int] = set()
    for loss in group:
        if chosen.isdisjoint(loss.questions):
            chosen.add(next(number for number in numbers if number in loss.questions))
    for number in numbers:
        marks = sum(part.marks for n in chosen | {number} for part in questions[n].parts)
        if marks <= most_marks:
            chosen.add(number)
    return [questions[number] for number in sorted(chosen)]


def _merged(group: Sequence[Loss], number: int) -> Question:
    """With every part that someone lost. Of two alternatives, the first student's is set."""
    first, *others = (loss.questions[number] for loss in group if number in loss.questions)
    parts = {part.letter: part for part in first.parts}
    for other in others:
        if other.alternative == first.alternative:
            parts = {part.letter: part for part in other.parts} | parts
    return replace(first, parts=tuple(parts[letter] for letter in sorted(parts)))


def _lost_questions(result: Result) -> Iterator[Question]:
    """Each question cut down to its lost parts, and the earlier ones that these build on."""
    if result.set_pending:
        return
    counted = {part.part.label: part for part in result.counted}
    for question in result.set.questions:
        kept: list[Part] = []
        for part in reversed([part for part in question.parts if part.label in counted]):
            if counted[part.label].lost or any(_rests_on(later, part) for later in kept):
                kept.insert(0, part)
        if kept:
            yield replace(question, parts=tuple(kept))


def _rests_on(later: Part, earlier: Part) -> bool:
    """Where a paper does not record it, a part may rest on any before it."""
    return later.rests_on is None or earlier.letter in later.rests_on
