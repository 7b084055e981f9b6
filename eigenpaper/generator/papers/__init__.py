"""Papers drawn from the bank: choose the questions once, then draw their numbers for each set."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.generator.papers.choosing import choose
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.generator.papers.drawing import Position, QuestionSource, fingerprint
from eigenpaper.generator.papers.options import OPTIONS
from eigenpaper.generator.papers.writing import phrases
from eigenpaper.generator.shape import Shape
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import FORMAT, Header, Paper, Question, Section, Set
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.schema import Blueprint


class _Column(NamedTuple):
    """One question, in every set."""

    question_source: QuestionSource
    position: Position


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
) -> Draft:
    """`level` prefers questions of that level, and sizes the numbers that no `draw` fixes."""
    shape = Shape(level=level or "medium", divisor=divisor or blueprint.divisor)  # checks both
    bank = bank.with_blueprint(blueprint)
    rng = random.Random(seed)
    places = choose(bank, blueprint, rng, level, topics)
    stories: Counter[str] = Counter()
    columns = [
        _Column(
            QuestionSource(bank, entry, rng, level, shape.divisor, stories),
            Position(number, "AB"[index] if len(place.entries) > 1 else "", place.section),
        )
        for number, place in enumerate(places, 1)
        for index, entry in enumerate(place.entries)
    ]
    mcqs = sum(part.shuffled for column in columns for part in column.question_source.entry.parts)
    letters = count(rng.randrange(OPTIONS))
    filled = {place.section for place in places}
    cover = Paper(
        format=FORMAT,
        blueprint=blueprint.name,
        seed=seed,
        header=Header(
            title={lang: as_text(spans) for lang, spans in phrases(blueprint.title).items()},
            minutes=blueprint.minutes,
        ),
        sections=tuple(
            Section(name=section.name, title=phrases(section.title))
            for section in blueprint.section
            if section.name and section.name in filled
        ),
        sets=(),
    )
    # Consecutive numbers give each letter its share, within a set and across the sets.
    coming = (
        _set(name, columns, iter(rng.sample([next(letters) for _ in range(mcqs)], mcqs)), blueprint)
        for name in sets
    )
    return Draft(cover, coming, len(sets), len(columns))


def _set(name: str, columns: list[_Column], letters: Iterator[int], blueprint: Blueprint) -> Set:
    used: set[bytes] = set()
    questions = [source.draw(position, used, letters) for source, position in columns]
    if not blueprint.step_marks:
        questions = [replace(question, step_marks=False) for question in questions]
    return Set(name=name, questions=tuple(questions))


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
