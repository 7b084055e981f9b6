import json
import re

import pytest

from eigenpaper.classroom.making import Order, make
from eigenpaper.paper import key_of, key_text
from eigenpaper.practice.course import LEVELS, TOPICS, Course
from eigenpaper.question_bank import load_bank
from eigenpaper.templates import html
from eigenpaper.wording.words import Words
from tests.web.pages import MARKUP, PRACTICE, PRACTICE_QUESTION, fields, press, words

OWN = "/own?given=matrix&rows=5+4%0A4+5&view="


def test_every_topic_of_the_bank_is_offered(client):
    offered = re.findall(r'name="topic" value="(.*?)"', client.get("/").text)
    assert sorted(offered) == sorted(["all", *load_bank().topics])


def test_each_start_gets_a_course_of_its_own(client):
    assert client.get("/practice").location != client.get("/practice").location


@pytest.mark.parametrize("topic", TOPICS)
def test_an_answer_arrives_only_when_asked_for(client, topic):
    for level in LEVELS:
        question = Course(5, (topic,), level).question(load_bank(), 1)
        page = client.get(f"/practice?topic={topic}&level={level}&seed=5")
        for part in question.parts:
            answer = Words().say("sheets.solution.answer", answer=part.key["en"])
            given = part.explanation["en"][0].spans if part.written else answer
            assert html.spans(given) not in page.text
            values = re.findall(r'name="answer [^"]*" value="(.*?)"', page.text)
            assert all(re.fullmatch(r"(\([A-F]\))?", value) for value in values)
            assert json.loads(fields(page)["progress"]).keys() <= {"shown"}
            page = press(client, page, "show", part.label)
            assert html.spans(given) in page.text
        assert "Next question" in page.text


def test_the_echo_is_the_same_for_right_and_wrong(client):
    part = PRACTICE_QUESTION.parts[0]
    for text in (key_text(part), "[1, 2; 2, 1]"):
        echo = client.post(PRACTICE, data={"echo": part.label, "text": text}).json
        assert echo == {"read_as": f"Read as: {text}", "problem": ""}


def test_own_problem_is_checked_and_worked(client):
    page = client.get(OWN + "check")
    assert "9" not in words(page)
    assert "Correct" in words(press(client, page, "check", "eigenvalues", "1, 9"))
    assert "Not yet · Left out bc" in words(press(client, page, "check", "eigenvalues", "5, 5"))
    assert "90 %" in words(client.get(OWN + "working"))


@pytest.mark.parametrize("rows", ["", "5", "1 2\n3 4", "1 2\n" * 600, "iris", "{file}"])
def test_own_numbers_are_never_a_file_and_bad_ones_are_kept_to_mend(client, tmp_path, rows):
    (tmp_path / "m.csv").write_text("5,4\n4,5\n", encoding="utf-8")
    rows = rows.format(file=tmp_path / "m.csv")
    page = client.get("/own", query_string={"given": "matrix", "rows": rows, "view": "working"})
    assert page.status_code == 400
    assert "could not be used" in page.text
    assert f">{rows}</textarea>" in page.text


def test_typed_markup_stays_text(client, site, school):
    site.share(school.folder, solutions=True)
    table = {"rows": f"{MARKUP[2:]},y\n1,2\n3,5\n4,4"}
    for page in (
        press(client, client.get("/sheet/A/2"), "check", "Q2(a)", MARKUP),
        client.get("/sheet", query_string={"which": MARKUP}),
        client.get("/own", query_string={**table, "view": "check"}),
        client.get("/own", query_string={**table, "view": "working"}),
        client.get("/own", query_string={"rows": f"1 2\n{MARKUP} 3", "view": "check"}),
    ):
        assert "&lt;script&gt;" in page.text
        assert "<script>" not in page.text
        assert "<b>x" not in page.text


def test_a_sheet_opens_by_roll_or_set_and_names_nobody(client, site, school):
    site.share(school.folder)
    for which in ("2", "Roll no. 02", "set b"):
        page = client.get("/sheet", query_string={"which": which}, follow_redirects=True)
        assert page.request.path == "/sheet/B/2"  # the first question is an MCQ
        assert "बाला" not in page.text
    assert client.get("/sheet?which=99").status_code == 404


