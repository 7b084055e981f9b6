"""What every sheet shares: the masthead and footer, and the numbering of questions and parts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from eigenpaper.notation.blocks import (
    PAGE,
    PAGES,
    Block,
    Blocks,
    Choices,
    Heading,
    Item,
    Masthead,
    Paragraph,
)
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper, Part, Question, Set, Student
from eigenpaper.wording.words import Words

_BARE_NAME = re.compile(r"\S{1,2}|[IVX]+")  # A, B2, क or III


def title(paper: Paper, words: Words) -> str:
    return paper.header.title.get(words.lang) or paper.header.title["en"]


def masthead(paper: Paper, set_: Set | None, words: Words, below: str = "") -> Masthead:
    header = paper.header
    given = {"subject": header.subject, "grade": header.grade, "date": header.date}
    about = [words.text(f"sheets.{key}", **given) for key, value in given.items() if value]
    facts = [tuple(about)] if about else []
    if set_:
        terms = [
            *_time_allowed(header.minutes, words),
            words.text("sheets.set", name=set_.name),
            words.text("sheets.maximum", marks=halves(set_.marks)),
        ]
        facts.append(tuple(terms))
    return Masthead(title(paper, words), above=header.school, below=below, facts=tuple(facts))


def _time_allowed(minutes: int, words: Words) -> list[str]:
    if minutes > 60 and minutes % 60 == 0:
        return [words.text("sheets.hours", hours=minutes // 60)]
    return [words.text("sheets.minutes", minutes=minutes)] if minutes else []


def footer(set_: Set | None, words: Words, student: Student | None = None) -> str:
    """Enough to put a loose page back with its paper."""
    whose = [student.roll] if student else []
    which = [words.text("sheets.set", name=set_.name)] if set_ else []
    return " · ".join([*whose, *which, words.text("sheets.page", page=PAGE, pages=PAGES)])


def numbered(
    paper: Paper, set_: Set, words: Words, body: Callable[[Question], Item]
) -> Iterator[Block]:
    """Each question's item under its section's heading, with OR between alternatives."""
    for name, grouped in groupby(set_.questions, lambda question: question.section):
        questions = list(grouped)
        if name:
            yield section_heading(paper, questions, words)
        for previous, question in zip((None, *questions), questions, strict=False):
            if previous and previous.number == question.number:
                yield Heading(words.say("sheets.or"), joins=True)
            yield body(question)


def section_heading(paper: Paper, questions: Sequence[Question], words: Words) -> Heading:
    """Such as "Section B: Short answers (2 marks each)"."""
    name = questions[0].section
    # A teacher who wrote "Part A" has already said what a section is called.
    spans = words.say("sheets.section", name=name) if _BARE_NAME.fullmatch(name) else (name,)
    titles = {section.name: words.stored(section.title) for section in paper.sections}
    if titles.get(name):
        spans += (": ", *titles[name])
    return Heading((*spans, " ", _worth(questions, words)))


def _worth(questions: Sequence[Question], words: Words) -> str:
    each = list({q.number: Set(name="", questions=(q,)).marks for q in questions}.values())
    is_even = len(each) > 1 and len(set(each)) == 1
    marks = each[0] if is_even else sum(each)
    form = "one_mark" if marks == 1 else "marks"
    return words.text(f"sheets.worth.{form}{'_each' if is_even else ''}", marks=halves(marks))


def question_item(
    question: Question,
    words: Words,
    under: Callable[[Part], Blocks],
    *,
    marks: bool = False,
    whole: bool = False,
) -> Item:
    """The question as it was set, with something under each part: room, working or hints."""
    blocks = list(words.stored(question.text))
    own_marks = ""
    for previous, part in zip((None, *question.parts), question.parts, strict=False):
        body = (*words.stored(part.text), *under(part))
        worth = halves(part.marks) if marks else ""
        if previous and part.alternative and previous.letter == part.letter:
            blocks.append(Heading(words.say("sheets.or"), joins=True))
        if part.letter:
            blocks.append(Item(part_label(part), body, worth))
        else:
            blocks += body
            own_marks = worth
    if words.lang not in (question.text or question.parts[0].text):
        blocks.append(Paragraph(words.say("sheets.untranslated"), aside=True))
    return Item(question_label(question), tuple(blocks), own_marks, whole)


def choices(part: Part, words: Words) -> Blocks:
    options = tuple(words.stored(option.text) for option in part.options)
    return (Choices(part.option_labels, options),) if options else ()


def question_label(question: Question) -> str:
    return f"{question.number}{question.alternative}."


def part_label(part: Part) -> str:
    return f"({part.letter}) {part.alternative}".rstrip()
