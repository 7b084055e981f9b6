import re

import pytest

from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.decimals import with_decimals
from eigenpaper.documents.key import Key
from eigenpaper.notation.blocks import Item, Paragraph, as_text
from eigenpaper.notation.parser import parse
from eigenpaper.notation.writers.plain import plain
from eigenpaper.wording.words import Words


def key(paper):
    whole = Key(paper, [Words()])
    for set_ in paper.sets:
        whole.add(set_)
    return whole.booklet(Words())


def lines_of(paper):
    """Each part's line of the key, with its marks."""
    questions = [b for b in key(paper).blocks if isinstance(b, Item)]
    parts = [part for question in questions for part in question.blocks if isinstance(part, Item)]
    return [(" ".join(as_text(part.blocks[0].spans).split()), part.marks) for part in parts]


def own_paper(tmp_path, part, top=""):
    path = tmp_path / "mine.toml"
    path.write_text(
        f'title = "T"\n{top}\n[[section]]\nquestions = [{{ ids = ["q"] }}]\n[[question]]\n'
        f'id = "q"\ngivens = {{ covariance = [[5, 2], [2, 2]] }}\nparts = [{part}]'
    )
    return draw(Order(blueprint=str(path), seed=1))


@pytest.mark.parametrize(
    ("exact", "places", "shown"),
    [
        ("(2/√5, -1/√5)", None, "(2/√5, −1/√5) ≈ (0.89, −0.45)"),
        ("7/√10", 3, "7/√10 ≈ 2.214"),
        ("5/2", None, "5/2 = 2.5"),
        ("1/8", None, "1/8 ≈ 0.13"),
        ("1/300", None, "1/300 ≈ 0.0033"),
        ("(100, 1/3)", None, "(100, 1/3) ≈ (100, 0.33)"),
        ("12", 2, "12"),
    ],
)
def test_decimals_stand_beside_fractions_and_surds(exact, places, shown):
    assert plain(with_decimals(parse(exact), places)) == shown


def test_the_key_has_the_values_that_earn_step_marks(tmp_path):
    ((line, marks),) = lines_of(own_paper(tmp_path, '{ ask = "pc1", marks = 2 }'))
    assert marks == "2"
    assert line == (
        "Answer: (2/√5, 1/√5) ≈ (0.89, 0.45) Steps: equation λ² − 7λ + 6 = 0 [½]; "
        "eigenvalues 6, 1 [½]; eigenvector (2, 1) [½]; answer [½]"
    )


def test_the_places_are_those_asked_for_and_steps_can_be_turned_off(tmp_path):
    part = '{ ask = "pc1", marks = 2, text = "In {{ covariance }} find PC1 to 3 decimal places." }'
    ((line, _),) = lines_of(own_paper(tmp_path, part, "step_marks = false"))
    assert line == "Answer: (2/√5, 1/√5) ≈ (0.894, 0.447)"


def test_the_steps_of_every_part_add_up():
    def number(halves):
        return float(halves.replace("½", ".5"))

    lines = [
        pair for pair in lines_of(draw(Order(blueprint="board", seed=1))) if "Steps" in pair[0]
    ]
    assert len(lines) > 10
    for line, marks in lines:
        brackets = re.findall(r" \[([\d½ +]+)\](?=;|$)", line)
        assert sum(number(mark) for b in brackets for mark in b.split(" + ")) == number(marks)


def test_only_a_repeated_eigenvalue_is_said_to_have_other_vectors(tmp_path):
    path = tmp_path / "mine.toml"
    slots = '{ ids = ["repeated-eigenvalue"] }, { ids = ["first-component"] }'
    path.write_text(f'title = "T"\n[[section]]\nquestions = [{slots}]')
    lines = lines_of(draw(Order(blueprint=str(path), seed=1)))
    assert ["any other non-zero" in line for line, _ in lines] == [False, False, True, False]


def test_a_gate_key_gives_the_marks_of_each_mcq_and_no_note_on_signs():
    paper = draw(Order(blueprint="gate", seed=1))
    blocks = key(paper).blocks
    text = " ".join(as_text(block.spans) for block in blocks if isinstance(block, Paragraph))
    assert re.findall(r"\([A-D]\)\s\[(\d)\]", text) == list("111112222")
    assert "sign reversed" not in text