def test_hidden_solutions_cannot_be_asked_for(client, site, school):
    site.share(school.folder)
    page = client.get("/sheet/A/2")
    forged = '{"hints": {"Q2(a)": 3}, "shown": ["Q2(a)"]}'
    for form in ({"show": "Q2(a)"}, {"hint": "Q2(a)"}, {"progress": forged}):
        assert words(client.post("/sheet/A/2", data=form)) == words(page)
    right = key_of(school.paper.sets[0])["Q2(a)"]
    assert "Correct" in words(press(client, page, "check", "Q2(a)", right))
    assert {client.get(OWN + view).status_code for view in ("", "check", "working")} == {403}
    site.share(school.folder, solutions=True)
    assert "Answer:" in words(press(client, page, "show", "Q2(a)"))
    assert client.get(OWN + "working").status_code == 200


def test_a_language_is_remembered_and_leaves_no_english(client, site, school):
    site.share(school.folder, solutions=True)
    assert '<html lang="hi">' in client.get("/?lang=hi").text
    practice = client.get(PRACTICE)
    for page in (
        *map(client.get, ["/", "/own", OWN + "check", "/own?view=check", "/nowhere"]),
        press(client, practice, "check", "Q1(a)", "1, 2"),
        press(client, practice, "hint", "Q1(a)"),
        press(client, practice, "show", "Q1(a)"),
    ):
        latin = set(re.findall("[A-Za-z]{4,}", words(page)))
        assert latin <= {"eigenpaper", "English", "Quiz"}


def test_both_languages_show_each_sentence_twice(client, site):
    site.lang = "both"
    page = press(client, client.get(PRACTICE), "check", "Q1(a)", "1, 2")
    for lang in ("en", "hi"):
        assert Words(lang).text("practice.status.wrong") in words(page)
        assert Words(lang).text("practice.check") in words(page)


@pytest.mark.parametrize(
    ("address", "form", "status"),
    [
        ("/practice?topic=cooking&seed=1", None, 400),
        ("/practice?divisor=2&seed=1", None, 400),
        ("/practice?number=0&seed=1", None, 400),
        (PRACTICE, {"progress": "["}, 400),
        (PRACTICE, {"progress": '{"hints": {"Q1(a)": -1}}'}, 400),
        (PRACTICE, {"echo": "Q9"}, 400),
        (PRACTICE, {"answer Q1(a)": "1" * 300_000}, 413),
        ("/sheet/A/1", None, 404),
        ("/", {}, 405),
    ],
)
def test_a_bad_request_gets_a_sentence(client, address, form, status):
    page = client.get(address) if form is None else client.post(address, data=form)
    assert page.status_code == status
    assert "Go back" in page.text


def test_a_verdict_goes_when_its_answer_changes_and_the_working_keeps_the_new_one(client):
    right = key_text(PRACTICE_QUESTION.parts[0])
    wrong = press(client, client.get(PRACTICE), "check", "Q1(a)", "[1, 2; 2, 1]")
    assert "Not yet" in words(wrong)
    hinted = press(client, wrong, "hint", "Q1(a)", right)
    assert "Not yet" not in words(hinted)
    assert fields(hinted)["answer Q1(a)"] == right
    shown = press(client, hinted, "show", "Q1(a)", right)
    assert f'<p class="given">{right}</p>' in shown.text
    assert "Correct" in words(shown)


def test_a_wrong_answer_links_to_its_section_of_the_lesson(client):
    page = press(client, client.get(OWN + "check"), "check", "eigenvalues", "5, 5")
    assert "See section 4 of the lesson" in words(page)
    address = re.search(r'href="(/lesson/[^"]*)"', page.text)[1]
    assert "<h1>4. The example, worked through</h1>" in client.get(address).text


def test_check_with_nothing_given_asks_for_an_answer(client, site, school):
    site.share(school.folder, solutions=True)
    chosen = press(client, client.get("/sheet/A/1"), "check", "Q1")
    assert 'role="alert">Choose one option.' in chosen.text
    typed = press(client, client.get("/sheet/A/2"), "check", "Q2(a)", " ")
    assert 'role="alert">Type an answer first.' in typed.text


def test_a_sheets_answers_and_drafts_are_kept_for_their_own_student(app, client, site, school):
    site.share(school.folder)
    right = key_of(school.paper.sets[0])["Q2(a)"]
    page = press(
        client, client.get("/sheet?which=1", follow_redirects=True), "check", "Q2(a)", right
    )
    leaving = {"progress": fields(page)["progress"], "answer Q2(b)": "4, 7", "go": "3"}
    assert (
        client.post("/sheet/A/2", data=leaving, follow_redirects=True).request.path == "/sheet/A/3"
    )
    back = client.get("/sheet/A/2")
    assert "Correct" in words(back)
    assert (fields(back)["answer Q2(a)"], fields(back)["answer Q2(b)"]) == (right, "4, 7")
    assert "Correct" not in words(app.test_client().get("/sheet/A/2"))
    assert "Correct" not in words(client.get("/sheet?which=A", follow_redirects=True))


