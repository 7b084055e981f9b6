import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draft_paper
from eigenpaper.generator.papers.choosing import choose
from eigenpaper.generator.papers.exercises import exercise_of
from eigenpaper.generator.papers.resharing import shared_out
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.question_bank import load_bank, load_blueprint

BANK = load_bank()


def chosen(name, seed=0, **wishes):
    return choose(BANK, load_blueprint(name), random.Random(seed), Wishes(**wishes))


def entries(outline):
    return [BANK.entry(pick.id) for place in outline for pick in place.picks]


def total(outline):
    return sum(place.picks[0].marks for place in outline)


@pytest.fixture
def pattern(tmp_path):
    def written(*slots):
        path = tmp_path / "mine.toml"
        path.write_text(f'title = "T"\n[[section]]\nquestions = [{", ".join(slots)}]')
        return path

    return written


@pytest.mark.parametrize("name", ["homework", "unit-test", "university", "board"])
def test_what_is_left_out_is_not_set_and_the_total_holds(name):
    usual = chosen(name)
    unwanted = entries(usual)[0].id
    outline = chosen(name, without=["Scaling", unwanted])
    assert not [e for e in entries(outline) if e.topic == "scaling" or e.id == unwanted]
    assert total(outline) == total(usual)


def test_a_misspelt_or_total_exclusion_is_refused():
    with pytest.raises(UserError, match=r'no topic or question "scalling"; write "scaling"'):
        chosen("homework", without=["scalling"])
    with pytest.raises(UserError, match="no questions on pca without pca"):
        chosen("worksheet", topics=["pca"], without=["pca"])


def test_earlier_questions_come_again_only_where_nothing_else_fits():
    first = {entry.id for entry in entries(chosen("unit-test"))}
    assert first.isdisjoint(entry.id for entry in entries(chosen("unit-test", avoid=first)))
    assert len(chosen("drill", avoid={"pca-from-table"})) == 10


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kinds", ["", 'kinds = ["short", "long"], '])
def test_marks_that_no_question_has_are_met(pattern, kinds, seed):
    path = pattern(*(f"{{ {kinds}marks = {marks} }}" for marks in (4, 4, 4, 8, 8, 12)))
    for set_ in draft_paper(BANK, load_blueprint(path), "AB", seed).sets():
        worth = [sum(p.marks for p in q.parts if p.alternative != "B") for q in set_.questions]
        assert worth == [4, 4, 4, 8, 8, 12]
        assert len({question.id for question in set_.questions}) == 6
        for _, part in set_.parts():
            assert not part.rubric or sum(line.marks for line in part.rubric) == part.marks


def test_leading_parts_are_chosen_before_marks_are_moved(pattern):
    whole = BANK.entry("pca-from-table").split
    (place,) = chosen(pattern(f'{{ ids = ["pca-from-table"], marks = {sum(whole[:3])} }}'))
    assert place.picks[0].split == whole[:3]


def test_a_slot_can_state_its_own_alternative(pattern):
    slot = '{ ids = ["first-component"], split = [4], or = { ids = ["why-centre"] } }'
    (place,) = chosen(pattern(slot))
    assert [(p.id, p.split) for p in place.picks] == [
        ("first-component", (4,)),
        ("why-centre", (4,)),
    ]


@given(st.integers(1, 60), st.lists(st.integers(1, 8), min_size=1, max_size=8))
def test_marks_are_shared_out_in_halves(halves, weights):
    shares = shared_out(halves / 2, weights)
    if halves < len(weights):
        assert shares is None
    else:
        assert sum(shares) == halves / 2
        assert all(share >= 0.5 and share % 0.5 == 0 for share in shares)
        assert shared_out(sum(weights), weights) == tuple(weights)


def test_a_refusal_says_what_the_bank_has(pattern):
    with pytest.raises(UserError, match=r"none like that\. On these topics it has .*\d mcq \(1 m"):
        chosen(pattern('{ topics = ["matrices"], marks = 40 }'))
    with pytest.raises(UserError, match=r'kinds = \["case"\] }\. The bank has \d+ like that'):
        chosen(pattern('{ count = 90, kinds = ["case"] }'))


@pytest.mark.parametrize("level", [None, "easy", "hard"])
def test_a_school_paper_has_no_singular_values(level):
    for seed in range(3):
        for entry in entries(chosen("board", seed, level=level)):
            assert "singular val" not in repr(entry).replace("_", " ").lower()


@pytest.mark.parametrize("name", ["unit-test", "board"])
def test_alternatives_take_about_the_same_work(name):
    pairs = [place for seed in range(6) for place in chosen(name, seed) if len(place.picks) == 2]
    assert pairs
    for place in pairs:
        first, second = map(exercise_of, entries([place]))
        assert first.is_as_hard_as(second), place


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("eigenvalues-of-3", "second-component"),
        ("eigenvalues-of-3", "trace-and-determinant"),
        ("second-component", "check-an-eigenvector"),
        ("share-from-matrix", "check-an-eigenvector"),
        ("dot-product-and-unit-vector", "scores-of-table"),
        ("check-an-eigenvector", "covariance-of-pair"),
    ],
)
def test_unequal_work_is_told_apart(one, other):
    assert not exercise_of(BANK.entry(one)).is_as_hard_as(exercise_of(BANK.entry(other)))


@pytest.mark.parametrize(("name", "most"), [("unit-test", 2), ("board", 8)])
def test_no_step_is_asked_for_again_and_again(name, most):
    for seed in range(6):
        exercises = list(map(exercise_of, entries(chosen(name, seed))))
        assert not any(one.repeats(other) for one, other in combinations(exercises, 2))
        assert max(Counter(step for e in exercises for step in e.steps).values()) <= most
