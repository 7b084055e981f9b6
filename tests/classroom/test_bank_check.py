import json
import random

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from eigenpaper.classroom import bank_check
from eigenpaper.classroom.bank_check import check_question
from eigenpaper.cli import main
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.papers.drawing import QuestionSource
from eigenpaper.generator.working import hints, solve_question
from eigenpaper.notation.blocks import Beside, Formulas, Item
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.tree import Relation
from eigenpaper.question_bank import load_bank
from eigenpaper.wording.words import Words

BANK = load_bank()
COMPUTED = [id for id, entry in BANK.questions.items() if any(part.ask for part in entry.parts)]


def run(*arguments):
    return CliRunner().invoke(main, ["bank", *map(str, arguments)])


def equations(blocks):
    for block in blocks:
        if isinstance(block, Item | Beside):
            yield from equations(block.blocks)
        elif isinstance(block, Formulas):
            yield from (i for i in block.items if isinstance(i, Relation) and {*i.signs} == {"="})


def numerical_sides(equation):
    for side in equation.sides:
        try:
            yield np.ravel(evaluate(side))
        except (UserError, KeyError):  # it has a letter
            continue


@pytest.mark.parametrize("id", BANK.questions)
def test_the_bundled_bank_has_no_faults(id):
    assert check_question(BANK, id, draws=2) == ""


@pytest.mark.parametrize("id", COMPUTED)
def test_each_part_has_hints_and_working_whose_arithmetic_is_true(id):
    question = draw_question(BANK, id, random.Random(1))
    working = solve_question(question, Words())
    for part in (part for part in question.parts if part.ask):
        assert len(hints(question, part, Words())) >= 2
        for equation in equations(working[part.label]):
            sides = list(numerical_sides(equation))
            assert all(np.allclose(side, sides[0]) for side in sides), equation


@pytest.mark.parametrize(
    ("id", "spoil", "fault"),
    [
        ("first-component", lambda part: replace(part, key={"en": ("(1, 0)",)}), "is marked wrong"),
        (
            "determinant-2",
            lambda part: replace(
                part, options=(*part.options, replace(part.options[0], right=False))
            ),
            "is not marked as it should be",
        ),
    ],
    ids=["key", "option"],
)
def test_the_check_finds_a_spoilt_question(monkeypatch, id, spoil, fault):
    class Spoiler(QuestionSource):
        def draw(self, *arguments):
            question = super().draw(*arguments)
            return replace(question, parts=tuple(map(spoil, question.parts)))

    monkeypatch.setattr(bank_check, "QuestionSource", Spoiler)
    assert fault in check_question(BANK, id, draws=1)


def test_the_starter_files_pass_the_check_and_are_never_overwritten(tmp_path):
    assert run("new", tmp_path).exit_code == run("new", tmp_path, "--blueprint").exit_code == 0
    checked = run("check", tmp_path, "--draws", 3)
    assert checked.output == "Checked 6 questions and 1 blueprint: no faults.\n"
    (tmp_path / "questions.toml").write_text("# mine")
    assert "already exists" in run("new", tmp_path).output
    assert (tmp_path / "questions.toml").read_text() == "# mine"


def test_check_lists_each_faulty_question_and_fails(tmp_path):
    entry = '[[question]]\nid = "{}"\ndraw.given = "matrix"\nparts = [{{ ask = "{}" }}]\n'
    asks = {"first": "pc9", "fine": "pc1", "last": "means"}
    (tmp_path / "mine.toml").write_text("".join(entry.format(*pair) for pair in asks.items()))
    checked = run("check", tmp_path, "--draws", 1)
    assert checked.exit_code == 1
    assert [f'question "{id}"' in checked.stderr for id in asks] == [True, False, True]


def test_list_and_show():
    rows = json.loads(run("list", "--json").output)
    assert [row["id"] for row in rows] == [entry.id for entry in BANK.on(())]
    assert {row["kind"] for row in json.loads(run("list", "--json", "--kind", "case").output)} == {
        "case"
    }
    shown = run("show", "why-kaiser").output
    assert all(text in shown for text in ("State Kaiser's rule", "Hint 1", "Model answer"))
    assert 'write "why-kaiser"' in run("show", "why-kaisar").output
