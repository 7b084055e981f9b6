from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.cli.output import progress_bar
from eigenpaper.wording.counting import counted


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
    folder: Path, files: tuple[Path, ...], formats: list[str], as_json: bool, **settings: Any
) -> None:
    """Mark a class's answers to the paper in DIR.

    FILE is teacher/answers.xlsx filled in, an export from Google Forms or Microsoft Forms, or
    Moodle's grading worksheet or Responses download. With --marks it is teacher/hand-marks.xlsx, or
    any sheet of marks by part, by question or as totals. Leave it out to mark again after typing
    your own marks in results/review.xlsx.

    FILE may also be photographs of answer sheets: JPEG, PNG or PDF files, a folder, or a zip.
    """
    import json

    from eigenpaper.api import mark
    from eigenpaper.documents.picture_notes import waiting_by_picture

    with progress_bar("Reading") as progress:
        run = mark(folder, *files, format=formats, progress=progress, **settings)
    for line in run.messages:
        click.echo(line, err=as_json)
    if by_picture := waiting_by_picture(run.work):
        click.echo(
            f"Waiting to be checked by picture: {by_picture}. Run `eigenpaper serve` in "
            f"{folder.resolve().parent}, and open Teacher, {folder.resolve().name}, Photographs.",
            err=as_json,
        )
    if as_json:
        click.echo(json.dumps(run.to_dict()))
        return
    click.echo(f"Marked {counted(len(run.work.results), 'script')}.")
    click.echo(f"  Marks, slips and report:  {run.folder}")
    if waiting := run.work.to_review - run.work.to_see:
        click.echo(f"  Waiting for you:          {waiting} in {run.folder / 'review.xlsx'}")
        click.echo('Type under "Your mark" there, save it, and run `mark` again.')
