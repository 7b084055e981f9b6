"""From pictures of sheets to marks."""

import shutil
from pathlib import Path

import numpy as np
from PIL import ImageDraw

from eigenpaper.classroom import marking
from eigenpaper.classroom.making import Order, draw
from eigenpaper.classroom.scanning import page_picture
from eigenpaper.gradebook.book import entries_of
from eigenpaper.sheet_plan import CODE_SIZE, CODES, ROLL_DIGITS
from tests.scanning.sheets import SCALE, SheetSchool
from tests.school import AS_TEXT, ROSTER


def test_a_pile_is_one_import_that_is_known_by_content_and_can_be_undone(school):
    school.photograph(school.picture(1).rotate(180), "a.jpg")
    school.photograph(school.picture(0).rotate(90, expand=True), "b.png")
    assert school.mark(school.photos) == {"01": 12, "02": 12}
    (entry,) = entries_of(school.folder)
    assert all(page_picture(school.folder, page.id).exists() for page in entry.pages)
    (school.photos / "a.jpg").rename(school.photos / "renamed.jpg")
    school.mark(school.photos)
    assert entries_of(school.folder) == [entry]
    assert "These photographs have been marked already." in school.run.messages
    assert school.mark(undo=marking.LAST) == {}


def test_the_key_is_a_trial_and_never_reaches_the_class(no_roster):
    key = no_roster.folder / "teacher" / "answer-sheets-key.pdf"
    assert no_roster.mark(key) == {"1": 12, "2": 12}
    assert no_roster.run.trial and no_roster.run.work.to_review == 0
    assert no_roster.totals() == {}
    assert no_roster.run.remarks == [
        "16 of the 16 answers on these pages of the key were read right."
    ]


def test_an_entry_loses_marks_only_once_it_is_seen_and_the_slip_shows_its_reading(school):
    wrong = {"Q2(b) entry1": "987", "Q1 option": "A" if school.key()["Q1 option"] != "A" else "B"}
    school.mark(school.photograph(school.picture(0, wrong)))
    parts = school.students["01"]["parts"]
    assert parts["Q2(b)"]["pending"] and not parts["Q1"]["pending"]
    assert school.waiting()["Q2(b) entry1"] == "987" and "Q2(b) entry2" in school.waiting()
    school.confirm()
    school.mark()
    assert school.waiting() == {} and not school.students["01"]["parts"]["Q2(b)"]["pending"]
    assert "Read from your sheet as 987, " in school.text("slips.txt")


def test_a_correction_counts_and_outlasts_an_undo(school):
    photo = school.photograph(school.picture(0, {"Q2(a) entry1": "987"}))
    assert school.mark(photo)["01"] < 12
    school.confirm({"Q2(a) entry1": school.key()["Q2(a) entry1"]})
    assert school.totals() == {"01": 12}
    school.mark(undo=marking.LAST)
    assert school.mark(photo) == {"01": 12}


def test_an_error_is_carried_forward(school):
    key = school.key()
    larger, smaller = int(key["Q2(b) entry1"]) + 1, int(key["Q2(b) entry2"])
    slip = {"Q2(b) entry1": str(larger), "Q2(d) entry1": str(larger)}
    slip["Q2(d) divisor"] = str(larger + smaller)
    school.mark(school.photograph(school.picture(0, slip)))
    assert school.students["01"]["parts"]["Q2(d)"]["status"] == "carried"


def test_a_struck_number_earns_nothing_and_a_spare_box_replaces_one(school):
    again = "Q2(a) entry2"
    changes = {
        again: "88",
        "target1": str(school.field(again).number),
        "spare1": school.key()[again],
    }
    picture = school.strike(school.strike(school.picture(0, changes), again), "Q2(d) entry1")
    assert school.mark(school.photograph(picture)) == {"01": 11}
    assert school.waiting() == {"Q2(d) entry1": ""}


def test_a_spare_that_names_a_box_which_is_not_struck_is_shown(school):
    box = school.field("Q2(d) entry1")
    changes = {box.id: "7", "target1": str(box.number), "spare1": school.key()[box.id]}
    assert school.mark(school.photograph(school.picture(0, changes))) == {"01": 11}
    assert school.waiting() == {box.id: school.key()[box.id]}


def test_double_and_faint_bubbles_and_a_box_under_glare_wait(school):
    picture = school.picture(0, {"Q1 option": "A", "Q4 mark": None})
    school.shade(school.shade(picture, "Q1 option", "C"), "Q4 mark", "2", grey=200)
    box = school.field("Q3A entry2")
    glare = np.array([box.x - 1, box.y - 1, box.x + 11, box.y + 9]) * SCALE
    ImageDraw.Draw(picture).rectangle(glare.tolist(), 255)
    school.mark(school.photograph(picture))
    assert list(school.waiting()) == ["Q1 option", "Q3A entry2", "Q4 mark"]
    assert school.students["01"]["parts"]["Q4"]["marks"] == 0
    school.confirm({"Q1 option": school.key()["Q1 option"]})
    assert school.totals() == {"01": 12}


def test_a_black_speck_does_not_hide_faint_pencil(school):
    box = school.field("Q2(d) entry1")
    picture = school.picture(0, {box.id: None, "Q2(d) divisor": None})
    pencil, corner = ImageDraw.Draw(picture), np.array([box.x, box.y]) * SCALE
    pencil.line((corner + np.array([[16, 12], [16, 38]])).ravel().tolist(), 190, 3)
    pencil.circle((corner + np.array([100, 24])).tolist(), 2, 0)
    school.mark(school.photograph(picture))
    assert school.waiting()[box.id] == "1"


