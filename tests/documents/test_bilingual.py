import html
import re
from collections import Counter
from functools import cache, partial
from io import BytesIO

import pytest
from click.testing import CliRunner
from msgspec import Struct
from msgspec.structs import astuple
from pypdf import PdfReader

from eigenpaper.classroom.making import Order, draw
from eigenpaper.cli import main
from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.errors import UserError
from eigenpaper.grader import mark_question
from eigenpaper.notation.blocks import (
    Chart,
    Choices,
    Code,
    Document,
    Formulas,
    Item,
    Paragraph,
    Scatter,
    Table,
    as_text,
)
from eigenpaper.question_bank import blueprint_names
from eigenpaper.templates import write
from eigenpaper.wording.words import codes

NOTICE = "यह प्रश्न केवल अंग्रेज़ी में उपलब्ध है।"
OWN = """
[[question]]
id = "own"
topic = "own"
columns = ["Test 1", "Test 2"]
givens = { data = [[18, 18], [16, 14], [14, 16], [12, 12]] }
parts = [{ ask = "means" }, { ask = "covariance" }]
"""


@cache
def drawn(blueprint):
    return draw(Order(blueprint=blueprint, seed=1))


def handout(paper, lang):
    return in_language(lang, partial(worksheet, paper, paper.sets[0], None))


def solved(paper, lang):
    return in_language(lang, partial(solution, paper, paper.sets[0]))


def written(booklet, format_):
    return write(Document("", "hi", (booklet,)), format_)


def within(value, kind):
    if isinstance(value, kind):
        yield value
    if isinstance(value, Struct | tuple):
        for inner in astuple(value) if isinstance(value, Struct) else value:
            yield from within(inner, kind)


def own_question(tmp_path, text, lang):
    (tmp_path / "own.toml").write_text(OWN + text, encoding="utf-8")
    blueprint = tmp_path / "plans" / "one.toml"
    blueprint.parent.mkdir()
    blueprint.write_text('title = "One"\n[[section]]\nquestions = [{ ids = ["own"] }]')
    paper = draw(Order(blueprint=str(blueprint), banks=[tmp_path / "own.toml"], seed=1))
    return handout(paper, lang).blocks[-1]


@pytest.mark.parametrize("blueprint", blueprint_names())
def test_three_quarters_of_a_hindi_papers_letters_are_devanagari(blueprint):
    booklet = handout(drawn(blueprint), "hi")
    pdf = "".join(page.extract_text() for page in PdfReader(BytesIO(written(booklet, "pdf"))).pages)
    page = re.sub(r"(?s)<style.*?</style>|<[^>]+>", "", written(booklet, "html").decode())
    for text in (pdf, html.unescape(page)):
        letters = list(filter(str.isalpha, text))  # vowel signs are not counted
        assert sum("\u0900" <= letter <= "\u097f" for letter in letters) >= 0.75 * len(letters) > 0
    assert NOTICE not in page


def test_a_rare_term_gets_its_english_once_and_only_if_it_is_used():
    hindi, both = (
        written(handout(drawn("drill"), lang), "html").decode() for lang in ("hi", "both")
    )
    assert hindi.count(", eigenvalue)") == hindi.count("अभिलक्षणिक मान") == 1
    assert "scree" not in hindi.partition("</style>")[2]
    assert "(eigenvalue)" not in both


@pytest.mark.parametrize("sheet", [handout, solved])
def test_both_has_the_same_numbers_and_prints_only_sentences_twice(sheet):
    def outline(booklet):
        kinds = Counter(
            map(type, within(booklet, Table | Formulas | Code | Scatter | Chart | Choices))
        )
        return kinds, [(item.label, item.marks) for item in within(booklet, Item)]

    def numbers(item):
        return set(re.findall(r"\d+", " ".join(within(item, str))))

    versions = [sheet(drawn("board"), lang) for lang in ("en", "hi", "both")]
    assert outline(versions[0]) == outline(versions[1]) == outline(versions[2])
    for english, hindi, both in zip(*(within(v, Item) for v in versions), strict=True):
        assert numbers(english) == numbers(hindi) == numbers(both)
        assert {*within(english, str), *within(hindi, str)} <= {
            piece for text in within(both, str) for piece in (text, *text.split(" / "))
        }


@pytest.mark.parametrize("lang", ["hi", "both"])
def test_a_teachers_question_without_hindi_appears_in_english_with_a_notice(tmp_path, lang):
    item = own_question(tmp_path, 'text = "Four students took two tests. {{ data }}"', lang)
    lines = [as_text(paragraph.spans) for paragraph in within(item, Paragraph)]
    assert lines[0] == "Four students took two tests."
    assert lines[-2:] == ["Find the covariance matrix.", NOTICE]
    assert len(set(lines)) == len(lines)


def test_a_translation_with_other_paragraphs_keeps_its_parts_in_step(tmp_path):
    text = (
        'text.en = "Four students.\\n\\nTwo tests. {{ data }}"\ntext.hi = "दो परीक्षाएँ। {{ data }}"'
    )
    item = own_question(tmp_path, text, "both")
    assert len(list(within(item, Table))) == 1
    assert [part.label for part in within(item.blocks, Item)] == ["(a)", "(b)"]
    assert [as_text(paragraph.spans) for paragraph in item.blocks[-1].blocks] == [
        "सहप्रसरण आव्यूह ज्ञात कीजिए।",
        "Find the covariance matrix.",
    ]


def test_a_paper_made_in_english_is_printed_in_hindi_later(tmp_path):
    def run(*arguments):
        assert CliRunner().invoke(main, [*arguments, "--format", "html"]).exit_code == 0

    run("make", "--seed", "4", "--out", str(tmp_path / "en"))
    run("print", str(tmp_path / "en"), "--lang", "hi")
    run("make", "--seed", "4", "--out", str(tmp_path / "hi"), "--lang", "hi")
    for name in ("students/set-A", "teacher/solution-set-A", "teacher/key"):
        later = (tmp_path / "en" / f"{name}-hi.html").read_text(encoding="utf-8")
        assert later == (tmp_path / "hi" / f"{name}.html").read_text(encoding="utf-8")
        assert "मुख्य घटक विश्लेषण" in later


def test_hindi_keys_and_options_are_marked_as_their_english_is():
    for question, part in drawn("board").sets[0].parts():
        answers = [(option.text["hi"], option.right) for option in part.options]
        for spans, right in [] if part.written else [(part.key["hi"], True), *answers]:
            verdict = mark_question(question, {part.label: as_text(spans)}, "hi")[part.label]
            assert verdict.status == ("correct" if right else "wrong"), as_text(spans)
            assert re.search("[\u0900-\u097f]", verdict.feedback)


@pytest.mark.parametrize("lang", ["fr", "hi+fr", "hi+en+en", ""])
def test_an_unknown_language_is_refused_with_the_known_ones(lang):
    with pytest.raises(UserError, match="choose en, hi"):
        codes(lang)
