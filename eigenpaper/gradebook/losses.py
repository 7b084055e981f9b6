"""What students should try again: the parts that they lost, alone or in a few groups."""

from collections.abc import Iterator, Sequence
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
        by_question.setdefault(max(loss.costs, key=loss.costs.__getitem__), []).append(loss)
    numbers = sorted(by_question, key=lambda number: -len(by_question[number]))
    kept = numbers[:most_groups]
    for loss in (loss for number in numbers[most_groups:] for loss in by_question[number]):
        by_question[max(kept, key=lambda number: loss.costs.get(number, 0))].append(loss)
    return [by_question[number] for number in kept]


def questions_for(group: Sequence[Loss], most_marks: float) -> list[Question]:
    """The questions that cost the group most, as far as they fit, and one for every student."""
    numbers = sorted({number for loss in group for number in loss.questions})
    numbers.sort(key=lambda number: -sum(loss.costs.get(number, 0) for loss in group))
    questions = {number: _merged(group, number) for number in numbers}
    chosen: list[int] = []
    for loss in group:
        if loss.questions.keys().isdisjoint(chosen):
            chosen.append(next(number for number in numbers if number in loss.questions))
    for number in (number for number in numbers if number not in chosen):
        if sum(part.marks for n in (*chosen, number) for part in questions[n].parts) <= most_marks:
            chosen.append(number)
    return [questions[number] for number in sorted(chosen)]


def _merged(group: Sequence[Loss], number: int) -> Question:
    """With every part that someone lost. Of two alternatives, the first student's is set."""
    first, *others = (loss.questions[number] for loss in group if number in loss.questions)
    parts = {part.letter: part for part in first.parts}
    for other in (other for other in others if other.alternative == first.alternative):
        parts = {part.letter: part for part in other.parts} | parts
    return replace(first, parts=tuple(parts[letter] for letter in sorted(parts)))


def _lost_questions(result: Result) -> Iterator[Question]:
    """Each question cut down to its lost parts, and the earlier ones that these build on."""
    counted = {part.part.label: part for part in result.counted if not result.set_pending}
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
