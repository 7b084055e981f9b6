"""A form is one source of rows, such as a Google Form or the entry sheet, in all its versions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from eigenpaper.gradebook.entries import Entry, Import, Submission
from eigenpaper.gradebook.owners import Owners
from eigenpaper.gradebook.rolls import roll_key

LEAST_SHARE_OF_ROWS = 0.8  # a typed sheet with fewer rows than this may be only an extract


@dataclass(frozen=True)
class Sent:
    """What one student sent through one form."""

    row: Submission  # the one that counts
    earlier: list[Submission]
    arrivals: dict[str, int]  # by label: the place among the entries at which its text came


@dataclass(frozen=True)
class Form:
    """A form as its latest version has it."""

    latest: Import
    students: dict[str, Sent]  # by `roll_key`
    unowned: list[Submission]
    answered: set[str]  # the labels that have a text in some row


def current_forms(entries: Sequence[Entry], owners: Owners) -> list[Form]:
    """Each form as its latest version has it, the oldest first."""
    forms: dict[str, Form] = {}
    for place, entry in enumerate(entries):
        if not isinstance(entry, Import):
            continue
        if entry.fresh:
            forms = {k: f for k, f in forms.items() if f.latest.holds_marks != entry.holds_marks}
        previous = forms.pop(entry.form, None)
        before = previous.students if previous and not entry.again else {}
        forms[entry.form] = _form(entry, place, before, owners)
    return list(forms.values())


def _form(version: Import, place: int, before: dict[str, Sent], owners: Owners) -> Form:
    rows_of: dict[str, list[Submission]] = {}
    for row in version.rows:
        rows_of.setdefault(owners.of(row), []).append(row)
    unowned = [row for row in rows_of.pop("", []) if owners.assigned_roll(row) is None]
    students = {roll: _sent(rows, place, before.get(roll)) for roll, rows in rows_of.items()}
    return Form(version, students, unowned, _answered_labels(version))


def _sent(rows: list[Submission], place: int, before: Sent | None) -> Sent:
    # A form sent empty by accident does not wipe out the answers before it.
    in_order = _in_time(rows)
    empty = [row for row in in_order if not row.answered]
    *earlier, row = empty + [row for row in in_order if row.answered]
    arrivals = dict.fromkeys(row.answered, place)
    # A text that a new version only repeats keeps its arrival, or it would undo later corrections.
    # If the student has one more row than before, they answered again, and all of it is new.
    if before and len(earlier) <= len(before.earlier):
        for label, text in before.row.answered.items():
            if row.answers.get(label) == text:
                arrivals[label] = before.arrivals[label]
    return Sent(row, earlier, arrivals)


def _in_time(rows: list[Submission]) -> list[Submission]:
    """By timestamp. If one is missing, or the order depends on day or month first, as they are."""
    if not all(row.sent for row in rows):
        return rows
    day_first = sorted(rows, key=lambda row: row.sent or ())
    month_first = sorted(rows, key=lambda row: (row.sent or ())[::-1])
    return day_first if day_first == month_first else rows


def same_content(one: Import, other: Import) -> bool:
    """Whatever their names and formats, and wherever on the sheet their rows stand."""

    def content(version: Import) -> list[object]:
        return [(roll_key(r.roll), r.name, r.set, r.minute, r.answers) for r in version.rows]

    is_same_kind = (one.holds_marks, one.worksheet) == (other.holds_marks, other.worksheet)
    return is_same_kind and content(one) == content(other)


def earlier_version(new: Import, forms: Iterable[Form]) -> Import | None:
    """The import that `new` is a later version of: the same columns, and mostly the same rows.

    In doubt it is none, since a file that is taken for a new form can only add.
    """
    best, most_kept = None, 0
    for old in (form.latest for form in forms if has_same_columns(form.latest, new)):
        gone = len(rows_gone(old, new))
        kept = len(old.rows) - gone
        is_version = kept > gone if _may_be_extract(old, new) else kept >= gone
        if is_version and kept > most_kept:
            best, most_kept = old, kept
    return best


def is_timed(version: Import) -> bool:
    return any(row.sent for row in version.rows)


def has_same_columns(one: Import, other: Import) -> bool:
    def columns(version: Import) -> object:
        labels = {label for row in version.rows for label in row.answers}
        return version.holds_marks, bool(version.pages), is_timed(version), labels

    return columns(one) == columns(other)


def rows_gone(old: Import, new: Import) -> list[Submission]:
    """The old rows that the new file does not have, not even in a corrected form."""
    is_same_row = _is_repeated if _may_be_extract(old, new) else _is_repeated_or_corrected
    by_roll: dict[str, list[Submission]] = {}
    for row in new.rows:
        by_roll.setdefault(roll_key(row.roll), []).append(row)
    return [
        row
        for row in old.rows
        if not any(is_same_row(row, other) for other in by_roll.get(roll_key(row.roll), ()))
    ]


def _may_be_extract(old: Import, new: Import) -> bool:
    """Whether `new` could be some of the old rows or columns, copied out by hand."""
    if is_timed(new):
        return False
    lacks_rows = len(new.rows) < LEAST_SHARE_OF_ROWS * len(old.rows)
    return lacks_rows or not _answered_labels(old) <= _answered_labels(new)


def _answered_labels(version: Import) -> set[str]:
    return {label for row in version.rows for label in row.answered}


def _is_repeated(old: Submission, new: Submission) -> bool:
    """The new row has every answer of the old one, and perhaps more."""
    return old.answered.items() <= new.answers.items()


def _is_repeated_or_corrected(old: Submission, new: Submission) -> bool:
    """At most half of the answers have changed. If its time is the same, half is rounded up."""
    changed = len(old.answered.items() - new.answers.items())
    if old.sent:
        return old.minute == new.minute and 2 * changed <= len(old.answered) + 1
    return 2 * changed <= len(old.answered)
