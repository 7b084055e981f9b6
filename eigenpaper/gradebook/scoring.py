"""One script's marks: the verdicts, what needs a person, and the teacher's own marks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from eigenpaper.gradebook.attendance import Script
from eigenpaper.gradebook.entries import SET, Check, TeacherMark
from eigenpaper.gradebook.groups import Group, groups_of, worth
from eigenpaper.gradebook.verdicts import Judge, StoredVerdict
from eigenpaper.paper import Part, Question, Set, Student, exact_marks
from eigenpaper.wording.words import Words

LONGEST_SHOWN = 2000

# The doubts which mean that the grader has not seen what the student meant.
_UNREAD = {
    "commas",
    "cut",
    "date",
    "error",
    "relabelled",
    "symbol",
    "twice",
    "uncollected",
    "unlabelled",
    "unreadable",
}

_TIE_BREAK = 0.001  # less than any mark: of two equal alternatives, the attempted one counts


@dataclass(frozen=True)
class GroupMark:
    """One mark that the teacher gave to several parts together."""

    group: Group
    marks: float


@dataclass(frozen=True, slots=True, eq=False)
class PartResult:
    """One part of one script, marked."""

    question: Question
    part: Part
    answer: str
    status: str
    marks: float  # under a group's mark, only a share that makes the total come right
    verdict: StoredVerdict
    doubt: str = ""  # why a person should look: a key under `why` in results.toml
    given: TeacherMark | None = None
    changed: bool = False  # the teacher's mark was given for another answer
    within: GroupMark | None = None  # a mark for several parts, which counts in its place

    @property
    def pending(self) -> bool:
        if self.within:
            return False
        return self.changed if self.given else bool(self.doubt)

    @property
    def needs_picture(self) -> bool:
        return self.pending and self.doubt in (Check.DOUBTFUL, Check.UNSEEN) and not self.changed

    @property
    def lost(self) -> bool:
        if self.within:
            return self.within.marks < self.within.group.out_of
        return self.marks < self.part.marks and not self.pending

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The named mistakes that cost marks."""
        return tuple(id_ for id_ in self.verdict.mistakes if self.lost and id_ != "no-match")


@dataclass(frozen=True)
class SetDoubt:
    reason: str  # a key under `why` in results.toml
    other: str = ""  # the set that it might be instead

    def worded(self, own: Set, words: Words) -> str:
        return words.text(f"results.why.{self.reason}", own=own.name, other=self.other)


@dataclass(frozen=True)
class Result:
    """One script, marked."""

    script: Script
    set: Set
    parts: dict[str, PartResult]
    set_doubt: SetDoubt | None = None

    @property
    def student(self) -> Student:
        return self.script.student

    @cached_property
    def counted(self) -> list[PartResult]:
        """Of two alternatives, the better counts. A wrong attempt counts over a blank."""
        marks = {
            label: max(part.marks, 0) + (_TIE_BREAK if part.answer or part.given else 0)
            for label, part in self.parts.items()
        }
        return [self.parts[part.label] for part in self.set.counted(marks)]

    @cached_property
    def total(self) -> float:
        return exact_marks(sum(part.marks for part in self.counted))

    @cached_property
    def out_of(self) -> float:
        return self.set.marks

    @property
    def group_marks(self) -> list[GroupMark]:
        return list(dict.fromkeys(part.within for part in self.counted if part.within))

    @property
    def set_pending(self) -> bool:
        return self.set_doubt is not None

    @cached_property
    def to_review(self) -> int:
        parts = sum(part.pending for part in self.parts.values())
        return parts + 1 if self.set_pending else parts

    @cached_property
    def pending(self) -> float:
        """The marks that the total may still gain."""
        best = {
            label: p.part.marks if p.pending or self.set_pending else p.marks
            for label, p in self.parts.items()
        }
        return exact_marks(self.set.total(best) - self.total) if self.to_review else 0.0


def tidy_answer(answer: str) -> str:
    """An answer as the review shows it, and as a teacher's mark remembers it."""
    return " ".join(answer[: 2 * LONGEST_SHOWN].split())[:LONGEST_SHOWN].strip()


