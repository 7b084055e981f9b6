"""The whole class, marked."""

from dataclasses import dataclass

from eigenpaper.gradebook.attendance import Attendance, take_attendance
from eigenpaper.gradebook.record import SET, Record
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import Result, with_rulings
from eigenpaper.gradebook.sets import Sets
from eigenpaper.paper import Paper
from eigenpaper.wording.words import codes


@dataclass(frozen=True)
class Classwork:
    paper: Paper
    lang: str
    attendance: Attendance
    results: list[Result]

    @property
    def to_review(self) -> int:
        return sum(result.to_review for result in self.results)

    def to_dict(self) -> dict[str, list[object]]:
        """What `mark --json` prints."""
        attendance = self.attendance
        strays = (stray.script for stray in attendance.unknown)
        return {
            "students": [_student(result) for result in self.results],
            "absent": [student.roll for student in attendance.absent],
            "duplicates": [entry.student.roll for entry in attendance.present if entry.earlier],
            "unknown": list(dict.fromkeys(s.roll or f"(row {s.row})" for s in strays)),
            "doubtful_sets": [result.student.roll for result in self.results if result.set_pending],
        }


def _student(result: Result) -> dict[str, object]:
    return {
        "roll": result.student.roll,
        "name": result.student.name,
        "set": result.set.name,
        "total": result.total,
        "out_of": result.set.marks,
        "pending": result.pending,
        "parts": {
            label: {
                "status": part.status,
                "marks": part.marks,
                "counted": part in result.counted,
                "pending": part.pending,
                "by_teacher": part.ruling is not None,
                "mistakes": part.mistakes,
            }
            for label, part in result.parts.items()
        },
    }


def mark_class(paper: Paper, record: Record, lang: str | None = None) -> Classwork:
    lang = lang or paper.lang
    sets = Sets(paper, codes(lang)[-1])
    attendance = take_attendance(paper, record.trial or record.scripts)
    typed = {label for entry in attendance.present for label in entry.script.answered}
    results = []
    for entry in attendance.present:
        script, rulings = entry.script, record.rulings.get(roll_key(entry.student.roll), {})
        fit, doubt = sets.choose(script, entry.student.set)
        ruling = rulings.get(SET)
        if ruling and ruling.value != fit.set.name and ruling.value in sets.named:
            fit = sets.fit(ruling.value, script)
        parts = with_rulings(fit.set, script, fit.parts, rulings, typed)
        results.append(Result(entry.student, fit.set, script, parts, doubt, ruling))
    return Classwork(paper, lang, attendance, results)
