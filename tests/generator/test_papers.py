import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache

import numpy as np
import pytest

from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draft_paper, draw_question
from eigenpaper.notation.blocks import Paragraph, as_text
from eigenpaper.paper import Set
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.question_bank import blueprint_names, load_bank, load_blueprint

BANK = load_bank()


@cache
def paper(name, sets=1, seed=1, **settings):
    return draft_paper(
        BANK, load_blueprint(name), list(map(str, range(sets))), seed, **settings
    ).paper()


def marks(question):
    return Set(name="", questions=(question,)).marks


def matrix(question):
    return str(Chain.of(question.givens, FLOATING)["covariance"].round().tolist())


def prose(question):
    blocks = question.text.get("en", ())
    return " ".join(as_text(block.spans) for block in blocks if isinstance(block, Paragraph))


def own_bank(tmp_path, text):
    (tmp_path / "mine.toml").write_text(f'[[question]]\nid = "mine"\n{text}', encoding="utf-8")
    return load_bank([tmp_path])


@pytest.mark.parametrize("seed", range(4))
def test_board_has_the_cbse_pattern_and_no_giveaways(seed):
    (only,) = paper("board", seed=seed).sets
    firsts = [q for q in only.questions if q.alternative != "B"]
    assert [q.number for q in firsts] == list(range(1, 39))
    assert [(q.section, marks(q)) for q in firsts] == [
        *[("A", 1)] * 20, *[("B", 2)] * 5, *[("C", 3)] * 6, *[("D", 5)] * 4, *[("E", 4)] * 3
    ]  # fmt: skip
    assert [q.kind for q in firsts[:20]] == ["mcq"] * 18 + ["assertion"] * 2
    assert Counter(q.section for q in firsts if q.alternative) == {"B": 2, "C": 3, "D": 2}
    assert [[(p.label[3:], p.marks) for p in q.parts] for q in firsts[35:]] == [
        *[[("(a)", 1), ("(b)", 1), ("(c)A", 2), ("(c)B", 2)]] * 2,
        [("(a)", 2), ("(b)", 2)],
    ]
    assert firsts[18].parts[0].key != firsts[19].parts[0].key
    entries = [BANK.entry(q.id) for q in only.questions]
    assert len({entry.id for entry in entries}) == len(entries)
    assert max(Counter(tag for entry in entries for tag in entry.clashes).values()) == 1
    assert 36 <= sum(marks(q) for q in firsts if BANK.entry(q.id).applied) <= 50


def test_board_differs_between_seeds():
    ids = [{q.id for q in paper("board", seed=seed).sets[0].questions} for seed in range(2)]
    assert len(ids[0] - ids[1]) >= 15


def test_sets_share_questions_and_labels_but_no_matrix():
    sets = paper("board", sets=3).sets
    outlines = [[(q.id, q.level, p.label, p.marks) for q, p in s.parts()] for s in sets]
    assert outlines[0] == outlines[1] == outlines[2]
    drawn = [
        [matrix(q) for q in s.questions if q.givens.keys() & {"data", "covariance"}] for s in sets
    ]
    assert all(len(set(in_a_set)) == len(in_a_set) for in_a_set in drawn)
    assert all(len(set(in_a_question)) == 3 for in_a_question in zip(*drawn, strict=True))


def test_no_two_questions_of_a_set_have_the_same_eigenvalues():
    for set_ in paper("drill", sets=60).sets:
        spectra = {tuple(q.chain(FLOATING)["eigenvalues"].round(6)) for q in set_.questions}
        assert len(spectra) == 10


def test_right_letters_are_spread_evenly():
    for set_ in paper("board", sets=3).sets:
        mcqs = [q.parts[0] for q in set_.questions if q.kind == "mcq"]
        letters = Counter([option.right for option in p.options].index(True) for p in mcqs)
        assert sorted(letters.values()) == [4, 4, 5, 5]


def test_sixty_drills_share_no_matrix_and_keep_to_their_stories():
    sets = paper("drill", sets=60).sets
    ranges = {
        tuple(c.name for c in s.columns): [c.range for c in s.columns]
        for s in BANK.stories.values()
    }
    for column in zip(*(s.questions for s in sets), strict=True):
        assert len(set(map(matrix, column))) == 60
        tables = np.array([q.givens["data"] for q in column])  # so all have one shape
        low, high = np.transpose(ranges[column[0].variables["en"]])
        assert ((low <= tables) & (tables <= high)).all()
    assert [p.ask for p in sets[0].questions[9].parts] == [
        "means", "covariance", "charpoly", "eigenvalues", "pc1", "scores", "explained"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "total"),
    [("homework", 10), ("prerequisites", 20), ("unit-test", 25), ("university", 50), ("board", 80)],
)
@pytest.mark.parametrize("level", [None, "easy", "hard"])
def test_totals(name, total, level):
    assert paper(name, level=level).sets[0].marks == total


@pytest.mark.parametrize("name", blueprint_names())
def test_every_table_prints_the_divisor_that_was_asked_for(name):
    questions = paper(name, divisor="n-1").sets[0].questions
    for question in (q for q in questions if "data" in q.givens and q.parts[0].ask):
        assert question.givens["divide_by"] == "n-1"
        chain = question.chain(FLOATING)
        if any("divisor" in chain.route(part.ask) for part in question.parts if part.ask):
            assert "divide by n − 1" in prose(question)


