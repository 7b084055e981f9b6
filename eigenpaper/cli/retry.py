from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.cli.output import progress_bar
from eigenpaper.wording.counting import counted


@click.command("retry")
@click.argument("folder", type=Path, metavar="DIR")
@click.option("--out", type=Path, metavar="DIR2", help="A new folder.  [default: DIR-retry]")
@click.option(
    "--marks",
    "most_marks",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most marks on one paper.  [default: 15]",
)
@click.option(
    "--sets",
    "shared_sets",
    type=click.IntRange(min=1),
    metavar="N",
    help="At most N shared sets, which are quicker to mark.  [default: one each]",
)
@options.banks()
@click.option("--blueprint", type=Path, metavar="FILE", help="Your own, if it holds questions.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same papers.")
@options.format_option(default=[], help="One format or several.  [default: those of DIR]")
@options.lang()
def command(folder: Path, out: Path | None, **settings: Any) -> None:
    """Make each student a fresh paper on what they lost.

    DIR must have been marked. Mark the new folder in the same way.
    """
    from eigenpaper.classroom.folders import reserved_folder
    from eigenpaper.classroom.retrying import retry

    stem = Path(f"{folder if folder.name else 'papers'}-retry")
    given = {name: value for name, value in settings.items() if value is not None}
    with reserved_folder(stem, out) as out, progress_bar("Typesetting") as progress:
        made = retry(folder, out, progress=progress, **given)
    for remark in made.remarks:
        click.echo(remark)
    click.echo(f"Made {counted(len(made.paper.students), 'paper')} in {out}.")
