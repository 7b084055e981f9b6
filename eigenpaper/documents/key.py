"""The compact key, with the values that common mistakes give, for marking by hand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from eigenpaper.documents import frame
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.notation.blocks import Block, Booklet, Heading, Item, Paragraph, Span, Strong
from eigenpaper.notation.printers.plain import plain
from eigenpaper.paper import Paper, Question, Set
from eigenpaper.pca.mistakes import mistaken_values, phrase_key
from eigenpaper.wording.words import Words

SLIPS_A_QUESTION = 3
GAP = "\u2003"


def key(paper: Paper, sets: Sequence[Set], words: Words) -> Booklet:
    blocks: list[Block] = [
        frame.masthead(paper, None, words, below=words.text("sheets.key.title")),
        Paragraph(words.say("sheets.key.note"), aside=True),
    ]
    for set_ in sets:
        blocks.append(Heading(words.say("sheets.set", name=set_.name), level=2))
        for lettered, run in groupby(set_.questions, _is_one_letter):
            if lettered:
                blocks.append(_letters(run))
            else:
                blocks += (_item(question, words) for question in run)
    return Booklet(tuple(blocks), frame.footer(None, words))


def _is_one_letter(question: Question) -> bool:
    return len(question.parts) == 1 and bool(question.parts[0].options)


def _letters(questions: Iterable[Question]) -> Paragraph:
    spans: list[Span] = []
    for question in questions:
        (part,) = question.parts
        right = frame.letters(part)[part.right_place]
        spans += f"{frame.question_label(question)}\u00a0", Strong(right), GAP
    return Paragraph(tuple(spans[:-1]))


def _item(question: Question, words: Words) -> Item:
    answers: list[Span] = []
    for part in question.parts:
        if part.letter:
            answers.append(Strong(f"{frame.part_label(part)}\u00a0"))
        answers += words.say("sheets.key.written") if part.written else words.stored(part.key)
        answers.append(GAP)
    blocks = [Paragraph(tuple(answers[:-1]))]
    if slips := list(islice(_slips(question, words), SLIPS_A_QUESTION)):
        blocks.append(Paragraph((GAP.join(slips),), aside=True))
    return Item(frame.question_label(question), tuple(blocks), whole=True)


def _slips(question: Question, words: Words) -> Iterator[str]:
    """For each part past the means, the commonest mistake that is first made in it."""
    typed = [part for part in question.parts if part.ask not in ("", "means") and not part.options]
    chain = question.chain(EXACT)
    earlier: dict[str, Any] = {}
    for part in typed:
        for mistake, value in islice(mistaken_values(chain.having(earlier), part.ask), 1):
            yield words.text(
                "sheets.key.slip_in_part" if part.letter else "sheets.key.slip",
                mistake=words.say(f"{phrase_key(mistake)}.name"),
                part=frame.part_label(part),
                value=_unbroken(plain(answer(part.ask, value))),
            )
        earlier[part.ask] = chain[part.ask]


def _unbroken(value: str) -> str:
    """A short value stays on one line."""
    return value.replace(" ", "\u00a0") if len(value) <= 40 else value
