"""From the entries to one script for each student: the answers and the marks that count now."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from eigenpaper.gradebook.collecting import online_forms
from eigenpaper.gradebook.entries import (
    ABSENT,
    SET,
    Assignment,
    Check,
    Entry,
    Submission,
    TeacherMark,
)
from eigenpaper.gradebook.forms import Form, Sent, current_forms
from eigenpaper.gradebook.owners import Owners
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.paper import Paper, Question, Student


@dataclass(frozen=True)
class Script:
    """All that counts for one student, from every source."""

    student: Student  # without a roster, as they wrote it, and with no set
    set: str = ""  # as it was written on the script
    answers: dict[str, str] = field(default_factory=dict)  # for each part that was collected
    sources: dict[str, Submission] = field(default_factory=dict)  # the row that gave each answer
    marks: dict[str, TeacherMark] = field(default_factory=dict)  # by label, the oldest first
    sent: Sequence[Sent] = ()  # what they sent through each form of answers

    @property
    def answered(self) -> dict[str, str]:
        return {label: text for label, text in self.answers.items() if text}

    @property
    def spoilt(self) -> dict[str, str]:
        """By label: why the answer cannot be taken for what the student wrote."""
        return {k: row.spoilt[k] for k, row in self.sources.items() if k in row.spoilt}

    @cached_property
    def variants(self) -> dict[str, str]:
        """By label: the set of each part that Moodle drew for this student."""
        return {k: name for sent in self.sent for k, name in sent.row.variants.items()}

    def set_behind(self, question: Question, own: str) -> str:
        """The name of the set whose numbers they had in this question."""
        return next(
            (self.variants[p.label] for p in question.parts if p.label in self.variants), own
        )

    @property
    def checks(self) -> dict[str, Check]:
        """By label: what a photographed answer still needs, unless a later answer replaced it."""
        return {
            label: check
            for sent in self.sent
            for label, check in sent.row.checks.items()
            if self.sources.get(label, sent.row) is sent.row
        }

    @property
    def usable_answers(self) -> dict[str, str]:
        """The answers that are not spoilt. Only these go to the grader."""
        spoilt = self.spoilt
        return {label: text for label, text in self.answers.items() if label not in spoilt}

    @property
    def answered_again(self) -> bool:
        """Whether some answer that they sent has given way to another."""
        return any(
            sent.earlier or not sent.row.answered.items() <= self.answers.items()
            for sent in self.sent
        )


@dataclass(frozen=True)
class Stray:
    """A row that is not marked, because it is not clear whose it is."""

    row: Submission
    namesake: Student | None  # who has that name on the roster


@dataclass(frozen=True)
class Attendance:
    present: dict[str, Script]  # by `roll_key`, in the register's order
    absent: list[Student]
    unknown: list[Stray]
    forms: list[Form]


def take_attendance(paper: Paper, entries: Sequence[Entry]) -> Attendance:
    """`entries` are those in force, either all of the class or all of a trial."""
    owners = Owners(paper, (entry for entry in entries if isinstance(entry, Assignment)))
    forms = [*online_forms(paper, entries), *current_forms(entries, owners)]
    marks = _marks(entries, forms)
    # A student is present if they sent answers, or if the teacher marked their script on paper.
    rolls = {roll for form in forms if not form.latest.holds_marks for roll in form.students}
    rolls |= {roll for roll, given in marks.items() if any(map(_is_on_paper, given.values()))}
    in_order = owners.roster or sorted(rolls, key=_numerical_order)
    present = {
        roll: _script(roll, forms, marks.get(roll, {}), owners)
        for roll in in_order
        if roll in rolls
    }
    absent = [student for roll, student in owners.roster.items() if roll not in present]
    return Attendance(present, absent, _strays(forms, owners), forms)


def _numerical_order(roll: str) -> list[str]:
    """Roll 9 comes before roll 10."""
    return [run.zfill(20) for run in roll.split()]


def _is_on_paper(mark: TeacherMark) -> bool:
    """Whether the teacher gave the mark with no typed answer before them."""
    return mark.answer is None or (not mark.answer and mark.label != SET)


def _marks(entries: Sequence[Entry], forms: list[Form]) -> dict[str, dict[str, TeacherMark]]:
    """By roll and label: the latest mark, whether it was typed singly or came in a sheet."""
    by_arrival = [
        (place, roll_key(entry.roll), entry)
        for place, entry in enumerate(entries)
        if isinstance(entry, TeacherMark)
    ]
    for form in (form for form in forms if form.latest.holds_marks):
        origin = form.latest
        for roll, sent in form.students.items():
            for label, value in sent.row.answered.items():
                mark = TeacherMark(
                    id=origin.id, at=origin.at, roll=sent.row.roll, label=label, value=value, set=""
                )
                by_arrival.append((sent.arrivals[label], roll, mark))
    marks: dict[str, dict[str, TeacherMark]] = {}
    for _, roll, mark in sorted(by_arrival, key=lambda item: item[0]):
        own = marks.setdefault(roll, {})
        own.pop(mark.label, None)  # so that the marks stay in order of arrival
        if mark.value == ABSENT:
            own.clear()
        elif mark.value:
            own[mark.label] = mark
    return marks


def _script(roll: str, forms: list[Form], marks: dict[str, TeacherMark], owners: Owners) -> Script:
    own_forms = [form for form in forms if roll in form.students]
    rows = [form.students[roll].row for form in own_forms]
    answer_forms = [form for form in own_forms if not form.latest.holds_marks]
    sent = [form.students[roll] for form in answer_forms]
    # Across forms, the later answer counts, part by part. A blank has no arrival.
    cells = [(place, label, one.row) for one in sent for label, place in one.arrivals.items()]
    sources = {label: row for _, label, row in sorted(cells, key=lambda cell: cell[0])}
    answers = dict.fromkeys(_collected(roll, answer_forms), "")
    answers |= {label: row.answers[label] for label, row in sources.items()}
    student = owners.roster.get(roll) or _as_written(rows, marks, owners)
    return Script(student, _written_set(rows, sources), answers, sources, marks, sent)


def _written_set(rows: list[Submission], sources: dict[str, Submission]) -> str:
    """The set in the row that gave most answers.

    Our own sheets come with the roster's set filled in, so one correction must not decide it.
    """
    by_answers = sorted(rows, key=lambda row: sum(row is source for source in sources.values()))
    return next((row.set for row in reversed(by_answers) if row.set), "")


def _collected(roll: str, forms: list[Form]) -> set[str]:
    """The parts that the student had the chance to answer, so that nothing there is a blank.

    A sheet with one corrected cell has a column for every part, but collected only that one.
    """
    if not forms:
        return set()
    fullest = max((form.students[roll].row for form in forms), key=lambda row: len(row.answered))
    return set(fullest.answers).union(*(form.answered for form in forms))


def _as_written(rows: list[Submission], marks: dict[str, TeacherMark], owners: Owners) -> Student:
    """A student who is on no roster has the roll and the name that came last."""
    if rows:
        typed = owners.assigned_roll(rows[-1]) or rows[-1].roll
    else:
        typed = list(marks.values())[-1].roll
    key = roll_key(typed)
    names = [mark.name for mark in marks.values()] + [row.name for row in rows]
    return Student(
        roll=key if key.isdecimal() and not typed.isdecimal() else typed,  # 9.0 is 9; 09 stays
        name=next(filter(None, reversed(names)), ""),
        set="",
    )


def _strays(forms: list[Form], owners: Owners) -> list[Stray]:
    """The rows with no owner, unless a later file has the same row with its roll corrected."""

    def content(row: Submission) -> object:
        return row.minute or row.row, row.name, frozenset(row.answered.items())

    if not any(form.unowned for form in forms):
        return []
    last_form = {content(row): form for form in forms for row in form.latest.rows}
    return [
        Stray(row, owners.namesake(row))
        for form in forms
        for row in form.unowned
        if last_form[content(row)] is form
    ]
