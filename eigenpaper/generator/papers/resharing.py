"""Setting a question for other marks than the bank gives it."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from eigenpaper.generator.papers.outline import Split
from eigenpaper.paper import Part, Question


def shared_out(total: float, weights: Sequence[float]) -> Split | None:
    """In halves, at least one each, and as nearly in proportion as can be. None if too few."""
    if total < len(weights) / 2:
        return None
    due = [total * weight / sum(weights) for weight in weights]
    shares = [0.5] * len(weights)
    while sum(shares) < total:
        neediest = max(range(len(shares)), key=lambda index: due[index] - shares[index])
        shares[neediest] += 0.5
    return tuple(shares)


def stretch(split: Split, usual: Split) -> float:
    """How many times more, or less, these parts are worth than usual. It is never under 1."""
    ratio = sum(split) / sum(usual[: len(split)])
    return max(ratio, 1 / ratio)


def nearest_split(total: float, usual: Split) -> Split | None:
    """The leading parts that come nearest to this total, with it shared out among them.

    Only parts at the end are left out, since no other part can rest on them.
    """
    lengths = range(len(usual), min(2, len(usual)) - 1, -1)
    splits = filter(None, (shared_out(total, usual[:length]) for length in lengths))
    return min(splits, key=lambda split: stretch(split, usual), default=None)


def with_split(question: Question, split: Split) -> Question:
    lettered = [list(rivals) for _, rivals in groupby(question.parts, lambda part: part.letter)]
    kept = zip(lettered, split, strict=False)
    parts = [with_marks(part, marks) for rivals, marks in kept for part in rivals]
    if len(parts) == 1:  # a lone part needs no (a)
        parts = [replace(parts[0], letter="", label=parts[0].label.removesuffix("(a)"))]
    return replace(question, parts=tuple(parts))


def with_marks(part: Part, marks: float) -> Part:
    """A rubric with more lines than there are half marks is left out. The model answer stays."""
    if marks == part.marks:
        return part
    if not part.rubric:
        return replace(part, marks=marks)
    shares = shared_out(marks, [line.marks for line in part.rubric]) or ()
    rubric = (replace(line, marks=share) for line, share in zip(part.rubric, shares, strict=False))
    return replace(part, marks=marks, rubric=tuple(rubric))
