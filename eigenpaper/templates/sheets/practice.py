"""A sheet for home, where each part unfolds its hints, answer and working. It holds answers."""

from eigenpaper.generator.working import hints
from eigenpaper.notation.blocks import Blocks, Booklet, Fold, Item, Paragraph
from eigenpaper.paper import Option, Paper, Part, Question, Set
from eigenpaper.question_bank.wording import Words
from eigenpaper.templates.sheets import frame
from eigenpaper.templates.sheets.solution import marking_schemes, unmarked


def practice_sheet(paper: Paper, set_: Set, words: Words) -> Booklet:
    def item(question: Question) -> Item:
        schemes = marking_schemes(question, words)
        return frame.question_item(
            question, words, lambda part: _folds(question, part, schemes[part.label], words)
        )

    blocks = (
        frame.masthead(paper, set_, words, below=words.text("sheets.practice.title")),
        Paragraph(words.say("sheets.practice.note")),
        Paragraph(words.say("sheets.instructions.precision"), aside=True),
        *frame.numbered(paper, set_, words, item),
    )
    return Booklet(blocks)


def staged_hints(question: Question, part: Part, words: Words) -> list[Blocks]:
    """The bank's own hints, then those of the step that the part asks for."""
    own: list[Blocks] = [(Paragraph(frame.worded(hint, words)),) for hint in part.hints]
    return [*own, *(hints(question, part, words) if part.ask else ())]


def _folds(question: Question, part: Part, scheme: Blocks, words: Words) -> Blocks:
    options = [
        _option(letter, option, words)
        for letter, option in zip(frame.letters(part), part.options, strict=True)
    ]
    nested: Blocks = ()  # each hint holds the next, so they open in order
    for number, hint in reversed(list(enumerate(staged_hints(question, part, words), 1))):
        nested = (Fold(words.say("sheets.practice.hint", number=number), (*hint, *nested)),)
    answer = unmarked(scheme)
    if not part.written:
        working = Fold(words.say("sheets.practice.working"), answer)
        answer = (Paragraph(frame.worded(part.key, words)), working)
    return (*options, *nested, Fold(words.say("sheets.practice.answer"), answer))


def _option(letter: str, option: Option, words: Words) -> Fold:
    verdict = words.say("sheets.practice.right" if option.right else "sheets.practice.wrong")
    reason = Paragraph((*verdict, " ", *frame.worded(option.why, words)))
    return Fold((f"{letter} ", *frame.worded(option.text, words)), (reason,))
