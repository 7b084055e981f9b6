from pathlib import Path

import click

from eigenpaper.cli import options


@click.command("progress")
@click.argument("folders", type=Path, nargs=-1, required=True, metavar="DIR...")
@click.option("--out", type=Path, metavar="DIR", help="Where the files go.  [default: progress]")
@options.lang(default="en", help="The language of the PDF.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the figures, and write files only with --out."
)
def command(folders: tuple[Path, ...], out: Path | None, lang: str, as_json: bool) -> None:
    """Follow a class over several marked papers, in the order given."""
    import json

    from eigenpaper.classroom.progress import REPORT, WORKBOOK, follow, write_progress

    progress = follow(folders)
    lines = [f"{s.name} has no marks yet." for s in progress.sittings if not s.work.results]
    if out or not as_json:
        out = out or Path("progress")
        lines += write_progress(progress, out, lang)
        lines.append(f"Wrote {out / REPORT} and {out / WORKBOOK}.")
    for line in lines:
        click.echo(line, err=as_json)
    if as_json:
        click.echo(json.dumps(progress.to_dict()))
