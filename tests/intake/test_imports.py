"""The rules for files: what replaces what, what is refused, and what is only a trial."""

import openpyxl
import pytest

from eigenpaper.classroom import marking
from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import entries_of
from eigenpaper.paper import key_of
from tests.school import LABELS, ROSTER, School, quiz

WRONG = {"Q3A": "1000, 2000"}
BLANK = dict.fromkeys(LABELS, "")
ROLLS = [student.roll for student in ROSTER]


def timed(rows, seconds=":43"):
    return [{"Timestamp": f"2026-09-04 19:2{n}{seconds}", **row} for n, row in enumerate(rows)]


@pytest.fixture
def form(school):
    """The whole class, with full marks, from a form."""
    rows = timed([school.row(roll) for roll in ROLLS])
    assert set(school.mark(rows, "Quiz(1-4).xlsx").values()) == {10}
    return rows


def test_two_halves_add_up_whatever_the_files_are_called(school):
    rows = [school.row(roll) for roll in ROLLS]
    school.mark([{**row, "Q3A": ""} for row in rows], "answers.csv")
    rest = [{"Roll": row["Roll"], **BLANK, "Q3A": row["Q3A"]} for row in rows]
    assert set(school.mark(rest, "answers.xlsx").values()) == {10}


def test_one_corrected_cell_changes_only_its_part(school, form):
    totals = school.mark(school.sheet("answers.xlsx", {("02", "Q3A"): "1000, 2000"}))
    assert totals == {"01": 10, "02": 8, "03": 10, "10": 10}
    assert [(c.roll, c.before, c.after, c.parts) for c in school.run.changes] == [
        ("02", 10, 8, ("Q3A",))
    ]


def test_a_correction_does_not_turn_a_part_that_was_never_collected_into_a_blank(school):
    row = school.row("1")
    del row["Q2(d)"]
    school.mark([row])
    school.mark(school.sheet("answers.xlsx", {("01", "Q1"): row["Q1"]}))
    assert school.students["01"]["parts"]["Q2(d)"]["pending"]


def test_a_later_export_does_not_undo_a_correction_but_the_same_file_does(school):
    rows = timed([school.row(roll, changes=WRONG) for roll in ROLLS])
    school.mark(rows[:3])
    school.mark([{"Roll": "1", "Q3A": school.row("1")["Q3A"]}], "fix.csv")
    assert school.mark(rows, "responses (1).csv") == {"01": 10, "02": 8, "03": 8, "10": 8}
    assert school.mark(rows, "any name.xlsx")["01"] == 10  # nothing has replaced it since
    school.mark([{"Roll": "2", "Q3A": school.row("2")["Q3A"]}], "fix.csv")
    assert school.mark(rows, "any name.xlsx")["02"] == 8


def test_the_same_content_twice_adds_no_entry(school, form):
    late = school.save([school.row("2", changes=WRONG)], "late.csv")
    files = [school.save(form, "renamed.csv"), late]
    marking.mark(school.folder, files)
    entries = entries_of(school.folder)
    assert marking.mark(school.folder, files).changes == []
    assert entries_of(school.folder) == entries


def test_a_row_that_is_gone_from_a_later_export_is_withdrawn(school, form):
    assert set(school.mark(form[:3], "Quiz(1-3).xlsx")) == {"01", "02", "03"}
    assert "Withdrawn, as Quiz(1-3).xlsx no longer has them: 10." in school.run.remarks


def test_a_withdrawn_prank_gives_the_student_their_own_row_back(school):
    rows = timed([*map(school.row, "123"), {**school.row("1"), **BLANK, "Q1": "lol"}])
    assert school.mark(rows)["01"] == 0
    assert school.mark(rows[:3], "second.csv")["01"] == 10


def test_late_responses_may_come_alone(school):
    school.mark([school.row("1"), school.row("2")])
    assert school.mark([school.row("3")]) == {"01": 10, "02": 10, "03": 10}
    assert school.mark([school.row("2", changes=WRONG)], "late.csv")["02"] == 8
    assert school.found["duplicates"] == ["02"]
    assert school.mark([school.row("10")], "other.csv", fresh=True) == {"10": 10}
    assert school.mark(undo=marking.LAST) == {"01": 10, "02": 8, "03": 10}


def test_a_corrected_file_withdraws_the_mistyped_roll(school):
    rows = [school.row("1"), school.row("2")]
    school.mark([*rows, {**school.row("3"), "Roll": "10"}])
    assert set(school.mark([*rows, school.row("3")], "mended.xlsx")) == {"01", "02", "03"}
    assert school.found["duplicates"] == []


def test_a_correction_counts_though_saving_dropped_the_seconds(school):
    rows = [school.row("1", changes=WRONG), school.row("2")]
    school.mark(timed(rows))
    rows[0] = school.row("1")
    assert school.mark(timed(rows, seconds=""), "corrected.csv") == {"01": 10, "02": 10}


