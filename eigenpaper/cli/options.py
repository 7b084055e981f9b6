"""The options that several commands share."""

from functools import partial
from pathlib import Path

import click

from eigenpaper.classroom.names import split_names


def _columns(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    from eigenpaper.intake.choices import typed_choices

    return typed_choices(given)


def _split(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return split_names(given)


format_option = partial(
    click.option,
    "--format",
    "formats",
    multiple=True,
    default=["pdf"],
    callback=_split,
    metavar="pdf,html,docx,tex",
    help="One format or several.  [default: pdf]",
)
formats = format_option()
topics = click.option(
    "--topic",
    "topics",
    multiple=True,
    callback=_split,
    metavar="NAME,…",
    help="Only these topics; `bank list` shows them.",
)
without = click.option(
    "--without",
    multiple=True,
    callback=_split,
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
column = partial(click.option, "--column", multiple=True, callback=_columns, metavar="WHAT=HEADER")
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
