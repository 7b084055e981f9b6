from pathlib import Path

import click

from eigenpaper.classroom.names import numbered_names
from eigenpaper.cli import options
from eigenpaper.errors import UserError


@click.command("lesson")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .pdf, .html, .docx, .tex or .txt file.  [default: lesson.pdf, or the next free name]",
)
@options.lang(default="en")
@options.divisor(default="n", show_default=True)
@click.option("--seed", type=int, metavar="N", help="Another seed gives other numbers.")
def command(out: Path | None, lang: str, divisor: str, seed: int | None) -> None:
    """Write a lesson on PCA, with a formula sheet."""
    from eigenpaper.classroom.printing import EDITABLE
    from eigenpaper.documents.lesson import USUAL_SEED, lesson
    from eigenpaper.files import save
    from eigenpaper.templates import format_of, write

    usual_files = map(Path, numbered_names("lesson", ".pdf"))
    file = out or next(file for file in usual_files if not file.exists())
    format = format_of(file)
    if file.exists() and f".{format}" in EDITABLE:
        raise UserError(f"{file} is there already, and you may have edited it; name a new file.")
    document = lesson(USUAL_SEED if seed is None else seed, divisor, lang, format == "html")
    save(file, write(document, format))
    click.echo(f"Wrote {file}")
