"""Feedback slips, several to a page. They never show the key: absentees may still sit the paper."""

from collections.abc import Iterator, Sequence
from functools import partial

from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.frame import title
from eigenpaper.documents.report import mistake_name
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.groups import TOTAL
from eigenpaper.gradebook.scoring import PartResult, Result, tidy_answer
from eigenpaper.gradebook.verdicts import feedback_in
from eigenpaper.notation.blocks import (
    Block,
    Booklet,
    Document,
    Item,
    Literal,
    Paragraph,
    Span,
    Spans,
    Strong,
)
from eigenpaper.notation.build import halves
from eigenpaper.wording.words import Words, codes

LONGEST_QUOTED = 160
CUT_LINE = "- " * 90


def slips(work: Classwork, results: Sequence[Result], lang: str) -> Document:
    words = Words(codes(lang)[-1])
    booklet = in_language(lang, partial(_booklet, work, results))
    # A single slip may be sent to its student, so it is tagged for screen readers.
    alone = len(results) == 1
    return Document(title(work.paper, words), words.lang, (booklet,), dense=True, tagged=alone)


def _booklet(work: Classwork, results: Sequence[Result], words: Words) -> Booklet:
    cut = [Paragraph((CUT_LINE,), aside=True)] if len(results) > 1 else []
    items = tuple(Item("", (*_slip(work, r, words), *cut), whole=True) for r in results)
    return Booklet(items, words.text("results.trial") if work.trial else "")


def _slip(work: Classwork, result: Result, words: Words) -> Iterator[Block]:
    yield Paragraph(
        words.say(
            "results.slip.heading",
            roll=result.student.roll,
            name=result.student.name,
            title=title(work.paper, words),
            set=result.set.name,
            total=halves(result.total),
            out_of=halves(result.out_of),
        )
    )
    if work.trial:
        yield Paragraph((Strong(words.text("results.trial")),))
    if result.set_pending:
        yield Paragraph(words.say("results.slip.set_pending"))
        return
    parts = [p for p in result.parts.values() if p in result.counted or p.answer or p.given]
    on_paper = list(_marked_on_paper(result))
    waiting = [p for p in parts if p.pending]
    parts = [p for p in parts if not (p.pending or p.within or _is_on_paper(result, p))]
    right = [p for p in parts if p.status == "correct" and p in result.counted]
    blank = [p for p in parts if p.status == "blank"]
    commented = [p for p in parts if p not in (*right, *blank)]
    # What was lost, and why, comes first: that is what a student has to learn from.
    lost = [p for p in commented if p.lost and p in result.counted]
    yield from _commented(result, lost, words)
    if on_paper:
        yield Paragraph(words.say("results.slip.on_paper", parts=" · ".join(on_paper)))
    if blank:
        labels = ", ".join(f"{p.part.label} [0/{halves(p.part.marks)}]" for p in blank)
        yield Paragraph(words.say("results.slip.blank", parts=labels))
    if waiting:
        yield Paragraph(words.say("results.slip.waiting", parts=tuple(_in_one_line(waiting, "?/"))))
    yield from _commented(result, [p for p in commented if p not in lost], words)
    if right:
        yield Paragraph(words.say("results.slip.right", parts=tuple(_in_one_line(right))))


def _is_on_paper(result: Result, part: PartResult) -> bool:
    """Whether it lost marks on the paper script, so that there is no answer to quote."""
    is_by_hand = part.given is not None and not part.answer and not part.within
    return is_by_hand and part.lost and part in result.counted


def _marked_on_paper(result: Result) -> Iterator[str]:
    shown_marks = {}
    for part in result.counted:
        if whole := part.within:
            shown_marks[whole.group.label] = whole.marks, whole.group.out_of
        elif _is_on_paper(result, part):
            shown_marks[part.part.label] = part.marks, part.part.marks
    shown_marks.pop(TOTAL, None)  # it stands in the heading
    for label, (marks, out_of) in shown_marks.items():
        yield f"{label} [{halves(marks)}/{halves(out_of)}]"


def _quoted(part: PartResult) -> Spans:
    text = tidy_answer(part.answer)
    if len(text) > LONGEST_QUOTED:
        text = f"{text[:LONGEST_QUOTED]}…"
    return (Literal(text),) if text else ()


def _in_one_line(parts: Sequence[PartResult], earned: str = "") -> Iterator[Span]:
    for index, part in enumerate(parts):
        if index > 0:
            yield " · "
        yield from (Strong(part.part.label), " ", *_quoted(part))
        yield f" [{earned}{halves(part.part.marks)}]"


def _commented(result: Result, parts: Sequence[PartResult], words: Words) -> Iterator[Item]:
    verdicts = {label: p.verdict for label, p in result.parts.items()}
    feedback: dict[str, str] = {}
    for p in parts:
        if p.part.label not in feedback:
            feedback |= feedback_in(words.lang, p.question, result.script.usable_answers, verdicts)
        comment = _comment(result, p, feedback[p.part.label], words)
        quoted, source = _quoted(p), result.script.sources.get(p.part.label)
        if source and source.photographed:
            quoted = words.say("results.slip.read", answer=quoted)
        line = (*quoted, " — ", *comment) if p.answer else comment
        marks = f"{halves(p.marks)}/{halves(p.part.marks)}"
        counts = p in result.counted
        yield Item(p.part.label, (Paragraph(line),), marks if counts else f"({halves(p.marks)})")


def _comment(result: Result, part: PartResult, feedback: str, words: Words) -> Spans:
    if part not in result.counted:
        return words.say("results.slip.uncounted")
    if part.given:
        return words.say("results.slip.by_teacher")
    if not part.mistakes:
        return (feedback,)
    names = "; ".join(mistake_name(id_, words) for id_ in part.mistakes)
    return words.say("results.slip.mistake", name=names, feedback=feedback)