def test_a_typed_correction_replaces_one_answer_and_withdraws_no_page(school):
    school.photograph(school.picture(0, {"Q2(d) entry1": "987"}), "a.png")
    school.photograph(school.picture(1), "b.png")
    school.mark(school.photos)
    assert school.mark([school.row("01")]) == {"01": 12, "02": 12}
    assert school.waiting() == {}


def test_photographs_count_again_once_typed_answers_have_replaced_them(school):
    first = school.photograph(school.picture(0), "a.png")
    school.mark(first)
    school.mark(school.photograph(school.picture(1), "b.png"))
    typed = [{"Roll": roll, "Q2(d)": "1000"} for roll in "12"]
    assert school.mark(typed) == {"01": 11, "02": 11}
    school.give("01", "Q4", "1")
    assert school.mark(first) == {"01": 11, "02": 11}
    entries = entries_of(school.folder)
    school.mark(first)
    assert entries_of(school.folder) == entries
    assert school.mark(undo=marking.LAST) == {"01": 10, "02": 11}


def test_a_photograph_counts_again_once_another_has_replaced_it(school):
    first = school.photograph(school.picture(0), "first.png")
    school.mark(first)
    assert school.mark(school.photograph(school.picture(0, {"Q4 mark": "0"}))) == {"01": 10}
    assert school.mark(school.photos) == {"01": 10}
    assert school.mark(first) == {"01": 12}


def test_a_pile_that_has_grown_does_not_undo_a_typed_correction(school):
    school.mark(school.photograph(school.picture(0), "a.png"))
    school.mark([{"Roll": "1", "Q2(d)": "1000"}])
    school.photograph(school.picture(1), "b.png")
    for _ in range(2):
        assert school.mark(school.photos) == {"01": 11, "02": 12}


def test_typed_answers_count_over_photographs_that_come_with_them(school):
    photo = school.photograph(school.picture(0))
    typed = school.save([{"Roll": "1", "Q2(d)": "1000"}])
    for _ in range(2):
        marking.mark(school.folder, [typed, photo], edition=AS_TEXT)
        assert (school.totals(), len(entries_of(school.folder))) == ({"01": 11}, 2)


def test_a_teachers_bubble_waits_if_most_sheets_have_it_empty(school):
    school.photograph(school.picture(0), "a.png")
    school.photograph(school.picture(1, {"Q4 mark": None}), "b.png")
    assert school.mark(school.photos) == {"01": 10, "02": 10}
    assert school.waiting() == {"Q4 mark": "2"}
    school.confirm()
    assert school.totals() == {"01": 12, "02": 10}


def test_of_two_photographs_of_a_page_the_later_counts_until_the_teacher_chooses(school):
    school.mark(school.photograph(school.picture(0), "first.png"))
    assert school.mark(school.photograph(school.picture(0, {"Q4 mark": "0"}), "second.png")) == {
        "01": 10
    }
    assert any("first.png and second.png are both page 1" in line for line in school.run.messages)
    school.assign("first.png", "01")
    school.assign("second.png", "")
    assert school.totals() == {"01": 12} and school.work().pile.loose == []


def test_a_page_with_a_shared_or_unclear_roll_is_nobodys_until_assigned(no_roster):
    for name, roll in {"a.jpg": "007", "b.png": "007", "c.png": " 12", "d.png": " 3 "}.items():
        bubbles = {row: digit.strip() or None for row, digit in zip(ROLL_DIGITS, roll, strict=True)}
        no_roster.photograph(no_roster.picture(0, {**bubbles, "set": "A"}), name)
    assert no_roster.mark(no_roster.photos) == {"12": 12}
    loose = {page.scanned.file for page, _, _ in no_roster.work().pile.loose}
    assert loose == {"a.jpg", "b.png", "d.png"}
    no_roster.assign("b.png", "8")
    assert no_roster.totals() == {"7": 12, "8": 12, "12": 12}


def test_a_page_that_has_lost_both_codes_can_be_assigned(school):
    picture = school.picture(1)
    for x, y in CODES:
        blot = np.array([x, y, x + CODE_SIZE, y + CODE_SIZE]) * SCALE
        ImageDraw.Draw(picture).rectangle(blot.tolist(), 255)
    assert school.mark(school.photograph(picture)) == {}
    school.assign("page.png", "02")
    assert school.totals() == {"02": 12}


def test_a_missing_page_is_pending_and_may_come_later(tmp_path):
    school = SheetSchool(
        tmp_path / "long", draw(Order(blueprint="university", roster=ROSTER[:1], seed=0))
    )
    school.mark(school.photograph(school.picture(0, page=1), "back.png"))
    student = school.students["01"]
    assert student["total"] + student["pending"] == student["out_of"] > student["total"] > 0
    assert any(line.startswith("Page 1 of roll 01 is missing") for line in school.run.messages)
    assert school.mark(school.photograph(school.picture(0), "front.png")) == {
        "01": student["out_of"]
    }


def test_a_sheet_printed_from_a_plan_of_format_1_is_read(tmp_path):
    """The fixture is never made again: it stands for sheets that are already in a cupboard."""
    folder = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "paper")
    (result,) = marking.mark(folder, [folder / "sheet.png"], edition=AS_TEXT).work.results
    assert (result.student.name, result.total, result.to_review) == ("Asha Rao", 12, 0)
