"""A sheet for home. Each part checks a typed answer, and unfolds its hints, answer and working."""

from eigenpaper.documents import frame
from eigenpaper.documents.checkers import answer_boxes
from eigenpaper.documents.solution import marking_schemes, unmarked
from eigenpaper.generator.working import hints
from eigenpaper.notation.blocks import Blocks, Booklet, Fold, Item, Paragraph, Strong
from eigenpaper.paper import Option, Paper, Part, Question, Set
from eigenpaper.wording.words import Words


def practice_sheet(paper: Paper, set_: Set, words: Words) -> Booklet:
    blocks = (
        frame.masthead(paper, set_, words, below=words.text("sheets.practice.title")),
        Paragraph(words.say("sheets.practice.note")),
        Paragraph(words.say("practice.boxes.how"), aside=True),
        Paragraph(words.say("sheets.instructions.precision"), aside=True),
        *frame.numbered(paper, set_, words, lambda question: practice_item(question, words)),
    )
    return Booklet(blocks)


def practice_item(question: Question, words: Words) -> Item:
    schemes = marking_schemes(question, words)
    return frame.question_item(
        question, words, lambda part: _folds(question, part, schemes[part.label], words)
    )


def staged_hints(question: Question, part: Part, words: Words) -> list[Blocks]:
    """The bank's own hints, then those of the step that the part asks for."""
    own: list[Blocks] = [(Paragraph(words.stored(hint)),) for hint in part.hints]
    return [*own, *(hints(question, part, words) if part.ask else ())]


def _folds(question: Question, part: Part, scheme: Blocks, words: Words) -> Blocks:
    reason = words.stored(part.explanation)
    options = [
        _option(letter, option, reason, words)
        for letter, option in zip(part.option_labels, part.options, strict=True)
    ]
    nested: Blocks = ()  # each hint holds the next, so they open in order
    for number, hint in reversed(list(enumerate(staged_hints(question, part, words), 1))):
        nested = (_help("hint", (*hint, *nested), words, number=number),)
    answer = unmarked(scheme)
    if part.ask and not part.options:  # the other schemes open with their answer
        answer = (Paragraph(words.stored(part.key)), _help("working", answer, words))
    return (*options, *answer_boxes(question, part, words), *nested, _help("answer", answer, words))


def _help(key: str, blocks: Blocks, words: Words, **values: int) -> Fold:
    """Its title is strong, which sets it apart from an option."""
    return Fold((Strong(words.text(f"sheets.practice.{key}", **values)),), blocks)


def _option(letter: str, option: Option, reason: Blocks, words: Words) -> Fold:
    """It unfolds the option's own reason or, if it has none, the part's explanation."""
    verdict = words.say("sheets.practice.right" if option.right else "sheets.practice.wrong")
    why = words.stored(option.why)
    if not (why or reason or option.right):
        why = words.say("feedback.mistakes.no-match.advice")
    feedback = (Paragraph((*verdict, " ", *why)), *(() if why else reason))
    return Fold((f"{letter} ", *words.stored(option.text)), feedback)
