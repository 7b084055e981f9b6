"""A second try: for each student, the parts that they lost, with fresh numbers."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.classroom import folders, marking
from eigenpaper.classroom.making import set_names
from eigenpaper.classroom.print_jobs import Edition
from eigenpaper.classroom.printing import Progress, publish
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question, fresh_seed
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.gradebook.scoring import Result
from eigenpaper.notation.blocks import Paragraph, Spans, as_text
from eigenpaper.paper import FORMAT, Paper, Part, Question, Set, Student
from eigenpaper.pca import FLOATING
from eigenpaper.pca.quantities import full_name
from eigenpaper.question_bank import Bank, blueprint_names, load_bank, load_blueprint
from eigenpaper.wording.words import Words

MOST_MARKS = 15

_REFERS_BACK = re.compile(r"(?i)\b(hence|this|these|your|above|part)\b")


@dataclass(frozen=True)
class Retry:
    paper: Paper
    left_out: list[Student]  # who lost nothing that is settled
    absent: list[Student]
    shortened: list[Student]  # who lost more than one paper holds
    to_review: int


def retry(
    folder: Path,
    out: Path,
    *,
    banks: Sequence[Path] = (),
    blueprint: Path | None = None,
    most_marks: float = MOST_MARKS,
    seed: int | None = None,
    formats: Sequence[str] = ("pdf",),
    lang: str | None = None,
    progress: Progress | None = None,
) -> Retry:
    """`banks` and `blueprint` are needed only for questions of the teacher's own."""
    folders.require_unused(out)
    work = marking.load(folder, trial=False)
    first, lang = work.paper, lang or work.paper.lang
    edition = Edition(formats, lang)
    bank = load_bank(banks)
    if blueprint or first.blueprint in blueprint_names():
        bank = bank.with_blueprint(load_blueprint(blueprint or first.blueprint))
    seed = fresh_seed() if seed is None else seed
    rng, names = random.Random(seed), set_names()
    sets, students, left_out, shortened = [], [], [], []
    for result in work.results:
        lost = list(_lost_questions(result))
        chosen = _within(lost, result, most_marks)
        if not chosen:
            left_out.append(result.student)
            continue
        questions = tuple(_afresh(bank, question, result.set, rng) for question in chosen)
        sets.append(Set(name=next(names), questions=questions))
        students.append(replace(result.student, set=sets[-1].name))
        shortened += [result.student] * (len(chosen) < len(lost))
    to_review = work.to_review
    if not sets:
        mend = "settle the review sheet first" if to_review else "there is nothing to retry"
        raise UserError(f"Nobody has lost a mark in {folder}; {mend}.")
    titles = {
        code: Words(code).text("results.retry", title=title)
        for code, title in first.header.title.items()
    }
    paper = replace(
        first,
        format=FORMAT,
        seed=seed,
        lang=lang,
        header=replace(first.header, title=titles, date="", minutes=0),
        sections=(),
        sets=tuple(sets),
        students=tuple(students),
    )
    publish(Draft.of(paper), out, edition, progress)
    return Retry(paper, left_out, work.attendance.absent, shortened, to_review)


def _lost_questions(result: Result) -> Iterator[Question]:
    """Each question cut down to its lost parts, and the earlier ones that these build on."""
    counted = {part.part.label: part for part in result.counted if not result.set_pending}
    for question in result.set.questions:
        kept: list[Part] = []
        for part in reversed([part for part in question.parts if part.label in counted]):
            if counted[part.label].lost or any(_needs(question, later, part) for later in kept):
                kept.insert(0, part)
        if kept:
            yield replace(question, parts=tuple(kept))


def _needs(question: Question, later: Part, earlier: Part) -> bool:
    if _gives_figures(earlier) or _REFERS_BACK.search(as_text(_spans(later))):
        return True
    if not later.ask:  # an explanation or a concept may speak of any value found before it
        return bool(earlier.ask)
    return full_name(earlier.ask) in question.chain(FLOATING).route(later.ask)


def _spans(part: Part) -> Spans:
    paragraphs = (block for block in part.text.get("en", ()) if isinstance(block, Paragraph))
    return tuple(span for paragraph in paragraphs for span in paragraph.spans)


def _gives_figures(part: Part) -> bool:
    """A part may bring in a point, a table or a plot that later parts go on using."""
    maths = tuple(span for span in _spans(part) if not isinstance(span, str))
    shows = any(not isinstance(block, Paragraph) for block in part.text.get("en", ()))
    return shows or bool(re.search("[0-9]", as_text(maths)))


def _within(questions: list[Question], result: Result, most_marks: float) -> list[Question]:
    """The questions that cost most, as far as they fit, and always one."""

    def worth(question: Question) -> float:
        return sum(part.marks for part in question.parts)

    def cost(question: Question) -> float:
        return sum(part.marks - result.parts[part.label].marks for part in question.parts)

    chosen: list[Question] = []
    for question in sorted(questions, key=cost, reverse=True):
        if not chosen or sum(map(worth, chosen)) + worth(question) <= most_marks:
            chosen.append(question)
    return sorted(chosen, key=lambda question: question.number)


def _afresh(bank: Bank, old: Question, set_: Set, rng: random.Random) -> Question:
    """It keeps its number and labels, so that the student can find it on their slip."""
    mend = "name its folder with --bank, or the blueprint that holds it with --blueprint"
    if old.id not in bank.questions:
        raise UserError(f'Question {old.number} ("{old.id}") is not in the bundled bank; {mend}.')
    new = draw_question(
        bank,
        old.id,
        rng,
        number=old.number,
        divisor=old.givens.get("divide_by", "n"),
        # A level is passed only if one was asked for, as it overrides the size of the numbers.
        level=None if old.level == bank.entry(old.id).level else old.level,
        unlike=set_.questions,
    )
    drawn = {(part.letter, part.alternative, part.ask): part for part in new.parts}
    places = [(part.letter, part.alternative, part.ask) for part in old.parts]
    if not drawn.keys() >= set(places):
        raise UserError(f'The bank\'s "{old.id}" no longer has the parts that were set; {mend}.')
    parts = (
        replace(drawn[place], label=part.label, marks=part.marks)
        for place, part in zip(places, old.parts, strict=True)
    )
    return replace(new, alternative=old.alternative, parts=tuple(parts))
