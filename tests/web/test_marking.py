import io
import re

import openpyxl

from eigenpaper.classroom import marking
from eigenpaper.gradebook.store import ResultsEdition
from tests.school import QUIZ, School, quiz
from tests.web.pages import MARKUP, fields, words
from tests.web.test_teacher import PAPER, upload


def test_review_marks_reach_the_folder_and_the_download(client, school):
    rows = [school.row("01", changes={"Q4": f"{MARKUP}\nspread"}), school.row("02")]
    assert "Marked 2 scripts" in words(upload(client, school, rows))
    review = client.get(f"{PAPER}/review")
    assert MARKUP in words(review)
    assert "<script>" not in review.text
    [field] = fields(review)
    refused = client.post(f"{PAPER}/review", data={field: "3"})
    assert (refused.status_code, fields(refused)) == (400, {field: "3"})
    saved = client.post(f"{PAPER}/review", data={field: "1.5"}, follow_redirects=True)
    assert "Nothing is waiting" in saved.text
    client.post(f"{PAPER}/review", data={field: ""})  # the old page, sent again
    assert school.totals()["01"] == 11.5
    book = client.get(f"{PAPER}/files/results/marks.xlsx").data
    assert 11.5 in list(openpyxl.load_workbook(io.BytesIO(book)).active.values)[1]


def test_any_mark_can_be_overruled_and_handed_back(client, school):
    upload(client, school, [school.row("01")])
    for value, total in (("0", 9), ("", 10)):
        form = fields(client.get(f"{PAPER}/review?roll=01"))
        form[next(name for name in form if '"Q1"' in name)] = value
        client.post(f"{PAPER}/review?roll=01", data=form)
        assert school.totals()["01"] == total


def test_a_download_has_the_marks_typed_in_excel(client, school):
    school.mark([school.row("01", changes={"Q4": "spread"})])
    school.type_mark("01", "Q4", 1.5)
    book = client.get(f"{PAPER}/files/results/marks.xlsx").data
    assert 11.5 in list(openpyxl.load_workbook(io.BytesIO(book)).active.values)[1]


def test_marking_in_the_browser_keeps_the_slips_as_they_were_asked_for(client, school):
    school.mark([school.row("01", changes={"Q4": "spread"})])
    marking.mark(school.folder, edition=ResultsEdition(("txt",), "hi", separate=True))
    school.type_mark("01", "Q4", 1.5)
    slip = client.get(f"{PAPER}/files/results/slips/roll-01-Asha-Rao.txt").text
    assert "11½" in slip
    assert "अंक" in slip


def test_a_file_that_is_not_responses_marks_nothing(client, school):
    for form in ({}, {"responses": (io.BytesIO(b"%PDF-1.7"), "scan.pdf")}):
        assert client.post(f"{PAPER}/responses", data=form).status_code == 400
    for tab in ("review", "report"):
        assert "Nothing is marked yet" in client.get(f"{PAPER}/{tab}").text


def test_a_photograph_under_responses_is_sent_to_its_own_page(client, school):
    for name in ("scan.pdf", "IMG_1.jpg"):
        page = client.post(f"{PAPER}/responses", data={"responses": (io.BytesIO(b"x"), name)})
        assert "answer sheets under Photographs" in page.text


def box(page, *texts):
    [name] = [name for name in fields(page) if all(f'"{text}"' in name for text in texts)]
    return name


def test_the_review_shows_the_question_and_decides_like_answers_once(client, school):
    written = {"1": "To centre it.", "2": "to  centre it", "3": "No idea"}
    upload(client, school, [school.row(r, changes={"Q4": text}) for r, text in written.items()])
    page = client.get(f"{PAPER}/review")
    assert len(fields(page)) == 2
    for text in ("Why is the table centred first?", "spread about the mean", "2 students"):
        assert text in words(page)
    client.post(f"{PAPER}/review", data={box(page, "02"): "1"})
    assert school.totals() == {"01": 11, "02": 11, "03": 10}


def test_a_mark_whose_answer_has_changed_is_shown_and_can_be_cleared(client, school):
    for text in ("Spread.", "No idea."):
        upload(client, school, [school.row("1", changes={"Q4": text})])
        page = client.get(f"{PAPER}/review")
        [(name, value)] = fields(page).items()
        client.post(f"{PAPER}/review", data={name: "" if value else "2"})
    assert value == "2?"
    assert school.totals() == {"01": 10}


