"""A paper whose sets are drawn only as they are read, so that printing need not wait for them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from eigenpaper.generator.papers.outline import Outline
from eigenpaper.paper import Paper, Set


@dataclass
class Draft:
    cover: Paper  # everything but the sets
    coming: Iterator[Set]
    set_count: int
    set_length: int  # in questions
    outline: Outline = ()  # of a new paper
    _drawn: list[Set] = field(default_factory=list)

    @staticmethod
    def of(paper: Paper) -> "Draft":
        length = len(paper.sets[0].questions)
        return Draft(replace(paper, sets=()), iter(paper.sets), len(paper.sets), length)

    @property
    def paper_count(self) -> int:
        return len(self.cover.students) or self.set_count

    def sets(self) -> Iterator[Set]:
        for index in range(self.set_count):
            if index == len(self._drawn):
                self._drawn.append(next(self.coming))
            yield self._drawn[index]

    def paper(self) -> Paper:
        return replace(self.cover, sets=tuple(self.sets()))
