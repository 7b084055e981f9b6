"""What the teacher should know about who answered and what changed, a sentence at a time."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from eigenpaper.documents.picture_notes import pile_notes
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Change
from eigenpaper.notation.build import halves
from eigenpaper.paper import Student
from eigenpaper.tables.headers import plain_header
from eigenpaper.wording.words import Words

MOST_LABELS = 12  # in one sentence


def who(student: Student | Change) -> str:
    # Without a left-to-right mark, an Urdu name in a list changes places with the next roll.
    leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in student.name)
    return f"{student.roll} {student.name}".strip() + "\u200e" * leftward


def listed(students: Iterable[Student]) -> str:
    return ", ".join(map(who, students))


def notes(work: Classwork, words: Words) -> Iterator[str]:
    def say(key: str, **values: object) -> str:
        return words.text(f"results.notes.{key}", **values)

    attendance = work.attendance
    if attendance.absent:
        yield say("absent", students=listed(attendance.absent))
    if work.pile:
        yield from pile_notes(work.pile)
    for stray in attendance.unknown:
        row = stray.row
        place = {"row": row.row, "file": row.file, "roll": row.roll, "name": row.name}
        if stray.namesake:
            yield say("namesake", **place, own=stray.namesake.roll)
        else:
            yield say("unknown" if row.roll else "no_roll", **place)
    for script in attendance.present.values():
        student = who(script.student)
        for sent in (sent for sent in script.sent if sent.earlier):
            count = len(sent.earlier) + 1
            yield say("repeat", student=student, count=count, row=sent.row.row, file=sent.row.file)
        rows = (row for sent in script.sent for row in (*sent.earlier, sent.row))
        names = {plain_header(row.name): row.name for row in rows if row.name}
        if len(names) > 1:
            yield say("names", roll=script.student.roll, names=", ".join(names.values()))
        if script.sent and not script.answered:
            yield say("empty", student=student)
    for result in work.results:
        if result.set_doubt and result.set_pending:
            yield f"{who(result.student)}: {result.set_doubt.worded(result.set, words)}"


def described(changes: Sequence[Change]) -> Iterator[str]:
    """A sentence for each total that changed, and one for all those that are new."""
    for change in changes:
        if change.before is not None:
            after = "absent" if change.after is None else halves(change.after)
            labels = ", ".join(change.parts[:MOST_LABELS])
            more = " and others" if len(change.parts) > MOST_LABELS else ""
            where = f" ({labels}{more})" if labels else ""
            yield f"{who(change)}: from {halves(change.before)} to {after}{where}."
    new = [f"{who(c)}: {halves(c.after or 0)}" for c in changes if c.before is None]
    if new:
        yield f"New totals. {'; '.join(new)}."
