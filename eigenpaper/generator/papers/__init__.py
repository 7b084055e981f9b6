"""Papers drawn from the bank: choose the questions once, then draw their numbers for each set."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from eigenpaper.generator.papers.choosing import choose
from eigenpaper.generator.papers.columns import Column, FirstSet
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.generator.papers.drawing import Position, QuestionSource, fingerprint
from eigenpaper.generator.papers.options import OPTIONS
from eigenpaper.generator.papers.outline import Outline
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.generator.papers.writing import phrases
from eigenpaper.generator.shape import Shape
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import FORMAT, Header, Paper, Question, Section, Set
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import Blueprint


def fresh_seed() -> int:
    return random.SystemRandom().randrange(10**9)


def draft_paper(
    bank: Bank,
    blueprint: Blueprint,
    sets: Sequence[str],
    seed: int,
    *,
    divisor: str | None = None,
    level: str | None = None,
    topics: Collection[str] = (),
    without: Collection[str] = (),
    avoid: Collection[str] = (),
    outline: Outline = (),
) -> Draft:
    """`level` prefers questions of that level, and sizes the numbers that no `draw` fixes.

    With an `outline` the paper has just those questions, and none are chosen.
    """
    level = level or blueprint.level
    shape = Shape(level=level or "medium", divisor=divisor or blueprint.divisor)  # checks both
    bank = bank.with_blueprint(blueprint)
    # A paper that avoids another must not repeat its numbers either, though it has its seed.
    rng = random.Random(" ".join([str(seed), *sorted(avoid)]))
    outline = outline or choose(bank, blueprint, rng, Wishes(level, topics, without, avoid))
    columns = FirstSet(bank, rng, level, shape.divisor).columns(outline)
    drawn = (replace(column.pick, numbers=column.numbers) for column in columns)
    outline = tuple(replace(p, picks=tuple(next(drawn) for _ in p.picks)) for p in outline)
    coming = (
        _set(name, questions, blueprint)
        for name, questions in zip(sets, _questions_of_each_set(columns, rng), strict=False)
    )
    return Draft(_cover(blueprint, outline, seed), coming, len(sets), len(columns), outline)


def _cover(blueprint: Blueprint, outline: Outline, seed: int) -> Paper:
    filled = {place.section for place in outline}
    return Paper(
        format=FORMAT,
        blueprint=blueprint.name,
        seed=seed,
        header=Header(
            title={lang: as_text(spans) for lang, spans in phrases(blueprint.title).items()},
            minutes=blueprint.minutes,
            calculator=blueprint.calculator,
        ),
        sections=tuple(
            Section(name=section.name, title=phrases(section.title))
            for section in blueprint.section
            if section.name and section.name in filled
        ),
        sets=(),
    )


def _questions_of_each_set(columns: list[Column], rng: random.Random) -> Iterator[list[Question]]:
    yield [column.first for column in columns]
    mcqs = sum(part.shuffled for column in columns for part in column.entry.parts)
    # Consecutive numbers give each letter its share, within a set and across the sets.
    places = count(rng.randrange(OPTIONS))
    while True:
        letters = iter(rng.sample([next(places) for _ in range(mcqs)], mcqs))
        used: set[bytes] = set()
        yield [column.draw_next(used, letters) for column in columns]


def _set(name: str, questions: list[Question], blueprint: Blueprint) -> Set:
    if not blueprint.step_marks:
        questions = [replace(question, step_marks=False) for question in questions]
    if blueprint.third_off:
        questions = list(map(_with_third_off, questions))
    return Set(name=name, questions=tuple(questions))


def _with_third_off(question: Question) -> Question:
    parts = (replace(part, third_off=part.is_mcq) for part in question.parts)
    return replace(question, parts=tuple(parts))


def draw_question(
    bank: Bank,
    id: str,
    rng: random.Random,
    *,
    number: int = 1,
    divisor: str = "n",
    level: str | None = None,
    unlike: Iterable[Question] = (),
) -> Question:
    """A fresh question from one entry, if possible with other numbers than those of `unlike`."""
    used = {fingerprint(question.givens) for question in unlike}
    letters = iter(lambda: rng.randrange(OPTIONS), None)
    return QuestionSource(bank, bank.entry(id), rng, level, divisor).draw(
        Position(number), used, letters
    )
