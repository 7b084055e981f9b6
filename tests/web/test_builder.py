import json
import re
from html import unescape

import pytest
from werkzeug.datastructures import MultiDict

from eigenpaper.classroom.making import Order, draw
from eigenpaper.paper import read_paper
from eigenpaper.templates import html
from tests.school import QUIZ
from tests.web.pages import MARKUP, bare, fields, words


class Teacher:
    """Presses the builder's buttons, and sends back what the page holds."""

    def __init__(self, client, place, **settings):
        self.client, self.place = client, place
        self.settings = {"formats": "txt", "language": "en", "sets": "2", **settings}
        self.page = client.post("/teacher/new", data={**self.settings, "seed": "7"})

    def press(self, **typed):
        form = MultiDict({**self.settings, **typed})
        for name in ("seed", "screens"):
            form.setdefault(name, fields(self.page)[name])
        self.page = self.client.post("/teacher/new", data=form)
        return self.page

    @property
    def outline(self):
        return json.loads(fields(self.page)["screens"])[-1]["outline"]

    @property
    def ids(self):
        return [pick["id"] for place in self.outline for pick in place["picks"]]

    @property
    def questions(self):
        """The words of each, without its number."""
        shown = re.findall(r'<div class="built".*?>(.*?)<div class="tools"', self.page.text, re.S)
        return [bare(markup).partition(". ")[2] for markup in shown]

    def make(self):
        return read_paper(self.place / self.press(make="").location.rpartition("/")[2])


@pytest.fixture
def teacher(client, tmp_path):
    return Teacher(client, tmp_path, blueprint="unit-test")


@pytest.fixture
def quiz(client, site, tmp_path):
    site.banks = [QUIZ]
    return Teacher(client, tmp_path, blueprint="quiz.toml")


def changed(before, after):
    return [i for i, pair in enumerate(zip(before, after, strict=True)) if len(set(pair)) > 1]


def test_a_swap_changes_one_question_and_never_goes_back(teacher):
    before, seen = teacher.questions, {teacher.ids[1]}
    for _ in range(3):
        teacher.press(edit="swap 2A")
        assert changed(before, teacher.questions) == [1]
        seen.add(teacher.ids[1])
    assert len(seen) == 4
    assert len(set(teacher.ids)) == len(teacher.ids)
    assert re.search(
        r"25 marks · 12 questions · about 38 minutes, of 40 allowed · 2 pages", words(teacher.page)
    )


def test_new_numbers_keep_the_question_and_its_story(quiz):
    before, outline = quiz.questions, quiz.outline
    quiz.press(edit="redraw 2A")
    assert changed(before, quiz.questions) == [1]
    assert (
        quiz.outline[1]["picks"][0]["numbers"]["story"]
        == outline[1]["picks"][0]["numbers"]["story"]
    )


def test_moving_and_removing_leave_every_number_alone(teacher):
    first, second, third, *rest = teacher.questions
    teacher.press(edit="down 1A")
    assert teacher.questions == [second, first, third, *rest]
    teacher.press(edit="remove 1A")
    assert teacher.questions == [first, third, *rest]
    teacher.press(edit="down 5A")
    assert teacher.questions == [first, third, *rest]
    assert [place["section"] for place in teacher.outline[3:6]] == ["A", "B", "B"]


def test_what_is_made_is_what_is_on_screen(teacher):
    for edit in ("swap 1A", "up 3A", "remove 4A", "add pca-from-table", "redraw 12A"):
        assert teacher.press(edit=edit).status_code == 200
    ids, shown = teacher.ids, teacher.questions
    # A sentence that several questions share is printed once, in the instructions.
    instructions = bare(teacher.page.text.partition('<div class="built"')[0])
    paper = teacher.make()
    assert [[q.id for q in set_.questions] for set_ in paper.sets] == [ids, ids]
    for question, text in zip(paper.sets[0].questions, shown, strict=True):
        for block in question.text.get("en", ()):
            assert bare(html.blocks((block,))) in f"{instructions} {text}"
        for part in question.parts:
            options = zip("ABCD", part.options, strict=False)
            assert " ".join(f"({x}) {bare(html.spans(o.text['en']))}" for x, o in options) in text