def test_a_cell_that_is_cleared_in_a_new_version_is_cleared(school, form):
    form[0]["Q1"] = ""
    assert school.mark(form)["01"] == 9


def another_papers_sheet(school, tmp_path):
    other = School(tmp_path / "other", quiz(ROSTER[:3]))
    return other.sheet("answers.xlsx", {("01", "Q1"): "a"})


def another_sections_form(school, _):
    sets = dict(zip(ROLLS, "BCDA", strict=True))
    return school.save(timed([school.row(r, s) for r, s in sets.items()]), "responses (1).csv")


def other_sets(school, _):
    return school.save([{"Roll": r, "Set": s, "Q1": "a"} for r, s in (("2", "A"), ("3", "B"))])


def other_names(school, _):
    names = {"1": "Imran Khan", "10": "Meera Pillai"}
    return school.save([school.row(roll, changes={"Name": name}) for roll, name in names.items()])


def other_rolls(school, _):
    return school.save([{**school.row("1"), "Roll": roll} for roll in ("41", "42", "43")])


def other_questions(school, _):
    return school.save([{"Roll": "1", "Q1": "a", "Q7(a)": "3", "Q7(b)": "4"}])


def marks_for_answers(school, _):
    marks = {"Q1": 1, "Q2(a)": 2, "Q2(b)": 1.5, "Q2(c)": 0}
    return school.sheet("answers.xlsx", {(r, k): m for r in ROLLS for k, m in marks.items()})


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (another_papers_sheet, "made for another paper"),
        (another_sections_form, "much lower marks"),
        (other_sets, "another set"),
        (other_names, "other names"),
        (other_rolls, "only 0 of its 3 rows"),
        (other_questions, "not on this paper"),
        (marks_for_answers, "look like marks.*--marks"),
    ],
)
def test_a_doubtful_file_is_refused_unless_the_teacher_insists(
    school, form, tmp_path, file, reason
):
    path = file(school, tmp_path)
    before = {p: p.read_bytes() for p in school.results.iterdir()}
    with pytest.raises(UserError, match=reason) as refusal:
        school.mark(path)
    assert "--" not in refusal.value.in_browser
    assert {p: p.read_bytes() for p in school.results.iterdir()} == before
    school.mark(path, replace=True)
    assert entries_of(school.folder)[-1].file == path.name
    assert set(school.mark(undo=marking.LAST).values()) == {10}


@pytest.mark.parametrize("wishes", [{}, {"fresh": True}, {"marks": True}])
def test_a_blank_sheet_is_refused(school, form, wishes):
    with pytest.raises(UserError, match="There are no"):
        school.mark(school.sheet("answers.xlsx"), **wishes)
    assert set(school.totals().values()) == {10}


@pytest.mark.parametrize("answer", ["0", "no idea", "1000, 2345"])
def test_a_weak_classs_first_file_is_taken(school, answer):
    rows = [{"Roll": roll, **dict.fromkeys(LABELS, answer)} for roll in ROLLS]
    assert school.mark(rows) == dict.fromkeys(ROLLS, 0)


def test_names_in_another_alphabet_or_spelling_are_no_reason_to_refuse(school):
    names = {"1": "Aasha", "2": "Bala", "10": "देव"}
    assert len(school.mark([school.row(r, changes={"Name": n}) for r, n in names.items()])) == 3


def test_a_trial_says_so_in_every_file(school):
    school.mark(school.sheet("key.xlsx"), separate=True)
    assert "TRIAL" in school.run.messages[-1]
    for path in school.results.rglob("*.txt"):
        assert "TRIAL" in path.read_text(encoding="utf-8")
    for name in ("marks.xlsx", "review.xlsx"):
        titles = openpyxl.load_workbook(school.results / name).sheetnames
        assert all("TRIAL" in title for title in titles)


@pytest.mark.parametrize("taken_in_the_trial", [False, True])
def test_a_mark_typed_in_a_trial_reaches_no_student(school, taken_in_the_trial):
    school.mark(school.sheet("key.xlsx"))
    school.give("02", "Q1", "0")
    school.type_mark("01", "Q4", 2)
    if taken_in_the_trial:
        assert school.mark() == {"01": 12, "02": 9, "03": 10, "10": 10}
    assert school.mark([school.row("1"), school.row("2")]) == {"01": 10, "02": 10}
    assert "TRIAL" not in school.text("slips.txt")


def test_a_trial_leaves_the_classs_marks_and_files_alone(school):
    school.mark([school.row("1", changes=WRONG)])
    register = (school.results / "marks.xlsx").read_bytes()
    assert len(school.mark(school.sheet("key.xlsx"))) == 4
    assert "TRIAL" in school.text("trial/slips.txt")
    assert (school.results / "marks.xlsx").read_bytes() == register
    assert school.mark() == {"01": 8}


