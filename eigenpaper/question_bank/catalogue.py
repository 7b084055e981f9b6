"""Every bundled text that a translator must see."""

import tomllib
from collections.abc import Iterator
from typing import Any

from eigenpaper.question_bank.bank import blueprint_names, load_bank, load_blueprint
from eigenpaper.question_bank.rules import wordings
from eigenpaper.question_bank.wording import PHRASES, has_prose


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