@pytest.mark.parametrize("change", [{"level": "hard"}, {"divisor": "n-1"}, {"topics": "pca"}])
def test_a_changed_setting_is_shown_before_anything_is_made(client, tmp_path, change):
    teacher = Teacher(client, tmp_path, blueprint="homework")
    teacher.press(edit="swap 1A")
    built = teacher.questions
    assert "Nothing is made or saved yet" in teacher.press(make="", **change).text
    assert list(tmp_path.iterdir()) == []
    teacher.press(undo="", **change)
    assert teacher.questions == built
    assert teacher.make().sets


def test_marks_change_and_last_parts_can_go(quiz):
    quiz.press(**{"marks-2A": ["3", "1.5", "0", ""], "marks-3A": "4", "marks-4A": "3"})
    assert "12½ marks" in words(quiz.page)
    for set_ in quiz.make().sets:
        assert {part.label: part.marks for _, part in set_.parts()} == {
            "Q1": 1, "Q2(a)": 3, "Q2(b)": 1.5, "Q3A": 4, "Q3B": 4, "Q4": 3
        }  # fmt: skip
        assert [line.marks for line in set_.questions[-1].parts[0].rubric] == [3]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"marks-2A": ["0", "2", "2", "1"]}, "only the last parts"),
        ({"marks-1A": "1.3"}, "whole or half marks"),
        ({"marks-1A": "-1"}, "whole or half marks"),
        ({"marks-1A": "nan"}, "whole or half marks"),
        ({"marks-1A": "two"}, "whole or half marks"),
        ({"edit": "swap 9A"}, "no such question"),
        ({"edit": "add nothing"}, "has no question"),
        ({"save": "", "save_as": " ../ "}, "needs a name"),
    ],
)
def test_a_slip_is_explained_and_loses_nothing(quiz, typed, message):
    before = quiz.questions
    assert message in unescape(quiz.press(**typed).text)
    assert quiz.page.status_code == 400
    assert quiz.questions == before


def test_the_last_question_stays(quiz):
    for _ in range(5):
        quiz.press(edit="remove 1A")
    assert "A paper needs a question" in quiz.page.text
    assert quiz.ids == ["quiz-why"]


def test_a_reload_repeats_nothing(teacher):
    page = teacher.page
    once = teacher.press(edit="swap 1A").text
    teacher.page = page
    assert teacher.press(edit="swap 1A").text == once


def test_the_bank_is_searched_and_previewed(quiz):
    page = quiz.press(find="0", query="Characteristic MCQ")
    assert 'value="add characteristic-equation"' in page.text
    assert "add pca-from-table" not in page.text
    assert "(D)" in words(page).rpartition("Search")[2]
    assert "More questions" in quiz.press(find="0", query="").text
    assert "<script>alert" not in quiz.press(find="0", query=MARKUP).text
    assert "No question has" in quiz.page.text


def test_solutions_are_shown_on_request(quiz):
    assert "Variance is spread" not in quiz.page.text
    assert "Variance is spread" in quiz.press(solved="on").text


def test_an_earlier_paper_is_avoided(teacher):
    first = teacher.ids
    name = teacher.press(make="").location.rpartition("/")[2]
    second = Teacher(teacher.client, teacher.place, blueprint="unit-test", avoid=name)
    assert set(first).isdisjoint(second.ids)


def test_a_saved_blueprint_sets_the_same_questions_for_the_same_marks(quiz, tmp_path):
    for id in ("why-centre", "order-of-steps", "why-centre"):  # these would give each other away
        quiz.press(edit=f"add {id}")
    quiz.press(**{"marks-3A": ["3", "0", "0", "0"]})
    for _ in range(2):
        quiz.press(save="", save_as="October test")
    saved = tmp_path / "blueprints" / "October-test.toml"
    assert sorted(p.name for p in saved.parent.iterdir()) == ["October-test-2.toml", saved.name]
    assert 'value="October-test.toml"' in quiz.page.text

    def pattern(paper):
        return [(q.id, p.label, p.marks) for q, p in paper.sets[0].parts()]

    made = pattern(quiz.make())
    assert ("quiz-table", "Q3", 3) in made
    for seed in range(3):
        assert pattern(draw(Order(blueprint=str(saved), seed=seed))) == made
