"""The paper that a student is handed. It holds no answer."""

from collections.abc import Iterator
from itertools import count, groupby

from msgspec.structs import replace

from eigenpaper.documents import frame
from eigenpaper.notation.blocks import (
    PAGES,
    Blocks,
    Booklet,
    Heading,
    Item,
    Paragraph,
    Space,
    Spans,
)
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper, Part, Question, Set, Student
from eigenpaper.wording.words import Words

LINES_A_MARK = 4


def worksheet(paper: Paper, set_: Set, student: Student | None, words: Words) -> Booklet:
    def under(part: Part) -> Blocks:
        if part.options or not paper.space:
            return frame.choices(part, words)
        return (Space(round(part.marks * LINES_A_MARK)),)

    def item(question: Question) -> Item:
        room = paper.space and len(question.parts) > 1
        return frame.question_item(question, words, under, marks=True, whole=not room)

    fields = (
        (words.text("sheets.name"), student.name if student else ""),
        (words.text("sheets.roll"), student.roll if student else ""),
    )
    masthead = frame.masthead(paper, set_, words)
    extent = (
        words.text("sheets.questions", count=len({q.number for q in set_.questions})),
        words.text("sheets.pages", count=PAGES),
    )
    blocks = (
        replace(masthead, facts=(*masthead.facts, extent), fields=fields),
        Heading(words.say("sheets.instructions.heading"), level=2),
        *(
            Item(f"({number})", (Paragraph(line, aside=True),))
            for number, line in zip(_roman(), _instructions(set_, words), strict=False)
        ),
        *([] if set_.questions[0].section else [Heading(words.say("sheets.body"), level=2)]),
        *frame.numbered(paper, set_, words, item),
    )
    return Booklet(blocks, frame.footer(set_, words, student))


def _roman() -> Iterator[str]:
    """Instructions are not numbered as questions are."""
    units = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
    return ("x" * (number // 10) + units[number % 10] for number in count(1))


def _instructions(set_: Set, words: Words) -> Iterator[Spans]:
    yield words.say("sheets.instructions.compulsory")
    for name, questions in groupby(set_.questions, lambda question: question.section):
        if name:
            yield _section(name, list(questions), words)
    if any(part.options for _, part in set_.parts()):
        yield words.say("sheets.instructions.options")
    if pairs := [question.number for question in set_.questions if question.kind == "assertion"]:
        yield words.say("sheets.instructions.assertions", numbers=", ".join(map(str, pairs)))
    if with_choice := _with_a_choice(set_):
        yield words.say("sheets.instructions.choice", numbers=", ".join(map(str, with_choice)))
    yield words.say("sheets.instructions.precision")
    yield words.say("sheets.instructions.signs")


def _with_a_choice(set_: Set) -> list[int]:
    """Those with a part that need not be answered. A retry paper may hold one alternative alone."""
    needed = {part.label for part in set_.counted({})}
    return sorted({question.number for question, part in set_.parts() if part.label not in needed})


def _section(name: str, questions: list[Question], words: Words) -> Spans:
    each = {q.number: Set(name="", questions=(q,)).marks for q in questions}
    even = len(set(each.values())) == 1
    form = "single" if len(each) == 1 else "even" if even else "mixed"
    marks = halves((max if even else sum)(each.values()))
    key = f"sheets.instructions.section_{form}"
    return words.say(key, name=name, first=min(each), last=max(each), marks=marks)
