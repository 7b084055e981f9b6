import pytest

from eigenpaper.question_bank import load_bank
from tests.web.pages import MARKUP, words

ADDRESS = "/teacher/questions"
SUM = {"kind": "numerical", "text": r"Find $\sum_{i=1}^{5} i^2$.", "number": "55", "marks": "2"}
CHOICE = {"text": "Which are even?", "options": ["2", "3", "", "4"], "topic": "numbers"}


def own(site):
    bank = load_bank(site.all_banks)
    return [bank.questions[id] for id in sorted(bank.own)]


def test_a_preview_shows_the_formula_and_the_answer_and_saves_nothing(client, site):
    page = client.post(ADDRESS, data={**SUM, "low": "54.5", "high": "55.5"})
    assert "<msubsup>" in page.text
    assert "accept" in words(page)
    assert not site.own_questions.exists()


@pytest.mark.parametrize(
    "boxes",
    [
        SUM,
        {**SUM, "number": "1/3", "low": "0.33", "high": "1/3"},
        {**CHOICE, "kind": "mcq", "right": "1"},
        {**CHOICE, "kind": "multiple", "right": ["0", "3"]},
        {"kind": "written", "text": "Why?\r\n\r\nSay.", "answer": 'It is "so".'},
    ],
)
def test_a_question_is_saved_once_and_can_be_opened_again(client, site, boxes):
    for _ in range(2):
        assert client.post(ADDRESS, data={**boxes, "save": ""}).status_code == 303
    (entry,) = own(site)
    assert entry.kind == boxes["kind"]
    assert client.get(ADDRESS, query_string={"edit": entry.id}).status_code == 200


def test_a_saved_question_is_offered_in_a_new_paper(client):
    client.post(ADDRESS, data={**CHOICE, "kind": "mcq", "right": "1", "save": ""})
    paper = {"blueprint": "homework", "formats": "txt", "language": "en"}
    assert "Which are even?" in client.post("/teacher/new", data=paper).text


def test_changing_replaces_and_removing_keeps_the_file(client, site):
    client.post(ADDRESS, data={**SUM, "save": ""})
    id = own(site)[0].id
    client.post(ADDRESS, query_string={"edit": id}, data={**SUM, "number": "56", "save": ""})
    assert [entry.parts[0].right for entry in own(site)] == ["56"]
    for _ in range(2):
        client.post(f"{ADDRESS}/remove", data={"id": id})
    assert own(site) == []
    assert len(list((site.own_questions / "removed").iterdir())) == 1


@pytest.mark.parametrize(
    ("boxes", "problem"),
    [
        ({**SUM, "text": ""}, "question is empty"),
        ({**SUM, "text": r"$\frac{1}{2$"}, "lacks a closing }"),
        ({**SUM, "text": "{{ covariance }}"}, "Double braces"),
        ({**SUM, "number": "about fifty"}, "needs one number"),
        ({**SUM, "low": "54"}, "Each end of the range"),
        ({**SUM, "low": "1", "high": "2"}, "outside the range"),
        ({**SUM, "marks": "0.3"}, "whole or half marks"),
        ({**CHOICE, "kind": "mcq"}, "Tick the box"),
        ({**CHOICE, "kind": "mcq", "right": ["0", "3"]}, "choose Multiple select"),
        ({**CHOICE, "kind": "mcq", "right": "0", "options": ["$2$", "2"]}, "read the same"),
        ({"kind": "written", "text": MARKUP}, "model answer"),
    ],
)
def test_a_slip_is_explained_and_nothing_is_saved(client, site, boxes, problem):
    page = client.post(ADDRESS, data={**boxes, "save": ""})
    assert page.status_code == 400
    assert problem in words(page)
    assert MARKUP not in page.text
    assert own(site) == []
