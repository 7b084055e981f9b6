"""The slips of a teacher who writes a first question in Notepad."""

import random
import re

import pytest

from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question
from eigenpaper.question_bank import load_bank

DRAW = 'draw = { given = "matrix", size = 2 }\n'
GOOD = f"""[[question]]
id = "mine"
{DRAW}text = "The matrix of {{{{ x }}}} and {{{{ y }}}} is {{{{ covariance }}}}."
parts = [{{ ask = "pc2", marks = 1 }}]
"""


@pytest.mark.parametrize(
    ("right", "typed", "mend"),
    [
        ("[[question]]", "[question]", "write [[question]]"),
        ("[[question]]", "", "write [[question]] on a line above"),
        (DRAW, 'id = "second"\n', "[[question]] above each question"),
        (DRAW, DRAW + "marks = 3\n", "move it into `parts`"),
        ("marks = 1", 'level = "easy"', "move it above the parts"),
        ('"mine"', "mine", "put words within quotes"),
        ("id =", "id:", "write = in place"),
        ("marks = 1", "mcq = True", "small letters"),
        ("marks = 1", "marks = 1/2", "such as 0.5"),
        (" is ", "\nis ", 'within """'),
        ("The", 'The "big"', "use ' for quotes"),
        ("size", "\nsize", "on one line"),
        (DRAW, "givens = { covariance = [[4, −1], [−1, 3]] }\n", "plain hyphen"),
        ("The", r"Take $\frac{1}{2}$. The", "between single quotes"),
        ("The", r"Take $2 \times 2$. The", "between single quotes"),
        ("{{ x }}", "{x}", "write {{ x }}"),
        ("{{ covariance }}", "{{ matrix }}", 'write "covariance"'),
        ('"pc2"', '"PC2"', 'write "pc2"'),
        (DRAW, DRAW + 'only_if = "explained > 80%"\n', '"explained >= 0.8"'),
        ("size = 2", "size = 4", "2 or 3 variables"),
        (DRAW, "", "add draw ="),
        (GOOD, "", "holds no question"),
    ],
)
def test_a_slip_is_told_its_mend(tmp_path, right, typed, mend):
    (tmp_path / "mine.toml").write_text(GOOD.replace(right, typed), encoding="utf-8")
    with pytest.raises(UserError, match=f"mine.toml.*{re.escape(mend)}"):
        draw_question(load_bank([tmp_path]), "mine", random.Random(0))


def test_a_file_that_notepad_renamed_is_not_skipped_in_silence(tmp_path):
    (tmp_path / "first.toml").write_text(GOOD, encoding="utf-8")
    (tmp_path / "second.toml.txt").write_text(GOOD, encoding="utf-8")
    with pytest.raises(UserError, match=r"rename it to second\.toml,"):
        load_bank([tmp_path])