def test_answers_typed_over_the_key_are_real_and_untouched_rows_reach_no_student(school):
    sheet = school.sheet("key.xlsx", {("02", "Q1"): "", ("02", "Q4"): "No idea."})
    assert school.mark(sheet) == {"02": 9}
    assert not school.run.trial
    assert "01 Asha Rao, 03 =Chitra, 10 Dev" in school.run.remarks[0]
    assert "Asha" not in school.text("slips.txt")
    assert school.mark(sheet, replace=True) == {"01": 10, "02": 9, "03": 10, "10": 10}


def test_a_renamed_copy_of_the_key_with_the_slips_typed_in_is_the_whole_class(school):
    sheet = school.sheet("key.xlsx", {("02", "Q1"): ""})
    school.mark(sheet)
    assert school.mark(sheet.rename(sheet.with_name("class.xlsx"))) == {
        "01": 10,
        "02": 9,
        "03": 10,
        "10": 10,
    }
    assert "get full marks: 01 Asha Rao, 03 =Chitra, 10 Dev" in school.run.remarks[0]


def test_the_key_with_a_row_deleted_is_still_a_trial(school):
    book = openpyxl.load_workbook(sheet := school.sheet("key.xlsx"))
    book.active.delete_rows(2)
    book.save(sheet)
    assert len(school.mark(sheet)) == 3
    assert school.totals() == {}


def test_a_roll_typed_over_the_key_makes_the_row_a_students(tmp_path):
    school = School(tmp_path, quiz((), 2))
    assert school.mark(school.sheet("key.xlsx", {("A", "Roll"): "7"})) == {"7": 10}
    assert not school.run.trial


def test_a_class_that_is_all_right_is_no_trial(school):
    keys = {
        s.roll: key_of(set_)
        for s, set_ in zip(school.paper.students, school.paper.sets, strict=True)
    }
    cells = {(roll, label): text for roll, key in keys.items() for label, text in key.items()}
    school.mark(school.sheet("answers.xlsx", cells))
    assert not school.run.trial


def test_a_correction_in_our_sheet_does_not_change_the_set_that_was_written(tmp_path):
    school = School(tmp_path, quiz(sets=2))
    row = school.row("1", "B", {"Set": "B"})
    school.mark([row | {"Q1": ""}])
    assert school.mark(school.sheet("answers.xlsx", {("01", "Q1"): row["Q1"]})) == {"01": 10}


def test_a_sheet_that_repeats_part_of_another_erases_nothing(school):
    rows = [school.row(roll) for roll in ROLLS]
    school.mark(rows)
    school.mark([row | {"Q2(d)": "", "Q3A": ""} for row in rows], "begun.xlsx")
    totals = school.mark([row | WRONG for row in rows[:3]], "recheck.csv")
    assert totals == {"01": 8, "02": 8, "03": 8, "10": 10}


def test_another_sections_export_is_refused_though_there_is_one_set_and_no_name(tmp_path):
    school = School(tmp_path, quiz((), 1))
    school.mark(timed([school.row(roll, "A", WRONG) for roll in "123"]))
    theirs = [{**school.row(roll, "A"), "Timestamp": "2026-09-05 10:00"} for roll in "123"]
    with pytest.raises(UserError, match="another class"):
        school.mark(theirs, "responses (1).csv")


def test_a_later_export_is_taken_whatever_its_new_rows_say(school, form):
    junk = [
        {"Timestamp": "2026-09-05 10:00", "Roll": r, **dict.fromkeys(LABELS, "9999")} for r in "123"
    ]
    assert school.mark(form + junk)["01"] == 0


def test_a_total_given_by_hand_outlasts_the_undoing_of_an_import(school, form):
    school.give("01", "Total", "8")
    assert school.mark(undo=marking.LAST) == {"01": 8}


def test_a_sheet_corrected_in_every_row_replaces_the_earlier_one(school):
    first = [school.row(roll, changes=WRONG) for roll in "12"]
    school.mark([*first, school.row("3", changes=WRONG) | {"Roll": "10"}])
    corrected = [school.row("1", changes={"Q1": ""}), school.row("2"), school.row("3")]
    assert school.mark(corrected, "corrected.csv") == {"01": 9, "02": 10, "03": 10}
    assert school.found["duplicates"] == []


def test_a_sheet_of_marks_corrected_in_most_rows_replaces_the_earlier_one(school):
    school.mark([{"Roll": roll, "Q1": 1, "Q2": 5, "Q4": 2} for roll in ROLLS], marks=True)
    corrected = [{"Roll": roll, "Q1": 1, "Q2": 6, "Q4": 2} for roll in ROLLS]
    corrected[0]["Q4"] = ""
    assert school.mark(corrected, marks=True) == {"01": 7, "02": 9, "03": 9, "10": 9}
