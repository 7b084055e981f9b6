"""`eigenpaper check`: how each answer was read, the verdict, and the feedback."""

import json
from typing import Any

import click

from eigenpaper.cli import options
from eigenpaper.cli.problem_options import problem_options


@click.command("check")
@problem_options
@options.lang(default="en", help="The language of the feedback.")
@click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
@click.argument("answers", nargs=-1, required=True, metavar="PART=ANSWER...")
def command(answers: tuple[str, ...], lang: str, as_json: bool, **source: Any) -> None:
    """Check answers to a problem.

    Parts are means, covariance, charpoly, eigenvalues, pc1, pc2, ..., scores and explained.

    \b
    eigenpaper check --matrix "5 4; 4 5" "eigenvalues=9, 1" "pc1=(1, 1)/sqrt(2)"
    """
    from eigenpaper.errors import UserError
    from eigenpaper.grader import check
    from eigenpaper.practice.problems import columns_note, read_problem
    from eigenpaper.wording.words import Words, codes

    languages = [Words(code) for code in codes(lang)]
    typed: dict[str, str] = {}
    for answer in answers:
        part, equals, text = answer.partition("=")
        part = part.strip().lower()
        if not equals:
            raise UserError(
                f'"{answer[:40]}" names no part; put each in quotes, like "eigenvalues=9, 1".'
            )
        if part in typed:
            raise UserError(f'"{part}" is answered twice; give each part once.')
        typed[part] = text
    problem = read_problem(**source)
    by_language = {words: check(problem, typed, words.lang) for words in languages}
    verdicts = by_language[languages[0]]
    if as_json:
        click.echo(json.dumps({part: v.to_dict() for part, v in verdicts.items()}, indent=2))
        return
    for note in filter(None, (columns_note(problem, words) for words in languages)):
        click.echo(note)
    for part, verdict in verdicts.items():
        colour = "yellow"
        if verdict.full:
            colour = "green"
        elif verdict.status == "wrong":
            colour = "red"
        status = " / ".join(words.text(f"check.status.{verdict.status}") for words in languages)
        click.echo(f"{part}: {click.style(status, fg=colour, bold=True)}")
        for words, translated in by_language.items():
            if verdict.read_as:
                click.echo(f"  {words.text('check.read_as', answer=verdict.read_as)}")
            click.echo(f"  {translated[part].feedback}")
