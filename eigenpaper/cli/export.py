from pathlib import Path

import click

from eigenpaper.cli import options


@click.command("export")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--to", "target", type=click.Choice(["google-form", "moodle"]), required=True)
@click.option("--out", type=Path, metavar="FILE", help="[default: a file in DIR/teacher]")
@options.lang()
def command(folder: Path, target: str, out: Path | None, lang: str | None) -> None:
    """Export a paper, for a Google Form or for Moodle.

    google-form writes a script that makes a Form for the answers to the printed paper. moodle
    writes the questions themselves, with their answers, for Moodle's question bank.
    """
    from eigenpaper.classroom import exporting

    export = exporting.export(folder, target, lang)
    remarks: list[str] = []
    if out:
        exporting.save_as(out, export.content)
    else:
        out, remarks = exporting.save_for_teacher(folder, export.name, export.content)
    click.echo(f"Wrote {out}")
    for remark in (*remarks, *export.remarks):
        click.echo(remark)
    for number, step in enumerate(export.steps, 1):
        click.echo(f"  {number}. {step}")
