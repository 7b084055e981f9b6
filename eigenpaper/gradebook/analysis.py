"""How the class did on each part and topic, and which mistakes it made."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import correlation, fmean

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.groups import TOTAL
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import Part, Student, parts_of

FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class PartFigures:
    part: Part
    topic: str
    students: int  # for whom it counts and is settled
    blank: int
    difficulty: float | None  # the share of its marks that they earned
    discrimination: float | None  # its correlation with the rest of the paper


@dataclass(frozen=True)
class Tally:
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
    """The marks that are settled, the weakest topic first. A bare total says nothing of topics."""
    topics: dict[str, Earned] = {}
    for result in (result for result in results if not result.set_pending):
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


def part_figures(work: Classwork) -> list[PartFigures]:
    topics = {p.label: q.topic for set_ in work.paper.sets for q, p in set_.parts()}
    rows: dict[str, list[tuple[float, float, bool]]] = {label: [] for label in topics}
    for result in _settled(work):
        out_of = result.out_of
        for p in result.counted:
            if not p.pending and not p.within:
                # Left in the total, a part would correlate with itself.
                rest = (result.total - p.marks) / (out_of - p.part.marks or 1)
                rows[p.part.label].append((p.marks / p.part.marks, rest, p.status == "blank"))
    return [_figures(p, topics[p.label], rows[p.label]) for p in parts_of(work.paper)]


def _figures(part: Part, topic: str, rows: list[tuple[float, float, bool]]) -> PartFigures:
    shares, rests = [row[0] for row in rows], [row[1] for row in rows]
    # With no spread there is no correlation, though float noise might give one.
    varied = len(rows) >= FEWEST_TO_CORRELATE and len(set(shares)) > 1 and len(set(rests)) > 1
    return PartFigures(
        part,
        topic,
        students=len(rows),
        blank=sum(row[2] for row in rows),
        difficulty=max(fmean(shares), 0) if rows else None,
        discrimination=correlation(shares, rests) if varied else None,
    )


def tallies(work: Classwork) -> list[Tally]:
    """The commonest first."""
    labels: dict[str, set[str]] = {}
    students: dict[str, dict[Student, None]] = {}
    for result in _settled(work):
        for part in result.counted:
            for mistake in part.mistakes:
                labels.setdefault(mistake, set()).add(part.part.label)
                students.setdefault(mistake, {})[result.student] = None
    order = [part.label for part in parts_of(work.paper)]
    found = (Tally(m, sorted(labels[m], key=order.index), list(students[m])) for m in labels)
    return sorted(found, key=lambda tally: -len(tally.students))


def _settled(work: Classwork) -> list[Result]:
    """A script marked against the wrong set says nothing about the questions."""
    return [result for result in work.results if not result.set_pending]
