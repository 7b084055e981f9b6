"""The files here have the columns and the habits of Moodle 4.5's own downloads."""

import csv
import re
from pathlib import Path

import pytest

from eigenpaper.classroom import marking
from eigenpaper.errors import UserError
from eigenpaper.exports.blanks import blanks_of
from eigenpaper.gradebook.stamp import stamp_header
from eigenpaper.intake.labelled_text import split_answers
from eigenpaper.intake.moodle_layout import cloze_parts, heading, label_of
from eigenpaper.intake.roster import RosterRow
from eigenpaper.intake.sources import read_responses
from eigenpaper.paper import parts_of
from tests.school import LABELS, School, quiz

CASES = Path(__file__).parents[1] / "cases" / "files"
TIME = "Saturday, 2 January 2027, 3:23 PM"


@pytest.mark.parametrize(
    "text",
    [
        "Q1 B      Q2(a) [1, 2; 2, 5]      Q2(b) 9, 2      Q3A 7, 3",
        "Q1 BQ2(a) [1, 2; 2, 5]Q2(b) 9, 2Q3A 7, 3",  # a <br> leaves nothing
        "Q1 BQ2(a) [1, 2; 2, 5](b) 9, 2Q3A 7, 3",
        "q1: B q2a: [1, 2; 2, 5] q2b: 9, 2 q3a: 7, 3",
        "Question 1. B\nQuestion 2\n(a) [1, 2; 2, 5]\nb) 9, 2\nQuestion 3A. 7, 3",
        "1. B   2. (a) [1, 2; 2, 5]   (b) 9, 2   3A. 7, 3",
        "1) B 2(a) [1, 2; 2, 5] 2(b) 9, 2 3A) 7, 3",
        "Q3A 7, 3   Q2 (B) 9, 2   (A) [1, 2; 2, 5]   Ans 1 B",
        "My answers:   Q1 B, Q2(a) [1, 2; 2, 5], (b) 9, 2; Q3A 7, 3",
    ],
)
def test_a_text_is_split_at_its_labels(text):
    found = split_answers(text, parts_of(quiz()))
    assert found.texts == {"Q1": "B", "Q2(a)": "[1, 2; 2, 5]", "Q2(b)": "9, 2", "Q3A": "7, 3"}
    assert found.spoilt == {}


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Q1 (b) Q2(d) .5", {"Q1": "(b)", "Q2(d)": ".5"}),
        ("Q2(a) 5 (b) from (a), 3. 4 (c) (a, b)", {"Q2(b)": "from (a), 3. 4", "Q2(c)": "(a, b)"}),
        ("Q2(b) det(A) = 4", {"Q2(b)": "det(A) = 4"}),
        ("Q1 A   Q4 As in Q1:   1. mean   2. spread", {"Q4": "As in Q1: 1. mean 2. spread"}),
        ("Q2(c) (1, 3) (d) (2, 4) ", {"Q2(c)": "(1, 3)", "Q2(d)": "(2, 4)"}),
        ("1. A 2. (c) (1, 3) (d) 4", {"Q2(c)": "(1, 3)", "Q2(d)": "4"}),
    ],
)
def test_what_only_looks_like_a_label_stays_in_its_answer(text, answers):
    found = split_answers(text, parts_of(quiz()))
    assert answers.items() <= found.texts.items()
    assert found.spoilt == {}


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("B and 9, 2", LABELS),
        ("Q2 [1, 2; 2, 5] (b) 9, 2", ["Q2(a)"]),
        pytest.param("Q1 A " * 5000, LABELS, id="too long"),
        ("1. B   2(d) 0.753A. 7, 34. Why", ["Q2(d)", "Q3A", "Q3B", "Q4"]),
        ("Q3 7, 3", ["Q3A", "Q3B"]),
        ("Q1 A   Q1 B", ["Q1"]),
        ("2(b) 9, 22(c) (1, 0)", ["Q2(b)"]),
    ],
)
def test_text_with_no_sure_place_goes_to_review(text, doubtful):
    assert list(split_answers(text, parts_of(quiz())).spoilt) == doubtful


