"""A recipe and its numbers become a question of the paper, worded in every language."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple, TypeVar, get_args

import numpy as np

from eigenpaper import paper
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import surd_parts
from eigenpaper.generator.papers.givens import Givens
from eigenpaper.generator.papers.options import Unsuitable, check_caught, distractors
from eigenpaper.generator.papers.recipe import Recipe, names_in, wording_of
from eigenpaper.generator.papers.values import Scene
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import Option, Passage, Phrase
from eigenpaper.pca import FLOATING, Arithmetic, Chain
from eigenpaper.pca.mistakes import MISTAKES, phrase_key, value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import Level, Outcome, Part, Story, Wrong
from eigenpaper.question_bank.wording import Source, Words, languages, phrase

T = TypeVar("T")


class Position(NamedTuple):
    number: int
    alternative: str = ""
    section: str = ""


def phrases(source: Source) -> Phrase:
    """A text without placeholders, in each language that has it."""
    spoken = (words for words in map(Words, languages()) if source and words.has(source))
    return {words.lang: words.spans(source, {}) for words in spoken}


def write_question(
    recipe: Recipe,
    givens: Givens,
    story: Story | None,
    level: Level,
    position: Position,
    rights: Sequence[int],
    rng: random.Random,
) -> paper.Question:
    entry = recipe.entry
    rough = _chain(recipe, givens, FLOATING)
    for quantity in recipe.asked:
        if value_if_any(rough, quantity) is None:
            raise Unsuitable(f"{quantity} has no value; ask for something else")
    check_caught(rough, recipe.asked, recipe.mistakes)
    chain = _chain(recipe, givens, EXACT)
    columns = entry.columns or (story and [column.name for column in story.columns])
    columns = columns or ("xyz"[: recipe.size] if recipe.size < 4 else ())
    labels = _row_labels(len(givens.get("data", ())))
    roots = _roots([chain[name] for name in recipe.asked]) if "roots" in recipe.printed else {}
    scenes = [
        Scene(
            chain=chain,
            slipped=chain.swapping(MISTAKES[entry.slip].swaps) if entry.slip else chain,
            words=words,
            story=words.spans(story.text, {}) if story else (),
            variables=tuple(as_text(words.spans(name, {})) for name in columns),
            labels=labels,
            roots=roots,
            decimals=recipe.decimals,
        )
        for words in map(Words, languages())
    ]
    writer = _Writer(recipe, rough, scenes, rng)
    with located("text"):
        text = writer.passage(recipe.stem, *_divisor_note(recipe, givens))
    return paper.Question(
        id=entry.id,
        number=position.number,
        alternative=position.alternative,
        section=position.section,
        topic=entry.topic,
        level=level,
        kind=entry.kind,
        givens=givens,
        told=recipe.told,
        roots=roots,
        variables={scene.words.lang: scene.variables for scene in scenes if columns and givens},
        labels=labels,
        text=text,
        parts=tuple(writer.parts(position, rights)),
    )


def _chain(recipe: Recipe, givens: Givens, arithmetic: Arithmetic) -> Chain:
    chain = Chain.of(givens, arithmetic)
    return chain.having({name: chain[name] for name in recipe.told})


def _row_labels(rows: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:rows] if rows <= 26 else map(str, range(1, rows + 1)))


def _divisor_note(recipe: Recipe, givens: Givens) -> list[Source]:
    if not recipe.divides or "divide_by" in recipe.printed:
        return []
    return [phrase(f"questions.divisor.{givens['divide_by']}")]


def _roots(answers: list[Any]) -> dict[int, str]:
    entries = (surd_parts(entry) for answer in answers for entry in np.ravel(answer))
    radicands = sorted({parts[2] for parts in entries if parts} - {1})
    if not radicands:
        raise Unsuitable("no answer has a square root; remove {{ roots }}")
    return {radicand: f"{math.sqrt(radicand):.3f}" for radicand in radicands}


class _Writer(NamedTuple):
    recipe: Recipe
    rough: Chain
    scenes: list[Scene]
    rng: random.Random

    def passage(self, *sources: Source, k: int = 0) -> Passage:
        pieces = [self._worded(Words.blocks, source, k) for source in sources if source]
        spoken = [lang for lang in languages() if pieces and all(lang in p for p in pieces)]
        return {lang: tuple(block for piece in pieces for block in piece[lang]) for lang in spoken}

    def phrase(self, source: Source) -> Phrase:
        return self._worded(Words.spans, source) if source else {}

    def _worded(
        self, render: Callable[[Words, Source, Mapping[str, Any]], T], source: Source, k: int = 0
    ) -> dict[str, T]:
        names = names_in(source)
        return {
            scene.words.lang: render(
                scene.words, source, {name: k if name == "k" else scene[name] for name in names}
            )
            for scene in self.scenes
            if scene.words.has(source)
        }

    def parts(self, position: Position, rights: Sequence[int]) -> Iterator[paper.Part]:
        parts = self.recipe.entry.parts
        letters = iter(ascii_lowercase if len(parts) > 1 else [""])
        letter = ""
        for index, (part, right) in enumerate(zip(parts, rights, strict=True)):
            letter = letter if part.alternative else next(letters)
            followed = any(after.alternative for after in parts[index + 1 : index + 2])
            alternative = "B" if part.alternative else "A" * followed
            label = f"Q{position.number}{position.alternative}{letter and f'({letter})'}"
            with located(f"part {index + 1}"):
                written = self._part(part, label + alternative, letter, alternative, right)
            yield written

    def _part(self, part: Part, label: str, letter: str, alternative: str, at: int) -> paper.Part:
        key = self._key(part)
        options = self._options(part, key, at)
        if len({as_text(option.text["en"]) for option in options}) < len(options):
            raise Unsuitable("two options read the same; change one of them")
        for mark, option in zip(ascii_uppercase, options, strict=False):
            if option.right:
                key = {lang: (f"({mark}) ", *spans) for lang, spans in key.items()}
        return paper.Part(
            label=label,
            letter=letter,
            alternative=alternative,
            marks=part.marks,
            text=self._text(part),
            ask=part.ask,
            options=options,
            key=key,
            explanation=self.passage(part.answer),
            rubric=tuple(
                paper.Criterion(text=self.phrase(line.text), marks=line.marks)
                for line in part.rubric
            ),
            hints=tuple(map(self.phrase, part.hints)),
        )

    def _text(self, part: Part) -> Passage:
        if not part.outcome:
            return self.passage(wording_of(part), k=split(part.ask)[1])
        assertion, reason = self.phrase(part.assertion), self.phrase(part.reason)
        before = self.passage(part.text)
        return {
            lang: before.get(lang, ())
            + Words(lang).blocks(
                phrase("questions.statements"),
                {"assertion": assertion[lang], "reason": reason[lang]},
            )
            for lang in assertion
            if lang in reason
        }

    def _key(self, part: Part) -> Phrase:
        if part.outcome:
            return phrases(phrase(f"questions.outcome.{part.outcome}"))
        if not part.ask:
            return self.phrase(part.right or part.answer)
        return self._value(part.ask, self.scenes[0].chain[part.ask])

    def _value(self, quantity: str, value: Any) -> Phrase:
        return dict.fromkeys(languages(), (self.scenes[0].shown(quantity, value),))

    def _options(self, part: Part, key: Phrase, at: int) -> tuple[Option, ...]:
        if part.outcome:
            return tuple(
                Option(text=phrases(phrase(f"questions.outcome.{o}")), right=o == part.outcome)
                for o in get_args(Outcome)
            )
        if part.mcq:
            found = distractors(
                self.scenes[0].chain, self.rough, part.ask, self.recipe.mistakes, self.rng
            )
            options = [
                Option(
                    text=self._value(part.ask, value),
                    mistake=id,
                    why=phrases(phrase(f"{phrase_key(id)}.advice")) if id else {},
                )
                for id, value in found
            ]
        else:
            options = [self._wrong(wrong) for wrong in part.wrong]
        self.rng.shuffle(options)
        if options:
            options.insert(at % (len(options) + 1), Option(text=key, right=True))
        return tuple(options)

    def _wrong(self, wrong: str | Wrong) -> Option:
        if isinstance(wrong, str):
            return Option(text=self.phrase(wrong))
        return Option(text=self.phrase(wrong.text), why=self.phrase(wrong.why))
