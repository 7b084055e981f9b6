"""Telling the key from a class's answers, so that no student is given the key's marks."""

from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.stamp import stamp_header
from eigenpaper.intake.responses import Responses
from eigenpaper.paper import Paper, Student, key_of

KEY_SHEET = "key.xlsx"


def students_in_key(paper: Paper) -> list[Student]:
    """Whom key.xlsx has a row for. Without a roster, each set's name stands for a roll."""
    return list(paper.students) or [Student(roll=set_.name, set=set_.name) for set_ in paper.sets]


def is_the_key(paper: Paper, file: Responses) -> bool:
    """Whether the file holds nothing but the key, under whatever name."""
    if len(_rows_like_the_key(paper, file)) < len(file.rows):
        return False
    if _has_key_stamp(paper, file):
        return True
    # Release 0.2 wrote key.xlsx with no stamp. A stamped answers.xlsx is a class that is all right.
    is_whole = len(file.rows) == len(students_in_key(paper))
    return is_whole and stamp_header(paper) not in file.ignored


def untouched_key_rows(paper: Paper, file: Responses) -> set[int]:
    """The numbers of the rows of key.xlsx that the teacher has not typed over."""
    return _rows_like_the_key(paper, file) if _has_key_stamp(paper, file) else set()


def rows_left_out(paper: Paper, file: Responses) -> set[int]:
    """A cell of key.xlsx may be changed just to try it. A renamed copy is meant as a class."""
    return untouched_key_rows(paper, file) if file.file == KEY_SHEET else set()


def _has_key_stamp(paper: Paper, file: Responses) -> bool:
    return stamp_header(paper, is_key=True) in file.ignored


def _rows_like_the_key(paper: Paper, file: Responses) -> set[int]:
    """The numbers of the rows that are, letter for letter, as they stand in key.xlsx."""
    keys = {set_.name: key_of(set_) for set_ in paper.sets}
    rolls = {roll_key(student.roll) for student in students_in_key(paper)}
    return {
        row.row
        for row in file.rows
        if not row.sent and roll_key(row.roll) in rolls and row.answered == keys.get(row.set)
    }
