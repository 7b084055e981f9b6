"""A second try: for each student, the parts that they lost, with fresh numbers."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.classroom import folders, marking
from eigenpaper.classroom.making import set_names
from eigenpaper.classroom.paper_folders import PaperFolder
from eigenpaper.classroom.parentage import Parentage, save_parentage
from eigenpaper.classroom.printing import Progress, publish
from eigenpaper.documents.notes import listed
from eigenpaper.edition import Edition
from eigenpaper.errors import UserError
from eigenpaper.generator.papers import draw_question, fresh_seed
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.generator.papers.resharing import with_marks
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.losses import Loss, grouped, loss_of, questions_for
from eigenpaper.gradebook.stamp import stamp_of
from eigenpaper.paper import FORMAT, Paper, Question, Set, Student
from eigenpaper.question_bank import Bank, blueprint_names, load_bank, load_blueprint
from eigenpaper.wording.words import Words

MOST_MARKS = 15


@dataclass(frozen=True)
class Retry:
    paper: Paper
    remarks: list[str]  # on who and what was left out


def retry(
    folder: Path,
    out: Path,
    *,
    banks: Sequence[Path] = (),
    blueprint: Path | None = None,
    most_marks: float = MOST_MARKS,
    shared_sets: int | None = None,
    seed: int | None = None,
    formats: Sequence[str] = (),
    lang: str | None = None,
    progress: Progress | None = None,
) -> Retry:
    """`banks` and `blueprint` are needed only for questions of the teacher's own.

    Without `shared_sets` each student has a set of their own. Formats and language that are not
    given are those of the first paper.
    """
    folders.require_unused(out)
    book = marking.load(folder)
    work, first = book.classwork(), book.paper
    edition = Edition(tuple(formats or PaperFolder(folder).formats), lang or first.lang)
    losses = _losses(folder, work)
    bank = load_bank(banks)
    if blueprint or first.blueprint in blueprint_names():
        bank = bank.with_blueprint(load_blueprint(blueprint or first.blueprint))
    seed = fresh_seed() if seed is None else seed
    rng = random.Random(seed)
    groups = grouped(losses, shared_sets) if shared_sets else [[loss] for loss in losses]
    sets: list[Set] = []
    set_for: dict[Loss, Set] = {}
    for name, group in zip(set_names(), groups, strict=False):
        questions = (
            _with_new_numbers(bank, old, group, rng) for old in questions_for(group, most_marks)
        )
        sets.append(Set(name=name, questions=tuple(questions)))
        set_for |= dict.fromkeys(group, sets[-1])
    titles = {
        code: Words(code).text("results.retry", title=title)
        for code, title in first.header.title.items()
    }
    paper = replace(
        first,
        format=FORMAT,
        seed=seed,
        lang=edition.lang,
        header=replace(first.header, title=titles, date="", minutes=0),
        sections=(),
        sets=tuple(sets),
        students=tuple(replace(loss.result.student, set=set_for[loss].name) for loss in losses),
    )
    publish(Draft.of(paper), out, edition, progress)
    parentage = Parentage(
        stamp=stamp_of(first),
        name=folder.resolve().name,
        last_entry=book.last_id,
        most_marks=most_marks,
        shared_sets=shared_sets,
        remarks=list(_left_out(work, {loss: set_for[loss] for loss in losses}, most_marks)),
    )
    save_parentage(out, parentage)
    return Retry(paper, parentage.remarks)


def _losses(folder: Path, work: Classwork) -> list[Loss]:
    if not work.results:
        raise UserError(
            f"The class has no marks in {folder}; run `eigenpaper mark` with its responses.",
            in_browser="The class has no marks yet; upload its responses first.",
        )
    losses = [loss for loss in map(loss_of, work.results) if loss.questions]
    if not losses:
        advice = "finish the review first" if work.to_review else "there is nothing to retry"
        raise UserError(f"Nobody has lost a mark in {folder}; {advice}.")
    return losses


def _left_out(work: Classwork, set_for: dict[Loss, Set], most_marks: float) -> Iterator[str]:
    retrying = {loss.result.student for loss in set_for}
    others = [result for result in work.results if result.student not in retrying]
    shortened = [
        loss.result.student
        for loss, set_ in set_for.items()
        if loss.questions.keys() - {question.number for question in set_.questions}
    ]
    reasons: dict[str, list[Student]] = {
        "No paper, as they lost nothing": [r.student for r in others if not r.to_review],
        "No paper, as they lost nothing so far, but wait for review": [
            r.student for r in others if r.to_review
        ],
        "No paper, as they were absent": work.attendance.absent,
        f"Only their costliest questions, to fit a {most_marks:g}-mark paper": shortened,
    }
    for reason, students in reasons.items():
        if students:
            yield f"{reason}: {listed(students)}."
    if work.to_review:
        yield f"Not counted as lost: {work.to_review} still waiting for review."


def _not_in_bank(cause: str) -> UserError:
    return UserError(
        f"{cause}; name its folder with --bank, or the blueprint that holds it with --blueprint.",
        in_browser=f"{cause}; start eigenpaper with your own questions, as you did to set it.",
    )


def _with_new_numbers(
    bank: Bank, old: Question, group: Sequence[Loss], rng: random.Random
) -> Question:
    """It keeps its number and labels, so that the student can find it on their slip."""
    if old.id not in bank.questions:
        raise _not_in_bank(f'Question {old.number} ("{old.id}") is not in the bundled bank')
    new = draw_question(
        bank,
        old.id,
        rng,
        number=old.number,
        divisor=old.givens.get("divide_by", "n"),
        # A level is passed only if one was asked for, as it overrides the size of the numbers.
        level=None if old.level == bank.entry(old.id).level else old.level,
        unlike=(question for loss in group for question in loss.result.set.questions),
    )
    # A first part has no letter if it was set without the others.
    drawn = {(part.letter or "a", part.alternative, part.ask): part for part in new.parts}
    places = [(part.letter or "a", part.alternative, part.ask) for part in old.parts]
    if not drawn.keys() >= set(places):
        raise _not_in_bank(f'The bank\'s "{old.id}" no longer has the parts that were set')
    parts = (
        replace(
            with_marks(drawn[place], part.marks),
            label=part.label,
            letter=part.letter,
            third_off=part.third_off,
        )
        for place, part in zip(places, old.parts, strict=True)
    )
    return replace(new, alternative=old.alternative, parts=tuple(parts), step_marks=old.step_marks)
