"""`eigenpaper practice`: the practice loop, at a prompt."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from eigenpaper.cli import options

if TYPE_CHECKING:
    from eigenpaper.notation.blocks import Block
    from eigenpaper.practice.attempt import Attempt, PartView

COMMANDS = ("hint", "show", "next", "quit")


@click.command("practice")
@options.topics
@options.level(default="easy", show_default=True)
@options.divisor(default="n", show_default=True)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same questions.")
@options.banks()
@options.lang(default="en")
def command(
    topics: list[str], level: str, divisor: str, seed: int | None, banks: list[Path], lang: str
) -> None:
    """Practise on fresh questions, with hints and working."""
    from contextlib import suppress
    from itertools import count

    from eigenpaper.generator.papers import fresh_seed
    from eigenpaper.notation.blocks import Paragraph
    from eigenpaper.practice.attempt import Attempt
    from eigenpaper.practice.course import Course
    from eigenpaper.practice.languages import practice_phrase
    from eigenpaper.question_bank import load_bank

    bank = load_bank(banks)
    bank.on(topics)  # refuses an unknown one before anything is printed
    course = Course(fresh_seed() if seed is None else seed, tuple(topics), level, divisor)
    advice = practice_phrase(lang, "terminal.help", **{word: f'"{word}"' for word in COMMANDS})
    _print(Paragraph((advice,)), Paragraph((practice_phrase(lang, "precision"),)))
    right: dict[tuple[int, str], bool] = {}
    with suppress(click.Abort):
        for number in count(1):
            click.secho(f"\n{practice_phrase(lang, 'question', number=number)}", bold=True)
            question = course.question(bank, number)
            if question.level != level:
                click.echo(practice_phrase(lang, "levels.other"))
            for step in _ask_parts(Attempt(question, lang=lang)):
                right[number, step.label] = bool(step.verdict and step.verdict.full)
    click.echo(
        f"\n{practice_phrase(lang, 'terminal.tally', right=sum(right.values()), tried=len(right))}"
    )


def _ask_parts(attempt: "Attempt") -> Iterator["PartView"]:
    """Yields a part whenever it has been answered or shown."""
    _print(*attempt.text)
    for place in range(len(attempt.question.parts)):
        _print_part(attempt.steps[place], attempt.lang)
        while not attempt.steps[place].done:
            typed = click.prompt("", "", show_default=False, prompt_suffix="> ").strip()
            if typed.lower() == "quit":
                raise click.Abort
            if typed.lower() == "next":
                return
            attempt = _respond(attempt, place, typed)
            step = attempt.steps[place]
            if (step.verdict or step.done) and not step.written:
                yield step


def _print_part(step: "PartView", lang: str) -> None:
    from eigenpaper.notation.blocks import Choices, Item, Paragraph
    from eigenpaper.practice.languages import practice_phrase

    advice = practice_phrase(lang, "terminal.written") if step.written else step.how_to_type
    choices = Choices(tuple(step.options), tuple(step.options.values()))
    click.echo()
    _print(Item(step.letter, (*step.text, choices if step.options else Paragraph((advice,)))))


def _respond(attempt: "Attempt", place: int, typed: str) -> "Attempt":
    from dataclasses import replace

    from eigenpaper.practice.languages import practice_phrase

    step, progress = attempt.steps[place], attempt.progress
    if typed.lower() in ("hint", "?"):
        attempt = replace(attempt, progress=progress.hinting(step.label))
        if new := attempt.steps[place].hints[len(step.hints) :]:
            _print(*new[0])
        else:
            click.echo(practice_phrase(attempt.lang, "terminal.no_hint"))
    elif typed.lower() == "show" or step.written:
        attempt = replace(attempt, progress=progress.showing(step.label))
        _print(*attempt.steps[place].working)
    elif typed:
        attempt = replace(attempt, progress=progress.answering({step.label: typed}))
        _print(*attempt.steps[place].feedback, *attempt.reference(attempt.steps[place]))
    return attempt


def _print(*blocks: "Block") -> None:
    from shutil import get_terminal_size

    from eigenpaper.templates import txt

    if blocks:
        width = min(max(get_terminal_size().columns - 1, 40), txt.WIDTH)
        click.echo(txt.text(blocks, width).rstrip())
