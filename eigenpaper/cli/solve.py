import json
import os
import re
from pathlib import Path
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.cli.problem_options import problem_options
from eigenpaper.errors import UserError


@click.command("solve")
@problem_options
@click.option(
    "--svd",
    metavar="X",
    help='In place of a PCA, decompose a small matrix of any shape, such as "3 2; 2 3; 2 -2".',
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 100, min_open=True),
    default=90,
    show_default=True,
    metavar="PERCENT",
    help="How much of the variance to keep. A value up to 1 is a share, so 0.95 is 95.",
)
@click.option("--keep", type=int, metavar="K", help="Rebuild the data from K components.")
@options.lang(default="en", help="The language of the working.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the working and its plots to a .pdf, .html, .docx, .tex or .txt file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print only the numbers, as JSON.")
def command(
    svd: str | None,
    threshold: float,
    keep: int | None,
    lang: str,
    out: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Work through a PCA or an SVD, step by step."""
    import msgspec

    from eigenpaper.practice.decomposing import Decomposition, decompose
    from eigenpaper.practice.problems import columns_note, read_problem
    from eigenpaper.practice.solving import Solution, solve

    solution: Solution | Decomposition
    if svd is None:
        problem = read_problem(**given)
        share = threshold if threshold <= 1 else round(threshold / 100, 12)
        solution, note = solve(problem, share, keep, lang), columns_note(problem)
    elif keep or any(value for name, value in given.items() if name != "divisor"):
        raise UserError("--svd takes its matrix as it stands; leave out the options of a PCA.")
    else:
        solution, note = decompose(svd, lang), ""
    if out:
        source = svd or given["data"] or given["matrix"]
        if out.resolve() == Path(os.path.realpath(source)):
            raise UserError(f"{out} is the table itself; give --out another name.")
        solution.save(out)
    if as_json:
        click.echo(_in_ascii(msgspec.json.encode(solution.to_dict()).decode()))
    elif out:
        click.echo(f"{note}\nWrote {out}".lstrip())
    else:
        click.echo(str(solution).rstrip())


def _in_ascii(text: str) -> str:
    """Escape other letters, so that no console garbles them.

    `json.dumps` would do this, but it writes an overflow as NaN, which is not valid JSON.
    """
    return re.sub(r"[^\x00-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], text)
