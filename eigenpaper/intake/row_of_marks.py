"""One student's row in a sheet of marks: what each cell means, and whether the sums agree."""

import re
from collections.abc import Mapping

from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import ABSENT
from eigenpaper.gradebook.groups import TOTAL, Group, worth
from eigenpaper.gradebook.marks import in_figures, required_mark
from eigenpaper.intake.responses import SAYS_ABSENT
from eigenpaper.paper import Set
from eigenpaper.tables import Converted
from eigenpaper.tables.headers import plain_header

_SAYS_ABSENT = (*SAYS_ABSENT, "a")  # among answers, A would be an option
_NOT_ATTEMPTED = re.compile(r"(?i)[-–—x×]+|n[./]?a\.?|not attempted")


def marks_in_row(
    cells: Mapping[str, str], set_: Set, groups: Mapping[str, Group], roll: str
) -> dict[str, str]:
    """From the text under each label, blanks included, to the marks in plain figures."""
    filled = {label: text for label, text in cells.items() if text}
    is_sum_of_blanks = len(cells) > 1 and filled == {TOTAL: "0"}
    if is_sum_of_blanks or all(map(_NOT_ATTEMPTED.fullmatch, filled.values())):
        return {}
    not_zero = [text for text in filled.values() if text != "0"]  # a formula may add up to 0
    if not_zero and all(plain_header(text) in _SAYS_ABSENT for text in not_zero):
        return {TOTAL: ABSENT}
    marks = {}
    for label, text in filled.items():
        if _NOT_ATTEMPTED.fullmatch(text):
            if label in groups and label != TOTAL:
                marks[label] = 0.0
        elif label in groups:
            marks[label] = _mark(text, groups[label], roll)
        else:
            raise UserError(f"The paper of roll {roll} has no {label}; clear that cell.")
    columns = [groups[label] for label in cells if label in groups]
    for whole in sorted((groups[label] for label in marks), key=lambda group: len(group.parts)):
        inside = [group for group in columns if set(group.parts) < set(whole.parts)]
        if inside and _is_formula(cells[whole.label]):
            del marks[whole.label]
        elif any(group.label in marks for group in inside):
            marks = _reconciled(marks, whole, inside, set_)
    return {label: in_figures(value) for label, value in marks.items()}


def _is_formula(cell: str) -> bool:
    return isinstance(cell, Converted) and cell.kind == "formula"


def _mark(text: str, group: Group, roll: str) -> float:
    """3/5 is 3, if the group is out of 5. 1/2 is not read so, since it may be a half."""
    if text != "1/2":
        text = re.sub(rf"\s*/\s*{group.out_of:g}$", "", text)
    return required_mark(text, group, roll)


def _reconciled(
    marks: dict[str, float], whole: Group, inside: list[Group], set_: Set
) -> dict[str, float]:
    """A mark for the whole stays only if it says more than the smaller marks inside it do."""
    marked = [group for group in inside if group.label in marks]
    largest = [g for g in marked if not any(set(g.parts) < set(other.parts) for other in marked)]
    # A group's mark is put on its first part, so that the better of two alternatives counts.
    added = set_.total({group.parts[0]: marks[group.label] for group in largest})
    stated = marks[whole.label]
    if stated > added and not _cover(marked, whole, set_):
        return marks
    if stated != added:
        raise UserError(
            f"{whole.label} is {in_figures(stated)}, but its marks add up to "
            f"{in_figures(added)}; correct one."
        )
    rest = {label: value for label, value in marks.items() if label != whole.label}
    if _cover(inside, whole, set_):  # every part has a column, so the sum says that a blank is 0
        decided = {part for group in marked for part in group.parts}
        rest |= {group.label: 0.0 for group in inside if decided.isdisjoint(group.parts)}
    return rest


def _cover(groups: list[Group], whole: Group, set_: Set) -> bool:
    return worth(set_, [part for group in groups for part in group.parts]) == whole.out_of
