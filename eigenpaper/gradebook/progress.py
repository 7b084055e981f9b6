"""One class over several papers: each student's totals and topics, and the mistakes that recur."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from eigenpaper.gradebook import analysis
from eigenpaper.gradebook.analysis import Earned
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.owners import are_different_names
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import Student


@dataclass(frozen=True)
class Sitting:
    """One paper, as the class sat it."""

    name: str  # of its folder
    work: Classwork
    parent: str = ""  # the name of the paper that it is a second try of

    @property
    def mean(self) -> float | None:
        """As a percentage."""
        results = self.work.results
        return fmean(map(analysis.percentage, results)) if results else None


@dataclass(eq=False)
class StudentProgress:
    student: Student
    results: list[Result | None]  # for each sitting; None if they did not sit it

    def may_be(self, student: Student) -> bool:
        return not are_different_names(self.student.name, student.name)

    @cached_property
    def topics(self) -> dict[str, Earned]:
        return analysis.by_topic(filter(None, self.results))

    @cached_property
    def mistakes(self) -> dict[str, set[int]]:
        """For each mistake, the places of the sittings in which they made it."""
        found: dict[str, set[int]] = {}
        for place, result in enumerate(self.results):
            if result and not result.set_pending:
                for mistake in (id_ for part in result.counted for id_ in part.mistakes):
                    found.setdefault(mistake, set()).add(place)
        return found


@dataclass(frozen=True)
class Recurring:
    mistake: str
    papers: int  # in which somebody made it
    students: int  # who made it at all
    repeaters: list[Student]  # who made it in more than one paper


@dataclass(frozen=True)
class Progress:
    sittings: Sequence[Sitting]

    @cached_property
    def students(self) -> list[StudentProgress]:
        """Matched by roll. One roll with quite different names is two students."""
        everyone: list[StudentProgress] = []
        by_roll: dict[str, list[StudentProgress]] = {}
        for place, sitting in enumerate(self.sittings):
            for student, result in sitting.work.register:
                with_roll = by_roll.setdefault(roll_key(student.roll), [])
                own = next((one for one in with_roll if one.may_be(student)), None)
                if own is None:
                    own = StudentProgress(student, [None] * len(self.sittings))
                    with_roll.append(own)
                    everyone.append(own)
                own.results[place] = result
                if student.name and not own.student.name:
                    own.student = student
        return everyone

    @cached_property
    def topics(self) -> dict[str, Earned]:
        """Of the whole class, the weakest first."""
        return analysis.by_topic(r for sitting in self.sittings for r in sitting.work.results)

    @cached_property
    def recurring(self) -> list[Recurring]:
        """The mistakes that were made in more than one paper, the most repeated first."""
        found = []
        for mistake in sorted({id_ for one in self.students for id_ in one.mistakes}):
            makers = [one for one in self.students if mistake in one.mistakes]
            papers = set().union(*(one.mistakes[mistake] for one in makers))
            repeaters = [one.student for one in makers if len(one.mistakes[mistake]) > 1]
            if len(papers) > 1:
                found.append(Recurring(mistake, len(papers), len(makers), repeaters))
        return sorted(found, key=lambda one: (-len(one.repeaters), -one.students))

    def to_dict(self) -> dict[str, list[object]]:
        """What `progress --json` prints."""
        return {
            "students": [
                {
                    "roll": one.student.roll,
                    "name": one.student.name,
                    "papers": [result.total if result else None for result in one.results],
                    "topics": {topic: earned.share for topic, earned in one.topics.items()},
                }
                for one in self.students
            ],
            "papers": [{"name": s.name, "retry_of": s.parent or None} for s in self.sittings],
        }
