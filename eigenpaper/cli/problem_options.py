"""The options by which `solve` and `check` are given a problem."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from eigenpaper.cli import options

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option(
        "--data",
        metavar="X",
        help='Observations: a CSV, TSV, XLSX or ODS file, rows such as "68 68; 66 64", or "iris".',
    ),
    click.option("--matrix", metavar="X", help='A symmetric matrix: a file, or "5 4; 4 5".'),
    click.option(
        "--columns",
        metavar="LIST",
        help='The variables, by header or position: "Maths, Physics" or "2,3".  [default: every '
        "column of numbers but a roll, an id, a total or a rank]",
    ),
    click.option(
        "--rows",
        type=click.Choice(["observations", "variables"]),
        help="What each row of --data is, where the table does not show it.",
    ),
    options.divisor(
        default="n",
        show_default=True,
        help="What a sum of squares is divided by.",
    ),
    click.option(
        "--standardize",
        "--standardise",
        is_flag=True,
        help="Scale each variable to variance 1, and so use the correlation matrix.",
    ),
)


def problem_options(command: F) -> F:
    """The command receives the keyword arguments of `practice.problems.read_problem`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
