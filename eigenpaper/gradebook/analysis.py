"""How the class did on each part and topic, and which mistakes it made."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import correlation, fmean
from typing import NamedTuple

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.groups import TOTAL
from eigenpaper.gradebook.scoring import PartResult, Result
from eigenpaper.paper import Part, Student, parts_of

FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class PartFigures:
    part: Part
    topic: str
    students: int  # for whom the part counts, and does not wait for review
    blank: int
    difficulty: float | None  # the share of its marks that they earned
    discrimination: float | None  # its correlation with the rest of the paper


@dataclass(frozen=True)
class Tally:
    """Where one mistake was made, and by whom."""

    mistake: str
    labels: list[str]
    students: list[Student]


@dataclass(frozen=True)
class Earned:
    marks: float
    out_of: float

    @property
    def share(self) -> float:
        return max(self.marks, 0) / self.out_of


def by_topic(results: Iterable[Result]) -> dict[str, Earned]:
    """The weakest topic first. Pending parts are left out, and so is a mark for the whole paper."""
    topics: dict[str, Earned] = {}
    for result in _with_known_set(results):
        for part in result.counted:
            if part.pending or (part.within and part.within.group.label == TOTAL):
                continue
            so_far = topics.get(part.question.topic, Earned(0, 0))
            topics[part.question.topic] = Earned(
                so_far.marks + part.marks, so_far.out_of + part.part.marks
            )
    return dict(sorted(topics.items(), key=lambda item: item[1].share))


def percentage(result: Result) -> float:
    return 100 * result.total / result.out_of


def distribution(work: Classwork) -> list[int]:
    """Students in each tenth of the marks. Full marks go in the last, and any below 0 first."""
    tenths = [min(max(int(percentage(result) // 10), 0), 9) for result in work.results]
    return [tenths.count(tenth) for tenth in range(10)]


class _Sample(NamedTuple):
    """How one student did on one part."""

    share: float  # of the part's marks
    share_of_rest: float  # of the paper without it, since a part would correlate with itself
    is_blank: bool


def part_figures(work: Classwork) -> list[PartFigures]:
    topics = {p.label: q.topic for set_ in work.paper.sets for q, p in set_.parts()}
    samples: dict[str, list[_Sample]] = {label: [] for label in topics}
    for result in _with_known_set(work.results):
        for marked in result.counted:
            if not marked.pending and not marked.within:
                samples[marked.part.label].append(_sample(result, marked))
    return [_figures(p, topics[p.label], samples[p.label]) for p in parts_of(work.paper)]


def _sample(result: Result, marked: PartResult) -> _Sample:
    rest_out_of = result.out_of - marked.part.marks
    return _Sample(
        share=marked.marks / marked.part.marks,
        share_of_rest=(result.total - marked.marks) / rest_out_of if rest_out_of else 0,
        is_blank=marked.status == "blank",
    )


def _figures(part: Part, topic: str, samples: list[_Sample]) -> PartFigures:
    shares = [sample.share for sample in samples]
    rests = [sample.share_of_rest for sample in samples]
    # With no spread there is no correlation, though rounding errors might give one.
    has_spread = len(set(shares)) > 1 and len(set(rests)) > 1
    can_correlate = has_spread and len(samples) >= FEWEST_TO_CORRELATE
    return PartFigures(
        part,
        topic,
        students=len(samples),
        blank=sum(sample.is_blank for sample in samples),
        difficulty=max(fmean(shares), 0) if samples else None,
        discrimination=correlation(shares, rests) if can_correlate else None,
    )


def tallies(work: Classwork) -> list[Tally]:
    """The commonest first."""
    labels: dict[str, set[str]] = {}
    students: dict[str, dict[Student, None]] = {}
    for result in _with_known_set(work.results):
        for part in result.counted:
            for mistake in part.mistakes:
                labels.setdefault(mistake, set()).add(part.part.label)
                students.setdefault(mistake, {})[result.student] = None
    order = [part.label for part in parts_of(work.paper)]
    found = (Tally(m, sorted(labels[m], key=order.index), list(students[m])) for m in labels)
    return sorted(found, key=lambda tally: -len(tally.students))


def _with_known_set(results: Iterable[Result]) -> list[Result]:
    """A script marked against the wrong set says nothing about the questions."""
    return [result for result in results if not result.set_pending]
