from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options


@click.command("mark")
@click.argument("folder", type=Path, metavar="DIR")
@click.argument("files", type=Path, nargs=-1, metavar="[FILE]...")
@click.option("--marks", is_flag=True, help="FILE holds the marks that you gave, not answers.")
@options.column(help='Which column of FILE is which: roll=B, or Q1="First answer".')
@click.option("--replace", is_flag=True, help="Take FILE even if it does not look right.")
@click.option("--fresh", is_flag=True, help="Count only FILE, and no earlier file of its kind.")
@click.option("--undo", is_flag=True, help="Take back the last file that was marked.")
@click.option("--regrade", is_flag=True, help="Judge every answer again, as after an upgrade.")
@options.formats
@options.lang()
@click.option(
    "--separate", is_flag=True, help="Also write each slip as a file of its own, to send."
)
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
def command(
    folder: Path, files: tuple[Path, ...], formats: list[str], as_json: bool, **wishes: Any
) -> None:
    """Mark a class's answers to the paper in DIR.

    FILE is teacher/answers.xlsx filled in, an export from Google Forms or Microsoft Forms, or
    Moodle's grading worksheet or Responses download. With --marks it is teacher/hand-marks.xlsx, or
    any sheet of marks by part, by question or as totals. Leave it out to mark again after typing
    your own marks in results/review.xlsx.
    """
    import json

    from eigenpaper.api import mark

    run = mark(folder, *files, format=formats, **wishes)
    for line in run.messages:
        click.echo(line, err=as_json)
    if as_json:
        click.echo(json.dumps(run.to_dict()))
        return
    count = len(run.work.results)
    click.echo(f"Marked {count} script{'s' * (count != 1)}.")
    click.echo(f"  Marks, slips and report:  {run.folder}")
    if waiting := run.work.to_review:
        click.echo(f"  Waiting for you:          {waiting} in {run.folder / 'review.xlsx'}")
        click.echo('Type under "Your mark" there, save it, and run `mark` again.')
