"""Signs that a file is not this class's answers to this paper. Low marks alone are never one."""

import re
from collections.abc import Iterator, Sequence

from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork, changes
from eigenpaper.gradebook.entries import Import, Submission
from eigenpaper.gradebook.forms import has_same_columns, is_timed
from eigenpaper.gradebook.marks import as_mark
from eigenpaper.gradebook.owners import Owners, are_different_names
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.sets import find_set
from eigenpaper.gradebook.stamp import stamp_in, stamp_of
from eigenpaper.intake.columns import QUIZ_COLUMN
from eigenpaper.paper import Paper, key_text, parts_of
from eigenpaper.tables.patterns import is_mostly


class DoubtfulFile(UserError):
    """A refusal that the teacher may overrule."""

    def __init__(self, file: str, reason: str, like_marks: bool = False) -> None:
        refusal = f"{file} was not marked, and nothing has changed: {reason}."
        if like_marks:
            advice = "If they are your marks, add --marks; if not, --replace takes it anyway."
        else:
            advice = "If it is right, --replace takes it anyway."
        super().__init__(f"{refusal} {advice}", in_browser=refusal)
        self.like_marks = like_marks


def refuse_if_doubtful(
    new: Import, other_headers: Sequence[str], before: Classwork, after: Classwork
) -> None:
    """`other_headers` are those of the columns that were not used."""
    paper = before.paper
    if stamp_in(other_headers) not in ("", stamp_of(paper)):
        raise DoubtfulFile(new.file, "this sheet was made for another paper")
    if not new.holds_marks and _looks_like_marks(paper, new.rows):
        raise DoubtfulFile(new.file, "its cells look like marks, not answers", like_marks=True)
    if reason := next(_other_signs(new, other_headers, before, after), ""):
        raise DoubtfulFile(new.file, reason)


def _other_signs(
    new: Import, other_headers: Sequence[str], before: Classwork, after: Classwork
) -> Iterator[str]:
    paper, rows = before.paper, new.rows
    owners = Owners(paper)
    questions = [h for h in other_headers if re.match(r"Q\d", h) and not QUIZ_COLUMN.fullmatch(h)]
    if len(questions) > len(rows[0].answers):
        yield f'most of its questions, such as "{questions[0][:30]}", are not on this paper'
    owned = sum(bool(owners.of(row)) for row in rows)
    if owners.roster and (len(rows) > 2 or new.fresh) and 4 * owned < len(rows):
        yield f"only {owned} of its {len(rows)} rows belong to students on the roster"
    if _mostly(list(_other_sets(paper, owners, rows))):
        yield "it gives most students another set than the roster does"
    if not new.fresh and _mostly(list(_other_names(before, rows))):
        yield "most of its rolls come with other names than in this class"
    is_known_form = any(form.latest.form == new.form for form in before.attendance.forms)
    if new.holds_marks or new.again or new.fresh or is_known_form:
        return
    if _is_far_worse(rows, before, after):
        yield "it would change most of its students' answers, and for much lower marks"
    if other := _same_form_of_another_class(new, before, after):
        yield f"it has the columns and rolls of {other.file} but other rows, as another class would"


def _same_form_of_another_class(new: Import, before: Classwork, after: Classwork) -> Import | None:
    """An earlier form with most of the same rolls. A later export would have had its rows too."""
    rolls = {roll_key(row.roll) for row in new.rows}
    for old in (form.latest for form in before.attendance.forms):
        both = rolls & {roll_key(row.roll) for row in old.rows}
        is_whole_class = len(both) > 2 and 2 * len(both) > max(len(rolls), len(old.rows))
        if is_timed(new) and has_same_columns(old, new) and is_whole_class:
            changed = [c for c in changes(before, after) if c.before is not None]
            return old if len(changed) > 1 else None
    return None


def _mostly(signs: Sequence[bool]) -> bool:
    """Most of them, and at least two: one student's slip says nothing of the file."""
    return sum(signs) > 1 and is_mostly(signs)


def _looks_like_marks(paper: Paper, rows: Sequence[Submission]) -> bool:
    # Where the right answer is a small number itself, a small number is no sign.
    out_of = {p.label: p.marks for p in parts_of(paper) if as_mark(key_text(p), 10) is None}
    # A whole question's mark may stand under its first part, and 1 of 2 may be written 1/2.
    most = {p.label: sum(o.marks for o in q.parts) for s in paper.sets for q, p in s.parts()}
    marks = [
        as_mark(text.removesuffix(f"/{out_of[label]:g}"), most[label])
        for row in rows
        for label, text in row.answered.items()
        if label in out_of
    ]
    valid = [mark for mark in marks if mark is not None]
    # Nothing but zeros may be the answers of a weak class.
    return len(marks) > 2 and any(valid) and len(valid) >= 0.8 * len(marks)


def _other_sets(paper: Paper, owners: Owners, rows: Sequence[Submission]) -> Iterator[bool]:
    if len(paper.sets) > 1:
        for row in rows:
            student = owners.roster.get(owners.of(row))
            if student and row.set:
                written = find_set(paper, row.set)
                yield written is not None and written.name != student.set


def _other_names(before: Classwork, rows: Sequence[Submission]) -> Iterator[bool]:
    names = {roll_key(student.roll): student.name for student in before.students}
    for row in rows:
        if row.name and (known := names.get(roll_key(row.roll))):
            yield are_different_names(row.name, known)


def _is_far_worse(rows: Sequence[Submission], before: Classwork, after: Classwork) -> bool:
    """Only answers that the file would replace are compared, so a first file always passes."""
    in_file = {id(row) for row in rows}
    are_rewritten, marks_before, marks_after = [], 0.0, 0.0
    for roll, new in after.results_by_roll.items():
        old = before.results_by_roll.get(roll)
        row = next((sent.row for sent in new.script.sent if id(sent.row) in in_file), None)
        if not (old and row):
            continue
        if in_both := old.script.answered.keys() & row.answered.keys() & new.parts.keys():
            are_rewritten.append(
                _mostly([old.script.answers[k] != new.script.answers[k] for k in in_both])
            )
            marks_before += sum(old.parts[k].verdict.marks for k in in_both if k in old.parts)
            marks_after += sum(new.parts[k].verdict.marks for k in in_both)
    return len(rows) > 1 and is_mostly(are_rewritten) and marks_after <= marks_before / 2
