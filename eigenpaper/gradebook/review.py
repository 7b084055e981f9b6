"""What needs a person, and taking their word for it. The sheet and the browser both use this."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.record import SET, Record, Ruling
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import PartResult, Result, shown
from eigenpaper.gradebook.sets import find_set
from eigenpaper.notation.blocks import as_text
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper, Part
from eigenpaper.wording.words import Words

_ENGLISH = Words()


@dataclass(frozen=True, slots=True)
class ReviewItem:
    roll: str
    name: str
    set: str
    label: str  # a part's, or "Set"
    answer: str
    key: str
    why: str  # empty if the machine is sure and the teacher has not ruled
    marks: float | None  # as they count now
    out_of: float | None
    ruling: str  # the teacher's mark or set, or ""
    pending: bool


@dataclass(frozen=True)
class Decision:
    """A teacher's word on a `ReviewItem`, whose set and answer show what they were looking at."""

    roll: str
    label: str
    set: str
    answer: str
    value: str  # as typed; "" hands the part back to the machine


def review_items(work: Classwork) -> Iterator[ReviewItem]:
    """Every part of every script. Those with a `why` are the review list."""
    for result in work.results:
        yield _set_item(result)
        yield from (_part_item(result, part) for part in result.parts.values())


def _set_item(result: Result) -> ReviewItem:
    student, own, ruling = result.student, result.set.name, result.set_ruling
    why = ""
    if ruling:
        why = _ENGLISH.text("results.why.set_ruled")
    elif result.set_doubt:
        why = result.set_doubt.worded(result.set, _ENGLISH)
    return ReviewItem(
        *(student.roll, student.name, own, SET, shown(result.script.set), student.set, why),
        marks=None,
        out_of=None,
        ruling=ruling.value if ruling else "",
        pending=result.set_pending,
    )


def _part_item(result: Result, part: PartResult) -> ReviewItem:
    return ReviewItem(
        result.student.roll,
        result.student.name,
        result.set.name,
        part.part.label,
        shown(part.answer),
        _key(part.part),
        _why(part),
        part.marks,
        part.part.marks,
        part.ruling.value if part.ruling else "",
        part.pending,
    )


def _key(part: Part) -> str:
    rubric = (
        f"[{halves(line.marks)}] {as_text(_ENGLISH.stored(line.text))}" for line in part.rubric
    )
    return "\n".join([as_text(part.key["en"]), *rubric])


def _why(part: PartResult) -> str:
    if part.ruling and part.changed:
        was = part.ruling
        return _ENGLISH.text("results.why.changed", answer=was.answer[:200], set=was.set)
    if part.doubt:
        return _ENGLISH.text(f"results.why.{part.doubt}", feedback=part.verdict.feedback)
    return _ENGLISH.text("results.why.ruled") if part.ruling else ""


def decide(paper: Paper, record: Record, decision: Decision) -> None:
    rulings = record.rulings.setdefault(roll_key(decision.roll), {})
    if not decision.value.strip():
        rulings.pop(decision.label, None)
        return
    value = _set_name(paper, decision) if decision.label == SET else _mark(paper, decision)
    rulings[decision.label] = Ruling(value=value, set=decision.set, answer=shown(decision.answer))


def _set_name(paper: Paper, decision: Decision) -> str:
    if not (found := find_set(paper, decision.value)):
        raise UserError(
            f'Roll {decision.roll} cannot have the set "{decision.value[:20]}"; type the name of '
            f"one of this paper's sets, such as {paper.sets[0].name}."
        )
    return found.name


def _mark(paper: Paper, decision: Decision) -> str:
    parts = (part for s in paper.sets if s.name == decision.set for _, part in s.parts())
    worth = next((part.marks for part in parts if part.label == decision.label), None)
    if worth is None or not roll_key(decision.roll):
        raise UserError(
            f'There is no part "{decision.label}" in set "{decision.set}" for the roll '
            f'"{decision.roll}"; put back the Roll, Set and Part that stood beside your mark.'
        )
    text = unicodedata.normalize("NFKC", re.sub(r"\s*½", ".5", decision.value)).strip()
    if re.fullmatch(r"(\d{1,3}|(?=[.,]5))([.,][05]0*)?", text):
        marks = float(text.replace(",", "."))
        if marks <= worth:
            return f"{marks:g}"
    raise UserError(
        f'Roll {decision.roll} cannot have "{decision.value[:20]}" for {decision.label}; type a '
        f"mark from 0 to {worth:g} in halves, such as 0.5."
    )