def test_an_unknown_roll_is_assigned_and_stays_so_in_a_later_export(client, school):
    rows = [school.row("1"), school.row("2", changes={"Roll": "99"}), school.row("3")]
    upload(client, school, rows)
    row = fields(client.get(f"{PAPER}/review"))["row"]
    assert client.post(f"{PAPER}/assign", data={"row": row, "roll": "77"}).status_code == 400
    client.post(f"{PAPER}/assign", data={"row": row, "roll": "02"})
    upload(client, school, [*rows, school.row("10")])
    assert school.totals() == {"01": 10, "02": 10, "03": 10, "10": 10}


def test_an_absentees_script_can_be_marked(client, school):
    upload(client, school, [school.row("1")])
    page = client.get(f"{PAPER}/review?roll=10")
    client.post(f"{PAPER}/review?roll=10", data={box(page, "Q2(a)"): "1½"})
    assert school.totals() == {"01": 10, "10": 1.5}


def test_any_import_can_be_undone_and_brought_back(client, school):
    upload(client, school, [school.row("1")])
    page = upload(client, school, [school.row("2")])
    assert "02 बाला: 10" in words(page)
    first = re.findall(r'name="entry" value="(\w+)"', page.text)[-1]
    for _ in range(2):  # as with a reload
        page = client.post(f"{PAPER}/undo", data={"entry": first})
    assert school.totals() == {"02": 10}
    client.post(f"{PAPER}/undo", data={"entry": fields(page)["entry"]})
    assert school.totals() == {"01": 10, "02": 10}


def test_a_refusal_offers_a_button_and_names_no_flag(client, school):
    page = upload(client, school, [{"Roll": "1", "Q1": 1, "Q2(a)": 2, "Q2(b)": 0.5}])
    assert (page.status_code, school.results.exists()) == (400, False)
    assert "look like marks" in page.text
    assert "--" not in words(page)
    client.post(f"{PAPER}/confirm", data={"upload": fields(page)["upload"], "as_marks": ""})
    assert school.totals() == {"01": 3.5}


def test_a_page_left_open_from_a_trial_cannot_mark_a_student(client, school):
    school.mark(school.sheet("key.xlsx"))
    for tab in ("", "/responses", "/review", "/report"):
        assert "TRIAL" in client.get(PAPER + tab).text
    old_page = client.get(f"{PAPER}/review?roll=01")
    upload(client, school, [school.row("1")])
    client.post(f"{PAPER}/review", data={box(old_page, "Q1"): "0"})
    assert school.totals() == {"01": 10}


def test_the_grid_takes_questions_and_totals_and_students_with_no_roster(client, tmp_path):
    school = School(tmp_path / "quiz", quiz((), 2))
    client.post(f"{PAPER}/students", data={"roll": "7", "name": MARKUP, "set": "B"})
    page = client.get(f"{PAPER}/marks?by=question")
    assert MARKUP in words(page)
    client.post(f"{PAPER}/marks", data={box(page, "Q2"): "6", box(page, "Q1"): "1"})
    assert school.totals() == {"7": 7}
    total = box(client.get(f"{PAPER}/marks?by=total"), "Total")
    assert client.post(f"{PAPER}/marks", data={total: "13"}).status_code == 400
    client.post(f"{PAPER}/marks", data={total: "11"})
    assert "11 / 12" in words(client.get(f"{PAPER}/report"))


def test_a_retry_says_who_is_left_out_and_is_not_made_twice(client, site, school, tmp_path):
    site.banks = [QUIZ]
    upload(client, school, [school.row("01"), school.row("02", changes={"Q1": "", "Q2(c)": ""})])
    for _ in range(2):
        page = client.post(f"{PAPER}/retry", data={"most_marks": "4"}, follow_redirects=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quiz", "quiz-retry"]
    assert "wait for review: 01 Asha Rao" in words(page)
    assert "4-mark paper: 02" in words(page)


def test_the_progress_page(client, school):
    upload(client, school, [school.row("1")])
    page = client.get("/teacher/progress?paper=quiz")
    assert "01 Asha Rao 10/12" in words(page)
    assert client.get("/teacher/progress/progress.pdf?paper=quiz").data.startswith(b"%PDF")
    assert client.get("/teacher/progress?paper=../quiz").status_code == 404