@pytest.mark.parametrize("topic", BANK.topics)
def test_a_topic_keeps_the_total(topic):
    for name in ("homework", "worksheet", "drill"):
        (only,) = paper(name, topics=(topic.upper(),)).sets
        assert {q.topic for q in only.questions} == {topic}
    assert paper("homework", topics=(topic.upper(),)).sets[0].marks == 10
    assert len(only.questions) == 10


@pytest.mark.parametrize("seed", range(5))
def test_the_worksheet_climbs_through_the_method(seed):
    (only,) = paper("worksheet", seed=seed).sets
    assert [q.parts[-1].ask for q in only.questions[1:6]] == [
        "covariance", "eigenvalues", "pc1", "scores", "k_by_threshold"
    ]  # fmt: skip
    assert (only.questions[-1].id, only.marks) == ("pca-from-table", 25)


@pytest.mark.parametrize(
    ("name", "most"), [("worksheet", 0), ("homework", 0), ("unit-test", 1), ("board", 4)]
)
def test_little_is_left_to_mark_by_hand(name, most):
    for seed in range(4):
        assert sum(part.written for _, part in paper(name, seed=seed).sets[0].parts()) <= most


def test_a_topic_is_graded_and_fills_no_section_on_another():
    worth = [marks(q) for q in paper("worksheet", topics=("eigenvalues",)).sets[0].questions]
    assert worth == sorted(worth)
    assert [s.name for s in paper("prerequisites", topics=("matrices",)).sections] == ["B"]
    with pytest.raises(UserError, match="covers only statistics, matrices"):
        paper("prerequisites", topics=("scaling",))


@pytest.mark.parametrize("id", ["scatter-and-pc1", "singular-entry", "is-one-number-enough"])
def test_sixty_easy_sets_share_no_matrix(id, tmp_path):
    path = tmp_path / "one.toml"
    path.write_text(f'title = "T"\n[[section]]\nquestions = [{{ ids = ["{id}"] }}]')
    assert len({matrix(s.questions[0]) for s in paper(path, sets=60, level="easy").sets}) == 60


def test_what_cannot_be_filled_is_refused(tmp_path):
    with pytest.raises(UserError, match="too few questions on matrices to fill board"):
        paper("board", topics=("matrices",))
    with pytest.raises(UserError, match='write "eigenvalues"'):
        paper("worksheet", topics=("eigenvalue",))
    path = tmp_path / "long.toml"
    path.write_text('title = "T"\n[[section]]\nquestions = [{ count = 50, kinds = ["case"] }]')
    with pytest.raises(UserError, match=r"long\.toml: too few .*lower its `count`"):
        paper(path)


def test_a_seed_fixes_the_paper_whatever_the_hash_seed():
    program = (
        "import sys; from eigenpaper.question_bank import *;"
        "from eigenpaper.generator.papers import draft_paper;"
        "paper = draft_paper(load_bank(), load_blueprint('board'), ['0', '1', '2'], 1).paper();"
        "sys.stdout.buffer.write(paper.to_json())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert run.stdout == paper("board", sets=3).to_json()


def test_a_remembered_first_set_changes_nothing_and_follows_an_edited_file(tmp_path):
    def drawn(words):
        text = f'draw = {{ given = "matrix" }}\ntext = "{words} {{{{ covariance }}}}"'
        bank = own_bank(tmp_path, f'{text}\nparts = [{{ ask = "pc1", marks = 3 }}]')
        return draft_paper(bank, load_blueprint("homework"), "AB", 0).paper()

    assert drawn("Take") == drawn("Take")
    assert prose(drawn("Consider").sets[0].questions[2]).startswith("Consider")


def test_a_caught_mistake_always_shows():
    for seed in range(30):
        question = draw_question(BANK, "first-component", random.Random(seed))
        assert len(set(abs(question.chain(FLOATING)["pc1"]).round(6))) == 2


def test_printed_quantities_are_told_and_roots_recorded():
    question = draw_question(BANK, "case-mango-grading", random.Random(1))
    assert question.told == ("pc1",)
    ((radicand, root),) = question.roots.items()
    assert f"√{radicand} ≈ {root}" in as_text(question.parts[1].text["en"][0].spans)


def test_a_question_can_avoid_earlier_numbers():
    first = draw_question(BANK, "determinant-2", random.Random(1))
    assert matrix(draw_question(BANK, first.id, random.Random(1), unlike=[first])) != matrix(first)


def test_a_question_is_stored_only_in_the_languages_that_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr("eigenpaper.generator.papers.writing.languages", lambda: ("en", "xx"))
    part = 'parts = [{ text = { en = "Why?", xx = "Xy?" }, answer = "Because." }]'
    for text, languages in [('text = { en = "See.", xx = "Xe." }', 2), ('text = "See."', 1)]:
        question = draw_question(own_bank(tmp_path, f"{text}\n{part}"), "mine", random.Random(0))
        assert len(question.text) == len(question.parts[0].text) == languages
        assert list(question.parts[0].explanation) == ["en"]


def test_a_teachers_own_question_is_chosen_first(tmp_path):
    text = 'givens = { covariance = [[5, 4], [4, 5]] }\nparts = [{ ask = "pc1", marks = 3 }]'
    (only,) = draft_paper(own_bank(tmp_path, text), load_blueprint("homework"), ["A"], 0).sets()
    assert only.questions[2].id == "mine"
    assert as_text(only.questions[2].parts[0].key["en"]) == "(1/√2, 1/√2)"
