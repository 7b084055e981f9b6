"""Students check their own printed sheet. Unless solutions are on, they cannot guess its key."""

import threading
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.grader.marking import values_read
from eigenpaper.paper import Paper, Part, Question, Set, Student
from eigenpaper.pca import Kind, kind_of
from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.practice.course import Withheld

TRIES = 3


@dataclass
class SelfCheck:
    paper: Paper
    solutions: bool = False
    _tried: dict[tuple[str, ...], set[Hashable]] = field(default_factory=dict, repr=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    @cached_property
    def withheld(self) -> Withheld:
        return Withheld(tuple(question for set_ in self.paper.sets for question in set_.questions))

    def student_with(self, roll: str) -> Student | None:
        return next((s for s in self.paper.students if roll_key(s.roll) == roll_key(roll)), None)

    def find(self, roll_or_set: str) -> Set | None:
        student = self.student_with(roll_or_set)
        return find_set(self.paper, student.set if student else roll_or_set)

    def checks(self, question: Question) -> bool:
        """Whether any part of it can get a verdict."""
        return self.solutions or not all(map(_never_checked, question.parts))

    def attempt(self, question: Question, progress: Progress, lang: str, device: str) -> Attempt:
        """Uses up one of this device's tries for each value that it has not sent before."""
        if self.solutions:
            return Attempt(question, progress, lang, in_order=False)
        unmarked = dict(self._unmarked(question, progress, device))
        tries_left = {
            part.label: TRIES - len(self._tried.get(_tries_key(question, part, device), ()))
            for part in question.parts
            if not _never_checked(part)
        }
        return Attempt(
            question,
            progress,
            lang,
            in_order=False,
            helped=False,
            unmarked=unmarked,
            tries_left=tries_left,
        )

    def _unmarked(
        self, question: Question, progress: Progress, device: str
    ) -> Iterator[tuple[str, str]]:
        for part in question.parts:
            answer = progress.answers.get(part.label, "").strip()
            if why := _never_checked(part):
                yield part.label, why
            elif answer and not self._may_try(question, part, answer, device):
                yield part.label, "sheet.spent"

    def _may_try(self, question: Question, part: Part, answer: str, device: str) -> bool:
        values = values_read(question, part, answer)
        if values is None:
            return True  # it cannot be read, so its verdict says nothing of the key
        with self._lock:
            tried = self._tried.setdefault(_tries_key(question, part, device), set())
            if len(tried) < TRIES:
                tried.add(values)
            return values in tried


def _tries_key(question: Question, part: Part, device: str) -> tuple[str, ...]:
    """By the numbers and not by the set, since two sets may share a question."""
    return device, question.id, repr(question.givens), part.label


def _never_checked(part: Part) -> str:
    """The key of the phrase that says why, or "" for a part that can be checked."""
    if part.written:
        return "sheet.written"
    return "sheet.guessable" if part.options or kind_of(part.ask) is Kind.COUNT else ""