def worksheet_row(name, text, maximum="100.00", **cells):
    return {
        "Identifier": f"Participant {len(name)}",
        "Full name": name,
        "Email address": f"{len(name)}@example.invalid",
        "Status": "Submitted for grading -  - ",
        "Grade": "",
        "Maximum Grade": maximum,
        "Grade can be changed": "Yes",
        "Last modified (submission)": TIME if text else "-",
        "Online text": text,
        "Last modified (grade)": "-",
        "Feedback comments": "",
    } | cells


def typed(school, roll, **changes):
    row = school.row(roll, changes=changes)
    return "      ".join(f"{label} {row[label]}" for label in LABELS if row[label]) + "   "


def filled(school):
    with (school.results / "moodle-grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_worksheet_goes_back_with_grades_and_feedback(school):
    rows = [
        worksheet_row("=Chitra", typed(school, "03", Q4="<b>x</b>")),
        worksheet_row("Dev", ""),
        worksheet_row("Asha Rao", typed(school, "01", Q1=""), **{"Feedback comments": "See me."}),
        worksheet_row("A stranger", "=1+1 Q1 A"),
    ]
    assert school.mark(rows) == {"01": 9, "03": 10}
    chitra, dev, asha, stranger = back = filled(school)
    assert [list(row) for row in back] == [list(row) for row in rows]
    assert [row["Grade"] for row in back] == ["83.33", "", "75.00", ""]
    assert (chitra["Full name"], stranger["Online text"]) == ("'=Chitra", "'=1+1 Q1 A")
    assert "&lt;b&gt;x" in chitra["Feedback comments"]
    assert asha["Feedback comments"].startswith("<p>See me.</p>")
    assert "Not answered: Q1" in asha["Feedback comments"]
    assert (dev["Feedback comments"], dev["Last modified (grade)"]) == ("", "-")

    school.give("03", "Q4", "2")
    school.mark()
    assert filled(school)[0]["Grade"] == "100.00"
    school.mark(undo=marking.LAST)
    assert not (school.results / "moodle-grades.csv").exists()


def test_a_later_download_takes_the_place_of_the_first(school):
    school.mark([worksheet_row("Asha Rao", typed(school, "01"))])
    uploaded = {"Feedback comments": "Good.   01 Asha Rao · Quiz · Set A · Marks: 3 out of 12"}
    school.mark([worksheet_row("Asha Rao", typed(school, "01"), "12.00", **uploaded)])
    [asha] = filled(school)
    assert asha["Grade"] == "10.00"
    assert "Good." in asha["Feedback comments"]
    assert "3 out of 12" not in asha["Feedback comments"]
    assert not (school.results / "moodle-grades-2.csv").exists()


def test_a_comment_typed_under_the_slip_in_moodle_stays(school):
    school.mark([worksheet_row("Asha Rao", typed(school, "01"))])
    slip = re.sub(r"<.*?>", " ", filled(school)[0]["Feedback comments"])
    commented = {"Feedback comments": f"Good. {slip} See me on Monday."}
    school.mark([worksheet_row("Asha Rao", typed(school, "01"), **commented)])
    feedback = filled(school)[0]["Feedback comments"]
    assert feedback.startswith("<p>Good. See me on Monday.</p>")
    assert feedback.count("Marks: 10") == 1


def test_students_are_found_by_email_or_id_and_never_by_a_shared_name(tmp_path):
    roster = [RosterRow("1", "Asha", email="4@example.invalid"), RosterRow("2", "Ravi K")]
    school = School(tmp_path, quiz((*roster, RosterRow("3", "Mohan"), RosterRow("4", "Mohan"))))
    rows = [
        worksheet_row("A. R", "Q1 A"),
        worksheet_row("R. Kumar", "Q1 A", **{"ID number": "2"}),
        worksheet_row("Mohan", "Q1 A"),
    ]
    assert list(school.mark(rows)) == ["1", "2"]
    assert school.found["unknown"] == ["5@example.invalid"]


def test_with_no_roster_a_student_names_their_set(tmp_path):
    school = School(tmp_path, quiz((), 3))
    row = school.row("1", "C")
    school.mark([worksheet_row("Asha", f"Set CQ1 {row['Q1']}Q3A {row['Q3A']}")])
    [student] = school.students.values()
    assert (student["set"], student["total"], school.found["doubtful_sets"]) == ("C", 3, [])


def cloze_response(question):
    blanks = []
    for part in cloze_parts(question):
        if part.options:
            blanks.append(f"({'ABCD'[part.right_places[0]]}) \\(9, 1\\)")
        else:
            blanks += [f"{blank.value:.2f}" for blank in blanks_of(question, part).entries]
    return "; ".join(f"part {number}: {text}" for number, text in enumerate(blanks, 1))


def quiz_row(paper, name, sets):
    """An attempt at our own export, with each of three questions from its own set."""
    row = {"Last name": "", "First name": name, "Status": "Finished", "Completed": TIME}
    for number, set_ in enumerate((paper.sets["ABCD".index(letter)] for letter in sets), 1):
        question = set_.questions[number - 1]
        opening = heading(label_of(question), set_.name, stamp_header(paper))
        row[f"Question {number}"] = f"{opening}      Find it. _____"
        row[f"Response {number}"] = cloze_response(question)
    return row


def test_a_quiz_is_marked_against_the_set_that_each_question_came_from(school):
    rows = [quiz_row(school.paper, "Asha Rao", "DBC"), quiz_row(school.paper, "Dev", "BBB")]
    assert school.mark(rows) == {"01": 10, "10": 10}
    assert school.found["doubtful_sets"] == []


def test_a_question_that_the_teacher_added_to_our_quiz_is_left_out(school):
    added = {"Question 4": "Was this hard?", "Response 4": "Yes"}
    school.mark([quiz_row(school.paper, "Dev", "ABC") | added])
    assert 'Ignored columns: "Response 4".' in school.run.messages
    assert school.students["10"]["parts"]["Q4"]["status"] == "blank"


def test_a_response_that_is_cut_short_goes_to_review(school):
    row = quiz_row(school.paper, "Dev", "ABC")
    row["Response 2"] = row["Response 2"].partition("; part 7")[0]
    assert school.mark([row]) == {"10": 5}
    waiting = [label for label, part in school.students["10"]["parts"].items() if part["pending"]]
    assert waiting == ["Q2(b)", "Q2(c)", "Q2(d)", "Q4"]
    assert "cut this short" in school.listed()["10", "Q2(c)"]["Why"]


def test_a_quiz_of_another_paper_or_with_no_question_text_is_refused(school):
    with pytest.raises(UserError, match="another paper"):
        school.mark([quiz_row(quiz((), 4), "Dev", "ABC")])
    row = quiz_row(school.paper, "Dev", "ABC")
    with pytest.raises(UserError, match="question text"):
        school.mark([{k: cell for k, cell in row.items() if not k.startswith("Question")}])


def test_a_teachers_own_essay_questions_are_read_by_their_place(school):
    key = school.row("01")
    row = {"First name": "Asha", "Last name": "Rao", "Question 1": "Q1", "Response 1": key["Q1"]}
    row |= {"Question 2": "Type each part.", "Response 2": f"(a) {key['Q2(a)']}   (b) 4"}
    assert school.mark([row]) == {"01": 3}
    assert school.students["01"]["parts"]["Q2(b)"]["pending"]


def test_a_question_is_no_answer_even_if_the_names_are_deleted(school):
    row = quiz_row(school.paper, "", "ABC") | {"ID number": "10"}
    del row["First name"], row["Last name"]
    assert school.mark([row]) == {"10": 10}


def test_moodles_own_downloads_are_read():
    paper = quiz((), 2)
    attempts = read_responses(paper, CASES / "moodle-quiz-responses.csv").rows
    assert [script.name for script in attempts] == [f"Student{n} Rao" for n in range(6)]
    assert not any("Set" in text for script in attempts for text in script.answers.values())
    sheet = read_responses(paper, CASES / "moodle-grading-worksheet.csv")
    assert sheet.rows[1].sent[0] == "2027-01-02T15:23:00"
    assert sheet.rows[1].answers["Q2(b)"] == "20.00<120.00"
