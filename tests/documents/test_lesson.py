"""The lesson's every equation is true, by NumPy alone, and it fits its pages."""

import io
import re

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec import Struct
from msgspec.structs import astuple
from pypdf import PdfReader

from eigenpaper.cli import main
from eigenpaper.documents.lesson import lesson, section
from eigenpaper.documents.lesson.examples import draw_examples
from eigenpaper.documents.lesson.figures import angles_table, distances_table, projection_plot
from eigenpaper.documents.lesson.formula_sheet import formula_sheet
from eigenpaper.documents.lesson.links import CONCEPTS, section_for
from eigenpaper.documents.lesson.sections import SECTIONS
from eigenpaper.notation.blocks import Fold, as_text
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.parser import parse
from eigenpaper.notation.tree import Number, Product, Relation, Symbol, Text
from eigenpaper.notation.writers.plain import plain
from eigenpaper.paper import Part, Question
from eigenpaper.question_bank import load_bank
from eigenpaper.templates import FORMATS, txt, write
from eigenpaper.wording.glossary import glossary
from eigenpaper.wording.words import Words
from tests.generator.truth import is_true, swapped

ENGLISH = Words()
Y_BAR, Y_HAT = "y\u0304", "y\u0302"  # with the accent apart, as a symbol has it
DRAWS = [(seed, divisor) for seed in (1, 2, 3) for divisor in ("n", "n-1")]


