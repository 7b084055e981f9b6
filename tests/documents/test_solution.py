import pytest

from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.solution import marking_schemes, solution
from eigenpaper.notation.blocks import Document, Item
from eigenpaper.templates import write
from eigenpaper.wording.words import Words


def test_a_step_is_explained_once_and_worked_every_time():
    paper = draw(Order(blueprint="drill", seed=1))
    document = Document("", "en", (solution(paper, paper.sets[0], Words()),))
    text = write(document, "txt").decode()
    assert text.count("Variances go on the diagonal") == 1
    assert text.count("Var(x) =") == 10


@pytest.mark.parametrize("blueprint", ["drill", "board", "university"])
def test_a_step_that_comes_again_keeps_its_marks(blueprint):
    def margins(schemes):
        return [[b.marks for b in blocks if isinstance(b, Item)] for blocks in schemes.values()]

    for question in draw(Order(blueprint=blueprint, seed=2)).sets[0].questions:
        explained = set()
        first = marking_schemes(question, Words(), explained)
        assert margins(marking_schemes(question, Words(), explained)) == margins(first)
