"""Setting a paper: from a teacher's order to a drawn paper, dealt round the class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, cycle, islice, product
from pathlib import Path
from string import ascii_uppercase

from msgspec.structs import replace

from eigenpaper.classroom import folders
from eigenpaper.classroom.print_jobs import Contents
from eigenpaper.classroom.printing import Progress, publish
from eigenpaper.edition import Edition
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draft_paper, fresh_seed
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.generator.papers.outline import Outline
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.intake.roster import RosterRow
from eigenpaper.paper import Paper, Student, read_paper
from eigenpaper.question_bank import Bank, load_bank, load_blueprint
from eigenpaper.question_bank.schema import Blueprint

MOST_PAPERS = 2000


@dataclass(frozen=True, kw_only=True)
class Order:
    """What a teacher asks for. Whatever is left out comes from the blueprint."""

    blueprint: str = "worksheet"
    banks: Sequence[Path] = ()
    sets: int | None = None  # one for each student on the roster, or else one
    roster: Sequence[RosterRow] = ()
    seed: int | None = None
    divisor: str | None = None
    level: str | None = None
    topics: Sequence[str] = ()
    without: Sequence[str] = ()  # topics and ids
    avoid: Sequence[Path] = ()  # earlier papers' folders
    outline: Outline = ()  # the very questions, where the teacher has settled them
    lang: str = "en"
    formats: Sequence[str] = ("pdf",)
    space: bool = False
    practice: bool = False
    answer_sheets: bool = False
    worked: str = "all"
    title: str = ""
    school: str = ""
    subject: str = ""
    grade: str = ""
    date: str = ""
    minutes: int | None = None

    @cached_property
    def pattern(self) -> Blueprint:
        return load_blueprint(self.blueprint)

    @cached_property
    def bank(self) -> Bank:
        """With the teacher's own questions, and the blueprint's."""
        return load_bank(self.banks).with_blueprint(self.pattern)

    @cached_property
    def wishes(self) -> Wishes:
        earlier = (set_ for folder in self.avoid for set_ in read_paper(folder).sets)
        ids = {question.id for set_ in earlier for question in set_.questions}
        return Wishes(self.level or self.pattern.level, self.topics, self.without, ids)


def make(order: Order, folder: Path, progress: Progress | None = None) -> Paper:
    folders.require_unused(folder)
    edition = Edition(tuple(order.formats), order.lang)
    contents = Contents(order.practice, order.answer_sheets, order.worked)
    return publish(draft_of(order), folder, edition, progress, contents)


def draw(order: Order) -> Paper:
    return draft_of(order).paper()


def remarks(order: Order, paper: Paper) -> list[str]:
    """Where the bank could not give the teacher what they asked for."""
    ids = {f"{q.number}{q.alternative}": q.id for q in paper.sets[0].questions}
    return list(order.wishes.unmet(order.bank, order.pattern, ids))


def draft_of(order: Order) -> Draft:
    sets = len(order.roster) or 1 if order.sets is None else order.sets
    if sets < 1 or max(sets, len(order.roster)) > MOST_PAPERS:
        raise UserError(
            f"One run makes from 1 to {MOST_PAPERS} papers; ask for a number in between."
        )
    names = list(islice(set_names(), sets))
    draft = draft_paper(
        load_bank(order.banks),
        order.pattern,
        names,
        fresh_seed() if order.seed is None else order.seed,
        divisor=order.divisor,
        level=order.level,
        topics=order.topics,
        without=order.without,
        avoid=order.wishes.avoid,
        outline=order.outline,
    )
    header = replace(
        draft.cover.header,
        title={"en": order.title} if order.title else draft.cover.header.title,
        school=order.school,
        subject=order.subject,
        grade=order.grade,
        date=order.date,
        minutes=draft.cover.header.minutes if order.minutes is None else order.minutes,
    )
    students = tuple(
        Student(roll=entry.roll, name=entry.name, email=entry.email, set=name)
        for entry, name in zip(order.roster, cycle(names), strict=False)
    )
    draft.cover = replace(
        draft.cover, header=header, students=students, lang=order.lang, space=order.space
    )
    return draft


def set_names() -> Iterator[str]:
    """A to Z, then AA, AB, …: letters, so that nobody takes a set for a roll."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
