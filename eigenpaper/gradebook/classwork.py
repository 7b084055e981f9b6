"""The whole class, marked, and what differs between two such views."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from eigenpaper.gradebook.attendance import Attendance, Script
from eigenpaper.gradebook.entries import Change
from eigenpaper.gradebook.pile import Pile
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import PartResult, Result, with_teachers_marks
from eigenpaper.gradebook.sets import Sets
from eigenpaper.gradebook.verdicts import Judge
from eigenpaper.paper import Paper, Student


@dataclass(frozen=True)
class Classwork:
    """Scripts are marked when they are first asked for, so that one student's total is quick."""

    paper: Paper
    attendance: Attendance
    judge: Judge
    trial: bool
    pile: Pile | None = None  # the photographed pages, if there are any

    @cached_property
    def results(self) -> list[Result]:
        """Of those who were present, in the register's order."""
        return [self._marked(script) for script in self.attendance.present.values()]

    @cached_property
    def results_by_roll(self) -> dict[str, Result]:
        """By `roll_key`."""
        return dict(zip(self.attendance.present, self.results, strict=True))

    def judge_all(self) -> None:
        """Mark every script now, so that every verdict is there to be saved."""
        _ = self.results

    def result_of(self, roll: str) -> Result | None:
        script = self.attendance.present.get(roll_key(roll))
        return self._marked(script) if script else None

    def blank_result(self, student: Student) -> Result:
        """An absentee's script, for the teacher to mark from paper."""
        return self._marked(Script(student))

    @property
    def students(self) -> list[Student]:
        """The whole class, absentees included."""
        present = [script.student for script in self.attendance.present.values()]
        return list(self.paper.students) or present

    @property
    def register(self) -> list[tuple[Student, Result | None]]:
        """Each student with their result, which is None for an absentee."""
        results = {result.student: result for result in self.results}
        return [(student, results.get(student)) for student in self.students]

    @property
    def to_review(self) -> int:
        return sum(result.to_review for result in self.results)

    @property
    def to_see(self) -> int:
        """How many of those to review wait for a look at a picture."""
        return sum(part.needs_picture for result in self.results for part in result.parts.values())

    def _marked(self, script: Script) -> Result:
        fit, doubt = self._sets.choose(script)
        parts = with_teachers_marks(fit.set, script, fit.parts, self._typed_labels)
        return Result(script, fit.set, parts, doubt)

    @cached_property
    def _sets(self) -> Sets:
        return Sets(self.paper, self.judge)

    @cached_property
    def _typed_labels(self) -> set[str]:
        return {label for script in self.attendance.present.values() for label in script.sources}

    def to_dict(self) -> dict[str, list[object]]:
        """What `mark --json` prints."""
        strays = (stray.row for stray in self.attendance.unknown)
        return {
            "students": [_student(result) for result in self.results],
            "absent": [student.roll for student in self.attendance.absent],
            "duplicates": [r.student.roll for r in self.results if r.script.answered_again],
            "unknown": list(dict.fromkeys(row.roll or f"(row {row.row})" for row in strays)),
            "doubtful_sets": [result.student.roll for result in self.results if result.set_pending],
        }


def _student(result: Result) -> dict[str, object]:
    found = {
        "roll": result.student.roll,
        "name": result.student.name,
        "set": result.set.name,
        "total": result.total,
        "out_of": result.out_of,
        "pending": result.pending,
        "parts": {label: _part(result, part) for label, part in result.parts.items()},
    }
    if result.group_marks:
        found["groups"] = {given.group.label: given.marks for given in result.group_marks}
    return found


def _part(result: Result, part: PartResult) -> dict[str, object]:
    return {
        "status": part.status,
        "marks": None if part.within else part.marks,
        "counted": part in result.counted and not part.within,
        "pending": part.pending,
        "by_teacher": bool(part.given or part.within),
        "mistakes": list(part.mistakes),
    }


def changes(before: Classwork, after: Classwork) -> Iterator[Change]:
    """Each student whose total or marks differ."""
    old, new = before.results_by_roll, after.results_by_roll
    for roll, result in (old | new).items():
        who = result.student.roll, result.student.name
        if roll not in old:
            yield Change(*who, None, result.total)
        elif roll not in new:
            yield Change(*who, result.total, None)
        else:
            was, now = _marks_by_label(old[roll]), _marks_by_label(result)
            parts = tuple(k for k in now if now[k] != was.get(k, 0))
            if parts or old[roll].total != result.total:
                yield Change(*who, old[roll].total, result.total, parts)


def _marks_by_label(result: Result) -> dict[str, float]:
    by_part = {label: part.marks for label, part in result.parts.items() if not part.within}
    return by_part | {given.group.label: given.marks for given in result.group_marks}
