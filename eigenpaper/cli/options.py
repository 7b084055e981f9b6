"""The options that several commands share, and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import click

LONG_RUN = 12  # files


def _choices(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    from eigenpaper.intake.choices import typed_choices

    return typed_choices(given)


def _listed(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = (name.strip().lower() for text in given for name in text.split(","))
    return list(dict.fromkeys(filter(None, names)))


format_option = partial(
    click.option,
    "--format",
    "formats",
    multiple=True,
    default=["pdf"],
    callback=_listed,
    metavar="pdf,html,docx,tex",
    help="One format or several.  [default: pdf]",
)
formats = format_option()
topics = click.option(
    "--topic",
    "topics",
    multiple=True,
    callback=_listed,
    metavar="NAME,…",
    help="Only these topics; `bank list` shows them.",
)
without = click.option(
    "--without",
    multiple=True,
    callback=_listed,
    metavar="TOPIC_OR_ID,…",
    help="Leave out these topics or questions.",
)
# Each command may give these its own default or help.
banks = partial(
    click.option,
    "--bank",
    "banks",
    type=Path,
    multiple=True,
    metavar="DIR",
    help="Your own questions.",
)
column = partial(click.option, "--column", multiple=True, callback=_choices, metavar="WHAT=HEADER")
level = partial(click.option, "--level", type=click.Choice(["easy", "medium", "hard"]))
divisor = partial(click.option, "--divisor", type=click.Choice(["n", "n-1"]))
lang = partial(click.option, "--lang", metavar="en|hi|both", help="English, Hindi, or both.")
answer_sheets = click.option(
    "--answer-sheets",
    is_flag=True,
    help="Also print answer sheets, which `mark` reads from photographs.",
)
practice = click.option(
    "--practice",
    is_flag=True,
    help="Also write practice/: pages for home that check answers, and unfold hints and ANSWERS.",
)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal, once a run turns out to be long."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if total >= LONG_RUN and sys.stderr.isatty():
                bar = bar or stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
                bar.update(done - bar.pos)

        yield advance
