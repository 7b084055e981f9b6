"""Every bundled text that a translator must see, and the gettext catalogues that hold them.

`python -m eigenpaper.question_bank.catalogue` brings every catalogue up to date. It needs Babel,
which the product itself does not: that reads the compiled files with `gettext`.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, mofile, pofile

from eigenpaper.question_bank.bank import blueprint_names, load_bank, load_blueprint
from eigenpaper.question_bank.rules import wordings
from eigenpaper.wording.words import LOCALES, PHRASES, has_prose


def translatable() -> Iterator[tuple[str, str]]:
    """Each English text of the questions, stories, blueprints and phrases, after where it stands.

    A text that stands in several places comes once for each.
    """
    bank = load_bank()
    records = {
        **{f"question {id}": entry for id, entry in bank.questions.items()},
        **{f"story {id}": story for id, story in bank.stories.items()},
        **{f"blueprint {name}": load_blueprint(name) for name in blueprint_names()},
    }
    for name, record in records.items():
        for place, text in wordings(record):
            if isinstance(text, str) and has_prose(text):
                yield f"{name}, {place}", text
    for path in sorted(PHRASES.glob("*.toml")):
        yield from _phrases(path.stem, tomllib.loads(path.read_text(encoding="utf-8")))


def _phrases(key: str, entry: Any) -> Iterator[tuple[str, str]]:
    if isinstance(entry, dict):
        for name, inner in entry.items():
            yield from _phrases(f"{key}.{name}", inner)
    else:
        yield key, entry


def source_file(lang: str) -> Path:
    return LOCALES / lang / "LC_MESSAGES" / "eigenpaper.po"


def read(lang: str) -> Catalog:
    """The language's catalogue, or an empty one for a new language."""
    if not source_file(lang).exists():
        header = f"# eigenpaper in {Locale.parse(lang).english_name}."
        return Catalog(lang, header_comment=header, project="eigenpaper", fuzzy=False)
    with source_file(lang).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(lang: str) -> Catalog:
    """Merge today's English into the language's `.po`, and compile that to its `.mo`."""
    template = Catalog()
    for place, text in translatable():
        template.add(text, auto_comments=[place])
    catalogue = read(lang)
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "95% of" for a Python format string
    path = source_file(lang)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as source, path.with_suffix(".mo").open("wb") as compiled:
        pofile.write_po(source, catalogue, width=0, ignore_obsolete=True)
        mofile.write_mo(compiled, catalogue)
    return catalogue


def pending(catalogue: Catalog) -> list[str]:
    """The texts that will appear in English. A fuzzy one has the translation of an older text."""
    return [str(m.id) for m in catalogue if m.id and (m.fuzzy or not m.string)]


@click.command()
@click.argument("langs", nargs=-1)
def main(langs: tuple[str, ...]) -> None:
    """Extract, merge and compile every catalogue, or only those of LANGS. A new code starts one."""
    for lang in langs or sorted(path.parts[-3] for path in LOCALES.glob("*/LC_MESSAGES/*.po")):
        try:
            Locale.parse(lang)
        except (ValueError, UnknownLocaleError):
            raise click.UsageError(f'"{lang}" is no language code; use one such as mr.') from None
        catalogue = update(lang)
        click.echo(f"{lang}: {len(pending(catalogue))} of {len(catalogue)} texts to translate")


if __name__ == "__main__":
    main()
