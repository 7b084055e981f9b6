"""What the teacher should know about who answered, a sentence at a time."""

import unicodedata
from collections.abc import Iterable, Iterator

from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.paper import Student
from eigenpaper.tables.headers import plain_header
from eigenpaper.wording.words import Words


def who(student: Student) -> str:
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
    for stray in attendance.unknown:
        script = stray.script
        place = {"row": script.row, "file": script.file, "roll": script.roll, "name": script.name}
        if stray.namesake:
            yield say("namesake", **place, own=stray.namesake.roll)
        else:
            yield say("unknown" if script.roll else "no_roll", **place)
    for entry in attendance.present:
        script, student = entry.script, who(entry.student)
        if entry.earlier:
            count = len(entry.earlier) + 1
            yield say("repeat", student=student, count=count, row=script.row, file=script.file)
            names = {plain_header(s.name): s.name for s in (*entry.earlier, script) if s.name}
            if len(names) > 1:
                yield say("names", roll=entry.student.roll, names=", ".join(names.values()))
        if not script.answered:
            yield say("empty", student=student)
    for result in work.results:
        if result.set_doubt and result.set_pending:
            yield f"{who(result.student)}: {result.set_doubt.worded(result.set, words)}"
