import io

import pytest
from pypdf import PdfReader

from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.notation.blocks import Beside, Document, Paragraph, Table
from eigenpaper.templates import write
from eigenpaper.templates.flow import Page, flow
from eigenpaper.wording.words import Words

SIDES = {"homework": 1, "unit-test": 2, "worksheet": 2, "board": 6, "gate": 2}


def printed(paper, format_, lang="en"):
    booklet = worksheet(paper, paper.sets[0], None, Words(lang))
    return write(Document("T", lang, (booklet,)), format_)


def text_of(tmp_path, blueprint):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "T"\n{blueprint}', encoding="utf-8")
    return " ".join(printed(draw(Order(blueprint=str(path), seed=1)), "txt").decode().split())


@pytest.mark.parametrize(("name", "most"), SIDES.items())
@pytest.mark.parametrize(("seed", "lang"), [(7, "en"), (11, "hi"), (21, "en")])
def test_a_paper_keeps_to_its_sheets(name, most, seed, lang):
    paper = draw(Order(blueprint=name, seed=seed, school="Sunrise School", grade="XII-B"))
    assert len(PdfReader(io.BytesIO(printed(paper, "pdf", lang))).pages) <= most


@pytest.mark.parametrize(
    ("name", "heading"),
    [("A", "Section A (1"), ("III", "Section III (1"), ("Part A", "Part A (1")],
)
def test_a_section_is_called_what_the_teacher_calls_it(tmp_path, name, heading):
    questions = 'questions = [{ count = 2, kinds = ["mcq"], marks = 1 }]'
    text = text_of(tmp_path, f'[[section]]\nname = "{name}"\n{questions}')
    assert f"{heading} mark each)" in text
    assert "Section Part" not in text
    assert "exact values" not in text  # nothing here has a value for its answer


@pytest.mark.parametrize(
    ("top", "matrix", "sentence"),
    [
        ("minutes = 20", "[[5, 2], [2, 2]]", "Calculators are not allowed."),
        ("", "[[5, 2], [2, 2]]", "You will not need a calculator."),
        ("calculator = true", "[[5, 2], [2, 2]]", "You may use a calculator."),
        ("minutes = 20", "[[530, 138], [138, 37]]", ""),  # PC1 is (23, 6)/√565
        ("minutes = 20", "[[0.6166, 0.6154], [0.6154, 0.7166]]", ""),
    ],
)
def test_calculators_are_forbidden_only_where_none_is_needed(tmp_path, top, matrix, sentence):
    question = f'id = "q"\ngivens = {{ covariance = {matrix} }}\nparts = [{{ ask = "pc1" }}]'
    section = '[[section]]\nquestions = [{ ids = ["q"] }]'
    text = text_of(tmp_path, f"{top}\n{section}\n[[question]]\n{question}")
    assert sentence in text
    assert text.lower().count("calculator") == bool(sentence)


@pytest.mark.parametrize(("words", "kinds"), [(20, ["beside"]), (200, ["paragraph", "table"])])
def test_a_table_stands_beside_its_text_only_where_that_saves_lines(words, kinds):
    table = Table((), ((("height of jump",), *[("215",)] * 5),) * 3)
    rows = flow((Beside((Paragraph(("word " * words,)),), table),), Page())
    assert [row.kind for row in rows] == kinds


@pytest.mark.parametrize("tables", [1, 3])
def test_the_divisor_is_stated_once(tmp_path, tables):
    slot = f'{{ count = {tables}, ids = ["variances-of-table"], repeat = true }}'
    text = text_of(tmp_path, f"[[section]]\nquestions = [{slot}]")
    assert text.count("divide by n") == 1
    assert (text.index("divide by n") < text.index(" 1. ")) == (tables > 1)
