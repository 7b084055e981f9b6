import pytest

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Booklet, Document, Paragraph, as_text
from eigenpaper.notation.latex_symbols import COMMANDS
from eigenpaper.notation.parser.typeset import typeset
from eigenpaper.notation.tree import Grid, Number
from eigenpaper.notation.writers.latex import Latex
from eigenpaper.notation.writers.plain import plain
from eigenpaper.templates import FORMATS, write
from eigenpaper.wording.words import Words

READINGS = {
    r"\sum_{i=1}^{n} \lambda_i": "∑_(i=1)^nλᵢ",
    r"x \in \mathbb{R}^3": "x ∈ ℝ³",
    r"\left\| \mathbf{v} \right\|_2^2": "‖𝐯‖₂²",
    r"(A^\top A)^{-1}": "(AᵀA)⁻¹",
    r"a_{12}, \dots, -a_{ij}": "a₁₂, …, −aᵢⱼ",
    r"\frac12 \le 0.75": "1/2 ≤ 0.75",
    r"\begin{bmatrix} 1 & -2 \\ 3 & 4 \\ \end{bmatrix}": "[1, −2; 3, 4]",
    r"\left| \begin{array}{cc} a & b \\ c & d \end{array} \right|": "det[a, b; c, d]",
    r"\det(A - \lambda I) \ne 0": "det(A − λI) ≠ 0",
    r"P(A | B) \in [0, 1)": "P(A|B) ∈ [0, 1)",
    r"\langle \bar{x}, \hat v \rangle": "⟨x̄, v̂⟩",
    r"\theta = 45^\circ \text{ if } x > 0": "θ = 45° if x > 0",
}


@pytest.mark.parametrize(("latex", "text"), READINGS.items())
def test_it_reads_as_a_textbook_prints_it(latex, text):
    assert plain(typeset(latex)) == text


@pytest.mark.parametrize("latex", READINGS)
def test_the_latex_that_we_print_means_the_same(latex):
    assert plain(typeset(Latex()(typeset(latex)))) == plain(typeset(latex))


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_prints_every_command(format):
    formulas = [*READINGS, *(rf"x \{name} y" for name in COMMANDS if "angle" not in name)]
    blocks = tuple(Paragraph((typeset(latex),)) for latex in formulas)
    written = write(Document("Maths", "en", (Booklet(blocks),)), format)
    assert written
    assert b"\\unicode{2" not in written and b"\\unicode{1D" not in written


@pytest.mark.parametrize(
    ("latex", "fault"),
    [
        (r"\frac{1}{2", "lacks a closing }"),
        (r"\lambda^", "something missing"),
        (r"\lambda)", "closes nothing"),
        (r"\input{a}", r"uses \\input"),
        (r"\begin{cases} a \end{cases}", "use pmatrix"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 \end{pmatrix}", "different lengths"),
        (r"\pi & 2", "belongs to nothing"),
        (r"\sqrt{" * 500, "too many brackets"),
    ],
)
def test_a_slip_is_named(latex, fault):
    with pytest.raises(UserError, match=fault):
        typeset(latex)


def test_a_text_may_mix_latex_plain_notation_prices_and_values():
    matrix = Grid(((Number("1"), Number("2")), (Number("3"), Number("4"))))
    text = r"For $5 each, $ \Sigma = {{ c }} $ and $$\mu_1$$ give $Ax = 1/2$."
    spans = Words().spans(text, {"c": matrix})
    assert as_text(spans) == "For $5 each, Σ = [1, 2; 3, 4] and μ₁ give A x = 1/2."
    assert spans[1].sides[1] == matrix
