"""Moodle XML: a category for each question of the paper, which holds a variant for each set."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import escape

from eigenpaper.documents import frame
from eigenpaper.documents.solution import marking_schemes, unmarked
from eigenpaper.exports.blanks import blanks_of
from eigenpaper.exports.cloze import add_cloze, add_in, add_part
from eigenpaper.exports.moodle_html import HtmlField
from eigenpaper.gradebook.stamp import stamp_header
from eigenpaper.intake.moodle_layout import cloze_parts, exported_parts, heading, label_of
from eigenpaper.notation.blocks import Blocks, Item, Paragraph
from eigenpaper.notation.writers.characters import printable
from eigenpaper.paper import Paper, Part, Question
from eigenpaper.pca import Kind, kind_of
from eigenpaper.pca.sameness import DIRECTIONS
from eigenpaper.wording.words import Words, codes

LONGEST_TITLE = 150  # Moodle cuts a category's name at 255 characters

STEPS = (
    "In your course, open Question bank, then Import. Choose Moodle XML format and this file.",
    "In a quiz, add one random question from each of the new categories. Of two alternatives, "
    "such as Q3A and Q3B, take one.",
    "Set each one's maximum mark to the marks in its category's name.",
)


def moodle_xml(paper: Paper, lang: str) -> bytes:
    stamp = stamp_header(paper)
    categories: dict[tuple[int, str], list[Element]] = {}
    for set_ in paper.sets:
        for question in set_.questions:
            for name, element in _Variant(question, set_.name, stamp, lang).questions():
                categories.setdefault((question.number, name), []).append(element)

    title = printable(frame.title(paper, Words(codes(lang)[0])))[:LONGEST_TITLE]
    quiz = Element("quiz")
    for (_, name), variants in sorted(categories.items(), key=lambda item: item[0]):
        quiz.append(_category(f"{title} ({stamp})", name))
        quiz.extend(variants)
    indent(quiz)
    written: bytes = tostring(quiz, encoding="UTF-8", xml_declaration=True)
    return written


def remarks(paper: Paper) -> Iterator[str]:
    """Where the questions in Moodle differ from those on paper."""
    essays: dict[str, Part] = {}
    left_out: dict[str, Part] = {}
    for question in (question for set_ in paper.sets for question in set_.questions):
        exported, in_cloze = exported_parts(question), cloze_parts(question)
        essays |= {part.label: part for part in exported if part not in in_cloze}
        left_out |= {part.label: part for part in question.parts if part not in exported}
    if essays:
        yield f"These become essay questions, which Moodle does not mark: {', '.join(essays)}."
    if left_out:
        yield f"Moodle has no choice between parts, so these are left out: {', '.join(left_out)}."


class _Variant:
    """One set's version of a question."""

    def __init__(self, question: Question, set_name: str, stamp: str, lang: str) -> None:
        self.question, self.set_name, self.stamp, self.lang = question, set_name, stamp, lang
        self.schemes = cache(lambda words: marking_schemes(question, words))

    def questions(self) -> Iterator[tuple[str, Element]]:
        """Each with its category's name. One cloze holds all the parts that Moodle can mark."""
        if in_cloze := cloze_parts(self.question):
            label = label_of(self.question)
            text = self._opening(label)
            add_cloze(text, self.question, in_cloze, self.lang)
            yield _with_marks(label, in_cloze), self._element("cloze", label, text, in_cloze)
        for part in exported_parts(self.question):
            if part not in in_cloze:
                yield _with_marks(f"{part.label} written", [part]), self._essay(part)

    def _opening(self, label: str) -> HtmlField:
        text = HtmlField()
        text.add((Paragraph((heading(label, self.set_name, self.stamp),)),))
        add_in(self.lang, text, lambda words: words.stored(self.question.text))
        return text

    def _essay(self, part: Part) -> Element:
        text = self._opening(part.label)
        add_part(text, part, self.lang)
        add_in(self.lang, text, partial(_listed_options, part))
        essay = self._element("essay", part.label, text, [part])
        SubElement(essay, "responseformat").text = "plain"
        SubElement(essay, "responsefieldlines").text = "5"
        for_marker = HtmlField()
        add_in(self.lang, for_marker, lambda words: self.schemes(words)[part.label])
        _add_field(essay, "graderinfo", for_marker)
        return essay

    def _element(self, kind: str, label: str, text: HtmlField, parts: list[Part]) -> Element:
        def working(words: Words) -> Blocks:
            return tuple(self._working(part, words, in_boxes=kind == "cloze") for part in parts)

        solution = HtmlField()
        add_in(self.lang, solution, working)
        element = Element("question", type=kind)
        SubElement(SubElement(element, "name"), "text").text = f"{label} set {self.set_name}"
        _add_field(element, "questiontext", text)
        _add_field(element, "generalfeedback", solution)
        SubElement(element, "defaultgrade").text = f"{sum(part.marks for part in parts):g}"
        return element

    def _working(self, part: Part, words: Words, in_boxes: bool) -> Item:
        blocks = unmarked(self.schemes(words)[part.label])
        # The working says that either sign is right, and may have chosen the other.
        if in_boxes and not part.options and kind_of(part.ask) in (*DIRECTIONS, Kind.SCORES):
            blanks = blanks_of(self.question, part)
            values = (round(blank.value, blanks.places) + 0.0 for blank in blanks.entries)
            listed = ", ".join(f"{value:g}" for value in values)
            blocks += (Paragraph(words.say("online.moodle.in_boxes", values=listed)),)
        return Item(frame.part_label(part) if part.letter else "", blocks)


def _listed_options(part: Part, words: Words) -> Blocks:
    """Of a multiple-select part, whose letters are typed into an essay's box."""
    lettered = zip(part.option_labels, part.options, strict=True)
    return tuple(Paragraph((f"{letter} ", *words.stored(o.text))) for letter, o in lettered)


def _with_marks(name: str, parts: list[Part]) -> str:
    marks = sum(part.marks for part in parts)
    return f"{name} ({marks:g} mark{'s' if marks != 1 else ''})"


def _category(*names: str) -> Element:
    """Moodle takes a name for HTML, and one slash for the start of a subcategory."""
    path = "/".join(str(escape(name)).replace("/", "//") for name in names)
    element = Element("question", type="category")
    SubElement(SubElement(element, "category"), "text").text = f"$course$/top/{path}"
    return element


def _add_field(question: Element, tag: str, field: HtmlField) -> None:
    element = SubElement(question, tag, format="html")
    SubElement(element, "text").text = str(field.html)
    for name, picture in field.figures.items():
        file = SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(picture).decode()
