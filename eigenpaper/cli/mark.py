from pathlib import Path

import click

from eigenpaper.cli import options


@click.command("mark")
@click.argument("folder", type=Path, metavar="DIR")
@click.argument("responses", type=Path, required=False)
@options.formats
@options.lang()
@click.option(
    "--separate", is_flag=True, help="Also write each slip as a file of its own, to send."
)
@click.option("--fresh", is_flag=True, help="Forget earlier files of responses. Your marks stay.")
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
def command(
    folder: Path,
    responses: Path | None,
    formats: list[str],
    lang: str | None,
    separate: bool,
    fresh: bool,
    as_json: bool,
) -> None:
    """Mark a class's answers to the paper in DIR.

    RESPONSES is teacher/answers.xlsx filled in, or an export from Google Forms or Microsoft Forms.
    Leave it out to mark again after typing your own marks in results/review.xlsx.
    """
    import json

    from eigenpaper.classroom import marking
    from eigenpaper.wording.words import Words

    printing = marking.Printing(tuple(formats), lang, separate)
    run = marking.mark(folder, responses, printing=printing, fresh=fresh)
    work, results = run.work, marking.results_folder(folder)
    for line in (*run.remarks, *marking.notes(work, Words())):
        click.echo(line, err=as_json)
    if as_json:
        click.echo(json.dumps(work.to_dict()))
        return
    count = len(work.results)
    click.echo(f"Marked {count} script{'s' * (count != 1)}.")
    click.echo(f"  Marks, slips and report:  {results}")
    if waiting := work.to_review:
        click.echo(f"  Waiting for you:          {waiting} in {results / 'review.xlsx'}")
        click.echo('Type under "Your mark" there, save it, and run `mark` again.')
