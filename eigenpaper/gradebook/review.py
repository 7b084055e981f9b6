"""What needs a person, and why. The review sheet and the browser both show this."""

from collections.abc import Iterator
from dataclasses import dataclass

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import SET
from eigenpaper.gradebook.marks import UNCONFIRMED
from eigenpaper.gradebook.scoring import PartResult, Result, tidy_answer
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import parts_of
from eigenpaper.wording.words import Words

_ENGLISH = Words()


@dataclass(frozen=True, slots=True)
class ReviewItem:
    result: Result
    part: PartResult | None  # None where the question is which set was answered

    @property
    def label(self) -> str:
        return self.part.part.label if self.part else SET

    @property
    def answer(self) -> str:
        return tidy_answer(self.part.answer if self.part else self.result.script.set)

    @property
    def pending(self) -> bool:
        return self.part.pending if self.part else self.result.set_pending

    @property
    def given(self) -> str:
        """What stands in the teacher's box: their mark or choice of set, or nothing."""
        mark = self.result.script.marks.get(self.label)
        if not mark:
            return ""
        return mark.value + UNCONFIRMED if self.pending else mark.value

    @property
    def why(self) -> str:
        """Empty if the machine is sure, and the teacher has said nothing."""
        if self.part:
            return _why(self.part)
        if doubt := self.result.set_doubt:
            return doubt.worded(self.result.set, _ENGLISH)
        return _ENGLISH.text("results.why.set_ruled") if self.given else ""


def _why(part: PartResult) -> str:
    if part.within:
        return _ENGLISH.text("results.why.within", label=part.within.group.label)
    if (was := part.given) and part.changed:
        return _ENGLISH.text("results.why.changed", answer=(was.answer or "")[:200], set=was.set)
    if part.given:
        return _ENGLISH.text("results.why.ruled")
    if part.doubt:
        return _ENGLISH.text(f"results.why.{part.doubt}", feedback=part.verdict.feedback)
    return ""


def items_of(result: Result) -> Iterator[ReviewItem]:
    """The script's set, and every part."""
    yield ReviewItem(result, None)
    yield from (ReviewItem(result, part) for part in result.parts.values())


def pending_groups(work: Classwork) -> list[list[ReviewItem]]:
    """All that waits, part by part as a teacher marks. Like answers form one group."""
    groups: dict[object, list[ReviewItem]] = {}
    waiting = (item for result in work.results if result.to_review for item in items_of(result))
    for item in waiting:
        has_own_review = item.part and item.part.needs_picture
        if item.pending and not has_own_review:
            groups.setdefault(_group_key(work, item), []).append(item)
    order = {part.label: place for place, part in enumerate(parts_of(work.paper))}
    return sorted(groups.values(), key=lambda items: order.get(items[0].label, -1))


def _group_key(work: Classwork, item: ReviewItem) -> object:
    """Equal for answers that must earn the same: the same words, key and earlier errors."""
    marked, result = item.part, item.result
    if not marked or not marked.answer or marked.given or marked.verdict.status == "blank":
        return result.student.roll, item.label  # there is no text to compare, so it stands alone
    part = marked.part
    has_value = marked.verdict.read_as or any(map(str.isnumeric, item.answer))
    if not (part.written or part.options or has_value):
        return item.label, item.answer.casefold()  # "no idea" is worth the same in every set
    words = item.answer.casefold().rstrip(". ") if part.written else item.answer
    earlier = (result.parts[k] for k in work.judge.may_carry_from(marked.question)[item.label])
    errors = tuple(other.answer for other in earlier if other.verdict.status != "correct")
    # What follows from an error depends on the set's numbers, and not only on its key.
    asked = result.set.name if errors else as_text(part.key["en"])
    return item.label, asked, words, errors, marked.doubt
