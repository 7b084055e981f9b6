from pathlib import Path

import click

from eigenpaper.cli import options
from eigenpaper.cli.output import progress_bar


@click.command("print")
@click.argument("folder", metavar="DIR", type=Path)
@options.formats
@options.lang()
@options.practice
@options.answer_sheets
@click.option("--codes", is_flag=True, help="Add each student's code for handing in online.")
def command(
    folder: Path,
    formats: list[str],
    lang: str | None,
    practice: bool,
    answer_sheets: bool,
    codes: bool,
) -> None:
    """Print a paper again, in any format or language.

    The questions and numbers are those stored in DIR. A Word, LaTeX or Excel file that is already
    there is never replaced, since you may have edited it.
    """
    from eigenpaper.classroom.printing import reprint
    from eigenpaper.classroom.student_codes import issue_for_printing

    if codes:
        issue_for_printing(folder)
    with progress_bar("Typesetting") as progress:
        kept = reprint(folder, formats, lang, progress, practice, answer_sheets)
    for path in kept:
        click.echo(f"Kept your edited {path}; move it away to get a fresh one.")
    click.echo(f"Printed to {folder / 'students'} and {folder / 'teacher'}.")