def found(value, kind):
    """Each outermost thing of this kind, however deep in the blocks it stands."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | Struct):
        for part in value if isinstance(value, tuple) else astuple(value):
            yield from found(part, kind)


def meanings(chain):
    """What each letter stands for, for each observation in turn. Only the data come from us."""
    data, ddof = chain["data"].astype(float), int(chain["divide_by"] == "n-1")
    matrix, means, count = np.cov(data.T, ddof=ddof), data.mean(axis=0), len(data)
    (small, large), vectors = np.linalg.eigh(matrix)
    second, first = (vector * np.sign(vector[0]) for vector in vectors.T)
    whole = chain["eigenvector1"].astype(float)  # any multiple will do, if Cv = λv holds
    assert np.allclose(matrix @ whole, large * whole)
    scores = (data - means) @ first
    common = {
        "n": count,
        "C": matrix,
        "I": np.eye(2),
        "scale": 1.0,
        "x̄": means[0],
        Y_BAR: means[1],
        "Var(x)": matrix[0, 0],
        "Var(y)": matrix[1, 1],
        "Cov(x, y)": matrix[0, 1],
        "λ₁": large,
        "λ₂": small,
        "E": small,
        "v": whole,
        "v₁": whole,
        "PC1": first,
        "PC2": second,
        "u₁": first,
        "u₂": second,
        "σ": data[:, 0].std(ddof=ddof),
        "r": np.corrcoef(data.T)[0, 1],
        "R": np.corrcoef(data.T),
        "a": whole[0],
        "b": whole[1],
        "c": 7.0,
        "d": -2.0,
        "e": 5.0,
        "f": 3.0,
        "g": -4.0,
        "h": 11.0,
        "i": 6.0,
        "s": np.linalg.svd(data - means, compute_uv=False)[0],
        **{plain(Symbol("t", name)): score for name, score in zip("ABCDEF", scores, strict=False)},
    }
    rows = []
    for (x, y), score in zip(data, scores, strict=True):
        rebuilt = means + score * first
        own = {"x": x, "y": y, "t": score, "x̂": rebuilt[0], Y_HAT: rebuilt[1]}
        rows.append(common | own | {"z": (x - means[0]) / common["σ"]})
    return rows


def along(known, unit):
    """The letters, once the line has been turned to this unit vector."""
    score = (np.array([known["x"], known["y"]]) - [known["x̄"], known[Y_BAR]]) @ unit
    own = {"u": unit, "a": unit[0], "b": unit[1], "t": score}
    return known | own | {"p": unit @ known["u₁"], "q": unit @ known["u₂"]}


def holds(line, rows):
    def summed(node):
        if isinstance(node, Product) and node.factors[0] == Text("Σ") and "λ" not in plain(node):
            terms = [evaluate(Product(node.factors[1:]), row) for row in rows]
            return parse(f"{sum(terms):.12f}")
        return None

    known, text = rows[0], plain(line)
    roots = np.array([known["λ₁"], known["λ₂"]])
    if "S₁" in text:  # of any matrix of order 3
        roots = np.linalg.eigvalsh(matrix := np.array([[4, 1, 2], [1, 6, 3], [2, 3, 9]]))
        minors = [np.linalg.det(np.delete(np.delete(matrix, i, 0), i, 1)) for i in range(3)]
        known = known | {"S₁": matrix.trace(), "S₂": sum(minors), "S₃": np.linalg.det(matrix)}
    elif re.search(r"λ ?v|\) ?v|^s =", text):  # of one eigenvalue, with its own vector
        line = swapped(line, lambda node: Symbol("λ", "1") if node == Symbol("λ") else None)
    return is_true(swapped(line, summed), known, roots)


@pytest.mark.parametrize(("seed", "divisor"), DRAWS)
def test_every_equation_is_true(seed, divisor):
    examples = draw_examples(seed, divisor)
    marks, exercise = meanings(examples.marks), meanings(examples.exercise)
    stated = [(formula_sheet(examples.marks, ENGLISH), marks)]
    for name in SECTIONS:
        *text, answer = section(name, examples, ENGLISH, on_screen=True)
        assert isinstance(answer, Fold)
        turned = [along(row, np.array([0.28, -0.96])) for row in marks]
        stated.append((tuple(text), turned if name == "direction" else marks))
        stated.append((answer, [along(row, np.array([0.6, 0.8])) for row in exercise]))
    lines = [(line, rows) for blocks, rows in stated for line in found(blocks, Relation)]
    assert [plain(line) for line, rows in lines if not holds(line, rows)] == []

    printed = lesson(seed, divisor, "en", on_screen=False)
    assert set(found(printed, Relation)) == {line for line, _ in lines}
    assert [text for text in found(printed, str) if "=" in text and text != "="] == []


def test_the_check_of_equations_can_fail():
    rows = meanings(draw_examples(1, "n").marks)
    for false in ("C v = 2 λ v", "det(C + λ I) = 0", "det(C) = λ_1 + λ_2", "Var(x) = Var(y)"):
        assert not holds(parse(false), rows)


def test_the_hindi_states_the_same_equations():
    english, hindi = (lesson(1, "n", lang, on_screen=False) for lang in ("en", "hi"))
    assert len(list(found(hindi, Relation))) == len(list(found(english, Relation)))
    assert set(found(hindi, Number)) == set(found(english, Number))


def numbers(table):
    return np.array([[float(as_text(cell)) for cell in row[1:]] for row in table.rows])


@pytest.mark.parametrize(("seed", "divisor"), DRAWS)
def test_the_tables_and_plots_show_what_the_text_says(seed, divisor):
    marks = draw_examples(seed, divisor).marks
    known = meanings(marks)[0]
    angles = numbers(angles_table(marks, ENGLISH))
    assert angles.sum(axis=1) == pytest.approx(known["C"].trace())
    assert angles[:, 0].max() == pytest.approx(known["λ₁"])
    regression, pc1 = numbers(distances_table(marks, ENGLISH))
    assert regression[0] == pytest.approx(known["Var(y)"] * (1 - known["r"] ** 2), abs=0.005)
    assert regression[0] < pc1[0]
    assert regression[1] > pc1[1] == pytest.approx(known["λ₂"])
    point, foot = projection_plot(marks, ENGLISH).links[0]
    assert (*point, *foot) == pytest.approx([known[name] for name in ("x", "y", "x̂", Y_HAT)])


@pytest.mark.parametrize(("lang", "most"), [("en", 8), ("hi", 8), ("both", 9)])
def test_it_keeps_to_its_pages_and_the_last_is_the_formula_sheet(lang, most):
    pages = PdfReader(io.BytesIO(write(lesson(1, "n-1", lang, on_screen=False), "pdf"))).pages
    assert len(pages) <= most
    if lang == "en":
        assert pages[-1].extract_text().startswith("Formula sheet")


def test_the_formula_sheet_has_every_term():
    sheet = " ".join(txt.text(formula_sheet(draw_examples(1, "n").marks, ENGLISH), 900).split())
    terms = {*glossary("hi").familiar, *glossary("hi").rare, "score", "kaiser", "cumulative"}
    not_of_the_subject = {"assertion", "section", "median"}
    missing = [term for term in terms - not_of_the_subject if term[:-1] not in sheet.lower()]
    assert missing == []


def test_the_seed_and_the_divisor_change_the_example():
    tables = {str(draw_examples(*draw).marks["data"]) for draw in DRAWS}
    assert len(tables) == len(DRAWS)


def sent_to(ask="", topic="pca", id="mine", mistakes=()):
    part = Part(label="Q1", marks=1, ask=ask, key={})
    question = Question(id=id, number=1, topic=topic, level="easy", kind="short", text={}, parts=())
    return section_for(question, part, mistakes)


def test_every_bundled_question_has_a_section_and_a_known_mistake_has_its_own():
    bank = load_bank().questions
    assert {sent_to(topic=question.topic) for question in bank.values()} <= SECTIONS.keys()
    assert {id for ids in CONCEPTS.values() for id in ids} <= bank.keys()
    assert sent_to("eigenvalues") == "example"
    assert sent_to("eigenvalues", mistakes=["other-divisor"]) == "spread"
    assert sent_to("pc1", mistakes=["regression-line"]) == "regression"
    assert sent_to(topic="concepts", id="curved-data") == "limits"
    assert sent_to(topic="a teacher's own") == ""


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_writes_every_format(tmp_path, format):
    out = tmp_path / f"lesson.{format}"
    result = CliRunner().invoke(main, ["lesson", "--out", str(out), "--lang", "both"])
    assert result.output == f"Wrote {out}\n"
    assert out.stat().st_size > 20_000


def test_the_command_replaces_no_file_unasked_and_names_a_bad_extension(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson.pdf").write_text("mine")
    assert CliRunner().invoke(main, ["lesson"]).output == "Wrote lesson-2.pdf\n"
    assert "must end in one of" in CliRunner().invoke(main, ["lesson", "--out", "a.png"]).output


@pytest.mark.parametrize("name", ["lesson.docx", "lesson.TEX"])
def test_the_command_never_replaces_a_file_that_may_have_been_edited(tmp_path, name):
    (out := tmp_path / name).write_bytes(b"my edits")
    assert "is there already" in CliRunner().invoke(main, ["lesson", "--out", str(out)]).output
    assert out.read_bytes() == b"my edits"