def machine_marks(set_: Set, script: Script, judge: Judge) -> dict[str, PartResult]:
    usable, spoilt = script.usable_answers, script.spoilt
    results = {}
    for question in set_.questions:
        verdicts = judge.verdicts(script.set_behind(question, set_.name), question, usable)
        for part in question.parts:
            label, verdict = part.label, verdicts[part.label]
            status = "unreadable" if label in spoilt else verdict.status
            answer, doubt = script.answers.get(label, ""), spoilt.get(label, verdict.doubt)
            results[label] = PartResult(
                question, part, answer, status, verdict.marks, verdict, doubt
            )
    return results


def with_teachers_marks(
    set_: Set, script: Script, parts: Mapping[str, PartResult], typed: Collection[str]
) -> dict[str, PartResult]:
    """The machine's marks, with what waits for review, and with the teacher's marks over them.

    `typed` holds the labels that anybody in the class answered.
    """
    results = dict(parts)
    attempted = {k: 1.0 for k, part in parts.items() if part.answer or k in script.marks}
    for part in set_.counted(attempted):
        # If a part had no column, or nobody typed their explanation, the answer is on paper.
        if part.label not in script.answers or (part.written and part.label not in typed):
            results[part.label] = replace(parts[part.label], doubt="uncollected")
    for label, check in script.checks.items():
        if label in results:
            results[label] = _with_check(results[label], check)
    for label in script.marks.keys() & results.keys():
        results[label] = _with_mark(results[label], script.marks[label], set_)
    for question in set_.questions:
        for result in _after_unread([results[part.label] for part in question.parts]):
            results[result.part.label] = replace(result, doubt="follows")
    has_group_marks = script.marks.keys() - results.keys() - {SET}
    if has_group_marks:
        for group_mark in _group_marks(set_, script.marks):
            results |= _shared_out(set_, group_mark, results)
    return results


def _with_check(result: PartResult, check: Check) -> PartResult:
    """A photographed answer neither loses a mark unseen, nor earns one on a doubtful reading."""
    if check is not Check.UNSEEN:
        return replace(result, status="unreadable", marks=0.0, doubt=check)
    return result if result.marks == result.part.marks else replace(result, doubt=check)


def _status(marks: float, out_of: float) -> str:
    if marks == out_of:
        return "correct"
    return "partial" if marks > 0 else "wrong"


def _with_mark(result: PartResult, given: TeacherMark, set_: Set) -> PartResult:
    marks = min(exact_marks(float(given.value)), result.part.marks)
    seen, now = (given.set, given.answer), (set_.name, tidy_answer(result.answer))
    changed = given.answer is not None and seen != now
    status = _status(marks, result.part.marks)
    return replace(result, marks=marks, status=status, given=given, changed=changed)


def _after_unread(results: list[PartResult]) -> Iterator[PartResult]:
    """The wrong parts that come after an unread one. They may follow rightly from it."""
    unread: set[str] = set()  # letters, since alternatives share one
    for result in results:
        part = result.part
        if part.options or not part.ask or result.marks == part.marks:
            continue
        if result.doubt in _UNREAD:
            unread.add(part.letter)
        elif result.answer and not result.doubt and unread - {part.letter}:
            yield result


def _group_marks(set_: Set, marks: Mapping[str, TeacherMark]) -> list[GroupMark]:
    """A group's mark counts until all that it covers has been marked since. Smallest first."""
    groups = groups_of(set_)
    found = []
    marked_since: set[str] = set()
    for label in reversed([label for label in marks if label in groups]):
        group = groups[label]
        is_one_part = group.parts == (label,)
        if not is_one_part and worth(set_, marked_since.intersection(group.parts)) < group.out_of:
            given = exact_marks(float(marks[label].value))
            found.append(GroupMark(group, min(given, group.out_of)))
        marked_since.update(group.parts)
    return sorted(found, key=lambda group_mark: len(group_mark.group.parts))


def _shared_out(
    set_: Set, group_mark: GroupMark, results: Mapping[str, PartResult]
) -> dict[str, PartResult]:
    """The group's mark, dealt out to its parts in order, so that they add up to it."""
    group = group_mark.group
    most = {
        k: results[k].part.marks + (_TIE_BREAK if results[k].answer else 0) for k in group.parts
    }
    counted = {part.label for part in set_.counted(most)}
    status, left = _status(group_mark.marks, group.out_of), group_mark.marks
    shared = {}
    for label in group.parts:
        share = min(left, results[label].part.marks) if label in counted else 0.0
        shared[label] = replace(results[label], marks=share, status=status, within=group_mark)
        left -= share
    return shared
