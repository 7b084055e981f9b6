"""One script's marks: the grader's verdicts, what needs a person, and the teacher's rulings."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from eigenpaper.gradebook.record import Ruling, Submission
from eigenpaper.grader import Verdict, mark_question
from eigenpaper.paper import Part, Question, Set, Student, key_text
from eigenpaper.wording.words import Words

LONGEST_SHOWN = 2000

# What saving as Windows-1252 leaves of √, λ and −.
_LOST_SYMBOL = re.compile(r"[?\ufffd]|/v\d")
_UNREAD = ("date", "error", "twice", "symbol", "commas", "unreadable", "uncollected")


@dataclass(frozen=True, slots=True, eq=False)
class PartResult:
    question: Question
    part: Part
    answer: str
    status: str
    marks: float
    verdict: Verdict
    doubt: str = ""  # why a person should look: a key under `why` in results.toml
    ruling: Ruling | None = None
    changed: bool = False  # the ruling was made on another answer

    @property
    def pending(self) -> bool:
        return self.changed or bool(self.doubt and not self.ruling)

    @property
    def lost(self) -> bool:
        return self.marks < self.part.marks and not self.pending

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Those that cost marks. That an answer is simply not the key names no mistake."""
        return tuple(id_ for id_ in self.verdict.mistakes if self.lost and id_ != "no-match")


@dataclass(frozen=True)
class SetDoubt:
    reason: str  # a key under `why` in results.toml
    other: str = ""  # the set that it might be instead

    def worded(self, own: Set, words: Words) -> str:
        return words.text(f"results.why.{self.reason}", own=own.name, other=self.other)


@dataclass(frozen=True)
class Result:
    student: Student
    set: Set
    script: Submission
    parts: dict[str, PartResult]
    set_doubt: SetDoubt | None = None
    set_ruling: Ruling | None = None

    @cached_property
    def counted(self) -> list[PartResult]:
        """Of two alternatives with equal marks, the one that was attempted."""
        marks = {label: p.marks + bool(p.answer) / 1000 for label, p in self.parts.items()}
        return [self.parts[part.label] for part in self.set.counted(marks)]

    @cached_property
    def total(self) -> float:
        return sum(part.marks for part in self.counted)

    @property
    def set_pending(self) -> bool:
        return bool(self.set_doubt and not self.set_ruling)

    @cached_property
    def to_review(self) -> int:
        return self.set_pending + sum(part.pending for part in self.parts.values())

    @cached_property
    def pending(self) -> float:
        """The marks that the total may still gain."""
        best = {
            label: p.part.marks if p.pending or self.set_pending else p.marks
            for label, p in self.parts.items()
        }
        return self.set.total(best) - self.total


def shown(answer: str) -> str:
    """An answer as the review sheet holds it, and as a ruling remembers it."""
    return " ".join(answer[: 2 * LONGEST_SHOWN].split())[:LONGEST_SHOWN].strip()


def machine_marks(set_: Set, script: Submission, lang: str = "en") -> dict[str, PartResult]:
    return {r.part.label: r for question in set_.questions for r in _marked(question, script, lang)}


def _marked(question: Question, script: Submission, lang: str) -> Iterator[PartResult]:
    texts = {part.label: script.answers.get(part.label, "") for part in question.parts}
    sound = {label: "" if label in script.spoilt else text for label, text in texts.items()}
    verdicts = mark_question(question, sound, lang)
    for part in question.parts:
        text, verdict = texts[part.label], verdicts[part.label]
        marks, spoilt = verdict.marks(part.marks), script.spoilt.get(part.label)
        status = "unreadable" if spoilt else str(verdict.status)
        doubt = spoilt or (text and _doubt(part, text, verdict))
        yield PartResult(question, part, text, status, marks, verdict, doubt)


def _doubt(part: Part, text: str, verdict: Verdict) -> str:
    if part.written:
        return "written"
    if _LOST_SYMBOL.search(text):
        return "symbol"
    if not verdict.full and text.isdecimal() and len(text) > 3:
        # 120,130 is saved as 120130, and a date without its format as a count of days.
        if text == re.sub(r"\D", "", key_text(part)):
            return "commas"
        if len(text) == 5 and text[0] == "4":
            return "date"
    if verdict.status == "unreadable":
        return "unreadable"
    return "close" if verdict.review else ""


def with_rulings(
    set_: Set,
    script: Submission,
    parts: Mapping[str, PartResult],
    rulings: Mapping[str, Ruling],
    typed: Collection[str],
) -> dict[str, PartResult]:
    """`typed` holds the labels that anybody answered. Where nobody typed an explanation, or a part
    had no column, the answers are on paper: that is not a blank."""
    attempted = {label: 1.0 for label, part in parts.items() if part.answer or label in rulings}
    results = dict(parts)
    for part in set_.counted(attempted):
        if part.label not in script.answers or (part.written and part.label not in typed):
            results[part.label] = replace(parts[part.label], doubt="uncollected")
    for label in rulings.keys() & results.keys():
        ruling, result = rulings[label], results[label]
        marks = min(float(ruling.value), result.part.marks)
        status = "correct" if marks == result.part.marks else "partial" if marks else "wrong"
        changed = (ruling.set, ruling.answer) != (set_.name, shown(result.answer))
        results[label] = replace(result, marks=marks, status=status, ruling=ruling, changed=changed)
    for question in set_.questions:
        for result in _after_unread([results[part.label] for part in question.parts]):
            results[result.part.label] = replace(result, doubt="follows")
    return results


def _after_unread(results: list[PartResult]) -> Iterator[PartResult]:
    """An error is charged once, but the grader cannot follow on from an answer it did not read."""
    unread: set[str] = set()  # letters, since alternatives share one
    for result in results:
        part = result.part
        if part.options or part.written or result.marks == part.marks:
            continue
        if result.doubt in _UNREAD:
            unread.add(part.letter)
        elif result.answer and not result.doubt and unread - {part.letter}:
            yield result
