from collections import Counter
from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.wording.counting import counted


@click.group("bank")
def command() -> None:
    """See the questions, and write your own."""


@command.command("list")
@options.banks()
@options.topics
@options.level()
@click.option(
    "--kind",
    type=click.Choice(
        [
            "mcq",
            "long-mcq",
            "assertion",
            "short",
            "long",
            "case",
            "written",
            "multiple",
            "numerical",
        ]
    ),
)
@click.option("--json", "as_json", is_flag=True, help="Print an array, one object a question.")
def list_(
    banks: tuple[Path, ...], topics: list[str], level: str | None, kind: str | None, as_json: bool
) -> None:
    """List the questions."""
    import json

    from eigenpaper.classroom.bank import listing
    from eigenpaper.question_bank import load_bank

    rows = listing(load_bank(banks), topics, level, kind)
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    cells = [("id", "topic", "level", "kind", "marks")]
    for row in rows:
        cells.append((row["id"], row["topic"], row["level"], row["kind"], f"{row['marks']:g}"))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


@command.command()
@click.argument("id")
@options.banks()
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same numbers.")
@options.divisor(default="n")
@options.level()
def show(id: str, banks: tuple[Path, ...], seed: int | None, **settings: Any) -> None:
    """Draw one question, and show it with its hints and solution."""
    import random

    from eigenpaper.classroom.bank_check import solved
    from eigenpaper.generator.papers import draw_question
    from eigenpaper.question_bank import load_bank
    from eigenpaper.templates import write
    from eigenpaper.wording.words import Words

    bank = load_bank(banks)
    question = draw_question(bank, id, random.Random(seed), **settings)
    click.echo(f"{id} ({question.topic}, {question.level}, {question.kind}) in {bank.files[id]}\n")
    click.echo(write(solved(question, Words()), "txt").decode(), nl=False)


@command.command()
@click.argument("path", type=Path, default="my-questions")
@click.option("--blueprint", is_flag=True, help="Start the pattern of a paper instead.")
def new(path: Path, blueprint: bool) -> None:
    """Write a commented file to start from. PATH is a folder, or a .toml file."""
    from eigenpaper.classroom.bank import start_file

    file = start_file(path, blueprint)
    click.echo(f'Wrote {file}. Edit it, then run: eigenpaper bank check "{file}"')


@command.command()
@click.argument("paths", type=Path, nargs=-1)
@options.banks()
@click.option("--draws", type=click.IntRange(min=1), default=24, show_default=True, metavar="N")
def check(paths: tuple[Path, ...], banks: tuple[Path, ...], draws: int) -> None:
    """Draw each question many times, mark its key and its wrong options, and typeset it.

    PATHS are your own folders or files. Without any, the bundled bank is checked.
    """
    from eigenpaper.classroom.bank_check import check_bank

    checked: Counter[str] = Counter()
    faults = set()
    for kind, fault, notes in check_bank([*paths, *banks], draws):
        checked[kind] += 1
        for note in notes:
            click.echo(f"Note: {note}")
        if fault and fault not in faults:
            faults.add(fault)
            click.echo(fault, err=True)
    counts = " and ".join(counted(n, kind) for kind, n in checked.items())
    if faults:
        raise click.ClickException(f"Checked {counts}; correct what is listed above.")
    click.echo(f"Checked {counts or 'no questions'}: no faults.")