@pytest.mark.parametrize(
    ("first", "second", "is_kept"),
    [("A", "A", False), ("1", "A", False), ("A", "1", False), ("1", "Roll no. 01", True)],
)
def test_only_the_same_roll_finds_earlier_answers_at_a_shared_computer(
    client, site, school, first, second, is_kept
):
    site.share(school.folder)
    page = client.get(f"/sheet?which={first}", follow_redirects=True)
    press(client, page, "check", "Q2(a)", "[1, 2; 2, 1]")
    again = client.get(f"/sheet?which={second}", follow_redirects=True)
    assert fields(again)["answer Q2(a)"] == ("[1, 2; 2, 1]" if is_kept else "")


def test_closing_a_sheet_forgets_its_answers_but_gives_no_more_tries(client, site, school):
    site.share(school.folder)
    press(
        client,
        client.get("/sheet?which=1", follow_redirects=True),
        "check",
        "Q2(a)",
        "[1, 2; 2, 1]",
    )
    client.post("/sheet/leave")
    again = client.get("/sheet?which=1", follow_redirects=True)
    assert fields(again)["answer Q2(a)"] == ""
    assert "Checks left: 2" in again.text


def test_the_next_student_with_the_same_book_problem_starts_afresh(client, site, school):
    site.share(school.folder, solutions=True)
    press(client, client.get("/sheet/A/2"), "check", "Q2(a)", "[1, 2; 2, 1]")
    press(client, client.get(OWN + "check"), "check", "eigenvalues", "9, 1")
    client.get(OWN)  # changing the numbers is still the same student
    assert fields(client.get(OWN + "check"))["answer eigenvalues"] == "9, 1"
    client.get("/own")
    assert fields(client.get(OWN + "check"))["answer eigenvalues"] == ""
    assert fields(client.get("/sheet/A/2"))["answer Q2(a)"] == "[1, 2; 2, 1]"


def test_only_the_part_in_hand_is_checked_and_its_tries_are_shown(client, site, school):
    site.share(school.folder)
    form = {"check": "Q2(a)", "answer Q2(a)": "[1, 2; 2, 1]", "answer Q2(b)": "4, 7"}
    page = client.post("/sheet/A/2", data=form)
    assert re.findall(r"Checks left: (\d)", page.text)[:2] == ["2", "3"]
    assert page.text.count('role="status"') == 1
    assert fields(page)["answer Q2(b)"] == "4, 7"


def test_an_own_problems_answers_are_there_after_its_working(client):
    leaving = {"answer eigenvalues": "9, 1", "go": "?given=matrix&rows=5+4%0A4+5&view=working"}
    assert "90 %" in words(client.post(OWN + "check", data=leaving, follow_redirects=True))
    assert fields(client.get(OWN + "check"))["answer eigenvalues"] == "9, 1"
    assert client.post(OWN + "check", data={"go": "//example.invalid"}).status_code == 200


def test_a_matrix_with_surds_is_solved(client):
    own = "/own?given=matrix&rows=2+√2;+√2+3&view="
    assert "80 %" in words(client.get(own + "working"))
    assert "Correct" in words(
        press(client, client.get(own + "check"), "check", "eigenvalues", "4, 1")
    )


def test_why_numbers_cannot_be_used_is_said_in_hindi_too(client):
    query = {"rows": "1 5\n2 5\n4 5", "scale": "on", "view": "working", "lang": "hi"}
    reason = Words("hi").text("practice.own.reasons.constant", column=2, value=5)
    assert reason in words(client.get("/own", query_string=query))


def test_the_question_in_hand_stays_when_the_teacher_turns_solutions_on(client, site, tmp_path):
    make(Order(blueprint="worksheet", seed=1, formats=["txt"]), tmp_path / "sheet")
    address = "/practice?seed=3"
    site.share(tmp_path / "sheet")
    before = client.get(address)
    site.share(tmp_path / "sheet", solutions=True)
    assert fields(client.get(address))["id"] != fields(before)["id"]
    assert words(client.post(address, data=fields(before) | {"answer Q1": ""})) == words(before)

    site.share(tmp_path / "sheet")
    printed = site.self_check.paper.sets[0].questions[0].id
    assert client.post(address, data={"id": printed, "show": "Q1"}).status_code == 403


def test_an_old_address_does_not_undo_the_choice_of_language(client):
    client.get("/?lang=en")
    switched = client.get("/?lang=en&switch=hi", follow_redirects=True)
    assert switched.request.full_path == "/?"
    client.get("/?lang=en")
    assert '<html lang="hi">' in client.get("/").text
