import base64
import html
import random
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from eigenpaper.cli import main
from eigenpaper.exports.blanks import blanks_of, roots_to_print
from eigenpaper.exports.moodle import moodle_xml
from eigenpaper.generator.papers import draw_question
from eigenpaper.grader import mark_question
from eigenpaper.intake.moodle_layout import boxes_for, cloze_parts
from eigenpaper.notation.blocks import Paragraph
from eigenpaper.paper import Header, Part, Question, Set
from eigenpaper.pca import Kind
from eigenpaper.question_bank import load_bank
from tests.school import quiz

BLANK = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):(.*?)\}")


def questions_in(paper, lang="en"):
    root = ElementTree.fromstring(moodle_xml(paper, lang))
    return {q.findtext("name/text") or q.findtext("category/text"): q for q in root}


def blanks_in(question):
    return BLANK.findall(question.findtext("questiontext/text"))


def marked(blank, typed):
    """Moodle's rule: the first alternative within whose tolerance it lies."""
    for alternative in blank.split("~"):
        found = re.fullmatch(r"(=|%0%)(.*?):(.*?)(?:#(.*))?", alternative)
        if abs(typed - float(found[2])) <= float(found[3]):
            return found[1] == "=", html.unescape(found[4] or "")
    return False, ""


def one_question(givens, *asks):
    parts = [
        Part(label=f"Q1({letter})", letter=letter, marks=1, ask=ask, key={"en": ()})
        for letter, ask in zip("abc", asks, strict=False)
    ]
    return Question(
        id="own", number=1, topic="", level="", kind="", givens=givens, text={}, parts=tuple(parts)
    )


def paper_of(question, title="Quiz"):
    sets = (Set(name="A", questions=(question,)),)
    return replace(quiz(), header=Header(title={"en": title}), sets=sets, students=())


def test_each_question_is_a_category_with_a_variant_for_each_set():
    found = questions_in(quiz())
    categories = [name.rpartition("/")[2] for name in found if name.startswith("$course$/top/")]
    assert categories == [
        *("Q1 (1 mark)", "Q2 (7 marks)", "Q3A (2 marks)", "Q3B (2 marks)"),
        "Q4 written (2 marks)",
    ]
    assert list(found)[1:5] == [f"Q1 set {name}" for name in "ABCD"]
    assert found["Q4 set B"].get("type") == "essay"
    assert "spread about the mean" in found["Q4 set B"].findtext("graderinfo/text")
    assert [int(weight) for weight, _, _ in blanks_in(found["Q2 set A"])] == [1] * 4 + [2] * 5
    assert "characteristic equation" in found["Q3A set A"].findtext("generalfeedback/text")


def test_every_blank_has_one_right_value_and_names_mistakes():
    question = one_question(
        {"covariance": [[8, -2], [-2, 5]]}, "eigenvalues", "eigenvector2", "pc1"
    )
    element = questions_in(paper_of(question))["Q1 set A"]
    blanks = [blank for _, _, blank in blanks_in(element)]
    for blank, right in zip(blanks, [9, 4, 1, 2, 0.89, -0.44], strict=True):
        assert marked(blank, right)[0]
        assert not marked(blank, -right)[0]
        assert not marked(blank, right + 0.02)[0]
    assert not marked(blanks[1], 9)[0]
    assert "sign of one entry" in marked(blanks[5], 0.45)[1]
    text = element.findtext("questiontext/text")
    assert "largest to the smallest" in text
    assert "first non-zero entry is positive" in text


def test_the_printed_roots_do_not_single_out_the_answer():
    question = one_question({"direction": [2, 3]}, "length")
    assert roots_to_print(question, list(question.parts)) == [11, 12, 13, 14, 15, 17, 18, 19, 20]


def test_a_vector_that_no_rule_can_fix_is_left_to_the_teacher():
    question = one_question({"covariance": [[3, 1, 1], [1, 3, 1], [1, 1, 3]]}, "pc1", "pc2")
    assert [part.ask for part in cloze_parts(question)] == ["pc1"]


def test_the_grader_gives_full_marks_to_the_blanks_of_every_question_in_the_bank():
    bank, checked = load_bank(), 0
    for id_ in bank.questions:
        question, answers = draw_question(bank, id_, random.Random(id_)), {}
        for part in (part for part in cloze_parts(question) if not part.options):
            boxes, blanks = boxes_for(question, part), blanks_of(question, part)
            sign = "%" if boxes.kind is Kind.SHARE else ""
            typed = (f"{blank.value:.{blanks.places}f}{sign}" for blank in blanks.entries)
            names = (entry[0] for entry in boxes.entries)
            answers[part.label] = boxes.text(dict(zip(names, typed, strict=True)))
        verdicts = mark_question(question, answers)
        assert all(verdicts[label].full for label in answers), (id_, answers)
        checked += len(answers)
    assert checked > 100


def test_a_figure_is_attached():
    bank = load_bank()
    id_ = next(id_ for id_ in bank.questions if "scree" in id_ or "elbow" in id_)
    element = questions_in(paper_of(draw_question(bank, id_, random.Random(1))))["Q1 set A"]
    file = element.find("questiontext/file")
    assert f"@@PLUGINFILE@@/{file.get('name')}" in element.findtext("questiontext/text")
    assert base64.b64decode(file.text).startswith(b"\x89PNG")


@pytest.mark.parametrize("lang", ["en", "both"])
def test_a_teachers_text_stays_text(lang):
    nasty = "a/b <script>]]> {1:NUMERICAL:=5} {#1} ~=x} $$ \\( \x01"
    [question] = quiz().sets[0].questions[:1]
    [part] = question.parts
    options = tuple(replace(o, text={"en": (nasty,)}, why={"en": (nasty,)}) for o in part.options)
    text = {"en": (Paragraph((nasty,)),)}
    question = replace(question, text=text, parts=(replace(part, options=options),))
    (category, _), (_, element) = questions_in(paper_of(question, nasty), lang).items()
    assert len(category.replace("//", "").split("/")) == 4
    [(_, _, blank)] = blanks_in(element)
    assert [option[0] for option in blank.split("~")].count("=") == 1
    shown = element.findtext("questiontext/text").replace(blank, html.unescape(blank))
    assert not re.search(r"<script|\{#|\$\$", shown)
    assert "<script" not in category


def test_export_never_replaces_a_file_of_the_teachers(school):
    def export(*more):
        return CliRunner().invoke(main, ["export", str(school.folder), "--to", "moodle", *more])

    assert "essay questions, which Moodle does not mark: Q4." in export().output
    written = school.folder / "teacher" / "moodle.xml"
    assert export("--out", str(written)).exit_code == 0
    written.write_text("edited", encoding="utf-8")
    assert "is there already" in export("--out", str(written)).output
    assert "kept as moodle-edited-1.xml" in export().output
