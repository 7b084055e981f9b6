"""Parts that a teacher may give one mark to: a question, two alternatives, or the whole paper."""

from collections.abc import Collection
from dataclasses import dataclass

from eigenpaper.paper import Set, exact_marks

TOTAL = "Total"


@dataclass(frozen=True)
class Group:
    label: str  # Q3, Q21A, Q36(c), or Total. A single part is a group too, under its own label.
    parts: tuple[str, ...]  # by label
    out_of: float
    least: float  # below 0 where a wrong MCQ costs marks


def worth(set_: Set, labels: Collection[str]) -> float:
    """What these parts can earn together, with only one of two alternatives counted."""
    return set_.total({part.label: part.marks for _, part in set_.parts() if part.label in labels})


def groups_of(set_: Set) -> dict[str, Group]:
    """By label: each part, and each larger group, in the order of the paper."""
    members: dict[str, list[str]] = {}
    for question, part in set_.parts():
        whole = f"Q{question.number}"
        labels = [whole, whole + question.alternative, part.label]
        if part.alternative:
            labels.append(part.label.removesuffix(part.alternative))
        for label in dict.fromkeys(labels):
            members.setdefault(label, []).append(part.label)
    most = {part.label: part.marks for _, part in set_.parts()}
    least = {part.label: part.least_marks for _, part in set_.parts()}
    members[TOTAL] = list(most)
    return {
        label: Group(
            label,
            tuple(parts),
            out_of=most[label] if label in most else worth(set_, parts),
            least=exact_marks(sum(least[part] for part in parts)),
        )
        for label, parts in members.items()
    }
