"""`results/review.xlsx`, as it is written. `intake/review_sheet.py` reads the marks typed in it."""

from eigenpaper.documents.register import results_workbook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.review import ReviewItem, items_of, pending_groups
from eigenpaper.gradebook.stamp import stamp_of
from eigenpaper.intake.review_sheet import HEADERS, SheetVersion
from eigenpaper.notation.blocks import Blocks, Paragraph, as_text
from eigenpaper.notation.build import halves
from eigenpaper.paper import Part
from eigenpaper.tables.writing import Column, Value, Worksheet


def review_workbook(work: Classwork, last_entry: str) -> bytes:
    roll, name, set_, part, typed, key, mark, out_of, counts, why, question = HEADERS
    version = SheetVersion(stamp_of(work.paper), last_entry, work.trial)
    columns = (
        Column(roll, 8, text=True),
        Column(name, 18, text=True),
        Column(set_, 6, text=True),
        Column(part, 9, text=True),
        Column(typed, 32, text=True, wrap=True),
        Column(key, 40, text=True, wrap=True),
        # It stands amid the others, so that it is sorted with them.
        Column(version.header, hidden=True, text=True),
        Column(mark, 12, text=True, shaded=True),
        Column(out_of, 9),
        Column(counts, 13, refusal=f'Type your mark under "{mark}".'),
        Column(why, 44, text=True, wrap=True),
        Column(question, 50, text=True, wrap=True),
    )
    listed = [item for group in pending_groups(work) for item in group]
    listed += (item for result in work.results for item in items_of(result) if _was_decided(item))
    explained = ([*_row(item), item.why, _question(item)] for item in listed)
    others = (
        _row(item)
        for result in work.results
        for item in items_of(result)
        if not item.pending and not _was_decided(item)
    )
    return results_workbook(
        work,
        [
            Worksheet("Review", columns, explained, frozen=2, sortable=True),
            Worksheet("All other parts", columns[:-2], others, frozen=2, sortable=True),
        ],
    )


def _was_decided(item: ReviewItem) -> bool:
    """Whether the teacher marked a typed answer. Marks given on paper are too many to list."""
    mark = item.result.script.marks.get(item.label)
    return mark is not None and mark.answer is not None and not item.pending


def _row(item: ReviewItem) -> list[Value]:
    """The teacher's mark stands twice: in the hidden column, and where it can be changed."""
    student, part, given = item.result.student, item.part, item.given
    whose = (student.roll, student.name, item.result.set.name, item.label, item.answer)
    if not part:
        return [*whose, student.set, given, given, None, None]
    counts = None if part.within else part.marks
    return [*whose, key_with_rubric(part.part), given, given, part.part.marks, counts]


def key_with_rubric(part: Part) -> str:
    rubric = (f"[{halves(line.marks)}] {as_text(line.text['en'])}" for line in part.rubric)
    return "\n".join([as_text(part.key["en"]), *rubric])


def _question(item: ReviewItem) -> str:
    """Its sentences. Its tables and figures are on the paper, and in the browser."""
    if not item.part:
        return ""
    blocks: Blocks = (*item.part.question.text.get("en", ()), *item.part.part.text.get("en", ()))
    return " ".join(as_text(block.spans) for block in blocks if isinstance(block, Paragraph))
