"""What a teacher sees before making a paper: its first set, and the bank's other questions."""

import random
from dataclasses import dataclass, replace
from functools import partial

from eigenpaper.classroom.building import minutes_of_work
from eigenpaper.classroom.making import Order, draft_of, remarks
from eigenpaper.classroom.print_jobs import STUDENTS, Job
from eigenpaper.documents import frame
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.papers.outline import Outline
from eigenpaper.generator.papers.recipe import Recipe, wording_of
from eigenpaper.notation.blocks import Blocks
from eigenpaper.paper import Set
from eigenpaper.practice.languages import blocks_in
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import BankQuestion
from eigenpaper.templates import pdf
from eigenpaper.wording.words import Words


@dataclass(frozen=True)
class Preview:
    outline: Outline  # with every question's numbers
    set: Set
    blocks: Blocks  # each item among them is a question
    pages: int  # of the students' PDF
    minutes_of_work: int
    minutes_allowed: int
    remarks: list[str]


def preview(order: Order, solved: bool = False) -> Preview:
    """The first set is the same however many follow it, so only that is drawn."""
    draft = draft_of(replace(order, sets=1, roster=order.roster[:1]))
    paper = draft.paper()
    set_, student = paper.sets[0], next(iter(paper.students), None)
    compose = partial(worksheet, paper, set_, student)
    handout = Job(STUDENTS, "preview", "Preview", order.lang, [compose], ["pdf"]).document()
    blocks = handout.booklets[0].blocks
    if solved:
        blocks = blocks_in(order.lang, lambda words: solution(paper, set_, words).blocks)
    return Preview(
        outline=draft.outline,
        set=set_,
        blocks=blocks,
        pages=pdf.page_count(pdf.write(handout)),
        minutes_of_work=minutes_of_work(order.bank, draft.outline),
        minutes_allowed=paper.header.minutes,
        remarks=remarks(order, paper),
    )


def search(bank: Bank, query: str) -> list[BankQuestion]:
    """The questions that have every word. The teacher's own come first, and then those whose
    id, topic, kind or level has the words, before those that only mention them.
    """
    words = query.casefold().split()

    def has_every_word(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    found = [e for e in bank.questions.values() if has_every_word(f"{_labels(e)} {_wording(e)}")]
    return sorted(found, key=lambda e: (e.id not in bank.own, not has_every_word(_labels(e))))


def _labels(entry: BankQuestion) -> str:
    return f"{entry.id} {entry.topic} {entry.kind} {entry.level} {entry.marks:g} marks"


def _wording(entry: BankQuestion) -> str:
    sources = [*Recipe(entry).face, *map(wording_of, entry.parts)]
    return " ".join(map(Words().translate, sources))


def sample(order: Order, id: str) -> Blocks:
    """One of the bank's questions as it would be set, with any numbers."""
    divisor = order.divisor or order.pattern.divisor
    question = draw_question(order.bank, id, random.Random(id), divisor=divisor, level=order.level)

    def compose(words: Words) -> Blocks:
        choices = partial(frame.choices, words=words)
        return frame.question_item(question, words, choices, marks=True).blocks

    return blocks_in(order.lang, compose)
