"""A recipe and its numbers become a question of the paper, worded in every language."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeVar, get_args

import numpy as np
from msgspec.structs import replace

from eigenpaper import paper
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import formula, surd_parts
from eigenpaper.generator.papers.acceptance import Unsuitable, accept_draw
from eigenpaper.generator.papers.givens import Givens
from eigenpaper.generator.papers.options import distractors
from eigenpaper.generator.papers.recipe import Recipe, names_in, wording_of
from eigenpaper.generator.papers.values import Scene
from eigenpaper.notation.blocks import Blocks, Paragraph, Span, Spans, as_text
from eigenpaper.paper import Option, Passage, Phrase
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.pca.chain import question_chain
from eigenpaper.pca.mistakes import MISTAKES
from eigenpaper.pca.quantities import split
from eigenpaper.question_bank.numbers import stated_number
from eigenpaper.question_bank.rules import located
from eigenpaper.question_bank.schema import BankQuestion, Outcome, Part, Story, Wrong
from eigenpaper.wording.words import Source, Words, languages, phrase

T = TypeVar("T")
Render = Callable[[Words, Source, Mapping[str, Any]], T]


class Position(NamedTuple):
    number: int
    alternative: str = ""
    section: str = ""


def phrases(source: Source) -> Phrase:
    """A text without placeholders, in each language that has it."""
    translations = (words for words in map(Words, languages()) if source and words.has(source))
    return {words.lang: words.spans(source, {}) for words in translations}


def write_question(
    recipe: Recipe,
    givens: Givens,
    story: Story | None,
    level: str,
    position: Position,
    rights: Sequence[int],
    rng: random.Random,
) -> paper.Question:
    entry = recipe.entry
    rough = question_chain(givens, recipe.told, FLOATING)
    accept_draw(recipe, rough)
    chain = question_chain(givens, recipe.told, EXACT)
    columns = entry.columns or ([c.name for c in story.columns] if story else recipe.columns)
    labels = _row_labels(entry, len(givens.get("data", ())))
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
        # A question that is half translated is printed wholly in English.
        if all(map(words.has, [*recipe.face, story.text if story else ""]))
    ]
    writer = _Writer(recipe, rough, scenes, rng)
    with located("text"):
        stem, note = writer.passage(recipe.stem), writer.passage(_divisor_note(recipe, rough))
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
        text={lang: stem.get(lang, ()) + note.get(lang, ()) for lang in stem or note},
        parts=tuple(writer.parts(position, rights)),
    )


def _row_labels(entry: BankQuestion, rows: int) -> tuple[str, ...]:
    """Where A, B, C and D name options, the observations are P, Q, R and so on."""
    has_options = any(part.shuffled or part.multiple or part.outcome for part in entry.parts)
    letters = "PQRSTUVW" if has_options else ascii_uppercase
    return tuple(letters[:rows] if rows <= len(letters) else map(str, range(1, rows + 1)))


def _divisor_note(recipe: Recipe, rough: Chain) -> str:
    if not recipe.divides or "divide_by" in recipe.printed:
        return ""
    # What a part in the teacher's own words needs of a table cannot be told.
    may_divide = "data" in recipe.printed and not all(part.ask for part in recipe.entry.parts)
    if may_divide or any("divisor" in rough.route(quantity) for quantity in recipe.asked):
        return phrase(f"questions.divisor.{rough['divide_by']}")
    return ""


def _roots(answers: list[Any]) -> dict[int, str]:
    entries = (surd_parts(entry) for answer in answers for entry in np.ravel(answer))
    radicands = sorted({parts[2] for parts in entries if parts} - {1})
    if not radicands:
        raise Unsuitable("no answer has a square root; remove {{ roots }}")
    return {radicand: f"{math.sqrt(radicand):.3f}" for radicand in radicands}


def _ending_with(blocks: Blocks, sentence: Spans) -> Blocks:
    """The sentence joins the last paragraph, so that it takes no line of its own."""
    if blocks and isinstance(last := blocks[-1], Paragraph):
        return (*blocks[:-1], Paragraph((*last.spans, " ", *sentence)))
    return (*blocks, Paragraph(sentence))


def _number(part: Part) -> paper.Numerical:
    return paper.Numerical(value=stated_number(part.rights[0])[1], range=part.range)


def _number_key(part: Part, words: Words) -> Spans:
    answer, _ = stated_number(part.rights[0])
    if not part.range:
        return (answer,)
    low, high = (formula(EXACT.numbers(end), decimals=True) for end in part.range)
    return words.say("questions.within", answer=answer, low=low, high=high)


def _why_not(offered: Outcome, true: Outcome) -> str:
    """The first thing that an option of an assertion-reason question gets wrong."""
    if offered == true:
        return ""
    if "assertion-false" in (offered, true):
        fault = "assertion-false" if true == "assertion-false" else "assertion-true"
    elif "reason-false" in (offered, true):
        fault = "reason-false" if true == "reason-false" else "reason-true"
    else:
        fault = "explains" if true == "explains" else "unrelated"
    return phrase(f"feedback.option.{fault}")


@lru_cache(maxsize=1024)
def _worded_once(
    render: Render[T], source: str, k: int, translations: tuple[Words, ...]
) -> dict[str, T]:
    """Most texts are the same in every set."""
    return {
        words.lang: render(words, source, {"k": k}) for words in translations if words.has(source)
    }


class _Writer(NamedTuple):
    recipe: Recipe
    rough: Chain
    scenes: list[Scene]
    rng: random.Random

    def passage(self, source: Source, k: int = 0) -> Passage:
        return self._worded(Words.blocks, source, k)

    def phrase(self, source: Source) -> Phrase:
        return self._worded(Words.spans, source)

    def _worded(self, render: Render[T], source: Source, k: int = 0) -> dict[str, T]:
        if not source:
            return {}
        names = names_in(source)
        if isinstance(source, str) and names in ((), ("k",)):
            return _worded_once(render, source, k, tuple(scene.words for scene in self.scenes))
        return {
            scene.words.lang: render(
                scene.words, source, {name: k if name == "k" else scene[name] for name in names}
            )
            for scene in self.scenes
            if scene.words.has(source)
        }

    def parts(self, position: Position, rights: Sequence[int]) -> Iterator[paper.Part]:
        parts = self.recipe.entry.parts
        for index, (part, right) in enumerate(zip(parts, rights, strict=True)):
            letter = self.recipe.entry.letters[index]
            has_alternative = any(after.alternative for after in parts[index + 1 : index + 2])
            alternative = "B" if part.alternative else "A" if has_alternative else ""
            label = f"Q{position.number}{position.alternative}" + (f"({letter})" if letter else "")
            with located(f"part {index + 1}"):
                written = self._part(part, label + alternative, letter, alternative, right)
            yield replace(written, rests_on=self.recipe.rests_on[index])

    def _part(self, part: Part, label: str, letter: str, alternative: str, at: int) -> paper.Part:
        key = self._key(part)
        options = self._options(part, key, at)
        if len({as_text(option.text["en"]) for option in options}) < len(options):
            raise Unsuitable("two options read the same; change one of them")
        letters = paper.name_options(place for place, option in enumerate(options) if option.right)
        if part.multiple:
            key = self._in_every_language(letters)
        elif options:
            key = {lang: (f"{letters} ", *spans) for lang, spans in key.items()}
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
            number=_number(part) if part.numerical else None,
            multiple=part.multiple,
        )

    def _text(self, part: Part) -> Passage:
        if part.multiple:
            own, rule = self.passage(part.text), self.phrase(phrase("questions.multiple"))
            return {lang: _ending_with(own.get(lang, ()), rule[lang]) for lang in rule}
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
        }

    def _key(self, part: Part) -> Phrase:
        if part.outcome:
            return self.phrase(phrase(f"questions.outcome.{part.outcome}"))
        if part.numerical:
            return {scene.words.lang: _number_key(part, scene.words) for scene in self.scenes}
        if not part.ask:
            return self.phrase(part.rights[0] if part.rights else part.answer)
        scene = self.scenes[0]
        value = scene.chain[part.ask]
        return self._in_every_language((scene.shown if part.mcq else scene.keyed)(part.ask, value))

    def _in_every_language(self, span: Span) -> Phrase:
        return {scene.words.lang: (span,) for scene in self.scenes}

    def _options(self, part: Part, key: Phrase, at: int) -> tuple[Option, ...]:
        if part.outcome:
            return tuple(
                Option(
                    text=self.phrase(phrase(f"questions.outcome.{outcome}")),
                    right=outcome == part.outcome,
                    why=self.phrase(_why_not(outcome, part.outcome)),
                )
                for outcome in get_args(Outcome)
            )
        if part.mcq:
            found = distractors(
                self.scenes[0].chain, self.rough, part.ask, self.recipe.mistakes, self.rng
            )
            options = [
                Option(
                    text=self._in_every_language(self.scenes[0].shown(part.ask, value)),
                    mistake=id,
                    why=self.phrase(phrase(why)),
                )
                for value, why, id in found
            ]
        else:
            options = [self._wrong(wrong) for wrong in part.wrong]
        if part.multiple:
            options += [Option(text=self.phrase(right), right=True) for right in part.rights]
        self.rng.shuffle(options)
        if part.shuffled:
            options.insert(at % (len(options) + 1), Option(text=key, right=True))
        return tuple(options)

    def _wrong(self, wrong: str | Wrong) -> Option:
        if isinstance(wrong, str):
            return Option(text=self.phrase(wrong))
        return Option(text=self.phrase(wrong.text), why=self.phrase(wrong.why))
