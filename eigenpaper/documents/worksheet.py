"""The paper that a student is handed. It holds no answer."""

from itertools import takewhile

from msgspec.structs import replace

from eigenpaper.documents import frame
from eigenpaper.documents.instructions import instructions
from eigenpaper.notation.blocks import (
    PAGES,
    Beside,
    Blocks,
    Booklet,
    Chart,
    Choices,
    Item,
    Masthead,
    Paragraph,
    Scatter,
    Space,
    Strong,
    Table,
)
from eigenpaper.paper import Paper, Part, Question, Set, Student
from eigenpaper.pca.problem import DIVISORS
from eigenpaper.wording.words import Words

LINES_A_MARK = 4


def worksheet(paper: Paper, set_: Set, student: Student | None, words: Words) -> Booklet:
    note = _repeated_divisor_note(set_, words)

    def under(part: Part) -> Blocks:
        if part.options or not paper.space:
            return frame.choices(part, words)
        return (Space(round(part.marks * LINES_A_MARK)),)

    def item(question: Question) -> Item:
        room = paper.space and len(question.parts) > 1
        whole = frame.question_item(question, words, under, marks=True, whole=not room)
        whole = replace(whole, blocks=tuple(block for block in whole.blocks if block != note))
        return whole if paper.space else _compact(whole)

    blocks = (
        _masthead(paper, set_, student, words),
        instructions(paper.header, set_, words, note.spans if note else ()),
        *frame.numbered(paper, set_, words, item),
    )
    return Booklet(blocks, frame.footer(set_, words, student))


def _repeated_divisor_note(set_: Set, words: Words) -> Paragraph | None:
    """If several questions would say the same of the divisor, the instructions say it once."""
    notes = {Paragraph(words.say(f"questions.divisor.{divisor}")) for divisor in DIVISORS}
    blocks = (block for question in set_.questions for block in words.stored(question.text))
    printed = [block for block in blocks if isinstance(block, Paragraph) and block in notes]
    divisors = {question.givens.get("divide_by") for question in set_.questions} - {None}
    return printed[0] if len(printed) > 1 and len(divisors) == 1 else None


def _masthead(paper: Paper, set_: Set, student: Student | None, words: Words) -> Masthead:
    masthead = frame.masthead(paper, set_, words)
    *about, terms = masthead.facts
    extent = (
        words.text("sheets.questions", count=len({q.number for q in set_.questions})),
        words.text("sheets.pages", count=PAGES),
    )
    fields = (
        (words.text("sheets.name"), student.name if student else ""),
        (words.text("sheets.roll"), student.roll if student else ""),
    )
    return replace(masthead, facts=(*about, (*terms[:-1], *extent, terms[-1])), fields=fields)


def _compact(item: Item) -> Item:
    """A question's words stand beside its plot or table, and its parts under both."""
    sides = [block for block in item.blocks if isinstance(block, Scatter | Chart | Table)]
    if len(sides) != 1:
        return replace(item, blocks=_run_on(item.blocks))
    rest = [block for block in item.blocks if block is not sides[0]]
    # A plot is tall enough for options to stand beside it too, but a table is not.
    goes_under = (Item, Choices) if isinstance(sides[0], Table) else (Item,)
    beside = tuple(takewhile(lambda block: not isinstance(block, goes_under), rest))
    return replace(item, blocks=(Beside(beside, sides[0]), *rest[len(beside) :]))


def _run_on(blocks: Blocks) -> Blocks:
    """What is given and what is asked share a paragraph, where that is the whole question."""
    match blocks:
        case [Paragraph(given), Paragraph(asked, aside=False), *rest]:
            is_statement = isinstance(asked[0], Strong)  # such as "Reason (R):"
            if not is_statement and all(isinstance(block, Choices) for block in rest):
                return (Paragraph((*given, " ", *asked)), *rest)
    return blocks
