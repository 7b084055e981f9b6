"""The lesson: nine sections that each end in a quick question, and a formula sheet."""

from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.lesson.examples import Examples, draw_examples
from eigenpaper.documents.lesson.formula_sheet import formula_sheet
from eigenpaper.documents.lesson.sections import SECTIONS
from eigenpaper.notation.blocks import (
    Block,
    Blocks,
    Booklet,
    Document,
    Fold,
    Heading,
    Item,
    Masthead,
    Paragraph,
    Spans,
    Strong,
)
from eigenpaper.wording.words import Words, codes

USUAL_SEED = 1  # so that a class's printed lesson and its pages have the same numbers


def lesson(seed: int, divisor: str, lang: str, on_screen: bool) -> Document:
    """On screen an answer unfolds under its question. On paper the answers stand at the end."""
    examples = draw_examples(seed, divisor)

    def compose(words: Words) -> Booklet:
        blocks: list[Block] = [
            Masthead(words.text("lesson.title"), below=words.text("lesson.needs"))
        ]
        for number, name in enumerate(SECTIONS, 1):
            blocks.append(Heading((f"{number}. ", *words.say(f"lesson.{name}.title")), 2))
            blocks += section(name, examples, words, on_screen)
        if not on_screen:
            blocks += _answers(examples, words)
        # The formula sheet is kept whole, so it gets a page of its own.
        sheet = (Heading(words.say("lesson.formulas.title")), *formula_sheet(examples.marks, words))
        blocks.append(Item("", sheet, whole=True))
        return Booklet(tuple(blocks), frame.footer(None, words))

    last = Words(codes(lang)[-1])
    return Document(last.text("lesson.title"), last.lang, (in_language(lang, compose),))


def section(name: str, examples: Examples, words: Words, on_screen: bool) -> Blocks:
    """Its text and its quick question, without its title."""
    content = SECTIONS[name](examples, words)
    question = words.say(f"lesson.{name}.question", **content.values)
    blocks = (*content.body, Paragraph(words.say("lesson.try", question=question)))
    if not on_screen:
        return blocks
    answer = Paragraph(_answer(name, examples, words))
    return (*blocks, Fold((Strong(words.text("sheets.practice.answer")),), (answer,)))


def _answers(examples: Examples, words: Words) -> Blocks:
    answers = (
        Item(f"{number}.", (Paragraph(_answer(name, examples, words)),))
        for number, name in enumerate(SECTIONS, 1)
    )
    return (Heading(words.say("lesson.answers"), 2), Item("", tuple(answers), whole=True))


def _answer(name: str, examples: Examples, words: Words) -> Spans:
    return words.say(f"lesson.{name}.answer", **SECTIONS[name](examples, words).values)
