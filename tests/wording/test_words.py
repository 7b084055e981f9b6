import subprocess
import sys

import pytest

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Literal, Strong, as_text
from eigenpaper.question_bank.catalogue import translatable
from eigenpaper.wording.words import Words, phrase, placeholders


def test_marks_are_read_in_the_text_and_never_in_a_value():
    spans = Words().spans("**Bold** `code` {{ name }}", {"name": "**$x$** {{ 7 }}"})
    assert spans == (Strong("Bold"), " ", Literal("code"), " ", "**$x$** {{ 7 }}")


def test_a_text_may_branch():
    text = "{% if n == 1 %}One row.{% else %}{{ n }} rows.{% endif %}"
    assert placeholders(text) == ("n",)
    assert [as_text(Words().spans(text, {"n": n})) for n in (1, 4)] == ["One row.", "4 rows."]


@pytest.mark.parametrize(
    "text",
    [
        "{% for i in range(100000) %}{% for j in range(100000) %}x{% endfor %}{% endfor %}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ 'x' * 10000000000 }}",
        "{{ 'x' | center(10000000000) }}",
        "{{ '%9999999999d' % 1 }}",
        "{% set a = 'xx' %}{% set a = a ~ a %}",
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        "{% include 'other.toml' %}",
        "{{ name.__class__ }}",
        "{{ " + "(" * 2000 + "1" + ")" * 2000 + " }}",
        "{{ " + "9" * 4500 + " }}",
        "{{ name",
    ],
    ids=lambda text: text[:24],
)
def test_a_text_cannot_compute(text):
    with pytest.raises(UserError, match="use only"):
        Words().spans(text, {"name": "x"})


def test_a_plain_phrase_loads_neither_jinja_nor_the_parser():
    program = (
        "import sys; from eigenpaper.wording.words import Words;"
        "print(Words().spans('Row {{ n }}', {'n': 2}), 'jinja2' in sys.modules,"
        "'eigenpaper.notation.parser' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.strip() == "('Row ', '2') False False"


def test_a_language_has_a_text_only_if_it_is_translated_or_wordless():
    hindi = Words("hi")
    assert hindi.has({"en": "Mean", "hi": "माध्य"})
    assert hindi.has("{{ story }} $x^2$")
    assert not hindi.has({"en": "Mean"})
    assert not hindi.has("A sentence that no catalogue holds.")


def test_the_catalogue_reaches_every_kind_of_text():
    texts = dict(translatable())
    assert texts["story marks, column 2, name"] == "Physics marks"
    assert texts["blueprint prerequisites, section 1, title"] == "Statistics"
    assert texts["questions.ask.pc"] == phrase("questions.ask.pc")
    assert texts["question what-pc1-is, part 1, wrong 1, why"] == "That is the last component."
    assert "question why-kaiser, part 1, rubric 2, text" in texts
    assert "question mean-of-scores, part 1, right" not in texts  # only maths
