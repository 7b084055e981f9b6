import codecs
import random
from collections import Counter
from typing import get_args

import pytest

from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question
from eigenpaper.pca import STEPS
from eigenpaper.question_bank import load_bank, load_blueprint
from eigenpaper.question_bank.schema import Outcome, QuestionKind
from eigenpaper.wording.words import phrase

SKETCH = """\
[[question]]
id = "mine"
draw = { given = "matrix", size = 2 }
text = "The covariance matrix of {{ x }} and {{ y }} is {{ covariance }}."
parts = [{ ask = "eigenvalues", marks = 2 }, { ask = "pc2", marks = 1 }]
"""
DRAW = 'draw = { given = "matrix", size = 2 }'


def test_the_bundled_bank_has_every_kind_and_outcome():
    bank = load_bank()
    entries = bank.questions.values()
    assert len(entries) >= 80
    assert len(bank.stories) >= 12
    assert {entry.kind for entry in entries} == set(get_args(QuestionKind))
    assert {p.outcome for entry in entries for p in entry.parts} == {None, *get_args(Outcome)}


def test_what_no_step_derives_has_an_answer_and_hints():
    parts = [p for entry in load_bank().questions.values() for p in entry.parts if not p.ask]
    assert all(part.answer and part.hints for part in parts)
    assert all(sum(line.marks for line in p.rubric) == p.marks for p in parts if p.written)


def test_a_clash_is_between_at_least_two_questions():
    tags = Counter(tag for entry in load_bank().questions.values() for tag in entry.clashes)
    assert [tag for tag, count in tags.items() if count < 2] == []


@pytest.mark.parametrize("family", [name for name, step in STEPS.items() if step.kind])
def test_every_quantity_has_its_own_wording(family):
    assert phrase(f"questions.ask.{family}").endswith((".", "?"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
    ids=["bom", "crlf", "no-break-spaces", "utf-16", "windows-1252"],
)
def test_a_file_reads_the_same_however_notepad_saves_it(tmp_path, saved):
    (tmp_path / "mine.toml").write_bytes(saved(SKETCH.replace("The cov", "A café’s 2×2 cov")))
    assert load_bank([tmp_path]).entry("mine").text.startswith("A café’s 2×2 covariance")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("marks = 1", "mark = 1", 'part 2: there is no field "mark"; write "marks"'),
        ("marks = 1", 'marks = "1"', "part 2, marks: the value does not fit; write a number"),
        ("marks = 1", "marks = 0.3", "part 2, marks: .*multiple of 0.5"),
        ('"matrix"', '"matrices"', 'draw, given: "matrices" is not a choice here; write "matrix"'),
        ("parts =", "# parts =", 'the field "parts" is missing; add it'),
        ('"eigenvalues"', '"eigenvals"', 'part 1, ask: "eigenvals" .*; write "eigenvalues"'),
        ('"pc2"', '"pc3"', "part 2, ask: there is no pc3; number it from 1 to 2"),
        ('"pc2"', '"scores"', 'part 2, ask: .* too little to work out "scores"; change `draw`'),
        ('"pc2"', '"covariance"', "part 2, ask: the text prints covariance, which gives it away"),
        ("{{ covariance }}", "large", "part 1, ask: .* cannot find .*; print {{ covariance }}"),
        ("{{ covariance }}", "{{ covarience }}", 'text: "covarience" .*; write "covariance"'),
        ("{{ y }}", "{{ 9 ** 9 }}", "text: a text cannot loop"),
        ("{{ y }}", "$(x +$", "text: "),
        ("text =", "text.hi =", "text: the English is missing"),
        ('ask = "pc2"', 'right = "Yes"', "part 2: .Yes. is not one number.*add `wrong`"),
        ('ask = "pc2"', 'text = "Why?"', "part 2: it has no answer"),
        ('ask = "pc2"', 'right = "1", wrong = ["1"]', "two options read the same"),
        ("marks = 1", "alternative = true", "alternative: an OR joins two parts"),
        (DRAW, "givens = { covariance = [[1, 2], [3, 4]] }", "givens: .*not symmetric"),
        (DRAW, "givens = { covariance = [5, 4] }", r"givens: .*write it like \[\[5, 4\]"),
        (DRAW, f'{DRAW}\ncatches = ["droped-bc"]', 'catches: .*; write "dropped-bc"'),
        (DRAW, f'{DRAW}\ncatches = ["not-divided"]', '"not-divided" changes no answer'),
        (DRAW, f'{DRAW}\nonly_if = "trace < 0"', "loosen `only_if`"),
        ("size = 2", 'story = "crickit"', 'write "cricket"'),
    ],
)
def test_an_error_names_the_file_the_field_and_the_mend(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(SKETCH.replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=f'mine.toml, question "mine".*{message}'):
        draw_question(load_bank([tmp_path]), "mine", random.Random(0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SKETCH.replace('"mine"', "“mine”"), "line 2.*curly quotes"),
        (SKETCH.replace("{{ x }}", r"$\lambda$"), "line 4.*between single quotes"),
        (SKETCH + SKETCH, "already has a question of this id"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 2_000_001, "larger than 2 MB"),
    ],
    ids=["curly", "latex", "twice", "deep", "large"],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=f"mine.toml.*{message}"):
        load_bank([tmp_path])


def test_what_is_not_there_is_named(tmp_path):
    with pytest.raises(UserError, match=r"no \.toml file"):
        load_bank([tmp_path / "absent"])
    with pytest.raises(UserError, match='write "board"'):
        load_blueprint("bord")
