"""An assignment's grading worksheet, filled in with grades and feedback, to upload to Moodle."""

import csv
import io
from collections.abc import Iterator
from itertools import count

from eigenpaper.documents.slips import slips
from eigenpaper.exports import moodle_html
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.forms import Form
from eigenpaper.gradebook.scoring import Result
from eigenpaper.paper import Student
from eigenpaper.tables.headers import plain_header

END_OF_SLIP = "· · ·"  # what stands after it was written by the teacher


def filled_worksheets(work: Classwork, lang: str) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content: the latest worksheet, and earlier ones with other students."""
    filled_for: set[str] = set()
    numbers = count(2)
    for form in reversed(work.attendance.forms):
        if form.latest.worksheet and not form.students.keys() <= filled_for:
            suffix = f"-{next(numbers)}" if filled_for else ""
            yield f"moodle-grades{suffix}.csv", _filled(work, form, lang)
            filled_for.update(form.students)


def _filled(work: Classwork, form: Form, lang: str) -> bytes:
    by_row = {sent.row.row: work.results_by_roll[roll] for roll, sent in form.students.items()}
    (_, header), *rows = form.latest.worksheet.items()
    places = {plain_header(cell): place for place, cell in enumerate(header)}
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_as_text, header))
    for number, original in rows:
        cells = list(original)
        if result := by_row.get(number):
            # With a scale in place of points there is no maximum, and the teacher picks the grade.
            if {"grade", "maximum grade"} <= places.keys() and not result.set_pending:
                cells[places["grade"]] = _grade(result, cells[places["maximum grade"]])
            if (place := places.get("feedback comments")) is not None:
                cells[place] = _feedback(work, result, lang, cells[place])
        writer.writerow(map(_as_text, cells))
    return output.getvalue().encode("utf-8-sig")


def _grade(result: Result, maximum: str) -> str:
    """Out of the assignment's own maximum, which is 100 unless the teacher has changed it."""
    try:
        out_of = float(maximum.replace(",", "."))
    except ValueError:
        return ""
    grade = f"{max(result.total, 0) / result.out_of * out_of:.2f}"
    return grade.replace(".", ",") if "," in maximum else grade


def _feedback(work: Classwork, result: Result, lang: str, earlier: str) -> str:
    """The student's slip, as HTML, under any comment that the teacher has written in Moodle."""
    field = moodle_html.HtmlField()
    field.add(slips(work, [result], lang).booklets[0].blocks)
    comment = _teachers_comment(earlier, result.student)
    kept = f"<p>{moodle_html.text(comment)}</p>" if comment else ""
    return kept + str(field.html).replace("\n", "") + f"<p>{END_OF_SLIP}</p>"


def _teachers_comment(feedback: str, student: Student) -> str:
    """The feedback without the slip that was uploaded earlier. Moodle gives it back as text."""
    start_of_slip = " ".join(f"{student.roll} {student.name} ·".split())
    above, _, rest = " ".join(feedback.split()).partition(start_of_slip)
    _, has_end, below = rest.rpartition(END_OF_SLIP)
    return " ".join(f"{above} {below if has_end else ''}".split())


def _as_text(cell: str) -> str:
    """The teacher may open the file in a spreadsheet, which would run a student's formula."""
    return f"'{cell}" if cell != "-" and cell.startswith(("=", "+", "-", "@")) else cell
