from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.cli.output import progress_bar
from eigenpaper.errors import UserError
from eigenpaper.wording.counting import counted


@click.command("make")
@click.argument("blueprint", default="worksheet")
@click.option(
    "--out", type=Path, metavar="DIR", help="A new folder.  [default: papers, papers-2, …]"
)
@click.option(
    "--sets", type=int, metavar="N", help="Versions with different numbers.  [default: 1]"
)
@click.option(
    "--roster",
    type=Path,
    metavar="FILE",
    help="Rolls and names: each student gets their own set, or one of --sets in turn.",
)
@options.column(help='Which column of the roster is which: roll=B, or name="Learner".')
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same paper.")
@options.divisor(help="What variances divide by.")
@options.level()
@options.topics
@options.without
@click.option(
    "--avoid",
    type=Path,
    multiple=True,
    metavar="DIR",
    help="An earlier paper, whose questions are not set again where the bank has others.",
)
@options.banks()
@options.formats
@options.lang()
@click.option("--space", is_flag=True, help="Leave room for working under each part.")
@options.practice
@options.answer_sheets
@click.option(
    "--worked",
    type=click.Choice(["all", "first"]),
    default="all",
    help="Which sets get a worked solution. The key has every set, and `print` adds the rest.",
)
@click.option("--title", default="", help="In place of the blueprint's title.")
@click.option("--school", default="", help="Printed above the title.")
@click.option("--subject", default="")
@click.option("--class", "grade", default="", help="Such as XII-B.")
@click.option("--date", default="", help="Printed as you type it.")
@click.option("--minutes", type=click.IntRange(min=0), help="The time allowed.")
def command(
    out: Path | None, roster: Path | None, column: dict[str, str], lang: str | None, **settings: Any
) -> None:
    """Make papers, with their solutions and key.

    BLUEPRINT is worksheet (the default), drill, homework, prerequisites, unit-test, board,
    university, gate, or a TOML file of your own.
    """
    from eigenpaper.classroom.folders import reserved_folder
    from eigenpaper.classroom.making import Order, make, remarks
    from eigenpaper.intake.roster import read_roster

    if column and not roster:
        raise UserError("--column chooses a column of the roster; add --roster FILE.")
    class_list = read_roster(roster, column) if roster else None
    order = Order(roster=class_list.students if class_list else (), lang=lang or "en", **settings)
    with (
        reserved_folder(Path("papers"), out) as folder,
        progress_bar("Typesetting") as progress,
    ):
        paper = make(order, folder, progress)
    count = len(paper.students or paper.sets)
    click.echo(
        f"Made {counted(count, 'paper')} of {paper.sets[0].marks:g} marks "
        f"(seed {paper.seed}).\n"
        f"  To hand out:        {folder / 'students'}\n"
        f"  Solutions and key:  {folder / 'teacher'}"
    )
    if order.practice:
        click.echo(f"  Practice, answered: {folder / 'practice'}")
    for remark in remarks(order, paper):
        click.echo(remark)
    if class_list:
        click.echo(class_list.summary)
