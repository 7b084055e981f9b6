"""Trying a question as students and a printer will, before any of them meets it."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import NamedTuple, get_args

from eigenpaper.classroom.workers import process_pool
from eigenpaper.documents import frame
from eigenpaper.documents.practice import staged_hints
from eigenpaper.documents.solution import marking_schemes
from eigenpaper.errors import UserError
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.generator.papers import draft_paper
from eigenpaper.generator.papers.drawing import Position, QuestionSource
from eigenpaper.generator.papers.work import misnamed_rows, unfair_marks
from eigenpaper.grader import mark_question
from eigenpaper.notation.blocks import Blocks, Booklet, Document, Item, as_text
from eigenpaper.paper import Part, Question, key_text
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.sameness import DIRECTIONS
from eigenpaper.question_bank.bank import (
    Bank,
    blueprint_names,
    blueprints_in,
    load_bank,
    load_blueprint,
)
from eigenpaper.question_bank.schema import Blueprint, Divisor, Level
from eigenpaper.templates import write
from eigenpaper.wording.words import Words, languages

# Every way that `make` may be told to draw a question.
_SETTINGS = list(product((None, *get_args(Level)), get_args(Divisor)))
_LONG_JOB = 200  # draws; fewer are done before a worker process has started
_QUESTIONS_AT_A_TIME = 4  # the bank is sent to a worker with each lot
_USUAL_SETS = 4


class Checked(NamedTuple):
    kind: str  # question or blueprint
    fault: str  # "" if there is none
    notes: tuple[str, ...] = ()  # on what is unfair, though the question can be set


def check_bank(paths: Sequence[Path], draws: int) -> Iterator[Checked]:
    """The questions and blueprints in these files and folders or, with none, the bundled ones."""
    bank = load_bank(paths)
    ids = [id for id in bank.questions if id in bank.own or not paths]
    if len(ids) * draws < _LONG_JOB:
        yield from (_checked_question(bank, id, draws) for id in ids)
    else:
        with process_pool() as pool:
            check = partial(_checked_question, bank, draws=draws)
            yield from pool.map(check, ids, chunksize=_QUESTIONS_AT_A_TIME)
    for blueprint in map(load_blueprint, blueprints_in(paths) if paths else blueprint_names()):
        with_own = bank.with_blueprint(blueprint)
        yield from (_checked_question(with_own, entry.id, draws) for entry in blueprint.question)
        yield Checked("blueprint", _check_blueprint(bank, blueprint))


def _check_blueprint(bank: Bank, blueprint: Blueprint) -> str:
    try:
        draft_paper(bank, blueprint, ["A"], seed=0).paper()
    except UserError as error:
        return str(error)
    return ""


def _checked_question(bank: Bank, id: str, draws: int) -> Checked:
    fault = check_question(bank, id, draws)
    return Checked("question", fault, () if fault else unfairness(bank, id))


def unfairness(bank: Bank, id: str) -> tuple[str, ...]:
    """What the first few sets of a paper would show."""
    source = QuestionSource(bank, bank.entry(id), random.Random(id))
    found = []
    for _ in range(_USUAL_SETS if source.recipe.varies else 1):
        question = source.draw(Position(1), set(), count())
        found += [] if source.recipe.fixed else source.flaws(question)
    found += [*unfair_marks(source.recipe, question), *misnamed_rows(question)]
    return tuple(f"{', '.join(source.place)}: {note}." for note in dict.fromkeys(found))


def check_question(bank: Bank, id: str, draws: int) -> str:
    """The first fault that these draws show, or ""."""
    rng = random.Random(id)
    try:
        sources = [
            QuestionSource(bank, bank.entry(id), rng, *setting) for setting in _SETTINGS[:draws]
        ]
        for number in range(draws if sources[0].recipe.varies else 1):
            question_source = sources[number % len(sources)]
            question = question_source.draw(Position(1), set(), count(number))
            for fault in _marking_faults(question):
                return f"{', '.join(question_source.place)}: with {question.givens}, {fault}."
            # Drawing has worded the question in every language. Its working is the same in all of
            # them, so they take turns, and each meets every setting.
            turn = number // len(sources) % len(languages())
            if number == 0:
                for lang in languages():
                    write(solved(question, Words(lang)), "pdf")
            else:
                solved(question, Words(languages()[turn]))
    except UserError as error:
        return str(error)
    return ""


def solved(question: Question, words: Words) -> Document:
    """The question with its hints and marking scheme."""
    schemes = marking_schemes(question, words)

    def under(part: Part) -> Blocks:
        labelled = (
            Item(words.text("sheets.practice.hint", number=number), hint)
            for number, hint in enumerate(staged_hints(question, part, words), 1)
        )
        return (*frame.choices(part, words), *labelled, *schemes[part.label])

    item = frame.question_item(question, words, under, marks=True)
    return Document(question.id, words.lang, (Booklet((item,)),))


def _has_either_sign(chain: Chain, quantity: str) -> bool:
    """A score has, unless the question prints its component."""
    kind = kind_of(quantity)
    return kind in DIRECTIONS or (kind is Kind.SCORES and "eigensystem" in chain.route(quantity))


def _marking_faults(question: Question) -> Iterator[str]:
    parts = {part.label: part for part in question.parts if not part.written}
    key = {label: key_text(part) for label, part in parts.items()}
    chain = question.chain(EXACT)
    flipped = {
        label: as_text((answer(part.ask, -chain[part.ask]),))
        for label, part in parts.items()
        if part.ask and not part.options and _has_either_sign(chain, part.ask)
    }
    for script in [key, {**key, **flipped}][: 1 + bool(flipped)]:
        for label, verdict in mark_question(question, script).items():
            if label in script and verdict.status != "correct":
                yield f'the right answer "{script[label]}" to {label} is marked {verdict.status}'
    for label, part in parts.items():
        for place, option in enumerate(part.options):
            is_enough = part.right_places == [place]
            for typed in (part.option_letters[place].lower(), as_text(option.text["en"])):
                if mark_question(question, {label: typed})[label].full != is_enough:
                    yield f'the option "{typed}" of {label} is not marked as it should be'
