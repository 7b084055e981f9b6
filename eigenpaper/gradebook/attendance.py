"""Whose each script is, and which of a student's scripts counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from eigenpaper.gradebook.record import Submission, by_roll
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Paper, Student
from eigenpaper.tables.headers import plain_header


@dataclass(frozen=True)
class Present:
    student: Student  # without a roster, as they wrote it, and with no set
    script: Submission
    earlier: list[Submission]  # their repeats that do not count


@dataclass(frozen=True)
class Stray:
    script: Submission
    namesake: Student | None  # who has that name on the roster


@dataclass(frozen=True)
class Attendance:
    present: list[Present]
    absent: list[Student]
    unknown: list[Stray]


def take_attendance(paper: Paper, scripts: Sequence[Submission]) -> Attendance:
    roster = {roll_key(student.roll): student for student in paper.students}
    named = {plain_header(student.name): student for student in paper.students if student.name}
    signed = {
        roll_key(text): student
        for student in named.values()
        for text in (f"{student.roll} {student.name}", f"{student.name} {student.roll}")
    }
    known, strays = [], []
    for script in scripts:
        roll, name = roll_key(script.roll), plain_header(script.name)
        if roll not in roster and (meant := signed.get(roll) or _vouched(named.get(name), roll)):
            script, roll = replace(script, roll=meant.roll), roll_key(meant.roll)
        owner = roster.get(roll)
        # A classmate's roll, typed by mistake, must not displace the classmate's own script.
        misplaced = owner and name in named and name != plain_header(owner.name)
        if not roll or (roster and not owner) or misplaced:
            strays.append(Stray(script, named.get(name)))
        else:
            known.append(script)
    groups = by_roll(known)
    if not roster:
        in_order = sorted(groups, key=lambda roll: [run.zfill(20) for run in roll.split()])
        roster = {roll: _as_written(groups[roll][-1]) for roll in in_order}
    return Attendance(
        [_present(student, groups[roll]) for roll, student in roster.items() if roll in groups],
        [student for roll, student in roster.items() if roll not in groups],
        _unresolved(strays, scripts),
    )


def _vouched(namesake: Student | None, roll: str) -> Student | None:
    """The student who gave their own name, and their own roll with more beside it: XII-A 7."""
    return namesake if namesake and f" {roll_key(namesake.roll)} " in f" {roll} " else None


def _as_written(script: Submission) -> Student:
    key = roll_key(script.roll)
    roll = key if key.isdecimal() and not script.roll.isdecimal() else script.roll
    return Student(roll=roll, name=script.name, set="")


def _unresolved(strays: list[Stray], scripts: Sequence[Submission]) -> list[Stray]:
    """A stray is settled by a corrected copy of its row in a later file."""

    def row(script: Submission) -> object:
        return script.sent or script.row, script.name, _content(script)

    last_file = {row(script): script.file for script in scripts}
    return [stray for stray in strays if last_file[row(stray.script)] == stray.script.file]


def _content(script: Submission) -> frozenset[tuple[str, str]]:
    return frozenset(script.answered.items())


def _present(student: Student, scripts: list[Submission]) -> Present:
    # The same answers in two files are one script. The later copy may have a corrected set.
    last_file = {_content(script): script.file for script in scripts}
    copies_gone = [script for script in scripts if last_file[_content(script)] == script.file]
    # A form sent empty by accident does not wipe out the answers before it.
    script, *later = sorted(_in_time(copies_gone), key=lambda script: bool(script.answered))
    earlier = []
    for newer in later:
        if newer.file == script.file or newer.answered.keys() & script.answered.keys():
            earlier.append(script)
            script = _over(script, newer, newer.answers)
        else:  # two halves of one paper, such as a form and the entry sheet
            script = _over(script, newer, {**newer.answers, **script.answered})
    return Present(student, script, earlier)


def _in_time(scripts: list[Submission]) -> list[Submission]:
    """By timestamp if that gives one order, however its days and months are read; else as sent."""
    if not all(script.sent for script in scripts):
        return scripts
    day_first = sorted(scripts, key=lambda script: script.sent or ())
    month_first = sorted(scripts, key=lambda script: (script.sent or ())[::-1])
    return day_first if day_first == month_first else scripts


def _over(older: Submission, newer: Submission, answers: dict[str, str]) -> Submission:
    """Parts for which the newer file has no column keep their older answers."""
    answers = {**older.answers, **answers}
    spoilt = {
        label: reason
        for script in (older, newer)
        for label, reason in script.spoilt.items()
        if answers[label] == script.answers[label]
    }
    return replace(newer, answers=answers, spoilt=spoilt, set=newer.set or older.set)
